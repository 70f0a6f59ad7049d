"""The inspector: controls for any component, made from its fields' declarations."""

from __future__ import annotations

import math
from enum import IntEnum
from typing import Any

from imgui_bundle import ImVec2, imgui

from jounce import Component, Curve, Vec3
from jounce.apps.authoring.inspection import summary
from jounce.apps.workshop.display_units import (
    DisplayUnit,
    bounds_text,
    format_number,
    unit_for,
)
from jounce.apps.workshop.entity_editor import EntityEditor, is_displaced
from jounce.apps.workshop.panel import style
from jounce.apps.workshop.panel import widgets as ui
from jounce.apps.workshop.panel.curve_editor import INSTRUCTIONS, CurveEditor
from jounce.apps.workshop.slider_ranges import SliderRange, slider_range
from jounce.apps.workshop.view_model import PanelModel
from jounce.components import Mount
from jounce.engine.assets import files
from jounce.engine.assets.embedded_file import EmbeddedFile
from jounce.engine.ecs.records.descriptors import Field
from jounce.engine.ecs.records.fields import REQUIRED, FieldRole
from jounce.engine.physics.surface import Color, Surface

LABEL_WIDTH = 156
PART_LIST_WIDTH = 150
MIN_INT_REACH = 8  # A whole number's slider reaches this, if its bounds allow.


