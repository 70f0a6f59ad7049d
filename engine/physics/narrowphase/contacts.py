"""Turns contact points into solver rows: one along the normal, and two for friction.

Contacts are speculative: one gets its rows before the shapes meet, and these let the gap close
but no more. So nothing passes through a wall, however fast it is.
"""

from __future__ import annotations

from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.records.fields import derived
from jounce.engine.ecs.records.record import Service
from jounce.engine.ecs.system import Phase, system
from jounce.engine.geometry.hull import Vertex
from jounce.engine.geometry.triangles import Triangle
from jounce.engine.math import ZERO, Vec3, perpendicular
from jounce.engine.physics.body import Body
from jounce.engine.physics.broadphase.pairs import SPECULATIVE_DISTANCE, swept_radius
from jounce.engine.physics.collider import Collider
from jounce.engine.physics.collision_world import FAR, PosedShape
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.narrowphase import (
    convex_manifold,
    inner_edges,
    manifold,
    reduction,
    smooth_surfaces,
    thin_shapes,
)
from jounce.engine.physics.narrowphase.contact import DROPPED, Contact
from jounce.engine.physics.narrowphase.manifold import ContactPoint, Manifold, Motion
from jounce.engine.physics.narrowphase.triangles import PIECE, find_triangles, load_triangle
from jounce.engine.physics.queries import gjk
from jounce.engine.physics.queries.convex import Convex, distance_to
from jounce.engine.physics.solver.rows import Row, Solver, offset_handle

LINEAR_SLOP = 0.001  # m of overlap that is left alone, so that resting contacts stay closed.
BAUMGARTE = 0.2  # The share of any further overlap that one step undoes,
MAX_PUSH_SPEED = 1.0  # at no more than these m/s.
SAME_PLACE = 0.05  # Of a body's radius.
RESTITUTION_THRESHOLD = 1.0  # m/s. What approaches more slowly does not bounce.


class Contacts(Service):
    """This step's contacts, the last step's for warm starting, and room to work in."""

    current: Buffer[Contact]
    previous: Buffer[Contact] = derived()
    pending: Buffer[Contact] = derived()  # Those of the shape at hand.
    has_seams: bool = derived()  # Some of those are with scenery that may be made of pieces.
    manifold: Buffer[ContactPoint] = derived()  # The points of the pair at hand.
    own_face: Buffer[Vertex] = derived()
    other_face: Buffer[Vertex] = derived()
    group: Buffer[int] = derived()


@system(Phase.COLLIDE)
def find_contacts(contacts: Contacts, ground: Ground, solver: Solver, dt: float) -> None:
    """Run the narrow phase: find where shapes touch or are about to, and add their solver rows.

    Along the normal, v ≥ −gap / dt with λ ≥ 0, so a gap may close but no more; on impact, v is at
    least `bounce` times the approach. Across it there is Coulomb friction, |λₜ| ≤ μ·λ.
    """
    contacts.previous.clear()
    for contact in contacts.current:
        contacts.previous.append(contact)
    contacts.current.clear()
    for entity in ground.sorted_bodies():
        body = ground.bodies[entity]
        first, listed = len(contacts.current), ground.shapes_of(body)
        last = listed.first_shape if body.kinematic else listed.first_candidate
        for index in range(listed.first_shape, last):
            _collide(contacts, ground, body, ground.shapes[index], dt)
            if contacts.has_seams and len(contacts.pending) > 1:
                inner_edges.smooth(
                    contacts.pending, contacts.group, ground, ground.shapes[index], dt
                )
            _keep_pending(contacts, ground, body, dt)
        for index in range(first, len(contacts.current)):
            _add_rows(contacts, ground, solver, body, contacts.current[index], dt)
        body.first_contact, body.last_contact = first, len(contacts.current)


