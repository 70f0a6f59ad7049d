"""Whole test drives, of vehicles that are not ordinary cars."""

import math

import pytest
import yaml

from cars import G, cart, many_wheeled
from jounce.apps.proving.results import SECTIONS
from jounce.apps.proving.suite import run_test_drive
from rigs import SKIMMER, variant


def taken(results):
    """The sections in which it has a figure."""
    figures = results.figures
    return [name for name, own in SECTIONS.items() if any(figures[f.key] is not None for f in own)]


@pytest.mark.parametrize(("spring", "damper"), [(20e3, 800), (50e3, 1000)])
def test_with_no_motor_only_the_ride_is_measured(spring, damper):
    springs = {"Suspension": {"stiffness": spring, "damping": damper}, "Tire": {"stiffness": 4e5}}
    results = run_test_drive(cart(wheels=springs))
    rate = 1 / (1 / spring + 1 / 4e5)  # The spring and the tire, in series.
    damping = damper * (rate / spring) ** 2 / (2 * math.sqrt(rate * 300))
    assert taken(results) == ["Ride"]
    for key in ("ride_frequency_hz", "front_ride_frequency_hz", "rear_ride_frequency_hz"):
        assert results.figures[key] == pytest.approx(math.sqrt(rate / 300) / math.tau, rel=0.01)
    assert results.figures["ride_damping_pct"] == pytest.approx(100 * damping, abs=3)


def test_each_axle_has_its_own_ride_frequency():
    figures = run_test_drive(cart(rear={"Suspension": {"stiffness": 60e3}})).figures
    assert figures["front_ride_frequency_hz"] < figures["ride_frequency_hz"]
    assert figures["ride_frequency_hz"] < figures["rear_ride_frequency_hz"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "vehicle",
    [many_wheeled(3), many_wheeled(8), {"extends": "sedan", "scale": 0.1}],
    ids=["three wheels", "eight wheels", "a model"],
)
def test_odd_cars_take_each_road_test_that_they_are_fast_enough_for(vehicle):
    figures = run_test_drive(vehicle).figures
    assert all(figures[figure.key] is not None for figure in SECTIONS["Handling"])
    assert 0.3 < figures["skid_pad_g"] < 0.9
    assert 20 < figures["steepest_hill_deg"] < 45
    assert figures["lane_change_kmh"] <= figures["top_speed_kmh"]
    for key in ("zero_to_100_s", "braking_from_100_m"):
        assert (figures[key] is None) == (figures["top_speed_kmh"] < 100)


def test_a_hovercraft():
    results = run_test_drive(yaml.safe_load(SKIMMER))
    figures, drag = results.figures, 0.5 * 1.225 * 1.8 * (0.35 * 0.5 + 1 - 400 * G / 1e4)
    assert taken(results) == [
        "Acceleration",
        "Braking",
        "Ride",
        "Turning round",
        "Hovering and flying",
    ]
    assert figures["hover_height_m"] == pytest.approx(1 - 400 * G / 1e4, rel=0.01)
    assert figures["ride_frequency_hz"] == pytest.approx((1e4 / 400) ** 0.5 / math.tau, rel=0.01)
    assert figures["top_speed_kmh"] == pytest.approx(3.6 * (2500 / drag) ** 0.5, rel=0.01)
    hill = math.degrees(math.asin(2500 / 400 / G))
    assert figures["steepest_hill_deg"] == pytest.approx(hill, rel=0.01)
    assert figures["about_turn_s"] > 175 / figures["turn_rate_deg_per_s"] >= 175 / 110
    assert figures["about_turn_from_50_m"] > 0
    assert figures["climb_rate_m_per_s"] is None


def test_a_copter():
    forces = {"thrust": 4000, "strafe_force": 2000, "rise_force": 1000, "max_yaw_rate": "60 deg/s"}
    results = run_test_drive(
        variant("copter", remove=["Wobble"], Copter=forces | {"drag_area": [0, 0, 0]})
    )
    figures, drag = results.figures, 0.5 * 1.225 * 4
    assert taken(results) == ["Acceleration", "Braking", "Turning round", "Hovering and flying"]
    assert figures["top_speed_kmh"] == pytest.approx(3.6 * (4000 / drag) ** 0.5, rel=0.01)
    assert figures["strafe_speed_kmh"] == pytest.approx(3.6 * (2000 / drag) ** 0.5, rel=0.01)
    assert figures["climb_rate_m_per_s"] == pytest.approx((1000 / drag) ** 0.5, rel=0.01)
    assert figures["turn_rate_deg_per_s"] == pytest.approx(60, rel=0.01)
    stop = 700 / (2 * drag) * math.log(1 + drag * (100 / 3.6) ** 2 / 4000)
    assert figures["braking_from_100_m"] == pytest.approx(stop, rel=0.02)
    assert figures["hover_drift_m"] == 0
    assert figures["steepest_hill_deg"] is None
