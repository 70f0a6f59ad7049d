"""Draws `Decor`, and each `Model` that is neither a vehicle's body nor a wheel."""

import math

import numpy as np
from numpy.typing import NDArray

from jounce.components import Body, Chassis, Collider, Decor, Model, Mount, Pavement, Road, Wheel
from jounce.components.scenery.ornaments import USUAL
from jounce.components.view import Ornament
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.record import unguarded
from jounce.engine.math import UP, Quat, Vec3, turn
from jounce.engine.physics.surface import Color
from jounce.engine.render.arrays import Floats, rotate
from jounce.engine.render.instances import Batch, Instances, instances
from jounce.engine.render.meshes.mesh import Mesh
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.columns import Columns, given
from jounce.systems.view.instancing import MeshGroup
from jounce.systems.view.mesh_cache import MeshCache, params_key
from jounce.systems.view.meshes.decor import ornament_mesh
from jounce.systems.view.meshes.models import model_meshes
from jounce.systems.view.scene.ground import ground_key, ground_under
from jounce.systems.view.scene.props import Props

VERGE = 11.0  # m, left bare beside a road.
CLUMP_SIZE = 12  # Scattered things gather in clumps of about so many.
_USUAL = np.array([(each.size, Color(each.color).rgb()) for each in USUAL.values()])


def decor_props(world: BaseWorld, meshes: MeshCache) -> Props:
    """An instance for each single ornament and loose model. There may be thousands of them."""
    single, models = world.table(Decor)["entity"][~_scattered(world)], _loose_models(world)
    decor = Columns(world, Decor, single)
    entities = np.append(single, [each.entity for each in models]).astype(int)
    mounts = Columns(world, Mount, entities)
    places = mounts["offset"] - Columns(world, Body, mounts["body"])["center_of_mass"]
    rows = instances(places, mounts["attitude"], entity=entities)
    own, shapes = rows[: len(single)], decor["shape"].tolist()
    own["position"] += rotate(own["rotation"], decor["offset"])
    own["scale"], own["colour"] = _sizes_and_colours(decor)
    by_shape = {shape: (shared_mesh(shape, meshes),) for shape in set(shapes)}
    groups: list[MeshGroup] = [by_shape[shape] for shape in shapes]
    groups += [meshes.get(params_key(each), model_meshes, each) for each in models]
    return Props(world, groups, mounts["body"], rows)


def scattered_batches(world: BaseWorld, meshes: MeshCache) -> list[Batch]:
    """A batch for each scattered `Decor`. It is cached, so later spawns do not move the trees."""
    land = ground_key(world), *(road.route for road in world.all(Road))
    batches = []
    for entity in world.table(Decor)["entity"][_scattered(world)].tolist():
        decor = world.get(entity, Decor)
        key = entity, world.get(entity, Mount).offset, params_key(decor), land
        batches.append((shared_mesh(decor.shape, meshes), meshes.get(key, _scatter, world, decor)))
    return batches


def _loose_models(world: BaseWorld) -> list[Model]:
    return [
        each
        for each in world.all(Model)
        if not (world.has(each.entity, Chassis) or world.has(each.entity, Wheel))
    ]


def _scattered(world: BaseWorld) -> NDArray[np.bool_]:
    """Which rows of the `Decor` table are scattered: those that are static and have a radius."""
    table = world.table(Decor)
    return np.asarray((table["radius"] > 0) & (Columns(world, Mount, table["entity"])["body"] == 0))


def shared_mesh(shape: int, meshes: MeshCache) -> Mesh:
    """The one mesh of an `Ornament`."""
    return meshes.get(Ornament(shape), ornament_mesh, Ornament(shape))


def _sizes_and_colours(decor: Columns) -> tuple[Floats, Floats]:
    """Each ornament's size and colour. A `size` that is not given holds the entity's scale."""
    sizes, colours = _USUAL[decor["shape"]].swapaxes(0, 1)
    sized, coloured = (given(decor["authored"], Decor, name)[:, None] for name in ("size", "color"))
    own = decor.colours(unguarded(Decor()).color)
    return decor["size"] * np.where(sized, 1, sizes), np.where(coloured, own, colours)


