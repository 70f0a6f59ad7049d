import ctypes
import math
from dataclasses import replace

import numpy as np
import pyglet
import pytest

from jounce.engine.math import FORWARD, LEFT, turn
from jounce.engine.render.camera import Camera
from jounce.engine.render.instances import instances
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes import shapes, terrain
from jounce.engine.render.renderer import Renderer
from jounce.engine.render.settings import DAY, DUSK, HIGH, LOW

AHEAD = Camera(position=(-6, 0, 0), target=(0, 0, 0))
ABOVE = Camera(position=(0, 0, 12), target=(0, 0, 0))
CENTRE = 120, 160
RED, GREEN, BLUE = np.eye(3)
BOX = shapes.box()


@pytest.fixture(
    scope="module", params=[LOW, replace(HIGH, shadow_texels=1024)], ids=["low", "high"]
)
def renderer(opengl, request):
    renderer = Renderer(opengl, request.param)
    yield renderer
    renderer.close()


def picture(renderer, camera, *batches, sky=DAY):
    renderer.draw(camera, batches, sky)
    assert pyglet.gl.glGetError() == 0
    return np.asarray(renderer.screenshot()).astype(int)


def test_y_is_left_z_is_up_and_each_instance_has_its_colour(renderer):
    rows = instances([(0, 2, 0), (0, -2, 0), (0, 0, 2)], colour=[RED, GREEN, BLUE])

    pixels = picture(renderer, AHEAD, (BOX, rows))

    assert [pixels[pixel].argmax() for pixel in [(120, 80), (120, 240), (40, 160)]] == [0, 1, 2]
    assert pixels[40, 160, 1] < 100 < pixels[200, 160, 1]


def test_an_instance_is_scaled_and_then_rotated(renderer):
    rows = instances(rotation=turn(FORWARD * math.pi / 4), scale=(0.3, 6, 0.3), colour=RED)

    pixels = picture(renderer, AHEAD, (BOX, rows))

    assert pixels[70, 110].argmax() == 0
    assert pixels[70, 210].argmax() == 2


@pytest.mark.parametrize("level", ["lamp", "signal"])
def test_a_lamp_answers_only_to_its_own_level(renderer, level):
    lamp = BOX.with_material(Material[level.upper()], (0.5, 0.1, 0.1))
    dark = picture(renderer, AHEAD, (lamp, instances()))[CENTRE][0]

    for name in "lamp", "signal":
        rows = instances()
        rows[name] = 1
        lit = picture(renderer, AHEAD, (lamp, rows))[CENTRE][0]
        assert lit > dark + 60 if name == level else lit == dark


def test_a_shadow_falls_away_from_the_sun_wherever_the_camera_is(renderer):
    here = np.array([500, -300, 0])
    camera = Camera(np.add(here, (0, 0, 12)), here)
    ground = terrain.endless_plane(Material.SAND), instances()
    slab = BOX, instances(np.add(here, (0, 3, 3)), scale=(2, 2, 0.1))
    sky = replace(DAY, sun=(0, 1, 1))

    ratio = picture(renderer, camera, ground, slab, sky=sky) / picture(
        renderer, camera, ground, sky=sky
    )

    assert ratio[CENTRE].max() < 0.8
    assert ratio[120, 220] == pytest.approx(1)


@pytest.mark.parametrize("slope", [0, 0.2])
def test_an_endless_plane_fades_into_the_sky_far_from_its_origin(renderer, slope):
    eye = np.array([5000, 0, 5000 * math.tan(slope) + 20])
    camera = Camera(eye, np.add(eye, (10, 0, 10 * math.tan(slope))))
    plane = terrain.endless_plane(Material.GRASS), instances(rotation=turn(LEFT * -slope))

    change = np.abs(picture(renderer, camera, plane) - picture(renderer, camera)).max(axis=(1, 2))

    assert change[:125].max() <= 4
    assert change[150:].min() > 60


def test_surfaces_differ_and_each_shows_movement(renderer):
    moved = Camera(position=(2, 0, 12), target=(2, 0, 0))
    means = []
    for name in "PLAIN", "ASPHALT", "DIRT", "GRASS", "SAND", "ICE":
        ground = terrain.endless_plane(Material[name]), instances()
        before, after = picture(renderer, ABOVE, ground), picture(renderer, moved, ground)
        assert np.abs(after - before).mean() > 1.5, name
        means.append(before.mean(axis=(0, 1)))

    apart = np.linalg.norm(np.array(means)[:, None] - means, axis=2)
    assert apart[np.triu_indices(len(means), 1)].min() > 30


def test_a_road_hides_the_ground_it_lies_on_and_has_its_lines(renderer):
    line = np.linspace((-20, 0, 0), (20, 0, 0), 9)
    road = terrain.ribbon(terrain.offset_line(line, 4), terrain.offset_line(line, -4))
    grass = terrain.heightfield(np.zeros((81, 81)), cell=1), instances((-40, -40, 0))

    pixels = picture(renderer, ABOVE, (road, instances()), grass)
    white = pixels[..., 0] > 170

    assert (pixels[:, 90:230, 1] - pixels[:, 90:230, 0]).max() < 15
    assert (pixels[:, :75, 1] - pixels[:, :75, 0]).min() > 20
    assert white[:, [89, 230]].all()
    assert 0.3 < white[:, 160].mean() < 0.7


