"""The mix, which needs no sound device."""

import numpy as np
import pytest

import jounce
import rigs
from jounce import Vec3
from jounce.components import Body, Engine
from jounce.engine.audio.synthesis import RATE
from jounce.engine.audio.voices import Listener
from jounce.engine.compiler.routines import BoundRoutine
from jounce.engine.runtime.world import snapshotter_of
from jounce.events import Backfire, Blast, Collision
from jounce.systems.view.audio import samples, sound
from jounce.systems.view.effects.tire_slip import TireSlips, measure_slip
from jounce.systems.view.poses import Poses
from jounce.systems.view.scene.scene import Scene

RIGHT = Vec3(0.0, -1.0, 0.0)
HERE = Listener(Vec3(0.0, 0.0, 1.0), RIGHT)
LOOPS = "engine_coasting engine_pulling turbo squeal gravel wind rotor fan motor track"


def mix(world, listener):
    scene = Scene(world)
    scene.refresh()
    slips = TireSlips(scene.wheels)
    BoundRoutine(measure_slip, snapshotter_of(world).store, slips)(Poses(world, 1.0))
    return sound.vehicle_loops(world, scene.fleet, slips, listener)


def on_board(world, car):
    body = world.get(car, Body)
    voices = mix(world, Listener(body.position, RIGHT, body.velocity)).values()
    return {voice.sample.__name__: voice for voice in voices}


def test_an_engine_sounds_at_its_firing_rate_and_louder_under_load():
    world, car = rigs.start(speed=20)
    rigs.drive(world, car, 0.5)
    coasting = on_board(world, car)["engine_pulling"]
    rigs.drive(world, car, 1.5, throttle=1)
    pulling = on_board(world, car)["engine_pulling"]
    wave = pulling.sample()
    loudest = np.fft.rfftfreq(len(wave), 1 / RATE)[abs(np.fft.rfft(wave)).argmax()]
    assert loudest * pulling.pitch == pytest.approx(3 * world.get(car, Engine).rpm / 60)
    assert pulling.gain > 5 * coasting.gain


def test_a_motor_whines_with_its_speed_and_louder_under_load():
    world, car = rigs.start("electric", speed=10)
    rigs.drive(world, car, 0.1)
    coasting = on_board(world, car)["motor"]
    body = rigs.drive(world, car, 2, throttle=1)
    voices = on_board(world, car)
    assert voices["motor"].pitch / coasting.pitch == pytest.approx(body.velocity.x / 10, rel=0.1)
    assert voices["motor"].gain > 2 * coasting.gain and "engine_pulling" not in voices


@pytest.mark.parametrize(
    ("vehicle", "surface", "controls", "sample", "heard"),
    [
        ("drift_coupe", "asphalt", {"throttle": 1}, "turbo", True),
        ("sedan", "asphalt", {"throttle": 1}, "turbo", False),
        ("sedan", "asphalt", {"handbrake": True}, "squeal", True),
        ("sedan", "asphalt", {}, "squeal", False),
        ("sedan", "ice", {"handbrake": True}, "squeal", False),
        ("sedan", "dirt", {}, "gravel", True),
        ("copter", "asphalt", {}, "rotor", True),
        ("copter", "asphalt", {"fly": False}, "rotor", False),
        ("hovercraft", "asphalt", {"throttle": 1}, "fan", True),
    ],
)
def test_each_part_is_heard_while_it_works(vehicle, surface, controls, sample, heard):
    world, car = rigs.start(vehicle, rigs.level(surface), speed=25)
    rigs.drive(world, car, 1, **controls)
    assert (sample in on_board(world, car)) == heard


def test_a_passing_car_is_fainter_to_one_side_and_drops_in_pitch():
    world, car = rigs.start(speed=30)
    own = on_board(world, car)["engine_coasting"]
    coming, going, beside = (
        mix(world, Listener(Vec3(x, y, 0.5), RIGHT))[car, samples.engine_coasting]
        for x, y in ((36.0, 0.0), (-36.0, 0.0), (0.0, 20.0))
    )
    assert coming.gain == pytest.approx(own.gain / 4, rel=0.01)
    assert (coming.pitch, going.pitch) == pytest.approx(
        own.pitch * 343 / np.array([313, 373]), rel=1e-3
    )
    assert beside.pan == pytest.approx(1, abs=0.01)


def test_only_the_nearest_running_vehicles_are_heard():
    world = jounce.World(rigs.level(parked={"extends": "sedan", "position": [0, 0]}))
    cars = [world.spawn("sedan", (0, 4 * number)) for number in range(1, 9)]
    world.step(240)
    assert {car for car, _ in mix(world, HERE)} == set(cars[: sound.MAX_VEHICLES])


def test_a_harder_crash_is_louder():
    gains = []
    for speed in 2, 8:
        wall = rigs.thing((3.2, 0, 1), Collider={"box": [1, 9, 2]})
        world, _ = rigs.start(on=rigs.level(wall=wall), speed=speed)
        crashes = []
        world.on(Collision, crashes.append)
        world.step(90)
        gains.append(sound.event_voice(world, crashes[0], HERE).gain)
    assert gains[1] > 3 * gains[0] > 0


def test_events_have_sounds_unless_their_vehicle_has_gone():
    world, car = rigs.start()
    assert sound.event_voice(world, Blast(point=(90, 0, 0), radius=7), HERE).sample is samples.blast
    assert sound.event_voice(world, Backfire(vehicle=car), HERE).sample is samples.backfire
    world.despawn(car)
    assert sound.event_voice(world, Backfire(vehicle=car), HERE) is None


@pytest.mark.parametrize("name", LOOPS.split())
def test_a_loop_joins_up_without_a_click(name):
    wave = getattr(samples, name)()
    assert abs(wave).max() == pytest.approx(1)
    assert abs(wave[0] - wave[-1]) <= abs(np.diff(wave)).max()


@pytest.mark.parametrize("name", ["impact", "backfire", "launch", "blast"])
def test_a_shot_starts_and_ends_in_silence(name):
    wave = getattr(samples, name)()
    assert (wave[0], wave[-1], abs(wave).max()) == pytest.approx((0, 0, 1), abs=1e-3)
