"""Quaternions (w, x, y, z) over whole arrays."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating]


def unit(vectors: ArrayLike) -> Floats:
    """Scale vectors to length one. A zero vector stays zero."""
    array = np.asarray(vectors, dtype=float)
    scaled: Floats = array / np.maximum(np.linalg.norm(array, axis=-1, keepdims=True), 1e-30)
    return scaled


def cross(a: Floats, b: Floats) -> Floats:
    """The cross product, several times quicker than numpy's on a few vectors."""
    after, before = (1, 2, 0), (2, 0, 1)
    product: Floats = a.take(after, -1) * b.take(before, -1) - a.take(before, -1) * b.take(
        after, -1
    )
    return product


def about(axis: ArrayLike, angle: ArrayLike) -> Floats:
    """The rotation, or rotations, by `angle` radians about `axis`."""
    half = np.asarray(angle, dtype=float)[..., None] / 2
    return np.concatenate([np.cos(half), np.sin(half) * unit(axis)], axis=-1)


def rotate(rotation: ArrayLike, vectors: ArrayLike) -> Floats:
    """Turn vectors by unit quaternions; either may be one or many."""
    # v' = v + 2u × (u × v + w·v), for q = (w, u)
    q, v = np.asarray(rotation, dtype=float), np.asarray(vectors, dtype=float)
    w, u = q[..., :1], q[..., 1:]
    turned: Floats = v + 2 * cross(u, cross(u, v) + w * v)
    return turned


def compose(outer: Floats, inner: Floats) -> Floats:
    """The rotations `inner` and then `outer`."""
    (a, u), (b, v) = ((each[..., :1], each[..., 1:]) for each in (outer, inner))
    real = a * b - (u * v).sum(axis=-1, keepdims=True)
    return np.concatenate([real, a * v + b * u + cross(u, v)], axis=-1)
