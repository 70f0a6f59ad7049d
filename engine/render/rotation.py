"""Quaternions (w, x, y, z) over whole arrays."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating]


def unit(vectors: ArrayLike) -> Floats:
    """Scale vectors to length one. A zero vector stays zero."""
    array = np.asarray(vectors, dtype=float)
    scaled: Floats = array / np.maximum(np.linalg.norm(array, axis=-1, keepdims=True), 1e-30)
    return scaled


def about(axis: ArrayLike, angle: ArrayLike) -> Floats:
    """The rotation, or rotations, by `angle` radians about `axis`."""
    half = np.asarray(angle, dtype=float)[..., None] / 2
    return np.concatenate([np.cos(half), np.sin(half) * unit(axis)], axis=-1)


def rotate(rotation: ArrayLike, vectors: ArrayLike) -> Floats:
    """Turn vectors by unit quaternions; either may be one or many."""
    # v' = v + 2u × (u × v + w·v), for q = (w, u)
    q, v = np.asarray(rotation, dtype=float), np.asarray(vectors, dtype=float)
    w, u = q[..., :1], q[..., 1:]
    turned: Floats = v + 2 * np.cross(u, np.cross(u, v) + w * v)
    return turned
