"""What a user adds to `world.space` is solved by pymunk, and acts on our bodies."""

import math
import os
import signal

import numpy as np
import pymunk
import pytest
from pytest import approx

import jounce
from jounce.apps.replay.playback import Playback
from jounce.components import Body, Controls
from rigs import level, thing

ICE = level({"grip": 0})
CRATE = thing(Body={"mass": 30}, Collider={"box": [1, 1, 1], "bounce": 1})


def block(mass):
    return thing(Body={"mass": mass}, Collider={"box": [1, 1, 1], "bounce": 0})


def add_wall(world, x):
    wall = pymunk.Segment(world.space.static_body, (x, -50), (x, 50), 0)
    world.space.add(wall)
    return wall


def add_ball(world, position, velocity=(0, 0), mass=10, elasticity=1):
    ball = pymunk.Body(mass, pymunk.moment_for_circle(mass, 0, 0.5))
    ball.position, ball.velocity = position, velocity
    circle = pymunk.Circle(ball, 0.5)
    circle.elasticity, circle.collision_type = elasticity, 1
    world.space.add(ball, circle)
    return ball


def flat_out(rate=120, **spawn):
    world = jounce.World("flat", rate=rate)
    car = world.spawn("sedan", (0, 0), **spawn)
    world.get(car, Controls).throttle = 1
    return world, car, world.get(car, Body)


def path(world, body, seconds):
    """The body's x, y and level speed after each step."""
    states = []
    for _ in range(round(seconds / world.dt)):
        world.step()
        states.append((*body.position[:2], math.hypot(*body.velocity[:2])))
    return np.array(states)


@pytest.mark.parametrize("rate", [30, 120, 240])
def test_a_segment_stops_a_car_and_holds_it_still_at_full_throttle(rate):
    world, _, body = flat_out(rate, velocity=(25, 0, 0))
    add_wall(world, 10)
    world.step(3 * rate)
    held = path(world, body, 1)
    assert body.origin().x + 2.2 == approx(10, abs=0.03)
    assert np.ptp(held[:, 0]) < 0.001 and held[:, 2].max() < 0.001


@pytest.mark.parametrize(
    ("mass", "crates", "speed", "rate"), [(1, 1, 0, 120), (5, 1, 12, 120), (20, 3, 6, 60)]
)
def test_a_segment_stops_a_car_that_presses_light_crates_against_it(mass, crates, speed, rate):
    world, _, body = flat_out(rate, velocity=(speed, 0, 0))
    for n in range(crates):
        world.spawn(block(mass), (4 + 1.1 * n, 0))
    add_wall(world, 8)
    world.step(5 * rate)
    held = path(world, body, 1)
    assert body.origin().x + 2.2 + crates == approx(8, abs=0.05)
    assert held[:, 2].max() < 0.05


@pytest.mark.parametrize("mass", [2, 3000])
def test_a_light_crate_passes_a_heavy_ones_momentum_on_to_a_ball(mass):
    world = jounce.World(ICE)
    heavy = world.get(world.spawn(block(1000), (0, 0), velocity=(4, 0, 0)), Body)
    light = world.get(world.spawn(block(2), (1.01, 0), velocity=(4, 0, 0)), Body)
    ball = add_ball(world, (3, 0), mass=mass, elasticity=0)
    world.step(120)
    momentum = 1000 * heavy.velocity.x + 2 * light.velocity.x + mass * ball.velocity.x
    assert momentum == approx(1002 * 4, rel=1e-3)
    assert heavy.velocity.x == approx(1002 * 4 / (1002 + mass), rel=0.05)
    assert heavy.position.x + 0.95 < light.position.x < ball.position.x - 0.95


@pytest.mark.parametrize("speed", [3, 8])
def test_a_segment_stops_a_car_that_meets_it_with_a_light_limb(speed):
    ram = thing((2.7, 0, 0), Body={"mass": 60}, Weld={}, Collider={"box": [1, 1, 0.2]})
    world = jounce.World("flat")
    car = world.spawn({"extends": "sedan", "children": {"ram": ram}}, velocity=(speed, 0, 0))
    add_wall(world, 4)
    x, _, _ = path(world, world.get(car, Body), 3).T
    assert x.max() - x[-1] < 0.2 and world.get(car, Body).origin().x == approx(0.8, abs=0.1)


@pytest.mark.parametrize(("mass", "side"), [(5, 0), (30, 0.5), (600, 0)])
def test_a_car_that_presses_a_limb_on_a_segment_has_no_speed(mass, side):
    ram = thing((2.7, side, 0), Body={"mass": mass}, Weld={}, Collider={"box": [1, 1, 0.2]})
    world = jounce.World("flat")
    car = world.spawn({"extends": "sedan", "children": {"ram": ram}})
    world.get(car, Controls).throttle = 0.5
    add_wall(world, 6)
    world.step(480)
    assert path(world, world.get(car, Body), 1)[:, 2].max() < 0.1


