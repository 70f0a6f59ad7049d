import math

import pytest

import jounce
from jounce.components import Checkpoint, Course, Mount, Road
from jounce.systems import check_checkpoint, lay_course
from jounce.testing import set_up

SQUARE = [(0, 0), (100, 0), (100, 100), (0, 100)]


def course(points, road=None, checkpoint=None, **fields):
    """A course through some points, set up. Returns it, and its checkpoints."""
    way, gates = Course(**fields), [Checkpoint(**checkpoint or {}) for _ in points]
    parts = [(gate, Mount(position=(*at, 0)[:3])) for gate, at in zip(gates, points, strict=True)]
    set_up(way, *[Road(**road)] if road else [], *map(list, parts))
    return way, gates


def test_an_open_course_links_its_checkpoints_and_faces_each_along_it():
    way, gates = course(SQUARE)
    assert (way.length, way.laps, way.closed, way.first) == (300, 1, False, gates[0].entity)
    assert [each.next for each in gates] == [*(each.entity for each in gates[1:]), 0]
    assert [each.distance for each in gates] == [0, 100, 200, 300]
    bearings = [math.degrees(math.atan2(each.facing.y, each.facing.x)) for each in gates]
    assert bearings == pytest.approx([0, 45, 135, 180])


def test_laps_close_a_course():
    way, gates = course(SQUARE, laps=2)
    assert (way.length, way.closed, gates[-1].next) == (400, True, gates[0].entity)


def test_a_turn_back_faces_the_way_that_racers_come_and_a_ring_tilts():
    assert course([(0, 0), (50, 0), (0, 1)])[1][1].facing == (1, 0, 0)
    rings = course([(0, 0, 10), (40, 0, 40)], checkpoint={"shape": "ring"})[1]
    assert rings[1].facing == pytest.approx((0.8, 0, 0.6))


def test_on_a_road_checkpoints_lie_along_that():
    way, gates = course([(50, 2), (98, 30)], road={"points": SQUARE, "closed": True})
    assert (way.length, way.laps) == (400, 3) and [each.distance for each in gates] == [50, 130]


@pytest.mark.parametrize(
    ("points", "options", "problem"),
    [
        ([], {}, "needs a child"),
        ([(0, 0)], {"closed": True}, "two children"),
        ([(0, 0), (0, 0)], {}, "same place"),
        (SQUARE, {"closed": False, "laps": 2}, "only a closed"),
        ([(98, 30), (50, 2)], {"road": {"points": SQUARE}}, "no further along"),
        ([], {"road": {"points": SQUARE}, "closed": True}, "if its road is"),
    ],
)
def test_what_is_no_course_is_refused(points, options, problem):
    with pytest.raises(jounce.ContentError, match=problem):
        course(points, **options)


def test_a_checkpoint_needs_a_course():
    check_checkpoint(Checkpoint(), Course())
    with pytest.raises(jounce.ContentError, match="below an entity with a `Course`"):
        check_checkpoint(Checkpoint(), None)


def test_a_checkpoint_with_a_rotation_keeps_that():
    way, gate, mount = Course(), Checkpoint(), Mount(rotation=(0, 0, "90 deg"))
    set_up(way, [gate, mount])
    lay_course(way, [(gate, mount)])
    assert gate.facing == pytest.approx((0, 1, 0)) and not gate.aligned


@pytest.mark.parametrize(
    ("fields", "start", "end", "passes"),
    [
        ({}, (-90, 7, 50), (90, 7, 50), True),
        ({}, (-1, 9, 0), (1, 9, 0), False),
        ({}, (1, 0, 0), (-1, 0, 0), False),
        ({"height": 5}, (-1, 0, 6), (1, 0, 6), False),
        ({"shape": "ring"}, (-1, 5, 5), (1, 5, 5), True),
        ({"shape": "ring"}, (-1, 6, 6), (1, 6, 6), False),
        ({"shape": "zone"}, (50, 7, 0), (-50, 7, 0), True),
        ({"shape": "zone"}, (9, 0, 0), (9, 0, 0), False),
    ],
)
def test_a_move_passes_a_checkpoint_by_its_shape(fields, start, end, passes):
    first = course([(0, 0, 0), (50, 0, 0)], checkpoint=fields)[1][0]
    assert first.is_passed(jounce.Vec3(*start), jounce.Vec3(*end)) == passes
