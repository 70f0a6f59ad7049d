"""Where a belt bears on the ground away from its wheels: between two of them, and round an idler.

Level ground meets only the wheels. An edge, such as a trench's lip, may reach up between two. Rays
along the belt from both ends find its two faces, and one more from above finds their crest.
"""

from collections.abc import Sequence

from jounce.components import Body, Idler, Track, Wheel
from jounce.components.wheels.track import InTrack
from jounce.engine.ecs.system import Parent, Phase, system
from jounce.engine.geometry.pulleys import Pulley, outward_normal
from jounce.engine.math import Vec3, clamp
from jounce.engine.physics.collision_world import Hit, miss
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.queries.discs import Disc, disc_contacts
from jounce.engine.physics.queries.rays import cast
from jounce.engine.physics.solver.rows import Row, Solver, offset_handle, spring
from jounce.systems.wheels.hub import add_travel

SLACK = 0.02  # Of a wheel's radius: how far the belt gives way before it bears.
DEEPEST = 0.25  # Of the radius. Pressed in further, it pushes no harder, and so throws nothing.
TOP_RUN = 0.5  # A span that faces upward by more than this sine meets no ground.


@system(Phase.SOLVE)
def bear_on_belt(
    track: Track,
    body: Parent[Body],
    wheels: InTrack[Wheel],
    idlers: InTrack[Idler],
    ground: Ground,
    solver: Solver,
    dt: float,
) -> None:
    """Write the solver rows of a belt's contacts between its wheels and round its idlers.

    Each is a spring, with Coulomb friction against the moving belt. The two ends of a span share
    its load by the lever rule, so the wheels' springs carry it.
    """
    old_handle, old_mask = track.contact_handle, track.contact_mask
    track.contact_handle = track.contact_mask = 0
    count = len(track.loop) if track.belt_dof != 0 else 0
    for index in range(count):
        if not -len(idlers) <= track.loop[index] < len(wheels):  # One has been despawned.
            return
    for slot in range(2 * count):
        first, second = int(track.loop[slot // 2]), int(track.loop[(slot // 2 + 1) % count])
        one, other, share = _pulley(first, wheels, idlers), _pulley(second, wheels, idlers), 0.0
        if slot % 2 == 1:
            hit, share = _on_span(ground, body, one, other)
        else:
            hit = _on_idler(ground, body, one) if first < 0 else miss(0.0)
        was_touching = old_mask >> slot & 1 == 1
        handle = old_handle if was_touching else 0
        old_handle = offset_handle(old_handle, 3 * was_touching)
        if hit.entity == 0:
            continue
        ahead = body.orientation.left().cross(hit.normal).unit()
        grip, normal_row = ground.surface(hit.entity, hit.point).grip, len(solver.rows)
        support = ground.bodies.get(ground.body_of(hit.entity))
        for axis in range(3):
            row, direction = Row(dof=track.belt_dof), hit.normal
            if axis == 0:
                force = track.stiffness * min(-hit.distance, DEEPEST * one.radius)
                damping = max(track.damping - track.stiffness * dt, 0.0)
                spring(row, track.stiffness, damping, force, dt)
                row.low = 0.0
            else:
                direction = ahead if axis == 1 else hit.normal.cross(ahead)
                row.gain, row.normal_row = -1.0 if axis == 1 else 0.0, normal_row
                row.high = grip * (track.grip if axis == 1 else track.side_grip)
            new = solver.add_at_point(
                row, body, support, hit.point, direction, offset_handle(handle, axis)
            )
            track.contact_handle = track.contact_handle or new
            added, lift = solver.rows[len(solver.rows) - 1], direction.dot(body.orientation.up())
            if first >= 0:
                add_travel(solver, added, wheels[first], lift * (1.0 - share))
            if second >= 0 and share > 0.0:
                add_travel(solver, added, wheels[second], lift * share)
        track.contact_mask |= 1 << slot


def _pulley(index: int, wheels: Sequence[Wheel], idlers: Sequence[Idler]) -> Pulley:
    """A wheel or an idler where it is now. A wheel's radius ends above the ground that it is on."""
    if index < 0:
        return Pulley(idlers[-1 - index].hub, idlers[-1 - index].radius)
    wheel = wheels[index]
    radius = wheel.radius
    if wheel.ground != 0:
        radius = clamp(radius + wheel.gap, (1.0 - 2.0 * DEEPEST) * radius, radius)
    return Pulley(wheel.center(), radius - SLACK * wheel.radius)


def _on_idler(ground: Ground, body: Body, idler: Pulley) -> Hit:
    center = body.position + body.orientation.rotate(idler.hub)
    return disc_contacts(ground, body, Disc(center, body.orientation.left(), idler.radius), 0.0)[0]


def _on_span(ground: Ground, body: Body, one: Pulley, other: Pulley) -> tuple[Hit, float]:
    """The crest of what reaches through a span, if anything does, and its share of the way along.

    The hit's normal is the belt's, and its distance is minus the depth.
    """
    outward, turn = outward_normal(one, other), body.orientation
    start = body.position + turn.rotate(one.hub + outward * one.radius)
    span = body.position + turn.rotate(other.hub + outward * other.radius) - start
    length, way, inward = span.length(), span.unit(), -turn.rotate(outward)
    if outward.z > TOP_RUN or length == 0.0:
        return miss(0.0), 0.0
    entry = cast(ground, body, start, way, length)
    if entry.entity == 0:
        return miss(0.0), 0.0
    leave = cast(ground, body, start + span, -way, length)
    low, high = entry.distance, max(length - leave.distance, entry.distance)
    crest = _crest(low, high, entry.normal, leave.normal, way, inward)
    height = max(one.radius, other.radius)
    for place in (crest, low):  # Between two bumps there is no crest.
        along = place + 0.01 * ((low + high) / 2 - place)
        top = cast(ground, body, start + way * along + inward * height, -inward, height)
        if top.entity != 0 and top.distance > 0.0:  # What stands higher is beside the belt's way.
            return Hit(top.distance - height, top.point, inward, top.entity), along / length
    return miss(0.0), 0.0


def _crest(low: float, high: float, one: Vec3, other: Vec3, way: Vec3, inward: Vec3) -> float:
    """Where two faces meet, along a line that they cross at `low` and `high`, with these normals.

    Each face is n·way × (x − its crossing) + n·inward × height = 0.
    """
    rising, falling = -one.dot(way) * other.dot(inward), other.dot(way) * one.dot(inward)
    if rising + falling < 1e-6:
        return (low + high) / 2
    return clamp((rising * low + falling * high) / (rising + falling), low, high)
