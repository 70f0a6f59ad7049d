"""What a game can do with the people who play in its window."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from numbers import Real

from jounce.apps.common.input.keymap import Keymap
from jounce.apps.common.players.mirror import Mirror
from jounce.apps.common.players.roster import Roster
from jounce.apps.common.players.slot import PlayerSlot
from jounce.engine.math import clamp
from jounce.systems.view.camera_director import CameraSource


class PlayerCalls:
    """The calls that a `LocalPlayer` has for itself, and a `Window` for all its players.

    Where there can be only one answer, a window's is its first player's.
    """

    _slots: Sequence[PlayerSlot]
    _keymap: Keymap
    _mirrors: list[Mirror]

    @property
    def drive(self) -> int | None:
        """The vehicle or pawn that the player works and the camera follows. Assign to change it.

        It is None once that entity has been despawned. To assign one that has neither a `Chassis`
        nor a `Pawn` raises `ValueError`.
        """
        player = self._slots[0].session.player
        return player.entity if player else None

    @drive.setter
    def drive(self, entity: int | None) -> None:
        self._slots[0].session.play_as(entity)

    @property
    def camera(self) -> CameraSource:
        """The game's own camera. Assign a `Camera`, or a function that returns one in each frame.

        None, assigned or returned, gives back the stock cameras.
        """
        return self._slots[0].director.source

    @camera.setter
    def camera(self, source: CameraSource) -> None:
        self._slots[0].director.cut(source)

    def blend_to(self, camera: CameraSource, seconds: float = 1.0) -> None:
        """Assign `camera`, and ease the picture over to it in some real seconds."""
        self._slots[0].director.blend_to(camera, _amount(seconds, "seconds"))

    def shake(self, strength: float = 0.5, seconds: float = 0.5) -> None:
        """Shake the camera, less and less for some real seconds. 1, the most, is for a crash."""
        strength, seconds = min(_amount(strength, "strength"), 1.0), _amount(seconds, "seconds")
        for slot in self._slots:
            slot.director.shake(strength, seconds)

    def mirror(
        self,
        at: tuple[float, float] = (0.5, 0.97),
        size: float = 0.14,
        *,
        aspect: float = 3.4,
        camera: CameraSource = None,
        flip: bool = True,
        always: bool = False,
    ) -> Callable[[], None]:
        """Show what is behind the vehicle, or what another `camera` sees, in a small picture.

        `at` is a place in the player's view and the same place on the picture. `size` is its
        height, as a share of the view's, and `aspect` its width over that. With `flip`, left and
        right change sides, as in a mirror. A camera's function may return None to hide the picture.
        A menu hides it. The game's own camera hides a rear view too, unless `always` is true.
        Returns a function that removes it.
        """
        self._mirrors.append(mirror := Mirror(at, size, aspect, camera, flip, always))

        def remove() -> None:
            if mirror in self._mirrors:
                self._mirrors.remove(mirror)

        return remove

    def held(self, name: str) -> bool:
        """Whether a key or a button is down, such as "SPACE"; or an action's, such as "handbrake".

        The shortest tap is held for a frame and a step. An unknown name raises `ValueError`.
        """
        return any(slot.is_held(name) for slot in self._slots)

    def axis(self, name: str) -> float:
        """The value of an axis in the bindings, from −1 to 1. Another name raises `ValueError`."""
        return clamp(sum(slot.axis(name) for slot in self._slots), -1.0, 1.0)

    def rumble(self, strength: float = 0.5, seconds: float = 0.3) -> None:
        """Vibrate the gamepads that can, in place of any earlier rumble. 1 is the strongest."""
        strength, seconds = min(_amount(strength, "strength"), 1.0), _amount(seconds, "seconds")
        for slot in self._slots:
            for device in slot.devices:
                device.rumble(strength, seconds)

    def say(self, message: object) -> None:
        """Show a line of plain text for a moment, in place of the last."""
        for slot in self._slots:
            slot.session.say(str(message))

    def on_action(self, action: str, handler: Callable[[], object] | None) -> None:
        """Call a function for an action of the game's own, or in place of one such as "quit".

        None undoes that. A player's own handler comes before the window's. "next_vehicle" and
        "menu" do nothing until they are handled. An action that the bindings cannot name raises
        `ValueError`.
        """
        self._keymap.on_action(action, handler)

    def key_for(self, action: str) -> str:
        """The name of an action's first key, to show in a prompt; or "" if it has none."""
        keymap = self._slots[0].keymap
        return keymap.first_key(keymap.bindings.action_named(action))


class LocalPlayer(PlayerCalls):
    """One of the people who play in a `Window`, as `add_player` returns and `players` lists."""

    def __init__(self, slot: PlayerSlot, roster: Roster) -> None:
        self._slots, self._keymap, self._roster = [slot], slot.keymap, roster
        self._mirrors = slot.mirrors

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LocalPlayer) and self._slots == other._slots

    def __hash__(self) -> int:
        return hash(self._slots[0])

    def remove(self) -> None:
        """Give this player's part of the window to the others. Their entity stays in the world.

        The first player cannot be removed, and raises `Refused`.
        """
        self._roster.remove(self._slots[0])


def _amount(value: float, name: str) -> float:
    if not (isinstance(value, Real) and 0 <= value < math.inf):
        raise ValueError(f"`{name}` must be a finite number, 0 or more, not {value!r}")
    return float(value)
