"""A file may start the state that makes a difference, and no other."""

import functools
import re
from pathlib import Path

import numpy as np
import pytest

import jounce
from jounce import Component, ContentError, Entity, Phase, Quat, Vec3, output, param, state, system
from jounce import components as c
from jounce.apps.authoring.schema import schema
from jounce.engine.assets.blueprints import parts
from jounce.engine.ecs.records.fields import FieldRole
from jounce.engine.runtime.world import loader_of
from machines import link
from rigs import level, thing, variant

ROOT = Path(jounce.__file__).parent
KNOWN = loader_of(jounce.World()).known
DOCUMENTED = [
    f"{kind.__name__}.{name}"
    for kind in KNOWN.values()
    for name, field in kind.fields.items()
    if field.role is FieldRole.STATE and field.declared.doc and field.kind.type is not Entity
]
STEPS = 4


def scene():
    """By the name of each component that has state: a thing with it, and that entity's key."""
    aids = {name: {} for name in ("StabilityControl", "Health", "TractionControl")}
    car = variant("drift_coupe", front={"SteeringServo": {}}, Nitrous={"warm_up_time": 1}, **aids)
    car["children"]["nose"] = thing((2, 0, 0), Sensor={}, SensorFan={}, Launcher={}, Hitch={})
    car["children"]["jet"] = thing((-2, 0, 0), Thruster={"input": "throttle"})
    on_root = "Body Controls Chassis Drivetrain Gearbox Engine Turbo AntiLag Nitrous Drift"
    places = dict.fromkeys([*on_root.split(), "SelfRighting", *aids], "")
    places |= dict.fromkeys(("Wheel", "Tire", "Steering", "SteeringServo"), "front")
    places |= dict.fromkeys(("Sensor", "SensorFan", "Launcher", "Hitch"), "nose")
    return {name: (car, key) for name, key in (places | {"Thruster": "jet"}).items()} | {
        **{name: (link(**{name: {}}), "") for name in ("Hinge", "Slider", "BallJoint", "Weld")},
        "Rope": (link(Rope={"length": 1}), ""),
        "Actuator": (link(Slider={}, Actuator={"force": 100}), ""),
        **{name: (variant(**{name: {}}), "") for name in ("CVT", "TorqueConverter")},
        **{name: ({"extends": "electric"}, "") for name in ("Battery", "ElectricMotor")},
        "DirectDrive": (variant(DirectDrive={}), ""),
        "SteeringColumn": (variant(SteeringColumn={}), ""),
        "TireLaw": (variant(front={"MagicFormula": {"extends": "touring"}}), "front"),
        "Rider": ({"extends": "motorcycle"}, ""),
        "SkidSteer": ({"extends": "tank"}, ""),
        "Track": ({"extends": "tank", "children": {"track": {}}}, "track"),
        "Aiming": ({"extends": "tank", "children": {"turret": {}}}, "turret"),
        "Wing": ({"extends": "airplane", "children": {"wing": {}}}, "wing"),
        "Propeller": ({"extends": "airplane", "children": {"propeller": {}}}, "propeller"),
        "FlightController": ({"extends": str(ROOT / "examples/quadcopter.yaml")}, ""),
        "Copter": ({"extends": "copter"}, ""),
        "Wobble": ({"extends": "copter"}, ""),
        "Pawn": ({"extends": "pawn"}, ""),
        "Grenade": ({"extends": "grenade"}, ""),
        "Autopilot": (variant(Autopilot={"waypoints": [[0, 0], [90, 0]]}), ""),
        **{name: ({"extends": "speedboat"}, "") for name in ("Buoyancy", "PlaningHull")},
        "Motorist": (variant(Motorist={}), ""),
        "TrafficLight": (thing(TrafficLight={}), ""),
        **{name: (thing(**{name: {}}), "") for name in ("Lamp", "Tint", "Weather")},
        "Timer": (thing(Timer={"duration": 9}), ""),
        "Racer": (variant(Racer={}), ""),
        "Water": (thing(Water={"waves": 1}), ""),
        "Air": (thing(Air={"gusts": 1}), ""),
        "Mover": (thing(Mover={"travel": [9, 0, 0]}, Collider={}), ""),
    }


# What else the file says, where the field has nothing to act on without it.
WITH = {
    "Drift.drifting": {"Body": {"velocity": [12, 5, 0]}},
    "TorqueConverter.lock": {"Body": {"velocity": [20, 0, 0]}},
    "AntiLag.active": {"Turbo": {"spool": 1}},
    "Nitrous.burning": {"Nitrous": {"one_shot": True}},
    "Nitrous.warmth": {"Controls": {"nitrous": True}, "Nitrous": {"burning": True}},
}


def given(entity, key, changes):
    """A copy of a thing, with more fields for one of its entities."""
    if key:
        child = given(entity["children"][key], "", changes)
        return entity | {"children": entity["children"] | {key: child}}
    own = {name: fields for each in entity.get("components", []) for name, fields in each.items()}
    return entity | thing(**own | {n: own.get(n, {}) | fields for n, fields in changes.items()})


def unusual(field):
    default = field.kind.blank() if field.default is None else field.default
    others = {bool: not default, int: 3, float: 0.6, Vec3: [0.6, 0, 0.8], Quat: [0.6, 0, 0, 0.8]}
    by_name = {"rpm": 4000, "color": "teal" if field.kind.type is Vec3 else "amber"}
    return by_name.get(field.name, others.get(field.kind.type, [0.6] * 32))


@functools.cache
def stage():
    world = jounce.World(level(), sleep=False)
    for source, _ in scene().values():  # So that the step is compiled once.
        world.despawn(world.spawn(source))
    return world, world.snapshot()


