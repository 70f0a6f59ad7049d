"""Casts and overlaps, against distances that are worked out here for every shape of a scene."""

import itertools
import math

import numpy as np
import pytest
from pytest import approx

import jounce
from jounce import Component, Entity, Ground, Phase, Vec3, state, system, testing
from jounce.components import Body, Collider, Heightfield, Mount, Plane
from jounce.engine.math import from_angles
from rigs import level, thing

TETRAHEDRON = np.array([[0, 0, 0], [2, 0, 0], [0, 2, 0], [0, 0, 2.0]])
FACES = np.array([[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])


def to_triangles(points, triangles):
    """The distance from each point to the nearest of some triangles."""
    p, (a, b, c) = points[:, None], triangles.transpose(1, 0, 2)
    normal = np.cross(b - a, c - a)
    normal /= np.linalg.norm(normal, axis=1, keepdims=True)
    inside, edges = True, []
    for one, other in (a, b), (b, c), (c, a):
        span = other - one
        share = (np.vecdot(p - one, span) / np.vecdot(span, span)).clip(0, 1)
        edges.append(np.linalg.norm(p - one - share[..., None] * span, axis=-1))
        inside &= np.vecdot(np.cross(span, p - one), normal) >= 0
    return np.where(inside, abs(np.vecdot(p - a, normal)), np.min(edges, axis=0)).min(axis=1)


def beyond(*gaps):
    return np.linalg.norm(np.maximum(gaps, 0), axis=0)


def to_hull(p):
    is_inside = (p.min(axis=1) > 0) & (p.sum(axis=1) < 2)
    return np.where(is_inside, 0, to_triangles(p, TETRAHEDRON[FACES]))


def to_capsule(p):
    return beyond(beyond(np.hypot(p[:, 0], p[:, 1]), abs(p[:, 2]) - 1) - 0.5)


SHAPES = [
    ({"box": [3, 1, 2]}, lambda p: beyond(*(abs(p) - (1.5, 0.5, 1)).T)),
    ({"sphere": 1}, lambda p: beyond(np.linalg.norm(p, axis=1) - 1)),
    ({"capsule": [0.5, 3]}, to_capsule),
    ({"cylinder": [1, 2]}, lambda p: beyond(np.hypot(p[:, 0], p[:, 1]) - 1, abs(p[:, 2]) - 1)),
    ({"hull": TETRAHEDRON.tolist()}, to_hull),
    (
        {"mesh": {"vertices": TETRAHEDRON.tolist(), "triangles": FACES.tolist()}},
        lambda p: to_triangles(p, TETRAHEDRON[FACES]),
    ),
]


class Scene:
    """Hills on a plane, with shapes above them. Some are on bodies, which drift and tumble."""

    def __init__(self, seed, count=22):
        self.random = random = np.random.default_rng(seed)
        hills = {"heights": random.uniform(0, 2, (5, 6)).tolist(), "cell_size": 3}
        self.world = world = jounce.World(level(hills=thing(Heightfield=hills)), gravity=0)
        self.shapes = {}
        for index in range(count):
            shape, distance = SHAPES[index % len(SHAPES)]
            moves = index >= count // 2 and "mesh" not in shape
            spec = thing(None, random.uniform(-3, 3, 3).tolist(), Collider=shape)
            spec["components"] += [{"Body": {}}] * moves
            place, velocity = random.uniform((-8, -8, 3), (8, 8, 9)), random.normal(0, 5, 3)
            self.shapes[world.spawn(spec, tuple(place), velocity=tuple(velocity))] = distance

    def distances(self, points, bodies=True):
        """For each entity, how far each point is outside it."""
        world, field = self.world, self.world.all(Heightfield)[0]
        grid = field.vertices()
        a, b, c, d = (
            each.reshape(-1, 3)
            for each in (grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1])
        )
        triangles = np.concatenate([np.stack([a, b, c], 1), np.stack([a, c, d], 1)])
        under = [z < field.sample(x, y).z for x, y, z in points.tolist()]
        found = {
            world.find("ground"): beyond(points[:, 2]),
            field.entity: np.where(under, 0, to_triangles(points, triangles)),
        }
        for entity, distance in self.shapes.items():
            mount = world.get(entity, Mount)
            origin, turn = mount.position, from_angles(mount.rotation)
            if world.has(entity, Body):
                origin, turn = world.get(entity, Body).origin(), world.get(entity, Body).orientation
            if bodies or not world.has(entity, Body):
                axes = np.array([turn.forward(), turn.left(), turn.up()])
                found[entity] = distance((points - origin) @ axes.T)
        return found

    def point(self):
        return self.random.uniform((-11, -11, 0), (11, 11, 10))

    def stir(self):
        self.world.step(10)
        self.random.choice(self.world.all(Body)).position = tuple(self.point())


