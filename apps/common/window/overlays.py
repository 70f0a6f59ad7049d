"""What a game has asked a window to draw over its scene."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from jounce.apps.common.players.local_player import LocalPlayer
from jounce.engine.math import Vec3
from jounce.engine.render.arrays import to_vec3
from jounce.engine.render.camera import Camera
from jounce.engine.runtime.world import BaseWorld
from jounce.engine.ui.canvas import Rect, Size, painting
from jounce.systems.view.anchors import MOST_WAITING, anchor_of, is_present
from jounce.systems.view.hud.markers import Marker, draw_markers
from jounce.systems.view.poses import Poses

Remover = Callable[[], None]


class Pane(NamedTuple):
    """The part of a window in which one player sees the world."""

    rect: Rect
    camera: Camera
    player: int
    """The pawn or vehicle that the player works, or 0."""
    vehicle: int
    """The entity that carries the player, or 0."""
    floor: float = 0.0
    """The height in pixels that prompts take up, which markers' arrows stay above."""

    def is_for(self, player: LocalPlayer | int | None) -> bool:
        """Whether it shows what is meant for a player or their entity, or with None for all."""
        if isinstance(player, LocalPlayer):
            return player.drive == self.player
        return player is None or player in (self.player, self.vehicle)


class Widget(NamedTuple):
    """A function that draws in a viewport of a size, for the player in a vehicle."""

    draw: Callable[[Size, int], object]
    player: LocalPlayer | int | None = None
    """The player in whose pane it is placed. With None it is placed in the whole window."""
    uses_opengl: bool = False
    """Whether it draws by its own means, rather than on the canvas."""
    over_menus: bool = False
    """Whether it is drawn while a menu is open too."""


class Overlays:
    """Markers, and above those the widgets, in the order in which they were added."""

    def __init__(self) -> None:
        self._markers: dict[Marker, LocalPlayer | int | None] = {}
        self._waiting: dict[Marker, LocalPlayer | int | None] = {}  # Their entities have gone.
        self._widgets: dict[object, Widget] = {}

    def add(self, widget: Widget) -> Remover:
        """Draw a widget in each frame. Returns a function that removes it."""
        self._widgets[key := object()] = widget

        def remove() -> None:
            self._widgets.pop(key, None)

        return remove

    def add_marker(self, marker: Marker, player: LocalPlayer | int | None) -> Remover:
        """Draw a marker in one player's pane, or in all. Returns a function that removes it."""
        self._markers[marker] = player

        def remove() -> None:
            self._markers.pop(marker, None)
            self._waiting.pop(marker, None)

        return remove

    def forget_world(self) -> None:
        """Drop the markers that are of one world: all but those whose target is a function."""
        self._markers = {m: player for m, player in self._markers.items() if callable(m.target)}
        self._waiting = {}

    def after_restore(self, world: BaseWorld) -> None:
        """Show the markers whose entities a restored world has, and no others.

        A restore rewinds the numbering, so the next spawn may take a lost entity's number.
        """
        self._markers, self._waiting = self._waiting | self._markers, {}
        for marker in [each for each in self._markers if not is_present(world, each.target)]:
            self._set_aside(marker)

    def draw_markers(
        self, size: Size, panes: Sequence[Pane], world: BaseWorld, poses: Poses
    ) -> None:
        """Draw the markers in a window of this size, but for those whose entities have gone."""
        placed = []
        for marker, player in tuple(self._markers.items()):  # A function may add or remove one.
            if anchor := marker.anchor(world, poses):
                placed.append((marker, anchor, player))
            elif not callable(marker.target) and marker in self._markers:
                self._set_aside(marker)
        for pane in panes if placed else ():
            shown = [(marker, anchor) for marker, anchor, player in placed if pane.is_for(player)]
            with painting(size, pane.rect) as canvas:
                place = _place(pane, world, poses)
                draw_markers(canvas, pane.rect[2:], pane.camera, place, shown, pane.floor)

    def draw(self, size: Size, panes: Sequence[Pane], has_menu: bool = False) -> None:
        """Draw the widgets in a window of this size: each pane's, and then the whole window's."""
        widgets = [each for each in self._widgets.values() if each.over_menus or not has_menu]
        for pane in panes:
            if own := [w for w in widgets if w.player is not None and pane.is_for(w.player)]:
                with painting(size, pane.rect):
                    for widget in own:
                        widget.draw(pane.rect[2:], pane.vehicle)
        with painting(size) as canvas:
            for widget in (each for each in widgets if each.player is None):
                if widget.uses_opengl:
                    canvas.flush()
                widget.draw(size, panes[0].vehicle)

    def _set_aside(self, marker: Marker) -> None:
        self._waiting[marker] = self._markers.pop(marker)
        if len(self._waiting) > MOST_WAITING:
            del self._waiting[next(iter(self._waiting))]


def _place(pane: Pane, world: BaseWorld, poses: Poses) -> Vec3:
    """Where a pane's player is, or else its camera."""
    anchor = anchor_of(world, pane.vehicle, poses)
    return anchor.position if anchor else to_vec3(pane.camera.position)
