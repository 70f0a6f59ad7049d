"""A loose component gives what set-up would derive, or says why it cannot."""

import copy
import pickle
import re
import subprocess
import sys
import typing
from collections.abc import Mapping

import pytest
from pytest import approx

import jounce
from jounce import Component, ContentError, Ground, Phase, Row, Solver, derived, param, system
from jounce import components as c
from jounce import systems as s
from jounce.engine.ecs.records.fields import REQUIRED, FieldRole
from jounce.engine.geometry.lanes.road_map import RoadMap
from jounce.systems.pipeline import PIPELINE
from jounce.testing import set_up

DT = 1 / 120
KINDS = [each for each in map(vars(c).get, c.__all__) if issubclass(each, Component)]
KINDS = [k for k in KINDS if all(f.declared.default is not REQUIRED for f in k.params())]


class Ballast(Component):
    mass: float = param(1.0, otherwise="a tenth of the body's")
    most: float = derived(0.0)


@system(Phase.SETUP)
def size_ballast(ballast: Ballast, body: c.Body) -> None:
    ballast.suggest(mass=body.mass / 10)
    ballast.most = max(ballast.most, body.mass)


@pytest.mark.parametrize("kind", KINDS, ids=lambda kind: kind.__name__)
def test_each_derived_value_is_a_worlds_or_is_refused(kind):
    world, loose = jounce.World(), kind()
    try:
        spec = {"components": [] if kind in (c.Mount, c.Dice, c.Demand) else [kind.__name__]}
        entity = world.spawn(spec, (0, 0, 0))
    except ContentError:
        entity = None
    for name, field in kind.fields.items():
        if (field.role is FieldRole.DERIVED or field.declared.otherwise) and field.declared.doc:
            try:
                value = getattr(loose, name)
            except ContentError as error:
                assert f"`{kind.__name__}.{name}`" in str(error) and "set_up" in str(error)
            else:
                if entity and field.kind.type is not jounce.Entity:
                    assert repr(value) == repr(getattr(world.get(entity, kind), name))


@pytest.mark.parametrize("kw", [50, 300])
def test_a_loose_engine_gives_its_power(kw):
    engine = c.Engine(max_power=1000 * kw, max_power_rpm=6000, max_rpm=7000, rpm=6000, throttle=1.0)
    s.make_torque(engine)
    assert engine.torque == approx(1000 * kw / 628.32, rel=1e-3)


def test_a_value_follows_its_params_and_a_copys_follows_the_copys():
    nitrous = c.Nitrous(flow=300)
    assert nitrous.torque == 300
    other = copy.copy(nitrous)
    nitrous.flow, other.flow = 400, 50
    assert (nitrous.torque, other.torque, pickle.loads(pickle.dumps(other)).torque) == (400, 50, 50)
    assert not nitrous.given("torque") and "torque" not in repr(nitrous)


def test_a_dropped_alternative_is_derived_again():
    gearbox = c.Gearbox(ratios=[-1, 0, 2])
    gearbox.gears = 3
    set_up(gearbox, c.Engine())
    assert len(gearbox.ratios) == 2 + 3


def test_a_value_comes_from_the_arguments_of_the_call():
    spring = c.Suspension(stiffness=3e4)
    with pytest.raises(ContentError, match=r"`Suspension\.travel_up` has not been derived \(40 %"):
        _ = spring.travel_up
    for radius, mass in (0.3, 400), (0.6, 900):
        s.spring_wheel(spring, c.Wheel(radius=radius, mass=20), c.Body(mass=mass), Solver(), DT)
        assert (spring.travel_up, spring.preload) == approx((0.4 * radius, (mass - 20) * 9.81))


def test_a_given_value_feeds_what_is_derived_from_it():
    brake, wheel = c.Brake(), c.Wheel(radius=0.5, rest_load=2000, is_rear=False)
    s.apply_brake(brake, wheel, c.Demand(brake=1))
    assert wheel.braking == approx(1.8 * 2000 * 0.5)


def test_a_refusal_gives_set_ups_complaint_and_spares_the_other_values():
    with pytest.raises(ContentError, match=r"Engine\.torque_curve.*must be below the limit"):
        s.make_torque(c.Engine(idle_rpm=7000, max_rpm=6000))
    wheel = c.Wheel(driven=True)  # Nothing drives it, which a file could not say.
    s.set_rolling(wheel, c.Body(mass=300))
    assert wheel.load == approx(300 * 9.81)