@pytest.mark.parametrize("seed", range(2))
def test_a_cast_stops_where_the_sphere_first_touches_anything(seed):
    scene, met = Scene(seed), set()
    for turn, (radius, bodies) in enumerate([*itertools.product((0, 0.3, 1.2), (1, 1, 0))] * 9):
        if turn % 20 == 19:
            scene.stir()
        start, end = scene.point(), scene.point() * (1.5, 1.5, 1) - (0, 0, 3)
        hit = scene.world.cast(start, end, bodies=bool(bodies), radius=radius)
        way = (end - start) / math.dist(start, end)
        path = start + np.outer(np.linspace(0, hit.distance, 60), way)
        gaps = scene.distances(np.vstack([path, hit.point]), bodies)
        met.add(hit.entity)
        if hit.distance > 0:
            assert min(each[:-2].min() for each in gaps.values()) > radius
        if not hit.entity:
            assert hit.distance == approx(math.dist(start, end))
        elif hit.distance == 0:
            assert gaps[hit.entity][0] <= radius
        elif radius and gaps[hit.entity][-2] == 0:  # Its centre came in under the hills' edge.
            assert hit.entity == scene.world.find("hills")
            assert max(abs(path[-1, :2]) - (7.5, 6)) == approx(0, abs=1e-6)
        else:
            assert gaps[hit.entity][-2:] == approx([radius, 0], abs=1e-6)
            assert path[-1] - hit.point == approx(np.multiply(hit.normal, radius), abs=1e-6)
    assert len(met) > 10


@pytest.mark.parametrize("seed", range(2))
def test_an_overlap_lists_all_that_is_within_the_radius(seed):
    scene = Scene(seed)
    for radius, bodies in itertools.product((0, 0.4, 2, 6, 500), (True, False)):
        scene.stir()
        points = np.array([scene.point() for _ in range(15)])
        gaps = scene.distances(points, bodies)
        for index, point in enumerate(points):
            wanted = sorted(entity for entity, each in gaps.items() if each[index] <= radius)
            assert scene.world.overlap(point, radius, bodies) == wanted


class Probe(Component):
    start: Vec3 = state()
    end: Vec3 = state()
    met: Entity = state()
    distance: float = state()
    pairs: int = state()
    is_found: bool = state()


@system(Phase.REACT)
def probe(own: Probe, ground: Ground) -> None:
    hit = ground.cast(own.start, own.end, bodies=True, radius=0.3)
    own.met, own.distance, own.pairs = Entity(hit.entity), hit.distance, 0
    own.is_found = hit.entity in ground.overlap(hit.point, 0.01)
    for one in ground.overlap(own.start, 3):  # The outer list outlasts the inner ones.
        own.pairs += one * len(ground.overlap(own.end, 3))


@pytest.mark.slow
def test_a_compiled_system_finds_the_same_with_or_without_a_tree_of_bodies(recwarn):
    scene = Scene(5, count=110)
    world = scene.world
    world.add_system(probe)
    for _ in range(30):
        own = Probe(start=tuple(scene.point()), end=tuple(scene.point()))
        world.attach(world.spawn({"components": []}), own)
    for steps in 1, 12:
        world.step(steps)
        for own in world.all(Probe):
            hit = world.cast(own.start, own.end, bodies=True, radius=0.3)
            assert (own.met, own.distance) == (hit.entity, hit.distance)
            assert own.is_found == bool(hit.entity)
            assert own.pairs == sum(world.overlap(own.start, 3)) * len(world.overlap(own.end, 3))
    assert len(world.service(Ground).body_leaves) == len(world.all(Body))
    assert not recwarn.list


