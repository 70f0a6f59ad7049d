"""Traffic, destinations and targets, in a world."""

import math

import pytest
from pytest import approx

import jounce
from jounce import ContentError
from jounce.components import (
    Aspect,
    Autopilot,
    Body,
    Motorist,
    Traffic,
    TrafficLight,
    Wheel,
)
from jounce.events import Collision
from jounce.main import main

GROUND = {"components": [{"Plane": {"surface": "grass"}}]}
TOWING = {"hitch": {"position": [-2.4, 0, -0.3], "components": ["Hitch"]}}


def road(*points, **fields):
    return {"components": [{"Road": {"points": points, "speed_limit": 12, **fields}}]}


def town(count=0, lights=False, **fields):
    """A square ring of 160 m, with two streets that cross in its middle."""
    corners = [[-80, -80], [80, -80], [80, 80], [-80, 80]]
    return {
        "children": {
            "ground": GROUND,
            "ring": road(*corners, closed=True, **fields),
            "high": road([-80, 0], [80, 0], traffic_lights=lights, priority=1, **fields),
            "low": road([0, -80], [0, 80], **fields),
            "cars": {"components": [{"Traffic": {"count": count}}]},
        }
    }


def street(lanes=1, **children):
    way = road([0, 0], [900, 0], one_way=True, lanes=lanes, width=3.5 * lanes)
    return jounce.World({"children": {"ground": GROUND, "way": way, **children}})


def driver(world, position, heading=0.0, speed=0.0, part="Motorist", **more):
    velocity = speed * math.cos(heading), speed * math.sin(heading), 0
    source = {"extends": "sedan", "components": [part], **more}
    return world.get(world.spawn(source, position, heading, velocity), Body)


def crashes(world):
    hits = []
    world.on(Collision, hits.append)
    return hits


def run(world, seconds):
    """Yields four times a second."""
    for _ in range(round(4 * seconds)):
        world.step(round(0.25 / world.dt))
        yield


@pytest.mark.parametrize("left_hand", [False, True])
def test_traffic_keeps_to_its_side_and_its_lights_and_moves(left_hand):
    world = jounce.World(town(24, lights=True, left_hand=left_hand), rate=60)
    hits, cars = crashes(world), [world.get(m.entity, Body) for m in world.all(Motorist)]
    lights, before = world.all(TrafficLight), [car.position for car in cars]
    assert len(cars) == 24 and len(lights) >= 4
    for _ in run(world, 60):
        for light in (each for each in lights if each.color == Aspect.RED):
            for old, car in zip(before, cars, strict=True):
                if math.dist(old, light.line) < 3:
                    a, b = ((p - light.line).dot(light.direction) for p in (old, car.position))
                    assert not a < 0 <= b
        before = [car.position for car in cars]
    for car in cars:
        if 20 < abs(car.position.x) < 60 and abs(car.position.y) < 6:
            assert car.position.y * car.orientation.forward().x == approx(
                4 * left_hand - 2, abs=0.3
            )
        assert car.velocity.length() < 12.5 and world.get(car.entity, Autopilot).progress > 60
    assert not hits


def test_a_follower_settles_at_the_idm_gap():
    world = street()
    leader = driver(world, (60, 0), speed=6, part={"Motorist": {"haste": 0.5}})
    follower = driver(world, (20, 0), speed=6)
    world.step(4200)
    speed = leader.forward_speed()
    assert speed == approx(6, abs=0.2)
    expected = (2 + 1.4 * speed) / math.sqrt(1 - (speed / 12) ** 4)
    assert leader.position.x - follower.position.x - 4.4 == approx(expected, rel=0.08)


@pytest.mark.parametrize("lanes", [1, 2])
@pytest.mark.parametrize("thing", ["sedan", {"components": [{"Collider": {"box": [2, 2, 1]}}]}])
def test_what_stands_in_the_road_is_queued_behind_or_passed(lanes, thing):
    world, y = street(lanes), -1.75 * (lanes - 1)
    world.spawn(thing, (120, y))
    cars, hits = [driver(world, (x, y), speed=12) for x in (60, 35)], crashes(world)
    world.step(3000)
    assert not hits
    for car in cars:
        assert car.position.x > 200 if lanes == 2 else 95 < car.position.x < 116
    assert max(cars, key=lambda car: car.position.x).position.y == approx(y, abs=0.3)


