"""`jounce check` names what a file says to no effect."""

import json

import pytest

from jounce.engine.assets import files
from jounce.main import main
from rigs import level, thing, variant

PLUGIN = """
from jounce import Component, Phase, state, system
from jounce.components import Body

class Odometer(Component):
    distance: float = state(0.0, doc="So far.")

@system(Phase.REACT)
def count(odometer: Odometer, body: Body) -> None:
    odometer.distance += 1

def plugin(world):
    world.register(Odometer)
    world.add_system(count)
"""


def child(name, base="sedan", **entity):
    return {"extends": base, "children": {name: entity}}


@pytest.fixture
def said(write, command):
    def check(source, *flags):
        status, _, lines = command("check", write(json.dumps(source, indent=1)), *flags)
        assert status == 0, lines
        return "\n".join(lines)

    return check


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (child("fan", "hovercraft", **thing(Thruster={"drag": 1})), "`Thruster.drag` has no"),
        (child("rear", "hovercraft", **thing(Thruster={"direction": [0, 1, 0]})), "no `input`"),
        (variant(Gearbox={"automatic": False, "upshift": 0.8}), "`automatic` is off"),
        (variant(Differential={"axles": "locked", "preload": 9}), "`Differential.preload`"),
        (variant(Engine={"boost_included": True}), "no `Turbo` or `Supercharger`"),
        (child("middle", **thing((0, 0.8, 0.2), Wheel={}), mirror=True), "this wheel hangs"),
        (variant(Differential={"center": "locked"}), "only one axle"),
        (variant(Battery={}), "no `ElectricMotor` or `DirectDrive`"),
        (variant("electric", ElectricMotor={"vectoring": 1}), "not all on one side"),
        (variant("electric", Battery={"capacity": 60}), "or `60 kWh`"),
        (variant("electric", Battery={"energy": 30}), "as in `30 kWh`"),
        (variant("electric", Battery={"max_power": 250}), "as in `250 kW`"),
        (variant("electric", ElectricMotor={"max_power": 200}), "as in `150 kW`"),
        (variant("electric", ElectricMotor={"ratio": 1}), "cannot move off"),
        (variant("electric", ElectricMotor={"max_rpm": 1600}), "runs out of revs"),
        (variant("electric", rear={"Wheel": {"driven": False}}), "no wheel is driven"),
        (variant(TorqueConverter={}, Clutch={"engage_rpm": 3000}), "`TorqueConverter` works it"),
        (
            variant(remove=["Engine", "Gearbox"], front={"ElectricMotor": {}}),
            "nothing turns this `driven` wheel",
        ),
        (variant(Nitrous={"recharge_delay": 1}), "`recharge_rate` is 0"),
        (variant(Autopilot={"altitude": 9}), "no `Copter`"),
        (variant(Autopilot={}, Controls={"throttle": 1}), "`Controls.throttle`"),
        (variant(rear={"Controls": {"brake": 1}}), "`Controls.brake`"),
        (
            variant(rear={"Suspension": {"damping": 1, "bump_damping": 2, "rebound_damping": 3}}),
            "`Suspension.damping`",
        ),
        (variant(rear={"Handbrake": {}}), "`Handbrake` has no effect here, without `Chassis`"),
        (thing(Chassis={}, AntiLock={}), "no wheel has a `Brake`"),
        ({"extends": "sedan", "mirror": True}, "`mirror` has no effect"),
        (child("fornt", position=[2, 1, 0]), "did you mean `front`?"),
        (child("raer", **thing(Wheel={"radius": 0.4})), "did you mean `rear`?"),
        (level(a=thing(Heightfield={"heights": [[0, 1], [1, 0]], "max_height": 9})), "in metres"),
        (level(a=thing(Decor={"count": 9})), "no `radius`"),
        (level(a=thing(Mover={"speed": 9}, Collider={})), "no `travel`"),
        (level(a=thing(Collider={"trigger": True, "bounce": 1})), "`Collider.bounce`"),
        (level(a=thing((0, 0, 5), Road={"points": [[0, 0], [9, 0]]})), "not raised"),
    ],
)
def test_it_gets_a_warning_with_the_cause(said, source, words):
    assert words in said(source)


def test_what_is_inherited_gets_none(said):
    assert "no effect" not in said(
        variant("truck", Differential={"axles": "locked", "center": "open"})
    )


@pytest.mark.parametrize("name", files.stock("vehicles", "templates"))
def test_a_copy_of_a_stock_file_gets_none(write, command, name):
    path = write(files.stock("vehicles", "templates")[name].read_bytes())

    assert "no effect" not in "".join(command("check", path)[2])


def test_a_plugin_s_component_where_none_of_its_systems_runs(said, write):
    flags = "--plugin", write(PLUGIN, "odometer.py")

    assert "without `Body`" in said(variant(front={"Odometer": {}}), *flags)
    assert not said(variant(Odometer={}), *flags)


def test_a_torque_file_that_an_override_displaces(said, write):
    write("name: Coupe\nextends: sedan\nremove: Engine\ncomponents: [Engine]", "coupe.yaml")
    write("[engine]\ntorque-curve = 900, 200\ntorque-curve = 5000, 200", "Coupe.ini")

    assert "Coupe.ini` is not read" in said(variant("coupe.yaml", Engine={"max_power": 2e5}))


def test_a_track_files_heights_are_said_to_be_unused(tmp_path, capsys):
    (tmp_path / "climb.csv").write_text("x,y,elevation (ft)\n0,0,100\n90,40,110\n")
    (tmp_path / "level.yaml").write_text("children: {a: {components: [Road: {points: climb.csv}]}}")
    assert main(["check", str(tmp_path / "level.yaml")]) == 0
    assert "1:44: warning: the file's `elevation (ft)` can have no" in capsys.readouterr().err


def test_steering_on_an_axle_that_need_not_turn_is_pointed_out(said):
    places = {"front": 1.3, "middle": 0, "rear": -1.3}
    axles = {n: thing((x, 0.8, -0.45), Wheel={}, Steering={}) for n, x in places.items()}
    axles["rear"] = thing((-1.3, 0.8, -0.45), Wheel={}, Steering={"max_angle": "-35 deg"})
    rover = thing(Chassis={}) | {"children": {n: a | {"mirror": True} for n, a in axles.items()}}
    assert said(rover).count("`Steering` has no effect") == 1
