"""Carries the vectors and rotations of `engine.math` over to NumPy arrays, and back."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jounce.engine.math import Quat, Vec3

Floats = NDArray[np.floating]
_NEXT, _PREVIOUS = np.array([1, 2, 0]), np.array([2, 0, 1])


def to_vec3(values: ArrayLike) -> Vec3:
    """Any three numbers as a `Vec3`. On one vector, plain floats are far quicker than NumPy."""
    return values if isinstance(values, Vec3) else Vec3(*np.asarray(values, float).tolist())


def unit(vectors: ArrayLike) -> Floats:
    """Normalise vectors along the last axis. A zero vector stays zero."""
    array = np.asarray(vectors, dtype=float)
    scaled: Floats = array / np.sqrt(np.vecdot(array, array) + 1e-60)[..., None]
    return scaled


def cross(first: Floats, second: Floats) -> Floats:
    """The cross products of vectors along the last axis, in a fifth of the time of NumPy's own."""
    ahead, behind = first.take(_NEXT, axis=-1), first.take(_PREVIOUS, axis=-1)
    return np.asarray(
        ahead * second.take(_PREVIOUS, axis=-1) - behind * second.take(_NEXT, axis=-1)
    )


def rotate(rotations: ArrayLike, vectors: ArrayLike) -> Floats:
    """Rotate vectors by unit quaternions (w, x, y, z). Either may be one, or a row for each."""
    quaternions, points = np.asarray(rotations, float), np.asarray(vectors, float)
    if quaternions.ndim == 1:  # The rotated axes make a matrix, and one product is quickest.
        rotation = Quat(*quaternions.tolist())
        return np.asarray(points @ np.array([rotation.forward(), rotation.left(), rotation.up()]))
    return np.column_stack(Quat(*quaternions.T).rotate(Vec3(*points.T)))
