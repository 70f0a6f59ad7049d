"""Decides what is drawn, and in what order, for all of a frame's instances at once."""

import math

import numpy as np

from jounce.engine.ecs.memory import Buffer
from jounce.engine.ecs.record import Record, Service
from jounce.engine.ecs.store import Store
from jounce.engine.math import Vec3
from jounce.engine.render import distant
from jounce.engine.render.buffers import SENT_BYTES, MeshBuffers, Traits
from jounce.engine.render.frustum import Frustum, Side, is_within
from jounce.engine.render.instances import Instance, Instances
from jounce.engine.render.materials import Material
from jounce.engine.routines import Call, refill, routine

LEVELS = 1 + distant.MOST
SHADOW, SOLID, TRANSLUCENT = STAGES = range(3)
DRAWS = len(STAGES) * LEVELS  # For one batch, at most.
SMALLEST = 1 / 75
"""Radius over distance, below which a thing is left out at a `detail` of 1."""

Draw = tuple[MeshBuffers, bytes, tuple[str, ...], float]
"""One call to OpenGL: a mesh, its instances, the features of its shader, and its nearness."""


class Pick(Record):
    """An instance that is to be drawn."""

    index: int
    draw: int  # Its batch, stage and level of detail, as the digits of one number.
    nearness: float  # The order within that draw.


class Sieve(Service):
    """A frame's instances, batch after batch, and those that are picked from them."""

    eye: Vec3
    detail: float
    visibility: float
    seen: Buffer[Side]
    sunlit: Buffer[Side]
    batches: Buffer[Traits]
    counts: Buffer[int]
    rows: Buffer[Instance]
    picks: Buffer[Pick]


@routine
def cull(sieve: Sieve) -> None:
    """Pick what is in view and what casts a shadow, unless it is too small to see."""
    rows, picks, end = sieve.rows, sieve.picks, 0
    picks.clear()
    for number, batch in enumerate(sieve.batches):
        start, end, first = end, end + sieve.counts[number], number * DRAWS
        for index in range(start, end):
            row = rows[index]
            if batch.endless:  # Slide it to its point nearest the eye, and spread it past the haze.
                row.position += (sieve.eye - row.position).across(row.rotation.up())
                row.scale = Vec3(1.2, 1.2, 1.2) * sieve.visibility
            batch.patterned |= row.material >= Material.PLAIN.value
            batch.chequered |= row.material == Material.PLAIN.value
            offset, scale = row.position - sieve.eye, max(row.scale.x, row.scale.y, row.scale.z)
            distance, radius = math.sqrt(offset.dot(offset)), batch.radius * scale
            if not radius * sieve.detail > SMALLEST * distance:
                continue
            gap, ranges = (distance - radius) / (scale * sieve.detail), batch.ranges
            draw = first + (gap > ranges.x) + (gap > ranges.y) + (gap > ranges.z)
            if row.opacity >= 1:
                if batch.casts_shadow and is_within(sieve.sunlit, offset, radius):
                    picks.append(Pick(index=index, draw=draw + SHADOW * LEVELS))
                if is_within(sieve.seen, offset, radius):
                    picks.append(Pick(index=index, draw=draw + SOLID * LEVELS))
            elif is_within(sieve.seen, offset, radius):
                # Marks on the ground first; then each mesh from far to near, the furthest first.
                nearness = -math.inf if batch.decal else -distance
                batch.nearness = min(batch.nearness, nearness)
                draw = first + TRANSLUCENT * LEVELS
                picks.append(Pick(index=index, draw=draw, nearness=nearness))


class Culler:
    def __init__(self) -> None:
        self._sieve, self._cull = Sieve(), Call(cull, Store())

    def draws(
        self,
        batches: list[tuple[MeshBuffers, Instances]],
        view: Frustum,
        sunlit: Frustum | None,
        visibility: float,
    ) -> list[list[Draw]]:
        """For each stage: what casts a shadow, and the solid and translucent things in view."""
        sieve, batches = self._sieve, sorted(batches, key=lambda batch: batch[0].order)
        sieve.eye, sieve.detail, sieve.visibility = view.eye, view.detail, visibility
        refill(sieve.seen, view.sides.tobytes())
        refill(sieve.sunlit, sunlit.sides.tobytes() if sunlit else b"")
        refill(sieve.batches, b"".join([mesh.traits for mesh, _ in batches]))
        refill(sieve.rows, *[rows.tobytes() for _, rows in batches])
        sieve.counts.assign([len(rows) for _, rows in batches])
        self._cull(sieve)
        return self._cut([mesh for mesh, _ in batches])

    def _cut(self, meshes: list[MeshBuffers]) -> list[list[Draw]]:
        """Sort the picks, and cut them into draws."""
        picks = self._sieve.picks.array
        order = picks["index"].take(np.lexsort((picks["nearness"], picks["draw"])))
        sent = self._sieve.rows.array.take(order).view(float).astype(np.float32).tobytes()
        findings = self._sieve.batches.array[["patterned", "chequered", "nearness"]].tolist()
        counts = np.bincount(picks["draw"])
        draws, end = counts.nonzero()[0], 0
        stages: list[list[Draw]] = [[] for _ in STAGES]
        for draw, count in zip(draws.tolist(), counts[draws].tolist(), strict=True):
            number, stage, level = draw // DRAWS, draw % DRAWS // LEVELS, draw % LEVELS
            mesh, start, end = meshes[number], end, end + count * SENT_BYTES
            shown = mesh.stand_ins[level - 1] if level else mesh
            patterned, chequered, nearness = findings[number]
            features = mesh.features[patterned, chequered]
            stages[stage].append((shown, sent[start:end], features, nearness))
        stages[TRANSLUCENT].sort(key=lambda draw: draw[-1])
        return stages
