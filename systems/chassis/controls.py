"""Copies the driver's `Controls` to this step's `Demand`."""

import math

from jounce.components import Body, Controls, Demand
from jounce.engine.ecs.system import Phase, system
from jounce.engine.math import clamp


@system(Phase.PLACE)
def face_view(controls: Controls, body: Body) -> None:
    """Turn the driver's view to the heading at which the body has been placed."""
    controls.view_heading = body.orientation.heading()


@system(Phase.INPUT)
def read_controls(controls: Controls, demand: Demand, body: Body) -> None:
    """Copy `Controls` to `Demand`, each clamped to its range, and wake the body on any input.

    A control that is held keeps it awake if it pushes, as the throttle does; any other wakes it
    only by changing.
    """
    demand.throttle, demand.steer = (
        _clamped(controls.throttle, -1.0),
        _clamped(controls.steer, -1.0),
    )
    demand.strafe, demand.rise = _clamped(controls.strafe, -1.0), _clamped(controls.rise, -1.0)
    demand.brake, demand.handbrake = _clamped(controls.brake, 0.0), controls.handbrake
    demand.aux1, demand.aux2 = _clamped(controls.aux1, -1.0), _clamped(controls.aux2, -1.0)
    demand.pitch, demand.roll = _clamped(controls.pitch, -1.0), _clamped(controls.roll, -1.0)
    demand.drive = abs(demand.throttle)
    if not math.isfinite(controls.view_heading + controls.view_pitch):
        controls.view_heading, controls.view_pitch = body.orientation.heading(), 0.0

    # Unequal weights, so that no two changes cancel.
    checksum = demand.steer + 2.3 * demand.brake + 4.7 * controls.handbrake + 9.1 * controls.fly
    working = abs(demand.aux1) + abs(demand.aux2) + abs(demand.pitch) + abs(demand.roll)
    pushing = demand.drive + abs(demand.strafe) + abs(demand.rise) + working > 0.0
    if pushing or controls.flip or controls.nitrous or checksum != demand.checksum:
        body.wake()
    demand.checksum = checksum


def _clamped(value: float, low: float) -> float:
    """A control clamped to [low, 1]. NaN, which only `world.table` lets in, counts as no input."""
    return clamp(value, low, 1.0) if value == value else 0.0
