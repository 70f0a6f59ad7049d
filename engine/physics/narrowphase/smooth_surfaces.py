"""Moves a body's contacts from the facets of a smooth mesh, such as a road, onto its surface."""

from __future__ import annotations

from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.physics.body import Body
from jounce.engine.physics.collider import Collider
from jounce.engine.physics.narrowphase.contact import Contact
from jounce.engine.physics.narrowphase.triangles import PIECE

_FACE = 0.99  # A contact within this cosine of a facet's normal is with its face, not its rim.
_UPRIGHT = 0.9  # The cosine within which a vehicle stands on a surface.
_DIP = 0.02  # Of the height of a vehicle's origin: the least rise of the road that is a dip.


def refine(contact: Contact, body: Body, other: Collider) -> None:
    """Give a contact the normal and the gap of the smooth surface, if its collider has one.

    A vehicle's box has square ends, where a real body curves up to clear a dip. So while it is on
    its wheels, a contact where the road has risen from under its middle, by ½·arm·Δnormal, is only
    a graze: it carries its load, and has no friction.
    """
    index = contact.feature // PIECE - 1
    if not 0 <= index < len(other.mesh.normals):
        return
    facet = other.mesh.all[index].normal
    if facet.dot(contact.normal) < _FACE:
        return
    foot = contact.point - other.center - contact.normal * contact.gap
    point, contact.normal = other.mesh.smooth_at(index, foot)
    contact.gap -= (point - foot).dot(facet)
    contact.approach = -body.velocity_at(contact.point).dot(contact.normal)
    if body.first_wheel != NOBODY and body.orientation.up().dot(facet) > _UPRIGHT:
        arm = (contact.point - body.position).across(facet)
        rise = arm.dot(other.mesh.smooth_at(index, foot - arm)[1] - contact.normal) / 2
        contact.is_graze = rise > _DIP * body.stance.z
