import numpy as np
import pytest

from jounce.engine.render.materials import Material
from jounce.systems.view.meshes.body_styles import BodyShape, WheelPlacement, guess_style
from jounce.systems.view.meshes.bodywork import body_mesh
from jounce.systems.view.meshes.wheel import wheel_mesh

SIZE = (4.4, 1.8, 1.1)


def axles(*places, y=0.78):
    return [WheelPlacement((x, side, -0.4), 0.33, 0.22) for x in places for side in (y, -y)]


LAYOUTS = {
    0: [],
    3: [WheelPlacement((1.5, 0, -0.4), 0.33, 0.22), *axles(-1.35)],
    4: axles(1.3, -1.35),
    6: axles(1.5, -0.8, -1.5),
    8: axles(1.6, 0.9, -0.9, -1.6),
}


def first_hit(mesh, origin, direction):
    """The distance along a ray to the nearest triangle, and whether that faces the ray."""
    a, b, c = mesh.positions[mesh.triangles].swapaxes(0, 1)
    systems = np.stack([b - a, c - a, -np.broadcast_to(direction, a.shape)], axis=-1)
    facing = np.linalg.det(systems)
    crossed = np.abs(facing) > 1e-12
    u, v, t = np.linalg.solve(systems[crossed], (origin - a)[crossed, :, None])[..., 0].T
    t = np.where((u >= 0) & (v >= 0) & (u + v <= 1) & (t > 0), t, np.inf)
    return t.min(), facing[crossed][t.argmin()] > 0


@pytest.mark.parametrize("count", LAYOUTS)
@pytest.mark.parametrize("style", BodyShape)
def test_a_body_fills_its_box(style, count):
    mesh = body_mesh(SIZE, LAYOUTS[count], style)

    reach = np.abs(mesh.bounds) / SIZE * 2

    has_open_wheels = style in (BodyShape.BUGGY, BodyShape.FORMULA)
    slack = (0.15, 0.3 if has_open_wheels else 0.15, 0.15)
    assert (abs(reach - 1) < slack).all()
    assert np.linalg.norm(mesh.normals[mesh.triangles], axis=-1) == pytest.approx(1)


@pytest.mark.parametrize("scale", [0.1, 3])
@pytest.mark.parametrize("style", BodyShape)
def test_a_scaled_vehicle_has_the_same_shape(style, scale):
    wheels = [WheelPlacement(np.multiply(h, scale), r * scale, w * scale) for h, r, w in LAYOUTS[4]]

    scaled = body_mesh(tuple(np.multiply(SIZE, scale)), wheels, style)

    assert scaled.positions / scale == pytest.approx(body_mesh(SIZE, LAYOUTS[4], style).positions)


@pytest.mark.parametrize("count", [4, 8])
@pytest.mark.parametrize("style", BodyShape)
def test_nothing_hides_a_wheel_from_the_side(style, count):
    mesh = body_mesh(SIZE, LAYOUTS[count], style)

    for (x, y, z), radius, width in LAYOUTS[count]:
        for angle in 0.3, 1.5, 2.8:
            rim = (x + radius * np.cos(angle), 5 * np.sign(y), z + radius * np.sin(angle))
            distance, _ = first_hit(mesh, np.array(rim), (0, -np.sign(y), 0))
            assert 5 - distance < abs(y) - width / 2


@pytest.mark.parametrize("style", BodyShape)
def test_a_body_shows_its_outside_from_every_direction(style):
    mesh = body_mesh(SIZE, LAYOUTS[4], style)

    for direction in np.random.default_rng(0).normal(size=(40, 3)):
        distance, outside = first_hit(mesh, (1.2, 0.1, -0.3) - 50 * direction, direction)
        assert np.isfinite(distance)
        assert outside


@pytest.mark.parametrize("style", [style for style in BodyShape if style != BodyShape.TRAILER])
def test_headlamps_are_in_front_and_tail_lamps_behind(style):
    mesh = body_mesh(SIZE, LAYOUTS[4], style)

    assert mesh.positions[mesh.materials == Material.LAMP, 0].min() > 0
    assert mesh.positions[mesh.materials == Material.SIGNAL, 0].max() < -1.9


@pytest.mark.parametrize(
    ("size", "wheels", "style"),
    [
        (SIZE, LAYOUTS[4], BodyShape.SALOON),
        ((3.9, 1.72, 1.2), LAYOUTS[4], BodyShape.HATCHBACK),
        ((4.4, 1.85, 1.0), LAYOUTS[4], BodyShape.COUPE),
        ((4.5, 2.0, 0.9), LAYOUTS[4], BodyShape.SUPERCAR),
        ((3.4, 1.5, 1.0), axles(1.2, -1.2, y=0.9), BodyShape.BUGGY),
        ((5.3, 2.0, 1.45), LAYOUTS[4], BodyShape.PICKUP),
        ((7.5, 2.4, 2.0), LAYOUTS[6], BodyShape.LORRY),
    ],
)
def test_proportions_suggest_a_style(size, wheels, style):
    assert guess_style(size, wheels) == style
    assert guess_style(size, wheels, powered=False) == BodyShape.TRAILER


def test_a_flat_box_is_refused():
    with pytest.raises(ValueError, match="positive"):
        body_mesh((4, 2, 0))


def test_a_wheel_is_unit_sized_with_spokes_on_both_faces():
    mesh = wheel_mesh()
    angles = np.linspace(0.01, 6.28, 30)

    assert mesh.bounds == pytest.approx(np.array([(-1, -0.5, -1), (1, 0.5, 1)]), abs=0.03)
    for side in 1, -1:
        starts = np.column_stack([0.4 * np.cos(angles), np.full(30, side), 0.4 * np.sin(angles)])
        depths, outside = np.transpose([first_hit(mesh, at, (0, -side, 0)) for at in starts])
        assert outside.all()
        assert 0.2 < np.mean(depths < 0.55) < 0.7
