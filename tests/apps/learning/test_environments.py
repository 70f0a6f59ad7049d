"""Gymnasium's rules."""

import copy
import json
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from assemblies import loader, poses
from gymnasium import wrappers
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

from jounce import ContentError
from jounce.apps.learning import RaceEnv
from jounce.components import Body, Turbo, Wheel

# From this speed, full lock leaves the road within two seconds.
SHORT = {"start_speed": 25, "max_episode_steps": 45, "level": "hills"}
ACTIONS = np.array([[1, 0.0], [1, 1.0], [0, -0.4]])


@pytest.mark.filterwarnings("error")
def test_it_passes_check_env_with_no_warning(single):
    env = single().unwrapped
    check_env(env, skip_render_check=True)
    assert env.reset()[0].dtype == env.observation_space.dtype == np.float32


@pytest.mark.slow
@pytest.mark.parametrize("mode", AutoresetMode)
def test_it_gives_just_what_gymnasiums_own_vector_does(vector, mode):
    own = vector(3, autoreset_mode=mode, **SHORT)
    theirs = vector(3, vectorization_mode="sync", vector_kwargs={"autoreset_mode": mode}, **SHORT)
    assert own.metadata["autoreset_mode"] is mode
    assert (own.observation_space, own.action_space) == (
        theirs.observation_space,
        theirs.action_space,
    )
    assert data_equivalence(own.reset(seed=5), theirs.reset(seed=5), exact=True)
    endings = np.zeros(2)
    for _ in range(120):
        result = own.step(ACTIONS)
        assert data_equivalence(result, theirs.step(ACTIONS), exact=True)
        endings += result[2].sum(), result[3].sum()
        if mode is AutoresetMode.DISABLED and (ended := result[2] | result[3]).any():
            with pytest.raises(ResetNeeded):
                own.step(ACTIONS)
            one, other = (env.reset(options={"reset_mask": ended}) for env in (own, theirs))
            assert data_equivalence(one, other, exact=True)
    assert (endings > 1).all()


def test_common_vector_wrappers_work(vector):
    env = wrappers.vector.RecordEpisodeStatistics(vector(3, **SHORT))
    env = wrappers.vector.NormalizeReward(wrappers.vector.NormalizeObservation(env))
    env = wrappers.vector.DictInfoToList(wrappers.vector.ClipAction(env))
    env.reset(seed=[1, 2, 3])
    last = [info for _ in range(100) for info in env.step(ACTIONS)[4] if "episode" in info]
    assert len(last) > 5
    assert [info["episode"]["r"] for info in last] == pytest.approx([i["progress"] for i in last])


@pytest.mark.filterwarnings("error")
def test_common_single_wrappers_work(single):
    env = wrappers.RescaleAction(single(**SHORT), np.float32(0), np.float32(1))
    env = wrappers.FrameStackObservation(env, 4)
    env = wrappers.RecordEpisodeStatistics(wrappers.NormalizeObservation(env))
    env.reset(seed=0)
    for _ in range(45):
        seen, *_, truncated, info = env.step(np.array([0, 0.5], np.float32))
    assert seen.shape == (4, 57) and truncated
    assert info["episode"]["r"] == pytest.approx(info["progress"])


def test_own_observation_reward_and_ending(vector):
    env = vector(
        2,
        observation=lambda cars: cars.read(Wheel, "load"),
        reward=lambda cars: -cars.time,
        ending=lambda cars: cars.steps == 3,
    )
    loads, _ = env.reset()
    assert env.single_observation_space.shape == (4,)
    assert loads.sum(axis=1) == pytest.approx(1500 * 9.81, rel=1e-3)
    results = [env.step(np.zeros((2, 2))) for _ in range(5)]
    assert [each[1][0] * 30 for each in results] == pytest.approx([-1, -2, -3, 0, -1])
    assert [each[2][0] for each in results] == [False, False, True, False, False]
    assert env.world.time == pytest.approx(5 / 30)


