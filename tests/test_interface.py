"""The fixed interface, as outside programs use it."""

import math

import esper
import numpy as np
import pytest

import jounce
from jounce import Component, Phase, param, state, system
from jounce.components import Body, Controls, Engine, Gearbox, Mount, Sensor, Turbo, Wheel
from jounce.events import Collision, Touch
from rigs import COUPE, drive, level, start, thing

YARD = """\
name: Yard
children:
  ground: {components: [Plane: {slope: 0 deg, surface: asphalt}]}
  ramp: {position: [30, 0, 0.9], rotation: [0, -15 deg, 0], components: [Collider: {box: [8, 4, 0.3]}]}
  crate: {position: [10, 5], components: [Body: {mass: 40}, Collider: {box: [1, 1, 1]}]}
  coin: {position: [20, -5, 1], components: [Collider: {sphere: 1, trigger: true}]}
  loop: {components: [Road: {points: [[0, 20], [80, 20], [80, 90], [0, 90]], width: 8, closed: true}]}
  parked: {extends: sedan, position: [0, -8]}
  start: {position: [0, 0], components: [SpawnPoint]}
"""  # noqa: E501


class Odometer(Component):
    distance: float = state(0.0, unit="m", doc="Driven so far.")


@system(Phase.REACT)
def count_distance(odometer: Odometer, body: Body, dt: float) -> None:
    odometer.distance += body.velocity.length() * dt


def plugin(world: jounce.World) -> None:
    world.register(Odometer)
    world.add_system(count_distance)


class FuelTank(Component):
    """Fuel on board, spent in proportion to the engine's work."""

    efficiency: float = param(0.3, above=0, doc="Share of the fuel's energy that becomes work.")
    energy: float = state(1.5e9, unit="J", doc="What is left to burn.")


@system(Phase.REACT)
def burn_fuel(tank: FuelTank, engine: Engine, dt: float) -> None:
    """Take this step's work, and its losses, out of the tank."""
    # P = τ·ω. Engine braking makes τ negative, and must not refill the tank.
    power = max(engine.torque, 0.0) * engine.rpm * math.tau / 60
    tank.energy = max(tank.energy - power * dt / tank.efficiency, 0.0)


@pytest.fixture
def yard(tmp_path):
    (tmp_path / "yard.yaml").write_text(YARD)
    return jounce.World(tmp_path / "yard.yaml")


def test_the_basic_calls():
    world = jounce.World("flat", rate=120, seed=0, sleep=True)
    car = world.spawn("sedan", position=(0, 0), heading=0.0, velocity=(20, 0, 0))
    assert [wheel.spin for wheel in world.children(car, Wheel)] == pytest.approx(
        [20 / 0.33] * 4, 0.05
    )
    assert world.get(car, Gearbox).gear > 1
    world.get(car, Controls).throttle = 1.0
    world.step(120)
    x, y, z = position = world.get(car, Body).position
    assert (world.time, position.x, world.get(car, Controls).throttle) == (1, x, 1)
    assert x > 20 and abs(y) < 0.1 and 0.3 < z < 0.8
    assert world.get(car, Engine).rpm > 1000 and world.get(car, Engine).torque > 0
    sides = [world.get(wheel.entity, Mount).name for wheel in world.children(car, Wheel)]
    assert sides == ["front.left", "front.right", "rear.left", "rear.right"]

    assert world.table(Body)["entity"].tolist() == [car]
    assert np.shares_memory(world.table(Body)["position"], world.table(Body))
    world.table(Body)["position"][0] = 1, 2, 3
    assert world.get(car, Body).position == (1, 2, 3)
    assert world.has(car, Body)
    world.despawn(car)
    assert not world.has(car, Body) and len(world.table(Wheel)) == 0


def test_a_world_without_a_level_is_empty():
    assert jounce.World().all(Mount) == []


def test_two_coordinates_stand_a_thing_on_the_slope_and_three_put_its_origin_there():
    world, car = start(on=level(slope=10), position=(100, 0))
    assert world.get(car, Body).orientation.forward().z == pytest.approx(math.sin(math.radians(10)))
    exact = world.spawn("sedan", position=(1, 2, 30), heading=1.0)
    assert world.get(exact, Body).origin() == pytest.approx((1, 2, 30))
    assert world.get(exact, Controls).view_heading == pytest.approx(1)


