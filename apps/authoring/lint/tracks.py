"""Lint rules for track files: columns that do nothing, stray points and jitter; and banks."""

from __future__ import annotations

from pathlib import Path

import numpy as np

from jounce.apps.authoring.inspection import find, get
from jounce.apps.authoring.lint import Findings
from jounce.components import Road
from jounce.engine.assets import files
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity
from jounce.engine.assets.tracks import track_file
from jounce.engine.errors import Place
from jounce.engine.geometry import noise
from jounce.engine.geometry.road_points import RoadPoints, without_repeats

MOST_SPIKES = 5  # That are reported for one file.
MOST_JITTER = 0.025  # As a share of the step. The line's heading then wavers by 2°.
MOST_ADVERSE = 0.1  # The mean sine by which a road's bends may be banked the wrong way.


def track_warnings(node: BlueprintEntity) -> Findings:
    """What is amiss in the track files that a node names, and in its road's banks."""
    for kind, entry in node.spec.components.items():
        for name, raw in entry.fields.items():
            if kind.fields[name].kind.type is RoadPoints and isinstance(raw, str | Path):
                path = files.beside(raw)
                track = track_file.read(path)
                if track.unused and issubclass(kind, Road) and not get(node, kind).raised:
                    problem = f"the file's {track.unused} can have no effect"
                    advice = "give the `Road` `raised: true`, or the level a `Heightfield`"
                    yield node.spec.place_of(kind, name), f"{problem}; {advice}"
                yield from _check_noise(track, path)
    if (road := find(node, Road)) and road.raised and _leans_outward(road):
        problem = "the road leans out of its bends, since a positive bank lifts its left edge"
        yield node.spec.place_of(Road, "points"), f"{problem}; bank a left bend by a negative angle"


def _leans_outward(road: Road) -> bool:
    rows = road.route.segments.array
    turns = rows["curvature"] * rows["length"]
    inward = np.cross(rows["direction"], rows["normal"])[:, 2] * turns
    return bool(abs(turns).sum() > 0.3 and inward.sum() < -MOST_ADVERSE * abs(turns).sum())


def _check_noise(track: track_file.TrackFile, path: Path) -> Findings:
    for index, distance in noise.spikes(track.written)[:MOST_SPIKES]:
        problem = f"the line leaps {distance:.3g} m off here, and comes straight back"
        yield Place(path, track.line_numbers[index]), f"{problem}; delete the stray rows"
    jitter, step = noise.jitter(without_repeats(track.table)[:, :2])
    if jitter > MOST_JITTER * step:
        problem = f"the points jitter by about {jitter:.2g} m, which an autopilot takes for bends"
        advice = "`smooth` goes through every point, so filter them first"
        yield Place(path, track.line_numbers[0]), f"{problem}; {advice}"
