"""Decides what is drawn, and in what order, for all of a frame's instances at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce.engine.render.buffers import MeshBuffers
from jounce.engine.render.frustum import Frustum
from jounce.engine.render.instances import INSTANCE, Instances
from jounce.engine.render.materials import Material
from jounce.engine.render.rotation import Floats

SMALLEST = 1 / 170
"""Radius over distance, below which a thing is left out at a `detail` of 1."""


class Draw(NamedTuple):
    """One call to OpenGL."""

    buffers: MeshBuffers
    rows: Instances
    features: tuple[str, ...]


class Culler:
    """A frame's instances. NumPy costs by the call, so they are handled as one array."""

    def __init__(self, batches: list[tuple[MeshBuffers, Instances]], eye: Floats) -> None:
        # The ground comes last, as most of it is hidden.
        batches = sorted(batches, key=lambda batch: (batch[0].is_ground, -batch[0].decal))
        self._meshes = [buffers for buffers, _ in batches]
        self._rows = rows = np.frombuffer(b"".join(each.tobytes() for _, each in batches), INSTANCE)
        self._owners = np.repeat(np.arange(len(batches)), [len(each) for _, each in batches])
        traits = [(m.radius, m.stand_in_range, m.casts_shadow, m.decal) for m in self._meshes]
        radii, ranges, casts, decals = np.reshape(traits, (-1, 4)).T.take(self._owners, axis=1)
        x, y, z = rows["scale"].T
        scales, away = np.maximum(np.maximum(x, y), z), rows["position"] - eye
        self._radii, self._ranges = radii * scales, ranges * scales
        self._distances = np.sqrt(np.einsum("ij,ij->i", away, away))
        self._clear, self._casts, self._decals = rows["opacity"] < 1, casts > 0, decals > 0
        self._patterned = set(self._owners[rows["material"] >= Material.PLAIN].tolist())
        self._chequered = set(self._owners[rows["material"] == Material.PLAIN].tolist())

    def shadows(self, frustum: Frustum) -> list[Draw]:
        """What casts a shadow into the sun's view."""
        return self._solid(self._seen(frustum) & self._casts, frustum)

    def surfaces(self, frustum: Frustum) -> tuple[list[Draw], list[Draw]]:
        """The solid things in view, and the translucent ones."""
        seen = self._seen(frustum)
        return self._solid(seen, frustum), self._translucent(seen)

    def _seen(self, frustum: Frustum) -> NDArray[np.bool_]:
        large = self._radii * frustum.detail > SMALLEST * self._distances
        return frustum.touches(self._rows["position"], self._radii) & large

    def _solid(self, seen: NDArray[np.bool_], frustum: Frustum) -> list[Draw]:
        picked = np.flatnonzero(seen & ~self._clear)
        far = self._distances > self._ranges * frustum.detail + self._radii
        keys = (2 * self._owners + far)[picked]
        return self._runs(picked[np.argsort(keys, kind="stable")], keys)

    def _translucent(self, seen: NDArray[np.bool_]) -> list[Draw]:
        """Marks on the ground first; then each mesh from far to near, the furthest mesh first."""
        picked = np.flatnonzero(seen & self._clear)
        if not len(picked):
            return []
        owners, depths = self._owners[picked], self._distances[picked]
        furthest = np.zeros(len(self._meshes))
        np.maximum.at(furthest, owners, np.where(self._decals[picked], np.inf, depths))
        draws = self._runs(picked[np.lexsort((-depths, owners))], 2 * owners)
        return [draws[index] for index in np.argsort(-furthest[np.unique(owners)])]

    def _runs(self, order: NDArray[np.intp], keys: NDArray[np.intp]) -> list[Draw]:
        """Cut rows, sorted by key, into draws. A key is 2 × its mesh, + 1 for the stand-in."""
        rows, draws, start = self._rows.take(order), [], 0
        for key, count in enumerate(np.bincount(keys).tolist()):
            if count:
                owner = key // 2
                mesh = self._meshes[owner]
                features = mesh.features(owner in self._patterned, owner in self._chequered)
                buffers = mesh.stand_in if key % 2 and mesh.stand_in else mesh
                draws.append(Draw(buffers, rows[start : start + count], features))
                start += count
        return draws
