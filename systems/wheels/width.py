"""The contacts that a wheel has by its width: with its sidewalls, its shoulders and other wheels.

The tire rolls on what its middle plane slices. To all else a wheel is a cylinder with rounded
shoulders, which is rigid along its axle, and across that as soft as its tire down to the rim.

A wheel is covered if its body's box hides it from above, and otherwise open. Where two vehicles
meet box to box, their covered wheels are left out, which more than halves the cost of a crowd.
"""

from __future__ import annotations

from jounce.components import Body, Tire, Wheel
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.field_types import NOBODY, Entity
from jounce.engine.ecs.records.fields import derived
from jounce.engine.ecs.records.record import Service
from jounce.engine.ecs.system import Lookup, Phase, system
from jounce.engine.geometry.triangles import Triangle
from jounce.engine.math import UP, UPRIGHT, Vec3, perpendicular, shortest_arc
from jounce.engine.physics.broadphase.pairs import SPECULATIVE_DISTANCE
from jounce.engine.physics.collision_world import PosedShape
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.narrowphase.contact import Contact
from jounce.engine.physics.narrowphase.contacts import Contacts, min_separating_speed, stop_approach
from jounce.engine.physics.narrowphase.triangles import find_triangles, load_triangle
from jounce.engine.physics.queries import convex, gjk
from jounce.engine.physics.queries.convex import Convex
from jounce.engine.physics.solver.geometric_stiffness import add_tipping_rows
from jounce.engine.physics.solver.rows import Row, Solver, offset_handle, spring
from jounce.systems.wheels.hub import hub_velocity, patch_jacobian
from jounce.systems.wheels.tire import SIDEWALL

SIDE_FRICTION = 0.5  # A sidewall's, against other shapes; the lower counts.
BOUNCE = 0.1  # A sidewall's restitution; the higher counts.
SIDE = 0.7  # A normal within this cosine of the axle is on the sidewall.
SQUARE = 0.25  # One within this sine of the middle plane meets the tread squarely.
ROUGHNESS = 0.1  # Of the radius. Scenery that is no higher above the tire's contact is its ground.
FLUSH = 0.01  # The same, for the body that it stands on.
BEND = 0.2  # The sine by which a mesh may bend under a tread, and yet be one surface.
SEAM = (
    0.04  # Of the radius: how far a sidewall that rubs along a mesh may be behind its next facet.
)
SAME_WAY = 0.5  # The cosine within which two normals on one thing make one contact.


class WheelContact(Contact):
    """A contact of a wheel, beside its tire's. `collider` is the wheel, and `other` may be one."""

    other_body: Entity
    is_wheel: bool
    is_rolled_on: bool  # It is the tire's to meet, so it has no rows, and only hides those like it.
    other_point: Vec3
    lateness: float  # The share of the step before it closes; beyond 0 and 1, it goes by the gap.


class WheelContacts(Service):
    """This step's contacts of wheels, and the last step's for warm starting."""

    current: Buffer[WheelContact]
    previous: Buffer[WheelContact] = derived()


@system(Phase.SOLVE)
def collide_wheels(
    found: WheelContacts,
    contacts: Contacts,
    ground: Ground,
    wheels: Lookup[Wheel],
    tires: Lookup[Tire],
    solver: Solver,
    dt: float,
) -> None:
    """Find where wheels meet colliders and other wheels by their width, and write those rows.

    As in `find_contacts`, v ≥ −gap / dt along the normal, with Coulomb friction across it. The rows
    act through each wheel's travel and spin, so one spinning wheel climbs another.
    """
    found.previous.clear()
    for each in found.current:
        found.previous.append(each)
    found.current.clear()
    for entity in ground.sorted_bodies():
        body = ground.bodies[entity]
        listed, link = ground.shapes_of(body), body.first_wheel
        if (listed.is_alone and listed.last_candidate == listed.first_candidate) or body.kinematic:
            continue
        is_shielded = True
        for index in range(listed.first_candidate, listed.last_candidate):
            is_shielded = is_shielded and _meets_box(ground, body, ground.shapes[index])
        while link in wheels:
            wheel, first = wheels[link], len(found.current)
            link = wheel.next
            if is_shielded and _is_covered(ground, body, wheel):
                continue
            wheel.first_contact, last = first, wheel.first_contact
            _find(found.current, ground, wheels, tires, body, wheel, dt)
            for index in range(first, len(found.current)):
                new = found.current[index]
                at = _predecessor(found.previous, last, new)
                old = found.previous[at] if at >= 0 else WheelContact()
                if not new.is_rolled_on:
                    _add_rows(new, old, contacts, ground, wheels, tires, body, solver, dt)


