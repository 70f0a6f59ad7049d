"""What a car sees of the road, and what it earns."""

import math

import numpy as np
import pytest

import jounce
import rigs
from jounce.apps.learning.agent import AHEAD
from jounce.components import Body, Health, Wheel

RADIUS = 40


def road(points, **fields):
    return rigs.thing(Road={"points": points, "width": 10, **fields})


def ring(count=120):
    angles = np.linspace(0, math.tau, count, endpoint=False)
    points = RADIUS * np.column_stack([np.sin(angles), 1 - np.cos(angles)])
    return rigs.level(ring=road(points, closed=True))


STRAIGHT = rigs.level(lane=road([[0, 0], [200, 0]]))
HAIRPIN = rigs.level(lane=road([[0, 0], [100, 0], [100, 30], [0, 30]], closed=True))


@pytest.fixture
def watched(single):
    """An environment at its start line, and a list whose last item is its latest `Cars`."""

    def make(level, **options):
        seen = []

        def observation(cars):
            seen.append(cars)
            return cars.offset[:, None]

        env = single(level=level, observation=observation, random_start=False, **options)
        env.reset()
        return env.unwrapped, seen

    return make


def put(env, x, y, heading=0.0):
    env.world.place(env.entity, (x, y), heading)
    return env.step([0, 0])


def test_its_place_on_the_road_and_the_road_ahead(watched):
    env, seen = watched(STRAIGHT)
    put(env, 20, 2, math.pi / 2)
    cars = seen[-1]
    place = [cars.offset[0], cars.left[0], cars.right[0], cars.heading[0]]
    assert place == pytest.approx([2, 3, 7, math.pi / 2], abs=0.01)
    assert cars.ahead[0] == pytest.approx(np.array([(-2, -far) for far in AHEAD]), abs=0.02)


def test_a_ring_bends_by_one_over_its_radius(watched):
    _, seen = watched(ring())
    assert seen[-1].bends == pytest.approx(1 / RADIUS, rel=0.02)
    chords = 2 * RADIUS * abs(np.sin(np.array(AHEAD) / RADIUS / 2))
    assert np.hypot(*seen[-1].ahead[0].T) == pytest.approx(chords, abs=0.1)


def test_motion_is_in_its_own_axes_and_a_flying_start_follows_the_slope(watched):
    level = rigs.level(slope=10, lane=road([[0, 0], [-200, 0]]))
    _, seen = watched(level, start_speed=20)
    cars, slope = seen[-1], math.radians(10)
    assert cars.velocity[0] == pytest.approx([20, 0, 0], abs=1e-6)
    assert cars.up[0] == pytest.approx([-math.sin(slope), 0, math.cos(slope)], abs=1e-6)
    assert cars.read(Wheel, "spin") * cars.read(Wheel, "radius") == pytest.approx(20)


@pytest.mark.parametrize("fan", [{}, {"SensorFan": {"count": 3, "length": 50}}])
def test_the_fan_reads_the_present_moment(watched, fan):
    wall = rigs.thing((25, 0, 2), Collider={"box": [2, 8, 4]})
    level = rigs.level(lane=road([[0, 0], [200, 0]]), wall=wall)
    env, seen = watched(level, vehicle=rigs.variant(**fan), start_speed=15)
    length, middle = (50, 1) if fan else (30, 4)
    assert seen[-1].fan.shape == (1, 2 * middle + 1)
    assert seen[-1].fan[0, [0, middle]] * length == pytest.approx([length, 24])
    env.step([0, 0])
    assert seen[-1].fan[0, middle] * length == pytest.approx(24 - 15 / 30, abs=0.01)


def test_the_fan_grows_with_the_vehicle(watched):
    wall = rigs.thing((81, 0, 4), Collider={"box": [2, 8, 8]})
    post = rigs.thing((-80, 0, 4), Collider={"sphere": 1})
    level = rigs.level(lane=road([[0, 0], [200, 0]]), wall=wall, post=post)
    _, seen = watched(level, vehicle={"extends": "sedan", "scale": 3})
    assert seen[-1].fan[0, 4] == pytest.approx(80 / 90)


@pytest.mark.parametrize("spacing", [200, 0.05])
def test_the_reward_is_the_distance_and_an_open_road_ends(watched, spacing):
    points = [[x, 0] for x in np.linspace(0, 200, round(200 / spacing) + 1)]
    env, _ = watched(rigs.level(lane=road(points)), start_speed=30)
    total, ended = 0.0, False
    while not ended:
        _, reward, ended, _, info = env.step([1, 0])
        total += reward
        x = env.world.get(env.entity, Body).origin().x
        assert total == pytest.approx(min(x, 200)) == info["progress"]
    assert x >= 200


def test_a_lap_takes_its_length_over_the_speed(watched):
    env, seen = watched(ring(), start_speed=12)
    while (cars := seen[-1]).laps[0] < 2:
        steer = 0.2 * cars.ahead[0, 1, 1] - 0.3 * cars.offset[0]
        *_, ended, _, info = env.step([3 * (12 - cars.velocity[0, 0]), steer])
        assert not ended
    driven = math.tau * (RADIUS - cars.offset[0])
    assert info["lap_time"] == pytest.approx(driven / np.linalg.norm(cars.velocity), rel=0.005)


def test_a_short_cut_earns_nothing_and_going_back_costs(watched):
    env, _ = watched(HAIRPIN)
    assert sum(put(env, x, 0)[1] for x in range(2, 72, 2)) == pytest.approx(70, abs=0.1)
    assert sum(put(env, 70, y)[1] for y in range(2, 32, 2)) == pytest.approx(0, abs=0.1)
    assert put(env, 68, 30)[1] == pytest.approx(2, abs=0.1)
    # 32 m along the far side, 30 across and 32 back.
    assert sum(put(env, 68, y)[1] for y in range(28, -2, -2)) == pytest.approx(-94, abs=0.1)


def test_it_ends_beyond_the_verge_overturned_or_wrecked(watched):
    env, _ = watched(STRAIGHT, vehicle=rigs.variant(Health={}))
    assert [put(env, 50, y)[2] for y in (7.4, 7.6, -7.4, -7.6)] == [False, True, False, True]
    env.reset()
    env.world.get(env.entity, Body).orientation = (0, 1, 0, 0)
    assert env.step([0, 0])[2]
    env.reset()
    env.world.get(env.entity, Health).damage = 100
    assert env.step([0, 0])[2]


@pytest.mark.parametrize(
    "vehicle",
    sorted(
        set(jounce.stock("vehicles")) - {"pawn", "trailer", "semi_trailer", "bicycle", "speedboat"}
    ),
)
def test_every_stock_vehicle_goes_and_turns_left(watched, vehicle):
    env, seen = watched(STRAIGHT, vehicle=vehicle)
    for steer in [0] * 45 + [0.5] * (45 if vehicle == "motorcycle" else 20):  # It must lean first.
        env.step([1, steer])
    assert seen[-1].progress[0] > 2
    assert seen[-1].heading[0] > 0.02


@pytest.mark.parametrize(("scale", "on_road"), [(1, True), (0.1, False)])
def test_the_verge_suits_the_vehicles_size(watched, scale, on_road):
    env, _ = watched(STRAIGHT, vehicle={"extends": "sedan", "scale": scale})
    assert put(env, 20, 6)[2] != on_road
