"""Wings: lift and drag at every angle of attack, by strip theory with a strip for each half.

Each force is written as a damper between the wing and the fluid, so it can only take energy. As
much of that as a step can follow is applied explicitly. The rest goes to the solver, which keeps a
light wing in a dense fluid stable.
"""

import math
from typing import NamedTuple

from jounce.components import Body, Chassis, Controls, Demand, Input, Model, Mount, Visual, Wing
from jounce.components.chassis.controls import level_of
from jounce.components.fluids import Fluids
from jounce.components.foils import STRIP
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.system import Children, Lookup, Parent, Phase, Root, system
from jounce.engine.elementary import atan2, cos, sin
from jounce.engine.errors import MissingPart
from jounce.engine.math import AIR_DENSITY, FORWARD, UP, ZERO, Vec3, clamp
from jounce.engine.physics.assembly import NO_MOUNTS, rest_pose
from jounce.engine.physics.body import OnBody
from jounce.engine.physics.solver.mass_matrix import scaled
from jounce.engine.physics.solver.rows import Row, Solver, offset_handle

EXPLICIT = 0.8  # The share of a body's speed that explicit forces may take from it in a step.
FLAP_REACH = 1.6  # A flap adds lift up to this many stall angles.
TOGETHER = 0.25  # Of the stall angle: how far a half's angle may be from the root's.
FASTEST_STALL = 100.0  # m/s. What needs more, such as a submarine, is no aircraft.
_CALM = 1e-6  # m/s


class Polar(NamedTuple):
    """A wing's coefficients at one angle of attack."""

    lift: float
    drag: float  # Induced and of separation; not `drag_coefficient`.
    stall: float


class StripLoad(NamedTuple):
    """The load on half of a wing, in world axes, as two dampers: F = −Σ rate × (v·way) × way."""

    point: Vec3
    flow: Vec3  # The fluid's velocity.
    velocity: Vec3  # The strip's, through the fluid.
    lift_way: Vec3  # Of the lift, with the drag that comes of it.
    lift_rate: float  # N·s/m
    drag_rate: float  # N·s/m, along the velocity.
    implicit: float  # The share of both that is left to the solver.
    angle: float
    stall: float
    lift: float  # N


@system(Phase.SETUP)
def shape_wing(
    wing: Wing,
    mount: Mount,
    body: Root[Body] | None,
    model: Parent[Model] | None = None,
    visual: Visual | None = None,
    mounts: Lookup[Mount] = NO_MOUNTS,
) -> None:
    """Derive a wing's lift curve from its shape, and which way each half's flap must move.

    Helmbold's equation gives the slope: 2π·A / (2 + √(A² + 4)), with A the aspect ratio.
    """
    if body is None:
        raise MissingPart("a `Wing` needs a body; give its parent a `Chassis` or a `Body`", wing)
    wing.suggest(span=math.sqrt(4.0 * wing.area), visible=not (model or visual))
    wing.suggest(aspect_ratio=clamp(wing.span * wing.span / wing.area, 0.01, 1000.0))
    aspect = wing.aspect_ratio
    wing.suggest(lift_slope=math.tau * aspect / (2.0 + math.sqrt(aspect * aspect + 4.0)))
    wing.suggest(stall_angle=min(1.2 / wing.lift_slope, math.radians(35)))
    pose, flaps = rest_pose(mount, mounts, body.entity), []
    for side in (1.0, -1.0):
        offset, normal = _strip(wing, side)
        push = pose.rotation.rotate(normal)
        moment = (pose.point(offset) - body.center_of_mass).cross(push) / wing.span
        effects = {
            Input.PITCH: -moment.y,
            Input.ROLL: -moment.x,
            Input.STEER: moment.z,
            Input.STRAFE: push.y,
        }
        flaps.append(-wing.flap if effects.get(wing.input, 1.0) < -1e-9 else wing.flap)
    wing.left_flap, wing.right_flap = flaps


@system(Phase.SETUP)
def weigh_wings(body: Body, wings: OnBody[tuple[Wing, Mount]]) -> None:
    """Bound how fast a body's wings can change its motion: Σ area × coefficient / effective mass.

    A damper that stands for lift has a coefficient of up to π·e·A, and one for drag up to 2.
    """
    total = 0.0
    for wing, mount in wings:
        most = math.pi * wing.efficiency * wing.aspect_ratio + 2.0 + 2.0 * wing.drag_coefficient
        for side in (1.0, -1.0):
            offset, normal = _strip(wing, side)
            arm = mount.offset + mount.attitude.rotate(offset) - body.center_of_mass
            ways = mount.attitude.rotate(normal), mount.attitude.forward()
            responses = (scaled(body, way, arm.cross(way)) for way in ways)
            total += wing.area / 2 * most * max(v.dot(v) + w.dot(w) for v, w in responses)
    for wing, _ in wings:
        wing.mobility = total


