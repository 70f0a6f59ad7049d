"""Tracked and skid-steered vehicles, and the obstacles that they are tried on."""

from jounce.components import Body, Chassis, Controls, Idler, Mount, Track, Wheel
from rigs import level, thing


def tank(**settings):
    return {"extends": "tank", **settings}


def rover(*drive, driven=True, **steering):
    """A robot of 53 kg on four plain wheels."""
    wheel = {"mirror": True, **thing(Wheel={"radius": 0.15, "driven": driven}, Brake={})}
    chassis = {"Chassis": {"mass": 50, "size": [0.9, 0.5, 0.2]}}
    axles = {n: wheel | {"position": [x, 0.33, -0.08]} for n, x in (("front", 0.3), ("rear", -0.3))}
    return {"components": [chassis, *drive, {"SkidSteer": steering}], "children": axles}


def loose_track(*wheels, idler=None, **track):
    """The parts of a loose vehicle with one track, whose wheels are 2 m apart at z = −1."""
    children = [[each, Mount(position=(1 - 2 * n, 0, -1))] for n, each in enumerate(wheels)]
    children += [[Idler(radius=0.3), Mount(position=idler)]] if idler else []
    return Chassis(mass=1000, size=(1, 1, 0.2)), [Track(**track), *children]


def road_wheels(count=2, **fields):
    return [Wheel(radius=0.5, mass=20, **fields) for _ in range(count)]


def trench(width, length):
    """Two banks as high as a vehicle is long, and a gap between them from x = that length."""
    bank = {"box": [8 * length, 4 * length, length]}
    near, far = (
        thing((x, 0, length / 2), Collider=bank) for x in (-3 * length, 5 * length + width)
    )
    return level(near=near, far=far)


def hold_speed(world, vehicle, speed, seconds, read=lambda: 0.0):
    """Work the throttle for a speed. Returns what `read()` gave, every fourth step."""
    body, controls, values = world.get(vehicle, Body), world.get(vehicle, Controls), []
    for _ in range(round(seconds / world.dt / 4)):
        controls.throttle = min(max(0.2 + 3 * (1 - body.forward_speed() / speed), 0.01), 1)
        world.step(4)
        values.append(read())
    return values
