"""Test cars, and instruments to read them."""

import math

import yaml

import jounce
from jounce import Quat
from jounce.components import Wheel
from rigs import COUPE, thing

G = 9.81
DT = 1 / 120
RPM = math.tau / 60
AIR_DENSITY = 1.225
PSI = 6894.757


def coupe():
    return yaml.safe_load(COUPE)


def axle(x, y=0.8, z=-0.45, **components):
    """A pair of wheels or, at y = 0, a single one."""
    return thing([x, y, z], **{"Wheel": {}, "Brake": {}} | components) | {"mirror": y != 0}


def plain(front=(), rear=(), wheels=(), **components):
    """A rear-drive car of 1,272 kg, balanced on a 2.6 m wheelbase and a 1.6 m track.

    `front`, `rear` and `wheels`, which is both, give components for the axles.
    """
    front = {"Steering": {}, **dict(wheels), **dict(front)}
    rear = {**dict(wheels), **dict(rear)}
    rear["Wheel"] = {"driven": True} | rear.get("Wheel", {})
    motor = {} if components.keys() & {"DirectDrive", "ElectricMotor"} else {"Engine": {}}
    chassis = {"mass": 1200} | components.pop("Chassis", {})
    axles = {"front": axle(1.3, **front), "rear": axle(-1.3, **rear)}
    return thing(Chassis=chassis, **motor | components) | {"children": axles}


def cart(front=(), rear=(), wheels=(), **components):
    """The same on four like tires, with no motor, no drag and no rolling resistance."""
    front, rear = ({**dict(wheels), **dict(own)} for own in (front, rear))
    for parts in (front, rear):
        alike = {"grip": 1, "cornering_stiffness": 16, "rolling_resistance": 0}
        parts["Tire"] = alike | parts.get("Tire", {})
    chassis = {"mass": 1200, "drag_area": 0} | components.pop("Chassis", {})
    axles = {"front": axle(1.3, **{"Steering": {}} | front), "rear": axle(-1.3, **rear)}
    return thing(Chassis=chassis, **components) | {"children": axles}


def many_wheeled(count):
    """An all-default vehicle on 3, 4, 6 or 8 wheels."""
    places = {3: (1.5, -0.8), 4: (1.3, -1.3), 6: (1.5, -0.7, -1.5), 8: (1.6, 0.7, -0.7, -1.6)}
    first, *others = places[count]
    axles = {"front": axle(first, 0 if count == 3 else 0.8, Steering={})}
    axles |= {f"axle{n}": axle(x, Wheel={"driven": x < 0}) for n, x in enumerate(others)}
    return thing(Chassis={}, Engine={}) | {"children": axles}


CARS = {"sedan": {"extends": "sedan"}, "coupe": coupe(), "default": many_wheeled(4)}


def aloft(vehicle, rate=120):
    """A new world with no ground, and a vehicle falling through it."""
    world = jounce.World(rate=rate, sleep=False)
    return world, world.spawn(vehicle, position=(0, 0, 0))


def until(world, done, most=60):
    """Go on until `done()`. Returns the seconds that it took."""
    began = world.time
    while not done():
        assert world.time - began < most, f"it did not happen within {most} s"
        world.step()
    return world.time - began


def loads(world, car):
    return [wheel.load for wheel in world.children(car, Wheel)]


def speed(body):
    return body.velocity.length()


def sideslip(body):
    """In degrees, from the nose to the velocity."""
    local = body.orientation.unrotate(body.velocity)
    return math.degrees(math.atan2(local.y, local.x))


def roll(body):
    """Positive is right side down."""
    return math.asin(body.orientation.left().z)


def tilted(roll=0.0, pitch=0.0, yaw=0.0):
    """An orientation: yaw first, then pitch, then roll, each about the new axes."""
    (a, x), (b, y), (c, z) = ((math.cos(n / 2), math.sin(n / 2)) for n in (roll, pitch, yaw))
    return Quat(c, 0, 0, z) * Quat(b, 0, y, 0) * Quat(a, x, 0, 0)


def pitch(body):
    """Positive is nose down."""
    return -math.asin(body.orientation.forward().z)
