"""The meshes of wings and propellers."""

import math

import numpy as np

from jounce.engine.render.meshes.mesh import Mesh, merge
from jounce.engine.render.meshes.shapes import lathe, solid
from jounce.systems.view.meshes.palette import STEEL

TAPER = 0.16  # By which the chord is more than the mean at the root, and less at the tips.
HINGE = -0.45  # Chords ahead of the aerodynamic centre.
# Sections, as (chords ahead, chords up), anticlockwise about the span.
_NOSE = ((0.05, 0.055), (0.2, 0.035), (0.25, 0.0), (0.2, -0.025), (0.05, -0.04))
_BRONZE, _BLADE, _TIP = (0.72, 0.52, 0.25), (0.16, 0.17, 0.19), (0.95, 0.8, 0.2)


def half_wing(chord: float, length: float, has_flap: bool) -> Mesh:
    """The left half of a wing, from its root. Its hinge line is straight, along Y."""
    end, thickness = (HINGE, 0.022) if has_flap else (-0.75, 0.003)
    section = np.array([(end, thickness), *_NOSE, (end, -thickness)])
    return _panel(section - (HINGE, 0), chord, length).moved((HINGE * chord, 0, 0))


def half_flap(chord: float, length: float) -> Mesh:
    """The flap of `half_wing`, about its hinge line."""
    section = np.array([(-0.3, 0.003), (0, 0.022), (0, -0.022), (-0.3, -0.003)])
    return _panel(section, chord, length)


def propeller_blades(solidity: float, pitch: float, marine: bool) -> Mesh:
    """A right-handed propeller of radius 1 that pushes along Z. `pitch` is in radii."""
    count = 3 if marine else min(max(round(solidity / 0.05), 2), 6)
    width, rings = solidity * math.pi / count / 0.75, []
    for radius, share in ((0.08, 0.35), (0.35, 0.85), (0.65, 1.0), (0.88, 0.8), (1.0, 0.35)):
        angle = math.atan2(pitch, math.tau * radius)
        along = np.array([0, math.cos(angle), math.sin(angle)]) * (width * share / 2)
        across = np.array([0, -math.sin(angle), math.cos(angle)]) * 0.012
        rings.append(np.array([along, across, -along, -across]) + np.array([radius, 0, 0]))
    blade = solid(rings[:4]).coloured(_BRONZE if marine else _BLADE)
    blade = merge([blade, solid(rings[3:]).coloured(_BRONZE if marine else _TIP)])
    hub = 0.2 if marine else 0.15
    spinner = lathe([(0, -hub / 2), (hub, -hub / 2), (0.85 * hub, hub), (0, 2.3 * hub)], 10)
    blades = (blade.turned((0, 0, 1), math.tau * index / count) for index in range(count))
    return merge([*blades, spinner.coloured(_BRONZE if marine else STEEL)])


def _panel(section: np.ndarray, chord: float, length: float) -> Mesh:
    stations = ((0.0, 1 + TAPER), (0.96, 1 - TAPER), (1.0, 0.6))
    return solid(
        [
            [(x * chord * size, length * out, z * chord * size) for x, z in section]
            for out, size in stations
        ]
    )
