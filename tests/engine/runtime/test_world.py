"""Entities in a world, changes to them, and misuse."""

import gc
import math
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import esper
import pytest

import jounce
from jounce import Children, Component, ContentError, Phase, derived, param, state, system
from jounce.components import Body, Chassis, Controls, Landscape, Mount, Wheel
from jounce.engine.runtime.world import snapshotter_of
from rigs import drive, start, thing


class Box(Component):
    side: float = param(1.0, above=0)
    area: float = derived()
    age: int = state()


class Stack(Component):
    area: float = derived()


@system(Phase.SETUP)
def measure(box: Box) -> None:
    if box.side == 13:
        raise ContentError("unlucky", box, "side")
    box.area = box.side**2


@system(Phase.SETUP)
def add_up(stack: Stack, boxes: Children[Box]) -> None:
    stack.area = sum(box.area for box in boxes)


@system(Phase.REACT)
def grow_old(box: Box) -> None:
    box.age += 1


STACK = thing(Stack={}) | {"children": {"a": thing(Box={"side": 2}), "b": thing(Box={})}}


@pytest.fixture
def world(bare):
    return bare(Box, Stack, measure, add_up, grow_old)


def test_a_changed_param_is_derived_from_again_before_the_next_step(world):
    stack, other = world.spawn(STACK), world.spawn(STACK)
    world.children(stack, Box)[1].side = 3
    world.step()
    assert [world.get(each, Stack).area for each in (stack, other)] == [13, 5]


def test_changed_parts_are_derived_from_again(world):
    stack = world.spawn(STACK)
    for change, area in [
        (lambda: world.attach(world.find("a", under=stack), Box(side=5)), 26),
        (lambda: world.detach(world.find("b"), Box), 25),
        (lambda: world.despawn(world.find("a")), 0),
    ]:
        change()
        world.step()
        assert world.get(stack, Stack).area == area


def test_a_param_that_set_up_refuses_stops_the_world_until_it_is_mended(world):
    box = world.get(world.spawn(thing(Box={})), Box)
    box.side = 13
    for _ in range(2):
        with pytest.raises(ContentError, match="unlucky"):
            world.step()
    box.side = 2
    world.step()
    assert (box.area, box.age) == (4, 1)


def test_spawning_and_despawning_from_a_system_wait_for_the_end_of_the_step(world, either_way):
    seen = []

    @system(Phase.INPUT, compiled=False)
    def split(box: Box) -> None:
        world.despawn(box.entity)
        world.despawn(box.entity)
        for _ in range(2):
            world.spawn(thing(Box={}))
        seen.append(len(world.table(Box)))

    world.add_system(split)
    first = world.get(world.spawn(thing(Box={})), Box)
    world.step(6)
    assert seen == [count for count in (1, 2, 4, 8, 16, 32) for _ in range(count)]
    assert (first.age, world.table(Box)["age"].tolist()) == (1, [0] * 64)


def test_a_spawn_that_fails_late_leaves_nothing_and_loses_no_other(world):
    @system(Phase.PLACE)
    def refuse(stack: Stack) -> None:
        raise ContentError("no room")

    @system(Phase.REACT, compiled=False)
    def spawn_both() -> None:
        world.spawn(STACK)
        world.spawn(thing(Box={"side": 7}))

    world.add_system(refuse)
    world.add_system(spawn_both)
    with pytest.raises(ContentError, match="no room"):
        world.step()
    assert world.table(Box)["side"].tolist() == [7]
    assert len(world.all(Mount)) == 1


@pytest.mark.parametrize("name", ["sedan", "truck", "hovercraft", "trailer"])
def test_a_spawn_at_rest_is_what_running_every_place_system_gives(name):
    source, snapshots = {"extends": name, "components": ["Autopilot"]}, []
    for velocity in None, (0, 0, 0):
        world = jounce.World("flat")
        world.spawn(source, (3, 4), heading=0.5, velocity=velocity)
        snapshots.append(world.snapshot())
    assert snapshots[0] == snapshots[1]


def test_wheels_roll_at_a_speed_that_a_file_or_an_earlier_system_gives():
    @system(Phase.PLACE)
    def shove(body: Body) -> None:
        body.velocity = (10, 0, 0)

    by_system, by_file = jounce.World("flat"), jounce.World("flat")
    by_system.add_system(shove, before=jounce.systems.set_rolling)
    by_system.spawn("sedan")
    by_file.spawn({"extends": "sedan", **thing(Body={"velocity": [10, 0, 0]})})
    for wheel in by_system.all(Wheel) + by_file.all(Wheel):
        assert wheel.spin * wheel.radius == pytest.approx(10)


def test_what_a_file_gives_replaces_what_esper_put_on_a_waiting_spawn(world):
    @system(Phase.REACT, compiled=False)
    def hurry() -> None:
        esper.add_component(world.spawn(thing(Box={"side": 7})), Box(side=3))

    world.add_system(hurry)
    world.step()
    assert world.table(Box)["side"].tolist() == [7]


def test_a_despawned_entity_is_refused_everywhere(world):
    gone = world.spawn(STACK)
    world.despawn(gone)
    world.spawn(STACK)
    assert not world.has(gone, Stack)
    for use in (
        lambda: world.get(gone, Stack),
        lambda: world.children(gone, Box),
        lambda: world.despawn(gone),
        lambda: world.attach(gone, Box()),
        lambda: world.detach(gone, Stack),
        lambda: world.place(gone, (0, 0)),
    ):
        with pytest.raises(KeyError, match="was it despawned"):
            use()


