"""A multirotor's flight controller, which only sets the throttles of its motors."""

import math

from jounce.components import Body, Demand, ElectricMotor, FlightController, Mount, Propeller
from jounce.components.blade import blade_load
from jounce.components.fluids import Fluids, air_of
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.system import Phase, system
from jounce.engine.elementary import pow, tan
from jounce.engine.errors import MissingPart
from jounce.engine.math import AIR_DENSITY, UP, ZERO, Vec3, clamp
from jounce.engine.physics.body import OnBody

UPWARD = 0.7  # The cosine of the greatest lean of a rotor's shaft.
YAW_SHARE = 0.3  # Of a rotor's thrust, the most that turning may add or take.
LANDED = 0.5  # Of its weight. With so little thrust and no sinking, it is on the ground.


@system(Phase.SETUP)
def tune_flight_controller(
    controller: FlightController,
    body: Body,
    rotors: OnBody[tuple[Propeller, ElectricMotor, Mount]],
    gravity: float = EARTH,
) -> None:
    """Derive how quickly a multirotor may correct a tilt, from how quickly its rotors spool.

    Thrust changes by about weight / spool time a second, so ω³ ≈ weight × arm / (I × spool time).
    """
    lifting = [(rotor, at) for rotor, _, at in rotors if rotor.axis.z > UPWARD]
    if len(lifting) < 3:
        advice = "each with an `ElectricMotor` and a `Propeller: {direction: [0, 0, 1]}`"
        raise MissingPart(
            f"a `FlightController` needs three or more children, {advice}", controller
        )
    weight, spool, arm = body.whole_mass() * rated(gravity), 0.0, 1e-6
    for rotor, mount in lifting:
        load = blade_load(rotor, AIR_DENSITY, 1.0, 0.0)
        spin = math.sqrt(weight / len(lifting) / load.thrust)
        spool = max(spool, rotor.inertia / (load.torque * spin))
        arm += (mount.offset - body.center_of_mass).across(UP).length() / len(lifting)
    controller.spool_time = spool
    inertia = max(body.inertia.x, body.inertia.y)
    controller.suggest(response=0.7 * pow(weight * arm / (inertia * spool), 1 / 3))


@system(Phase.CONTROL)
def mix_rotors(
    controller: FlightController,
    demand: Demand,
    body: Body,
    rotors: OnBody[tuple[Propeller, ElectricMotor, Mount]],
    dt: float,
    gravity: float = EARTH,
    fluids: Fluids | None = None,
) -> None:
    """Set the throttles of a multirotor's motors, for the tilt, turn and climb that are wanted.

    Each rotor is to give an even share of the lift, plus the pitching and rolling moments by its
    arm, plus the yawing moment by its hand. Its motor is then driven to the spin for that thrust.
    """
    response, density = min(controller.response, 0.15 / dt), air_of(fluids).density
    lift = _lift(controller, demand, body, response, dt, gravity)
    moment, count = _moment(controller, demand, body, response), 0
    middle, spread, twist = ZERO, ZERO, 0.0
    for rotor, _, mount in rotors:
        if rotor.axis.z > UPWARD:
            arm, count = mount.offset - body.center_of_mass, count + 1
            middle, spread = middle + arm, spread + arm.times(arm)
            twist += rotor.pitch / math.tau
    middle *= 1.0 / max(count, 1)
    spread -= middle.times(middle) * count
    moment -= middle.cross(UP * lift)  # That of an even share, if the weight is off centre.
    for rotor, motor, mount in rotors:
        if rotor.axis.z <= UPWARD:
            continue
        arm, even = mount.offset - body.center_of_mass - middle, lift / count
        thrust = even + moment.x * arm.y / max(spread.y, 1e-12)
        thrust -= moment.y * arm.x / max(spread.x, 1e-12)
        yawing = -moment.z * rotor.spin_axis().z / twist
        thrust += clamp(yawing, -YAW_SHARE * even, YAW_SHARE * even)
        load = blade_load(rotor, max(density, 1e-9), 1.0, 0.0)  # At 1 rad/s; both go with ω².
        still = math.sqrt(max(thrust, 0.1 * even) / load.thrust)
        # A step of Newton's method from the present thrust allows for the flow through the disc.
        spin = rotor.spin + (thrust - rotor.thrust) / (2.0 * load.thrust * still)
        spin = clamp(spin, 0.7 * still, 1.5 * still)
        torque = load.torque * rotor.spin**2 + rotor.inertia * (spin - rotor.spin) * 5.0 * response
        shaft = max(abs(motor.spin), 1e-9)
        most = min(motor.curve.at(shaft), motor.max_power / shaft) * rotor.ratio
        rotor.rotation_sign, motor.throttle = 1.0, clamp(torque / max(most, 1e-12), -1.0, 1.0)
        if not controller.armed:
            motor.throttle = -motor.regeneration * demand.powered


def _lift(
    controller: FlightController,
    demand: Demand,
    body: Body,
    response: float,
    dt: float,
    gravity: float,
) -> float:
    """The thrust of all the rotors, by a PI law on the rate of climb. It also arms and disarms."""
    climb = controller.climb_rate * clamp(demand.throttle + demand.rise, -1.0, 1.0)
    usual, gain = rated(gravity), response / 2
    if not controller.armed:
        controller.lift = 1.0
        controller.armed = climb > 0.0 or body.velocity.z < -0.25 * controller.climb_rate
    wanted = clamp(gain * (climb - body.velocity.z) / usual, -0.5, 0.5)
    controller.lift = clamp(controller.lift + clamp(wanted, -0.2, 0.2) * gain / 3 * dt, LANDED, 1.5)
    is_down = controller.lift == LANDED and climb < 0.0 and body.velocity.z > 0.1 * climb
    controller.armed &= demand.powered and not is_down
    if controller.armed:
        body.wake()
    upright = max(body.orientation.up().z, 0.5)
    return body.whole_mass() * usual * max(controller.lift + wanted, 0.3) / upright


def _moment(controller: FlightController, demand: Demand, body: Body, response: float) -> Vec3:
    """The moment that is wanted, in the body's axes: a PD law on tilt, and a P law on yaw rate."""
    ahead = body.orientation.forward().across(UP).unit()
    lean = UP.cross(ahead) * demand.roll - ahead * demand.pitch
    lean *= tan(controller.max_tilt) / max(lean.length(), 1.0)
    tilt = UP.cross(body.orientation.unrotate((UP + lean).unit()))
    spin = body.orientation.unrotate(body.angular_velocity)
    turning = body.orientation.unrotate(UP) * (demand.steer * controller.max_yaw_rate) - spin
    x, y, _ = tilt * (response * response) - spin.across(body.orientation.unrotate(UP)) * (
        1.8 * response
    )
    return Vec3(x, y, turning.z * min(response / 2, 2.0 / controller.spool_time)).times(
        body.inertia
    )
