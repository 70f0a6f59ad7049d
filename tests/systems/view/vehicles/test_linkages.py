import numpy as np
from pytest import approx

from cars import cart
from jounce.components import MacPherson, Wheel
from jounce.engine.render.arrays import rotate
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.poses import Poses
from jounce.systems.view.vehicles.linkages import linkage_instances
from rigs import drive, start


def rods(world):
    """The outer and the inner end of each rod."""
    _, rows = linkage_instances(world, MeshCache()).batches(Poses(world, 1.0))[0]
    spans = [rotate(row["rotation"], row["scale"] * (0, 0, 1)) for row in rows]
    return np.array([(r["position"], r["position"] + s) for r, s in zip(rows, spans, strict=True)])


def test_links_start_at_their_hardpoints_and_keep_their_lengths_in_a_bend():
    world, car = start(cart({"MacPherson": {}}, {"SolidAxle": {"pivot": [1, -0.3, 0]}}), speed=12)
    body, at_rest = drive(world, car, 0), rods(world)
    x, y, z = world.children(car, MacPherson)[0].lower_front
    for side in (1, -1):
        pivot = np.add(body.origin(), (1.3 + x, side * (0.8 + y), z - 0.45))
        assert np.linalg.norm(at_rest[:, 1] - pivot, axis=1).min() == approx(0, abs=1e-9)

    drive(world, car, 1, steer=0.4)

    assert abs(world.children(car, Wheel)[0].travel) > 0.04
    lengths = [np.linalg.norm(each[:, 1] - each[:, 0], axis=1) for each in (at_rest, rods(world))]
    assert lengths[1][:14] == approx(lengths[0][:14], abs=5e-4)


def test_a_plain_car_has_none():
    assert linkage_instances(world := start()[0], MeshCache()).batches(Poses(world, 1.0)) == []
