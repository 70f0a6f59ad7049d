"""The tuning panel's frame: its windows, its header and footer, and its ImGui contexts."""

from __future__ import annotations

import os
import sys
import time
from typing import Any

import pyglet
from imgui_bundle import ImVec2, imgui, implot

from jounce.apps.workshop import debug_draw
from jounce.apps.workshop.panel import style
from jounce.apps.workshop.panel import widgets as ui
from jounce.apps.workshop.panel.debug_overlay import COLORS, draw_debug_lines
from jounce.apps.workshop.panel.graphs import Graphs
from jounce.apps.workshop.panel.input import PanelInput
from jounce.apps.workshop.panel.pages import Pages
from jounce.apps.workshop.view_model import PanelModel
from jounce.components import Body
from jounce.engine.render.camera import Camera
from jounce.systems.view.poses import Poses

MARGIN, WIDTH, GRAPHS_WIDTH = 10, 400, 330
TOGGLES_IN_A_ROW = 3
MAX_FRAME_TIME = 0.1  # s. imgui takes a press or a release a frame, and times a double click so.
_OVERLAYS = {
    "Forces": debug_draw.forces,
    "Contacts": debug_draw.contacts,
    "Shapes": debug_draw.shapes,
    "Sensors": debug_draw.sensors,
    "Joints": debug_draw.joints,
}
_FIXED = imgui.WindowFlags_.no_title_bar | imgui.WindowFlags_.no_resize | imgui.WindowFlags_.no_move
_NOTHING_TO_TUNE = (
    "Nothing to tune here. Get into a vehicle; or, in a game of your own, "
    "name this one's file with `window.tune`."
)


