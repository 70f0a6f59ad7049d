import csv
import json
import math
import re
from pathlib import Path

import numpy as np
import pytest
import yaml
from pytest import approx

from cars import cart
from jounce.components import Wheel
from jounce.main import main
from rigs import drive, start

REFERENCE = Path(__file__).parents[5] / "shared" / "reference" / "suspension"
COLUMNS = ["bump_mm", "camber_deg", "toe_deg", "roll_center_mm", "half_track_change_mm"]


def measured(vehicle, folder, *flags):
    """The rows of each wheel, as an array."""
    file, table = folder / "car.yaml", folder / "kinematics.csv"
    file.write_text(yaml.safe_dump(vehicle))
    assert main(["kinematics", str(file), "--csv", str(table), *flags]) == 0
    head, *rows = csv.reader(table.read_text().splitlines())
    assert head == ["wheel", *COLUMNS]
    return {name: np.array([r[1:] for r in rows if r[0] == name], float) for name, *_ in rows}


def hardpoints(name):
    """A Chrono suspension's half track, and its linkage."""
    data = json.loads(re.sub("//.*", "", (REFERENCE / name).read_text()))
    hub, is_strut = np.array(data["Spindle"]["COM"]), "Strut" in data
    arms = {"lower": "Control Arm"}
    if not is_strut:
        arms = {"lower": "Lower Control Arm", "upper": "Upper Control Arm"}
    ends = {"front": "Chassis Front", "rear": "Chassis Back", "outer": "Upright"}
    keys = {f"{arm}_{end}": (part, ends[end]) for arm, part in arms.items() for end in ends}
    keys |= {"tie_inner": ("Tierod", "Chassis"), "tie_outer": ("Tierod", "Upright")}
    if is_strut:
        keys |= {"strut_top": ("Shock", "Chassis"), "strut_bottom": ("Shock", "Upright")}
    points = {n: (data[part][f"Location {at}"] - hub).tolist() for n, (part, at) in keys.items()}
    return float(hub[1]), {"MacPherson" if is_strut else "DoubleWishbone": points}


@pytest.mark.skipif(not REFERENCE.exists(), reason="the reference data is not here")
@pytest.mark.parametrize("name", ["HMMWV_DoubleWishboneFront.json", "MacPhersonStrut.json"])
def test_it_meets_the_reference(name, tmp_path):
    expected = json.loads((REFERENCE / "expected.json").read_text())[name]
    half_track, linkage = hardpoints(name)
    vehicle = cart(linkage, wheels={"Wheel": {"radius": expected["tire_radius"]}})
    vehicle["children"]["front"]["position"][1] = half_track

    wheels = measured(vehicle, tmp_path)

    for rows in wheels["front.left"], wheels["front.right"]:
        errors = abs(rows[abs(rows[:, 0]) <= 60] - expected["rows"]).max(axis=0)
        assert (errors <= [0, 0.01, 0.01, 1, 0.1]).all()


def test_a_plain_wheel_a_given_roll_centre_and_a_solid_axle(tmp_path):
    travel = {"Suspension": {"travel_up": 0.07, "travel_down": 0.035}}
    parts = {"Alignment": {"roll_center": 0.1}}, {"SolidAxle": {"roll_center": 0.42}}

    plain = measured(cart(wheels=travel), tmp_path)
    wheels = measured(cart(*parts, travel), tmp_path)

    bumps = np.arange(-30, 71, 10)
    assert [*plain] == ["front.left", "front.right", "rear.left", "rear.right"]
    assert plain["rear.right"].tolist() == [[bump, 0, 0, 0, 0] for bump in bumps]
    assert wheels["rear.right"].tolist() == [[bump, 0, 0, 420, 0] for bump in bumps]
    assert wheels["front.right"][3, 3] == 100
    assert wheels["front.right"][:, 4] == approx(bumps * 0.1 / 0.8)


def test_the_running_car_agrees_with_it(tmp_path):
    rear = {"MultiLink": {"tie_inner": [0.14, -0.44, -0.05]}, "Alignment": {"toe": "0.2 deg"}}
    vehicle = cart({"MacPherson": {}, "Alignment": {"camber": "-1 deg"}}, rear)
    tables = measured(vehicle, tmp_path).values()
    world, car = start(vehicle, speed=10)
    body, wheels, travels = drive(world, car, 0.1), world.children(car, Wheel), []
    at_rest = [wheel.center().y + wheel.radius * wheel.axle.z for wheel in wheels]
    body.velocity, body.angular_velocity = (10, 0, -1.2), (1, 0, 0)

    for _ in range(60):
        world.step()
        for wheel, rows, y in zip(wheels, tables, at_rest, strict=True):
            camber, toe, _, track = (
                np.interp(1000 * wheel.travel, rows[:, 0], c) for c in rows.T[1:]
            )
            moved = (wheel.center().y + wheel.radius * wheel.axle.z - y) * math.copysign(1000, y)
            assert np.degrees([wheel.camber, wheel.toe]) == approx([camber, toe], abs=0.01)
            assert moved == approx(track, abs=0.1)
            travels.append(wheel.travel)
    assert np.ptp(travels) > 0.08


def test_it_draws_its_graphs_and_prints_the_figures_at_rest(tmp_path, capsys):
    pytest.importorskip("matplotlib")

    measured(cart({"Alignment": {"camber": "-1.5 deg"}}), tmp_path, "--plot", f"{tmp_path}/k.png")

    assert (tmp_path / "k.png").read_bytes().startswith(b"\x89PNG")
    assert re.search(r"front.left +-132 to 132 +-1.50 +0.00 +0", capsys.readouterr().out)


@pytest.mark.parametrize(("name", "problem"), [("copter", "no wheels"), ("flat", "is a level")])
def test_what_has_no_wheels_is_refused(name, problem, capsys):
    assert main(["kinematics", name]) == 2
    assert problem in capsys.readouterr().err


def test_it_does_not_overwrite_another_file(tmp_path):
    (notes := tmp_path / "notes.csv").write_text("a,b\n1,2\n")

    assert main(["kinematics", "sedan", "--csv", str(notes)]) == 2
    assert notes.read_text() == "a,b\n1,2\n"
