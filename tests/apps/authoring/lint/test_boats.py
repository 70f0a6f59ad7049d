import pytest
import yaml

from rigs import thing, variant

HIGH = {
    "children": {"outboard": {"position": [-3.3, 0.33, 0.2], **thing(Propeller={"marine": True})}}
}
FIXED = {"children": {"screw": thing((-3, 0, -0.8), Propeller={"marine": True})}}
SCREW = {"children": {"screw": thing((-3, 0, -0.8), Propeller={})}}
KEEL = {"children": {"keel": {"rotation": ["90 deg", 0, 0], **thing((0, 0, -1), Wing={})}}}


def outboard(**components):
    return {"extends": "speedboat", "children": {"outboard": thing(**components)}}


@pytest.mark.parametrize(
    ("boat", "warning"),
    [
        (variant("speedboat", Chassis={"mass": 12000}), "it will sink: it weighs 1.2e+04 kg"),
        (variant("speedboat", Buoyancy={"sealed": 0.1}), "it will sink"),
        (variant("speedboat", Chassis={"center_of_mass": [-0.9, 0, 2]}), "it will capsize"),
        ({"extends": "speedboat", **HIGH}, "above the waterline"),
        ({"extends": "speedboat", "remove": ["outboard"], **FIXED}, "nothing steers it on water"),
        ({"extends": "sedan", **FIXED}, "is not watertight, so it will sink"),
        (thing(Body={"mass": 2000}, Collider={}, Buoyancy={}), "it will sink"),
        ({**thing(Chassis={"size": [5, 2, 1]}), **KEEL}, "built as a boat"),
        ({**thing(Chassis={"size": [5, 2, 1]}, Engine={}), **SCREW}, "built as a boat"),
        (variant("speedboat", Chassis={"center_of_mass": [-2.4, 0, 0]}), "down by the stern"),
        (variant("speedboat", Chassis={"center_of_mass": [-0.9, 0.4, 0]}), "down by the left"),
        (outboard(Propeller={"diameter": 14, "pitch": 19}), "is 14 m across"),
        (outboard(Propeller={"pitch": 19}), "blades will stall"),
        (outboard(Propeller={"direction": [-1, 0, 0]}), "drives it backward"),
        (outboard(Wing={"input": "steer"}), "rudder lies flat"),
        ({"children": {"sea": thing(Water={"density": 1})}}, "nothing will float"),
    ],
)
def test_a_boats_mistakes_are_found(command, tmp_path, boat, warning):
    (path := tmp_path / "boat.yaml").write_text(yaml.safe_dump(boat))
    status, _, complaints = command("check", path)
    assert status == 0 and len(complaints) == 1 and warning in complaints[0]
