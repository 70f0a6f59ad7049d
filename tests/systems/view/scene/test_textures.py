"""Images on colliders, roads and terrain."""

import io

import numpy as np
import pytest
from PIL import Image

import jounce
import rigs
from jounce.engine.assets.bundle import Bundle

RED, GREEN, BLUE = 0, 1, 2
QUARTERS = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (0, 0, 0)]], np.uint8)


@pytest.fixture
def image(tmp_path):
    """Red and green above blue and black."""
    path = tmp_path / "quarters.png"
    Image.fromarray(QUARTERS.repeat(32, 0).repeat(32, 1)).save(path)
    return path


def level(image, size=(4, 4), position=(0, 0, 0), **components):
    texture = {"image": str(image)} | ({"size": list(size)} if size else {})
    return {"children": {"it": rigs.thing(position, TextureMap=texture, **components)}}


def colours(pixels, *places):
    return [pixels[each].argmax() for each in places]


@pytest.mark.parametrize("eye", [(-10, 0, 0), (10, 0, 0), (0, 10, 0), (0, -10, 0)])
def test_an_image_is_upright_and_at_its_size_on_each_side_of_a_box(viewer, image, eye):
    pixels = viewer(jounce.World(level(image, Collider={"box": [4, 4, 4]})), eye)
    assert colours(pixels, (90, 130), (90, 190), (150, 130)) == [RED, GREEN, BLUE]


def test_it_repeats_and_goes_with_a_body(viewer, image):
    world = jounce.World(level(image, (2, 4), (0, 0, 50), Collider={"box": [4, 4, 4]}, Body={}))
    world.step(240)
    z = world.all(jounce.components.Body)[0].position.z
    pixels = viewer(world, (-10, 0, z), (0, 0, z))
    assert colours(pixels, *((90, x) for x in (117, 146, 175, 204))) == [RED, GREEN] * 2


@pytest.mark.parametrize(
    ("size", "ground", "middle"),
    [
        ((4, 4), {"Plane": {}}, (1002, 2)),
        (None, {"Heightfield": {"heights": np.zeros((5, 5)).tolist()}}, (0, 0)),
    ],
)
def test_on_terrain_its_top_is_toward_y(viewer, image, size, ground, middle):
    pixels = viewer(jounce.World(level(image, size, **ground)), (*middle, 8), (*middle, 0))
    assert colours(pixels, (150, 130), (90, 130), (150, 190)) == [RED, GREEN, BLUE]


def test_on_a_road_its_top_is_ahead_and_the_lines_are_painted_over_it(viewer, image):
    road = {"points": [[-40, 0], [40, 0]], "width": 8}
    pixels = viewer(jounce.World(level(image, Road=road)), (2, -2, 8), (2, -2, 0))
    assert colours(pixels, (90, 130), (90, 185), (150, 130)) == [RED, GREEN, BLUE]
    assert pixels[150, 200:215].min(axis=1).max() > 150


def test_snapshots_and_bundles_carry_the_image(viewer, image):
    source = level(image, Collider={"box": [4, 4, 4]})
    snapshot, bundle = jounce.World(source).snapshot(), Bundle.of(lambda: jounce.World(source))
    image.unlink()
    restored = jounce.World()
    restored.restore(snapshot)
    with bundle.in_use():
        joined = jounce.World(source)
    for world in restored, joined:
        assert colours(viewer(world, (-10, 0, 0)), (90, 130), (90, 190)) == [RED, GREEN]


def cut_short():
    Image.effect_noise((64, 64), 50).save(data := io.BytesIO(), "PNG")
    return data.getvalue()[:900]


@pytest.mark.parametrize("data", [None, b"", b"no picture", cut_short()], ids=range(4))
def test_a_missing_or_broken_image_is_named_with_its_line(tmp_path, data):
    if data is not None:
        (tmp_path / "wall.png").write_bytes(data)
    path = tmp_path / "wall.yaml"
    path.write_text("components:\n  - Collider\n  - TextureMap: {image: wall.png}\n")
    with pytest.raises(jounce.ContentError, match=r"(?s)wall\.yaml:3.*wall\.png"):
        jounce.World().spawn(path)
