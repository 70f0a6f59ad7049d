"""Finds the height at which something is put on water."""

from jounce.components import Body, Buoyancy, Collider, Pawn, Sensor, Thruster, Water, Wheel
from jounce.components.fluids import Fluids
from jounce.engine.math import Vec3
from jounce.engine.physics.hydrostatics import facets_of, waterline
from jounce.engine.runtime.world import BaseWorld


def stays_up(world: BaseWorld, entity: int) -> bool:
    """Whether a body is made for water: it is watertight, it hovers, or it swims."""
    pads = (each for each in world.parts(entity, Thruster) if world.has(each.entity, Sensor))
    return world.has(entity, Buoyancy) or world.has(entity, Pawn) or any(True for _ in pads)


def water_at(world: BaseWorld, x: float, y: float) -> Water | None:
    """The water at a place, if there is any."""
    found = world.service(Fluids).water_at(Vec3(x, y, 0.0))
    return world.get(found, Water) if found else None


def height_afloat(world: BaseWorld, entity: int, x: float, y: float) -> float | None:
    """The height of a level body's origin on the water at a place, or None if that is dry.

    With `Buoyancy`, it displaces its own mass. Anything else stands on the surface.
    """
    if (water := water_at(world, x, y)) is None:
        return None
    body, surface = world.get(entity, Body), water.height_at(Vec3(x, y, 0.0))
    if not world.has(entity, Buoyancy):
        return surface + body.stance.z
    density = water.density * world.get(entity, Buoyancy).sealed
    own = [each for each in world.parts(entity, Collider) if each.body == entity]
    return surface - waterline(facets_of(own), body.whole_mass() / max(density, 1e-9))


def needs_water(world: BaseWorld, entity: int) -> bool:
    """Whether a vehicle floats, and has no wheels."""
    return world.has(entity, Buoyancy) and not world.parts(entity, Wheel)