def test_a_users_field_waits_for_the_users_set_up_system():
    ballast = Ballast()
    for name in "mass", "most":
        with pytest.raises(ContentError, match=rf"Ballast\.{name}.*`systems=`"):
            getattr(ballast, name)
    size_ballast(ballast, c.Body(mass=50))
    assert (ballast.mass, ballast.most, Ballast(most=3).most) == (5, 50, 3)


def test_a_part_that_has_just_been_attached_is_set_up_when_read():
    world = jounce.World("flat")
    car = world.spawn("sedan")
    world.attach(car, nitrous := c.Nitrous(flow=300))
    assert nitrous.torque == 300
    world.attach(car, c.Copter())
    assert world.get(car, c.Copter).thrust == approx(0.8 * 9.81 * world.get(car, c.Body).mass)


def argument(name, hint):
    """What the manual's table gives for an argument of a system, with all its defaults."""
    origin, inner = typing.get_origin(hint), typing.get_args(hint)
    if name in ("dt", "gravity"):
        return DT if name == "dt" else 9.81
    if origin is typing.Annotated and inner[1] == "children":
        (item,) = typing.get_args(inner[0])
        return [tuple(each() for each in typing.get_args(item)) or item()]
    if origin is typing.Annotated and inner[1] != "parent":
        return []
    if origin is Mapping:
        return {}
    if inner:
        return argument(name, inner[0])
    if hint is c.RoadNetwork:
        return hint(file=RoadMap())
    if hint is c.Timer:
        return hint(duration=1)
    if hint is c.MagicFormula:  # It has no default file.
        return jounce.part(hint, "touring")
    return Ground(planes={1: c.Plane()}) if hint is Ground else hint()


@pytest.mark.parametrize(
    "function",
    [each for each in PIPELINE if each.phase > Phase.SETUP and each is not s.twist_anti_roll_bar],
    ids=lambda each: each.__name__,
)
def test_each_system_takes_new_components_and_services_and_leaves_them_finite(function):
    hints = typing.get_type_hints(function, include_extras=True)
    arguments = [argument(name, hint) for name, hint in hints.items() if name != "return"]
    if function is s.read_joint:  # An entity has only one kind of joint.
        arguments[2:6] = [None] * 4
    try:
        function(*arguments)
    except ContentError as error:  # These mean nothing without several wheels or rotors.
        assert re.match(r"`(Rider|SkidSteer|FlightController)\..*set_up", str(error))
        return
    assert "nan" not in repr([each for each in arguments if isinstance(each, Component)])


def test_a_new_solver_takes_each_part_at_the_speed_that_it_has():
    body, wheel, engine = c.Body(velocity=(3, 0, 0)), c.Wheel(spin=7), c.Engine(rpm=3000)
    for _ in range(2):
        solver = Solver()
        solver.add_push(Row(), body, c.Body(), body.position, jounce.Vec3(1, 0, 0), 0)
        s.move_wheel(wheel, body, solver, DT)
        s.read_revs(engine, body, solver, DT)
        s.move_body(body, solver, Ground(), DT)
    assert (body.position.x, wheel.spin, engine.rpm) == approx((6 * DT, 7, 3000))
    body.push(jounce.Vec3(5, 0, 0), body.position)
    assert body.force == (5, 0, 0)


def test_ground_made_by_hand_has_its_slopes_its_colliders_and_its_numbers():
    sensor, wheel = c.Sensor(direction=(0, 0, -9)), c.Wheel(radius=0.3)
    ground = Ground(planes={1: c.Plane(slope="45 deg")}, colliders={2: c.Collider(sphere=2)})
    for x, target, z in (0, 2, 2), (3, 1, 3):
        s.read_sensor(sensor, c.Mount(), c.Body(entity=1, position=(x, 0, 5)), ground)
        assert (sensor.target, sensor.point.z) == (target, approx(z))
    s.find_ground(wheel, c.Tire(), c.Body(position=(0, 0, 2.3)), ground, DT)
    assert wheel.ground == 2
    with pytest.raises(ValueError, match="from 1"):
        Ground(planes={0: c.Plane()})


def test_none_of_it_imports_the_compiler():
    script = """
import sys
from jounce import systems as s
from jounce.components import Body, Collider, Engine, Plane, Wheel
from jounce.testing import Rig, ground, set_up
set_up(Engine(), [Wheel(driven=True)])
ground(Collider())
rig = Rig(Body(position=(0, 0, 0.3)), [Wheel()])
rig.add(Plane())
rig.run(s.find_ground, s.grip_road, s.find_contacts, s.move_body)
sys.exit("numba" in sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
