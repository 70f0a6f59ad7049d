"""The rules of a race, as a component and its systems."""

import math

from jounce import Component, Emit, Entity, Event, Events, Lookup, Phase, Vec3, param, state, system
from jounce.components import Autopilot, Body, Chassis, Demand, Road
from jounce.events import Collision

UP = Vec3(0.0, 0.0, 1.0)  # The engine has one too, but the demo uses only public names.
# For a full-size vehicle:
VERGE = 2.5  # m beside the road that still count as on it.
LEEWAY = 6.0  # m that may be gained for nothing, as the inside of a bend does.
HEADWAY = 10.0  # m that an autopilot must gain
HEADWAY_TIME = 10.0  # in so many seconds, or count as stranded.
# A wall that turns or stops a racer does in a moment what tires need time for. That time is owed.
PENALTY = 0.7  # s for each m/s by which a wall changes its velocity,
FREE_PENALTY = 1.0  # less so many,
FREE_PERIOD = 20.0  # in each so many,
LONGEST_PENALTY = 15.0  # and no more than so many at once.
PENALTY_SPEED = 5.0  # m/s, to which it is held meanwhile.
REPEAT = 2.0  # s of penalty lately served that double a new one. Twice as many treble it.
EXPIRY = 30.0  # s, the time constant with which a served penalty ceases to count.
WALL_CLEAR_TIME = 0.2  # s without a push, after which it has left the wall.


class Racer(Component):
    """A vehicle's part in a race round a closed road, which starts where the road does."""

    keeps_state_on_respawn = True

    name: str = param("", doc="The racer's name in the standings.")
    road: Entity = state(doc="The road that is raced on.")
    laps: int = param(3, above=0, doc="The number of laps in the race.")
    clock: float = state(
        0.0, unit="s", doc="The race time: negative in the countdown, and stopped at the finish."
    )
    progress: float = state(0.0, unit="m", doc="The distance fairly driven, over all laps.")
    laps_done: int = state(0, doc="The number of laps completed.")
    lap_began: float = state(0.0, unit="s", doc="The race time at which this lap began.")
    best_lap: float = state(0.0, unit="s", doc="The quickest lap's time; 0 before the first.")
    cut: bool = state(False, doc="Whether it has cut the track, and must go back to gain again.")
    penalty: float = state(0.0, unit="s", doc="The time left to go slowly, for hitting a wall.")
    on_wall: float = state()  # Seconds until it counts as having left the wall.
    spared: float = state()  # Seconds of penalty that it has lately been let off.
    served: float = state()  # Seconds of penalty that it has lately served.
    detour: float = state()  # Metres driven since its progress last counted.
    height: float = state()  # Of its centre of mass then.
    segment: int = state(-1)  # Of the road: the nearest, or −1 while it is off the road.
    headway_progress: float = state()  # Its progress when it last made headway,
    headway_time: float = state()  # and its clock then.

    def finished(self) -> bool:
        """Whether the racer has done all its laps."""
        return self.laps_done >= self.laps


class LapDone(Event):
    """A racer has completed a lap, in this time."""

    vehicle: Entity
    time: float


class Stranded(Event):
    """An autopilot is getting nowhere."""

    vehicle: Entity


@system(Phase.INPUT)
def hold_on_grid(racer: Racer, demand: Demand, pilot: Autopilot | None) -> None:
    """Keep a racer's brakes on until the countdown ends."""
    if racer.clock < 0.0:
        demand.throttle = demand.drive = demand.strafe = 0.0
        demand.brake = 1.0
        if pilot is not None:
            pilot.stuck = 0.0  # Or it would try to back out.


@system(Phase.INPUT)
def serve_penalty(
    racer: Racer, demand: Demand, body: Body, dt: float, chassis: Chassis | None = None
) -> None:
    """Hold a racer that has a penalty to 5 m/s, and count the penalty down.

    The time counts only once the racer has slowed, since it might have been braking anyway.
    """
    if racer.penalty == 0.0:
        return
    excess = body.velocity.length() / (PENALTY_SPEED * math.sqrt(_size(chassis))) - 1.0
    if excess < 0.25:
        racer.served += min(racer.penalty, dt)
        racer.penalty = max(racer.penalty - dt, 0.0)
    if excess > 0.0:
        demand.throttle = demand.drive = demand.strafe = 0.0
        demand.brake = max(demand.brake, min(2.0 * excess, 0.6))