def _collide(contacts: Contacts, ground: Ground, body: Body, shape: PosedShape, dt: float) -> None:
    """Find the contacts of one of a body's shapes, with the terrain and with its candidates."""
    points, listed = contacts.manifold, ground.shapes_of(body)
    swing, is_box = body.angular_velocity.length() * body.radius, _is_rounded_box(shape)
    if not shape.trigger:
        _meet_terrain(contacts, ground, body, shape, swing + listed.speculative_speed, dt)
    for index in range(listed.first_candidate, listed.last_candidate):
        other = ground.shapes[index]
        velocity, turning = body.velocity, swing
        if other.body != NOBODY:
            other_body = ground.bodies[other.body]
            if other.body < body.entity and not (other_body.asleep or other_body.kinematic):
                continue  # The pair is the other's to find.
            velocity -= other_body.velocity
            turning += other_body.angular_velocity.length() * other_body.radius
        else:
            turning += listed.speculative_speed
        if shape.trigger and other.trigger:
            continue
        motion = Motion(velocity * dt, SPECULATIVE_DISTANCE + (velocity.length() + turning) * dt)
        if is_box and _is_rounded_box(other) and manifold.between(shape, other, motion, points):
            _keep_closing(contacts, ground, body, shape, other.collider, dt)
        else:
            _meet(contacts, ground, body, shape, other, motion, dt)


def _meet_terrain(
    contacts: Contacts, ground: Ground, body: Body, shape: PosedShape, swing: float, dt: float
) -> None:
    """Find a shape's contacts with planes and heightfields. `swing` adds to the body's speed."""
    is_box, own = _is_rounded_box(shape), Convex(ground, shape, Triangle())
    for plane in ground.planes.values():
        falling, first = max(-body.velocity.dot(plane.normal), 0.0), len(contacts.pending)
        if manifold.height_above(shape, plane) <= SPECULATIVE_DISTANCE + (falling + swing) * dt:
            if is_box:
                manifold.on_plane(shape, plane, contacts.manifold)
            else:
                convex_manifold.on_plane(own, plane, _manifold_of(contacts))
            _keep_closing(contacts, ground, body, shape, plane.entity, dt)
            if not is_box:
                reduction.reduce(contacts.pending, first, contacts.group, dt)
    for tile in ground.find_tiles(body.position, body.position, swept_radius(body, dt)):
        field = ground.heightfields[tile]
        falling = max(-body.velocity.z, 0.0) + body.velocity.length() * min(field.steepest, 1.0)
        margin = SPECULATIVE_DISTANCE + (falling + swing) * dt
        if is_box:
            manifold.on_heightfield(shape, field, margin, contacts.manifold)
        elif not convex_manifold.under_heightfield(own, field, _manifold_of(contacts)):
            surface = PosedShape(collider=tile, is_mesh=True)
            _meet(contacts, ground, body, shape, surface, Motion(body.velocity * dt, margin), dt)
        _keep_closing(contacts, ground, body, shape, tile, dt)


def _is_rounded_box(shape: PosedShape) -> bool:
    return not (shape.is_mesh or shape.is_cylinder or shape.is_hull)


def _manifold_of(contacts: Contacts) -> Manifold:
    return Manifold(contacts.manifold, contacts.own_face, contacts.other_face)


def _meet(
    contacts: Contacts,
    ground: Ground,
    body: Body,
    shape: PosedShape,
    other: PosedShape,
    motion: Motion,
    dt: float,
) -> None:
    """Find a shape's contacts with any convex shape, or with each triangle of a surface."""
    triangle, points, first = Triangle(), contacts.manifold, len(contacts.pending)
    pair = Convex(ground, shape, triangle), Convex(ground, other, triangle)
    side = thin_shapes.Side(ZERO, 0.0)
    if other.is_mesh:
        find_triangles(ground, shape, other, motion.margin)
        side = thin_shapes.find_side(pair[0], pair[1], motion.travel)
    for index in range(len(ground.triangles) if other.is_mesh else 1):
        number, before = ground.triangles[index] if other.is_mesh else -1, len(points)
        if other.is_mesh:
            load_triangle(ground, other.collider, number, triangle)
        middle = thin_shapes.viewpoint(pair[0], pair[1], side)
        convex_manifold.between(pair[0], pair[1], middle, motion, _manifold_of(contacts))
        for added in range(before, len(points)):
            points[added].feature += (number + 1) * PIECE
            if points[added].normal.z < 0.0 and other.collider in ground.heightfields:
                points[added].gap = DROPPED  # Terrain has no underside.
    _keep_closing(contacts, ground, body, shape, other.collider, dt)
    reduction.reduce(contacts.pending, first, contacts.group, dt)
    if side.normal != ZERO:
        found = _manifold_of(contacts)
        thin_shapes.guard_middle(pair[0], pair[1], side, motion.travel, LINEAR_SLOP, found)
        _keep_closing(contacts, ground, body, shape, other.collider, dt)


