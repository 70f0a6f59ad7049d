"""The debug overlay: draws forces, contacts, sensors and joints over the scene."""

import math
from collections.abc import Iterable

from imgui_bundle import ImVec2, imgui

from jounce import Vec3
from jounce.apps.workshop.debug_draw import DebugLine, LineKind, project_line
from jounce.apps.workshop.panel import style
from jounce.engine.render.camera import Camera

COLORS = {
    LineKind.LOAD: style.CYAN,
    LineKind.GRIP: style.GREEN,
    LineKind.SLIDE: style.RED,
    LineKind.THRUST: style.AMBER,
    LineKind.CENTER_OF_MASS: style.TEXT,
    LineKind.CONTACT: style.VIOLET,
    LineKind.SHAPE: style.TEXT,
    LineKind.SENSOR_MISS: style.MUTED,
    LineKind.SENSOR_HIT: style.PINK,
    LineKind.JOINT: style.GREEN,
    LineKind.JOINT_LIMIT: style.AMBER,
    LineKind.JOINT_FORCE: style.CYAN,
}
ARROW_HEAD = 9  # Pixels.


def draw_debug_lines(
    lines: Iterable[DebugLine], offset: Vec3, camera: Camera, view: tuple[float, float]
) -> None:
    """Draw lines behind the panel. `offset` leads from the simulated vehicle to the drawn one."""
    draw, size = imgui.get_background_draw_list(), imgui.get_io().display_size
    pixels = view[0] * size.x, view[1] * size.y
    for kind, start, end, force in lines:
        ends = project_line(start + offset, end + offset, camera, pixels)
        if not ends or not all(map(math.isfinite, (*ends[0], *ends[1]))):
            continue
        tail, tip, u32 = ImVec2(*ends[0]), ImVec2(*ends[1]), style.packed(COLORS[kind])
        length = math.dist(*ends)
        if kind is LineKind.CENTER_OF_MASS:
            draw.add_circle_filled(tail, 6, style.packed(style.INK, 0.8))
            draw.add_circle(tail, 6, u32, thickness=1.5)
            draw.add_circle_filled(tail, 2, u32)
        elif kind is LineKind.SHAPE:
            draw.add_line(tail, tip, u32, 1.5)
        elif not force:
            draw.add_line(tail, tip, u32, 1.5)
            draw.add_circle_filled(tip, 3.5 if kind is LineKind.SENSOR_HIT else 1.5, u32)
        else:
            draw.add_circle_filled(tail, 3, u32)
            if length > ARROW_HEAD:
                along = (tip - tail) * (ARROW_HEAD / length)
                neck, side = tip - along, ImVec2(along.y, -along.x) * 0.55
                draw.add_line(tail, neck, style.packed(style.INK, 0.5), 5)
                draw.add_line(tail, neck, u32, 3)
                draw.add_triangle_filled(tip, neck + side, neck - side, u32)
            if kind not in (LineKind.GRIP, LineKind.SLIDE):
                text = f"{force / 1000:.1f} kN" if force >= 1000 else f"{force:.0f} N"
                _label(draw, tip, text, u32)


def _label(draw: imgui.ImDrawList, tip: ImVec2, text: str, u32: int) -> None:
    imgui.push_font(None, style.SMALL)
    size, margin = imgui.calc_text_size(text), ImVec2(4, 1)
    corner = tip - ImVec2(size.x / 2, size.y + 4)
    draw.add_rect_filled(corner - margin, corner + size + margin, style.packed(style.INK, 0.75), 4)
    draw.add_text(corner, u32, text)
    imgui.pop_font()