class ComponentInspector:
    """Draws the controls for one component of one entity, for one frame."""

    def __init__(
        self, model: PanelModel, widgets: ui.Widgets, entity: EntityEditor, kind: type[Component]
    ) -> None:
        self._model, self._widgets, self._entity, self._kind = model, widgets, entity, kind
        self._component, self._path = entity.get(kind), entity.path(kind)

    def section(self, is_open: bool = False, without: tuple[str, ...] = ()) -> None:
        """Draw a folding header, over the component's params and then its derived values."""
        imgui.push_id(self._path)
        if self._header(is_open):
            self.rows([each for each in self._kind.params() if each.name not in without])
            self._derived_values()
            imgui.dummy(ImVec2(0, 3))
        imgui.pop_id()

    def rows(self, fields: list[Field]) -> None:
        """Draw a label and a control for each of these params."""
        for field in fields:
            imgui.push_id(field.name)
            self.label(field)
            self._control(field, getattr(self._component, field.name))
            imgui.pop_id()

    def label(self, field: Field) -> None:
        """Draw a param's name, tooltip, and revert or unset button. Its control must follow."""
        entity, kind, name = self._entity, self._kind, field.name
        path, given = entity.path(kind, name), self._is_given(field)
        unsaved, corner = path in self._model.changes, imgui.get_cursor_screen_pos()
        imgui.align_text_to_frame_padding()
        color = style.AMBER if unsaved else style.TEXT if given else style.MUTED
        imgui.text_colored(color, name.replace("_", " "))
        if ui.is_hovered():
            self._help(field)
        is_optional = given and kind is not Mount and field.declared.default is not REQUIRED
        imgui.same_line()
        imgui.set_cursor_screen_pos(ImVec2(corner.x + LABEL_WIDTH - 20, corner.y))
        if unsaved and ui.icon_button("undo", "Back to what the file says.", style.AMBER):
            self._model.edit(lambda: entity.revert(kind, name))
        elif not unsaved and is_optional and ui.icon_button("×", _unset_hint(field), style.FAINT):
            self._model.edit(lambda: entity.unset(kind, name))
        elif not unsaved and not is_optional:
            imgui.dummy(ImVec2(18, 1))
        self._widgets.record_rect(f"{path} back")
        imgui.same_line()
        imgui.set_cursor_screen_pos(ImVec2(corner.x + LABEL_WIDTH, corner.y))

    def number(
        self, field: Field, value: float, suffix: str = "", width: float = 0.0, in_use: bool = False
    ) -> float | None:
        """Draw a slider for a param, or for its part that `suffix` names. Returns any new value."""
        path = self._entity.path(self._kind, field.name) + suffix
        unit, whole = self._unit(field), getattr(self._component, field.name)
        is_vector = isinstance(whole, Vec3)
        is_size = field.declared.above is not None or (field.declared.at_least or 0) > 0
        near = list(whole) if is_vector and not is_size else [value]
        limits = self._widgets.stable_range(
            path, [value], lambda: slider_range(near, unit, field.declared, signed=is_vector)
        )
        if field.kind.type is int:
            room = min(MIN_INT_REACH, field.declared.at_most or MIN_INT_REACH)
            limits = SliderRange(math.ceil(limits.low), math.floor(max(limits.high, room)), 1.0)
        in_use, given = in_use or not is_displaced(self._component, field), self._is_given(field)
        shown = format_number(value / unit.factor) if is_vector else ""
        text = shown if in_use else "not in use"
        return self._widgets.slider(
            path, value, limits, unit, width=width, given=given, text=text, filled=in_use
        )

    def assign(self, **values: Any) -> None:
        """Queue an edit of the component's params."""
        self._model.edit(lambda: self._entity.assign(self._kind, **values))

    def _header(self, is_open: bool) -> bool:
        model, entity, kind = self._model, self._entity, self._kind
        title, parts = "Place" if kind is Mount else entity.name_of(kind), model.stock_parts(kind)
        right, top = imgui.get_content_region_avail().x, imgui.get_cursor_screen_pos()
        flags = imgui.TreeNodeFlags_.allow_overlap | imgui.TreeNodeFlags_.default_open * is_open
        imgui.push_font(self._widgets.bold, style.SIZE)
        imgui.push_style_color(imgui.Col_.text, style.AMBER if self._is_unsaved() else style.TEXT)
        is_open = imgui.collapsing_header(title, flags)
        imgui.pop_style_color()
        imgui.pop_font()
        self._widgets.record_rect(self._path)
        ui.set_tooltip(summary(kind))
        if parts:
            imgui.same_line()
            imgui.set_cursor_screen_pos(top + ImVec2(right - PART_LIST_WIDTH - 22, 0))
            fitted = entity.matching_part(parts)
            picked = self._widgets.combo(f"{self._path} part", fitted, list(parts), PART_LIST_WIDTH)
            if picked is not None:
                model.attach(entity, kind, list(parts)[picked])
        if model.is_removable(entity, kind):
            imgui.same_line()
            imgui.set_cursor_screen_pos(top + ImVec2(right - 20, 0))
            if ui.icon_button("×", f"Take the {title} off.", style.MUTED):
                model.edit(lambda: entity.remove(kind))
            self._widgets.record_rect(f"{self._path} remove")
        return is_open

    def _control(self, field: Field, value: Any) -> None:
        path, widgets = self._entity.path(self._kind, field.name), self._widgets
        new: Any = None
        if isinstance(value, bool):
            new = not value if imgui.checkbox("##flag", value)[0] else None
            widgets.record_rect(path)
        elif isinstance(value, IntEnum):
            names = [option.name.lower().replace("_", " ") for option in type(value)]
            new = self._pick(path, value.name.lower().replace("_", " "), names)
        elif isinstance(value, int | float):
            new = self.number(field, value)
        elif isinstance(value, Vec3):
            new = self._vector(field, value)
        elif isinstance(value, Curve):
            self._curve(field)
        elif isinstance(value, Color):
            new = _color_edit(value)
        elif isinstance(value, Surface):
            surfaces = list(files.stock(files.part_folder("Surface")))
            new = self._pick(path, f"grip {format_number(value.grip)}", surfaces)
        elif isinstance(value, tuple):
            self._list(field, value)
        elif isinstance(value, str) and not isinstance(value, EmbeddedFile):
            new = widgets.text_box(path, value)
        else:  # A mesh or the like, which only a file can name.
            imgui.text_colored(style.FAINT, "from its file" if self._is_given(field) else "none")
        if new is not None:
            self.assign(**{field.name: new})

    def _pick(self, path: str, shown: str, options: list[str]) -> str | None:
        picked = self._widgets.combo(path, shown, options)
        return None if picked is None else options[picked]

    def _vector(self, field: Field, value: Vec3) -> list[float] | None:
        name, new = self._unit(field).name, None
        room = imgui.get_content_region_avail().x - (imgui.calc_text_size(name).x + 3) * bool(name)
        for index, axis in enumerate("xyz"):
            if (one := self.number(field, value[index], f".{axis}", (room - 6) / 3)) is not None:
                new = [*value[:index], one, *value[index + 1 :]]
            imgui.same_line(spacing=3)
        imgui.text_colored(style.MUTED, name)
        return new

    def _list(self, field: Field, value: tuple[float, ...]) -> None:
        entity, unit = self._entity, self._unit(field)
        path = entity.path(self._kind, field.name)
        if (typed := self._widgets.text_box(path, ", ".join(map(unit.format, value)))) is not None:
            self._model.edit(
                lambda: entity.assign(self._kind, **{field.name: unit.parse_list(typed)})
            )

    def _curve(self, field: Field) -> None:
        imgui.text_colored(style.FAINT, "drag its points")
        ui.set_tooltip(INSTRUCTIONS)
        editor = CurveEditor(self._model, self._widgets, self._entity, self._kind, field.name)
        with ui.plot(field.name, 150) as is_visible:
            if is_visible:
                editor.axes()
                editor.line()
                editor.points()

    def _derived_values(self) -> None:
        for name, field in self._kind.fields.items():
            if field.role is FieldRole.DERIVED and field.kind.type is float and field.declared.doc:
                imgui.text_colored(style.FAINT, name.replace("_", " "))
                ui.set_tooltip(field.declared.doc)
                imgui.same_line(LABEL_WIDTH + 8)
                value = getattr(self._component, name)
                imgui.text_colored(style.MUTED, self._unit(field).format(value))

    def _help(self, field: Field) -> None:
        declared = field.declared
        origin = "Not given, so " + (declared.otherwise or "the default") + "."
        with ui.tooltip():
            self._widgets.heading(self._entity.path(self._kind, field.name))
            if declared.doc:
                imgui.text_unformatted(declared.doc)
            if bounds := bounds_text(declared, self._unit(field)):
                imgui.text_colored(style.MUTED, f"It must be {bounds}.")
            if not self._is_given(field):
                imgui.text_colored(style.MUTED, origin)

    def _unit(self, field: Field) -> DisplayUnit:
        written = self._entity.source_value(self._kind, field.name)
        return unit_for(field.declared.units[1], written)

    def _is_given(self, field: Field) -> bool:
        return self._component.given(field.name)

    def _is_unsaved(self) -> bool:
        paths = {self._entity.path(self._kind, field.name) for field in self._kind.params()}
        return not {self._path, *paths}.isdisjoint(self._model.changes)


def _unset_hint(field: Field) -> str:
    return f"Leave it to be {field.declared.otherwise or 'the default'}."


def _color_edit(value: Color) -> str | None:
    imgui.set_next_item_width(-1)
    flags = imgui.ColorEditFlags_.display_hex | imgui.ColorEditFlags_.no_options
    changed, shares = imgui.color_edit3("##colour", list(value.rgb()), flags)
    return "#" + bytes(round(255 * each) for each in shares[:3]).hex() if changed else None
