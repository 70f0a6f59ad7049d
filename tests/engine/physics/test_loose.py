"""The engine's own systems, each called on loose components."""

import math

import numpy as np
import pytest
from pytest import approx

import jounce
from jounce import ContentError, Ground, Solver, Vec3
from jounce import systems as s
from jounce.components import Body, Collider, Heightfield, Mount, Plane, Road
from jounce.engine.ecs.store import Kin
from jounce.engine.physics.contacts import Contacts
from jounce.engine.physics.meetings import Meetings
from jounce.engine.physics.relax import Island
from jounce.engine.physics.terrain import normal_of

DT = 0.01


def test_a_mount_is_located_through_its_parent():
    parent = Mount(entity=1, position=(1, 0, 0), rotation=(0, 0, math.pi / 2))
    child = Mount(entity=2, position=(2, 0, 0))
    s.locate_mount(parent, Kin(), None, {})
    s.locate_mount(child, Kin(parent=1), None, {1: parent})
    assert child.offset == approx((1, 2, 0))


def test_a_capsule_is_a_line_with_rounding_and_must_be_long_enough():
    capsule = Collider(entity=1, capsule=(0.5, 3))
    s.shape_collider(capsule, Mount(), {1: Kin()})
    assert (capsule.half, capsule.rounding) == ((0, 0, 1), 0.5)
    with pytest.raises(ContentError, match="twice as long"):
        s.shape_collider(Collider(entity=1, capsule=(1, 1)), Mount(), {1: Kin()})


def test_a_body_takes_a_solid_boxs_inertia_and_bounds():
    body, box = Body(mass=12), Collider(entity=1, half=(1, 1.5, 2), center=(5, 0, 0))
    s.weigh_body(body, [box])
    s.finish_body(body, [box])
    assert body.center_of_mass == (5, 0, 0)
    assert body.inertia == approx((9 + 16, 4 + 16, 4 + 9))
    assert (body.extent, body.first_collider) == ((1, 1.5, 2), 1)


def test_a_plane_and_a_heightfield_of_one_slope_are_laid_alike():
    plane = Plane(slope=math.atan(0.25))
    field = Heightfield(heights=np.tile([-1.0, 0, 1], (3, 1)), cell_size=4)
    s.lay_plane(plane, Mount(offset=(0, 0, 7)))
    s.lay_heightfield(field, Mount(offset=(0, 0, 7)))
    assert field.sample(2, 1).z == approx(7.5)
    assert normal_of(field.sample(2, 1)) == approx(plane.normal)


def test_a_road_is_laid_where_its_entity_is():
    road = Road(points=[[0, 0], [30, 40]])
    s.lay_road(road, Mount(offset=(100, 0, 0)))
    assert road.route.length == approx(50)
    assert road.route.covers(Vec3(115, 20, 0))


@pytest.mark.parametrize(("x", "strays"), [(1, False), (3, True)])
def test_a_body_strays_when_it_reaches_the_rim_of_its_footprint(x, strays):
    body = Body(position=(x, 0, 0), radius=1, reach=1, footprint=(0, 0, 4))
    strayed = []
    s.check_footprints(Ground(bodies={1: body}), strayed, DT)
    assert len(strayed) == strays


def test_a_survey_lists_the_bodies_whose_footprints_overlap():
    world = jounce.World()  # Only for its tables, which pymunk is handed whole.
    crates = [world.spawn("crate", (x, 0, 0)) for x in (0, 2, 50)]
    ground = world.service(Ground)
    s.survey_footprints([], ground, DT)
    assert ground.near.array.tolist() == [crates[1], crates[0]]


def test_a_falling_ball_is_stopped_at_the_plane_and_reported_once():
    body = Body(entity=1, position=(0, 0, 0.51), velocity=(0, 0, -3), radius=0.5, first_collider=1)
    ball = Collider(entity=1, body=1, whole=1, half=(0, 0, 0), rounding=0.5, bounce=0)
    ground = Ground(bodies={1: body}, colliders={1: ball}, planes={2: Plane(entity=2)})
    solver, contacts, meetings, collisions = Solver(), Contacts(), Meetings(), []
    for _ in range(5):
        s.gather_solids(ground, DT)
        s.clear_solver(solver)
        s.admit_body(body, solver, DT)
        s.find_contacts(contacts, ground, solver, DT)
        s.solve_rows(solver, Island(), DT)
        s.report_meetings(meetings, contacts, ground, solver, collisions, [], DT)
        s.move_body(body, solver, ground, DT)
    assert body.position.z == approx(0.5)
    assert [(each.a, each.b, each.impulse) for each in collisions] == [
        (1, 2, approx(3 + 2 * 9.81 * DT))
    ]
