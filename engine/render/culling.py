"""Frustum culling, level-of-detail selection and draw order, for all of a frame's instances."""

import math
from typing import Any

import numpy as np

from jounce.engine.compiler.routines import BoundRoutine, refill, routine
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.record import Record, Service
from jounce.engine.ecs.storage.store import Store
from jounce.engine.math import Vec3
from jounce.engine.render.frustum import Frustum, FrustumPlane, sphere_in_frustum
from jounce.engine.render.instances import Instance, Instances
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes import lod
from jounce.engine.render.meshes.chunks import Chunk
from jounce.engine.render.opengl.buffers import InstanceStream
from jounce.engine.render.opengl.gpu_mesh import CullingInfo, GpuMesh

MIN_APPARENT_SIZE = 1 / 65
"""The root of its outline's area over its distance, below which an instance is culled.

That is at a `detail` of 1. At low quality, it comes to about two pixels.
"""

# A batch has a slot for each level of detail of its shadows, the same for its opaque instances,
# and one for its translucent ones.
LEVELS = 1 + lod.MAX_LODS
SHADOW, OPAQUE, TRANSLUCENT = 0, LEVELS, 2 * LEVELS
SLOTS = TRANSLUCENT + 1
TRIANGLE_BYTES = 12

DrawCall = tuple[GpuMesh, int, int, range | None, tuple[str, ...]]
"""A mesh; its first instance and their count; its runs of triangles; its shader's features."""

UploadedBatch = tuple[GpuMesh, Instances]


class VisibleInstance(Record):
    """An instance that has passed culling, for the shadow map or for the view."""

    index: int  # Into `placed`.
    slot: int  # Numbered on from the slots of earlier batches.
    sort_key: float  # Its order within the slot.


class DrawRange(Record):
    """The visible instances of one slot, once sorted: one draw call."""

    sort_key: float  # That of its first instance.
    batch: int
    level: int
    variant: int  # Which of its mesh's `features` it needs.
    first: int
    count: int
    first_run: int  # These are for a single instance of a mesh with chunks.
    last_run: int


class CullingPass(Service):
    """The input of `cull`, a frame's instances batch after batch, and its output."""

    eye: Vec3
    detail: float
    visibility: float
    view_planes: Buffer[FrustumPlane]
    light_planes: Buffer[FrustumPlane]
    batches: Buffer[CullingInfo]
    counts: Buffer[int]
    rows: Buffer[Instance]
    chunks: Buffer[Chunk]

    placed: Buffer[Instance]  # Those that are visible, from the eye.
    visible: Buffer[VisibleInstance]
    run_offsets: Buffer[int]  # Runs of triangles, as `glMultiDrawElements` takes them.
    run_lengths: Buffer[int]
    shadows: Buffer[DrawRange]
    opaque: Buffer[DrawRange]
    translucent: Buffer[DrawRange]


