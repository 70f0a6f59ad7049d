"""Finds where a body can be put down: inside nothing, and on solid ground."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from jounce.components import Body, Collider, Mount, Water, Wheel
from jounce.engine.geometry.primitives import aabb_half_extents
from jounce.engine.math import UP, ZERO, Quat, Vec3, turn
from jounce.engine.physics.assembly import RigidTransform, rest_pose
from jounce.engine.physics.collision_world import Hit
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.queries import placing, rays
from jounce.engine.physics.queries.overlap import Box, overlaps_box, overlaps_collider
from jounce.engine.runtime.world import BaseWorld, mounts_of
from jounce.systems import launching

STEEPEST = 0.6  # The cosine of the steepest slope that counts as a floor.
CLEARANCE = 0.1  # The share of a body's height, at its bottom, that uneven ground may rise into.
RINGS = (1, 2, 3, 4, 6, 8, 11, 16, 23, 32, 45, 64, 90, 128)  # In half the body's width.
NEAR_RINGS = 7  # So many of them are nearby.
SPOKES = 16
DEPTH = 40_000.0  # m. A floor is looked for so far down.


class FreePose(NamedTuple):
    """A position and a rotation for a body's origin."""

    origin: Vec3
    rotation: Quat


class FreeSpaceSearch:
    """Tests poses of one body against a world. Neither may change while it is in use.

    A `margin`, in metres, is kept clear on every side of the body, and `headroom` above it. While
    `afloat_only` is set, no pose on land will do.
    """

    def __init__(
        self, world: BaseWorld, entity: int, margin: float = 0.0, headroom: float = 0.0
    ) -> None:
        self._world, self._ground = world, world.service(Ground)
        self.afloat_only = False
        self._body = body = world.get(entity, Body)
        mounts, boxes, wheels = mounts_of(world), [], []
        self._own = {each.entity: each for each in world.parts(entity, Body)}
        for each in self._own.values():  # As they are built.
            pose = rest_pose(mounts[each.entity], mounts, entity)
            solids = (c for c in _colliders_of(self._ground, each) if not c.trigger)
            shapes = (Box(c.center + each.center_of_mass, c.attitude, c.size / 2) for c in solids)
            boxes += [_moved(box, pose) for box in shapes]
            wheels += [_moved(box, pose) for box in _wheels_of(world, each)]
        corners = [point for box in boxes for point in box.corners()] or [-UP * body.stance.z]
        floor, top = min(point.z for point in corners), max(point.z for point in corners)
        corners += [point for box in wheels for point in box.corners()]
        low, high = (Vec3(*map(pick, zip(*corners, strict=True))) for pick in (min, max))
        self._height = top + body.stance.z
        low = Vec3(low.x, low.y, max(floor, CLEARANCE * self._height - body.stance.z))
        high += UP * headroom
        self._middle, self._half = (low + high) / 2, (high - low) / 2
        self._room = self._half + Vec3(margin, margin, 0.0)

    def first_free(
        self,
        poses: Iterable[FreePose | None],
        source: Vec3 | None = None,
        leaving: int = 0,
        gap: float = 0.0,
    ) -> FreePose | None:
        """The first pose in which the body is inside nothing, and a `gap` from other free bodies.

        No scenery may lie between a `source` and the pose, but a body that it is `leaving`.
        """
        for pose in filter(None, poses):
            if not self._has_room(pose, gap):
                continue
            if source is None or not self._is_hidden(pose, source, leaving):
                return pose
        return None

    def nearest(self, point: tuple[float, ...], heading: float) -> FreePose | None:
        """A free pose near a point, as `standing` takes it.

        It would rather have room to drive off, stay on that side of any wall, and keep its level.
        """
        start = self._over_floor(point)
        around = [start + each for each in (ZERO, *self.rings(heading))]
        below = functools.cache(lambda each: self.standing(each, heading))

        def level(rings: int) -> Iterator[FreePose]:
            for each in around[: 1 + rings * SPOKES]:
                rise = self._height + (each - start).length() / 2
                if (pose := below(each)) and abs(pose.origin.z - start.z) < rise:
                    yield pose

        return (
            self.first_free(level(NEAR_RINGS), start, gap=2 * self._half.y)
            or self.first_free(level(NEAR_RINGS), start)
            or self.first_free(level(len(RINGS)))
            or self.first_free(map(below, around))
            or self.first_free(self.standing(each[:2], heading) for each in around)
        )

    def rings(self, heading: float) -> Iterator[Vec3]:
        """Level offsets in ever wider rings. Each begins at a heading, and spreads both ways."""
        for ring in RINGS:
            for spoke in sorted(range(1 - SPOKES // 2, 1 + SPOKES // 2), key=abs):
                way = turn(UP * (heading + spoke * math.tau / SPOKES)).forward()
                yield way * (ring * max(self._half.y, 0.01))

    def standing(self, point: tuple[float, ...], heading: float) -> FreePose | None:
        """The pose on the floor under (x, y, z), or on the highest surface at (x, y).

        Returns None unless scenery carries all four corners, on about one plane. Deep water carries
        only what is made for it.
        """
        facing, stance = turn(UP * heading), self._body.stance.z
        middle, (x, y) = self._floor(point), point[:2]
        afloat = launching.height_afloat(self._world, self._body.entity, x, y)
        if afloat is not None and (not middle.entity or middle.point.z + stance < afloat):
            if launching.stays_up(self._world, self._body.entity):
                return FreePose(Vec3(x, y, afloat), facing)
            if middle.point.z + 2 * stance < afloat:
                return None
        if self.afloat_only or not middle.entity or middle.normal.z < STEEPEST:
            return None
        length, width = 0.7 * self._half.x, 0.9 * self._half.y
        heights = []
        for ahead, aside in (1, 1), (1, -1), (-1, 1), (-1, -1):
            offset = facing.rotate(Vec3(ahead * length, aside * width, 0.0))
            expected = middle.point + offset - UP * (offset.dot(middle.normal) / middle.normal.z)
            hit = self._floor(expected + UP * stance)
            if not hit.entity or abs(hit.point.z - expected.z) > self._height / 4:
                return None
            heights.append(hit.point.z)
        a, b, c, d = heights
        climb = (a + b - c - d) / max(4 * length, 1e-9)
        lean = (a - b + c - d) / max(4 * width, 1e-9)
        normal = facing.rotate(Vec3(-climb, -lean, 1.0)).unit()
        origin = Vec3(point[0], point[1], (a + b + c + d) / 4 + stance / normal.z)
        return FreePose(origin, placing.tilted(facing, normal))

    def _over_floor(self, point: tuple[float, ...]) -> Vec3:
        """Where the origin would be, on whatever is under a point."""
        floor = self._floor(point)
        if len(point) == 3 and (floor.distance == 0 or not floor.entity):
            return Vec3(*point)
        return Vec3(point[0], point[1], floor.point.z + self._body.stance.z)

    def _floor(self, point: tuple[float, ...]) -> Hit:
        """The first scenery below a point. Terrain counts even if it has risen above the point."""
        ground, (x, y) = self._ground, point[:2]
        scenery = [each for each in self._near(x, y, 0.0) if self._is_scenery(each)]
        if len(point) == 2:
            return placing.highest_surface(ground, x, y, scenery)
        terrain = placing.highest_surface(ground, x, y, [])
        lowest = terrain.point.z + self._height / 2 if terrain.entity else -math.inf
        hit = terrain._replace(distance=DEPTH)
        start = Vec3(x, y, max(point[2], lowest))
        if terrain.entity:
            hit = terrain._replace(distance=start.z - terrain.point.z)
        for collider in scenery:
            hit = rays.at_collider(ground, collider, start, -UP, hit)
        return hit

    def _has_room(self, pose: FreePose, gap: float) -> bool:
        ground = self._ground
        box = Box(pose.origin + pose.rotation.rotate(self._middle), pose.rotation, self._room)
        wide = box._replace(half=box.half + Vec3(gap, gap, 0.0))
        x, y, _ = aabb_half_extents(wide.attitude, wide.half)
        near = self._near(box.center.x, box.center.y, max(x, y))
        if any(overlaps_collider(box if self._is_scenery(c) else wide, ground, c) for c in near):
            return False
        for body in (ground.bodies[each] for each in {each.body for each in near} - {0}):
            for center, attitude, half in _wheels_of(self._world, body):
                if overlaps_box(wide, Box(body.point(center), body.orientation * attitude, half)):
                    return False
        return True

    def _is_hidden(self, pose: FreePose, source: Vec3, leaving: int) -> bool:
        way, middle = pose.origin - source, (pose.origin + source) / 2
        near = self._near(middle.x, middle.y, way.length() / 2)
        walls = [c for c in near if self._is_scenery(c) and not (leaving and c.body == leaving)]
        return bool(rays.first_of(self._ground, walls, source, way.unit(), way.length()).entity)

    def _near(self, x: float, y: float, reach: float) -> list[Collider]:
        ground = self._ground
        near = placing.colliders_near(ground, x, y, reach, self._body)
        others = (c for c in near if not c.trigger and c.body not in self._own)
        return [c for c in others if not (c.body and ground.bodies[c.body].carried)]

    def _is_scenery(self, collider: Collider) -> bool:
        return not collider.body or self._ground.bodies[collider.body].kinematic


def find_free_pose(
    world: BaseWorld, entity: int, places: Sequence[tuple[tuple[float, ...], float]]
) -> FreePose | None:
    """The first of some (position, heading) that is free; or else a free pose near the first.

    A boat goes on land only if there is no water near.
    """
    search = FreeSpaceSearch(world, entity)
    is_boat = bool(world.all(Water)) and launching.needs_water(world, entity)
    for afloat_only in (True, False) if is_boat else (False,):
        search.afloat_only = afloat_only
        wanted = (search.standing(*each) for each in places)
        if pose := search.first_free(wanted) or search.nearest(*places[0]):
            return pose
    return None


def _colliders_of(ground: Ground, body: Body) -> Iterator[Collider]:
    entity = body.first_collider
    while entity:
        yield ground.colliders[entity]
        entity = ground.colliders[entity].next


def _wheels_of(world: BaseWorld, body: Body) -> Iterator[Box]:
    """A box round each wheel, from the body's origin. Wheels may reach beyond its colliders."""
    for wheel in world.children(body.entity, Wheel):
        mount = world.get(wheel.entity, Mount)
        half = Vec3(wheel.radius, wheel.width / 2, wheel.radius)
        if mount.body == body.entity:
            yield Box(mount.offset, mount.attitude, half)


def _moved(box: Box, pose: RigidTransform) -> Box:
    return Box(pose.point(box.center), pose.rotation * box.attitude, box.half)
