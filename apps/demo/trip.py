"""A vehicle's start in a level, and how its drive went."""

from collections.abc import Callable, Iterable
from pathlib import Path

from jounce import Component, ContentError, Phase, World, state, system
from jounce.apps.demo.parts import needs_runway, needs_water
from jounce.components import Body, Controls, Mount, SpawnPoint, Water


class Trip(Component):
    """A trip computer."""

    keeps_state_on_respawn = True

    distance: float = state(0.0, unit="m", doc="The distance driven so far.")
    top_speed: float = state(0.0, unit="m/s", doc="The highest speed so far.")


@system(Phase.REACT)
def log_trip(trip: Trip, body: Body, dt: float) -> None:
    """Add a step's distance, speed × dt, to a `Trip`, and note its top speed."""
    speed = body.velocity.length()
    trip.distance += speed * dt
    trip.top_speed = max(trip.top_speed, speed)


def start_trip(
    vehicle: str, level: str | Path, plugins: Iterable[Callable[[World], object]]
) -> tuple[World, int]:
    """Make a world, and spawn a vehicle with a `Trip` at its start. Returns both."""
    world = World(level, plugins=plugins)
    start = start_of(world)
    entity = world.spawn(vehicle, start.offset[:2], start.attitude.heading())
    if not world.has(entity, Controls) or not world.has(entity, Body):
        raise ContentError(f"`{vehicle}` cannot be driven: a vehicle needs a `Chassis`")
    if (own := start_of(world, entity)).entity != start.entity:
        world.place(entity, own.offset[:2], own.attitude.heading())
    mount = world.get(entity, Mount)
    mount.title = mount.title or Path(vehicle).stem
    world.attach(entity, Trip())
    world.add_system(log_trip)
    return world, entity


def start_of(world: World, vehicle: int = 0) -> Mount:
    """The spawn point named start, or else the first, or else 0, 0.

    A boat prefers one that is no higher than some water, and an aeroplane one named runway.
    """
    points = [world.get(point.entity, Mount) for point in world.all(SpawnPoint)]
    if vehicle and needs_water(world, vehicle):
        levels = [each.center.z for each in world.all(Water)]
        points = [at for at in points if any(at.offset.z <= z for z in levels)] or points
    elif vehicle and needs_runway(world, vehicle):
        points = [at for at in points if at.name == "runway"] or points
    return min(points, key=lambda at: at.name != "start", default=Mount())


def summary(world: World, vehicle: int) -> str:
    """A line that gives a trip's distance, time and speeds."""
    if not world.has(vehicle, Trip):
        return f"The vehicle was gone after {world.time:.1f} s."
    trip, body = world.get(vehicle, Trip), world.get(vehicle, Body)
    overturned = ", overturned" if body.orientation.up().z < 0.2 else ""
    return (
        f"{world.get(vehicle, Mount).title}: {trip.distance:.1f} m in {world.time:.1f} s, "
        f"at up to {3.6 * trip.top_speed:.1f} km/h; "
        f"it ended at {3.6 * body.velocity.length():.1f} km/h{overturned}."
    )