@system(Phase.SETUP)
def rate_airframe(
    chassis: Chassis,
    body: Body,
    wings: Children[tuple[Wing, Mount]],
    gravity: float = EARTH,
    mounts: Lookup[Mount] = NO_MOUNTS,
) -> None:
    """Derive an aircraft's stall speed, static margin and control power, for its largest wing.

    It is an aircraft if a flap answers `pitch`. v² = 2·m·g / (ρ·Σ area·CL max), without the tail,
    and the neutral point is the mean of the wings' places, weighted by area × lift slope.
    """
    if chassis.is_section:
        return
    lifting: dict[Wing, float] = {}  # Areas, seen from above.
    slope = stiffness = pitching = damping = rolling = weathercock = 0.0
    for wing, mount in wings:
        wing.stall_speed = wing.static_margin = wing.pitch_power = wing.roll_power = 0.0
        wing.directional_stability = 0.0
        pose = rest_pose(mount, mounts, body.entity)
        if (upright := abs(pose.rotation.up().z)) > 0.5:
            lifting[wing] = wing.area * upright
        for side in (1.0, -1.0):
            offset, normal = _strip(wing, side)
            push, half = pose.rotation.rotate(normal), wing.area / 2 * wing.lift_slope
            moment = (pose.point(offset) - body.center_of_mass).cross(push)
            slope, stiffness = slope + half * push.z**2, stiffness + half * push.z * moment.y
            weathercock -= half * push.y * moment.z * (upright < 0.9)
            damping += half * moment.x**2
            pitching += half * abs(moment.y) * wing.flap * (wing.input == Input.PITCH)
            rolling += half * abs(moment.x) * wing.flap * (wing.input == Input.ROLL)
    if not (pitching and lifting):
        return
    carrying = [each for each in lifting if each.input != Input.PITCH] or [*lifting]
    main = max(carrying, key=lambda each: each.area)
    lift = 0.5 * AIR_DENSITY * math.fsum(lifting[each] * each.max_lift() for each in carrying)
    weight = body.whole_mass() * rated(gravity)
    if weight < lift * FASTEST_STALL**2 * chassis.proportion:
        main.stall_speed = math.sqrt(weight / lift)
        main.static_margin = stiffness / slope / main.chord()
        main.pitch_power = pitching / max(stiffness, 0.05 * slope * main.chord())
        main.roll_power = rolling / max(damping, 1e-30)
        main.directional_stability = weathercock


@system(Phase.FORCES)
def apply_lift(
    wing: Wing,
    mount: Mount,
    body: Parent[Body],
    fluids: Fluids,
    dt: float,
    controls: Parent[Controls] | None = None,
    demand: Parent[Demand] | None = None,
) -> None:
    """Move a wing's flap, and push its body with the lift and drag of each half.

    L = ½ρ·v²·area·CL and D = ½ρ·v²·area·(CD₀ + CL² / πeA), in the fluid that the half is in.
    """
    wing.level = wing.trim
    if controls is not None:
        wing.level = clamp(wing.trim + level_of(wing.input, controls, demand), -1.0, 1.0)
    wing.airspeed = wing.angle_of_attack = wing.stall = wing.lift = wing.drag = 0.0
    for half in range(2):
        load = _load(wing, mount, body, fluids, 1.0 - 2.0 * half, dt)
        force = load.lift_way * (-load.lift_rate * load.lift_way.dot(load.velocity))
        force -= load.velocity * load.drag_rate
        body.force += force * (1.0 - load.implicit)
        body.torque += (load.point - body.position).cross(force) * (1.0 - load.implicit)
        wing.is_stiff |= load.implicit > 0.0
        wing.airspeed += load.velocity.length() / 2
        wing.angle_of_attack += load.angle / 2
        wing.stall += load.stall / 2
        wing.lift += load.lift
        wing.drag -= force.dot(load.velocity.unit())


@system(Phase.SOLVE)
def solve_lift(
    wing: Wing, mount: Mount, body: Parent[Body], fluids: Fluids, solver: Solver, dt: float
) -> None:
    """Write as solver rows the share of a wing's lift and drag that is too stiff to be explicit."""
    handle, wing.row_handle = wing.row_handle, 0
    if body.asleep or body.kinematic or not wing.is_stiff:
        return
    for half in range(2):
        load = _load(wing, mount, body, fluids, 1.0 - 2.0 * half, dt)
        for index in range(2):
            way = load.lift_way if index == 0 else load.velocity.unit()
            rate = load.lift_rate if index == 0 else load.drag_rate
            row = Row(target=load.flow.dot(way))
            row.softness = 1.0 / max(rate * load.implicit * dt, 1e-12 * body.mass)
            way = way if way != ZERO else UP
            new = solver.add_at_point(row, body, None, load.point, way, handle)
            wing.row_handle = new if wing.row_handle == 0 else wing.row_handle
            handle = offset_handle(handle, 1)


