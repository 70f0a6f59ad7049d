"""Frustum culling, level-of-detail selection and draw order, for all of a frame's instances."""

import math

from jounce.engine.compiler.routines import routine
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.record import Record, Service
from jounce.engine.math import Vec3
from jounce.engine.render.frustum import FrustumPlane, sphere_in_frustum
from jounce.engine.render.instances import Instance
from jounce.engine.render.lights import Light, shines_on
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes import lod
from jounce.engine.render.meshes.chunks import Chunk
from jounce.engine.render.opengl.gpu_mesh import VARIANTS, CullingInfo

MIN_APPARENT_SIZE = 1 / 65
"""The root of its outline's area over its distance, below which an instance is culled.

That is at a `detail` of 1. At low quality, it comes to about two pixels.
"""

# A batch has a slot for each level of detail of its shadows; the same for its opaque instances
# within the shadow map or an exact light, and for those beyond; and one for its translucent ones.
LEVELS = 1 + lod.MAX_LODS
SHADOW, OPAQUE, UNSHADOWED, TRANSLUCENT = 0, LEVELS, 2 * LEVELS, 3 * LEVELS
SLOTS = TRANSLUCENT + 1
TRIANGLE_BYTES = 12
# Zones: in the shadow map or an exact light, out of those, and far enough to be plain.
WITHIN, BEYOND, DISTANT = range(3)
DISTANT_FROM = 40.0  # m, at a `detail` of 1.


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
    exact_lights: Buffer[Light]  # From the eye.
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
        for slot in range(SLOTS if len(visible) > first_visible else 0):
            draw = DrawRange(batch=number, level=slot % LEVELS, variant=variant, first=sent)
            draw.sort_key, draw.first_run, last = math.inf, -1, 0
            for index in range(first_visible, len(visible)):
                if visible[index].slot == number * SLOTS + slot:
                    draw.count, last = draw.count + 1, visible[index].index
                    draw.sort_key = min(draw.sort_key, visible[index].sort_key)
            sent += draw.count
            if draw.count == 1 and draw.level == 0 and batch.chunks:
                _list_chunks(frame, draw, slot, frame.placed[last], first_chunk, batch.chunks)
            elif draw.count:
                _list(frame, draw, slot, BEYOND if UNSHADOWED <= slot < TRANSLUCENT else WITHIN)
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
    is_mapped = sphere_in_frustum(frame.light_planes, offset, radius)
    casts = is_mapped and opacity >= 1 and batch.casts_shadow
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
        # What is large for its distance needs its fog worked out for each pixel.
        is_within = is_mapped or distance < 2 * radius or _is_lit(frame, offset, radius)
        slot += OPAQUE if is_within else UNSHADOWED
        visible.append(VisibleInstance(index=index, slot=slot, sort_key=sort_key))


def _is_lit(frame: CullingPass, offset: Vec3, radius: float) -> bool:
    """Whether any exact light may reach a sphere."""
    is_lit = False
    for light in frame.exact_lights:
        is_lit = is_lit or shines_on(light, offset, radius)
    return is_lit


def _list(frame: CullingPass, draw: DrawRange, slot: int, zone: int) -> None:
    """Add a draw to its slot's pass, with the shader for a zone."""
    ranges = (frame.shadows, frame.opaque, frame.opaque, frame.translucent)[slot // LEVELS]
    ranges.append(draw)
    ranges[-1].variant += VARIANTS * zone


def _list_chunks(
    frame: CullingPass, draw: DrawRange, slot: int, row: Instance, first: int, count: int
) -> None:
    """List the chunks in view of one instance, as a draw for each zone."""
    scale, is_opaque = max(row.scale.x, row.scale.y, row.scale.z), OPAQUE <= slot < TRANSLUCENT
    planes = frame.light_planes if slot == SHADOW else frame.view_planes
    for zone in range(DISTANT + 1 if is_opaque else 1):
        draw.first_run = len(frame.run_offsets)
        for index in range(first, first + count):
            chunk = frame.chunks[index]
            offset = row.position + row.rotation.rotate(chunk.centre.times(row.scale))
            radius, own = chunk.radius * scale, WITHIN
            gap = (math.sqrt(offset.dot(offset)) - radius) / frame.detail
            is_mapped = sphere_in_frustum(frame.light_planes, offset, radius)
            if is_opaque and not (is_mapped or _is_lit(frame, offset, radius)):
                own = DISTANT if gap > DISTANT_FROM else BEYOND
            if own == zone and sphere_in_frustum(planes, offset, radius):
                _add_run(frame, chunk, gap / scale, draw.first_run)
        draw.last_run = len(frame.run_offsets)
        if draw.last_run > draw.first_run:
            _list(frame, draw, slot, zone)


def _add_run(frame: CullingPass, chunk: Chunk, gap: float, first_run: int) -> None:
    """Add a chunk's triangles, as fine as its distance needs. They may extend the last run."""
    start = TRIANGLE_BYTES * (chunk.coarse_start if gap > chunk.coarse_from else chunk.start)
    length = 3 * (chunk.coarse_count if gap > chunk.coarse_from else chunk.count)
    offsets, lengths, last = frame.run_offsets, frame.run_lengths, len(frame.run_offsets) - 1
    if length == 0 or gap > chunk.gone_from:
        return
    if last >= first_run and offsets[last] + 4 * lengths[last] == start:
        lengths[last] += length
    else:
        offsets.append(start)
        lengths.append(length)