def test_a_flap_that_brushes_a_post_swings_aside_and_hardly_slows_its_car():
    flap = thing(
        (0, 1, 0), Body={"mass": 5, "center_of_mass": [0, 0.5, 0]}, Hinge={"axis": [0, 0, 1]}
    )
    flap["children"] = {"plate": thing((0, 0.5, 0), Collider={"box": [0.2, 1, 0.2]})}
    world = jounce.World("flat")
    cars = [
        world.spawn({"extends": "sedan", "children": {"flap": flap}}, (0, y), velocity=(3, 0, 0))
        for y in (0, 20)
    ]
    world.space.add(pymunk.Circle(world.space.static_body, 0.2, (2, 2)))
    world.step(180)
    brushed, free = (world.get(car, Body).velocity.x for car in cars)
    assert brushed == approx(free, rel=0.02) and brushed != free


@pytest.mark.parametrize("rate", [30, 120])
def test_a_pin_joint_holds_a_driving_car_on_its_circle(rate):
    world, car, body = flat_out(rate)
    world.get(car, Controls).steer = 0.2
    pin = pymunk.PinJoint(world.space.static_body, world.pymunk_body(car), (0, 10))
    world.space.add(pin)
    x, y, speed = path(world, body, 6).T
    assert np.hypot(x, y - 10) == approx(pin.distance, abs=0.05) and speed[-1] > 8


def test_a_pin_joint_holds_a_car_that_pulls_straight_away():
    world, car, body = flat_out()
    world.space.add(pymunk.PinJoint(world.space.static_body, world.pymunk_body(car), (-5, 0)))
    x, _, speed = path(world, body, 2).T
    assert np.ptp(x) < 0.001 and speed.max() < 0.01


@pytest.mark.parametrize(("mass", "side"), [(1, 0), (30, 0), (300, 0.7)])
def test_a_crate_strikes_a_ball_and_their_momentum_is_kept(mass, side):
    world = jounce.World(ICE)
    crate = world.get(world.spawn(CRATE, (0, 0), velocity=(5, 0, 0)), Body)
    ball = add_ball(world, (3, side), mass=mass)
    world.step(120)
    assert 30 * crate.velocity.x + mass * ball.velocity.x == approx(150, rel=1e-3)
    assert 30 * crate.velocity.y + mass * ball.velocity.y == approx(0, abs=0.1)
    if not side:  # An elastic collision.
        assert ball.velocity.x == approx(2 * 30 / (30 + mass) * 5, rel=1e-3)
    assert crate.orientation.up().z == approx(1)


def test_a_ball_wakes_a_sleeper_which_later_sleeps_again():
    world = jounce.World("flat")
    crate = world.get(world.spawn("crate", (0, 0)), Body)
    add_ball(world, (-10, 0), (5, 0), mass=30)
    world.step(180)
    assert crate.asleep
    world.step(50)
    assert not crate.asleep and crate.position.x > 0.05
    world.step(480)
    assert crate.asleep


def test_a_spring_too_weak_for_friction_moves_nothing():
    world = jounce.World("flat")
    crate = world.spawn("crate", (0, 0))
    anchor, view = world.space.static_body, world.pymunk_body(crate)
    world.space.add(pymunk.DampedSpring(anchor, view, (10, 0), (0, 0), 0, 8, 0))  # 80 of 177 N
    world.step(240)
    assert view.position.x == approx(0, abs=0.001)


def test_a_space_that_touches_nothing_changes_no_bit_even_with_gravity_and_damping():
    ends = []
    for is_used in (False, True):
        world, car, _body = flat_out()
        world.get(car, Controls).steer = 0.05
        world.spawn("crate", (6, 0))
        world.spawn(thing(Collider={"box": [4, 40, 0.05]}), (9, 0))
        if is_used:
            world.space.gravity, world.space.damping = (0, -10), 0.5
            for shape in world.pymunk_body(car).shapes:
                shape.filter = pymunk.ShapeFilter(group=3)
            ball = add_ball(world, (-20, 0))
        world.step(300)
        ends.append(world.snapshot())
    assert ends[0] == ends[1] and ball.position.y < -10


def test_a_ball_bounces_off_our_wall_but_rolls_on_our_floor():
    floor = thing((0, 0, -0.5), Collider={"box": [40, 40, 1]})
    wall = thing((5, 0, 1), Collider={"box": [1, 10, 2], "bounce": 0.5})
    world = jounce.World({"children": {"floor": floor, "wall": wall}})
    ball = add_ball(world, (0, 0), (8, 0))
    world.step(120)
    assert ball.velocity == approx((-4, 0))


def test_handlers_hear_of_the_users_pairs_and_triggers_are_sensors():
    world, heard = jounce.World(ICE), []
    gate = world.spawn(thing(Collider={"sphere": 1, "trigger": True}), (0, 0))
    crate = world.spawn(CRATE, (4, 0))
    world.spawn(CRATE, (4, 0, 1.5))
    (box,) = world.pymunk_body(crate).shapes
    box.collision_type = 2
    add_ball(world, (-3, 0), (10, 0))

    def note(arbiter, space, name):
        heard.append((name, *(getattr(each, "entity", None) for each in arbiter.shapes)))

    world.space.on_collision(1, 2, begin=note, data="typed")
    world.space.on_collision(begin=note, data="any")
    world.step(120)
    assert ("typed", None, crate) in heard
    assert set(heard[0]) == {"any", gate, None}
    assert all(None in each for each in heard)


