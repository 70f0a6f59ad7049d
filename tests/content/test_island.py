"""The stock level `island`."""

import math
from itertools import pairwise

import pytest

import jounce
import make_island
from jounce import Vec3
from jounce.components import Autopilot, Body, Chassis, Controls, Motorist, Mount, Seat
from jounce.events import Collision
from rigs import drive, trace

# Each place, the point of the lanes at which one turns off to it, and one some way before that.
PLACES = {
    "town": ((5, -257), (232, -425, 125)),
    "harbour": ((0, -327), (-250, -321, -10)),
    "beach": ((-215, -323), (-337, -130, -90)),
    "stunt_park": ((-38, -60), (-100, -187, 0)),
    "building_site": ((-42, -60), (40, 82, 180)),
    "circuit": ((217, -60), (100, -257, 0)),
    "airstrip": ((-337, -170), (-60, 325, 190)),  # Over the bridge, and down the gorge road.
    "summit": ((-20, 327), (217, -10, 90)),
}


def place_of(world, name):
    return world.get(world.find(name), Mount).offset


def spawn_at(world, vehicle, name):
    start = world.get(world.find(name), Mount)
    return world.spawn(vehicle, start.offset[:2], start.attitude.heading())


@pytest.fixture(scope="module")
def loaded():
    world = jounce.World("island")
    return world, world.snapshot()


@pytest.fixture
def island(loaded):
    world, empty = loaded
    world.restore(empty)
    return world


@pytest.fixture(scope="module")
def roaming():
    """The island with its vehicles after 30 s; where each was parked; and all that has collided."""
    world, hits = jounce.World(jounce.stock("free_roam")["island"]), []
    parked = {
        world.get(each.entity, Mount).name: world.get(each.entity, Body).origin()
        for each in world.all(Chassis)
        if not world.has(each.entity, Motorist)
    }
    world.step(120)
    world.on(Collision, hits.append)
    world.step(29 * 120)
    return world, parked, hits


def test_every_stock_vehicle_is_there_and_stays_where_it_stands(roaming):
    world, parked, _ = roaming
    assert set(parked) == set(jounce.stock("vehicles")) - {"pawn"}
    for name, origin in parked.items():
        body = world.get(world.find(name), Body)
        assert (body.origin() - origin).length() < 0.5 and body.orientation.up().z > 0.9, name
        assert body.asleep or (name == "speedboat" and body.velocity.length() < 0.01), name


def test_the_traffic_drives_and_hits_nothing(roaming):
    world, _, hits = roaming
    speeds = [world.get(each.entity, Body).velocity.length() for each in world.all(Motorist)]
    assert len(speeds) == 50 and sum(speed > 3 for speed in speeds) > 25
    assert not hits


def test_each_vehicle_can_be_walked_to_from_its_place_and_boarded(roaming):
    world, parked, _ = roaming
    before, walks = world.snapshot(), {}
    for name in (name for name in parked if world.parts(world.find(name), Seat)):
        goal = parked[name]
        start = min((place_of(world, each) for each in PLACES), key=lambda at: math.dist(at, goal))
        if name == "speedboat":  # From the quay, down the pier.
            start, goal = Vec3(42, -345, 0), Vec3(43, goal.y, 0)
        elif name in ("race_car", "supercar"):  # From the pit lane.
            start = Vec3(295, -45, 0)
        way = Vec3(goal.x - start.x, goal.y - start.y, 0)
        begin = goal - way.unit() * min(way.length(), 26 if name == "speedboat" else 12)
        walks[name] = pawn = world.spawn("pawn", begin[:2], math.atan2(way.y, way.x))
        world.get(pawn, Controls).throttle = 1.0
    for _ in range(60):
        world.step(24)
        for name, pawn in list(walks.items()):
            try:
                world.board(pawn, world.find(name), "driver")
                del walks[name]
            except jounce.Refused:
                pass
        if not walks:
            break
    world.restore(before)
    assert not walks


def test_routes_lead_from_the_start_round_all_the_places(island):
    turnings = [turning for turning, _ in PLACES.values()]
    for start, end in pairwise([place_of(island, "start")[:2], *turnings, turnings[0]]):
        assert math.dist(island.route(start, end)[-1][:2], end) < 6


def test_each_place_can_be_driven_to(island):
    trips, hits = {}, []
    stop = island.on(Collision, hits.append)
    for name, (turning, (x, y, heading)) in PLACES.items():
        car = island.spawn(
            {"extends": "sedan", "components": ["Autopilot"]}, (x, y), math.radians(heading)
        )
        past_the_huts = [(-215, -362)] if name == "beach" else []
        trips[car] = [turning, *past_the_huts, place_of(island, name)[:2]]
        island.get(car, Autopilot).destination = turning
    while trips and island.time < 150:
        island.step(60)
        for car in [each for each in trips if island.get(each, Autopilot).arrived]:
            del trips[car][0]
            if trips[car]:
                island.get(car, Autopilot).destination = trips[car][0]
            else:
                del trips[car]
                island.despawn(car)
    stop()
    assert not trips and not [hit.point for hit in hits]


def test_the_loop_can_be_driven(island):
    car = spawn_at(island, {"extends": "supercar", "components": ["Autopilot"]}, "loop")
    body = island.get(car, Body)
    poses = trace(island, 9, lambda: (body.orientation.up().z, *body.position))
    assert min(poses)[0] < -0.95 and min(poses)[3] > 26
    assert any(up > 0.99 and x > 105 and abs(y + 100) < 4 for up, x, y, _ in poses)


def test_the_airplane_takes_off_from_the_strip(island):
    plane = spawn_at(island, {"extends": "airplane", "components": ["Autopilot"]}, "runway")
    body = island.get(plane, Body)
    while body.position.z < 6 + 5 and island.time < 40:
        island.step(30)
    assert body.position.z > 6 + 5 and body.position.y < 150 and abs(body.position.x + 470) < 5


def test_a_racer_laps_the_circuit_without_touching_a_barrier(island):
    hits, car = (
        [],
        island.spawn(
            {"extends": "supercar", "components": ["Autopilot"]}, (310, -40), -math.pi / 2
        ),
    )
    stop = island.on(Collision, hits.append)
    drive(island, car, 60)
    stop()
    assert island.get(car, Autopilot).progress > 1050 and not hits


@pytest.mark.slow
def test_its_generated_files_are_fresh(tmp_path):
    make_island.main(tmp_path)
    fresh, kept = (
        (folder / "island.csv").read_text("utf-8").splitlines()
        for folder in (tmp_path, make_island.LEVELS)
    )
    assert fresh == kept, "run tools/make_island.py"
