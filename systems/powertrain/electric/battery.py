"""The battery: the power that it allows its motors, and the energy that they take and return."""

from jounce.components import Battery, Body, Chassis, DirectDrive, ElectricMotor, SkidSteer
from jounce.components.powertrain.battery import OnBattery
from jounce.components.powertrain.motor import Motor
from jounce.engine.ecs.records.curve import Curve
from jounce.engine.ecs.system import Phase, system
from jounce.engine.physics.solver.rows import UNBOUNDED

SPECIFIC_ENERGY = 1.2e5  # J for each kg of a full-size car.
EMPTY = 1e-12  # The share of the capacity that counts as nothing.
CREEP = 1.0  # rad/s. A motor at rest claims the power for this spin.


@system(Phase.SETUP)
def size_battery(battery: Battery, body: Body, chassis: Chassis) -> None:
    """Derive a battery's capacity from its vehicle's mass, and keep its energy within that."""
    capacity = SPECIFIC_ENERGY * body.whole_mass() * chassis.proportion
    battery.suggest(capacity=capacity, max_power=Battery.fields["max_power"].default)
    battery.energy = min(battery.energy, battery.capacity)


@system(Phase.POWER)
def ration_power(
    battery: Battery,
    motors: OnBattery[ElectricMotor],
    direct: OnBattery[DirectDrive],
    dt: float,
    steering: SkidSteer | None = None,
) -> None:
    """Share out what a battery can give and take in this step, by what each motor wants.

    It gives min(max_power, energy / dt), and takes min(max_power, (capacity − energy) / dt).
    """
    draw = charge = 0.0
    for motor in motors:
        _claim(motor, motor.curve, motor.max_power, motor.efficiency)
        draw, charge = draw + motor.most_draw, charge + motor.most_charge
    for each in direct:
        _claim(each, each.torque_curve, UNBOUNDED, 1.0)
        draw, charge = draw + each.most_draw, charge + each.most_charge
    gives = min(battery.max_power, max(battery.energy, 0.0) / dt)
    if steering is not None:  # It is served first.
        gives = max(gives - steering.electric_power, 0.0)
    takes = min(battery.max_power, max(battery.capacity - battery.energy, 0.0) / dt)
    for motor in motors:
        motor.most_draw *= gives / draw
        motor.most_charge *= takes / charge
    for each in direct:
        each.most_draw *= gives / draw
        each.most_charge *= takes / charge


@system(Phase.INTEGRATE)
def drain_battery(
    battery: Battery,
    motors: OnBattery[ElectricMotor],
    direct: OnBattery[DirectDrive],
    dt: float,
    steering: SkidSteer | None = None,
) -> None:
    """Take from a battery what its motors drew in this step, and add what they regenerated."""
    battery.power = 0.0 if steering is None else steering.electric_power
    for motor in motors:
        battery.power += motor.electric_power
    for each in direct:
        battery.power += each.electric_power
    energy = min(battery.energy, battery.capacity) - battery.power * dt
    battery.energy = min(energy, battery.capacity) if energy > EMPTY * battery.capacity else 0.0


def _claim(motor: Motor, curve: Curve, max_power: float, efficiency: float) -> None:
    """Set a motor's two limits to the electric power that it wants, or else to next to nothing."""
    spin = abs(motor.spin)
    full = min(curve.at(spin) * (spin + CREEP), max_power) + 1e-12
    motor.most_draw = max(motor.throttle, 1e-9) * full / efficiency
    motor.most_charge = max(-motor.throttle, 1e-9) * full * efficiency