def polar(wing: Wing, angle: float, added: float) -> Polar:
    """A wing's coefficients at an angle of attack within ±90°, with what camber and flap add.

    Lift is linear up to the stall. By twice that angle it has blended into a flat plate's, whose
    normal force is CD₉₀·sin α / (0.56 + 0.44·|sin α|), with Viterna's CD₉₀ = 1.11 + 0.018·A.
    """
    limit = wing.stall_angle
    past = clamp(abs(angle) / limit - 1.0, 0.0, 1.0)
    stall, reach = past * (1.0 + past * (1.0 - past)), FLAP_REACH * limit + abs(wing.camber)
    lift = wing.lift_slope * clamp(clamp(angle, -limit, limit) + added, -reach, reach)
    drag = 0.0
    if stall > 0.0:
        bent = angle + 0.5 * added * cos(angle)
        sine = sin(bent)
        normal = min(1.11 + 0.018 * wing.aspect_ratio, 2.0) * sine / (0.56 + 0.44 * abs(sine))
        lift, drag = lift + stall * (normal * cos(bent) - lift), stall * normal * sine
    return Polar(lift, drag + lift * lift / (math.pi * wing.efficiency * wing.aspect_ratio), stall)


def _strip(wing: Wing, side: float) -> tuple[Vec3, Vec3]:
    """Where the left (1) or the right (−1) half acts, and its normal, in the wing's own axes."""
    across, rise = (1.0, 0.0) if wing.dihedral == 0.0 else (cos(wing.dihedral), sin(wing.dihedral))
    return Vec3(0.0, side * across, rise) * (STRIP * wing.span), Vec3(0.0, -side * rise, across)


def _load(
    wing: Wing, mount: Mount, body: Body, fluids: Fluids, side: float, dt: float
) -> StripLoad:
    """The load on one half. Flow along the span makes no lift."""
    turned = body.orientation * mount.attitude
    offset, normal = _strip(wing, side)
    point = body.point(mount.offset) + turned.rotate(offset)
    chord, normal = turned.rotate(FORWARD), turned.rotate(normal)
    height = wing.span / 2 * abs(normal.cross(chord).z) + wing.chord() * (abs(chord.z) + 0.1)
    fluid = fluids.at(point, height / 2)
    velocity = body.velocity_at(point) - fluid.velocity
    ahead, sinking = velocity.dot(chord), -velocity.dot(normal)
    speed, way = math.sqrt(ahead * ahead + sinking * sinking), math.copysign(1.0, ahead)
    flow_rate, pace = 0.25 * fluid.density * wing.area, velocity.length()  # ½ρ × half the area
    drag_rate = flow_rate * pace * wing.drag_coefficient
    implicit = 1.0 - EXPLICIT / max(0.5 * fluid.density * pace * wing.mobility * dt, EXPLICIT)
    if speed < _CALM:
        return StripLoad(
            point, fluid.velocity, velocity, normal, 0.0, drag_rate, implicit, 0.0, 0.0, 0.0
        )
    # Going backward, the trailing edge leads, and so the flap works the other way.
    flap = wing.level * (wing.left_flap if side > 0.0 else wing.right_flap) * way
    angle = atan2(sinking, abs(ahead))
    # Separation spreads from the root, so while the halves differ little, they stall together.
    root = turned.unrotate(velocity - body.angular_velocity.cross(turned.rotate(offset)))
    most = TOGETHER * wing.stall_angle
    apart = clamp(angle - atan2(-root.z, abs(root.x)), -most, most)
    lift, drag, stall = polar(wing, angle - apart, wing.camber + flap + apart)
    across = (chord * (sinking * way) + normal * abs(ahead)) / speed
    along = (chord * ahead - normal * sinking) / speed
    # The damper along F that gives F has the rate |F|² / (−F·v).
    coefficient = math.pi * wing.efficiency * wing.aspect_ratio
    if drag > 1e-18:
        across, coefficient = (across * lift - along * drag).unit(), lift * lift / drag + drag
    point -= chord * (wing.chord() / 4 * (stall if way > 0.0 else 2.0 - stall))  # To mid-chord.
    return StripLoad(
        point,
        fluid.velocity,
        velocity,
        across,
        flow_rate * speed * coefficient,
        drag_rate,
        implicit,
        angle if way > 0.0 else math.copysign(math.pi, angle) - angle,
        stall,
        flow_rate * speed * speed * lift,
    )
