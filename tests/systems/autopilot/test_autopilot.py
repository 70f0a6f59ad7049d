import math
from pathlib import Path

import pytest

import jounce
from jounce import Ground
from jounce.components import (
    Autopilot,
    Body,
    Chassis,
    Collider,
    Controls,
    Copter,
    Dice,
    Mount,
    Plane,
    Road,
    Steering,
    Thruster,
    Wheel,
)
from jounce.events import Collision
from jounce.systems import avoid_obstacles, drive_car, drive_hovercraft, find_way, fly_by_itself
from jounce.testing import Rig
from rigs import drive, level, start, thing, variant

TRACKS = Path(__file__).parents[4] / "shared" / "reference" / "tracks"
CARS = ["sedan", "hatchback", "drift_coupe", "supercar", "raider", "monster_truck", "truck"]
CARS += ["race_car", "offroader", "electric"]
MOTORISED = [*CARS, "hovercraft", "copter", "flying_car"]
STRAIGHT = thing(Road={"points": [[-20, 0], [600, 0]], "width": 12})


def piloted(base="sedan", **fields):
    return variant(base, Autopilot=fields)


def lap(world, car):
    """Drive one lap. Returns whether the vehicle's centre stayed on the road."""
    route, pilot, body = world.all(Road)[0].route, world.get(car, Autopilot), world.get(car, Body)
    on_road = True
    while pilot.progress < route.length:
        world.step(12)
        on_road &= route.covers(body.position)
        assert world.time < route.length / 9
    return on_road


def test_loose_it_slows_for_a_bend_as_its_grip_demands():
    ring = [
        [50 * math.cos(n * math.tau / 200), 50 * math.sin(n * math.tau / 200)] for n in range(200)
    ]
    road = Road(entity=1, points=ring, closed=True)
    pilot = Autopilot(daring=0.5, cornering=9, speed=50)
    find_way(pilot, Body(position=(50, 0, 0)), Dice(), {road.entity: road}, 0.01)
    assert pilot.wanted_speed == pytest.approx(math.sqrt(0.5 * 9 * 50), rel=0.01)
    assert pilot.aim.y > 3 and pilot.aim.length() == pytest.approx(50, abs=0.1)


def test_loose_it_slows_for_what_it_cannot_pass():
    pilot = Autopilot(waypoints=[[0, 0], [200, 0]], loop=False, speed=40, daring=1, braking=5)
    rig = Rig(pilot, Chassis(size=(4, 2, 2)))
    rig.add(Collider(box=(1, 100, 4)), Mount(position=(20, 0, 0)))
    rig.run(find_way, avoid_obstacles)
    # v² = 2·a·s, on 80 % of its braking, with its nose and a margin left out of the 19.5 m.
    assert pilot.wanted_speed == pytest.approx(math.sqrt(2 * 4 * (19.5 - 1.35 - 2.6)), rel=1e-3)


def test_loose_it_steers_on_the_arc_through_its_aim():
    controls, pilot = Controls(), Autopilot(aim=(6, 2, 0), wanted_speed=5)
    front = [Steering(max_angle=0.5), Mount(position=(1.25, 0, -0.4))]
    Rig(pilot, controls, front, [Wheel(), Mount(position=(-1.25, 0, -0.4))]).run(drive_car)
    assert controls.steer * 0.5 == pytest.approx(math.atan(2.5 * 2 * 2 / 40))
    assert controls.throttle == 1


def test_loose_it_points_a_hovercraft_against_its_slide():
    controls, pilot = Controls(), Autopilot(aim=(20, 0, 0), wanted_speed=10, lock=0, thrust=5)
    drive_hovercraft(pilot, controls, Body(velocity=(10, -3, 0)), [Thruster()], 0.01)
    assert controls.steer > 0 and controls.view_heading > 0.3


def test_loose_it_climbs_to_its_altitude():
    controls, pilot = Controls(fly=True), Autopilot(aim=(0, 20, 0), wanted_speed=10, altitude=6)
    fly_by_itself(
        pilot,
        Copter(),
        controls,
        Body(position=(0, 0, 2), mass=600),
        Ground(planes={1: Plane(entity=1)}),
    )
    assert (controls.rise, controls.strafe, controls.view_heading) == (1, 1, math.pi / 2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "fly"), [*((name, False) for name in MOTORISED), ("flying_car", True)]
)
def test_every_stock_vehicle_laps_the_circuit(name, fly):
    world, car = start(piloted(name), "circuit")
    crashes = []
    world.on(Collision, crashes.append)
    world.get(car, Controls).fly |= fly
    assert lap(world, car)
    assert crashes == []
    assert (world.get(car, Body).position.z > 4) == (fly or name == "copter")


@pytest.mark.skipif(not TRACKS.is_dir(), reason="the reference tracks are not beside this checkout")
@pytest.mark.parametrize("name", ["Monza", "Norisring", "Spa"])
def test_the_sedan_laps_real_circuits_without_leaving_the_road(name):
    world = jounce.World(level("grass", track=thing(Road={"points": TRACKS / f"{name}.csv"})))
    first = world.all(Road)[0].route.segments[0]
    assert lap(
        world,
        world.spawn(piloted(), first.start[:2], math.atan2(first.direction.y, first.direction.x)),
    )