@pytest.mark.filterwarnings("error")
def test_an_observation_of_one_number_is_in_its_space(single):
    env = single(observation=lambda cars: cars.offset, random_start=False)
    assert env.reset()[0] in env.observation_space
    assert env.step(np.zeros(2, np.float32))[0] in env.observation_space


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ([1.0], r"shape \(2,\), not \(1,\)"),
        ([[1.0, 0.0]], r"shape \(2,\), not \(1, 2\)"),
        (1.0, r"not \(\)"),
        ([1.0, np.nan], r"finite, but has nan at \[1\]"),
        ([-np.inf, 0], "finite"),
        (["1", "0"], "numbers"),
        ([1, [0, 0]], "numbers"),
        ([1j, 0], "numbers"),
        (None, "numbers"),
    ],
)
def test_a_bad_action_changes_nothing(single, action, message):
    env = single(random_start=False)
    env.reset()
    env.step([1, 0])
    before = env.unwrapped.world.snapshot()
    with pytest.raises(ValueError, match=message):
        env.step(action)
    assert env.unwrapped.world.snapshot() == before


def test_bad_calls_do_not_lose_a_pending_reset(vector):
    env = vector(2, max_episode_steps=1, random_start=False)
    with pytest.raises(ResetNeeded):
        env.step(np.ones((2, 2)))
    first, _ = env.reset()
    env.step(np.ones((2, 2)))
    before = env.world.snapshot()
    for actions in (np.ones(2), np.ones((3, 2)), [[0, 0], [0, np.nan]]):
        with pytest.raises(ValueError, match="an action"):
            env.step(actions)
    for seed in (-1, [1], [1, 2.5], 1.5, "12"):
        with pytest.raises(ValueError, match="`seed`"):
            env.reset(seed=seed)
    with pytest.raises(ValueError, match="`reset_mask`"):
        env.reset(options={"reset_mask": np.array([0, 1])})
    assert env.world.snapshot() == before
    assert (env.step(np.ones((2, 2)))[0] == first).all()


def test_actions_beyond_the_range_are_clipped(vector):
    env = vector(2, vehicle="copter", random_start=False)
    env.reset(seed=[0, 0])
    env.step([[1, -1], [1e300, -7]])
    first, second = env.world.table(Body)["angular_velocity"]
    assert (first == second).all() and first[2] < 0


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"level": "flat"}, ContentError, "no `Road`"),
        ({"road": "trak"}, ContentError, "track"),
        ({"vehicle": "sedna"}, ContentError, "sedan"),
        ({"vehicle": "crate"}, ContentError, "no `Chassis`"),
        ({"controls": ["fire"]}, ValueError, "cannot work 'fire'"),
        ({"controls": "steer"}, ValueError, "a list"),
        ({"controls": {"steer", "throttle"}}, ValueError, "a list"),
        ({"start_speed": "50 km/h"}, ValueError, "start_speed"),
        ({"start_speed": np.nan}, ValueError, "start_speed"),
        ({"max_episode_steps": 0}, ValueError, "max_episode_steps"),
        ({"render_mode": "ansi"}, ValueError, "render_mode"),
        ({"render_size": (640, 0)}, ValueError, "render_size"),
        ({"num_envs": 0}, ValueError, "num_envs"),
        ({"num_envs": 10**9}, ValueError, "num_envs"),
        ({"observation": lambda cars: np.zeros(7)}, ValueError, "a row for each car"),
        ({"reward": lambda cars: cars.velocity}, ValueError, "`reward` must return a row"),
        ({"ending": lambda cars: cars.read(Turbo, "spool")}, KeyError, "has no Turbo"),
        ({"ending": lambda cars: cars.read(Wheel, "spun")}, KeyError, "spin"),
    ],
)
def test_bad_arguments_are_refused_at_once(options, error, message):
    with pytest.raises(error, match=message):
        gymnasium.make_vec("jounce/Race-v0", **{"num_envs": 2, "random_start": False} | options)


