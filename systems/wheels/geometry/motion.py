"""Moves a hub along its path."""

from jounce.components import Body, HubPath, Wheel
from jounce.components.wheels.hub_path import CarrierPose
from jounce.engine.ecs.system import Lookup, Parent, Phase, system
from jounce.engine.math import wrap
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
    cross = path.find_pose(pose, wheel.travel, other_travel, wheel.steer)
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
