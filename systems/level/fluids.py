"""Waves and gusts."""

import math

from jounce.components import Air, Dice, Mount, Water
from jounce.engine.ecs.system import Phase, system
from jounce.engine.elementary import cos, exp, sin
from jounce.engine.errors import ContentError
from jounce.engine.math import UP, Vec3

GUST_TIME = 4.0  # s, the gusts' correlation time.
VERTICAL_GUSTS = 0.5  # Their strength over that of the horizontal ones.
STEEPEST = 7.0  # Wavelengths over height, at which a wave breaks.


@system(Phase.SETUP)
def lay_water(water: Water, mount: Mount, gravity: float) -> None:
    """Find the water's place in the world, and its waves' frequency: ω² = g·k in deep water."""
    if mount.body:
        raise ContentError("a `Water` cannot move; take it out from under the `Body`", water)
    if len(water.size) not in (0, 2):
        raise ContentError("the `size` of a `Water` is [length, width]", water, "size")
    water.suggest(wavelength=12.0 + 20.0 * water.waves)
    if water.wavelength < STEEPEST * water.waves:
        problem = f"such waves would break; make `wavelength` {STEEPEST * water.waves:g} m or more"
        raise ContentError(problem, water, "wavelength")
    heading = mount.attitude.heading()
    water.center, water.axis = mount.offset, Vec3(cos(heading), sin(heading), 0.0)
    aside = UP.cross(water.axis) * sin(water.wave_heading)
    water.direction = water.axis * cos(water.wave_heading) + aside
    water.frequency = math.sqrt(gravity * math.tau / water.wavelength)


@system(Phase.REACT)
def move_waves(water: Water, dt: float) -> None:
    """Advance the waves, and let the current carry them."""
    water.phase += water.frequency * dt
    water.drift += water.current * dt


@system(Phase.REACT)
def blow_gusts(air: Air, dice: Dice, dt: float) -> None:
    """Vary the wind by first-order Dryden turbulence: u′ = a·u + √(1 − a²)·noise, a = e^(−dt/T)."""
    if air.gusts > 0.0:
        kept = exp(-dt / GUST_TIME)
        # Uniform noise has a variance of 1/12.
        noise = Vec3(dice.roll() - 0.5, dice.roll() - 0.5, dice.roll() - 0.5)
        air.turbulence = air.turbulence * kept + noise * math.sqrt(12.0 * (1.0 - kept * kept))
    air.gust = air.turbulence.times(Vec3(1.0, 1.0, VERTICAL_GUSTS)) * air.gusts
