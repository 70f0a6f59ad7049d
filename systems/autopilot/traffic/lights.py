"""Traffic lights: their cycle, and stopping for them."""

from jounce.components import (
    Body,
    Motorist,
    Mount,
    Pavement,
    RoadJunctions,
    RoadNetwork,
    TrafficLight,
)
from jounce.components.traffic import Aspect, TrafficRequest
from jounce.engine.ecs.query import Clock
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.system import Emit, Lookup, Phase, system
from jounce.engine.errors import ContentError
from jounce.systems.autopilot.traffic.surroundings import UNSEEN, Surroundings

_AMBER_BRAKING = 3.5  # m/s². If stopping would take more, it goes on.


@system(Phase.SETUP)
def place_light(light: TrafficLight, mount: Mount) -> None:
    """Put a traffic light's stop line where its entity is."""
    if mount.body:
        raise ContentError("a `TrafficLight` cannot move; take it out from under the `Body`", light)
    light.line, light.direction = mount.offset, mount.attitude.forward()


@system(Phase.INPUT)
def cycle_light(
    light: TrafficLight, clock: Clock, maps: Lookup[Pavement], requests: Emit[TrafficRequest]
) -> None:
    """Show green, amber and red in turn, by the world's time. A map's light goes with its map."""
    light.color = light.color_at(clock.time)
    if clock.steps % 64 == 0 and light.network != NOBODY and light.network not in maps:
        requests.append(TrafficRequest(subject=light.entity))


@system(Phase.INPUT)
def request_lights(network: RoadNetwork, requests: Emit[TrafficRequest]) -> None:
    """Ask for a map's lights to be spawned, when the map is new or has moved."""
    if network.lit != signature_of(network):
        requests.append(TrafficRequest(subject=network.entity))


@system(Phase.INPUT)
def request_road_lights(junctions: RoadJunctions, requests: Emit[TrafficRequest]) -> None:
    """Ask for the lights of a level's `Road`s to be spawned, when their junctions have changed."""
    if junctions.lit != signature_of(junctions):
        requests.append(TrafficRequest(subject=junctions.entity))


def signature_of(network: RoadNetwork | RoadJunctions) -> float:
    """A number that changes when a map's signals do."""
    signals = network.map.lanes.signals
    if len(signals) == 0:
        return 0.0
    a, b = signals[0].position, signals[len(signals) - 1].position
    return len(signals) + abs(a.x + 1.7 * a.y + 2.9 * a.z + 4.3 * b.x + 7.1 * b.y)


def distance_to_light(
    motorist: Motorist, body: Body, lights: Lookup[TrafficLight], seen: Surroundings
) -> float:
    """The distance from a vehicle's nose to the nearest line at which it must stop."""
    nearest, speed, course = UNSEEN, body.forward_speed(), seen.course
    sight = course[len(course) - 1].ahead
    for light in lights.values():
        if light.color == Aspect.GREEN or (light.line - body.position).length() > sight:
            continue
        for index in range(1, len(course)):
            before, after = course[index - 1], course[index]
            short = (light.line - before.position).dot(light.direction)
            if short < 0.0 or (light.line - after.position).dot(light.direction) >= 0.0:
                continue
            off = (before.position - light.line).across(light.direction)
            is_within = abs(light.direction.cross(off).z) < light.width / 2 and abs(off.z) < 3.0
            if is_within and before.forward.dot(light.direction) > 0.7:
                left = before.ahead + short - body.stance.x
                is_bound = motorist.halting or light.color == Aspect.RED
                can_stop = speed * speed < 2.0 * _AMBER_BRAKING * left
                if can_stop or (is_bound and left > -0.5 * body.stance.x):
                    nearest = min(nearest, left)
    motorist.halting = nearest < UNSEEN
    return nearest
