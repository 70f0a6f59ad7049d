"""The built-in body of what has a `PlaningHull`: an open runabout, and its outboards."""

from itertools import pairwise

import numpy as np

from jounce.engine.geometry.vee_hull import stations
from jounce.engine.math import Vec3
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes.mesh import Mesh, merge, mirrored_pair
from jounce.engine.render.meshes.shapes import bevelled_box, box, extrude, loft, quads, rod
from jounce.systems.view.meshes.palette import STEEL, TRIM

WHITE, TEAK = (0.93, 0.93, 0.9), (0.62, 0.45, 0.28)
COCKPIT = 0.08, 0.56  # From the transom, in lengths.


def runabout(size: Vec3, rise: float) -> Mesh:
    """A boat in the shape that collides, whose chines are `rise` above its keel."""
    keel, chine, gunwale = np.array(stations(size, rise)).swapaxes(0, 1)
    (length, beam, height), top = size, size.z / 2
    stripe = chine + 0.72 * (gunwale - chine)
    edge, crown = gunwale * (1, 0.8, 1) + (0, 0, 0.04 * height), gunwale * (1, 0, 1)
    crown[:-1, 2] += 0.1 * height
    aft, fore = (np.array(COCKPIT) - 0.5) * length
    side, rim, sole = 0.4 * beam, top + 0.04 * height, top - 0.38 * height
    dash = np.array([(fore, side, rim), (fore, 0, crown[1, 2])])
    well = np.array([(fore, 0, 0), (fore, side, 0), (aft, side, 0), (aft, 0, 0)])
    stern = np.array([keel[0], chine[0], gunwale[0], edge[0]])
    # Only its front is drawn, so that the driver sees through it.
    base = np.array([(0.64, 0, 0.09), (0.62, 0.3, 0.05), (0.55, 0.41, 0.04), (0.4, 0.43, 0.02)])
    frame = np.array([(0.58, 0, 0.42), (0.56, 0.27, 0.42), (0.51, 0.38, 0.38), (0.4, 0.43, 0.06)])
    base, frame = ((each + np.array([-0.5, 0, 0.5])) * size for each in (base, frame))
    half = [
        loft([chine, keel]).coloured(WHITE),
        loft([stripe, chine]),
        loft([gunwale, stripe]).coloured(WHITE),
        loft([edge, gunwale]).coloured(WHITE),
        loft([np.vstack([dash[1], crown[1:]]), np.vstack([dash[0], edge[1:]])]).coloured(WHITE),
        loft([stern * (1, 0, 1), stern]),
        quads([edge[0] * (1, 0, 1), (aft, 0, rim), (aft, side, rim), edge[0]]).coloured(TEAK),
        loft([well + np.array([0, 0, rim]), well + np.array([0, 0, sole])]).coloured(WHITE),
        quads([dash[1], dash[0], (fore, 0, rim), dash[1]]).coloured(TRIM),
        quads(well + np.array([0, 0, sole])).coloured(TEAK),
        loft([base, frame]).with_material(Material.GLASS),
        *(rod(a, b, 0.008 * beam, 4).coloured(STEEL) for a, b in pairwise(frame)),
        *(rod(a, b, 0.012 * beam, 4).coloured(TRIM) for a, b in pairwise(gunwale)),
    ]
    bench = bevelled_box((0.09 * length, 2 * side, 0.3 * height), 0.04 * height)
    lamp = box(np.array([0.012, 0.05, 0.04]) * size).with_material(Material.LAMP)
    return merge(
        [
            mirrored_pair(merge(half)),
            bench.moved((aft + 0.045 * length, 0, sole + 0.15 * height)),
            lamp.moved((0.45 * length, 0, top + 0.11 * height)),
        ]
    )


def outboard() -> Mesh:
    """An outboard motor whose screw is at the origin, 1 m across, and pushes toward X."""
    cowling = bevelled_box((1.7, 1.2, 1.3), 0.3).moved((0.2, 0, 3.9))
    band = bevelled_box((1.74, 1.24, 0.2), 0.09).moved((0.2, 0, 3.65))
    leg = extrude([(0.2, 0), (0.5, 0.13), (0.95, 0), (0.5, -0.13)], 3.9).moved((0, 0, 1.35))
    plate = box((1.3, 0.6, 0.05)).moved((0.2, 0, 0.65))
    gearcase = rod((0.1, 0, 0), (1.05, 0, 0), 0.17, 6)
    return merge([merge([cowling, leg, plate, gearcase]).coloured(TRIM), band])
