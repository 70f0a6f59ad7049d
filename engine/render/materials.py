"""Materials, which tell the shader how to colour a vertex."""

from enum import IntEnum

Colour = tuple[float, float, float]
"""Red, green and blue as a screen shows them, 0 to 1."""


class Material(IntEnum):
    """How a vertex is shaded. Those from `PLAIN` on are ground, with the detail texture."""

    FIXED = 0  # the vertex's own colour, matt
    PAINT = 1  # the instance's colour times the vertex's, glossy
    GLASS = 2  # mirrors the sky
    LAMP = 3  # glows by the instance's `lamp`
    SIGNAL = 4  # glows by the instance's `signal`
    BEACON = 5  # glows by the instance's `beacon`
    SMOKE = 6  # thins out toward its outline, when translucent
    FLAME = 7  # gives off its own colour, and thins out a little
    BACKLIT = 8  # matt, and gives off its own colour after dark
    WINDOWS = 9  # matt; after dark, its texture's blue parts glow in some of its repeats
    PANE = 10  # glass; after dark some glow, by a number in the first of their markings
    PLAIN = 11
    ASPHALT = 12
    DIRT = 13
    GRASS = 14
    SAND = 15
    ICE = 16
    ROAD = 17  # asphalt with edge lines and a dashed centre line, on a ribbon
    KERB = 18  # blocks of the vertex's colour and white, on a ribbon


NATURAL_COLOURS: dict[Material, Colour] = {
    Material.FIXED: (0.7, 0.7, 0.7),
    Material.PAINT: (1.0, 1.0, 1.0),
    Material.GLASS: (0.09, 0.14, 0.19),
    Material.LAMP: (1.0, 0.96, 0.82),
    Material.SIGNAL: (0.8, 0.05, 0.04),
    Material.BEACON: (0.8, 0.8, 0.78),
    Material.SMOKE: (0.9, 0.9, 0.9),
    Material.FLAME: (1.0, 0.5, 0.12),
    Material.BACKLIT: (1.0, 1.0, 1.0),
    Material.WINDOWS: (1.0, 1.0, 1.0),
    Material.PANE: (0.2, 0.28, 0.36),
    Material.PLAIN: (0.62, 0.63, 0.64),
    Material.ASPHALT: (0.31, 0.32, 0.34),
    Material.DIRT: (0.53, 0.39, 0.26),
    Material.GRASS: (0.40, 0.57, 0.27),
    Material.SAND: (0.87, 0.77, 0.54),
    Material.ICE: (0.72, 0.86, 0.94),
    Material.ROAD: (0.29, 0.30, 0.32),
    Material.KERB: (0.82, 0.16, 0.14),
}
