"""Copies blueprints into a world, places them, and keeps the broad phase informed."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import NamedTuple

from jounce.engine.assets.blueprints.blueprint import Blueprint
from jounce.engine.ecs.dice import Dice, scramble
from jounce.engine.ecs.esper.adapter import Adapter
from jounce.engine.ecs.query import Clock, Query
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.schedule import Schedule, SystemContext
from jounce.engine.ecs.storage import initial_state
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.ecs.system import Phase
from jounce.engine.errors import ContentError
from jounce.engine.math import UPRIGHT, ZERO, Quat, Vec3, from_angles, to_angles
from jounce.engine.physics.body import Body
from jounce.engine.physics.broadphase import edits
from jounce.engine.physics.collider import Collider
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.mass_properties import stance_of
from jounce.engine.physics.pavement import Pavement
from jounce.engine.physics.queries import placing
from jounce.engine.physics.road import Road
from jounce.engine.physics.road_layout import RoadJunctions
from jounce.engine.physics.terrain import Heightfield, Plane
from jounce.engine.runtime.posing import Poser, Posture, put
from jounce.engine.runtime.reloading import patch_tree
from jounce.engine.runtime.set_up import TreeRunner

_GROUND = Plane, Heightfield, Road, Pavement  # What has one of these stands on nothing else.


class SpawnPose(NamedTuple):
    """Where to put an entity tree, and how fast it then moves."""

    position: tuple[float, ...]  # (x, y, z) of its origin, or (x, y) to stand on the ground there.
    angles: Vec3
    velocity: Vec3 | None = None  # None keeps the one that it has.


class Spawner:
    """Builds, places and sets up entity trees. It changes them at once: see `CommandBuffer`."""

    def __init__(self, adapter: Adapter, context: SystemContext, schedule: Schedule) -> None:
        self.runner = TreeRunner(context, schedule)
        # The height of a body's origin on the water at (x, y), if there is any.
        self.height_afloat: Callable[[int, float, float], float | None] = lambda *_: None
        self._adapter, self._store = adapter, context.store
        self._poser = Poser(self._store)
        self._ground, self._clock = context.service(Ground), context.service(Clock)

    def spawn(self, root: int, blueprint: Blueprint, pose: SpawnPose, name: str = "") -> None:
        """Make an empty entity the root of a copy of a blueprint. On an error, it is deleted."""
        try:
            tree = self._adapter.instantiate(root, blueprint.prefab)
            if Dice in blueprint.prefab.kinds:
                self._seed(tree)
            if name:
                self._store.table(Mount)[root].name = name
            self._place(tree, pose, {}, blueprint.systems_run)
            if pose.velocity is None:  # Otherwise, what follows from that velocity holds.
                for each in blueprint.initial_values:
                    each.give(self._store.table(each.kind)[tree[each.entity - 1]])
        except BaseException as error:
            self._adapter.delete(root)
            if isinstance(error, ContentError):
                error.at(blueprint.place)
            raise

    def rebuild(self, root: int, blueprint: Blueprint) -> None:
        """Give a tree a blueprint's parts and params. It keeps its state, origin and posture."""
        body = self._store.table(Body).get(root)
        center = body.center_of_mass if body else ZERO
        posture = self._poser.measure(self._store.tree(root))
        renewed = patch_tree(self._adapter, blueprint, root)
        if body is not None and root in self._store.table(Body):
            shift = body.orientation.rotate(body.center_of_mass - center)
            body.position, body.last_position = body.position + shift, body.last_position + shift
        self.forget_removed()
        if body is None and (inner := self._store.table(Body).get(root)):
            mount = self._store.table(Mount)[root]
            put(inner, mount.position, from_angles(mount.rotation), None)
        self.refresh(root, posture=posture)
        edits.reindex(self._ground, self._store.tree(root))  # Its rows changed before set-up ran.
        self._seed(renewed)
        self.runner.run(Phase.PLACE, renewed)

    def place(self, root: int, pose: SpawnPose, as_built: bool = False) -> None:
        """Put a tree's origin at (x, y, z), or stand it on the highest surface at (x, y).

        Its joints stay as they are, or else go back to rest, `as_built`.
        """
        tree = self._store.tree(root)
        bodies = list(filter(None, map(self._store.table(Body).get, tree)))
        if len(bodies) > 1 and not self._store.dirty.isdisjoint(tree):
            self.refresh(self._store.root(root))
        for body in bodies:
            self._ground.disturb(body)
        posture = self._poser.measure(tree)
        self._place(tree, pose, dict.fromkeys(posture) if as_built else posture)
        for body in (each for each in bodies if each.kinematic):  # Others wake what they come near.
            self._ground.disturb(body)

    def renew(self, root: int, keeps: Callable[[Component], bool]) -> None:
        """Give a tree the state that it would have if it were spawned as it stands now.

        The components of which `keeps` is true keep theirs.
        """
        store, tree = self._store, self._store.tree(root)
        parts = [p for e in tree for p in store.components(e) if not keeps(p)]

        def give() -> None:
            for part in parts:
                if mount := store.table(Mount).get(part.entity):
                    initial_state.restore(mount, part)

        for part in parts:
            initial_state.reset(part)
        give()
        settled = set(tree) - store.dirty
        self._set_up(tree)
        store.dirty.difference_update(settled)  # Set-up's own assignments need no more of it.
        own = [store.table(Body)[root]] if store.table(Mount)[root].parent_body else []
        self._poser.place([*own, *self._poser.nested(tree)], {}, None)
        self.runner.run(Phase.PLACE, tree)
        if store.table(Body)[root].velocity == ZERO:  # Otherwise, what follows from that holds.
            give()

    def put(self, root: int, origin: Vec3, rotation: Quat) -> None:
        """Move a body to a pose, at rest, with those nested below it as they are built."""
        self._store.table(Body)[root].angular_velocity = ZERO
        self.place(root, SpawnPose(origin, to_angles(rotation), ZERO), as_built=True)

    def refresh(
        self, root: int, same_structure: bool = False, posture: Posture | None = None
    ) -> None:
        """Derive a tree's values again, after a change to its params or its parts.

        `same_structure` is as for `TreeRunner.set_up`. Its joints keep the `posture`, which is
        otherwise their present one.
        """
        tree = self._store.tree(root)
        posture = self._poser.measure(tree) if posture is None else posture
        before = edits.rows_before_set_up(self._ground, tree, self._store.dirty)
        self._set_up(tree, same_structure)
        self._store.dirty.difference_update(tree)
        self._poser.follow(tree, posture)
        edits.reindex(self._ground, tree, before)
        ground = self._ground
        if ground.roads and any(e in ground.planes or e in ground.heightfields for e in tree):
            walled = (e for e, road in ground.roads.items() if road.walls and not road.is_raised())
            for entity in set(walled) - set(tree):  # Their walls stand on the terrain.
                self._store.dirty.add(entity)
        if (junctions := self._store.table(RoadJunctions)) and not any(
            e in junctions for e in tree
        ):
            tables = ground.roads, ground.planes, ground.heightfields
            if any(entity in table for table in tables for entity in tree):
                self._store.dirty.update(junctions)

    def forget_removed(self) -> None:
        """Take what the adapter lists as removed out of the ground, and empty that list."""
        if removed := self._adapter.removed:
            edits.forget(self._ground, removed)
            junctions = self._store.table(RoadJunctions)
            if junctions and any(isinstance(each, Road | Plane | Heightfield) for each in removed):
                self._store.dirty.update(junctions)
            removed.clear()

    def _place(
        self, tree: list[int], pose: SpawnPose, posture: Posture, done: Collection[Query] = ()
    ) -> None:
        """Place a tree. `done` are the `PLACE` systems that its blueprint has run, at rest."""
        store, root, (position, angles, velocity) = self._store, tree[0], pose
        body, rotation, (x, y) = store.table(Body).get(root), from_angles(angles), position[:2]
        nested = self._poser.nested(tree)
        if len(position) == 3:
            origin = Vec3(*position)
        elif body is None and any(root in store.table(kind) for kind in _GROUND):
            origin = Vec3(x, y, 0.0)
        else:
            stance = body.stance if body else self._static_stance(tree)
            if nested:
                stance = Vec3(stance.x, stance.y, self._ride_height(tree, posture, stance.z))
            own = {each.entity for each in nested}
            afloat = self.height_afloat(root, x, y) if body else None
            origin, rotation = placing.stand(
                self._ground, x, y, rotation, stance, body, own, afloat
            )
            angles = ZERO if body else to_angles(rotation)
        if body is not None:
            put(body, origin, rotation, velocity)
        else:
            mount = store.table(Mount)[root]
            mount.position, mount.rotation = origin, angles
            self.refresh(root, posture=posture)
        self._poser.place(nested, posture, velocity)
        self.runner.run(Phase.PLACE, tree, done if body and velocity is None else ())

    def _set_up(self, tree: list[int], same_structure: bool = False) -> None:
        """Run set-up on a tree, and raise its first error.

        A body's is raised once, so that the others can go on. One in the scenery, which they all
        rely on, is raised until it is mended.
        """
        if error := self.runner.set_up(tree, same_structure):
            if tree[0] in self._store.table(Body):
                self._store.dirty.difference_update(tree)
                edits.reindex(self._ground, tree)
            raise error

    def _seed(self, entities: list[int]) -> None:
        for dice in filter(None, map(self._store.table(Dice).get, entities)):
            dice.seed = scramble(scramble(self._clock.seed) + dice.entity)

    def _ride_height(self, tree: list[int], posture: Posture, as_built: float) -> float:
        """The height at which a tree's origin stands in a posture, from that of its stance."""
        depth = self._poser.depth(tree, posture)
        if tree[0] not in self._store.table(Body):
            return max(as_built, depth)
        return as_built + depth - self._poser.depth(tree, {})

    def _static_stance(self, tree: list[int]) -> Vec3:
        mount = self._store.table(Mount)[tree[0]]
        if (mount.offset, mount.attitude) != (ZERO, UPRIGHT):
            mount.position = mount.rotation = ZERO
            self.runner.run(Phase.SETUP, tree)
        colliders = list(filter(None, map(self._store.table(Collider).get, tree)))
        for collider in colliders:  # Or it might stand on itself.
            edits.unindex(self._ground, collider)
        return stance_of([each for each in colliders if not each.body])
