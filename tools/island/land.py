"""The island's heights: a coast and hills, graded to fit its roads and its level places."""

import numpy as np

from island.lines import Line, rounded

CELL, LOWEST, RANGE = 5.0, -8.0, 262.14  # m, as in the level. Its picture then counts in 4 mm.
GRID = np.arange(-660, 661, CELL) + 1j * np.arange(-580, 581, CELL)[:, None]
SHOULDER = 5.5  # m that are level beside a road: over a cell, so that no slope reaches under it.

COAST = rounded(
    [
        (-125, -372),
        (-110, -340),
        (0, -338),
        (130, -340),
        (165, -362),
        (180, -420),
        (205, -478),
        (270, -482),
        (310, -420),
        (365, -375),
        (395, -290),
        (480, -250),
        (490, -140),
        (585, -80),
        (590, 60),
        (520, 150),
        (470, 270),
        (370, 350),
        (250, 365),
        (170, 440),
        (40, 490),
        (-90, 460),
        (-150, 400),
        (-160, 300),
        (-178, 225),
        (-198, 300),
        (-215, 385),
        (-300, 400),
        (-390, 345),
        (-430, 295),
        (-520, 300),
        (-535, 150),
        (-515, 20),
        (-540, -130),
        (-525, -295),
        (-420, -305),
        (-365, -370),
        (-300, -402),
        (-235, -398),
        (-165, -402),
    ]
)
# The place, the height and the radius of each.
HILLS = [
    (-5 + 385j, 100, 105),
    (-15 + 402j, 100, 48),
    (62 + 385j, 72, 36),
    (60 + 270j, 42, 135),
    (-95 + 265j, 36, 80),
    (-285 + 330j, 56, 85),
    (-275 + 245j, 24, 60),
    (195 + 310j, 40, 85),
    (345 + 255j, 30, 85),
    (-215 - 225j, 15, 55),
    (300 - 320j, 20, 60),
    (250 - 440j, 12, 55),
    (400 + 30j, 7, 45),
]
ISLETS = [
    (-40 - 545j, 13, 20),
    (470 - 400j, 24, 34),
    (525 - 350j, 13, 18),
    (-470 - 440j, 19, 30),
    (-440 + 450j, 30, 32),
]
# The heights of roads, at places along them. Between two, the gradient is even.
PROFILES = {
    "beach_track": {-215 - 334j: 3.2, -215 - 356j: 1.4},
    "paddock_drive": {229 - 60j: 10, 245 - 60j: 8},
    "coast_road": {
        140 - 255j: 6.25,
        160 - 255j: 6.25,
        215 - 170j: 10,
        -110 + 78j: 10,
        -235 + 46j: 11,
        -300: 11,
        -335 - 120j: 6,
        -330 - 230j: 6,
        -255 - 318j: 4,
        -170 - 325j: 2.5,
    },
    "park_road": {-40: 10},
    "headland_road": {239 - 435j: 17, 232 - 425j: 16.6, 170 - 326j: 2.5},
    "mountain_road": {151 + 98j: 10, 10 + 324j: 70, -45 + 324j: 70, -122 + 312j: 60},
    "gorge_road": {-240 + 312j: 60, -292 + 47j: 11},
    "track": {
        322 - 197j: 8,
        400 - 205j: 7,
        424 - 131j: 8,
        515 - 39j: 13,
        521 + 50j: 13,
        360 + 136j: 8,
    },
}
# The level places: west, south, east and north edges, and the height.
PADS = [
    (-290, -345, -195, -345, 2.2),
    (-255, -140, 195, 45, 10),
    (240, -150, 350, 90, 8),
    (-495, -275, -445, 275, 6),
    (-450, -225, -350, -75, 6),
    (-50, 295, 10, 345, 70),
    (-65, 245, -20, 275, 46),  # Below the lookout, which then sees the hairpins.
    (-235, -375, -220, -360, 1.3),
    (230, -452, 255, -432, 17),
]


def heights(roads):
    """The height at each point of `GRID`, given each road's `Line` by name."""
    natural = _natural()
    wanted = np.full(GRID.shape, np.nan)
    for west, south, east, north, height in PADS:
        wanted[_within(west, south, east, north)] = height
    for name, profile in PROFILES.items():
        gap, along = roads[name].nearest(GRID)
        near = gap < roads[name].width / 2 + SHOULDER * (2 if name == "track" else 1)
        wanted[near] = _profile(roads[name], profile, along[near])
    town = _within(-160, -335, 155, -160)
    wanted[town] = np.interp(GRID.imag[town], (-310, -200), (2.5, 10))
    wanted[_within(-110, -440, 130, -345)] = -5.0  # The harbour, from under its quay.
    wanted[_within(-220, 290, -140, 335)] -= 1.5  # Under the bridge.
    wanted[_within(-215, 290, -145, 335)] = np.nan
    return np.clip(natural + _spread(wanted - natural), LOWEST, LOWEST + RANGE)