def test_a_light_of_a_levels_own_is_obeyed():
    light = {"position": [100, 0, 0], "components": [{"TrafficLight": {"delay": 15}}]}
    world = street(light=light)
    car = driver(world, (20, 0), speed=12)
    world.step(14 * 120)
    assert 94 < car.position.x < 100 - 2.2 and car.velocity.length() < 0.3
    world.step(6 * 120)
    assert car.position.x > 105


@pytest.mark.parametrize("is_player", [False, True])
def test_the_minor_road_gives_way(is_player):
    world = jounce.World(town())
    minor, hits = driver(world, (2, -40), math.pi / 2, 8), crashes(world)
    world.get(minor.entity, Autopilot).destination = 2, 50
    major = driver(world, (-55, -2), 0, 12, "Bodywork" if is_player else "Motorist")
    if not is_player:
        world.get(major.entity, Autopilot).destination = 50, -2
    for _ in run(world, 14):
        assert minor.position.y < -6 or major.position.x > 2
    assert minor.position.y > 5 and not hits


@pytest.mark.parametrize("tows", [False, True])
def test_it_drives_to_its_destination_on_the_road(tows):
    world = jounce.World(town())
    car = driver(world, (-40, -2), part="Autopilot", children=TOWING)
    wheels = world.parts(car.entity, Wheel)
    if tows:
        trailer = world.spawn("trailer", (-46.5, -2))
        world.couple(car.entity, trailer)
        wheels += world.parts(trailer, Wheel)
    pilot = world.get(car.entity, Autopilot)
    for goal in (-2, -50), (-40, -78):  # Two turns to the right.
        pilot.destination = goal
        for _ in run(world, 24):
            assert all(wheel.surface_grip > 0.9 for wheel in wheels)
        assert pilot.arrived and math.dist(car.position[:2], goal) < 1.5
        assert car.velocity.length() < 0.1


def test_it_changes_lanes_for_a_turning():
    world = jounce.World(town(lanes=4, width=14))
    car = driver(world, (-65, -5.25), part={"Autopilot": {"destination": [1.75, 50]}})
    world.step(3000)
    assert math.dist(car.position[:2], (1.75, 50)) < 1.5


def test_with_no_lanes_it_goes_straight_there_and_none_frees_it():
    world = jounce.World("flat")
    car = driver(world, (0, 0), part={"Autopilot": {"destination": ["-0.04 km", 30]}})
    world.step(2000)
    pilot = world.get(car.entity, Autopilot)
    assert pilot.arrived and math.dist(car.position[:2], (-40, 30)) < 2
    pilot.destination = None
    world.step(360)
    assert not pilot.arrived and car.velocity.length() > 3
    with pytest.raises(ContentError, match=r"\[x, y\]"):
        pilot.destination = [1]


@pytest.mark.parametrize("level", ["flat", town()])
def test_it_catches_its_target(level):
    world = jounce.World(level)
    quarry = driver(world, (2, 20), math.pi / 2, part={"Autopilot": {"speed": 6}})
    if level != "flat":
        world.attach(quarry.entity, Motorist())
    chaser = driver(world, (-60, -2), part="Autopilot")
    pilot = world.get(chaser.entity, Autopilot)
    pilot.target = quarry.entity
    assert min(math.dist(chaser.position, quarry.position) for _ in run(world, 25)) < 8
    world.despawn(quarry.entity)
    world.step()
    assert pilot.target == 0


def test_traffic_leaves_a_dead_end_and_follows_its_count():
    way = road([0, 0], [150, 0])
    cars = {"components": [{"Traffic": {"count": 4, "vehicle": "hatchback"}}]}
    world = jounce.World({"children": {"ground": GROUND, "way": way, "cars": cars}})
    hits = crashes(world)
    world.step(4800)
    assert min(each.progress for each in world.all(Autopilot)) > 160 and not hits
    for count in 6, 2:
        world.all(Traffic)[0].count = count
        world.step(2)
        assert len(world.all(Motorist)) == count


