import pytest
from PIL import Image

from jounce import ContentError
from jounce.components import Collider, TextureMap, Visual
from jounce.systems import check_texture_map, check_visual


def test_a_cone_is_a_shape():
    check_visual(Visual(cylinder=(0.5, 1, 0)))


@pytest.mark.parametrize(
    "fields", [{"cylinder": (1,)}, {"cylinder": (1, 0)}, {"cylinder": (0, 1)}, {"rod": (0, 0, 0)}]
)
def test_a_shape_with_no_size_is_refused(fields):
    with pytest.raises(ContentError, match=next(iter(fields))):
        check_visual(Visual(**fields))


def test_a_texture_map_needs_something_to_lie_on_and_two_lengths(tmp_path):
    Image.new("RGB", (2, 2)).save(path := tmp_path / "wall.png")
    check_texture_map(TextureMap(image=path, size=[3, 2]), Collider())
    with pytest.raises(ContentError, match="beside it"):
        check_texture_map(TextureMap(image=path))
    with pytest.raises(ContentError, match="width, height"):
        check_texture_map(TextureMap(image=path, size=[1, 2, 3]), Collider())
