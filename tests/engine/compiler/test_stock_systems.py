"""The stock systems do the same in Python, where their unit tests run, as compiled."""

import random
from pathlib import Path

import numpy as np
import pytest

import jounce
from jounce.components import Controls
from jounce.engine.compiler import driver

pytestmark = pytest.mark.skipif(not driver.enabled(), reason="the compiler is switched off")

AIDS = ["AntiLock", "TractionControl", "Autopilot", "Health", "Nitrous", "Turbo", "Launcher"]
ELECTRIC = {"extends": "sedan", "remove": ["Engine", "Gearbox"], "components": ["DirectDrive"]}
HYBRID = {
    "extends": "hatchback",
    "components": ["TorqueConverter", "CVT", "Battery"],
    "children": {"rear": {"components": ["ElectricMotor"]}},
}
QUADCOPTER = str(Path(jounce.__file__).parent / "examples/quadcopter.yaml")
CAST = [
    HYBRID,
    {"extends": "motorcycle", "components": ["Autopilot"]},
    *("drift_coupe", "monster_truck", "supercar", "truck", "trailer", "flying_car", "hovercraft"),
    *("copter", "pawn", "crate", "ball", ELECTRIC, {"extends": "hatchback", "components": AIDS}),
    "tank",
    *({"extends": each, "components": ["Autopilot"]} for each in ("airplane", QUADCOPTER)),
]


def crowd(level, dice):
    """Everything, close together and heading for the middle."""
    world = jounce.World(level, seed=dice.randrange(100))
    for place, name in enumerate(CAST):
        x, y = 7.0 * (place % 4) - 10, 4.0 * (place // 4) - 6
        world.spawn(name, (x, y), dice.uniform(-0.3, 0.3), velocity=(-x, -y, 0))
    return world


def state_of(world):
    """Each number of each component, by its field."""
    tables = {kind: world.table(kind) for kind in world._store.filled}
    return {
        f"{kind.__name__}.{name}": np.array(table[name], float)
        for kind, table in tables.items()
        for name in table.dtype.names
    }


@pytest.mark.slow
@pytest.mark.parametrize(("level", "seed"), [("hills", 0), ("flat", 1)])
def test_a_step_in_python_gives_what_a_compiled_one_does(level, seed, monkeypatch):
    dice = random.Random(seed)
    compiled, python = crowd(level, dice), jounce.World()
    for _ in range(8):
        for controls in compiled.all(Controls):
            controls.throttle, controls.brake = dice.choice([(1, 0), (0.4, 0), (0, 1), (0, 0)])
            controls.steer = dice.uniform(-1, 1)
            controls.nitrous = controls.fire = dice.random() < 0.5
        compiled.step(dice.randrange(20, 60))
        python.restore(compiled.snapshot())
        compiled.step(2)
        with monkeypatch.context() as patch:
            patch.setattr(driver, "enabled", lambda: False)
            python.step(2)
        ours, theirs = state_of(compiled), state_of(python)
        for name, values in ours.items():  # `x ** 3` and `hypot` may differ in the last bit.
            assert theirs[name] == pytest.approx(values, rel=1e-9, abs=1e-9), name
