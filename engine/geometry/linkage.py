"""Position analysis of one rigid body that six constraints hold, by Newton's method.

Points and directions of the body are given as they are at rest, where its pose is the identity.
The arithmetic is plain Python, so the result is the same on every machine.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from jounce.engine.math import UP, UPRIGHT, ZERO, Quat, Vec3, turn

MOST_ITERATIONS = 12
SETTLED = 1e-4  # After a correction this small, the error is about its square.
LONGEST_STEP = 0.7  # A longer correction would be a leap to another assembly of the same links.
SINGULAR = 1e-7  # The least pivot.

Equation = tuple[Vec3, Vec3, float]
"""A constraint's gradient over the body's shift and over its rotation, and its error."""


class LinkagePose(NamedTuple):
    """How far a body has moved from rest."""

    shift: Vec3 = ZERO
    rotation: Quat = UPRIGHT

    def point(self, at_rest: Vec3) -> Vec3:
        """Where a point of the body now is."""
        return self.shift + self.rotation.rotate(at_rest)

    def after(self, first: LinkagePose) -> LinkagePose:
        """The pose that another motion, and then this one, lead to."""
        return LinkagePose(self.point(first.shift), self.rotation * first.rotation)

    def inverse(self) -> LinkagePose:
        """The motion that undoes this one."""
        return LinkagePose(-self.rotation.unrotate(self.shift), self.rotation.inverse())


class Rod(NamedTuple):
    """A constraint that keeps a point of the body at its distance from a fixed point."""

    inner: Vec3
    outer: Vec3
    moved: Vec3 = ZERO  # How far the fixed point is from its place at rest.

    def equation(self, pose: LinkagePose) -> Equation:
        """The error is the rod's stretch."""
        arm = pose.rotation.rotate(self.outer)
        span = pose.shift + arm - self.inner - self.moved
        along = span.unit()
        return along, arm.cross(along), span.length() - (self.outer - self.inner).length()


class Slot(NamedTuple):
    """A constraint that keeps a fixed point in a plane of the body. Two make a sliding strut."""

    point: Vec3
    normal: Vec3

    def equation(self, pose: LinkagePose) -> Equation:
        """The error is the plane's distance from the point."""
        normal, arm = pose.rotation.rotate(self.normal), self.point - pose.shift
        return normal, arm.cross(normal), self.point.dot(self.normal) - arm.dot(normal)


class AtHeight(NamedTuple):
    """A constraint that puts a point of the body at a height."""

    point: Vec3
    z: float

    def equation(self, pose: LinkagePose) -> Equation:
        """The error is the point's height above that."""
        arm = pose.rotation.rotate(self.point)
        return UP, arm.cross(UP), pose.shift.z + arm.z - self.z


class SquareTo(NamedTuple):
    """A constraint that keeps an axis of the body at right angles to a fixed direction."""

    axis: Vec3
    direction: Vec3

    def equation(self, pose: LinkagePose) -> Equation:
        """The error is the cosine between the two."""
        axis = pose.rotation.rotate(self.axis)
        return ZERO, axis.cross(self.direction), axis.dot(self.direction)


LinkageConstraint = Rod | Slot | AtHeight | SquareTo


def assemble(
    constraints: Sequence[LinkageConstraint], guess: LinkagePose
) -> tuple[LinkagePose, int]:
    """The pose near a guess that meets six constraints, and the sign of their Jacobian there.

    Lengths should be near 1. The sign is 0 if there is no such pose, or if it is not held. Between
    two poses of opposite signs, the linkage passes a dead centre.
    """
    pose = guess
    for _ in range(MOST_ITERATIONS):
        equations = (each.equation(pose) for each in constraints)
        step, sign = _solve([[*linear, *angular, -error] for linear, angular, error in equations])
        size = max(map(abs, step))
        if not (sign and size < LONGEST_STEP):
            break
        rotation = turn(Vec3(*step[3:])) * pose.rotation
        pose = LinkagePose(pose.shift + Vec3(*step[:3]), rotation.unit())
        if size < SETTLED:
            return pose, sign
    return guess, 0


def _solve(rows: list[list[float]]) -> tuple[list[float], int]:
    """Gaussian elimination on rows [A | b]. Returns x, and the sign of det A, or 0 if singular."""
    upper, sign = [], 1
    while rows:
        sizes = [abs(row[0]) for row in rows]
        best = sizes.index(max(sizes))
        pivot, *rest = rows.pop(best)
        if not abs(pivot) > SINGULAR:
            return [0.0], 0
        sign *= -1 if (pivot < 0.0) != (best % 2 == 1) else 1
        rest = [each / pivot for each in rest]
        upper.append(rest)
        rows = [[a - row[0] * b for a, b in zip(row[1:], rest, strict=True)] for row in rows]
    solution: list[float] = []
    for *factors, value in reversed(upper):
        for factor, known in zip(factors, solution, strict=True):
            value -= factor * known
        solution.insert(0, value)
    return solution, sign