def test_a_body_is_met_at_any_range_asleep_or_just_moved_and_only_if_asked_for():
    world = jounce.World("flat")
    crate = world.spawn("crate", (5000, 0))
    start, end = (0, 0, 0.5), (9000, 0, 0.5)
    assert world.cast(start, end).entity == world.cast(start, end, radius=0.3).entity == 0
    assert world.cast(start, end, bodies=True).distance == approx(4999.5)
    world.step(240)
    assert world.get(crate, Body).asleep
    assert world.cast(start, end, bodies=True, radius=0.3).distance == approx(4999.2)
    world.get(crate, Body).position = (70, 0, 0.5)
    assert world.cast(start, end, bodies=True).distance == approx(69.5)
    world.get(crate, Collider).box = (3, 1, 1)
    assert world.overlap((68.4, 0, 0.5), 0.2) == [crate]
    world.despawn(crate)
    assert world.overlap((70, 0, 0.5), 0.2) == []


def test_queries_pass_through_triggers_and_what_they_ignore():
    box = {"box": [1, 1, 1]}
    world = jounce.World(level(gate=thing((4, 0, 2), Collider=box | {"trigger": True})))
    arm = thing((2, 0, 0), Body={}, Collider=box)
    own = world.spawn(thing(Body={}, Collider=box) | {"children": {"arm": arm}}, (0, 0, 2))
    other = world.spawn("crate", (6, 0, 2))
    assert world.cast((0, 0, 2), (9, 0, 2), bodies=True).entity == own
    assert world.cast((0, 0, 2), (9, 0, 2), bodies=True, ignore=own).entity == other
    assert world.overlap((3, 0, 9), 7, ignore=own) == [other]


@pytest.mark.parametrize("radius", [-1, math.nan, math.inf])
def test_a_radius_that_is_no_size_is_refused(radius):
    world = jounce.World("flat")
    with pytest.raises(ValueError, match="radius"):
        world.cast((0, 0, 1), (0, 0, 0), radius=radius)
    with pytest.raises(ValueError, match="radius"):
        world.overlap((0, 0, 1), radius)


@pytest.mark.parametrize("point", [(0, 0), (0, math.nan, 0), (math.inf, 0, 0), "123", None])
def test_a_point_that_is_no_point_is_refused_by_name(point):
    world = jounce.World()
    with pytest.raises(ValueError, match="`start` must be three finite"):
        world.cast(point, (0, 0, 0))
    with pytest.raises(ValueError, match="`end`"):
        world.cast((0, 0, 0), point)
    with pytest.raises(ValueError, match="`center`"):
        world.overlap(point, 1)


@pytest.mark.parametrize("ignore", [[1], (1, 2), Body(), "crate"])
def test_ignore_is_one_entity(ignore):
    world = jounce.World()
    with pytest.raises(TypeError, match="`ignore` takes one entity"):
        world.cast((0, 0, 1), (0, 0, 0), ignore=ignore)
    with pytest.raises(TypeError, match="`ignore` takes one entity"):
        world.overlap((0, 0, 1), 1, ignore=ignore)


def test_loose_ground_answers_too():
    plane, wall, ball = Plane(), Collider(box=(2, 2, 2)), Collider(sphere=1)
    body = Body(position=(5, 0, 3))
    ground = testing.ground(plane, [wall, Mount(position=(9, 0, 3))], [body, ball])
    assert ground.cast((0, 0, 3), (20, 0, 3)).distance == approx(8)
    assert ground.cast((0, 0, 3), (20, 0, 3), bodies=True, radius=0.5).distance == approx(3.5)
    assert ground.overlap((7, 0, 3), 1.5) == [wall.entity, ball.entity]
    assert ground.overlap((7, 0, 3), 3, ignore=body.entity) == [plane.entity, wall.entity]
    assert Ground(colliders={2: Collider()}).overlap((0, 0, 0), 1) == [2]
