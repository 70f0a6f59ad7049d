"""The meshes of cockpits, in metres from the eye: X ahead, Y to the left and Z up."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from jounce.engine.math import LEFT, Vec3
from jounce.engine.render.materials import Colour, Material
from jounce.engine.render.meshes.mesh import Mesh, merge, mirrored_pair
from jounce.engine.render.meshes.shapes import bevelled_box, box, cylinder, lathe, rod, solid
from jounce.systems.view.meshes.palette import STEEL

DASH, FASCIA, LINING = (0.36, 0.36, 0.38), (0.72, 0.66, 0.57), (0.86, 0.87, 0.9)
BLACK, RUBBER, TEAK = (0.1, 0.105, 0.12), (0.22, 0.22, 0.24), (0.66, 0.42, 0.22)
STRIPE, SCREEN = (1.0, 0.75, 0.2), (0.12, 0.26, 0.36)

Profile = Sequence[tuple[float, float]]
"""A convex outline of (x, z), anticlockwise as seen from the left."""


def cabin(left: float, right: float, upright: bool) -> Mesh:
    """A dashboard, doors, pillars and a roof, between two sides. A lorry's are `upright`."""
    top = (0.78, 0.3) if upright else (0.5, 0.2)
    shelf = [(1.12, -0.32), (0.88, -0.268), (0.78, -0.28), (0.745, -0.315), (1.12, -0.5)]
    header = [(top[0] + 0.03, top[1] + 0.03), (-0.6, top[1] + 0.1), (-0.6, top[1] + 0.04)]
    header += [(top[0] - 0.06, top[1] - 0.012), (top[0] + 0.02, top[1] - 0.008)]
    parts = [
        _across(shelf, left, right).coloured(DASH),
        _across(_slab(0.755, -0.315, -0.335), left, right),  # A strip in the body's paint.
        _across(_slab(0.77, -0.335, -0.47), left, right).coloured(FASCIA),
        _across([(1.1, -0.47), (0.75, -0.47), (0.85, -1.2), (1.1, -1.2)], left, right).coloured(
            DASH
        ),
        _across(header, left, right).coloured(LINING),
        box((2.0, left - right, 0.02)).moved((0.2, (left + right) / 2, -1.1)).coloured(BLACK),
    ]
    for side, inward in (left, -1), (right, 1):
        foot, head = (1.06, side, -0.34), (top[0], side + 0.08 * inward, top[1] + 0.02)
        parts.append(rod(foot, head, 0.03, 6).coloured(LINING))
        parts.append(rod(head, (-0.6, head[1], head[2] + 0.02), 0.04, 6).coloured(LINING))
        parts.append(bevelled_box((1.9, 0.1, 0.07), 0.02).moved((0.2, side, -0.33)).coloured(DASH))
        parts.append(box((1.9, 0.06, 0.8)).moved((0.2, side, -0.75)).coloured(FASCIA))
        parts.append(_vent().moved((0.765, side + 0.14 * inward, -0.385)))
    middle = (left + right) / 2
    parts += [
        _vent().moved((0.765, middle + y, -0.385)) for y in (-0.22, 0.22) if abs(middle + y) > 0.3
    ]
    if abs(middle) > 0.3:  # Unless the wheel is there.
        parts.append(_console().moved((0.755, middle, -0.385)))
    return merge(parts)


def cowl(half_width: float, top: float, colour: Colour | None = None) -> Mesh:
    """An open cockpit's bulkhead, which tapers to its sides: in the body's paint, or a colour."""
    profile = np.array([(1.15, -0.04), (0.84, 0.0), (0.78, -0.04), (0.76, -0.7), (1.15, -0.7)])
    stations = (1.0, -0.13), (0.72, -0.025), (0.3, 0.0), (-0.3, 0.0), (-0.72, -0.025), (-1.0, -0.13)
    shell = solid([[(x, y * half_width, top + z + dz) for x, z in profile] for y, dz in stations])
    return shell.coloured(colour) if colour else shell


