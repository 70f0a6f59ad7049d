"""The decks and piers of raised roads."""

import numpy as np
from pytest import approx

from jounce.systems.view.meshes import viaducts


def span(start, end):
    """A straight road 8 m wide, with a section for each 2 m."""
    line = np.linspace(start, end, 51, dtype=float)
    half = np.cross((0, 0, 4 / 100), line[-1] - line[0])
    return np.stack([line + half, line - half], axis=1)


def test_a_deck_has_an_underside_and_sides_only_at_its_rim():
    square = np.array([[0, 0, 5], [1, 0, 5], [1, 1, 5], [0, 1, 5]], float)[[[0, 1, 2], [0, 2, 3]]]
    deck = viaducts.deck(square, np.tile((0.0, 0.0, 1.0), (2, 3, 1)), 1.0)
    assert len(deck) == 2 + 4 * 2 and deck[..., 2].min() == approx(5 - viaducts.DEPTH)


def test_piers_reach_from_the_ground_to_the_deck_and_keep_out_of_a_road_below():
    bridge, street, ground = (
        span((0, 0, 6), (100, 0, 6)),
        span((50, -50, 0), (50, 50, 0)),
        np.zeros(51),
    )
    alone, over = (
        viaducts.piers([bridge], [ground], roads, 1.0) for roads in ([bridge], [bridge, street])
    )
    assert abs(alone[..., 0] - 50).min() < 1 and abs(over[..., 0] - 50).min() > 4
    assert over[..., 2].min() < 0 and 6 - viaducts.DEPTH < over[..., 2].max() < 6
    assert not len(viaducts.piers([street], [ground], [street], 1.0))
