"""Long runs of traffic and of trips on a map: `python benchmarks/traffic.py MAP [CHECK…]`.

The checks are `traffic`, `lights`, `trips`, `trailer`, `speed` and `loading`; by default, all.
"""

import argparse
import math
import random
import runpy
import statistics
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

import jounce
from jounce.components import Aspect, Autopilot, Body, Controls, Motorist, TrafficLight, Wheel
from jounce.events import Collision

OSM_WRITER = Path(__file__).parents[1] / "tests" / "helpers" / "osm.py"


class TrafficRun(NamedTuple):
    """What came of a run of traffic."""

    cars: int
    lights: int
    collisions: int
    red_lights_run: int
    longest_stop: float  # s
    median_speed: float  # m/s


class Trips(NamedTuple):
    """How many trips arrived, and a line on each that did not, or that left the road."""

    arrived: int
    lost: list[str]
    strayed: list[str]


class Loading(NamedTuple):
    """Processor time: in seconds for a load, and in microseconds for a step with one car."""

    map_load: float
    town_km: float
    town_load: float
    town_step: float
    street_step: float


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
    lights = len(world.all(TrafficLight))
    return TrafficRun(len(cars), lights, len(hits), reds, float(longest), float(pace))


def run_trips(level, count, seed, vehicle="sedan", trailer=None):
    """Drive between random places that a route joins, and count the wheels that leave the lanes."""
    world, dice = jounce.World(level), random.Random(seed)
    points = world.service(jounce.Lanes).network.points.array.copy()
    lost, strayed, empty = [], [], world.snapshot()
    taken = [tuple(world.get(each.entity, Body).position[:2]) for each in world.all(Motorist)]
    for _ in range(count):
        while True:
            a, b = (points[dice.randrange(len(points))] for _ in range(2))
            if abs(a["left"][2]) > 0.2:  # Nothing starts from rest on a steep bank.
                continue
            start, end = (tuple(each["position"][:2].tolist()) for each in (a, b))
            if any(math.dist(start, car) < (20 if trailer else 8) for car in taken):
                continue  # It would be spawned inside a car of the level's traffic.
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
        pilot, body, has_strayed = world.get(rig[0], Autopilot), world.get(rig[0], Body), False
        pilot.destination, deadline = end, world.time + 60 + 2 * len(route) / 3
        while not pilot.arrived and world.time < deadline:
            world.step(30)
            wheels = [each for part in rig for each in world.parts(part, Wheel)]
            off = any(each.load > 0 and each.surface_grip < 0.9 for each in wheels)
            if off and not has_strayed and world.time > 3:
                strayed.append(f"from {start} to {end}: at {body.position}, {world.time:.0f} s")
                has_strayed = True
        there = math.dist(body.position[:2], route[-1][:2]) < 3 + 0.3 * body.velocity.length()
        if not (pilot.arrived and there):
            lost.append(f"from {start} to {end}: at {body.position}")
    return Trips(count - len(lost), lost, strayed)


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
    """Time 500 cars against real time, once they are under way."""
    children = {"cars": {"components": [{"Traffic": {"count": 500}}]}}
    world = jounce.World({"extends": level, "children": children})
    world.step(600)
    began = time.process_time()
    world.step(1200)
    return {"cars": len(world.all(Motorist)), "times_real_time": 10 / (time.process_time() - began)}


def run_loading(level, streets=33):
    """Time the loading of a map and of a grid town, and a step in that town and on one street.

    The town has so many streets each way, 100 m apart. A map is read only once in a process, so
    this comes before the other checks.
    """
    osm = runpy.run_path(str(OSM_WRITER))
    street = osm["Sketch"]()
    street.street((0, 0), (100 * (streets - 1), 0))
    with tempfile.TemporaryDirectory() as folder:
        lone = jounce.World(street.save(Path(folder, "street.osm")))
        _, map_load = _time_load(level)
        town, town_load = _time_load(osm["grid"](streets).save(Path(folder, "town.osm")))
    return Loading(map_load, streets * (streets - 1) / 5, town_load, *_time_steps(town, lone))


def _time_load(level):
    began = time.process_time()
    return jounce.World(level), time.process_time() - began


def _time_steps(*worlds, steps=60):
    """The microseconds of a step in each world, by turns, with one car that drives gently."""
    times = {world: [] for world in worlds}
    for world in worlds:
        world.get(world.spawn("sedan", (30, -1.5)), Controls).throttle = 0.2  # In mid-block.
        world.step(120)
    for world in 10 * worlds:
        began = time.process_time()
        world.step(steps)
        times[world].append(1e6 * (time.process_time() - began) / steps)
    return [statistics.median(each) for each in times.values()]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("map")
    parser.add_argument("checks", nargs="*")
    for name, default in ("count", 100), ("seconds", 600), ("trips", 20), ("seed", 0):
        parser.add_argument(f"--{name}", type=int, default=default)
    given = parser.parse_args()
    run = given.map, given.count, given.seconds, given.seed
    checks = {
        "loading": lambda: run_loading(given.map),
        "traffic": lambda: run_traffic(*run),
        "lights": lambda: run_traffic(*run, lights_for(jounce.World(given.map))),
        "trips": lambda: run_trips(given.map, given.trips, given.seed),
        "trailer": lambda: run_trips(given.map, given.trips, given.seed, "truck", "trailer"),
        "speed": lambda: run_speed(given.map),
    }
    if unknown := set(given.checks) - checks.keys():
        parser.error(f"there is no check `{min(unknown)}`; choose from {', '.join(checks)}")
    for name, check in checks.items():
        if name in (given.checks or checks):
            print(f"{name}: {check()}", flush=True)
