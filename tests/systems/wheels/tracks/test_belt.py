import math

import pytest
from pytest import approx
from tracked import hold_speed, loose_track, road_wheels, tank, trench

import jounce
from jounce import ContentError
from jounce.components import Body, Collider, Idler, Mount, Plane, Track, Wheel
from jounce.systems import (
    bear_on_belt,
    fit_track,
    link_wheels,
    mount_idler,
    move_belt,
    move_wheel,
    start_belt,
)
from jounce.testing import Rig
from rigs import drive, level, start, thing

LENGTH = 6.4  # m, of the tank over its idlers.


def test_a_belt_takes_its_figures_from_its_wheels_and_an_idler_extends_the_bounds():
    wheels = road_wheels(width=0.4)
    rig = Rig(*loose_track(*wheels, idler=(3, 0, 0)), systems=[mount_idler, fit_track])
    assert (rig.get(Track).width, rig.get(Track).mass) == (0.4, 40)
    assert rig.get(Body).extent.x > 3 + rig.get(Idler).radius


def test_a_placed_belt_runs_at_its_bodys_speed():
    track = Track()
    start_belt(track, Body(velocity=(7, 0, 0)))
    assert track.speed == 7


def test_a_belt_brings_wheels_of_any_size_to_one_rim_speed_and_keeps_their_momentum():
    large, small = Wheel(radius=0.5, inertia=5), Wheel(radius=0.25, inertia=1.25)
    rig = Rig(*loose_track(large, small, mass=60))
    large.spin = 20  # Each wheel is as 20 kg at its rim, and this one has 10 m/s.
    rig.hold(rig.get(Body))

    rig.run(link_wheels, move_wheel, move_belt, steps=10)

    track = rig.get(Track)
    assert [track.speed, large.spin * 0.5, small.spin * 0.25] == approx([2, 2, 2], rel=0.01)
    assert track.distance == approx(2 * 10 / 120, rel=0.02)


@pytest.mark.parametrize("x", [0, 0.3, -0.2])
@pytest.mark.parametrize("tilt", [45, 30])
def test_an_edge_between_two_wheels_loads_them_by_the_lever_rule(x, tilt):
    front, rear = road_wheels()
    rig = Rig(*loose_track(front, rear, stiffness=1e5))
    body, angle = rig.get(Body), math.radians(tilt)
    crest = body.point(jounce.Vec3(x, 0, -1.5 + 0.05))  # The belt has 1 cm of slack.
    corner = jounce.Vec3(math.sin(angle) - math.cos(angle), 0, math.sin(angle) + math.cos(angle))
    rig.add(Collider(box=(1, 1, 1)), Mount(position=crest - corner / 2, rotation=(0, angle, 0)))
    rig.hold()

    rig.run(link_wheels, bear_on_belt, move_belt, steps=3)

    load = rig.get(Track).load
    assert load == approx(1e5 * 0.04, rel=0.1)
    assert [rig.force(front), rig.force(rear)] == approx(
        [load * (1 + x) / 2, load * (1 - x) / 2], rel=0.03
    )


def test_level_ground_meets_only_the_wheels_and_a_wall_meets_the_idler():
    rig = Rig(*loose_track(*road_wheels(), idler=(2, 0, -0.5), stiffness=1e5))
    origin = rig.get(Body).point(jounce.Vec3(0, 0, 0))
    rig.add(Plane(), Mount(position=origin - (0, 0, 1.5)))
    rig.hold()
    rig.run(link_wheels, bear_on_belt, move_belt)
    assert rig.get(Track).load == 0

    rig.add(Collider(box=(2, 2, 4)), Mount(position=origin + jounce.Vec3(3.3 - 0.02, 0, 0)))
    rig.run(link_wheels, bear_on_belt, move_belt, steps=3)
    assert rig.force(rig.get(Body)).x == approx(-1e5 * 0.02, rel=0.1)