class Panel:
    """Draws the inspector on a window's left, graphs on its right, and the debug overlay."""

    def __init__(self, native: Any) -> None:
        self._native = native
        self._contexts = imgui.create_context(), implot.create_context()
        self._make_current()
        self._io = imgui.get_io()
        self._io.set_ini_filename(None)
        self._backend = _backend(native)
        self.input, self.widgets = PanelInput(self._backend), ui.Widgets(style.apply())
        self._pages, self._graphs = Pages(self.widgets), Graphs(self.widgets)
        self._toggles = {"Graphs": True} | dict.fromkeys(_OVERLAYS, False)
        self._model: PanelModel | None = None
        self._drawn_at, self._footer_height, self._new_name = time.perf_counter(), 0.0, ""

    def draw(
        self, model: PanelModel | None, camera: Camera, view: tuple[float, float], poses: Poses
    ) -> tuple[float, float]:
        """Draw one frame. Returns how many of the window's pixels it covers, left and right."""
        self._begin_frame(model)
        height = self._io.display_size.y - 2 * MARGIN
        imgui.set_next_window_pos(ImVec2(MARGIN, MARGIN))
        imgui.set_next_window_size(ImVec2(WIDTH, height if model else 0))
        imgui.begin("panel", None, _FIXED | imgui.WindowFlags_.no_scrollbar)
        if model:
            self._header(model)
            self._pages.draw(model, imgui.get_content_region_avail().y - self._footer_height)
            self._footer(model)
        else:
            ui.paragraph(_NOTHING_TO_TUNE, style.TEXT, style.SIZE)
        self._end_window()
        if model:
            self._draw_graphs(model)
            self._draw_overlays(model, camera, view, poses)
        if imgui.is_popup_open("", imgui.PopupFlags_.any_popup):
            self.input.rects.append((0, 0, self._io.display_size.x, self._io.display_size.y))
        imgui.render()
        self._backend.render(imgui.get_draw_data())
        self.input.text_input_pending = self.widgets.is_typing
        right = MARGIN + GRAPHS_WIDTH if model and self._toggles["Graphs"] else 0
        return (MARGIN + WIDTH) * self.input.zoom, right * self.input.zoom

    def close(self) -> None:
        """Destroy the renderer and the ImGui contexts."""
        self._native.switch_to()
        self._make_current()
        self._backend.shutdown()
        implot.destroy_context(self._contexts[1])
        imgui.destroy_context(self._contexts[0])

    def _make_current(self) -> None:
        imgui.set_current_context(self._contexts[0])
        implot.set_current_context(self._contexts[1])

    def _begin_frame(self, model: PanelModel | None) -> None:
        """Start an ImGui frame, laid out for 1280 × 720 or a little more, and zoomed to fit."""
        self._make_current()
        (width, height), pixels = self._native.get_size(), self._native.get_framebuffer_size()
        fit = max(min(width / 1280, height / 720), 0.01)
        zoom = self.input.zoom = max(min(fit, 1.0), fit / 1.25)
        self._io.display_size = ImVec2(width / zoom, height / zoom)
        self._io.display_framebuffer_scale = ImVec2(*[zoom * pixels[0] / max(width, 1)] * 2)
        now = time.perf_counter()
        self._io.delta_time = min(max(now - self._drawn_at, 1e-4), MAX_FRAME_TIME)
        self._drawn_at = now
        if model is not self._model:
            self._model = model
            self.widgets.reset()
        self.input.rects.clear()
        self.widgets.begin_frame()
        imgui.new_frame()
        if model:
            self.widgets.on_error = model.show_error
            if not imgui.is_mouse_down(imgui.MouseButton_.left):
                model.update_status()

    def _end_window(self) -> None:
        corner, size = imgui.get_window_pos(), imgui.get_window_size()
        self.input.rects.append((corner.x, corner.y, corner.x + size.x, corner.y + size.y))
        imgui.end()

    def _header(self, model: PanelModel) -> None:
        editor, widgets, count = model.editor, self.widgets, len(model.changes)
        widgets.heading(editor.title, style.LARGE)
        imgui.same_line()
        imgui.set_cursor_pos_y(imgui.get_cursor_pos_y() + 5)
        imgui.text_colored(
            style.MUTED, f" {editor.path.name}" if editor.path else " no file of its own"
        )
        ui.set_tooltip(str(editor.path or "Save it as a new file, which is watched from then on."))
        wants_name = widgets.button("Save", highlighted=count > 0)
        if wants_name and editor.path:
            model.save()
        imgui.same_line()
        if widgets.button("Save as…") or (wants_name and not editor.path):
            self._new_name = model.suggested_name()
            imgui.open_popup("save as")
        imgui.same_line()
        if widgets.button("Revert"):
            model.revert()
        ui.set_tooltip("Drop every change, and load its files again.")
        if count:
            imgui.same_line()
            imgui.text_colored(style.AMBER, f" {count} unsaved change" + "s" * (count > 1))
            ui.set_tooltip("\n".join(model.changes[:30]))
        self._save_as_popup(model)
        for index, (name, is_on) in enumerate(self._toggles.items()):
            if index % TOGGLES_IN_A_ROW:
                imgui.same_line(index % TOGGLES_IN_A_ROW * WIDTH / TOGGLES_IN_A_ROW)
            self._toggles[name] = imgui.checkbox(name, is_on)[1]
            widgets.record_rect(name)
        imgui.dummy(ImVec2(0, 2))

    def _save_as_popup(self, model: PanelModel) -> None:
        imgui.set_next_window_pos(imgui.get_cursor_screen_pos())
        if not imgui.begin_popup("save as"):
            return
        ui.paragraph("Name a new file")
        if imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
        imgui.set_next_item_width(300)
        flags = imgui.InputTextFlags_.enter_returns_true | imgui.InputTextFlags_.auto_select_all
        entered, self._new_name = imgui.input_text("##name", self._new_name, flags)
        imgui.same_line()
        if self.widgets.button("Save", highlighted=True, name="Save new") or entered:
            model.save(self._new_name)
            imgui.close_current_popup()
        elif imgui.is_key_pressed(imgui.Key.escape):
            imgui.close_current_popup()
        imgui.end_popup()

    def _footer(self, model: PanelModel) -> None:
        """Draw the warnings and the status. The page above leaves the room that they last took."""
        top = imgui.get_cursor_pos_y()
        lines = [(each[:1].upper() + each[1:] + ".", style.AMBER) for each in model.warnings[:3]]
        if model.message:
            lines.append((model.message[:400], style.RED if model.failed else style.GREEN))
        if lines:
            imgui.separator()
        for text, color in lines:
            ui.paragraph(text, color)
        self._footer_height = imgui.get_cursor_pos_y() - top

    def _draw_graphs(self, model: PanelModel) -> None:
        """Draw the graphs on the right, above the instruments."""
        if not self._toggles["Graphs"]:
            return
        size = self._io.display_size
        imgui.set_next_window_pos(ImVec2(size.x - MARGIN - GRAPHS_WIDTH, MARGIN))
        imgui.set_next_window_size_constraints(
            ImVec2(GRAPHS_WIDTH, 0), ImVec2(GRAPHS_WIDTH, 0.72 * size.y)
        )
        imgui.begin("graphs", None, _FIXED | imgui.WindowFlags_.always_auto_resize)
        self._graphs.draw(model)
        self._end_window()

    def _draw_overlays(
        self, model: PanelModel, camera: Camera, view: tuple[float, float], poses: Poses
    ) -> None:
        world, vehicle = model.world, model.editor.vehicle
        chosen = (find for name, find in _OVERLAYS.items() if self._toggles[name])
        if not (found := [line for find in chosen for line in find(world, vehicle)]):
            return
        body = world.get(vehicle, Body)
        draw_debug_lines(found, poses.of(body)[0] - body.origin(), camera, view)
        corner = ImVec2(WIDTH + 2 * MARGIN, self._io.display_size.y - MARGIN)
        imgui.set_next_window_pos(corner, pivot=ImVec2(0, 1))
        imgui.set_next_window_size(ImVec2(130, 0))
        imgui.begin("key", None, _FIXED | imgui.WindowFlags_.no_inputs)
        for kind in debug_draw.LineKind:
            if any(line.kind is kind for line in found):
                ui.legend((kind.value, COLORS[kind]))
        imgui.end()


def _backend(native: Any) -> Any:
    """Make ImGui's renderer for a pyglet window.

    PyOpenGL must look for the context where pyglet made it; under Wayland it guesses wrong.
    """
    if sys.platform == "linux":
        os.environ.setdefault("PYOPENGL_PLATFORM", "egl" if pyglet.options.headless else "glx")
    from imgui_bundle.python_backends import pyglet_backend

    backend: Any = pyglet_backend
    renderer = backend.create_renderer(native, attach_callbacks=False)
    renderer._window = native  # For the pointer's shape; only its own handlers would set this.
    return renderer
