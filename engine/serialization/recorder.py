"""Records a world as it steps. docs/internals/stored-formats.md gives the format.

Whatever code changes between two steps counts as input, so nothing need be told that it is being
recorded. So does what pymunk does, since a replay lacks the user's pymunk objects. A number that is
assigned to a param is noted as such. Any other change to the world's structure begins a new scene,
which starts from a snapshot.
"""

from __future__ import annotations

import zlib
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from jounce.engine.ecs.names import qualified_name
from jounce.engine.ecs.query import Clock
from jounce.engine.ecs.records.descriptors import WORD
from jounce.engine.ecs.records.dirty import Assignment
from jounce.engine.ecs.records.record import Event
from jounce.engine.interrupts import atomic
from jounce.engine.physics.body import Body
from jounce.engine.serialization.container import Bytes, Format, to_json
from jounce.engine.serialization.layouts import layout_of
from jounce.engine.serialization.migrations import VERSION
from jounce.engine.serialization.snapshotter import Snapshotter, StepObserver
from jounce.engine.serialization.state_map import StateMap, changing_fields
from jounce.engine.serialization.values import blob_name
from jounce.engine.serialization.world_state import Words

REPLAY = Format("replay", VERSION)
FRAME_RATE = 20  # Frames a second.
CHUNK = 64  # Frames that are compressed together.
# A small file must not unpack to all of a machine's memory. A reader takes so many bytes for one
# part or one snapshot, or so many times the file's size if that is more.
LEAST_LIMIT, MOST_EXPANSION = 512 * 2**20, 64


def size_limit(size: int) -> int:
    """The most that is unpacked at once from a replay of so many bytes."""
    return max(LEAST_LIMIT, MOST_EXPANSION * size)


def quantization_mask(state_map: StateMap, is_far: ArrayLike = False) -> Words:
    """The bits of each word that a frame keeps: of a float's 52, 28 in a pose and 10 elsewhere.

    A time that a game may show keeps 28 too. A position that `is_far` from the origin keeps
    38, which is 0.03 mm at 10,000 km.
    """
    posed = state_map.where(lambda kind, f: kind is Body and f.name in ("position", "orientation"))
    pose = np.where(is_far, -1 << 14, -1 << 24)
    other = np.where(state_map.is_time, -1 << 24, -1 << 42)
    bits = np.where(state_map.is_float, np.where(posed, pose, other), -1)
    return np.where(state_map.where(lambda kind, field: field.declared.local), 0, bits)


def checksum(snapshotter: Snapshotter, words: Words, deferred: int) -> int:
    """A CRC of a step's outcome: the state, what systems tuned, and their count of commands."""
    found, store = zlib.crc32(words.data, deferred), snapshotter.store
    encode = snapshotter.codec.values.encode
    needed = set(snapshotter.schedule.needed()) if store.dirty else ()
    for entity in sorted(store.dirty):
        parts = (each for each in store.components(entity) if type(each) in needed)
        for part in sorted(parts, key=lambda each: qualified_name(type(each))):
            for field in (each for each in part.fields.values() if each.is_reference or each.bit):
                value = getattr(part, field.name)
                text = encode(field, value).text if field.is_reference else repr(value)
                found = zlib.crc32(text.encode(), found)
    return found


def pack_chunk(frames: Words) -> bytes:
    """Delta-encode frames in time, and put like bytes together: that is mostly zeros."""
    changes = np.diff(frames, axis=0, prepend=0)
    return changes.view(np.uint8).reshape(*frames.shape, WORD).T.tobytes()


def unpack_chunk(data: bytes, size: int) -> Words:
    """Undo `pack_chunk`, for frames of `size` words."""
    planes = np.frombuffer(data, np.uint8).reshape(WORD, size, -1)
    return np.ascontiguousarray(planes.T).view(np.int64)[..., 0].cumsum(axis=0)


