"""Draws those who sit on a `Saddle`: hands on the bars, and feet on the pegs or on the ground."""

import math

import numpy as np

from jounce.components import Body, Chassis, Collider, Demand, Rider, Saddle, Seat
from jounce.engine.compiler.routines import routine
from jounce.engine.ecs.system import Lookup
from jounce.engine.math import FORWARD, LEFT, UP, ZERO, Vec3, clamp, shortest_arc, turn
from jounce.engine.render.instances import Batch, instances
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.columns import Columns, Mounted
from jounce.systems.view.instancing import BodyInstance, InstanceBuffers, InstanceSet
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.meshes import character
from jounce.systems.view.poses import Poses
from jounce.systems.view.vehicles.characters import OVERALLS, is_taken

# Tags. Those from `UPPER_ARM` are negative on the right side.
TRUNK, STAND, UPPER_ARM, FOREARM, GLOVE, THIGH, SHIN, BOOT = range(8)
_TAGS = np.array([TRUNK, STAND, *range(UPPER_ARM, BOOT + 1), *range(-BOOT, 1 - UPPER_ARM)])
_MESHES = character.trunk, character.sleeve, character.extremity, character.trouser_leg
_MESH_OF_TAG = np.array([0, 2, 1, 1, 2, 3, 3, 2])
# Of a person 1.8 m tall, in metres. An arm and a leg are each of two equal bones.
BACK, ARM_BONE, LEG_BONE, SIZE = 0.53, 0.3, 0.45, 0.92


class RiderInstances(InstanceSet):
    """A figure for each saddle, in the colour of its pawn. `anchor` is the hips."""

    def __init__(self, world: BaseWorld, meshes: MeshCache) -> None:
        saddles = Mounted(world, Saddle)
        each = {**saddles.links, "anchor": saddles.offsets, "size": SIZE * saddles.scales}
        tags = np.tile(_TAGS, len(saddles))
        super().__init__(
            world,
            [(meshes.get(None, build),) for build in _MESHES] if len(tags) else [],
            _MESH_OF_TAG.take(np.abs(tags).astype(int)),
            instances(np.zeros((len(tags), 3)), colour=OVERALLS.rgb()),
            animate_riders,
            tag=tags,
            **{name: np.repeat(column, len(_TAGS), axis=0) for name, column in each.items()},
        )
        self._world, self._seats = world, Columns(world, Seat, self.local["part"])
        self._occupants = np.zeros(len(tags), int)

    def batches(self, poses: Poses) -> list[Batch]:
        if len(self.local) and ((occupants := self._seats["occupant"]) != self._occupants).any():
            self._occupants = occupants
            self.local["colour"] = Columns(self._world, Collider, occupants).colours(OVERALLS)
        return super().batches(poses)


@routine
def animate_riders(
    buffers: InstanceBuffers,
    poses: Poses,
    bodies: Lookup[Body],
    saddles: Lookup[Saddle],
    seats: Lookup[Seat],
    riders: Lookup[Rider],
    chassis: Lookup[Chassis],
    demands: Lookup[Demand],
) -> None:
    """Bend each figure to its grips and its pegs. An empty bike that is propped shows a stand."""
    for part in buffers.local:
        body, saddle, hips, size = bodies[part.body], saddles[part.part], part.anchor, part.size
        tag, side, rider = abs(part.tag), -1 if part.tag < 0 else 1, riders.get(part.body)
        rotation, taken = poses.rotation(body), is_taken(seats[part.part], body, chassis, demands)
        pitch = _crouch(saddle.grips / size)
        spine = turn(LEFT * pitch).up() * size
        foot = hips + Vec3(saddle.pegs.x, side * saddle.pegs.y, saddle.pegs.z)
        part.scale, floor = ZERO, foot
        if rider is not None and rider.foot != 0:
            out = rotation.unrotate(rotation.left().across(UP).unit()) * (rider.foot * 0.42 * size)
            floor = Vec3(hips.x + 0.1 * size, 0.0, rider.foothold.z - body.center_of_mass.z) + out
            foot = floor + UP * (0.05 * size) if rider.foot == side else foot
        if tag == STAND:
            if floor != foot and not taken:
                _stretch(part, Vec3(floor.x, 0.0, foot.z + 0.1 * size), floor, 0.03 * size)
        elif not taken:
            continue
        elif tag == TRUNK:  # Unless the camera is in its head.
            if (poses.point(body, hips + spine * 0.7) - poses.eye).length() > 0.6 * size:
                part.position, part.rotation = hips, turn(LEFT * pitch)
                part.scale = Vec3(size, size, size)
        elif tag <= GLOVE:
            grip = saddle.left_grip if side > 0 else saddle.right_grip
            if saddle.bars not in bodies:  # The fork has been lost.
                continue
            hand = poses.point(bodies[saddle.bars], grip)
            hand = rotation.unrotate(hand - poses.position(body))
            shoulder = hips + spine * BACK + LEFT * (side * 0.23 * size)
            elbow = _joint(shoulder, hand, ARM_BONE * size, LEFT * side - UP)
            _limb(part, tag - UPPER_ARM, shoulder, elbow, hand, 0.1 * size)
        else:
            hip = hips + LEFT * (side * 0.11 * size)
            knee = _joint(hip, foot, LEG_BONE * size, FORWARD + LEFT * (side * 0.3))
            _limb(part, tag - THIGH, hip, knee, foot, 0.14 * size)


def _crouch(grip: Vec3) -> float:
    """The trunk's pitch at which bent arms reach the grips, by the law of cosines."""
    away, reach = max(math.hypot(grip.x, grip.z), 1e-3), 1.8 * ARM_BONE
    cosine = clamp((BACK * BACK + away * away - reach * reach) / (2.0 * BACK * away), -1.0, 1.0)
    return clamp(math.atan2(grip.x, grip.z) - math.acos(cosine), 0.0, 1.3)


def _joint(start: Vec3, end: Vec3, bone: float, outward: Vec3) -> Vec3:
    """Where an elbow or a knee is, between two bones of one length."""
    half = (end - start) / 2
    bend = math.sqrt(max(bone * bone - half.dot(half), 0.0))
    return start + half + outward.across(half.unit()).unit() * bend


def _limb(
    part: BodyInstance, index: int, start: Vec3, joint: Vec3, end: Vec3, width: float
) -> None:
    """Pose a limb's upper bone, its lower one, or the glove or the boot at its end."""
    if index == 0:
        _stretch(part, start, joint, width)
    elif index == 1:
        _stretch(part, joint, end, 0.85 * width)
    else:
        _stretch(part, end - FORWARD * (0.4 * width), end + FORWARD * width, 0.8 * width)


def _stretch(part: BodyInstance, start: Vec3, end: Vec3, width: float) -> None:
    part.position, part.rotation = start, shortest_arc(UP, (end - start).unit())
    part.scale = Vec3(width, width, (end - start).length())