def binnacle(dials: Sequence[tuple[float, float, float]], margin: float = 0.022) -> Mesh:
    """A hooded plate, with a bezel for each dial at a (y, z) of a radius. Its face is at X = 0."""
    places, radii = np.array(dials)[:, :2], np.array(dials)[:, 2:]
    low, high = (places - radii).min(axis=0) - margin, (places + radii).max(axis=0) + margin
    (width, height), (y, z) = high - low, (low + high) / 2
    cut = min(0.3 * height, 0.05)
    corner = np.array([(width / 2, height / 2 - cut), (width / 2 - cut, height / 2)])
    half = np.vstack([corner, corner[::-1] * (-1, 1)])
    outline = np.vstack([half, -half])
    rings = [np.insert(outline * k, 0, x, axis=1) for x, k in ((0.003, 1.0), (0.1, 0.9))]
    hood = [(-0.012, *point) for point in np.roll(outline, 1, axis=0)[:6]]
    parts = [
        solid(rings).coloured(BLACK),
        *(rod(a, b, 0.008, 4).coloured(DASH) for a, b in pairwise(hood)),
    ]
    bezels = [
        _ring(1.05 * r, 0.06 * r, 28, 4).moved((0, a, b)).coloured(STEEL) for a, b, r in dials
    ]
    return merge([merge(parts).moved((0, y, z)), *bezels])


def road_wheel() -> Mesh:
    """A three-spoked steering wheel about X, with a stripe at its top."""
    spokes = [box((0.014, 0.34, 0.042)).moved((0.006, 0, -0.012))]
    spokes.append(box((0.014, 0.05, 0.17)).moved((0.006, 0, -0.09)))
    boss = bevelled_box((0.05, 0.125, 0.1), 0.02).moved((-0.005, 0, -0.012))
    return merge(
        [
            _ring(0.18, 0.017).coloured(RUBBER),
            box((0.034, 0.014, 0.035)).moved((0, 0, 0.18)).coloured(STRIPE),
            merge(spokes).coloured(STEEL),
            boss.coloured(RUBBER),
            _disc(0.018, 0.006).moved((-0.031, 0, -0.005)).coloured(STEEL),
        ]
    )


def racing_wheel() -> Mesh:
    """A single-seater's wheel: a plate with buttons, between two grips."""
    grip = [(0, 0.1, 0.075), (0, 0.135, 0.05), (0, 0.142, -0.03), (0, 0.115, -0.085)]
    half = [rod(a, b, 0.019, 6).coloured(RUBBER) for a, b in pairwise(grip)]
    plate = bevelled_box((0.025, 0.22, 0.125), 0.011).coloured(DASH)
    colours = (0.9, 0.2, 0.15), STRIPE, (0.25, 0.8, 0.4), (0.25, 0.6, 1.0)
    places = (0.075, 0.035), (0.075, 0.0), (-0.075, 0.035), (-0.075, 0.0)
    buttons = [
        _disc(0.01, 0.008).moved((-0.015, *place)).coloured(colour)
        for place, colour in zip(places, colours, strict=True)
    ]
    screen = box((0.004, 0.09, 0.05)).moved((-0.013, 0, 0.018)).coloured(SCREEN)
    return merge([mirrored_pair(merge(half)), plate, screen, *buttons])


def helm() -> Mesh:
    """A boat's wheel, of wood on five steel spokes."""
    ends = [(0, 0.17 * math.sin(a), 0.17 * math.cos(a)) for a in np.arange(0.5, 5) * math.tau / 5]
    metal = [
        *(rod((0.03, 0, 0), end, 0.007) for end in ends),
        _disc(0.035, 0.06).moved((0.02, 0, 0)),
    ]
    return merge([_ring(0.175, 0.015).coloured(TEAK), merge(metal).coloured(STEEL)])


def yoke() -> Mesh:
    """A control yoke, or a tracked vehicle's tiller bar: two horns on a hub."""
    horn = [(0, 0, -0.01), (0, 0.095, -0.015), (0, 0.128, 0.01), (0, 0.13, 0.1)]
    half = [rod(a, b, 0.016, 6).coloured(RUBBER) for a, b in pairwise(horn)]
    half.append(box((0.014, 0.014, 0.012)).moved((-0.004, 0.13, 0.104)).coloured((0.9, 0.2, 0.15)))
    hub = bevelled_box((0.04, 0.085, 0.06), 0.012).coloured(DASH)
    return merge(
        [mirrored_pair(merge(half)), hub, rod((0, 0, 0), (0.3, 0, 0), 0.013).coloured(STEEL)]
    )


