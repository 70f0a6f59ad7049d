import math

import numpy as np
import pytest

from jounce.engine.render.meshes import terrain
from jounce.engine.render.meshes.chunks import chunked
from jounce.engine.render.meshes.mesh import Mesh


def test_heights_are_rows_of_y_and_cells_split_from_their_first_corner():
    mesh = terrain.heightfield([[0, 1], [2, 7]], cell=3)

    assert mesh.positions[mesh.triangles].tolist() == [
        [[0, 0, 0], [3, 0, 1], [3, 3, 7]],
        [[0, 0, 0], [3, 3, 7], [0, 3, 2]],
    ]


def test_draping_lands_on_the_triangles_of_the_heightfield():
    heights = np.random.default_rng(0).random((4, 6))
    ground = terrain.heightfield(heights, cell=2)
    centres = ground.positions[ground.triangles].mean(axis=1)

    draped = terrain.draped(Mesh.of(centres * (1, 1, 0), centres, []), heights, cell=2, lift=0)

    assert draped.positions == pytest.approx(centres)


def test_a_looped_ribbon_closes_faces_up_and_fits_whole_dashes():
    angle = np.linspace(0, math.tau, 50)
    line = 20 * np.column_stack([np.cos(angle), np.sin(angle), 0 * angle])

    road = terrain.ribbon(terrain.offset_line(line, 4), terrain.offset_line(line, -4))

    assert road.positions[:2] == pytest.approx(np.array([(16, 0, 0), (24, 0, 0)]))
    assert road.positions[-2:] == pytest.approx(road.positions[:2])
    assert road.normals[:, 2] == pytest.approx(1)
    assert road.markings[-1] == pytest.approx([-4, 16 * terrain.MARKING_PERIOD, 4])


def mixed_detail(mesh):
    """A mesh's triangles with each chunk full or coarse at random, and its chunks."""
    every, chunks = chunked(mesh, simplify=True)
    levels = np.random.default_rng(0).choice(["", "coarse_"], len(chunks))
    runs = [(c[f"{p}start"], c[f"{p}count"]) for c, p in zip(chunks, levels, strict=True)]
    return np.concatenate([every[start : start + count] for start, count in runs]), chunks


def test_any_mix_of_near_and_far_chunks_covers_a_road_once():
    line = np.linspace((0, 0, 0), (600, 800, 0), 502)
    road = terrain.ribbon(terrain.offset_line(line, 4), terrain.offset_line(line, -4), strips=4)
    triangles, chunks = mixed_detail(road)
    a, b, c = road.positions[triangles.T]
    assert np.cross(b - a, c - a)[:, 2].sum() / 2 == pytest.approx(8 * 1000)
    assert chunks["coarse_count"].sum() < 0.1 * chunks["count"].sum()


def test_any_mix_of_full_and_coarse_chunks_covers_the_ground_without_cracks():
    ground = terrain.heightfield(np.zeros((101, 101)), cell=1)
    triangles, chunks = mixed_detail(ground)
    edges = {(t[i - 1], t[i]) for t in triangles.tolist() for i in range(3)}
    unpaired = ground.positions[[a for a, b in edges if (b, a) not in edges], :2]

    assert np.isin(unpaired, (0, 100)).any(axis=1).all()
    assert chunks["coarse_count"].sum() < 0.35 * chunks["count"].sum()
