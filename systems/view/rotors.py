"""Rotors and fans, which spin while their vehicle is at work."""

import math

import numpy as np

from jounce.components import Copter
from jounce.engine.render.instances import instances
from jounce.engine.render.rotation import about, compose, toward
from jounce.engine.world import World
from jounce.systems.view.columns import Columns
from jounce.systems.view.copies import Copies
from jounce.systems.view.craft_meshes import blades, blur
from jounce.systems.view.fleet import Fleet
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.poses import Poses

RATE = 17.0  # rad/s. Any faster, and at 30 frames/s the blades would seem to turn backward.
BLUR = 0.18


class Rotors:
    """Each has two rows: its blades, and a faint disc while they turn."""

    def __init__(self, world: World, meshes: MeshCache, fleet: Fleet) -> None:
        kinds = [(n, rotor) for n, design in enumerate(fleet.designs) for rotor in design.rotors]
        designs = np.array([number for number, _ in kinds], int)
        kind, owners = np.tile(np.nonzero(designs[:, None] == fleet.which), 2)
        hubs, axes, radii, ducted, lifts = (
            np.array([rotor[field] for _, rotor in kinds], float)[kind] for field in range(5)
        )
        self._fleet, self._owners, self._lifts, self._radii = fleet, owners, lifts > 0, radii
        self._copters = Columns(world, Copter, fleet.entities[owners])
        self._attitudes = toward(axes.reshape(-1, 3))
        self._discs = np.arange(len(kind)) >= len(kind) // 2
        rows = instances(
            hubs.reshape(-1, 3) + fleet.origins[owners], opacity=np.where(self._discs, BLUR, 1)
        )
        looks = [(meshes.get(ducted, blades, ducted),) for ducted in (False, True)]
        looks.append((meshes.get(None, blur),))
        which = np.where(self._discs, 2, ducted.astype(int))
        self.copies = Copies(looks, which, fleet.bodies.rows[owners], rows)

    def animate(self, poses: Poses) -> None:
        rows, running = self.copies.rows, self._fleet.running()[self._owners]
        turning = np.where(self._lifts, self._copters["flying"], running)
        angles = turning * (RATE * poses.time % math.tau) + math.pi / 4
        rows["rotation"] = compose(self._attitudes, about((0, 0, 1), angles))
        rows["scale"] = (self._radii * (turning | ~self._discs))[:, None]