def test_steps_and_resets_make_no_python_call_for_each_car(vector):
    def calls(count):
        env = vector(count, vehicle="drift_coupe", max_episode_steps=1, random_start=False)
        env.reset(seed=1)
        counted = []
        for profile in (None, lambda *event: counted.append(None)):
            sys.setprofile(profile)
            for _ in range(4):
                env.step(np.ones((count, 2)))
            env.reset()
            sys.setprofile(None)
        return len(counted)

    assert calls(200) < calls(2) + 198


def test_without_gymnasium_it_gives_the_install_line():
    script = "import sys; sys.modules['gymnasium'] = None; import jounce.apps.learning"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert result.stderr.strip().endswith('pip install ".[learn]"')


def of_every_type(cars):
    picture = np.full((len(cars), 4, 4, 3), 200, np.uint8)
    half = cars.fan.astype(np.float16)
    return {"speed": cars.velocity, "eye": picture, "more": (cars.steps, cars.on_road, {"a": half})}


@pytest.mark.filterwarnings("error")
def test_an_observation_keeps_its_structure_and_its_types(single, vector):
    env = single(observation=of_every_type, random_start=False)
    env.reset(seed=0)
    seen = env.step(np.zeros(2, np.float32))[0]
    steps, on_road, inner = seen["more"]
    types = [each.dtype for each in (seen["speed"], seen["eye"], steps, on_road, inner["a"])]
    assert types == [np.float64, np.uint8, np.int64, bool, np.float16]
    assert seen in env.observation_space and (steps, on_road) == (1, True)
    assert env.observation_space["eye"] == gymnasium.spaces.Box(0, 255, (4, 4, 3), np.uint8)

    options = {"observation": of_every_type, "max_episode_steps": 1, "random_start": False}
    own = vector(2, autoreset_mode="SameStep", **options)
    same_step = {"autoreset_mode": AutoresetMode.SAME_STEP}
    theirs = vector(2, vectorization_mode="sync", vector_kwargs=same_step, **options)
    assert own.observation_space == theirs.observation_space
    assert data_equivalence(own.reset(seed=1), theirs.reset(seed=1), exact=True)
    assert data_equivalence(own.step(ACTIONS[:2]), theirs.step(ACTIONS[:2]), exact=True)


def as_array(dtype):
    return lambda cars: (cars.fan / 3 + cars.steps[:, None]).astype(dtype)


DTYPES = "float16", "float32", "float64", "int8", "int32", "int64", "uint8", "uint64", "bool"
OBSERVATIONS = {name: (as_array(name), name) for name in DTYPES} | {
    "one number": (lambda cars: cars.offset, "float64"),
    "list of images": (lambda cars: [np.full((4, 4, 3), n, "uint8") for n in cars.steps], "uint8"),
    "list of scalars": (lambda cars: [*cars.offset], "float64"),
    "list of floats": (lambda cars: cars.fan.tolist(), "float32"),
    "zeros at first": (lambda cars: [n / 2 or 0 for n in cars.steps.tolist()], "float32"),
}


@pytest.mark.slow
@pytest.mark.filterwarnings("error", "ignore:.*Box observation space m..imum value is -?infinity")
@pytest.mark.parametrize(("function", "dtype"), OBSERVATIONS.values(), ids=OBSERVATIONS)
def test_an_observation_comes_back_as_it_was_returned(single, vector, function, dtype):
    options = {"observation": function, "random_start": False}
    env = single(**options).unwrapped
    check_env(env, skip_render_check=True)
    envs = vector(2, autoreset_mode="SameStep", max_episode_steps=1, **options)
    assert env.observation_space.dtype == envs.observation_space.dtype == dtype

    env.reset(seed=0)
    envs.reset(seed=0)
    alone, (seen, *_, info) = env.step(ACTIONS[0])[0], envs.step(ACTIONS[:2])
    expected = np.array(function(env.world.cars()), dtype)[0, ...]
    assert data_equivalence((alone, info["final_obs"][0]), (expected, expected), exact=True)
    assert seen.dtype == dtype and seen in envs.observation_space


def test_an_observation_that_changes_its_type_is_refused(single):
    env = single(observation=lambda c: {"n": c.time if c.steps else c.steps}, random_start=False)
    env.reset()
    with pytest.raises(ValueError, match=r"observation\['n'\]` was int64"):
        env.step([0, 0])


