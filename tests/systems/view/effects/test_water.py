import numpy as np
from pytest import approx

import jounce
from jounce import Vec3
from jounce.components import Body, Controls, Water
from jounce.engine.render.camera import Camera
from jounce.engine.render.instances import instances
from jounce.engine.render.meshes import shapes
from jounce.engine.render.renderer import Renderer
from jounce.engine.render.settings import LOW
from jounce.systems.view.effects.particles import Particles
from jounce.systems.view.effects.water import Waters
from jounce.systems.view.poses import Poses
from rigs import drive, sea, start, thing


def frame(world, waters, blend=1.0):
    poses = Poses(world, blend)
    poses.eye = Vec3(0.0, 0.0, 5.0)
    return waters.surfaces(poses)[0]


def test_a_frame_between_steps_has_the_waves_of_that_moment():
    world = jounce.World(sea(waves=1, current=[1, 2, 0], wave_heading="1 rad"))
    world.step(500)
    before = world.get(world.find("sea"), Water).height_at(Vec3(7, -3, 0))
    world.step()
    assert frame(world, Waters(world, Particles()), 0.0).height_at(7, -3) == approx(before)


def test_the_waves_that_are_drawn_are_the_waves_that_push(opengl):
    """A red post shows down to the surface, far from the origin too."""
    world = jounce.World({"children": {"sea": thing((5e6, 0, 2), Water={"waves": 2})}})
    water, renderer, seen, true = world.get(world.find("sea"), Water), Renderer(opengl, LOW), [], []
    post = shapes.box((0.01, 1, 20)).coloured((1, 0, 0)), instances((5e6, 0, 0))
    camera = Camera(position=(5e6 - 6, 0, 6), target=(5e6, 0, 2))
    for _ in range(8):
        world.step(190)
        renderer.draw(camera, [post], waters=[frame(world, Waters(world, Particles()))])
        column = np.asarray(renderer.screenshot())[:, 160].astype(int)
        y = 1 - 2 * (column[:, 2] < 25).sum() / len(column)
        ray = camera.rays(4 / 3).T @ (0, y, 1)
        seen.append(6 + 6 * ray[2] / ray[0])
        true.append(water.height_at(Vec3(5e6, 0, 0)))
    renderer.close()
    assert np.ptp(true) > 0.5
    assert seen == approx(true, abs=0.08)


def test_a_boat_leaves_a_wake_that_spreads_and_fades():
    world, boat = start("speedboat", sea())
    waters = Waters(world, particles := Particles())

    def run(seconds):
        for _ in range(seconds * 10):
            world.step(12)
            foam = frame(world, waters).foam
        return foam

    assert len(run(1)) == 0
    world.get(boat, Controls).throttle = 1
    behind, aside = (run(8)[:, :2] - world.get(boat, Body).position[:2]).T
    assert behind.max() < 2 and behind.min() < -40 and particles.emitted
    assert abs(aside[behind < -30]).max() > 2 * abs(aside[behind > -5]).max()
    world.despawn(boat)
    assert len(run(7)) == 0


def test_a_single_picture_of_a_boat_under_way_has_its_wake():
    world, boat = start("speedboat", sea())
    body = drive(world, boat, 8, throttle=1)
    assert frame(world, Waters(world, Particles())).foam[:, 0].min() < body.position.x - 40
