"""The starting grid: where each of its slots is, on a road or behind a checkpoint."""

from __future__ import annotations

from typing import NamedTuple

from jounce.components import Checkpoint, CheckpointShape, Course, Mount, Road, SpawnPoint
from jounce.engine.math import UP
from jounce.systems.rules.recovery import Place, heading_of, road_place
from jounce.world import World

LANE = 0.45  # The share of the way to the edge at which a slot lies.


class GridSlot(NamedTuple):
    """A place on the grid, with its progress along the road, if it is on one."""

    place: Place
    progress: float = 0.0


def grid_slots(world: World, course: int, count: int, radius: float) -> list[GridSlot]:
    """So many staggered slots for vehicles of some size, from pole position back.

    They lie behind the start line. On an open road, which has nothing there, the last is at its
    start. Among checkpoints, pole position is at the course's own `SpawnPoint`, if it has one.
    """
    spacing = 1.5 * radius + min(3.0, 1.5 * radius)
    lanes = [LANE * (-1) ** slot * (count > 1) for slot in range(count)]
    if world.has(course, Road):
        road = world.get(course, Road)
        line = 0.0 if road.route.closed else (count + 1) * spacing
        distances = (line - (slot + 1) * spacing for slot in range(count))
        return [
            GridSlot(road_place(road, along, lane, radius / 2), along)
            for along, lane in zip(distances, lanes, strict=True)
        ]

    first = world.get(world.get(course, Course).first, Checkpoint)
    if points := world.parts(course, SpawnPoint):
        mount = world.get(points[0].entity, Mount)
        pole, ahead = mount.offset, mount.attitude.forward().across(UP).unit()
    else:
        ahead = first.facing.across(UP).unit()
        reach = first.radius if first.shape == CheckpointShape.ZONE else 0.0
        pole = first.center - ahead * (reach + spacing)
    aside = UP.cross(ahead) * min(first.radius, 2.5 * radius)
    positions = (pole - ahead * (slot * spacing) + aside * lane for slot, lane in enumerate(lanes))
    return [GridSlot(((x, y), heading_of(ahead))) for x, y, _ in positions]