def _is_covered(ground: Ground, body: Body, wheel: Wheel) -> bool:
    """Whether a wheel, unsteered, is within the outline of its body's first collider, a box."""
    box = ground.colliders.get(body.first_collider)
    if box is None or box.is_hull or box.is_cylinder or box.attitude != UPRIGHT:
        return False
    room = box.half - abs(wheel.hub - box.center)
    margin = box.rounding + ROUGHNESS * wheel.radius
    return room.x + margin >= wheel.radius and room.y + margin >= wheel.width / 2


def _meets_box(ground: Ground, body: Body, other: PosedShape) -> bool:
    """Whether a shape is another wheeled body's, with its middle above this one's underside."""
    listed = ground.shapes_of(body)
    if other.body == NOBODY or listed.first_shape == listed.first_candidate:
        return False
    box = ground.shapes[listed.first_shape]
    is_high = (other.center - box.center).dot(box.attitude.up()) > -box.half.z - box.rounding
    return is_high and ground.bodies[other.body].first_wheel != NOBODY


def _find(
    found: Buffer[WheelContact],
    ground: Ground,
    wheels: Lookup[Wheel],
    tires: Lookup[Tire],
    body: Body,
    wheel: Wheel,
    dt: float,
) -> None:
    """Add a wheel's contacts with its body's candidates, and with its neighbours' wheels."""
    listed, tire, shape, triangle = (
        ground.shapes_of(body),
        tires[wheel.entity],
        PosedShape(),
        Triangle(),
    )
    velocity, is_covered = _pose(shape, wheel, tire, body), _is_covered(ground, body, wheel)
    own, slack = (
        Convex(ground, shape, triangle),
        SPECULATIVE_DISTANCE + listed.speculative_speed * dt,
    )
    for index in range(listed.first_candidate, listed.last_candidate):
        other, travel = ground.shapes[index], velocity * dt
        if other.trigger or (is_covered and _meets_box(ground, body, other)):
            continue
        if other.body != NOBODY:
            if ground.bodies[other.body].assembly() == body.assembly():
                continue
            travel -= ground.bodies[other.body].velocity_at(shape.center) * dt
        if other.is_mesh:
            find_triangles(ground, shape, other, travel.length() + slack)
        for at in range(len(ground.triangles) if other.is_mesh else 1):
            if other.is_mesh:
                load_triangle(ground, other.collider, ground.triangles[at], triangle)
            _meet(found, wheel, tire, own, Convex(ground, other, triangle), travel, slack)
    if listed.is_alone or is_covered:
        return
    other = PosedShape()
    for neighbor in ground.neighbors(body):
        carrier = ground.bodies[neighbor]
        is_first = neighbor > body.entity or carrier.asleep or carrier.kinematic
        is_apart = carrier.assembly() != body.assembly() and not carrier.carried
        link = carrier.first_wheel if is_apart else NOBODY
        away, reach = carrier.position - shape.center, carrier.radius + wheel.radius + wheel.width
        while (
            link in wheels and away.length() < reach + (velocity - carrier.velocity).length() * dt
        ):
            if is_first or _is_covered(ground, carrier, wheels[link]):  # Or else it finds this one.
                travel = (velocity - _pose(other, wheels[link], tires[link], carrier)) * dt
                _meet(found, wheel, tire, own, Convex(ground, other, triangle), travel, slack)
            link = wheels[link].next


def _pose(shape: PosedShape, wheel: Wheel, tire: Tire, body: Body) -> Vec3:
    """Make a shape a wheel's, with its tire unloaded. Returns the velocity of its hub."""
    turn, shoulder = body.orientation, min(wheel.width / 2, SIDEWALL * wheel.radius)
    core = wheel.radius + tire.sag - shoulder
    shape.center = body.position + turn.rotate(wheel.center())
    shape.attitude = turn * shortest_arc(UP, wheel.axle)
    shape.half, shape.rounding = Vec3(core, core, wheel.width / 2 - shoulder), shoulder
    shape.collider, shape.body, shape.is_cylinder = wheel.entity, body.entity, True
    shape.is_wheel = True
    spin = turn.unrotate(body.angular_velocity)
    return turn.rotate(hub_velocity(wheel, turn.unrotate(body.velocity), spin))


