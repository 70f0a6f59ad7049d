import pytest

import jounce
from jounce.apps.authoring import inspection
from jounce.apps.authoring.lint.handling import warnings


def fork(text):
    return f"children: {{fork: {text}}}"


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ("remove: [Rider]", "nobody balances it"),
        ("components: [Rider: {max_lean: 58 deg}]", "tires slide before it leans to 58°"),
        ("components: [Chassis: {size: [1.6, 1, 0.95]}]", "meets the road at a lean of 37°"),
        ("components: [Chassis: {center_of_mass: [0, 0.1, -0.17]}]", "beside its wheels"),
        (fork("{components: [Hinge: {limits: [-3 deg, 3 deg]}]}"), "turns too little"),
        (fork("{children: {front: {position: [0.2, 0, -0.8]}}}"), "ahead of the steering axis"),
        (fork("{rotation: [0, 5 deg, 0]}"), "raked 5° the wrong way"),
        (fork("{children: {front: {components: [Steering]}}}"), "remove `Steering`"),
    ],
)
def test_a_common_mistake_gets_one_warning_with_its_line(tmp_path, change, problem):
    (path := tmp_path / "bike.yaml").write_text(f"extends: motorcycle\n{change}\n")
    (tree,) = inspection.load(jounce.World(), str(path)).trees
    (found,) = warnings(tree.nodes, 9.81)
    assert problem in found and ".yaml:" in found
