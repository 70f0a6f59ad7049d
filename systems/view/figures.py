"""People: pawns on foot, and whoever sits in an open vehicle."""

import math

import numpy as np
from numpy.typing import NDArray

from jounce.components import Body, Collider, Model, Pawn, Seat
from jounce.components.seat import Role
from jounce.engine.physics.surface import Color
from jounce.engine.render.instances import instances
from jounce.engine.render.rotation import Floats, about, unrotate
from jounce.engine.world import World
from jounce.systems.view import figure_meshes
from jounce.systems.view.columns import Columns, Mounted, Rows
from jounce.systems.view.copies import Copies
from jounce.systems.view.fleet import Fleet
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.poses import Poses

OVERALLS = Color("#e8702a")
CADENCE = 10.0  # rad/s
SEATED_SIZE = 0.9  # Built-in cockpits are snug.

# For the trunk, the legs and the arms: the joint from the hips, and pitches about it.
JOINTS = np.array([(0, 0, 0), (0, 0.095, 0), (0, -0.095, 0), (0, 0.255, 0.53), (0, -0.255, 0.53)])
STRIDING = np.array([0, 0.75, -0.75, -0.7, 0.7])
LEAPING = np.array([0, -0.6, 0.35, 0.7, -2.2])
SITTING = np.array([0, -1.5, -1.5, -1.15, -1.15])


class _Figures:
    """Five rows for each person."""

    def __init__(self, meshes: MeshCache, bodies: Rows, hips: Floats, sizes: Floats) -> None:
        parts = figure_meshes.trunk, figure_meshes.leg, figure_meshes.arm
        looks = [(meshes.get(None, build),) for build in parts]
        rows = instances(hips[:, None] + JOINTS * sizes[:, None, None], colour=OVERALLS.rgb())
        self.copies = Copies(looks, np.tile([0, 1, 1, 2, 2], len(hips)), bodies.repeat(5), rows)
        self._carriers, self._sizes = bodies, sizes
        self._heads = hips + np.outer(sizes, (0, 0, 0.7))
        self._reach = np.linalg.norm(self._heads, axis=1) + sizes

    def _dress(self, colours: Floats) -> None:
        self.copies.rows["colour"] = colours.repeat(5, axis=0)

    def _show(self, poses: Poses, shown: NDArray[np.bool_]) -> None:
        """One whose head the camera is in is left out."""
        away = poses.positions[self._carriers] - poses.eye
        if ((away * away).sum(axis=1) < self._reach**2).any():
            heads = poses.points(self._carriers, self._heads)
            shown = shown & (np.linalg.norm(heads - poses.eye, axis=1) > 0.6 * self._sizes)
        self.copies.rows["scale"] = (self._sizes * shown).repeat(5)[:, None]


class Walkers(_Figures):
    def __init__(self, world: World, meshes: MeshCache) -> None:
        plain = np.setdiff1d(world.table(Pawn)["entity"], world.table(Model)["entity"])
        self._pawns = pawns = Mounted(world, Pawn, plain)
        self._bodies = Columns(world, Body, pawns.entities)
        standing = self._bodies["stance"][:, 2]
        sizes = (2 * standing - pawns["step_height"]) / figure_meshes.HEIGHT
        hips = pawns.offsets + np.outer(figure_meshes.HIPS * sizes - standing, (0, 0, 1))
        super().__init__(meshes, pawns.bodies, hips, sizes)
        self._dress(Columns(world, Collider, pawns.entities).colours(OVERALLS))

    def animate(self, poses: Poses) -> None:
        pawns, bodies = self._pawns, self._bodies
        own = unrotate(poses.rotations[pawns.bodies], bodies["velocity"])
        pace = np.sqrt(np.minimum(np.hypot(own[:, 0], own[:, 1]) / pawns["speed"], 1))
        swing = pace * np.sin(CADENCE * poses.time % math.tau + pawns.entities)
        leaping = ~pawns["grounded"] & (abs(own[:, 2]) > 0.1)
        pitches = np.where(leaping[:, None], LEAPING, np.outer(swing, STRIDING))
        self.copies.rows["rotation"] = about((0, 1, 0), pitches.ravel())
        self._show(poses, ~bodies["carried"])


class Riders(_Figures):
    """A vehicle that code drives gets a driver too."""

    def __init__(self, world: World, meshes: MeshCache, fleet: Fleet) -> None:
        self._seats = seats = fleet.parts(Seat, [design.is_open for design in fleet.designs])
        self._world, self._fleet, self._owners = world, fleet, fleet.numbers(seats.carriers)
        hips = seats.offsets - np.outer(seats.scales, (0, 0, 0.45))
        super().__init__(meshes, seats.bodies, hips, SEATED_SIZE * seats.scales)
        self.copies.rows["rotation"] = about((0, 1, 0), np.tile(SITTING, len(seats)))
        self._occupants = np.zeros(len(seats), int)

    def animate(self, poses: Poses) -> None:
        occupants = self._seats["occupant"]
        if (occupants != self._occupants).any():
            self._occupants = occupants
            self._dress(Columns(self._world, Collider, occupants).colours(OVERALLS))
        driven = (self._seats["role"] == Role.DRIVER) & self._fleet.running()[self._owners]
        self._show(poses, (occupants != 0) | driven)
