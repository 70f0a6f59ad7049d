"""Draws wings, whose flaps move, and propellers, which blur as they spin."""

from collections.abc import Sequence

import numpy as np

from jounce.components import Body, Hand, Input, Mount, Propeller, Wing
from jounce.engine.compiler.routines import routine
from jounce.engine.ecs.system import Lookup
from jounce.engine.math import FORWARD, LEFT, UP, Vec3, clamp, shortest_arc, turn
from jounce.engine.render.instances import instances
from jounce.engine.render.meshes.mesh import Mesh
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.columns import chassis_above
from jounce.systems.view.instancing import InstanceBuffers, InstanceSet
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.meshes.craft import blur
from jounce.systems.view.meshes.foils import HINGE, half_flap, half_wing, propeller_blades
from jounce.systems.view.poses import Poses
from jounce.systems.view.vehicles.fleet import Fleet
from jounce.systems.view.vehicles.rotors import BLUR, RATE

FLAP_GAIN = 2.0  # A flap turns about twice as far as the angle of attack that it adds.
BLURRED = 120.0  # rad/s, at which the disc is at its densest.


def wing_instances(world: BaseWorld, meshes: MeshCache, fleet: Fleet) -> InstanceSet:
    """An instance for each half of each visible wing, and one for its flap: `tag` is the side."""
    found, parts = [], []
    for wing in (each for each in world.all(Wing) if each.visible):
        mount, chord = world.get(wing.entity, Mount), wing.chord()
        origin = mount.offset - world.get(mount.body, Body).center_of_mass
        vehicle, colour = chassis_above(world, np.array([mount.body]))[0], wing.color.rgb()
        if vehicle and not wing.given("color"):
            colour = fleet.paints[fleet.rows_of([vehicle])[0]]
        has_flap = wing.input != Input.NONE
        for side in (1, -1):
            attitude = mount.attitude * turn(FORWARD * (side * wing.dihedral))
            for is_flap in range(1 + has_flap):
                key = chord, wing.span / 2, side, has_flap, is_flap
                place = origin + attitude.forward() * (HINGE * chord * is_flap)
                found.append(meshes.get(key, _wing_mesh, *key))
                parts.append((place, attitude, colour, mount.body, wing.entity, side * is_flap))
    places, attitudes, colours, bodies, wings, sides = _columns(parts, (3, 4, 3, 0, 0, 0))
    rows = instances(places, attitudes, colour=colours)
    groups, index = _grouped(found)
    return InstanceSet(
        world,
        groups,
        index,
        rows,
        animate_flaps,
        body=bodies,
        part=wings,
        tag=sides,
        attitude=attitudes,
    )


def propeller_instances(world: BaseWorld, meshes: MeshCache) -> InstanceSet:
    """Two instances for each propeller: its blades, and a disc of motion blur, whose `tag` is 1."""
    found, parts = [], []
    for each in world.all(Propeller):
        mount, radius = world.get(each.entity, Mount), each.diameter / 2
        origin = mount.offset - world.get(mount.body, Body).center_of_mass
        key = round(each.solidity, 3), round(each.pitch / radius, 2), each.marine, each.hand
        found += [meshes.get(key, _propeller_mesh, *key), meshes.get(None, blur)]
        pose = origin, shortest_arc(UP, each.axis)
        parts += [(*pose, radius, mount.body, each.entity, is_disc) for is_disc in (0, 1)]
    places, attitudes, radii, bodies, owners, discs = _columns(parts, (3, 4, 0, 0, 0, 0))
    groups, index = _grouped(found)
    return InstanceSet(
        world,
        groups,
        index,
        instances(places, attitudes),
        animate_propellers,
        body=bodies,
        part=owners,
        tag=discs,
        attitude=attitudes,
        size=radii,
    )


@routine
def animate_flaps(buffers: InstanceBuffers, poses: Poses, wings: Lookup[Wing]) -> None:
    """Turn each flap about its hinge. One that adds lift has its trailing edge down."""
    for instance in buffers.local:
        if instance.tag != 0:
            wing = wings[instance.part]
            added = wing.level * (wing.left_flap if instance.tag > 0 else wing.right_flap)
            angle = clamp(FLAP_GAIN * added, -1.0, 1.0)
            instance.rotation = instance.attitude * turn(LEFT * -angle)


@routine
def animate_propellers(
    buffers: InstanceBuffers, poses: Poses, propellers: Lookup[Propeller]
) -> None:
    """Turn the blades, no faster than the frames can show, and fade them into the disc."""
    for instance in buffers.local:
        propeller, radius = propellers[instance.part], instance.size
        angle, blurred = propeller.angle, min(abs(propeller.spin) / BLURRED, 1.0)
        if abs(propeller.spin) > RATE:
            angle = poses.time * (RATE if propeller.spin > 0.0 else -RATE)
        instance.opacity = 1.0 - 0.7 * blurred
        if instance.tag:
            instance.opacity = BLUR * blurred
            radius *= abs(propeller.spin) > RATE
        hand = 1.0 if propeller.hand == Hand.RIGHT else -1.0
        instance.rotation = instance.attitude * turn(UP * (angle * hand))
        instance.scale = Vec3(radius, radius, radius)


def _wing_mesh(chord: float, length: float, side: int, has_flap: bool, is_flap: bool) -> Mesh:
    mesh = half_flap(chord, length) if is_flap else half_wing(chord, length, has_flap)
    return mesh.scaled((1, side, 1))


def _propeller_mesh(solidity: float, pitch: float, marine: bool, hand: Hand) -> Mesh:
    return propeller_blades(solidity, pitch, marine).scaled((1, -1 if hand else 1, 1))


def _columns(rows: Sequence[tuple[object, ...]], widths: tuple[int, ...]) -> list[np.ndarray]:
    """The columns of some rows, perhaps of none. A width of 0 is a single number."""
    return [
        np.array([row[at] for row in rows], float).reshape((-1, width) if width else -1)
        for at, width in enumerate(widths)
    ]


def _grouped(found: list[Mesh]) -> tuple[list[tuple[Mesh]], np.ndarray]:
    """The distinct meshes as groups, and the number of each instance's."""
    numbers = {mesh: number for number, mesh in enumerate(dict.fromkeys(found))}
    return [(mesh,) for mesh in numbers], np.array([numbers[mesh] for mesh in found], int)
