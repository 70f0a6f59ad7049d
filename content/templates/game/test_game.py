"""Whole rounds, with no window and far faster than real time."""

from game import GOAL, TIME_LIMIT, Game, play_by_computer


def test_the_game_can_be_won():
    game = Game()

    play_by_computer(game)

    assert game.outcome().startswith("Won") and game.score() >= GOAL


def test_a_player_who_waits_runs_out_of_time():
    game = Game()

    game.world.step(round(TIME_LIMIT / game.world.dt))

    assert game.outcome() == "Out of time" and game.score() == 0
