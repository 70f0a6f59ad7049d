"""Draws people: pawns on foot, and the occupants of open vehicles."""

import math
from collections.abc import Callable

import numpy as np

from jounce.components import Body, Chassis, Collider, Demand, Model, Pawn, Saddle, Seat
from jounce.components.crew import Role
from jounce.engine.compiler.routines import routine
from jounce.engine.ecs.system import Lookup
from jounce.engine.math import LEFT, ZERO, Vec3, turn
from jounce.engine.physics.surface import Color
from jounce.engine.render.arrays import Floats
from jounce.engine.render.instances import Batch, instances
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.columns import Columns, Mounted, Rows
from jounce.systems.view.instancing import BodyInstance, InstanceBuffers, InstanceSet
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.meshes import character
from jounce.systems.view.poses import Poses
from jounce.systems.view.vehicles.fleet import Fleet

OVERALLS = Color("#e8702a")
CADENCE = 10.0  # rad/s
SEATED_SIZE = 0.9  # Built-in cockpits are snug.

# For the trunk, the legs and the arms: the joint from the hips, and pitches about it.
JOINTS = np.array([(0, 0, 0), (0, 0.095, 0), (0, -0.095, 0), (0, 0.255, 0.53), (0, -0.255, 0.53)])
WALKING = 0.0, 0.75, -0.75, -0.7, 0.7
JUMPING = 0.0, -0.6, 0.35, 0.7, -2.2
SITTING = 0.0, -1.5, -1.5, -1.15, -1.15


class _CharacterInstances(InstanceSet):
    """A trunk, two legs and two arms for each person. `tag` is the limb, and `anchor` the head."""

    def __init__(
        self,
        world: BaseWorld,
        meshes: MeshCache,
        places: Mounted,
        hips: Floats,
        sizes: Floats,
        animate: Callable[..., None],
    ) -> None:
        parts = character.trunk, character.leg, character.arm
        each = {**places.links, "anchor": hips + np.outer(sizes, (0, 0, 0.7)), "size": sizes}
        limbs = np.tile(range(5), len(hips))
        super().__init__(
            world,
            [(meshes.get(None, build),) for build in parts],
            (limbs + 1) // 2,
            instances(hips[:, None] + JOINTS * sizes[:, None, None], colour=OVERALLS.rgb()),
            animate,
            tag=limbs,
            **{name: np.repeat(column, 5, axis=0) for name, column in each.items()},
        )
        self._world = world

    def _colour_like(self, pawns: Rows) -> None:
        self.local["colour"] = Columns(self._world, Collider, pawns).colours(OVERALLS)


class PawnInstances(_CharacterInstances):
    """A character for each pawn that has no `Model`, in its collider's colour."""

    def __init__(self, world: BaseWorld, meshes: MeshCache) -> None:
        plain = np.setdiff1d(world.table(Pawn)["entity"], world.table(Model)["entity"])
        pawns = Mounted(world, Pawn, plain)
        standing = Columns(world, Body, pawns.entities)["stance"][:, 2]
        sizes = (2 * standing - pawns["step_height"]) / character.HEIGHT
        hips = pawns.offsets + np.outer(character.HIPS * sizes - standing, (0, 0, 1))
        super().__init__(world, meshes, pawns, hips, sizes, animate_walking)
        self._colour_like(self.local["part"])


class OccupantInstances(_CharacterInstances):
    """A character for each seat of an open vehicle or a plain body, in the colour of its pawn."""

    def __init__(self, world: BaseWorld, meshes: MeshCache, fleet: Fleet) -> None:
        seats = fleet.parts(Seat, [each.is_open for each in fleet.appearances])
        every = Mounted(world, Seat)
        if len(bare := every.entities[~np.isin(every.carriers, fleet.entities)]):
            seats = Mounted(world, Seat, np.append(seats.entities, bare))
        if len(saddles := world.table(Saddle)["entity"]):
            seats = Mounted(world, Seat, np.setdiff1d(seats.entities, saddles))
        hips = seats.offsets - np.outer(seats.scales, (0, 0, 0.45))
        super().__init__(world, meshes, seats, hips, SEATED_SIZE * seats.scales, animate_seated)
        self._occupants = world.table(Seat)["occupant"]
        self._coloured_for = bytes(self._occupants.nbytes)

    def batches(self, poses: Poses) -> list[Batch]:
        if self._coloured_for != (occupants := self._occupants.tobytes()):
            self._coloured_for = occupants
            self._colour_like(Columns(self._world, Seat, self.local["part"])["occupant"])
        return super().batches(poses)


@routine
def animate_walking(
    buffers: InstanceBuffers, poses: Poses, bodies: Lookup[Body], pawns: Lookup[Pawn]
) -> None:
    """Swing each pawn's limbs by its speed, or hold them in a jump. A carried pawn is hidden."""
    for instance in buffers.local:
        body, pawn = bodies[instance.body], pawns[instance.part]
        own = poses.rotation(body).unrotate(body.velocity)
        pace = math.sqrt(min(math.hypot(own.x, own.y) / pawn.speed, 1.0))
        pitch = WALKING[instance.tag] * pace * math.sin(CADENCE * poses.time + instance.part)
        if not pawn.grounded and abs(own.z) > 0.1:
            pitch = JUMPING[instance.tag]
        _pose(instance, pitch, not body.carried, poses, body)


@routine
def animate_seated(
    buffers: InstanceBuffers,
    poses: Poses,
    bodies: Lookup[Body],
    seats: Lookup[Seat],
    chassis: Lookup[Chassis],
    demands: Lookup[Demand],
) -> None:
    """Show a character in each seat that is taken. A vehicle that code drives gets a driver too."""
    for instance in buffers.local:
        taken = is_taken(seats[instance.part], bodies[instance.body], chassis, demands)
        _pose(instance, SITTING[instance.tag], taken, poses, bodies[instance.body])


def is_taken(seat: Seat, body: Body, chassis: Lookup[Chassis], demands: Lookup[Demand]) -> bool:
    """Whether a seat on a body has a pawn in it, or is the driver's in a vehicle that runs."""
    whole = body.assembly()
    running = whole in chassis and chassis[whole].piloted and demands[whole].powered
    return seat.occupant != 0 or (seat.role == Role.DRIVER and running)


def _pose(limb: BodyInstance, pitch: float, shown: bool, poses: Poses, body: Body) -> None:
    """Pitch a limb about its joint. Hide it if the camera is inside its person's head."""
    clear = (poses.point(body, limb.anchor) - poses.eye).length() > 0.6 * limb.size
    limb.scale = Vec3(limb.size, limb.size, limb.size) if shown and clear else ZERO
    limb.rotation = turn(LEFT * pitch)
