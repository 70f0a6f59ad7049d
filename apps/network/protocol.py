"""What a client and a server say about a player. docs/internals/networking.md describes it."""

from __future__ import annotations

import struct
import zlib
from collections import Counter, deque
from collections.abc import Iterable
from typing import Any, NamedTuple

import jounce
from jounce import World
from jounce.apps.common import trailers
from jounce.apps.common.input.bindings import Action
from jounce.components import Controls, Pawn
from jounce.engine.ecs.names import qualified_name
from jounce.engine.ecs.records.record import Service
from jounce.engine.net.messages import PROTOCOL
from jounce.engine.runtime.world import snapshotter_of
from jounce.engine.serialization.container import to_json
from jounce.engine.serialization.layouts import layout_of

URGENT = (Controls,)  # These have an entry of their own in a state.
INPUT_INTERVAL = 1 / 30  # s
MAX_INPUT_FRAMES = 37  # In one datagram.

INPUT = struct.Struct("<II")  # The client's own clock in steps; the number of the first frame.
STATE = struct.Struct("<IIIi")  # The step; frames received; frames applied; the lag.
NO_LAG = -(2**31)  # No input has come since the last state.

AXES = "throttle", "steer", "strafe", "rise", "brake"
AUX = "aux1", "aux2", "pitch", "roll"  # A byte each, so that a datagram holds many frames.
AUX_STEPS = 127
VIEW = "view_heading", "view_pitch"
BUTTONS = "handbrake", "nitrous", "flip", "lights", "fire", "fly"
COMMANDS = (
    None,
    Action.BOARD,
    Action.SEAT,
    Action.HITCH,
    Action.RESET,
    Action.RESTART,
    Action.NEXT_VEHICLE,
)
SET_BY_COMMANDS = *VIEW, "lights", "fly"  # The client takes these over from the server.
CLOSED = "the server has closed"
_FRAME = struct.Struct("<I5e2fBbB4b")


class InputFrame(NamedTuple):
    """A player's controls, which hold from some step until the next frame."""

    step: int
    values: tuple[float, ...]  # The axes, then the view.
    buttons: int
    shift: int = 0  # This and the command count for one step only.
    command: int = 0  # An index into COMMANDS.
    aux: tuple[int, ...] = (0,) * len(AUX)  # In steps of 1 / AUX_STEPS.

    @classmethod
    def of(cls, controls: Controls, step: int = 0, command: int = 0) -> InputFrame:
        """The frame of some controls, rounded as it is sent, so both sides simulate the same."""
        axes = (min(max(getattr(controls, name), -1.0), 1.0) for name in AXES)
        view = (getattr(controls, name) for name in VIEW)
        buttons = sum(getattr(controls, name) << bit for bit, name in enumerate(BUTTONS))
        shift = min(max(controls.shift, -1), 1)
        aux = (round(AUX_STEPS * min(max(getattr(controls, name), -1.0), 1.0)) for name in AUX)
        packed = _FRAME.pack(step, *axes, *view, buttons, shift, command, *aux)
        return cls._from(_FRAME.unpack(packed))

    @classmethod
    def unpack_all(cls, data: bytes) -> list[InputFrame]:
        """The frames in a datagram. Raises `ValueError`, with the reason, if any is bad."""
        if len(data) > MAX_INPUT_FRAMES * _FRAME.size:
            raise ValueError("oversized input")
        if len(data) % _FRAME.size:
            raise ValueError("malformed input")
        found = list(map(cls._from, _FRAME.iter_unpack(data)))
        for frame in found:
            limits = (1.0,) * len(AXES) + (1e6,) * len(VIEW)
            pairs = zip(frame.values, limits, strict=True)
            if not all(abs(value) <= limit for value, limit in pairs):
                raise ValueError("input that is not finite, or is out of range")
            is_unknown = frame.buttons >> len(BUTTONS) or frame.command >= len(COMMANDS)
            if is_unknown or abs(frame.shift) > 1 or min(frame.aux) < -AUX_STEPS:
                raise ValueError("malformed input")
        return found

    @classmethod
    def _from(cls, fields: tuple[Any, ...]) -> InputFrame:
        return cls(fields[0], fields[1:-7], fields[-7], fields[-6], fields[-5], fields[-4:])

    def pack(self) -> bytes:
        """The frame as it is sent."""
        return _FRAME.pack(
            self.step, *self.values, self.buttons, self.shift, self.command, *self.aux
        )

    def has_press_since(self, last: InputFrame) -> bool:
        """Whether this frame has a shift, a command, or a button that differs from the last's."""
        return bool(self.shift or self.command or self.buttons != last.buttons)

    def write(self, controls: Controls, last: InputFrame) -> None:
        """Set the controls that differ from the last frame. The game may have set the rest."""
        for name, value, before in zip(AXES + VIEW, self.values, last.values, strict=True):
            if value != before:
                setattr(controls, name, value)
        for name, steps, before in zip(AUX, self.aux, last.aux, strict=True):
            if steps != before:
                setattr(controls, name, steps / AUX_STEPS)
        for bit, name in enumerate(BUTTONS):
            if (self.buttons ^ last.buttons) >> bit & 1:
                setattr(controls, name, bool(self.buttons >> bit & 1))
        if self.shift:
            controls.shift = self.shift


class InputQueue:
    """Input frames that wait for their step. The server and the prediction use the same rule."""

    def __init__(self, last: InputFrame, waiting: Iterable[InputFrame] = ()) -> None:
        self.last, self.waiting, self.applied = last, deque(waiting), 0

    def apply(self, controls: Controls, step: int) -> Action | None:
        """Apply the frames that are due, and return any command among them.

        It stops after one that has a press, so that each press lasts a step.
        """
        while self.waiting and self.waiting[0].step <= step:
            frame, last = self.waiting.popleft(), self.last
            frame.write(controls, last)
            self.last, self.applied = frame, self.applied + 1
            if frame.has_press_since(last):
                return COMMANDS[frame.command]
        return None


def carrier_of(world: World, entity: int) -> int:
    """The vehicle that a player's pawn sits in; or else the player's own entity."""
    vehicle = world.get(entity, Pawn).vehicle if world.has(entity, Pawn) else 0
    return vehicle or entity


def predicted_trees(world: World, entity: int) -> set[int]:
    """The entities that a client predicts: its pawn, its vehicle, and what is coupled to that."""
    return {entity, *trailers.train(world, carrier_of(world, entity))}


def signature(world: World) -> dict[str, Any]:
    """The version, components and systems of a world, which must be the same on both sides."""
    snapshotter = snapshotter_of(world)
    kinds = (kind for kind in snapshotter.kinds() if not issubclass(kind, Service))
    parts = {qualified_name(kind): zlib.crc32(to_json(layout_of(kind))) for kind in kinds}
    parts |= Counter(map(qualified_name, snapshotter.schedule.systems))
    return {
        "version": f"{jounce.__version__}, protocol {PROTOCOL}",
        "parts": parts,
    }
