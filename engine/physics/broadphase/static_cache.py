"""Remembers the static colliders round each body, so that it need not search for them every step.

A cache holds for whatever is inside its sphere, so it does not matter which body filled it.
"""

from __future__ import annotations

from jounce.engine.math import Vec3
from jounce.engine.physics.collision_world import CollisionWorld, StaticCache

ENLARGEMENT = 1.5  # Of the sphere that is searched, over the one that is needed.
WASTE = 16  # New lists go at the end. At so many times the entries in use, start afresh.


def begin_step(ground: CollisionWorld) -> None:
    """Give each row of bodies a cache, and empty all of them if their lists are mostly waste."""
    in_use = len(ground.static_caches)
    for cache in ground.static_caches:
        in_use += cache.last - cache.first
    if ground.is_loose or len(ground.cached_statics) > WASTE * in_use:
        ground.static_caches.clear()
        ground.cached_statics.clear()
    while len(ground.static_caches) < len(ground.bodies):
        ground.static_caches.append(StaticCache())


def cover(cache: StaticCache, ground: CollisionWorld, center: Vec3, radius: float) -> None:
    """Make a cache list at least the static colliders that reach into a sphere, by entity."""
    away, room = center - cache.center, cache.radius - radius
    # One that is far too large was another body's, or a faster one's.
    if 0.0 <= room <= radius and away.dot(away) <= room * room:
        return
    cache.center, cache.radius = center, ENLARGEMENT * radius
    ground.find_statics(center, center, Vec3(cache.radius, cache.radius, cache.radius))
    cache.first = len(ground.cached_statics)
    for entity in ground.found:
        ground.cached_statics.append(entity)
    cache.last = len(ground.cached_statics)
