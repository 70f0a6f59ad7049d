"""All that a window draws over the 3D scene."""

from collections.abc import Sequence
from typing import Any

from jounce.apps.common.players.slot import PlayerSlot
from jounce.apps.common.session import Session
from jounce.apps.common.window.dashboard import Dashboard
from jounce.apps.common.window.menu_screen import MenuScreen
from jounce.apps.common.window.overlays import Overlays, Pane
from jounce.apps.common.window.tuning import LazyWorkshop
from jounce.engine.ui.canvas import painting
from jounce.systems.view.hud.credit import MapCredit
from jounce.systems.view.poses import Poses


class Interface:
    """The 2D layers of a window, and which of them cover which.

    An open menu covers all the rest, and so does the list of keys. Otherwise the dashboard is at
    the bottom, with the game's overlays above it and the tuning panel on top.
    """

    def __init__(self, native: Any, session: Session) -> None:
        self._native, self._session = native, session
        self.overlays = Overlays()
        self.menu_screen = MenuScreen()
        self.tuning = LazyWorkshop(native, session)
        self.lists_keys = False
        self.credit = MapCredit()
        self._dashboards: dict[PlayerSlot, Dashboard] = {}

    def show(self, session: Session) -> None:
        """Change to another session. The overlays stay."""
        self._session = session
        self.tuning.show(session)
        self._dashboards.clear()

    def draw(self, slots: Sequence[PlayerSlot], poses: Poses) -> None:
        """Draw the layers that are not covered, over the scene that the players' cameras saw."""
        size, screen, tuning = self._native.get_size(), self.menu_screen, self.tuning
        self._dashboards = {e: self._dashboards.get(e) or Dashboard(e, tuning) for e in slots}
        if screen.view:
            screen.view.draw(size)
        elif self.lists_keys:
            for slot, dashboard in self._dashboards.items():
                with painting(size, slot.rect):
                    dashboard.draw_keys()
        else:
            panes = [_pane(slot) for slot in slots]
            self.overlays.draw_markers(size, panes, self._session.world, poses)
            for slot, dashboard in self._dashboards.items():
                with painting(size, slot.rect):
                    dashboard.draw(hints=slot.is_first and not tuning.is_open)
            self.overlays.draw(size, panes)
        self.credit.draw(self._session.world, size)
        if workshop := tuning.workshop:
            _, _, width, height = slots[0].rect
            view = width / max(size[0], 1), height / max(size[1], 1)
            workshop.draw(slots[0].camera, view, poses, screen.is_open or self.lists_keys)


def _pane(slot: PlayerSlot) -> Pane:
    player = slot.session.player
    return Pane(slot.rect, slot.camera, player.entity if player else 0, slot.session.vehicle)