def test_a_body_takes_tuples():
    world, car = start()
    body = world.get(car, Body)
    body.position, body.velocity = (0, 0, 50), (3, 0, 0)
    body.orientation, body.angular_velocity = (0, 0, 0, 1), (0, 0, 0)
    world.step(120)
    assert body.position == pytest.approx((3, 0, 50 - 9.81 / 2), abs=0.2)
    assert body.orientation.forward() == pytest.approx((-1, 0, 0), abs=0.05)


def test_the_fixed_names_exist():
    axes = dict.fromkeys(["throttle", "steer", "strafe", "rise", "brake", "shift"], 1)
    keys = dict.fromkeys(["handbrake", "nitrous", "flip", "lights", "fire", "fly"], True)
    assert Controls(**axes, **keys, view_heading=1.0, view_pitch=0.5).view_pitch == 0.5
    assert (Sensor().hit, Sensor().depth, Wheel().load) == (False, 0, 0)
    assert Turbo(max_boost="12 psi", spool=0.5).max_boost == pytest.approx(82_737, abs=1)


def test_the_street_coupe_drives_as_it_stands(tmp_path):
    (tmp_path / "coupe.yaml").write_text(COUPE)
    world, car = start(str(tmp_path / "coupe.yaml"))
    assert drive(world, car, 5, throttle=1).velocity.x > 15


def test_a_trigger_is_touched_once_and_can_be_despawned(yard):
    touches, coin = [], yard.find("coin")
    car = yard.spawn("sedan", position=(14, -5), velocity=(10, 0, 0))
    yard.on(Touch, touches.append)
    yard.on(Touch, lambda touch: yard.despawn(touch.trigger))
    yard.step(120)
    assert [(touch.trigger, touch.other) for touch in touches] == [(coin, car)]
    assert not yard.has(coin, Mount)


def test_a_collision_names_whole_things(yard):
    car, hits = yard.spawn("sedan", position=(4, 5), velocity=(10, 0, 0)), []
    yard.on(Collision, lambda hit: car in (hit.a, hit.b) and hits.append(hit))
    yard.step(50)
    assert {hits[0].a, hits[0].b} == {car, yard.find("crate")}
    assert hits[0].impulse > 0 and abs(hits[0].normal.x) > 0.9
    assert hits[0].point.x == pytest.approx(9.5, abs=0.2)


def test_the_odometer_counts_in_a_world_and_esper_finds_it():
    world = jounce.World("playground", plugins=[plugin])
    car = world.spawn({"extends": "sedan", "components": ["Odometer"]})
    before = world.get(car, Body).position
    driven = (drive(world, car, 2, throttle=1).position - before).length()
    with world:
        [(found, (_, odometer))] = esper.get_components(Body, Odometer)
    assert found == car
    assert odometer.distance == pytest.approx(driven, rel=0.02) and driven > 2


def test_the_odometer_counts_without_a_world():
    odometer = Odometer()
    count_distance(odometer, Body(velocity=(3, 4, 0)), dt=2.0)
    assert odometer.distance == 10


def test_fuel_burned_is_work_over_efficiency() -> None:
    tank = FuelTank(efficiency=0.25, energy=1e6)
    engine = Engine(torque=200.0, rpm=3000.0)  # 62.83 kW

    burn_fuel(tank, engine, dt=1.0)

    assert 1e6 - tank.energy == pytest.approx(62_830 / 0.25, rel=1e-3)


def test_fuel_burned_in_a_world_exceeds_the_kinetic_energy_gained():
    world = jounce.World(
        "flat", plugins=[lambda w: (w.register(FuelTank), w.add_system(burn_fuel))]
    )
    car = world.spawn({"extends": "sedan"} | thing(FuelTank={"energy": "10 MJ"}))
    gained = 0.5 * 1500 * drive(world, car, 5, throttle=1).velocity.length() ** 2
    assert gained < (1e7 - world.get(car, FuelTank).energy) * 0.3 < 3 * gained