def touch_triggers(
    contacts: Contacts, ground: Ground, body: Body, center: Vec3, half: Vec3, dt: float
) -> None:
    """Let a box about a point from a body's origin, and within its bounds, touch triggers only."""
    listed = ground.shapes_of(body)
    last = listed.first_candidate if body.kinematic else listed.last_candidate
    for index in range(listed.first_candidate, last):
        other = ground.shapes[index]
        if other.trigger:
            box = PosedShape(center=body.point(center), attitude=body.orientation, half=half)
            box.collider, travel = body.first_collider, body.velocity * dt
            if other.body != NOBODY:
                travel -= ground.bodies[other.body].velocity * dt
            own, trigger = Convex(ground, box, Triangle()), Convex(ground, other, Triangle())
            normal = distance_to(trigger, box.center)[1]
            normal, gap, point, share = gjk.advance(own, trigger, travel, normal)
            if gap > 0.0 or share == 0.0:  # Or else it has passed by.
                manifold.add_point(_manifold_of(contacts), point, normal, gap, 0)
            _keep_closing(contacts, ground, body, box, other.collider, dt)
    _keep_pending(contacts, ground, body, dt)


def _keep_pending(contacts: Contacts, ground: Ground, body: Body, dt: float) -> None:
    """Keep those of the pending contacts that may close in this step."""
    slack = SPECULATIVE_DISTANCE + ground.shapes_of(body).speculative_speed * dt
    for each in contacts.pending:
        if each.gap != DROPPED and each.other in ground.colliders:
            own = ground.colliders[each.collider]
            smooth_surfaces.refine(each, body, own, ground.colliders[each.other], dt)
        if each.gap < max(each.approach, 0.0) * dt + slack:
            contacts.current.append(each)
    contacts.pending.clear()
    contacts.has_seams = False


def _keep_closing(
    contacts: Contacts, ground: Ground, body: Body, shape: PosedShape, other: int, dt: float
) -> None:
    """Make pending contacts of the manifold's points that are about to close, and empty it.

    With the scenery, those that are not closing wait too, since they show which edges are inner.
    """
    if len(contacts.manifold) == 0:
        return
    collider, other_body = ground.colliders.get(other), ground.bodies.get(ground.body_of(other))
    trigger = shape.trigger or (collider is not None and collider.trigger)
    slack = SPECULATIVE_DISTANCE
    if other in ground.planes:
        slack += ground.shapes_of(body).speculative_speed * dt
    elif other_body is None:
        slack, contacts.has_seams = FAR, True
    for each in contacts.manifold:
        velocity = body.velocity_at(each.point)
        if other_body is not None:
            velocity -= other_body.velocity_at(each.point)
        approach = -velocity.dot(each.normal)
        if each.gap < max(approach, 0.0) * dt + (0.0 if trigger else slack):
            contact = Contact(
                body=body.entity,
                collider=shape.collider,
                other=other,
                feature=each.feature,
                point=each.point,
                normal=each.normal,
                gap=each.gap,
                approach=approach,
                trigger=trigger,
            )
            contacts.pending.append(contact)
    contacts.manifold.clear()