def test_a_translucent_instance_tints_what_is_behind_it(renderer):
    rows = instances([(-2, 0, 0), (0, 0, 0)], colour=[GREEN, RED], opacity=[0.5, 1])

    red, green, _ = picture(renderer, AHEAD, (BOX, rows))[CENTRE]

    assert 70 < red < 160
    assert 70 < green < 160


def test_a_mesh_is_uploaded_once_and_freed_when_dropped(renderer):
    picture(renderer, AHEAD)
    held, mesh = len(renderer._uploads), shapes.sphere(1)

    picture(renderer, AHEAD, (mesh, instances()), (mesh, instances()))
    assert len(renderer._uploads) == held + 1

    del mesh
    picture(renderer, AHEAD, (BOX, instances(np.empty((0, 3)))))
    assert len(renderer._uploads) == held


def test_the_sky_can_change_between_frames(renderer):
    scene = BOX, instances(colour=(1, 1, 1))
    day, dusk, again = (picture(renderer, AHEAD, scene, sky=sky) for sky in (DAY, DUSK, DAY))

    assert day[120, 5] == pytest.approx(255 * np.array(DAY.horizon), abs=8)
    assert dusk[120, 315] == pytest.approx(255 * np.array(DUSK.horizon), abs=8)
    assert dusk[CENTRE].sum() < 0.8 * day[CENTRE].sum()
    assert (again == day).all()


def test_shadows_can_be_switched_off_between_frames(opengl):
    renderer = Renderer(opengl, LOW)
    scene = (terrain.endless_plane(), instances()), (BOX, instances((0, 0, 2)))
    shaded = picture(renderer, ABOVE, *scene)

    renderer.quality = replace(LOW, shadow_texels=0)

    assert (picture(renderer, ABOVE, *scene) - shaded).max() > 30
    renderer.close()


def test_a_lower_resolution_still_fills_the_window(opengl):
    renderer = Renderer(opengl, LOW)
    scene = BOX, instances((0, -2, 1), colour=RED)
    full = picture(renderer, AHEAD, scene)
    picture(renderer, ABOVE)

    renderer.quality = replace(LOW, resolution=0.8 * LOW.resolution)

    assert 0 < np.abs(picture(renderer, AHEAD, scene) - full).mean() < 1
    renderer.close()


def test_the_picture_is_the_same_where_opengl_has_no_extensions(opengl, monkeypatch):
    boxes = instances([(0, 2, 0), (0, -2, 0), (0, 0, 1)], colour=np.eye(3), opacity=[1, 1, 0.5])
    ground = terrain.heightfield(np.zeros((81, 81)), cell=1), instances((-40, -40, -1))
    scene, pictures = [(BOX, boxes), (shapes.sphere(1), instances((3, 0, 0))), ground], []
    for _ in range(2):
        renderer = Renderer(opengl, LOW)
        pictures.append(picture(renderer, AHEAD, *scene))
        renderer.close()
        monkeypatch.setattr(pyglet.gl.gl_info, "have_extension", lambda name: False)

    assert (pictures[0] == pictures[1]).all()


def triangles_drawn(renderer, camera, *batches):
    gl, query, count = pyglet.gl, ctypes.c_uint(), ctypes.c_uint()
    gl.glGenQueries(1, query)
    gl.glBeginQuery(gl.GL_PRIMITIVES_GENERATED, query)
    renderer.draw(camera, batches)
    gl.glEndQuery(gl.GL_PRIMITIVES_GENERATED)
    gl.glGetQueryObjectuiv(query, gl.GL_QUERY_RESULT, count)
    gl.glDeleteQueries(1, query)
    return count.value


def test_most_chunks_of_a_large_ground_are_out_of_view(renderer):
    ground = terrain.heightfield(np.zeros((201, 201)), cell=1)
    drawn = triangles_drawn(renderer, Camera((100, 100, 2), (110, 100, 2)), (ground, instances()))
    assert 0.05 < drawn / len(ground.triangles) < 0.35


def test_what_is_thin_is_left_out_sooner_than_what_is_broad(renderer):
    far, none = (150 * renderer.quality.detail**0.5, 0, 0), triangles_drawn(renderer, AHEAD)
    assert triangles_drawn(renderer, AHEAD, (BOX, instances(far, scale=(0.02, 0.02, 4)))) == none
    assert triangles_drawn(renderer, AHEAD, (BOX, instances(far, scale=(0.02, 4, 4)))) > none


def test_read_only_rows_are_kept_only_while_they_are_passed(renderer):
    red, green = ((BOX, instances(colour=each)) for each in (RED, GREEN))
    red[1].flags.writeable = green[1].flags.writeable = False
    moving = BOX, instances((0, 2, 0), colour=BLUE)
    frames = [picture(renderer, AHEAD, each, moving) for each in (red, red, green)]
    assert [each[CENTRE].argmax() for each in frames] == [0, 0, 1]
    assert [each[120, 80, 0] < 100 for each in frames] == [True] * 3
    assert picture(renderer, AHEAD, moving)[CENTRE].min() > 150
