"""Fixtures shared by every test."""

import gc
import os

import pytest


def pytest_collection_finish():
    """Cut the time that goes to garbage collection, which would be a tenth of the whole."""
    gc.freeze()  # The modules and the tests all stay.
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def opengl():
    """A hidden 320×240 window that needs no display. Skips without OpenGL, except in CI."""
    from jounce.engine.render.display.window import OpenGLUnavailableError, open_window
    from jounce.engine.render.opengl.render_targets import WindowRenderTarget

    try:
        window = open_window(320, 240, headless=True)
    except OpenGLUnavailableError as error:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(str(error))
    WindowRenderTarget(window).bind()
    yield window
    window.close()
