import math

from pytest import approx

from jounce.apps.proving.ground import ProvingGround
from jounce.apps.proving.manoeuvres import bike
from jounce.apps.proving.results import Results
from jounce.apps.proving.suite import run_test_drive


def test_it_finds_the_benchmark_bicycles_two_speeds():
    results = run_test_drive("bicycle")
    assert results.figures["weave_speed_kmh"] == approx(4.292 * 3.6, rel=0.05)
    assert results.figures["capsize_speed_kmh"] == approx(6.024 * 3.6, rel=0.05)
    assert not results.notes


def test_a_motorcycle_leans_a_little_more_than_its_acceleration_needs():
    results = Results("")
    bike.measure_bike(ProvingGround("motorcycle"), results, 60.0)
    figures = results.figures
    assert 3 < figures["lean_deg"] - math.degrees(math.atan(figures["lean_g"])) < 7
    assert figures["lean_over_s"] < 1.5 and 5 < figures["turning_circle_m"] < 9
    assert 20 < figures["weave_speed_kmh"] < 40
