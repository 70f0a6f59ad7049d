"""The collision world: all that a body can touch, and what the broad phase has found."""

from __future__ import annotations

from typing import Any, NamedTuple, cast

from jounce.engine.ecs.records.buffers import Buffer, sort
from jounce.engine.ecs.records.field_types import NOBODY, Entity, Index
from jounce.engine.ecs.records.fields import derived
from jounce.engine.ecs.records.record import Record, Service
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.ecs.storage.table import Table
from jounce.engine.ecs.system import Lookup, compiled_as
from jounce.engine.geometry import aabb_tree
from jounce.engine.geometry.aabb_tree import AabbTree, Leaf
from jounce.engine.geometry.primitives import aabb_half_extents
from jounce.engine.math import UP, ZERO, Quat, Vec3
from jounce.engine.physics.body import Body
from jounce.engine.physics.collider import Collider
from jounce.engine.physics.joints.joint import Joint
from jounce.engine.physics.proxy_space import Proxy, ProxySpace
from jounce.engine.physics.road import Road
from jounce.engine.physics.surface import Surface
from jounce.engine.physics.terrain import Heightfield, Plane

FAR = 1e30
_PADDING = Vec3(0.01, 0.01, 0.01)  # m round a static collider's box, so that a graze is found.
_COLUMN = 1e9  # m. The half height of a heightfield's or a road's box: they go by x and y alone.

Scenery = Collider | Heightfield | Road


class Hit(NamedTuple):
    """What a ray or another query met, and where."""

    distance: float
    point: Vec3
    normal: Vec3
    entity: int  # A collider, a plane or a heightfield; 0 if nothing.


def miss(distance: float) -> Hit:
    """The result of a query that met nothing within a distance."""
    return Hit(distance, ZERO, UP, 0)


class PosedShape(Record):
    """A collider's rounded box, at its pose in the world in this step."""

    center: Vec3
    attitude: Quat
    half: Vec3
    rounding: float
    collider: Entity
    body: Entity
    is_mesh: bool
    is_cylinder: bool
    is_hull: bool
    is_wheel: bool  # Then `collider` is a wheel's entity.
    trigger: bool

    def local(self, point: Vec3) -> Vec3:
        """A point of the world, in the shape's own axes."""
        return self.attitude.unrotate(point - self.center)

    def world(self, point: Vec3) -> Vec3:
        """A point in the shape's own axes, in the world."""
        return self.center + self.attitude.rotate(point)


class ShapeRange(Record):
    """A body's part of `Ground.shapes`: its own, and then the candidates that it may touch."""

    first_shape: int
    first_candidate: int
    last_candidate: int
    speculative_speed: float  # m/s that a hit might give the body in this step.
    is_alone: bool  # No other body's bounding sphere is within a step's travel of its own.


class StaticCache(Record):
    """A range of `Ground.cached_statics`: all the static colliders that reach into a sphere."""

    center: Vec3
    radius: float = -1.0
    first: Index
    last: Index


class Region(Record):
    """An axis-aligned box in the world."""

    center: Vec3
    half: Vec3


