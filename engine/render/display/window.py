"""Opens a window that the renderer can draw in, or says why none can be had."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

import pyglet

from jounce.engine.render.display import cocoa

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

OLDEST_OPENGL = (3, 3)
SOFTWARE_DRIVERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render")


class OpenGLUnavailableError(RuntimeError):
    """OpenGL is missing or too old. The message says what to install."""

    def __init__(self, reason: str, headless: bool) -> None:
        if sys.platform != "linux":
            remedy = "Install the current driver for your graphics card."
        elif headless:
            remedy = "On Debian or Ubuntu: apt install libegl1 libgl1 libgl1-mesa-dri"
        else:
            remedy = (
                "It needs a display (or xvfb-run) and, on Debian or Ubuntu: "
                "apt install libgl1 libgl1-mesa-dri libxrender1 libfontconfig1"
            )
        version = ".".join(map(str, OLDEST_OPENGL))
        super().__init__(f"jounce cannot draw without OpenGL {version} ({reason}). {remedy}")


def open_window(
    width: int = 1280, height: int = 720, title: str = "jounce", *, headless: bool = False
) -> BaseWindow:
    """Open a resizable window, or with `headless` a hidden surface that needs no display.

    On Linux that surface is EGL's, and pyglet settles on EGL or X when it first loads OpenGL. So
    call this before importing `pyglet.window`, `pyglet.text` or the like, and use only one kind in
    a process. Windows and macOS have no EGL, and there it is a window that is never shown.
    """
    egl = pyglet.options.headless = headless and sys.platform == "linux"
    hidden = headless and not egl
    if hidden:  # On a Retina display a window's size is in points, but a picture's is in pixels.
        pyglet.options.dpi_scaling = "real"
    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = False
    major, minor = OLDEST_OPENGL
    # `SceneRenderTarget` wants 8 bits a colour. Asked for those, EGL gives the deepest that it has.
    colour: dict[str, Any] = {"buffer_size": 24} if egl else {"red_size": 8}
    try:
        if sys.platform == "darwin":
            cocoa.prepare()
        config = pyglet.gl.Config(  # type: ignore[abstract]  # replaced per platform on import
            major_version=major,
            minor_version=minor,
            forward_compatible=True,
            double_buffer=True,
            **colour,
        )
        window: BaseWindow = pyglet.window.Window(
            width, height, title, resizable=True, visible=not hidden, vsync=True, config=config
        )
    except Exception as error:  # pyglet's failures share no base class, and differ by platform
        raise OpenGLUnavailableError(str(error) or type(error).__name__, headless) from error
    return window


def is_software() -> bool:
    """Whether the current window's OpenGL runs on the processor."""
    driver = pyglet.gl.gl_info.get_renderer().lower()
    return any(name in driver for name in SOFTWARE_DRIVERS)
