"""Debug lines in world space for a vehicle's forces, contacts, sensors and joints."""

from __future__ import annotations

import math
from collections.abc import Iterator
from enum import Enum
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from jounce import Component, Solver, Vec3, World
from jounce.apps.workshop.wireframes import edges_of
from jounce.components import (
    Body,
    Collider,
    Hitch,
    Joint,
    Mount,
    Sensor,
    SensorFan,
    Thruster,
    Tire,
    Wheel,
)
from jounce.engine.ecs.gravity import rated
from jounce.engine.math import FORWARD, UP, turn
from jounce.engine.physics.joints.coordinates import YAW, JointFrames
from jounce.engine.physics.joints.six_axis import FREE
from jounce.engine.physics.narrowphase.contacts import Contacts
from jounce.engine.render.camera import Camera
from jounce.systems.towing.coupling import position_of

WEIGHT_LENGTH = 2.0  # The vehicle's weight is drawn so many times as long as its radius.
JOINT_SIZE = 0.5  # A joint's axes are drawn so many times as long as its body's radius.


class LineKind(Enum):
    """What a debug line shows. The value is its label in the legend."""

    LOAD = "load"
    GRIP = "grip"
    SLIDE = "sliding"
    THRUST = "thrust"
    CENTER_OF_MASS = "centre of mass"
    CONTACT = "contact"
    SHAPE = "shape"
    SENSOR_MISS = "sensor"
    SENSOR_HIT = "sensor hit"
    JOINT = "joint"
    JOINT_LIMIT = "joint limit"
    JOINT_FORCE = "joint force"


class DebugLine(NamedTuple):
    """A line in the world: an arrow if it has a force, or else a ray or a point."""

    kind: LineKind
    start: Vec3
    end: Vec3
    force: float = 0.0  # N


def forces(world: World, vehicle: int) -> Iterator[DebugLine]:
    """The centre of mass, the ground's force on each tire and pad, and each fan's thrust."""
    whole = world.get(vehicle, Body)
    for body in world.parts(vehicle, Body):
        yield DebugLine(LineKind.CENTER_OF_MASS, body.position, body.position)
    for wheel in world.parts(vehicle, Wheel):
        if wheel.ground and wheel.load > 0:
            body = _carrier(world, wheel)
            tire, normal = world.get(wheel.entity, Tire), body.orientation.rotate(wheel.normal)
            patch = body.position + body.orientation.rotate(wheel.center()) - normal * wheel.radius
            ahead = body.orientation.rotate(wheel.axle).cross(normal).unit()
            grip = ahead * tire.force + normal.cross(ahead) * tire.side_force
            yield _arrow(LineKind.LOAD, whole, patch, normal * wheel.load, world.gravity)
            kind = LineKind.SLIDE if tire.saturation > 1 else LineKind.GRIP
            yield _arrow(kind, whole, patch, grip, world.gravity)
    for thruster in world.parts(vehicle, Thruster):
        mount, body = world.get(thruster.entity, Mount), _carrier(world, thruster)
        at = body.point(mount.offset)
        if thruster.thrust:
            push = (body.orientation * mount.attitude).rotate(thruster.direction.unit())
            yield _arrow(LineKind.THRUST, whole, at, push * thruster.thrust, world.gravity)
        if lift := world.service(Solver).impulse(thruster.row_handle) / world.dt:
            normal = (
                world.get(mount.entity, Sensor).normal if world.has(mount.entity, Sensor) else UP
            )
            yield _arrow(LineKind.LOAD, whole, at, normal * lift, world.gravity)


def contacts(world: World, vehicle: int) -> Iterator[DebugLine]:
    """The normal force at each contact of a vehicle's shapes. A sleeping body has none."""
    body, solver = world.get(vehicle, Body), world.service(Solver)
    own = [each.entity for each in world.parts(vehicle, Mount)]
    found = world.service(Contacts).current.array
    for row in found[np.isin(found["body"], own) | np.isin(found["other"], own)]:
        force = 0.0 if row["trigger"] else solver.impulse(int(row["row_handle"])) / world.dt
        if force > 0:
            push = Vec3(*row["normal"].tolist()) * (force if row["body"] in own else -force)
            yield _arrow(LineKind.CONTACT, body, Vec3(*row["point"].tolist()), push, world.gravity)


def shapes(world: World, vehicle: int) -> Iterator[DebugLine]:
    """The outline of each of a vehicle's colliders."""
    for collider in world.parts(vehicle, Collider):
        body = world.get(collider.body, Body)
        center, attitude = body.point(collider.offset), body.orientation * collider.attitude
        for start, end in edges_of(collider):
            ends = center + attitude.rotate(start), center + attitude.rotate(end)
            yield DebugLine(LineKind.SHAPE, *ends)