def test_mistaken_calls_say_what_would_be_right(world):
    stack = world.spawn(STACK)
    for message, call in [
        ("try world.children", lambda: world.get(stack, Box)),
        ("takes a component", lambda: world.attach(stack, Box)),
        ("a type of component", lambda: world.table("Box")),
        ("takes an event", lambda: world.emit(Box())),
        ("did you mean `a`", lambda: world.find("aa")),
        ("not a subclass", lambda: world.register(dict)),
        ("named Box already", lambda: world.register(type("Box", (Component,), {}))),
        ("a stock name, a path or a dict", lambda: world.spawn(3)),
        ("only runs forward", lambda: world.step(-1)),
        ("steps a second", lambda: jounce.World(rate=math.nan)),
    ]:
        with pytest.raises((KeyError, TypeError, ValueError), match=message):
            call()


@pytest.mark.parametrize(
    "where",
    [
        {"position": (0, math.nan)},
        {"position": (1,)},
        {"position": (1e30, 0, 0)},
        {"heading": math.inf},
        {"velocity": (math.nan, 0, 0)},
    ],
)
def test_a_bad_pose_is_refused_before_anything_changes(world, where):
    with pytest.raises(ContentError):
        world.spawn(STACK, **where)
    assert world.spawn({}) == type(world)().spawn({})


def test_nan_never_reaches_a_vehicle():
    world, car = start()
    with pytest.raises(ContentError, match="`throttle`: expected a finite number"):
        world.get(car, Controls).throttle = math.nan
    with pytest.raises(ContentError, match="finite"):
        world.get(car, Body).velocity = (0, math.nan, 0)
    assert drive(world, car, 0.1).velocity.length() < 0.1


@pytest.mark.parametrize("vehicle", ["sedan", "hovercraft", "copter", "pawn"])
def test_nan_in_the_table_of_controls_is_no_input(vehicle):
    world, entity = start(vehicle)
    for name in ("throttle", "steer", "strafe", "rise", "brake", "view_heading", "view_pitch"):
        world.table(Controls)[name] = math.nan
    assert drive(world, entity, 0.2, fly=True).position[:2] == pytest.approx((0, 0), abs=0.2)


def test_a_required_component_cannot_be_detached():
    world, car = start()
    with pytest.raises(ValueError, match="Chassis requires Body"):
        world.detach(car, Body)
    assert world.has(car, Body)


def test_a_component_is_refused_where_what_it_requires_has_no_default():
    world, car = start()
    with pytest.raises(ContentError, match="`Landscape` needs a `Heightfield` beside it"):
        world.attach(car, Landscape())
    with pytest.raises(ContentError, match=r":1:1: .*`Landscape` needs a `Heightfield`"):
        world.spawn({"components": ["Landscape"]})
    world.step(1)
    assert not world.has(car, Landscape)


def test_components_kept_from_a_despawned_car_do_not_reach_the_next():
    world, car = start()
    controls, chassis = world.get(car, Controls), world.get(car, Chassis)
    world.despawn(car)
    car = world.spawn("sedan")
    controls.throttle, chassis.mass = 1, 5
    assert drive(world, car, 0.5).velocity.length() < 0.01


@pytest.mark.parametrize("phase", [phase for phase in Phase if phase >= Phase.INPUT])
def test_a_car_drives_on_after_a_system_has_raised_in_the_middle_of_a_step(phase):
    world, car = start(speed=10)
    fail = system(phase, compiled=False)(lambda: 1 / 0)
    world.step(10)
    world.add_system(fail)
    with pytest.raises(ZeroDivisionError):
        world.step()
    world.remove_system(fail)
    assert drive(world, car, 0.1).velocity == pytest.approx((10, 0, 0), abs=0.3)
    assert sum(wheel.load for wheel in world.children(car, Wheel)) == pytest.approx(14715, rel=0.05)


def test_worlds_on_two_threads_give_what_each_gives_alone():
    def play(steer):
        world, car = start()
        for _ in range(20):
            extra = world.spawn("sedan", position=(0, 50))
            drive(world, car, 0.1, throttle=1, steer=steer)
            world.despawn(extra)
        return world.get(car, Body).position

    alone = [play(0.2), play(-0.5)]
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(play, (0.2, -0.5))) == alone


def test_spawning_and_despawning_leak_nothing():
    world, _ = start()
    crate = thing(Body={}, Collider={})

    def churn(rounds):
        for _ in range(rounds):
            things = [world.spawn("sedan", (0, 9)), world.spawn(crate, (0, 9))]
            things.append(world.spawn(thing(Collider={}), (1, 9, 0)))
            world.step(2)
            for each in things:
                world.despawn(each)
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    churn(5)
    tracemalloc.start()
    try:
        before = churn(40)
        assert churn(100) - before < 100 * 100  # One leaked object a round would be more.
    finally:
        tracemalloc.stop()


def test_a_replica_spawns_nothing_even_between_steps():
    world = jounce.World()
    snapshotter_of(world).make_replica()
    assert not world.has(world.spawn("crate"), Body) and not world.all(Body)
