import json
import math
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import jounce
from jounce import ContentError
from jounce.components import (
    Body,
    Buoyancy,
    Collider,
    Controls,
    Mount,
    PlaningHull,
    Propeller,
    Water,
)
from jounce.systems import apply_planing, choose_deadrise, measure_hull
from jounce.testing import Rig
from rigs import drive, sea, start, thing, trace

REFERENCE = Path(__file__).parents[4] / "shared" / "reference" / "boat" / "expected.json"
RHO, G = 1025.0, 9.81


def savitsky(mass, beam, lcg, deadrise, speed):
    """The trim in degrees and the resistance, by his short form: all forces are through the CG."""
    froude, pressure = speed / math.sqrt(G * beam), 0.5 * RHO * speed**2 * beam**2
    wet = np.linspace(0.5, 6, 2000)  # The mean wetted length, in beams.
    wet = np.interp(lcg, wet * beam * (0.75 - 1 / (5.21 * froude**2 / wet**2 + 2.39)), wet)
    trims = np.linspace(1, 12, 2000)
    flat = trims**1.1 * (0.012 * wet**0.5 + 0.0055 * wet**2.5 / froude**2)
    trim = np.interp(mass * G / pressure, flat - 0.0065 * deadrise * flat**0.6, trims)
    friction = 0.075 / (math.log10(speed * wet * beam / 1.19e-6) - 2) ** 2 + 0.0006
    skin = pressure * wet * friction / math.cos(math.radians(deadrise))
    return trim, mass * G * math.tan(math.radians(trim)) + skin


def trim_of(body):
    return math.degrees(math.asin(body.orientation.forward().z))


def under_power(speed):
    """The stock boat's trim and thrust, once its throttle holds a speed."""
    world, boat = start("speedboat", sea(), speed)
    body, controls, held = world.get(boat, Body), world.get(boat, Controls), 0.35
    for _ in range(200):
        held += 0.02 * (speed - body.velocity.x)
        controls.throttle = max(held + 0.2 * (speed - body.velocity.x), 0.01)
        world.step(12)
    assert body.velocity == approx((speed, 0, 0), abs=0.05)
    return trim_of(body), sum(each.thrust for each in world.parts(boat, Propeller))


def test_the_lift_is_that_of_slender_body_theory_and_goes_with_speed_squared():
    def lift(speed):
        nose_up = math.cos(0.04), 0, -math.sin(0.04), 0
        body = Body(mass=1500, position=(0, 0, 0.3), orientation=nose_up, velocity=(speed, 0, 0))
        rig = Rig(body, Collider(box=(6, 2, 1)), PlaningHull(deadrise=0.2))
        rig.add(Water())
        rig.hold()
        rig.run(apply_planing)
        return rig.force(body).z

    assert lift(0) == approx(0, abs=1)
    # ½π·ρ·(beam / 2)² × speed² × trim, of which a real wedge has about three quarters.
    assert lift(40) - lift(20) == approx(0.75 * math.pi / 2 * RHO * (1600 - 400) * 0.08, rel=0.05)


def test_a_hull_of_your_own_gives_the_deadrise_and_the_size():
    points = [[x, y, z] for x in (0, 5) for y, z in ((0, 0), (1, 0.4), (-1, 0.4), (1, 1), (-1, 1))]
    hull, collider = PlaningHull(), Collider(hull=points)
    choose_deadrise(hull, collider, Mount(body=1))
    assert hull.deadrise == approx(math.atan(0.4))
    measure_hull(hull, Collider(half=(2.5, 1, 0.5)))
    assert (hull.length, hull.beam) == (5, 2)


@pytest.mark.parametrize(
    ("parts", "problem"),
    [
        ({"Body": {}, "Collider": {"sphere": 1}, "PlaningHull": {}}, "not a `sphere`"),
        ({"Chassis": {"size": [6, 3, 0.3]}, "PlaningHull": {"deadrise": "30 deg"}}, "deeper"),
    ],
)
def test_an_impossible_hull_is_refused(parts, problem):
    with pytest.raises(ContentError, match=problem):
        jounce.World().spawn(thing(**parts))


