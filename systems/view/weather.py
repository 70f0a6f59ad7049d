"""What a world's `Weather` does to the sky."""

import math
from dataclasses import replace

from jounce.components import Air, Weather
from jounce.engine.math import UP, ZERO, clamp
from jounce.engine.render.rain import Rainfall
from jounce.engine.render.settings import DAY, Sky
from jounce.engine.runtime.world import BaseWorld

FALL_SPEED = 9.0  # m/s, of a large raindrop.


def sky_over(world: BaseWorld, sky: Sky, time: float) -> tuple[Sky, Rainfall | None]:
    """A clear sky as the world's weather changes it, and any rain that falls from it."""
    weather = max(world.all(Weather), key=lambda each: each.entity, default=None)
    if weather is None:
        return sky, None
    if weather.given("visibility"):
        sky = replace(sky, visibility=weather.visibility * sky.visibility / DAY.visibility)
    if weather.given("sun_bearing"):
        (x, y, z), bearing = sky.sun, weather.sun_bearing
        level = math.hypot(x, y)
        sky = replace(sky, sun=(level * math.cos(bearing), level * math.sin(bearing), z))
    rain, fog = clamp(weather.rain, 0.0, 1.0), clamp(weather.fog, 0.0, 1.0)
    if fog or weather.wetted():
        sky = sky.in_weather(rain, fog, weather.wetted())
    air = max(world.all(Air), key=lambda each: each.entity, default=None)
    velocity = (air.wind.across(UP) if air else ZERO) - UP * FALL_SPEED
    return sky, Rainfall(rain, velocity, time) if rain else None