def _meet(
    found: Buffer[WheelContact],
    wheel: Wheel,
    tire: Tire,
    own: Convex,
    piece: Convex,
    travel: Vec3,
    slack: float,
) -> None:
    """Add a wheel's contact with a convex shape or a triangle, if that rises above its ground."""
    shape, other = own.shape, piece.shape
    turn, axle = own.ground.bodies[shape.body].orientation, shape.attitude.up()
    up, floor = turn.rotate(wheel.normal), -1e30
    if wheel.ground != NOBODY and other.body == wheel.support and not other.is_wheel:
        drop = wheel.gap + (wheel.radius + tire.sag) * up.across(axle).length()
        floor = shape.center.dot(up) - drop + (FLUSH if other.body else ROUGHNESS) * wheel.radius
        if convex.support(piece, up).dot(up) + other.rounding < floor:
            return
    normal = convex.distance_to(piece, shape.center)[1]
    if convex.gap_along(own, piece, normal) > max(-travel.dot(normal), 0.0) + slack:
        return
    normal, gap, point, share = gjk.advance(own, piece, travel, normal)
    closing = -travel.dot(normal)
    other_point = point + travel * share - normal * (gap - closing * share)
    if gap > max(closing, 0.0) + (0.0 if share > 0.0 else slack) or other_point.dot(up) < floor:
        return
    new = WheelContact(collider=wheel.entity, other=other.collider, other_body=other.body)
    if other.body == NOBODY:
        aside = (shape.center + travel * share - other_point).dot(axle)
        face, clear = normal, -1e30
        if other.is_mesh:
            face = other.attitude.rotate(piece.triangle.normal)
            face = face if face.dot(shape.center - other_point) > 0.0 else -face
            if abs(face.dot(axle)) > SIDE:
                clear = convex.gap_along(own, piece, face)
        if _goes_on(piece, other_point, normal, axle, aside):
            new.is_rolled_on, gap = True, gap - ROUGHNESS * wheel.radius
        elif clear > -SEAM * wheel.radius:  # Its plane stops the wheel as surely as its edge would.
            normal, gap, closing = face, max(clear, min(gap, 0.0)), -travel.dot(face)
    # What the tire's own contact is pressed in by already, this one need not be.
    if other.collider == wheel.second_ground:
        gap -= min(wheel.second_gap, 0.0)
    elif wheel.ground != NOBODY:
        gap -= min(wheel.gap, 0.0) * max(normal.dot(up), 0.0)
    new.is_wheel, new.normal, new.gap, new.approach = other.is_wheel, normal, gap, closing
    new.point, new.other_point = point, other_point
    new.lateness = gap if gap <= 0.0 else (gap / closing if gap < closing else 1.0 + gap)
    # Of contacts that push alike, the first to close is true. A later one may be with a seam.
    for index in range(wheel.first_contact, len(found)):
        if _is_alike(found[index], new):
            if new.lateness < found[index].lateness:
                found[index] = new
            return
    found.append(new)


def _goes_on(piece: Convex, point: Vec3, normal: Vec3, axle: Vec3, aside: float) -> bool:
    """Whether a surface goes on from a point to a wheel's middle plane, so the tire rolls on it.

    That plane is `aside` along the axle. A mesh may go on by any of `ground.triangles`.
    """
    ground, shape = piece.ground, piece.shape
    if shape.is_mesh:  # An edge's normal says nothing of the surface.
        face = shape.attitude.rotate(piece.triangle.normal)
        normal = face if face.dot(normal) >= 0.0 else -face
    sideways = abs(normal.dot(axle))
    if sideways >= SQUARE and normal.z <= 0.5:
        return False
    middle = point + axle.across(normal) * (aside / max(1.0 - sideways * sideways, 1e-3))
    tolerance = (BEND if shape.is_mesh else 0.02) * abs(aside) + shape.rounding + 1e-6
    if convex.distance_to(piece, middle)[0] < tolerance:
        return True
    for at in range(len(ground.triangles) if shape.is_mesh else 0):
        load_triangle(ground, shape.collider, ground.triangles[at], piece.triangle)
        if convex.distance_to(piece, middle)[0] < tolerance:
            return True
    return False