class CollisionWorld(Service):
    """All that can be touched, and the structures by which it is found. `Ground` adds queries."""

    planes: Lookup[Plane] = derived()
    heightfields: Lookup[Heightfield] = derived()
    roads: Lookup[Road] = derived()
    colliders: Lookup[Collider] = derived()
    bodies: Lookup[Body] = derived()
    mounts: Lookup[Mount] = derived()
    joints: Lookup[Joint] = derived()
    disturbances: Buffer[Region]  # Where sleepers may have lost their support, since the last step.
    may_sleep: bool

    # The rest only saves time: no snapshot holds it, and no result depends on its history.
    is_loose: bool = derived()  # It has no trees or proxies, so everything counts as near.
    # Planes are tested everywhere. Each other kind of static thing has a tree, whose nodes are here
    # again for compiled code.
    statics: AabbTree = derived()
    tiles: AabbTree = derived()
    road_tree: AabbTree = derived()
    static_nodes: Buffer[float] = derived()
    tile_nodes: Buffer[float] = derived()
    road_nodes: Buffer[float] = derived()
    unbalanced: bool = derived()
    # The broad phase of bodies.
    proxy_space: ProxySpace = derived()
    proxies: Buffer[Proxy] = derived()  # By row of `bodies`.
    old_proxies: Buffer[Proxy] = derived()
    pairs: Buffer[int] = derived()  # For each proxy, the bodies whose fat bounds overlap its own.
    move_buffer: Buffer[int] = derived()  # The rows of proxies that are new, or have jumped.
    departed: Buffer[int] = derived()  # Bodies that are gone, but still in `proxy_space`.
    shapes: Buffer[PosedShape] = derived()
    ranges: Buffer[ShapeRange] = derived()  # An empty one, and then one for each row of `bodies`.
    static_caches: Buffer[StaticCache] = derived()  # By row of `bodies`. Any edit empties it.
    cached_statics: Buffer[int] = derived()
    body_nodes: Buffer[float] = derived()  # These three are for queries/body_search.py.
    body_leaves: Buffer[Leaf] = derived()
    body_searches: float = derived()
    # Each holds the result of one search, until the next of its kind.
    order: Buffer[int] = derived()
    near: Buffer[int] = derived()
    found: Buffer[int] = derived()
    found_bodies: Buffer[int] = derived()
    overlaps: Buffer[int] = derived()
    found_tiles: Buffer[int] = derived()
    found_roads: Buffer[int] = derived()
    triangles: Buffer[int] = derived()

    def __init__(self, **values: Any) -> None:
        super().__init__(**values)
        self.is_loose = not isinstance(self.bodies, Table)
        self.static_nodes, self.tile_nodes = self.statics.nodes, self.tiles.nodes
        self.road_nodes = self.road_tree.nodes
        self.clear_shapes()
        for lookup in (values.get(name) for name in self._lookups()):
            for entity, part in lookup.items() if isinstance(lookup, dict) else ():
                if entity == NOBODY:
                    raise ValueError("number the things of a `Ground` from 1, since 0 is a miss")
                if part.entity != entity:
                    part.entity = entity

    def index(self, part: Scenery) -> None:
        """Keep a part in its tree, where it is now; or out of it, if it moves or is not set up."""
        if region := _region_of(part):
            self._tree_of(part).insert(part.entity, *region)
            self.unbalanced = True
            self.static_caches.clear()
        else:
            self.unindex(type(part), part.entity)

    def unindex(self, kind: type[Scenery], entity: int) -> None:
        """Take a part out of its tree, if it is there."""
        if self._trees()[kind].remove(entity):
            self.static_caches.clear()

    def indexed_region(self, part: Scenery) -> tuple[Vec3, Vec3] | None:
        """The centre and the half extents of the box that a part has in its tree, if any."""
        return self._tree_of(part).box_of(part.entity)

    def rebalance(self) -> None:
        """Sort what has been indexed into the trees. Until then, a search tests each in turn."""
        if self.unbalanced:
            self.unbalanced = False
            for tree in self._trees().values():
                tree.rebalance()

    def _trees(self) -> dict[type[Scenery], AabbTree]:
        return {Collider: self.statics, Heightfield: self.tiles, Road: self.road_tree}

    def _tree_of(self, part: Scenery) -> AabbTree:
        return self._trees()[type(part)]

    def disturb(self, body: Body) -> None:
        """Have the next step wake the sleepers round a body, and round where it was before."""
        half = Vec3(body.radius, body.radius, body.radius)
        self.disturbances.append(Region(center=body.position, half=half))
        if body.last_position != body.position:
            self.disturbances.append(Region(center=body.last_position, half=half))

    def find_statics(self, start: Vec3, end: Vec3, half: Vec3) -> None:
        """Put in `found` the static colliders that a box may meet on its way along a segment."""
        aabb_tree.query(self.static_nodes, start, end, half, self.found)
        _find_loose(self, self.colliders, self.found)

    def find_tiles(self, start: Vec3, end: Vec3, reach: float) -> Buffer[int]:
        """The heightfields that may be within reach of a segment, seen from above."""
        aabb_tree.query(self.tile_nodes, start, end, Vec3(reach, reach, FAR), self.found_tiles)
        _find_loose(self, self.heightfields, self.found_tiles)
        return self.found_tiles

    def body_table(self) -> Table[Body]:
        """The table of bodies, of a ground that is not loose."""
        return cast(Table[Body], self.bodies)

    def row_of(self, entity: int) -> int:
        """A body's row in its table, or −1 if there is no such body."""
        return self.bodies.row_number(entity)  # type: ignore[attr-defined,no-any-return]

    def sorted_bodies(self) -> Buffer[int]:
        """The bodies' entities in order. The order of their rows changes whenever one goes."""
        self.order.clear()
        is_sorted, last = True, 0
        for body in self.bodies.values():
            is_sorted, last = is_sorted and last < body.entity, body.entity
            self.order.append(last)
        if not is_sorted:
            sort(self.order)
        return self.order

    def neighbors(self, body: Body) -> Buffer[int]:
        """The other bodies whose reach overlapped a body's as the step began, by entity.

        Those that a joint keeps it from colliding with are left out.
        """
        self.near.clear()
        _find_neighbors(self, body)
        return self.near

    def are_joined(self, one: Body, other: Body) -> bool:
        """Whether a joint between two bodies keeps them from colliding."""
        for entity, partner in ((one.first_joint, other.entity), (other.first_joint, one.entity)):
            while entity != NOBODY and entity in self.joints:
                if self.joints[entity].other == partner:
                    return True
                entity = self.joints[entity].next
        return False

    def shapes_of(self, body: Body) -> ShapeRange:
        """A body's part of `shapes`, which `gather_solids` lists in each step."""
        return _shape_range(self, body)

    def clear_shapes(self) -> None:
        """Empty `shapes` and `ranges`, for them to be listed again."""
        self.shapes.clear()
        self.ranges.clear()
        self.ranges.append(ShapeRange())

    def add_shape(self, collider: Collider) -> None:
        """Append a collider to `shapes`, at its present pose."""
        center, attitude = self.pose(collider)
        shape = PosedShape(
            center=center,
            attitude=attitude,
            half=collider.half,
            rounding=collider.rounding,
            collider=collider.entity,
            body=collider.body,
            is_mesh=collider.is_mesh,
            is_cylinder=collider.is_cylinder,
            is_hull=collider.is_hull,
            trigger=collider.trigger,
        )
        self.shapes.append(shape)

    def pose(self, collider: Collider) -> tuple[Vec3, Quat]:
        """The centre and orientation of a collider in the world."""
        if collider.body == NOBODY:
            return collider.center, collider.attitude
        body = self.bodies[collider.body]
        center = body.position + body.orientation.rotate(collider.center)
        return center, body.orientation * collider.attitude

    def body_of(self, entity: int) -> Entity:
        """The body that carries a collider; 0 for a static one, or for terrain."""
        return self.colliders[entity].body if entity in self.colliders else NOBODY

    def surface(self, entity: int, point: Vec3) -> Surface:
        """The material at a point of what a query met. On terrain, a road covers it."""
        if entity in self.colliders:
            return self.colliders[entity].surface
        top = (
            self.planes[entity].surface
            if entity in self.planes
            else self.heightfields[entity].surface
        )
        aabb_tree.query(self.road_nodes, point, point, Vec3(0.0, 0.0, FAR), self.found_roads)
        _find_loose(self, self.roads, self.found_roads)
        for each in self.found_roads:  # The latest lies on top.
            if self.roads[each].route.covers(point):
                top = self.roads[each].surface
        return top


