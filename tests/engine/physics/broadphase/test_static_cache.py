import numpy as np

import jounce
from jounce import Ground
from jounce.components import Body
from rigs import level, thing


def balls_among_posts():
    random = np.random.default_rng(3)
    places = random.uniform(-12, 12, (60, 2)).tolist()
    posts = [thing((x, y, 1), Collider={"box": [0.6, 0.6, 2]}) for x, y in places]
    world = jounce.World(level(**{f"post {n}": post for n, post in enumerate(posts)}))
    for _ in range(12):
        velocity = (*random.normal(0, 8, 2), 0)
        world.spawn("ball", (*random.uniform(-12, 12, 2), 0), velocity=velocity)
    return world


def test_the_caches_change_nothing():
    cached, uncached = balls_among_posts(), balls_among_posts()
    headings = np.sign(cached.table(Body)["velocity"][:, :2])
    for _ in range(360):
        uncached.service(Ground).static_caches.clear()
        uncached.step()
    cached.step(360)
    assert np.array_equal(cached.table(Body)["position"], uncached.table(Body)["position"])
    assert (np.sign(cached.table(Body)["velocity"][:, :2]) != headings).any(), "none hit a post"


def test_a_collider_that_appears_inside_a_cached_sphere_is_met():
    world = jounce.World("flat")
    body = world.get(world.spawn("crate", (0, 0, 3)), Body)
    world.step(2)
    top = body.position.z - body.extent.z - 0.05
    world.spawn(thing((0, 0, 0), Collider={"box": [4, 4, 0.2]}), (0, 0, top - 0.1))
    world.step(120)
    assert body.position.z > top
