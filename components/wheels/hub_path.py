"""The path of a wheel's carrier, tabulated over travel and steering."""

from __future__ import annotations

import math

from jounce.components.wheels.wheel import Wheel
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.records.fields import derived, param, state
from jounce.engine.ecs.records.record import Record, Value
from jounce.engine.elementary import atan2
from jounce.engine.math import FORWARD, LEFT, UP, ZERO, Quat, Vec3, clamp, turn


class CarrierPose(Record):
    """Where a hub's carrier is, and how it moves from there. All is in the body's axes."""

    offset: Vec3  # Of the hub, from the upright line through its place at rest.
    rotation: Quat  # From rest.
    slope: Vec3  # The change of `offset`,
    twist: Vec3  # and the rotation, for each metre of travel.
    steer_slope: Vec3  # The same for each radian of steering.
    steer_twist: Vec3


def _locate(knots: Buffer[float], value: float) -> tuple[int, int, float]:
    """The two knots round a value, and its share of the way between them."""
    low, high = 0, len(knots) - 1
    while high - low > 1:
        middle = (low + high) >> 1
        if knots[middle] <= value:
            low = middle
        else:
            high = middle
    return low, high, clamp((value - knots[low]) / max(knots[high] - knots[low], 1e-30), 0.0, 1.0)


class PathTable(Value):
    """The poses of a left wheel's carrier, on a grid of travels and steering angles."""

    travels: Buffer[float]
    steers: Buffer[float]
    poses: Buffer[CarrierPose]  # By steering angle, and then by travel.
    right_lock: float  # The first steering angle at which the linkage locks, at any travel; or π.
    left_lock: float

    def read(self, pose: CarrierPose, travel: float, steer: float, side: float) -> None:
        """Fill a blank pose by bilinear interpolation; a `side` of −1 gives the mirror image."""
        below, above, up = _locate(self.travels, travel)
        right, left, across = _locate(self.steers, steer * side)
        vector, w = ZERO, 0.0
        for corner in range(4):
            column, row = left if corner > 1 else right, above if corner & 1 else below
            known = self.poses[column * len(self.travels) + row]
            share = (across if corner > 1 else 1.0 - across) * (up if corner & 1 else 1.0 - up)
            polar, axial = Vec3(1.0, side, 1.0) * share, Vec3(side, 1.0, side) * share
            pose.offset += known.offset.times(polar)
            pose.slope += known.slope.times(polar)
            pose.twist += known.twist.times(axial)
            pose.steer_slope += known.steer_slope.times(axial)
            pose.steer_twist += known.steer_twist.times(polar)
            rotation = known.rotation
            vector += Vec3(rotation.x, rotation.y, rotation.z).times(axial)
            w += rotation.w * share
        pose.rotation = Quat(w, vector.x, vector.y, vector.z).unit()


class HubPath(Component):
    """Guides a hub along a path. An `Alignment` or a linkage brings this, and shapes the path.

    Every force on the wheel does work along the path, which gives roll centres, jacking, anti-dive
    and anti-squat.
    """

    requires = (Wheel,)

    inboard_brake: bool = param(
        False, doc="Whether the brake's torque reacts on the chassis, and not on the hub's carrier."
    )
    outboard_drive: bool = param(
        False,
        doc="Whether drive torque reacts on the hub's carrier, as in a live axle or a hub motor.",
        otherwise="true on a `SolidAxle`",
    )

    table: PathTable = derived()
    side: float = derived(1.0)  # 1 on the left, and −1 on the right.
    rest_axle: Vec3 = derived(LEFT)  # With its static camber and toe.
    trail: float = derived(
        0.0, unit="m", doc="A steered wheel's mechanical trail, at rest.", instead="Alignment.trail"
    )
    steering_reach: float = derived(
        0.0,
        unit="rad",
        doc="The steering angle by which the linkage has locked, at some travel; 0 if none.",
        instead="Steering.max_angle",
    )
    default_bump: float = derived(unit="m")  # The travel, where `Suspension` gives none.
    default_droop: float = derived(unit="m")
    # Of a solid axle.
    partner: Entity = derived()
    track: float = derived(unit="m")
    roll_height: float = derived(unit="m")  # Of the roll centre, above the hubs.
    roll_steer: float = derived()

    # As in `CarrierPose`, for the wheel's own travel, its partner's, and its steering.
    slope: Vec3 = state(local=True)
    twist: Vec3 = state(local=True)
    cross_slope: Vec3 = state(local=True)
    cross_twist: Vec3 = state(local=True)
    steer_slope: Vec3 = state(local=True)
    steer_twist: Vec3 = state(local=True)
    inertia_force: float = state()  # N up the wheel's own travel,
    cross_inertia_force: float = state()  # and up its partner's.

    def find_pose(
        self, pose: CarrierPose, travel: float, other_travel: float, steer: float
    ) -> tuple[Vec3, Vec3]:
        """Fill a blank pose. Returns its slope and twist over the other wheel's travel."""
        table, side = self.table, self.side
        if self.track == 0.0:
            other_travel = travel
        table.read(pose, (travel + other_travel) / 2, steer, side)
        within = clamp(steer * side, table.steers[0], table.steers[len(table.steers) - 1]) * side
        if steer != within:  # Beyond the table, it steers about Z.
            pose.rotation = turn(UP * (steer - within)) * pose.rotation
            pose.steer_slope, pose.steer_twist = ZERO, UP
        if self.track == 0.0:
            return ZERO, ZERO
        # The table gives a solid axle's bounce. It then rolls about its roll centre, by
        # sin φ = (left travel − right travel) / track, and steers by φ × roll steer.
        sine = clamp(side * (travel - other_travel) / self.track, -0.99, 0.99)
        cosine = math.sqrt(1.0 - sine * sine)
        roll = atan2(sine, cosine)
        yawed = turn(UP * (-self.roll_steer * roll))
        rolled = yawed * turn(FORWARD * roll)
        arm = Vec3(0.0, side * self.track / 2, -self.roll_height)
        swung = rolled.rotate(arm)
        twist = (yawed.forward() - UP * self.roll_steer) * (side / (self.track * cosine))
        slope, bounce = twist.cross(swung).across(UP), rolled.rotate(pose.twist) / 2
        half = pose.slope / 2
        pose.offset += (swung - arm).across(UP)
        pose.rotation = rolled * pose.rotation
        pose.slope, pose.twist = half + slope, bounce + twist
        pose.steer_slope = rolled.rotate(pose.steer_slope)
        pose.steer_twist = rolled.rotate(pose.steer_twist)
        return half - slope, bounce - twist
