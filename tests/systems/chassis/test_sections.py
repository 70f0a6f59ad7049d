from pytest import approx

import jounce
from jounce.components import Body, Controls, Wheel


def axle(x, **wheel):
    return {"position": [x, 0.8, -0.4], "mirror": True, "components": [{"Wheel": wheel}, "Brake"]}


def pusher(joint_is_on_a_child):
    """A car whose only driven wheels are on a section, which pivots at (−3, 0, 0) either way."""
    box = {"mass": 800, "size": [2, 1.4, 0.5]}
    if joint_is_on_a_child:
        pivot = {"position": [0.5, 0, 0], "components": [{"BallJoint": {"to": "frame"}}]}
        tail = {"position": [-3.5, 0, 0], "components": [{"Chassis": box}]}
        tail["children"] = {"pivot": pivot, "rear": axle(-0.5, driven=True)}
    else:
        chassis = {"Chassis": box | {"center_of_mass": [-0.5, 0, 0]}}
        tail = {"position": [-3, 0, 0], "components": [chassis, "BallJoint"]}
        tail["children"] = {"rear": axle(-1, driven=True)}
    return {
        "components": [{"Chassis": {"mass": 2000, "size": [3, 1.4, 0.5]}}, "Engine"],
        "children": {"frame": {}, "front": axle(1.2), "middle": axle(-1.6), "tail": tail},
    }


def test_a_section_is_the_same_whether_its_joint_is_beside_its_body_or_on_a_child():
    world = jounce.World("flat")
    cars = [world.spawn(pusher(each), (0, 20 * each)) for each in (False, True)]
    for car in cars:
        world.get(car, Controls).throttle = 0.3
    world.step(180)
    beside, on_child = ([each.rest_load for each in world.parts(car, Wheel)] for car in cars)
    assert on_child == approx(beside)
    speeds = [world.get(car, Body).forward_speed() for car in cars]
    assert speeds[1] == approx(speeds[0], rel=0.02) and speeds[0] > 0.5
    assert [each.throttle for each in world.parts(cars[1], Controls)] == [0.3, 0.3]
    wheel = world.parts(cars[1], Wheel)[-1]
    assert wheel.shaft == approx(wheel.axle, abs=0.05)
