import math

import pytest

from jounce.engine.math import Vec3
from jounce.engine.render.lights import NO_CUTOFF, Light, shines_on


@pytest.mark.parametrize(
    ("centre", "in_beam", "in_glow"),
    [
        ((10, 0, 0), True, True),
        ((20.9, 0, 0), True, True),
        ((21.1, 0, 0), False, False),
        ((10, 6.8, 0), True, True),
        ((10, 7.0, 0), False, True),
        ((-0.9, 0, 0), True, True),
        ((-5, 0, 0), False, True),
    ],
)
def test_a_light_shines_on_the_spheres_that_touch_its_cone(centre, in_beam, in_glow):
    beam, glow = (
        Light(direction=Vec3(1, 0, 0), reach=20, cos_cutoff=cosine)
        for cosine in (math.cos(math.pi / 6), NO_CUTOFF)
    )

    assert shines_on(beam, Vec3(*centre), 1.0) == in_beam
    assert shines_on(glow, Vec3(*centre), 1.0) == in_glow
