"""Springs and dampers that act through a motion ratio, and follow curves."""

from itertools import pairwise

from jounce.components import Body, HubPath, SolidAxle, SpringDamper, Suspension, Wheel
from jounce.engine.ecs.records.curve import Curve
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.system import Lookup, Parent, Phase, system
from jounce.engine.errors import ContentError
from jounce.engine.physics.solver.rows import Solver, lossless_spring
from jounce.systems.wheels.hub import add_travel, row_of
from jounce.systems.wheels.suspension import HELPER_SPRING

SLOW = 1e-3  # m or m/s. A rate at rest is the mean over so much either way.


@system(Phase.SETUP)
def rate_spring_damper(
    unit: SpringDamper,
    suspension: Suspension,
    path: HubPath | None = None,
    axle: SolidAxle | None = None,
) -> None:
    """Derive the rates that a spring and a damper have at the wheel: rate × ratio².

    It refuses a curve that falls, since such a spring would snap over and such a damper push.
    """
    travels = -max(suspension.travel_down, SLOW), 0.0, max(suspension.travel_up, SLOW)
    strokes = (each * unit.motion_ratio for each in travels)
    bump, rebound = suspension.bump_damping, suspension.rebound_damping
    unit.suggest(
        spring_curve=Curve((each, each * suspension.stiffness) for each in strokes),
        damper_curve=Curve([(-1.0, -rebound), (0.0, 0.0), (1.0, bump)]),
    )
    unit.spring_law, unit.damper_law = _law(unit, "spring_curve"), _law(unit, "damper_curve")
    spring, damper = unit.ratios_at(0.0)
    unit.wheel_rate = _rate_at_rest(unit.spring_law) * spring * spring
    unit.wheel_damping = _rate_at_rest(unit.damper_law) * damper * damper
    unit.partner, unit.partner_share = NOBODY, 0.0
    if path and axle and path.track:
        unit.partner, unit.partner_share = path.partner, (1 - axle.spring_track / path.track) / 2


def _law(unit: SpringDamper, name: str) -> Curve:
    """A curve, made to pass through 0."""
    curve: Curve = getattr(unit, name)
    is_damper, points = name == "damper_curve", curve.points()
    if not any(curve.xs):
        raise ContentError("a curve of force needs a point besides the one at 0", unit, name)
    if curve.xs[0] > 0.0 or curve.xs[-1] < 0.0 or (is_damper and 0.0 not in curve.xs):
        points = sorted([*points, (0.0, 0.0)])
    if is_damper and 0.0 in (points[0][0], points[-1][0]):
        points = sorted([*points, *((-x, -y) for x, y in points if x)])
    at_rest = Curve(points).at(0.0)
    if is_damper and (at_rest or any(x * y < 0.0 for x, y in points)):
        problem = "a damper's force has the sign of its speed: positive in bump, 0 at 0, and"
        raise ContentError(f"{problem} negative in rebound", unit, name)
    if not is_damper and any(b[1] <= a[1] for a, b in pairwise(points)):
        raise ContentError("a spring's force must rise with its compression", unit, name)
    return Curve((x, y - at_rest) for x, y in points)


def _rate_at_rest(law: Curve) -> float:
    return (_tangent(law, SLOW)[0] - _tangent(law, -SLOW)[0]) / (2 * SLOW)


@system(Phase.SOLVE)
def lever_spring(
    unit: SpringDamper,
    suspension: Suspension,
    wheel: Wheel,
    body: Parent[Body],
    wheels: Lookup[Wheel],
    solver: Solver,
    dt: float,
) -> None:
    """Give the solver row of a wheel's spring and damper their ratios and their curves.

    With the ratio r = dx / d travel, the force at the wheel is r × the force at the compression x.
    On a solid axle, the travel is that of the beam where the spring stands.
    """
    index = row_of(solver, suspension.row_handle)
    if body.asleep or index < 0:
        return
    row, other = solver.rows[index], wheels.get(unit.partner)
    travel, speed = wheel.travel, wheel.travel_speed
    if other is not None:
        travel += (other.travel - travel) * unit.partner_share
        speed += (other.travel_speed - speed) * unit.partner_share
        add_travel(solver, row, wheel, unit.partner_share)
        add_travel(solver, row, other, -unit.partner_share)
    ratio, damper_ratio = unit.ratios_at(travel)
    gained, rate = _tangent(unit.spring_law, unit.motion_ratio * _area(unit.ratio_curve, travel))
    preload = suspension.preload / unit.ratios_at(0.0)[0]
    force, stiffness = (preload + gained) * ratio, rate * ratio * ratio
    if force < HELPER_SPRING * suspension.preload and suspension.preload > 0.0:
        force, stiffness = HELPER_SPRING * suspension.preload, 1e-3 * stiffness
    # The secant, force / speed, makes a damper that can only take energy.
    stroke = speed * damper_ratio if abs(speed) > 1e-9 else -1e-9
    damping = max(_tangent(unit.damper_law, stroke)[0] / stroke, 0.0) * damper_ratio * damper_ratio
    lossless_spring(row, stiffness, damping, force, -speed, dt)


def _tangent(curve: Curve, x: float) -> tuple[float, float]:
    """A curve's value and slope, if it goes on straight beyond its ends."""
    xs, ys, index = curve.xs, curve.ys, 1
    while index < len(xs) - 1 and xs[index] < x:
        index += 1
    slope = (ys[index] - ys[index - 1]) / (xs[index] - xs[index - 1])
    return ys[index - 1] + slope * (x - xs[index - 1]), slope


def _area(curve: Curve, end: float) -> float:
    """The integral of a curve from 0."""
    at, high, area = min(end, 0.0), max(end, 0.0), 0.0
    for index in range(len(curve.xs) + 1):
        to = min(curve.xs[index], high) if index < len(curve.xs) else high
        if to > at:
            at, area = to, area + curve.at((at + to) / 2) * (to - at)
    return area if end > 0.0 else -area
