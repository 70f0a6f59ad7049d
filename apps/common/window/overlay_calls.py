"""The calls of a `Window` that draw over its scene."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any

from jounce.apps.common.players.local_player import LocalPlayer
from jounce.apps.common.session import Session
from jounce.apps.common.window.interface import Interface
from jounce.apps.common.window.overlays import Remover, Widget
from jounce.components import Controls
from jounce.engine.errors import shown
from jounce.engine.ui import shares
from jounce.engine.ui.menu import Choices, Menu
from jounce.engine.ui.menu_view import MenuView
from jounce.engine.ui.overlay import ImageBox, ProgressBar, TableContent, TablePanel, TextLabel
from jounce.engine.ui.sprites import ImageSource
from jounce.engine.ui.style import Live, rgba
from jounce.systems.view.anchors import Target
from jounce.systems.view.hud.markers import Marker
from jounce.systems.view.hud.minimap import Minimap


class OverlayCalls:
    """The part of `Window` that adds labels, panels, pictures, bars, markers and menus."""

    _interface: Interface
    _session: Session

    def label(
        self,
        text: Callable[[], object] | str,
        at: tuple[float, float] = (0.02, 0.95),
        size: float = 0.036,
        *,
        color: Live[str] = "white",
        player: LocalPlayer | int | None = None,
        over_menus: bool = False,
    ) -> Remover:
        """Show plain text, or in each frame what a function returns.

        `at` is in shares of the window from its bottom left, and `size` is a share of its height.
        Given a `player` or their entity, they are shares of that player's part of a split screen.
        `color` is as CSS writes it. A menu hides the label, unless it goes `over_menus`. Returns a
        function that removes the label.
        """
        label = TextLabel(text, *shares.any_place(at, size), color=_color(color))
        return self._add(label.draw, player, over_menus)

    def panel(
        self,
        rows: Callable[[], Iterable[tuple[object, object]]],
        at: tuple[float, float] = (0.015, 0.97),
        size: float = 0.036,
        *,
        width: float = 8.0,
        marked: Callable[[], int | None] = lambda: None,
        title: str = "",
        player: LocalPlayer | int | None = None,
    ) -> Remover:
        """Show a table of the pairs of name and value that a function returns in each frame.

        `at` is a place in the window and the same place on the panel, so (1, 1) fits its top right
        corner into the window's. `size` is a row's height, as a share of the window's, and `width`
        counts in those. `marked` returns the index of a row to light, or None. Returns a function
        that removes the panel.
        """
        at, size = shares.any_place(at, size)
        panel = TablePanel(at, width, size)

        def draw(within: tuple[int, int]) -> None:
            if texts := [(str(name), str(value)) for name, value in rows()]:
                panel.draw(TableContent(texts, title, marked()), within)

        return self._add(draw, player)

    def image(
        self,
        image: Live[ImageSource | None],
        at: tuple[float, float] = (0.5, 0.5),
        size: float = 0.2,
        *,
        player: LocalPlayer | int | None = None,
        over_menus: bool = False,
    ) -> Remover:
        """Show an image file or a Pillow image; or in each frame the one that a function returns.

        It is placed as a panel is, and `size` is its height. A Pillow image is copied when it is
        first given. A file that is missing or broken raises `ContentError`. A menu hides the image,
        unless it goes `over_menus`. Returns a function that removes the image.
        """
        box = ImageBox(image, shares.pair("at", at), shares.share("size", size))
        return self._add(box.draw, player, over_menus)

    def bar(
        self,
        value: Live[float | None],
        at: tuple[float, float] = (0.5, 0.95),
        size: tuple[float, float] = (0.25, 0.02),
        *,
        text: Callable[[], object] | str = "",
        color: Live[str] = "#50cdff",
        player: LocalPlayer | int | None = None,
    ) -> Remover:
        """Show a bar that is filled by a value from 0 to 1, or by what a function returns.

        It is placed as a panel is, under its `text`. `size` is its width and height, in shares of
        the window's. A value of None hides it. Returns a function that removes the bar.
        """
        if not (callable(value) or (isinstance(value, Real) and 0 <= float(value) <= 1)):
            raise ValueError(f"a bar's value is from 0 to 1, or a function, not {shown(value)}")
        bar = ProgressBar(
            value, shares.pair("at", at), shares.pair("size", size), text, _color(color)
        )
        return self._add(bar.draw, player)

    def marker(
        self,
        target: Live[Target | None],
        text: Callable[[], object] | str = "",
        *,
        color: Live[str] = "#ffbe46",
        distance: bool = False,
        within: float = math.inf,
        edge: bool = True,
        player: LocalPlayer | int | None = None,
    ) -> Remover:
        """Mark an entity, a point, or in each frame the one that a function returns, if any.

        While that is out of view, an arrow at the screen's `edge` points to it. `distance` adds how
        far it is from the player, and past `within` metres it is hidden. It shows in each player's
        view, or only in that of `player`. It goes with its entity or its world, unless the target
        is a function. Returns a function that removes the marker.
        """
        marker = Marker(self._session.world, target, text, _color(color), distance, within, edge)
        return self._interface.overlays.add_marker(marker, self._checked(player))

    def minimap(
        self,
        at: tuple[float, float] = (0.015, 0.085),
        size: float = 0.3,
        *,
        route: Callable[[], Sequence[Sequence[float]] | None] | None = None,
        player: LocalPlayer | int | None = None,
    ) -> Remover:
        """Show a map of the roads that autopilots may follow, with a dot for each vehicle.

        It is placed as a panel is. `size` is its longer side, as a share of the window's height.
        It shows the points that `route` returns in each frame, such as those of `World.route`; by
        default, the way to the destination of the player's `Autopilot`. Of a map that is over 800 m
        across, it shows the part round the player. Returns a function that removes the map.
        """
        minimap = Minimap(*shares.any_place(at, size), route)
        player = self._checked(player)
        return self._interface.overlays.add(
            Widget(lambda within, own: minimap.draw(self._session.world, own, within), player)
        )

    def overlay(self, draw: Callable[[tuple[int, int]], object]) -> Remover:
        """In each frame, call a function that draws over the scene, as with pyglet.

        It is given the window's width and height, and is not called while a menu or the list of
        keys is open. Returns a function that removes the overlay.
        """
        return self._interface.overlays.add(Widget(lambda size, _: draw(size), uses_opengl=True))

    def menu(
        self,
        choices: Choices,
        chosen: Mapping[str, Any] | None = None,
        accept: Callable[[dict[str, Any]], object] | None = None,
        *,
        title: str = "",
        text: str = "",
        pictures: Mapping[Any, ImageSource] | None = None,
        descriptions: Mapping[Any, str] | None = None,
        go: str = "Go",
        focus: str = "",
        change: Callable[[dict[str, Any]], object] | None = None,
        back: Callable[[], object] | None = None,
        hold: bool = True,
        at: tuple[float, float] = (0.5, 0.5),
    ) -> Remover:
        """Open a menu in place of any other, with a row for each name in `choices`.

        A list makes a row of choices, and a `range` a slider. Each starts at its value in `chosen`,
        or else at its first. A function or None makes a button, which closes the menu and calls
        that. `accept` adds a last button, named `go`, and is called with every row's value by name.
        So is `change`, whenever one changes. `back` is called once the player has backed out.

        `text` goes under the `title`. `pictures` and `descriptions` are by a row's name, a choice,
        or both as a pair. `focus` names the row that is selected first. The game waits, unless
        `hold` is false. It is placed as a panel is. Returns a function that closes the menu.
        """
        menu = Menu(
            choices,
            chosen,
            accept,
            title=title,
            text=text,
            pictures=pictures,
            descriptions=descriptions,
            go=go,
            focus=focus,
            change=change,
        )
        view = MenuView(menu, shares.pair("at", at), dims=hold)
        self._interface.lists_keys = False
        for each in self._session.with_guests:
            each.input.release_all()
        return self._interface.menu_screen.open(view, back, hold)

    def _add(
        self,
        draw: Callable[[tuple[int, int]], object],
        player: LocalPlayer | int | None,
        over_menus: bool = False,
    ) -> Remover:
        widget = Widget(lambda size, _: draw(size), self._checked(player), over_menus=over_menus)
        return self._interface.overlays.add(widget)

    def _checked(self, player: Any) -> LocalPlayer | int | None:
        if player is None or isinstance(player, LocalPlayer):
            return player
        if isinstance(player, Integral) and self._session.world.has(int(player), Controls):
            return int(player)
        wanted = "one of `window.players`, or the vehicle or pawn that one drives"
        raise ValueError(f"`player` is {wanted}, not {shown(player)}")


def _color(color: Live[str]) -> Live[str]:
    if not callable(color):
        rgba(color)
    return color
