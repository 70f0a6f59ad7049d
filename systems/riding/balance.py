"""Balance by steering.

A bike is an inverted pendulum of length l, on tires that are steered to a sideways acceleration a:

    l·φ″ = g·sin φ − a·cos φ

So a rider leans to the left by first steering to the right. Times here are in units of
`Rider.fall_time`, √(l/g), and so suit any size of bike and any gravity.
"""

import math

from jounce.components import Body, Chassis, Demand, Joint, Rider, Tire, Wheel
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.system import Lookup, Phase, system
from jounce.engine.elementary import asin, atan, atan2, cos, sin
from jounce.engine.math import UP, Vec3, clamp, toward

FALLEN = 0.3  # The cosine of the tilt from the ground's normal at which a rider gives up.
TRUSTED_GRIP = 0.5  # A rider counts on this share of asphalt's grip, and so falls on ice.
LEAN_RATE = 0.4  # rad in each fall time, at most.
MOST_ERROR = 0.15  # rad by which the wanted lean may lead the lean.
# Gains: in g for each radian of error, and for its rate; and the rate at which `trim` learns.
STIFFNESS, DAMPING, LEARNING = 5.0, 3.3, 0.2
YAW_DAMPING = 1.2
SLIP_SHARE = 0.6  # Of the tires' slip angles, that it allows for. All would leave weave undamped.
LEAST_SLIDE = 0.06  # A slip angle that is less than this is not felt, however stiff the tire.
REACTION_TIME = 0.06  # Of the hands.


@system(Phase.PLACE)
def mount_bike(rider: Rider, body: Body) -> None:
    """Start a rider that has been placed at its bike's lean and speed, with nothing learnt."""
    rider.lean = rider.wanted_lean = _lean_of(body)
    rider.speed, rider.grip, rider.foot, rider.fallen = body.forward_speed(), 1.0, 0, False
    rider.slowing = rider.lean_rate = rider.wanted_rate = rider.steer = rider.trim = 0.0


@system(Phase.CONTROL)
def sense_bike(
    rider: Rider, body: Body, bodies: Lookup[Body], wheels: Lookup[Wheel], dt: float
) -> None:
    """Measure what a rider feels: the lean, the pitch, the speed and the surface's grip."""
    front, rear, turn = wheels.get(rider.front), wheels.get(rider.rear), body.orientation
    if body.asleep or front is None or rear is None:
        rider.fallen |= not body.asleep
        return
    beat, normal, touching = rider.fall_time, UP, rear if rear.ground != 0 else front
    speed = body.velocity.dot(_heading_of(body))
    if touching.ground != 0:
        carrier = bodies[touching.nested_body if touching.nested_body != 0 else body.entity]
        normal, speed = carrier.orientation.rotate(touching.normal), touching.ground_speed
    rate = -body.angular_velocity.dot(_heading_of(body))
    rider.lean, rider.lean_rate, rider.lean_change = _lean_of(body), rate, rate - rider.lean_rate
    rider.pitch = asin(clamp(turn.forward().dot(normal), -1.0, 1.0))
    rider.pitch_rate = -body.angular_velocity.dot(turn.left().across(UP).unit())
    rider.fallen = turn.up().dot(normal) < FALLEN
    rider.slowing += ((rider.speed - speed) / dt - rider.slowing) * dt / (dt + 0.5 * beat)
    rider.speed = speed
    grip = clamp(min(front.surface_grip, rear.surface_grip), TRUSTED_GRIP, 1.0)
    rider.grip = toward(rider.grip, grip, dt / beat * (1.0 if grip < rider.grip else 0.1))


@system(Phase.CONTROL)
def choose_lean(
    rider: Rider, demand: Demand, body: Body, dt: float, gravity: float = EARTH
) -> None:
    """Move the lean that a rider wants smoothly to what `steer` asks for.

    Full `steer` is `max_lean`, or less if the surface or the speed just ahead would not hold that.
    """
    if body.asleep:
        return
    beat = rider.fall_time
    rider.steer = toward(rider.steer, demand.steer, dt / beat)
    soon = max(rider.speed - 2.0 * beat * max(rider.slowing, 0.0), 0.0)
    gap = demand.steer * rider.most_lean(soon, rated(gravity)) - rider.wanted_lean
    rate = clamp(gap, -LEAN_RATE, LEAN_RATE) / beat
    # It waits for a bike that cannot follow, as in a wheelie.
    behind = (rider.wanted_lean - rider.lean) * math.copysign(1.0 / MOST_ERROR, rate)
    rate *= clamp(2.0 - 2.0 * behind, 0.0, 1.0)
    rider.wanted_rate += (rate - rider.wanted_rate) * dt / (dt + 0.25 * beat)
    rider.wanted_lean += rider.wanted_rate * dt


