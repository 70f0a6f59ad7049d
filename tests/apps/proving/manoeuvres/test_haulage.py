import math

import pytest
from pytest import approx

from jounce.apps.proving.ground import ProvingGround
from jounce.apps.proving.manoeuvres import haulage
from jounce.apps.proving.results import Results
from jounce.apps.proving.suite import run_test_drive
from jounce.components import Body
from rigs import start, thing


def lifted(force):
    forks = {"mast": {"children": {"forks": thing(Actuator={"force": force})}}}
    results = Results("")
    haulage.measure_lift(ProvingGround({"extends": "forklift", "children": forks}), results)
    return results


def test_the_greatest_load_is_the_lever_rules():
    world, truck = start("forklift")
    moment = sum(each.mass * (0.85 - each.position.x) for each in world.parts(truck, Body))
    figures = lifted(6e4).figures
    assert figures["greatest_load_kg"] == approx(moment / (1.99 - 0.85), rel=0.02)
    assert (figures["lift_height_m"], figures["lift_speed_m_per_s"]) == approx((2.4, 0.4), rel=0.02)


@pytest.mark.parametrize(
    ("force", "load", "note"), [(2e4, 1889, "give way"), (1e3, None, "cannot")]
)
def test_or_else_what_its_ram_holds(force, load, note):
    results = lifted(force)
    assert results.figures["greatest_load_kg"] == (load and approx(load, rel=0.02))
    assert note in results.notes[0]


def test_a_semitrailer_is_tried_behind_the_stock_tractor():
    figures = run_test_drive("semi_trailer").figures
    radius = figures["off_tracking_radius_m"]
    inner = math.sqrt(radius**2 - 3.7**2 + 0.55**2 - 7.7**2)
    assert figures["off_tracking_m"] == approx(radius - inner, rel=0.02)
    assert figures["towing_braking_from_50_m"] > (50 / 3.6) ** 2 / (2 * 0.8 * 9.81)
    assert 8 < figures["towing_zero_to_50_s"] < 15
