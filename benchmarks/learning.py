"""The speed of `jounce/Race-v0`, in environment steps a second on one core.

    python benchmarks/learning.py [--cars 1024] [--steps 300] [--rounds 3]

Each figure is a median. It includes observations, rewards, resets and the policy, but no compiling.
"""

import argparse
import statistics
import time

import gymnasium
import numpy as np
from rich.console import Console
from rich.table import Table

import jounce.apps.learning  # noqa: F401


def follow(seen, random):
    """Makes for the road 16 m ahead at about 22 m/s, unsteadily: too fast for the slow bends."""
    actions = np.stack([(22 / 30 - seen[..., 0]) * 10, seen[..., 26] * 1.2], axis=-1)
    return actions + random.normal(0, 0.2, actions.shape)


def flail(seen, random):
    """Full throttle and any steering, so that episodes are short."""
    steer = random.uniform(-1, 1, seen.shape[:-1])
    return np.stack([np.ones_like(steer), steer], axis=-1)


def measure(env, policy, steps):
    """Steps a CPU second and a second by the clock, episodes ended, and the mean speed in m/s."""
    random, (seen, _) = np.random.default_rng(0), env.reset(seed=0)
    count, ended, gained = getattr(env, "num_envs", 1) * steps, 0, 0.0
    cpu, clock = time.process_time(), time.perf_counter()
    for _ in range(steps):
        seen, reward, terminated, truncated, _ = env.step(policy(seen, random))
        ended, gained = ended + np.sum(terminated | truncated), gained + np.sum(reward)
    cpu, clock = time.process_time() - cpu, time.perf_counter() - clock
    return count / cpu, count / clock, ended, 30 * gained / count


def scenes(cars):
    def vector(count=cars, **options):
        return gymnasium.make_vec("jounce/Race-v0", count, **options)

    yield f"{cars:,} cars round circuit", vector(), follow
    yield "from one start line", vector(random_start=False), follow
    yield "steering at random", vector(), flail
    yield "on hills", vector(level="hills"), follow
    yield "64 cars round circuit", vector(64), follow
    yield "One car", gymnasium.wrappers.Autoreset(gymnasium.make("jounce/Race-v0")), follow


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cars", type=int, default=1024)
    parser.add_argument("--steps", type=int, default=300)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    table = Table("Scene", "Steps a CPU second", "By the clock", "Resets", "Mean m/s")
    for name, env, policy in scenes(options.cars):
        rounds = [measure(env, policy, options.steps) for _ in range(options.rounds)]
        medians = map(statistics.median, zip(*rounds, strict=True))
        table.add_row(name, *(f"{each:,.0f}" for each in medians))
    Console().print(table)


if __name__ == "__main__":
    main()
