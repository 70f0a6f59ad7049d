"""Draws the checkpoints of each course that is being raced, and lights the next ones."""

import math

import numpy as np

from jounce.components import Autopilot, Checkpoint, CheckpointShape, Racer, Water
from jounce.engine.math import UP, Vec3, from_angles
from jounce.engine.render.instances import Batch, Instances, instances
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes import shapes
from jounce.engine.render.meshes.mesh import Mesh, merge
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.poses import Poses
from jounce.systems.view.scene.ground import ground_under

POST_HEIGHT = 5.0  # m, unless the checkpoint is smaller than that.
ZONE_POSTS = 12
WAITING = 0.45  # The opacity of a checkpoint that is nobody's next.


class CheckpointInstances:
    """Posts for each gate and zone, and a hoop for each ring."""

    def __init__(self, world: BaseWorld, meshes: MeshCache) -> None:
        self._racers = racers = world.table(Racer)
        raced = set(racers["course"].tolist())
        shown = [each for each in world.all(Checkpoint) if each.visible and each.course in raced]
        # The checkpoints of the people in a race are lit; or, if there are none, everybody's.
        is_person = ~np.isin(racers["entity"], world.table(Autopilot)["entity"])
        self._followed = is_person if is_person.any() else ~is_person
        self._groups = []
        for is_ring, make in (True, _hoop), (False, _post):
            own = [each for each in shown if (each.shape == CheckpointShape.RING) == is_ring]
            rows = [_hoop_row(each) if is_ring else _post_rows(world, each) for each in own]
            if own:
                owners = np.repeat([each.entity for each in own], [len(each) for each in rows])
                self._groups.append((meshes.get(make, make), np.concatenate(rows), owners))

    def batches(self, poses: Poses) -> list[Batch]:
        """The checkpoints: solid if a racer is to pass them next, and else translucent."""
        batches = []
        for mesh, rows, owners in self._groups:
            is_next = np.isin(owners, self._racers["checkpoint"][self._followed])
            rows["opacity"], rows["lamp"] = np.where(is_next, 1.0, WAITING), is_next
            batches += [(mesh, rows[each]) for each in (is_next, ~is_next) if each.any()]
        return batches


def _hoop_row(ring: Checkpoint) -> Instances:
    x, y, z = ring.facing
    attitude = from_angles(Vec3(0.0, -math.atan2(z, math.hypot(x, y)), math.atan2(y, x)))
    return instances(ring.center, attitude, ring.radius, ring.color.rgb())


def _post_rows(world: BaseWorld, checkpoint: Checkpoint) -> Instances:
    """Two posts for a gate, or a circle of short ones for a zone: on the terrain, or above it."""
    is_gate = checkpoint.shape == CheckpointShape.GATE
    turns = np.linspace(0, math.tau, 2 if is_gate else ZONE_POSTS, endpoint=False)[:, None]
    ways = np.cos(turns) * UP.cross(checkpoint.facing) + np.sin(turns) * checkpoint.facing
    feet = ground_under(world, checkpoint.radius * ways + checkpoint.center)
    if checkpoint.center.z:
        feet[:, 2] = np.maximum(feet[:, 2], checkpoint.center.z)
    else:  # It may have been given no height. It stands on any water, or else on the terrain.
        levels = [each.center.z for each in world.all(Water)]
        feet[:, 2] = np.maximum(feet[:, 2], min(levels, default=-math.inf))
    height = min(POST_HEIGHT, checkpoint.radius) * (1.0 if is_gate else 0.5)
    return instances(feet, scale=height, colour=checkpoint.color.rgb())


def _post() -> Mesh:
    """A banded pylon of unit height, with a lamp on top."""
    heights = np.linspace(0.0, 0.9, 6)
    rims = np.column_stack([0.11 - 0.075 * heights, heights])
    bands = [shapes.lathe(rims[at : at + 2], 10) for at in range(5)]
    bands[1::2] = [each.coloured((0.96, 0.96, 0.94)) for each in bands[1::2]]
    foot = shapes.lathe([(0.0, -0.3), (0.11, -0.3), (0.11, 0.0)], 10)
    lamp = shapes.sphere(0.065, 10).moved((0, 0, 0.94)).with_material(Material.LAMP)
    return merge([foot, *bands, lamp])


def _hoop() -> Mesh:
    """A torus about X, just outside the unit circle, with lamps round it."""
    turns = np.linspace(0, math.tau, 9)
    tube = np.column_stack([1.06 + 0.06 * np.cos(turns), 0.06 * np.sin(turns)])
    lamp = shapes.sphere(0.075, 8).moved((1.06, 0, 0)).with_material(Material.LAMP)
    lamps = [lamp.turned(UP, angle) for angle in turns[:-1]]
    return merge([shapes.lathe(tube, 32), *lamps]).turned((0, 1, 0), math.pi / 2)
