"""All that the panel does, without drawing it."""

import math
from pathlib import Path

import pytest

import jounce
import rigs
from jounce import Component, Curve, param
from jounce.apps.workshop import curve_edits, gearing
from jounce.apps.workshop.slider_ranges import SliderRange
from jounce.apps.workshop.vehicle_editor import VehicleEditor
from jounce.apps.workshop.view_model import PanelModel
from jounce.components import (
    Alignment,
    AntiLag,
    Autopilot,
    Body,
    Brake,
    Chassis,
    DoubleWishbone,
    Drivetrain,
    Engine,
    Gearbox,
    MagicFormula,
    Mount,
    Sensor,
    SolidAxle,
    SpringDamper,
    Suspension,
    Tire,
    Turbo,
    Wheel,
)


def entity(model, *keys):
    return next(each for each in model.entities if each.keys == keys)


def done(model, change=None):
    if change:
        model.edit(change)
    model.run_commands()
    model.update_status()
    return model.message if model.failed else ""


def open_model(source, **world):
    world = jounce.World("flat", **world)
    return PanelModel(VehicleEditor(world, world.spawn(source), source), [])


def test_a_change_takes_effect_on_the_next_step(model):
    """With no wheel locked, a = 4 × torque / radius / mass."""
    for axle in "front", "rear":
        done(model, lambda axle=axle: entity(model, axle).assign(Brake, torque=300))
    done(model, lambda: entity(model).assign(Chassis, mass="2 t"))
    body = model.world.get(model.editor.vehicle, Body)
    assert body.mass == 2080
    speed = rigs.drive(model.world, body.entity, 0.5, brake=1).forward_speed()
    slowing = speed - rigs.drive(model.world, body.entity, 1).forward_speed()
    assert 1 < slowing / (4 * 300 / 0.33 / 2080) < 1.35  # Drag and the engine add the rest.


def test_mirror_images_are_tuned_together_and_saved_once(file):
    file.write_text(rigs.SKIMMER)
    model = open_model(file)
    front = entity(model, "front")
    done(model, lambda: front.assign(Sensor, direction=[0, 0.2, -1]))
    done(model, lambda: front.assign(Mount, position=[1.2, 0.9, -0.25], rotation=[0.1, 0.2, 0.3]))
    model.save()
    assert not done(model)
    world = jounce.World("flat")
    right = world.find("front.right", under=world.spawn(file))
    assert world.get(right, Sensor).direction == (0, -0.2, -1)
    assert world.get(right, Mount).position == (1.2, -0.9, -0.25)
    assert world.get(right, Mount).rotation == pytest.approx((-0.1, 0.2, -0.3))


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        (lambda root: root.assign(Engine, idle_rpm=9000), "must be below the limit"),
        (lambda root: root.assign(Chassis, mass=-1), "must be above 0"),
        (lambda root: root.assign(Gearbox, ratios=[-3, 0, 1, 2]), "must fall"),
        (lambda root: root.remove(Engine), "nothing drives"),
        (lambda root: root.remove(Gearbox), "requires"),
    ],
)
def test_what_is_refused_says_why_and_changes_nothing(model, change, problem):
    model.world.step(10)
    before = model.world.snapshot()
    assert problem in done(model, lambda: change(entity(model)))
    assert model.changes == []
    model.world.step(10)
    after = model.world.get(model.editor.vehicle, Body).position
    model.world.restore(before)
    model.world.step(10)
    assert model.world.get(model.editor.vehicle, Body).position == after


def test_a_value_goes_back_to_derived_and_back_to_the_files(model):
    root = entity(model)
    done(model, lambda: root.unset(Chassis, "mass"))
    assert root.get(Chassis).mass == pytest.approx(160 * 4.4 * 1.8 * 1.2)
    assert model.changes == ["Chassis.mass"] and not root.get(Chassis).given("mass")
    done(model, lambda: root.revert(Chassis, "mass"))
    assert root.get(Chassis).mass == 1300 and model.changes == []


def test_a_dragged_curve_displaces_the_power_until_it_is_reverted(model):
    root = entity(model)
    done(model, lambda: root.assign(Engine, torque_curve=[[1000, 300], [6500, 300]]))
    assert root.get(Engine).peak_power == pytest.approx(300 * 6500 * math.tau / 60)
    done(model, lambda: root.revert(Engine, "torque_curve"))
    assert root.get(Engine).peak_power == pytest.approx(150 * 745.7, rel=1e-3)
    assert model.changes == []


def test_more_power_keeps_the_rev_limit_and_leaves_no_trace_once_reverted():
    model = open_model("truck")
    root = entity(model)
    done(model, lambda: root.assign(Engine, max_power="500 hp"))
    assert root.get(Engine).max_rpm == 2500
    done(model, lambda: root.revert(Engine, "max_power"))
    assert model.changes == []


