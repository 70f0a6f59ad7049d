"""Lamps, headlights, the night and signs, mostly in screenshots."""

import numpy as np
import pytest

import jounce
import rigs
from jounce import Vec3
from jounce.components import Body, Health, Lamp, Sign
from jounce.engine.render.camera import Camera
from jounce.engine.render.lights import lights, ranked
from jounce.engine.render.settings import DAY, DUSK, LOW, NIGHT
from jounce.systems.view.meshes.signs import sign_meshes
from jounce.systems.view.poses import Poses
from jounce.systems.view.scene.scene import Scene

BEHIND = (-4.2, 0, 0.3), (0, 0, 0.2)
ABOVE = (0, 0, 60), (0, 0, 0)  # X is up in the picture, and a pixel is a quarter of a metre.
AHEAD, BEHIND_IT, TO_THE_LEFT = (70, 160), (170, 160), (120, 110)


@pytest.fixture(scope="module")
def photograph(opengl):
    from jounce.engine.render.renderer import Renderer

    renderer = Renderer(opengl, LOW)

    def take(world, car, view, sky=DUSK):
        scene, poses = Scene(world), Poses(world, 1.0)
        camera = Camera(*np.add(view, world.get(car, Body).position))
        renderer.draw(camera, scene.batches(poses), sky, scene.lights(poses))
        return np.asarray(renderer.screenshot()).astype(int)

    yield take
    renderer.close()


@pytest.mark.parametrize("vehicle", ["sedan", "raider"])
@pytest.mark.parametrize(
    ("controls", "braking", "reversing"),
    [
        ({"throttle": 0.2}, False, False),
        ({"brake": 1}, True, False),
        ({"throttle": -0.3}, False, True),
    ],
    ids=["off", "on", "reverse"],
)
def test_brake_lights(photograph, vehicle, controls, braking, reversing):
    world, car = rigs.start(vehicle)
    rigs.drive(world, car, 0.6, **controls)
    red, green, blue = photograph(world, car, BEHIND)[120:].reshape(-1, 3).T
    assert (((red > 240) & (green < 110)).sum() > 30) == braking
    assert (((red > 240) & (blue > 240)).sum() > 10) == reversing


def gain(photograph, vehicle, sky=DUSK):
    """How much brighter each pixel is, from above, with the lights on."""
    world, car = rigs.start(vehicle)
    dark = photograph(world, car, ABOVE, sky)
    rigs.drive(world, car, 0.02, lights=True)
    return (photograph(world, car, ABOVE, sky) - dark).mean(axis=2)


@pytest.mark.parametrize("vehicle", ["sedan", "raider", "hovercraft"])
def test_headlights_light_the_road_ahead_and_dusk_shows_them_off(photograph, vehicle):
    at_dusk = gain(photograph, vehicle)
    assert at_dusk[AHEAD] > 50 > 3 > abs(at_dusk[BEHIND_IT])
    assert 0 < gain(photograph, vehicle, DAY)[AHEAD] < at_dusk[AHEAD] / 2


def test_a_headlight_shines_from_its_mount_in_place_of_the_built_in_beam(photograph):
    lamp = rigs.thing((0, 0.9, 0.6), (0, "5 deg", "90 deg"), Headlight={})
    brighter = gain(photograph, {"extends": "sedan", "children": {"lamp": lamp}})
    assert brighter[TO_THE_LEFT] > 40 > 3 > abs(brighter[AHEAD])


def test_a_wreck_and_a_trailer_throw_no_beam():
    world, car = rigs.start("raider")
    rigs.drive(world, world.spawn("trailer", (0, 9)), 0, lights=True)
    rigs.drive(world, car, 0.02, lights=True)
    assert len(Scene(world).lights(Poses(world, 1.0))) == 2
    world.get(car, Health).damage = 1000
    world.step()
    assert not len(Scene(world).lights(Poses(world, 1.0)))


def lit_ground(**lamps):
    return jounce.World(rigs.level(**lamps))


def test_a_lamp_lights_the_ground_in_its_colour_as_far_as_it_reaches_until_switched_off(viewer):
    world = lit_ground(lamp=rigs.thing((12, 0, 3), Lamp={"color": "red", "reach": 9}))
    lit = viewer(world, *ABOVE, sky="night")
    revision, world.all(Lamp)[0].lit = world.revision, False
    brighter = lit - viewer(world, *ABOVE, sky="night")
    assert brighter[70, 170, 0] > 40 > 8 > abs(brighter[70, 170, 1:]).max()
    assert not brighter[120:].any()
    assert world.revision == revision


