"""Dials: their faces, their needles and what they read. Each faces −X, with a radius of 1."""

import functools
import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from jounce import components as c
from jounce.engine.math import clamp
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes.mesh import Mesh, merge
from jounce.engine.render.meshes.shapes import quads
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.hud.gauges import SPEED_UNITS

SWEEP = math.radians(250)
_GAIN = 1.35  # On their colours, since dials are mostly in the shade.
_PIXELS, _SEGMENTS = 256, 28
_FACE, _MARKS, _RED = (14, 16, 22), (245, 247, 250), (255, 70, 55)
_NEEDLE, _SKY, _EARTH = (1.0, 0.42, 0.16), (0.3, 0.62, 0.95), (0.6, 0.38, 0.2)
_HORIZON_STEPS, _HORIZON_RANGE = 30, math.radians(45)  # To either side of level.

Reading = tuple[Mesh, float]
"""A dial's moving part, and the angle by which it is turned clockwise."""


class Dial(NamedTuple):
    """A dial's face, and a function that gives its moving parts in each frame."""

    face: Mesh
    read: Callable[[], list[Reading]]


def speedometer(world: BaseWorld, vehicle: int, wing: c.Wing | None = None) -> Dial:
    """The speed, or a wing's airspeed, in the unit of the vehicle's `Hud`."""
    hud = world.get(vehicle, c.Hud) if world.has(vehicle, c.Hud) else None
    unit, factor = SPEED_UNITS[hud.unit if hud else c.SpeedUnit.KMH]
    fastest = max(world.get(vehicle, c.Chassis).top_speed, 1.0)
    fastest = hud.full_scale if hud and hud.given("full_scale") else fastest
    body = world.get(vehicle, c.Body)

    def speed() -> float:
        return factor * (wing.airspeed if wing else abs(body.forward_speed()))

    return _scale(unit, 0, fastest * factor, speed)


def tachometer(world: BaseWorld, vehicle: int) -> Dial:
    """The engine's revs; or with no engine, the throttle."""
    if not world.has(vehicle, c.Engine):
        demand = world.get(vehicle, c.Demand)
        return _scale("power %", 0, 100, lambda: 100 * abs(demand.throttle))
    engine = world.get(vehicle, c.Engine)
    limit = engine.max_rpm / 1000
    return _scale("x1000 rpm", 0, 1.05 * limit, lambda: engine.rpm / 1000, red=0.95 * limit)


def climb_indicator(body: c.Body) -> Dial:
    """The vertical speed."""
    return _scale("climb m/s", -10, 10, lambda: body.velocity.z)


def altimeter(body: c.Body) -> Dial:
    """The height above the world's origin. The needle goes round once in 1,000 m."""
    face = _face("x100 m", tuple("0123456789"), 0.0, math.tau / 10)
    return Dial(face, lambda: [(_needle(), body.position.z / 1000 * math.tau)])


def compass(body: c.Body) -> Dial:
    """The heading, clockwise from north, which is +Y."""
    face = _face("", ("N", "", "E", "", "S", "", "W", ""), 0.0, math.tau / 8)
    return Dial(face, lambda: [(_needle(), math.pi / 2 - body.orientation.heading())])


def artificial_horizon(body: c.Body) -> Dial:
    """The ground and the sky, which stay level behind a pair of fixed wings."""

    def read() -> list[Reading]:
        turned = body.orientation
        pitch = math.asin(clamp(turned.forward().z, -1.0, 1.0)) / _HORIZON_RANGE
        ground = _ground(round(clamp(pitch, -0.95, 0.95) * _HORIZON_STEPS))
        return [(ground, -math.atan2(turned.left().z, turned.up().z)), (_wings(), 0.0)]

    return Dial(_sky(), read)


def _scale(
    legend: str, low: float, high: float, value: Callable[[], float], red: float = math.inf
) -> Dial:
    """A dial of at most nine round numbers, which reaches `high` or a little more."""
    high = min(high, 1e5)
    least = (high - low) / (8 if 4 <= high <= 10 else 6)  # Single digits need less room.
    decade = 10 ** math.floor(math.log10(least))
    steps = (1, 2, 3, 4, 5, 10) if decade >= 10 else (1, 2, 5, 10)
    step = next(k * decade for k in steps if k * decade >= least)
    count = math.ceil((high - low) / step - 1e-9)
    numbers = tuple(f"{low + number * step:g}" for number in range(count + 1))

    def angle(reading: float) -> float:
        return SWEEP * (clamp((reading - low) / (count * step), 0.0, 1.02) - 0.5)

    face = _face(legend, numbers, -SWEEP / 2, SWEEP / count, angle(red))
    return Dial(face, lambda: [(_needle(), angle(value()))])


