"""Moves lane networks, and makes one of several."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from jounce.engine.geometry.lanes.drafts import network_of
from jounce.engine.geometry.lanes.network import LaneNetwork
from jounce.engine.geometry.lanes.polylines import Floats
from jounce.engine.math import Quat, Vec3


def rotated(vectors: Floats, attitude: Quat) -> Floats:
    """Rows of (x, y, z), turned."""
    x, y, z = (np.array(axis) for axis in (attitude.forward(), attitude.left(), attitude.up()))
    return np.asarray(vectors[..., :1] * x + vectors[..., 1:2] * y + vectors[..., 2:] * z)


def moved(network: LaneNetwork, offset: Vec3, attitude: Quat, scale: float) -> LaneNetwork:
    """A network that is scaled, turned and then shifted. Speeds go with the scale's square root."""
    if not len(network.lanes):
        return network
    lanes, points = network.lanes.array.copy(), network.points.array.copy()
    junctions, signals = network.junctions.array.copy(), network.signals.array.copy()
    for places in points["position"], junctions["center"], signals["position"]:
        places[:] = rotated(places * scale, attitude) + offset
    for ways in points["forward"], points["left"]:
        ways[:] = rotated(ways, attitude)
    for lengths in *(points[n] for n in ("width", "distance", "s")), lanes["length"]:
        lengths *= scale
    signals["distance"] *= scale
    points["curvature"] /= scale
    for speeds in points["speed_limit"], lanes["speed_limit"]:
        speeds *= np.sqrt(scale)
    return network_of(lanes, points, network.links.array, junctions, signals, network.road_names)


def merged(networks: Sequence[LaneNetwork]) -> LaneNetwork:
    """One network with the lanes of several, in order. None is linked to another's."""
    networks = [each for each in networks if len(each.lanes)]
    if len(networks) < 2:
        return networks[0] if networks else LaneNetwork()
    parts, counts, roads = [], [0] * 5, 0
    for network in networks:
        buffers = network.lanes, network.points, network.links, network.junctions, network.signals
        lanes, points, links, junctions, signals = own = [each.array.copy() for each in buffers]
        linked = "first_successor", "last_successor", "first_predecessor", "last_predecessor"
        indices = (
            [
                links,
                points["lane"],
                signals["lane"],
                lanes["left"],
                lanes["right"],
                lanes["opposite"],
            ],
            [lanes["first_point"], lanes["last_point"]],
            [junctions["first_lane"], junctions["last_lane"], *(lanes[name] for name in linked)],
            [lanes["junction"], signals["junction"]],
            [lanes["signal"]],
        )
        for columns, count in zip(indices, counts, strict=True):
            for column in columns:
                column[column >= 0] += count
        lanes["road"] += roads
        roads += network.road_names.count("\n") + 1
        counts = [count + len(rows) for count, rows in zip(counts, own, strict=True)]
        parts.append(own)
    lanes, points, links, junctions, signals = map(np.concatenate, zip(*parts, strict=True))
    names = "\n".join(each.road_names for each in networks)
    return network_of(lanes, points, links, junctions, signals, names)
