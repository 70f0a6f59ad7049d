"""Aims turrets and guns along the gunner's view."""

from jounce.components import Actuator, Aiming, Body, Chassis, Controls, Demand, Hinge, Joint, Seat
from jounce.components.chassis.controls import Input
from jounce.engine.ecs.system import Lookup, Phase, Root, system
from jounce.engine.elementary import asin, atan2, cos, sin
from jounce.engine.errors import ContentError
from jounce.engine.math import FORWARD, Vec3, clamp, turn, wrap

DEADBAND = 1e-4  # rad. A smaller error is left alone, so that a parked vehicle can sleep.


def gunner_of(
    controls: Controls, chassis: Chassis, seats: Lookup[Seat], all_controls: Lookup[Controls]
) -> Controls:
    """The controls of whoever aims: the pawn in the gunner's seat, or else the vehicle's own."""
    gunner = seats.get(chassis.gunner_seat)
    if gunner is not None and gunner.occupant in all_controls:
        return all_controls[gunner.occupant]
    return controls


def line_of_sight(view: Controls) -> Vec3:
    """The direction of a view, in the world's axes."""
    level, heading = cos(view.view_pitch), view.view_heading
    return Vec3(level * cos(heading), level * sin(heading), -sin(view.view_pitch))


@system(Phase.SETUP)
def check_aiming(
    aiming: Aiming, hinge: Hinge, actuator: Actuator, chassis: Root[Chassis] | None
) -> None:
    """Refuse an `Aiming` that has no vehicle, that a lever works too, or that could not aim."""
    if chassis is None:
        raise ContentError("an `Aiming` needs a vehicle; give its parent a `Chassis`", aiming)
    if actuator.input != Input.NONE:
        problem = "the view works an `Actuator` beside an `Aiming`; remove its `input`"
        raise ContentError(problem, actuator, "input")
    if hinge.axis.unit().across(FORWARD).length() < 0.1:
        problem = "an `Aiming` points its entity's X, so the hinge's `axis` must lie across that"
        raise ContentError(problem, hinge, "axis")


@system(Phase.INPUT)
def lend_trigger(
    aiming: Aiming,
    controls: Root[Controls],
    chassis: Root[Chassis],
    seats: Lookup[Seat],
    all_controls: Lookup[Controls],
) -> None:
    """Give the trigger to the driver, who aims a turret while its gunner's seat is empty."""
    gunner, driver = seats.get(chassis.gunner_seat), seats.get(chassis.driven_from)
    if gunner is None or driver is None or gunner.occupant in all_controls:
        return
    if driver.occupant in all_controls:
        controls.fire, chassis.fired_from = all_controls[driver.occupant].fire, driver.entity


@system(Phase.CONTROL)
def aim_hinge(
    aiming: Aiming,
    hinge: Hinge,
    actuator: Actuator,
    joint: Joint,
    controls: Root[Controls],
    demand: Root[Demand],
    chassis: Root[Chassis],
    seats: Lookup[Seat],
    all_controls: Lookup[Controls],
    bodies: Lookup[Body],
    aimings: Lookup[Aiming],
) -> None:
    """Send a hinge's actuator to the angle at which its entity's X is nearest the gunner's view.

    The view is in the world's axes, so the aim holds as the vehicle turns and pitches. With nobody
    aboard, or in a wreck, the hinge stays as it is.
    """
    view = gunner_of(controls, chassis, seats, all_controls)
    sight, body = line_of_sight(view), bodies.get(joint.body)
    if body is None or not sight.length() > 0.5:  # Or it is NaN.
        return
    own = (body.orientation * joint.attitude).unrotate(sight)
    axis = hinge.axis.unit()
    ahead, toward = FORWARD.across(axis), own.across(axis)
    error = atan2(ahead.cross(toward).dot(axis), ahead.dot(toward))
    if joint.other in aimings:  # A gun must not rise over the top while its turret comes round.
        rise = turn(axis * hinge.angle).rotate(own).dot(axis.cross(ahead.unit()))
        error = asin(clamp(rise, -1.0, 1.0)) - hinge.angle
    aiming.error = error
    if not demand.powered or (view.entity == controls.entity and not chassis.piloted):
        return
    target = hinge.angle + error
    if len(hinge.limits) == 2:  # The way round that the limits leave open.
        low, high = hinge.limits[0], hinge.limits[1]
        if not low <= target <= high:
            target = clamp((low + high) / 2 + wrap(target - (low + high) / 2), low, high)
    if abs(target - actuator.target) > DEADBAND:
        actuator.target = target
