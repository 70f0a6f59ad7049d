"""Turns a frame's batches into sorted draw calls, by way of `cull`."""

from typing import Any

import numpy as np

from jounce.engine.compiler.routines import BoundRoutine, refill
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.storage.store import Store
from jounce.engine.render.culling import CullingPass, cull
from jounce.engine.render.frustum import Frustum
from jounce.engine.render.instances import Instances
from jounce.engine.render.opengl.buffers import InstanceStream
from jounce.engine.render.opengl.gpu_mesh import VARIANTS, GpuMesh

DrawCall = tuple[GpuMesh, int, int, range | None, tuple[str, ...]]
"""A mesh; its first instance and their count; its runs of triangles; its shader's features."""

UploadedBatch = tuple[GpuMesh, Instances]


class Culler:
    """Culls and sorts a frame's instances, and sends those that remain to an instance stream."""

    def __init__(self, stream: InstanceStream) -> None:
        self._stream, self._frame, self._cull = stream, CullingPass(), BoundRoutine(cull, Store())
        self._kept_meshes: list[GpuMesh] = []
        self._kept_sizes = 0, 0, 0, 0

    def keep(self, batches: list[UploadedBatch]) -> None:
        """Have these batches, in place of the last that were kept, come first in every frame."""
        self._kept_sizes, self._kept_meshes = (0, 0, 0, 0), [mesh for mesh, _ in batches]
        self._kept_sizes = self._fill(batches)

    def draw_calls(
        self,
        batches: list[UploadedBatch],
        view: Frustum,
        light: Frustum | None,
        exact_lights: bytes,
        visibility: float,
    ) -> tuple[list[DrawCall], list[DrawCall], list[DrawCall]]:
        """The calls of the shadow, opaque and translucent passes. Without `light`, no shadows."""
        frame, meshes = self._frame, self._kept_meshes + [mesh for mesh, _ in batches]
        frame.eye, frame.detail, frame.visibility = view.eye, view.detail, visibility
        refill(frame.view_planes, view.planes.tobytes())
        refill(frame.light_planes, light.planes.tobytes() if light else b"")
        refill(frame.exact_lights, exact_lights)
        self._fill(batches)
        self._cull(frame)
        visible = frame.visible.array
        order = visible["index"].take(np.lexsort((visible["sort_key"], visible["slot"])))
        rows = frame.placed.words.view(float).astype(np.float32).take(order, axis=0)
        self._stream.send(rows.tobytes(), frame.run_offsets.array, frame.run_lengths.array)

        def to_calls(
            ranges: list[tuple[float, int, int, int, int, int, int, int]],
        ) -> list[DrawCall]:
            return [
                (
                    mesh.lods[level - 1] if level else mesh,
                    first,
                    count,
                    range(first_run, last_run) if first_run >= 0 else None,
                    mesh.features[variant],
                )
                for _, batch, level, variant, first, count, first_run, last_run in ranges
                for mesh in [meshes[batch]]
            ]

        def order_of(each: tuple[Any, ...]) -> tuple[object, ...]:
            """The ground last, as most of it is hidden; and like shaders together, near to far."""
            mesh = meshes[each[1]]
            return mesh.order, each[3] // VARIANTS, mesh.features[0], each

        opaque = sorted(frame.opaque.array.tolist(), key=order_of)
        translucent = sorted(frame.translucent.array.tolist())
        return to_calls(frame.shadows.array.tolist()), to_calls(opaque), to_calls(translucent)

    def _fill(self, batches: list[UploadedBatch]) -> tuple[int, int, int, int]:
        """Put batches in the input, after those that are kept. Returns the lengths of its lists."""
        frame, (infos, counts, rows, chunks) = self._frame, self._kept_sizes
        _replace_tail(frame.batches, b"".join([mesh.culling_info for mesh, _ in batches]), infos)
        _replace_tail(
            frame.counts, np.array([len(own) for _, own in batches], np.int64).tobytes(), counts
        )
        _replace_tail(frame.rows, b"".join([own.tobytes() for _, own in batches]), rows)
        _replace_tail(frame.chunks, b"".join([mesh.chunks for mesh, _ in batches]), chunks)
        return len(frame.batches), len(frame.counts), len(frame.rows), len(frame.chunks)


def _replace_tail(buffer: Buffer[Any], items: bytes, keeping: int) -> None:
    """Replace all but a buffer's first few items with packed rows."""
    size = buffer.dtype.itemsize
    buffer.resize(keeping + len(items) // size)
    buffer.memory[keeping * size : keeping * size + len(items)] = items
