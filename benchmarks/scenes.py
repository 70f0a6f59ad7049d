"""The scenes on which all engines are timed, and what makes a run count.

Cars of 1,500 kg drive at half throttle with about 0.1 rad of steering, at 120 steps a second: 2 s
to warm up, then 4 s timed. On `flat` and `hills` they start 30 m apart and turn the same way. In
`crowd` they start door to door, and steer into each other. They face +Y.
"""

import math
import time

RATE = 120
WARM_UP, TIMED = 240, 480
THROTTLE = 0.5
CELL = 2.0
SPACING = {"flat": (30, 30), "hills": (30, 30), "crowd": (2.2, 4.8)}


def height(scene, x, y):
    return 1.5 * math.sin(x / 25) * math.cos(y / 30) if scene == "hills" else 0.0


def heights(cars):
    """The hills as rows [y][x] about the origin, 200 m beyond the outermost cars."""
    reach = (math.ceil(math.sqrt(cars)) - 1) / 2 * SPACING["hills"][0] + 200
    count = 8 * math.ceil((2 * reach / CELL + 1) / 8)  # Jolt wants a multiple of 8.
    places = [CELL * (index - (count - 1) / 2) for index in range(count)]
    return [[height("hills", x, y) for x in places] for y in places]


def grid(scene, cars):
    """Each car's x, y and steering angle."""
    side, (across, along) = math.ceil(math.sqrt(cars)), SPACING[scene]
    for car in range(cars):
        row, column = divmod(car, side)
        way = -1 if scene == "crowd" and car % 2 else 1
        x, y = (column - (side - 1) / 2) * across, (row - (side - 1) / 2) * along
        yield x, y, way * (0.1 + 0.002 * math.sin(car))


def measure(engine, cars):
    """Time an engine that has `run(steps)`, and `states()` of (speed, up · Z, awake)."""
    engine.run(WARM_UP)
    began = time.perf_counter()
    engine.run(TIMED)
    seconds = time.perf_counter() - began
    speeds, ups, awake = zip(*engine.states(), strict=True)
    speed, upright = sum(speeds) / cars, sum(up > 0.9 for up in ups) / cars
    return {
        "us_per_car_step": seconds * 1e6 / (cars * TIMED),
        "mean_speed_m_s": speed,
        "upright_share": upright,
        "drove": speed > 3 and upright >= 0.95 and all(awake),
    }
