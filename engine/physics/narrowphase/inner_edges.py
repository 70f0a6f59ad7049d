"""Keeps a shape from catching on the seams between the triangles or colliders of the scenery.

Each piece is met alone, as if the shape went straight on, and so it may show an edge or an end that
its neighbour hides. The nearest contact is a true one, so each is checked against those nearer.
"""

from __future__ import annotations

from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.geometry.triangles import Triangle
from jounce.engine.physics.body import Body
from jounce.engine.physics.collision_world import PosedShape
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.narrowphase.contact import DROPPED, Contact
from jounce.engine.physics.narrowphase.manifold import GRAZE
from jounce.engine.physics.narrowphase.triangles import PIECE, load_triangle
from jounce.engine.physics.queries import convex
from jounce.engine.physics.queries.convex import Convex

_SAME = 1.0 - 1e-9  # The cosine between two normals that are one.
_MOST_TRIES = 12  # So many of the nearest normals are tried as the surface that a piece continues.
_DEEPER = 2.0  # A corner that is sunk by an edge may be √3 times as deep as the edge is in it.
_ACROSS = 0.7  # Below this cosine, a contact stands across the way along another's surface.


def smooth(
    contacts: Buffer[Contact], order: Buffer[int], ground: Ground, shape: PosedShape, dt: float
) -> None:
    """Drop or turn those of a shape's contacts with the scenery that are with inner edges."""
    order.clear()
    for index in range(len(contacts)):
        each = contacts[index]
        if each.gap != DROPPED and not each.trigger and not ground.body_of(each.other):
            at = len(order)
            order.append(index)
            while at > 0 and contacts[order[at - 1]].gap > each.gap:
                order[at], at = order[at - 1], at - 1
            order[at] = index
    body, triangle = ground.bodies[shape.body], Triangle()
    terrain, own = PosedShape(is_mesh=True), Convex(ground, shape, triangle)
    for rank in range(len(order)):
        contact = contacts[order[rank]]
        if contact.feature < PIECE and contact.other not in ground.colliders:
            continue  # A plane has no edges, and nor has a heightfield where it is sampled.
        other, tried = _candidate(ground, body, contact.other, terrain), contact.normal
        if other.is_mesh:
            load_triangle(ground, contact.other, contact.feature // PIECE - 1, triangle)
            if abs(other.attitude.rotate(triangle.normal).dot(contact.normal)) >= _SAME:
                continue
        piece, tries = Convex(ground, other, triangle), 0
        for at in range(len(order)):
            holder = contacts[order[at]]
            cosine = holder.normal.dot(contact.normal)
            if holder.gap == DROPPED or cosine >= _SAME or (at > rank and cosine >= _ACROSS):
                continue
            if _is_shielded(contact, holder, body, own, piece, dt):
                contact.gap = DROPPED
                break
            is_trusted = (
                at < rank or contact.gap < -GRAZE
            )  # In an overlap, the deepest may be false.
            if is_trusted and holder.normal != tried and tries < _MOST_TRIES:
                tried, tries = holder.normal, tries + 1
                if _turn_to_side(contact, holder, body, own, piece):
                    break


def _candidate(ground: Ground, body: Body, entity: int, otherwise: PosedShape) -> PosedShape:
    listed = ground.shapes_of(body)
    for index in range(listed.first_candidate, listed.last_candidate):
        if ground.shapes[index].collider == entity:
            return ground.shapes[index]
    return otherwise


def _is_shielded(
    contact: Contact, holder: Contact, body: Body, own: Convex, piece: Convex, dt: float
) -> bool:
    """Whether a contact keeps a shape clear of another piece, as on a flat or convex surface."""
    up = holder.normal
    if holder.other == contact.other and contact.feature < PIECE:
        return False
    # What is neither across the shape's way nor slid into may yet be tipped onto.
    sliding_in = -body.velocity.across(up).dot(contact.normal)
    snags = up.dot(contact.normal) < _ACROSS or sliding_in > max(contact.approach / 2, 0.0)
    holds = holder.gap < max(holder.approach, 0.0) * dt + GRAZE
    return snags and holds and convex.gap_along(own, piece, up) > holder.gap - GRAZE


def _turn_to_side(
    contact: Contact, holder: Contact, body: Body, own: Convex, piece: Convex
) -> bool:
    """Move a contact to a side of its piece that goes on from a nearer contact's surface, if any.

    Where a surface bends toward a shape, all of the shape is above each of its sides. Such a side
    stops the shape from entering the piece as surely as the edge would.
    """
    best, side, gap = max(holder.normal.dot(contact.normal), 0.5), contact.normal, contact.gap
    for index in range(convex.plane_count(piece)):
        trial = piece.shape.attitude.rotate(convex.plane(piece, index)[0])
        if trial.dot(holder.normal) > best:
            trial_gap = convex.gap_along(own, piece, trial)
            if trial_gap > _DEEPER * min(holder.gap, contact.gap, 0.0) - GRAZE:
                best, side, gap = trial.dot(holder.normal), trial, trial_gap
    if side.dot(contact.normal) >= _SAME:
        return False
    nearby = (contact.point - own.shape.center).unit() * 1e-3  # It chooses among level corners.
    contact.point = convex.support(own, nearby - side) - side * own.shape.rounding
    is_repeat = best >= _SAME and gap > holder.gap - 1e-5
    contact.normal, contact.gap = side, DROPPED if is_repeat else gap
    contact.approach = -body.velocity_at(contact.point).dot(side)
    return True
