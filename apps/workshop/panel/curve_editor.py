"""The curve editor: a plot with points to drag, add and delete."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import numpy as np
from imgui_bundle import ImVec2, imgui, implot

from jounce import Component, Curve
from jounce.apps.workshop import curve_edits
from jounce.apps.workshop.display_units import DisplayUnit, plot_unit, unit_for
from jounce.apps.workshop.entity_editor import EntityEditor
from jounce.apps.workshop.panel import style
from jounce.apps.workshop.panel import widgets as ui
from jounce.apps.workshop.slider_ranges import SliderRange, slider_range
from jounce.apps.workshop.view_model import PanelModel

INSTRUCTIONS = "Drag a point. Double-click to add one, right-click to delete it."
MAX_HANDLES = 200
AXIS_SHARE = 0.6  # An axis has this share of a slider's range, which is twice the value.


class CurveEditor:
    """Edits one curve param, for one frame. In a plot, call `axes` first and `points` last."""

    def __init__(
        self,
        model: PanelModel,
        widgets: ui.Widgets,
        entity: EntityEditor,
        kind: type[Component],
        name: str,
        also: Curve | None = None,
    ) -> None:
        """Fit the axes to the param `name`, leaving room for the curve `also`."""
        self._model, self._widgets, self._entity = model, widgets, entity
        self._kind, self._name, self._path = kind, name, entity.path(kind, name)
        self._curve: Curve = getattr(entity.get(kind), name)
        declared, both = kind.fields[name].declared, [self._curve, also or self._curve]
        x_unit, y_unit = declared.units
        self.x, self.y = plot_unit(x_unit), unit_for(y_unit)
        xs, ys = [x for each in both for x in each.xs], [y for each in both for y in each.ys]
        self._x_range = widgets.stable_range((self._path, "x"), xs, lambda: _x_range(xs, self.x))
        self._y_range = widgets.stable_range(
            (self._path, "y"),
            ys,
            lambda: slider_range([AXIS_SHARE * y for y in ys], self.y, declared, min(xs) < 0),
        )

    def axes(self, labelled: bool = True) -> None:
        """Set up the plot's axes, in display units."""
        for which, unit, (low, high, _) in (
            (implot.ImAxis_.x1, self.x, self._x_range),
            (implot.ImAxis_.y1, self.y, self._y_range),
        ):
            margin = 0.02 * (high - low)  # Or a point on the edge could not be taken.
            label = unit.name if labelled and unit.name else None
            ui.axis(which, label, (low - margin) / unit.factor, (high + margin) / unit.factor)

    def line(self) -> None:
        """Draw the curve, which is level beyond both ends."""
        xs = np.array([self._x_range.low, *self._curve.xs, self._x_range.high])
        ys = np.interp(xs, self._curve.xs, self._curve.ys)
        ui.line(xs / self.x.factor, ys / self.y.factor, style.CYAN, fill=0.1)

    def points(self) -> None:
        """Draw a handle for each point, and queue the edits that the mouse makes."""
        ranges, on_point = (self._x_range, self._y_range), False
        points = self._curve.points()
        for index, (x, y) in enumerate(points if len(points) <= MAX_HANDLES else ()):
            shown = x / self.x.factor, y / self.y.factor
            at = implot.plot_to_pixels(*shown)
            self._widgets.rects[f"{self._path}[{index}]"] = at.x - 4, at.y - 4, at.x + 4, at.y + 4
            dragged, to_x, to_y, _, hovered, held = implot.drag_point(
                index, *shown, style.CYAN, 4.5, implot.DragToolFlags_.no_fit, False, False, False
            )
            if dragged:
                self._edit(curve_edits.moved, index, *self._stored(to_x, to_y), *ranges)
            elif hovered and imgui.is_mouse_clicked(imgui.MouseButton_.right):
                self._edit(curve_edits.without_point, index)
            if hovered or held:
                text, on_point = f"{self.x.format(x)}, {self.y.format(y)}", True
                implot.annotation(*shown, style.INK, ImVec2(0, -14), True, text)
        doubled = imgui.is_mouse_double_clicked(imgui.MouseButton_.left)
        if doubled and implot.is_plot_hovered() and not on_point:
            mouse = implot.get_plot_mouse_pos(implot.ImAxis_.x1, implot.ImAxis_.y1)
            self._edit(curve_edits.with_point, *self._stored(mouse.x, mouse.y), *ranges)

    def _stored(self, x: float, y: float) -> tuple[float, float]:
        return x * self.x.factor, y * self.y.factor

    def _edit(self, operation: Callable[..., Curve], *arguments: object) -> None:
        is_given = self._entity.get(self._kind).given(self._name)
        curve = self._curve if is_given else curve_edits.rounded(self._curve)
        self._model.edit(
            lambda: self._entity.assign(self._kind, **{self._name: operation(curve, *arguments)})
        )


def _x_range(xs: Sequence[float], unit: DisplayUnit) -> SliderRange:
    """A range to a little past the last point. With no unit it reaches 1, as x is often a share."""
    high = max(1.08 * max(xs), 0.0 if unit.name else 1.0) or unit.factor
    return SliderRange(min(1.08 * min(xs), 0.0), high, slider_range([high / 2, *xs[:1]], unit).step)
