import pytest

import rigs
from jounce.apps.input.bindings import Action
from jounce.apps.session import Session
from jounce.components import Body, Controls
from jounce.systems.view.poses import Poses


def play(frames):
    world, car = rigs.start()
    session = Session(world, car)
    for action in (Action.FORWARD, Action.LEFT, Action.HANDBRAKE):
        session.press(action.name, action)
        for _ in range(frames):
            session.advance(1 / frames)
    return world.time, world.table(Body).tobytes()


def test_the_same_keys_give_the_same_bits_at_20_and_240_frames_a_second():
    assert play(20) == play(240)


def test_a_tap_shorter_than_a_step_counts():
    world, car = rigs.start()
    session = Session(world, car)
    session.press("SPACE", Action.HANDBRAKE)
    session.advance(world.dt / 4)
    session.latch.release("SPACE")
    session.advance(world.dt)
    assert world.get(car, Controls).handbrake
    session.advance(world.dt)
    assert not world.get(car, Controls).handbrake


def test_taps_during_a_pause_do_not_pile_up():
    world, car = rigs.start()
    session = Session(world, car)
    session.press("P", Action.PAUSE)
    session.press("L", Action.LIGHTS)
    session.latch.release("L")
    session.advance(0.05)
    assert world.time == 0
    session.press("P", Action.PAUSE)
    session.advance(0.05)
    assert world.time > 0
    assert not world.get(car, Controls).lights


def test_changing_vehicle_lets_go_of_the_old_one():
    world, car = rigs.start()
    session = Session(world, car)
    session.press("UP", Action.FORWARD)
    session.advance(0.1)
    session.vehicle = other = world.spawn("sedan", position=(0, 10))
    session.advance(0.1)
    assert world.get(car, Controls).throttle == 0
    assert world.get(other, Controls).throttle > 0


def test_play_goes_on_when_the_vehicle_is_despawned():
    world, car = rigs.start()
    session = Session(world, car)
    world.despawn(car)
    session.advance(0.1)
    assert session.vehicle is None
    assert session.camera(Poses(world, 0.5), 0.1).eye.z > 0


def test_a_prop_cannot_be_driven():
    world, crate = rigs.start("crate")
    with pytest.raises(ValueError, match="Chassis"):
        Session(world, crate)