@pytest.mark.parametrize(
    ("scale", "speed", "rate"), [(1, 1, 120), (1, 3, 60), (1, 12, 120), (0.2, 1, 120), (2, 2, 240)]
)
def test_the_tank_crosses_a_trench_a_third_of_its_length(scale, speed, rate):
    length = LENGTH * scale
    world, vehicle = start(tank(scale=scale), trench(length / 3, length), speed, rate)
    body, tracks = world.get(vehicle, Body), world.children(vehicle, Track)
    height = body.position.z

    def read():
        return body.position.z, tracks[0].load

    heights, loads = zip(
        *hold_speed(world, vehicle, speed, 2.4 * length / speed, read), strict=True
    )

    assert body.position.x > 2 * length and min(heights) > height - 0.15 * scale
    assert max(loads) > 0.1 * body.whole_mass() * 9.81


def test_the_tank_climbs_a_step_of_twice_the_height_of_its_hubs():
    world, vehicle = start("tank", level(step=thing((26, 0, 0.4), Collider={"box": [40, 20, 0.8]})))
    hold_speed(world, vehicle, 1.5, 9)
    assert world.get(vehicle, Body).position.x > 10


@pytest.mark.parametrize("surface", ["asphalt", "dirt"])
def test_the_tank_stands_on_30_degrees_and_climbs_them(surface):
    world, vehicle = start("tank", level(surface, slope=30))
    parked = drive(world, vehicle, 3).position
    assert (drive(world, vehicle, 2).position - parked).length() < 0.005
    assert drive(world, vehicle, 8, throttle=1).position.z > parked.z + 3


def test_one_driven_wheel_pulls_with_the_grip_of_the_whole_belt():
    names = "first", "second", "third", "fourth", "fifth"
    idle = {name: thing(Wheel={"driven": False}) for name in names}
    world, vehicle = start(tank(children={"track": {"children": idle}}), level("ice"))
    body = drive(world, vehicle, 1, throttle=1)
    before = body.velocity.x
    assert drive(world, vehicle, 1).velocity.x - before == approx(0.1 * 1.1 * 0.95 * 9.81, rel=0.06)


def test_it_goes_on_when_a_wheel_or_an_idler_is_lost():
    world, vehicle = start("tank", speed=5)
    for kind in (Wheel, Idler):
        world.despawn(world.children(vehicle, kind)[0].entity)
        assert drive(world, vehicle, 0.5, throttle=0.5).forward_speed() > 4
    assert world.children(vehicle, Track)[0].speed > 4


def test_tracks_drive_a_body_that_is_jointed_to_the_vehicle():
    wheels = {n: thing((x, 0, 0), Wheel={"driven": True}) for n, x in (("a", 0.8), ("b", -0.8))}
    belt = thing((0, 0.8, -0.5), Track={}) | {"mirror": True, "children": wheels}
    box = thing((-1.8, 0, 0), Collider={"box": [2.6, 1.2, 0.6]})
    rear = thing((-1.7, 0, 0), Body={"mass": 900}, Hinge={})
    rear["children"] = {"box": box, "track": belt | {"position": [-1.8, 0.8, -0.5]}}
    front = thing(Chassis={"mass": 900, "size": [2.6, 1.2, 0.6]}, DirectDrive={}, SkidSteer={})
    world, vehicle = start(front | {"children": {"track": belt, "rear": rear}})

    body = drive(world, vehicle, 3, throttle=0.3)
    speeds = [each.speed for each in world.children(vehicle, Track)]
    assert speeds == approx([body.velocity.x] * 4, rel=0.03) and body.velocity.x > 3
    assert drive(world, vehicle, 2, throttle=0.1, steer=0.5).angular_velocity.z > 0.05


WHEEL = thing((1, 0, -1), Wheel={})


@pytest.mark.parametrize(
    ("part", "words"),
    [
        (thing(Track={}), "needs two wheels"),
        (thing((1, 0, 0), Idler={}), "give its parent a `Track`"),
        (
            thing(Track={}) | {"children": {"a": WHEEL | {"position": [1, 1, -1], "mirror": True}}},
            "must be in line",
        ),
        (
            thing(Track={})
            | {"children": {"a": WHEEL, "b": thing(Body={}, Weld={}) | {"children": {"c": WHEEL}}}},
            "on one body",
        ),
    ],
)
def test_a_track_that_cannot_work_is_refused(part, words):
    with pytest.raises(ContentError, match=words):
        jounce.World().spawn(thing(Chassis={}) | {"children": {"part": part}})
