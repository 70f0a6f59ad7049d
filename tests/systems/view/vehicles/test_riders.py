import numpy as np
from pytest import approx

from jounce import Vec3
from jounce.components import Body, Chassis, Rider
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.poses import Poses
from jounce.systems.view.vehicles.riders import BOOT, GLOVE, STAND, RiderInstances
from rigs import drive, start


def figure(world, bike):
    """Where each part that is shown is in the world, by its tag."""
    instances, body = RiderInstances(world, MeshCache()), world.get(bike, Body)
    instances.batches(Poses(world, 1.0))
    return {
        int(part["tag"]): body.position + body.orientation.rotate(Vec3(*part["position"]))
        for part in instances.local
        if np.any(part["scale"])
    }


def test_at_rest_a_foot_is_on_the_ground_and_the_hands_turn_with_the_bars():
    world, bike = start("motorcycle")
    drive(world, bike, 2, steer=1)
    parts, foot = figure(world, bike), world.get(bike, Rider).foot
    assert parts[foot * BOOT].z == approx(0.05, abs=0.03) and parts[-foot * BOOT].z > 0.3
    assert parts[-GLOVE].x - parts[GLOVE].x > 0.15
    drive(world, bike, 3, steer=0, throttle=0.3)
    assert min(each.z for each in figure(world, bike).values()) > 0.3


def test_a_parked_bike_shows_only_its_stand():
    world, bike = start("motorcycle")
    world.get(bike, Chassis).piloted = False
    world.step(10)
    assert list(figure(world, bike)) == [STAND]
