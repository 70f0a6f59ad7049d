"""A tuned vehicle is saved, and loads again as it was."""

import codecs
import difflib
import math
import os
import random
import shutil
from enum import IntEnum
from pathlib import Path

import pytest

import jounce
from comparing import values
from jounce import ContentError, Curve, Refused, Vec3
from jounce import components as c
from jounce.apps.authoring.saving import Saver
from jounce.engine.assets import files
from jounce.engine.ecs.records.fields import FieldRole
from jounce.engine.runtime.world import snapshotter_of
from rigs import COUPE, SKIMMER

STOCK = files.stock("vehicles")
TORQUE = "[engine]\nrpm-limit = 6000\ntorque-curve = 1000, 150\ntorque-curve = 6500, 210\n"


class TunedCar:
    def __init__(self, source, **options):
        self.world = jounce.World()
        self.car = self.world.spawn(source)
        self.saver = Saver(self.world, self.car, source, **options)

    def entities(self, name):
        mounts = self.world.children(self.car, c.Mount)
        return (
            [m.entity for m in mounts if name in (m.name, m.name.split(".")[0])]
            if name
            else [self.car]
        )

    def tune(self, kind, on="", **changes):
        for entity in self.entities(on):
            for name, value in changes.items():
                setattr(self.world.get(entity, kind), name, value)

    def attach(self, component, on=""):
        for entity in self.entities(on):
            self.world.attach(entity, component.copy())

    def save(self, path=None):
        """Holds the saved file to every param of the live vehicle. Returns its new lines."""
        before = self.saver.path.read_text("utf-8") if self.saver.path else ""
        path = self.saver.save(path)
        fresh = jounce.World()
        live, loaded = (
            values(*each, roles=[FieldRole.PARAM])
            for each in ((self.world, self.car), (fresh, fresh.spawn(path)))
        )
        assert live.keys() == loaded.keys()
        for key, value in live.items():
            if key[1:] != ("Engine", "torque_file") and loaded[key] != value:
                assert loaded[key] == pytest.approx(value, rel=1e-12, abs=1e-15), key
        assert self.saver.changes() == []
        lines = difflib.ndiff(before.splitlines(), path.read_text("utf-8").splitlines())
        return [line[2:].strip() for line in lines if line[0] == "+"]


def test_only_the_edited_lines_change_and_units_stay(write):
    tuned = TunedCar(write(COUPE))
    tuned.tune(c.Engine, max_power="180 hp")
    tuned.tune(c.Turbo, max_boost=9 * 6894.757293168361)
    tuned.tune(c.Steering, "front", max_angle=math.radians(30))
    tuned.tune(c.Tire, "front", grip=1.25)
    assert tuned.saver.changes()[:2] == ["Engine.max_power", "Turbo.max_boost"]
    tuned.save()
    expected = (
        COUPE.replace("150 hp", "180 hp").replace("6 psi", "9 psi").replace("35 deg", "30 deg")
    )
    expected = expected.replace("sport   ", "{extends: sport, grip: 1.25}   ")
    assert Path("car.yaml").read_text() == expected


@pytest.mark.parametrize(
    ("mark", "encoding"), [(codecs.BOM_UTF8, "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le")]
)
def test_a_byte_order_mark_and_line_endings_stay(write, mark, encoding):
    def saved(text):
        return mark + text.replace("\n", "\r\n").encode(encoding)

    text = "# Coupé 🚗\nextends: sedan\ncomponents:\n  - Turbo # née\n"
    tuned = TunedCar(write(saved(text)))
    tuned.attach(c.AntiLock())
    assert tuned.saver.save().read_bytes() == saved(text + "  - AntiLock\n")


def test_a_stock_vehicle_is_extended_with_overrides_in_its_own_units():
    before = STOCK["sedan"].read_bytes()
    for source in ("sedan", STOCK["sedan"]):
        tuned = TunedCar(source)
        tuned.tune(c.Suspension, "rear", stiffness=41000)
        for path in (None, STOCK["sedan"], files.STOCK / "mine.yaml"):
            with pytest.raises(Refused):
                tuned.saver.save(path)
    assert tuned.save("mine.yaml") == [
        *("extends: sedan", "children:", "rear:", "components:"),
        "- Suspension: {stiffness: 41 N/mm}",
    ]
    assert STOCK["sedan"].read_bytes() == before
    tuned.tune(c.Suspension, "rear", stiffness=42000)
    assert tuned.save() == ["- Suspension: {stiffness: 42 N/mm}"]


def test_a_swapped_part_is_named(write):
    tuned = TunedCar(write(STOCK["sedan"].read_bytes()))
    tuned.attach(jounce.part(c.Engine, "v12"))
    tuned.attach(jounce.part(c.Tire, "slick", grip=1.3), "front")
    tuned.attach(jounce.part(c.Brake, "carbon"), "front")
    assert tuned.save() == [
        "- Engine: v12",
        "- Tire: {extends: slick, grip: 1.3}",
        "- Brake: carbon",
    ]


