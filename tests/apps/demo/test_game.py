from jounce.apps.demo.game import Game, Setup
from jounce.components import Body, Motorist


def test_in_a_town_the_autopilot_keeps_to_its_side_and_the_limit():
    game = Game(Setup(level="town", autopilot=True), visible=False)
    world, body = game.world, game.world.get(game.player, Body)
    lanes, speeds = [], []
    for _ in range(10):
        world.step(120)
        lanes.append(world.lane_at(body.position, body.orientation.heading()))
        speeds.append(body.forward_speed())
    assert all(lane.lane < 0 for lane in lanes)  # To the right of the road's middle.
    assert 5 < max(speeds) < 1.05 * max(lane.speed_limit for lane in lanes)


def test_on_a_circuit_the_autopilot_races():
    game = Game(Setup(level="circuit", autopilot=True), visible=False)
    game.world.step(600)
    assert not game.world.has(game.player, Motorist)
    assert game.world.get(game.player, Body).forward_speed() > 15
