"""Draws what is fitted to a vehicle's nested bodies, which have no bodywork to build it into."""

from typing import Any

import numpy as np

from jounce import components as c
from jounce.components.chassis.controls import Input
from jounce.engine.math import Quat, Vec3
from jounce.engine.render.instances import instances
from jounce.engine.render.meshes.mesh import Mesh
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.columns import Mounted
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.meshes import craft, fittings
from jounce.systems.view.scene.props import Props
from jounce.systems.view.vehicles.appearance import hitch_builder
from jounce.systems.view.vehicles.fleet import Fleet

_KINDS = c.Thruster, c.Launcher, c.Seat, c.Headlight, c.Hitch


def nested_fittings(world: BaseWorld, meshes: MeshCache, fleet: Fleet) -> Props:
    """A nozzle, a post, a seat's back, a lamp or a tow bar for each such part on a plain body."""
    found: list[tuple[c.Body, Mesh]] = []
    for kind in _KINDS if world.table(c.Body)["nested_mass"].any() else ():
        parts = Mounted(world, kind)
        for entity in parts.entities[~np.isin(parts.carriers, fleet.entities)].tolist():
            mount = world.get(entity, c.Mount)
            body = world.get(mount.body, c.Body)
            if mount.body != body.assembly() and (made := _fitting(world, kind, mount, body)):
                found.append((body, meshes.get(made[1:], *made)))
    origins = np.reshape([-body.center_of_mass for body, _ in found], (-1, 3))
    bodies = np.array([body.entity for body, _ in found], int)
    return Props(world, [(mesh,) for _, mesh in found], bodies, instances(origins))


def _fitting(world: BaseWorld, kind: type, mount: c.Mount, body: c.Body) -> tuple[Any, ...]:
    """The function that builds a part's mesh, and its arguments; or nothing, if it has none."""
    part: Any = world.get(mount.entity, kind)
    if kind is c.Thruster and part.input != Input.NONE:
        push = mount.attitude.rotate(part.direction).unit()
        return craft.nozzle, mount.offset, push, 0.15 * mount.scale
    if kind is c.Headlight and part.radius:
        return _lamp, part.radius, mount.offset, mount.attitude
    if kind is c.Hitch:
        return hitch_builder(world, part), body.extent * 2, mount.offset
    if kind is c.Seat or (kind is c.Launcher and not part.fixed):
        build = fittings.pedestal if kind is c.Launcher else fittings.seat_back
        return build, mount.offset, mount.scale
    return ()


def _lamp(radius: float, place: Vec3, attitude: Quat) -> Mesh:
    return fittings.headlamp(radius).rotated(attitude).moved(place)