@system(Phase.REACT)
def penalise_walls(
    racer: Racer,
    body: Body,
    collisions: Events[Collision],
    bodies: Lookup[Body],
    dt: float,
    chassis: Chassis | None = None,
) -> None:
    """Add 0.7 s of penalty for each m/s by which a wall changes a racer's velocity.

    A little is let off, and recent penalties multiply the rest. A `Collision` tells only that a
    contact has begun; the body's `blow` gives the impulses after that.
    """
    pace = math.sqrt(_size(chassis))
    push = body.blow.across(UP).length() if racer.on_wall > 0.0 else 0.0
    for collision in collisions:
        other = collision.b if collision.a == body.entity else collision.a
        is_wall = abs(collision.normal.z) < 0.7 and (other not in bodies or bodies[other].kinematic)
        if is_wall and body.entity in (collision.a, collision.b) and racer.on_wall == 0.0:
            push = collision.impulse
    racer.on_wall = WALL_CLEAR_TIME if push > 0.0 else max(racer.on_wall - dt, 0.0)
    owed = PENALTY * push / body.mass
    spared = min(owed, max(FREE_PENALTY * pace - racer.spared, 0.0))
    racer.spared = max(racer.spared + spared - dt * FREE_PENALTY / FREE_PERIOD, 0.0)
    racer.served -= racer.served * dt / (EXPIRY * pace)
    # A fixed rate costs a slow vehicle too little. This one rises until riding walls does not pay.
    owed = (owed - spared) * (1.0 + racer.served / (REPEAT * pace))
    if not racer.finished():
        racer.penalty = min(racer.penalty + owed, LONGEST_PENALTY * pace)


@system(Phase.REACT)
def count_laps(
    racer: Racer,
    body: Body,
    roads: Lookup[Road],
    done: Emit[LapDone],
    dt: float,
    chassis: Chassis | None = None,
) -> None:
    """Run a racer's clock, add up its fair progress, and emit each lap that it completes."""
    if racer.finished() or racer.road not in roads:
        return
    racer.clock += dt
    _add_progress(racer, body, roads[racer.road], _size(chassis), dt)
    if roads[racer.road].route.past_lap(racer.progress, racer.laps_done) >= 0.0:
        time, racer.lap_began = racer.clock - racer.lap_began, racer.clock
        racer.best_lap = min(racer.best_lap, time) if racer.laps_done else time
        racer.laps_done += 1
        done.append(LapDone(vehicle=racer.entity, time=time))


@system(Phase.REACT)
def spot_stranded(
    racer: Racer, pilot: Autopilot, stranded: Emit[Stranded], chassis: Chassis | None = None
) -> None:
    """Emit `Stranded` for an autopilot that has gained less than 10 m in 10 s."""
    goal = racer.headway_progress + HEADWAY * min(_size(chassis), 1.0)
    if racer.clock < 0.0 or racer.progress > goal:
        racer.headway_progress, racer.headway_time = racer.progress, racer.clock
    elif racer.clock > racer.headway_time + HEADWAY_TIME:
        racer.headway_progress, racer.headway_time = racer.progress, racer.clock
        stranded.append(Stranded(vehicle=racer.entity))


RACE_SYSTEMS = hold_on_grid, serve_penalty, penalise_walls, count_laps, spot_stranded


def _size(chassis: Chassis | None) -> float:
    return 1.0 if chassis is None else chassis.proportion


def _add_progress(racer: Racer, body: Body, road: Road, size: float, dt: float) -> None:
    """Add a step's gain along the road to a racer's progress, unless it has cut the track.

    Leaving the road is allowed, but not coming back further on than it has driven meanwhile.
    """
    route, point = road.route, body.origin()
    racer.detour += body.velocity.across(UP).length() * dt
    racer.segment = route.nearest(point, racer.segment)
    here = route.segments[racer.segment]
    is_under = here.height(point) < -size
    widest = max(here.left, here.right) + max(VERGE * size, here.kerb)
    if is_under or here.offset(point).length() > widest:
        racer.segment = -1  # It may come back anywhere.
        return
    gain = route.gain(racer.progress, here.distance + (point - here.start).dot(here.direction))
    # A small car may hug the inside of a wide road's bend as a large one does.
    racer.cut = gain > racer.detour + max(LEEWAY * size, min(LEEWAY, here.left, here.right))
    if not racer.cut:
        racer.progress, racer.detour, racer.height = racer.progress + gain, 0.0, body.position.z
