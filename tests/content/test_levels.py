import math

import pytest

import jounce
from jounce.components import Autopilot, Body, Collider, Road, SpawnPoint
from jounce.events import Touch
from rigs import drive, start, trace, variant

YARD = """\
name: Yard
children:
  ground: {components: [Plane: {slope: 0 deg, surface: asphalt}]}
  ramp: {position: [30, 0, 0.9], rotation: [0, -15 deg, 0], components: [
    Collider: {box: [8, 4, 0.3]}]}
  crate: {position: [10, 5], components: [Body: {mass: 40}, Collider: {box: [1, 1, 1]}]}
  coin: {position: [20, -5, 1], components: [Collider: {sphere: 1, trigger: true}]}
  loop: {components: [Road: {points: [[0, 20], [80, 20], [80, 90], [0, 90]], width: 8,
    closed: true}]}
  parked: {extends: sedan, position: [0, -8]}
  start: {position: [0, 0], components: [SpawnPoint]}
"""


@pytest.fixture
def yard(tmp_path):
    (tmp_path / "yard.yaml").write_text(YARD)
    return jounce.World(tmp_path / "yard.yaml")


@pytest.mark.parametrize("name", ["flat", "hills", "circuit", "playground"])
def test_a_stock_level_is_at_rest_and_has_a_clear_start(name):
    world, car = start(on=name, sleep=True)
    assert len(world.all(SpawnPoint)) == 1
    world.step(360)
    assert all(body.asleep or body.kinematic for body in world.all(Body))
    assert drive(world, car, 5, throttle=1).position.x > 35


def test_in_the_yard_things_stand_on_the_ground_and_the_coin_can_be_taken(yard):
    yard.on(Touch, lambda touch: yard.despawn(touch.trigger))
    coin = yard.find("coin")
    drive(yard, yard.spawn("sedan", (0, -5)), 4, throttle=1)
    assert not yard.has(coin, Collider)
    assert yard.get(yard.find("crate"), Body).position == pytest.approx((10, 5, 0.5), abs=1e-3)
    assert yard.get(yard.find("parked"), Body).origin()[:2] == pytest.approx((0, -8), abs=1e-3)


@pytest.mark.parametrize("speed", [10, 15, 22])
def test_a_car_jumps_the_yards_ramp_and_lands_on_its_wheels(yard, speed):
    body = drive(yard, yard.spawn("sedan", (10, 0), velocity=(speed, 0, 0)), 0, throttle=0.5)
    assert max(trace(yard, 7, lambda: body.position.z)) > 2.6
    assert body.position.x > 45 and body.orientation.up().z > 0.99


def test_the_autopilot_laps_the_yards_square_loop(yard):
    car = yard.spawn(variant(Autopilot={}))
    route, body = yard.all(Road)[0].route, drive(yard, car, 10)
    assert all(drive(yard, car, 0.2) and route.covers(body.position) for _ in range(200))
    assert yard.get(car, Autopilot).progress > route.length


def test_the_banked_turn_carries_a_car_round_faster_than_flat_ground_could():
    turns = [math.radians(angle) for angle in range(-90, 91, 5)]
    arc = [[125 + 39 * math.cos(turn), -58 + 39 * math.sin(turn)] for turn in turns]
    pilot = {"waypoints": [[60, -97], *arc, [60, -19]], "loop": False, "speed": 18.5, "daring": 1.5}
    world, car = start(variant(Autopilot=pilot), "playground", 18, position=(60, -97))
    body = world.get(car, Body)
    x, z, speed = max(
        trace(world, 8, lambda: (body.position.x, body.position.z, body.velocity.length()))
    )
    assert x == pytest.approx(164, abs=2.5) and z > 1.8
    assert speed > 17
