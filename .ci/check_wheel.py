"""Installs a wheel with no extra, and uses it from outside the checkout, with an empty cache.

    python .ci/check_wheel.py WHEEL

This Python must have mypy.
"""

import json
import os
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SHIPPED = "jounce/engine/compiler/shipped/"
PACKAGED = ("apps/", "components/", "content/", "engine/", "systems/", "testing/")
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


def check_files(wheel):
    """A wheel holds the package's sources and content, compiled code, and nothing else."""
    assert not wheel.name.endswith("-any.whl"), "it is not tagged for its platform"
    listed = run("git", "-C", ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    names = [name for name in listed.split("\0") if (ROOT / name).is_file()]
    at_top = {name for name in names if "/" not in name and name.endswith((".py", ".typed"))}
    wanted = {f"jounce/{name}" for name in names if name in at_top or name.startswith(PACKAGED)}
    inside = {name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info/" not in name}
    sources = {name for name in inside if not name.startswith(SHIPPED)}
    assert sources == wanted, f"it lacks {wanted - sources}, and has {sources - wanted} besides"
    assert inside - sources, "it has no compiled code"


def use(jounce):
    run(jounce, "new", "car")
    run(jounce, "check", "my_car.yaml")
    run(jounce, "play", "my_car.yaml", "--headless", "--seconds", "1", "--screenshot", "a.png")
    assert Path("a.png").stat().st_size > 50_000, "the screenshot is all but blank"
    assert len(json.loads(run(jounce, "test-drive", "sedan", "--json", "--report", "a.html"))) == 1
    for line, extra in NEED_AN_EXTRA.items():
        assert f'pip install ".[{extra}]"' in run(jounce, *line.split(), status=2), line


def check(wheel):
    check_files(wheel)
    run(sys.executable, "-m", "venv", "--without-pip", "venv")
    theirs = Path("venv/bin/python").absolute()
    lock = ROOT / "requirements.lock"
    run(sys.executable, "-m", "pip", "--python", theirs, "install", "--constraint", lock, wheel)
    print(run(theirs, ROOT / ".ci/check_start.py", "first"), end="")
    use(theirs.with_name("jounce"))
    assert not Path("cache").exists(), "a stock system was compiled"
    count = int(run(theirs.with_name("jounce"), "compile").split()[0])
    assert len(list(Path("cache").iterdir())) == count > 100, "`compile` left out what is shipped"
    Path("game.py").write_text(GAME)
    run(sys.executable, "-m", "mypy", "--strict", "--python-executable", theirs, "game.py")
    print(f"{wheel.name} works.")


if __name__ == "__main__":
    os.environ.pop("PYTHONPATH", None)
    (given,) = (Path(each).absolute() for each in sys.argv[1:])
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["JOUNCE_CACHE"] = str(Path(folder, "cache"))
        check(given)
