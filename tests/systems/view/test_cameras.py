import pytest

import jounce
import rigs
from jounce.engine.math import UP, UPRIGHT, Vec3, turn
from jounce.systems.view.cameras import CameraTarget, ChaseCamera, CockpitCamera, OrbitCamera

CAR = CameraTarget(Vec3(0, 0, 0.8), UPRIGHT, radius=2.5)


def test_the_chase_camera_stays_this_side_of_a_wall():
    world = jounce.World(rigs.level(wall=rigs.thing((-4, 0, 5), Collider={"box": [0.1, 20, 10]})))
    assert -3.8 < ChaseCamera(world).update(CAR, 0.01).position.x < -2


@pytest.mark.parametrize("camera", [ChaseCamera, OrbitCamera])
@pytest.mark.parametrize("slope", [-40, 40])
def test_the_eye_stays_above_a_hillside(camera, slope):
    world = jounce.World(rigs.level(slope=slope))
    eye = camera(world).update(CAR, 0.01).position
    assert not world.cast(eye, eye - UP * 0.2).entity


def test_the_chase_camera_swings_alike_at_any_frame_rate():
    def eye(frames):
        chase = ChaseCamera(jounce.World("flat"))
        chase.update(CAR, 0)
        turned = CAR._replace(rotation=turn(UP * 1.0))
        return [chase.update(turned, 0.25 / frames) for _ in range(frames)][-1].position

    assert eye(5) == pytest.approx(eye(60))
    assert -6 < eye(5).y < -1


def test_the_cockpit_is_on_the_drivers_side_and_rolls_with_the_car():
    world, car = rigs.start()
    rolled = turn(Vec3(0.1, 0, 0))
    camera = CockpitCamera(world).update(CAR._replace(entity=car, rotation=rolled), 0.01)
    assert camera.position.y > 0.3
    assert camera.up == rolled.up()


def test_what_lifts_is_chased_from_a_quarter():
    world = jounce.World("flat")
    for vehicle, is_aside in ("forklift", True), ("sedan", False):
        subject = CAR._replace(entity=world.spawn(vehicle, (50, 0)))
        assert (abs(ChaseCamera(world).update(subject, 0.01).position.y) > 1) == is_aside