def _is_alike(one: WheelContact, other: WheelContact) -> bool:
    return one.other_body == other.other_body and one.normal.dot(other.normal) > SAME_WAY


def _predecessor(previous: Buffer[WheelContact], first: int, new: WheelContact) -> int:
    """The index of the last step's contact that a new one continues, or −1."""
    for index in range(first, len(previous)):
        if previous[index].collider != new.collider:
            break
        if _is_alike(previous[index], new):
            return index
    return -1


def _add_rows(
    found: WheelContact,
    old: WheelContact,
    contacts: Contacts,
    ground: Ground,
    wheels: Lookup[Wheel],
    tires: Lookup[Tire],
    body: Body,
    solver: Solver,
    dt: float,
) -> None:
    """Add a contact's three rows. One that is not rolled on is listed too, for its events."""
    wheel, normal, other = wheels[found.collider], found.normal, ground.bodies.get(found.other_body)
    tire = tires[found.collider]
    tread = max(1.0 - abs(body.orientation.rotate(wheel.axle).dot(normal)) / SIDE, 0.0)
    friction, bounce, stiffness = SIDE_FRICTION, BOUNCE, tire.stiffness
    give = tread * (tire.sag + SIDEWALL * wheel.radius)
    if found.is_wheel:
        if tires[found.other].stiffness > stiffness:
            stiffness = tires[found.other].stiffness
            give = tread * (tires[found.other].sag + SIDEWALL * wheels[found.other].radius)
    else:
        collider = ground.colliders[found.other]
        friction, bounce = min(friction, collider.friction), max(bounce, collider.bounce)
    friction += (tire.grip - friction) * min(2.0 * tread, 1.0)
    friction *= 1.0 if found.is_wheel else ground.colliders[found.other].surface.grip
    found.approach /= dt
    force = normal * (solver.impulse(old.row_handle) / dt)
    if give > 0.0 and abs(normal.z) > 0.5:  # What is run over may be pinched within one step.
        coming = stiffness * min(found.approach * dt - found.gap, give)
        force = normal * max(force.length(), coming)
    handle, first, direction = 0, len(solver.rows), normal
    for index in range(4 if give > 0.0 else 3):
        row = Row(body=body.freedom)
        if index == 3:  # The rim.
            row.low, row.yields, row.target = 0.0, True, min_separating_speed(found.gap + give, dt)
            direction, handle = normal, 0
        elif index > 0:
            row.normal_row, row.high = first, friction
            direction = perpendicular(normal) if index == 1 else normal.cross(direction)
        elif give > 0.0:
            spring(row, stiffness / tread, 0.0, stiffness / tread * min(-found.gap, give), dt)
            row.low, handle = 0.0, old.row_handle
        else:
            handle = stop_approach(row, found, old, solver, bounce, dt)
        _push(row, wheel, body, found.point, direction)
        found.row_handle = solver.add(row, offset_handle(handle, index)) - index
        if other is not None and found.is_wheel:
            _push(row, wheels[found.other], other, found.other_point, -direction)
            solver.add_body_jacobian(other, row.linear, row.angular)
            solver.add_dof_jacobian(row.dof, row.gain)
            solver.add_dof_jacobian(row.second_dof, row.second_gain)
        elif other is not None:
            solver.add_second_body(other, found.other_point, direction)
    add_tipping_rows(solver, body, found.point, force, dt)
    if other is not None:
        add_tipping_rows(solver, other, found.other_point, force, dt)
    if give == 0.0 or found.is_wheel:
        contact = Contact(body=body.entity, collider=wheel.entity, other=found.other, normal=normal)
        contact.point, contact.approach = found.point, found.approach
        contact.row_handle = found.row_handle
        if other is not None and found.is_wheel:
            contact.other = other.first_collider if other.first_collider else other.entity
        contacts.current.append(contact)


def _push(row: Row, wheel: Wheel, body: Body, point: Vec3, direction: Vec3) -> None:
    """Give a row the Jacobian of a push on a wheel, at a point and in a direction of the world."""
    turn = body.orientation
    patch = turn.unrotate(point - body.position) - wheel.center()
    patch_jacobian(row, wheel, patch, turn.unrotate(direction))
