import importlib
import os
import pkgutil
import subprocess
import sys
from pathlib import Path

import pytest

import jounce
from jounce.apps.cli.commands.compile import all_queries
from jounce.engine.compiler import cache, driver, routines
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.scratch import resetter
from jounce.main import main

pytestmark = pytest.mark.skipif(not driver.enabled(), reason="the compiler is switched off")

ROOT = Path(jounce.__file__).parent
PLUGIN = """
from jounce import Phase, system
from jounce.components import Body

@system(Phase.FORCES)
def blow(body: Body) -> None:
    body.push(body.velocity * -0.0625, body.position)

def plugin(world):
    world.add_system(blow)
"""
FIRST_STEP = """
import sys, jounce
world = jounce.World("playground", plugins=[__import__(name).plugin for name in sys.argv[1:]])
for place, name in enumerate(["sedan", "hovercraft", "copter", "pawn"]):
    world.spawn(name, (10 * place, 0))
world.step()
print("numba" in sys.modules, jounce.__file__)
"""


def python(*arguments, folder, **settings):
    done = subprocess.run(
        [sys.executable, *arguments], cwd=folder, env=os.environ | settings, capture_output=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


def test_it_knows_every_system_and_routine_in_the_source():
    listed = {query.function for query in all_queries(jounce.World())}
    found = set()
    for package in ("engine", "components", "systems", "apps"):
        for each in pkgutil.walk_packages([str(ROOT / package)], f"jounce.{package}."):
            text = Path(each.module_finder.find_spec(each.name).origin).read_text("utf-8")
            if any(mark in text for mark in ("\n@system", "\n@routine", "scratch(")):
                members = list(vars(importlib.import_module(each.name)).values())
                kinds = [k for k in members if isinstance(k, type) and issubclass(k, Component)]
                members += [resetter(k) for k in kinds if not k.__name__.startswith("_")]
                found |= {f for f in members if getattr(f, "compiled", None) is True}
    assert len(found) > 50
    assert found | {*routines.marked()} <= listed


def test_after_it_a_start_compiles_nothing_not_even_a_plugin(tmp_path):
    (tmp_path / "breeze.py").write_text(PLUGIN)
    said = python(ROOT / "main.py", "compile", "--plugin", "breeze.py", folder=tmp_path)
    assert f"compiled systems are in {cache.folder()}" in said
    assert python("-c", FIRST_STEP, "breeze", folder=tmp_path).startswith("False")


def test_it_fails_if_the_cache_cannot_be_written(tmp_path, monkeypatch, capsys):
    assert main(["compile"]) == 0
    (tmp_path / "file").touch()
    monkeypatch.setenv("JOUNCE_CACHE", str(tmp_path / "file" / "cache"))
    monkeypatch.setattr(cache, "SHIPPED", tmp_path)
    assert main(["compile"]) == 2
    assert "cannot write to" in capsys.readouterr().err