def test_a_swapped_part_keeps_the_revs_and_is_scaled_with_its_vehicle():
    model = open_model({"extends": "sedan", "scale": 0.5})
    root, v8 = entity(model), jounce.part(Engine, "v8")
    root.get(Engine).rpm = 3000.0
    model.attach(root, Engine, "v8")
    assert not done(model)
    assert root.get(Engine).rpm == 3000
    assert root.get(Engine).peak_torque == pytest.approx(max(v8.torque_curve.ys) * 0.5**4)
    assert root.matching_part(model.stock_parts(Engine)) == "v8"
    assert entity(model, "front").matching_part(model.stock_parts(Suspension)) == "comfort, changed"


def test_revert_drops_what_the_panel_fitted_and_keeps_what_the_game_did(model):
    world, car, root = model.world, model.editor.vehicle, entity(model)
    world.attach(car, Autopilot())
    model.attach(root, AntiLag)
    model.edit(lambda: entity(model, "rear").remove(Brake))
    assert not done(model)
    assert sorted(model.changes) == ["AntiLag", "Turbo", "rear.Brake"]
    model.revert()
    assert not done(model) and model.changes == []
    assert not world.has(car, Turbo) and world.has(car, Autopilot)
    assert len(world.children(car, Brake)) == 4


def test_saving_keeps_comments_and_units_and_does_not_count_as_an_edit(model, file):
    text = file.read_text()
    done(model, lambda: entity(model).assign(Engine, max_power="180 hp"))
    assert file.read_text() == text
    model.save()
    assert not done(model) and model.changes == []
    assert file.read_text() == text.replace("150 hp", "180 hp")
    assert not model.editor.watcher.is_due(0) and not model.editor.watcher.is_due(9)


def test_a_stock_vehicle_is_saved_as_a_new_file_which_is_then_its_own(file):
    model = open_model("sedan")
    model.attach(entity(model, "rear"), Tire, "slick")
    for name, problem in [(None, "no file of its own"), ("car", "exists"), (" ", "a name")]:
        model.save(name)
        assert problem in done(model)
    model.save(model.suggested_name())
    assert not done(model) and model.editor.path == file.with_name("sedan_tuned.yaml")
    assert "Tire: slick" in model.editor.path.read_text()
    assert model.suggested_name() == "sedan_tuned2.yaml"


def test_warnings_follow_the_tuning(model):
    done(model, lambda: entity(model, "rear").assign(Suspension, travel_up=0.005))
    assert any("travel_up" in each for each in model.warnings)
    model.revert()
    done(model)
    assert not any("travel_up" in each for each in model.warnings)


def test_a_users_component_is_offered_found_and_saved(file):
    class Horn(Component):
        pitch: float = param(440.0, unit="1/s", above=0)

    model = open_model(file, plugins=[lambda world: world.register(Horn)])
    root = entity(model)
    assert {Horn, Turbo, Brake} & {*model.addable(root)} == {Horn, Turbo}
    assert {Horn, Turbo} & {*model.addable(entity(model, "front"))} == {Horn}
    model.attach(root, Horn)
    done(model, lambda: root.assign(Horn, pitch=500))
    assert [fields[0].name for *_, fields in model.search("horn PIT")] == ["pitch"]
    model.save()
    assert not done(model) and "Horn: {pitch: 500}" in file.read_text()


def test_exports_never_overwrite(model):
    model.export(".csv")
    assert "nothing has been recorded" in done(model)
    model.logger.start()
    model.world.step(5)
    for suffix in ".csv", ".csv", ".png":
        model.export(suffix)
    assert not done(model)
    assert Path("car_graphs.csv").read_text() == Path("car_graphs2.csv").read_text()
    assert Path("car_graphs.png").read_bytes().startswith(b"\x89PNG")


def test_points_stay_in_order_and_in_range():
    curve, spans = (
        Curve([(0, 1), (5, 2), (9, 3)]),
        (SliderRange(0, 10, 0.5), SliderRange(0, 4, 0.25)),
    )
    assert curve_edits.moved(curve, 1, 50, -3, *spans).points()[1] == (8.5, 0)
    assert curve_edits.moved(curve, 0, -1, 1.3, *spans).points()[0] == (0, 1.25)
    assert curve_edits.with_point(curve, 2.1, 4, *spans).xs == (0, 2, 5, 9)
    assert curve_edits.with_point(curve, 5.1, 4, *spans).ys == (1, 4, 3)
    assert curve_edits.without_point(curve, 1).xs == (0, 9)
    with pytest.raises(jounce.Refused):
        curve_edits.without_point(Curve(), 0)


