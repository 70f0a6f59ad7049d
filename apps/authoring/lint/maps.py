"""The lint rule for maps: it names what their reader left out."""

from __future__ import annotations

from pathlib import Path

from jounce.apps.authoring.inspection import find
from jounce.apps.authoring.lint import Findings
from jounce.components import RoadNetwork
from jounce.engine.assets import files
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity
from jounce.engine.errors import Place


def map_warnings(node: BlueprintEntity) -> Findings:
    """Each kind of thing in a node's map that has no effect, at the line of the first."""
    if network := find(node, RoadNetwork):
        name = node.spec.components[RoadNetwork].fields["file"]
        path = files.beside(name) if isinstance(name, str | Path) else None
        for entry in network.file.left_out.splitlines():
            line, _, what = entry.partition("\t")
            yield Place(path, int(line)), f"left out: {what}"
