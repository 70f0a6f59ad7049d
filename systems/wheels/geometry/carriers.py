"""The poses that a left wheel's carrier takes: on a linkage, or on a kingpin.

Each function gives a column of poses, one for each travel, for each steering angle that it can
reach. A pose is about the hub, and its shift includes the travel. For a linkage that locks within
those travels, it gives the stroke that is free.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from jounce.components.wheels.linkages import Link, rack_travel
from jounce.engine.elementary import atan2, cos, sin
from jounce.engine.geometry.linkage import (
    AtHeight,
    LinkageConstraint,
    LinkagePose,
    Rod,
    Slot,
    SquareTo,
    assemble,
)
from jounce.engine.math import LEFT, UP, ZERO, Quat, Vec3, perpendicular, shortest_arc

STEEPEST = 6.0  # A hub that moves so many times as far as it rises is as good as locked.

Column = list[LinkagePose]
Sweep = tuple[dict[int, LinkagePose], int]  # Poses by their travel's index, and a Jacobian's sign.
SteeredColumns = tuple[dict[float, Column], tuple[float, float]]
"""Columns by steering angle; and to the right and the left, the first angle that locks, or π."""


class Stroke(NamedTuple):
    """The travels between which a linkage is free. If it is not even at rest, both are 0."""

    low: float = 0.0
    high: float = 0.0


def on_linkage(
    links: Sequence[Link],
    strut: Link | None,
    axle: Vec3,
    travels: Sequence[float],
    steers: Sequence[float],
) -> SteeredColumns | Stroke:
    """The poses on five links, or on three and a strut. The last link is the tie rod.

    To steer, the rack moves the tie rod's inner end along Y, until the wheel at rest has that
    angle. The lowest ball joint bears the spring, and so keeps its height while the hub's changes.
    """
    size = max((outer - inner).length() for inner, outer in links) or 1.0
    *rods, tie = (Rod(inner / size, outer / size) for inner, outer in links)
    held: list[LinkageConstraint] = [*rods]
    if strut:
        top, line = strut[0] / size, (strut[0] - strut[1]).unit()
        held += [Slot(top, perpendicular(line)), Slot(top, line.cross(perpendicular(line)))]
    rest = travels.index(0.0)

    def sweep(last: Rod, point: Vec3, heights: Sequence[float], start: LinkagePose) -> Sweep:
        """Follow the linkage from rest toward each end of its travel, until it locks."""
        start, sense = assemble([*held, last, AtHeight(point, heights[rest])], start)
        poses = {rest: start} if sense else {}
        for way, end in ((1, len(travels)), (-1, -1)) if sense else ():
            for index in range(rest + way, end, way):
                before = poses[index - way]
                guess = _continued(poses.get(index - 2 * way, before), before)
                pose, sign = assemble([*held, last, AtHeight(point, heights[index])], guess)
                most = STEEPEST * abs(travels[index] - travels[index - way]) / size
                leaps = (pose.shift - before.shift).length() > most
                if sign != sense or leaps or _is_shut(strut, pose, size):
                    break
                poses[index] = pose
        return poses, sense

    found = sweep(tie, ZERO, [each / size for each in travels], LinkagePose())[0]
    if len(found) < len(travels):
        return Stroke(travels[min(found)], travels[max(found)]) if found else Stroke()
    straight = [found[index] for index in range(len(travels))]
    seat = min((rod.outer for rod in rods), key=lambda each: each.z)
    heights = [pose.point(seat).z for pose in straight]
    sense = assemble([*held, tie, AtHeight(seat, seat.z)], LinkagePose())[1]

    def steered(steer: float, before: Column) -> tuple[Column, bool]:
        aim = SquareTo(axle, _heading(axle, steer))
        pose, sign = assemble([*held, AtHeight(seat, seat.z), aim], before[rest])
        rack = rack_travel(tie.inner, tie.outer, pose.point(tie.outer))
        if not sign or math.isnan(rack):
            return [], False
        poses, sign = sweep(tie._replace(moved=LEFT * rack), seat, heights, pose)
        if sign != sense or not sign:  # The steering arm has passed its dead centre.
            return [], False
        # Beyond a travel at which it locks, it keeps the turn that it had there.
        nearest = (min(max(index, min(poses)), max(poses)) for index in range(len(travels)))
        column = [
            poses.get(index) or straight[index].after(straight[at].inverse().after(poses[at]))
            for index, at in enumerate(nearest)
        ]
        return column, len(poses) == len(travels)

    columns, reach = _steer_both_ways(straight, steers, steered)
    scaled = {
        steer: [LinkagePose(pose.shift * size, pose.rotation) for pose in column]
        for steer, column in columns.items()
    }
    return scaled, reach


def _is_shut(strut: Link | None, pose: LinkagePose, size: float) -> bool:
    """Whether a strut's bottom has reached its top."""
    if strut is None:
        return False
    top, bottom = strut[0] / size, strut[1] / size
    return (top - pose.point(bottom)).dot(pose.rotation.rotate(top - bottom)) <= 0.0


