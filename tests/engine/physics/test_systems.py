"""The engine's own systems, each on loose components."""

import math

import numpy as np
import pytest
from pytest import approx

from jounce import ContentError, Solver, Vec3
from jounce import systems as s
from jounce.components import (
    Autopilot,
    Body,
    Collider,
    Dice,
    Heightfield,
    Mount,
    Pavement,
    Plane,
    Road,
    Sensor,
    Wheel,
)
from jounce.testing import Rig, ground, set_up

DT = 0.01


def test_a_mount_is_located_through_its_parent():
    parent, child = (
        Mount(position=(1, 0, 0), rotation=(0, 0, math.pi / 2)),
        Mount(position=(2, 0, 0)),
    )
    set_up(parent, [child], systems=[s.locate_mount])
    assert child.offset == approx((1, 2, 0))


def test_a_capsule_is_a_line_with_rounding_and_must_be_long_enough():
    capsule, sensor = Collider(capsule=(0.5, 3)), Sensor(direction=(0, 0, -5))
    set_up(capsule, systems=[s.shape_collider])
    s.read_sensor(sensor, Mount(), Body(position=(0.3, 0, 5)), ground(capsule))
    assert (capsule.half, sensor.point.z) == ((0, 0, 1), approx(1 + 0.4))
    with pytest.raises(ContentError, match="twice as long"):
        set_up(Collider(capsule=(1, 1)))


def test_a_body_takes_a_solid_boxs_inertia_and_bounds():
    body, box = Body(mass=12), Collider(box=(2, 3, 4))
    systems = [s.weigh_body, s.place_collider, s.finish_body]
    set_up(body, [box, Mount(position=(5, 0, 0))], systems=systems)
    assert box.center == (0, 0, 0)
    assert body.center_of_mass == (5, 0, 0)
    assert body.inertia == approx((9 + 16, 4 + 16, 4 + 9))
    assert body.extent == (1, 1.5, 2)


def test_a_plane_and_a_heightfield_of_one_slope_are_laid_alike():
    plane = Plane(slope=math.atan(0.25))
    field = Heightfield(heights=np.tile([-1.0, 0, 1], (3, 1)), cell_size=4)
    s.lay_plane(plane, Mount(offset=(0, 0, 7)))
    s.lay_heightfield(field, Mount(offset=(0, 0, 7)))
    for terrain in plane, field:
        sensor = Sensor(direction=(0, 0, -5))
        s.read_sensor(sensor, Mount(), Body(position=(2, 1, 10)), ground(terrain))
        assert (sensor.point.z, *sensor.normal) == approx((7.5, *Vec3(-1, 0, 4).unit()))


def test_a_road_is_laid_where_its_entity_is():
    road, pilot = Road(entity=1, points=[[0, 0], [300, 400]]), Autopilot()
    s.lay_road(road, Mount(offset=(100, 0, 0)))
    s.find_way(pilot, Body(position=(130, 40, 0)), Dice(), {1: road}, DT)
    assert pilot.aim.y > 40 and pilot.aim.x - 100 == approx(0.75 * pilot.aim.y)


def test_a_raised_road_is_paved_with_a_surface_and_walls():
    road, pavement = Road(points=[[0, 0, 2], [10, 0, 2]], width=4, walls=1), Pavement()
    s.lay_road(road, Mount())
    s.pave_road(pavement, road, {}, {})
    solid = ground([road, pavement])
    assert solid.cast((5, 1, 9), (5, 1, 0)).point.z == approx(2, abs=1e-4)
    assert solid.cast((5, 0, 2.9), (5, 9, 2.9)).distance == approx(2)


@pytest.mark.parametrize(("x", "sees"), [(0, True), (-500, False)])
def test_a_body_gains_neighbours_as_it_leaves_its_fat_bounds(x, sees):
    sensor, body = Sensor(direction=(2, 0, 0)), Body(position=(x, 0, 0), velocity=(10, 0, 0))
    rig = Rig(body, [sensor], dt=0.1, gravity=0)
    rig.add(Collider(box=(1, 1, 1)), Mount(position=(40, 0, 0)))
    rig.run(s.check_footprints, s.survey_footprints, s.read_sensor, s.move_body, steps=39)
    assert (sensor.hit, sensor.depth) == (sees, approx(0.5 * sees))


def test_a_wheel_stands_on_a_solid_that_has_been_gathered():
    wheel = Wheel(radius=0.3)
    rig = Rig(Body(position=(0, 0, 0.8)), [wheel])
    box = rig.add(Collider(box=(1, 1, 1)))
    rig.run(s.gather_solids, s.find_ground)
    assert wheel.ground == box


def test_a_body_enters_a_cleared_solver_with_gravity_and_its_forces():
    body, solver = Body(mass=2, velocity=(1, 0, 0), force=(0, 6, 0)), Solver()
    s.admit_body(Body(velocity=(9, 9, 9)), solver, DT)
    s.clear_solver(solver)
    s.admit_body(body, solver, DT)
    s.move_body(body, solver, ground(), DT)
    assert (body.freedom, *body.velocity) == approx((0, 1, 3 * DT, -9.81 * DT))


def test_a_falling_ball_is_stopped_at_the_plane_and_reported_once():
    body = Body(mass=1, position=(0, 0, 0.51), velocity=(0, 0, -3))
    rig = Rig(body, Collider(sphere=0.5, bounce=0), dt=DT)
    plane = rig.add(Plane())
    rig.run(s.find_contacts, s.solve_rows, s.report_meetings, s.move_body, steps=5)
    assert body.position.z == approx(0.5)
    assert [(each.a, each.b, each.impulse) for each in rig.events] == [
        (body.entity, plane, approx(3 + 2 * 9.81 * DT))
    ]


def test_a_stack_is_one_island_that_sleeps_and_wakes_together():
    low, high = Body(position=(0, 0, 0.5)), Body(position=(0, 0, 1.5))
    rig = Rig(low, Collider(), dt=0.1)
    rig.add(high, Collider())
    rig.add(Plane())
    systems = s.wake_islands, s.find_contacts, s.build_islands, s.move_body, s.sleep_islands
    rig.run(*systems, steps=12)
    assert low.asleep and high.asleep
    high.velocity = (0, 0, 1)
    rig.run(*systems)
    assert not (low.asleep or high.asleep)
