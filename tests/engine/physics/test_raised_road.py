"""Roads that carry themselves: bridges, flyovers, banks, loops and walls."""

import math
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

import jounce
from jounce.components import (
    Autopilot,
    Body,
    Collider,
    Controls,
    Heightfield,
    Plane,
    Road,
    Tire,
    Wheel,
)
from jounce.engine.errors import ContentError
from jounce.engine.math import UP, Vec3, clamp
from jounce.engine.physics.narrowphase.contacts import Contacts
from jounce.systems.view.cameras import CameraTarget, ChaseCamera

G = 9.81
BRIDGE = [[-100, 0, 0], [-70, 0, 0], [-20, 0, 5], [20, 0, 5], [70, 0, 0], [100, 0, 0]]


def road(points, settings=(), **fields):
    return {"components": [{"Road": {"points": points, **fields}}], **dict(settings)}


def level(base="flat", **roads):
    return jounce.World({"extends": base, "children": roads})


def ring(radius, z, bank, count=36):
    angles = np.arange(count) * math.tau / count
    return [[radius * math.cos(a), radius * math.sin(a), z, bank] for a in angles]


def loop(radius=10.0, shift=10.0):
    """A straight, a round loop that eases to the left by `shift`, and another straight."""
    turn = [
        [
            radius * math.sin(math.tau * t),
            shift * t * t * (3 - 2 * t),
            radius * (1 - math.cos(math.tau * t)),
        ]
        for t in np.linspace(0, 1, 37)
    ]
    return [[-100, 0, 0], *turn, [100, shift, 0]]


def top(world, x, y, below=100.0):
    return world.cast((x, y, below), (x, y, -100))


@pytest.mark.parametrize("smooth", [False, True])
def test_a_bridge_is_level_where_its_points_are_and_leaves_the_terrain_under_it(smooth):
    world = level(bridge=road(BRIDGE, smooth=smooth, surface="ice"))
    for x, z in (-90, 0), (-45, 2.5), (-10, 5), (0, 5), (45, 2.5), (90, 0):
        hit = top(world, x, 3.9)
        assert (hit.entity, hit.point.z) == (world.find("bridge"), approx(z, abs=1e-3))
    assert top(world, 0, 4.1).point.z == 0
    assert world.cast((0, 0, 1), (0, 0, 9)).normal == approx(-UP)
    over, under = world.spawn("sedan", (0, 0)), world.spawn("sedan", (0, 0, 0.9))
    world.step(30)
    assert world.get(over, Body).position.z == approx(
        world.get(under, Body).position.z + 5, abs=0.05
    )
    grips = [world.children(car, Wheel)[0].surface_grip for car in (over, under)]
    assert grips == [world.all(Road)[0].surface.grip, world.all(Plane)[0].surface.grip]


def test_autopilots_keep_to_their_own_level_of_a_flyover():
    world = level(high=road(BRIDGE), low=road([[0, -100], [0, 200]]))
    over = world.spawn("sedan", (0, 1))
    under = world.spawn("sedan", (1, 0, 0.9), math.pi / 2)
    for car in over, under:
        world.attach(car, Autopilot(speed=15))
    world.step(900)
    assert world.get(over, Body).position[:2] == approx((75, 0), abs=15)
    assert world.get(under, Body).position[:2] == approx((0, 75), abs=15)


@pytest.mark.parametrize(("radius", "degrees"), [(100, 20), (40, 35)])
def test_at_its_balance_speed_a_bank_needs_no_side_force(radius, degrees):
    bank = math.radians(degrees)
    world = level(track=road(ring(radius, 8, -bank), closed=True, width=12))
    speed = math.sqrt(G * radius * math.tan(bank))
    car = world.spawn("sedan", (radius, 0), math.pi / 2, (0, speed, 0))
    body, controls, sides, loads, drift = (
        world.get(car, Body),
        world.get(car, Controls),
        [],
        [],
        0.0,
    )
    for _ in range(600):
        outward = body.position.across(UP).unit()
        off = body.position.across(UP).length() + 0.55 * math.sin(bank) - radius
        drift += off / 60
        controls.steer = clamp(
            4 / radius + 0.05 * off + 0.02 * drift + 0.03 * body.velocity.dot(outward), -1, 1
        )
        controls.throttle = clamp(0.15 + speed - body.velocity.length(), 0, 1)
        world.step(2)
        sides.append(sum(tire.side_force for tire in world.children(car, Tire)))
        loads.append(sum(wheel.load for wheel in world.children(car, Wheel)))
    weight = 1500 * G
    assert abs(np.array(sides[-200:])).max() < 0.02 * weight
    # On facets of 10°, the load would swing by far more.
    assert loads[-200:] == approx([weight / math.cos(bank)] * 200, rel=0.015)


