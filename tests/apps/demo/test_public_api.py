import ast
import re
from pathlib import Path

import pytest

import jounce
from jounce import components, events, systems
from jounce.apps import demo

PUBLIC = {
    f"{module.__name__}.{name}"
    for module in (jounce, components, events, systems)
    for name in module.__all__
}
PUBLIC.add("jounce.engine.writing")  # Every file that jounce writes goes through this.
SOURCES = sorted(Path(demo.__file__).parent.rglob("*.py"))


def imported(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.name)
def test_the_demo_uses_only_what_any_game_may(path):
    tree = ast.parse(path.read_bytes())
    ours = {name for name in imported(tree) if name.startswith(("jounce.", ".", "pyglet"))}
    assert {name for name in ours - PUBLIC if not name.startswith(f"{demo.__name__}.")} == set()
    reached = [node for node in ast.walk(tree) if isinstance(node, ast.Attribute)]
    private = [ast.unparse(node) for node in reached if re.match("_[^_]", node.attr)]
    assert [each for each in private if not each.startswith("self._")] == []