@functools.lru_cache(64)
def _face(
    legend: str, numbers: tuple[str, ...], first: float, pitch: float, red: float = math.inf
) -> Mesh:
    """A disc with a mark for each number and one between, clockwise from an angle off the top."""
    from PIL import Image, ImageDraw, ImageFont

    side = 2 * _PIXELS  # Supersampled.
    image = Image.new("RGB", (side, side), _FACE)
    pen, middle = ImageDraw.Draw(image), side / 2

    def at(angle: float, radius: float) -> tuple[float, float]:
        return middle * (1 + radius * math.sin(angle)), middle * (1 - radius * math.cos(angle))

    def write(text: str, place: tuple[float, float], size: float) -> None:
        font = ImageFont.load_default(size * side)
        pen.text(place, text, _MARKS, font, "mm", stroke_width=round(size * side / 30))

    is_round = math.isclose(pitch * len(numbers), math.tau)
    for mark in range(2 * len(numbers) - (not is_round)):
        angle = first + mark * pitch / 2
        inner, width = (0.88, side // 70) if mark % 2 else (0.81, side // 42)
        pen.line([at(angle, inner), at(angle, 0.97)], _RED if angle >= red else _MARKS, width)
    longest = max(map(len, numbers))
    for index, number in enumerate(numbers):
        write(
            number,
            at(first + index * pitch, 0.6),
            0.11 if longest > 2 else 0.135 if longest > 1 else 0.16,
        )
    write(legend, at(math.pi, 0.27 if is_round else 0.66), 0.085 if is_round else 0.1)
    disc = _lit(_fan(_rim(0.0, math.tau), 0.0), (1.0, 1.0, 1.0))
    uv = (disc.positions[:, [1, 2, 0]] * (-0.5, 0.5, 0.0)) + (0.5, 0.5, 0.0)
    return replace(disc, markings=uv, texture=np.array(image.reduce(2))[::-1].copy())


@functools.cache
def _needle() -> Mesh:
    blade = _fan([(-0.05, -0.2), (-0.02, 0.88), (0.02, 0.88), (0.05, -0.2)], 0.04)
    cap = _fan([(0.13 * x, 0.13 * y) for x, y in _rim(0.0, math.tau)], 0.07)
    return merge([_lit(blade, _NEEDLE), cap.coloured((0.3, 0.31, 0.34))])


@functools.cache
def _sky() -> Mesh:
    return _lit(_fan(_rim(0.0, math.tau), 0.0), _SKY)


@functools.cache
def _ground(pitch: int) -> Mesh:
    """The part of the disc below a horizon, which sinks as the nose rises."""
    edge = math.acos(-pitch / _HORIZON_STEPS)
    return _lit(_fan(_rim(edge, math.tau - edge), 0.02), _EARTH)


@functools.cache
def _wings() -> Mesh:
    spans = (-0.7, -0.2), (-0.05, 0.05), (0.2, 0.7)
    bars = (_fan([(a, -0.045), (a, 0.045), (b, 0.045), (b, -0.045)], 0.05) for a, b in spans)
    return _lit(merge(bars), (1.0, 0.9, 0.3))


def _rim(start: float, end: float) -> list[tuple[float, float]]:
    return [(math.sin(each), math.cos(each)) for each in np.linspace(start, end, _SEGMENTS + 1)]


def _fan(outline: list[tuple[float, float]], lift: float) -> Mesh:
    """A convex outline of (right, up) points, clockwise, so far in front of the face."""
    points = np.array([(-lift, -right, up) for right, up in outline])
    middle = np.broadcast_to(points.mean(axis=0), points.shape)
    return quads(np.stack([middle, np.roll(points, -1, axis=0), points, middle], axis=1))


def _lit(mesh: Mesh, colour: tuple[float, float, float]) -> Mesh:
    return replace(
        mesh.with_material(Material.BACKLIT, np.multiply(colour, _GAIN)), casts_shadow=False
    )
