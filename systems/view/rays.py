"""Casts the rays that a frame needs, such as its camera's, in compiled code."""

import weakref

from jounce.engine.compiler.routines import BoundRoutine, routine
from jounce.engine.ecs.records.record import Service
from jounce.engine.math import ZERO, Vec3
from jounce.engine.physics.collision_world import Hit
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.queries import rays
from jounce.engine.runtime.world import BaseWorld, snapshotter_of


class RayQuery(Service):
    """A segment, and the `Hit` where it first meets something."""

    start: Vec3
    end: Vec3
    distance: float
    point: Vec3
    normal: Vec3
    met: int


@routine
def trace_ray(ground: Ground, query: RayQuery) -> None:
    """Find where a segment first meets the terrain or a static collider."""
    start, way = query.start, (query.end - query.start).unit()
    hit = rays.at_terrain(ground, start, way, (query.end - start).length())
    ground.find_statics(start, start + way * hit.distance, ZERO)
    for entity in ground.found:
        hit = rays.at_collider(ground, ground.colliders[entity], start, way, hit)
    query.distance, query.point, query.normal = hit.distance, hit.point, hit.normal
    query.met = hit.entity


_bound: weakref.WeakKeyDictionary[BaseWorld, tuple[BoundRoutine, RayQuery]]
_bound = weakref.WeakKeyDictionary()


def cast_ray(world: BaseWorld, start: Vec3, end: Vec3) -> Hit:
    """`World.cast` with its defaults, which on a large level is many times slower in Python."""
    ground = world.service(Ground)
    ground.rebalance()
    if world not in _bound:
        _bound[world] = BoundRoutine(trace_ray, snapshotter_of(world).store, ground), RayQuery()
    trace, query = _bound[world]
    query.start, query.end = start, end
    trace(query)
    return Hit(query.distance, query.point, query.normal, query.met)
