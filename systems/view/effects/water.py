"""A world's water as it is drawn: its waves, and the wakes and spray of what moves in it."""

import math

import numpy as np

from jounce.components import Body, Water
from jounce.components.fluids import TRAINS
from jounce.engine.ecs.gravity import rated
from jounce.engine.math import UP, Vec3
from jounce.engine.render.arrays import Floats
from jounce.engine.render.water import WaterSurface
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.effects.particles import Particles, ParticleStyle
from jounce.systems.view.poses import Poses

SPRAY = ParticleStyle((0.95, 0.97, 1.0), 0.7, 0.7, 0.12, 0.5, 0.9, -1.3)
MAX_PATCHES = 1500
MAX_SOURCES = 24  # The bodies nearest to the eye.
KELVIN = math.tan(math.asin(1 / 3))  # The slope of the arms of a slow ship's wake.
# Froude numbers, by a body's length:
LEAST, SPRAYING, FULL = 0.08, 0.8, 0.7
ENDLESS = 1e9  # m

PATCH = np.dtype(
    [
        ("water", "i8"),
        *((name, "2f8") for name in ("start", "velocity", "along")),
        *((name, "f8") for name in ("born", "life", "width", "growth", "opacity")),
    ]
)


class Waters:
    """Makes each frame's `WaterSurface`s. A patch of foam is a formula of its age."""

    def __init__(self, world: BaseWorld, particles: Particles) -> None:
        self._world, self._particles, self._time = world, particles, world.time
        self._patches, self._emitted = np.zeros(MAX_PATCHES, PATCH), 0
        self._marks: dict[int, Vec3] = {}  # Where each body in the surface last left foam.

    def surfaces(self, poses: Poses) -> list[WaterSurface]:
        """Leave foam behind what has moved, and return the waters, the lowest first."""
        waters = sorted(self._world.all(Water), key=lambda each: each.center.z)
        if not waters:
            return []
        if poses.time < self._time - self._world.dt:  # The world has been restored.
            self._patches["life"], self._marks = 0.0, {}
        self._time, before, self._marks = poses.time, self._marks, {}
        surfaces = []
        for water in waters:
            surfaces.append(surface := self._surface(water, poses))
            for body in self._near_surface(water, poses.eye):
                self._follow(body, water, surface, before.get(body.entity), poses)
        return surfaces

    def _surface(self, water: Water, poses: Poses) -> WaterSurface:
        lag = (1 - poses.blend) * poses.dt
        trains = [
            (*way[:2], phase + (frequency + way.dot(water.current)) * lag, amplitude)
            for amplitude, way, phase, frequency in map(water.train, range(len(TRAINS)))
        ]
        length, width = water.size or (ENDLESS, ENDLESS)
        return WaterSurface(
            water.center,
            water.axis,
            (length / 2, width / 2),
            water.color.rgb(),
            np.array(trains),
            self._foam(water.entity, poses.time),
            poses.time,
        )

    def _foam(self, water: int, time: float) -> Floats:
        every = self._patches
        live = every[(every["water"] == water) & (time - every["born"] < every["life"])]
        age = np.maximum(time - live["born"], 0.0)
        width = live["width"] + live["growth"] * age
        lengths = np.linalg.norm(live["along"], axis=1)
        return np.column_stack(
            [
                live["start"] + live["velocity"] * age[:, None],
                live["along"] * np.maximum(width / lengths, 1.0)[:, None],
                width,
                live["opacity"] * (1 - age / live["life"]) ** 1.5,
            ]
        )

    def _near_surface(self, water: Water, eye: Vec3) -> list[Body]:
        table = self._world.table(Body)
        near = abs(table["position"][:, 2] - water.center.z) < table["radius"] + water.waves
        own = table[near & ~table["carried"] & ~table["asleep"]]
        nearest = np.linalg.norm(own["position"] - eye, axis=1).argsort()[:MAX_SOURCES]
        return [self._world.get(entity, Body) for entity in own["entity"][nearest].tolist()]

    def _follow(
        self, body: Body, water: Water, surface: WaterSurface, mark: Vec3 | None, poses: Poses
    ) -> None:
        """Splash as a body meets the surface, and leave a wake as it moves along it."""
        origin, rotation = poses.of(body)
        level, (length, width, height) = surface.height_at(origin.x, origin.y), body.stance
        reach = abs(rotation.unrotate(UP)).dot(body.stance)
        if abs(origin.z - level) > reach or not water.covers(origin) or not length * width > 0:
            return
        here, velocity = Vec3(origin.x, origin.y, level), body.velocity - water.current
        if self._world.cast(here + UP * height, here).entity:  # It is on land.
            return
        pace = math.sqrt(2 * length * rated(self._world.gravity))
        if mark is None and -velocity.z > FULL * pace:
            size = math.sqrt(length * width)
            self._particles.emit(SPRAY, 24, poses.time, here, UP * -velocity.z, 2 * size)
            self._add(water, here, UP, rotation.forward() * size, size, 0.3 * pace, 1.0, pace)
        self._marks[body.entity] = mark = mark or here
        moved, speed = (here - mark).across(UP).length(), velocity.across(UP).length()
        if moved < 0.3 * length:
            return
        self._marks[body.entity] = here
        if speed < LEAST * pace or moved > 2 * length + 0.2 * speed:  # Or it has been placed.
            return
        way, strength = velocity.across(UP).unit(), min(speed / pace / FULL, 1.0)
        along, stern = way * (1.6 * moved), here - way * (length + moved / 2)
        self._add(water, stern, UP, along, 0.8 * width, 0.03 * pace, strength, 1.5 * pace)
        for side in (UP.cross(way), way.cross(UP)):
            # A fast hull makes no wave much longer than itself, and so its wake is narrower.
            spread = min(KELVIN * speed, 0.3 * pace)
            arm, start = (way - side * (spread / speed)) * (1.6 * moved), here + side * width
            self._add(water, start, side * spread, arm, 0.25 * width, 0.02 * pace, strength, pace)
            if speed > SPRAYING * pace:
                thrown = velocity * 0.6 + side * (0.25 * speed) + UP * (0.35 * pace)
                self._particles.emit(SPRAY, 2, poses.time, start - way * width, thrown, width)

    def _add(
        self,
        water: Water,
        start: Vec3,
        velocity: Vec3,
        along: Vec3,
        width: float,
        growth: float,
        opacity: float,
        pace: float,
    ) -> None:
        """Add a patch of foam. It lasts in proportion to `pace`, as its body's waves do."""
        life, drift = 5 * pace / rated(self._world.gravity), velocity + water.current
        along = along if along.x or along.y else Vec3(width, 0.0, 0.0)
        row = start[:2], drift[:2], along[:2], self._time, life, width, growth, opacity
        self._patches[self._emitted % MAX_PATCHES] = water.entity, *row
        self._emitted += 1
