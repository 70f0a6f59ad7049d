"""Holds input from when it arrives until a step takes it."""

from collections import Counter
from typing import NamedTuple

from jounce.apps.input.bindings import Action


class Input(NamedTuple):
    """What the player did, for one step."""

    held: frozenset[Action] = frozenset()
    pressed: frozenset[Action] = frozenset()
    """Those that began with this step."""
    throttle: float = 0.0
    """From a gamepad, as is `steer`."""
    steer: float = 0.0


class Latch:
    """Every press counts for at least one step, however soon its key is let go."""

    def __init__(self) -> None:
        self.throttle = self.steer = 0.0
        self._down: dict[str, Action] = {}
        self._presses: Counter[Action] = Counter()

    def press(self, key: str, action: Action) -> None:
        if key not in self._down:
            self._down[key] = action
            self._presses[action] += 1

    def release(self, key: str) -> None:
        self._down.pop(key, None)

    def release_all(self) -> None:
        """For when the window loses focus, and so will never hear of the releases."""
        self._down.clear()

    def forget_presses(self) -> None:
        self._presses.clear()

    def take(self) -> Input:
        """The next step's input. Two taps of one key go to two steps."""
        pressed = frozenset(self._presses)
        self._presses -= Counter(pressed)
        return Input(pressed.union(self._down.values()), pressed, self.throttle, self.steer)
