"""The stock aeroplane, against closed forms and a reference model."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import jounce
from jounce.apps.proving.suite import run_test_drive
from jounce.components import Body, Controls, Health, Propeller, Wing
from rigs import drive, level, start, thing, trace

ROOT = Path(jounce.__file__).parent
REFERENCE = ROOT.resolve().parent / "shared/reference/aeroplane/expected.json"


@pytest.fixture(scope="module")
def figures():
    return run_test_drive("airplane").figures


def aloft(speed=50, on="flat", rate=120):
    return start("airplane", on, speed, rate, position=(0, 0, 1500))


def bank(body):
    return math.degrees(math.asin(body.orientation.left().z))


def phugoid(rate=120):
    """Its period after a pulse of the stick, and the speed that it swings about."""
    world, plane = aloft(53.8, thing(Air={"density": 1.121}), rate)
    drive(world, plane, 1, throttle=0.6, pitch=0.2)
    body = drive(world, plane, 2, pitch=0)
    speeds = np.array(trace(world, 70, lambda: body.velocity.length()))
    rising = np.diff(speeds) > 0
    first, second, *_ = np.flatnonzero(rising[:-1] & ~rising[1:])
    assert speeds[second] < speeds[first]
    return (second - first) / rate, speeds[first:second].mean()


def test_it_agrees_with_the_reference(figures):
    if not REFERENCE.exists():
        pytest.skip("the reference data is not here")
    expected = json.loads(REFERENCE.read_text())
    world, plane = aloft()
    assert world.get(plane, Body).mass == approx(expected["mass_kg"])
    assert world.get(plane, Body).inertia == approx(expected["inertia_kgm2"], rel=0.01)
    assert figures["stall_speed_kmh"] == approx(
        expected["stall_kcas_from_CLmax_1.47"] * 1.852, rel=0.07
    )
    assert figures["glide_ratio"] == approx(expected["best_L_over_D"]["value"], rel=0.1)
    assert phugoid()[0] == approx(expected["phugoid_from_trace_s"], rel=0.1)


def test_its_figures_agree_with_closed_forms(figures):
    stall = math.sqrt(2 * 852.8 * 9.81 / (1.225 * 16.17 * 1.5))
    induced = 1 / (math.pi * 0.67 * 10.91**2 / 16.17)
    parasitic = (0.31 + 0.01 * (16.17 + 2.03 + 1.53)) / 16.17
    assert figures["stall_speed_kmh"] == approx(3.6 * stall, rel=0.02)
    assert figures["glide_ratio"] == approx(0.5 / math.sqrt(induced * parasitic), rel=0.08)
    assert 4 < figures["climb_rate_m_per_s"] < 7 and 120 < figures["take_off_m"] < 300


@pytest.mark.parametrize("rate", [30, 120])
def test_its_phugoid_is_a_little_slower_than_lanchesters(rate):
    period, speed = phugoid(rate)
    assert 1 < period / (math.pi * math.sqrt(2) * speed / 9.81) < 1.25


@pytest.mark.parametrize("throttle", [0, 0.6, 1])
def test_hands_off_it_rolls_level_again(throttle):
    world, plane = aloft()
    body = drive(world, plane, 0.5, throttle=throttle, roll=1)
    assert bank(body) < -20
    drive(world, plane, 90, roll=0)
    assert abs(bank(body)) < 6 and body.velocity.length() == approx(50, rel=0.06)


def test_it_stalls_with_its_wings_level_and_recovers_by_itself():
    world, plane = aloft(28)
    wing, body = world.children(plane, Wing)[0], drive(world, plane, 10, pitch=1)
    assert wing.stall > 0.1 and body.velocity.z < -3 and abs(bank(body)) < 25
    drive(world, plane, 1, pitch=0, throttle=1)
    assert wing.stall == 0
    assert min(trace(world, 20, lambda: body.position.z)) > 1200 and body.velocity.z > 0


def test_it_lands_unharmed_stops_and_sleeps():
    world, plane = start("airplane", speed=30, sleep=True, position=(0, 0, 4))
    drive(world, plane, 7, pitch=0.38)
    assert drive(world, plane, 22, pitch=0, brake=1).asleep
    assert world.get(plane, Health).damage == 0


def test_a_steady_wind_only_carries_it():
    paths = []
    for wind in (0, 0, 0), (-10, 7, 0):
        world = jounce.World(level(air=thing(Air={"wind": wind})))
        plane = world.spawn("airplane", (0, 0, 900), 0, (50 + wind[0], wind[1], 0))
        world.children(plane, Propeller)[0].spin = 0
        world.get(plane, jounce.components.Engine).rpm = 2000
        paths.append(
            np.array(drive(world, plane, 8, throttle=0.5, roll=0.1).position) - 8 * np.array(wind)
        )
    assert paths[1] == approx(paths[0], abs=1)  # Its wheels spin at other speeds.


def test_a_snapshot_flies_on_with_the_same_bits():
    world, plane = aloft(on=level(air=thing(Air={"gusts": 3})))
    drive(world, plane, 1, throttle=1, pitch=0.3, roll=0.2)
    other = jounce.World()
    other.restore(world.snapshot())
    assert other.get(plane, Controls).roll == 0.2
    assert drive(world, plane, 3).position == drive(other, plane, 3).position
