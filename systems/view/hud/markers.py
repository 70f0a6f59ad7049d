"""Markers, which follow entities or stand at points of the world."""

import math
from dataclasses import dataclass

from jounce.engine.math import UP, Vec3
from jounce.engine.render.arrays import to_vec3
from jounce.engine.render.camera import Camera
from jounce.engine.runtime.world import BaseWorld
from jounce.engine.ui.canvas import Size
from jounce.engine.ui.drawing import Drawing
from jounce.engine.ui.markers import Pin, draw_pins
from jounce.engine.ui.style import Live, faded, now, rgba
from jounce.systems.view.anchors import Anchor, Target, anchor_of, resolved
from jounce.systems.view.poses import Poses

FADE = 0.15  # The share of its range over which a marker fades out.


@dataclass(eq=False)
class Marker:
    """What `Window.marker` was given, and the world that it was given in."""

    world: BaseWorld
    target: Live[Target | None]
    text: Live[object]
    color: Live[str]
    distance: bool
    within: float
    edge: bool

    def __post_init__(self) -> None:
        if not callable(self.target):
            self.target = resolved(self.world, self.target)

    def anchor(self, world: BaseWorld, poses: Poses) -> Anchor | None:
        """Where it is in this frame, or None if it is hidden or has gone."""
        if isinstance(self.target, int | Vec3):
            return anchor_of(world, self.target, poses) if world is self.world else None
        target = self.target() if callable(self.target) else self.target
        return None if target is None else anchor_of(world, resolved(world, target), poses)


def draw_markers(
    canvas: Drawing,
    size: Size,
    camera: Camera,
    player: Vec3,
    shown: list[tuple[Marker, Anchor]],
    floor: float = 0.0,
) -> None:
    """Draw markers as a camera sees them, the nearest on top. Distances are from the `player`."""
    eye, (right, up, ahead) = to_vec3(camera.position), camera.basis
    focal_length = size[1] / 2 / math.tan(camera.fov / 2)  # In pixels.
    ranged = [((anchor.position - player).length(), marker, anchor) for marker, anchor in shown]
    pins = []
    for distance, marker, anchor in sorted(ranged, key=lambda each: each[0]):
        is_aboard = distance == 0 and (anchor.position - eye).length() < 2 * anchor.height
        if is_aboard or not distance < marker.within:
            continue
        away = anchor.position + UP * anchor.height - eye
        offset = away.dot(right) * focal_length, away.dot(up) * focal_length, away.dot(ahead)
        colour = faded(rgba(now(marker.color)), min((1 - distance / marker.within) / FADE, 1.0))
        text = now(marker.text)
        caption = "" if text is None else str(text), distance_text(distance) * marker.distance
        pins.append(Pin(offset, *caption, colour, marker.edge))
    draw_pins(canvas, size, pins, floor)


def distance_text(metres: float) -> str:
    """A distance, as exact as a driver can read it."""
    if metres < 995:
        return f"{round(metres, 0 if metres < 100 else -1):.0f} m"
    return f"{metres / 1000:.1f} km"
