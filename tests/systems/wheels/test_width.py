"""Wheels that meet things with their sides, their shoulders and each other."""

import itertools
import math

import pytest
from pytest import approx

import jounce
from cars import DT, G, axle
from jounce import Vec3
from jounce.components import Body, Collider, Mount, Tire, Wheel
from jounce.events import Collision
from jounce.systems import collide_wheels, free_wheel
from jounce.testing import Rig
from rigs import drive, level, start, thing, trace

# Its wheels stand 0.4 m clear of a narrow tub.
OPEN_WHEELER = thing(Chassis={"mass": 600, "size": [3, 0.7, 0.5], "drag_area": 0}) | {
    "children": {"front": axle(1.3, 0.9, -0.1), "rear": axle(-1.3, 0.9, -0.1)}
}


def kerb(kind, height, near=3.0, length=200.0, pieces=50):
    """A step along X, whose face is at y = `near`."""
    xs = [length * (n / pieces - 0.5) for n in range(pieces + 1)]
    if kind == "boxes":
        box = {"box": [length / pieces, 2, height]}
        at = [(x + length / pieces / 2, near + 1, height / 2) for x in xs[:-1]]
        return {"children": {f"k{n}": thing(each, Collider=box) for n, each in enumerate(at)}}
    section = [(near, 0), (near, height), (near + 2, height)]
    vertices = [[x, y, z] for x in xs for y, z in section]
    if kind == "hull":
        return thing(
            Collider={
                "hull": [
                    [x, y, z] for x in xs[::pieces] for y in (near, near + 2) for z in (0, height)
                ]
            }
        )
    firsts = [3 * n + side for n in range(pieces) for side in (0, 1)]
    triangles = [[n, n + a, n + b] for n in firsts for a, b in ((3, 4), (4, 1))]
    return thing(Collider={"mesh": {"vertices": vertices, "triangles": triangles}})


def furthest_left(body, wheels):
    """The greatest y of any wheel, taken as a cylinder with shoulders of a quarter its radius."""
    reaches = []
    for wheel in wheels:
        along, shoulder = abs(body.orientation.rotate(wheel.axle).y), wheel.radius / 4
        across = (wheel.radius - shoulder) * math.sqrt(max(1 - along**2, 0))
        hub = body.position + body.orientation.rotate(wheel.center())
        reaches.append(hub.y + across + (wheel.width / 2 - shoulder) * along + shoulder)
    return max(reaches)


@pytest.mark.parametrize("rate", [60, 240])
@pytest.mark.parametrize("kind", ["boxes", "mesh", "hull"])
@pytest.mark.parametrize(("speed", "trips"), [(4, False), (14, True)])
def test_a_car_that_slides_sideways_into_a_kerb_is_stopped_or_tripped(kind, speed, trips, rate):
    # Pivoting on the kerb, a sedan needs about 10 m/s to lift its centre of mass over it.
    on = level("ice", kerb=kerb(kind, 0.15))
    world, car = start(on=on, rate=rate, velocity=(0, speed, 0))
    body, wheels = world.get(car, Body), world.children(car, Wheel)

    seen = trace(world, 2, lambda: (body.orientation.up().z, furthest_left(body, wheels)))

    assert (min(up for up, _ in seen) < 0) == trips
    if not trips:
        assert max(y for _, y in seen) == approx(3.04, abs=0.04)  # Their tops lean over it.


@pytest.mark.parametrize("kind", ["boxes", "mesh"])
def test_wheels_that_rub_along_a_kerb_catch_on_no_seam(kind):
    world, car = start(OPEN_WHEELER, level("ice", kerb=kerb(kind, 0.3, 1.1)), velocity=(30, 0.5, 0))
    body, wheels = world.get(car, Body), world.children(car, Wheel)

    def lean_on_it():
        body.push(Vec3(0, 0.1 * G * body.mass, 0), body.position)
        return body.velocity.x

    speeds = trace(world, 3, lean_on_it)

    assert furthest_left(body, wheels) == approx(1.1, abs=0.01)
    assert max(a - b for a, b in itertools.pairwise(speeds)) < 0.2
    assert speeds[-1] > 27


@pytest.mark.parametrize("heading", [0, 25, 50])
@pytest.mark.parametrize("speed", [4, 15])
def test_a_monster_trucks_wheels_stay_out_of_a_wall_and_report_the_hit(speed, heading):
    on = level("ice", wall=thing((0, 5.5, 3), Collider={"box": [200, 1, 6]}))
    world, hits = jounce.World(on), []
    world.on(Collision, hits.append)
    truck = world.spawn("monster_truck", (0, 0), math.radians(heading), (0, speed, 0))
    body, wheels = world.get(truck, Body), world.children(truck, Wheel)

    deepest = max(trace(world, 2, lambda: furthest_left(body, wheels))) - 5

    assert -0.06 < deepest < (0.02 if (speed, heading) == (4, 0) else 0.1)
    assert heading or (hits[0].a, hits[0].b) == (truck, world.find("wall"))


