"""Draws suspension linkages where their hardpoints are: links, uprights, springs and axle beams."""

import functools
import math
from collections.abc import Iterator
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np

from jounce.components import (
    Body,
    Chassis,
    DoubleWishbone,
    HubPath,
    MacPherson,
    Mount,
    MultiLink,
    SolidAxle,
    Wheel,
)
from jounce.components.wheels.hub_path import CarrierPose
from jounce.components.wheels.linkages import Linkage, rack_travel
from jounce.engine.compiler.routines import routine
from jounce.engine.ecs.system import Lookup
from jounce.engine.math import LEFT, UP, ZERO, Vec3, shortest_arc
from jounce.engine.render.instances import instances
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.columns import Columns, Mounted
from jounce.systems.view.instancing import InstanceBuffers, InstanceSet
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.meshes import fittings
from jounce.systems.view.poses import Poses

LINKAGES = DoubleWishbone, MacPherson, MultiLink, SolidAxle
_MESHES = fittings.link, fittings.coil, fittings.differential
_ROD, _COIL, _HOUSING = range(3)


class MemberEnds(IntEnum):
    """What holds the inner end of a drawn member, and what its outer end."""

    CHASSIS_TO_CARRIER = 0
    RACK_TO_CARRIER = 1
    ON_CARRIER = 2
    CHASSIS_TO_BEAM = 3  # The beam is a carrier that does not steer.
    ON_BEAM = 4
    ON_CHASSIS = 5


_FROM_CHASSIS = MemberEnds.CHASSIS_TO_CARRIER, MemberEnds.CHASSIS_TO_BEAM


class DrawnMember(NamedTuple):
    """A piece of a left wheel's linkage. Its thickness is a share of the wheel's radius."""

    inner: Vec3
    outer: Vec3
    ends: MemberEnds
    thickness: float
    mesh: int = _ROD


def linkage_instances(world: BaseWorld, meshes: MeshCache) -> InstanceSet:
    """An instance of each member of each wheel's linkage."""
    owners: list[int] = []
    members: list[Any] = []
    for kind in LINKAGES:
        for linkage in world.all(kind):
            if world.has(linkage.entity, HubPath) and world.has(linkage.entity, Wheel):
                found = _rows(*_members(world, linkage))
                owners += [linkage.entity] * len(found)
                members.append(found)
    table = np.concatenate([np.zeros((0, 9)), *members])
    wheels = Mounted(world, Wheel, owners)
    table = table[np.isin(owners, wheels.entities)]
    mirror = np.ones((len(table), 3))
    mirror[:, 1] = Columns(world, HubPath, wheels.entities)["side"]
    rows = instances(wheels.offsets, scale=(wheels["radius"] * table[:, 7])[:, None])
    outer = np.column_stack([np.zeros(len(table)), table[:, 3:6] * mirror])
    ends = {"anchor": table[:, :3] * mirror, "attitude": outer, "tag": table[:, 6], **wheels.links}
    groups = [(meshes.get(None, build),) for build in _MESHES]
    return InstanceSet(world, groups, table[:, 8].astype(int), rows, animate_linkages, **ends)


@functools.lru_cache(maxsize=64)
def _rows(*members: DrawnMember) -> Any:
    return np.array([(*each.inner, *each.outer, *each[2:]) for each in members])


def _members(world: BaseWorld, linkage: Any) -> list[DrawnMember]:
    """A linkage's members, and a bracket for each pivot that is below the chassis box."""
    wheel, mount = world.get(linkage.entity, Wheel), world.get(linkage.entity, Mount)
    if isinstance(linkage, SolidAxle):
        members = [*_of_axle(linkage, wheel, world.get(linkage.entity, HubPath).track / 2)]
    else:
        members = [*_of_linkage(linkage)]
    if world.has(mount.body, Chassis):
        floor = -world.get(mount.body, Chassis).size.z / 2 - mount.offset.z
        pivots = (each.inner for each in members if each.ends in _FROM_CHASSIS)
        members += [
            DrawnMember(
                Vec3(x, y, floor), Vec3(x, y, z - 0.08 * wheel.radius), MemberEnds.ON_CHASSIS, 0.11
            )
            for x, y, z in pivots
            if z < floor
        ]
    return members


