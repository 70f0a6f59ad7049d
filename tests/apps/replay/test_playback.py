import math
import random
import zlib
from pathlib import Path

import numpy as np
import pytest

import jounce
from jounce import Phase, system, systems
from jounce.apps.common.input.bindings import Action
from jounce.apps.replay.playback import Playback, PlaybackSession
from jounce.components import Body, Chassis, Controls, Grenade, Rope, Tire, Wheel
from jounce.engine.serialization import recorder
from jounce.engine.serialization.recorder import REPLAY
from jounce.events import Blast, Touch
from rigs import drive, level, start, thing

FIRST_FORMAT = Path(__file__).with_name("version_1.replay")


def eventful_drive():
    """Steering, boarding, a shot, tuning, and a coin that a handler takes away."""
    coin = thing((12, 0, 1), Collider={"sphere": 2, "trigger": True})
    world, car = start("raider", level(coin=coin), sleep=True)
    pawn = world.spawn("pawn", (0, 2.5))
    world.on(Touch, lambda touch: world.despawn(touch.trigger))
    recorder, path = world.record(follow=pawn), []
    world.board(pawn, car, "driver")
    for step in range(720):
        keys = world.get(pawn, Controls)
        keys.throttle, keys.steer = 1.0, 0.2 * math.sin(step / 40)
        world.get(car, Controls).fire = step == 100
        if step == 400:
            world.children(car, Tire)[0].grip = 0.7
        world.step()
        path.append(world.get(car, Body).position)
    return recorder.stop(), car, path, world


@pytest.fixture(scope="module")
def recorded():
    return eventful_drive()


def test_a_replay_joins_and_parts_things_as_the_game_did():
    world, car = start()
    crate, recorder = world.spawn("crate", (-6, 0)), world.record()
    drive(world, car, 0.2, throttle=1)
    rope = world.join(car, crate, Rope(anchor=(5, 0, 0)))
    drive(world, car, 1.5)
    world.despawn(rope)
    drive(world, car, 0.3)
    playback = Playback(recorder.stop())
    playback.seek(playback.length)
    shown, true = (each.get(crate, Body).position for each in (playback.world, world))
    assert shown == pytest.approx(true, abs=0.01) and true.x > -4


def test_recording_changes_nothing():
    (world, car), (other, _) = start(), start()
    recorder = world.record()
    for each in world, other:
        drive(each, car, 1, throttle=1.0, steer=0.3)
    assert recorder.stop() == recorder.stop() and world.snapshot() == other.snapshot()


def test_it_simulates_the_same_again_without_the_games_own_code(recorded):
    data, car, path, world = recorded
    playback = Playback(data)
    assert playback.verify() is None
    assert playback.world.get(car, Body).position == path[-1]
    assert playback.world.snapshot() == world.snapshot()


def headwind(after):
    def plugin(world):
        @system(Phase.FORCES, compiled=False)
        def drag_through_air(chassis: Chassis, body: Body, dt: float) -> None:
            systems.drag_through_air(chassis, body, dt)
            body.force += jounce.Vec3(-500.0 * (world.time > after), 0.0, 0.0)

        world.replace_system(systems.drag_through_air, drag_through_air)

    return plugin


def test_verifying_names_the_first_step_that_differs():
    world = jounce.World("flat", plugins=[headwind(9)])
    car, recorder = world.spawn("sedan"), world.record()
    drive(world, car, 2, throttle=1.0)
    difference = Playback(recorder.stop(), [headwind(1.004)]).verify()
    assert difference.step == 122 and difference.what == f"Body.position of entity {car}"


def test_verifying_asks_for_a_missing_plugin():
    @system(Phase.REACT, compiled=False)
    def cheer() -> None:
        pass

    world = jounce.World(plugins=[lambda world: world.add_system(cheer)])
    recorder = world.record()
    world.step(3)
    with pytest.raises(jounce.Refused, match=r"system `cheer`.*--plugin"):
        Playback(recorder.stop()).verify()


def test_it_plays_back_and_seeks_with_no_physics_at_all(recorded):
    data, car, path, _ = recorded
    playback = Playback(data, [lambda world: world.remove_system(systems.move_body)])
    for step in random.Random(0).sample(range(1, 721), 60):
        playback.seek(step / 120)
        # Frames are 50 ms apart, so a straight line between two is out by a·t²/8 at most.
        assert math.dist(playback.world.get(car, Body).position, path[step - 1]) < 20 * 0.05**2 / 8
        assert playback.world.time == pytest.approx(step / 120)
    assert playback.length == pytest.approx(6)


def test_playing_brings_what_was_spawned_and_each_event_once(recorded):
    playback, blasts, touches, grenades = Playback(recorded[0]), [], [], set()
    playback.world.on(Blast, blasts.append)
    playback.world.on(Touch, touches.append)
    while playback.time < playback.length:
        playback.play(0.013)
        grenades.add(len(playback.world.all(Grenade)))
    assert (len(blasts), len(touches), grenades) == (1, 1, {0, 1})
    playback.seek(0)
    assert len(blasts) == 1 and playback.world.find("coin")


