from pytest import approx

from jounce.apps.proving.suite import run_test_drive
from rigs import thing, variant


def test_the_speedboat_is_tested_afloat():
    results = run_test_drive("speedboat")
    figures = results.figures
    assert results.notes == []
    assert figures["top_speed_kmh"] == figures["water_speed_kmh"] == approx(84, abs=4)
    assert 1 < figures["running_trim_deg"] < 3 and figures["turning_lean_deg"] > 8
    assert figures["skid_pad_g"] is None


def test_a_barge_has_its_draft_and_an_overloaded_boat_sinks():
    barge = run_test_drive(thing(Chassis={"mass": 4100, "size": [5, 2, 1]}, Buoyancy={}))
    assert barge.figures["draft_m"] == approx(0.4, rel=0.01)
    assert barge.notes == ["On water it does not move."]
    assert run_test_drive(variant("speedboat", Chassis={"mass": 12000})).notes == ["It sinks."]


def test_a_boat_that_goes_astern_has_no_top_speed():
    screw = {"outboard": thing(Propeller={"direction": [-1, 0, 0]})}
    results = run_test_drive({"extends": "speedboat", "children": screw})
    assert results.figures["top_speed_kmh"] is None and "astern" in results.notes[0]
