import pytest

import rigs
from jounce.apps.common.input.bindings import Action
from jounce.apps.common.input.buffer import GamepadAxes, InputBuffer
from jounce.apps.common.input.keys_to_controls import ControlMapper
from jounce.apps.common.player import Player
from jounce.apps.common.prompts import prompts
from jounce.components import Body, Controls, Health, Wing

KEYS = {
    "W": [Action.FORWARD],
    "S": [Action.BACK],
    "UP": [Action.FORWARD, Action.PITCH_DOWN],
    "DOWN": [Action.BACK, Action.PITCH_UP],
    "LEFT": [Action.LEFT, Action.ROLL_LEFT],
}


def player_of(vehicle, **spawn):
    """A world, its vehicle, and a function that holds some keys for a time."""
    world, entity = rigs.start(vehicle, **spawn)
    mapper, buffer = ControlMapper(Player(world, entity)), InputBuffer()

    def hold(seconds, *keys, **axes):
        buffer.release_all()
        buffer.axes = GamepadAxes(**axes)
        for key in keys:
            for action in KEYS[key]:
                buffer.press(key, action)
        for _ in range(round(seconds * 120)):
            mapper.apply(buffer.take())
            world.step()

    return world, entity, hold


def test_the_arrows_drive_a_car_and_only_move_an_aircrafts_stick():
    world, car, hold = player_of("sedan")
    hold(1, "UP")
    assert world.get(car, Controls).throttle == 1
    world, plane, hold = player_of("airplane", speed=50, position=(0, 0, 500))
    controls = world.get(plane, Controls)
    hold(0.6, "W", "UP")
    hold(0.8, "DOWN", "LEFT")
    assert 0.45 < controls.throttle < 0.55 and 0 < controls.pitch < 0.5
    assert (controls.roll, controls.steer) == (1, 0)
    hold(0.5, walk=-0.5, steer=-0.25, turn=1)
    assert (controls.pitch, controls.roll, controls.steer) == (0.5, -0.25, 1)


def test_by_keys_it_takes_off_stalls_recovers_and_lands():
    world, plane, hold = player_of("airplane")
    body, wing = world.get(plane, Body), world.children(plane, Wing)[0]

    def fly(seconds, climb):
        for _ in range(seconds * 5):
            wanted = (
                climb() - body.velocity.z + 25 * body.angular_velocity.dot(body.orientation.left())
            )
            hold(0.2, *["DOWN"] * (wanted > 0))

    hold(15, "W")
    fly(70, lambda: 5)
    assert body.position.z > 280
    hold(1.3, "S")
    fly(20, lambda: 0)
    hold(3, "DOWN")
    assert wing.stall > 0
    hold(2)
    assert wing.stall == 0
    while body.position.z > 1.5:
        fly(1, lambda: -min(1 + body.position.z / 5, 4))
    hold(15, "S")
    assert body.velocity.length() < 0.1 and world.get(plane, Health).damage == 0


@pytest.mark.parametrize("lets_go", [True, False])
def test_one_who_follows_the_prompts_gets_airborne_and_stays_so(lets_go):
    world, plane, hold = player_of("airplane", on="airfield")
    body, player, pulls, heights = world.get(plane, Body), Player(world, plane), False, []
    hold(2, "W")
    for _ in range(120):
        pulls = Action.PITCH_UP in dict(prompts(player)) or (pulls and not lets_go)
        hold(0.5, *["DOWN"] * pulls)
        heights.append(body.position.z)
        assert world.children(plane, Wing)[0].stall == 0
    assert min(heights[50:]) > 30 and world.get(plane, Health).damage == 0
