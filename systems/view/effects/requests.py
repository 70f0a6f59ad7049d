"""The particles that a game may ask for by name."""

import math
import operator
from typing import Any

from jounce.components import Body, Mount
from jounce.engine.errors import ContentError, hint, shown
from jounce.engine.math import UP, ZERO, Vec3
from jounce.engine.physics.surface import Color
from jounce.engine.render.materials import Material
from jounce.engine.runtime.world import BaseWorld, parse_point
from jounce.systems.view.effects import particles as stock
from jounce.systems.view.effects.particles import MAX_PARTICLES, Particles, ParticleStyle

_PAPERS = (1, 0.25, 0.3), (1, 0.85, 0.2), (0.25, 0.85, 0.4), (0.25, 0.6, 1), (1, 0.5, 0.9)
_CONFETTI = ParticleStyle((1, 1, 1), 3.0, 3.0, 0.07, 0.07, 4.0, -0.8, Material.BACKLIT)

KINDS: dict[str, tuple[tuple[ParticleStyle, int, float], ...]] = {
    "smoke": ((stock.TIRE_SMOKE._replace(first_radius=0.3, last_radius=1.2), 10, 1.0),),
    "dust": ((stock.DUST._replace(first_radius=0.3, last_radius=1.2), 10, 1.0),),
    "fire": ((stock.FIRE, 12, 1.0),),
    "sparks": ((stock.SPARK, 24, 2.0),),
    "splash": ((stock.SPRAY._replace(scatter=1.6), 24, 6.0),),
    "confetti": tuple((_CONFETTI._replace(colour=each), 20, 9.0) for each in _PAPERS),
    "explosion": (
        (stock.BLAST_SMOKE, 16, 0.5),
        (stock.FIREBALL, 18, 0.5),
        (stock.SPARK._replace(first_radius=0.023, last_radius=0.01, scatter=1.7, rise=-0.5), 24, 1),
    ),
}
"""The bursts of each kind: a style, a count, and an upward speed for a source of size 1."""


def emit_kind(
    particles: Particles,
    kind: str,
    time: float,
    point: Vec3,
    size: float,
    velocity: Vec3 = ZERO,
    count: int | None = None,
    color: Color | None = None,
) -> None:
    """Emit the bursts of one of the `KINDS`, which share `count` if that is given."""
    bursts, before = KINDS[kind], 0
    usual = sum(number for _, number, _ in bursts)
    total = usual if count is None else min(count, MAX_PARTICLES)
    for style, number, lift in bursts:
        share = total * (before + number) // usual - total * before // usual
        painted = style._replace(colour=color.rgb()) if color else style
        particles.emit(painted, share, time, point, velocity + UP * (lift * size), size)
        before += number


def emit_requested(
    world: BaseWorld,
    particles: Particles,
    kind: str,
    at: Any,
    count: int | None,
    size: float,
    color: str | None,
    velocity: Any,
) -> None:
    """Check a caller's arguments to `Window.particles`, and emit what they ask for."""
    if kind not in KINDS:
        raise ValueError(f"there are no particles called {shown(kind)}; {hint(str(kind), KINDS)}")
    if count is not None and operator.index(count) < 0:
        raise ValueError(f"`count` must be 0 or more, not {count}")
    if not 0 < size < math.inf:
        raise ValueError(f"`size` is in metres, above 0; not {size}")
    try:
        paint = None if color is None else Color.parse(color, None)  # type: ignore[arg-type]
    except ContentError as error:
        raise ValueError(f"`color`: {error.problem}") from None
    point = _place_of(world, at) if hasattr(at, "__index__") and not hasattr(at, "__len__") else at
    point, moving = parse_point(point, "at"), parse_point(velocity, "velocity")
    emit_kind(particles, kind, world.time, point, size, moving, count, paint)


def _place_of(world: BaseWorld, entity: int) -> Vec3:
    mount = world.get(entity, Mount)
    if not mount.body:
        return mount.offset
    body = world.get(mount.body, Body)
    return body.position + body.orientation.rotate(mount.offset - body.center_of_mass)
