"""What is fitted to a hull: cabin, lamps, bumpers, mirrors, a wing, a roll cage, a flat bed."""

import itertools

import numpy as np

from jounce.engine.render.arrays import Floats
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes.mesh import Mesh, merge, mirrored_pair
from jounce.engine.render.meshes.shapes import bevelled_box, box, cells, lathe, loft, quads, rod
from jounce.systems.view.meshes.body_hull import BodyHull
from jounce.systems.view.meshes.palette import PLATE, STEEL, TRIM, UNDERSIDE

TIMBER = np.array([0.62, 0.47, 0.31])

Span = tuple[float, float]


def block(hull: BodyHull, along: Span, out: Span, up: Span, bevel: float = 0.0) -> Mesh:
    """A box between shares of the hull's length, half width and height."""
    low, high = (hull.at(*corner) for corner in zip(along, out, up, strict=True))
    size = np.abs(high - low)
    shape = bevelled_box(size, bevel * hull.size[1]) if bevel else box(size)
    return shape.moved((low + high) / 2)


def cabin(hull: BodyHull, glass_roof: bool = False) -> Mesh:
    """The cabin: roof, pillars, glass and mirrors."""
    tail, roof_rear, roof_front, scuttle = hull.profile.cabin
    width = hull.profile.roof_width
    foot = [hull.at(along, 0.87, float(hull.deck(along)) - 0.012) for along in (tail, scuttle)]
    top = [hull.at(along, width, 0.965) for along in (roof_rear, roof_front)]
    inset = 0.15 * (roof_front - roof_rear)
    crown = [hull.at(along, 0.8 * width, 1) for along in (roof_rear + inset, roof_front - inset)]
    across = np.array([1, -1, 1])
    pillars = [share + side for share in hull.profile.pillars for side in (-0.018, 0.018)]
    ring, cap = (np.array([a * across, b * across, b, a, a * across]) for a, b in (top, crown))
    door = hull.deck(scuttle)
    mirror = block(
        hull,
        (scuttle - 0.085, scuttle - 0.085 + 0.045 * hull.size[1] / hull.size[0]),
        (0.84, 1.1),
        (float(door) + 0.03, float(door) + 0.115),
        bevel=0.012,
    )
    side = _glazed(foot[::-1], top[::-1], [0.045, *(1 - np.array(pillars[::-1])), 0.89])
    return merge(
        [
            mirrored_pair(merge([side, mirror])),
            _glazed([foot[1] * across, foot[1]], [top[1] * across, top[1]], [0.05, 0.95]),
            _glazed([foot[0], foot[0] * across], [top[0], top[0] * across], [0.09, 0.91]),
            loft([ring, cap]),
            quads(cap[:4]).with_material(Material.GLASS) if glass_roof else quads(cap[:4]),
        ]
    )


def _glazed(foot: list[Floats], top: list[Floats], edges: list[float]) -> Mesh:
    """A painted frame, with panes between each pair of `edges` along it."""
    u = np.array([0, *edges, 1])[:, None]
    v = np.array([0, 0.13, 0.94, 1])[:, None, None]
    faces = cells((1 - v) * ((1 - u) * foot[0] + u * foot[1]) + v * ((1 - u) * top[0] + u * top[1]))
    glass = np.zeros(faces.shape[:2], dtype=bool)
    glass[1, 1::2] = True
    return merge([quads(faces[~glass]), quads(faces[glass]).with_material(Material.GLASS)])


def nose(hull: BodyHull) -> Mesh:
    """The front end: headlamps, grille and bumper."""
    top, width, proud = float(hull.deck(1)), hull.profile.end_width, _proud(hull)
    face, lamps = (1 - proud, 1 + proud), (max(top - 0.13, 0.55 * top), top - 0.025)
    lamp = block(hull, face, (0.55 * width, 0.96 * width), lamps).with_material(Material.LAMP)
    grille = block(hull, face, (-0.46 * width, 0.46 * width), (0.52 * top, top - 0.04))
    bumper = block(
        hull, (1 - 9 * proud, 1 + 2 * proud), _bumper_span(width), (0.02, 0.38 * top), 0.02
    )
    surround = block(hull, (1, 1 + proud / 2), (-width, width), (lamps[0] - 0.02, top - 0.015))
    trim = merge([surround, bumper]).coloured(TRIM)
    return merge([mirrored_pair(lamp), grille.coloured(UNDERSIDE), trim])


