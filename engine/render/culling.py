"""Decides what is drawn, and in what order, for all of a frame's instances at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce.engine.render import distant
from jounce.engine.render.buffers import MeshBuffers
from jounce.engine.render.frustum import Frustum
from jounce.engine.render.instances import INSTANCE, Instances
from jounce.engine.render.materials import Material
from jounce.engine.render.rotation import Floats

LEVELS = 1 + distant.MOST
SMALLEST = 1 / 75
"""Radius over distance, below which a thing is left out at a `detail` of 1."""


class Draw(NamedTuple):
    """One call to OpenGL."""

    buffers: MeshBuffers
    rows: Instances
    features: tuple[str, ...]


class Culler:
    """A frame's instances. NumPy costs by the call, so they are handled as one array."""

    def __init__(
        self, batches: list[tuple[MeshBuffers, Instances]], eye: Floats, detail: float
    ) -> None:
        # The ground comes last, as most of it is hidden.
        batches = sorted(batches, key=lambda batch: (batch[0].is_ground, -batch[0].decal))
        self._meshes = [buffers for buffers, _ in batches]
        self._rows = rows = np.frombuffer(b"".join(each.tobytes() for _, each in batches), INSTANCE)
        self._owners = np.repeat(np.arange(len(batches)), [len(each) for _, each in batches])
        traits = np.reshape([mesh.traits for mesh in self._meshes], (-1, 3 + distant.MOST))
        traits = traits.T.take(self._owners, axis=1)
        radii, casts, decals, ranges = *traits[:3], traits[3:]
        x, y, z = rows["scale"].T
        scales, away = np.maximum(np.maximum(x, y), z), rows["position"] - eye
        self._radii, self._distances = radii * scales, np.sqrt((away * away) @ (1.0, 1.0, 1.0))
        self._large = self._radii * detail > SMALLEST * self._distances
        levels = (self._distances - self._radii > ranges * (scales * detail)).sum(axis=0)
        self._keys = LEVELS * self._owners + levels
        self._clear, self._casts, self._decals = rows["opacity"] < 1, casts > 0, decals > 0
        self._patterned = set(self._owners[rows["material"] >= Material.PLAIN].tolist())
        self._chequered = set(self._owners[rows["material"] == Material.PLAIN].tolist())

    def shadows(self, frustum: Frustum) -> list[Draw]:
        """What casts a shadow into the sun's view."""
        return self._solid(self._seen(frustum) & self._casts)

    def surfaces(self, frustum: Frustum) -> tuple[list[Draw], list[Draw]]:
        """The solid things in view, and the translucent ones."""
        seen = self._seen(frustum)
        return self._solid(seen), self._translucent(seen)

    def _seen(self, frustum: Frustum) -> NDArray[np.bool_]:
        seen: NDArray[np.bool_] = frustum.touches(self._rows["position"], self._radii) & self._large
        return seen

    def _solid(self, seen: NDArray[np.bool_]) -> list[Draw]:
        picked = (seen & ~self._clear).nonzero()[0]
        keys = self._keys[picked]
        return self._runs(picked[keys.argsort(kind="stable")], keys)

    def _translucent(self, seen: NDArray[np.bool_]) -> list[Draw]:
        """Marks on the ground first; then each mesh from far to near, the furthest mesh first."""
        picked = np.flatnonzero(seen & self._clear)
        if not len(picked):
            return []
        owners, depths = self._owners[picked], self._distances[picked]
        furthest = np.zeros(len(self._meshes))
        np.maximum.at(furthest, owners, np.where(self._decals[picked], np.inf, depths))
        draws = self._runs(picked[np.lexsort((-depths, owners))], LEVELS * owners)
        return [draws[index] for index in np.argsort(-furthest[np.bincount(owners).nonzero()])]

    def _runs(self, order: NDArray[np.intp], keys: NDArray[np.intp]) -> list[Draw]:
        """Cut rows, sorted by key, into draws. A key tells a mesh and its level of detail."""
        rows, draws, start = self._rows.take(order), [], 0
        for key, count in enumerate(np.bincount(keys).tolist()):
            if count:
                owner, level = divmod(key, LEVELS)
                mesh = self._meshes[owner]
                features = mesh.features(owner in self._patterned, owner in self._chequered)
                buffers = mesh.stand_ins[level - 1] if level and mesh.stand_ins else mesh
                draws.append(Draw(buffers, rows[start : start + count], features))
                start += count
        return draws