def test_every_one_of_a_hundred_lamps_throws_a_pool_of_light(viewer):
    places = [(x, y) for x in range(-45, 50, 10) for y in range(-45, 50, 10)]
    lamp = {"reach": 5, "radius": 0, "strength": 8}
    world = lit_ground(**{f"at_{n}": rigs.thing((*p, 2), Lamp=lamp) for n, p in enumerate(places)})
    pixels = viewer(world, (0, 0, 115.3), sky="night").mean(axis=2)  # A pixel is half a metre.
    under = np.array([pixels[120 - 2 * x, 160 - 2 * y] for x, y in places])
    between = np.array([pixels[130 - 2 * x, 170 - 2 * y] for x, y in places])
    assert under.min() > 2 * between.max()


def test_lights_change_places_without_a_jump():
    rows = lights([(x, 0, 6) for x in range(0, 200, 25)], (0, 0, -1), 20, 3.0)
    shares = []
    for x in np.arange(0, 100, 0.1):
        chosen, _ = ranked(rows, (x, 3, 0), Vec3(0.0, 0.0, 0.0), 2)
        shares.append(chosen[chosen[:, 0, 0].argsort(), 3, 2])
    assert abs(np.diff(shares, axis=0)).max() < 0.05
    assert np.max(shares, axis=1).min() > 0.99


def test_a_distant_lamp_still_shows(viewer):
    world = lit_ground(lamp=rigs.thing((400, 0, 30), Lamp={}))
    assert viewer(world, (0, 0, 30), (400, 0, 30), "night")[116:124, 156:164].max() > 110


def test_street_lamps_and_autopilots_light_up_after_dark():
    world = lit_ground(lamp={"extends": "street_lamp", "position": [0, 9, 0]})
    world.spawn({"extends": "sedan", "components": ["Autopilot"]})
    world.spawn("sedan", (0, -9))
    scene, poses = Scene(world), Poses(world, 1.0)
    assert not len(scene.lights(poses))
    poses.is_dark = True
    shining = scene.lights(poses)[scene.lights(poses)["reach"] > 0]
    assert shining["position"][:, 1] == pytest.approx([9, 0], abs=0.01)
    assert shining["height"][0] == pytest.approx(7, abs=0.1)


def test_the_night_has_stars_a_moon_and_lit_windows(viewer):
    box = {"box": [10, 40, 30]}
    world = lit_ground(tower=rigs.thing((-40, 0, 15), Collider=box, Building={}))
    sky = viewer(world, (0, 0, 2), np.add(NIGHT.sun, (0, 0, 2)), "night").mean(axis=2)
    assert sky[120, 160] > 190 and np.median(sky) < 45
    assert 30 < (sky[:, :100] > 70).sum() < 600
    red, _, blue = viewer(world, (0, 0, 15), (-40, 0, 15), "night")[40:200, 60:260].T
    assert 0.03 < (red > blue + 60).mean() < 0.2


def test_a_sign_shows_its_text_to_its_front_and_points_the_same_way_from_behind(viewer):
    sign = {"text": "IIIIII", "arrow": "left", "posts": 0, "background": "red", "two_sided": True}
    world = jounce.World({"children": {"sign": rigs.thing((0, 0, 0), Sign=sign)}})
    front, back = (viewer(world, (x, 0, 0), sky="night")[120] for x in (3, -3))
    assert (front[:, 0] > 150).sum() > 150  # It is lit.

    def widest_white(row):
        edges = np.flatnonzero(np.diff(row[:, 1] > 150)).reshape(-1, 2)
        return edges[np.diff(edges).argmax()].mean()

    assert widest_white(front) < 130 < 190 < widest_white(back)


@pytest.mark.parametrize("text", ["", "\n", "Café Ω 港\0", "word " * 20, "a\n" * 20])
def test_any_text_makes_a_sign(text):
    _, face = sign_meshes(Sign(text=text))
    assert 0 < max(face.texture.shape) <= 2048


@pytest.mark.parametrize(("text", "limit"), [("a" * 101, "100 letters"), (r"a\n" * 21, "20 lines")])
def test_more_text_than_a_sign_holds_is_refused_with_its_line(tmp_path, text, limit):
    path = tmp_path / "level.yaml"
    path.write_text(f'children:\n  sign:\n    components: [Sign: {{text: "{text}"}}]')
    with pytest.raises(jounce.ContentError, match=f"level.yaml:3.*{limit}"):
        jounce.World(path)
