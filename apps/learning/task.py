"""The stock observation, reward and ending."""

import numpy as np
from numpy.typing import NDArray

from jounce.apps.learning.cars import Cars, Flags, Floats
from jounce.apps.learning.racer import AHEAD

BOUND = 5.0


def observe(cars: Cars) -> NDArray[np.float32]:
    """Its own motion, its place on the road, the road ahead and the fan, each scaled to about 1."""
    columns = [
        cars.velocity / (30.0, 10.0, 10.0),
        cars.angular_velocity,
        cars.up,
        cars.heading,
        cars.left / 10.0,
        cars.right / 10.0,
        cars.ahead[..., 0] / AHEAD,
        cars.ahead[..., 1] / AHEAD,
        cars.bends * 20.0,
        cars.fan,
    ]
    return np.column_stack(columns).astype(np.float32).clip(-BOUND, BOUND)


def progress(cars: Cars) -> Floats:
    """Metres gained along the road."""
    return cars.gain


def crashed(cars: Cars) -> Flags:
    """It has left the road, turned over, or been wrecked."""
    return ~cars.on_road | (cars.up[:, 2] < 0.0) | cars.wrecked
