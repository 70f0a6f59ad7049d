"""The scratch space of Newton's method: an island's rows as a sparse matrix, and its graph."""

from __future__ import annotations

from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.field_types import Index
from jounce.engine.ecs.records.fields import Opaque, derived
from jounce.engine.ecs.records.record import Record
from jounce.engine.physics.solver.cholesky import Unknown


class Entry(Record):
    """An entry of a sparse row."""

    column: int
    value: float


class SparseRow(Record):
    """A row's range of entries, and its state in Newton's method."""

    first: Index
    last: Index
    error: float  # At the present iterate, with the impulse that the row began with.
    slope: float  # Of the error, along the search direction.
    mass: float  # 1 / (softness + the proximal term)
    load: float  # Of friction: the normal impulse that bounds it.
    impulse: float
    weight: float  # −∂λ/∂error
    cross_weight: float  # On the first row of a friction pair: −∂λ/∂(the second's error).


class Node(Record):
    """A body in the graph of an island."""

    first_edge: Index = -1
    searches: Index  # How many have reached it.
    column: Index  # The next of those that its degrees of freedom take; at last, its own first.


class Edge(Record):
    """A link to a body with which one shares a row."""

    body: Index
    next: Index


class SparseSystem(Record, Opaque):
    """An island's scaled Jacobian in compressed rows, and the Hessian that is made from it."""

    rows: Buffer[SparseRow] = derived()
    entries: Buffer[Entry] = derived()
    unknowns: Buffer[Unknown] = derived()
    hessian: Buffer[float] = derived()
    nodes: Buffer[Node] = derived()
    edges: Buffer[Edge] = derived()
    queue: Buffer[int] = derived()
    dof_columns: Buffer[int] = derived()
