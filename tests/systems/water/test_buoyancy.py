import json
import math
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import jounce
from jounce import Vec3
from jounce.components import Body, Buoyancy, Chassis, Collider, Water
from jounce.systems import apply_buoyancy, clear_buoyancy
from jounce.testing import Rig
from rigs import WEDGE, sea, start, thing, trace

REFERENCE = Path(__file__).parents[4] / "shared" / "reference" / "boat" / "expected.json"
RHO, G = 1025.0, 9.81
BOX = thing(Body={"mass": 3000}, Collider={"box": [6, 2, 1]}, Buoyancy={})
DRAFT = 3000 / RHO / 12
BM = 2**2 / 12 / DRAFT
GM = DRAFT / 2 + BM - 0.5


def load_on(*parts, water=None, **body):
    """The water's force and torque on a body that is held as it is."""
    rig = Rig(own := Body(**body), *parts)
    rig.add(water or Water())
    rig.hold()
    rig.run(apply_buoyancy)
    return rig.force(own), rig.torque(own)


def righting_arm(degrees):
    heel = math.radians(degrees)
    force, torque = load_on(
        Collider(box=(6, 2, 1)),
        mass=3000,
        position=(0, 0, (0.5 - DRAFT) * math.cos(heel)),
        orientation=(math.cos(heel / 2), math.sin(heel / 2), 0, 0),
    )
    assert force == approx((0, 0, 3000 * G), abs=1)
    return -torque.x / force.z


def period(values, dt):
    rising = np.flatnonzero(np.diff(np.sign(values)) > 0)
    return (rising[2] - rising[0]) / 2 * dt


@pytest.mark.parametrize(
    ("shape", "volume"),
    [
        ({"box": (1, 2, 3)}, 6),
        ({"sphere": 0.5}, math.pi / 6),
        ({"cylinder": (0.5, 2)}, math.pi / 2),
        ({"capsule": (0.5, 3)}, math.pi / 2 + math.pi / 6),
        ({"hull": WEDGE}, 0.9 * 0.8 * 0.6 / 2),
    ],
)
def test_any_shape_under_water_bears_the_weight_of_its_volume(shape, volume):
    force, torque = load_on(Collider(**shape), position=(0, 0, -5), orientation=(4, 1, 2, 3))
    assert force == approx((0, 0, RHO * G * volume), abs=volume * 5)
    assert torque.length() < 1


@pytest.mark.parametrize("degrees", [2, 5, 10, 13])
def test_a_box_has_the_righting_arm_of_the_wall_sided_formula(degrees):
    heel = math.radians(degrees)
    expected = math.sin(heel) * (GM + BM * math.tan(heel) ** 2 / 2)
    assert righting_arm(degrees) == approx(expected, rel=1e-3)


@pytest.mark.skipif(not REFERENCE.exists(), reason=f"there is no {REFERENCE}")
def test_the_box_is_the_references():
    box = json.loads(REFERENCE.read_text())["box"]
    assert approx((box["draft"], box["GM_roll"])) == (DRAFT, GM)
    assert {each: righting_arm(int(each)) for each in box["GZ"]} == approx(box["GZ"], rel=1e-3)


@pytest.mark.parametrize(
    ("shape", "coefficient"), [({"box": (1, 1, 1)}, 1.05), ({"sphere": 0.564}, 0.525)]
)
def test_a_cube_and_a_ball_have_their_drag_in_a_current(shape, coefficient):
    force, _ = load_on(Collider(**shape), water=Water(current=(3, 0, 0)), position=(0, 0, -5))
    assert force.x == approx(0.5 * RHO * coefficient * 3**2, rel=0.08)


def test_a_vehicle_floods_unless_it_is_sealed():
    def lift(*parts):
        return load_on(Chassis(mass=1000, size=(4, 2, 1)), *parts, position=(0, 0, -5))[0].z

    assert lift() == approx(RHO * G * 1000 / 2500, rel=1e-3)
    assert lift(Buoyancy(sealed=0.5)) == approx(RHO * G * 4, rel=1e-3)


def test_the_readings_are_cleared():
    buoyancy = Buoyancy(displacement=2.0, force=(0, 0, 1))
    clear_buoyancy(buoyancy)
    assert (buoyancy.displacement, buoyancy.force) == (0, (0, 0, 0))


@pytest.mark.parametrize("rate", [60, 120, 500])
def test_a_box_has_its_draft_and_its_periods(rate):
    world, box = start(BOX, sea(), rate=rate, sleep=True)
    body = world.get(box, Body)
    assert 0.5 - body.position.z == approx(DRAFT, rel=1e-3)
    body.velocity = (0, 0, 0.3)
    heave = trace(world, 4, lambda: body.position.z - 0.5 + DRAFT)
    assert period(heave, world.dt) == approx(math.tau * math.sqrt(DRAFT / G), rel=0.03)
    body.angular_velocity = (0.3, 0, 0)
    roll = trace(world, 5, lambda: body.orientation.left().z)
    assert period(roll, world.dt) == approx(math.tau * math.sqrt(5 / 12 / G / GM), rel=0.03)
    world.get(world.find("sea"), Water).density = 800
    world.step(15 * rate)
    assert 0.5 - body.position.z == approx(3000 / 800 / 12, rel=1e-3)
    assert world.get(box, Buoyancy).displacement == approx(3000 / 800, rel=1e-3)


