"""The three whole games are played to their ends."""

import ast
import functools
import math
import runpy
from pathlib import Path

import pytest
from windows import play

import jounce
from jounce.components import Autopilot, Body, Controls, Lamp, Racer

EXAMPLES = Path(jounce.__file__).parent / "examples"
GAMES = "police_chase.py", "split_screen.py", "stunt_game.py"


@functools.cache
def load(name):
    return runpy.run_path(str(EXAMPLES / name))


@pytest.fixture
def open_window(opengl):
    windows = []

    def open_for(name, game):
        windows.append(load(name)["open_window"](game, headless=True, size=(160, 90)))
        return windows[-1]

    yield open_for
    for window in windows:
        window.close()
    opengl.switch_to()


@pytest.mark.parametrize("name", GAMES)
def test_a_game_is_short_and_uses_only_public_names(name):
    source = (EXAMPLES / name).read_text("utf-8")
    nodes = list(ast.walk(ast.parse(source)))
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert modules <= {"jounce", "jounce.components", "jounce.events"}
    assert not [n.attr for n in nodes if isinstance(n, ast.Attribute) and n.attr.startswith("_")]
    assert len(source.splitlines()) < 170


def test_a_suspect_who_waits_is_arrested(open_window):
    chase = load("police_chase.py")["Chase"]()
    window, lit = open_window("police_chase.py", chase), set()
    while not chase.outcome() and chase.world.time < 40:
        chase.world.step(24)
        lit.add(tuple(lamp.lit for lamp in chase.world.all(Lamp)))
    assert chase.outcome() == "Busted" and chase.bags == 0 and len(lit) > 1
    busted = chase.world.time
    window.run(5, close=False)  # Until its menu opens.
    assert chase.world.time < busted + 0.5


@pytest.mark.slow
def test_a_daring_driver_gets_away_with_the_loot():
    def attempt(daring):
        chase = load("police_chase.py")["Chase"]()
        chase.world.attach(chase.car, pilot := Autopilot(daring=daring))
        while not chase.outcome() and chase.world.time < 150:
            pilot.target = chase.goal
            chase.world.step(30)
        return chase.outcome(), chase.bags

    # It takes some luck with the traffic.
    assert ("You got away!", 3) in map(attempt, (0.9, 0.85, 0.95, 0.8, 1.0))


@pytest.mark.slow
def test_each_player_has_keys_and_the_quicker_wins_the_duel_and_starts_last(open_window):
    duel = load("split_screen.py")["Duel"](laps=1)
    world, (red, blue) = duel.world, duel.players
    window = open_window("split_screen.py", duel)
    window.press("UP")
    play(window, 4)
    assert world.get(blue, Body).velocity.x > 1 > world.get(red, Body).velocity.length()

    world.attach(red, Autopilot(daring=0.8))
    world.attach(blue, Autopilot(daring=0.45))
    slipstream, towed = world.get(red, load("split_screen.py")["Slipstream"]), 0
    while not duel.is_over() and world.time < 150:
        world.step(60)
        towed = max(towed, slipstream.strength)
    assert (duel.winner, duel.tally()) == ("Red", "Red 1,  Blue 0") and towed > 0.2
    assert window.screenshot().getbbox()

    window.press("Rematch")
    play(window, 0.1)
    assert world.get(red, Racer).clock < 0 and duel.race.standings()[-1].entity == red


def perform(show, flips, seconds=math.inf):
    """Drive a stunt show: along the middle of each ramp, and with so many flips off each."""
    world, stunts = show.world, show.stunts
    body, controls = world.get(show.car, Body), world.get(show.car, Controls)
    while not show.outcome() and world.time < seconds:
        x, y, z = body.position
        forward = body.orientation.forward()
        if 115 < x < 145 and z > 1.2:  # In the loop, whose middle moves aside as it goes round.
            wanted = 9 * (math.atan2(x - 130, 10 - z) % math.tau) / math.tau + 1.4
        else:
            wanted = -1.2 if x < 130 else 11
        turn = 0.03 * (wanted - y) - 0.8 * forward.y + 0.02 * (z > 1.2) * (x < 145)
        controls.throttle, controls.steer = 1, 0 if stunts.air else 3 * turn
        controls.handbrake = (
            x > 200 and stunts.air > 0.1 and -stunts.turned.y < flips * math.tau - 1
        )
        world.step(2)


@pytest.mark.slow
@pytest.mark.parametrize(("flips", "outcome"), [(1, "Daredevil!"), (0, "The crowd wanted more")])
def test_only_a_driver_who_flips_pleases_the_crowd(open_window, flips, outcome):
    game, done = load("stunt_game.py"), []
    show = game["Show"]()
    window = open_window("stunt_game.py", show)
    show.world.on(game["Stunt"], done.append)
    perform(show, flips)
    assert show.outcome() == outcome and show.stunts.score == sum(each.points for each in done)
    assert done[0].points == game["LOOP"] and [each.flips for each in done[1:3]] == [flips] * 2
    assert window.screenshot().getbbox()
