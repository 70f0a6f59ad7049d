"""Spawns traffic and a map's lights, and does what else a `TrafficRequest` asks."""

from __future__ import annotations

import itertools
import math
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np

from jounce.components import (
    Autopilot,
    Body,
    Bodywork,
    Chassis,
    Dice,
    Motorist,
    Mount,
    RoadJunctions,
    RoadNetwork,
    SpawnPoint,
    Traffic,
    TrafficLight,
)
from jounce.components.lanes import Lanes
from jounce.components.traffic import NO_LANES, TrafficRequest
from jounce.engine.assets.blueprints.blueprint import Blueprint
from jounce.engine.ecs.dice import scramble
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.system import Emit, Phase, system
from jounce.engine.elementary import asin, atan2
from jounce.engine.errors import ContentError
from jounce.engine.geometry.lanes.network import LaneNetwork, SignalKind
from jounce.engine.math import ZERO, Vec3, from_angles
from jounce.engine.physics.surface import Color
from jounce.engine.runtime.spawner import SpawnPose
from jounce.engine.runtime.world import BaseWorld, commands_of, loader_of, spawner_of
from jounce.systems.autopilot.traffic.lights import signature_of
from jounce.systems.autopilot.traffic.ways import STEEP

_PAINTS = "#c9ccd1", "#2f6db5", "#23262b", "#b5362f", "#ecebe6", "#3f7a55", "#6d7278", "#d9a62e"
_GREEN, _ALL_RED = 15.0, 2.0  # s, of a map's lights.
_RUN_UP = 300.0  # m that a vehicle needs from rest, to be fast enough for a steep bank.
_RETRY = 5.0  # s


@system(Phase.REACT)
def request_traffic(traffic: Traffic, requests: Emit[TrafficRequest], dt: float) -> None:
    """Ask for vehicles to be added or taken away, while there are not `count` of them."""
    traffic.pause = max(traffic.pause - dt, 0.0)
    is_short = traffic.placed < traffic.count and traffic.pause == 0.0
    if is_short or traffic.placed > traffic.count or traffic.placed_as != traffic.speed:
        requests.append(TrafficRequest(subject=traffic.entity))


def populate(world: BaseWorld) -> None:
    """Give a level that has just been loaded its lights and its traffic."""
    for network in world.all(RoadNetwork) + world.all(RoadJunctions):
        _spawn_lights(world, network.entity)
    for entity in [each.entity for each in world.all(Traffic)]:
        _fill(world, entity)
    if any(each.count for each in world.all(Traffic)) and not world.service(Lanes).network.lanes:
        warnings.warn(NO_LANES, stacklevel=3)


def serve_request(world: BaseWorld, request: TrafficRequest) -> None:
    """Do what a request's subject needs."""
    subject = request.subject
    if world.has(subject, Traffic):
        _fill(world, subject)
    if world.has(subject, RoadNetwork) or world.has(subject, RoadJunctions):
        _spawn_lights(world, subject)
    elif world.has(subject, TrafficLight):
        world.despawn(subject)
    elif world.has(subject, Motorist):
        _put_back(world, subject)
    elif world.has(subject, Autopilot):
        world.attach(subject, Motorist(wanders=False))


