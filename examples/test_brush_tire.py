"""A tire law reads and writes a `TireLaw`, so its test needs no wheel and no ground.

Run it with `pytest` from this folder.
"""

import pytest
from brush_tire import BrushTire, bend_bristles

from jounce.components import TireLaw


def test_small_slip_gives_force_by_the_stiffness():
    law = TireLaw(load=4000, side_slip=0.001)

    bend_bristles(BrushTire(stiffness=50_000), law)

    assert law.side_force == pytest.approx(-50, rel=0.01)


def test_a_sliding_tire_gives_its_friction_against_the_slide():
    law = TireLaw(load=4000, slip_ratio=-0.4, side_slip=0.3)

    bend_bristles(BrushTire(friction=0.5), law)

    assert (law.force, law.side_force) == pytest.approx((-1600, -1200))
