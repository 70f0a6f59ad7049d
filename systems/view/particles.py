"""Puffs of smoke and fire. Each follows a formula from its birth, so a frame changes nothing."""

import math
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from jounce.engine.render.instances import instances
from jounce.engine.render.materials import Colour, Material
from jounce.engine.render.mesh import Mesh
from jounce.engine.render.renderer import Batch
from jounce.engine.render.rotation import unit

MOST = 500
DRAG = 3.0  # 1/s


class Puff(NamedTuple):
    """A kind of particle. Lengths and speeds are for a source of size 1."""

    colour: Colour
    opacity: float
    life: float
    first_radius: float
    last_radius: float
    scatter: float
    """The speed at which it leaves in a random direction."""
    rise: float
    material: Material = Material.SMOKE


_PARTICLE = np.dtype(
    [(name, float, 3) for name in ("start", "velocity", "colour")]
    + [(name, float) for name in ("born", "life", "first", "last", "rise", "opacity", "material")]
)


class Particles:
    """A ring of them: once it is full, a new one replaces the oldest."""

    def __init__(self) -> None:
        self._ring, self._next, self._until = np.zeros(MOST, _PARTICLE), 0, -math.inf
        self._random, self._mesh = np.random.default_rng(0), _ball()

    def emit(
        self,
        puff: Puff,
        time: float,
        points: ArrayLike,
        velocity: ArrayLike = 0,
        size: ArrayLike = 1,
    ) -> None:
        """One at each point. The velocity and the size are one for all, or one each."""
        starts = np.reshape(points, (-1, 3))
        count, random = len(starts), self._random
        new = np.zeros(count, _PARTICLE)
        sizes = np.asarray(size) * random.uniform(0.7, 1.2, count)
        thrown = random.normal(0, puff.scatter, (count, 3)) * sizes[:, None]
        new["start"], new["velocity"] = starts, thrown + np.asarray(velocity)
        new["colour"] = np.outer(random.uniform(0.88, 1.0, count), puff.colour)
        new["born"], new["life"] = time, puff.life * random.uniform(0.6, 1.0, count)
        new["first"], new["last"] = puff.first_radius * sizes, puff.last_radius * sizes
        new["rise"], new["opacity"], new["material"] = (
            puff.rise * sizes,
            puff.opacity,
            puff.material,
        )
        self._ring[(self._next + np.arange(count)) % MOST] = new
        self._next, self._until = self._next + count, max(self._until, time + puff.life)

    def batches(self, time: float) -> list[Batch]:
        if time > self._until:
            return []
        live = self._ring.take(np.flatnonzero(time - self._ring["born"] < self._ring["life"]))
        age = np.maximum(time - live["born"], 0)
        spent = age / live["life"]
        points = live["start"] + live["velocity"] * (-np.expm1(-DRAG * age) / DRAG)[:, None]
        points[:, 2] += live["rise"] * age
        radii = live["first"] + (live["last"] - live["first"]) * np.sqrt(spent)
        opacity, material = live["opacity"] * (1 - spent), live["material"]
        rows = instances(
            points, scale=radii[:, None], colour=live["colour"], opacity=opacity, material=material
        )
        return [(self._mesh, rows)]


def _ball() -> Mesh:
    """An icosahedron, shaded smooth."""
    golden = (1 + math.sqrt(5)) / 2
    corners = np.array(
        [np.roll((0, a, b), n) for a in (1, -1) for b in (golden, -golden) for n in range(3)]
    )
    triples = np.array(list(combinations(range(12), 3)))
    sides = np.linalg.norm(corners[triples] - corners[np.roll(triples, 1, axis=1)], axis=2)
    faces = triples[sides.max(axis=1) < 2.1]
    outward = np.linalg.det(corners[faces])[:, None] > 0
    mesh = Mesh.of(unit(corners), corners, np.where(outward, faces, faces[:, ::-1]))
    return replace(mesh, casts_shadow=False)
