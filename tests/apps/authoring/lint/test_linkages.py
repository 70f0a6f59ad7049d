import json

import pytest

from jounce.components import DoubleWishbone
from rigs import variant

POINTS = {each.name: list(each.default) for each in DoubleWishbone.params()}


def moved(change):
    return {"DoubleWishbone": {name: change(*point) for name, point in POINTS.items()}}


@pytest.mark.parametrize(
    ("front", "words"),
    [
        ({"DoubleWishbone": POINTS, "Alignment": {"camber": "-12 deg"}}, ""),
        ({"MacPherson": {}, "SpringDamper": {"motion_ratio": 0.95}}, ""),
        ({"DoubleWishbone": {"upper_outer": [0, -0.1, 0.17]}}, "give all its hardpoints"),
        (moved(lambda x, y, z: [x + 0.6, y, z]), "measure each point from the left hub"),
        (moved(lambda x, y, z: [x, -y, z]), "the links all run outward"),
        (moved(lambda x, y, z: [x, y, -z]), "Z is up"),
        ({"SolidAxle": {"pivot": [900, -250, 0]}}, "934 m from the hub"),
        ({"AntiRollBar": {"stiffness": 30}}, "write `30 N/mm`"),
        ({"Steering": {"max_angle": "-30 deg"}}, "steers right when asked for left"),
        ({"DoubleWishbone": POINTS | {"tie_inner": [0.14, -0.46, 0.0]}}, "of bump steers"),
        ({"DoubleWishbone": POINTS, "Steering": {"max_angle": "78 deg"}}, "of steering"),
        ({"MultiLink": {}, "Alignment": {"caster": "5 deg"}}, "the hardpoints decide it"),
        ({"MacPherson": {}, "Steering": {"trail": 0.02}}, "the hardpoints decide it"),
        ({"SpringDamper": {"motion_ratio": 0.3, "damper_ratio": 1}}, "bottom out"),
    ],
)
def test_check_warns_of_a_geometry_that_is_likely_a_mistake(write, command, front, words):
    status, _, lines = command("check", write(json.dumps(variant(front=front), indent=1)))
    assert status == 0 and bool(lines) == bool(words) and words in "".join(lines)