def test_a_snapshot_and_a_replay_hold_it_all(tmp_path):
    world = jounce.World(town(12, lights=True))
    driver(world, (-40, 2), math.pi, part={"Autopilot": {"destination": [2, 50]}})
    world.step(600)
    other = jounce.World()
    other.restore(world.snapshot())
    recorder = world.record()
    world.step(1200)
    (tmp_path / "a.replay").write_bytes(recorder.stop())
    other.step(1200)
    for kind, column in (Body, "position"), (TrafficLight, "color"):
        a, b = (sorted(each.table(kind)[column].tolist()) for each in (world, other))
        assert a == b
    assert main(["replay", str(tmp_path / "a.replay"), "--verify"]) == 0


def test_the_autopilot_may_be_detached_from_its_motorist():
    world = street()
    car = driver(world, (20, 0), part={"Autopilot": {"destination": [300, 0]}})
    world.step(5)
    world.detach(car.entity, Autopilot)
    world.step(5)
    assert world.has(car.entity, Motorist)


def test_a_maps_lights_never_show_green_both_ways():
    world = jounce.World(town(lights=True))
    lights = world.all(TrafficLight)
    middle = [each for each in lights if each.line.length() < 20]
    for time in range(80):
        open_ = [each for each in middle if each.color_at(time) != Aspect.RED]
        assert len({round(abs(each.direction.x)) for each in open_}) <= 1
    assert len(middle) == 4 and all(each.green > 0 for each in middle)


def test_a_destination_where_it_stands_is_arrived_at_and_a_new_one_is_not():
    world = street()
    pilot = world.get(driver(world, (50, 0), part="Autopilot").entity, Autopilot)
    pilot.destination = 50, 0
    world.step(5)
    assert pilot.arrived and not pilot.unreachable
    pilot.destination = 10, 0  # Against a one-way street.
    assert not pilot.arrived
    world.step(5)
    assert pilot.unreachable and not pilot.arrived


@pytest.mark.parametrize(("left_hand", "goal_side"), [(False, 1), (True, 1), (False, -1)])
def test_it_turns_round_within_a_narrow_street(left_hand, goal_side):
    way, kerb = road([0, 0], [200, 0], width=6.5, left_hand=left_hand), 1.6 * (2 * left_hand - 1)
    world = jounce.World({"children": {"ground": GROUND, "way": way}})
    car = driver(world, (100, kerb), part={"Autopilot": {"destination": [70, -kerb * goal_side]}})
    wheels = world.parts(car.entity, Wheel)
    for _ in run(world, 40):
        assert all(wheel.surface_grip > 0.9 for wheel in wheels)
    assert world.get(car.entity, Autopilot).arrived
    assert math.dist(car.position[:2], (70, -kerb)) < 1.5


@pytest.mark.parametrize("left_hand", [False, True])
def test_a_trailer_is_towed_round_a_turning_circle(left_hand):
    way, kerb = road([0, 0], [100, 0], turning_circles=True, left_hand=left_hand), 4 * left_hand - 2
    world = jounce.World({"children": {"ground": GROUND, "way": way}})
    car = driver(
        world, (80, kerb), part={"Autopilot": {"destination": [80, -kerb]}}, children=TOWING
    )
    world.couple(car.entity, trailer := world.spawn("trailer", (73.5, kerb)))
    wheels = world.parts(car.entity, Wheel) + world.parts(trailer, Wheel)
    for _ in run(world, 35):
        assert all(wheel.surface_grip > 0.9 for wheel in wheels)
    assert world.get(car.entity, Autopilot).arrived


def test_traffic_with_no_lanes_warns(tmp_path, capsys):
    path = tmp_path / "field.yaml"
    path.write_text("extends: flat\nchildren:\n  cars: {components: [Traffic]}\n")
    with pytest.warns(UserWarning, match="no lanes"):
        jounce.World(path)
    main(["check", str(path)])
    assert "field.yaml:3:23: warning: `Traffic` has no lanes" in "".join(capsys.readouterr())


def test_traffic_is_placed_only_within_its_radius():
    world = street(
        cars={"position": [600, 0, 0], "components": [{"Traffic": {"count": 5, "radius": 80}}]}
    )
    places = [world.get(each.entity, Body).position.x for each in world.all(Motorist)]
    assert len(places) == 5 and all(abs(x - 600) < 81 for x in places)
