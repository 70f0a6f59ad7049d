"""Drives 50 mixed vehicles at random round the playground, and checks that nothing goes wrong.

    python benchmarks/soak.py [--minutes 10] [--seed 0]

Prints the worst of each measure as one JSON line, and exits 1 if any is past its bound.
"""

import argparse
import itertools
import json
import sys

import numpy as np

import jounce
from jounce.components import Body, Chassis, Collider, Controls

CARS = ["sedan", "hatchback", "drift_coupe", "supercar", "raider", "monster_truck", "truck"]
FLEET = [*CARS, "hovercraft", "flying_car", "trailer"] * 5
STRIDE = 4  # Steps between two looks.
BOUNDS = {
    "not_finite": 0,
    "under_ground_m": 0.05,
    "inside_static_m": 0.05,  # At two looks running.
    "inside_static_for_a_moment_m": 0.25,  # One step's travel at 30 m/s.
    "speed_over_top_speed": 1.1,
    "unexplained_speed_gain_m_s": 2.0,
}
CORNERS = np.array(list(itertools.product((-1, 1), repeat=3)))


def rotate(turns, vectors):
    twice = 2 * np.cross(turns[..., 1:], vectors)
    return vectors + turns[..., :1] * twice + np.cross(turns[..., 1:], twice)


def stir(controls, random):
    """Give a fifth of the vehicles a new input."""
    rows = np.flatnonzero(random.random(len(controls)) < 0.2)
    controls["throttle"][rows] = random.choice([1, 1, 1, 0.5, 0, -1], len(rows))
    controls["steer"][rows] = random.choice([0, 0, 0.15, -0.15, 1, -1], len(rows))
    controls["handbrake"][rows] = random.random(len(rows)) < 0.05
    controls["flip"][rows] = random.random(len(rows)) < 0.5


def motion(bodies):
    swing = np.linalg.norm(bodies["angular_velocity"], axis=1) * bodies["radius"]
    return np.linalg.norm(bodies["velocity"], axis=1), swing


def explained(bodies, after, seconds):
    """The most speed that each could have: from its own motion, or from a neighbour's blow.

    A neighbour that starts to right itself strikes with a speed that it did not have before.
    """
    speed, swing = motion(bodies)
    apart = np.linalg.norm(bodies["position"][:, None] - bodies["position"], axis=-1)
    near = apart < bodies["radius"][:, None] + bodies["radius"] + 100 * seconds
    np.fill_diagonal(near, False)
    blows = (near * 2 * np.maximum(speed + swing, sum(motion(after)))).sum(axis=1)
    return np.hypot(speed, swing / 2) + blows + 2 * 9.81 * seconds


def soak(minutes, seed):
    world, random = jounce.World("playground", seed=seed), np.random.default_rng(seed)
    spots = itertools.product(range(-120, 80, 20), (-80, -68, 22, 92, 108))
    cars = [world.spawn(*each, random.uniform(-3, 3)) for each in zip(FLEET, spots, strict=True)]
    bodies, controls, shapes = world.table(Body), world.table(Controls), world.table(Collider)
    rows = np.flatnonzero(np.isin(bodies["entity"], cars))
    hulls = shapes[np.isin(shapes["entity"], cars)]
    walls = shapes[(shapes["body"] == 0) & ~shapes["is_mesh"]]
    top_speeds = np.array([world.get(car, Chassis).top_speed for car in cars])
    worst, inside = dict.fromkeys(BOUNDS, 0.0), 0.0

    def note(name, values):
        worst[name] = max(worst[name], float(np.max(values, initial=0)))

    for look in range(round(minutes * 60 / world.dt / STRIDE)):
        if look % 15 == 0:
            stir(controls, random)
        before = bodies.copy()
        world.step(STRIDE)
        allowed = explained(before, bodies, STRIDE * world.dt)[rows]
        now = bodies[rows]
        note("not_finite", ~np.isfinite(np.hstack([bodies["position"], bodies["velocity"]])))
        local = hulls["center"][:, None] + CORNERS * hulls["half"][:, None]
        corners = now["position"][:, None] + rotate(now["orientation"][:, None], local)
        note("under_ground_m", -corners[..., 2])
        offsets = corners.reshape(-1, 1, 3) - walls["center"]
        within = walls["half"] - abs(rotate(walls["attitude"] * [1, -1, -1, -1], offsets))
        was_inside, inside = inside, within.min(axis=-1)
        note("inside_static_m", np.minimum(inside, was_inside))
        note("inside_static_for_a_moment_m", inside)
        speeds = np.linalg.norm(now["velocity"], axis=1)
        note("speed_over_top_speed", speeds / top_speeds)
        note("unexplained_speed_gain_m_s", speeds - allowed)
    return worst


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0)
    result = soak(**vars(parser.parse_args()))
    print(json.dumps({name: round(value, 4) for name, value in result.items()}))
    sys.exit(any(result[name] > bound for name, bound in BOUNDS.items()))
