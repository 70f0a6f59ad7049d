from jounce.apps.proving.suite import run_test_drive
from rigs import thing


def test_a_reversed_elevator_gets_no_figures():
    tail = {"tail": thing(Wing={"flap": "-19 deg"})}
    results = run_test_drive({"extends": "airplane", "children": tail})
    assert results.figures["glide_ratio"] is None and "backward" in results.notes[0]


def test_a_gliders_speed_hands_off_is_that_of_its_trim():
    surfaces = {
        "wing": thing(Wing={"area": 10, "span": 15, "camber": "4 deg", "dihedral": "3 deg"}),
        "tail": thing((-4, 0, 0), (0, "1.5 deg", 0), Wing={"input": "pitch", "flap": "15 deg"}),
        "fin": thing((-4, 0, 0), ("90 deg", 0, 0), Wing={}),
    }
    frame = {"mass": 350, "inertia": [1500, 600, 2000], "center_of_mass": [-0.1, 0, 0]}
    glider = {**thing(Chassis={**frame, "drag_area": 0.04}), "children": surfaces}
    figures = run_test_drive(glider).figures
    # The moments cancel at α = 4.2°, where the lift coefficient is 0.83, against 1.6 at the stall.
    assert 1.25 < figures["trim_speed_kmh"] / figures["stall_speed_kmh"] < 1.5
