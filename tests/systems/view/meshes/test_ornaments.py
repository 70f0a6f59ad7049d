"""The meshes of ornaments and of landscapes."""

import numpy as np
import pytest
from pytest import approx

from jounce.components import Landscape, Ornament
from jounce.components.scenery.ornaments import USUAL
from jounce.engine.render.meshes.terrain import heightfield
from jounce.systems.view.meshes.decor import ornament_mesh
from jounce.systems.view.meshes.landscape import landscaped


@pytest.mark.parametrize("shape", Ornament, ids=lambda shape: shape.name)
def test_an_ornament_is_as_tall_as_its_size_says(shape):
    mesh = ornament_mesh(shape)
    assert list(USUAL).index(shape) == shape and np.isfinite(mesh.normals).all()
    for each in mesh, *(far for far, _ in mesh.lods):
        assert each.bounds[1, 2] == approx(0 if mesh.decal else 1, abs=0.15)


def test_a_landscape_is_sand_then_grass_then_rock_and_leaves_out_what_its_bed_hides():
    profile = [-9, -8, -5, -2, 1, 4, 7, 10, 30, 50, 70]
    plain, landscape = heightfield([profile] * 3, 10.0), Landscape(meadow="#669145")
    mesh = landscaped(plain, landscape, 0.0, (-6.0, (0.0, 0.0, 1.0)))

    def colour_at(x):
        used = mesh.triangles.ravel()
        return mesh.colours[used[mesh.positions[used, 0] == x][0]]

    assert len(mesh.triangles) == len(plain.triangles) - 4
    assert colour_at(10) == approx((0, 0, 1)) and colour_at(40) == approx(landscape.sand.rgb())
    assert colour_at(50) == approx(plain.colours[0], abs=0.01)
    assert colour_at(90) == approx(landscape.rock.rgb(), rel=0.13)
