"""An episode depends only on its seed and its actions."""

import numpy as np
import pytest

import rigs
from jounce import Component, Entity, Phase, state, system
from jounce.components import Body, Chassis, Controls, Dice, Gearbox, Health, Nitrous, Turbo, Wheel

EVERY_CONTROL = "throttle", "steer", "strafe", "rise", "brake", "handbrake", "nitrous", "flip"
FRAGILE = {"Health": {"full": 30, "harmless_speed": 1, "respawn_time": 0.5}}
# A crate, a parked car, a moving platform and a trigger, all within reach of the road.
YARD = rigs.level(
    loop=rigs.thing(Road={"points": [[0, 0], [60, 0], [60, 40], [0, 40]], "closed": True}),
    crate={"extends": "crate", "position": [20, 0]},
    parked={"extends": "hatchback", "position": [35, 1], "components": ["Autopilot", "Health"]},
    ferry=rigs.thing((45, 0, 0.1), Mover={"travel": [0, 9, 0]}, Collider={"box": [4, 4, 0.2]}),
    coin=rigs.thing((10, 0, 1), Collider={"sphere": 2, "trigger": True}),
    wall=rigs.thing((30, -6, 1), Collider={"box": [90, 1, 2]}),
    other_wall=rigs.thing((30, 6, 1), Collider={"box": [50, 1, 2]}),
)


def never(cars):
    return np.zeros(len(cars), bool)