@pytest.mark.parametrize("stagger", [0, 0.3])
def test_open_wheels_touch_side_to_side_and_keep_momentum(stagger):
    world, hits = jounce.World(level(), gravity=0), []
    world.on(Collision, hits.append)
    one = world.get(world.spawn(OPEN_WHEELER, (0, 0, 5), velocity=(0, 3, 0)), Body)
    other = world.get(world.spawn(OPEN_WHEELER, (stagger, 3, 5)), Body)

    closest = min(trace(world, 0.5, lambda: other.position.y - one.position.y))

    assert closest == approx(2 * 0.9 + 0.22, abs=0.02)
    assert one.velocity.y + other.velocity.y == approx(3)
    assert other.velocity.y == approx(1.5, rel=0.15)
    assert (hits[0].a, hits[0].b) == (one.entity, other.entity)


def test_an_open_wheel_meets_a_covered_one_under_its_body():
    world = jounce.World(level(), gravity=0)
    sedan = world.get(world.spawn("sedan", (0, 3, 5.9)), Body)
    low = world.get(world.spawn(OPEN_WHEELER, (0, 0, 5), velocity=(0, 3, 0)), Body)
    hits = []
    world.on(Collision, hits.append)

    world.step(90)

    assert hits and low.velocity.y < 2.5 and sedan.velocity.y > 0.3


def test_a_front_wheel_climbs_the_rear_wheel_that_it_runs_into():
    world, ahead = start(OPEN_WHEELER, level(), position=(4, 1.8), speed=25)
    body = world.get(world.spawn(OPEN_WHEELER, (0, 0), velocity=(33, 0, 0)), Body)
    before = body.position.z

    highest = max(trace(world, 0.6, lambda: body.position.z))

    assert highest > before + 0.2
    assert world.get(ahead, Body).velocity.x > 25


def test_the_edge_of_a_tread_meets_a_post_that_its_middle_would_miss():
    post = thing((5, 0.96, 1), Collider={"cylinder": [0.04, 2]})
    world, car = start(OPEN_WHEELER, level(post=post), speed=3)

    body = drive(world, car, 3)

    assert body.position.x < 5 - 1.3


def test_a_wheel_stands_on_a_ledge_that_is_under_only_part_of_its_tread():
    ledge = thing((0, 1.92, 0.05), Collider={"box": [20, 2, 0.1]})
    world, car = start(OPEN_WHEELER, level(ledge=ledge), position=(0, 0, 0.56))
    body = drive(world, car, 3, brake=1)

    hubs = [body.position + body.orientation.rotate(w.center()) for w in world.children(car, Wheel)]

    assert [hub.z for hub in hubs] == approx(
        [0.43 if hub.y > 0 else 0.33 for hub in hubs], abs=0.01
    )
    assert body.velocity.length() < 0.01


@pytest.mark.parametrize(
    ("scale", "aside", "heading", "speed", "rate"),
    [
        (0.087, 0.95, 0, 5, 120),
        (0.087, 0.99, 1.6, 10, 120),
        (0.087, 1.21, 0.29, 10, 60),
        (0.03, 0.95, 0.5, 5, 120),
        (0.05, 1.21, 2.58, 5, 120),
        (0.05, 0.85, 0.69, 5, 240),
        (0.15, 1.29, 2.07, 10, 60),
    ],
)
def test_a_toy_car_under_the_edge_of_a_trucks_tread_is_not_shot_out(
    scale, aside, heading, speed, rate
):
    world, _ = start("truck", speed=speed, rate=rate)
    toy = world.get(world.spawn({"extends": "sedan", "scale": scale}, (8, aside), heading), Body)

    # The top of a tire goes at twice the truck's speed.
    assert max(trace(world, 15 / speed, lambda: toy.velocity.length())) < 2.5 * speed


def test_a_sidewall_stops_its_body_at_a_wall():
    body = Body(mass=100, inertia=(1e4, 1e4, 1e4), position=(0, 0, 0), velocity=(0, 2, 0))
    rig = Rig(body, [Wheel(radius=0.3, width=0.2), Tire()])
    rig.add(Collider(box=(4, 1, 4), friction=0), Mount(position=(0, 0.6, 0)))

    rig.run(free_wheel, collide_wheels)

    assert rig.force(body).y * DT == approx(-100 * 2 * 1.1, rel=0.01)
