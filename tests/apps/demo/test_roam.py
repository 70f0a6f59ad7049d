import math
from itertools import combinations

import pytest

from jounce import stock
from jounce.apps.demo import roam
from jounce.apps.demo.game import Game, Setup
from jounce.components import Body, Chassis, Controls, Decor, Mount
from jounce.events import Collision
from jounce.main import main


def test_every_stock_vehicle_is_parked_clear_of_the_way_ahead_and_can_be_jumped_to():
    game, crashes = Game(Setup()), []
    world = game.world
    names = {world.get(each.entity, Mount).name for each in world.all(Chassis)}
    assert names == {*stock("vehicles"), ""} - {"pawn", "speedboat", "bicycle"}
    world.on(Collision, lambda hit: crashes.append({hit.a, hit.b}))
    world.get(game.player, Controls).throttle = 1
    world.step(120 * 9)
    assert world.get(game.chosen_vehicle, Body).position.x > 100
    assert not any(game.chosen_vehicle in pair for pair in crashes)

    visited = [roam.next_vehicle(world, game.player)[1] for _ in range(len(names) - 2)]
    assert {world.get(each, Mount).name for each in visited} == names - {"trailer", "semi_trailer"}
    assert visited[-1] == game.chosen_vehicle


@pytest.mark.parametrize("mode", ["roam", "race"])
def test_a_tree_on_the_hills_stops_a_car(mode):
    game, struck = Game(Setup("hatchback", "hills", mode)), []
    world = game.world
    assert mode == "roam" or len(world.all(Chassis)) == 8 + 1  # And the ghost.
    tree = next(each.entity for each in world.all(Decor) if each.shape.name == "OAK")
    x, y, _ = world.get(tree, Mount).offset
    world.on(Collision, lambda hit: struck.extend((hit.a, hit.b)))
    world.place(game.chosen_vehicle, (x - 4, y), velocity=(15, 0, 0))
    world.step(60)
    assert tree in struck and world.get(game.chosen_vehicle, Body).position.x < x


@pytest.mark.parametrize("vehicle", ["copter", "hovercraft", "pawn", "trailer", "semi_trailer"])
def test_what_is_no_car_gets_somewhere_with_no_window(vehicle, capsys):
    assert main(["play", vehicle, "--headless", "--level", "circuit"]) == 0
    name, distance = capsys.readouterr().out.split()[:2]
    assert name == f"{vehicle.capitalize().replace('_', '-')}:" and float(distance) > 10


def test_a_boat_is_taken_to_the_water_unless_a_level_was_chosen():
    game = Game(Setup("speedboat", any_level=True))
    assert game.setup.level == "harbour"
    assert game.world.get(game.chosen_vehicle, Body).origin() == pytest.approx(
        (22, 17.5, 0.2), abs=0.2
    )
    assert Game(Setup("speedboat"), visible=False).setup.level == "playground"


@pytest.mark.parametrize("level", stock("free_roam"))
def test_no_vehicle_is_parked_on_another(level):
    world = Game(Setup(level=level)).world
    bodies = [world.get(each.entity, Body) for each in world.all(Chassis)]
    gaps = (math.dist(a.position[:2], b.position[:2]) for a, b in combinations(bodies, 2))
    assert min(gaps) > 3


def test_an_aeroplane_starts_on_the_runway():
    game = Game(Setup("airplane"))
    assert game.world.get(game.chosen_vehicle, Body).origin()[:2] == pytest.approx((-172, -82))
    assert Game(Setup("airplane", any_level=True), visible=False).setup.level == "airfield"