@pytest.mark.parametrize(
    "points",
    [[[30, 30], [80, 30], [80, -40]], [[-60, 0], [-60, 40]], [[200, 0], [0, 10], [0, 100]]],
)
def test_it_takes_its_waypoints_in_order_and_stops_at_the_last(points):
    world, car = start(piloted(waypoints=points, loop=False))
    body, misses = world.get(car, Body), [1e9] * len(points)
    for _ in range(800):
        world.step(12)
        misses = [
            min(miss, math.dist(body.position[:2], point))
            for miss, point in zip(misses, points, strict=True)
        ]
    assert max(misses) < 6
    assert math.dist(body.position[:2], points[-1]) < 3 and body.velocity.length() < 0.01


@pytest.mark.parametrize(
    "other",
    [{"extends": "truck", "position": [150, 0]}, thing((150, 0), Collider={"box": [2, 3, 2]})],
)
def test_it_goes_round_what_stands_on_the_road(other):
    world, car = start(piloted(speed=20), level(road=STRAIGHT, other=other))
    crashes = []
    world.on(Collision, crashes.append)
    assert drive(world, car, 25).position.x > 200
    assert crashes == []


def test_a_mixed_field_races_with_few_knocks():
    world, crashes = jounce.World("circuit"), []
    names = ["truck", "sedan", "hatchback", "raider", "drift_coupe", "supercar"]
    cars = [world.spawn(piloted(name), (-14 * n, 2.5 * (-1) ** n)) for n, name in enumerate(names)]
    world.on(Collision, crashes.append)
    world.step(120 * 150)
    progress = [world.get(car, Autopilot).progress for car in cars]
    assert min(progress) > 1500 and progress[-1] > progress[0] + 200
    assert max((crash.impulse for crash in crashes), default=0) < 4000


def test_it_backs_away_from_a_wall_that_it_has_its_nose_against():
    wall = thing((0, -8.5, 1), Collider={"box": [60, 0.5, 2]})
    world, car = start(piloted(), level(road=STRAIGHT, wall=wall), position=(0, -6), heading=-1.7)
    assert drive(world, car, 25).position.x > 100


def test_with_no_road_it_roams_and_keeps_moving_inside_walls():
    turns = [n * math.pi / 2 for n in range(4)]
    sides = {
        f"w{turn}": thing(
            (60 * math.cos(turn), 60 * math.sin(turn), 1),
            (0, 0, turn),
            Collider={"box": [1, 120, 2]},
        )
        for turn in turns
    }
    world, car = start(piloted(), level(**sides))
    driven = sum(drive(world, car, 1).velocity.length() for _ in range(180))
    assert driven > 900
    assert max(map(abs, world.get(car, Body).position[:2])) < 60


@pytest.mark.parametrize(("closing", "gives_way"), [(1.5, True), (-1.5, False)])
def test_of_two_side_by_side_that_are_about_to_touch_the_one_behind_drops_back(closing, gives_way):
    world, behind = start(piloted(), level(road=STRAIGHT), speed=20)
    ahead = world.spawn(piloted(lane=2.8), (1, 2.8), velocity=(20, -closing, 0))
    world.step()
    assert (world.get(behind, Autopilot).wanted_speed < 20) == gives_way
    assert world.get(ahead, Autopilot).wanted_speed > 20


def kart(power):
    """Its locked axle resists turning, and its gearbox has no reverse."""
    wheel = {"radius": 0.15, "mass": 3}
    front = thing((0.6, 0.55, -0.1), Wheel=wheel, Steering={}, Brake={})
    rear = thing((-0.6, 0.55, -0.1), Wheel=wheel | {"driven": True}, Brake={})
    parts = thing(
        Chassis={"mass": 150, "size": [1.8, 1.1, 0.3]},
        Engine={"max_power": power},
        Gearbox={"ratios": [0, 1], "final_drive": 5},
        Differential={"axles": "locked"},
    )
    return parts | {
        "children": {"front": front | {"mirror": True}, "rear": rear | {"mirror": True}}
    }


@pytest.mark.parametrize(
    "vehicle",
    [
        "sedan",
        "truck",
        "hovercraft",
        kart("5 hp"),
        kart("20 hp"),
        variant("raider", Differential={"axles": "locked", "center": "locked"}),
    ],
    ids=["sedan", "truck", "hovercraft", "weak kart", "kart", "locked 4x4"],
)
@pytest.mark.parametrize(
    "points",
    [[[-150, 0], [40, 0]], [[0, 6], [-40, 6]], [[50, 0], [50, 4], [44, 4]]],
    ids=["far behind", "beside", "within its turning circle"],
)
def test_it_turns_round_on_open_ground_and_gets_there(vehicle, points):
    world, car = start(vehicle)
    world.attach(car, Autopilot(waypoints=points, loop=False))
    path = [drive(world, car, 0.25).position[:2] for _ in range(200)]
    assert max(math.hypot(*each) for each in path) < max(math.hypot(*each) for each in points) + 25
    assert min(math.dist(each, points[0]) for each in path) < 7
    assert math.dist(path[-1], points[-1]) < 7 and math.dist(*path[-2:]) < 0.25
