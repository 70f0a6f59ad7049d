"""Fog, rain, wet ground and particles on request, in screenshots."""

import pytest

import jounce
import rigs
from jounce.apps.replay.playback import Playback
from jounce.components import Tint, Weather
from jounce.systems.view.effects.requests import KINDS

AHEAD = (0, 0, 2), (80, 0, 2)


@pytest.fixture
def world():
    wall = rigs.thing((80, 0, 10), Collider={"box": [1, 20, 20], "color": "red"})
    return jounce.World(rigs.level(wall=wall, sky=rigs.thing(Weather={})))


def test_fog_hides_what_is_far_by_degrees(viewer, world):
    rednesses = []
    for world.all(Weather)[0].fog in 0, 0.6, 1:
        red, green, _ = viewer(world, *AHEAD)[100, 160]
        rednesses.append(red - green)
    assert rednesses[0] > rednesses[1] + 30 > 40 > 0 > rednesses[2]


def test_wet_ground_is_darker_underfoot_and_mirrors_the_sky_further_off(viewer, world):
    dry = viewer(world, *AHEAD).mean(axis=2)
    world.all(Weather)[0].wetness = 1
    wet = viewer(world, *AHEAD).mean(axis=2)
    assert wet[230:].mean() < 0.95 * dry[230:].mean()
    assert wet[130:136, :100].mean() > 1.2 * dry[130:136, :100].mean()


def test_rain_falls_as_the_world_s_time_passes(viewer, world):
    world.all(Weather)[0].rain = 1
    first = viewer(world, *AHEAD)
    assert (viewer(world, *AHEAD) == first).all()
    world.step(12)
    assert 0.005 < (abs(viewer(world, *AHEAD) - first).max(axis=2) > 8).mean() < 0.3


@pytest.mark.parametrize("kind", KINDS)
def test_particles_appear_at_an_entity_in_a_colour_and_pass(viewer, kind):
    world = jounce.World({"children": {"spot": rigs.thing((0, 0, 0), SpawnPoint={})}})
    before = viewer(world, (-6, 0, 0))
    viewer.picture.particles(kind, world.find("spot"), color="red")
    world.step(15)
    red, green, _ = viewer(world, (-6, 0, 0)).T
    assert (red > green + 30).sum() > 15
    world.step(400)
    assert (viewer(world, (-6, 0, 0)) == before).all()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"kind": "spark"}, "did you mean `sparks`"),
        ({"at": (1, 2)}, "three finite numbers"),
        ({"size": float("nan")}, "above 0"),
        ({"count": -1}, "0 or more"),
        ({"color": "rouge"}, "unknown colour"),
    ],
)
def test_bad_particles_are_refused(viewer, changes, message):
    with pytest.raises(ValueError, match=message):
        viewer.picture.particles(**{"kind": "smoke", "at": (0, 0, 0)} | changes)


def test_a_replay_has_the_weather_and_the_tints_as_they_changed(world):
    wall = world.find("wall")
    world.attach(wall, Tint())
    recorder = world.record()
    world.step(5)
    world.all(Weather)[0].rain, world.get(wall, Tint).color = 0.25, "blue"
    world.step(5)
    replay = Playback(recorder.stop())
    replay.seek(0)
    assert replay.world.all(Weather)[0].wetness == 0
    replay.seek(10 * world.dt)
    assert replay.world.all(Weather)[0].wetness == pytest.approx(0.5)
    assert replay.world.get(wall, Tint).color == (0, 0, 1)
