"""The stock 3D picture of a world, drawn into any pyglet window."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, TypeVar

from PIL import Image

from jounce.apps.common.clock import StepClock
from jounce.components import Body
from jounce.engine.compiler.routines import compile_routines
from jounce.engine.errors import hint
from jounce.engine.render.camera import Camera
from jounce.engine.render.display.window import is_software
from jounce.engine.render.renderer import Renderer
from jounce.engine.render.settings import DAY, DUSK, HIGH, LOW, NIGHT
from jounce.systems.view.audio.soundscape import Soundscape
from jounce.systems.view.cameras import CameraTarget, ChaseCamera
from jounce.systems.view.effects.requests import emit_requested
from jounce.systems.view.poses import Poses
from jounce.systems.view.world_view import WorldView

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

T = TypeVar("T")

QUALITIES = {"auto": None, "low": LOW, "high": HIGH}
SKIES = {"day": DAY, "dusk": DUSK, "night": NIGHT}


class Picture:
    """Draws the world of a `StepClock` into a pyglet window of your own, with its effects.

    It is what `Window` draws, without the gauges or the keys, and it never steps the world. The
    window needs OpenGL 3.3 or later. `quality` is "auto", "low" or "high", and `sky` is "day",
    "dusk" or "night". With `sound`, the world is heard too.
    """

    def __init__(
        self,
        window: BaseWindow,
        clock: StepClock,
        *,
        quality: str = "auto",
        sky: str = "day",
        sound: bool = False,
    ) -> None:
        self._sky, settings = _chosen(sky, SKIES), _chosen(quality, QUALITIES)
        compile_routines()
        self._window, self._is_open = window, True
        self._renderer = Renderer(window, settings)
        self.soundscape = Soundscape(clock.world, audible=sound)
        self._begin(clock)

    def draw(self, camera: Camera | int, viewport: tuple[int, int, int, int] | None = None) -> None:
        """Draw what a `Camera` sees; or, given a body's entity, chase that from behind.

        It fills the bound framebuffer, or a `viewport` of (x, y, width, height) in its pixels. A
        negative width runs leftward from x, as a mirror image. It writes no depth there, and leaves
        OpenGL's state as it was, apart from uniform-buffer binding 35.
        """
        poses = Poses(self._clock.world, self._clock.blend)
        if not isinstance(camera, Camera):
            camera = self._chase_camera(camera, poses)
        self.draw_view(camera, poses, viewport)
        self.listen([camera], poses)

    def draw_view(
        self, camera: Camera, poses: Poses, viewport: tuple[int, int, int, int] | None
    ) -> None:
        """Draw one of a frame's views, without the sound."""
        self._view.draw(self._renderer, camera, poses, self._sky, viewport)

    def listen(self, cameras: Sequence[Camera], poses: Poses) -> None:
        """Play a frame's sound, once it has been drawn, as it is heard at some cameras."""
        self._view.sound(self.soundscape, cameras, poses)

    def show(self, clock: StepClock) -> None:
        """Change to the world of another clock."""
        self._view.close()
        self.soundscape.show(clock.world)
        self._begin(clock)

    def set(self, *, quality: str | None = None, sky: str | None = None) -> None:
        """Change the `quality` or the `sky`, to one of those that a new picture takes."""
        if sky is not None:
            self._sky = _chosen(sky, SKIES)
        if quality is not None:
            self._window.switch_to()
            settings = _chosen(quality, QUALITIES) or (LOW if is_software() else HIGH)
            if settings != self._renderer.quality:
                self._renderer.quality = settings

    @property
    def is_night(self) -> bool:
        """Whether the sky is that of night."""
        return self._sky is NIGHT

    def particles(
        self,
        kind: str,
        at: Sequence[float] | int,
        *,
        count: int | None = None,
        size: float = 1.0,
        color: str | None = None,
        velocity: Sequence[float] = (0.0, 0.0, 0.0),
    ) -> None:
        """Show a burst of particles, as `Window.particles` does."""
        world, particles = self._clock.world, self._view.particles
        emit_requested(world, particles, kind, at, count, size, color, velocity)

    def screenshot(self) -> Image.Image:
        """A Pillow image of all that has been drawn in the window. Take it before flipping."""
        return self._renderer.screenshot()

    def close(self) -> None:
        """Stop the sound and the handlers of the world's events, and free the graphics memory."""
        self._view.close()
        self.soundscape.close()
        if self._is_open and self._window.context:  # A closed window has freed it all.
            self._renderer.close()
        self._is_open = False

    def _begin(self, clock: StepClock) -> None:
        self._clock, self._view = clock, WorldView(clock.world)
        self._chase, self._time = ChaseCamera(clock.world), clock.world.time

    def _chase_camera(self, entity: int, poses: Poses) -> Camera:
        body = self._clock.world.get(entity, Body)
        elapsed, self._time = max(poses.time - self._time, 0.0), poses.time
        target = CameraTarget(*poses.of(body), body.whole_radius(), body.velocity.length(), entity)
        return self._chase.update(target, elapsed)


def check_choices(quality: str, sky: str) -> None:
    """Raise `ValueError` for a quality or a sky that a `Picture` would refuse."""
    _chosen(quality, QUALITIES)
    _chosen(sky, SKIES)


def _chosen(choice: str, known: Mapping[str, T]) -> T:
    if choice not in known:
        raise ValueError(f"unknown choice {choice!r}; {hint(choice, known)}")
    return known[choice]
