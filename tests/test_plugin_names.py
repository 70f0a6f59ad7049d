"""A user's component, event, service or system may have the name of a stock one, and wins."""

import csv
import json
import sys
from contextlib import closing
from pathlib import Path

import jsonschema
import pytest
import yaml

import jounce
from jounce import Component, Emit, Event, Phase, components, param, scratch, state, system, systems
from jounce.apps.authoring.saving import Saver
from jounce.apps.demo.game import SYSTEMS, Game, Setup
from jounce.apps.network.client import Disconnected
from jounce.apps.replay.playback import Playback
from jounce.components import Body, Controls, Health, Pawn
from jounce.engine.ecs.records.record import Service
from jounce.main import main
from lan import Lan, keys

StockTurbo = components.Turbo


class Turbo(Component):
    """A boost button. It shares the names of two fields with the stock one, too."""

    threshold: float = param(5.0, doc="The charge at which it fires.")
    spool: float = state(0.0, doc="The charge.")
    kick: float = scratch()


class Tire(Component):
    """A spare."""

    brand: str = param("plain")


class Blast(Event):
    car: jounce.Entity


class Solver(Service):
    puzzles: int


@system(Phase.REACT)
def spool_turbo(turbo: Turbo, blasts: Emit[Blast], solver: Solver, dt: float) -> None:
    turbo.spool += 10 * dt
    if turbo.spool >= turbo.threshold:
        turbo.spool, turbo.kick = 0.0, 1.0
        blasts.append(Blast(car=turbo.entity))
        solver.puzzles += 1


def plugin(world):
    world.register(Turbo, Tire)
    world.add_system(spool_turbo)


BOTH = {"extends": "drift_coupe", "components": [{"Turbo": {"threshold": 4}}]}


def start(source=BOTH):
    world = jounce.World("flat", plugins=[plugin])
    car = world.spawn(source)
    world.get(car, Controls).throttle = 1.0
    return world, car


