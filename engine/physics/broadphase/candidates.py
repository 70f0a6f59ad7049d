"""Lists, each step, the shapes that each body may touch in it: other bodies', and static ones."""

from __future__ import annotations

from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.system import Phase, system
from jounce.engine.geometry.primitives import aabb_half_extents, closest_in_box
from jounce.engine.physics.body import Body
from jounce.engine.physics.broadphase import static_cache
from jounce.engine.physics.broadphase.pairs import SPECULATIVE_DISTANCE, swept_radius
from jounce.engine.physics.collider import Collider
from jounce.engine.physics.collision_world import ShapeRange, StaticCache
from jounce.engine.physics.ground import Ground


@system(Phase.SENSE)
def gather_solids(ground: Ground, dt: float) -> None:
    """List each awake body's shapes, and the candidates that it may touch in this step.

    Each body that it is paired with, and each static collider round it, is kept if the bounding
    spheres, and then the boxes, are within a step's travel.
    """
    ground.clear_shapes()
    static_cache.begin_step(ground)
    for row, body in enumerate(ground.bodies.values()):
        listed = ShapeRange(first_shape=len(ground.shapes), is_alone=True)
        own = NOBODY if body.asleep else body.first_collider
        while own != NOBODY:
            ground.add_shape(ground.colliders[own])
            own = ground.colliders[own].next
        listed.first_candidate = len(ground.shapes)
        if not body.asleep:
            _add_candidates(ground, body, ground.static_caches[row], listed, dt)
        listed.last_candidate = len(ground.shapes)
        ground.ranges.append(listed)


def _add_candidates(
    ground: Ground, body: Body, cache: StaticCache, listed: ShapeRange, dt: float
) -> None:
    """Add other bodies first: one that hits it may drive it into the scenery within the step."""
    reach = swept_radius(body, dt)
    for neighbor in ground.neighbors(body):
        other = ground.bodies[neighbor]
        if _may_touch(body, reach, other, dt):
            speed, listed.is_alone = (body.velocity - other.velocity).length(), False
            speed += other.angular_velocity.length() * other.radius
            entity, before = other.first_collider, len(ground.shapes)
            while entity != NOBODY:
                _add_if_close(ground, body, ground.colliders[entity], speed, dt)
                entity = ground.colliders[entity].next
            if len(ground.shapes) > before:
                listed.speculative_speed = max(listed.speculative_speed, speed)
    speed, reach = body.velocity.length(), reach + listed.speculative_speed * dt
    static_cache.cover(cache, ground, body.position, reach)
    has_scenery = False
    for index in range(cache.first, cache.last):
        collider = ground.colliders[ground.cached_statics[index]]
        local = collider.attitude.unrotate(body.position - collider.center)
        if (local - closest_in_box(local, collider.half)).length() - collider.rounding < reach:
            has_scenery = True
            _add_if_close(ground, body, collider, speed + listed.speculative_speed, dt)
    # Where there is scenery, one thing that it hits may swing it into another.
    if has_scenery and len(ground.shapes) > listed.first_candidate + 1:
        listed.speculative_speed = max(listed.speculative_speed, speed)


def _add_if_close(ground: Ground, body: Body, collider: Collider, speed: float, dt: float) -> None:
    """Add a collider, unless a face parts it from the body's box by more than a step can close."""
    center, attitude = ground.pose(collider)
    bounds = aabb_half_extents(attitude.inverse() * body.orientation, body.extent)
    gaps = abs(attitude.unrotate(body.position - center)) - bounds - collider.half
    closing = (speed + body.angular_velocity.length() * body.radius) * dt
    if max(gaps.x, gaps.y, gaps.z) < collider.rounding + SPECULATIVE_DISTANCE + closing:
        ground.add_shape(collider)


def _may_touch(body: Body, reach: float, other: Body, dt: float) -> bool:
    apart = other.position - body.position
    return not other.carried and apart.dot(apart) < (reach + swept_radius(other, dt)) ** 2


def is_disturbed(body: Body, ground: Ground, dt: float) -> bool:
    """Whether code has moved a sleeping body, or something that moves is about to touch it."""
    moved = body.position != body.last_position or body.orientation != body.last_orientation
    if moved or body.velocity.length() + body.angular_velocity.length() > 0.0:
        return True
    for neighbor in ground.neighbors(body):
        other = ground.bodies[neighbor]
        if other.sleep_time == 0.0 and _may_touch(body, swept_radius(body, dt), other, dt):
            return True
    return False
