"""A level's water and air, and the service that says which is at a point, and how it moves."""

import math
from typing import Any, NamedTuple

from jounce.engine.ecs.dice import Dice
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.records.fields import derived, output, param, state
from jounce.engine.ecs.records.record import Service
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.ecs.system import Lookup
from jounce.engine.elementary import cos, exp, sin
from jounce.engine.math import AIR_DENSITY, FORWARD, UP, ZERO, Vec3, clamp
from jounce.engine.physics.surface import Color

# The sea is a sum of wave trains. Each has its share of the variance, its frequency over the
# main one's, the cosine and sine of its angle from the main one, and its phase.
TRAINS = (
    (0.55, 1.0, 1.0, 0.0, 0.0),
    (0.2, 0.83, 0.96, 0.28, 1.7),
    (0.17, 1.19, 0.8, -0.6, 4.1),
    (0.08, 1.47, 0.6, 0.8, 2.9),
)


class WaveTrain(NamedTuple):
    """One sine wave. At (x, y), it raises the surface by amplitude × sin(wave vector·x + phase)."""

    amplitude: float
    vector: Vec3
    phase: float
    frequency: float  # rad/s


class Water(Component):
    """A sea or a lake, whose surface is at its entity's height. It fills all below that."""

    requires = (Mount,)

    density: float = param(
        1025.0, unit="kg/m³", above=0, at_most=20000, doc="Fresh water has 1000."
    )
    waves: float = param(
        0.0, unit="m", at_least=0, at_most=30, doc="Significant wave height, trough to crest."
    )
    wavelength: float = param(
        12.0, unit="m", at_least=0.1, doc="Of the main waves.", otherwise="12 m + 20 × `waves`"
    )
    wave_heading: float = param(0.0, unit="rad", doc="Where the waves go, from its entity's X.")
    current: Vec3 = param(ZERO, unit="m/s", doc="Its velocity, in the world's axes.")
    size: tuple[float, ...] = param(
        (), unit="m", above=0, doc="[length, width] about its entity. With none, it is endless."
    )
    color: Color = param("#1f6f8b", doc="How it is drawn.")

    center: Vec3 = derived(ZERO, unit="m", doc="The middle of its mean surface, in the world.")
    axis: Vec3 = derived(FORWARD)  # Of its length.
    direction: Vec3 = derived(FORWARD)  # Of the main waves.
    frequency: float = derived(0.0, unit="rad/s", doc="Of the main waves.")
    phase: float = state(0.0, unit="rad", doc="How far the main waves have advanced.")
    drift: Vec3 = state(unit="m")  # How far the current has carried them.

    def covers(self, point: Vec3) -> bool:
        """Whether a point is over or under the surface, rather than beyond its edge."""
        if len(self.size) < 2:
            return True
        offset = point - self.center
        along, across = offset.dot(self.axis), offset.dot(UP.cross(self.axis))
        return 2.0 * abs(along) <= self.size[0] and 2.0 * abs(across) <= self.size[1]

    def train(self, index: int) -> WaveTrain:
        """One of the sine waves, as it is now. In deep water, k goes with ω²."""
        variance, ratio, along, across, phase = TRAINS[index]
        way = self.direction * along + UP.cross(self.direction) * across
        vector = way * (math.tau / self.wavelength * ratio * ratio)
        phase -= vector.dot(self.center + self.drift) + ratio * self.phase
        # The significant height is 4σ, and a sine's variance is a²/2.
        amplitude = self.waves / 4.0 * math.sqrt(2.0 * variance)
        return WaveTrain(amplitude, vector, phase, ratio * self.frequency)

    def height_at(self, point: Vec3) -> float:
        """The height of the surface over or under a point, with its waves."""
        height = self.center.z
        if self.waves > 0.0:
            for index in range(len(TRAINS)):
                train = self.train(index)
                height += train.amplitude * sin(train.vector.dot(point) + train.phase)
        return height

    def velocity_at(self, point: Vec3) -> Vec3:
        """The water's velocity at a point: the current, and the orbits of Airy's waves."""
        velocity = self.current
        if self.waves > 0.0:
            for index in range(len(TRAINS)):
                train = self.train(index)
                number, angle = train.vector.length(), train.vector.dot(point) + train.phase
                decay = exp(number * min(point.z - self.center.z, 0.0))
                orbit = train.vector * (sin(angle) / number) - UP * cos(angle)
                velocity += orbit * (train.amplitude * train.frequency * decay)
        return velocity