def test_a_gears_speed_is_where_the_car_meets_the_limit():
    world, car = rigs.start(rigs.variant(Gearbox={"automatic": False}))
    parts = [world.get(car, kind) for kind in (Engine, Gearbox, Drivetrain)]
    reverse, first, second, *_ = gearing.gears(*parts)
    reached = rigs.drive(world, car, 10, throttle=1).forward_speed()
    assert first.speed == pytest.approx(reached, rel=0.03) and reverse.speed < 0
    assert second.entry_rpm / parts[0].max_rpm == pytest.approx(first.speed / second.speed)


def test_the_series_starts_from_the_gears_that_are_there(model):
    root = entity(model)
    old = root.get(Gearbox).ratios
    done(model, lambda: root.assign(Gearbox, **gearing.series(root.get(Gearbox))))
    new = root.get(Gearbox).ratios
    assert (len(new), new[2], new[-1]) == pytest.approx((len(old), old[2], old[-1]), rel=0.01)
    assert new[3] / new[2] == pytest.approx(new[4] / new[3])
    done(model, lambda: root.assign(Gearbox, ratios=gearing.with_extra_gear(root.get(Gearbox))))
    assert root.get(Gearbox).top_gear() == 6


def test_a_torque_files_rev_limit_outlasts_a_change_to_its_curve(file):
    points = "torque-curve = 1000, 150\ntorque-curve = 6500, 210\n"
    file.with_name("mine.ini").write_text(f"[engine]\nrpm-limit = 6000\n{points}")
    file.write_text(
        "extends: sedan\nremove: [Engine]\ncomponents: [Engine: {torque_file: mine.ini}]"
    )
    model = open_model(file)
    root = entity(model)
    done(model, lambda: root.assign(Engine, torque_curve=[[1000, 150], [6500, 300]]))
    assert root.get(Engine).max_rpm == 6000 and model.changes == ["Engine.torque_curve"]
    model.save()
    assert not done(model)
    assert (root.get(Engine).max_rpm, root.get(Engine).torque_curve.ys[-1]) == (6000, 300)


def test_a_component_that_needs_a_file_is_added_as_a_stock_part_swapped_and_saved(tmp_path):
    (path := tmp_path / "car.yaml").write_text("extends: sedan\n")
    model = open_model(path)
    assert MagicFormula in model.addable(entity(model, "front"))

    for name, fitted in (None, "slick"), ("touring", "touring"):
        model.attach(entity(model, "front"), MagicFormula, name)
        assert done(model) == ""
        assert entity(model, "front").matching_part(model.stock_parts(MagicFormula)) == fitted
    model.save()

    assert done(model) == ""
    assert "MagicFormula: touring" in path.read_text()


def test_geometry_is_fitted_tuned_on_both_sides_and_saved(model, file):
    def cambers(world, car):
        rigs.drive(world, car, 3, steer=0.1)
        return [wheel.camber for wheel in world.children(car, Wheel)]

    front, rear = entity(model, "front"), entity(model, "rear")
    for axle, kind in (front, DoubleWishbone), (front, Alignment), (rear, SolidAxle):
        assert kind in model.addable(axle)
        model.attach(axle, kind)
        assert not done(model)
    assert not done(model, lambda: front.assign(DoubleWishbone, upper_outer=[0, -0.1, 0.19]))
    assert not done(model, lambda: front.assign(Alignment, camber="-3 deg"))
    short = [0, -0.39, 0.14]
    assert "locks" in done(model, lambda: front.assign(DoubleWishbone, upper_outer=short))
    model.save()
    assert not done(model)

    tuned = cambers(model.world, model.editor.vehicle)
    assert "_curve" not in file.read_text()
    assert tuned[0] + tuned[1] == pytest.approx(math.radians(-6), abs=0.01)
    assert cambers(*rigs.start(file, speed=20)) == pytest.approx(tuned, abs=1e-4)


def test_a_curve_that_is_not_given_shows_what_holds_over_the_whole_travel(model):
    front = entity(model, "front")
    for kind in Alignment, SpringDamper:
        model.attach(front, kind)
    assert not done(model, lambda: front.assign(SpringDamper, ratio_curve=[[0, 0.5]]))
    assert not done(model, lambda: front.unset(SpringDamper, "ratio_curve"))
    assert not done(model, lambda: front.assign(Suspension, stiffness=5e4, travel_up=0.1))

    assert front.get(Alignment).toe_curve.points() == [(-0.12, 0), (0, 0), (0.1, 0)]
    assert front.get(SpringDamper).spring_curve.points() == [(-0.12, -6000), (0, 0), (0.1, 5000)]
    assert front.get(SpringDamper).wheel_rate == pytest.approx(5e4)
