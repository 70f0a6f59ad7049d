"""What is only for show: `Decor`, and each `Model` that is neither a vehicle's body nor a wheel."""

import math

import numpy as np
from numpy.typing import NDArray

from jounce.components import Body, Chassis, Collider, Decor, Model, Mount, Road, Wheel
from jounce.engine.math import Vec3
from jounce.engine.render.instances import Instances, instances
from jounce.engine.render.materials import Colour
from jounce.engine.render.mesh import Mesh
from jounce.engine.render.renderer import Batch
from jounce.engine.render.rotation import Floats, about, rotate
from jounce.engine.world import World
from jounce.systems.view.columns import Columns
from jounce.systems.view.copies import Look
from jounce.systems.view.decor_meshes import ORNAMENTS, ornament_mesh
from jounce.systems.view.ground import lay_on_ground, shape_of_ground
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.model_meshes import model_look
from jounce.systems.view.props import Props

VERGE = 11.0  # m, left bare beside a road.
GROVE = 12  # Scattered things gather in clumps of about so many.


def decor_props(world: World, meshes: MeshCache) -> Props:
    single = [each for each in world.all(Decor) if not _is_scattered(world, each)]
    models = [
        each
        for each in world.all(Model)
        if not (world.has(each.entity, Chassis) or world.has(each.entity, Wheel))
    ]
    looks: list[Look] = [(_mesh(each, meshes),) for each in single]
    looks += [meshes.get(_params(each), model_look, each) for each in models]
    mounts = Columns(world, Mount, [e.entity for e in single] + [e.entity for e in models])
    places = mounts["offset"] - Columns(world, Body, mounts["body"])["center_of_mass"]
    rows = instances(places, mounts["attitude"])
    for row, decor in zip(rows, single, strict=False):
        row["position"] += world.get(decor.entity, Mount).attitude.rotate(decor.offset)
        row["scale"], row["colour"] = _size_and_colour(decor)
    return Props(world, looks, mounts["body"], rows)


def scattered_batches(world: World, meshes: MeshCache) -> list[Batch]:
    """They are scattered once, so that they do not jump aside for what is spawned later."""
    land = shape_of_ground(world), *(road.route for road in world.all(Road))
    batches = []
    for decor in world.all(Decor):
        if _is_scattered(world, decor):
            key = decor.entity, world.get(decor.entity, Mount).offset, _params(decor), land
            batches.append((_mesh(decor, meshes), meshes.get(key, _scatter, world, decor)))
    return batches


def _params(component: Decor | Model) -> tuple[object, ...]:
    return component.authored, *(getattr(component, each.name) for each in component.params())


def _is_scattered(world: World, decor: Decor) -> bool:
    return decor.radius > 0 and not world.get(decor.entity, Mount).body


def _mesh(decor: Decor, meshes: MeshCache) -> Mesh:
    return meshes.get(decor.shape, ornament_mesh, decor.shape)


def _size_and_colour(decor: Decor) -> tuple[Vec3, Colour]:
    """A size that is not given is 1 m each way, times the scale of its entity."""
    _, size, colour = ORNAMENTS[decor.shape]
    return (
        decor.size if decor.given("size") else decor.size.times(Vec3(*size)),
        decor.color.rgb() if decor.given("color") else colour,
    )


def _scatter(world: World, decor: Decor) -> Instances:
    centre, (size, colour) = world.get(decor.entity, Mount).offset, _size_and_colour(decor)
    random, count = np.random.default_rng([decor.shape, decor.count]), decor.count
    spots = _spots(random, count, min(decor.clearing, decor.radius), decor.radius) + centre
    spots = spots[_is_clear(world, spots, min(size.x / 2, VERGE))]
    upward = np.tile((0, 0, 1), (len(spots), 1))
    return instances(
        lay_on_ground(world, Mesh.of(spots, upward, [])).positions + decor.offset,
        about((0, 0, 1), random.uniform(0, math.tau, len(spots))),
        np.multiply(size, random.uniform(0.65, 1.25, (len(spots), 1))),
        np.multiply(colour, random.uniform(0.82, 1.15, (len(spots), 1)))
        * random.uniform((0.88, 1, 0.95), (1.15, 1, 1.05), (len(spots), 3)),
    )


def _spots(random: np.random.Generator, count: int, inner: float, outer: float) -> Floats:
    """Points in a ring. Where there are many, they gather in clumps."""
    clumps = count if count < 4 * GROVE else count // GROVE
    turns = (np.arange(clumps) + random.random(clumps)) / clumps
    reach = np.sqrt(random.uniform(inner**2, outer**2, clumps))
    spots = np.resize(reach * np.exp(1j * math.tau * turns), count)
    spots += random.normal(0, 0.2 * (outer - inner) / clumps**0.5, (count, 2)) @ (1, 1j)
    spots = spots[(abs(spots) >= inner) & (abs(spots) <= outer)]
    return np.column_stack([spots.real, spots.imag, np.zeros(len(spots))])


def _is_clear(world: World, spots: Floats, margin: float) -> NDArray[np.bool_]:
    """Which spots are away from roads, static colliders and single ornaments."""
    clear, flat = np.ones(len(spots), bool), spots[:, :2] @ (1, 1j)
    for road in world.all(Road):
        stretches = road.route.stretches.array[::3]
        line = stretches["start"][:, :2] @ (1, 1j)
        widths = np.maximum(stretches["left"], stretches["right"]) + VERGE + margin
        for start in range(0, len(line), 64):  # In parts, to bound the memory that it takes.
            part = slice(start, start + 64)
            clear &= (abs(flat[:, None] - line[part]) > widths[part]).all(axis=1)
    table = world.table(Collider)
    for solid in table[table["body"] == 0]:
        local = rotate(solid["attitude"] * (1, -1, -1, -1), (spots - solid["center"]) * (1, 1, 0))
        clear &= (abs(local) > solid["half"] + solid["rounding"] + margin).any(axis=1)
    for other in world.all(Decor):
        if not other.radius:
            reach = math.hypot(*_size_and_colour(other)[0][:2]) / 2 + margin
            clear &= abs(flat - complex(*world.get(other.entity, Mount).offset[:2])) > reach
    return clear