@system(Phase.CONTROL)
def countersteer(
    rider: Rider,
    chassis: Chassis,
    demand: Demand,
    body: Body,
    bodies: Lookup[Body],
    joints: Lookup[Joint],
    wheels: Lookup[Wheel],
    tires: Lookup[Tire],
    dt: float,
    gravity: float = EARTH,
) -> None:
    """Turn the handlebars, by a motor on the fork's hinge, to bring a bike to the wanted lean.

    The acceleration a is what balances the lean, plus PID feedback on its error. The angle for it
    is δ = L·a/v², plus the front tire's slip angle less the rear's, with feedback from the yaw rate
    that damps weave. Too slow to balance, it just steers.
    """
    joint, front = joints.get(rider.hinge), wheels.get(rider.front)
    if body.asleep or joint is None or front is None or rider.rear not in tires:
        return
    if rider.fallen or joint.parted or not (chassis.piloted and demand.powered):
        rider.trim = 0.0
        return
    g, length, beat, tire = rated(gravity), rider.wheelbase, rider.fall_time, tires[rider.front]
    pace, rear_slip = math.sqrt(g * length), tires[rider.rear].side_slip
    speed, yaw_rate = max(rider.speed, 0.3 * pace), body.angular_velocity.z
    wanted = g * _acceleration(rider, front, 1.5 * tire.side_grip * front.surface_grip, dt)

    grip = g * max(front.surface_grip, 0.05)  # A surface scales all of a tire's force.
    stiffness = tire.cornering_stiffness * grip
    slip = (wanted - grip * tire.camber_stiffness * sin(rider.lean)) / stiffness
    angle = atan(length * wanted / (speed * speed)) + SLIP_SHARE * (slip + rear_slip)
    angle += YAW_DAMPING * length * (wanted / speed - yaw_rate) / (beat * stiffness)
    rolling = atan(length * yaw_rate / speed + rear_slip)  # In the air, so as to land without slip.
    angle = rolling + (angle - rolling) * clamp(4.0 * front.load / front.rest_load, 0.0, 1.0)
    walking = clamp((0.7 - rider.speed / pace) / 0.3, 0.0, 1.0)
    angle += (rider.steer * atan(rider.tightest * length) - angle) * walking

    ahead = _heading_of(body)
    steered = bodies[front.nested_body].orientation.rotate(front.axle).cross(UP)
    error = clamp(angle, -1.2, 1.2) - atan2(ahead.cross(steered).z, ahead.dot(steered))
    if error * tire.side_force > 0.0 and walking < 1.0:  # Past its peak, the tire would give less.
        sliding = min(tire.saturation, abs(tire.side_slip) / LEAST_SLIDE)
        error *= clamp(3.0 * (1.0 - sliding), -0.3, 1.0)
    # The centre of mass is ahead of the rear tire, and so feels a + (setback / v)·a′.
    lag = max(min(rider.setback / speed, beat), REACTION_TIME * beat, dt)
    joint.motor_speed = error * cos(rider.lean) / (rider.upright * lag)
    joint.motor_low, joint.motor_high = -rider.steering_torque, rider.steering_torque


def _acceleration(rider: Rider, front: Wheel, grip: float, dt: float) -> float:
    """The sideways acceleration to steer for, in g. It updates the rider's `trim`.

    That learns only from the feedback that the lean does not answer, so a swerve leaves it alone.
    """
    beat, upright = rider.fall_time, max(cos(rider.lean), 0.5)
    feedback = STIFFNESS * (rider.lean - rider.wanted_lean)
    feedback += DAMPING * beat * (rider.lean_rate - 0.8 * rider.wanted_rate)
    wanted = rider.balance(rider.lean) + feedback / upright + rider.trim
    if front.load > 0.3 * front.rest_load and abs(wanted) < grip and rider.foot == 0:
        rider.trim += LEARNING * (feedback * dt / beat + beat * rider.lean_change) / upright
    else:
        rider.trim -= rider.trim * dt / (dt + 2.0 * beat)
    return clamp(wanted, -grip, grip)


def _lean_of(body: Body) -> float:
    return asin(clamp(-body.orientation.left().z, -1.0, 1.0))


def _heading_of(body: Body) -> Vec3:
    """The level direction in which a body's wheels roll."""
    return body.orientation.left().cross(UP).unit()
