"""`Window`: the public face of a display, an interface, an input router and a session."""

from __future__ import annotations

import math
import os
from collections.abc import Mapping, Sequence

from PIL import Image

from jounce.apps.common.input.bindings import load_bindings
from jounce.apps.common.input.buffer import InputBuffer
from jounce.apps.common.input.keymap import Keymap
from jounce.apps.common.picture import Picture, check_choices
from jounce.apps.common.players.local_player import LocalPlayer, PlayerCalls
from jounce.apps.common.players.roster import Roster
from jounce.apps.common.players.split_screen import aim_cameras, draw_views, ray_through
from jounce.apps.common.session import Session
from jounce.apps.common.window.display import Display
from jounce.apps.common.window.input_calls import InputCalls
from jounce.apps.common.window.input_router import InputRouter
from jounce.apps.common.window.interface import Interface
from jounce.apps.common.window.overlay_calls import OverlayCalls
from jounce.apps.common.window.sound_calls import SoundCalls
from jounce.engine.assets.blueprints.loader import Source
from jounce.engine.compiler.routines import compile_routines
from jounce.engine.math import Quat, Vec3
from jounce.engine.render.display.window import open_window
from jounce.systems.view.camera_director import CameraSource, check_source
from jounce.systems.view.poses import Poses
from jounce.world import World


class Window(PlayerCalls, InputCalls, OverlayCalls, SoundCalls):
    """A window that shows a world and steps it, with a player at the keys, mouse or gamepad.

    `drive` is the vehicle or pawn that the player works. With none, the camera orbits all the
    bodies. `quality` is "auto", "low" or "high", and `sky` is "day", "dusk" or "night". `bindings`
    is a YAML file of keys to change. A `headless` window needs no display, for screenshots.

    `actions` adds the game's own to the bindings, each with its keys: `{"horn": ["H", "PAD_X"]}`.
    `axes` does so for axes: `{"zoom": ["I", "-K", "PAD_RIGHTY"]}`. The file may rebind both.

    The world takes fixed steps whatever the frame rate, and is drawn between its last two. The
    window writes a control only when the player changes it, so code can drive too.
    """

    _is_silent = False
    _is_aiming = False  # A camera's function may ask for the mouse's ray.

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
        actions: Mapping[str, object] | None = None,
        axes: Mapping[str, object] | None = None,
        headless: bool = False,
    ) -> None:
        check_choices(quality, sky)  # Before a window opens.
        self._session = session = self._new_session(world, drive, InputBuffer())
        self._end_time = math.inf
        session.prepare()  # Compile now, rather than behind a frozen window.
        compile_routines()
        native = open_window(*size, title, headless=headless)
        try:
            self._keymap = Keymap(load_bindings(bindings, actions, axes))
        except ValueError:
            native.close()
            raise
        sound = not (headless or self._is_silent)
        picture = Picture(native, session.clock, quality=quality, sky=sky, sound=sound)
        self._display, self._roster = Display(native, picture), Roster(session, self._keymap)
        self._slots, self._mirrors = self._roster.slots, []
        self._interface = Interface(native, session)
        self._input = InputRouter(native, self._roster, self._interface, self.stop)
        self._is_headless, self._frame_handlers = headless, {}
        if not headless:
            self._roster.watch()

    @property
    def players(self) -> list[LocalPlayer]:
        """The players, in the order of their views. There is always a first."""
        return [LocalPlayer(slot, self._roster) for slot in self._slots]

    def add_player(
        self,
        entity: int,
        *,
        device: int | str | None = None,
        keys: Mapping[str, object] | None = None,
        camera: CameraSource = None,
    ) -> LocalPlayer:
        """Split the screen for one more player, up to four, who works a vehicle or a pawn.

        They get the next gamepad, or while there is none a part of the keyboard: the arrows, IJKL
        or the number pad. `device` picks a gamepad by its number from 0, or a gamepad or a wheel by
        part of its name. `keys` gives their keys by action, as a bindings file does. In a window
        with no `drive`, this seats the first player. Raises `ValueError` if it cannot be done.
        """
        check_source(camera)
        player = LocalPlayer(self._roster.add(entity, device, keys), self._roster)
        if camera is not None:
            player.camera = camera
        return player

    def pose(self, entity: int) -> tuple[Vec3, Quat]:
        """The position and rotation at which an entity is drawn, for a camera to follow smoothly.

        It lies between the last two steps, as `StepClock.pose` says.
        """
        return self._session.clock.pose(entity)

    @property
    def mouse(self) -> tuple[float, float]:
        """Where the pointer is, in shares of the window from its bottom left."""
        (x, y), (across, up) = self._input.mouse.position, self._display.native.get_size()
        return x / max(across, 1), y / max(up, 1)

    def mouse_ray(self, length: float = 1000.0) -> tuple[Vec3, Vec3]:
        """The two ends of the ray under the pointer, for `world.cast(*window.mouse_ray())`.

        It goes from the camera of the view that the pointer is in, as that was last drawn.
        """
        if not self._is_aiming and any(each.director.camera is None for each in self._slots):
            self._aim_cameras(0.0)
        return ray_through(self._slots, self._input.mouse.position, length)

    def show(self, world: World, drive: int | None = None) -> None:
        """Change to another world, and to a vehicle or pawn in it. A handler may call this.

        Handlers stay, as do the `camera` and all that is drawn over the scene. Added players go.
        """
        if self._display.is_running:  # The new world may have systems to compile.
            self.say("Loading…")
            self._draw(0.0)
            self._display.native.flip()
        session = self._new_session(world, drive, self._session.input)
        session.prepare()
        self._end_time += world.time - self._session.world.time
        self._interface.show(session)
        self._input.mouse.free()
        self._roster.show(session)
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
        An exception in a handler ends the run, and is raised from here. A headless window also
        stops when a menu holds the game, since nobody could close that.
        """
        self._end_time = self._session.world.time + seconds

        def frame(elapsed: float) -> bool:
            if self._session.has_reached(self._end_time):
                return False
            self._frame(elapsed)
            return not (self._is_headless and self._interface.menu_screen.holds_game)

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
        self._interface.close()
        self._roster.devices.close()
        self._display.close()

    def _new_session(self, world: World, drive: int | None, buffer: InputBuffer) -> Session:
        """Make the session. Replays, network play and training each pass time in their own way."""
        return Session(world, drive, buffer)

    def _frame(self, elapsed: float) -> None:
        """Take the input, then the steps that so many real seconds call for, and show a frame."""
        self._input.poll()
        for handler in tuple(self._frame_handlers.values()):
            handler()
        self._interface.tuning.update()
        if self._display.picture.is_night:
            self._session.light_up()
        before = self._session.world.time
        if not (is_held := self._interface.menu_screen.holds_game):
            self._session.advance(elapsed, self._end_time)
        self._draw(elapsed)
        if is_held or self._session.clock.paused or self._session.world.time != before:
            self._roster.forget_taps()
        self._display.native.flip()

    def _draw(self, elapsed: float) -> None:
        self._session.prepare()  # Takes up what has been tuned, even while paused.
        poses, slots = self._aim_cameras(elapsed), tuple(self._slots)
        mirrors = None if self._interface.is_covered else self._mirrors
        draw_views(slots, mirrors, self._display.target, self._display.picture, poses)
        self._interface.draw(slots, poses)

    def _aim_cameras(self, elapsed: float) -> Poses:
        poses, self._is_aiming = Poses(self._session.world, self._session.clock.blend), True
        try:
            aim_cameras(tuple(self._slots), self._display.native.get_size(), poses, elapsed)
        finally:
            self._is_aiming = False
        return poses
