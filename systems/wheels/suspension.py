"""Springs, dampers, bump stops and anti-roll bars."""

import math

from jounce.components import AntiRollBar, Body, HubPath, SpringDamper, Steering, Suspension, Wheel
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.records.curve import Curve
from jounce.engine.ecs.system import Lookup, Parent, Phase, system
from jounce.engine.elementary import hypot
from jounce.engine.errors import MissingPart
from jounce.engine.math import UP, Vec3
from jounce.engine.physics.narrowphase.contacts import min_separating_speed
from jounce.engine.physics.solver.rows import Row, Solver, lossless_spring

# A coil cannot pull. Where it would go slack, a soft helper spring takes the wheel on to full
# droop, with this share of the preload.
HELPER_SPRING = 0.1
TRAVEL = 0.4  # Of the radius, each way, unless it is given.


@system(Phase.SETUP)
def preload_spring(
    suspension: Suspension,
    wheel: Wheel,
    steering: Steering | None,
    body: Parent[Body],
    gravity: float = EARTH,
    unit: SpringDamper | None = None,
    path: HubPath | None = None,
) -> None:
    """Derive a suspension's preload, spring rate, damping and travel from its static load.

    The preload is the load less the wheel's weight. k = 3 × load / radius, and c = 0.8·√(k·m),
    which is 40 % of critical; both are at the wheel, whatever the motion ratio. It extends the
    body's bounds by the room that the wheel may take.
    """
    load, radius, rating = wheel.rest_load, wheel.radius, rated(gravity)
    suspension.preload = load * (gravity / rating) - wheel.mass * gravity
    stiffness, leverage = 3 * load / radius, 1.0
    up, down = (path.default_bump, path.default_droop) if path else (TRAVEL * radius,) * 2
    if unit:
        suspension.suggest(travel_up=up, travel_down=down)
        travels = {-suspension.travel_down, 0.0, suspension.travel_up}
        level = Curve((each, 1.0) for each in sorted(travels))
        unit.suggest(damper_ratio=unit.motion_ratio, ratio_curve=level)
        spring, damper = unit.ratios_at(0.0)
        curved = _mean_rate(unit.spring_curve) if unit.given("spring_curve") else 0.0
        stiffness = curved or stiffness / (spring * spring)
        leverage = spring / (damper * damper)
    suspension.suggest(stiffness=stiffness, travel_up=up, travel_down=down)
    suspension.suggest(damping=0.8 * leverage * math.sqrt(suspension.stiffness * load / rating))
    damping = suspension.damping
    suspension.suggest(bump_damping=damping, rebound_damping=damping)
    stroke = max(suspension.travel_up, suspension.travel_down)
    # The room that the wheel may take, at any lock and with the give of its tire.
    swing = abs(steering.max_angle) * 1.3 if steering else 0.0
    lean = min(swing + hypot(*wheel.rest_axle[::2]), 1.0)
    side = max(1.2 * radius * lean, wheel.width / 2 + 0.75 * radius * lean)
    body.enclose(wheel.hub, Vec3(1.2 * radius, side, 1.2 * radius + stroke))


def _mean_rate(curve: Curve) -> float:
    """A spring curve's slope from rest to its nearest other point; 0 if it has none."""
    x, y = min(curve.points(), key=lambda point: abs(point[0]) or math.inf)
    at_rest = curve.at(0.0) if curve.xs[0] <= 0.0 <= curve.xs[-1] else 0.0
    return abs((y - at_rest) / x) if x else 0.0


@system(Phase.SOLVE)
def spring_wheel(
    suspension: Suspension, wheel: Wheel, body: Parent[Body], solver: Solver, dt: float
) -> None:
    """Write the solver rows of a wheel's spring and damper, and of its travel stops.

    F = preload + k × travel + c × travel speed, along the chassis's up axis. A stop is a contact.
    """
    if body.asleep:
        return
    arm = wheel.hub.cross(UP)
    # J·v is the speed at which the strut extends.
    row = Row(body=body.freedom, linear=UP, angular=arm, dof=wheel.travel_dof, gain=-1.0)
    force, stiffness = (
        suspension.preload + suspension.stiffness * wheel.travel,
        suspension.stiffness,
    )
    if force < HELPER_SPRING * suspension.preload and suspension.preload > 0.0:
        force, stiffness = HELPER_SPRING * suspension.preload, 1e-3 * stiffness
    damping = suspension.bump_damping if wheel.travel_speed > 0.0 else suspension.rebound_damping
    lossless_spring(row, stiffness, damping, force, -wheel.travel_speed, dt)
    suspension.row_handle = solver.add(row, suspension.row_handle)

    # A stop needs a row only while the wheel could reach it within the step.
    closing = (
        -body.velocity.dot(body.orientation.rotate(wheel.normal)) if wheel.ground != 0 else 0.0
    )
    reach = (abs(wheel.travel_speed) + max(closing, 0.0) + 4.0 * math.sqrt(wheel.radius)) * dt
    handle, suspension.stop_handle = suspension.stop_handle, 0
    for way in (1.0, -1.0):
        gap = (suspension.travel_up if way > 0.0 else suspension.travel_down) - wheel.travel * way
        if gap < reach:
            stop = Row(body=body.freedom, linear=UP * way, angular=arm * way, low=0.0)
            stop.yields = True
            stop.dof, stop.gain, stop.target = (
                wheel.travel_dof,
                -way,
                min_separating_speed(gap, dt),
            )
            nearer = gap <= (suspension.travel_up + suspension.travel_down) / 2
            if nearer and suspension.stop_handle == 0:
                suspension.stop_handle = solver.add(stop, handle)
            else:
                solver.add(stop, 0)


@system(Phase.SETUP)
def fit_anti_roll_bar(
    bar: AntiRollBar,
    suspension: Suspension,
    wheel: Wheel,
    wheels: Lookup[Wheel] | None = None,
    unit: SpringDamper | None = None,
) -> None:
    """Derive an anti-roll bar's stiffness, half the spring's, and refuse one on a lone wheel."""
    if not wheel.partner:
        raise MissingPart(
            "an `AntiRollBar` needs a wheel across from its own; add `mirror: true`", bar
        )
    partner = wheels.get(wheel.partner) if wheels else None  # It may have been lost.
    if partner and partner.nested_body != wheel.nested_body:
        raise MissingPart("an `AntiRollBar` joins two wheels of one body, and these have two", bar)
    bar.suggest(stiffness=(unit.wheel_rate if unit else suspension.stiffness) / 2)


@system(Phase.SOLVE)
def twist_anti_roll_bar(
    bar: AntiRollBar,
    wheel: Wheel,
    body: Parent[Body],
    wheels: Lookup[Wheel],
    bars: Lookup[AntiRollBar],
    solver: Solver,
    dt: float,
) -> None:
    """Write the solver row of an anti-roll bar: F = k × the difference in its wheels' travel.

    Both ends of a mirrored axle have the bar, and the first writes the row.
    """
    if body.asleep or (wheel.partner < wheel.entity and wheel.partner in bars):
        return
    other = wheels.get(wheel.partner)
    if other is None or bar.stiffness == 0.0:  # Its other wheel may have been lost.
        return
    row = Row(body=body.freedom, angular=(wheel.hub - other.hub).cross(UP))
    row.dof, row.gain = wheel.travel_dof, -1.0
    row.second_dof, row.second_gain = other.travel_dof, 1.0
    force = bar.stiffness * (wheel.travel - other.travel)
    lossless_spring(row, bar.stiffness, 0.0, force, other.travel_speed - wheel.travel_speed, dt)
    bar.row_handle = solver.add(row, bar.row_handle)
