"""The tire: a spring along the ground's normal, and a tread that bends, slips and at last slides.

There are three stages. `slip.py` measures the contact, `tire_law.py` gives the force of steady
rolling at that slip, and this module writes the rows. In each direction the tread is a spring and
damper, in series with the law:

    sliding speed = drift − resistance × force / load − (rate of bending)

At a standstill drift and resistance are 0, so the tread holds whatever the law is.
"""

import functools
import math

from jounce.components import Body, MagicFormula, Mount, Tire, TireLaw, Wheel
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.system import Lookup, Parent, Phase, by_speed_alone, system
from jounce.engine.elementary import hypot, log
from jounce.engine.math import Vec3
from jounce.engine.physics.narrowphase.contacts import min_separating_speed
from jounce.engine.physics.solver.geometric_stiffness import add_tipping_rows
from jounce.engine.physics.solver.rows import Row, Solver, offset_handle, spring
from jounce.systems.wheels.hub import patch_jacobian
from jounce.systems.wheels.magic_formula import TireState, evaluate, pressure_excess
from jounce.systems.wheels.slip import contact_frame, measure_slip
from jounce.systems.wheels.tire_law import LEAST_LOAD, saturate, simple_aligning_torque, simple_law

SIDEWALL = 0.25  # Of the radius: how far the rim is from the road, at rest.
BURIED = 0.02  # Of the radius. A rim this far under the ground is lifted out, as a contact is.


@system(Phase.SETUP)
def inflate_tire(
    tire: Tire,
    wheel: Wheel,
    mount: Mount,
    gravity: float = EARTH,
    formula: MagicFormula | None = None,
) -> None:
    """Derive a tire's grip, stiffnesses and damping from its place and its static load.

    The load deflects it by 5 % of the radius, and would drag its tread by 2.5 % along and 4 %
    across. Its damping is c = 2ζ·√(k·m), with the ζ that gives its `restitution`. What the file
    of a `MagicFormula` says takes the place of these defaults.
    """
    # On four like tires a car is on the edge of spinning, so by default the nose gives first.
    is_rear, radius, load = wheel.is_rear, wheel.radius, wheel.rest_load
    tire.suggest(grip=1.0 if is_rear else 0.9, cornering_stiffness=18.0 if is_rear else 14.0)
    # Nor should a default tire roll a tall car, which tips at half its track over its height.
    half_track = abs(wheel.on_vehicle().y if wheel.nested_body else mount.offset.y)
    tipping = half_track / max(radius - wheel.on_vehicle().z, 1e-6)
    safe = min(0.8 * tipping, 1.0) if wheel.partner and not tire.given("grip") else 1.0
    rate = load / radius
    tire.suggest(
        side_grip=tire.grip * safe,
        stiffness=rate / 0.05,
        tread_stiffness=rate / 0.025,
        side_tread_stiffness=rate / 0.04,
        rated_load=load,
        slip_stiffness=20.0,
        rolling_resistance=0.012,
    )
    if formula:
        tire.suggest(**_figures_of(formula, load))
    stiffness, mass = tire.stiffness, load / rated(gravity)
    tire.sag = min(load * (gravity / rated(gravity)) / stiffness, 0.2 * radius)
    tire.damping = 2 * _damping_ratio(tire.restitution) * math.sqrt(stiffness * mass)
    tire.tread_lag = 2 * tire.tread_damping * math.sqrt(mass / tire.side_tread_stiffness)


def _figures_of(formula: MagicFormula, load: float) -> dict[str, float]:
    """The params of a `Tire` that a Magic Formula's file gives, at a load."""
    file = formula.file
    at = TireState(
        load=min(load, formula.most_load), pressure=formula.pressure, grip_scale=formula.grip_scale
    )
    evaluate(file, at)
    inflation = 1.0 + file.pfz1 * pressure_excess(file, formula.pressure)
    figures = {
        "grip": min(abs(at.mu_x), 20.0),
        "side_grip": min(abs(at.mu_y), 20.0),
        "slip_stiffness": at.kx / at.load,
        "cornering_stiffness": abs(at.ky) / at.load,
        "rolling_resistance": min(abs(file.qsy1 * file.lmy), 1.0),
        "stiffness": file.vertical_stiffness * inflation,
        "tread_stiffness": file.longitudinal_stiffness,
        "side_tread_stiffness": file.lateral_stiffness,
    }
    return {name: value for name, value in figures.items() if value > 0.0}


