"""The test driver: compiled controllers for speed, steering and heading, and a log of each step."""

import math

from jounce import (
    Children,
    Component,
    Entity,
    Lookup,
    Phase,
    Vec3,
    World,
    derived,
    state,
    system,
    systems,
)
from jounce.components import (
    Body,
    Chassis,
    Controls,
    Gearbox,
    SkidSteer,
    Steering,
    Tire,
    Track,
    Turning,
    Wheel,
)
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.record import Record, Service
from jounce.engine.math import UP, clamp, toward, wrap

NEVER = 1e9
FLAT_OUT = 1e6  # m/s: a speed to hold that nothing reaches.


class ProvingDriver(Component):
    """The test driver's commands for one run. Each group of them works one control only."""

    requires = (Chassis,)
    keeps_state_on_respawn = True

    wheelbase: float = derived(0.0, unit="m")
    lock: float = derived(0.0, unit="rad")  # Of the first axle, less that of the last.
    front_bias: float = derived(1.0)  # From 1, for front steering only, to −1.
    half_lock_speed: float = derived(0.0, unit="m/s")
    understeer: float = derived(0.0, unit="rad")  # Gradient, per m/s².
    peak_slip: float = derived(0.0, unit="rad")  # The front tires' slip angle at peak grip.
    origin: Vec3 = state()  # Of the run's own axes.
    mirrored: bool = state(False)  # Its commands are those of a left turn, with the sides swapped.

    # The throttle holds a speed, until it is lifted at some x.
    holds_speed: bool = state(True)
    speed: float = state(FLAT_OUT)
    speed_ramp: float = state(0.0)  # m/s², at which that speed rises.
    lift_at: float = state(NEVER)
    launch_control: bool = state(False)  # It eases off against a wheelie.
    throttle_integral: float = state(0.0)  # The speed controller's integral term.

    # Steering follows a circle, to the left if its radius is positive; or, with none, a line along
    # X. The line may swerve out and back, each by (from x, to x, sideways).
    follows_path: bool = state(True)
    radius: float = state(0.0)
    swerve_out: Vec3 = state((0, 1, 0))
    swerve_back: Vec3 = state((0, 1, 0))
    preview: float = state(0.1)  # s
    curvature_integral: float = state(0.0)  # 1/m: the path controller's integral term, on a circle.

    # Or else steering ramps to a fixed share of lock.
    steer: float = state(0.0)
    steer_rate: float = state(NEVER)

    heading: float = state(0.0)  # For what turns without steered wheels.
    press_force: float = state(0.0)  # N, down on the chassis's centre of mass.
    pressed_body: Entity = state()  # Or else on this body,
    press_point: Vec3 = state()  # at this point from its centre of mass.
    press_rate: float = state(0.0)
    max_press_force: float = state(0.0)


class Sample(Record):
    """One vehicle after one step, in the axes of its run."""

    vehicle: Entity
    x: float
    y: float
    z: float
    speed: float  # Over the ground, whichever way it faces.
    course: float
    heading: float
    yaw_rate: float
    pitch: float
    upright: float  # The cosine of its tilt.
    steer: float  # rad at the road wheels: the first axle's, less the last's.
    locked: int  # Wheels that carry load, and hardly turn.


class SampleLog(Service):
    """The samples of all the runs in a batch, in the order of their steps."""

    samples: Buffer[Sample]


@system(Phase.SETUP)
def shift_automatically(gearbox: Gearbox, driver: ProvingDriver) -> None:
    """Make a manual gearbox shift where an automatic would, as the test driver does."""
    gearbox.automatic = True


@system(Phase.SETUP)
def calibrate_driver(
    driver: ProvingDriver,
    corners: Children[tuple[Wheel, Tire]],
    steered: Children[tuple[Wheel, Steering]],
    gravity: float = EARTH,
    tracks: Children[Track] = (),
) -> None:
    """Derive the driver's single-track model from the first and last axles, but for what trails.

    The understeer gradient is K = (1/C_front − 1/C_rear) / g, where C is cornering stiffness for
    each unit of load. Oversteer counts as 0.
    """
    own = {wheel.axle_number for wheel, _ in corners if not wheel.nested_body}
    last = max(own if len(own) > 1 else (wheel.axle_number for wheel, _ in corners), default=0)
    if last == 0:
        return
    (front, front_tire), (rear, rear_tire) = (
        next(corner for corner in corners if corner[0].axle_number == axle) for axle in (0, last)
    )
    locks = {wheel.axle_number: steering.max_angle for wheel, steering in steered}
    driver.wheelbase, driver.lock = (
        front.on_vehicle().x - rear.on_vehicle().x,
        locks.get(0, 0) - locks.get(last, 0),
    )
    if tracks and (fixed := [w.on_vehicle().x for w, _ in corners if w.axle_number not in locks]):
        driver.wheelbase = front.on_vehicle().x - math.fsum(fixed) / len(fixed)  # To their middle.
    driver.front_bias = (locks.get(0, 0) + locks.get(last, 0)) / (driver.lock or 1.0)
    driver.half_lock_speed = next((steering.half_lock_speed for _, steering in steered), 0.0)
    gradient = 1 / front_tire.cornering_stiffness - 1 / rear_tire.cornering_stiffness
    driver.understeer = max(gradient, 0.0) / rated(gravity)
    driver.peak_slip = 2 * front_tire.side_grip / front_tire.cornering_stiffness