def closed_nose(hull: BodyHull) -> Mesh:
    """A front end with no grille, as an electric car has: a light bar, and a low intake."""
    top, width, proud = float(hull.deck(1)), hull.profile.end_width, _proud(hull)
    bar = block(
        hull, (1 - proud, 1 + proud), (-0.95 * width, 0.95 * width), (top - 0.06, top - 0.03)
    )
    surround = block(hull, (1, 1 + proud / 2), (-width, width), (top - 0.075, top - 0.015))
    intake = block(hull, (1 - proud, 1 + proud), (-0.6 * width, 0.6 * width), (0.03, 0.3 * top))
    return merge([bar.with_material(Material.LAMP), merge([surround, intake]).coloured(TRIM)])


def tail(hull: BodyHull) -> Mesh:
    """The rear end: tail and reversing lamps, number plate and bumper."""
    top, width, proud = float(hull.deck(0)), hull.profile.end_width, _proud(hull)
    face = (-proud, proud)
    lamp = block(hull, face, (0.45 * width, 0.96 * width), (0.74 * top, top - 0.025))
    plate = block(hull, face, (-0.26, 0.26), (0.55 * top, 0.73 * top)).coloured(PLATE)
    bumper = block(hull, (-2 * proud, 9 * proud), _bumper_span(width), (0.05, 0.42 * top), 0.02)
    surround = block(hull, (-proud / 2, 0), (-width, width), (0.74 * top - 0.015, top - 0.015))
    trim = merge([surround, bumper]).coloured(TRIM)
    reverse = block(hull, face, (0.24 * width, 0.42 * width), (0.77 * top, top - 0.04))
    lamps = merge([lamp.with_material(Material.SIGNAL), reverse.with_material(Material.BEACON)])
    return merge([mirrored_pair(lamps), plate, trim])


def rear_wing(hull: BodyHull) -> Mesh:
    """An aerofoil on two struts."""
    strut = block(hull, (0.035, 0.065), (0.45, 0.48), (0.6, 0.82)).coloured(TRIM)
    plate = block(hull, (0.0, 0.09), (0.88, 0.9), (0.78, 0.89))
    blade = block(hull, (0.005, 0.08), (-0.88, 0.88), (0.82, 0.85)).coloured(TRIM)
    return merge([mirrored_pair(merge([strut, plate])), blade])


def roll_cage(hull: BodyHull) -> Mesh:
    """Tubes over an open cockpit, with an engine and spot lamps."""
    radius = 0.02 * min(hull.size[1], 1.5 * hull.size[2])
    shares = [(0.04, 0.6, 0.38), (0.3, 0.68, 0.97), (0.54, 0.68, 0.97), (0.71, 0.85, 0.42)]
    joints = [hull.at(*share) for share in shares]
    tubes = [*itertools.pairwise(joints), (joints[1], hull.at(0.27, 0.86, 0.4))]
    tubes += [(joint, joint * (1, 0, 1)) for joint in joints[1:3]]
    lamp = block(hull, (0.545, 0.565), (0.12, 0.42), (0.91, 1.0)).with_material(Material.LAMP)
    frame = merge(rod(start, end, radius) for start, end in tubes).coloured(TRIM)
    return merge(
        [
            mirrored_pair(merge([frame, lamp])),
            block(hull, (0.3, 0.54), (-0.66, 0.66), (0.975, 1.0)),
            block(hull, (0.07, 0.24), (-0.4, 0.4), (0.38, 0.56), 0.03).coloured(STEEL),
        ]
    )


