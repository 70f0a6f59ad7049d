"""The computer driver."""

import math
from typing import Any

from jounce.components.chassis.chassis import Chassis
from jounce.engine.ecs.dice import Dice
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.descriptors import Field
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.records.fields import derived, output, param, state
from jounce.engine.errors import ContentError
from jounce.engine.geometry.centre_line import Route
from jounce.engine.geometry.road_points import RoadPoints
from jounce.engine.math import Vec3


class Autopilot(Component):
    """A computer driver. It makes for its target or its destination, if it has one.

    Otherwise it follows its waypoints, or else the nearest road, or else roams. It only
    writes `Controls`.
    """

    requires = (Chassis, Dice)
    keeps_state_on_respawn = True

    waypoints: RoadPoints = param(
        RoadPoints(),
        doc="The [x, y] points to follow, or a CSV file of them.",
        otherwise="the nearest road",
    )
    loop: bool = param(
        True, doc="Whether to go on from the last waypoint to the first, rather than stop."
    )
    roam: bool = param(False, doc="Whether to wander, even where there is a road.")
    speed: float = param(
        50.0,
        unit="m/s",
        above=0,
        doc="The highest speed to drive at.",
        otherwise="the vehicle's top speed",
    )
    daring: float = param(
        0.7, above=0, at_most=1.5, doc="The share of the vehicle's grip that it plans to use."
    )
    lane: float = param(0.0, unit="m", doc="Offset to the left of the centre line.")
    altitude: float = param(
        6.0,
        unit="m",
        above=0,
        doc="Height above the ground, for what flies. Unless it is given, wings and propellers "
        "take 100 m × `Chassis.proportion`.",
    )
    destination: tuple[float, ...] = param(
        (),
        unit="m",
        scales=0,
        doc="The [x, y] or [x, y, z] to drive to and stop at: along lanes, if there are any.",
    )
    target: Entity = state(doc="An entity to chase, heeding no rules of the road; 0 for none.")
    arrived: bool = output(False, doc="Whether it has come to its destination.")
    unreachable: bool = output(False, doc="Whether it stands still, as no route leads there.")

    route: Route = derived()
    # `Chassis.proportion`. Distances go with this, and speeds and times with its root.
    proportion: float = derived(1.0)
    flies: bool = derived()  # On wings or propellers, straight from one waypoint to the next.
    cruise_speed: float = derived()  # On wings: `speed` if it is given, or else 0.
    cruise_height: float = derived()
    wheelbase: float = derived(2.7, unit="m")
    lock: float = derived(
        0.6,
        unit="rad",
        doc="The angle of full steering; 0 if no wheel steers.",
        instead="Steering.max_angle",
    )
    cornering: float = derived(
        8.0,
        unit="m/s²",
        doc="The sideways acceleration that the vehicle can hold, on asphalt.",
        instead="daring",
    )
    braking: float = derived(7.0, unit="m/s²", instead="daring")
    thrust: float = derived(
        0.0, unit="m/s²", doc="The fans' acceleration at full throttle.", instead="Thruster.force"
    )

    progress: float = state(0.0, unit="m", doc="Distance covered along the route, laps included.")
    aim: Vec3 = output(unit="m", doc="The point that it is heading for.", instead="waypoints")
    wanted_speed: float = output(
        0.0,
        unit="m/s",
        doc="The speed that the bends and the traffic ahead allow.",
        instead="speed",
    )
    up: Vec3 = state((0, 0, 1))  # The normal of the raised road that it follows; else straight up.
    load: float = state(1.0)  # How hard that road presses on it, in its own weights.
    beyond: Vec3 = state()  # Where its way leads after the aim, as far as it can see.
    road: Entity = state()
    segment: int = state(-1)  # Of its route; −1 until it has found its place.
    leg: int = state(-1)  # The segment that ends at the waypoint to which it flies.
    joining: bool = state()  # It began far from its first waypoint, and has yet to come to it.
    along: float = state()  # m from the start of its route.
    goal: Vec3 = state()  # When it roams.
    goal_time: float = state()
    swerve: float = state()  # m to the left of its lane, to pass something.
    aside: float = state()  # m to the left of its lane, where it is now.
    room: Vec3 = state()  # How far it may swerve: x to the right, y to the left.
    grip: float = state(1.0)  # Of the surface, as it remembers it.
    pedal: float = state(1.0)  # The most that it dares to press.
    strain: float = state()  # Seconds, about, for which it has failed to get going.
    circling: float = state()  # rad turned without facing its aim; negative, m left to run wide.
    astern: bool = state()  # Which way a boat is going, to keep station.
    stuck: float = state()  # Seconds; negative while it backs out.
    is_guided: bool = state()  # Its `Motorist` gives it its aim.
    keeps_lane: bool = state()  # And keeps it clear of others too.

    def _assign(self, field: Field, value: Any) -> None:
        if value is None and field.name in ("destination", "target"):
            value = () if field.name == "destination" else 0
        if field.name == "destination" and len(field.parse(value)) not in (0, 2, 3):
            raise ContentError("`destination` must be [x, y] or [x, y, z]", value)
        is_settled = field.name == "destination" and (self.arrived or self.unreachable)
        before = self.destination if is_settled else None
        super()._assign(field, value)
        if before is not None and tuple(before) != tuple(self.destination):
            for name in "arrived", "unreachable":
                self.fields[name].store(self, False)

    def backs_out(self, speed: float, dt: float) -> bool:
        """Count the time spent stuck, and say whether to reverse, as it does after two seconds."""
        pace = math.sqrt(self.proportion)
        if self.stuck < 0.0:
            self.stuck = min(self.stuck + dt, 0.0)
        elif abs(speed) < 0.4 * pace < self.wanted_speed:
            self.stuck += dt
            if self.stuck > 2.0 * pace:
                self.stuck, self.goal_time = -2.5 * pace, 0.0
        else:
            self.stuck = max(self.stuck - dt, 0.0)
        return self.stuck < 0.0