@system(Phase.INPUT)
def control_speed(driver: ProvingDriver, controls: Controls, body: Body, dt: float) -> None:
    """Hold the commanded speed with a PI controller on the throttle."""
    if not driver.holds_speed:
        return
    driver.speed += driver.speed_ramp * dt
    speed_error = driver.speed - body.velocity.length()
    driver.throttle_integral = clamp(driver.throttle_integral + 0.6 * speed_error * dt, 0.0, 1.0)
    # With no throttle at all, a slow car would put its own brakes on.
    controls.throttle = clamp(driver.throttle_integral + 0.6 * speed_error, 1e-3, 1.0)
    if driver.launch_control:
        wheelie = body.orientation.forward().z - body.velocity.unit().z
        wheelie -= 0.3 * body.angular_velocity.dot(body.orientation.left())
        if body.forward_speed() > 0.5:
            controls.throttle *= clamp(2.0 - wheelie / 0.12, 1e-3, 1.0)
    if body.position.x - driver.origin.x > driver.lift_at:
        driver.holds_speed, controls.throttle = False, 0.0


@system(Phase.INPUT)
def control_steering(
    driver: ProvingDriver, controls: Controls, body: Body, dt: float, gravity: float = EARTH
) -> None:
    """Steer along the commanded path, or ramp to a fixed share of lock.

    On a path, δ = L·(κ + gain·(κ − r/v)) + K·v²·κ: the single-track model, with feedback from the
    yaw rate r. The curvature κ is the path's, plus PD feedback on the lateral error; PID on a
    circle.
    """
    if driver.lock == 0.0 or controls.fly:
        return
    if not driver.follows_path:
        controls.steer = toward(controls.steer, driver.steer, driver.steer_rate * dt)
        return
    length = driver.wheelbase
    speed = max(body.velocity.length(), math.sqrt(length))
    # Errors die away like a damped spring: in a few lengths when slow, and in a second when fast.
    bandwidth = min(0.5 * speed / length, 4.0 / length**0.5, 4.0)
    curvature, error, error_rate = _path_error(driver, body)
    curvature -= (bandwidth * bandwidth * error + 1.6 * bandwidth * error_rate) / speed**2
    if driver.radius != 0.0:
        driver.curvature_integral -= 0.2 * bandwidth**3 * error / speed**2 * dt
        curvature += driver.curvature_integral
    yaw_error = curvature - body.angular_velocity.z / speed
    yaw_gain = clamp(speed * speed / (8.0 * rated(gravity) * length), 0.3, 2.5)
    angle = length * (curvature + yaw_gain * yaw_error)
    angle += driver.understeer * speed * speed * curvature
    # More lock than takes the steered tires a little past their peak would only scrub.
    kinematic = length * body.angular_velocity.z / speed
    sideslip = driver.front_bias * body.velocity.dot(body.orientation.left()) / speed
    slip_limit = 2.0 * driver.peak_slip + 2.0 * length * length / speed**2
    low, high = (kinematic, kinematic / 2) if driver.mirrored else (kinematic / 2, kinematic)
    angle = clamp(angle, low + sideslip - slip_limit, high + sideslip + slip_limit)
    if driver.half_lock_speed > 0.0:
        angle *= 1.0 + (body.forward_speed() / driver.half_lock_speed) ** 2
    # From lock to lock in a third of a second is as quick as hands go.
    controls.steer = toward(controls.steer, clamp(angle / driver.lock, -1.0, 1.0), 6.0 * dt)


