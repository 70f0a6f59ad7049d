"""A way to look at a world."""

import numpy as np
import pyglet
import pytest

import jounce


class Viewer:
    """Draws worlds in one `Picture`, since each new one compiles its shaders."""

    def __init__(self, window):
        self.world = jounce.World()
        self.picture = jounce.Picture(window, jounce.StepClock(self.world), quality="low")

    def __call__(self, world, position, target=(0, 0, 0), sky="day"):
        """The pixels [row][column] that a camera sees. From above, X is up."""
        if world is not self.world:
            self.world = world
            self.picture.show(jounce.StepClock(world))
        self.picture.set(sky=sky)
        self.picture.draw(jounce.Camera(position, target))
        assert pyglet.gl.glGetError() == 0
        return np.asarray(self.picture.screenshot()).astype(int)


@pytest.fixture(scope="session")
def viewer(opengl):
    opengl.switch_to()
    viewer = Viewer(opengl)
    yield viewer
    viewer.picture.close()