def round_loop(world, speed, lane=0.0, coasts=False, camera=None):
    """Whether a sedan, steered along the middle, comes out upright without leaving the road."""
    car = world.spawn("sedan", (-15, lane), 0, (speed, 0, 0))
    body, controls, route = world.get(car, Body), world.get(car, Controls), world.all(Road)[0].route
    index, height = route.nearest(body.position), 0.0
    while body.position.x < 15 and height < 1.5 and body.forward_speed() > 0:
        here = route.segments[index := route.nearest(body.position, index)]
        errors = 0.1 * here.offset(body.position) + 1.5 * body.orientation.forward()
        controls.steer = clamp(-here.direction.cross(errors).dot(here.normal), -1, 1)
        controls.throttle = 0.0 if coasts else float(body.velocity.length() < speed)
        world.step(6)
        height = here.height(body.position)
        if camera:
            camera(body)
    is_round = body.position.x >= 15 and body.position.y > 6 and body.orientation.up().z > 0.9
    world.despawn(car)
    return is_round


def test_a_sedan_goes_round_a_loop_when_it_is_fast_enough_and_falls_when_it_is_not():
    world, least = level(loop=road(loop())), math.sqrt(5 * G * 10)
    tries = np.random.default_rng(0).uniform((1.1 * least, -1), (1.6 * least, 1), (20, 2))
    assert [round_loop(world, *each) for each in tries] == [True] * 20
    assert round_loop(world, 1.15 * least, coasts=True)
    assert not round_loop(world, 0.9 * least, coasts=True)


def test_an_autopilot_takes_a_loop_at_a_speed_that_it_can_bear():
    world = level(loop=road(loop()))
    car = world.spawn("sedan", (-95, 0), 0, (35, 0, 0))
    world.attach(car, Autopilot())
    body, highest = world.get(car, Body), 0.0
    for _ in range(100):
        world.step(10)
        highest = max(highest, body.position.z)
    assert highest > 19 and body.position.x > 30 and body.position.y == approx(10, abs=1)


@pytest.mark.parametrize(("speed", "coasts"), [(28, False), (19, True)])
def test_the_chase_camera_stays_outside_the_car_and_sees_it_through_a_loop(speed, coasts):
    world = level(loop=road(loop()))
    chase, views = ChaseCamera(world), []

    def look(body):
        subject = CameraTarget(body.origin(), body.orientation, body.radius, speed, body.entity)
        views.append(view := chase.update(subject, 1 / 20))
        eye = Vec3(*view.position)
        assert (eye - body.origin()).length() > 1.5 * body.radius
        sight = (Vec3(*view.target) - eye).unit()
        assert sight.dot((body.origin() - eye).unit()) > math.cos(view.fov / 2)
        assert not world.cast(eye, body.origin()).entity
        assert abs((body.origin() - eye).unit().dot(Vec3(*view.up))) < 0.97

    round_loop(world, speed, coasts=coasts, camera=look)
    assert min(Vec3(*a.up).dot(Vec3(*b.up)) for a, b in pairwise(views)) > 0.9


@pytest.mark.parametrize(("rate", "speed"), [(120, 24), (120, 35), (60, 33)])
def test_walls_guide_a_sedan_round_a_loop_unsteered(rate, speed):
    world = jounce.World({"children": {"loop": road(loop(), walls=1)}}, rate=rate)
    car = world.spawn("sedan", (-20, 0), 0, (speed, 0, 0))
    world.get(car, Controls).throttle = 1.0
    world.step(5 * rate)
    body = world.get(car, Body)
    assert body.position.x > 15 and body.velocity.x > 0.7 * speed


def test_a_wheel_that_rubs_a_loops_wall_meets_none_of_its_seams():
    world = level(loop=road(loop(), walls=1))
    car = world.spawn("sedan", (-5, 0), 0, (35, 0, 0))
    world.get(car, Controls).throttle, body, sideways = 1.0, world.get(car, Body), []
    for _ in range(280):
        world.step()
        rubs = (each for each in world.service(Contacts).current if each.collider != car)
        sideways += [abs(each.normal.dot(body.orientation.left())) for each in rubs]
    assert sideways and min(sideways) > 0.95


