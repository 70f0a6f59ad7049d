"""A bounding volume hierarchy of axis-aligned boxes, for things that seldom move.

Nodes lie in depth-first order in one buffer, and each knows the size of its subtree, so a query
needs no stack: it steps into a node that it overlaps, and over any other. Trees and lone leaves may
follow one another in the buffer. So a new box is appended, and the boxes are gathered into trees
later, of doubling sizes (Bentley and Saxe's logarithmic method).
"""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from jounce.engine.ecs.records.buffers import Buffer, sort
from jounce.engine.ecs.records.fields import Opaque
from jounce.engine.ecs.records.record import Record
from jounce.engine.ecs.system import compiled_as
from jounce.engine.geometry.primitives import axis
from jounce.engine.math import Vec3

# A node is eight floats: its centre, its half extents, its item (0 unless it is a leaf), and the
# floats in its subtree. They are no record, since Python reads a plain float ten times as fast.
HALF, ITEM, SIZE, WIDTH = 3, 6, 7, 8
_LONE_LEAVES = 8  # So many may wait for a tree.
_EMPTY = -1e100  # The half extents of a leaf that has been removed.
_PADDING = 1e-6  # m round each inner node, against rounding.


class Leaf(Record):
    """An item's cube, for `build_in_place`."""

    center: Vec3
    half: float
    item: int


def _query(nodes: Any, start: Vec3, end: Vec3, half: Vec3, found: Any) -> None:
    found.clear()
    if len(nodes) > 0:
        _collect(nodes, start, end, half, found)
        sort(found)


@compiled_as(_query)
def query(nodes: Buffer[float], start: Vec3, end: Vec3, half: Vec3, found: Buffer[int]) -> None:
    """Put in `found`, sorted, the items that a box meets on its way along a segment."""
    found.clear()
    items: list[int] = []
    if len(nodes) > 0:
        _collect(nodes.array.data, start, end, half, items)
    if items:
        found.assign(sorted(items))


def _collect(nodes: Any, start: Vec3, end: Vec3, half: Vec3, found: Any) -> None:
    """Append the leaves that a segment meets, grown by `half`, by the separating axis test."""
    mid_x, mid_y, mid_z = (start + end) * 0.5
    dx, dy, dz = (end - start) * 0.5
    run_x, run_y, run_z = abs(dx), abs(dy), abs(dz)
    half_x, half_y, half_z = half
    at, count = 0, len(nodes)
    while at < count:
        x, y, z = nodes[at] - mid_x, nodes[at + 1] - mid_y, nodes[at + 2] - mid_z
        ex, ey = nodes[at + HALF] + half_x, nodes[at + HALF + 1] + half_y
        ez = nodes[at + HALF + 2] + half_z
        if (
            abs(x) > ex + run_x
            or abs(y) > ey + run_y
            or abs(z) > ez + run_z
            or abs(x * dy - y * dx) > ex * run_y + ey * run_x
            or abs(y * dz - z * dy) > ey * run_z + ez * run_y
            or abs(z * dx - x * dz) > ez * run_x + ex * run_z
        ):
            at += int(nodes[at + SIZE])
        else:
            if nodes[at + ITEM] > 0.0:
                found.append(int(nodes[at + ITEM]))
            at += WIDTH


def build_in_place(leaves: Buffer[Leaf], nodes: Buffer[float]) -> None:
    """Make the nodes of one tree, in compiled code. It reorders the leaves.

    Each node cuts its leaves at the middle of their centres' longest side. Until its turn comes,
    its `ITEM` and `SIZE` hold the first of those leaves and their number.
    """
    nodes.clear()
    for index in range((2 * len(leaves) - 1) * WIDTH):
        nodes.append(len(leaves) if index == SIZE else 0.0)
    for at in range(0, len(nodes), WIDTH):
        first, count = int(nodes[at + ITEM]), int(nodes[at + SIZE])
        low, high, most = leaves[first].center, leaves[first].center, 0.0
        for index in range(first, first + count):
            (x, y, z), most = leaves[index].center, max(most, leaves[index].half)
            low = Vec3(min(low.x, x), min(low.y, y), min(low.z, z))
            high = Vec3(max(high.x, x), max(high.y, y), max(high.z, z))
        middle, half = (low + high) / 2, (high - low) / 2
        for index in range(3):
            nodes[at + index], nodes[at + HALF + index] = middle[index], half[index] + most
        nodes[at + ITEM] = leaves[first].item if count == 1 else 0
        nodes[at + SIZE] = (2 * count - 1) * WIDTH
        if count > 1:
            longest = 0 if half.x >= max(half.y, half.z) else (1 if half.y >= half.z else 2)
            left = _partition(leaves, first, count, axis(longest), middle)
            nodes[at + WIDTH + ITEM], nodes[at + WIDTH + SIZE] = first, left
            right = at + 2 * left * WIDTH
            nodes[right + ITEM], nodes[right + SIZE] = first + left, count - left