def stick() -> Mesh:
    """A cyclic stick, which stands on its pivot."""
    grip = bevelled_box((0.04, 0.036, 0.12), 0.011).moved((0, 0, 0.46)).coloured(RUBBER)
    button = box((0.012, 0.014, 0.014)).moved((-0.018, 0, 0.505)).coloured((0.9, 0.2, 0.15))
    return merge([rod((0, 0, 0), (0, 0, 0.42), 0.011, 6).coloured(STEEL), grip, button])


def column(hub: Vec3, tilt: float) -> Mesh:
    """The shroud that runs from a wheel's hub into the dashboard."""
    shroud = bevelled_box((0.3, 0.085, 0.075), 0.018).moved((0.18, 0, -0.005))
    return shroud.turned(LEFT, tilt).moved(hub).coloured(BLACK)


def bracket(start: Vec3, end: Vec3) -> Mesh:
    """The arm that holds the dials of a bike or a machine."""
    return rod(start, end, 0.012, 6).coloured(RUBBER)


def canopy(left: float, right: float) -> Mesh:
    """The frame of a helicopter's glazing: a bow on each side, and a roof between them."""
    parts = [_across([(0.5, 0.4), (-0.6, 0.5), (-0.6, 0.4), (0.49, 0.32)], left + 0.3, right - 0.3)]
    for side, outward in (left, 1), (right, -1):
        bow = [(0.9, 0.0, -0.9), (0.98, 0.25, -0.3), (0.82, 0.26, 0.05), (0.47, 0.12, 0.35)]
        bow = [(x, side + outward * y, z) for x, y, z in bow]
        parts += [rod(a, b, 0.022, 6) for a, b in pairwise(bow)]
    return merge(parts).coloured(LINING)


def radios() -> Mesh:
    """A stack of an aircraft's radios, over a row of switches. Its face is at X = 0."""
    parts = [box((0.014, 0.008, 0.022)).moved((0, y, -0.09)) for y in np.linspace(-0.08, 0.08, 7)]
    parts += [_disc(0.012, 0.04).moved((0, y, z)) for y in (-0.08, 0.08) for z in (-0.03, 0.035)]
    parts = [merge(parts).coloured(STEEL)]
    for z in -0.03, 0.035:
        parts.append(bevelled_box((0.02, 0.21, 0.058), 0.005).moved((0, 0, z)).coloured(BLACK))
        parts.append(box((0.004, 0.11, 0.024)).moved((-0.01, 0, z)).coloured((0.4, 0.85, 0.55)))
    return merge(parts)


def _across(profile: Profile, left: float, right: float) -> Mesh:
    return solid([[(x, y, z) for x, z in profile] for y in (left, right)])


def _slab(near: float, top: float, bottom: float) -> Profile:
    return [(1.1, top), (near, top), (near, bottom), (1.1, bottom)]


def _vent() -> Mesh:
    slats = (box((0.012, 0.1, 0.005)).moved((-0.006, 0, z)) for z in (-0.015, 0, 0.015))
    return merge(
        [bevelled_box((0.016, 0.12, 0.062), 0.006).coloured(BLACK), merge(slats).coloured(FASCIA)]
    )


def _console() -> Mesh:
    knobs = (_disc(0.016, 0.03).moved((-0.01, y, -0.105)) for y in (-0.07, 0, 0.07))
    frame = bevelled_box((0.03, 0.26, 0.24), 0.012).moved((0, 0, -0.04)).coloured(BLACK)
    screen = box((0.004, 0.22, 0.11)).moved((-0.015, 0, 0.005))
    return merge(
        [frame, screen.with_material(Material.GLASS, SCREEN), merge(knobs).coloured(STEEL)]
    )


def _ring(radius: float, thickness: float, segments: int = 28, sides: int = 6) -> Mesh:
    """A torus about X."""
    turns = np.linspace(0, math.tau, sides + 1)
    section = np.column_stack([radius + thickness * np.cos(turns), thickness * np.sin(turns)])
    return lathe(section, segments).turned(LEFT, math.pi / 2)


def _disc(radius: float, depth: float) -> Mesh:
    return cylinder(radius, depth, 12).turned(LEFT, math.pi / 2)
