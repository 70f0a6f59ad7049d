"""All that a window draws over the 3D scene."""

from collections.abc import Sequence
from typing import Any

from jounce.apps.common.players.slot import PlayerSlot
from jounce.apps.common.session import Session
from jounce.apps.common.window.dashboard import Dashboard
from jounce.apps.common.window.menu_screen import MenuScreen
from jounce.apps.common.window.overlays import Overlays, Pane
from jounce.apps.common.window.restores import WindowRestores
from jounce.apps.common.window.tuning import LazyWorkshop
from jounce.engine.ui.canvas import painting
from jounce.systems.view.hud.credit import MapCredit
from jounce.systems.view.poses import Poses


class Interface:
    """The 2D layers of a window, and which of them cover which.

    The list of keys covers all the rest, and so does a menu, but for what is meant to go over that.
    Otherwise the order from the bottom is dashboard, markers, overlays and tuning panel.
    """

    def __init__(self, native: Any, session: Session) -> None:
        self._native, self._session = native, session
        self.overlays = Overlays()
        self.menu_screen = MenuScreen()
        self.tuning = LazyWorkshop(native, session)
        self.lists_keys = False
        self.credit = MapCredit()
        self._dashboards: dict[PlayerSlot, Dashboard] = {}
        self._restores = WindowRestores(session, self.overlays)

    def show(self, session: Session) -> None:
        """Change to another session. The overlays stay."""
        self._session = session
        self.tuning.show(session)
        self.overlays.forget_world()
        self._restores.close()
        self._restores = WindowRestores(session, self.overlays)
        self._dashboards.clear()

    def close(self) -> None:
        """Close the tuning panel, and let go of the world."""
        self.tuning.close()
        self._restores.close()

    @property
    def is_covered(self) -> bool:
        """Whether a menu or the list of keys has taken the place of the game's own layers."""
        return self.menu_screen.is_open or self.lists_keys

    def draw(self, slots: Sequence[PlayerSlot], poses: Poses) -> None:
        """Draw the layers that are not covered, over the scene that the players' cameras saw."""
        size, screen, tuning = self._native.get_size(), self.menu_screen, self.tuning
        self._dashboards = {e: self._dashboards.get(e) or Dashboard(e, tuning) for e in slots}
        if screen.view:
            screen.view.draw(size)
            self.overlays.draw(size, [_pane(slot) for slot in slots], has_menu=True)
        elif self.lists_keys:
            for slot, dashboard in self._dashboards.items():
                with painting(size, slot.rect):
                    dashboard.draw_keys()
        else:
            for slot, dashboard in self._dashboards.items():
                with painting(size, slot.rect):
                    dashboard.draw(hints=slot.is_first and not tuning.is_open)
            panes = [_pane(slot, each.floor) for slot, each in self._dashboards.items()]
            self.overlays.draw_markers(size, panes, self._session.world, poses)
            self.overlays.draw(size, panes)
        self.credit.draw(self._session.world, size)
        if workshop := tuning.workshop:
            _, _, width, height = slots[0].rect
            view = width / max(size[0], 1), height / max(size[1], 1)
            workshop.draw(slots[0].camera, view, poses, self.is_covered)


def _pane(slot: PlayerSlot, floor: float = 0.0) -> Pane:
    player = slot.session.player
    return Pane(slot.rect, slot.camera, player.entity if player else 0, slot.session.vehicle, floor)
