"""The ball joint between a vehicle and its trailer."""

import math

from jounce.components import Body, Demand, FifthWheel, Hitch, Kingpin, Mount
from jounce.engine.ecs.gravity import EARTH
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.system import Emit, Lookup, Parent, Phase, Root, system
from jounce.engine.errors import MissingPart
from jounce.engine.math import ZERO, Vec3
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.joints.coordinates import JointFrames, directions
from jounce.engine.physics.joints.joint import Broke
from jounce.engine.physics.joints.six_axis import FREE, limited, swing_limit
from jounce.engine.physics.narrowphase.contacts import min_separating_speed
from jounce.engine.physics.queries.rays import cast
from jounce.engine.physics.solver import joint_rows
from jounce.engine.physics.solver.joint_rows import JointRows
from jounce.engine.physics.solver.rows import Row, Solver

WINCH_SPEED = 1.5  # m/s. The fastest that a gap closes, at full size.
WINCH_PULL = 30.0  # m/s², of the heavier body: the hardest that it is drawn in, on Earth.
PLATE_ROLL, PLATE_PITCH = math.radians(1), math.radians(15)  # A fifth wheel's play, and its tilt.


@system(Phase.SETUP)
def fit_hitch(
    hitch: Hitch,
    mount: Mount,
    body: Parent[Body] | None,
    plate: FifthWheel | None = None,
    kingpin: Kingpin | None = None,
) -> None:
    """Check that a hitch is on a body, and extend that body's `reach` below the hitch's stand.

    Either half of a fifth wheel limits roll and pitch. A kingpin's legs keep it level.
    """
    if body is None:
        raise MissingPart("a `Hitch` needs a vehicle; give its parent a `Chassis`", hitch)
    roll, pitch = (PLATE_ROLL, PLATE_PITCH) if plate or kingpin else (math.pi, math.pi)
    height = max(body.stance.z + mount.offset.z, 0.0) if kingpin else 0.0
    hitch.suggest(max_roll=roll, max_pitch=pitch, stand=height)
    body.reach = max(body.reach, (mount.offset - body.center_of_mass).length() + 2 * hitch.stand)


@system(Phase.CONTROL)
def follow_tow(
    hitch: Hitch,
    body: Parent[Body],
    demand: Root[Demand] | None,
    mounts: Lookup[Mount],
    hitches: Lookup[Hitch],
    bodies: Lookup[Body],
    demands: Lookup[Demand],
) -> None:
    """Brake a trailer with what tows it, or fully while on its stand.

    A hitch is uncoupled if its partner is gone, or is over twice `reach` away.
    """
    is_section = body.joined_to != NOBODY and body.entity in demands  # A joint tows it already.
    brake = 1.0 if hitch.stand > 0.0 and not is_section else 0.0
    coupled = hitch.partner in hitches
    coupled = coupled and mounts[hitch.partner].body in bodies
    if coupled:  # Unless code has put one of them somewhere else.
        far = mounts[hitch.partner]
        gap = bodies[far.body].point(far.offset) - body.point(mounts[hitch.entity].offset)
        coupled = gap.length() < 2.0 * max(hitch.reach, hitches[hitch.partner].reach)
    if coupled:
        brake, partner = _brake_ahead(hitch, mounts, hitches, demands), hitches[hitch.partner]
        hitch.max_angles = Vec3(
            swing_limit(min(hitch.max_roll, partner.max_roll)),
            swing_limit(min(hitch.max_pitch, partner.max_pitch)),
            swing_limit(min(hitch.max_yaw, partner.max_yaw)),
        )
    elif hitch.partner != NOBODY or hitch.towed:
        hitch.partner, hitch.towed = NOBODY, False
        body.wake()
    if demand is not None:
        demand.brake = max(demand.brake, brake)
        if hitch.towed:
            demand.towed, demand.hitch = True, hitch.entity


