import math

import pytest

from challenge_bot import session
from jounce.apps.demo.challenges import catalog
from jounce.apps.demo.challenges.attempt import Attempt
from jounce.apps.demo.challenges.catalog import Challenge, challenges
from jounce.components import Body, Controls, Health

SPRINT = {"course": {"through": [[10, 0], [30, 0]], "say": "Go"}}


@pytest.fixture
def start(monkeypatch):
    """Makes an attempt at some goals on a small level, with a sedan at the origin."""

    def make(*goals, level="flat", medals=(3, 6, 9), unit="s", penalty=0, **children):
        monkeypatch.setattr(catalog, "LEVEL", level)
        children = {"player": {"extends": "sedan", "position": [0, 0]}} | children
        return Attempt(Challenge("test", "Test", "", 0, (), medals, goals, children, unit, penalty))

    return make


def run(attempt, seconds, **controls):
    for name, value in controls.items():
        setattr(attempt.world.get(attempt.player, Controls), name, value)
    attempt.world.step(round(120 * seconds))


def test_the_clock_waits_for_the_player_and_the_result_is_kept(start):
    attempt, heard = start(SPRINT), []
    attempt.on_step, attempt.on_end = lambda: heard.append("gate"), lambda: heard.append("end")
    run(attempt, 20)
    assert (attempt.clock, attempt.is_over) == (0, False)
    run(attempt, 8, throttle=1)
    assert heard == ["gate", "end"]
    assert attempt.challenge.medal(attempt.result) == "silver"
    assert attempt.is_record and attempt.challenge.best() == attempt.result


def test_a_retry_is_the_same_as_the_first_try_even_after_a_failure(start):
    attempt = start(SPRINT)
    run(attempt, 8, throttle=1)
    first = attempt.result
    attempt.retry()
    run(attempt, 19, steer=1)
    assert (attempt.failure, attempt.result) == ("Out of time", None)
    attempt.retry()
    assert (attempt.is_over, attempt.clock, attempt.goal.steps_done) == (False, 0, 0)
    run(attempt, 8, throttle=1)
    assert attempt.result == first and not attempt.is_record


def test_a_wreck_and_a_sunken_car_fail_and_set_no_record(start):
    attempt = start(SPRINT, player={"extends": "sedan", "components": ["Health"]})
    attempt.world.get(attempt.player, Health).damage = 1000
    run(attempt, 0.2, throttle=1)
    assert attempt.failure == "Wrecked"
    attempt = start(SPRINT, pool={"position": [0, 0, 5], "components": ["Water"]})
    attempt.world.place(attempt.player, (0, 0, 1))
    run(attempt, 0.2, throttle=1)
    assert (attempt.failure, attempt.challenge.best()) == ("Sunk", None)


def test_each_cone_that_is_hit_costs_once(start):
    cones = {name: {"extends": "cone", "position": [15, y]} for name, y in (("a", 0), ("b", 4))}
    attempt = start(SPRINT, penalty=2, cones={"children": cones})
    run(attempt, 8, throttle=1)
    assert attempt.result == pytest.approx(attempt.clock + 2, abs=0.01)


def test_parking_takes_the_right_place_the_right_heading_and_a_stop(start):
    bay = {"at": [20, 0], "size": [7, 5], "heading": 0, "skew": 10, "say": "Park"}
    attempt = start({"park": bay}, medals=(30, 40, 50))
    run(attempt, 0.1, steer=0.1)
    for position, heading, notice in ((20, 4), 0, ""), ((20, 0), 0.3, "Straighten it up"):
        attempt.world.place(attempt.player, position, heading)
        run(attempt, 2)
        assert (attempt.is_over, attempt.goal.notice()) == (False, notice)
    attempt.world.place(attempt.player, (18, 0), 0, (10, 0, 0))
    run(attempt, 0.2)
    assert attempt.goal.notice() == "Stop here"
    attempt.world.place(attempt.player, (20, 0), 0)
    run(attempt, 1.5)
    assert attempt.result


def test_a_car_can_park_off_the_centre_of_a_sloping_bay(start):
    slope = {
        "position": [20, 0, 1],
        "rotation": [0, 0.1, 0],
        "components": [{"Collider": {"box": [16, 8, 1]}}],
    }
    attempt = start({"park": {"at": [20, 0], "size": [9, 5], "say": ""}}, slope=slope)
    attempt.world.place(attempt.player, (18, 0))
    run(attempt, 4, steer=0.1, handbrake=True)
    assert attempt.result


def test_flags_count_in_any_order_and_goals_in_turn(start):
    attempt = start({"collect": {"at": [[8, 0], [4, 0]], "radius": 2, "say": "Flags"}}, SPRINT)
    run(attempt, 3.2, throttle=1)
    assert attempt.goal.say == "Go"


def test_driving_straight_scores_no_drift_and_no_jump(start):
    stunts = ({kind: {"seconds": 3, "say": ""}} for kind in ("drift", "jump"))
    attempt = start(*stunts, unit="points", medals=(3, 2, 1))
    run(attempt, 7, throttle=1)
    assert (attempt.result, attempt.challenge.best()) == (0, None)


def test_a_jump_scores_its_ballistic_length(start):
    attempt = start({"jump": {"seconds": 0.5, "say": ""}}, unit="m", medals=(3, 2, 1))
    height = attempt.world.get(attempt.player, Body).origin().z
    attempt.world.place(attempt.player, (0, 0, height + 0.2), 0, (15, 0, 5))
    run(attempt, 2, throttle=0.1)
    assert attempt.result == math.floor(attempt.result) == pytest.approx(15 * 2 * 5 / 9.81, abs=1.5)


@pytest.mark.slow
@pytest.mark.parametrize("name", challenges())
def test_the_bot_earns_a_medal_in_each_stock_challenge(name):
    attempt = Attempt(challenges()[name])
    assert any(list(session.decisions(attempt)))
    assert attempt.challenge.medal(attempt.result), attempt.failure or attempt.result