@functools.lru_cache(maxsize=64)  # In Python, our `log` is slow.
def _damping_ratio(restitution: float) -> float:
    """The damping ratio ζ of a bounce that returns e = exp(−πζ / √(1 − ζ²))."""
    loss = -log(max(restitution, 1e-9))
    return loss / hypot(math.pi, loss)


@by_speed_alone
@system(Phase.PLACE)
def relax_tread(tire: Tire) -> None:
    """Unload a tire that has been placed: no force, no tread deflection and no warm start."""
    tire.tread = tire.side_tread = tire.force = tire.side_force = tire.aligning_torque = 0.0
    tire.row_handle, tire.rim_handle, tire.buried = 0, 0, False


@system(Phase.SOLVE)
def grip_road(
    tire: Tire,
    wheel: Wheel,
    body: Parent[Body],
    bodies: Lookup[Body],
    solver: Solver,
    dt: float,
    gravity: float = EARTH,
    law: TireLaw | None = None,
) -> None:
    """Compute a tire's slip, and write the solver rows that give its force.

    One row is the spring along the ground's normal. Two more, along the wheel and across it, share
    a friction ellipse, and follow the `TireLaw`. With none, and s = stiffness × slip / grip,

        F = grip × load × s / (1 + s²/4)

    which peaks at s = 2, and then falls to `sliding_grip` of that. At a standstill the tread holds
    as a spring. A fourth row stops the rim, and rolling resistance is added to `Wheel.braking`.
    """
    if body.asleep:
        return
    if wheel.ground == 0:
        tire.slip_ratio = tire.side_slip = tire.saturation = tire.aligning_torque = 0.0
        wheel.ground_speed, tire.buried = body.forward_speed(), False
        return
    forward, left, patch = contact_frame(wheel)
    support = bodies.get(wheel.support)
    normal_speed, yaw_rate = measure_slip(tire, wheel, body, support, forward, left, patch)
    saturate(tire, wheel)
    if law is None or not law.is_written:
        tire.aligning_torque = simple_aligning_torque(tire, wheel)
    if tire.aligning_torque != 0.0:
        _twist(solver, body, support, wheel.normal, tire.aligning_torque * dt)

    rim_gap = wheel.gap + tire.sag + (0.0 if tire.buried else SIDEWALL * wheel.radius)
    tire.buried = rim_gap < -BURIED * wheel.radius
    handle, first = tire.row_handle, len(solver.rows)
    for index in range(3):
        direction = wheel.normal if index == 0 else (forward if index == 1 else left)
        row = Row(body=body.freedom)
        patch_jacobian(row, wheel, patch, direction)
        if index == 0:
            _normal_spring(row, tire, wheel, normal_speed, dt, gravity)
            tire.row_handle = solver.add(row, handle)
        else:
            _tread_friction(row, tire, wheel, law, index == 2, dt)
            if index == 2:  # Slip is meant against the heading that the step ends on.
                row.target += wheel.ground_speed * yaw_rate * dt
            row.normal_row = first
            solver.add(row, offset_handle(handle, index))
        _push_support(solver, wheel, body, support, patch, direction)

    if rim_gap < 0.1 * wheel.radius + 2.0 * dt * max(
        -body.orientation.unrotate(body.velocity).dot(wheel.normal), 0.0
    ):
        row = Row(body=body.freedom, low=0.0, yields=True, target=min_separating_speed(rim_gap, dt))
        patch_jacobian(row, wheel, patch, wheel.normal)
        tire.rim_handle = solver.add(row, tire.rim_handle)
        _push_support(solver, wheel, body, support, patch, wheel.normal)
    if support is not None:
        point = body.position + body.orientation.rotate(wheel.center() + patch)
        force = body.orientation.rotate(wheel.normal) * -wheel.load
        add_tipping_rows(solver, support, point, force, dt)
    if wheel.second_ground != 0:
        _add_second_contact(tire, wheel, body, bodies.get(wheel.second_support), solver, dt)
    wheel.braking += (
        (tire.rolling_resistance + wheel.surface_resistance) * max(wheel.load, 0.0) * wheel.radius
    )


@system(Phase.INTEGRATE)
def flex_tire(tire: Tire, wheel: Wheel, body: Parent[Body], solver: Solver, dt: float) -> None:
    """Read a tire's load and forces from the solver, and deflect its tread by them.

    Each force is its row's impulse / dt. The tread follows with the first-order lag `tread_lag`.
    """
    if body.asleep:
        return
    if wheel.ground == 0:
        wheel.load = tire.force = tire.side_force = tire.tread = tire.side_tread = 0.0
        return
    wheel.load = (solver.impulse(tire.row_handle) + solver.impulse(tire.rim_handle)) / dt
    tire.force = solver.impulse(tire.row_handle + 1) / dt
    tire.side_force = solver.impulse(tire.row_handle + 2) / dt
    # The tread's spring takes up the force as its damper lets it.
    share = dt / (dt + tire.tread_lag)
    tire.tread += (tire.force - tire.tread) * share
    tire.side_tread += (tire.side_force - tire.side_tread) * share