def _add_rows(
    contacts: Contacts, ground: Ground, solver: Solver, body: Body, contact: Contact, dt: float
) -> None:
    """Add a contact's three rows, warm-started from its predecessor's."""
    if contact.trigger:
        return
    friction, bounce = _friction_and_bounce(ground, ground.colliders[contact.collider], contact)
    friction = 0.0 if contact.is_graze else friction
    row, index = Row(), _predecessor(contacts, body, contact, dt)
    old = contacts.previous[index] if index >= 0 else Contact()
    handle = stop_approach(row, contact, old, solver, bounce, dt)
    if contact.rise != 0.0:
        row.target += contact.rise
    other_body = ground.bodies.get(ground.body_of(contact.other))
    point, normal, tangent = contact.point, contact.normal, perpendicular(contact.normal)
    contact.row_handle = solver.add_at_point(row, body, other_body, point, normal, handle)
    rows = Row(high=friction), Row(high=friction)
    add_friction(solver, rows, body, other_body, point, (tangent, normal.cross(tangent)), handle)


def _predecessor(contacts: Contacts, body: Body, contact: Contact, dt: float) -> int:
    """The index of the last step's contact that this one continues, or −1.

    That has the same feature or, since rounding picks among features that coincide, the same place.
    """
    found, nearest = -1, SAME_PLACE * body.radius
    for index in range(body.first_contact, body.last_contact):
        old = contacts.previous[index]
        if old.other == contact.other and old.collider == contact.collider and old.row_handle != 0:
            if old.feature == contact.feature:
                return index
            moved = contact.point - old.point - body.velocity_at(old.point) * dt
            distance = moved.across(contact.normal).length()
            if distance < nearest and old.normal.dot(contact.normal) > 0.9:
                found, nearest = index, distance
    return found


def stop_approach(
    row: Row, contact: Contact, old: Contact, solver: Solver, bounce: float, dt: float
) -> int:
    """Make a row a contact's along its normal. Takes its predecessor's handle, and returns that.

    It bounces if the last step closed its gap. An impulse does the work λ × the mean of the speeds
    before and after. Where several points hit, each has changed the others' speeds, so a point
    gives back at most bounce² of what it took.
    """
    before, now, impulse = old.approach, contact.approach, solver.impulse(old.row_handle)
    row.target, row.low, row.yields = min_separating_speed(contact.gap, dt), 0.0, True
    if contact.gap <= LINEAR_SLOP and now > RESTITUTION_THRESHOLD:
        row.target = max(row.target, bounce * now)
    has_hit = before > RESTITUTION_THRESHOLD and old.gap > LINEAR_SLOP and impulse > 0.0
    if has_hit and bounce * before > max(row.target, 0.0):
        row.target = bounce * before
        if row.target > now:
            row.high = bounce * bounce * impulse * max(before + now, 0.0) / (row.target - now)
    handle, old.row_handle = old.row_handle, 0
    return handle


def add_friction(
    solver: Solver,
    rows: tuple[Row, Row],
    body: Body,
    other: Body | None,
    point: Vec3,
    directions: tuple[Vec3, Vec3],
    handle: int,
) -> None:
    """Add two friction rows across the normal row just added, whose old handle this is.

    Each row's `high` is its coefficient of friction.
    """
    normal_row = len(solver.rows) - 1
    for index in range(2):
        rows[index].normal_row = normal_row
        solver.add_at_point(
            rows[index], body, other, point, directions[index], offset_handle(handle, index + 1)
        )


def min_separating_speed(gap: float, dt: float) -> float:
    """The least speed at which two things may part: negative while there is a gap to close.

    An overlap is undone a share at a time, which is Baumgarte stabilisation.
    """
    if gap > 0.0:
        return -gap / dt
    return min(max(-gap - LINEAR_SLOP, 0.0) * BAUMGARTE / dt, MAX_PUSH_SPEED)


def _friction_and_bounce(ground: Ground, own: Collider, contact: Contact) -> tuple[float, float]:
    friction, bounce = own.friction, own.bounce
    other = ground.colliders.get(contact.other)
    if other is not None:
        friction, bounce = min(friction, other.friction), max(bounce, other.bounce)
    return friction * own.surface.grip * ground.surface(contact.other, contact.point).grip, bounce
