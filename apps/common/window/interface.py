"""All that a window draws over the 3D scene."""

from typing import Any

from jounce.apps.common.input.bindings import Action
from jounce.apps.common.input.keymap import Keymap
from jounce.apps.common.session import Session
from jounce.apps.common.window.dashboard import Dashboard
from jounce.apps.common.window.menu_screen import MenuScreen
from jounce.apps.common.window.overlays import Overlays, Pane
from jounce.apps.common.window.tuning import LazyWorkshop
from jounce.engine.render.camera import Camera
from jounce.systems.view.hud.credit import MapCredit
from jounce.systems.view.poses import Poses


class Interface:
    """The 2D layers of a window, and which of them cover which.

    An open menu covers all the rest, and so does the list of keys. Otherwise the dashboard is at
    the bottom, with the game's overlays above it and the tuning panel on top.
    """

    def __init__(self, native: Any, keymap: Keymap, session: Session) -> None:
        self._native, self._keymap, self._session = native, keymap, session
        self.overlays = Overlays()
        self.menu_screen = MenuScreen()
        self.tuning = LazyWorkshop(native, session)
        self.lists_keys = False
        self.credit = MapCredit()
        self._dashboard = Dashboard(session, keymap, self._is_offered)

    def show(self, session: Session) -> None:
        """Change to another session. The overlays stay."""
        self._session = session
        self.tuning.show(session)
        self._dashboard = Dashboard(session, self._keymap, self._is_offered)

    def draw(self, camera: Camera, poses: Poses) -> None:
        """Draw the layers that are not covered, over the scene that a camera has seen."""
        size, screen = self._native.get_size(), self.menu_screen
        if screen.view:
            screen.view.draw(size)
        elif self.lists_keys:
            self._dashboard.draw_keys(size)
        else:
            session = self._session
            player = session.player.entity if session.player else 0
            panes = [Pane((0, 0, *size), camera, player, session.vehicle)]
            self.overlays.draw_markers(size, panes, session.world, poses)
            self._dashboard.draw(camera, size, hints=not self.tuning.is_open)
            self.overlays.draw(size, panes)
        self.credit.draw(self._session.world, size)
        if workshop := self.tuning.workshop:
            workshop.draw(camera, poses, covered=screen.is_open or self.lists_keys)

    def _is_offered(self, action: Action) -> bool:
        return self.tuning.is_offered if action is Action.TUNE else self._keymap.has_effect(action)
