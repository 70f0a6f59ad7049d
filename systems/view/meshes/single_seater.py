"""The body of an open-wheeled racing car: a narrow tub, side pods, an air box and two wings."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from jounce.engine.render.materials import Material
from jounce.engine.render.meshes.mesh import Mesh, merge, mirrored_pair
from jounce.engine.render.meshes.shapes import rod, solid
from jounce.systems.view.meshes.body_hull import BodyHull
from jounce.systems.view.meshes.body_parts import block
from jounce.systems.view.meshes.palette import PLATE, TRIM, UNDERSIDE

Section = tuple[float, float, float, float]
"""In shares of the box: its place along, its half width, and its floor and top."""

TUB: list[Section] = [
    (0.06, 0.1, 0.16, 0.36),
    (0.16, 0.3, 0.06, 0.5),
    (0.4, 0.46, 0.02, 0.56),
    (0.62, 0.44, 0.02, 0.58),
    (0.78, 0.36, 0.06, 0.54),
    (0.91, 0.2, 0.13, 0.37),
    (0.995, 0.08, 0.13, 0.2),
]
AIR_BOX: list[Section] = [(0.13, 0.03, 0.4, 0.52), (0.36, 0.17, 0.4, 0.92), (0.43, 0.15, 0.4, 1.0)]
POD: list[Section] = [(0.25, 0.1, 0.03, 0.2), (0.38, 0.3, 0.03, 0.42), (0.56, 0.3, 0.05, 0.46)]


def single_seater(hull: BodyHull) -> Mesh:
    """A single-seater that fills a box. Its cockpit is a little ahead of the middle."""
    bar = 0.013 * hull.size[1]
    middle, nose = _between_wheels(hull, 0.25, 0.66), _between_wheels(hull, 0.895, 1)
    hoop = [hull.at(0.44, 0.32, 0.55), hull.at(0.48, 0.32, 0.74), hull.at(0.57, 0.2, 0.77)]
    hoop += [hull.at(0.6, 0, 0.77), hull.at(0.635, 0, 0.56)]
    dark = [
        block(middle, (0.25, 0.66), (0, 1), (0, 0.03)),  # The floor.
        block(middle, (0.56, 0.563), (0.46, 0.86), (0.14, 0.4)),  # A pod's mouth.
        block(hull, (0.435, 0.6), (0, 0.28), (0.5, 0.585)),  # The cockpit.
        block(hull, (0.43, 0.433), (0, 0.09), (0.8, 0.95)),  # The air box's mouth.
        block(hull, (0.04, 0.08), (0.02, 0.05), (0.3, 0.8)),  # The rear wing's pylon.
        _wing(hull, (0.0, 0.09), 0.68, 0.8, 0.05),
        _wing(nose, (0.92, 0.99), 0.98, 0.04, 0.03),
        *(rod(start, end, bar) for start, end in pairwise(hoop)),
    ]
    flaps = (
        _wing(hull, (-0.005, 0.035), 0.68, 0.89, 0.09),
        _wing(nose, (0.9, 0.935), 0.98, 0.1, 0.08),
    )
    side = [
        merge(dark).coloured(TRIM),
        merge(flaps).coloured(PLATE),
        _lofted(middle, POD, out=0.62),
        block(hull, (-0.005, 0.1), (0.68, 0.7), (0.55, 1)),  # The wings' end plates.
        block(nose, (0.895, 1), (0.98, 1), (0.02, 0.24)),
        block(hull, (0.99, 0.998), (0, 0.06), (0.145, 0.185)).with_material(Material.LAMP),
    ]
    lamp = block(hull, (0.052, 0.06), (-0.06, 0.06), (0.22, 0.33)).with_material(Material.SIGNAL)
    diffuser = block(hull, (0.07, 0.25), (-0.4, 0.4), (0.02, 0.12)).coloured(UNDERSIDE)
    return merge(
        [mirrored_pair(merge(side)), _lofted(hull, TUB), _lofted(hull, AIR_BOX), lamp, diffuser]
    )


def _between_wheels(hull: BodyHull, start: float, end: float) -> BodyHull:
    """A hull that is narrow enough to clear any wheels between two shares of its length."""
    length, width, height = hull.size
    gaps = [
        2 * abs(wheel.hub[1]) - 1.1 * wheel.width
        for wheel in hull.wheels
        if wheel.hub[1]
        and (start - 0.5) * length - wheel.radius
        < wheel.hub[0]
        < (end - 0.5) * length + wheel.radius
    ]
    return replace(hull, size=(length, max(min([width, *gaps]), width / 2), height))


def _lofted(hull: BodyHull, sections: Sequence[Section], out: float = 0.0) -> Mesh:
    """A solid through chamfered sections, whose middle is a share of the half width out."""
    rings = []
    for along, half, floor, top in sections:
        outline = [(0.75, 0), (1, 0.2), (1, 0.7), (0.6, 1)]
        outline += [(-y, z) for y, z in reversed(outline)]
        rings.append(
            [hull.at(along, out + y * half, floor + z * (top - floor)) for y, z in outline]
        )
    return solid(rings)


def _wing(hull: BodyHull, chord: tuple[float, float], span: float, up: float, rise: float) -> Mesh:
    """The left half of an aerofoil, whose trailing edge is higher than its nose by `rise`."""
    (tail, nose), middle = chord, (chord[0] + 2 * chord[1]) / 3
    outline = [(tail, up + rise), (middle, up + 0.025), (nose, up + 0.01), (middle, up - 0.01)]
    return solid([[hull.at(along, out, z) for along, z in outline] for out in (0, span)])
