"""A wheel's angles, and its path as curves over travel."""

from jounce.components.wheels.hub_path import HubPath
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.curve import Curve
from jounce.engine.ecs.records.fields import param

_NONE = ((0.0, 0.0),)


def _angle(doc: str) -> float:
    angle: float = param(0.0, unit="rad", at_least=-0.8, at_most=0.8, doc=doc)
    return angle


def _angle_curve(doc: str) -> Curve:
    curve: Curve = param(
        _NONE, unit=("m", "rad"), at_least=-0.8, at_most=0.8, doc=doc, otherwise="0 throughout"
    )
    return curve


def _length_curve(doc: str) -> Curve:
    curve: Curve = param(_NONE, unit=("m", "m"), doc=doc, otherwise="0 throughout")
    return curve


class Alignment(Component):
    """A wheel's camber, toe and steering axis, and how they change with travel.

    Both sides take the same figures. Beside a linkage, the hardpoints give the steering axis and
    the roll centre, and the curves add to the linkage's own.
    """

    requires = (HubPath,)
    alternatives = (("roll_center",), ("half_track_curve",))

    camber: float = _angle("Camber at rest; negative is top in.")
    toe: float = _angle("Toe of each wheel at rest; positive is in.")
    caster: float = _angle("How far the top of the steering axis leans back.")
    kingpin: float = _angle("How far the top of the steering axis leans in.")
    trail: float = param(
        0.0,
        unit="m",
        doc="How far ahead of the contact patch the steering axis meets the road.",
        otherwise="radius × tan `caster`; with no `caster` either, `Steering.trail`",
    )
    scrub_radius: float = param(
        0.0, unit="m", doc="How far inboard of the contact patch the steering axis meets the road."
    )
    roll_center: float = param(
        0.0,
        unit="m",
        doc="The roll centre's height above the road.",
        otherwise="what the curves give; the hub then rises straight",
    )
    camber_curve: Curve = _angle_curve("Added camber, over travel.")
    toe_curve: Curve = _angle_curve("Added toe, over travel: bump steer.")
    caster_curve: Curve = _angle_curve("Added caster, over travel.")
    half_track_curve: Curve = _length_curve("The contact patch's outward shift, over travel.")
    wheelbase_curve: Curve = _length_curve("The hub's forward shift, over travel.")
