"""Builds the table of a hub's path from a description of the suspension."""

from __future__ import annotations

import functools
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from jounce.components.wheels.hub_path import CarrierPose, PathTable
from jounce.components.wheels.linkages import Link
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.curve import Curve
from jounce.engine.geometry.linkage import LinkagePose
from jounce.engine.math import UP, ZERO, Quat, Vec3, from_angles, turn
from jounce.systems.wheels.geometry import carriers
from jounce.systems.wheels.geometry.carriers import Stroke

STEPS = 16  # Of travel, from rest to each stop.
MOST_KNOTS = 48  # Curves with more points than this are smooth enough for the steps alone.
STEER_STEP = math.radians(5)

Rates = tuple[Vec3, Vec3]  # Of a hub's shift, and of its carrier's rotation.


class PathCurves(NamedTuple):
    """Curves over travel that add to a path. With no `half_track`, the hub keeps its Y."""

    camber: Curve = Curve()
    toe: Curve = Curve()
    caster: Curve = Curve()
    wheelbase: Curve = Curve()
    half_track: Curve | None = None


class PathDesign(NamedTuple):
    """All that decides a left wheel's path. With no `links`, it is on its `kingpin`."""

    radius: float
    travel_down: float
    travel_up: float
    steer_steps: int = 0
    camber: float = 0.0
    toe: float = 0.0
    curves: PathCurves = PathCurves()
    links: tuple[Link, ...] = ()
    strut: Link | None = None
    kingpin: Link = (ZERO, UP)
    pivot: Vec3 = ZERO


def aligned(camber: float, toe: float) -> Quat:
    """The rotation that gives a left wheel its camber and toe."""
    return from_angles(Vec3(-camber, 0.0, -toe))


@functools.lru_cache(maxsize=64)
def tabulate(design: PathDesign) -> PathTable | Stroke:
    """The table of a path; or if its linkage locks short of a stop, how far that reaches."""
    travels, axle = _travels(design), aligned(design.camber, design.toe).left()
    steers = [STEER_STEP * (step + 1) for step in range(design.steer_steps)]
    if design.links:
        found = carriers.on_linkage(design.links, design.strut, axle, travels, steers)
    else:
        found = carriers.on_kingpin(design.kingpin, design.pivot, axle, travels, steers)
    if isinstance(found, Stroke):
        return found
    columns, locks = found
    added = [_from_curves(design, travel) for travel in travels]
    grid = [
        [
            LinkagePose(pose.shift + more.shift, more.rotation * pose.rotation)
            for pose, more in zip(column, added, strict=True)
        ]
        for column in columns.values()
    ]
    by_steer = [_rates([*columns], row) for row in zip(*grid, strict=True)]
    rows = [
        (pose.shift, pose.rotation, *rates, *by_steer[at][index])
        for index, column in enumerate(grid)
        for at, (pose, rates) in enumerate(zip(column, _rates(travels, column), strict=True))
    ]
    poses: Buffer[CarrierPose] = Buffer(CarrierPose, rows)
    poses.array.view(float)[:] += 0.0  # The cache takes −0 for 0, so the table must have none.
    return PathTable(
        travels=Buffer(float, travels),
        steers=Buffer(float, [*columns]),
        poses=poses,
        right_lock=locks[0],
        left_lock=locks[1],
    )


def _travels(design: PathDesign) -> list[float]:
    """The travels of a table's rows: even steps, and each corner of a curve."""
    down, up = design.travel_down, design.travel_up
    knots = sorted({x for curve in design.curves if curve for x in curve.xs if -down < x < up})
    steps = [end * step / STEPS for end in (-down, up) for step in range(1, STEPS)]
    travels = [-down, 0.0, up]
    for candidates, room in ((knots if len(knots) <= MOST_KNOTS else [], 0.01), (steps, 0.4)):
        for each in candidates:
            least = room * (up if each > 0.0 else down) / STEPS
            travels += [each] * all(abs(each - other) > least for other in travels)
    return sorted(travels)


def _from_curves(design: PathDesign, travel: float) -> LinkagePose:
    """What the curves add to a pose. The shift takes away the travel, to leave an offset."""

    def change(curve: Curve) -> float:
        return curve.at(travel) - curve.at(0.0)

    curves, rest = design.curves, aligned(design.camber, design.toe)
    now = aligned(design.camber + change(curves.camber), design.toe + change(curves.toe))
    rotation = now * turn(Vec3(0.0, -change(curves.caster), 0.0)) * rest.inverse()
    outward = 0.0
    if curves.half_track:  # That is the patch's motion, of which the change of camber gives some.
        outward = change(curves.half_track) + (now.up().y - rest.up().y) * design.radius
    return LinkagePose(Vec3(change(curves.wheelbase), outward, -travel), rotation)


def _rates(knots: Sequence[float], poses: Sequence[LinkagePose]) -> list[Rates]:
    """The derivative of some poses at each knot: that of the parabola through the nearest three."""
    widths = [high - low for low, high in pairwise(knots)]
    chords = [_chord(*pair, width) for pair, width in zip(pairwise(poses), widths, strict=True)]
    if len(chords) < 2:
        return (chords or [(ZERO, ZERO)]) * len(knots)
    inner = [
        _mixed(*pair, before / (before + after))
        for pair, (before, after) in zip(pairwise(chords), pairwise(widths), strict=True)
    ]
    return [_mixed(inner[0], chords[0], 2.0), *inner, _mixed(inner[-1], chords[-1], 2.0)]


def _chord(start: LinkagePose, end: LinkagePose, width: float) -> Rates:
    w, x, y, z = end.rotation * start.rotation.inverse()
    # For a small turn, 2·sin(θ/2) / ((2 + cos(θ/2)) / 3) is θ, to the fifth order.
    return (end.shift - start.shift) / width, Vec3(x, y, z) * (6.0 / (2.0 + w) / width)


def _mixed(one: Rates, other: Rates, share: float) -> Rates:
    return one[0] + (other[0] - one[0]) * share, one[1] + (other[1] - one[1]) * share
