"""Draws tracks: links that run round the wheels as those ride, and the idlers that guide them."""

import math

import numpy as np

from jounce.components import Body, Idler, Track, Wheel
from jounce.engine.compiler.routines import routine
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.record import Record, Service
from jounce.engine.ecs.system import Lookup
from jounce.engine.geometry.pulleys import Pulley, outward_normal
from jounce.engine.math import LEFT, Vec3, turn
from jounce.engine.render.instances import instances
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.columns import Mounted
from jounce.systems.view.instancing import InstanceBuffers, InstanceSet
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.meshes import tracks as parts
from jounce.systems.view.poses import Poses
from jounce.systems.view.vehicles.fleet import Fleet
from jounce.systems.view.vehicles.wheels import hub_of

PITCH = 0.6  # A link's length, as a share of a wheel's radius.
MOST_LINKS = 200


class BeltStretch(Record):
    """An arc of a belt round one pulley, and the straight span that follows it."""

    hub: Vec3
    radius: float
    normal: Vec3  # Of the span.
    arc: float  # m
    span: float


class BeltPaths(Service):
    """The pulleys of all tracks, in their belts' order, and room to lay one belt out."""

    pulleys: Buffer[int]
    stretches: Buffer[BeltStretch]


def link_instances(world: BaseWorld, meshes: MeshCache) -> InstanceSet:
    """An instance of each link of each track."""
    paths, owners, rows = BeltPaths(), [], [np.zeros((0, 6))]
    for track in world.all(Track):
        wheels, idlers = world.children(track.entity, Wheel), world.children(track.entity, Idler)
        order = [int(each) for each in track.loop]
        if not order or not -len(idlers) <= min(order) <= max(order) < len(wheels):
            continue
        loop: list[Wheel | Idler] = [
            wheels[each] if each >= 0 else idlers[-1 - each] for each in order
        ]
        radius = min(each.radius for each in loop if isinstance(each, Wheel))
        length = math.tau * radius + sum(
            (one.hub - other.hub).length()
            for one, other in zip(loop, [*loop[1:], loop[0]], strict=True)
        )
        count = min(round(length / (PITCH * radius)), MOST_LINKS)
        same = length / count, track.width, parts.THICKNESS * radius, len(paths.pulleys), count
        rows.append(np.column_stack([np.tile(same, (count, 1)), np.arange(count)]))
        owners += [track.entity] * count
        for each in loop:
            paths.pulleys.append(each.entity)
    table, links = np.concatenate(rows), Mounted(world, Track, owners)
    groups = [(meshes.get(None, parts.shoe),)] if owners else []
    columns = {"anchor": table[:, 3:], **links.links}
    placed = instances(links.offsets, scale=table[:, :3])
    return InstanceSet(world, groups, 0, placed, animate_links, paths, **columns)


@routine
def animate_links(
    buffers: InstanceBuffers,
    paths: BeltPaths,
    poses: Poses,
    bodies: Lookup[Body],
    tracks: Lookup[Track],
    wheels: Lookup[Wheel],
    idlers: Lookup[Idler],
) -> None:
    """Space each track's links evenly round its belt, moved on by the distance that it has run.

    `anchor` holds the index of its track's first pulley, the count of links, and its own number.
    """
    length = 0.0
    for instance in buffers.local:
        track, lag = tracks[instance.part], poses.lag(bodies[instance.body])
        first, count, number = instance.anchor
        if number == 0.0:
            length = _lay_out(paths, int(first), len(track.loop), wheels, idlers, lag)
        run = (track.distance - track.speed * lag) / instance.scale.x
        along = (number + run - math.floor(run)) / count * length
        for stretch in paths.stretches:
            if along <= stretch.arc + stretch.span:
                back = min(along - stretch.arc, 0.0) / stretch.radius
                normal = turn(LEFT * back).rotate(stretch.normal)
                straight = LEFT.cross(normal) * max(along - stretch.arc, 0.0)
                instance.position = stretch.hub + normal * stretch.radius + straight
                instance.rotation = turn(LEFT * math.atan2(-normal.x, -normal.z))
                break
            along -= stretch.arc + stretch.span


def _lay_out(
    paths: BeltPaths,
    first: int,
    count: int,
    wheels: Lookup[Wheel],
    idlers: Lookup[Idler],
    lag: float,
) -> float:
    """Fill `stretches` with one belt's, and return its length."""
    paths.stretches.clear()
    here = _pulley(paths.pulleys[first], wheels, idlers, lag)
    before = outward_normal(_pulley(paths.pulleys[first + count - 1], wheels, idlers, lag), here)
    length = 0.0
    for index in range(count):
        after = _pulley(paths.pulleys[first + (index + 1) % count], wheels, idlers, lag)
        normal = outward_normal(here, after)
        bend = math.atan2(before.cross(normal).y, before.dot(normal))
        arc = here.radius * (bend + math.tau if bend < -math.pi / 2 else max(bend, 0.0))
        span = (after.hub - here.hub).dot(LEFT.cross(normal))
        paths.stretches.append(
            BeltStretch(hub=here.hub, radius=here.radius, normal=normal, arc=arc, span=span)
        )
        length, here, before = length + arc + span, after, normal
    return length


def _pulley(entity: int, wheels: Lookup[Wheel], idlers: Lookup[Idler], lag: float) -> Pulley:
    if entity in wheels:
        return Pulley(hub_of(wheels[entity], lag), wheels[entity].radius)
    return Pulley(idlers[entity].hub, idlers[entity].radius)


def idler_instances(world: BaseWorld, meshes: MeshCache, fleet: Fleet) -> InstanceSet:
    """An instance of each idler, in its vehicle's paint. `tag` is its track."""
    tracks = {
        idler.entity: track
        for track in world.all(Track)
        for idler in world.children(track.entity, Idler)
    }
    idlers = Mounted(world, Idler, list(tracks))
    own = [tracks[each] for each in idlers.entities.tolist()]
    sizes = np.column_stack([idlers["radius"], [each.width for each in own], idlers["radius"]])
    rows = instances(
        idlers.offsets, scale=sizes, colour=fleet.paints[fleet.rows_of(idlers.carriers)]
    )
    groups = [(meshes.get(None, parts.sprocket),)] if own else []
    tags = [each.entity for each in own]
    return InstanceSet(world, groups, 0, rows, animate_idlers, tag=tags, **idlers.links)


@routine
def animate_idlers(
    buffers: InstanceBuffers, poses: Poses, bodies: Lookup[Body], tracks: Lookup[Track]
) -> None:
    """Turn each idler by the distance that its belt has run."""
    for instance in buffers.local:
        track = tracks[instance.tag]
        distance = track.distance - track.speed * poses.lag(bodies[instance.body])
        instance.rotation = turn(LEFT * (distance / instance.scale.x % math.tau))
