import math

import pytest
from tracked import rover, tank

import jounce
from jounce.components import Autopilot, Body, Controls, DirectDrive, Mount, SkidSteer, Wheel
from jounce.systems import drive_skid_steer
from jounce.testing import Rig


@pytest.mark.parametrize(("aim", "side", "goes"), [((30, 3), 1, True), ((-30, -3), -1, False)])
def test_it_steers_for_an_aim_ahead_and_stops_to_turn_for_one_behind(aim, side, goes):
    places = [(x, y, -0.5) for x in (1, -1) for y in (1, -1)]
    wheels = ([Wheel(driven=True), Mount(position=each)] for each in places)
    rig = Rig(SkidSteer(), DirectDrive(), Autopilot(), *wheels)
    rig.get(Autopilot).aim, rig.get(Autopilot).wanted_speed = (*aim, 0), 5
    rig.run(drive_skid_steer)
    controls = rig.get(Controls)
    assert controls.steer * side > 0 and (controls.throttle > 0) == goes


@pytest.mark.parametrize("vehicle", [tank(), rover("ElectricMotor")], ids=["tank", "rover"])
def test_it_turns_round_and_follows_waypoints_and_stops_at_the_last(vehicle):
    world, points = jounce.World("flat"), [(-30, 0), (-30, 40), (30, 40), (0, 10)]
    entity = world.spawn(vehicle)
    world.attach(entity, Autopilot(waypoints=points, loop=False, speed=9))
    body, path = world.get(entity, Body), []
    for _ in range(200):
        world.step(24)
        path.append(body.position[:2])
    assert all(min(math.dist(point, each) for each in path) < 7 for point in points)
    assert math.dist(path[-1], points[-1]) < 4 and body.velocity.length() < 0.05
