"""Many vehicles and no window: set and read whole columns of a table, with no loop over cars."""

import time

import numpy as np

import jounce
from jounce.components import Body, Controls

CARS = 500
SECONDS = 5

world = jounce.World("flat")
for number in range(CARS):
    world.spawn("sedan", position=(0, 4 * number))
world.table(Controls)["throttle"] = np.linspace(0.3, 1.0, CARS)
world.step(0)  # Compiles, so that the timing below is of the simulation alone.

began = time.perf_counter()
world.step(round(SECONDS / world.dt))
taken = time.perf_counter() - began

distances = world.table(Body)["position"][:, 0]
print(f"{CARS} cars drove {distances.min():.0f} to {distances.max():.0f} m in {SECONDS} s.")
print(f"That took {taken:.2f} s.")