def _path_error(driver: ProvingDriver, body: Body) -> tuple[float, float, float]:
    """The path's curvature just ahead, how far left of it the vehicle is, and that error's rate."""
    position, velocity = body.position - driver.origin, body.velocity
    if driver.radius != 0.0:
        inward = Vec3(-position.x, driver.radius - position.y, 0.0)
        side = math.copysign(1.0, driver.radius)
        error = driver.radius - side * inward.length()
        return 1.0 / driver.radius, error, side * velocity.dot(inward.unit())
    here = _swerve(driver.swerve_out, position.x) + _swerve(driver.swerve_back, position.x)
    x, curvature = position.x + driver.preview * velocity.x, 0.0
    for offset in (-0.06, -0.02, 0.02, 0.06):  # Averaged, so that the steering is smooth.
        ahead = x + offset * velocity.x
        curvature += (_swerve(driver.swerve_out, ahead) + _swerve(driver.swerve_back, ahead)).z / 4
    return curvature, position.y - here.x, velocity.y - here.y * velocity.x


def _swerve(swerve: Vec3, x: float) -> Vec3:
    """A swerve of half a cosine wave, at some x: y, and its first and second derivatives."""
    length = max(swerve.y - swerve.x, 1.0)
    share, wave, half = (x - swerve.x) / length, math.pi / length, swerve.z / 2
    phase = math.pi * clamp(share, 0.0, 1.0)
    within = clamp(20.0 * min(share, 1.0 - share) + 0.5, 0.0, 1.0)
    cosine, sine = math.cos(phase), math.sin(phase)
    return Vec3(1.0 - cosine, wave * sine, within * wave * wave * cosine) * half


@system(Phase.INPUT)
def control_heading(
    driver: ProvingDriver,
    controls: Controls,
    body: Body,
    turning: Turning | None,
    skid: SkidSteer | None = None,
) -> None:
    """Turn a craft to the commanded heading, by its view or by `steer`.

    By `steer` it turns no faster than it could stop: ω² = 2·α·angle.
    """
    controls.view_heading = driver.heading
    if turning is not None and driver.lock == 0.0:
        angle = wrap(driver.heading - body.orientation.heading())
        rate = min(math.sqrt(turning.torque / body.inertia.z * abs(angle)), 4.0 * abs(angle))
        controls.steer = clamp(math.copysign(rate, angle) / turning.max_rate, -1.0, 1.0)
    elif skid is not None and driver.lock == 0.0 and not controls.fly:
        angle = wrap(driver.heading - body.orientation.heading())
        controls.steer = clamp(4.0 * angle, -1.0, 1.0) if abs(angle) > 0.01 else 0.0


@system(Phase.FORCES)
def press_chassis(
    driver: ProvingDriver, chassis: Chassis, body: Body, bodies: Lookup[Body], dt: float
) -> None:
    """Push down on the chassis or another body, with a force that ramps up to its limit."""
    driver.press_force = min(driver.press_force + driver.press_rate * dt, driver.max_press_force)
    if driver.pressed_body in bodies:
        other = bodies[driver.pressed_body]
        other.push(UP * -driver.press_force, other.point(other.center_of_mass + driver.press_point))
    elif driver.press_force > 0.0:
        body.push(UP * -driver.press_force, body.point(chassis.center_of_mass))


@system(Phase.REACT)
def log_sample(driver: ProvingDriver, body: Body, wheels: Children[Wheel], log: SampleLog) -> None:
    """Append the vehicle's state after this step to the log."""
    last, locked, front, rear, fronts, rears = 0, 0, 0.0, 0.0, 0, 0
    for wheel in wheels:
        last = max(last, wheel.axle_number)
        locked += wheel.load > 0.0 and wheel.spin * wheel.radius < 0.5 * wheel.ground_speed
    for wheel in wheels:
        if wheel.axle_number == 0:
            front, fronts = front + wheel.steer, fronts + 1
        elif wheel.axle_number == last:
            rear, rears = rear + wheel.steer, rears + 1
    position, velocity, orientation = body.position - driver.origin, body.velocity, body.orientation
    log.samples.append(
        Sample(
            vehicle=body.entity,
            x=position.x,
            y=position.y,
            z=position.z,
            speed=velocity.length(),
            course=math.atan2(velocity.y, velocity.x),
            heading=orientation.heading(),
            yaw_rate=body.angular_velocity.z,
            pitch=-math.asin(clamp(orientation.forward().z, -1.0, 1.0)),
            upright=orientation.up().z,
            steer=front / max(fronts, 1) - rear / max(rears, 1),
            locked=locked,
        )
    )


def plugin(world: World) -> None:
    """Add the test driver's component and systems to a world."""
    world.register(ProvingDriver)
    for each in (shift_automatically, calibrate_driver, press_chassis, log_sample):
        world.add_system(each)
    for control in (control_speed, control_steering, control_heading):
        world.add_system(control, before=systems.read_controls)
