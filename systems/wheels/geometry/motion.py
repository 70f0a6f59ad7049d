"""Moves a hub along its path."""

import math

from jounce.components import Body, HubPath, Wheel
from jounce.components.wheels.hub_path import CarrierPose
from jounce.engine.ecs.system import Lookup, Parent, Phase, system
from jounce.engine.elementary import atan2
from jounce.engine.math import FORWARD, UP, ZERO, Vec3, clamp, turn, wrap
from jounce.systems.wheels.hub import camber_and_toe


@system(Phase.CONTROL)
def steer_on_path(path: HubPath, wheel: Wheel, body: Parent[Body], wheels: Lookup[Wheel]) -> None:
    """Place a hub on its path at this step's steering angle, and read the path's slopes there."""
    if not body.asleep:
        place_hub(path, wheel, wheels.get(path.partner))


@system(Phase.INTEGRATE)
def follow_path(path: HubPath, wheel: Wheel, body: Parent[Body], wheels: Lookup[Wheel]) -> None:
    """Place a hub on its path at its new travel, which gives the wheel its camber and toe."""
    if not body.asleep:
        place_hub(path, wheel, wheels.get(path.partner))


def place_hub(path: HubPath, wheel: Wheel, other: Wheel | None) -> None:
    """Give a wheel its pose, and its path the slopes there. `other` shares its solid axle."""
    other_travel, other_speed = wheel.travel, 0.0
    if other is not None:
        other_travel, other_speed = other.travel, other.travel_speed
    pose = CarrierPose()
    cross = find_pose(pose, path, wheel.travel, other_travel, wheel.steer)
    path.cross_slope, path.cross_twist = cross
    path.slope, path.twist = pose.slope, pose.twist
    path.steer_slope, path.steer_twist = pose.steer_slope, pose.steer_twist
    wheel.path_offset, wheel.axle = pose.offset, pose.rotation.rotate(path.rest_axle)
    wheel.camber, toe = camber_and_toe(wheel.axle, path.side)
    wheel.toe = wrap(toe + path.side * wheel.steer)
    turning = path.twist * wheel.travel_speed + path.cross_twist * other_speed
    if not path.outboard_drive:  # Or else `spin` is measured against the carrier.
        turning = turning.across(wheel.axle)
    patch = wheel.normal.across(wheel.axle).unit() * -wheel.radius
    scrub = path.slope * wheel.travel_speed + path.cross_slope * other_speed + turning.cross(patch)
    wheel.scrub_x, wheel.scrub_y = scrub.x, scrub.y


def find_pose(
    pose: CarrierPose, path: HubPath, travel: float, other_travel: float, steer: float
) -> tuple[Vec3, Vec3]:
    """Fill a blank pose of a carrier. Returns its slope and twist over the other wheel's travel."""
    table, side = path.table, path.side
    if path.track == 0.0:
        other_travel = travel
    table.read(pose, (travel + other_travel) / 2, steer, side)
    within = clamp(steer * side, table.steers[0], table.steers[len(table.steers) - 1]) * side
    if steer != within:  # Beyond the table, it steers about Z.
        pose.rotation = turn(UP * (steer - within)) * pose.rotation
        pose.steer_slope, pose.steer_twist = ZERO, UP
    if path.track == 0.0:
        return ZERO, ZERO
    # The table gives a solid axle's bounce. It then rolls about its roll centre, by
    # sin φ = (left travel − right travel) / track, and steers by φ × roll steer.
    sine = clamp(side * (travel - other_travel) / path.track, -0.99, 0.99)
    cosine = math.sqrt(1.0 - sine * sine)
    roll = atan2(sine, cosine)
    yawed = turn(UP * (-path.roll_steer * roll))
    rolled = yawed * turn(FORWARD * roll)
    arm = Vec3(0.0, side * path.track / 2, -path.roll_height)
    swung = rolled.rotate(arm)
    twist = (yawed.forward() - UP * path.roll_steer) * (side / (path.track * cosine))
    slope, bounce = twist.cross(swung).across(UP), rolled.rotate(pose.twist) / 2
    half = pose.slope / 2
    pose.offset += (swung - arm).across(UP)
    pose.rotation = rolled * pose.rotation
    pose.slope, pose.twist = half + slope, bounce + twist
    pose.steer_slope = rolled.rotate(pose.steer_slope)
    pose.steer_twist = rolled.rotate(pose.steer_twist)
    return half - slope, bounce - twist
