"""Turns one throttle axis into driving, braking and reversing."""

from jounce.components import Body, Demand, Drivetrain, Gearbox, Wheel
from jounce.components.powertrain.drivetrain import InDriveline
from jounce.engine.ecs.system import Phase, by_speed_alone, system


@by_speed_alone
@system(Phase.PLACE)
def face_travel(drivetrain: Drivetrain, body: Body) -> None:
    """Start a placed drivetrain at its body's speed, and in reverse if that is backward."""
    drivetrain.speed = body.forward_speed()
    drivetrain.spin = drivetrain.speed / drivetrain.radius
    drivetrain.reversing = drivetrain.speed < -drivetrain.stop_speed
    drivetrain.row_handle = 0
    drivetrain.torque = drivetrain.engine_torque = drivetrain.assistance = 0.0


@system(Phase.CONTROL)
def sense_driveline(drivetrain: Drivetrain, wheels: InDriveline[Wheel]) -> None:
    """Gather the wheels' state for the drivetrain: spin, speed, resistance and contact.

    spin = Σ share × wheel spin. The speed is the mean of all wheels' ground speeds.
    """
    spin, speed, grounded, drivetrain.resistance = 0.0, 0.0, False, 0.0
    for wheel in wheels:
        spin += wheel.drive_share * wheel.spin
        speed += wheel.ground_speed / len(wheels)
        drivetrain.resistance += wheel.load * wheel.surface_resistance
        grounded |= wheel.drive_share * wheel.load > 0.0
    drivetrain.spin, drivetrain.speed, drivetrain.grounded = spin, speed, grounded


@system(Phase.CONTROL)
def work_pedals(drivetrain: Drivetrain, demand: Demand, gearbox: Gearbox | None = None) -> None:
    """Turn the one throttle axis into `Demand.drive`, `Demand.brake` and a direction.

    Throttle against the direction of drive brakes, unless the vehicle already goes that way. Below
    `stop_speed` it chooses the direction, and with no throttle the brakes hold; but not in neutral,
    nor on a towed vehicle that has no gearbox.
    """
    in_neutral = gearbox is not None and gearbox.gear == 0
    # In a reverse gear that was chosen by hand, forward throttle drives and the other one brakes.
    by_hand = gearbox is not None and gearbox.gear < 0 and not gearbox.automatic
    # What has no neutral to be put in runs free while it is towed.
    runs_free = in_neutral or (gearbox is None and demand.towed)
    if abs(drivetrain.speed) <= drivetrain.stop_speed:
        if demand.throttle != 0.0:
            drivetrain.reversing = demand.throttle < 0.0
        elif drivetrain.stop_speed > 0.0 and not runs_free:
            demand.brake = 1.0
    elif in_neutral or demand.throttle * drivetrain.speed > 0.0:
        drivetrain.reversing = drivetrain.speed < 0.0 and (drivetrain.reversing or not by_hand)
    pedal = -demand.throttle if drivetrain.reversing else demand.throttle
    demand.drive, demand.brake = max(pedal, 0.0), max(demand.brake, -pedal)
    demand.towed = False  # `follow_tow` says so afresh in each step.