def sensors(world: World, vehicle: int) -> Iterator[DebugLine]:
    """Each sensor's ray, as far as it reaches or to what it hits."""

    def ray(sensor: Component, direction: Vec3, length: float, hit: bool) -> DebugLine:
        mount, body = world.get(sensor.entity, Mount), _carrier(world, sensor)
        start, turn = body.point(mount.offset), body.orientation * mount.attitude
        kind = LineKind.SENSOR_HIT if hit else LineKind.SENSOR_MISS
        return DebugLine(kind, start, start + turn.rotate(direction) * length)

    for each in world.parts(vehicle, Sensor):
        yield ray(each, each.direction.unit(), each.direction.length() - each.depth, each.hit)
    for fan in world.parts(vehicle, SensorFan):
        for index, distance in enumerate(fan.distances[: fan.count].tolist()):
            angle = fan.spread * (index - (fan.count - 1) / 2) / max(fan.count - 1, 1)
            direction = Vec3(math.cos(angle), math.sin(angle), 0.0)
            yield ray(fan, direction, distance, distance < fan.length)


def joints(world: World, vehicle: int) -> Iterator[DebugLine]:
    """Each joint of a vehicle's bodies: its axes, its limits and where it is, and its force."""
    bodies = {each.entity: each for each in world.parts(vehicle, Body)}
    for joint in world.all(Joint):
        is_whole = world.has(joint.body, Body) and (not joint.other or world.has(joint.other, Body))
        if is_whole and not joint.parted and (joint.body in bodies or joint.other in bodies):
            body = world.get(joint.body, Body)
            frames = joint.frames(body, world.get(joint.other, Body) if joint.other else None)
            yield from _joint_lines(joint, frames, body)
            yield _arrow(LineKind.JOINT_FORCE, body, frames.point, joint.force, world.gravity)
    for hitch in world.parts(vehicle, Hitch):
        if world.has(hitch.partner, Hitch):
            towed = hitch if hitch.towed else world.get(hitch.partner, Hitch)
            body, point = _carrier(world, towed), position_of(world, towed)
            yield _arrow(LineKind.JOINT_FORCE, body, point, towed.force, world.gravity)


def _joint_lines(joint: Joint, frames: JointFrames, body: Body) -> Iterator[DebugLine]:
    """A rope's line; a slider's track; a hinge's axis, with a pointer in an arc; or a cross."""
    point, base, axis = frames.other_point, frames.other_attitude, joint.axis(joint.main_axis)
    size = JOINT_SIZE * body.radius
    if joint.length or (joint.main_axis != YAW and axis.low < axis.high):
        yield DebugLine(LineKind.JOINT, point, frames.point)
        if not joint.length:
            low, high = (
                each if abs(each) < FREE else math.copysign(size, each) + joint.position
                for each in axis[:2]
            )
            yield DebugLine(LineKind.JOINT_LIMIT, point + base.up() * low, point + base.up() * high)
    elif joint.main_axis == YAW:
        arm = frames.attitude.unrotate(body.position - frames.point).across(UP)
        pointer = (arm.unit() if arm.length() > 1e-6 else FORWARD) * size  # Along the body.
        rim = base.rotate(pointer)
        yield DebugLine(LineKind.JOINT, point - base.up() * size, point + base.up() * size)
        yield DebugLine(LineKind.JOINT, point, point + frames.attitude.rotate(pointer))
        if axis.high - axis.low < math.tau:
            angles = np.linspace(axis.low, axis.high, 13).tolist()
            arc = [point, *(point + turn(base.up() * each).rotate(rim) for each in angles), point]
            yield from (DebugLine(LineKind.JOINT_LIMIT, *ends) for ends in pairwise(arc))
    else:
        for way in frames.attitude.forward(), frames.attitude.left(), frames.attitude.up():
            yield DebugLine(LineKind.JOINT, point - way * (size / 2), point + way * (size / 2))


def project_line(
    start: Vec3, end: Vec3, camera: Camera, size: tuple[float, float]
) -> list[tuple[float, float]]:
    """A line's two ends in pixels from the top left, clipped to the camera's near plane."""
    eye = camera.position
    one, other = (Vec3(*((each - eye).dot(axis) for axis in camera.basis)) for each in (start, end))
    if max(one.z, other.z) <= camera.near:
        return []
    if min(one.z, other.z) < camera.near:
        cut = one + (other - one) * ((camera.near - one.z) / (other.z - one.z))
        one, other = (cut, other) if one.z < camera.near else (one, cut)
    focal_length = size[1] / 2 / math.tan(camera.fov / 2)
    return [
        (size[0] / 2 + focal_length * each.x / each.z, size[1] / 2 - focal_length * each.y / each.z)
        for each in (one, other)
    ]


def _carrier(world: World, part: Component) -> Body:
    return world.get(world.get(part.entity, Mount).body, Body)


def _arrow(kind: LineKind, body: Body, start: Vec3, force: Vec3, gravity: float) -> DebugLine:
    """A force as an arrow. The weight's length is the limit, so that impacts stay in view."""
    size, weight = force.length(), body.whole_mass() * rated(gravity)
    scale = WEIGHT_LENGTH * body.whole_radius() / max(weight, size)
    return DebugLine(kind, start, start + force * scale, size)