def outcome(source):
    """Every field that steps write, after a few of them."""
    world, empty = stage()
    world.restore(empty)
    world.spawn(source)
    world.step(STEPS)
    return {
        f"{kind.__name__}.{name}": np.array(world.table(kind)[name]).tolist()
        for kind in (*KNOWN.values(), c.Demand)
        for name, field in kind.fields.items()
        if field.role is FieldRole.STATE and field.declared.doc
    }


@pytest.mark.slow
@pytest.mark.parametrize("path", DOCUMENTED)
def test_a_file_may_start_a_field_only_if_that_changes_the_outcome(path, monkeypatch):
    name, field = path.split(".")
    (source, key), kind = scene()[name], KNOWN[name]
    source = given(source, "", WITH.get(path, {}))
    changed = given(source, key, {name: {field: unusual(kind.fields[field])}})
    if field in parts.writable(kind):
        assert outcome(changed) != outcome(source)
        return
    with pytest.raises(ContentError, match=f"`{path}` .* not for a file to give"):
        outcome(changed)
    # Let it through, as state that set-up, spawning and the step are free to overwrite.
    monkeypatch.setattr(parts, "check_name", lambda *_: None)
    monkeypatch.setattr(
        "jounce.engine.assets.blueprints.blueprint.InitialValue.give", lambda *_: None
    )
    monkeypatch.setattr(
        "jounce.engine.assets.blueprints.blueprint.InitialValue.holds_in", lambda *_: True
    )
    before, after = outcome(source), outcome(changed)
    loader_of(stage()[0]).forget()
    # Only its own unused room, such as the readings beyond `count`, may differ.
    assert {each for each in before if before[each] != after[each]} <= LEFT_OVER.get(path, set())


LEFT_OVER = {"SensorFan.distances": {"SensorFan.distances"}}


def test_each_suggestion_is_something_that_a_file_may_give():
    for kind in KNOWN.values():
        for field in kind.fields.values():
            for meant in re.findall(r"[\w.]+", field.declared.instead):
                owner, _, name = meant.rpartition(".")
                assert name in (*parts.SETTINGS, *parts.writable(KNOWN.get(owner, kind))), meant


@pytest.mark.parametrize(
    ("fields", "meant"),
    [
        ({"Engine": {"power": "500 hp"}}, "`max_power`"),
        ({"Engine": {"powr": "500 hp"}}, "`max_power`"),
        ({"Engine": {"Torque": 400}}, "`torque_curve`"),
        ({"Engine": {"peak_power": 1e5}}, "`max_power`"),
        ({"Engine": {"rpm": 7000}}, "`max_rpm`"),
        ({"Engine": {"boost": "9 psi"}}, "`Turbo.max_boost`"),
        ({"Thruster": {"thrust": "30 kN"}}, "`force`"),
        ({"Chassis": {"top_speed": 50}}, "`Governor.speed`"),
        ({"Body": {"position": [0, 0, 9]}}, "beside `components:`"),
        ({"Body": {"orientation": [1, 0, 0, 0]}}, "the entity's `rotation`"),
    ],
)
def test_a_refusal_names_what_was_meant(world, fields, meant):
    with pytest.raises(ContentError, match=meant):
        world.spawn(variant(**fields))


def test_a_first_value_outlasts_set_up_and_spawning():
    parked = variant("copter", Chassis={"piloted": True}, Controls={"fly": False})
    world = jounce.World(level(parked=parked))
    car = world.spawn(variant(Gearbox={"gear": 3}), (0, 20))
    wreck = world.spawn(variant(Health={"wrecked": True}), (0, 40))
    world.step(2)

    assert world.get(world.find("parked"), c.Chassis).piloted
    assert not world.get(world.find("parked"), c.Controls).fly
    assert world.get(wreck, c.Health).wrecked
    assert world.get(car, c.Gearbox).gear > 1


def test_a_velocity_at_spawning_chooses_the_gear(world):
    car = world.spawn(variant(Gearbox={"gear": 1}), velocity=(40, 0, 0))

    assert world.get(car, c.Gearbox).gear > 2


def test_a_first_value_that_set_up_will_not_keep_is_refused(world):
    with pytest.raises(ContentError, match="`gear` cannot start so: set-up makes it `5`"):
        world.spawn(variant(Gearbox={"gear": 9}))


def test_a_loose_part_takes_any_state():
    assert jounce.part(c.Engine, "v8", rpm=3000, torque=200).torque == 200


class Heater(Component):
    rating: float = param(100.0, unit="W")
    heat: float = output(0.0, unit="W", doc="Given off.", instead="rating")
    warmth: float = state(0.0, unit="J", doc="Stored.")


@system(Phase.PLACE)
def cool_heater(heater: Heater) -> None:
    heater.warmth = 0.0


def test_a_plugin_tells_its_outputs_from_its_state(world):
    world.register(Heater)
    world.add_system(cool_heater)

    heater = world.get(world.spawn(thing(Heater={"warmth": 5})), Heater)
    heater.heat = 7.0
    world.restore(world.snapshot())

    assert [(each.warmth, each.heat) for each in world.all(Heater)] == [(5, 7)]
    assert '"heat"' not in str(schema({"Heater": Heater})).replace("'", '"')
    with pytest.raises(ContentError, match=r"`Heater.heat` is an output.*did you mean `rating`"):
        world.spawn(thing(Heater={"heat": 5}))


def test_a_first_value_is_taken_as_written_at_any_scale():
    class Tank(Component):
        capacity: float = param(60.0, unit="kg")
        fuel: float = state(0.0, unit="kg", doc="Left.")

    world = jounce.World()
    world.register(Tank)
    tank = world.get(world.spawn(variant(Tank={"fuel": 0.03}) | {"scale": 0.1}), Tank)
    assert (tank.capacity, tank.fuel) == pytest.approx((0.06, 0.03))