class Recorder(StepObserver):
    """A recording under way, from `world.record()`. `stop()` returns the replay."""

    def __init__(self, snapshotter: Snapshotter, follow: int) -> None:
        self._snapshotter, self._follow = snapshotter, int(follow)
        self._frame_interval = max(round(1 / FRAME_RATE / snapshotter.context.service(Clock).dt), 1)
        self._parts: dict[str, bytes] = {}
        self._scenes: list[dict[str, Any]] = []
        self._steps, self._deferred = 0, snapshotter.changes.deferred
        self._replay: bytes | None = None
        self._is_checked = False  # The step under way.
        self._largest = 0  # Bytes that a reader will have to unpack at once.
        self._begin_scene()
        snapshotter.changes.observers.append(self)

    @atomic
    def stop(self) -> bytes:
        """Stop recording, and return the replay, for `jounce replay` to open.

        A second call returns the same bytes.
        """
        if self._replay is None:
            self._snapshotter.changes.observers.remove(self)
            self._end_scene()
            head = {"follow": self._follow, "simulated": not self._snapshotter.is_replica}
            text = to_json(head | {"scenes": self._scenes})
            parts = {"head": zlib.compress(text), **self._parts}
            size, needed = sum(map(len, parts.values())), max(self._largest, len(text)) + 1
            if needed > size_limit(size):  # Vast and flat land compresses too well.
                parts["padding"] = bytes(needed // MOST_EXPANSION + 1 - size)
            self._replay = REPLAY.pack(parts)
        return self._replay

    def before_step(self) -> None:
        """Note what code has changed since the last step as input, or begin a new scene."""
        snapshotter = self._snapshotter
        if (
            snapshotter.changes.structure != self._structure
            or snapshotter.context.event_bus.count.value
            or snapshotter.schedule.systems != self._systems
        ):
            self._end_scene()
            self._begin_scene()
        elif not snapshotter.is_replica:
            now = self._state_map.read(snapshotter.store)
            if len(places := np.flatnonzero(now != self._last)):
                steps = np.full(len(places), self._steps)
                self._inputs.append(np.column_stack([steps, places, now[places]]))

    def before_space_step(self) -> None:
        """Check the step now, so that what pymunk does next counts as the next one's input."""
        self._check()
        self._is_checked = True

    def after_step(self) -> None:
        """Note the step's checksum and events, and a frame if one is due."""
        if self._is_checked:
            self._shown = self._state_map.read(self._snapshotter.store)
        else:
            self._check()
        self._is_checked, self._deferred = False, self._snapshotter.changes.deferred
        self._steps += 1
        self.note(self._snapshotter.step_events())
        if self._steps % self._frame_interval == 0:
            self._add_frame()

    def after_tuning(self, assignments: list[Assignment]) -> None:
        """Note the numbers that params were given."""
        self._tunings += ((self._steps, *each) for each in assignments)

    def note(self, events: dict[type[Event], Words]) -> None:
        """Add events to the step just taken. Each is stored with that step as its `sequence`."""
        for kind, rows in events.items():
            numbered = np.column_stack([np.full(len(rows), self._steps), rows[:, 1:]])
            self._events.setdefault(kind, []).append(numbered)

    def _check(self) -> None:
        self._last = self._shown = self._state_map.read(self._snapshotter.store)
        deferred = self._snapshotter.changes.deferred - self._deferred
        self._checks.append(checksum(self._snapshotter, self._last[self._checked], deferred))

    def _begin_scene(self) -> None:
        snapshotter = self._snapshotter
        sections = snapshotter.codec.encode(snapshotter.capture())
        self._structure = snapshotter.changes.structure
        self._systems = snapshotter.schedule.systems.copy()
        self._state_map = state_map = StateMap(snapshotter.store)
        # The state as the systems left it, and as the step ended. Only pymunk comes between.
        self._last = self._shown = state_map.read(snapshotter.store)
        self._mask = quantization_mask(state_map, is_far=abs(self._last.view(float)) > 10_000)
        needed, self._deferred = set(snapshotter.schedule.needed()), snapshotter.changes.deferred
        self._checked: Words = np.flatnonzero(state_map.where(lambda kind, _: kind in needed))
        self._inputs: list[Words] = [np.zeros((0, 3), np.int64)]
        self._tunings: list[tuple[Any, ...]] = []
        self._checks: list[int] = []
        self._events: dict[type[Event], list[Words]] = {}
        self._frames: list[Words] = []
        columns = {
            qualified_name(kind): [
                count,
                {f.name: f.size // WORD for f in changing_fields(kind)},
                kind in needed,
            ]
            for kind, count in state_map.counts.items()
        }
        self._largest = max(self._largest, sum(map(len, sections.values())))
        snapshot = {name: self._add_part(data, name) for name, data in sections.items()}
        self._scene: dict[str, Any] = {
            "snapshot": self._add_part(to_json(snapshot)),
            "systems": self._add_part(to_json([*map(qualified_name, self._systems)])),
            "columns": self._add_part(to_json(columns)),
            "frames": [],
            "reels": [],
        }
        self._add_frame()

    def _end_scene(self) -> None:
        if not self._checks and self._snapshotter.changes.observers.count(self):
            return  # It never ran, and another follows.
        if self._scene["frames"][-1] != self._steps:
            self._add_frame()
        self._end_chunk()
        self._scene["inputs"] = self._add_part(np.concatenate(self._inputs).tobytes())
        if self._tunings:
            self._scene["tunings"] = self._add_part(to_json(self._tunings))
        self._scene["checks"] = self._add_part(np.array(self._checks, "<u4").tobytes())
        self._scene["events"] = {
            qualified_name(kind): [layout_of(kind), self._add_part(np.concatenate(rows).tobytes())]
            for kind, rows in self._events.items()
        }
        self._scenes.append(self._scene)

    def _add_frame(self) -> None:
        self._scene["frames"].append(self._steps)
        self._frames.append(self._shown & self._mask)
        if len(self._frames) == CHUNK:
            self._end_chunk()

    def _end_chunk(self) -> None:
        if self._frames:
            self._scene["reels"].append(self._add_part(pack_chunk(np.array(self._frames))))
            self._frames = []

    def _add_part(self, data: Bytes, title: str = "") -> str:
        """Store a part, once however often it comes. Returns its name."""
        name = title if title.startswith("#") else blob_name(data)
        if name not in self._parts:
            self._largest = max(self._largest, len(data))
            self._parts[name] = zlib.compress(data, 1)
        return name
