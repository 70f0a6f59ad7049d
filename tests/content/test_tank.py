"""The stock tank, in the tools that every vehicle must work with."""

import math

from pytest import approx
from tracked import trench

import jounce
from jounce.apps.common.input.bindings import Action
from jounce.apps.common.input.buffer import StepInput
from jounce.apps.common.input.keys_to_controls import ControlMapper
from jounce.apps.common.player import Player
from jounce.apps.proving.ground import ProvingGround
from jounce.apps.proving.manoeuvres import craft, obstacles
from jounce.apps.proving.results import Results
from jounce.components import Body, Hinge, Idler, SkidSteer, Track
from rigs import drive, start


def test_a_snapshot_over_a_trench_goes_on_with_the_same_bits_in_another_world():
    world, tank = start("tank", trench(2, 6), speed=3)
    drive(world, tank, 2, throttle=0.3, steer=0.1, view_heading=1, fire=True)
    other = jounce.World()
    other.restore(world.snapshot())
    for each in (world, other):
        each.step(120)
    assert world.get(tank, Body).position == other.get(tank, Body).position
    assert world.table(Track)["distance"].tolist() == other.table(Track)["distance"].tolist()


def test_it_is_tuned_as_it_turns():
    world, tank = start("tank")
    fast = drive(world, tank, 2, steer=1).angular_velocity.z
    world.get(tank, SkidSteer).turn_rate /= 2
    world.children(tank, Idler)[0].radius = 0.25
    assert drive(world, tank, 2).angular_velocity.z == approx(fast / 2, rel=0.05)


def test_a_driver_swings_the_turret_by_keys_and_it_stays_there_on_the_hull():
    world, tank = start("tank")
    mapper, (turret, gun) = ControlMapper(Player(world, tank)), world.children(tank, Hinge)
    for held, seconds in ({Action.AUX2_UP, Action.AUX1_UP}, 1), ({Action.RIGHT}, 2), (set(), 2):
        for _ in range(120 * seconds):
            mapper.apply(StepInput(frozenset(held)))
            world.step()
    assert world.get(tank, Body).orientation.heading() < -1
    assert (turret.angle, gun.angle) == approx((0.7, 0.15), abs=0.12)


def test_its_test_drive_has_a_trench_a_step_and_a_turn_on_the_spot():
    ground, results = ProvingGround("tank"), Results("tank")
    obstacles.measure_obstacles(ground, results)
    craft.measure_about_turn(ground, results, 18)
    figures = results.figures
    assert 6.4 / 3 < figures["trench_m"] < 6.4 * 0.55 and 0.77 < figures["step_m"] < 1.7
    assert figures["about_turn_s"] == approx(math.pi / 0.9, rel=0.15)
