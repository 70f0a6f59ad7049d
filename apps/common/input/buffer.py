"""The input buffer, which holds input from when it arrives until a step takes it."""

from collections import Counter
from typing import NamedTuple

from jounce.apps.common.input.bindings import STICK, Action


class GamepadAxes(NamedTuple):
    """The stock axes of the bindings, from −1 to 1. Positive is forward, left and up."""

    throttle: float = 0.0
    steer: float = 0.0
    walk: float = 0.0
    turn: float = 0.0
    tilt: float = 0.0
    wheel: float = 0.0


class StepInput(NamedTuple):
    """The player's input for one step."""

    held: frozenset[Action] = frozenset()
    pressed: frozenset[Action] = frozenset()
    """The held actions that began with this step."""
    axes: GamepadAxes = GamepadAxes()
    shared: frozenset[Action] = frozenset()
    """The actions that are held only by keys of the stick, as Up holds `FORWARD`."""


class InputBuffer:
    """Keeps each press for at least one step, however soon its key is let go."""

    def __init__(self) -> None:
        self.axes = GamepadAxes()
        self._down: dict[str, set[Action]] = {}
        self._presses: Counter[Action] = Counter()
        self._tapped: set[str] = set()

    def hold(self, key: str) -> None:
        """Note that a key is down, whether or not it has an action."""
        self._down.setdefault(key, set())
        self._tapped.add(key)

    def is_down(self, key: str) -> bool:
        """Whether a key is down, or has been since `forget_taps`."""
        return key in self._down or key in self._tapped

    def forget_taps(self) -> None:
        """Stop counting the keys that have been let go as down."""
        self._tapped.clear()

    def press(self, key: str, action: Action) -> None:
        """Note that a key is down for an action. A repeat while it is held is no new press."""
        actions = self._down.setdefault(key, set())
        if action not in actions:
            actions.add(action)
            self._presses[action] += 1

    def release(self, key: str) -> None:
        """Note that a key is up. A press that no step has taken yet still counts."""
        self._down.pop(key, None)

    def release_all(self) -> None:
        """Release every key, as when the window loses focus and will hear of no releases."""
        self._down.clear()

    def discard_presses(self) -> None:
        """Drop the presses that no step has taken. Keys that are down stay held."""
        self._presses.clear()

    def take(self) -> StepInput:
        """Remove and return the next step's input. Two taps of one key go to two steps."""
        pressed = frozenset(self._presses)
        if pressed:
            self._presses -= Counter(pressed)
        held = pressed.union(*self._down.values())
        if held.isdisjoint(STICK):
            return StepInput(held, pressed, self.axes)
        shared = frozenset().union(*(each for each in self._down.values() if each & STICK))
        shared = shared.difference(STICK, *(e for e in self._down.values() if not e & STICK))
        return StepInput(held, pressed, self.axes, shared)
