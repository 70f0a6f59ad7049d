"""Builds the wheel, installs it with no extra, and uses it from outside the checkout.

    python .ci/check_wheel.py [PYTHON]

PYTHON is the interpreter to install it for; by default, this one, which must have mypy.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PACKAGED = ("apps/", "components/", "content/", "engine/", "systems/")
NEED_AN_EXTRA = {
    "run sedan --plot a.png": "plot",
    "sweep sedan --vary Chassis.mass=1200,1400 --scheduler tcp://127.0.0.1:8786": "cluster",
    "serve --seconds 1": "net",
}
GAME = """\
from typing import assert_type

import jounce
from jounce.components import Body, Controls, Wheel

world = jounce.World("flat")
car = world.spawn("sedan", position=(0, 0))
world.get(car, Controls).throttle = 1.0
world.get(car, Body).velocity = jounce.Vec3(20, 0, 0)
assert_type(world.get(car, Body).position.x, float)
assert_type(world.children(car, Wheel), list[Wheel])
assert_type(jounce.Window(world, drive=car), jounce.Window)
"""


def run(*command, status=0):
    """What a command prints. Another status ends the check."""
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    if done.returncode != status:
        sys.exit(f"{command} exited {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stderr if status else done.stdout


def build():
    """From a copy of the sources alone, since setuptools ships whatever lies in an old build/."""
    listed = run("git", "-C", ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    names = [name for name in listed.split("\0") if (ROOT / name).is_file()]
    for name in names:
        Path("copy", name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, Path("copy", name))
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "./copy")
    shutil.rmtree("copy")
    (wheel,) = Path().glob("*.whl")
    at_top = {name for name in names if "/" not in name and name.endswith((".py", ".typed"))}
    wanted = {f"jounce/{name}" for name in names if name in at_top or name.startswith(PACKAGED)}
    shipped = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    assert shipped == wanted, f"it lacks {wanted - shipped}, and has {shipped - wanted} besides"
    return wheel


def use(jounce):
    run(jounce, "new", "car")
    run(jounce, "check", "my_car.yaml")
    run(jounce, "play", "my_car.yaml", "--headless", "--seconds", "1", "--screenshot", "a.png")
    assert Path("a.png").stat().st_size > 50_000, "the screenshot is all but blank"
    assert len(json.loads(run(jounce, "test-drive", "sedan", "--json", "--report", "a.html"))) == 1
    for line, extra in NEED_AN_EXTRA.items():
        assert f'pip install ".[{extra}]"' in run(jounce, *line.split(), status=2), line


def check(python=sys.executable):
    wheel = build()
    run(python, "-m", "venv", "--without-pip", "venv")
    theirs = Path("venv/bin/python").absolute()
    run(sys.executable, "-m", "pip", "--python", theirs, "install", "--no-compile", wheel)
    use(theirs.with_name("jounce"))
    Path("game.py").write_text(GAME)
    run(sys.executable, "-m", "mypy", "--strict", "--python-executable", theirs, "game.py")
    print(f"{wheel} works.")


if __name__ == "__main__":
    os.environ.pop("PYTHONPATH", None)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        check(*sys.argv[1:])
