"""Lamps and headlights, in screenshots."""

import numpy as np
import pytest

import rigs
from jounce.components import Body, Health
from jounce.engine.render.camera import Camera
from jounce.engine.render.settings import DAY, DUSK, LOW
from jounce.systems.view.poses import Poses
from jounce.systems.view.scene.scene import Scene

BEHIND = (-4.2, 0, 0.3), (0, 0, 0.2)
ABOVE = (0, 0, 60), (0, 0, 0)  # X is up in the picture, and a pixel is a quarter of a metre.
AHEAD, BEHIND_IT, TO_THE_LEFT = (70, 160), (170, 160), (120, 110)


@pytest.fixture(scope="module")
def photograph(opengl):
    from jounce.engine.render.renderer import Renderer

    renderer = Renderer(opengl, LOW)

    def take(world, car, view, sky=DUSK):
        scene, poses = Scene(world), Poses(world, 1.0)
        camera = Camera(*np.add(view, world.get(car, Body).position))
        renderer.draw(camera, scene.batches(poses), sky, scene.lights(poses))
        return np.asarray(renderer.screenshot()).astype(int)

    yield take
    renderer.close()


@pytest.mark.parametrize("vehicle", ["sedan", "raider"])
@pytest.mark.parametrize(
    ("controls", "braking", "reversing"),
    [
        ({"throttle": 0.2}, False, False),
        ({"brake": 1}, True, False),
        ({"throttle": -0.3}, False, True),
    ],
    ids=["off", "on", "reverse"],
)
def test_brake_lights(photograph, vehicle, controls, braking, reversing):
    world, car = rigs.start(vehicle)
    rigs.drive(world, car, 0.6, **controls)
    red, green, blue = photograph(world, car, BEHIND)[120:].reshape(-1, 3).T
    assert (((red > 240) & (green < 110)).sum() > 30) == braking
    assert (((red > 240) & (blue > 240)).sum() > 10) == reversing


def gain(photograph, vehicle, sky=DUSK):
    """How much brighter each pixel is, from above, with the lights on."""
    world, car = rigs.start(vehicle)
    dark = photograph(world, car, ABOVE, sky)
    rigs.drive(world, car, 0.02, lights=True)
    return (photograph(world, car, ABOVE, sky) - dark).mean(axis=2)


@pytest.mark.parametrize("vehicle", ["sedan", "raider", "hovercraft"])
def test_headlights_light_the_road_ahead_and_dusk_shows_them_off(photograph, vehicle):
    at_dusk = gain(photograph, vehicle)
    assert at_dusk[AHEAD] > 50 > 3 > abs(at_dusk[BEHIND_IT])
    assert 0 < gain(photograph, vehicle, DAY)[AHEAD] < at_dusk[AHEAD] / 2


def test_a_headlight_shines_from_its_mount_in_place_of_the_built_in_beam(photograph):
    lamp = rigs.thing((0, 0.9, 0.6), (0, "5 deg", "90 deg"), Headlight={})
    brighter = gain(photograph, {"extends": "sedan", "children": {"lamp": lamp}})
    assert brighter[TO_THE_LEFT] > 40 > 3 > abs(brighter[AHEAD])


def test_a_wreck_and_a_trailer_throw_no_beam():
    world, car = rigs.start("raider")
    rigs.drive(world, world.spawn("trailer", (0, 9)), 0, lights=True)
    rigs.drive(world, car, 0.02, lights=True)
    assert len(Scene(world).lights(Poses(world, 1.0))) == 2
    world.get(car, Health).damage = 1000
    world.step()
    assert not len(Scene(world).lights(Poses(world, 1.0)))
