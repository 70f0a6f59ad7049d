"""Passes on what pymunk does to a body to those that press it against a user's shape.

pymunk sees only the body that it touches. Stopping a crate at a wall takes little, and the car
behind it would go on through. So each body that pressed on it in the 3D step, by a contact or a
joint, collides without bounce with all that now stands between it and the wall: that is shock
propagation.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from jounce.engine.math import UP, Vec3
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.joints.joint import Joint
from jounce.engine.physics.narrowphase.contacts import Contacts
from jounce.engine.physics.solver.rows import Solver
from jounce.engine.physics.space.body_link import BodyLink

_SQUARE = 0.7  # The cosine beyond which a body is pressed too obliquely to be held, and slides off.
_RIGID = 0.7  # The share of a push that a joint must return, or else its body is free to swing.


class Press(NamedTuple):
    """Another body's contact or joint with a body."""

    link: BodyLink
    normal: Vec3  # Level, and toward the other.
    impulse: float = math.inf  # A joint's, along the normal. Any contact counts.


def find_presses(
    links: Mapping[int, BodyLink],
    contacts: Contacts,
    joints: Iterable[Joint],
    ground: Ground,
    solver: Solver,
    dt: float,
) -> dict[BodyLink, list[Press]]:
    """For each body, the others that pushed on it in this step."""
    found: dict[BodyLink, list[Press]] = {}
    for contact in contacts.current:
        one, other = links.get(contact.body), links.get(ground.body_of(contact.other))
        level = contact.normal.across(UP)
        if one and other and level.length() > _SQUARE and solver.impulse(contact.row_handle) > 0.0:
            found.setdefault(other, []).append(Press(one, level.unit()))
            found.setdefault(one, []).append(Press(other, -level.unit()))
    for joint in joints:
        one, other = links.get(joint.body), links.get(joint.other)
        level = joint.force.across(UP)
        if one and other and (impulse := level.length() * dt) > 0.0:
            found.setdefault(other, []).append(Press(one, level.unit(), impulse))
            found.setdefault(one, []).append(Press(other, -level.unit(), impulse))
    return found


def pass_on(first: BodyLink, presses: Mapping[BodyLink, list[Press]]) -> None:
    """Slow and shift the bodies that press one which a user's shapes have just pushed back."""
    way = (first.change if first.change.length() > 0.0 else first.pushed).unit()
    held, obstacles = (
        [first],
        [each for each, normal in first.touching.items() if normal.dot(way) > 0.0],
    )
    mass = sum(each.mass if each.body_type == each.DYNAMIC else math.inf for each in obstacles)
    mass += first.body.mass
    least = _RIGID * first.body.mass * first.change.length()
    for link in held if obstacles else ():  # It grows.
        for other, normal, impulse in presses.get(link, ()):
            if other in held or other.body.kinematic:
                continue
            if normal.dot(way) < _SQUARE or impulse < least:
                continue
            body = other.body
            share = 1.0 / (1.0 + body.mass / mass)
            approach = min(
                (link.body.velocity - body.velocity).dot(normal), link.change.dot(normal)
            )
            change = normal * max(approach, 0.0)
            shift = normal * max((link.pushed - other.pushed).dot(normal), 0.0)
            other.add(change * share, shift * share)
            if share < 1.0:
                for each in held:
                    each.add(change * (share - 1.0), shift * (share - 1.0))
                for obstacle in obstacles:
                    obstacle.velocity += (change * (share - 1.0))[:2]
                    obstacle.position += (shift * (share - 1.0))[:2]
            held.append(other)
            mass += body.mass
