"""Turns contacts into `Collision` and `Touch` events: one for a pair, as it begins to touch."""

from __future__ import annotations

from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.field_types import NOBODY, Entity
from jounce.engine.ecs.records.fields import derived, state
from jounce.engine.ecs.records.record import Event, Record, Service
from jounce.engine.ecs.system import Emit, Phase, system
from jounce.engine.math import Vec3
from jounce.engine.physics.body import Body
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.narrowphase.contact import Contact
from jounce.engine.physics.narrowphase.contacts import Contacts
from jounce.engine.physics.solver.rows import Solver

SEPARATION_TIME = 0.1  # s without contact, after which the next one is new.
HIT_THRESHOLD = 0.05  # m/s. What is merely set down on something has not collided with it.


class Collision(Event):
    """Two solid things have met. It comes one step later, when the whole impulse is known."""

    a: Entity = state(doc="A body.")
    b: Entity = state(doc="Another body, a static collider, a plane or a heightfield.")
    point: Vec3 = state(unit="m", doc="Where, in the world.")
    normal: Vec3 = state(doc="The direction in which `a` was pushed.")
    impulse: float = state(unit="N·s", doc="Along the normal.")


class Touch(Event):
    """Something has entered a trigger: a `Collider` with `trigger: true`."""

    trigger: Entity = state(doc="The trigger, or the body that carries it.")
    other: Entity = state(doc="What entered it.")


class TouchingPair(Record):
    """Two things that are touching, however many points they meet at. One body lists the pair."""

    other: Entity
    trigger: bool
    steps: int  # Since its first impulse.
    time_apart: float  # s
    approach: float  # m/s. This and the three sums are over its first two steps.
    impulse: float
    moment: Vec3  # Σ point × impulse
    push: Vec3  # Σ normal × impulse
    next: int  # In its body's list.


class TouchingPairs(Service):
    """The pairs that are touching, as a linked list for each body."""

    current: Buffer[TouchingPair]
    previous: Buffer[TouchingPair] = derived()


@system(Phase.INTEGRATE)
def report_meetings(
    meetings: TouchingPairs,
    contacts: Contacts,
    ground: Ground,
    solver: Solver,
    collisions: Emit[Collision],
    touches: Emit[Touch],
    dt: float,
) -> None:
    """Emit a `Collision` when two solid things begin to touch, and a `Touch` for a trigger.

    A collision sums the impulses of its first two steps, and gives their weighted mean point and
    normal. A pair is new again after 0.1 s apart. Each contact also adds to its bodies' `blow`.
    """
    if len(contacts.current) + len(meetings.current) == 0:
        return
    for contact in contacts.current:
        impulse = solver.impulse(contact.row_handle)
        _add_contact(meetings, ground, contact, impulse, touches)
        ground.bodies[contact.body].blow += contact.normal * impulse
        if ground.body_of(contact.other) != NOBODY:
            ground.bodies[ground.body_of(contact.other)].blow -= contact.normal * impulse
    meetings.previous.clear()
    for pair in meetings.current:
        meetings.previous.append(pair)
    meetings.current.clear()
    for entity in ground.sorted_bodies():
        body = ground.bodies[entity]
        index, body.first_touching = body.first_touching, -1
        while index >= 0:
            pair = meetings.previous[index]
            index = pair.next
            pair.steps += 1 if pair.impulse > 0.0 else 0
            if pair.steps == 2 and pair.approach > HIT_THRESHOLD:
                point, normal = pair.moment / pair.impulse, pair.push.unit()
                collisions.append(
                    Collision(
                        a=body.entity,
                        b=pair.other,
                        point=point,
                        normal=normal,
                        impulse=pair.impulse,
                    )
                )
            pair.time_apart += 0.0 if body.asleep else dt
            if pair.time_apart <= SEPARATION_TIME + dt:
                _link(meetings, body, pair)


def _link(touching: TouchingPairs, body: Body, pair: TouchingPair) -> None:
    pair.next, body.first_touching = body.first_touching, len(touching.current)
    touching.current.append(pair)


def _add_contact(
    touching: TouchingPairs, ground: Ground, contact: Contact, impulse: float, touches: Emit[Touch]
) -> None:
    """Add a contact to its pair, which it begins if there is none."""
    collider = ground.colliders.get(contact.other)
    other = contact.other if collider is None else collider.whole
    owner, partner, normal = contact.body, other, contact.normal
    if ground.body_of(contact.other) != NOBODY and other < owner:  # Whichever of them found it.
        owner, partner, normal = other, owner, -normal
    body = ground.bodies[owner]
    index = body.first_touching
    while index >= 0:
        pair = touching.current[index]
        if pair.other == partner and pair.trigger == contact.trigger:
            break
        index = pair.next
    if index < 0:
        index = len(touching.current)
        _link(touching, body, TouchingPair(other=partner, trigger=contact.trigger))
        if contact.trigger and ground.colliders[contact.collider].trigger:
            touches.append(Touch(trigger=contact.body, other=other))
        elif contact.trigger:
            touches.append(Touch(trigger=other, other=contact.body))
    pair = touching.current[index]
    pair.time_apart = 0.0
    if pair.steps < 2 and impulse > 0.0:
        pair.approach = max(pair.approach, contact.approach)
        pair.impulse += impulse
        pair.moment += contact.point * impulse
        pair.push += normal * impulse