def _spawn_lights(world: BaseWorld, entity: int) -> None:
    """Give each light of a map an entity. A junction's phases take equal turns."""
    is_map = world.has(entity, RoadNetwork)
    owner = world.get(entity, RoadNetwork) if is_map else world.get(entity, RoadJunctions)
    if owner.lit == signature_of(owner):
        return
    owner.lit, network = signature_of(owner), owner.map.lanes
    for old in [each.entity for each in world.all(TrafficLight) if each.network == entity]:
        world.despawn(old)
    signals = [each for each in network.signals if each.kind == SignalKind.LIGHT]
    ambers: dict[int, float] = {}
    for signal in signals:  # Long enough for whoever is too near to stop: v / 2b, and a margin.
        limit = network.lanes[signal.lane].speed_limit
        amber = max(3.0, 1.0 + (limit if limit < math.inf else 25.0) / 7.0)
        ambers[signal.junction] = max(ambers.get(signal.junction, 0.0), amber)
    for signal in signals:
        line, angles = _pose(network, signal.lane, signal.distance)
        phases = network.junctions[signal.junction].phases if signal.junction >= 0 else 1
        turn = _GREEN + ambers[signal.junction] + _ALL_RED
        light = TrafficLight(
            green=_GREEN,
            amber=ambers[signal.junction],
            red=(phases - 1) * turn + _ALL_RED if phases > 1 else 10.0,
            delay=signal.phase * turn - scramble(signal.junction) % 40,
            width=max(network.points[network.segment_at(signal.lane, signal.distance)].width, 1.0),
            post=from_angles(angles).unrotate(signal.position - line),
            network=entity,
        )
        light.color = light.color_at(world.time)
        commands_of(world).spawn_parts([Mount(position=line, rotation=angles), light])


def _pose(network: LaneNetwork, lane: int, distance: float) -> tuple[Vec3, Vec3]:
    """A point of a lane's centre, and the angles of what stands on it there."""
    way = network.direction_at(lane, distance)
    left = network.points[network.segment_at(lane, distance)].left
    angles = Vec3(atan2(left.z, way.cross(left).z), -asin(way.z), atan2(way.y, way.x))
    return network.position_at(lane, distance), angles


def _fill(world: BaseWorld, entity: int) -> None:
    """Add or take away vehicles, to make a `Traffic`'s count."""
    traffic = world.get(entity, Traffic).copy()
    own = sorted(each.entity for each in world.all(Motorist) if each.traffic == entity)
    if traffic.placed_as != traffic.speed:
        for vehicle in own:
            world.get(vehicle, Motorist).cruise = traffic.speed
    for vehicle in own[traffic.count :]:
        world.despawn(vehicle)
    placed = min(len(own), traffic.count)
    if placed < traffic.count:
        blueprint = _blueprint(world, traffic)
        body = next(each for each in blueprint.entities[0].components if isinstance(each, Body))
        poses = _free_poses(world, body.stance, world.get(entity, Dice).roll(), False, entity)
        for pose in itertools.islice(poses, traffic.count - placed):
            placed += 1
            new = commands_of(world).spawn(blueprint, pose)
            if traffic.variety:
                _vary(world, new, traffic, placed)
            world.get(new, Motorist).traffic = Entity(entity)
    traffic = world.get(entity, Traffic)
    traffic.placed, traffic.placed_as = placed, traffic.speed
    traffic.pause = _RETRY if placed < traffic.count else 0.0


def _blueprint(world: BaseWorld, traffic: Traffic) -> Blueprint:
    """The traffic's vehicle, with a driver."""
    with traffic.vehicle.opened() as file:
        root = loader_of(world).load(file).blueprint.entities[0]
        if not any(isinstance(each, Chassis) for each in root.components):
            raise ContentError("`vehicle` must have a `Chassis`", traffic, "vehicle")
        parts: list[Any] = [{"Motorist": {"haste": 1.0, "cruise": traffic.speed}}]
        parts += [{"Bodywork": {"color": _PAINTS[0]}}] if traffic.variety else []
        return loader_of(world).load({"extends": file, "components": parts}).blueprint


def _vary(world: BaseWorld, vehicle: int, traffic: Traffic, number: int) -> None:
    """Give a new vehicle its paint and its pace. Set-up reads neither, so it need not run again."""
    index = number % min(traffic.count, len(_PAINTS))
    haste = 1.0 - traffic.variety * index / (len(_PAINTS) - 1)
    Motorist.fields["haste"].store(world.get(vehicle, Motorist), haste)
    Bodywork.fields["color"].store(world.get(vehicle, Bodywork), Color(_PAINTS[index]))


