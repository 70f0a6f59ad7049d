"""Scenes and vehicles that many tests share."""

import jounce
from jounce.components import Body, Controls

COUPE = """\
name: Street coupe
components:
  - Chassis: {mass: 1320, size: [4.4, 1.8, 1.1], center_of_mass: [0.1, 0, -0.2]}
  - Engine: {idle_rpm: 900, max_rpm: 7200, max_power: 150 hp, max_power_rpm: 6500}
  - Turbo: {max_boost: 6 psi, spool_up_time: 0.8}
  - Gearbox: {ratios: [-3.4, 0, 3.6, 2.2, 1.5, 1.15, 0.9], final_drive: 3.7}
children:
  front:
    position: [1.3, 0.78, -0.4]  # the hub at rest, from the centre of the chassis box
    mirror: true                 # makes front.left and front.right
    components:
      - Wheel: {radius: 0.33, mass: 20}
      - Steering: {max_angle: 35 deg}
      - Suspension: {stiffness: 38000, damping: 3500}
      - Tire: sport              # a named part; or {extends: sport, ...}
      - Brake: {torque: 2400}
  rear:
    position: [-1.35, 0.78, -0.4]
    mirror: true
    components:
      - Wheel: {radius: 0.33, mass: 20, driven: true}
      - Suspension: {stiffness: 34000, damping: 3200}
      - Tire: sport
      - Brake: {torque: 700}
  driver:
    position: [0, 0.4, 0.1]
    components: [Seat]           # all defaults
"""


WEDGE = [[0, -0.4, 0], [0, 0.4, 0], [0.9, -0.4, 0], [0.9, 0.4, 0], [0, -0.4, 0.6], [0, 0.4, 0.6]]


def thing(position=None, rotation=None, **components):
    """An entity's dict: `thing((0, 0, 1), Collider={"box": [1, 1, 1]})`."""
    entity = {"components": [{name: fields} for name, fields in components.items()]}
    placed = {"position": position, "rotation": rotation}
    return entity | {key: value for key, value in placed.items() if value is not None}


def level(surface="asphalt", slope=0, **children):
    """A plane that rises along +X by `slope` degrees, with some things on it."""
    ground = thing(Plane={"surface": surface, "slope": f"{slope} deg"})
    return {"children": {"ground": ground, **children}}


def variant(base="sedan", front=None, rear=None, remove=(), **components):
    """A stock vehicle with changes: `variant(Turbo={}, rear={"Tire": {"grip": 2}})`."""
    axles = {name: thing(**parts) for name, parts in (("front", front), ("rear", rear)) if parts}
    return {"extends": base, "remove": list(remove), "children": axles, **thing(**components)}


def track(scale, written=1):
    """A short circuit on grass: scaled, or written so many times as large."""
    bends = [[0, 0], [80, 0], [110, 25], [80, 50], [40, 35], [0, 60], [-40, 30]]
    points = [[x * written, y * written] for x, y in bends]
    road = thing(Road={"points": points, "width": 8 * written, "closed": True, "smooth": True})
    return level("grass", road=road | {"scale": scale})


def start(vehicle="sedan", on="flat", speed=None, rate=120, sleep=False, **spawn):
    """A new world with one vehicle in it. Returns the two."""
    world = jounce.World(on, rate=rate, sleep=sleep)
    if speed is not None:
        spawn["velocity"] = (speed, 0, 0)
    return world, world.spawn(vehicle, **spawn)


def drive(world, car, seconds, **controls):
    """Set some controls, and go on for a time. Returns the car's body."""
    for name, value in controls.items():
        setattr(world.get(car, Controls), name, value)
    world.step(round(seconds / world.dt))
    return world.get(car, Body)


def trace(world, seconds, read):
    """What `read()` gives after each step."""
    values = []
    for _ in range(round(seconds / world.dt)):
        world.step()
        values.append(read())
    return values


SKIMMER = """\
name: Skimmer
components:
  - Chassis: {mass: 400, size: [3, 1.8, 0.5]}
  - Turning: {torque: 1500}
  - Stabilizer
children:
  front: {position: [1.2, 0.7, -0.25], mirror: true, components: &pad [
    Sensor: {direction: [0, 0, -1]}, Thruster: {power: 2500}]}
  rear: {position: [-1.2, 0.7, -0.25], mirror: true, components: *pad}
  fan: {position: [-1.5, 0, 0], components: [
    Thruster: {input: throttle, force: 2500, direction: [1, 0, 0]}]}
"""


def sea(**water):
    """A level of endless water with no bed, whose surface is at 0."""
    return {"children": {"sea": thing(Water=water)}}
