"""What is mounted on a nested body is drawn on that body."""

import numpy as np
from assemblies import loader
from pytest import approx

from jounce import Vec3
from jounce.components import Body, Mount, Wheel
from jounce.systems.view.cameras import CameraTarget, CockpitCamera
from jounce.systems.view.poses import Poses
from jounce.systems.view.scene.scene import Scene
from rigs import drive, start, thing


def test_wheels_lamps_and_the_cockpit_turn_with_their_body():
    lamp, seat = thing((2, 0, 0), Headlight={}), thing((1, 0, 0.8), Seat={})
    world, truck = start(loader(lamp=lamp, seat=seat, jet=thing(Thruster={"input": "rise"})))
    rear = drive(world, truck, 1.5, steer=1, lights=True)
    front, poses, scene = world.parts(truck, Body)[1], Poses(world, 1.0), Scene(world)
    drawn = np.concatenate([rows["position"] for _, rows in scene.batches(poses)])
    for wheel in world.parts(truck, Wheel):
        mount = world.get(wheel.entity, Mount)
        hub = world.get(mount.body, Body).point(mount.offset)
        assert np.linalg.norm(drawn - hub, axis=1).min() < 0.05
    (light,) = scene.lights(poses)
    assert light["position"] == approx(np.array(front.point(Vec3(2, 0, 0))), abs=1e-4)
    subject = CameraTarget(*poses.of(rear), 3, 0, truck, world.find("seat", truck), poses=poses)
    camera = CockpitCamera(world).update(subject, 0.0)
    assert (camera.target - camera.position).unit().dot(front.orientation.forward()) > 0.99
