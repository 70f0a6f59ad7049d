"""Set-up gives the same values whether or not its calls are memoised."""

import random

import pytest
from helpers.comparing import values

import jounce
from jounce.components import Chassis, Wheel
from jounce.engine.runtime import memoised_call
from jounce.systems.chassis import mass


def tuned(vehicle):
    """A vehicle's every value, after each of a seeded run of small changes to its params."""
    world, chance = jounce.World("flat"), random.Random(0)
    car = world.spawn(vehicle)
    parts = [part for entity in world._store.tree(car) for part in world._store.components(entity)]
    params = [(part, f.name) for part in parts for f in part.params() if f.kind.type is float]
    for part, name in chance.choices(params, k=25):
        before, authored = getattr(part, name), part.authored
        try:
            setattr(part, name, before * 1.01)
            world.step()
        except jounce.ContentError:
            setattr(part, name, before)  # Or every later step would be refused too.
            part.authored = authored
            continue
        yield values(world, car)


@pytest.mark.slow
@pytest.mark.parametrize("vehicle", jounce.stock("vehicles"))
def test_tuning_gives_the_values_that_it_would_if_every_call_were_made(vehicle, monkeypatch):
    monkeypatch.setattr(memoised_call, "WAIT_AFTER_MISS", 0)
    memoised = [*tuned(vehicle)]
    monkeypatch.setattr(memoised_call, "FIRST_WAIT", 10**9)
    assert len(memoised) > 10
    assert [*tuned(vehicle)] == memoised


def test_a_call_is_made_again_only_when_what_it_reads_has_changed(monkeypatch):
    world, sized = jounce.World("flat"), []
    car = world.spawn("sedan")
    chassis, size_wheel = world.get(car, Chassis), mass._size_wheel
    monkeypatch.setattr(mass, "_size_wheel", lambda *both: sized.append(size_wheel(*both)))
    for _ in range(6):
        sized.clear()
        chassis.drag_area *= 1.01
        world.step()
    assert sized == []

    chassis.mass = 2000
    world.step()

    assert len(sized) == len(world.table(Wheel)) == 4
