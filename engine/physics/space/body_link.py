"""Keeps a `Body` and its `pymunk.Body` the same, whichever of the two is changed."""

from __future__ import annotations

import math
from typing import NamedTuple

import pymunk

from jounce.engine.ecs.storage.table import Table
from jounce.engine.geometry import tensors
from jounce.engine.math import UP, UPRIGHT, ZERO, Quat, Vec3, clamp, turn
from jounce.engine.physics.body import Body
from jounce.engine.physics.collider import Collider
from jounce.engine.physics.space.collider_link import ColliderLink
from jounce.engine.physics.space.views import BodyView

OUTLINE_TOLERANCE = 0.002  # m that a body's points may move by leaning before it is outlined anew.
_NEGLIGIBLE = 1e-8  # m, rad, or either in a second: rounding error, which must wake nothing.


class PlanarState(NamedTuple):
    """What pymunk holds of a body. Each vector is along X, along Y, and about Z."""

    pose: Vec3
    velocity: Vec3
    force: Vec3
    mass: float


class BodyLink:
    """A body, its view in a space, and the links of its colliders, by entity.

    `push` gives pymunk the body's state. `pull` gives the body whatever has changed in pymunk since
    then, as a difference, so that changes made on both sides add up.
    """

    def __init__(self, body: Body, colliders: Table[Collider], space: pymunk.Space) -> None:
        self.body, self.view = body, BodyView(int(body.entity))
        self.colliders: dict[int, ColliderLink] = {}
        self.tilt = UPRIGHT  # The body's rotation less its heading, as it was last outlined.
        self.was_written = False  # By a callback, since the last `push`.
        self.pushed = self.change = ZERO  # How far pymunk's last step shifted it, and sped it up.
        self.touching: dict[pymunk.Body, Vec3] = {}  # What it met in that, and which way is out.
        self._table, self._space = colliders, space
        self._row = b""  # The body's bytes at the last `push`.
        self._state = self._read()  # pymunk's, as it was last pushed or pulled.
        self._start = _velocity(body)  # As the step began.
        self._hidden: list[pymunk.Shape] = []  # Out of the space, while the body is carried.
        space.add(self.view)

    def is_stale(self) -> bool:
        """Whether the body has changed since the last `push`."""
        return bytes(self.body.row()) != self._row

    def push(self) -> None:
        """Give the view the body's state, and its shapes their outlines."""
        body, view, put = self.body, self.view, object.__setattr__
        rotation, position = body.orientation, body.position
        heading = _heading(rotation)
        if (view.body_type == view.KINEMATIC) != body.kinematic:
            self._set_type()
        if not body.kinematic:
            if self._state.mass != body.mass:  # A user's shape with a mass moves the centre too.
                put(view, "mass", body.mass)
                put(view, "center_of_gravity", (0, 0))
            put(view, "moment", _moment(body))
        if len(view.constraints):  # They count whole turns.
            heading += math.tau * round((self._state.pose.z - heading) / math.tau)
        force, torque = _waiting_load(body)
        pose, velocity = Vec3(position.x, position.y, heading), _velocity(body)
        put(view, "angle", heading)
        put(view, "position", pose[:2])
        put(view, "velocity", velocity[:2])
        put(view, "angular_velocity", velocity.z)
        if (load := Vec3(force.x, force.y, torque.z)) != self._state.force:
            put(view, "force", load[:2])
            put(view, "torque", load.z)
        self._state = PlanarState(pose, velocity, load, view.mass)
        self._outline(Quat(math.cos(heading / 2), 0.0, 0.0, -math.sin(heading / 2)) * rotation)
        if body.carried or self._hidden:
            self._hide(body.carried)
        self._row, self.was_written = bytes(body.row()), False

    def pull(self) -> None:
        """Give the body what has been done to the view."""
        self._apply(self._read())

    def invalidate(self) -> None:
        """Make the link stale, though the body has not changed."""
        self._row = b""

    def begin_step(self) -> None:
        """Note the body's velocity before the world's step, for `pull_solved`."""
        self._start = _velocity(self.body)

    def pull_solved(self, dt: float) -> None:
        """Give the body the impulse that pymunk's step has found, and its push out of overlaps."""
        self.pushed, self.change, self.touching = ZERO, ZERO, {}
        view, old = self.view, self._state
        view.each_arbiter(self._note_touch)
        is_same = (*view.velocity, view.angular_velocity) == old.velocity
        if is_same and not (self.touching or self.was_written or view.mass != old.mass):
            return
        new = self._read()
        # pymunk keeps that push for its next move. Making the move now reveals it.
        pymunk.Body.update_position(view, dt)
        moved = Vec3(*view.position, view.angle)
        push = moved - new.pose - new.velocity * dt
        noise = _NEGLIGIBLE + 1e-15 * max(abs(moved))
        if moved != new.pose:
            self.invalidate()
        if new != old or max(abs(push)) > noise:
            change = new.velocity - old.velocity
            push += change * (dt * self._held_share(change))
            self._apply(new._replace(pose=new.pose + push), noise)
            self.pushed, self.change = push.across(UP), change.across(UP)
        self._state = new._replace(pose=moved)

    def add(self, change: Vec3, shift: Vec3) -> None:
        """Add to what pymunk's last step did to the body's velocity and position."""
        self.change, self.pushed = self.change + change, self.pushed + shift
        self.body.velocity += change
        self.body.position += shift

    def remove(self) -> None:
        """Take the view out of the space, with all that the user has fixed to it."""
        view, space = self.view, self._space
        for link in self.colliders.values():
            link.remove()
        space.remove(*(each for each in view.constraints if each in space.constraints))
        space.remove(*(each for each in view.shapes if each.space))
        if view.space:
            space.remove(view)
        view._after_write = view._before_read = None

    def _note_touch(self, arbiter: pymunk.Arbiter) -> None:
        self.touching[arbiter.bodies[1]] = -Vec3(*arbiter.normal, 0.0)

    def _held_share(self, change: Vec3) -> float:
        """The share of pymunk's change of velocity that should have come before the step's move.

        That is the part which opposes both the speed gained in this step and the speed moved at, as
        when a wall holds a car at full throttle. The rest is an impact or a pull, and comes after.
        """
        if self.body.kinematic:
            return 0.0
        solved, mass, moment = self._state.velocity, self.body.mass, _moment(self.body)
        impulse = change.times(Vec3(mass, mass, moment if moment < math.inf else 0.0))
        opposed = min(-impulse.dot(solved - self._start), -impulse.dot(solved))
        return clamp(opposed / max(impulse.dot(change), 1e-300), 0.0, 1.0)

    def _read(self) -> PlanarState:
        view = self.view
        pose, force = Vec3(*view.position, view.angle), Vec3(*view.force, view.torque)
        return PlanarState(pose, Vec3(*view.velocity, view.angular_velocity), force, view.mass)

    def _apply(self, new: PlanarState, noise: float = 0.0) -> None:
        """Change the body by the difference between a state and the last one."""
        body, old = self.body, self._state
        if new == old:
            return
        self._state = new
        self.invalidate()
        if not all(abs(each) < 1e12 for each in (*new.pose, *new.velocity, *new.force)):
            self._state = new._replace(pose=old.pose)
            self.push()
            raise ValueError(f"pymunk gave entity {body.entity} a state that is not finite")
        if body.carried:
            return
        move, speed, load = new.pose - old.pose, new.velocity - old.velocity, new.force - old.force
        if max(*abs(move), *abs(speed), *abs(load)) <= noise:
            return
        body.position = _changed(body.position, old.pose, new.pose)
        if move.z:
            body.orientation = (turn(UP * move.z) * body.orientation).unit()
        body.velocity = _changed(body.velocity, old.velocity, new.velocity)
        x, y, spin = body.angular_velocity
        body.angular_velocity = Vec3(x, y, new.velocity.z + (spin - old.velocity.z))
        if body.mid_step and body.freedom >= 0:
            body.late_velocity += speed.across(UP)
            body.late_angular_velocity += body.orientation.unrotate(UP * speed.z)
        force, torque = _waiting_load(body)
        body.force, body.torque = force + load.across(UP), torque + UP * load.z
        if not body.mid_step:
            body.wake()

    def _set_type(self) -> None:
        """Make the view kinematic, or dynamic. A constraint must keep one dynamic body."""
        view, space = self.view, self._space
        for each in [*view.constraints] if self.body.kinematic else ():
            other = each.b if each.a is view else each.a
            if other.body_type != view.DYNAMIC and each in space.constraints:
                space.remove(each)
        kind = view.KINEMATIC if self.body.kinematic else view.DYNAMIC
        object.__setattr__(view, "body_type", kind)
        self._state = self._state._replace(mass=0.0)

    def _outline(self, tilt: Quat) -> None:
        lean = (tilt * self.tilt.inverse())[1:]  # About half the angle.
        if 2 * math.hypot(*lean) * self.body.radius > OUTLINE_TOLERANCE:
            self.tilt = tilt
            for entity, link in self.colliders.items():
                link.update(self._table[entity], tilt)

    def _hide(self, is_hidden: bool) -> None:
        if is_hidden:
            self._hidden += (shown := [each for each in self.view.shapes if each.space])
            self._space.remove(*shown)
        else:
            hidden, self._hidden = self._hidden, []
            self._space.add(*(s for s in hidden if s.body and s.body.space and not s.space))


def _heading(rotation: Quat) -> float:
    """The heading of a body's X axis or, if that points up or down, a right angle from its Y."""
    x, y, z = rotation.forward()
    if abs(z) > 0.9999:
        x, y, _ = rotation.left().cross(UP)
    return math.atan2(y, x)


def _moment(body: Body) -> float:
    """A body's moment of inertia about the vertical: uᵀ·I·u."""
    up = body.orientation.unrotate(UP)
    return math.inf if body.fixed_rotation else up.dot(tensors.times(body.inertia_tensor(), up))


def _velocity(body: Body) -> Vec3:
    x, y, _ = body.velocity
    return Vec3(x, y, body.angular_velocity.z)


def _waiting_load(body: Body) -> tuple[Vec3, Vec3]:
    """The force and the torque that have yet to act on a body."""
    return (body.force, body.torque) if body.freedom < 0 else (body.next_force, body.next_torque)


def _changed(value: Vec3, old: Vec3, new: Vec3) -> Vec3:
    """A vector with a change in its x and y. If it was as `old`, it is exactly as `new`."""
    return Vec3(new.x + (value.x - old.x), new.y + (value.y - old.y), value.z)
