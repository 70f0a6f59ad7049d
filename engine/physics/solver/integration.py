"""Hands bodies to the solver, and moves them by what it finds."""

from __future__ import annotations

import math

from jounce.engine.ecs.gravity import EARTH
from jounce.engine.ecs.system import Phase, system
from jounce.engine.geometry import tensors
from jounce.engine.math import UPRIGHT, ZERO, Quat, Vec3, turn
from jounce.engine.physics.body import SLEEP_SPEED, Body
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.solver.mass_matrix import impulse_response
from jounce.engine.physics.solver.rows import Solver

TIME_TO_SLEEP = 1.0  # s. A body that has been slower than `SLEEP_SPEED` for so long may sleep.
SUBSTEP_TURN = 0.03  # rad. Free rotation is split into substeps of about this much precession,
MOST_SUBSTEPS = 400.0  # up to so many.
MOST_ITERATIONS = 30.0  # See `_spin_with_rotors`.


@system(Phase.INPUT)
def clear_solver(solver: Solver) -> None:
    """Empty the solver for a new step, keeping the last impulses for warm starting."""
    solver.clear()


@system(Phase.COLLIDE)
def admit_body(body: Body, solver: Solver, dt: float, gravity: float = EARTH) -> None:
    """Put a body in the solver, at the velocity v + (F/m + g)·dt that it would have unhindered."""
    solver.add_body(body, dt, gravity)


@system(Phase.INTEGRATE)
def move_body(body: Body, solver: Solver, ground: Ground, dt: float) -> None:
    """Move a body by its solved velocity: semi-implicit Euler, x += v·dt.

    Its angular momentum, with that of its wheels, is kept as it turns. It counts how long the body
    has been at rest, and wakes a sleeper when the force or torque on it changes.
    """
    body.mid_step = False
    if body.asleep:
        if not body.carried and abs(body.applied_load() - body.sleep_load) > 1e-3 * body.mass:
            _wake_by_load(body, dt)
        return
    solved = solver.bodies[body.freedom]
    body.last_position, body.last_orientation = body.position, body.orientation
    body.velocity = body.orientation.rotate(solved.velocity) + body.late_velocity
    body.position += body.velocity * dt
    spin = solved.angular_velocity + body.late_angular_velocity
    if body.kinematic:
        rotation, after = turn(spin * dt), spin
    elif solved.rotors != ZERO:
        rotation, after = _spin_with_rotors(body, spin, solved.rotors * body.mass, dt)
    else:
        rotation, after = _spin_freely(body, spin, dt)
    body.orientation = (body.orientation * rotation).unit()
    body.angular_velocity = body.orientation.rotate(after)

    moving = body.velocity.length() + spin.length() * body.radius > SLEEP_SPEED
    body.sleep_time = 0.0 if moving else body.sleep_time + dt
    solved.is_resting = ground.may_sleep and (body.sleep_time > TIME_TO_SLEEP or body.kinematic)


def _spin_freely(body: Body, spin: Vec3, dt: float) -> tuple[Quat, Vec3]:
    """A free body's rotation in a step, and its angular velocity after it, in its own axes.

    The energy is split as |L|²/2Iy + Σ (1/Iₖ − 1/Iy)·Lₖ²/2, with y the middle principal axis. Each
    term alone is a steady rotation, about L or about an axis, and they are taken by turns. That
    keeps L exactly and the energy without drift, and is exact for a rod or a disc at any spin.
    """
    axes, (a, b, c) = body.principal_axes, body.principal_inertia
    inverse = Vec3(1.0 / a, 1.0 / b, 1.0 / c)
    x, y, z = momentum = axes.unrotate(spin).times(body.principal_inertia)
    steady, precession = axes * turn(momentum * (dt * inverse.y)), UPRIGHT
    roll, yaw = (inverse.x - inverse.y) * dt, (inverse.z - inverse.y) * dt
    # This measure of the precession is constant. With a count that varied, the energy would drift.
    swing = math.sqrt(abs(roll * yaw) * momentum.dot(momentum))
    substeps = 1 + int(min(swing * (1.0 / SUBSTEP_TURN), MOST_SUBSTEPS))
    if substeps > 1:
        roll, yaw = roll / substeps, yaw / substeps
    for _ in range(substeps):
        first, y, z = _about_axis(roll / 2 * x, y, z)
        second, x, y = _about_axis(yaw * z, x, y)
        third, y, z = _about_axis(roll / 2 * x, y, z)
        precession *= first * Quat(second.w, 0.0, 0.0, second.x) * third
    return steady * precession * axes.inverse(), axes.rotate(Vec3(x, y, z).times(inverse))


def _spin_with_rotors(body: Body, spin: Vec3, rotors: Vec3, dt: float) -> tuple[Quat, Vec3]:
    """As `_spin_freely`, for a gyrostat: a body whose spinning parts have the angular momentum h.

    Euler's equation, I·dω/dt = (I·ω + h) × ω, is stepped by the implicit midpoint rule. Each
    iteration solves I·(m − ω) = k × m for the mean spin m, with k = (I·m + h)·dt/2 from the last.
    That keeps the energy exactly for any k, and the angular momentum as it converges.
    """
    inertia, (a, b, c) = body.inertia_tensor(), body.principal_inertia
    momentum, mean = tensors.times(inertia, spin), spin
    for _ in range(2 + int(min(spin.length() * dt * (1.0 / SUBSTEP_TURN), MOST_ITERATIONS))):
        k = (tensors.times(inertia, mean) + rotors) * (dt / 2)
        weighted = tensors.times(inertia, k)
        mean = spin * (a * b * c) + k * k.dot(momentum) + weighted.cross(momentum)
        mean *= 1.0 / (a * b * c + k.dot(weighted))
    x, y, z = mean * (dt / 2)
    return Quat(1.0, x, y, z), mean * 2.0 - spin  # Cayley's rotation, not yet of unit length.


def _about_axis(angle: float, y: float, z: float) -> tuple[Quat, float, float]:
    """A body's rotation about its X, and the y and z that this leaves a fixed vector with."""
    rotation = turn(Vec3(angle, 0.0, 0.0))
    cosine, sine = 1.0 - 2.0 * rotation.x * rotation.x, 2.0 * rotation.w * rotation.x
    return rotation, cosine * y + sine * z, cosine * z - sine * y


def _wake_by_load(body: Body, dt: float) -> None:
    """Wake a sleeper, with this step's force and torque: the solver took it for fixed."""
    body.wake()
    turned = body.orientation
    _, dw = impulse_response(body, ZERO, turned.unrotate(body.torque))
    body.velocity += body.force * (dt / body.mass)
    body.angular_velocity += turned.rotate(dw * dt)
