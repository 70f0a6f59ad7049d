"""Floating and planing."""

from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import derived, output, param
from jounce.engine.math import Vec3
from jounce.engine.physics.body import Body
from jounce.engine.physics.collider import Collider

DAMPING = 0.1
DRAG = 1.05


class Buoyancy(Component):
    """Makes a body watertight, and those jointed below it: their colliders displace `Water`.

    A plain `Body` is so already, with these defaults. A vehicle without it floods, and sinks.
    """

    requires = (Body,)

    sealed: float = param(
        1.0, at_least=0, at_most=1, doc="The share of the colliders' volume that keeps water out."
    )
    damping: float = param(
        DAMPING, at_least=0, at_most=5, doc="Damping ratio of heave, by the waves that it makes."
    )
    drag: float = param(
        DRAG, at_least=0, at_most=10, doc="Drag coefficient of a face that meets the water square."
    )
    displacement: float = output(
        0.0, unit="m³", doc="The volume of its colliders that is under water.", instead="sealed"
    )
    force: Vec3 = output(
        unit="N",
        doc="The water's pressure and friction on it, in the world's axes.",
        instead="sealed",
    )


class PlaningHull(Component):
    """A vee bottom, which lifts as it gathers speed. Its bow is toward its entity's X.

    It carves the `box` of the `Collider` beside it into a boat, unless that is given a `hull`.
    """

    requires = (Collider,)
    _requires_above = (Buoyancy,)

    deadrise: float = param(
        "18 deg",
        unit="rad",
        at_least=0,
        at_most=0.8,
        doc="The slope of each side of the bottom, from keel to chine.",
        otherwise="that of the collider's `hull`; or else 18°, if its box is deep enough",
    )
    beam: float = derived(2.0, unit="m", doc="From chine to chine.", instead="Collider.box")
    length: float = derived(6.0, unit="m", doc="From transom to bow.", instead="Collider.box")
    transom: Vec3 = derived(unit="m")  # The keel's after end, from the collider's centre.
    force: Vec3 = output(
        unit="N", doc="What it adds to `Buoyancy.force`, in the world's axes.", instead="deadrise"
    )