def _partition(leaves: Buffer[Leaf], first: int, count: int, normal: Vec3, point: Vec3) -> int:
    """Put first those of some leaves that are behind a plane. Returns how many, but never 0."""
    behind = first
    for index in range(first, first + count):
        one, other = leaves[index], leaves[behind]
        if (one.center - point).dot(normal) < 0.0:
            one.center, other.center = other.center, one.center
            one.half, other.half, one.item, other.item = other.half, one.half, other.item, one.item
            behind += 1
    return behind - first if behind > first else count // 2


class AabbTree(Opaque):
    """Keeps the `nodes` that `query` reads. Items are whole numbers above 0."""

    def __init__(self) -> None:
        self.nodes: Buffer[float] = Buffer(float)
        self._leaves: dict[int, int] = {}  # Each item's node.
        self._roots = [0]  # The node at which each tree starts, and last the first lone leaf.

    def insert(self, item: int, center: Vec3, half: Vec3) -> None:
        """Give an item a box, in place of any that it had. Queries find it at once."""
        self.remove(item)
        self._leaves[item] = len(self.nodes) // WIDTH
        self.nodes.resize(len(self.nodes) + WIDTH)
        self.nodes.array[-WIDTH:] = *center, *half, item, WIDTH

    def remove(self, item: int) -> bool:
        """Remove an item, and say if it was there. Its leaf stays, empty, until the next build."""
        if is_there := item in self._leaves:
            self._rows()[self._leaves.pop(item), HALF:SIZE] = _EMPTY, _EMPTY, _EMPTY, 0
        return is_there

    def box_of(self, item: int) -> tuple[Vec3, Vec3] | None:
        """An item's centre and half extents; None if it is not there."""
        if item not in self._leaves:
            return None
        leaf = self._rows()[self._leaves[item]].tolist()
        return Vec3(*leaf[:HALF]), Vec3(*leaf[HALF:ITEM])

    def find(self, start: Vec3, end: Vec3, half: Vec3) -> list[int]:
        """The items that `query` finds, sorted."""
        self.rebalance()
        found: list[int] = []
        _collect(self.nodes.array.data, start, end, half, found)
        return sorted(found)

    def rebalance(self) -> None:
        """Build one tree of the lone leaves, and of the last trees while they are not much larger.

        If most nodes are no longer needed, build one of everything.
        """
        roots, count = self._roots, len(self.nodes) // WIDTH
        if count > 4 * len(self._leaves) + _LONE_LEAVES:
            del roots[1:]
        elif count - roots[-1] <= _LONE_LEAVES:
            return
        while len(roots) > 1 and roots[-1] - roots[-2] < 4 * (count - roots[-1]):
            roots.pop()
        rows, first = self._rows(), roots[-1]
        tree = _build(rows[first:][rows[first:, ITEM] > 0])
        self.nodes.resize((first + len(tree)) * WIDTH)
        self._rows()[first:] = tree
        (leaves,) = tree[:, ITEM].nonzero()
        self._leaves.update(
            zip(tree[leaves, ITEM].astype(int).tolist(), (first + leaves).tolist(), strict=True)
        )
        if len(tree):
            roots.append(first + len(tree))

    def _rows(self) -> NDArray[np.float64]:
        return self.nodes.array.reshape(-1, WIDTH)


def _build(leaves: NDArray[np.float64]) -> NDArray[np.float64]:
    """The nodes of one tree, which halves each set of leaves across its centres' longest side.

    All the nodes of a level are made at once. A subtree of n leaves has 2n − 1 nodes.
    """
    tree = np.zeros((max(2 * len(leaves) - 1, 0), WIDTH))
    nodes, counts = np.array([0]), np.array([len(leaves)])
    while len(leaves):
        starts, centers, halves = counts.cumsum() - counts, leaves[:, :HALF], leaves[:, HALF:ITEM]
        low = np.minimum.reduceat(centers - halves, starts)
        high = np.maximum.reduceat(centers + halves, starts)
        tree[nodes, :HALF] = (low + high) / 2
        tree[nodes, HALF:ITEM] = (high - low) / 2 + _PADDING
        tree[nodes, SIZE] = (2 * counts - 1) * WIDTH
        is_leaf = counts == 1
        tree[nodes[is_leaf]] = leaves[starts[is_leaf]]

        sides = np.maximum.reduceat(centers, starts) - np.minimum.reduceat(centers, starts)
        owner = np.repeat(np.arange(len(counts)), counts)
        along = centers[np.arange(len(leaves)), sides.argmax(axis=1)[owner]]
        leaves = leaves[np.lexsort((along, owner))][~is_leaf[owner]]
        nodes, left, whole = nodes[~is_leaf], counts[~is_leaf] // 2, counts[~is_leaf]
        nodes = np.column_stack([nodes + 1, nodes + 2 * left]).ravel()
        counts = np.column_stack([left, whole - left]).ravel()
    return tree