def test_what_is_inherited_and_no_longer_wanted_is_removed(write):
    tuned = TunedCar(write("extends: hatchback # base\n"))
    tuned.world.detach(tuned.car, c.AntiLock)
    tuned.attach(c.Tire(restitution=0.5), "rear")
    assert tuned.save() == [
        *("remove: [AntiLock]", "children:", "rear:", "remove: [Tire]", "components:"),
        "- Tire: {restitution: 0.5}",
    ]


def test_an_engine_gives_way_to_a_motor(write):
    tuned = TunedCar(write(COUPE))
    for kind in (c.Turbo, c.Engine, c.Gearbox, c.Clutch):
        tuned.world.detach(tuned.car, kind)
    tuned.attach(c.DirectDrive(regeneration=0.2))
    assert tuned.save() == ["- DirectDrive: {regeneration: 0.2}"]


def test_a_curve_takes_the_place_of_a_power(write):
    tuned = TunedCar(write(COUPE))
    tuned.tune(c.Engine, torque_curve=Curve([(900, 120), (7200, 180.5)]))
    curve = "torque_curve: [[900, 120], [7200, 180.5]]"
    assert tuned.save() == [f"- Engine: {{idle_rpm: 900, max_rpm: 7200, {curve}}}"]


def test_an_alias_stays_while_both_are_alike_and_parts_when_they_are_not(write):
    tuned = TunedCar(write(SKIMMER))
    for axle in ("front", "rear"):
        tuned.tune(c.Thruster, axle, power=3000)
    assert tuned.save() == ["Sensor: {direction: [0, 0, -1]}, Thruster: {power: 3000}]}"]
    tuned.tune(c.Thruster, "front", power=3200)
    front, rear = tuned.save()
    assert "3200" in front and "3000" in rear


def test_one_side_of_a_mirror_is_refused(write):
    tuned = TunedCar(write(COUPE))
    tuned.tune(c.Tire, "front.right", grip=0.5)
    with pytest.raises(Refused, match=r"`front.left` and `front.right`.*Tire.grip"):
        tuned.saver.save()
    assert Path("car.yaml").read_text() == COUPE


def test_a_scaled_vehicle_is_saved_at_its_file_s_size(write):
    tuned = TunedCar(write(COUPE + "scale: 0.5\n"))
    tuned.tune(c.Chassis, mass=150)
    for side, way in (("left", 1), ("right", -1)):
        tuned.tune(c.Mount, f"front.{side}", position=(0.7, 0.4 * way, -0.2))
        tuned.tune(c.Mount, f"rear.{side}", rotation=(math.radians(2) * way, 0, 0))
    tuned.attach(c.Differential())  # Its default preload is scaled, as a file's would be.
    chassis, differential, front, rear = tuned.save()
    assert "mass: 1200," in chassis and differential == "- Differential"
    assert front.startswith("position: [1.4, 0.8, -0.4]  # the hub")
    assert rear == "rotation: [2 deg, 0, 0]"


def test_a_copy_in_another_folder_finds_the_same_files(write):
    write(TORQUE, "old/Van.ini")
    write("grip: 0.7", "old/parts/wet.yaml")
    write("extends: sedan\nremove: [Engine]\ncomponents: [Engine]", "old/base.yaml")
    shutil.copy(Path(jounce.__file__).parent / "examples/van.glb", "old")
    text = """name: Van # mine
extends: base.yaml
components:
  - Model: {file: van.glb}
children:
  front: {components: [Tire: parts/wet.yaml]}
"""
    tuned = TunedCar(write(text, "old/van.yaml"))
    Path("new").mkdir()
    assert tuned.save("new/van.yaml") == [
        "extends: ../old/base.yaml",
        "- Model: {file: ../old/van.glb}",
        "- Engine: {torque_file: ../old/Van.ini}",
        "front: {components: [Tire: ../old/parts/wet.yaml]}",
    ]
    assert Path("old/van.yaml").read_text() == text
    tuned.tune(c.Engine, torque_curve=[(1000, 100), (5000, 300)])
    assert tuned.save() == ["- Engine: {torque_curve: [[1000, 100], [5000, 300]]}"]


def test_a_dict_becomes_a_file():
    front = {"rotation": (0.0, 0.0, 0.01), "components": [{"Steering": {"max_angle": 0.5}}]}
    tuned = TunedCar({"extends": "sedan", "scale": 2.0, "children": {"front": front}})
    tuned.tune(c.Bodywork, color="steelblue")
    assert '- Bodywork: {color: "#4682b4"}' in tuned.save("car.yaml")


def test_a_template_is_stock_too_but_has_no_stock_name():
    tuned = TunedCar(files.stock("templates")["copter"])
    tuned.tune(c.Copter, thrust=5500)
    assert tuned.save("car.yaml")[-1] == "- Copter: {thrust: 5500 N}"