def _put_back(world: BaseWorld, vehicle: int) -> None:
    """Place a vehicle of the traffic afresh: if possible, where a road enters the map."""
    if world.get(vehicle, Chassis).driven_from:
        return
    stance, roll = world.get(vehicle, Body).stance, world.get(vehicle, Dice).roll()
    traffic = world.get(vehicle, Motorist).traffic
    for at_source in True, False:
        for pose in _free_poses(world, stance, roll, at_source, traffic):
            commands_of(world).submit(
                vehicle, spawner_of(world).place, pose._replace(velocity=Vec3(0, 0, 0))
            )
            return


def _free_poses(
    world: BaseWorld, stance: Vec3, roll: float, at_source: bool, traffic: int
) -> Iterator[SpawnPose]:
    """Places in lanes, in a random order, that are clear of junctions, bodies and spawn points.

    Places that are further apart come first. Each is checked as it is yielded. All are within the
    `radius` of the entity `traffic`, if it has one.
    """
    network = world.service(Lanes).network
    lanes, pitch = network.lanes.array, 3.2 * stance.x
    usable = lanes["junction"] < 0
    if at_source:
        usable &= lanes["first_predecessor"] == lanes["last_predecessor"]
    counts = np.where(usable, np.maximum(lanes["length"] // pitch - 1, 0), 0).astype(int)
    counts = np.minimum(counts, 1) if at_source else counts
    lane_of = np.repeat(np.arange(len(lanes)), counts)
    slot_of = np.arange(len(lane_of)) - np.repeat(counts.cumsum() - counts, counts)
    order = scramble(np.arange(len(lane_of)) + int(roll * 2**32)) + (slot_of % 2 << 32)  # type: ignore[arg-type]
    starts = [world.get(each.entity, Mount).offset for each in world.all(SpawnPoint)]
    radius = world.get(traffic, Traffic).radius if world.has(traffic, Traffic) else 0.0
    centre = world.get(traffic, Mount).offset if radius and world.has(traffic, Mount) else ZERO
    for index in np.argsort(order, kind="stable").tolist():
        lane, distance = int(lane_of[index]), (int(slot_of[index]) + 0.75) * pitch
        if radius and math.dist(network.position_at(lane, distance)[:2], centre[:2]) > radius:
            continue
        first, last = (network.segment_at(lane, distance + each) for each in (0.0, _RUN_UP))
        ahead = network.points.array[first : last + 1]
        if ahead["width"][0] < 2.2 * stance.y or abs(ahead["left"][:, 2]).max() > STEEP:
            continue
        point, angles = _pose(network, lane, distance)
        turn = from_angles(angles)
        origin, bodies = point + turn.up() * stance.z, world.table(Body)
        away = bodies["position"] - origin
        x, y = ((away * axis).sum(axis=1) for axis in (turn.forward(), turn.left()))
        speeds = np.sqrt((bodies["velocity"] ** 2).sum(axis=1))
        # One that is moving needs room to stop in.
        reach = bodies["radius"] + speeds * (1.0 + speeds / 6.0)
        is_near = (abs(x) < 1.4 * stance.x + reach) & (abs(away[:, 2]) < 2.0 + reach)
        # The cosine of half the angle between the two: near 1 if alike, and near 0 if opposed.
        alike = abs((bodies["orientation"] * turn).sum(axis=1))
        is_along = (alike > 0.99) | (alike < 0.1)
        width = np.where(is_along, bodies["stance"][:, 1], reach)
        is_taken = (is_near & (abs(y) < 1.2 * stance.y + width)).any()
        if not is_taken and all((each - point).length() > 2.0 * pitch for each in starts):
            above = point + turn.up() * (1.3 * stance.y)
            if not any(
                world.overlap(above + turn.forward() * (end * stance.x), stance.y, False)
                for end in (-0.6, 0.6)
            ):
                yield SpawnPose(origin, angles)
