"""`jounce new` starts files that are sound, and never overwrites one."""

import math
from itertools import pairwise
from pathlib import Path

import pytest

import jounce
from jounce import components as c
from jounce.engine.assets import files
from jounce.engine.runtime.world import loader_of
from rigs import drive, start, trace

TEMPLATES = files.stock("templates")


@pytest.mark.parametrize("kind", TEMPLATES)
def test_a_new_file_passes_its_check_and_is_not_overwritten(command, kind):
    path = Path(f"my_{kind}.yaml")
    assert command("new", kind)[0] == 0
    status, out, complaints = command("check", path)
    assert (status, complaints) == (0, []) and ("level" if kind == "level" else "vehicle") in out
    path.write_text("mine")
    assert command("new", kind)[::2] == (2, [f"`{path}` exists already; choose another name"])
    assert path.read_text() == "mine"


@pytest.mark.parametrize("name", ["dune_buggy", "no", "é: #1\\1"])
def test_it_takes_its_title_from_its_name(command, name):
    command("new", "car", name)
    assert (
        loader_of(jounce.World()).spec(f"{name}.yaml").title == name.replace("_", " ").capitalize()
    )


def test_a_link_to_nowhere_and_a_missing_folder_are_refused(command):
    Path("link.yaml").symlink_to("elsewhere.yaml")
    assert [command("new", "car", name)[0] for name in ("link.yaml", "no/car.yaml")] == [2, 2]
    assert not Path("elsewhere.yaml").exists()


def test_the_car_is_quick_and_takes_full_lock_at_speed():
    world, car = start(TEMPLATES["car"])
    body = drive(world, car, 9, throttle=1)
    assert body.forward_speed() > 100 / 3.6
    for steer in (1, -1):
        drive(world, car, 0, steer=steer)
        slips = trace(world, 2, lambda: body.velocity.unit().dot(body.orientation.left()))
        assert max(map(abs, slips)) < math.sin(math.radians(12))
    assert drive(world, car, 4.5, throttle=0, steer=0, brake=1).velocity.length() < 0.1


@pytest.mark.parametrize("kind", ["car", "hovercraft", "copter", "tank"])
def test_an_autopilot_takes_each_round_the_level(kind):
    world = jounce.World(TEMPLATES["level"])
    vehicle = world.spawn({"extends": str(TEMPLATES[kind]), "components": ["Autopilot"]})
    body, places = world.get(vehicle, c.Body), []
    for _ in range(60):
        world.step(120)
        places.append(body.position)
        assert body.orientation.up().z > 0.8
    bearings = [math.atan2(y - 50, x - 15) for x, y, _ in places]
    swept = sum(math.remainder(b - a, math.tau) for a, b in pairwise(bearings))
    assert swept > math.tau
