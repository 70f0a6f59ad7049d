"""Fixtures shared by every test."""

import gc
import os

import pytest


def pytest_collection_finish():
    """Spare the garbage collector the modules and the thousands of tests, which all stay."""
    gc.freeze()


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
