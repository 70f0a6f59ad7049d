"""The continuously variable transmission."""

from jounce.components import CVT, Clutch, Demand, Drivetrain, Engine, Gearbox, TorqueConverter
from jounce.engine.ecs.system import Phase, by_speed_alone, system
from jounce.engine.errors import ContentError
from jounce.engine.math import RPM, clamp


@system(Phase.SETUP)
def adjust_cvt(
    cvt: CVT, gearbox: Gearbox, clutch: Clutch, engine: Engine, converter: TorqueConverter | None
) -> None:
    """Derive the revs that a CVT holds: from just above the clutch's to those of peak power."""
    highest = gearbox.upshift * engine.max_rpm
    peak = max(engine.full_curve.points(), key=lambda point: point[0] * point[1])[0]
    least = cvt.cruise_rpm if cvt.given("cruise_rpm") else 0.0
    cvt.suggest(power_rpm=max(min(peak, highest), least))
    closed = converter.stall_rpm if converter else clutch.engage_rpm
    cvt.suggest(cruise_rpm=min(1.1 * closed, cvt.power_rpm))
    if not engine.idle_rpm < cvt.cruise_rpm <= cvt.power_rpm <= engine.max_rpm:
        revs = (engine.idle_rpm, cvt.cruise_rpm, cvt.power_rpm, engine.max_rpm)
        problem = "the revs must rise from idle to `cruise_rpm` to `power_rpm` to the limit"
        culprit = "cruise_rpm" if cvt.given("cruise_rpm") else "power_rpm"
        raise ContentError(f"{problem}, not {', '.join(f'{n:g}' for n in revs)}", cvt, culprit)
    if not gearbox.refused and gearbox.top_gear() == 1:
        advice = "give the `Gearbox` two or more, as in `ratios: [-2.6, 0, 2.6, 0.45]`"
        raise ContentError(f"a `CVT` ranges from first gear to top; {advice}", cvt)


@by_speed_alone
@system(Phase.PLACE)
def fit_cvt(cvt: CVT, gearbox: Gearbox, drivetrain: Drivetrain) -> None:
    """Start a placed CVT in the ratio that gives `cruise_rpm`."""
    cvt.wanted_rpm = cvt.cruise_rpm
    _set_ratio(cvt, gearbox, drivetrain)


@system(Phase.CONTROL)
def vary_ratio(
    cvt: CVT, gearbox: Gearbox, drivetrain: Drivetrain, demand: Demand, dt: float
) -> None:
    """Set a CVT's ratio to the wanted revs / the road's spin, between first gear's and top's.

    The wanted revs go from `cruise_rpm` to `power_rpm` with the throttle, by a first-order lag.
    """
    goal = cvt.cruise_rpm + (cvt.power_rpm - cvt.cruise_rpm) * demand.drive
    wanted = max(cvt.wanted_rpm, cvt.cruise_rpm)
    cvt.wanted_rpm = wanted + (goal - wanted) * dt / (cvt.response_time + dt)
    _set_ratio(cvt, gearbox, drivetrain)


def _set_ratio(cvt: CVT, gearbox: Gearbox, drivetrain: Drivetrain) -> None:
    """Set the ratio by the road's speed, so that wheelspin does not change it."""
    if gearbox.refused:
        return
    first, top = gearbox.ratio(1), gearbox.ratio(gearbox.top_gear())
    road = max(drivetrain.speed / drivetrain.radius, 1e-9)
    ratio = clamp(cvt.wanted_rpm * RPM / road, top, first)
    gearbox.variator, cvt.ratio = ratio / first, ratio / gearbox.final_drive
