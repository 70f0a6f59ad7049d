import pytest

import rigs
from jounce.apps.common.input.bindings import Action
from jounce.apps.common.session import Session
from jounce.components import Body, Controls, Seat
from jounce.components.crew import View
from jounce.engine.math import UP
from jounce.events import Boarded, Left
from jounce.systems.view.poses import Poses
from key_presses import hold, on_foot, tap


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
    session.input.release("SPACE")
    session.advance(world.dt)
    assert world.get(car, Controls).handbrake
    session.advance(world.dt)
    assert not world.get(car, Controls).handbrake


def test_taps_during_a_pause_do_not_pile_up():
    world, car = rigs.start()
    session = Session(world, car)
    session.press("P", Action.PAUSE)
    session.press("L", Action.LIGHTS)
    session.input.release("L")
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
    other = world.spawn("sedan", position=(0, 10))
    session.play_as(other)
    session.advance(0.1)
    assert world.get(car, Controls).throttle == 0
    assert world.get(other, Controls).throttle > 0


def test_play_goes_on_when_the_vehicle_is_despawned():
    world, car = rigs.start()
    session = Session(world, car)
    world.despawn(car)
    session.advance(0.1)
    assert session.player is None
    assert session.camera(Poses(world, 0.5), 0.1).position.z > 0


def test_a_prop_cannot_be_driven():
    world, crate = rigs.start("crate")
    with pytest.raises(ValueError, match="Chassis"):
        Session(world, crate)


def test_each_seat_brings_its_camera_and_names_its_animations():
    seat = {"camera": "cockpit", "enter_animation": "climb_in", "leave_animation": "hop_out"}
    session, _ = on_foot({"extends": "raider", "children": {"driver": rigs.thing(Seat=seat)}})
    world, played, views = session.world, [], []
    world.on(Boarded, lambda event: played.append(world.get(event.seat, Seat).enter_animation))
    world.on(Left, lambda event: played.append(world.get(event.seat, Seat).leave_animation))
    for action in (Action.BOARD, Action.SEAT, Action.BOARD):
        tap(session, action)
        views.append(session.view)
    assert views == [View.COCKPIT, View.ORBIT, View.CHASE]
    assert played == ["climb_in", "hop_out", "enter", "leave"]


def test_a_refusal_shows_for_a_while():
    session, _ = on_foot("sedan", at=(0, 8))
    tap(session, Action.BOARD)
    assert session.message == "The vehicle is 7.1 m away; come within 3 m"
    hold(session, 3)
    assert session.message == ""


@pytest.mark.parametrize("vehicle", ["sedan", "pawn"])
def test_the_chase_camera_stays_out_of_the_walls_roof_and_floor_of_a_sloping_garage(vehicle):
    walls = {
        "roof": rigs.thing((0, 0, 2.4), (0, "-10 deg", 0), Collider={"box": [40, 40, 0.6]}),
        "back": rigs.thing((-7, 0, 0), Collider={"box": [0.2, 40, 20]}),
        "side": rigs.thing((0, -3, 0), Collider={"box": [40, 0.2, 20]}),
    }
    world, entity = rigs.start(vehicle, rigs.level(slope=10, **walls), position=(0, 0, 1))
    session, body = Session(world, entity), world.get(entity, Body)
    for frame in range(100):
        hold(session, 0.05, Action.BACK if frame < 50 else Action.FORWARD, Action.LEFT)
        if session.player.aims:
            session.look(0.0, 0.02)
        eye = session.camera(Poses(world, 1.0), 0.05).position
        assert not world.cast(body.origin(), eye).entity
        assert not world.cast(eye, eye - UP * 0.1).entity
