"""Frustum culling, level-of-detail selection and draw order, for all of a frame's instances."""

import math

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
from jounce.engine.render.opengl.buffers import InstanceStream
from jounce.engine.render.opengl.gpu_mesh import CullingInfo, GpuMesh

MIN_APPARENT_SIZE = 1 / 75
"""The radius over distance below which an instance is culled, at a `detail` of 1."""

# A batch has a slot for each level of detail of its shadows, the same for its opaque instances,
# and one for its translucent ones.
LEVELS = 1 + lod.MAX_LODS
SHADOW, OPAQUE, TRANSLUCENT = 0, LEVELS, 2 * LEVELS
SLOTS = TRANSLUCENT + 1

DrawCall = tuple[GpuMesh, int, int, tuple[str, ...]]
"""A mesh, its first instance in the stream and their count, and its shader's features."""


class VisibleInstance(Record):
    """An instance that has passed culling, for the shadow map or for the view."""

    index: int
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

    visible: Buffer[VisibleInstance]
    shadows: Buffer[DrawRange]
    opaque: Buffer[DrawRange]
    translucent: Buffer[DrawRange]


@routine
def cull(frame: CullingPass) -> None:
    """Find the visible instances, and the range that each slot's will fill once they are sorted."""
    visible, end, sent = frame.visible, 0, 0
    visible.clear()
    for ranges in frame.shadows, frame.opaque, frame.translucent:
        ranges.clear()
    for number, batch in enumerate(frame.batches):
        start, end, first_visible, variant = end, end + frame.counts[number], len(visible), 0
        for index in range(start, end):
            _cull_instance(frame, batch, index, number * SLOTS)
            material, plain = frame.rows[index].material, Material.PLAIN.value
            variant = max(variant, (material >= plain) + (material == plain))
        for slot in range(SLOTS):
            draw = DrawRange(batch=number, level=slot % LEVELS, variant=variant, first=sent)
            for index in range(first_visible, len(visible)):
                if visible[index].slot == number * SLOTS + slot:
                    draw.count += 1
                    draw.sort_key = min(draw.sort_key, visible[index].sort_key)
            if draw.count:
                sent += draw.count
                (frame.shadows, frame.opaque, frame.translucent)[slot // LEVELS].append(draw)


def _cull_instance(frame: CullingPass, batch: CullingInfo, index: int, slot: int) -> None:
    """List an instance for each frustum that it touches, unless it is too small to see."""
    row, visible = frame.rows[index], frame.visible
    row.opacity *= batch.opacity
    # Camera-relative from here on, so that single precision holds far from the origin.
    row.position += row.rotation.rotate(batch.anchor.times(row.scale)) - frame.eye
    if not row.opacity > 0:
        return
    if batch.endless:  # Slide it to its point nearest the eye, and spread it beyond the fog.
        row.position -= row.position.across(row.rotation.up())
        row.scale = Vec3(1.2, 1.2, 1.2) * frame.visibility
    offset, scale = row.position, max(row.scale.x, row.scale.y, row.scale.z)
    distance, radius = math.sqrt(offset.dot(offset)), batch.radius * scale
    if not radius * frame.detail > MIN_APPARENT_SIZE * distance:
        return
    if row.opacity >= 1:
        gap, lods = (distance - radius) / (scale * frame.detail), batch.lod_distances
        slot += (gap > lods.x) + (gap > lods.y) + (gap > lods.z)
        if batch.casts_shadow and sphere_in_frustum(frame.light_planes, offset, radius):
            visible.append(VisibleInstance(index=index, slot=slot + SHADOW))
        if sphere_in_frustum(frame.view_planes, offset, radius):
            visible.append(VisibleInstance(index=index, slot=slot + OPAQUE))
    elif sphere_in_frustum(frame.view_planes, offset, radius):
        # Decals first; then each mesh from far to near, the furthest mesh first.
        sort_key = -math.inf if batch.decal else -distance
        visible.append(VisibleInstance(index=index, slot=slot + TRANSLUCENT, sort_key=sort_key))


class Culler:
    """Culls and sorts a frame's instances, and sends those that remain to an instance stream."""

    def __init__(self, stream: InstanceStream) -> None:
        self._stream, self._frame, self._cull = stream, CullingPass(), BoundRoutine(cull, Store())

    def draw_calls(
        self,
        batches: list[tuple[GpuMesh, Instances]],
        view: Frustum,
        light: Frustum | None,
        visibility: float,
    ) -> tuple[list[DrawCall], list[DrawCall], list[DrawCall]]:
        """The calls of the shadow, opaque and translucent passes. Without `light`, no shadows."""
        frame, batches = self._frame, sorted(batches, key=lambda batch: batch[0].order)
        meshes, rows = zip(*batches, strict=True) if batches else ((), ())
        frame.eye, frame.detail, frame.visibility = view.eye, view.detail, visibility
        refill(frame.view_planes, view.planes.tobytes())
        refill(frame.light_planes, light.planes.tobytes() if light else b"")
        refill(frame.batches, b"".join([mesh.culling_info for mesh in meshes]))
        refill(frame.rows, b"".join(map(np.ndarray.tobytes, rows)))
        frame.counts.assign([*map(len, rows)])
        self._cull(frame)
        visible = frame.visible.array
        order = visible["index"].take(np.lexsort((visible["sort_key"], visible["slot"])))
        self._stream.send(frame.rows.array.take(order).view(float).astype(np.float32).tobytes())

        def to_calls(ranges: list[tuple[float, int, int, int, int, int]]) -> list[DrawCall]:
            return [
                (mesh.lods[level - 1] if level else mesh, first, count, mesh.features[variant])
                for _, batch, level, variant, first, count in ranges
                for mesh in [meshes[batch]]
            ]

        shadows = to_calls(frame.shadows.array.tolist())
        opaque = to_calls(frame.opaque.array.tolist())
        return shadows, opaque, to_calls(sorted(frame.translucent.array.tolist()))
