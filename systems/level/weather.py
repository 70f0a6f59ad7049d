"""Wet ground."""

from jounce.components import Body, Mount, Weather, Wheel
from jounce.engine.ecs.system import Lookup, Phase, system


@system(Phase.SENSE)
def wet_ground(
    weather: Weather,
    weathers: Lookup[Weather],
    wheels: Lookup[Wheel],
    mounts: Lookup[Mount],
    bodies: Lookup[Body],
) -> None:
    """Scale the grip that each wheel has just found, by 1 − wetness·(1 − `wet_grip`)."""
    share = 1.0 - weather.wetted() * (1.0 - weather.wet_grip)
    for other in weathers.values():
        share = 1.0 if other.entity > weather.entity else share
    if share == 1.0:
        return
    for wheel in wheels.values():
        # A wheel that sleeps, or is in the air, keeps a grip that has been scaled already.
        if not bodies[mounts[wheel.entity].body].asleep:
            wheel.surface_grip *= share if wheel.ground != 0 else 1.0
            wheel.second_grip *= share if wheel.second_ground != 0 else 1.0


@system(Phase.REACT)
def dry_ground(weather: Weather, dt: float) -> None:
    """Let the ground dry at an even rate, but no further than the rain keeps it wet."""
    weather.wetness = max(weather.wetness - dt / weather.drying_time, 0.0)
    weather.wetness = weather.wetted()
