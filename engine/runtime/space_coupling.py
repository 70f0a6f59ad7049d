"""Couples a world to its pymunk space: which views exist, and the exchange that ends each step."""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterator

import pymunk

from jounce.engine.ecs.esper.adapter import Adapter
from jounce.engine.ecs.events import call_all
from jounce.engine.ecs.schedule import SystemContext
from jounce.engine.interrupts import atomic
from jounce.engine.math import UPRIGHT, ZERO, Vec3
from jounce.engine.physics.body import Body
from jounce.engine.physics.collider import Collider
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.joints.joint import Joint
from jounce.engine.physics.narrowphase.contacts import Contacts
from jounce.engine.physics.solver.rows import Solver
from jounce.engine.physics.space.body_link import BodyLink
from jounce.engine.physics.space.collider_link import ColliderLink
from jounce.engine.physics.space.pressing import find_presses, pass_on
from jounce.engine.physics.space.space_view import SpaceActivity, SpaceView
from jounce.engine.runtime.changes import ChangeTracker
from jounce.engine.serialization.world_state import changed_entities


class SpaceCoupling:
    """A world's pymunk space, with a link for each body and collider.

    Views ask to be brought up to date when they are read, and hand on each write at once. So the
    step loop has work here only while the space holds something of the user's.
    """

    def __init__(self, adapter: Adapter, changes: ChangeTracker, context: SystemContext) -> None:
        self._context = context
        self._adapter, self._changes, self._activity = adapter, changes, SpaceActivity()
        self._bodies, self._colliders = adapter.store.table(Body), adapter.store.table(Collider)
        self._links: dict[int, BodyLink] = {}
        self._outlines: dict[int, tuple[ColliderLink, BodyLink | None]] = {}
        self._revision = -1
        self._body_rows = b""  # The table of bodies, when all views were last current.
        # Rows hold a mesh's address, so the mesh is kept, lest another take that address.
        self._collider_rows, self._meshes = (
            self._colliders.words[:0],
            self._colliders.references[:0],
        )
        self._was_read = False  # So it may have been written unseen, as by `pymunk.batch`.
        self.space = SpaceView(self._activity)
        self.space._before_read = self._look_at_space

    def view_of(self, entity: int) -> pymunk.Body:
        """The view of an entity that has a `Body`."""
        self._look()
        if entity not in self._links:
            raise RuntimeError("a pymunk callback cannot reach a body that it has just made")
        return self._links[entity].view

    def begin_step(self) -> bool:
        """Prepare for the world's step. Returns whether the space will need one too."""
        self._look()
        with self._busy():
            if self._was_read:
                call_all(link.pull for link in self._links.values())
            self._was_read, is_needed = False, self._activity.needs_step(self.space)
        for link in self._links.values() if is_needed else ():
            link.begin_step()
        return is_needed

    def needs_step(self) -> bool:
        """Whether the space holds anything of the user's."""
        with self._busy():
            return self._activity.needs_step(self.space)

    def step(self, dt: float) -> list[BaseException]:
        """Step pymunk, once the world has moved, and give our bodies what it has done to them.

        Returns what was raised on the way, by the user's callbacks or by pymunk.
        """
        activity, links, errors = self._activity, self._links.values(), list[BaseException]()
        activity.errors, self._body_rows = errors, b""
        with self._busy(), self._adapter:
            try:
                activity.call(self._push_all)
                activity.is_step_due = False
                activity.call(pymunk.Space.step, self.space, dt)
                for link in links:
                    activity.call(link.pull_solved, dt)
                self._pass_on_pushes(dt)
                self._share_pushes()
            finally:
                activity.errors, self._was_read = None, False
        return errors

    def _pass_on_pushes(self, dt: float) -> None:
        """Hold back the bodies that press others against the user's shapes."""
        if held := [e for e in self._links.values() if e.touching and not e.body.kinematic]:
            service, joints = self._context.service, self._adapter.store.table(Joint).values()
            presses = find_presses(
                self._links, service(Contacts), joints, service(Ground), service(Solver), dt
            )
            for link in held:
                pass_on(link, presses)

    def _share_pushes(self) -> None:
        """Shift each assembly as far as pymunk has shifted any of its bodies.

        Otherwise a joint would be left open, and closing it would throw the rest back.
        """
        shifts: dict[int, Vec3] = {}
        for link in (each for each in self._links.values() if each.pushed != ZERO):
            top = link.body.assembly()
            shifts[top] = max(link.pushed, shifts.get(top, ZERO), key=Vec3.length)
        for link in self._links.values() if shifts else ():
            shift = shifts.get(link.body.assembly(), link.pushed)
            if shift != link.pushed and not link.body.kinematic:
                link.add(ZERO, shift - link.pushed)

    def _push_all(self) -> None:
        for link in self._links.values():
            if self._was_read:
                link.pull()
            if link.is_stale():
                link.push()

    @contextlib.contextmanager
    def _busy(self) -> Iterator[None]:
        """A block in which views are plain pymunk objects."""
        was_busy, self._activity.is_busy = self._activity.is_busy, True
        try:
            yield
        finally:
            self._activity.is_busy = was_busy

    @atomic
    def _update(self, work: Callable[..., None], *links: BodyLink) -> None:
        with self._busy():
            work(*links)

    # The views' hooks

    def _look(self) -> None:
        """Follow what has come, gone or been tuned."""
        if not self._activity.is_busy:
            self._changes.settle()
            if self._changes.revision != self._revision:
                self._update(self._relink)

    def _look_at_body(self, link: BodyLink) -> None:
        if not self._activity.is_busy:
            self._look()
            if self._links.get(link.body.entity) is link and link.is_stale():
                self._update(self._sync, link)
            self._was_read = True

    def _look_at_space(self) -> None:
        if not self._activity.is_busy:
            self._look()
            if self._bodies.words.tobytes() != self._body_rows:
                self._update(
                    self._sync, *(each for each in self._links.values() if each.is_stale())
                )
                self._body_rows = self._bodies.words.tobytes()
            self._was_read = True

    def _wrote(self, link: BodyLink, name: str) -> None:
        if name == "velocity_func":
            self._activity.members.add(link.view)
        if self._activity.is_busy:  # In a callback. The write is taken once pymunk is done.
            link.was_written = self._was_read = True
        elif not name.startswith("_"):
            self._update(self._sync, link)

    def _sync(self, *links: BodyLink) -> None:
        for link in links:
            link.pull()
            link.push()
            if link.view.space:
                self.space.reindex_shapes_for_body(link.view)

    # Entities that come and go

    def _relink(self) -> None:
        """Make, update and remove links, for the bodies and colliders that have changed."""
        links, colliders = self._links, self._colliders
        self._revision, self._body_rows = self._changes.revision, b""
        changed = changed_entities(self._collider_rows, colliders.words)
        self._collider_rows, self._meshes = colliders.words.copy(), colliders.references.copy()
        for entity in [e for e, link in links.items() if self._bodies.get(e) is not link.body]:
            changed.update(links[entity].colliders)
            links.pop(entity).remove()
        for entity in sorted(set(self._bodies) - links.keys()):
            link = links[entity] = BodyLink(self._bodies[entity], colliders, self.space)
            link.view._before_read = functools.partial(self._look_at_body, link)
            link.view._after_write = functools.partial(self._wrote, link)
            link.push()
        for entity in sorted(changed):
            self._relink_collider(entity)

    def _relink_collider(self, entity: int) -> None:
        collider = self._colliders.get(entity)
        owner = self._links.get(collider.body) if collider else None
        outline, last_owner = self._outlines.pop(entity, (None, None))
        if outline and (collider is None or owner is not last_owner):
            outline.remove()
            outline = None
            if last_owner:
                del last_owner.colliders[entity]
        if collider is None:
            return
        if owner:
            look = functools.partial(self._look_at_body, owner)
            outline = owner.colliders[entity] = outline or ColliderLink(
                self.space, owner.view, look
            )
            owner.invalidate()
        outline = outline or ColliderLink(self.space, self.space.static_body, self._look)
        outline.update(collider, owner.tilt if owner else UPRIGHT)
        self._outlines[entity] = outline, owner
