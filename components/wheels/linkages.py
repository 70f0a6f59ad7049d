"""Suspension linkages. Each hardpoint is measured from the left hub at rest, in the body's axes."""

import math

from jounce.components.wheels.hub_path import HubPath
from jounce.components.wheels.spring_damper import SpringDamper
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import param
from jounce.engine.math import ZERO, Vec3

TYPICAL_RADIUS = 0.33  # m, of the wheel for which the default hardpoints are drawn.
FARTHEST_JOINT = 1.5  # Of the radius. With no joint this near the hub, the origin was mistaken.

Link = tuple[Vec3, Vec3]
"""A link's point on the chassis, and its point on the hub's carrier."""


def rack_travel(inner: Vec3, outer: Vec3, now: Vec3) -> float:
    """How far along Y a tie rod's inner end has moved, for its outer end to be where it now is.

    It is NaN if the rod is too short.
    """
    at_rest, span = outer - inner, now - inner
    square = at_rest.dot(at_rest) - span.x * span.x - span.z * span.z
    return span.y - math.copysign(math.sqrt(square), at_rest.y) if square >= 0.0 else math.nan


def _hardpoint(x: float, y: float, z: float, doc: str) -> Vec3:
    point: Vec3 = param(Vec3(x, y, z), unit="m", doc=doc, otherwise="a car's, sized to the wheel")
    return point


class DoubleWishbone(Component):
    """Two wishbones and a tie rod. Each point is measured from the left hub at rest."""

    requires = (HubPath,)

    upper_front: Vec3 = _hardpoint(0.12, -0.4, 0.14, "The upper arm's front pivot.")
    upper_rear: Vec3 = _hardpoint(-0.14, -0.4, 0.13, "The upper arm's rear pivot.")
    upper_outer: Vec3 = _hardpoint(-0.015, -0.1, 0.16, "The upper ball joint.")
    lower_front: Vec3 = _hardpoint(0.16, -0.48, -0.13, "The lower arm's front pivot.")
    lower_rear: Vec3 = _hardpoint(-0.2, -0.48, -0.13, "The lower arm's rear pivot.")
    lower_outer: Vec3 = _hardpoint(0.01, -0.06, -0.13, "The lower ball joint.")
    tie_inner: Vec3 = _hardpoint(0.14, -0.46, -0.068, "The tie rod's end on the rack or chassis.")
    tie_outer: Vec3 = _hardpoint(0.14, -0.07, -0.06, "The tie rod's end on the steering arm.")

    def links(self) -> tuple[Link, ...]:
        """Its links, with the tie rod last."""
        return (
            (self.upper_front, self.upper_outer),
            (self.upper_rear, self.upper_outer),
            (self.lower_front, self.lower_outer),
            (self.lower_rear, self.lower_outer),
            (self.tie_inner, self.tie_outer),
        )


class MacPherson(Component):
    """A strut, a lower arm and a tie rod. Each point is measured from the left hub at rest."""

    requires = (HubPath,)

    strut_top: Vec3 = _hardpoint(-0.04, -0.2, 0.55, "The strut's mount on the chassis.")
    strut_bottom: Vec3 = _hardpoint(0.0, -0.13, 0.1, "Where the strut is fixed to the carrier.")
    lower_front: Vec3 = _hardpoint(0.16, -0.48, -0.11, "The lower arm's front pivot.")
    lower_rear: Vec3 = _hardpoint(-0.2, -0.48, -0.11, "The lower arm's rear pivot.")
    lower_outer: Vec3 = _hardpoint(0.01, -0.06, -0.13, "The lower ball joint.")
    tie_inner: Vec3 = _hardpoint(0.14, -0.53, -0.047, "The tie rod's end on the rack or chassis.")
    tie_outer: Vec3 = _hardpoint(0.14, -0.07, -0.06, "The tie rod's end on the steering arm.")

    def links(self) -> tuple[Link, ...]:
        """Its links apart from the strut, with the tie rod last."""
        return (
            (self.lower_front, self.lower_outer),
            (self.lower_rear, self.lower_outer),
            (self.tie_inner, self.tie_outer),
        )


class MultiLink(Component):
    """Five links, of which the tie rod steers. Each point is measured from the left hub at rest."""

    requires = (HubPath,)

    upper_front_inner: Vec3 = _hardpoint(0.12, -0.4, 0.14, "The first link, on the chassis.")
    upper_front_outer: Vec3 = _hardpoint(0.0, -0.13, 0.158, "The first link, on the carrier.")
    upper_rear_inner: Vec3 = _hardpoint(-0.14, -0.4, 0.13, "The second link, on the chassis.")
    upper_rear_outer: Vec3 = _hardpoint(-0.028, -0.13, 0.157, "The second link, on the carrier.")
    lower_front_inner: Vec3 = _hardpoint(0.16, -0.48, -0.13, "The third link, on the chassis.")
    lower_front_outer: Vec3 = _hardpoint(0.02, -0.09, -0.13, "The third link, on the carrier.")
    lower_rear_inner: Vec3 = _hardpoint(-0.2, -0.48, -0.13, "The fourth link, on the chassis.")
    lower_rear_outer: Vec3 = _hardpoint(-0.005, -0.09, -0.13, "The fourth link, on the carrier.")
    tie_inner: Vec3 = _hardpoint(0.14, -0.44, -0.067, "The tie rod's end on the rack or chassis.")
    tie_outer: Vec3 = _hardpoint(0.14, -0.07, -0.06, "The tie rod's end on the steering arm.")

    def links(self) -> tuple[Link, ...]:
        """Its links, with the tie rod last."""
        return (
            (self.upper_front_inner, self.upper_front_outer),
            (self.upper_rear_inner, self.upper_rear_outer),
            (self.lower_front_inner, self.lower_front_outer),
            (self.lower_rear_inner, self.lower_rear_outer),
            (self.tie_inner, self.tie_outer),
        )


Linkage = DoubleWishbone | MacPherson | MultiLink
"""An independent suspension, which is given by its hardpoints."""


class SolidAxle(Component):
    """A beam from a wheel to the one across from it, so that the two share bounce and roll.

    Each `Wheel.mass` includes half of the beam's.
    """

    requires = (HubPath, SpringDamper)

    roll_center: float = param(
        0.33,
        unit="m",
        doc="Height above the road of what locates the axle sideways, such as a Panhard rod.",
        otherwise="that of the hubs",
    )
    pivot: Vec3 = param(
        ZERO,
        unit="m",
        doc="From the left hub, the point about which it swings in side view; Y is only drawn. "
        "At [0, 0, 0] there is none, and it rises straight.",
    )
    spring_track: float = param(
        1.2,
        unit="m",
        above=0,
        doc="The distance between its two springs, and between its dampers.",
        otherwise="that between the wheels",
    )
    roll_steer: float = param(
        0.0,
        at_least=-1,
        at_most=1,
        doc="Its steer for each unit of roll; positive turns it toward the inside of a bend.",
    )