def test_the_driving_keys_pause_wind_and_skip(recorded):
    playback = Playback(recorded[0])
    session = PlaybackSession(playback, playback.subject())

    def after(action, seconds=0.1):
        session.press("key", action)
        session.advance(seconds)
        session.input.release("key")
        return playback.time

    session.advance(1.0)
    assert after(Action.HANDBRAKE) == 1
    assert after(Action.RIGHT, 0.25) == 3 and after(Action.LEFT, 0.125) == 2
    assert after(Action.PAUSE, 1.0) == 3
    wheel = playback.world.children(recorded[1], Wheel)[0]
    angle = wheel.angle
    session.advance(0.01)
    assert (wheel.angle - angle) % math.tau == pytest.approx(wheel.spin * 0.01)
    assert after(Action.FORWARD) == playback.length and after(Action.RESTART) == 0


def test_a_replay_of_the_first_format_still_plays():
    playback = Playback(FIRST_FORMAT.read_bytes())
    playback.seek(playback.length)
    assert playback.length == 1
    assert playback.world.get(playback.subject(), Body).position.x == pytest.approx(10, abs=1)


def test_damage_is_refused_and_a_forgery_raises_nothing_else(recorded):
    data, dice = recorded[0], random.Random(0)
    for broken in b"", data[:-9], data[:99] + b"?" + data[100:], recorded[3].snapshot():
        with pytest.raises(jounce.ContentError, match="replay"):
            Playback(broken)
    parts, refused = REPLAY.unpack(FIRST_FORMAT.read_bytes()), 0
    for _ in range(60):
        name = dice.choice([*parts, *["head"] * 30])
        plain = bytearray(zlib.decompress(parts[name]) or b"0")
        plain[dice.randrange(len(plain))] = dice.choice(b"0189-")
        try:
            Playback(REPLAY.pack({**parts, name: zlib.compress(plain)})).play(0.9)
        except jounce.ContentError:
            refused += 1
    assert refused > 20


def wear(change):
    def plugin(world):
        @system(Phase.REACT, compiled=False)
        def wear_tires(tire: Tire) -> None:
            if world.time == 0.05:
                change(world, tire)

        world.add_system(wear_tires)

    return plugin


@pytest.mark.parametrize(
    "other",
    [
        lambda world, tire: setattr(tire, "grip", 0.1),
        lambda world, tire: (setattr(tire, "grip", 0.9), world.spawn("crate")),
    ],
)
def test_verifying_sees_what_systems_tune_and_spawn(other):
    recorded = wear(lambda world, tire: setattr(tire, "grip", 0.9))
    world = jounce.World("flat", plugins=[recorded])
    world.spawn("sedan")
    recorder = world.record()
    world.step(20)
    assert Playback(recorder.stop(), [recorded]).verify() is None
    assert Playback(recorder.stop(), [wear(other)]).verify().step == 7


def test_a_games_own_unregistered_component_hinders_neither_watching_nor_verifying():
    class Score(jounce.Component):
        points: int = jounce.state(0)

    world, car = start()
    world.attach(car, score := Score())
    recorder = world.record()
    for score.points in range(30):
        drive(world, car, 1 / 120, throttle=1.0)
    playback = Playback(recorder.stop())
    playback.play(1)
    assert playback.world.get(car, Body).velocity.x > 0 and playback.verify() is None


def test_a_replay_that_unpacks_to_any_size_opens_but_a_small_file_may_not_fill_memory(monkeypatch):
    monkeypatch.setattr(recorder, "LEAST_LIMIT", 2**20)
    world = jounce.World()
    world.spawn({"components": [{"Heightfield": {"heights": np.zeros((1025, 1025))}}]})
    recording = world.record()
    world.step(3)
    data = recording.stop()
    assert Playback(data).verify() is None
    parts = REPLAY.unpack(data)
    del parts["padding"]
    with pytest.raises(jounce.ContentError, match="larger than the limit"):
        Playback(REPLAY.pack(parts))


def test_a_replay_at_map_coordinates_keeps_its_poses_to_a_tenth_of_a_millimetre():
    world, car = start(position=(500_000.3, 5_400_000.2), heading=1.0)
    recording = world.record(follow=car)
    body = drive(world, car, 0.5, throttle=1.0)
    playback = Playback(recording.stop())
    playback.play(0.5)
    assert math.dist(playback.world.get(car, Body).position, body.position) < 1e-4


@pytest.mark.parametrize("vehicle", ["motorcycle", "tank", "semi", "speedboat", "airplane"])
def test_each_kind_of_vehicle_replays_exactly(vehicle):
    sea = level(sea=thing((0, 0, 3), Water={"waves": 0.2}))
    world = jounce.World(sea if vehicle == "speedboat" else "flat")
    entity = world.spawn(vehicle)
    trailer = world.spawn("semi_trailer", (-6.95, 0)) if vehicle == "semi" else None
    recorder = world.record(follow=entity)
    if trailer:
        world.couple(entity, trailer)
    drive(world, entity, 1, throttle=1.0, steer=0.3, pitch=0.5, fire=True)
    playback = Playback(recorder.stop())
    assert playback.verify() is None and playback.world.snapshot() == world.snapshot()
    assert world.get(entity, Body).forward_speed() > 0.1
