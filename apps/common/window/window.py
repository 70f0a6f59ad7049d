"""`Window`: the public face of a display, an interface, an input router and a session."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Sequence

from PIL import Image

from jounce.apps.common.input.bindings import action_named, load_bindings
from jounce.apps.common.input.buffer import InputBuffer
from jounce.apps.common.input.keymap import Keymap
from jounce.apps.common.picture import Picture, check_choices
from jounce.apps.common.session import Session
from jounce.apps.common.window.display import Display
from jounce.apps.common.window.input_router import InputRouter
from jounce.apps.common.window.interface import Interface
from jounce.apps.common.window.overlay_calls import OverlayCalls
from jounce.apps.common.window.sound_calls import SoundCalls
from jounce.engine.assets.blueprints.loader import Source
from jounce.engine.compiler.routines import compile_routines
from jounce.engine.render.display.window import open_window
from jounce.systems.view.poses import Poses
from jounce.world import World


class Window(OverlayCalls, SoundCalls):
    """A window that shows a world and steps it, with a player at the keys, mouse or gamepad.

    `drive` is the vehicle or pawn that the player works. With none, the camera orbits all the
    bodies. `quality` is "auto", "low" or "high", and `sky` is "day", "dusk" or "night". `bindings`
    is a YAML file of keys to change. A `headless` window needs no display, for screenshots.

    The world takes fixed steps whatever the frame rate, and is drawn between its last two. The
    window writes a control only when the player changes it, so code can drive too.
    """

    _is_silent = False

    def __init__(
        self,
        world: World,
        drive: int | None = None,
        *,
        title: str = "jounce",
        size: tuple[int, int] = (1280, 720),
        quality: str = "auto",
        sky: str = "day",
        bindings: str | os.PathLike[str] | None = None,
        headless: bool = False,
    ) -> None:
        check_choices(quality, sky)  # Before a window opens.
        self._session = session = self._new_session(world, drive, InputBuffer())
        self._end_time = math.inf
        session.prepare()  # Compile now, rather than behind a frozen window.
        compile_routines()
        native = open_window(*size, title, headless=headless)
        try:
            self._keymap = Keymap(load_bindings(bindings))
        except ValueError:
            native.close()
            raise
        sound = not (headless or self._is_silent)
        picture = Picture(native, session.clock, quality=quality, sky=sky, sound=sound)
        self._interface = Interface(native, self._keymap, session)
        self._input = InputRouter(native, self._keymap, self._interface, session, self.stop)
        self._display = Display(native, picture)
        if not headless:
            self._input.gamepads.watch()

    @property
    def drive(self) -> int | None:
        """The vehicle or pawn that the player works and the camera follows. Assign to change it.

        It is None once that entity has been despawned. To assign one that has neither a `Chassis`
        nor a `Pawn` raises `ValueError`.
        """
        player = self._session.player
        return player.entity if player else None

    @drive.setter
    def drive(self, entity: int | None) -> None:
        self._session.play_as(entity)

    def show(self, world: World, drive: int | None = None) -> None:
        """Change to another world, and to a vehicle or pawn in it. A handler may call this.

        Handlers stay, and so does all that is drawn over the scene.
        """
        if self._display.is_running:  # The new world may have systems to compile.
            self.say("Loading…")
            self._draw(0.0)
            self._display.native.flip()
        session = self._new_session(world, drive, self._session.input)
        session.prepare()
        self._end_time += world.time - self._session.world.time
        self._interface.show(session)
        self._input.show(session)
        self._display.picture.show(session.clock)
        self._session = session

    def tune(self, vehicle: int, source: Source) -> None:
        """Reload a vehicle whenever one of its files is saved, and offer the tuning panel for it.

        `source` is the stock name, path or dict that it was spawned from. The panel works on the
        vehicle while the player is in it. This lasts until the next `show`.
        """
        self._interface.tuning.offer().reloader.add(vehicle, source)

    def tune_level(self, level: Source) -> None:
        """Do as `tune` does for each vehicle that a level placed, given that level's source."""
        self._interface.tuning.offer().reloader.add_level(level)

    def set_picture(self, *, quality: str | None = None, sky: str | None = None) -> None:
        """Change the `quality` or the `sky`, to one of those that a new window takes."""
        self._display.picture.set(quality=quality, sky=sky)

    def say(self, message: object) -> None:
        """Show a line of plain text for a moment, in place of the last."""
        self._session.say(str(message))

    def on_key(self, key: str, handler: Callable[[], object]) -> None:
        """Call a function, between steps, when a key is pressed. The key loses its stock action.

        `key` is a name such as "H", "SPACE", "MOUSE_RIGHT" or "PAD_A", or `ValueError` is raised.
        A key may have several handlers.
        """
        self._keymap.on_key(key, handler)

    def on_action(self, action: str, handler: Callable[[], object] | None) -> None:
        """Call a function in place of a bound action, such as "restart". None undoes that.

        "next_vehicle" and "menu" do nothing until they are handled. An action that the bindings
        cannot name raises `ValueError`.
        """
        self._keymap.on_action(action, handler)

    def key_for(self, action: str) -> str:
        """The name of an action's first key, to show in a prompt; or "" if it has none."""
        return self._keymap.first_key(action_named(action))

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
        """Show a burst of "smoke", "dust", "fire", "sparks", "splash", "confetti" or "explosion".

        It starts `at` a point (x, y, z) or an entity, from a source about `size` metres across that
        moves at `velocity`. `count` and `color` replace the kind's own. It is only drawn: no
        snapshot, replay or other machine has it. A bad argument raises `ValueError`.
        """
        picture = self._display.picture
        picture.particles(kind, at, count=count, size=size, color=color, velocity=velocity)

    def run(self, seconds: float = math.inf, *, close: bool = True) -> None:
        """Play until the player quits, `stop` is called, or so many simulated seconds pass.

        The window then closes, unless `close` is false. pyglet's clock runs too, between frames.
        An exception in a handler ends the run, and is raised from here.
        """
        self._end_time = self._session.world.time + seconds

        def frame(elapsed: float) -> bool:
            if self._session.has_reached(self._end_time):
                return False
            self._frame(elapsed)
            return True

        try:
            self._display.run(frame)
        finally:
            if close:
                self.close()

    def stop(self) -> None:
        """Make `run` return, before the next frame."""
        self._display.is_running = False

    def screenshot(self) -> Image.Image:
        """A Pillow image of the world as it is now, with all that is drawn over it."""
        self._draw(0.0)
        return self._display.picture.screenshot()

    def close(self) -> None:
        """Close a window that `run` left open, or that never ran. The world can still be used."""
        self._interface.tuning.close()
        self._input.gamepads.close()
        self._display.close()

    def _new_session(self, world: World, drive: int | None, buffer: InputBuffer) -> Session:
        """Make the session. Replays, network play and training each pass time in their own way."""
        return Session(world, drive, buffer)

    def _frame(self, elapsed: float) -> None:
        """Take the input, then the steps that so many real seconds call for, and show a frame."""
        self._input.poll()
        self._interface.tuning.update()
        if not self._interface.menu_screen.holds_game:
            self._session.advance(elapsed, self._end_time)
        self._draw(elapsed)
        self._display.native.flip()

    def _draw(self, elapsed: float) -> None:
        session = self._session
        session.prepare()  # Takes up what has been tuned, even while paused.
        poses = Poses(session.world, session.clock.blend)
        camera = session.camera(poses, elapsed)
        self._display.draw_scene(camera)
        self._interface.draw(camera, poses)