def test_a_crate_floats_and_a_car_sinks_to_the_bed():
    level = {"children": {"sea": thing((0, 0, 3), Water={}), "bed": thing((0, 0, -2), Plane={})}}
    world = jounce.World(level)
    crate, car = world.spawn("crate", (0, 0, 6)), world.spawn("sedan", (10, 0, 6))
    world.step(1800)
    assert world.get(crate, Body).position.z == approx(3.5 - 30 / RHO, abs=0.002)
    assert world.get(car, Body).position.z == approx(-1.4, abs=0.2)


@pytest.mark.parametrize(
    "shape", [{"box": [2, 2, 0.02]}, {"sphere": 0.3}, {"cylinder": [0.5, 0.1]}]
)
@pytest.mark.parametrize(("height", "rate"), [(-3, 120), (20, 120), (-3, 30)])
def test_what_is_a_thousandth_as_dense_as_water_comes_to_rest(shape, height, rate):
    foam = thing(Body={"mass": 0.1}, Collider=shape)
    world, entity = start(foam, sea(), rate=rate, position=(0, 0, height))
    world.step(20 * rate)
    body = world.get(entity, Body)
    assert max(trace(world, 1, body.velocity.length)) < 4 * G / rate
    assert 0 < body.position.z < 0.32


def test_a_crate_rides_the_waves_and_drifts_with_the_current():
    world, crate = start("crate", sea(waves=0.8, current=[0, 1.5, 0]))
    body, water = world.get(crate, Body), world.get(world.find("sea"), Water)
    world.step(2400)
    before = body.position.y
    heights = trace(world, 20, lambda: (body.position.z, water.height_at(body.position)))
    own, surface = np.transpose(heights)
    assert np.ptp(surface) > 0.5
    assert own - surface == approx(0.47, abs=0.04)
    assert (body.position.y - before) / 20 == approx(1.5, rel=0.1)


def test_a_long_ship_spans_short_waves():
    ship = thing(Body={"mass": 2e6}, Collider={"box": [80, 12, 6]})
    world, entity = start(
        ship, sea(waves=1, wavelength=14), rate=20, position=(0, 0, 3 - 2e6 / RHO / 960)
    )
    body = world.get(entity, Body)
    world.step(100)
    assert np.ptp(trace(world, 6, lambda: body.position.z)) < 0.15


def test_light_floats_carry_a_heavy_body_through_joints():
    joined = thing((1.5, 1.5, -1), Body={"mass": 4}, Collider={"box": [1, 1, 1]}, Weld={})
    legs = {
        "a": joined | {"mirror": True},
        "b": joined | {"mirror": True, "position": [-1.5, 1.5, -1]},
    }
    raft = thing(Body={"mass": 2034}, Collider={"box": [4, 4, 0.2]}) | {"children": legs}
    world, entity = start(raft, sea())
    world.step(2400)
    assert world.get(entity, Body).position.z == approx(1.0, abs=0.003)


def test_colliders_that_touch_have_the_drag_of_one():
    halves = {
        n: thing((x, 0, 0), Collider={"box": [1, 1, 1]}) for n, x in (("a", -0.5), ("b", 0.5))
    }
    world = jounce.World(sea())
    shapes = {"children": halves}, {"children": {"a": thing(Collider={"box": [2, 1, 1]})}}
    one, other = (
        world.get(
            world.spawn(thing(Body={"mass": 2050}) | each, (0, 9 * n, -9), 0, (4, 0, 0)), Body
        )
        for n, each in enumerate(shapes)
    )
    world.step(120)
    assert one.velocity.x == approx(other.velocity.x, rel=1e-3)


def test_a_pond_has_edges_and_rising_water_wakes_a_sleeper():
    pond = thing((0, 0, -1), Water={"size": [10, 10]})
    world = jounce.World({"children": {"pond": pond, "bed": thing(Plane={})}})
    inside, outside = (world.get(world.spawn("crate", (x, 0)), Body) for x in (0, 8))
    world.step(240)
    assert inside.asleep and outside.asleep
    world.place(world.find("pond"), (0, 0, 2))
    world.step(1200)
    assert inside.position == approx(Vec3(0, 0, 2.47), abs=0.05)
    assert outside.asleep
    world.despawn(world.find("pond"))
    world.step(240)
    assert inside.position.z == approx(0.5, abs=0.01)
