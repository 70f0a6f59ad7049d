import pytest

from jounce import ContentError
from jounce.components import Visual
from jounce.systems import check_visual


def test_a_cone_is_a_shape():
    check_visual(Visual(cylinder=(0.5, 1, 0)))


@pytest.mark.parametrize(
    "fields", [{"cylinder": (1,)}, {"cylinder": (1, 0)}, {"cylinder": (0, 1)}, {"rod": (0, 0, 0)}]
)
def test_a_shape_with_no_size_is_refused(fields):
    with pytest.raises(ContentError, match=next(iter(fields))):
        check_visual(Visual(**fields))
