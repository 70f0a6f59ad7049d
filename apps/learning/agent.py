"""The state of each car in training: its place on the road, its progress, and what it sees."""

import math

from jounce import Children, Component, Entity, Lookup, Parent, Phase, Vec3, derived, state, system
from jounce.components import Body, Chassis, Controls, Health, Road
from jounce.engine.ecs.records.field_types import Readings
from jounce.engine.ecs.records.record import Service
from jounce.engine.geometry.centre_line import Route
from jounce.engine.math import UP, clamp, wrap

RATE = 30  # Actions a second.
# m along the road. From 200 km/h, a car needs the last to stop.
AHEAD = (5.0, 10.0, 16.0, 24.0, 34.0, 46.0, 62.0, 82.0, 110.0, 145.0, 190.0, 250.0)
VERGE = 2.5  # m beside the road that still count as on it, for a full-size vehicle.
VIEW_LOCK = 1.0  # rad by which full steering turns the view, for what turns to face it.


class TrainingCourse(Service):
    """The road that the cars race on."""

    road: Entity


class Agent(Component):
    """A car's motion, place on the road and progress. `Cars` documents the fields.

    It is on a child of the car, so its systems may read the car's components as a `Parent`'s.
    """

    keeps_state_on_respawn = True

    velocity: Vec3 = state()
    angular_velocity: Vec3 = state()
    up: Vec3 = state()
    offset: float = state()
    heading: float = state()
    left: float = state()
    right: float = state()
    on_road: bool = state()
    ahead: Readings = state()  # x and y, interleaved.
    bends: Readings = state()
    gain: float = state()
    progress: float = state()
    laps: int = state()
    lap_time: float = state()
    finished: bool = state()
    wrecked: bool = state()
    steps: int = state()

    segment: int = state(-1)  # Of the road: the nearest, or −1 if that is not known.
    along: float = state()  # m from the road's beginning.
    lap_began: float = state()  # s into the episode.
    verge: float = derived(VERGE)


class AgentTuning(Component):
    """Tells whether a car's params have been changed since it was spawned. It is beside `Agent`."""

    placed: bool = state()
    tuned: bool = derived()  # Set-up has run again since the car was placed.


@system(Phase.SETUP)
def ignore_other_cars(chassis: Chassis, agents: Children[Agent], bodies: Children[Body]) -> None:
    """Make the cars pass through each other, and never be set down on another's roof."""
    for body in bodies if agents else ():
        body.ignores = tuple(sorted({each.group for each in bodies}))


@system(Phase.SETUP)
def size_verge(agent: Agent, chassis: Parent[Chassis]) -> None:
    """Scale the verge with the vehicle: verge = 2.5 m × its proportion."""
    agent.verge = VERGE * chassis.proportion


@system(Phase.SETUP)
def mark_tuned(tuning: AgentTuning) -> None:
    """Note that set-up is running on a car that has been placed, which only tuning causes."""
    tuning.tuned |= tuning.placed


@system(Phase.PLACE)
def mark_placed(tuning: AgentTuning) -> None:
    """Note that a car has been placed, so its first set-up is over."""
    tuning.placed = True


@system(Phase.INPUT)
def steer_view(agent: Agent, controls: Parent[Controls], body: Parent[Body]) -> None:
    """Turn the view by `steer`, for a copter, which turns only to where its pilot looks."""
    controls.view_heading = body.orientation.heading() + VIEW_LOCK * controls.steer


@system(Phase.REACT)
def count_progress(
    agent: Agent, body: Parent[Body], course: TrainingCourse, roads: Lookup[Road]
) -> None:
    """Add an action's gain along the road to the progress, and count and time the laps.

    Only the road leads forward, so a short cut earns nothing. Going back costs wherever it is done,
    or a loop over the grass would earn the same metres again.
    """
    route, before, was_on_road = roads[course.road].route, agent.along, agent.on_road
    followed = _locate(agent, body.origin(), route)
    gain = route.gain(before, agent.along)
    agent.gain = gain if followed and was_on_road and agent.on_road else min(gain, 0.0)
    agent.progress += agent.gain
    agent.steps += 1
    agent.finished = not route.closed and agent.on_road and agent.along >= route.length - 1e-6
    beyond = route.past_lap(agent.progress, agent.laps)
    if route.closed and beyond >= 0.0:
        crossed = (agent.steps - beyond / agent.gain) / RATE  # Within the step.
        agent.laps += 1
        agent.lap_time, agent.lap_began = crossed - agent.lap_began, crossed


@system(Phase.REACT)
def observe_road(
    agent: Agent,
    body: Parent[Body],
    health: Parent[Health] | None,
    course: TrainingCourse,
    roads: Lookup[Road],
) -> None:
    """Measure the car's motion in its own axes, and the centre line ahead of it.

    The result depends only on the car's state, so this may run any number of times.
    """
    route, point, turn = roads[course.road].route, body.origin(), body.orientation
    if agent.segment < 0:
        _locate(agent, point, route)
    agent.velocity, agent.up = turn.unrotate(body.velocity), turn.unrotate(UP)
    agent.angular_velocity = turn.unrotate(body.angular_velocity)
    agent.wrecked = health is not None and health.wrecked
    index, heading = agent.segment, turn.heading()
    segment = route.segments[index]
    agent.heading = wrap(heading - math.atan2(segment.direction.y, segment.direction.x))

    nose = Vec3(math.cos(heading), math.sin(heading), 0.0)
    covered = segment.distance - agent.along  # From the car to the start of the segment at hand.
    for number in range(len(AHEAD)):
        bend = segment.curvature
        while covered + segment.length < AHEAD[number] and route.step(index, 1) != index:
            covered, index = covered + segment.length, route.step(index, 1)
            segment = route.segments[index]
            bend = segment.curvature if abs(segment.curvature) > abs(bend) else bend
        away = segment.start + segment.direction * (AHEAD[number] - covered) - point
        agent.ahead[2 * number], agent.ahead[2 * number + 1] = nose.dot(away), nose.cross(away).z
        agent.bends[number] = bend


def _locate(agent: Agent, point: Vec3, route: Route) -> bool:
    """Find the car on the road. Returns false if it has left the part that it was following."""
    if agent.segment >= 0:
        for _ in range(len(route.segments)):  # Segments may be much shorter than a step.
            last, agent.segment = agent.segment, route.nearest(point, agent.segment)
            if agent.segment == last:
                break
        _measure(agent, point, route)
        if agent.on_road:
            return True
    agent.segment = route.nearest(point, -1)
    _measure(agent, point, route)
    return False


def _measure(agent: Agent, point: Vec3, route: Route) -> None:
    """Set the car's distance along the road, its offset and its room to each edge."""
    here = route.segments[agent.segment]
    away, into = here.offset(point), (point - here.start).dot(here.direction)
    if into > here.length and route.step(agent.segment, 1) == agent.segment:
        away = away.across(here.direction)  # Past the finish is not beside the road.
    agent.along = here.distance + clamp(into, 0.0, here.length)
    agent.offset = math.copysign(away.length(), here.direction.cross(away).dot(here.up()))
    agent.left, agent.right = here.left - agent.offset, here.right + agent.offset
    agent.on_road = (
        min(agent.left, agent.right) > -agent.verge and here.height(point) > -agent.verge
    )
