"""Wheels that steer, spin and travel, carried by their body as it is drawn."""

import numpy as np

from jounce.components import Health
from jounce.engine.render.instances import instances
from jounce.engine.render.rotation import Floats, compose, unit
from jounce.engine.world import World
from jounce.systems.view.columns import Columns, Mounted
from jounce.systems.view.copies import Copies, Look
from jounce.systems.view.fleet import Fleet
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.poses import Poses
from jounce.systems.view.wheel_mesh import wheel_mesh


def hubs_of(wheels: Mounted, poses: Poses) -> Floats:
    """Where each hub is drawn, from its body's centre of mass."""
    hubs = wheels["hub"]
    hubs[:, 2] += wheels["travel"] - wheels["travel_speed"] * poses.lags[wheels.bodies]
    return hubs


class Wheels:
    """Every wheel that is on a vehicle."""

    def __init__(self, world: World, meshes: MeshCache, fleet: Fleet, wheels: Mounted) -> None:
        looks: list[Look] = [(meshes.get(None, wheel_mesh),)]
        owners, which = fleet.numbers(wheels.carriers), np.zeros(len(wheels), int)
        for number, design in enumerate(fleet.designs):
            for hub, look in design.wheels.items():
                own = (fleet.which[owners] == number) & (wheels.places == hub).all(axis=1)
                which[own] = len(looks)
                looks.append(look)
        radii = wheels["radius"]
        sizes = np.column_stack([radii, np.where(which, radii, wheels["width"]), radii])
        rows = instances(wheels.offsets, scale=sizes, colour=fleet.paints[owners])
        self._wheels, self._health = wheels, Columns(world, Health, wheels.carriers)
        self.copies = Copies(looks, which, wheels.bodies, rows)

    def animate(self, poses: Poses) -> None:
        wheels, rows = self._wheels, self.copies.rows
        half = (wheels["angle"] - wheels["spin"] * poses.lags[wheels.bodies]) / 2
        rolled, steered = np.zeros((2, len(wheels), 4))
        rolled[:, 0], rolled[:, 2] = np.cos(half), np.sin(half)
        # The shortest turn from Y to the axle is (1 + Y·axle, Y × axle), made a unit.
        x, y, z = wheels["axle"].T
        steered[:, 0], steered[:, 1], steered[:, 3] = 1 + y, z, -x
        rows["position"], rows["rotation"] = hubs_of(wheels, poses), compose(unit(steered), rolled)
        rows["soot"] = self._health["wrecked"]
