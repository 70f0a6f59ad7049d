"""Turns one throttle axis into driving, braking and reversing."""

from jounce.components import Body, Demand, Drivetrain, Wheel
from jounce.engine.ecs.system import Children, Phase, by_speed_alone, system


@by_speed_alone
@system(Phase.PLACE)
def face_travel(drivetrain: Drivetrain, body: Body) -> None:
    drivetrain.speed = body.forward_speed()
    drivetrain.spin = drivetrain.speed / drivetrain.radius
    drivetrain.reversing = drivetrain.speed < -drivetrain.stop_speed
    drivetrain.ticket, drivetrain.torque = 0, 0.0


@system(Phase.CONTROL)
def sense_driveline(drivetrain: Drivetrain, wheels: Children[Wheel]) -> None:
    spin, speed, grounded, drivetrain.resistance = 0.0, 0.0, False, 0.0
    for wheel in wheels:
        spin += wheel.drive_share * wheel.spin
        speed += wheel.ground_speed / len(wheels)
        drivetrain.resistance += wheel.load * wheel.surface_resistance
        grounded |= wheel.drive_share * wheel.load > 0.0
    drivetrain.spin, drivetrain.speed, drivetrain.grounded = spin, speed, grounded


@system(Phase.CONTROL)
def work_pedals(drivetrain: Drivetrain, demand: Demand) -> None:
    if abs(drivetrain.speed) <= drivetrain.stop_speed:
        if demand.throttle != 0.0:
            drivetrain.reversing = demand.throttle < 0.0
        elif drivetrain.stop_speed > 0.0:
            demand.brake = 1.0
    pedal = -demand.throttle if drivetrain.reversing else demand.throttle
    demand.drive, demand.brake = max(pedal, 0.0), max(demand.brake, -pedal)
