"""Trees, rocks, mountains and clouds."""

from dataclasses import replace

from jounce.engine.render.materials import Material
from jounce.engine.render.meshes.mesh import Mesh, merge
from jounce.engine.render.meshes.shapes import lathe, loft
from jounce.systems.view.meshes.ornaments.parts import (
    BARK,
    WOOD,
    around,
    beams,
    lumpy,
    octahedron,
    two_sided,
    with_lods,
)


def pine() -> Mesh:
    """A conifer, with three tiers of boughs."""
    tiers = [(0, 2), (2.5, 1.6), (1.1, 4.3), (2, 4.1), (0.7, 6.8), (1.35, 6.6), (0, 10)]
    near = merge([lathe([(0.35, -0.5), (0.25, 2.2)], 3).coloured(BARK), lathe(tiers, 5)])
    return with_lods(near, (lathe([(2.7, 0.6), (0, 10)], 4), 1.1))


def oak() -> Mesh:
    """A tree with a round crown."""
    crown = lumpy([(0, 2.1), (2.5, 2.7), (3.2, 4.6), (2, 6.5), (0, 7)], 5, 0.3)
    near = merge([lathe([(0.5, -0.5), (0.3, 2.6)], 3).coloured(BARK), crown])
    return with_lods(near, (crown, 1.2), (octahedron(4.1, 0, 4.6, 7.6), 2.4))


def cypress() -> Mesh:
    """A tall, slender tree."""
    crown = lumpy([(0, 0.7), (1.15, 2.2), (1, 5.6), (0, 10)], 5, 0.08)
    return merge([lathe([(0.25, -0.5), (0.2, 1.4)], 3).coloured(BARK), crown])


def palm() -> Mesh:
    """A leaning trunk under seven fronds."""
    knots = [(0, 0, -0.5), (0.1, 0, 2.6), (0.45, 0, 5.1), (1, 0, 7.2)]
    ribs = [(0, 0.1, 0), (1.3, 0.6, 0.8), (2.6, 0.5, 0.4), (3.5, 0, -0.8)]
    frond = loft(
        [[(x, -half, z - half / 2), (x, 0, z), (x, half, z - half / 2)] for x, half, z in ribs]
    )
    trunk = beams([knots[n : n + 2] for n in range(3)], 0.36, WOOD)
    return merge([trunk, around(two_sided(frond), 7).moved(knots[-1])])


def bush() -> Mesh:
    """A low shrub."""
    near = lumpy([(1.1, -0.3), (1.15, 0.8), (0, 1.4)], 5, 0.12)
    return with_lods(near, (octahedron(1.4, -1, 0.6, 1.5), 1.5))


def flowers() -> Mesh:
    """A green shrub, whose blooms take the instance's colour."""
    leaves = lumpy([(0.95, -0.3), (0.9, 0.5), (0, 0.9)], 6, 0.04).coloured((0.27, 0.52, 0.24))
    bloom = lathe([(0, -0.13), (0.19, 0.03), (0, 0.13)], 4)
    rings = [
        around(bloom.moved(at), count)
        for at, count in (((0.88, 0.2, 0.46), 7), ((0.42, 0, 0.8), 4))
    ]
    return with_lods(merge([leaves, *rings]), (leaves, 0.6))


def rock() -> Mesh:
    """A boulder."""
    return lumpy([(1.1, -0.3), (0.8, 0.75), (0, 1.1)], 5, 0.16)


def mountain() -> Mesh:
    """A peak for the horizon."""
    slopes = lumpy([(170, -12), (105, 24), (55, 58), (24, 72), (0, 90)], 8, 9)
    return replace(slopes, casts_shadow=False)


def cloud() -> Mesh:
    """A cumulus of four puffs, which has no dark side."""
    puff = lumpy([(0, 0), (24, 1), (26, 10), (15, 21), (0, 24)], 6, 1.6)
    puffs = [((0, 0, 0), 1), ((-29, 4, 0), 0.7), ((27, -5, 0), 0.75), ((44, 2, 0), 0.4)]
    mesh = merge(puff.scaled(size).moved(at) for at, size in puffs).with_material(Material.PAINT)
    return replace(mesh, normals=0.35 * mesh.normals + (0, 0, 0.9), casts_shadow=False)