@pytest.mark.parametrize(
    ("points", "fields", "start", "heading"),
    [
        ([[0, 0, 3], [300, 0, 3]], {}, (20, -2.5), -0.08),
        ([[0, 0], [300, 0]], {}, (20, 2.5), 0.08),
        (ring(80, 3, 0), {"closed": True}, (82.5, 0), math.pi / 2),
        (
            [each[:2] for each in ring(80, 0, 0)],
            {"closed": True, "smooth": True},
            (82.5, 0),
            math.pi / 2,
        ),
    ],
)
def test_scraping_a_wall_does_not_snag(points, fields, start, heading):
    world = level(track=road(points, walls=1, **fields))
    car = world.spawn("sedan", start, heading, (25 * math.cos(heading), 25 * math.sin(heading), 0))
    body, route = world.get(car, Body), world.all(Road)[0].route
    world.get(car, Controls).steer = 0.0 if fields else heading / 2
    speeds, touches = [25.0], 0
    for _ in range(360):
        world.step()
        speeds.append(body.velocity.length())
        touches += body.last_contact > body.first_contact
    assert touches > 150
    # A blow at 0.13 rad, with a friction of 0.5, takes 0.5 × 25 × 0.13 m/s; then it only rubs.
    assert -np.diff(speeds).min() < 1.7 and -np.diff(speeds[150:]).min() < 0.25
    assert speeds[-1] > 13 and body.orientation.up().z > 0.98
    assert route.segments[route.nearest(body.position)].offset(body.position).length() < 3.3


def test_walls_of_a_flat_road_stand_on_the_terrain_and_keep_out_of_its_corners():
    slope = {"Heightfield": {"heights": [[0, 20], [0, 20]], "cell_size": 200}}
    corner = road([[0, 0], [50, 0], [50, 50]], walls=1)
    world = jounce.World({"children": {"road": corner, "hill": {"components": [slope]}}})
    assert world.cast((20, 0, 12.9), (20, 9, 12.9)).distance == approx(4)
    assert not world.cast((20, 0, 13.1), (20, 9, 13.1)).entity
    assert not world.cast((30, 3.5, 13.5), (53, 3.5, 15.8)).entity
    assert not world.cast((46.5, -3, 15.1), (46.5, 40, 15.1)).entity
    world.get(world.find("hill"), Heightfield).cell_size = 400
    world.step()
    assert world.cast((20, 0, 11.9), (20, 9, 11.9)).distance == approx(4)
    assert not world.cast((20, 0, 12.1), (20, 9, 12.1)).entity


@pytest.mark.parametrize(("unit", "bank"), [("(deg)", "45"), ("", "0.7854"), ("", "45 deg")])
def test_raised_takes_heights_and_banks_from_a_file(tmp_path, unit, bank):
    path = tmp_path / "hill.csv"
    path.write_text(
        f"x, y, z (ft), banking {unit}\n0, 0, 10, {bank}\n50, 0, , \n100, 0, 30, {bank}\n"
    )
    assert top(level(hill=road(str(path))), 50, 1).point.z == 0
    hit = top(level(hill=road(str(path), raised=True)), 50, 1)
    assert hit.point.z == approx(20 * 0.3048 + 1, abs=0.01)


def test_a_raised_road_follows_its_entitys_place_scale_and_mirror():
    settings = {"position": [0, 30, 1], "scale": 0.5, "mirror": True}
    world = level(ramp=road([[0, 0, 0, "45 deg"], [20, 0, 4, "45 deg"], [20.1, 40, 4]], settings))
    for side in 1, -1:
        assert top(world, 3, side * 30).point.z == approx(1.6, abs=0.01)
        assert top(world, 1, side * 30.5).point.z > 1.6
        assert top(world, 10, side * 45).point.z == approx(3, abs=0.05)


def test_tuning_raises_a_road_and_gives_it_walls_and_a_snapshot_undoes_that():
    world = level(deck=road([[-50, 0], [50, 0]], {"position": [0, 0, 4]}))
    own, before = world.all(Road)[0], world.snapshot()
    assert not world.all(Collider)
    own.raised, own.walls = True, 1.0
    car = world.spawn("sedan", (0, 0), 0, (5, 3, 0))
    world.step(20)
    assert world.cast((0, 0, 4.5), (0, 9, 4.5)).distance == approx(4)
    raised = world.snapshot()
    world.step(60)
    end = world.get(car, Body).position
    world.restore(before)
    assert top(world, 30, 0).point.z == 0
    world.restore(raised)
    world.step(60)
    assert world.get(car, Body).position == end
    own = world.all(Road)[0]
    own.raised, own.walls = False, 0.0
    world.step()
    assert top(world, 30, 0).point.z == 0


@pytest.mark.parametrize(
    ("points", "problem"),
    [
        ("[[0, 0, 0], [9, 0]]", "as the first is"),
        ("[[0, 0, 0, 20], [9, 0, 0, 20]]", "20 deg"),
        ("[[0, 0, 0], [9, 0, 0], [1, 0, 0]]", "doubles back at its point number 2"),
        ("flat.csv, raised: true", "no heights"),
    ],
)
def test_bad_points_are_refused_at_their_line(tmp_path, points, problem):
    (tmp_path / "flat.csv").write_text("0, 0\n9, 0\n")
    path = tmp_path / "level.yaml"
    path.write_text(f"children:\n  road:\n    components:\n      - Road: {{points: {points}}}\n")
    with pytest.raises(ContentError, match=f"level.yaml:4.*{problem}"):
        jounce.World(path)
