"""Decides what is drawn, and in what order, for all of a frame's instances at once."""

import numpy as np
from numpy.typing import NDArray

from jounce.engine.render import distant
from jounce.engine.render.buffers import MeshBuffers
from jounce.engine.render.frustum import Frustum, Spheres
from jounce.engine.render.instances import INSTANCE, Instances
from jounce.engine.render.materials import Material
from jounce.engine.render.rotation import Floats

LEVELS = 1 + distant.MOST
SMALLEST = 1 / 75
"""Radius over distance, below which a thing is left out at a `detail` of 1."""


Draw = tuple[MeshBuffers, bytes, tuple[str, ...]]
"""One call to OpenGL: a mesh, its instances and the features of its shader."""


class Culler:
    """A frame's instances. NumPy costs by the call, so they are handled as one array."""

    def __init__(
        self, batches: list[tuple[MeshBuffers, Instances]], eye: Floats, detail: float
    ) -> None:
        batches = sorted(batches, key=lambda batch: batch[0].order)
        self._meshes = [buffers for buffers, _ in batches]
        self._rows = rows = np.frombuffer(
            b"".join([each.tobytes() for _, each in batches]), INSTANCE
        )
        counts = np.array([len(each) for _, each in batches], int)
        traits = np.frombuffer(b"".join([mesh.traits for mesh in self._meshes]), np.float32)
        traits = traits.reshape(-1, 3 + distant.MOST).T.repeat(counts, axis=1)
        radii, self._casts, self._decals, ranges = *traits[:3], traits[3:]
        self._owners = np.arange(len(batches)).repeat(counts)
        x, y, z = rows["scale"].T
        scales = np.maximum(np.maximum(x, y), z)
        self._spheres = spheres = Spheres(rows["position"], radii * scales, eye)
        self._large = spheres.radii * (detail / SMALLEST) > spheres.distances
        far = spheres.distances - spheres.radii > ranges * (scales * detail)
        self._keys = LEVELS * self._owners + far.sum(axis=0, dtype=np.int8)
        self._opaque = rows["opacity"] >= 1
        textured = (rows["material"] >= Material.PLAIN.value).nonzero()[0]
        plain = textured[rows["material"][textured] == Material.PLAIN.value]
        self._patterned, self._chequered = (
            set(self._owners[e].tolist()) for e in (textured, plain)
        )

    def shadows(self, frustum: Frustum) -> list[Draw]:
        """What casts a shadow into the sun's view."""
        return self._solid(self._seen(frustum) & (self._casts > 0))

    def surfaces(self, frustum: Frustum) -> tuple[list[Draw], list[Draw]]:
        """The solid things in view, and the translucent ones."""
        seen = self._seen(frustum)
        return self._solid(seen), self._translucent(seen)

    def _seen(self, frustum: Frustum) -> NDArray[np.bool_]:
        seen: NDArray[np.bool_] = frustum.touches(self._spheres) & self._large
        return seen

    def _solid(self, seen: NDArray[np.bool_]) -> list[Draw]:
        picked = (seen & self._opaque).nonzero()[0]
        keys = self._keys[picked]
        return self._runs(picked[keys.argsort(kind="stable")], np.bincount(keys))

    def _translucent(self, seen: NDArray[np.bool_]) -> list[Draw]:
        """Marks on the ground first; then each mesh from far to near, the furthest mesh first."""
        picked = (seen & ~self._opaque).nonzero()[0]
        if not len(picked):
            return []
        keys = LEVELS * self._owners[picked]
        nearness = np.where(self._decals[picked], -np.inf, -self._spheres.distances[picked])
        order, counts = np.lexsort((nearness, keys)), np.bincount(keys)
        draws = self._runs(picked[order], counts)
        firsts = order[(counts.cumsum() - counts)[counts > 0]]
        return [draws[index] for index in nearness[firsts].argsort(kind="stable").tolist()]

    def _runs(self, order: NDArray[np.intp], counts: NDArray[np.intp]) -> list[Draw]:
        """Cut rows into draws, given how many have each key: a mesh and its level of detail."""
        rows, keys, draws, end = self._rows.take(order).tobytes(), counts.nonzero()[0], [], 0
        for key, size in zip(
            keys.tolist(), (counts[keys] * INSTANCE.itemsize).tolist(), strict=True
        ):
            owner, level = divmod(key, LEVELS)
            mesh, start, end = self._meshes[owner], end, end + size
            features = mesh.features[owner in self._patterned, owner in self._chequered]
            draws.append(
                (
                    mesh.stand_ins[level - 1] if level and mesh.stand_ins else mesh,
                    rows[start:end],
                    features,
                )
            )
        return draws
