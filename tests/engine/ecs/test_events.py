"""Events reach Python after their step: all of them, and in order."""

import gc

import pytest

from jounce import Component, Emit, Entity, Event, Phase, param, system
from rigs import thing


class Bell(Component):
    strokes: int = param(1)


class Ding(Event):
    source: Entity
    stroke: int


class Dong(Event):
    stroke: int


@system(Phase.REACT)
def ring(bell: Bell, entity: Entity, dings: Emit[Ding], dongs: Emit[Dong]) -> None:
    for stroke in range(bell.strokes):
        if stroke % 3:
            dongs.append(Dong(stroke=stroke))
        else:
            dings.append(Ding(source=entity, stroke=stroke))


@pytest.fixture
def tower(bare):
    def make(strokes):
        world = bare(Bell, ring)
        world.spawn(thing(Bell={"strokes": strokes}))
        return world

    return make


def test_thousands_of_events_keep_their_order_across_types(tower, either_way):
    world, heard = tower(3000), []
    world.on(Ding, heard.append)
    world.on(Dong, heard.append)
    world.step(2)
    assert [event.stroke for event in heard] == [*range(3000)] * 2


def test_events_are_delivered_after_each_step_of_many(tower, either_way):
    world, times = tower(1), []
    world.on(Ding, lambda _: times.append(world.time))
    world.step(3)
    assert times == pytest.approx([0.1, 0.2, 0.3])


def test_a_lambda_survives_garbage_collection_until_it_is_unsubscribed(tower):
    world, heard = tower(1), []
    unsubscribe = world.on(Ding, lambda ding: heard.append(ding))
    gc.collect()
    world.step()
    unsubscribe()
    unsubscribe()
    world.step()
    assert len(heard) == 1


def test_a_handler_that_unsubscribes_hears_no_more_of_that_step(tower):
    world, heard = tower(9), []
    unsubscribe = world.on(Ding, lambda ding: (heard.append(ding), unsubscribe()))
    world.step()
    assert len(heard) == 1


def test_an_exception_in_a_handler_is_raised_once_the_others_have_heard(tower):
    world, heard = tower(4), []
    unsubscribe = world.on(Ding, lambda ding: 1 / 0)
    world.on(Ding, lambda ding: heard.append(ding.stroke))
    with pytest.raises(ZeroDivisionError):
        world.step(5)
    unsubscribe()
    world.step()
    assert heard == [0, 3, 0, 3]


def test_two_events_may_despawn_the_same_entity(tower):
    world = tower(4)
    world.on(Ding, lambda ding: world.despawn(ding.source))
    world.step(2)
    assert world.all(Bell) == []


def test_a_handler_cannot_step_its_world(tower):
    world = tower(1)
    world.on(Ding, lambda _: world.step())
    with pytest.raises(RuntimeError, match="cannot step"):
        world.step()


def test_the_wrong_type_is_refused(bare):
    @system(Phase.REACT, compiled=False)
    def muddle(dings: Emit[Ding]) -> None:
        dings.append(Dong())

    world = bare(muddle)
    with pytest.raises(TypeError, match="takes a Ding"):
        world.step()
    with pytest.raises(TypeError, match="SomeEvent"):
        world.on(Bell, print)
