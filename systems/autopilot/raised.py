"""What an autopilot allows for on a raised road: its level, its banks, its crests and its loops."""

import math

from jounce.components import Autopilot, Body
from jounce.engine.ecs.gravity import rated
from jounce.engine.geometry.centre_line import Route, Segment
from jounce.engine.math import ZERO, clamp

# In g: the most that it takes in a dip. A round loop needs 5 at its foot, and more for its losses.
HARDEST_DIP = 7.5


def distance_to(segment: Segment, body: Body) -> float:
    """How far a body is from a segment, which is less than 0 if that is raised and carries it."""
    aside, height = segment.offset(body.position).length(), segment.height(body.position)
    if segment.normal == ZERO:
        return aside
    if aside < max(segment.left, segment.right) and 0.0 < height < body.radius:
        return -1.0 / (1.0 + aside)
    return math.sqrt(aside * aside + height * height)


def squared_speed(segment: Segment, sideways: float, gravity: float) -> float:
    """The highest v² on a segment, for a vehicle that holds `sideways` m/s² on the level.

    With μ = sideways / g, the tires' force across the road is at most μ times their load:
    v²·|curvature| − g·sin(bank) ≤ μ·(g·normal.z + v²·sag). So it does not leave a crest either.
    """
    g = rated(gravity)
    inward = segment.direction.cross(segment.normal).z * math.copysign(1.0, segment.curvature)
    spare = sideways * segment.normal.z + g * inward
    need = abs(segment.curvature) - sideways / g * segment.sag
    in_dip = HARDEST_DIP * g / max(segment.sag, 1e-9)
    return min(spare / need, in_dip) if need > 0.0 and spare > 0.0 else in_dip


def steer_on_surface(
    pilot: Autopilot, body: Body, route: Route, ahead: float, gravity: float
) -> None:
    """Unroll the road ahead onto the plane under a vehicle that is on it, and aim along that."""
    here = route.segments[pilot.segment]
    if distance_to(here, body) >= 0.0:
        return
    index, up, way, point = pilot.segment, here.normal, here.direction, here.start
    left = ahead + pilot.along - here.distance
    while left > route.segments[index].length and route.step(index, 1) != index:
        segment, index = route.segments[index], route.step(index, 1)
        following = route.segments[index]
        turn = segment.direction.cross(following.direction).dot(segment.normal + following.normal)
        point, left = point + way * segment.length, left - segment.length
        way = (way + up.cross(way) * (turn / 2)).unit()
    pilot.aim, pilot.up = point + way * left + up.cross(way) * pilot.lane, up
    # A bank holds it in the bend as more grip would.
    bank = max(here.direction.cross(up).z * math.copysign(1.0, here.curvature), 0.0)
    pressed = up.z + body.velocity.dot(body.velocity) * here.sag / rated(gravity)
    pilot.load = clamp(pressed + bank * rated(gravity) / pilot.cornering, 1.0, HARDEST_DIP)
