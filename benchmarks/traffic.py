"""Long runs of traffic and of trips on a map: `python benchmarks/traffic.py MAP [CHECK…]`.

The checks are `traffic`, `lights`, `trips`, `trailer` and `speed`; by default, all of them.
"""

import argparse
import math
import random
import time

import numpy as np

import jounce
from jounce.components import Aspect, Autopilot, Body, Motorist, TrafficLight, Wheel
from jounce.events import Collision


def lights_for(world):
    """A level's children: a light before each junction, whose approaches take turns."""
    network, children, turns = world.service(jounce.Lanes).network, {}, {}
    for index, lane in enumerate(network.lanes):
        onward = [network.links[at] for at in range(lane.first_successor, lane.last_successor)]
        if lane.junction < 0 and onward and (junction := network.lanes[onward[0]].junction) >= 0:
            way, turn = network.direction_at(index, lane.length), turns.setdefault(junction, [])
            turn.append({"green": 10, "red": 32, "delay": 15 * len(turn) + 7 * junction})
            children[f"light_{index}"] = {
                "position": list(network.position_at(index, lane.length - 0.5)),
                "rotation": [0, 0, f"{math.atan2(way.y, way.x)} rad"],
                "components": [{"TrafficLight": turn[-1]}],
            }
    return children


def run_traffic(level, count, seconds, seed, children=None):
    """Count collisions and red lights run, and find the longest standstill."""
    children = {**(children or {}), "cars": {"components": [{"Traffic": {"count": count}}]}}
    world, hits = jounce.World({"extends": level, "children": children}, seed=seed), []
    world.on(Collision, hits.append)
    cars = sorted(each.entity for each in world.all(Motorist))
    bodies = [world.get(car, Body) for car in cars]
    before, reds, longest, pace = np.array([each.position for each in bodies]), 0, 0.0, 0.0
    for _ in range(4 * seconds):
        was_red = world.table(TrafficLight)["color"] == Aspect.RED
        world.step(round(0.25 / world.dt))
        now, lights = np.array([each.position for each in bodies]), world.table(TrafficLight)
        lights = lights[was_red & (lights["color"] == Aspect.RED)]
        a, b = (each[:, None] - lights["line"] for each in (before, now))
        crossed = ((a * lights["direction"]).sum(2) < 0) & ((b * lights["direction"]).sum(2) >= 0)
        reds += int((crossed & (np.linalg.norm(a, axis=2) < 3)).sum())
        pace += np.median(np.linalg.norm(now - before, axis=1)) / seconds
        before, longest = now, max(longest, world.table(Motorist)["waited"].max())
    print(
        f"{len(cars)} cars, {len(world.all(TrafficLight))} lights, {seconds} s: {len(hits)} "
        f"collisions, {reds} red lights run, longest stop {longest:.0f} s, median {pace:.1f} m/s"
    )


def run_trips(level, count, seed, vehicle="sedan", trailer=None):
    """Drive between random places that a route joins, and count the wheels that leave the lanes."""
    world, dice = jounce.World(level), random.Random(seed)
    points = world.service(jounce.Lanes).network.points.array.copy()
    arrivals, strays, empty = 0, 0, world.snapshot()
    for _ in range(count):
        while True:
            a, b = (points[dice.randrange(len(points))] for _ in range(2))
            if abs(a["left"][2]) > 0.2:  # Nothing starts from rest on a steep bank.
                continue
            start, end = (tuple(each["position"][:2].tolist()) for each in (a, b))
            heading = math.atan2(a["forward"][1], a["forward"][0])
            try:
                route = world.route(start, end, heading)
                break
            except jounce.Refused:
                continue
        world.restore(empty)
        rig = [world.spawn({"extends": vehicle, "components": ["Autopilot"]}, start, heading)]
        if trailer:
            rig.append(_hitched(world, rig[0], trailer, start, heading))
        pilot, has_strayed = world.get(rig[0], Autopilot), False
        pilot.destination, deadline = end, world.time + 60 + 2 * len(route) / 3
        while not pilot.arrived and world.time < deadline:
            world.step(30)
            wheels = [each for part in rig for each in world.parts(part, Wheel)]
            off = any(each.load > 0 and each.surface_grip < 0.9 for each in wheels)
            if off and not has_strayed and world.time > 3:
                print(f"  off the road at {world.get(rig[0], Body).position}")
            has_strayed |= off and world.time > 3
        there = (
            math.dist(world.get(rig[0], Body).position[:2], route[-1][:2])
            < 3 + 0.3 * world.get(rig[0], Body).velocity.length()
        )
        arrivals, strays = arrivals + (pilot.arrived and there), strays + has_strayed
        if not there:
            print(f"  from {start} to {end}: at {world.get(rig[0], Body).position}")
    print(f"{vehicle}, {trailer or 'alone'}: {arrivals} of {count} arrived, {strays} left the road")


def _hitched(world, truck, trailer, start, heading):
    """Spawn a trailer with its hitch at the truck's, and couple it."""
    towed = world.spawn(trailer, start, heading)
    ball, tongue = (world.parts(each, jounce.components.Hitch) for each in (truck, towed))
    ball, tongue = (world.get(each[0].entity, jounce.components.Mount) for each in (ball, tongue))
    back = ball.offset.x - tongue.offset.x
    place = start[0] + back * math.cos(heading), start[1] + back * math.sin(heading)
    world.place(towed, place, heading)
    world.couple(truck, towed)
    return towed


def run_speed(level):
    """Time 500 cars, once they are under way."""
    children = {"cars": {"components": [{"Traffic": {"count": 500}}]}}
    world = jounce.World({"extends": level, "children": children})
    world.step(600)
    began = time.process_time()
    world.step(1200)
    print(f"{len(world.all(Motorist))} cars: {10 / (time.process_time() - began):.2f} × real time")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("map")
    parser.add_argument("checks", nargs="*")
    for name, default in ("count", 100), ("seconds", 600), ("trips", 20), ("seed", 0):
        parser.add_argument(f"--{name}", type=int, default=default)
    given = parser.parse_args()
    run = given.map, given.count, given.seconds, given.seed
    checks = {
        "traffic": lambda: run_traffic(*run),
        "lights": lambda: run_traffic(*run, lights_for(jounce.World(given.map))),
        "trips": lambda: run_trips(given.map, given.trips, given.seed),
        "trailer": lambda: run_trips(given.map, given.trips, given.seed, "truck", "trailer"),
        "speed": lambda: run_speed(given.map),
    }
    for name in given.checks or checks:
        checks[name]()