def _of_linkage(linkage: Linkage) -> Iterator[DrawnMember]:
    """The links, an upright that joins their outer ends, and a spring on the lowest of those."""
    *links, tie = linkage.links()
    yield from (DrawnMember(*each, MemberEnds.CHASSIS_TO_CARRIER, 0.055) for each in links)
    yield DrawnMember(*tie, MemberEnds.RACK_TO_CARRIER, 0.04)
    joints = list(dict.fromkeys(outer for _, outer in linkage.links()))
    if isinstance(linkage, MacPherson):
        joints.append(linkage.strut_bottom)
        spring = linkage.strut_top, linkage.strut_bottom
    else:
        seat, top = min(joints, key=lambda each: each.z), (links[0][0] + links[1][0]) / 2
        spring = top + UP * (0.3 * (top.z - seat.z)), seat
    yield DrawnMember(*spring, MemberEnds.CHASSIS_TO_CARRIER, 0.13, _COIL)
    yield from (DrawnMember(ZERO, each, MemberEnds.ON_CARRIER, 0.08) for each in joints)


def _of_axle(axle: SolidAxle, wheel: Wheel, half_track: float) -> Iterator[DrawnMember]:
    """Half of the beam and of its differential, a spring, and a radius arm to its pivot."""
    middle, radius = LEFT * -half_track, wheel.radius
    yield DrawnMember(middle, ZERO, MemberEnds.ON_BEAM, 0.13)
    if wheel.driven:
        yield DrawnMember(
            middle + LEFT * (0.5 * radius), middle, MemberEnds.ON_BEAM, 0.36, _HOUSING
        )
    seat = LEFT * min(axle.spring_track / 2 - half_track, -0.8 * wheel.width)
    yield DrawnMember(seat + UP * (1.2 * radius), seat, MemberEnds.CHASSIS_TO_BEAM, 0.17, _COIL)
    if axle.pivot != ZERO:
        yield DrawnMember(axle.pivot, seat - UP * (0.15 * radius), MemberEnds.CHASSIS_TO_BEAM, 0.07)


@routine
def animate_linkages(
    buffers: InstanceBuffers,
    poses: Poses,
    bodies: Lookup[Body],
    wheels: Lookup[Wheel],
    paths: Lookup[HubPath],
) -> None:
    """Stretch each member between its ends, which `tag` says what holds.

    At rest and from the hub, the inner is at `anchor`, and the outer at the vector of `attitude`.
    """
    for instance in buffers.local:
        wheel, path, ends = wheels[instance.part], paths[instance.part], instance.tag
        lag, other = poses.lag(bodies[instance.body]), wheels.get(path.partner)
        travel = other_travel = wheel.travel - wheel.travel_speed * lag
        if other is not None:
            other_travel = other.travel - other.travel_speed * lag
        pose = CarrierPose()
        steer = wheel.steer if ends < MemberEnds.CHASSIS_TO_BEAM else 0.0
        path.find_pose(pose, travel, other_travel, steer)
        shift, inner, rest = pose.offset + UP * travel, instance.anchor, instance.attitude
        at_rest = Vec3(rest.x, rest.y, rest.z)
        outer = shift + pose.rotation.rotate(at_rest)
        if ends == MemberEnds.RACK_TO_CARRIER:
            rack = rack_travel(inner, at_rest, outer)
            inner += LEFT * (0.0 if math.isnan(rack) else rack)
        elif ends in (MemberEnds.ON_CARRIER, MemberEnds.ON_BEAM):
            inner = shift + pose.rotation.rotate(inner)
        elif ends == MemberEnds.ON_CHASSIS:
            outer = at_rest
        span = inner - outer
        instance.position, instance.rotation = wheel.hub + outer, shortest_arc(UP, span.unit())
        instance.scale = Vec3(instance.scale.x, instance.scale.y, span.length())