def desert_kit(hull: BodyHull) -> Mesh:
    """A bar over the bed, spare tires in it, roof lamps, a nudge bar, sills and a bonnet scoop."""
    tube = 0.018 * min(hull.size[1], 1.5 * hull.size[2])
    runs = [
        [(0.05, 0.72, 0.5), (0.33, 0.64, 0.97), (0.33, 0, 0.97)],
        [(0.33, 0.64, 0.97), (0.34, 0.8, 0.55)],
        [(0.97, 0.42, -0.03), (1.015, 0.42, 0.1), (1.01, 0.36, 0.42), (1.01, 0, 0.42)],
        [(0.33, 0.9, 0.03), (0.35, 1.04, -0.02), (0.66, 1.04, -0.02), (0.68, 0.9, 0.03)],
    ]
    pairs = (pair for run in runs for pair in itertools.pairwise(run))
    frame = [rod(hull.at(*start), hull.at(*end), tube) for start, end in pairs]
    frame.append(block(hull, (0.585, 0.608), (0, 0.62), (0.97, 1.06)))
    frame.append(block(hull, (0.78, 0.88), (0, 0.3), (0.5, 0.585), 0.015))
    radius = min(0.2 * hull.size[1], 0.09 * hull.size[0], 0.32 * hull.size[2])
    section = [(0.55, -0.3), (0.85, -0.36), (1, -0.24), (1, 0.24), (0.85, 0.36), (0.55, 0.3)]
    rim = lathe([(0, -0.15), (0.55, -0.3), (0.55, 0.3), (0, 0.15)], 12).coloured(STEEL)
    spare = merge([lathe(section, 12).coloured(TRIM), rim]).scaled(radius).turned((0, 1, 0), -0.6)
    lamps = [block(hull, (0.6, 0.611), (y, y + 0.16), (0.985, 1.045)) for y in (0.02, 0.22, 0.42)]
    side = merge(frame).coloured(TRIM), merge(lamps).with_material(Material.LAMP)
    return mirrored_pair(merge([*side, spare.moved(hull.at(0.17, 0.41, 0.56))]))


def axles(hull: BodyHull) -> list[Mesh]:
    """A link from the floor out to each wheel."""
    floor = hull.at(0.5, 0, 0.12)[2]
    return [
        rod((wheel.hub[0], 0, floor), wheel.hub, 0.14 * wheel.radius).coloured(TRIM)
        for wheel in hull.wheels
        if wheel.hub[1]
    ]


def planks(hull: BodyHull, along: Span, up: Span) -> Mesh:
    """A timber deck."""
    edges = np.linspace(-0.9, 0.9, 8)
    return merge(
        block(hull, along, out, up).coloured(TIMBER * (1 - 0.1 * (index % 2)))
        for index, out in enumerate(itertools.pairwise(edges))
    )


def flat_bed(hull: BodyHull, front: float) -> Mesh:
    """A lorry behind its cab: frame, tank, bed, low sides, headboard, exhaust and tail lamps."""
    tires = [(wheel.hub[2] + 1.2 * wheel.radius) / hull.size[2] + 0.5 for wheel in hull.wheels]
    bed = float(np.clip(max(tires, default=0), 0.24, 0.7))
    end = front - 0.025
    lamp = block(hull, (-0.004, 0.01), (0.55, 0.92), (bed - 0.075, bed - 0.015))
    reverse = block(hull, (-0.004, 0.01), (0.38, 0.52), (bed - 0.075, bed - 0.015))
    tank = block(hull, (front - 0.17, end - 0.02), (0.42, 0.9), (0.02, 0.8 * bed), 0.05)
    foot, mouth = (hull.at(front - 0.01, 0.78, up) for up in (bed, 1))
    side = [
        block(hull, (0.01, front), (0.25, 0.42), (0.02, bed)).coloured(TRIM),
        block(hull, (0, end), (0.93, 1), (bed + 0.05, bed + 0.15)),
        tank.coloured(STEEL),
        rod(foot, mouth, 0.028 * hull.size[1]).coloured(STEEL),
        lamp.with_material(Material.SIGNAL),
        reverse.with_material(Material.BEACON),
    ]
    return merge(
        [
            mirrored_pair(merge(side)),
            block(hull, (0, end), (-1, 1), (bed, bed + 0.05)).coloured(TRIM),
            block(hull, (0, 0.02), (-0.96, 0.96), (bed - 0.09, bed)).coloured(TRIM),
            block(hull, (end - 0.012, end), (-0.93, 0.93), (bed + 0.05, 0.82)),
            planks(hull, (0.005, end - 0.012), (bed + 0.05, bed + 0.06)),
        ]
    )


def _proud(hull: BodyHull) -> float:
    """How far a fitting stands off the body, as a share of the length."""
    return 0.007 * hull.size[1] / hull.size[0]


def _bumper_span(width: float) -> Span:
    """A bumper's extent across the body: a little past both corners."""
    return -width - 0.07, width + 0.07