def height_at(grid, points):
    """The height of the land between the points of the grid, on its triangles."""
    cells = (np.asarray(points) - GRID[0, 0]) / CELL
    (i, u), (j, v) = (np.divmod(each, 1) for each in (cells.real, cells.imag))
    i, j = i.astype(int), j.astype(int)
    low, side, high = grid[j, i], grid[j + (u <= v), i + (u > v)], grid[j + 1, i + 1]
    return low + (side - low) * np.maximum(u, v) + (high - side) * np.minimum(u, v)


def rough_ground():
    """Mounds and ruts for the building site, from 0 to 1. They die out toward the rim."""
    points = np.arange(-27, 28, 1.5) + 1j * np.arange(-48, 49, 1.5)[:, None]
    rim = smoothstep(1, 0.6, np.hypot(points.real / 27, points.imag / 48))
    lumps = rim * (0.45 + 0.2 * noise(points, 22, 1) + 0.05 * noise(points, 7, 2)).clip(0.1)
    return lumps / lumps.max()


def noise(points, wavelength, seed):
    """A sum of waves of about one length, whose standard deviation is 1."""
    random = np.random.default_rng(seed)
    ways = np.exp(1j * np.pi * (np.arange(9) + random.random(9)) / 9) * random.uniform(0.6, 1.5, 9)
    phases = (np.asarray(points)[..., None] * ways).real * 2 * np.pi / wavelength
    return np.sin(phases + random.uniform(0, 2 * np.pi, 9)).sum(axis=-1) / 4.5**0.5


def smoothstep(start, end, value):
    share = np.clip((value - start) / (end - start), 0, 1)
    return share * share * (3 - 2 * share)


def _natural():
    """The land as it was before anybody built on it."""
    inland = COAST.nearest(GRID)[0] * np.where(COAST.encloses(GRID), 1, -1)
    inland += 3.5 * noise(GRID, 70, 3)
    hills = _mounds(HILLS)
    crags = 1 - abs(noise(GRID, 130, 4)) + 0.35 * noise(GRID, 45, 5) + 0.16 * noise(GRID, 17, 6)
    land = (
        8.5
        + 0.9 * noise(GRID, 110, 7)
        + hills
        + crags * np.interp(hills, (0, 64, 110, 150), (0, 7, 8, 15))
    )
    # Low land meets the sea in a beach, and high land in a cliff.
    beach = np.interp(inland, (-75, -25, 0, 40, 75), (LOWEST, -2.5, 0, 2.2, 12))
    cliff = np.interp(inland, (-45, -8, 0, 30), (LOWEST, -3, 0, 1)) * np.where(inland > 0, land, 1)
    sandy = smoothstep(190, 130, abs(GRID + 250 + 400j)) + smoothstep(
        150, 90, abs(GRID - 470 + 220j)
    )
    shore = np.minimum(land, cliff + sandy * (beach - cliff))
    islets = _mounds(ISLETS) * (1 + 0.15 * noise(GRID, 22, 8))
    return np.maximum(shore, LOWEST + islets + 4 * np.tanh(islets))


def _mounds(mounds):
    """Bell-shaped hills. Where they overlap, the sum is less than their heights."""
    bells = [height * np.exp(-((abs(GRID - at) / radius) ** 2)) for at, height, radius in mounds]
    return np.linalg.norm(bells, 1.5, axis=0)


def _profile(road: Line, profile, along):
    """A road's heights, with each change of gradient eased over 24 m."""
    places = road.nearest(np.array(list(profile), complex))[1]
    eased = along[:, None] + np.linspace(-12, 12, 13)
    return np.interp(eased, places, list(profile.values())).mean(axis=1)


def _within(west, south, east, north):
    return (west <= GRID.real) & (GRID.real <= east) & (south <= GRID.imag) & (GRID.imag <= north)


def _spread(changes):
    """Changes of height where they are given, and elsewhere a membrane that fades from those."""
    is_given = ~np.isnan(changes)
    spread = np.nan_to_num(changes)
    for _ in range(300):
        around = sum(np.roll(spread, way, axis) for way in (1, -1) for axis in (0, 1))
        spread = np.where(is_given, changes, 0.975 * around / 4)
    return spread
