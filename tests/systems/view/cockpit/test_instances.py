import math

import numpy as np
import pytest

import jounce
import rigs
from jounce import Quat, Vec3
from jounce.components import Body, Engine, Hud
from jounce.engine.math import UP, turn
from jounce.systems.view.cameras import CameraTarget, CockpitCamera
from jounce.systems.view.cockpit import dials
from jounce.systems.view.cockpit.eye_point import CockpitKind, eye_point
from jounce.systems.view.cockpit.instances import CockpitInstances
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.meshes.body_styles import BodyShape
from jounce.systems.view.poses import Poses
from jounce.systems.view.vehicles.fleet import Fleet


def seen(world, vehicle, away=0.0):
    """The cockpit camera, and the batches that it is shown."""
    poses, body = Poses(world, 1.0), world.get(vehicle, Body)
    target = CameraTarget(*poses.of(body), body.whole_radius(), entity=vehicle, poses=poses)
    camera = CockpitCamera(world).update(target, 0.0)
    poses.eye = camera.position + UP * away
    return camera, CockpitInstances(world, Fleet(world, MeshCache())).batches(poses)


@pytest.mark.parametrize(
    "vehicle",
    [
        *(
            {"extends": "sedan", "components": [{"Bodywork": {"style": str(style)}}]}
            for style in BodyShape
            if style != "trailer"
        ),
        {"extends": "sedan", "scale": 0.1},
        *[
            "airplane",
            "copter",
            "speedboat",
            "hovercraft",
            "motorcycle",
            "bicycle",
            "tank",
            "forklift",
        ],
    ],
    ids=str,
)
def test_every_kind_of_vehicle_has_dials_in_view(vehicle):
    world = jounce.World("flat")
    camera, batches = seen(world, world.spawn(vehicle))
    faces = [rows["position"][0] for mesh, rows in batches if mesh.texture is not None]
    x, y, depth = np.array([camera.project(each, 16 / 9) for each in faces]).T
    assert (abs(x) < 0.8).all() and (y > -0.9).all() and (y < 0).all()
    assert (depth > 2 * camera.near).all()


def test_it_is_drawn_only_from_the_seat_and_unless_it_is_turned_off():
    world, car = rigs.start()
    assert seen(world, car)[1] and not seen(world, car, away=1.0)[1]
    world.attach(car, Hud(dashboard=False))
    assert not seen(world, car)[1]
    assert eye_point(world, car, 0).kind is CockpitKind.NONE


@pytest.mark.parametrize("vehicle", ["sedan", rigs.variant(Bodywork={"style": "buggy"})])
def test_the_top_of_the_wheel_goes_the_way_that_the_car_steers(vehicle):
    world, car = rigs.start(vehicle)
    for steer in 0.3, -0.3:
        rigs.drive(world, car, 0.5, steer=steer)
        top = Quat(*seen(world, car)[1][1][1]["rotation"][0]).up()
        assert top.y * steer > 0.1


def test_a_spawn_does_not_build_its_meshes_again():
    world = jounce.World("flat")
    airplane = world.spawn("airplane")
    before = [mesh for mesh, _ in seen(world, airplane)[1]]
    world.spawn("crate", (30, 0))
    assert [mesh for mesh, _ in seen(world, airplane)[1]] == before


def test_a_needle_points_at_its_number():
    world, car = rigs.start()
    world.attach(car, Hud(unit="mph", full_scale="120 mph"))
    world.get(car, Body).velocity = Vec3(26.8224, 0, 0)  # 60 mph: half way, so straight up.
    world.get(car, Engine).rpm = 0
    assert dials.speedometer(world, car).read()[0][1] == pytest.approx(0, abs=1e-6)
    assert dials.tachometer(world, car).read()[0][1] == -dials.SWEEP / 2


def test_the_horizon_stays_level_and_the_compass_reads_from_north():
    body = Body(orientation=turn(Vec3(0.3, 0, 0)))  # Facing east, with the right wing down.
    assert dials.artificial_horizon(body).read()[0][1] == pytest.approx(-0.3)
    assert dials.compass(body).read()[0][1] == pytest.approx(math.pi / 2)


def test_a_forklifts_cockpit_leaves_its_lowered_forks_in_view():
    world = jounce.World("flat")
    forklift = world.spawn("forklift")
    camera, ((shell, _), *_) = seen(world, forklift)
    tip = world.get(forklift, Body).origin() + Vec3(2.5, 0.26, -0.5)
    assert camera.project(tip, 16 / 9)[1] > -0.7
    way, corners = np.array((tip - camera.position).unit()), shell.positions
    assert (corners @ way / np.linalg.norm(corners, axis=1)).max() < math.cos(math.radians(10))
