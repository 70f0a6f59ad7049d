"""Lights, and the choice of those that a frame is lit by exactly."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jounce.engine.ecs.records.record import Record
from jounce.engine.math import Vec3
from jounce.engine.render.arrays import Floats

NO_CUTOFF = -1e3  # The cosine for a point light: so far below −1 that its cone is even all round.
CROSS_FADE = 0.35  # A light is wholly exact once it ranks this share ahead of the first left out.


class Light(Record):
    """A point light or a spotlight, laid out as the shaders' four vec4. It casts no shadow."""

    position: Vec3
    reach: float  # With 0 it lights nothing, and is only a flare.
    direction: Vec3
    cos_cutoff: float  # The cosine of the angle from its axis to its edge.
    colour: Vec3
    strength: float
    height: float  # Above the ground that it lights.
    flare: float  # The radius of the glow that is drawn round it.
    exact: float  # The share of it that is shaded exactly. The light map has the rest.
    padding: float


Lights = NDArray[np.void]


def lights(
    position: ArrayLike,
    direction: ArrayLike,
    reach: ArrayLike,
    spread: ArrayLike,
    colour: ArrayLike = (1, 1, 1),
    strength: ArrayLike = 1.0,
    *,
    height: ArrayLike = 1.0,
    flare: ArrayLike = 0.0,
) -> Lights:
    """Make a `Light` row for each position. `spread` is the cone's full angle, up to 2π."""
    positions = np.reshape(position, (-1, 3))
    rows = np.zeros(len(positions), Light.dtype)
    rows["position"], rows["direction"], rows["reach"] = positions, direction, reach
    half = np.divide(spread, 2)
    rows["cos_cutoff"] = np.where(half > 0.999 * math.pi, NO_CUTOFF, np.cos(half))
    rows["colour"], rows["strength"] = np.square(colour), strength
    rows["height"], rows["flare"] = height, flare
    return rows


def shines_on(light: Light, centre: Vec3, radius: float) -> bool:
    """Whether a light may reach some part of a sphere."""
    offset = centre - light.position
    square, along = offset.dot(offset), offset.dot(light.direction)
    if square > (light.reach + radius) ** 2:
        return False
    if light.cos_cutoff <= 0:
        return True
    # From the cone's side, the centre is: across · cos(cutoff) − along · sin(cutoff).
    across, sine = math.sqrt(max(square - along**2, 0.0)), math.sqrt(1 - light.cos_cutoff**2)
    return across * light.cos_cutoff - along * sine < radius


def ranked(rows: Lights, target: ArrayLike, eye: Vec3, exact: int) -> tuple[Floats, int]:
    """The lights as [light][vec4], from the eye, in order of importance; and how many have reach.

    A light's rank is its distance from the target, over its reach. Each of the first `exact` gets
    an `exact` share that falls to 0 as its rank nears that of the next after them, so that two
    lights change places unseen.
    """
    offsets, reaches = rows["position"] - np.asarray(target), rows["reach"]
    with np.errstate(divide="ignore"):
        ranks = (np.sqrt(np.vecdot(offsets, offsets)) + 1.0) / reaches
    order, shining = ranks.argsort(), np.count_nonzero(reaches)
    chosen: Lights = rows.take(order)
    chosen["position"] -= eye
    first_left_out = ranks[order[exact]] if shining > exact else math.inf
    leads = 1 - ranks[order[: min(exact, shining)]] / first_left_out
    chosen["exact"][: len(leads)] = np.minimum(leads / CROSS_FADE, 1.0)
    return chosen.view(float).reshape(-1, 4, 4).astype(np.float32), int(shining)
