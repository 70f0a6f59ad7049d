"""Ties records to the vehicle and the track as they really are, whatever they are called."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import esper
import numpy as np

from jounce import Component, World
from jounce.apps.demo.trip import Trip
from jounce.components import (
    Autopilot,
    Bodywork,
    Checkpoint,
    Dice,
    Ghost,
    Hud,
    Mount,
    Racer,
    Road,
    Timer,
    Visual,
)
from jounce.events import LapDone, TrailPoint

# What the game adds, with the dice that an autopilot brings; and what is only for show.
_IGNORED = Racer, Trip, Timer, Autopilot, Dice, Bodywork, Hud, Visual
_EARTH = 9.81  # m/s². Only another gravity is part of a record's name.


class RecordEligibility:
    """Notes a vehicle's specification, and calls `on_change` once if that changes in the race.

    Make it before anything that keeps records, so that it hears of each lap first.
    """

    def __init__(self, world: World, vehicle: int, on_change: Callable[[], object]) -> None:
        self._world, self._vehicle, self._on_change = world, vehicle, on_change
        self._entered, self._revision = self._specification(), world.revision
        self._subscriptions = [
            world.on(TrailPoint, self._inspect),
            world.on(LapDone, self._inspect),
        ]

    def record_key(self, vehicle: str, level: str, course: int) -> str:
        """The key of the records for this vehicle and course: their names, and a hash of both."""
        elsewhere = [self._world.gravity] if self._world.gravity != _EARTH else []
        track = *_plain_course(self._world, course), *elsewhere
        digest = hashlib.sha256(ascii((self._entered, track)).encode())
        return f"{Path(vehicle).stem} on {Path(level).stem} ({digest.hexdigest()[:12]})"

    def _inspect(self, _: object) -> None:
        world = self._world
        if self._revision == world.revision or not world.has(self._vehicle, Mount):
            return
        self._revision = world.revision
        if self._specification() != self._entered:
            while self._subscriptions:
                self._subscriptions.pop()()
            for ghost in world.all(Ghost):
                if ghost.racer == self._vehicle:
                    ghost.trail, ghost.improves = (), False
            self._on_change()

    def _specification(self) -> list[str]:
        """A line for each component, with the params that it is given."""
        below = self._world.children(self._vehicle, Mount)
        own = (part for part in self._components(self._vehicle) if not isinstance(part, Mount))
        parts = [("", part) for part in own]  # Its own mount is only where it was spawned.
        parts += [(mount.name, part) for mount in below for part in self._components(mount.entity)]
        return sorted(f"{name} {type(part).__name__} {_given(part)}" for name, part in parts)

    def _components(self, entity: int) -> list[Component]:
        with self._world:
            found: tuple[object, ...] = esper.components_for_entity(entity)
        return [
            each for each in found if isinstance(each, Component) and type(each) not in _IGNORED
        ]


def _given(part: Component) -> dict[str, object]:
    return {f.name: _plain(getattr(part, f.name)) for f in part.params() if part.given(f.name)}


def _plain_course(world: World, course: int) -> list[object]:
    """A course's road, or else its checkpoints, in terms that are the same in every run."""
    if world.has(course, Road):
        road = world.get(course, Road)
        return [_plain_route(road.nominal_route(world.get(course, Mount))), _plain(road.surface)]
    checkpoints = world.parts(course, Checkpoint)
    return [(*each.center, int(each.shape), each.radius) for each in checkpoints]


def _plain_route(route: Any) -> object:
    """A route as `_plain` has it, less what only a raised one has, unless it is that."""
    if len(route.rows):
        return _plain(route.rows)
    names = ["start", "direction", "length", "distance", "right", "left", "kerb", "curvature"]
    digest = hashlib.sha256(np.column_stack([route.segments.array[n] for n in names]).tobytes())
    return [digest.hexdigest(), _plain(route.grid), route.length, route.closed]


def _plain(value: Any) -> object:
    """A curve, a mesh or the like, in terms that are the same in every run."""
    if hasattr(value, "fields"):
        return [_plain(getattr(value, name)) for name in value.fields]
    if hasattr(value, "array"):
        return hashlib.sha256(value.array.tobytes()).hexdigest()
    return value
