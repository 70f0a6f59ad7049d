"""Rows that keep a light body stable under a great force, such as a loaded chain's link.

As a body turns, a force F on an arm r acts as a torsion spring of k = r·F: geometric stiffness. The
step takes that explicitly, and cannot follow a vibration as quick as ω·dt ≈ 1. So the part of k
beyond that is taken by backward Euler, which resists turning by k·dt. A body that is not so light
gets no rows.
"""

from __future__ import annotations

from jounce.engine.math import FORWARD, LEFT, UP, ZERO, Vec3, perpendicular
from jounce.engine.physics.body import Body
from jounce.engine.physics.joints.coordinates import JointFrames
from jounce.engine.physics.joints.six_axis import FREE
from jounce.engine.physics.solver.rows import Row, Solver

MEAN_STEPS = 8  # See `add_bending_rows`.


def add_tipping_rows(solver: Solver, body: Body, point: Vec3, force: Vec3, dt: float) -> None:
    """Keep a loose light thing stable under the force that a wheel put on it in the last step."""
    excess = _excess_stiffness(body, point - body.position, force.length() * dt * dt)
    if excess > 0.0:
        for axis in (FORWARD, LEFT, UP):
            solver.add_about_axis(Row(softness=1.0 / excess), body, None, axis, 0)


def add_bending_rows(
    solver: Solver,
    body: Body,
    other: Body | None,
    frames: JointFrames,
    force: Vec3,
    mean_spin: Vec3,
    dt: float,
) -> Vec3:
    """Keep a light link stable under the great force that its joint had in the last step.

    The rows act on the relative spin less its mean over a few steps, and so spare any swing that
    the step can follow. Returns that mean.
    """
    pin = frames.attitude.up() if frames.is_hinge else ZERO  # Along a hinge, nothing bends it.
    spin, load = body.angular_velocity, force.across(pin).length() * dt * dt
    excess = _excess_stiffness(body, (frames.point - body.position).across(pin), load)
    if other is not None:
        spin, arm = spin - other.angular_velocity, frames.other_point - other.position
        excess = max(excess, _excess_stiffness(other, arm.across(pin), load))
    mean_spin += (spin - mean_spin) / MEAN_STEPS
    if excess > 0.0:
        for axis in (FORWARD, LEFT, UP):
            row = Row(softness=1.0 / excess, target=mean_spin.dot(axis))
            solver.add_about_axis(row, body, other, axis, 0)
    return mean_spin


def add_swaying_rows(
    solver: Solver,
    body: Body,
    other: Body | None,
    frames: JointFrames,
    force: Vec3,
    mean_velocity: Vec3,
    dt: float,
) -> Vec3:
    """As `add_bending_rows`, for a taut rope: across it, that is a spring of k = F / its length."""
    gap, velocity = frames.point - frames.other_point, body.velocity_at(frames.point)
    lightest = FREE if body.kinematic else body.mass
    if other is not None:
        velocity -= other.velocity_at(frames.other_point)
        lightest = lightest if other.kinematic else min(lightest, other.mass)
    mean_velocity += (velocity - mean_velocity) / MEAN_STEPS
    excess = force.length() * dt * dt / max(gap.length(), 1e-3) - lightest / 8
    if excess > 0.0:
        across = perpendicular(gap.unit())
        for axis in (across, gap.unit().cross(across)):
            row = Row(softness=1.0 / excess, target=mean_velocity.dot(axis))
            solver.add_at_point(row, body, None, frames.point, axis, 0)
            if other is not None:
                solver.add_second_body(other, frames.other_point, axis)
    return mean_velocity


def _excess_stiffness(body: Body, lever: Vec3, load: float) -> float:
    """k·dt² less what a body's inertia can bear. A link has a joint, and so a k, at each end."""
    if body.kinematic:
        return 0.0
    arm, (x, y, z) = lever.length(), body.principal_inertia
    inertia = x + y + z - min(x, y, z) - max(x, y, z)  # A slender link's least is about its length.
    inertia += body.mass * arm * arm / 8  # Turning moves its mass a little too.
    return 2.0 * arm * load - inertia / 2
