"""Road maps: their place in the world, and their solid surface."""

import functools

from jounce.components import Mount, Pavement, RoadNetwork
from jounce.engine.ecs.system import Phase, system
from jounce.engine.errors import ContentError
from jounce.engine.geometry.lanes.road_map import RoadMap
from jounce.engine.geometry.ribbons import Paving
from jounce.engine.math import Quat, Vec3


@system(Phase.SETUP)
def lay_road_network(network: RoadNetwork, mount: Mount, pavement: Pavement) -> None:
    """Move a map to its entity's place, and pave its roads."""
    if mount.body:
        problem = "a `RoadNetwork` cannot move; take it out from under the `Body`"
        raise ContentError(problem, network)
    network.map, pavement.paving = _laid(network.file, mount.offset, mount.attitude)
    pavement.surface = network.surface


@functools.lru_cache(maxsize=2)  # Set-up runs on the blueprint, on spawning, and on each tuning.
def _laid(file: RoadMap, offset: Vec3, attitude: Quat) -> tuple[RoadMap, Paving]:
    placed = file.moved(offset, attitude)
    return placed, placed.paving()
