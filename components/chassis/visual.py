"""Shapes that are only drawn, from which a vehicle's looks are composed."""

from enum import IntEnum

from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import param
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.geometry.hull import Hull
from jounce.engine.math import ZERO, Vec3
from jounce.engine.physics.surface import Color

_LARGEST = 1e5


class Finish(IntEnum):
    """How a `Visual` takes the light. The three lamps glow as a built-in body's do."""

    PAINT = 0
    TRIM = 1
    STEEL = 2
    GLASS = 3
    HEADLIGHT = 4
    BRAKE_LIGHT = 5
    REVERSE_LIGHT = 6


class Visual(Component):
    """A shape that is drawn, in place of its entity's `Collider`. It has no mass or solidity."""

    requires = (Mount,)
    alternatives = (("box", "bevel"), ("sphere",), ("cylinder",), ("rod", "radius"), ("hull",))

    box: Vec3 = param((1, 1, 1), unit="m", above=0, at_most=_LARGEST, doc="Full extents.")
    bevel: float = param(0.0, unit="m", at_least=0, doc="How far a box's edges are cut back.")
    sphere: float = param(0.5, unit="m", above=0, at_most=_LARGEST, doc="Radius.")
    cylinder: tuple[float, ...] = param(
        (0.5, 1),
        unit="m",
        at_least=0,
        at_most=_LARGEST,
        doc="[radius, length], along its Z. A third number is the radius at the top.",
    )
    rod: Vec3 = param(
        (1, 0, 0), unit="m", mirrors=True, doc="Where a round bar from its origin ends."
    )
    radius: float = param(0.02, unit="m", above=0, at_most=_LARGEST, doc="The radius of a `rod`.")
    hull: Hull = param(
        Hull(),
        unit="m",
        mirrors=True,
        doc="The convex hull of a list of [x, y, z], or of a glTF, GLB or OBJ file.",
    )
    offset: Vec3 = param(ZERO, unit="m", mirrors=True, doc="Position from its entity's origin.")
    symmetric: bool = param(False, doc="Also draws its mirror image, across its body's middle.")
    finish: Finish = param(Finish.PAINT, doc="Its material.")
    color: Color = param(
        "#b9b4a8", doc="Its colour.", otherwise="its finish's; for `paint`, that of `Bodywork`"
    )
