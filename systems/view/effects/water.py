"""A world's water as it is drawn: its waves, and the wakes and spray of what moves in it."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from jounce.components import Body, Collider, Water
from jounce.components.fluids import TRAINS
from jounce.engine.ecs.gravity import rated
from jounce.engine.geometry.primitives import aabb_half_extents
from jounce.engine.math import FORWARD, UP, ZERO, Vec3, turn
from jounce.engine.render.arrays import Floats
from jounce.engine.render.water import WaterSurface
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.effects.particles import SPRAY, Particles
from jounce.systems.view.poses import Poses
from jounce.systems.view.rays import cast_ray

MAX_PATCHES = 1500
MAX_BODIES, MAX_PARTS = 24, 4  # Those nearest to the eye leave wakes, from so many colliders each.
UNSEEN = 0.5  # s between two frames, beyond which the wakes of that time are made up.
KELVIN = math.tan(math.asin(1 / 3))  # The slope of the arms of a slow ship's wake.
# Froude numbers, by a body's length:
LEAST, SPRAYING, FULL = 0.08, 0.8, 0.7
STILL = 0.1  # m/s, below which a body of radius 1 m leaves no wake.
WAKE_RANGE = 200.0  # A body's radii from the eye, beyond which it leaves no wake.
ENDLESS = 1e9  # m
_WAKE_FIELDS = "entity", "position", "velocity", "orientation", "radius", "stance", "center_of_mass"

PATCH = np.dtype(
    [
        ("water", "i8"),
        *((name, "2f8") for name in ("start", "velocity", "along")),
        *((name, "f8") for name in ("born", "life", "width", "growth", "opacity")),
    ]
)


class WakeSource(NamedTuple):
    """What cuts the surface: where, and half of its length, width and height."""

    entity: int
    point: Vec3
    length: float
    width: float
    height: float


class Waters:
    """Makes each frame's `WaterSurface`s. A patch of foam is a formula of its age."""

    def __init__(self, world: BaseWorld, particles: Particles) -> None:
        self._world, self._particles, self._time = world, particles, 0.0
        self._patches, self._emitted = np.zeros(MAX_PATCHES, PATCH), 0
        self._marks: dict[int, Vec3] = {}  # Where each source last left foam.

    def surfaces(self, poses: Poses) -> list[WaterSurface]:
        """Leave foam behind what has moved, and return the waters, the lowest first."""
        waters = sorted(self._world.all(Water), key=lambda each: each.center.z)
        if not waters:
            return []
        elapsed = poses.time - self._time
        if elapsed < -self._world.dt:  # The world has been restored to an earlier time.
            self._patches["life"], self._marks = 0.0, {}
        unseen = elapsed if elapsed > UNSEEN else 0.0
        self._time, before, self._marks = poses.time, self._marks, {}
        surfaces = []
        for water in waters:
            surface = self._surface(water, poses)
            for body in self._moving_on(water, poses.eye):
                for source in self._sources(body, surface, poses):
                    self._follow(source, body, water, before.get(source.entity), unseen)
            surfaces.append(replace(surface, foam=self._foam(water.entity, poses.time)))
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
            np.zeros((0, 6)),
            poses.time,
        )

    def _foam(self, water: int, time: float) -> Floats:
        every = self._patches[: self._emitted]
        live = every[(every["water"] == water) & (time - every["born"] < every["life"])]
        if not len(live):
            return np.zeros((0, 6))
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

    def _moving_on(self, water: Water, eye: Vec3) -> list[Body]:
        """The nearest bodies that may cut the surface, and move fast enough to leave a mark."""
        table = self._world.table(Body)
        near = abs(table["position"][:, 2] - water.center.z) < table["radius"] + water.waves
        rows = (near & ~table["carried"] & ~table["asleep"]).nonzero()[0]
        own = {name: table[name][rows] for name in _WAKE_FIELDS}
        offsets, flows = own["position"] - eye, (own["velocity"] - water.current) * (1, 1, 0.2)
        ranges = np.vecdot(offsets, offsets) / own["radius"] ** 2
        ranges[np.vecdot(flows, flows) < STILL**2 * own["radius"]] = math.inf
        # One that is nearly level reaches little further down than it does when it stands.
        tilts = 2 * np.hypot(*own["orientation"][:, 1:3].T)
        depths = 1.1 * own["stance"][:, 2] + own["center_of_mass"][:, 2] + own["radius"] * tilts
        ranges[own["position"][:, 2] - depths > water.center.z + water.waves] = math.inf
        count = min(np.count_nonzero(ranges < WAKE_RANGE**2), MAX_BODIES)
        nearest = own["entity"][ranges.argsort()[:count]].tolist()
        bodies = (self._world.get(entity, Body) for entity in nearest)
        return [each for each in bodies if water.covers(each.position)]

    def _sources(self, body: Body, surface: WaterSurface, poses: Poses) -> list[WakeSource]:
        """The colliders of a body that cut the surface; or else the body, if it stands on that."""
        (origin, rotation), found = poses.of(body), []
        parts = (e for e in self._world.parts(body.entity, Collider) if e.body == body.entity)
        for part in (each for each in parts if not each.trigger):
            center, half = poses.point(body, part.center), part.size / 2
            reach = abs((rotation * part.attitude).unrotate(UP)).dot(half)
            level = surface.height_at(center.x, center.y)
            if abs(center.z - level) < reach:
                length, width, _ = aabb_half_extents(part.attitude, half)
                found.append(
                    WakeSource(part.entity, Vec3(*center[:2], level), length, width, reach)
                )
        level = surface.height_at(origin.x, origin.y)
        if not found and 0 < origin.z - level < 1.1 * body.stance.z:
            found.append(WakeSource(body.entity, Vec3(*origin[:2], level), *body.stance))
        afloat = (
            e for e in found if not cast_ray(self._world, e.point + UP * e.height, e.point).entity
        )
        return [each for each in afloat if each.length * each.width > 0][:MAX_PARTS]

    def _follow(
        self, source: WakeSource, body: Body, water: Water, mark: Vec3 | None, unseen: float
    ) -> None:
        """Splash as a source meets the surface, and leave a wake as it moves along it."""
        (entity, here, length, width, _), velocity = source, body.velocity - water.current
        pace, speed = self._pace(source), velocity.across(UP).length()
        self._marks[entity] = here
        if unseen:  # Its wake is where it would have been, had it kept its speed and its turn.
            interval = 0.5 * length / max(speed, LEAST * pace)
            for index in range(int(min(unseen, self._life(1.5 * pace)) / interval)):
                self._wake(
                    source._replace(point=here), water, velocity, 0.5 * length, index * interval
                )
                here -= velocity.across(UP) * interval
                velocity = turn(UP * (-body.angular_velocity.z * interval)).rotate(velocity)
        elif mark is None:
            if -velocity.z > FULL * pace:
                size = math.sqrt(length * width)
                self._particles.emit(SPRAY, 24, self._time, here, UP * -velocity.z, 2 * size)
                self._add(water, here, ZERO, FORWARD * size, (size, 0.3 * pace), 1.0, pace)
        elif (moved := (here - mark).across(UP).length()) < 0.3 * length:
            self._marks[entity] = mark
        elif moved < 2 * length + UNSEEN * speed:  # Or else it has been placed.
            self._wake(source, water, velocity, moved, 0.0)

    def _wake(
        self, source: WakeSource, water: Water, velocity: Vec3, moved: float, age: float
    ) -> None:
        """Add a stretch of wake: the wash astern, and an arm to each side."""
        (_, here, length, width, _), pace = source, self._pace(source)
        speed, way = velocity.across(UP).length(), velocity.across(UP).unit()
        if speed < LEAST * pace:
            return
        opacity, stern = min(speed / pace / FULL, 1.0), here - way * (length + moved / 2)
        wash = 0.8 * width, 0.03 * pace
        self._add(water, stern, ZERO, way * (1.6 * moved), wash, opacity, 1.5 * pace, age)
        # A fast hull makes no wave much longer than itself, and so its wake is narrower.
        spread, crest = min(KELVIN * speed, 0.3 * pace), (0.25 * width, 0.02 * pace)
        for side in (UP.cross(way), way.cross(UP)):
            arm, start = (way - side * (spread / speed)) * (1.6 * moved), here + side * width
            self._add(water, start, side * spread, arm, crest, opacity, pace, age)
            if speed > SPRAYING * pace:
                thrown = velocity * 0.6 + side * (0.25 * speed) + UP * (0.35 * pace)
                self._particles.emit(SPRAY, 2, self._time - age, start - way * width, thrown, width)

    def _pace(self, source: WakeSource) -> float:
        """√(g × its length): the speed at a Froude number of 1."""
        return math.sqrt(2 * source.length * rated(self._world.gravity))

    def _life(self, pace: float) -> float:
        return 5 * pace / rated(self._world.gravity)

    def _add(
        self,
        water: Water,
        start: Vec3,
        velocity: Vec3,
        along: Vec3,
        widening: tuple[float, float],
        opacity: float,
        pace: float,
        age: float = 0.0,
    ) -> None:
        """Add a patch of foam. `widening` is its half width and how fast that grows."""
        motion = start[:2], (velocity + water.current)[:2], along[:2]
        row = water.entity, *motion, self._time - age, self._life(pace), *widening, opacity
        self._patches[self._emitted % MAX_PATCHES] = row
        self._emitted += 1
