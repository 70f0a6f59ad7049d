"""What holds for every vehicle among the examples. Each also has a test of its own outcome."""

from pathlib import Path

import pytest

import jounce
from jounce.apps.cli.commands import check
from jounce.systems.view.poses import Poses
from jounce.systems.view.scene.scene import Scene

FILES = sorted((Path(jounce.__file__).parent / "examples").glob("*.yaml"))


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_an_example_is_short_and_listed_and_passes_check_and_draws(path, capsys):
    assert len(path.read_text("utf-8").splitlines()) < 50
    listed = (path.parent / "README.md").read_text("utf-8")
    assert path.name in listed or any(
        path.name in p.read_text("utf-8") for p in path.parent.glob("*.py")
    )
    assert check.command(files=[str(path)], gravity=None, plugins=[]) == 0
    assert capsys.readouterr().err == ""
    world = jounce.World()
    world.spawn(path, (0, 0, 0))
    assert Scene(world).batches(Poses(world, 1.0))