def _region_of(part: Scenery) -> tuple[Vec3, Vec3] | None:
    """The centre and the half extents of a box round a static part that has been set up."""
    if isinstance(part, Collider):
        if part.body != NOBODY or part.whole == NOBODY or (part.is_mesh and not part.mesh.all):
            return None
        return part.center, aabb_half_extents(part.attitude, part.size / 2) + _PADDING
    if isinstance(part, Heightfield):
        low, half = part.corner, part.size() / 2
    elif len(part.route.segments):
        grid = part.route.grid
        low = Vec3(grid.left, grid.bottom, 0.0)
        half = Vec3(grid.columns, grid.rows, 0.0) / (2 * grid.per_metre)
    else:
        return None
    return low + half, half + _PADDING + UP * _COLUMN


# Compiled code never meets a loose ground, so it is spared the rest of each function below.


def _find_nothing(ground: CollisionWorld, parts: Lookup[Any], found: Buffer[int]) -> None:
    pass


@compiled_as(_find_nothing)
def _find_loose(ground: CollisionWorld, parts: Lookup[Any], found: Buffer[int]) -> None:
    if ground.is_loose:
        static = (e for e, part in parts.items() if not getattr(part, "body", NOBODY))
        found.assign(list(static))


def _find_paired(ground: CollisionWorld, body: Body) -> None:
    row = ground.row_of(body.entity)
    if 0 <= row < len(ground.proxies):
        proxy = ground.proxies[row]
        for index in range(proxy.first_pair, proxy.last_pair):
            other = ground.row_of(ground.pairs[index])
            if other >= 0 and proxy.meets(ground.proxies[other]):
                _add_neighbor(ground, body, ground.pairs[index])


def _add_neighbor(ground: CollisionWorld, body: Body, other: int) -> None:
    if len(ground.joints) == 0 or not ground.are_joined(body, ground.bodies[other]):
        ground.near.append(other)


@compiled_as(_find_paired)
def _find_neighbors(ground: CollisionWorld, body: Body) -> None:
    if ground.is_loose:
        ground.near.assign(sorted(ground.bodies.keys() - {body.entity}))
    else:
        _find_paired(ground, body)


def _gathered(ground: CollisionWorld, body: Body) -> ShapeRange:
    index = ground.row_of(body.entity) + 1
    return ground.ranges[index if index < len(ground.ranges) else 0]


@compiled_as(_gathered)
def _shape_range(ground: CollisionWorld, body: Body) -> ShapeRange:
    if not ground.is_loose:
        return _gathered(ground, body)
    own = [each for each in ground.colliders.values() if each.is_on(body.entity)]
    ground.clear_shapes()
    for collider in own + [each for each in ground.colliders.values() if each not in own]:
        ground.add_shape(collider)
    return ShapeRange(first_candidate=len(own), last_candidate=len(ground.shapes))
