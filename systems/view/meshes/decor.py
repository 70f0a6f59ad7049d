"""The mesh of each `Ornament`. It stands on the origin, and takes an instance's colour."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from jounce.components.scenery.ornaments import USUAL
from jounce.components.view import Ornament
from jounce.engine.render.meshes.mesh import Mesh
from jounce.systems.view.meshes.ornaments import houses, landmarks, nature, racing, street, works

_BUILDERS: dict[Ornament, Callable[[], Mesh]] = {
    Ornament.PINE: nature.pine,
    Ornament.OAK: nature.oak,
    Ornament.ROCK: nature.rock,
    Ornament.MOUNTAIN: nature.mountain,
    Ornament.GANTRY: racing.gantry,
    Ornament.GRANDSTAND: racing.grandstand,
    Ornament.CONE: street.cone,
    Ornament.CRATE: street.crate,
    Ornament.CYPRESS: nature.cypress,
    Ornament.PALM: nature.palm,
    Ornament.BUSH: nature.bush,
    Ornament.COTTAGE: houses.cottage,
    Ornament.HOUSE: houses.house,
    Ornament.TOWNHOUSE: houses.townhouse,
    Ornament.SHOP: houses.shop,
    Ornament.CHURCH: landmarks.church,
    Ornament.LIGHTHOUSE: landmarks.lighthouse,
    Ornament.WINDMILL: landmarks.windmill,
    Ornament.HANGAR: works.hangar,
    Ornament.CONTROL_TOWER: landmarks.control_tower,
    Ornament.GARAGE: racing.garage,
    Ornament.FRAME: works.frame,
    Ornament.CRANE: landmarks.crane,
    Ornament.CONTAINER: works.container,
    Ornament.ARCH: landmarks.arch,
    Ornament.LAMP_POST: street.lamp_post,
    Ornament.FENCE: street.fence,
    Ornament.BARRIER: racing.barrier,
    Ornament.GUARD_RAIL: street.guard_rail,
    Ornament.BENCH: street.bench,
    Ornament.STALL: street.stall,
    Ornament.FOUNTAIN: street.fountain,
    Ornament.PARASOL: street.parasol,
    Ornament.FLAG: street.flag,
    Ornament.WINDSOCK: works.windsock,
    Ornament.YACHT: works.yacht,
    Ornament.TRAWLER: works.trawler,
    Ornament.CLOUD: nature.cloud,
    Ornament.BLOCK: works.plain_block,
    Ornament.MARKING: works.marking,
    Ornament.HELIPAD: works.helipad,
    Ornament.BOLLARD: street.bollard,
    Ornament.FLOWERS: nature.flowers,
    Ornament.BUOY: works.buoy,
}


def ornament_mesh(shape: Ornament) -> Mesh:
    """An ornament's mesh, scaled to a unit box, so that an instance's scale is its size."""
    mesh, size = _BUILDERS[shape](), USUAL[shape].size
    shrink = np.reciprocal(size, dtype=float)
    lods = tuple((each.scaled(shrink), error / max(size)) for each, error in mesh.lods)
    return replace(mesh.scaled(shrink), lods=lods)
