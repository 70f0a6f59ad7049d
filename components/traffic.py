"""Traffic, its drivers and its lights."""

from enum import IntEnum

from jounce.components.autopilot import Autopilot
from jounce.engine.assets.blueprints.blueprint_file import BlueprintFile
from jounce.engine.ecs.dice import Dice
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import Entity, Readings
from jounce.engine.ecs.records.fields import derived, output, param, state
from jounce.engine.ecs.records.record import Event
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.math import Vec3

NO_LANES = "`Traffic` has no lanes to drive in; give the level a `Road` or a `RoadNetwork`"


class Aspect(IntEnum):
    """What a `TrafficLight` shows."""

    RED = 0
    AMBER = 1
    GREEN = 2


class TrafficLight(Component):
    """A light and its stop line, which is centred on its entity and faces traffic going along X.

    A map's lights are entities too.
    """

    requires = (Mount,)

    green: float = param(15.0, unit="s", at_least=0, scales=0, doc="How long it is green.")
    amber: float = param(3.0, unit="s", at_least=0, scales=0, doc="How long it is then amber.")
    red: float = param(22.0, unit="s", at_least=0, scales=0, doc="How long it is then red.")
    delay: float = param(0.0, unit="s", scales=0, doc="The world's time at which a green begins.")
    width: float = param(4.0, unit="m", above=0, doc="The length of its stop line.")
    post: Vec3 = param(
        (0, -2.8, 0), unit="m", mirrors=True, doc="Where its post is drawn, from its entity."
    )
    color: Aspect = output(Aspect.RED, doc="What it shows.", instead="green")

    line: Vec3 = derived()  # The middle of the stop line, in the world.
    direction: Vec3 = derived((1, 0, 0))  # Of the traffic that it stops.
    network: Entity = state()  # The map that it came with.

    def color_at(self, time: float) -> Aspect:
        """What it shows at a time of the world's."""
        if self.green + self.amber == 0.0:
            return Aspect.RED
        into = (time - self.delay) % (self.green + self.amber + self.red)
        if into < self.green:
            return Aspect.GREEN
        return Aspect.AMBER if into < self.green + self.amber else Aspect.RED


class Motorist(Component):
    """Makes an `Autopilot` drive in lanes, by the rules of the road.

    With no destination, it takes turnings at random. A destination or a target brings one.
    """

    _requires_above = (Autopilot,)  # Which may thus be detached again.

    headway: float = param(1.4, unit="s", above=0, doc="The time gap that it keeps.")
    gap: float = param(2.0, unit="m", above=0, doc="The gap that it leaves in a queue.")
    acceleration: float = param(1.8, unit="m/s²", above=0, doc="Its greatest acceleration.")
    deceleration: float = param(2.2, unit="m/s²", above=0, doc="Its comfortable braking.")
    politeness: float = param(
        0.3, at_least=0, at_most=1, doc="The weight of others' loss, when it changes lanes."
    )
    haste: float = param(1.0, above=0, doc="Its speed, as a share of the speed limit.")
    cruise: float = param(
        25.0, unit="m/s", above=0, doc="Its speed where there is no limit, unless it is chasing."
    )
    traffic: Entity = state(
        doc="The `Traffic` that it belongs to, if any.", instead="Traffic.count"
    )
    waited: float = output(0.0, unit="s", doc="How long it has stood still.")

    wanders: bool = state(True)  # With nowhere to go. Otherwise it leaves the autopilot alone.
    # Its way is a list of consecutive lanes, along which the distances below are measured.
    itinerary: Readings = state()
    lanes: int = state()  # How many; 0 while it has found none.
    checksum: int = state()  # Of the network that those are in.
    along: float = state()
    aside: float = state()  # m to the left of the centre line.
    finish: float = state(-1.0)  # Where its route ends; negative if that is beyond its way.
    goal: Vec3 = state()  # To which it has planned.
    is_direct: bool = state()  # It has left the lanes, to head straight for the goal.
    wish: int = state()  # The side to which it must change: 1 for left, and −1 for right.
    timer: float = state()  # s until it next looks round.
    looks: int = state()
    astray: float = state()  # s for which it has been overturned, wrecked or off its way.
    trailer: Entity = state()
    trail: float = state()  # m, of the one link that would cut a corner as its axles do.
    half_width: float = state()
    tail: float = state()  # m from its middle to the end of all that it tows.
    wanted: float = state()  # m/s², until it next looks.
    pace: float = state()  # m/s: the integral of that.
    least: float = state()  # m/s that a steep bank in sight needs.
    moves: int = state()  # Which move of a three-point turn it is making; the odd go forward.
    moving: float = state()  # s that this move has taken.
    turn: float = state()  # 1 if that turn is to the left, or −1.
    run_up: float = state()  # m that it has yet to back, before a steep bank.
    halting: bool = state()  # It has decided to stop at a light.
    has_stopped: bool = state()  # At the stop sign ahead.
    # A crossing is its way through the next junction. `watch_road` writes these for others to read.
    entry: float = state()
    exit: float = state()
    keeps_rules: bool = state()
    has_looked: bool = state()  # In this step.
    asks: bool = state()
    holds: bool = state()
    may_yield: bool = state()  # It holds its crossing, but could still stop in comfort.
    rank: float = state()
    queued: float = state()  # s for which it has been first at the junction.
    # And `give_way` these.
    granted: bool = state()
    is_in_lane: bool = state()  # It keeps the rules, so others can foresee what it does.
    shift: Vec3 = state()  # From it to the middle of the lane that it is changing to.


class Traffic(Component):
    """Fills the world's lanes with vehicles that drive themselves, each with a `Motorist`."""

    requires = (Dice,)
    makes = (Motorist, Autopilot)

    count: int = param(20, at_least=0, at_most=10_000, doc="How many vehicles, if there is room.")
    vehicle: BlueprintFile = param(
        BlueprintFile("sedan"),
        doc="What they are: a stock vehicle or a file. For a mix, use several `Traffic`s.",
    )
    speed: float = param(14.0, unit="m/s", above=0, doc="Their speed where there is no limit.")
    variety: float = param(
        0.15,
        at_least=0,
        at_most=0.9,
        doc="The share by which the slowest keep under limits. With 0, their paint stays.",
    )
    radius: float = param(
        0.0, unit="m", at_least=0, doc="If not 0, they are placed only this near to its entity."
    )
    placed: int = state()
    placed_as: float = state()  # The `speed` that they were given.
    pause: float = state()  # s until it again looks for room.


class TrafficRequest(Event):
    """Asks for what compiled code cannot do for an entity: spawn, despawn, attach or place."""

    subject: Entity = state(doc="A `Traffic`, a map, a light or a vehicle.")