def _scatter(world: BaseWorld, decor: Decor) -> Instances:
    centre = world.get(decor.entity, Mount).offset
    (size,), (colour,) = _sizes_and_colours(Columns(world, Decor, [decor.entity]))
    random, count = np.random.default_rng([decor.shape, decor.count]), decor.count
    points = (
        _points_in_ring(random, count, min(decor.clearing, decor.radius), decor.radius) + centre
    )
    points = points[_is_clear(world, points, min(size[0] / 2, VERGE))]
    headings = random.uniform(0, math.tau, len(points)).tolist()
    return instances(
        ground_under(world, points) + decor.offset,
        np.reshape([turn(UP * heading) for heading in headings], (-1, 4)),
        np.multiply(size, random.uniform(0.65, 1.25, (len(points), 1))),
        np.multiply(colour, random.uniform(0.82, 1.15, (len(points), 1)))
        * random.uniform((0.88, 1, 0.95), (1.15, 1, 1.05), (len(points), 3)),
        entity=decor.entity,
    )


def _points_in_ring(random: np.random.Generator, count: int, inner: float, outer: float) -> Floats:
    """Points in a ring. Where there are many, they gather in clumps."""
    clumps = count if count < 4 * CLUMP_SIZE else count // CLUMP_SIZE
    turns = (np.arange(clumps) + random.random(clumps)) / clumps
    reach = np.sqrt(random.uniform(inner**2, outer**2, clumps))
    points = np.resize(reach * np.exp(1j * math.tau * turns), count)
    points += random.normal(0, 0.2 * (outer - inner) / clumps**0.5, (count, 2)) @ (1, 1j)
    points = points[(abs(points) >= inner) & (abs(points) <= outer)]
    return np.column_stack([points.real, points.imag, np.zeros(len(points))])


def _is_clear(world: BaseWorld, points: Floats, margin: float) -> NDArray[np.bool_]:
    """Which points are away from roads, static colliders and single ornaments."""
    clear, flat = np.ones(len(points), bool), points[:, :2] @ (1, 1j)
    for road in world.all(Road):
        segments = road.route.segments.array[::3]
        line = segments["start"][:, :2] @ (1, 1j)
        widths = np.maximum(segments["left"], segments["right"]) + VERGE + margin
        for start in range(0, len(line), 64):  # In parts, to bound the memory that it takes.
            part = slice(start, start + 64)
            clear &= (abs(flat[:, None] - line[part]) > widths[part]).all(axis=1)
    table = world.table(Collider)
    for solid in table[table["body"] == 0]:
        if world.has(int(solid["entity"]), Pavement):
            clear &= _is_off_pavement(world.get(int(solid["entity"]), Pavement), points, margin)
            continue
        local = rotate(Quat(*solid["attitude"]).inverse(), (points - solid["center"]) * (1, 1, 0))
        half = solid["half"]
        if solid["is_mesh"]:  # It may lie far from its own origin.
            each = world.get(int(solid["entity"]), Collider).mesh.all.array
            low, high = each["low"].min(axis=0), each["high"].max(axis=0)
            local, half = (local - (low + high) / 2) * (1, 1, 0), (high - low) / 2
        clear &= (abs(local) > half + solid["rounding"] + margin).any(axis=1)
    single = world.table(Decor)["entity"][~_scattered(world)]
    lengths, widths, _ = _sizes_and_colours(Columns(world, Decor, single))[0].T
    places = Columns(world, Mount, single)["offset"][:, :2] @ (1, 1j)
    for place, reach in zip(places, np.hypot(lengths, widths) / 2 + margin, strict=True):
        clear &= abs(flat - place) > reach
    return clear


def _is_off_pavement(pavement: Pavement, points: Floats, margin: float) -> NDArray[np.bool_]:
    mesh = pavement.paving.mesh
    found: Buffer[int] = Buffer(int)
    clear, reach = np.ones(len(points), bool), Vec3(margin + VERGE, margin + VERGE, np.inf)
    for index, point in enumerate((points - pavement.paving.center).tolist() if mesh.all else ()):
        mesh.query(Vec3(*point) - reach, Vec3(*point) + reach, found)
        clear[index] = len(found) == 0
    return clear