def wild(seed, steps, *shape):
    """Mostly flat out, with the other controls thrown about five times a second."""
    actions = np.random.default_rng(seed).uniform(-1, 1, (steps // 6, *shape, len(EVERY_CONTROL)))
    actions[..., 0] += 1.0
    actions[..., 1] *= 0.5
    actions[..., 4:6] -= 0.9
    return actions.repeat(6, axis=0)


def everything(env, car):
    """Every number in a car's components, but for those that name rows and entities."""
    batch, found = env.unwrapped.world.batch, {}
    for kind in batch.parts:
        for name in kind.dtype.names:
            field = kind.fields[name]
            if not (
                field.declared.local
                or field.kind.type is Entity
                or name.endswith(("freedom", "dof"))
            ):
                found[kind, name] = batch.world.table(kind)[name][batch.rows(kind)[car]].tobytes()
    return found


@pytest.mark.slow
@pytest.mark.parametrize(
    ("vehicle", "level", "random_start"),
    [
        (rigs.variant("drift_coupe", **FRAGILE), "circuit", True),
        (rigs.variant("drift_coupe", **FRAGILE), YARD, False),
        ("raider", "hills", True),
        ("truck", "playground", True),
        ("hovercraft", YARD, False),
        ("copter", "circuit", True),
    ],
    ids=["coupe", "coupe in yard", "raider", "truck", "hovercraft", "copter"],
)
def test_the_same_bits_whatever_went_before_and_goes_on_around(
    single, vector, vehicle, level, random_start
):
    options = {"controls": EVERY_CONTROL, "ending": never, "start_speed": 12}
    options |= {"vehicle": vehicle, "level": level, "random_start": random_start}
    alone, crowd = single(**options), vector(5, **options)
    crowd.reset(seed=100)
    for actions in wild(1, 150, 5):
        crowd.step(actions)

    expected, _ = alone.reset(seed=7)
    seen, _ = crowd.reset(
        seed=[None, None, None, 7, None], options={"reset_mask": np.arange(5) == 3}
    )
    assert everything(crowd, 3) == everything(alone, 0)
    assert seen[3].tobytes() == expected.tobytes()
    for actions in wild(2, 150, 5):
        expected, reward, *_ = alone.step(actions[3])
        seen, rewards, *_ = crowd.step(actions)
        assert (seen[3].tobytes(), rewards[3]) == (expected.tobytes(), reward)
    assert everything(crowd, 3) == everything(alone, 0)


def test_boost_gear_spin_damage_and_nitrous_are_as_new(single):
    vehicle = rigs.variant("drift_coupe", Health={})
    env = single(vehicle=vehicle, random_start=False, controls=["throttle", "nitrous"])
    world, car = env.unwrapped.world, env.unwrapped.entity

    def gauges():
        spin = world.children(car, Wheel)[-1].spin
        used = world.get(car, Turbo).spool, 1 - world.get(car, Nitrous).fill
        return np.array([*used, world.get(car, Gearbox).gear - 1, spin, health.damage])

    env.reset()
    health = world.get(car, Health)
    health.damage = 40
    for _ in range(150):
        env.step([1, 1])
    assert (gauges() > 0).all()
    env.reset()
    assert (gauges() == 0).all()
    assert not world.get(car, Controls).nitrous


class Logbook(Component):
    distance: float = state(5.0)
    note: str = state("new")
    owner: Entity = state()


@system(Phase.PLACE)
def sign_logbook(book: Logbook) -> None:
    book.owner = book.entity


@system(Phase.REACT)
def keep_logbook(book: Logbook, body: Body, dt: float) -> None:
    book.distance += body.velocity.length() * dt


def logbooks(world):
    world.register(Logbook)
    world.add_system(sign_logbook)
    world.add_system(keep_logbook)


def test_a_plugins_state_is_reset_too_and_only_in_that_car(vector):
    env = vector(2, vehicle=rigs.variant(Logbook={}), plugins=[logbooks], start_speed=10)
    env.reset()
    env.step(np.zeros((2, 2)))
    first, second = (env.world.get(car, Logbook) for car in env.entities)
    first.note = second.note = "used"
    env.reset(options={"reset_mask": np.array([False, True])})
    assert (first.distance, first.note) == (pytest.approx(5 + 10 / 30, abs=0.01), "used")
    assert (second.distance, second.note) == (5, "new")
    assert [first.owner, second.owner] == env.entities


def test_tuning_outlasts_a_reset(vector):
    env = vector(2)
    env.world.get(env.entities[1], Gearbox).final_drive = 5.5
    env.reset()
    assert [env.world.get(car, Gearbox).final_drive == 5.5 for car in env.entities] == [False, True]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (Chassis, {"center_of_mass": (0.3, 0, 0.1)}),
        (Wheel, {"radius": 0.45}),
        (Gearbox, {"final_drive": 7}),
    ],
)
def test_a_tuned_car_starts_as_one_that_was_built_so(single, kind, fields):
    parts = {kind.__name__: fields}
    built = rigs.variant(front=parts, rear=parts) if kind is Wheel else rigs.variant(**parts)
    options = {"level": "hills", "start_speed": 15, "random_start": False}
    envs = single(**options), single(vehicle=built, **options)
    for part in envs[0].unwrapped.world.parts(envs[0].unwrapped.entity, kind):
        for name, value in fields.items():
            setattr(part, name, value)

    def start(env):
        env.reset(seed=0)
        world, car = env.unwrapped.world, env.unwrapped.entity
        spin, gear = world.children(car, Wheel)[0].spin, world.get(car, Gearbox).gear
        return *world.get(car, Body).position, spin, gear

    assert start(envs[0]) == pytest.approx(start(envs[1]), abs=1e-6)


def test_a_part_that_is_attached_later_is_reset_too(single):
    env = single(random_start=False)
    world, car = env.unwrapped.world, env.unwrapped.entity
    for part in Nitrous(fill=0.5), Health():
        world.attach(car, part)
    world.get(car, Nitrous).fill, world.get(car, Health).damage = 0.1, 30
    env.reset()
    assert (world.get(car, Nitrous).fill, world.get(car, Health).damage) == (0.5, 0)


def test_an_episode_goes_on_through_a_respawn(single):
    env = single(vehicle=rigs.variant(**FRAGILE), ending=lambda cars: cars.steps == 20)
    env.reset()
    env.unwrapped.world.get(env.unwrapped.entity, Health).damage = 99
    assert [env.step([0, 0]) for _ in range(20)][-1][2]


def test_each_episode_has_its_own_dice(single):
    env, seeds = single(vehicle="copter", random_start=False), []
    for seed in (1, None, 2, 1, None):
        env.reset(seed=seed)
        seeds.append(env.unwrapped.world.get(env.unwrapped.entity, Dice).seed)
    assert len(set(seeds)) == 3
    assert seeds[:2] == seeds[3:]