@routine
def cull(frame: CullingPass) -> None:
    """Find the visible instances, and the range that each slot's will fill once they are sorted."""
    visible, end, sent, first_chunk = frame.visible, 0, 0, 0
    visible.clear()
    frame.placed.clear()
    for runs in frame.run_offsets, frame.run_lengths:
        runs.clear()
    for ranges in frame.shadows, frame.opaque, frame.translucent:
        ranges.clear()
    for number, batch in enumerate(frame.batches):
        start, end, first_visible, variant = end, end + frame.counts[number], len(visible), 0
        for index in range(start, end):
            _cull_instance(frame, batch, frame.rows[index], number * SLOTS)
            material, plain = frame.rows[index].material, Material.PLAIN.value
            variant = max(variant, (material >= plain) + (material == plain))
        for slot in range(SLOTS):
            draw = DrawRange(batch=number, level=slot % LEVELS, variant=variant, first=sent)
            draw.sort_key, draw.first_run, last = math.inf, -1, 0
            for index in range(first_visible, len(visible)):
                if visible[index].slot == number * SLOTS + slot:
                    draw.count, last = draw.count + 1, visible[index].index
                    draw.sort_key = min(draw.sort_key, visible[index].sort_key)
            if draw.count == 1 and draw.level == 0 and batch.chunks:
                planes = frame.light_planes if slot == SHADOW else frame.view_planes
                draw.first_run = len(frame.run_offsets)
                for is_far in False, True:  # So that hidden pixels fail before they are shaded.
                    for index in range(first_chunk, first_chunk + batch.chunks):
                        chunk, row = frame.chunks[index], frame.placed[last]
                        _cull_chunk(frame, planes, chunk, row, is_far, draw.first_run)
                draw.last_run = len(frame.run_offsets)
            sent += draw.count
            if draw.count and draw.last_run > draw.first_run:
                (frame.shadows, frame.opaque, frame.translucent)[slot // LEVELS].append(draw)
        first_chunk += batch.chunks


def _cull_instance(frame: CullingPass, batch: CullingInfo, row: Instance, slot: int) -> None:
    """List an instance for each frustum that it touches, unless it is too small to see."""
    # Camera-relative from here on, so that single precision holds far from the origin.
    offset = row.position + row.rotation.rotate(batch.anchor.times(row.scale)) - frame.eye
    size, opacity = row.scale, row.opacity * batch.opacity
    if batch.endless:  # Slide it to its point nearest the eye, and spread it beyond the fog.
        offset -= offset.across(row.rotation.up())
        size = Vec3(1.2, 1.2, 1.2) * frame.visibility
    outlines = batch.outlines.times(Vec3(size.y * size.z, size.x * size.z, size.x * size.y))
    scale, distance = max(size.x, size.y, size.z), math.sqrt(offset.dot(offset))
    gap, radius = distance - batch.radius * scale, batch.radius * scale
    breadth = math.sqrt(max(outlines.x, outlines.y, outlines.z)) * frame.detail
    if not (opacity > 0 and scale > 0 and breadth > MIN_APPARENT_SIZE * gap):
        return
    is_seen = sphere_in_frustum(frame.view_planes, offset, radius)
    casts = opacity >= 1 and batch.casts_shadow
    casts = casts and sphere_in_frustum(frame.light_planes, offset, radius)
    if not (is_seen or casts):
        return
    index, visible = len(frame.placed), frame.visible
    frame.placed.append(row)
    placed = frame.placed[index]
    placed.position, placed.scale, placed.opacity = offset, size, opacity
    if opacity < 1:
        # Decals first; then each mesh from far to near, the furthest mesh first.
        sort_key = -math.inf if batch.decal else -distance
        visible.append(VisibleInstance(index=index, slot=slot + TRANSLUCENT, sort_key=sort_key))
        return
    gap, lods = gap / (scale * frame.detail), batch.lod_distances
    slot += (gap > lods.x) + (gap > lods.y) + (gap > lods.z)
    if casts:
        visible.append(VisibleInstance(index=index, slot=slot + SHADOW))
    if is_seen:  # From near to far. Ground keeps its order, which says what lies on top.
        sort_key = 0.0 if batch.is_ground else distance
        visible.append(VisibleInstance(index=index, slot=slot + OPAQUE, sort_key=sort_key))


def _cull_chunk(
    frame: CullingPass,
    planes: Buffer[FrustumPlane],
    chunk: Chunk,
    row: Instance,
    is_far: bool,
    first_run: int,
) -> None:
    """Add a chunk's triangles to the runs, if it is in view and is as near or far as is asked."""
    scale = max(row.scale.x, row.scale.y, row.scale.z)
    offset = row.position + row.rotation.rotate(chunk.centre.times(row.scale))
    gap = (math.sqrt(offset.dot(offset)) / scale - chunk.radius) / frame.detail
    if (gap > chunk.coarse_from) != is_far or gap > chunk.gone_from:
        return
    if sphere_in_frustum(planes, offset, chunk.radius * scale):
        start = TRIANGLE_BYTES * (chunk.coarse_start if is_far else chunk.start)
        length = 3 * (chunk.coarse_count if is_far else chunk.count)
        offsets, lengths, last = frame.run_offsets, frame.run_lengths, len(frame.run_offsets) - 1
        if last >= first_run and offsets[last] + 4 * lengths[last] == start:
            lengths[last] += length
        elif length:
            offsets.append(start)
            lengths.append(length)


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
        self, batches: list[UploadedBatch], view: Frustum, light: Frustum | None, visibility: float
    ) -> tuple[list[DrawCall], list[DrawCall], list[DrawCall]]:
        """The calls of the shadow, opaque and translucent passes. Without `light`, no shadows."""
        frame, meshes = self._frame, self._kept_meshes + [mesh for mesh, _ in batches]
        frame.eye, frame.detail, frame.visibility = view.eye, view.detail, visibility
        refill(frame.view_planes, view.planes.tobytes())
        refill(frame.light_planes, light.planes.tobytes() if light else b"")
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

        opaque = sorted(frame.opaque.array.tolist(), key=lambda each: (meshes[each[1]].order, each))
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
