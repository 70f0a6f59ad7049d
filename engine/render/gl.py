"""pyglet's OpenGL, which must not load before a window has opened.

pyglet's own lazy module looks a name up afresh on each use, at more than the cost of most calls.
"""

from typing import Any

import pyglet


def __getattr__(name: str) -> Any:
    if name.startswith("_"):  # Python is only asking whether this is a package, or the like.
        raise AttributeError(name)
    return globals().setdefault(name, getattr(pyglet.gl, name))