class Air(Component):
    """A level's atmosphere. With none, the air is still. Of several, the newest counts."""

    requires = (Dice,)

    wind: Vec3 = param(ZERO, unit="m/s", doc="The air's mean velocity, in the world's axes.")
    gusts: float = param(
        0.0, unit="m/s", at_least=0, at_most=100, doc="The wind's standard deviation on X and on Y."
    )
    density: float = param(AIR_DENSITY, unit="kg/m³", at_least=0, at_most=100, doc="0 is a vacuum.")

    turbulence: Vec3 = state()  # Random, with a standard deviation of 1 on each axis.
    gust: Vec3 = output(unit="m/s", doc="What is added to the wind just now.", instead="gusts")


class Fluid(NamedTuple):
    """The water or air at a place."""

    density: float
    velocity: Vec3
    immersion: float  # The share that is water, from 0 to 1.


class Fluids(Service):
    """The water and air of a world, which a system may take as an argument.

    A unit test makes one as `Fluids()` for still air, or `Fluids(waters={1: Water()})`.
    """

    waters: Lookup[Water] = derived()
    airs: Lookup[Air] = derived()

    def __init__(self, **values: Any) -> None:
        super().__init__(**values)
        for lookup in values.values():
            for entity, part in lookup.items() if isinstance(lookup, dict) else ():
                if entity == NOBODY:
                    raise ValueError("number the things of a `Fluids` from 1, since 0 is none")
                if part.entity != entity:
                    part.entity = entity

    def at(self, point: Vec3, reach: float = 0.0) -> Fluid:
        """The fluid at a point: its `density`, its `velocity`, and its `immersion` from 0 to 1.

        For a part that spans `reach` above and below the point, water and air are mixed by mass.
        """
        air, found = self.air(), self.water_at(point)
        if found == 0:
            return air
        water = self.waters[found]
        depth = water.height_at(point) - point.z
        wet = clamp(0.5 + depth / max(2.0 * reach, 1e-9), 0.0, 1.0)
        if wet == 0.0:
            return air
        dry = (1.0 - wet) * air.density
        density = wet * water.density + dry
        flow = water.velocity_at(point)
        return Fluid(density, flow + (air.velocity - flow) * (dry / density), wet)

    def air(self) -> Fluid:
        """The air, which is the same everywhere."""
        newest, found = -1, Fluid(AIR_DENSITY, ZERO, 0.0)
        for air in self.airs.values():
            if air.entity > newest:
                newest, found = air.entity, Fluid(air.density, air.wind + air.gust, 0.0)
        return found

    def water_at(self, point: Vec3) -> int:
        """The entity of the highest `Water` that covers a point, or 0. The newer wins a tie."""
        found, level = 0, -math.inf
        for water in self.waters.values():
            entity = water.entity
            is_higher = water.center.z > level or (water.center.z == level and entity > found)
            if is_higher and water.covers(point):
                found, level = entity, water.center.z
        return found


def air_of(fluids: Fluids | None) -> Fluid:
    """A world's air; or still air, for a system that a test calls without the service."""
    if fluids is None:
        return Fluid(AIR_DENSITY, ZERO, 0.0)
    return fluids.air()


def sea_level(fluids: Fluids | None, point: Vec3) -> float:
    """The mean height of the water over or under a point, or −∞ if there is none."""
    if fluids is None:
        return -math.inf
    found = fluids.water_at(point)
    return fluids.waters[found].center.z if found != 0 else -math.inf
