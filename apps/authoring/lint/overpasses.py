"""The lint rule for a road that passes too low over another."""

from __future__ import annotations

import numpy as np

from jounce import World
from jounce.apps.authoring.inspection import InspectedFile, find
from jounce.apps.authoring.lint import Findings
from jounce.components import Heightfield, Mount, Plane, Road
from jounce.engine.geometry.lanes.meetings import find_overpasses
from jounce.engine.geometry.lanes.streets import Street
from jounce.engine.physics.road import proportion
from jounce.engine.physics.terrain import terrain_heights

CAR_HEADROOM, TRUCK_HEADROOM = 2.5, 4.5  # m


def overpass_warnings(inspected: InspectedFile, world: World) -> Findings:
    """Each road of a level that leaves a car no room on one below it. `world` has the level."""
    roads = [road for road in world.all(Road) if road.follow and len(road.route.segments)]
    if not (inspected.is_level and any(road.raised for road in roads)):
        return
    places = {
        world.find(name): nodes[0].spec.place_of(Road, "points")
        for name, nodes in inspected.trees
        if name and find(nodes[0], Road)
    }
    lines = [_street(world, road) for road in roads]
    for upper, lower, x, y, height in find_overpasses(lines):
        if height < CAR_HEADROOM * (scale := lines[lower].scale):
            name = world.get(roads[lower].entity, Mount).name
            below = "itself" if upper == lower else f"`{name}`"
            problem = f"this road is only {height:.2g} m above {below} at ({round(x)}, {round(y)})"
            car, truck = CAR_HEADROOM * scale, TRUCK_HEADROOM * scale
            needs = f"a car needs {car:g} m, and a truck {truck:g} m"
            yield places.get(roads[upper].entity, inspected.spec.place), f"{problem}; {needs}"


def _street(world: World, road: Road) -> Street:
    """A road's centre line, at its own height or else the terrain's."""
    segments = road.route.segments.array
    last = road.route.segments[len(segments) - 1]
    line = np.vstack([segments["start"], last.start + last.direction * last.length])
    if not road.raised:
        planes = {int(each.entity): each for each in world.all(Plane)}
        fields = {int(each.entity): each for each in world.all(Heightfield)}
        line[:, 2] = terrain_heights(line, planes, fields)
    width = float((segments["left"] + segments["right"]).max())
    return Street(
        str(road.entity),
        line,
        "start",
        "start" if road.route.closed else "end",
        np.full(len(line), width),
        s=np.append(segments["distance"], last.distance + last.length),
        scale=proportion(width, world.get(road.entity, Mount)),
    )
