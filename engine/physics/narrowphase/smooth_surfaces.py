"""Moves a body's contacts from the facets of a smooth mesh, such as a road, onto its surface."""

from __future__ import annotations

from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.geometry.primitives import sign
from jounce.engine.physics.body import Body
from jounce.engine.physics.collider import Collider
from jounce.engine.physics.narrowphase.contact import Contact
from jounce.engine.physics.narrowphase.manifold import GRAZE
from jounce.engine.physics.narrowphase.triangles import PIECE

_FACE = 0.99  # A contact within this cosine of a facet's normal is with its face, not an edge.
_SEAM = 0.05  # Of its radius: how far a shape on a twisted surface may reach below a facet's plane.
_UPRIGHT = 0.8  # The cosine within which a vehicle is on its wheels.
_DIP = 0.08  # The least slope, against a vehicle, of a road that one of its ends only grazes.


def refine(contact: Contact, body: Body, own: Collider, other: Collider, dt: float) -> None:
    """Give a contact the normal, the gap and the curve of the smooth surface, if there is one.

    A vehicle's box has square ends, where a real body curves up to clear a dip. So an end that
    meets the road rising from under it only grazes that: it carries its load, without friction.
    """
    index = contact.feature // PIECE - 1
    if index < 0 or len(other.mesh.normals) == 0:
        return
    facet, point = other.mesh.all[index], contact.point - other.center
    seam, middle = _SEAM * (own.half.length() + own.rounding), body.position - other.center
    side = facet.normal * sign((middle - facet.a).dot(facet.normal))
    if side.dot(contact.normal) < _FACE:
        depth = own.reach_along(body.orientation.unrotate(-side))
        gap, approach = (point - facet.a).dot(side), -body.velocity_at(contact.point).dot(side)
        passes_by = contact.gap > max(contact.approach, 0.0) * dt + GRAZE and gap < approach * dt
        if passes_by or (middle - facet.a).dot(side) - depth < -seam:
            return
        contact.normal, contact.gap, contact.approach = side, gap, approach  # It slides over it.
    if index >= len(other.mesh.normals) or side != facet.normal:  # A wall, or the underside.
        return
    foot, velocity = point - facet.normal * contact.gap, body.velocity_at(contact.point)
    travel, (x, y, z) = velocity * dt, abs(foot - (facet.low + facet.high) / 2)
    half = (facet.high - facet.low) / 2
    if max(x - half.x, y - half.y, z - half.z) < travel.length() + seam:
        point, contact.normal = other.mesh.smooth_at(index, foot)
        contact.gap -= (point - foot).dot(facet.normal)
        # Over the step, the surface curves up from its tangent by ½·travel·Δnormal.
        ahead = other.mesh.smooth_at(index, foot + travel)[1]
        contact.rise = velocity.across(contact.normal).dot(contact.normal - ahead) / 2
    contact.approach = contact.rise - velocity.dot(contact.normal)
    normal, arm = body.orientation.unrotate(contact.normal), contact.point - body.position
    slope = -normal.x if arm.dot(body.orientation.forward()) > 0.0 else normal.x
    contact.is_graze = body.first_wheel != NOBODY and normal.z > _UPRIGHT and slope > _DIP
