import math

import pytest
import yaml

import rigs
from jounce.apps.common.input.bindings import Action
from jounce.apps.common.input.buffer import GamepadAxes, StepInput
from jounce.apps.common.input.keys_to_controls import STEER_TIME, ControlMapper
from jounce.apps.common.player import Player
from jounce.components import Body, Controls, Demand, Gearbox


def hold(world, mapper, seconds, *actions):
    """Returns the largest sideslip meanwhile, in degrees."""
    body, slips = world.all(Body)[0], [0.0]
    for _ in range(round(seconds / world.dt)):
        mapper.apply(StepInput(frozenset(actions)))
        world.step()
        ahead, aside, _ = body.orientation.unrotate(body.velocity)
        slips.append(abs(math.degrees(math.atan2(aside, ahead))))
    return max(slips)


def tap(world, mapper, action):
    mapper.apply(StepInput(frozenset([action]), frozenset([action])))
    world.step()


@pytest.mark.parametrize("rate", [60, 240])
def test_steering_ramps_to_full_lock_at_a_standstill_and_centres_itself(rate):
    world, car = rigs.start(rate=rate)
    mapper, controls = ControlMapper(Player(world, car)), world.get(car, Controls)
    hold(world, mapper, STEER_TIME / 2, Action.LEFT)
    assert controls.steer == pytest.approx(0.5)
    hold(world, mapper, STEER_TIME, Action.LEFT)
    assert controls.steer == 1
    hold(world, mapper, STEER_TIME)
    assert controls.steer == 0


@pytest.mark.parametrize("speed", [15, 30, 45])
@pytest.mark.parametrize("vehicle", ["sedan", yaml.safe_load(rigs.COUPE)], ids=["sedan", "coupe"])
def test_a_bare_car_turns_hard_and_swerves_on_held_keys_without_spinning(vehicle, speed):
    world, car = rigs.start(vehicle, speed=speed)
    mapper, body = ControlMapper(Player(world, car)), world.get(car, Body)
    slip = hold(world, mapper, 1.5, Action.LEFT)
    assert body.angular_velocity.z * body.velocity.length() > 0.6 * 9.81
    assert max(slip, hold(world, mapper, 1.5, Action.RIGHT), hold(world, mapper, 2)) < 20


def test_idle_keys_leave_what_code_wrote():
    world, car = rigs.start()
    world.get(car, Controls).throttle = 0.4
    hold(world, ControlMapper(Player(world, car)), 0.1)
    assert world.get(car, Controls).throttle == 0.4


def test_a_press_shifts_once_and_toggles_the_lights():
    world, car = rigs.start(rigs.variant(Gearbox={"automatic": False}))
    mapper = ControlMapper(Player(world, car))
    tap(world, mapper, Action.SHIFT_UP)
    tap(world, mapper, Action.LIGHTS)
    hold(world, mapper, 1, Action.SHIFT_UP, Action.LIGHTS)
    assert world.get(car, Gearbox).gear == 2
    assert world.get(car, Controls).lights


def test_the_spare_axes_follow_their_keys_and_the_right_stick():
    world, car = rigs.start()
    mapper, demand = ControlMapper(Player(world, car)), world.get(car, Demand)
    hold(world, mapper, 0.05, Action.AUX1_UP, Action.AUX2_DOWN)
    assert (demand.aux1, demand.aux2) == (1, -1)
    mapper.apply(StepInput(axes=GamepadAxes(turn=0.25, tilt=-0.5)))
    world.step()
    assert (demand.aux1, demand.aux2) == (-0.5, 0.25)


@pytest.mark.parametrize(("vehicle", "pulled"), [("forklift", False), ("sedan", True)])
def test_the_key_that_raises_forks_pulls_no_handbrake(vehicle, pulled):
    world, car = rigs.start(vehicle)
    hold(world, ControlMapper(Player(world, car)), 0.1, Action.RISE, Action.HANDBRAKE)
    assert (world.get(car, Controls).rise, world.get(car, Controls).handbrake) == (1, pulled)
