"""A kinematics rig: moves each wheel through its travel, with the body held, and measures it.

It reads the path that the running vehicle follows. Both wheels of an axle travel together.
"""

import math
from collections.abc import Iterable
from typing import NamedTuple

from jounce.apps.authoring.inspection import find, get
from jounce.components import Body, HubPath, Mount, Suspension, Wheel
from jounce.components.wheels.hub_path import CarrierPose
from jounce.engine.assets.blueprints.blueprint import BlueprintEntity
from jounce.engine.math import UP, ZERO, Vec3
from jounce.systems.wheels.hub import camber_and_toe, side_of


class KinematicsRow(NamedTuple):
    """A wheel's figures at one travel. The roll centre is measured from the contact patch."""

    bump_mm: float
    camber_deg: float
    toe_deg: float
    roll_center_mm: float
    half_track_change_mm: float


class RiggedWheel:
    """One wheel of a vehicle that has been loaded, on the rig."""

    def __init__(self, node: BlueprintEntity, nodes: list[BlueprintEntity]) -> None:
        self.name, above = get(node, Mount).name, node
        while (above := nodes[above.parent - 1] if above.parent else above).parent:
            self.name = f"{get(above, Mount).name}.{self.name}"
        self._wheel = wheel = get(node, Wheel)
        self._path, suspension = find(node, HubPath), get(node, Suspension)
        self.low_mm, self.high_mm = -1000 * suspension.travel_down, 1000 * suspension.travel_up
        body = get(nodes[get(node, Mount).body - 1], Body)
        self._side = side_of(wheel, body)
        self._half_track = abs(get(node, Mount).offset.y)
        if wheel.partner:
            other = get(nodes[wheel.partner - 1], Wheel)
            self._half_track = abs(wheel.on_vehicle().y - other.on_vehicle().y) / 2

    def bumps(self, step: int) -> range:
        """Each multiple of a step, in mm, that is within its travel."""
        first, last = math.ceil(self.low_mm / step - 1e-9), math.floor(self.high_mm / step + 1e-9)
        return range(first * step, (last + 1) * step, step)

    def measure(self, bumps: Iterable[float]) -> list[KinematicsRow]:
        """Its figures at each of some travels, in mm."""
        rows, side, at_rest = [], self._side, self._patch(0.0)[1].y
        for bump in bumps:
            axle, patch, rolling = self._patch(bump / 1000)
            # In roll, the patch moves at right angles to the line from it to the roll centre.
            height = (self._half_track * side + patch.y) * rolling.y / rolling.z
            camber, toe = map(math.degrees, camber_and_toe(axle, side))
            outward = side * (patch.y - at_rest)
            rows.append(KinematicsRow(bump, camber, toe, 1000 * height, 1000 * outward))
        return rows

    def _patch(self, travel: float) -> tuple[Vec3, Vec3, Vec3]:
        """The axle; the contact patch, from the hub's slide; and its velocity as the body rolls."""
        pose, axle, cross = CarrierPose(), self._wheel.rest_axle, (ZERO, ZERO)
        if self._path:
            cross = self._path.find_pose(pose, travel, travel, 0.0)
            axle = pose.rotation.rotate(self._path.rest_axle)
        arm = (UP.across(axle).unit() if abs(axle.z) < 1 else ZERO) * -self._wheel.radius
        rolling = UP + pose.slope - cross[0] + (pose.twist - cross[1]).cross(arm)
        return axle, pose.offset + arm, rolling