def _continued(first: LinkagePose, second: LinkagePose) -> LinkagePose:
    """The pose that is as far beyond the second as that is beyond the first."""
    rotation = second.rotation * first.rotation.inverse() * second.rotation
    return LinkagePose(second.shift * 2.0 - first.shift, rotation.unit())


def on_kingpin(
    kingpin: Link, pivot: Vec3, axle: Vec3, travels: Sequence[float], steers: Sequence[float]
) -> SteeredColumns | Stroke:
    """The poses on a steering axis, given by two points, that rises straight or round a pivot."""
    found = {index: pose for index, each in enumerate(travels) if (pose := _swung(pivot, each))}
    if len(found) < len(travels):
        is_free = travels.index(0.0) in found
        return Stroke(travels[min(found)], travels[max(found)]) if is_free else Stroke()
    straight = [*found.values()]
    point, axis = kingpin[0], (kingpin[1] - kingpin[0]).unit()

    def steered(steer: float, before: Column) -> tuple[Column, bool]:
        # The axle, turned by φ, is square to the heading: a·cos φ + b·sin φ + c = 0.
        ahead = _heading(axle, steer)
        a, b = axle.across(axis).dot(ahead), axis.cross(axle).dot(ahead)
        c = axle.dot(ahead) - a
        if (square := a * a + b * b - c * c) <= 0.0:
            return [], False
        rotation = Quat(math.sqrt(square) - b, *(axis * (a + c))).unit()  # By tan(φ/2).
        turned = LinkagePose(point - rotation.rotate(point), rotation)
        return [pose.after(turned) for pose in straight], True

    return _steer_both_ways(straight, steers, steered)


def _swung(pivot: Vec3, travel: float) -> LinkagePose | None:
    """The pose of a carrier that swings about Y through a pivot; with none, it rises straight."""
    if pivot.x == pivot.z == 0.0:
        return LinkagePose(UP * travel)
    arm, z = Vec3(-pivot.x, 0.0, -pivot.z), travel - pivot.z
    if (square := arm.dot(arm) - z * z) * STEEPEST * STEEPEST <= z * z:
        return None
    now = Vec3(math.copysign(math.sqrt(square), arm.x), 0.0, z)
    return LinkagePose(now - arm, shortest_arc(arm.unit(), now.unit()))


def _heading(axle: Vec3, steer: float) -> Vec3:
    """The level direction in which a wheel with this axle points, once it is steered."""
    yaw = steer - atan2(axle.x, axle.y)
    return Vec3(cos(yaw), sin(yaw), 0.0)


def _steer_both_ways(
    straight: Column,
    steers: Sequence[float],
    steered: Callable[[float, Column], tuple[Column, bool]],
) -> SteeredColumns:
    """The columns at ± each of some rising angles, as far as `steered` finds them.

    That gives a column, if there is one, and whether the linkage is free all along it.
    """
    columns, reach = {0.0: straight}, []
    for way in (-1.0, 1.0):
        column, locks = straight, [math.pi]
        for steer in steers:
            column, is_free = steered(way * steer, column)
            locks += [] if is_free else [steer]
            if not column:
                break
            columns[way * steer] = column
        reach.append(min(locks))
    return dict(sorted(columns.items())), (reach[0], reach[1])
