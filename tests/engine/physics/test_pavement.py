"""Many ribbons on one entity, as a map has them."""

import numpy as np
import pytest
from pytest import approx

import jounce
from jounce.components import Body, Collider, Mount, Pavement, Wheel
from jounce.engine.ecs.storage.store import Hierarchy
from jounce.engine.geometry.ribbons import Ribbon, pave
from jounce.engine.math import Vec3
from jounce.engine.physics.surface import Surface
from jounce.systems import shape_collider


def straight(start, end, half=4.0):
    centers = np.linspace(start, end, 51)
    left = np.cross((0, 0, 1), np.subtract(end, start))
    return Ribbon(centers, np.tile(left / np.linalg.norm(left), (51, 1)), half, half)


def paved(ribbons, level="flat"):
    world = jounce.World(level)
    entity = world.spawn({"components": ["Pavement"]})
    world.get(entity, Pavement).paving = pave(ribbons)
    world.get(entity, Pavement).surface = Surface(grip=0.77)
    world.get(entity, Collider).bounce = 0.1  # So that it is set up again.
    world.step()
    return world, entity


def test_a_pavement_shapes_its_collider():
    collider, pavement = Collider(), Pavement(paving=pave([straight((0, 0, 3), (100, 0, 3))]))
    shape_collider(
        collider,
        Mount(),
        {collider.entity: Hierarchy()},
        pavement=pavement,
    )
    assert (collider.shape, collider.offset, collider.half) == ("mesh", (50, 0, 3), (50, 4, 0))


@pytest.mark.parametrize("far", [0.0, 5e6])
def test_rays_meet_a_twisted_bend_within_a_millimetre(far):
    def at(s, t):
        angle, bank = s / 60, 0.3 * np.sin(s / 25)
        center = np.stack([far + 60 * np.sin(angle), -60 * np.cos(angle), 9 + np.sin(s / 10)], -1)
        left = np.stack(
            [-np.sin(angle) * np.cos(bank), np.cos(angle) * np.cos(bank), np.sin(bank)], -1
        )
        return center + t * left

    rows = np.linspace(0, 100, 61)
    world, entity = paved([Ribbon(at(rows, 0), at(rows, 1) - at(rows, 0), 4 + rows / 50, 4.0)])
    for s, t in np.random.default_rng(0).uniform((0, -3.9), (100, 3.9), (60, 2)):
        point = Vec3(*at(s, t))
        normal = Vec3(*np.cross(at(s + 1e-2, t) - at(s - 1e-2, t), at(s, t + 1) - point)).unit()
        hit = world.cast(point + Vec3(0, 0, 1), point - Vec3(0, 0, 1))
        assert hit.entity == entity
        assert hit.point.z == approx(point.z, abs=1e-3)
        assert hit.normal == approx(normal, abs=4e-3)


def test_ribbons_that_meet_and_overlap_on_a_plane_give_no_bump_and_their_own_grip():
    ends = [(-30, 0, 0), (20, 0, 0)], [(20, 0, 0), (90, 0, 0)], [(0, -30, 0), (30, 30, 0)]
    world, entity = paved([straight(*each) for each in ends])
    car = world.spawn("sedan", (-25, 0), 0, (20, 0, 0))
    world.step(60)
    for _ in range(240):
        world.step()
        for wheel in world.children(car, Wheel):
            assert (wheel.ground, wheel.surface_grip) == (entity, 0.77)
            assert wheel.load == approx(wheel.rest_load, rel=0.05)
    assert world.get(car, Body).position.x > 21
