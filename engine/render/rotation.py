"""Quaternions (w, x, y, z) over whole arrays.

`engine.math` does the same for one at a time, in terms that compile.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.floating]

_CONJUGATE = np.array([1, -1, -1, -1])
_FIRSTS, _SECONDS = np.divmod(np.arange(16), 4)
# The products of 1, i, j and k with one another: which of them each is, and its sign.
_SIGNS = np.array([(1, 1, 1, 1), (1, -1, 1, -1), (1, -1, -1, 1), (1, 1, -1, -1)])
_HAMILTON = np.eye(4)[_FIRSTS ^ _SECONDS].reshape(4, 4, 4) * _SIGNS[..., None]
# Row i and column j of a rotation's matrix is part i of q·(axis j)·q*.
_SANDWICH = np.einsum("ajm,mbi,b->abij", _HAMILTON, _HAMILTON, _CONJUGATE)
_MATRIX = _SANDWICH[..., 1:, 1:].reshape(16, 9)
_Z_TOWARD = np.array([(0, 0, 1, 0), (0, -1, 0, 0), (1, 0, 0, 0)], float)


def unit(vectors: ArrayLike) -> Floats:
    """Scale vectors to length one. A zero vector stays zero."""
    array = np.asarray(vectors, dtype=float)
    scaled: Floats = array / np.sqrt(np.vecdot(array, array) + 1e-60)[..., None]
    return scaled


def about(axis: ArrayLike, angle: ArrayLike) -> Floats:
    """The rotation, or rotations, by `angle` radians about `axis`."""
    half = np.asarray(angle, dtype=float)[..., None] / 2
    return np.concatenate([np.cos(half), np.sin(half) * unit(axis)], axis=-1)


def pointing(direction: ArrayLike) -> Floats:
    """The shortest rotation, or rotations, that take Z to a direction."""
    # That is (1 + Z·d, Z × d), made a unit. The nudge picks an axis where d is straight down.
    turn = unit(direction) @ _Z_TOWARD + (1, 1e-12, 0, 0)
    return unit(turn)


def rotate(rotation: ArrayLike, vectors: ArrayLike) -> Floats:
    """Turn vectors by unit quaternions; either may be one or many."""
    q = np.asarray(rotation, dtype=float)
    products = q.take(_FIRSTS, -1) * q.take(_SECONDS, -1)  # A matrix is made of sums of these.
    matrices = (products @ _MATRIX).reshape(*q.shape[:-1], 3, 3)
    turned: Floats = np.vecdot(matrices, np.asarray(vectors, dtype=float)[..., None, :])
    return turned


def unrotate(rotation: ArrayLike, vectors: ArrayLike) -> Floats:
    """Undo `rotate`: from the world's axes into a body's own."""
    return rotate(np.multiply(rotation, _CONJUGATE), vectors)
