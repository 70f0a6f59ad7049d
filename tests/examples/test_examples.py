import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import jounce
import rigs
from jounce.apps.proving.ground import ProvingGround
from jounce.apps.proving.manoeuvres import straight_line
from jounce.apps.proving.results import Results
from jounce.components import Battery, Body, Controls, Model

EXAMPLES = Path(jounce.__file__).parent / "examples"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["fuel_tank.py"], "Out of fuel after"),
        (["-m", "pytest", "-q", "-p", "no:cacheprovider", "test_fuel_tank.py"], "2 passed"),
        (["-m", "pytest", "-q", "-p", "no:cacheprovider", "test_brush_tire.py"], "2 passed"),
    ],
)
def test_an_example_runs(arguments, expected):
    assert expected in subprocess.check_output(
        [sys.executable, *arguments], cwd=EXAMPLES, text=True
    )


def test_each_file_among_the_examples_has_a_test():
    tests = "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("*.py"))
    own = [*EXAMPLES.glob("*.py"), *EXAMPLES.glob("*.yaml")]
    assert [path.name for path in own if not re.search(rf'\b{path.stem}(\.\w+)?"', tests)] == []


def test_in_the_fleet_more_throttle_goes_further(capsys):
    distances = runpy.run_path(str(EXAMPLES / "headless_fleet.py"))["distances"]
    assert "500 cars drove" in capsys.readouterr().out
    assert (np.diff(distances[::50]) > 0).all() and distances[0] > 5
    # The sedan takes about 8 s to 100 km/h, and gains the most at first: s ≥ a·t²/2.
    assert 3.5 * 5**2 / 2 < distances[-1] < 5 * 5**2 / 2


def test_the_crane_lifts_its_crate_swings_it_and_lets_go():
    scene = runpy.run_path(str(EXAMPLES / "crane.py"))
    assert scene["carried"] == pytest.approx(440 * 9.81, rel=0.1)
    x, y, z = scene["crate_body"].position
    assert (x, y) == pytest.approx((0, 6.1), abs=1) and z == pytest.approx(0.5, abs=0.01)


def test_the_coin_game_scores_a_coin_and_draws(opengl, monkeypatch):
    class Unattended(jounce.Window):
        def __init__(self, world, drive, **options):
            super().__init__(world, drive, headless=True, size=(320, 180), **options)
            rigs.drive(world, drive, 4.5, throttle=1)

        def run(self):
            super().run(0.1)

    monkeypatch.setattr(jounce, "Window", Unattended)
    game = runpy.run_path(str(EXAMPLES / "coin_game.py"), run_name="__main__")
    opengl.switch_to()
    assert len(game["coins"]) == game["COINS"] - 1


def test_in_air_hockey_a_craft_strikes_the_puck_and_a_goal_is_scored():
    game = runpy.run_path(str(EXAMPLES / "air_hockey.py"))
    world, puck, score = game["world"], game["puck"], game["score"]
    fastest = 0
    while world.time < 60 and not any(score.values()):
        x, y = puck.position
        assert abs(x) < game["LENGTH"] / 2 and abs(y) < game["WIDTH"] / 2
        fastest = max(fastest, puck.velocity.length)
        world.step()
    assert score == {1: int(x > 0), -1: int(x < 0)} and abs(y) < game["MOUTH"] / 2
    assert fastest > 10 and puck.velocity == (0, 0)


def test_the_imported_mesh_drives_and_draws(opengl, monkeypatch):
    class Unattended(jounce.Window):
        def __init__(self, world, drive, **options):
            super().__init__(world, drive, headless=True, size=(320, 180), **options)
            assert rigs.drive(world, drive, 2, throttle=1).velocity.x > 3

        def run(self):
            super().run(0.1)

    monkeypatch.setattr(jounce, "Window", Unattended)
    game = runpy.run_path(str(EXAMPLES / "imported_mesh.py"), run_name="__main__")
    opengl.switch_to()
    assert Path(game["world"].get(game["van"], Model).file) == EXAMPLES / "van.glb"


@pytest.mark.parametrize(
    ("name", "seconds", "kmh"), [("fiat_tipo", 11.5, 185), ("golf_gti", 6.5, 246)]
)
def test_a_real_car_performs_as_published(name, seconds, kmh):
    results = Results(name)
    straight_line.measure_acceleration(ProvingGround(EXAMPLES / f"{name}.yaml"), results)
    measured = results.figures["zero_to_100_s"], results.figures["top_speed_kmh"]
    assert measured == pytest.approx((seconds, kmh), rel=0.05)


def test_a_car_on_the_brush_tire_parks_on_a_slope_and_slides_by_its_friction():
    plugin = runpy.run_path(str(EXAMPLES / "brush_tire.py"))["plugin"]
    brush = {"BrushTire": {"friction": 0.6}, "Brake": {"torque": 9000}}
    vehicle = rigs.variant(front=brush, rear=brush, Chassis={"drag_area": 0})
    world = jounce.World(rigs.level(slope=20), plugins=[plugin], sleep=False)
    car = world.spawn(vehicle, heading=0.7)
    parked = rigs.drive(world, car, 3, brake=1).position
    assert (rigs.drive(world, car, 20).position - parked).length() < 1e-3

    world = jounce.World("flat", plugins=[plugin])
    car = world.spawn(vehicle, velocity=(30, 0, 0))
    before = rigs.drive(world, car, 1, brake=1).velocity.x
    assert before - rigs.drive(world, car, 1).velocity.x == pytest.approx(0.6 * 9.81, rel=0.01)


def test_the_hybrid_outruns_its_engine_alone_and_charges_as_it_slows():
    world, path = jounce.World("flat"), str(EXAMPLES / "hybrid.yaml")
    empty = {"extends": path, "components": [{"Battery": {"energy": 0}}]}
    cars = [world.spawn(source, (0, 20 * lane)) for lane, source in enumerate((path, empty))]
    for throttle, seconds in (1, 8), (0, 3):
        for car in cars:
            world.get(car, Controls).throttle = throttle
        world.step(120 * seconds)

    assert world.get(cars[0], Body).position.x > 1.2 * world.get(cars[1], Body).position.x > 100
    assert world.get(cars[1], Battery).energy > 1e4
