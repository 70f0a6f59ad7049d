"""The panel's pages: every part, the engine, and the gears."""

from __future__ import annotations

import numpy as np
from imgui_bundle import ImVec2, imgui, implot

from jounce.apps.authoring.inspection import Keys
from jounce.apps.workshop import gearing
from jounce.apps.workshop.display_units import unit_for
from jounce.apps.workshop.entity_editor import EntityEditor
from jounce.apps.workshop.panel import style
from jounce.apps.workshop.panel import widgets as ui
from jounce.apps.workshop.panel.curve_editor import AXIS_SHARE, INSTRUCTIONS, CurveEditor
from jounce.apps.workshop.panel.inspector import ComponentInspector
from jounce.apps.workshop.slider_ranges import slider_range
from jounce.apps.workshop.view_model import PanelModel
from jounce.components import Chassis, Drivetrain, Engine, Gearbox, Nitrous, Supercharger, Turbo
from jounce.engine.math import RPM
from jounce.systems.view.hud.gauges import gear_name

_KMH, _PLAIN = unit_for("m/s"), unit_for("")


class Pages:
    """The panel's tabs, which remember the chosen entity and the search text."""

    def __init__(self, widgets: ui.Widgets) -> None:
        self._widgets = widgets
        self._keys: Keys = ()
        self._query = ""

    def draw(self, model: PanelModel, height: float) -> None:
        """Draw the tab bar and the chosen page. Only a vehicle with an `Engine` has all three."""
        root, pages = model.entities[0], {"Parts": self._parts}
        if root.has(Engine):
            pages |= {"Engine": self._engine, "Gears": self._gears}
        if not imgui.begin_tab_bar("pages", imgui.TabBarFlags_.draw_selected_overline):
            return
        for name, page in pages.items():
            is_chosen = imgui.begin_tab_item(f"  {name}  ")[0]
            self._widgets.record_rect(f"{name} page")
            if is_chosen:
                if imgui.begin_child(
                    name, ImVec2(0, height - imgui.get_frame_height_with_spacing())
                ):
                    page(model, root)
                imgui.end_child()
                imgui.end_tab_item()
        imgui.end_tab_bar()

    def _parts(self, model: PanelModel, root: EntityEditor) -> None:
        imgui.set_next_item_width(-1)
        _, self._query = imgui.input_text_with_hint("##find", "Find a value", self._query)
        self._widgets.record_rect("Find")
        if self._query.strip():
            self._search_results(model)
            return
        entity = next((each for each in model.entities if each.keys == self._keys), root)
        for index, each in enumerate(model.entities):
            label = ".".join(each.keys) or "vehicle"
            label += f" ×{len(each.instances)}" * (len(each.instances) > 1)
            if index:
                ui.same_line_if_fits(label)
            if self._widgets.button(f"{label}###{index}", each is entity, label):
                self._keys = each.keys
        imgui.dummy(ImVec2(0, 1))
        for index, kind in enumerate(model.tunable(entity)):
            ComponentInspector(model, self._widgets, entity, kind).section(is_open=index == 0)
        kinds = model.addable(entity)
        picked = self._widgets.combo("Add", "Add a component", [*map(entity.name_of, kinds)])
        if picked is not None:
            model.attach(entity, kinds[picked])

    def _search_results(self, model: PanelModel) -> None:
        found = list(model.search(self._query))
        for entity, kind, fields in found:
            self._widgets.heading(entity.path(kind), style.SMALL, style.CYAN)
            imgui.push_id(entity.path(kind))
            ComponentInspector(model, self._widgets, entity, kind).rows(fields)
            imgui.pop_id()
        if not found:
            ui.paragraph("No value has that in its name.")

    def _engine(self, model: PanelModel, root: EntityEditor) -> None:
        engine, widgets = root.get(Engine), self._widgets
        power = unit_for("W", root.source_value(Engine, "max_power"))
        revs, torques = np.array(engine.full_curve.xs), np.array(engine.full_curve.ys)
        powers = revs * RPM * torques / power.factor  # P = τ·ω
        corner = imgui.get_cursor_pos()
        for text, at, color, left in (
            (f"{torques.max():.0f} N·m", revs[torques.argmax()], style.CYAN, 0),
            (f"{powers.max():.0f} {power.name}", revs[powers.argmax()], style.AMBER, 190),
        ):
            imgui.set_cursor_pos(corner + ImVec2(left, 4))
            widgets.heading(text, style.LARGE, color)
            imgui.same_line()
            imgui.set_cursor_pos_y(corner.y + 9)
            imgui.text_colored(style.MUTED, f"at {round(at, -1):.0f} rpm")
        editor = CurveEditor(model, widgets, root, Engine, "torque_curve", engine.full_curve)
        most = [float(powers.max())]
        top = widgets.stable_range(
            "power", most, lambda: slider_range([AXIS_SHARE * most[0]], _PLAIN)
        ).high
        bare = np.interp(revs, engine.torque_curve.xs, engine.torque_curve.ys)
        boosted = [] if np.allclose(bare, torques) else [("with boost and add-ons", style.GREEN)]
        with ui.plot("power", 236) as is_visible:
            if is_visible:
                editor.axes(labelled=False)
                beside = implot.AxisFlags_.opposite | implot.AxisFlags_.no_grid_lines
                ui.axis(implot.ImAxis_.y2, None, -0.02 * top, 1.02 * top, beside)
                implot.set_axes(implot.ImAxis_.x1, implot.ImAxis_.y2)
                ui.line(revs, powers, style.AMBER)
                ui.marker(engine.rpm, max(engine.power, 0.0) / power.factor, style.AMBER)
                implot.set_axes(implot.ImAxis_.x1, implot.ImAxis_.y1)
                ui.line([engine.max_rpm] * 2, [0, 10 * torques.max()], style.RED, 1)
                ui.line(revs, torques, style.GREEN if boosted else style.CLEAR)
                ui.line(revs, bare, style.CYAN, fill=0.1)
                ui.marker(engine.rpm, max(engine.torque, 0.0), style.CYAN)
                editor.points()
        ui.legend(("torque", style.CYAN), *boosted, ("power", style.AMBER), ("now", style.TEXT))
        ui.paragraph(INSTRUCTIONS, style.FAINT)
        for kind in filter(root.has, (Turbo, Supercharger, Nitrous)):
            ComponentInspector(model, widgets, root, kind).section(is_open=kind is not Nitrous)
        inspector = ComponentInspector(model, widgets, root, Engine)
        inspector.section(is_open=True, without=("torque_curve",))
        for kind in (Turbo, Supercharger, Nitrous):
            if not root.has(kind):
                if widgets.button(f"+ {root.name_of(kind)}"):
                    model.attach(root, kind)
                imgui.same_line()
        imgui.new_line()

    def _gears(self, model: PanelModel, root: EntityEditor) -> None:
        engine, gearbox, drivetrain = root.get(Engine), root.get(Gearbox), root.get(Drivetrain)
        gears = gearing.gears(engine, gearbox, drivetrain)
        inspector = ComponentInspector(model, self._widgets, root, Gearbox)
        fastest, reached = gears[-1].speed / _KMH.factor, root.get(Chassis).top_speed / _KMH.factor
        with ui.plot("gears", 150) as is_visible:
            if is_visible:
                ui.axis(implot.ImAxis_.x1, None, 0, 1.06 * fastest)
                ui.axis(implot.ImAxis_.y1, None, 0, 1.2 * engine.max_rpm)
                ui.line([reached] * 2, [0, 1.2 * engine.max_rpm], style.RED, 1)
                for gear in (each for each in gears if each.number > 0):
                    end, share = gear.speed / _KMH.factor, gear.entry_rpm / engine.max_rpm
                    color = style.AMBER if gear.number == gearbox.gear else style.CYAN
                    ui.line([0, end], [0, engine.max_rpm], style.FAINT, 0.6)
                    ui.line([end * share, end], [gear.entry_rpm, engine.max_rpm], color)
                    implot.plot_text(str(gear.number), end, engine.max_rpm, ImVec2(0, -9))
                ui.marker(abs(drivetrain.speed) / _KMH.factor, engine.rpm, style.AMBER)
        ui.legend(("rpm over km/h", style.CYAN), (f"top speed, {reached:.0f} km/h", style.RED))
        self._gear_table(inspector, gearbox, gears)
        if self._widgets.button("Add a gear"):
            inspector.assign(ratios=gearing.with_extra_gear(gearbox))
        imgui.same_line()
        if self._widgets.button("Drop top gear"):
            model.edit(lambda: root.assign(Gearbox, ratios=gearing.without_top_gear(gearbox)))
        imgui.separator_text("Ratios from first × e^(rate × index)")
        series = gearing.series(gearbox)
        for name in series:
            imgui.push_id(name)
            inspector.label(Gearbox.fields[name])
            new = inspector.number(Gearbox.fields[name], series[name], in_use=True)
            if new is not None:
                inspector.assign(**series | {name: new})
            imgui.pop_id()
        imgui.dummy(ImVec2(0, 2))
        inspector.section(is_open=True, without=("ratios", *series))

    def _gear_table(
        self, inspector: ComponentInspector, gearbox: Gearbox, gears: list[gearing.Gear]
    ) -> None:
        if not imgui.begin_table("gears", 4):
            return
        titles = {"gear": 0.5, "ratio": 2.0, "at the limit": 1.1, "comes in at": 1.1}
        for title, share in titles.items():
            imgui.table_setup_column(title, imgui.TableColumnFlags_.width_stretch, share)
        for title in titles:
            imgui.table_next_column()
            ui.paragraph(title)
        sizes = [abs(gear.ratio) for gear in gears]
        limits = self._widgets.stable_range(
            "ratios", sizes, lambda: slider_range([AXIS_SHARE * max(sizes)], _PLAIN)
        )
        for number, ratio, speed, entry_rpm in gears:
            color = style.AMBER if number == gearbox.gear else style.TEXT
            name = gear_name(gearbox, number)
            imgui.table_next_column()
            imgui.align_text_to_frame_padding()
            imgui.text_colored(color, name)
            imgui.table_next_column()
            given = gearbox.given("ratios")
            new = self._widgets.slider(f"gear {name}", abs(ratio), limits, _PLAIN, given=given)
            if new is not None:
                signed = -abs(new) if number < 0 else new
                inspector.assign(ratios=gearing.with_ratio(gearbox, number, signed))
            for text in (f"{abs(speed) / _KMH.factor:.0f} km/h", f"{entry_rpm:.0f} rpm"):
                imgui.table_next_column()
                imgui.text_colored(color, text)
        imgui.end_table()