@pytest.mark.parametrize("speed", [8, 12, 18])
def test_the_speedboat_runs_as_savitsky_says(speed):
    (trim, thrust), expected = under_power(speed), savitsky(1500, 2, 2.1, 18, speed)
    assert trim == approx(expected[0], abs=0.6)
    assert thrust == approx(expected[1], rel=0.13)


@pytest.mark.skipif(not REFERENCE.exists(), reason=f"there is no {REFERENCE}")
def test_the_speedboat_runs_as_the_references_runabout():
    for run in json.loads(REFERENCE.read_text())["runabout"]["runs"]:
        if 8 <= run["speed"] <= 18:
            trim, thrust = under_power(run["speed"])
            assert trim == approx(run["trim_deg"], abs=0.5)
            assert thrust == approx(run["resistance_N"], rel=0.08)


@pytest.mark.parametrize(
    ("mass", "size", "lcg", "deadrise", "speed"),
    [(600, (4.5, 1.6, 0.8), 1.55, 12, 10), (14000, (13, 3.8, 2), 4.8, 21, 19)],
)
def test_so_does_a_bare_hull_that_the_model_was_not_fitted_to(mass, size, lcg, deadrise, speed):
    chassis = {"mass": mass, "size": size, "center_of_mass": [lcg - size[0] / 2, 0, -0.1]}
    hull = thing(Chassis=chassis | {"drag_area": 0}, PlaningHull={"deadrise": f"{deadrise} deg"})
    world, boat = start(hull, sea(), speed)
    body = world.get(boat, Body)
    for _ in range(1200):  # As on a carriage, which leaves it free to heave and to pitch.
        body.velocity, body.angular_velocity = (
            (speed, 0, body.velocity.z),
            (0, body.angular_velocity.y, 0),
        )
        world.step()
    trim, resistance = savitsky(mass, size[1], lcg, deadrise, speed)
    assert trim_of(body) == approx(trim, abs=1)
    force = world.get(boat, Buoyancy).force + world.get(boat, PlaningHull).force
    assert -force.x == approx(resistance, rel=0.15)


@pytest.mark.parametrize(("steer", "rate"), [(1, 120), (-1, 120), (0.4, 120), (1, 30)])
def test_it_leans_into_a_turn_and_then_runs_straight(steer, rate):
    world, boat = start("speedboat", sea(), rate=rate)
    drive(world, boat, 10, throttle=0.7)
    body = drive(world, boat, 6, steer=steer)
    assert body.angular_velocity.z / steer > 0.15
    assert 8 < -math.degrees(math.asin(body.orientation.left().z)) / steer < 25
    drive(world, boat, 8, steer=0)
    assert abs(body.angular_velocity.z) + abs(body.orientation.left().z) < 0.005


def test_a_model_has_the_trim_of_the_boat_at_its_froude_number():
    body = drive(*start({"extends": "speedboat", "scale": 0.1}, sea()), 8, throttle=1)
    assert body.velocity.x > 3
    assert trim_of(body) == approx(
        savitsky(1500, 2, 2.1, 18, body.velocity.x * 10**0.5)[0], abs=0.5
    )


def test_it_stays_upright_in_a_sea_and_replays_to_the_bit():
    world, boat = start("speedboat", sea(waves=0.6, wave_heading=2.4))
    body = drive(world, boat, 6, throttle=0.6, steer=0.3)
    snapshot = world.snapshot()
    first = trace(world, 15, lambda: (body.position, body.orientation.up().z))
    world.restore(snapshot)
    assert trace(world, 15, lambda: (body.position, body.orientation.up().z)) == first
    assert min(up for _, up in first) > 0.8


def test_tuning_the_deadrise_carves_the_hull_again():
    world, boat = start("speedboat", sea())
    deep = drive(world, boat, 10).position.z
    world.get(boat, PlaningHull).deadrise = 0.05
    assert drive(world, boat, 10).position.z > deep + 0.08