def _add_second_contact(
    tire: Tire, wheel: Wheel, body: Body, support: Body | None, solver: Solver, dt: float
) -> None:
    """Add the rows of a tire that touches a second thing, as when it meets a loose plank.

    They are the tire's spring and Coulomb friction. So the force on a loose thing grows from 0 as
    the tire reaches it, and either moves it on or holds it to be climbed.
    """
    normal, handle = wheel.second_normal, wheel.second_handle
    forward = wheel.axle.cross(normal).unit()
    patch, first = wheel.axle.cross(forward) * wheel.radius, len(solver.rows)
    for index in range(3):
        row = Row(body=body.freedom)
        if index == 0:
            deflection = min(-wheel.second_gap, tire.sag + SIDEWALL * wheel.radius)
            spring(row, tire.stiffness, 0.0, tire.stiffness * deflection, dt)
            row.low, direction = 0.0, normal
        else:
            row.normal_row, row.high = first, tire.grip * wheel.second_grip
            direction = forward if index == 1 else normal.cross(forward)
        patch_jacobian(row, wheel, patch, direction)
        wheel.second_handle = solver.add(row, offset_handle(handle, index)) - index
        _push_support(solver, wheel, body, support, patch, direction)


def _normal_spring(
    row: Row, tire: Tire, wheel: Wheel, normal_speed: float, dt: float, gravity: float
) -> None:
    """Make a row the tire's spring and damper along the ground's normal.

    Backward Euler damps by stiffness·dt, and the tire adds only what that leaves. Where that is too
    much already, a share of the spring is stepped as in `lossless_spring`.
    """
    added_damping = tire.damping - tire.stiffness * dt if wheel.gap < 0.0 else 0.0
    excess = 0.0
    if added_damping < 0.0:  # A bounce too quick for the step stays damped, or it would chatter.
        excess = -added_damping / (
            1.0 + tire.stiffness * rated(gravity) / wheel.rest_load * dt * dt
        )
    deflection = min(-wheel.gap, tire.sag + SIDEWALL * wheel.radius)
    if tire.buried:
        deflection = tire.sag  # No fall put it there, so it has no energy to give back.
    force = tire.stiffness * deflection + excess / 4 * normal_speed
    spring(row, tire.stiffness, max(added_damping, 0.0) - 0.75 * excess, force, dt)
    row.low = -tire.adhesion * dt if -tire.stiffness * deflection <= tire.adhesion else 0.0


def _tread_friction(
    row: Row, tire: Tire, wheel: Wheel, law: TireLaw | None, sideways: bool, dt: float
) -> None:
    """Make a row the tread's grip in one direction: a spring in series with the tire's law."""
    stiffness = tire.side_tread_stiffness if sideways else tire.tread_stiffness
    spring(
        row, stiffness, stiffness * tire.tread_lag, tire.side_tread if sideways else tire.tread, dt
    )
    if law is None or not law.is_written:
        drift, resistance, friction = simple_law(tire, wheel, sideways)
    elif sideways:
        drift, resistance, friction = law.side_drift, law.side_resistance, law.side_friction
    else:
        drift, resistance, friction = law.drift, law.resistance, law.friction
    resistance += tire.added_side_slip if sideways else tire.added_slip
    row.softness += resistance / (max(wheel.load, LEAST_LOAD * wheel.rest_load) * dt)
    row.target, row.high = row.target + drift, friction


def _twist(solver: Solver, body: Body, support: Body | None, axis: Vec3, impulse: float) -> None:
    """Turn a body about an axis in its own axes by a known impulse, and what it stands on back."""
    solver.apply_impulse(Row(body=body.freedom, angular=axis), impulse)
    if support is not None:
        axis = support.orientation.unrotate(body.orientation.rotate(axis))
        solver.apply_impulse(Row(body=support.freedom, angular=axis), -impulse)


def _push_support(
    solver: Solver, wheel: Wheel, body: Body, support: Body | None, patch: Vec3, direction: Vec3
) -> None:
    if support is not None:
        turn = body.orientation
        solver.add_second_body(
            support, body.position + turn.rotate(wheel.center() + patch), turn.rotate(direction)
        )