def test_what_the_game_attaches_can_be_left_out(write):
    tuned = TunedCar(write(COUPE), leave_out=[c.Autopilot])
    tuned.attach(c.Autopilot())
    assert tuned.saver.changes() == []


def test_a_comment_added_on_disk_is_kept_but_a_value_is_not_undone(write):
    tuned = TunedCar(write(COUPE))
    tuned.tune(c.Chassis, mass=1400)
    write(COUPE + "# Later.\n")
    assert tuned.saver.save().read_text().endswith("# Later.\n")
    write(COUPE.replace("2400", "2500"))
    with pytest.raises(Refused, match=r"changed on disk, in Chassis.mass, front.Brake.torque"):
        tuned.saver.save()
    tuned.save("other.yaml")
    assert Path("car.yaml").read_text() == COUPE.replace("2400", "2500")


@pytest.mark.parametrize("name", [None, "new.yaml"])
def test_of_two_saves_at_once_the_later_is_refused(write, monkeypatch, name):
    first, second = TunedCar(write(COUPE)), TunedCar("car.yaml")
    first.tune(c.Chassis, mass=777)
    second.tune(c.Chassis, mass=888)
    patched = second.saver._patched
    monkeypatch.setattr(second.saver, "_patched", lambda *a: first.saver.save(name) and patched(*a))
    with pytest.raises(Refused, match=r"changed on disk|exists already"):
        second.saver.save(name)
    assert "777" in first.saver.path.read_text()


def test_a_file_too_large_to_load_is_not_written(write, monkeypatch):
    tuned = TunedCar(write(COUPE))
    tuned.tune(c.Chassis, mass=1234.5)
    monkeypatch.setattr(files, "LARGEST_TEXT", len(COUPE))
    with pytest.raises(Refused, match="limit"):
        tuned.saver.save()


def test_a_refusal_leaves_the_folder_as_it_was(write, monkeypatch):
    tuned = TunedCar(write(COUPE))
    write("mine", "taken.yaml")
    tuned.tune(c.Engine, idle_rpm=9000)
    cases = {None: "would not load", "taken.yaml": "exists already", "no/car.yaml": "cannot write"}
    for path, message in cases.items():
        with pytest.raises(Refused, match=message):
            tuned.saver.save(path)
    tuned.tune(c.Engine, idle_rpm=1000)
    monkeypatch.setattr(os, "access", lambda *_: False)  # To root, nothing is read-only.
    with pytest.raises(Refused, match="read-only"):
        tuned.saver.save()
    assert {p.name: p.read_text() for p in Path().iterdir()} == {
        "car.yaml": COUPE,
        "taken.yaml": "mine",
    }


def nudged(value, chance):
    factor = chance.uniform(0.95, 1.05)
    if isinstance(value, IntEnum):
        return chance.choice(list(type(value)))
    if isinstance(value, Curve):
        return [(x, y * factor) for x, y in value.points()]
    if isinstance(value, Vec3 | float):
        return value * factor
    if isinstance(value, tuple):
        return [each * factor for each in value]
    return not value if isinstance(value, bool) else value


def tune_at_random(tuned, chance):
    world = tuned.world
    names = ["", *sorted({m.name.split(".")[0] for m in world.children(tuned.car, c.Mount)})]
    entities = tuned.entities(chance.choice(names))
    kind = chance.choice([type(each) for each in world._store.components(entities[0])])
    stock = list(files.stock(files.part_folder(kind.__name__)))
    if stock and chance.random() < 0.4:
        name = chance.choice([*stock, None])
        for entity in entities:
            world.attach(entity, jounce.part(kind, name) if name else kind())
    elif (
        kind.params()
        and kind not in (c.Body, c.Collider)
        and (kind, entities) != (c.Mount, [tuned.car])
    ):
        name, seed = chance.choice(kind.params()).name, chance.random()
        for component in (world.get(entity, kind) for entity in entities):
            if name != "torque_file":
                setattr(component, name, nudged(getattr(component, name), random.Random(seed)))


@pytest.mark.slow
@pytest.mark.parametrize("name", STOCK)
def test_random_tuning_survives_saving(write, name):
    chance, saved = random.Random(name), 0
    text = STOCK[name].read_text("utf-8")
    for round_, source in enumerate(
        [name, write(text), write(text + "scale: 0.7", "small.yaml")] * 2
    ):
        tuned = TunedCar(source)
        try:
            for _ in range(10):
                tune_at_random(tuned, chance)
            snapshotter_of(tuned.world).changes.run_set_up()
        except ContentError:  # No file could give that either.
            continue
        path = f"{round_}.yaml" if source == name else None
        tuned.save(path)
        comments = [line.partition("# ")[2] for line in text.splitlines()]
        assert path or all(each in source.read_text("utf-8") for each in comments)
        saved += 1
    assert saved
