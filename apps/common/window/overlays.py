"""What a game has asked a window to draw over its scene."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from jounce.apps.common.players.local_player import LocalPlayer
from jounce.engine.math import Vec3
from jounce.engine.render.arrays import to_vec3
from jounce.engine.render.camera import Camera
from jounce.engine.runtime.world import BaseWorld
from jounce.engine.ui.canvas import Rect, Size, painting
from jounce.systems.view.anchors import anchor_of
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


class Overlays:
    """Markers, and above those the widgets, in the order in which they were added."""

    def __init__(self) -> None:
        self._markers: dict[Marker, LocalPlayer | int | None] = {}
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

        return remove

    def draw_markers(
        self, size: Size, panes: Sequence[Pane], world: BaseWorld, poses: Poses
    ) -> None:
        """Draw the markers in a window of this size, and forget those whose entities have gone."""
        placed = []
        for marker, player in tuple(self._markers.items()):  # A function may add or remove one.
            if anchor := marker.anchor(world, poses):
                placed.append((marker, anchor, player))
            elif not callable(marker.target):
                self._markers.pop(marker, None)
        for pane in panes if placed else ():
            shown = [(marker, anchor) for marker, anchor, player in placed if pane.is_for(player)]
            with painting(size, pane.rect) as canvas:
                draw_markers(canvas, pane.rect[2:], pane.camera, _place(pane, world, poses), shown)

    def draw(self, size: Size, panes: Sequence[Pane]) -> None:
        """Draw the widgets in a window of this size: each pane's, and then the whole window's."""
        widgets = tuple(self._widgets.values())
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


def _place(pane: Pane, world: BaseWorld, poses: Poses) -> Vec3:
    """Where a pane's player is, or else its camera."""
    anchor = anchor_of(world, pane.vehicle, poses)
    return anchor.position if anchor else to_vec3(pane.camera.position)