def test_an_unknown_option_is_named(single, vector):
    with pytest.warns(UserWarning, match="'reset_musk'; did you mean `reset_mask`"):
        vector(2, random_start=False).reset(options={"reset_musk": 3})
    with pytest.warns(UserWarning, match="'reset_mask'"):
        single(random_start=False).reset(options={"reset_mask": np.ones(1, bool)})


@pytest.mark.parametrize("count", [0, 3], ids=["single", "vector"])
def test_episodes_follow_np_random(single, vector, count):
    env = vector(count) if count else single()

    def starts():
        return [env.reset()[0].tobytes() for _ in range(3)]

    env.reset(seed=5)
    env.np_random = np.random.default_rng(5)
    state, first = env.np_random.bit_generator.state, starts()
    assert first != starts() and len(set(first)) == 3
    env.np_random.bit_generator.state = state
    assert starts() == first
    env.np_random = np.random.default_rng(5)
    assert starts() == first


def episodes(env):
    """What follows a reset, with cars that restart at different times."""
    return [env.reset(), *(env.step(ACTIONS) for _ in range(100)), env.reset()]


@pytest.mark.parametrize("seed", [5, [9, 2**70, 9], [None, 4, None], None], ids=str)
def test_a_vectors_np_random_can_be_saved_and_restored(vector, seed):
    env, other = vector(3, **SHORT), vector(3, **SHORT)
    env.reset(seed=seed)
    episodes(env)
    state, saved = json.dumps(env.np_random.bit_generator.state), copy.deepcopy(env.np_random)
    first = episodes(env)
    assert not data_equivalence(episodes(env), first)
    for each in env, other:
        each.np_random.bit_generator.state = json.loads(state)
        assert data_equivalence(episodes(each), first, exact=True)
    env.np_random = saved
    assert data_equivalence(episodes(env), first, exact=True)


def test_a_seeded_vector_takes_a_plain_generators_state(vector):
    env = vector(3, **SHORT)
    env.np_random = np.random.default_rng(8)
    first = episodes(env)
    env.reset(seed=1)
    env.np_random.bit_generator.state = np.random.PCG64(8).state
    assert data_equivalence(episodes(env), first, exact=True)


def test_seeded_cars_ignore_the_users_draws_and_each_others_seeds(vector):
    own, theirs = vector(3), vector(3, vectorization_mode="sync")
    for seed, mask in (5, [1, 1, 1]), (20, [0, 1, 0]), ([3, None, None], [1, 0, 1]):
        for env in own, theirs:
            env.reset(seed=seed, options={"reset_mask": np.array(mask, bool)})
        own.np_random.random()
        assert data_equivalence(own.reset(), theirs.reset(), exact=True)


def test_seeding_one_car_does_not_repeat_the_others_starts(vector):
    env = vector(2)
    env.reset(seed=0)
    assert env.np_random_seed == 0
    env.np_random = np.random.default_rng(0)
    seen = np.array([env.reset(seed=[1, None])[0] for _ in range(4)])
    assert [len(np.unique(seen[:, car], axis=0)) for car in range(2)] == [1, 4]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_alike_and_apart(vector, duplicate):
    env = vector(3, **SHORT)
    env.reset(seed=3)
    env.world.attach(env.entities[1], Turbo())
    for _ in range(10):
        env.step(ACTIONS)
    twin = duplicate(env)
    runs = [[each.step(ACTIONS) for _ in range(90)] + [each.reset()] for each in (env, twin)]
    assert twin.world is not env.world and data_equivalence(*runs, exact=True)


def test_a_reset_straightens_a_vehicle_of_two_bodies():
    env = RaceEnv(vehicle=loader())
    first, _ = env.reset(seed=1)
    built = poses(env.world, env.entity)
    for _ in range(20):
        env.step(np.array([1, 0.5], np.float32))
    assert poses(env.world, env.entity) != pytest.approx(built, abs=0.1)
    assert (env.reset(seed=1)[0] == first).all()
    assert poses(env.world, env.entity) == built
