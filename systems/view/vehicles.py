"""Vehicle bodies, with their lamps."""

from collections import defaultdict

import numpy as np

from jounce.components import Body, Bodywork, Chassis, Controls, Demand, Drivetrain, Wheel
from jounce.engine.render.instances import instances
from jounce.engine.render.mesh import Mesh
from jounce.engine.render.renderer import Batch
from jounce.engine.world import World
from jounce.systems.view.body_styles import Style, WheelSpot, guess_style
from jounce.systems.view.bodywork import body_mesh
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.poses import Poses, rows_of

TAIL_LIGHT = 0.3  # The brake lights' glow while only the headlights are on.
_PLAIN = Bodywork()


class Fleet:
    """Vehicles that share a body."""

    def __init__(self, world: World, mesh: Mesh, vehicles: list[int]) -> None:
        self._world, self._mesh = world, mesh
        self._bodies, self._controls, self._demands = (
            rows_of(world.table(kind), vehicles) for kind in (Body, Controls, Demand)
        )
        self._origins = -world.table(Body)["center_of_mass"][self._bodies]
        paints = [_bodywork(world, vehicle).color.rgb() for vehicle in vehicles]
        self._instances = instances(self._origins, colour=paints)

    def batch(self, poses: Poses) -> Batch:
        world, drawn = self._world, self._instances
        drawn["position"] = poses.points(self._bodies, self._origins)
        drawn["rotation"] = poses.rotations[self._bodies]
        drawn["lamp"] = world.table(Controls)["lights"][self._controls]
        braking = world.table(Demand)["brake"][self._demands] > 0.05
        parked = world.table(Body)["asleep"][self._bodies]
        drawn["signal"] = np.maximum(braking & ~parked, TAIL_LIGHT * drawn["lamp"])
        return self._mesh, drawn


def fleets(world: World, meshes: MeshCache) -> list[Fleet]:
    groups: dict[Mesh, list[int]] = defaultdict(list)
    for chassis in world.all(Chassis):
        wheels = _wheel_spots(world, chassis.entity)
        shape = chassis.size, wheels, _style(world, chassis, wheels)
        groups[meshes.get(shape, body_mesh, *shape)].append(chassis.entity)
    return [Fleet(world, mesh, vehicles) for mesh, vehicles in groups.items()]


def _wheel_spots(world: World, vehicle: int) -> tuple[WheelSpot, ...]:
    center = world.get(vehicle, Body).center_of_mass
    wheels = world.children(vehicle, Wheel)
    return tuple(WheelSpot(each.hub + center, each.radius, each.width) for each in wheels)


def _style(world: World, chassis: Chassis, wheels: tuple[WheelSpot, ...]) -> Style:
    bodywork = _bodywork(world, chassis.entity)
    if bodywork.given("style"):
        return Style[bodywork.style.name]
    towed = bool(wheels) and not world.has(chassis.entity, Drivetrain)
    return guess_style(chassis.size, wheels, powered=not towed)


def _bodywork(world: World, vehicle: int) -> Bodywork:
    return world.get(vehicle, Bodywork) if world.has(vehicle, Bodywork) else _PLAIN
