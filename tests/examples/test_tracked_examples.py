"""The half-track and the excavator do what they are for."""

from pathlib import Path

import pytest
from pytest import approx
from tracked import hold_speed

import jounce
from jounce.components import Body, Hinge, Track
from rigs import drive, level, start, thing

EXAMPLES = Path(jounce.__file__).parent / "examples"


def test_the_half_track_turns_tighter_for_its_tracks_and_climbs_dirt():
    radii = []
    for remove in ([], ["SkidSteer"]):
        world, car = start({"extends": str(EXAMPLES / "half_track.yaml"), "remove": remove})
        body = drive(world, car, 0, steer=1)
        hold_speed(world, car, 3, 6)
        radii.append(body.forward_speed() / body.angular_velocity.z)
    assert 6 < radii[0] < 8 and radii[1] > 1.1 * radii[0]
    world, car = start(EXAMPLES / "half_track.yaml", level("dirt", slope=20))
    assert drive(world, car, 6, throttle=1).position.x > 10


@pytest.mark.parametrize(
    ("control", "joint"),
    [("strafe", "house"), ("aux1", "boom"), ("aux2", "stick"), ("rise", "bucket")],
)
def test_each_control_works_one_joint_of_the_excavator(control, joint):
    world, digger = start(EXAMPLES / "excavator.yaml")
    drive(world, digger, 1, **{control: 1})
    drive(world, digger, 1, **{control: 0})
    moved = [each.entity for each in world.children(digger, Hinge) if abs(each.angle) > 0.02]
    assert moved == [world.find(joint, digger)] and world.get(moved[0], Hinge).angle > 0.2


def test_the_excavator_carries_a_load_in_its_bucket_and_tips_it_out_to_one_side():
    world, digger = start(EXAMPLES / "excavator.yaml")
    drive(world, digger, 2.45, rise=1)  # The bucket curls until it is open upward.
    bucket = world.get(world.find("bucket", digger), Body)
    drive(world, digger, 0.5, rise=0)
    rock = thing(Body={"mass": 300}, Collider={"box": [0.4, 0.4, 0.4]})
    load = world.get(world.spawn(rock, bucket.point(jounce.Vec3(0.5, 0, 0))), Body)
    drive(world, digger, 3, strafe=1)
    drive(world, digger, 1, strafe=0)
    assert load.position.z > 1 and load.position.y > 3
    drive(world, digger, 5, rise=-1)
    assert load.position.z < 0.3 and load.position.y > 3
    drive(world, digger, 3, rise=0, throttle=1)
    assert [each.speed for each in world.children(digger, Track)] == approx([2, 2], rel=0.05)