def spools(world, car):
    return world.get(car, Turbo).spool, world.get(car, StockTurbo).spool


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    """Runs a command with this plugin, beside `car.yaml`. Returns its status and all it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    source = Path(__file__).read_text("utf-8")
    body = source[source.index("\nclass Turbo(") : source.index("\nBOTH =")]
    head = "import jounce\nfrom jounce import *\n"
    head += "from jounce.engine.ecs.records.record import Service\n"
    Path("booster.py").write_text(head + body, "utf-8")
    Path("car.yaml").write_text(json.dumps(BOTH))

    def run(*words):
        try:
            status = main([*words, "--plugin", "booster.py"])
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return status, out + err * bool(status)

    return run


def test_these_are_stock_names():
    assert {"Turbo", "Tire"} <= set(components.__all__) and "Blast" in jounce.events.__all__
    assert "spool_turbo" in systems.__all__ and "Solver" in jounce.__all__


# Files


def test_own_files_mean_the_users_class_and_stock_files_the_stock_one():
    world, car = start()
    assert (world.get(car, Turbo).threshold, world.get(car, StockTurbo).threshold) == (4, 0.3)
    assert len(world.children(car, components.Tire)) == 4 and not world.all(Tire)


def test_a_stock_car_drives_as_it_does_without_the_plugin():
    (world, car), plain = start(), jounce.World("flat")
    twin = plain.spawn("drift_coupe")
    plain.get(twin, Controls).throttle = 1.0
    for each in world, plain:
        each.step(250)
    assert world.get(car, Body).position == plain.get(twin, Body).position
    assert spools(world, car) == (pytest.approx(0.5, abs=0.4), plain.get(twin, StockTurbo).spool)


def test_another_world_is_left_alone():
    start()
    world = jounce.World()
    car = world.spawn({"extends": "sedan", "components": ["Turbo"]})
    assert world.has(car, StockTurbo) and not world.has(car, Turbo)


def test_registering_changes_what_a_file_that_was_loaded_means():
    world, source = jounce.World(), {"extends": "sedan", "components": ["Turbo"]}
    before = world.spawn(source)
    world.register(Turbo)
    after = world.spawn(source)
    assert [world.has(each, Turbo) for each in (before, after)] == [False, True]


@pytest.mark.parametrize("plugins", [[], [plugin]])
def test_a_qualified_name_always_means_the_stock_one(plugins, tmp_path):
    (tmp_path / "car.yaml").write_text("{extends: sedan, components: [jounce:Turbo: street]}")
    world = jounce.World(plugins=plugins)
    assert world.has(world.spawn(tmp_path / "car.yaml"), StockTurbo)


def test_remove_tells_the_two_apart(tmp_path):
    (tmp_path / "both.yaml").write_text(json.dumps(BOTH))
    for name, left in ("Turbo", StockTurbo), ("jounce:Turbo", Turbo):
        removed = [name, "AntiLag"] if name == "jounce:Turbo" else [name]
        world, car = start({"extends": tmp_path / "both.yaml", "remove": removed})
        assert [kind for kind in (Turbo, StockTurbo) if world.has(car, kind)] == [left]
    with pytest.raises(jounce.ContentError, match=r"`Turbo` is not inherited.*jounce:Turbo"):
        start({"extends": "drift_coupe", "remove": ["Turbo"]})


def test_stock_parts_are_for_the_stock_class_and_its_subclasses():
    with pytest.raises(jounce.ContentError, match="`Turbo` has no stock part `street`"):
        start({"extends": "sedan", "components": [{"Turbo": "street"}]})
    subclass = type("Turbo", (StockTurbo,), {})
    assert jounce.part(subclass, "street").max_boost == jounce.part(StockTurbo, "street").max_boost


def test_two_of_the_users_with_one_name_are_refused():
    world, _ = start()
    world.register(Turbo, StockTurbo)
    with pytest.raises(ValueError, match="another component is named Turbo already"):
        world.register(type("Turbo", (Component,), {}))


@pytest.mark.parametrize("name", ["Body", "Mount", "Hierarchy", "Chassis", "Grenade", "Wheel"])
def test_even_the_engines_own_names_may_be_taken(name):
    kind = type(name, (Component,), {"__annotations__": {"size": float}, "size": param(1.0)})
    world = jounce.World("flat", plugins=[lambda world: world.register(kind)])
    car = world.spawn({"extends": "raider", "components": [{name: {"size": 7}}]})
    world.get(car, Controls).throttle = world.get(car, Controls).fire = True
    world.step(60)
    world.restore(world.snapshot())
    assert world.get(car, kind).size == 7 and world.get(car, Body).position.x > 0.1
    assert world.all(components.Grenade)


def test_a_reload_drops_only_the_one_that_came_from_the_file():
    world, car = start({"extends": "sedan", "components": ["Turbo"]})
    world.attach(car, StockTurbo())
    world.reload(car, "sedan")
    assert world.has(car, StockTurbo) and not world.has(car, Turbo)


def test_each_respawns_with_its_own_first_state():
    listed = [{"Turbo": {"spool": 2}}, {"jounce:Turbo": {"spool": 0.5}}]
    world, car = start(
        {"extends": "sedan", "components": [*listed, {"Health": {"respawn_time": 0.1}}]}
    )
    seen = []
    world.on(jounce.events.Respawned, lambda event: seen.append(spools(world, car)))
    world.get(car, Health).damage = 1000
    world.step(30)
    assert seen == [(2, 0.5)]


# Events and systems


def test_handlers_hear_only_their_own_class():
    (world, car), own, stock = start(), [], []
    world.on(Blast, own.append)
    world.on(jounce.events.Blast, stock.append)
    world.step(60)
    assert [each.car for each in own] == [car] and not stock


def test_a_profile_lists_both():
    names = start()[0].profile(1).keys()
    assert {"spool_turbo", "jounce:spool_turbo", "reset_Turbo", "jounce:reset_Turbo"} <= names
    assert "grip_road" in names


# Snapshots


def test_a_snapshot_keeps_both_and_goes_on_the_same():
    world, car = start()
    world.step(130)
    world.emit(Blast(car=car))
    world.emit(jounce.events.Blast(point=(99, 0, 0), radius=1.0))
    copy, heard = jounce.World(plugins=[plugin]), []
    copy.restore(world.snapshot())
    for kind in Blast, jounce.events.Blast:
        copy.on(kind, heard.append)

    assert spools(copy, car) == spools(world, car) and copy.service(Solver).puzzles == 2
    for each in world, copy:
        each.step(5)
    assert copy.snapshot() == world.snapshot()
    assert [type(each) for each in heard] == [Blast, jounce.events.Blast]


def test_a_snapshot_never_takes_the_users_class_for_the_stock_one():
    with pytest.raises(jounce.ContentError, match="component `Turbo`; register it"):
        jounce.World().restore(start()[0].snapshot())


def test_a_snapshot_without_the_plugin_opens_with_it():
    plain, world = jounce.World(), jounce.World(plugins=[plugin])
    car = plain.spawn("drift_coupe")
    world.restore(plain.snapshot())
    assert world.has(car, StockTurbo) and not world.has(car, Turbo)


def test_a_snapshot_and_a_file_outlast_a_release_that_takes_their_name():
    def latch(module):
        fields = {"__annotations__": {"angle": float}, "angle": param(), "__module__": module}
        return type("Latch", (Component,), fields)

    own, later = latch(__name__), latch("jounce.components.joints")
    source = {"components": [{"Latch": {"angle": 2}}]}
    before = jounce.World(plugins=[lambda world: world.register(own)])
    door = before.spawn(source)
    after = jounce.World(plugins=[lambda world: world.register(later, own)])

    after.restore(before.snapshot())

    assert after.get(door, own).angle == after.get(after.spawn(source), own).angle == 2
    assert not after.all(later)


# Replays


def recording():
    world, car = start()
    recorder = world.record(follow=car)
    world.step(30)
    world.get(car, Turbo).threshold = 3.0
    world.step(30)
    world.get(car, StockTurbo).threshold = 0.1
    world.step(60)
    return recorder.stop(), world, car


def test_a_replay_shows_both_and_verifies():
    data, world, car = recording()
    playback, heard = Playback(data, [plugin]), []
    for kind in Blast, jounce.events.Blast:
        playback.world.on(kind, heard.append)

    playback.play(1.0)

    shown = playback.world
    assert spools(shown, car) == pytest.approx(spools(world, car), rel=1e-2)
    assert (shown.get(car, Turbo).threshold, shown.get(car, StockTurbo).threshold) == (3.0, 0.1)
    assert [type(each) for each in heard] == [Blast] * 3
    assert Playback(data, [plugin]).verify() is None


def test_without_its_plugin_a_replay_shows_the_stock_one_and_does_not_verify():
    data, world, car = recording()
    playback = Playback(data)
    playback.seek(1.0)
    turbo = playback.world.get(car, StockTurbo)
    assert (turbo.threshold, turbo.spool) == pytest.approx((0.1, spools(world, car)[1]), rel=1e-2)
    with pytest.raises(jounce.Refused, match="needs the system `spool_turbo`"):
        playback.verify()


# Network play


def test_a_client_gets_both():
    with closing(Lan(plugins=[plugin])) as net:
        client, heard = net.join("drift_coupe", plugins=[plugin]), []
        client.world.on(Blast, heard.append)
        car = client.world.get(client.entity, Pawn).vehicle
        net.world.attach(car, Turbo())
        keys(client).throttle = 1.0
        net.run(1)
        net.world.get(car, Turbo).threshold = 50.0
        net.run(1)

        assert {each.car for each in heard} == {car}
        assert client.world.get(car, Turbo).threshold == 50
        assert client.world.get(car, StockTurbo).threshold == 0.3
        assert spools(client.world, car) == pytest.approx(spools(net.world, car), rel=0.2)
        with pytest.raises(
            Disconnected, match="only the server has Blast, Tire, Turbo, spool_turbo"
        ):
            net.join()


# The demo and the learning environment


def namesakes_of_apps(world):
    world.register(*NAMESAKES)


NAMESAKES = [type(name, (Component,), {}) for name in ("Racer", "Agent", "SensorFan", "Decor")]
ENTRANT = {"extends": "sedan", "components": [each.__name__ for each in NAMESAKES]}


def test_a_race_runs_and_is_recorded_beside_namesakes(tmp_path, monkeypatch):
    monkeypatch.setenv("JOUNCE_DATA", str(tmp_path))
    (tmp_path / "car.yaml").write_text(json.dumps(ENTRANT))
    setup = Setup(str(tmp_path / "car.yaml"), "circuit", "race", plugins=(namesakes_of_apps,))
    world = Game(setup).world
    recorder = world.record()
    world.step(10)

    playback = Playback(recorder.stop(), [namesakes_of_apps], SYSTEMS)
    assert playback.verify() is None
    assert playback.world.all(components.Racer) and playback.world.all(NAMESAKES[0])


def test_the_learning_environment_runs_beside_namesakes():
    from jounce.apps.learning import RaceEnv

    plain, env = RaceEnv(), RaceEnv(vehicle=ENTRANT, plugins=[namesakes_of_apps])
    assert (env.reset(seed=1)[0] == plain.reset(seed=1)[0]).all()
    assert all(env.world.has(env.entity, kind) for kind in NAMESAKES)


# Tools


def test_saving_writes_each_under_its_own_name(tmp_path):
    path = tmp_path / "car.yaml"
    path.write_text("extends: drift_coupe\ncomponents:\n  - Turbo: {threshold: 4}\n")
    world, car = start(path)
    saver = Saver(world, car, path)
    world.get(car, Turbo).threshold, world.get(car, StockTurbo).threshold = 6.0, 0.5
    assert sorted(saver.changes()) == ["Turbo.threshold", "jounce:Turbo.threshold"]

    saver.save()

    listed = yaml.safe_load(path.read_text())["components"]
    assert listed == [{"Turbo": {"threshold": 6}}, {"jounce:Turbo": {"threshold": 0.5}}]
    for kind in components.AntiLag, StockTurbo:
        world.detach(car, kind)
    world, car = start(saver.save(tmp_path / "copy.yaml"))
    assert world.get(car, Turbo).threshold == 6 and not world.has(car, StockTurbo)


def test_saving_keeps_a_qualified_name_that_nothing_shadows(tmp_path):
    path, world = tmp_path / "car.yaml", jounce.World()
    path.write_text("extends: sedan\ncomponents:\n  - jounce:Turbo: {threshold: 0.4}\n")
    car = world.spawn(path)
    saver = Saver(world, car, path)
    world.get(car, StockTurbo).threshold = 0.5
    assert saver.save().read_text().endswith("components:\n  - jounce:Turbo: {threshold: 0.5}\n")


def test_show_prints_a_file_that_loads_as_the_same(command):
    status, text = command("show", "car.yaml")
    Path("flat.yaml").write_text(text, "utf-8")
    world, car = start("flat.yaml")
    assert status == 0 and "jounce:Tire" in text and "jounce:Engine" not in text
    assert (world.get(car, Turbo).threshold, world.get(car, StockTurbo).threshold) == (4, 0.3)


def test_check_holds_each_to_its_own_fields(command):
    assert command("check", "car.yaml")[0] == 0
    Path("car.yaml").write_text("{extends: drift_coupe, components: [Turbo: {max_boost: 1 bar}]}")
    status, text = command("check", "car.yaml")
    assert status and "`Turbo` has no field `max_boost`" in text


@pytest.mark.parametrize(
    ("entry", "is_valid"),
    [
        ({"Turbo": {"threshold": 4}}, True),
        ({"Turbo": {"max_boost": 1}}, False),
        ({"Turbo": "street"}, False),
        ({"jounce:Turbo": {"max_boost": 1}}, True),
        ({"jounce:Turbo": {"threshold": 4}}, False),
        ({"jounce:Turbo": "street"}, True),
        ({"jounce:Engine": "v8"}, True),
    ],
)
def test_the_schema_describes_both(command, entry, is_valid):
    validator = jsonschema.Draft7Validator(json.loads(command("schema")[1]))
    assert validator.is_valid({"components": [entry]}) == is_valid


def test_a_log_has_a_column_for_each(command):
    fields = "--field", "Turbo.spool", "--field", "jounce:Turbo.spool"
    assert command("run", "car.yaml", "--seconds", "0.25", "--csv", "log.csv", *fields)[0] == 0
    *_, last = csv.DictReader(Path("log.csv").read_text().splitlines())
    assert float(last["Turbo.spool"]) == pytest.approx(2.5, abs=0.1)
    assert float(last["jounce:Turbo.spool"]) <= 1


def test_a_sweep_varies_each(command):
    Path("car.yaml").write_text("{extends: trailer, components: [Turbo]}")
    vary = "--vary", "Turbo.threshold=4", "--vary", "axle.jounce:Tire.grip=0.9,-1"
    assert command("sweep", "car.yaml", *vary, "--csv", "out.csv", "--jobs", "1")[0] == 0
    good, bad = csv.DictReader(Path("out.csv").read_text("utf-8").splitlines())
    assert not good["error"] and "must be" in bad["error"]
    status, text = command("sweep", "car.yaml", "--vary", "axle.Tire.grip=1")
    assert status and "`Tire` has no field `grip`" in text and "`jounce:Tire`" in text


@pytest.mark.parametrize("given", ["street", {"extends": "street"}, {"max_boost": "6 psi"}])
def test_what_only_the_stock_one_takes_is_refused_with_its_name(given):
    with pytest.raises(jounce.ContentError, match=r"is a plugin's here.*write `jounce:Turbo`"):
        start({"extends": "sedan", "components": [{"Turbo": given}]})


@pytest.mark.parametrize("order", [1, -1])
def test_a_file_with_both_asks_for_its_plugin(order):
    both = [{"Turbo": {"charges": 2}}, "jounce:Turbo"][::order]
    with pytest.raises(jounce.ContentError, match="load the plugin that has its own `Turbo`"):
        jounce.World("flat").spawn({"extends": "sedan", "components": both})
