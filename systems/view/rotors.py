"""Rotors and fans, which spin while their vehicle is at work."""

import math

import numpy as np
from numpy.typing import NDArray

from jounce.components import Copter
from jounce.engine.render.instances import instances
from jounce.engine.render.rotation import about, compose, pointing
from jounce.engine.world import World
from jounce.systems.view.columns import Columns
from jounce.systems.view.copies import Copies
from jounce.systems.view.craft_meshes import blades, blur
from jounce.systems.view.fleet import Fleet
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.poses import Poses

RATE = 17.0  # rad/s. Any faster, and at 30 frames/s the blades would seem to turn backward.
SPOOL_UP, RUN_DOWN = 0.6, 2.5  # s, as time constants.
STILL = 0.2  # Of its full speed, below which it has no disc.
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
        self._spin = meshes.get(fleet.entities[owners].tobytes(), _Spin)  # It outlasts a survey.
        self._attitudes = pointing(axes.reshape(-1, 3))
        self._discs = np.arange(len(kind)) >= len(kind) // 2
        rows = instances(hubs.reshape(-1, 3) + fleet.origins[owners])
        looks = [(meshes.get(ducted, blades, ducted),) for ducted in (False, True)]
        looks.append((meshes.get(None, blur),))
        which = np.where(self._discs, 2, ducted.astype(int))
        self.copies = Copies(looks, which, fleet.bodies.rows[owners], rows)

    def animate(self, poses: Poses) -> None:
        rows, running = self.copies.rows, self._fleet.running()[self._owners]
        spin = self._spin
        spin.follow(np.where(self._lifts, self._copters["flying"], running), poses.time)
        rows["rotation"] = compose(self._attitudes, about((0, 0, 1), spin.angles))
        rows["opacity"] = np.where(self._discs, BLUR * spin.speeds**2, 1)
        rows["scale"] = (self._radii * ((spin.speeds > STILL) | ~self._discs))[:, None]


class _Spin:
    """Angles, and speeds as shares of `RATE`. What is at work when first seen is up to speed."""

    def __init__(self) -> None:
        self._time: float | None = None

    def follow(self, working: NDArray[np.bool_], time: float) -> None:
        if self._time is None:
            self.speeds = working.astype(float)
            self.angles = self.speeds * RATE * time + math.pi / 4
        elif (elapsed := time - self._time) > 0:
            lags = np.where(working, SPOOL_UP, RUN_DOWN)
            self.speeds = working + (self.speeds - working) * np.exp(-elapsed / lags)
            self.angles += RATE * elapsed * self.speeds
        self._time = time
