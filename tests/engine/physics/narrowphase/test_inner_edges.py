"""Surfaces that are made of pieces feel whole."""

import itertools
import math

import numpy as np
import pytest

import jounce
from jounce import Vec3
from jounce.components import Body
from rigs import WEDGE, thing, trace

G = 9.81
SLICK = {"friction": 0, "bounce": 0}
KINDS = ["mesh", "boxes", "hulls"]
RIDERS = {
    "box": {"box": [1, 1, 1]},
    "plank": {"box": [2.5, 1, 0.2]},
    "pea": {"sphere": 0.05},
    "puck": {"cylinder": [0.5, 0.3]},
    "wedge": {"hull": WEDGE},
}


def rider(name):
    return thing(Body={"mass": 30}, Collider=RIDERS[name] | SLICK) if name in RIDERS else name


def track(kind, line):
    """A level of facets between some points (x, z)."""
    if kind == "mesh":
        vertices = [[x, y, z] for x, z in line for y in (-6, 6)]
        triangles = [[n, n + 1, n + 2] for n in range(len(vertices) - 2)]
        mesh = {"vertices": vertices, "triangles": triangles}
        return {"children": {"track": thing(Collider={"mesh": mesh} | SLICK)}}
    slabs = {}
    for n, ((x0, z0), (x1, z1)) in enumerate(itertools.pairwise(line)):
        slope, size = math.atan2(z1 - z0, x1 - x0), [math.hypot(x1 - x0, z1 - z0), 12, 0.5]
        x, z = (x0 + x1) / 2 + math.sin(slope) / 4, (z0 + z1) / 2 - math.cos(slope) / 4
        corners = list(itertools.product(*((-each / 2, each / 2) for each in size)))
        shape = {"box": size} if kind == "boxes" else {"hull": corners}
        slabs[f"slab{n}"] = thing((x, 0, z), (0, -slope, 0), Collider=shape | SLICK)
    return {"children": slabs}


def kept(world, name, speed, is_through):
    """The share of its speed that a rider keeps, with what it has turned into height."""
    entity = world.spawn(rider(name), (-5, 0), velocity=(speed, 0, 0))
    body, end = world.get(entity, Body), world.time + 2
    start = body.position.z
    while not is_through(body.position) and world.time < end:
        world.step()
    share = math.sqrt(body.velocity.length() ** 2 + 2 * G * max(body.position.z - start, 0)) / speed
    world.despawn(entity)
    return share


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("facets", "speed", "rate", "least"),
    [(24, 25, 120, 0.88), (60, 25, 120, 0.88), (24, 25, 30, 0.75)],
)
def test_a_quarter_pipe_does_not_snag(kind, facets, speed, rate, least):
    # n dead turns keep cos(90° / n)ⁿ: 95 % for 24. At 30 steps a second there are only nine.
    arc = [(5 * math.sin(a), 5 - 5 * math.cos(a)) for a in np.linspace(0, math.pi / 2, facets + 1)]
    world = jounce.World(track(kind, [(-20, 0), *arc, (5, 25)]), rate=rate)
    shares = {name: kept(world, name, speed, lambda at: at.z > 5) for name in [*RIDERS, "sedan"]}
    assert min(shares.values()) > least, shares


@pytest.mark.parametrize(("rate", "least"), [(30, 0.65), (60, 0.78), (120, 0.85)])
@pytest.mark.parametrize("columns", [2, 31])
def test_a_quarter_pipe_of_small_triangles_does_not_snag_what_sinks_into_it(columns, rate, least):
    arc = [(5 * math.sin(a), 5 - 5 * math.cos(a)) for a in np.linspace(0, math.pi / 2, 25)]
    line, ys = [(-20, 0), *arc, (5, 25)], np.linspace(-6, 6, columns).tolist()
    firsts = [n for n in range((len(line) - 1) * columns) if (n + 1) % columns]
    halves = (1, columns + 1), (columns + 1, columns)
    mesh = {
        "vertices": [[x, y, z] for x, z in line for y in ys],
        "triangles": [[n, n + a, n + b] for n in firsts for a, b in halves],
    }
    world = jounce.World({"children": {"pipe": thing(Collider={"mesh": mesh} | SLICK)}}, rate=rate)
    runs = itertools.product(["plank", "sedan"], [15, 20, 22, 27, 30])
    shares = {run: kept(world, *run, lambda at: at.z > 5) for run in runs}
    assert min(shares.values()) > least, shares


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("speed", [10, 40])
def test_the_crest_of_a_bump_does_not_snag(kind, speed):
    world = jounce.World(track(kind, [(-20, 0), (0, 0), (0.5, 0.05), (1, 0.05), (1.5, 0), (99, 0)]))
    shares = {name: kept(world, name, speed, lambda at: at.x > 3) for name in RIDERS}
    assert min(shares.values()) > 0.97, shares


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", RIDERS)
@pytest.mark.parametrize(("speed", "drop"), [(0.2, 0), (4, 3)], ids=["creeping", "landing"])
def test_a_floor_of_tiles_is_as_one_piece(kind, name, speed, drop):
    world = jounce.World(track(kind, [(n / 4, 0) for n in range(-8, 48)]))
    body = world.get(world.spawn(rider(name), (0.01, 0), velocity=(speed, 0, 0)), Body)
    body.position += Vec3(0, 0, drop)
    world.step(240)
    assert body.velocity == pytest.approx((speed, 0, 0), abs=0.01)


@pytest.mark.parametrize("name", RIDERS)
def test_a_bowl_does_not_snag(name):
    x, y = np.meshgrid(*[np.linspace(-7, 7, 57)] * 2)
    vertices = np.column_stack([x.ravel(), y.ravel(), (x * x + y * y).ravel() / 16])
    firsts = [row * 57 + column for row in range(56) for column in range(56)]
    triangles = [[n, n + a, n + b] for n in firsts for a, b in ((1, 58), (58, 57))]
    bowl = thing(Collider={"mesh": {"vertices": vertices, "triangles": triangles}} | SLICK)
    world = jounce.World({"children": {"bowl": bowl}})
    body = world.get(world.spawn(rider(name), (0.1, 0.2), 0.4, velocity=(5, 3, 0)), Body)
    body.position += Vec3(0, 0, 0.06)
    energies = trace(world, 3, lambda: body.velocity.length() ** 2 / 2 + G * body.position.z)
    assert min(energies) > energies[0] - 0.2 * 17


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("name", ["box", "puck", "wedge"])
def test_a_real_step_still_stops_what_slides_into_it(kind, name):
    world = jounce.World(track(kind, [(-20, 0), (0, 0), (0, 0.05), (0.6, 0.05), (20, 0.05)]))
    body = world.get(world.spawn(rider(name), (-2, 0), velocity=(1, 0, 0)), Body)
    world.step(360)
    assert body.position.x < 0