def test_a_handler_may_despawn_and_may_let_a_body_through():
    world = jounce.World(ICE)
    first, second = (world.spawn(CRATE, (x, 0)) for x in (2, 4))
    ball = add_ball(world, (0, 0), (10, 0))

    def eat(arbiter, space, data):
        arbiter.process_collision = False
        if arbiter.shapes[1].entity == first:
            world.despawn(first)

    world.space.on_collision(1, None, begin=eat)
    world.step(120)
    assert not world.has(first, Body) and world.get(second, Body).position.x == approx(4)
    assert ball.position.x == approx(10)


def test_what_a_callback_does_to_our_body_takes_even_if_the_ball_then_goes():
    world = jounce.World(ICE)
    struck, far = (world.spawn(CRATE, (2, y)) for y in (0, 9))
    ball = add_ball(world, (0, 0), (10, 0), mass=30)

    def burst(arbiter, space, data):
        space.remove(ball, *ball.shapes)
        world.pymunk_body(far).position = (2, 20)
        world.pymunk_body(far).apply_force_at_local_point((3600, 0))

    world.space.on_collision(1, None, post_solve=burst)
    world.step(60)
    assert world.get(struck, Body).velocity.x == approx(10)
    assert (world.get(far, Body).velocity.x, world.get(far, Body).position.y) == approx((1, 20))


@pytest.mark.parametrize("error", [ZeroDivisionError, KeyboardInterrupt, signal.SIGINT])
def test_an_error_in_a_callback_comes_from_step_once_that_step_is_whole(error):
    def fail(*_):
        if error is not signal.SIGINT:
            raise error
        signal.raise_signal(error)

    ends = []
    for fails in (False, True):
        world, _car, body = flat_out(velocity=(20, 0, 0))
        add_wall(world, 5)
        if fails:
            world.space.on_collision(begin=fail)
            world.space.add_post_step_callback(fail, "key")
            for _ in range(2):
                with pytest.raises(KeyboardInterrupt if error is signal.SIGINT else error):
                    world.step(60)
            assert body.velocity.x == approx(0, abs=0.01)
            world.space.on_collision(begin=pymunk.empty_callback)
        world.step(60 - round(world.time * 120))
        ends.append(world.snapshot())
    assert ends[0] == ends[1]


def test_steps_are_the_same_one_by_one_together_or_profiled():
    ends = set()
    for run in (
        lambda w: w.step(60),
        lambda w: [w.step() for _ in range(60)],
        lambda w: w.profile(60),
    ):
        world, _car, body = flat_out(velocity=(20, 0, 0))
        add_wall(world, 5)
        run(world)
        ends.add(body.position)
    assert len(ends) == 1


def test_only_the_world_steps_its_space_and_only_while_it_has_work():
    world, _car, _body = flat_out()
    with pytest.raises(RuntimeError, match=r"world\.step"):
        world.space.step(0.01)
    world.space.remove(add_wall(world, 5))
    world.step(10)
    assert world.space.current_time_step == 0


def test_a_snapshot_leaves_out_the_users_objects_and_goes_on_the_same_among_them():
    world, car, body = flat_out(velocity=(20, 0, 0))
    saved, wall = world.snapshot(), add_wall(world, 5)
    world.step(20)
    end = body.position
    world.restore(saved)
    assert wall in world.space.shapes
    world.step(20)
    assert body.position == end

    other = jounce.World()
    other.restore(world.snapshot())
    assert [shape.entity for shape in other.space.shapes] == [car]


def test_a_replay_shows_what_the_space_did_and_takes_it_as_input():
    world, car, body = flat_out(velocity=(20, 0, 0))
    add_wall(world, 5.1)  # It is struck in a step that has a frame.
    recorder, seen = world.record(), {}
    for step in range(1, 61):
        if step == 40:
            world.pymunk_body(car).apply_force_at_local_point((-1e5, 0))
        world.step()
        seen[step] = (body.position.x, body.velocity.x)
    playback = Playback(recorder.stop())
    for step in range(6, 61, 6):
        playback.seek(step / 120)
        shown = playback.world.get(car, Body)
        assert (shown.position.x, shown.velocity.x) == approx(seen[step], rel=2e-3, abs=1e-6)
    assert playback.verify() is None


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_goes_on_with_the_space():
    world, _car, body = flat_out(velocity=(20, 0, 0))
    add_wall(world, 5)
    world.step()
    if (child := os.fork()) == 0:
        try:
            world.step(60)
        finally:
            os._exit(0 if 2.7 < body.position.x < 3 else 1)
    assert os.waitpid(child, 0)[1] == 0
