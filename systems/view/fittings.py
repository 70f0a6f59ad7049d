"""Launchers that follow their aim, and the stands of trailers."""

import numpy as np

from jounce.components import Hitch, Launcher
from jounce.engine.render.instances import instances
from jounce.engine.render.rotation import unrotate
from jounce.engine.world import World
from jounce.systems.view import fitting_meshes
from jounce.systems.view.columns import Mounted
from jounce.systems.view.copies import Copies
from jounce.systems.view.fleet import Fleet
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.poses import Poses

RECOIL = 0.25  # m
FOLDED = 0.35  # The share of a stand that shows while it is wound up.


class Launchers:
    def __init__(self, world: World, meshes: MeshCache, fleet: Fleet) -> None:
        self._launchers = mounted = Mounted(world, Launcher)
        self._fleet, self._owners = fleet, fleet.numbers(mounted.carriers)
        paints = fleet.paints[self._owners]
        rows = instances(mounted.offsets, scale=mounted.scales[:, None], colour=paints)
        self.copies = Copies(
            [(meshes.get(None, fitting_meshes.launcher),)], 0, mounted.bodies, rows
        )

    def animate(self, poses: Poses) -> None:
        launchers, rows = self._launchers, self.copies.rows
        aims = unrotate(poses.rotations[launchers.bodies], launchers["aim"])
        x, y, z = aims.T
        # A yaw and then a pitch, multiplied out from their half angles.
        halves = np.arctan2([y, -z], [x, np.hypot(x, y)]) / 2
        (c, pitch_c), (s, pitch_s) = np.cos(halves), np.sin(halves)
        rows["rotation"].T[:] = c * pitch_c, -s * pitch_s, c * pitch_s, s * pitch_c
        kick = RECOIL * launchers.scales * (launchers["reloading"] / launchers["reload_time"]) ** 4
        rows["position"] = launchers.offsets - aims * kick[:, None]
        rows["soot"] = self._fleet.health["wrecked"][self._owners]


class Stands:
    def __init__(self, world: World, meshes: MeshCache) -> None:
        table = world.table(Hitch)
        self._hitches = hitches = Mounted(world, Hitch, table["entity"][table["stand"] > 0])
        heights = hitches["stand"][:, None]
        inboard = hitches.offsets - np.sign(hitches.offsets) * (0.4, 0, 0) * heights
        look = (meshes.get(None, fitting_meshes.stand),)
        self.copies = Copies([look], 0, hitches.bodies, instances(inboard, scale=heights))

    def animate(self, poses: Poses) -> None:
        hitches = self._hitches
        self.copies.rows["scale"][:, 2] = hitches["stand"] * np.where(hitches["partner"], FOLDED, 1)
