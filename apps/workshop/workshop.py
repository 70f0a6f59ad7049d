"""A window's hot reload and its tuning panel. Only an open panel needs the `tune` extra."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING, Any, Protocol

from jounce import World
from jounce.apps.console import extras
from jounce.apps.console.terminal import UsageError
from jounce.apps.workshop.error_banner import ErrorBanner
from jounce.apps.workshop.hot_reload import HotReloader
from jounce.apps.workshop.telemetry.channels import SPEED, Channel
from jounce.apps.workshop.view_model import PanelModel
from jounce.components import Battery, Engine, Wheel
from jounce.engine.render.camera import Camera
from jounce.systems.view.poses import Poses

if TYPE_CHECKING:
    from jounce.apps.workshop.panel.panel import Panel

LAST_GOOD = "The last good version stays in use meanwhile."
STILL_RELOADS = "Without it, a file that you save is still reloaded."


class TunedSession(Protocol):
    """What the workshop needs from the session of the window that it is in."""

    world: World
    has_mouse: bool

    @property
    def vehicle(self) -> int:
        """The entity that carries the player, or 0 if there is no player."""

    def say(self, message: str) -> None:
        """Show a line of text for a moment."""


class Workshop:
    """A window's tuning tools: reloads vehicles as their files change, and runs the panel."""

    def __init__(self, native: Any, session: TunedSession) -> None:
        self._native, self._banner = native, ErrorBanner()
        self._channels = [
            SPEED,
            Channel(Engine, "rpm"),
            Channel(Battery, "power"),
            Channel(Wheel, "load"),
        ]
        self._model: PanelModel | None = None
        self._panel: Panel | None = None
        self._session, self.reloader = session, HotReloader(session.world)
        self.is_open, self._install_hint = False, ""

    def set_session(self, session: TunedSession) -> None:
        """Change to another world. The panel closes, but keeps its choice of page and graphs."""
        self.close_panel()
        self._session, self.reloader = session, HotReloader(session.world)

    def open_panel(self) -> None:
        """Open the panel or, without the `tune` extra, a banner that says how to install it."""
        self.is_open = True
        try:
            extras.require("tune", "The tuning panel")
        except UsageError as error:
            self._install_hint = str(error)
            return
        from jounce.apps.workshop.panel.panel import Panel

        self._panel = self._panel or Panel(self._native)
        self._native.push_handlers(self._panel.input)

    def close_panel(self) -> None:
        """Hide the panel, and give the keys and the mouse back to the game."""
        if self.is_open and self._panel:
            self._native.remove_handlers(self._panel.input)
            self._panel.input.release_all()
        self.is_open = False
        self._follow_player()

    def update(self) -> None:
        """Run the panel's commands, and reload files that have changed. Call it before stepping."""
        if self._model and self._model.editor.is_alive:
            self._model.run_commands()
        if reloaded := self.reloader.poll(time.perf_counter()):
            titles = dict.fromkeys(editor.title for editor in reloaded)
            self._session.say(f"Reloaded {', '.join(titles)}")
            if self._model and self._model.editor in reloaded:
                lost = "Its files changed, and took the place of what was unsaved."
                self._model.message, self._model.failed = lost * bool(self._model.changes), True

    def draw(self, camera: Camera, view: tuple[float, float], poses: Poses, covered: bool) -> None:
        """Draw the panel and any errors. A panel that a menu has `covered` is hidden and inert.

        `view` is the size of the camera's picture, in shares of the window from its top left.
        """
        self._follow_player()
        margins = 0.0, 0.0
        if self.is_open and self._panel:
            self._panel.input.keys_enabled = not covered
            self._panel.input.mouse_enabled = not (covered or self._session.has_mouse)
            if not covered:
                margins = self._panel.draw(self._model, camera, view, poses)
        if errors := self.reloader.errors():
            self._banner.draw(errors, LAST_GOOD, self._native.get_size(), margins)
        elif self.is_open and not self._panel:
            self._banner.draw([self._install_hint], STILL_RELOADS, self._native.get_size(), margins)

    def close(self) -> None:
        """Free the panel's graphics resources, as the window closes."""
        self.close_panel()
        if self._panel:
            self._panel.close()
            self._panel = None

    def _follow_player(self) -> None:
        """Give an open panel a model of the player's vehicle, if that vehicle's files are known."""
        vehicle = self._session.vehicle if self.is_open and self._panel else 0
        editor = self.reloader.editor(vehicle) if vehicle else None
        if editor is not (self._model.editor if self._model else None):
            if self._model:
                self._model.logger.stop()
            self._model = PanelModel(editor, self._channels) if editor else None
            if self._model:
                self._model.logger.start()