def _brake_ahead(
    hitch: Hitch, mounts: Lookup[Mount], hitches: Lookup[Hitch], demands: Lookup[Demand]
) -> float:
    """The most that any vehicle ahead brakes. Those between may not have had their turn yet."""
    brake = 0.0
    for _ in range(len(hitches)):  # The train might be a ring.
        if not hitch.towed or hitch.partner not in hitches:
            break
        vehicle = mounts[hitch.partner].body
        while vehicle not in demands and vehicle in mounts:  # The ball is on a nested body.
            vehicle = mounts[vehicle].parent_body
        towing = demands.get(vehicle)
        if towing is None:
            break
        brake = max(brake, towing.brake)
        if towing.hitch not in hitches:
            break
        hitch = hitches[towing.hitch]
    return brake


@system(Phase.SOLVE)
def hold_hitch(
    hitch: Hitch,
    mount: Mount,
    body: Parent[Body],
    mounts: Lookup[Mount],
    ground: Ground,
    solver: Solver,
    dt: float,
    gravity: float = EARTH,
    kingpin: Kingpin | None = None,
) -> None:
    """Write the solver rows of a coupled hitch's ball joint, or one for its stand.

    A gap is closed at no more than a winch's speed and force.
    """
    if body.asleep:
        return
    point = body.point(mount.offset)
    if hitch.partner == NOBODY and hitch.stand > 0.0 and kingpin is None:
        _stand(hitch, body, point, ground, solver, dt)
    if not hitch.towed:
        hitch.force = ZERO
        return
    far, (roll, pitch, yaw) = mounts[hitch.partner], hitch.max_angles
    other = ground.bodies[far.body]
    frames = JointFrames(
        point,
        body.orientation * mount.attitude,
        other.point(far.offset),
        other.orientation * far.attitude,
        0.0,
        min(roll, pitch, yaw) < FREE,
        False,
    )
    lock, last = limited(0.0, 0.0), JointRows(hitch.row_handle, hitch.row_mask)
    axes = lock, lock, lock, limited(-roll, roll), limited(-pitch, pitch), limited(-yaw, yaw)
    pull = WINCH_PULL * max(gravity / EARTH, 1.0) * max(body.mass, other.mass)
    hitch.force = joint_rows.reaction(solver, last, directions(frames, body, other), dt)[0]
    hitch.row_handle, hitch.row_mask = joint_rows.add_joint_rows(
        solver,
        body,
        other,
        frames,
        axes,
        0.0,
        (WINCH_SPEED * math.sqrt(mount.scale), pull),
        last,
        dt,
    )


@system(Phase.REACT)
def break_hitch(
    hitch: Hitch,
    mounts: Lookup[Mount],
    hitches: Lookup[Hitch],
    body: Parent[Body],
    broke: Emit[Broke],
) -> None:
    """Uncouple a trailer if the force on its hitch is above the `break_force` of either half."""
    if not hitch.towed or hitch.partner not in hitches:
        return
    partner, force = hitches[hitch.partner], hitch.force.length()
    if 0.0 < hitch.break_force < force or 0.0 < partner.break_force < force:
        point, other = body.point(mounts[hitch.entity].offset), mounts[hitch.partner].body
        broke.append(
            Broke(joint=hitch.entity, body=body.entity, other=other, point=point, force=hitch.force)
        )
        hitch.partner, hitch.towed, partner.partner = NOBODY, False, NOBODY


def _stand(
    hitch: Hitch, body: Body, point: Vec3, ground: Ground, solver: Solver, dt: float
) -> None:
    """Hold up an uncoupled hitch by a leg with a caster on it, which only pushes."""
    hit = cast(ground, body, point, -body.orientation.up(), 2.0 * hitch.stand)
    if hit.entity != 0:
        row = Row(low=0.0, yields=True, target=min_separating_speed(hit.distance - hitch.stand, dt))
        support = ground.bodies.get(ground.body_of(hit.entity))
        hitch.stand_handle = solver.add_at_point(
            row, body, support, hit.point, hit.normal, hitch.stand_handle
        )
