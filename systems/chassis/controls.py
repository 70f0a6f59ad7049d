"""Takes the driver's input for this step."""

import math

from jounce.components import Body, Controls, Demand
from jounce.engine.ecs.system import Phase, system
from jounce.engine.math import clamp


@system(Phase.PLACE)
def face_view(controls: Controls, body: Body) -> None:
    controls.view_heading = body.orientation.heading()


@system(Phase.INPUT)
def read_controls(controls: Controls, demand: Demand, body: Body) -> None:
    demand.throttle, demand.steer = _within(controls.throttle, -1.0), _within(controls.steer, -1.0)
    demand.strafe, demand.rise = _within(controls.strafe, -1.0), _within(controls.rise, -1.0)
    demand.brake, demand.handbrake = _within(controls.brake, 0.0), controls.handbrake
    demand.drive = abs(demand.throttle)
    if not math.isfinite(controls.view_heading + controls.view_pitch):
        controls.view_heading, controls.view_pitch = body.orientation.heading(), 0.0

    # Unequal weights, so that no two changes cancel.
    seen = demand.steer + 2.3 * demand.brake + 4.7 * controls.handbrake + 9.1 * controls.fly
    pushing = demand.drive + abs(demand.strafe) + abs(demand.rise) > 0.0
    if pushing or controls.flip or controls.nitrous or seen != demand.seen:
        body.wake()
    demand.seen = seen


def _within(value: float, low: float) -> float:
    """NaN can only have come through `world.table`, and counts as no input."""
    return clamp(value, low, 1.0) if value == value else 0.0
