"""What a motorist sees: its course, and the footprints of all that is near it."""

import math

from jounce.components import Autopilot, Body, Motorist
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.field_types import NOBODY, Entity
from jounce.engine.ecs.records.fields import derived
from jounce.engine.ecs.records.record import Record, Service
from jounce.engine.ecs.system import Lookup
from jounce.engine.geometry.lanes.network import LaneNetwork
from jounce.engine.geometry.primitives import aabb_half_extents
from jounce.engine.math import FORWARD, UP, ZERO, Vec3
from jounce.engine.physics.ground import Ground
from jounce.systems.autopilot.traffic import ways

UNSEEN = 1e9  # m, the gap to nothing.
_MARGIN = 0.3  # m that it wants on either side.
_NEGLIGIBLE_MASS = 0.01  # Of the vehicle's own.
_FORESIGHT = 1.2  # s for which those who keep to no lane are expected to hold their course.
_LARGEST_STATIC = 15.0  # m, of half a diagonal. The box round anything larger says too little.


class CoursePoint(Record):
    """A place that the vehicle will pass."""

    position: Vec3
    forward: Vec3
    ahead: float  # m from its middle.


class Footprint(Record):
    """An upright box round a body or a static collider."""

    entity: Entity
    center: Vec3
    forward: Vec3
    half: Vec3
    velocity: Vec3
    shift: Vec3  # See `Motorist.shift`.
    is_motorist: bool
    is_granted: bool
    gap: float  # From the vehicle's nose, along its course.
    speed: float  # Along the course there.


class Surroundings(Service):
    """Working lists for the motorist at hand."""

    course: Buffer[CoursePoint] = derived()
    footprints: Buffer[Footprint] = derived()
    mine: Buffer[CoursePoint] = derived()  # Two crossings, which are being compared.
    theirs: Buffer[CoursePoint] = derived()


def trace_course(
    network: LaneNetwork,
    motorist: Motorist,
    pilot: Autopilot,
    speed: float,
    gravity: float,
    seen: Surroundings,
) -> float:
    """List the course as far as it need see. Returns the speed that its bends and limits allow.

    A bend allows v² = (a + g·sin bank) / curvature, and before it v² may be more by 2 ×
    deceleration × distance. A steep bank needs (g·sin bank − a) / curvature, whatever the limit,
    and a loop needs its speed too.
    """
    is_chasing, size = pilot.target != NOBODY, pilot.proportion
    share = pilot.daring * pilot.grip * (0.7 if motorist.trailer != NOBODY else 1.0)
    sideways = share * pilot.cornering * (0.9 if is_chasing else 0.5)
    slowing = 0.7 * share * pilot.braking
    slowing = 2.0 * (slowing if is_chasing else min(0.7 * motorist.deceleration, slowing))
    sight = min(45.0 * size + 2.0 * speed + speed * speed / slowing, ways.SIGHT)
    squared, ahead, before = min(pilot.speed**2, 2.0 * slowing * ways.SIGHT), 0.0, ZERO
    lawful, floor = math.inf, 0.0
    seen.course.clear()
    while ahead < sight:
        point = ways.point_at(network, motorist, motorist.along + ahead)
        position = ways.course_at(network, motorist, point, ahead, speed)
        seen.course.append(CoursePoint(position=position, forward=point.forward, ahead=ahead))
        step = size + 0.02 * ahead
        kink = abs((point.forward - before).dot(point.left)) / step if ahead > 0.0 else 0.0
        bend = max(abs(point.curvature), kink, 1e-6)
        bank = -gravity * point.left.z * math.copysign(1.0, point.curvature)
        # It can turn no tighter than its wheelbase.
        most = max((sideways + bank) / bend, sideways * pilot.wheelbase)
        least = max(bank - sideways, 0.0) / bend if ways.is_steep(point) and bend > 1e-3 else 0.0
        up = point.forward.cross(point.left)
        if up.z < 0.0:  # In a loop, v²·curvature + g·cos(slope) must press it to the road.
            hollow = max((point.forward - before).dot(up) / step, 0.01)
            climb = max(position.z - seen.course[0].position.z, 0.0)
            least = gravity * ((0.8 - up.z) / hollow + 2.0 * climb)
        floor = max(floor, least)
        if not is_chasing:
            limit = point.speed_limit if point.speed_limit < math.inf else motorist.cruise
            lawful = min(lawful, (limit * motorist.haste) ** 2 + slowing * ahead)
        squared = min(squared, most + slowing * max(ahead - 0.8 * speed, 0.0))
        ahead, before = ahead + step, point.forward
    motorist.least = math.sqrt(floor)
    return math.sqrt(min(squared, max(lawful, floor)))


def gather(
    motorist: Motorist, body: Body, ground: Ground, motorists: Lookup[Motorist], seen: Surroundings
) -> None:
    """List the footprints in sight, each with its gap along the course."""
    seen.footprints.clear()
    last = seen.course[len(seen.course) - 1]
    for other in ground.bodies.values():
        away = other.position - body.position
        if away.dot(away) > (last.ahead + other.radius) ** 2:
            continue
        is_own = other.assembly() == body.assembly() or other.assembly() == motorist.trailer
        is_light = other.mass < _NEGLIGIBLE_MASS * body.mass and not other.kinematic
        if is_own or is_light or other.carried or other.first_collider == NOBODY:
            continue
        each = Footprint(entity=other.entity, center=other.origin(), velocity=other.velocity)
        each.forward = other.orientation.forward().across(UP).unit()
        each.half = Vec3(other.stance.x, other.stance.y, other.extent.z)
        if other.orientation.up().z < 0.7:
            each.forward, each.center = FORWARD, other.position
            each.half = aabb_half_extents(other.orientation, other.extent)
        if other.assembly() in motorists:
            driver = motorists[other.assembly()]
            each.is_motorist, each.is_granted = driver.is_in_lane, driver.granted
            each.shift = driver.shift
        _measure(each, body, seen, -0.5)
        seen.footprints.append(each)
    _gather_statics(body, ground, seen)


def _gather_statics(body: Body, ground: Ground, seen: Surroundings) -> None:
    """Add the static colliders that stand on the course. A slope may be driven up."""
    middle = seen.course[len(seen.course) // 2]
    reach = seen.course[len(seen.course) - 1].ahead - middle.ahead + 5.0
    ground.find_statics(middle.position, middle.position, Vec3(reach, reach, reach))
    for entity in ground.found:
        collider = ground.colliders[entity]
        if collider.trigger or collider.is_mesh or collider.half.length() > _LARGEST_STATIC:
            continue
        center, attitude = ground.pose(collider)
        half = collider.half + Vec3(1.0, 1.0, 1.0) * collider.rounding
        if attitude.up().z > 0.9999:
            each = Footprint(entity=entity, center=center, forward=attitude.forward(), half=half)
            _measure(each, body, seen, 0.4 * body.stance.z)
            if each.gap < UNSEEN:
                seen.footprints.append(each)


def distance_to(each: Footprint, point: Vec3) -> float:
    """The distance from a footprint to a point, seen from above."""
    away = point - each.center
    x = max(abs(away.dot(each.forward)) - each.half.x, 0.0)
    y = max(abs(each.forward.cross(away).z) - each.half.y, 0.0)
    return math.sqrt(x * x + y * y)


def _measure(each: Footprint, body: Body, seen: Surroundings, kerb: float) -> None:
    """Find where the course first meets a footprint whose top is at least `kerb` above the road."""
    each.gap = UNSEEN
    if (each.center - body.position).dot(body.orientation.forward()) < 0.0:
        return
    width = body.stance.y + min(_MARGIN, body.stance.y / 3.0)
    nose = body.point(Vec3(body.stance.x, 0.0, 0.0))  # It may not yet point along the course.
    is_ahead = (each.center - nose).dot(body.orientation.forward()) > 0.0
    if is_ahead and abs(each.center.z - nose.z) < each.half.z and distance_to(each, nose) < width:
        each.gap = max(distance_to(each, nose) - 0.5 * body.stance.y, 0.0)
        each.speed = each.velocity.dot(body.orientation.forward())
        return
    pace, stray = max(body.forward_speed(), 1.0), 0.0 if each.is_motorist else _FORESIGHT
    drift, index = each.shift.length() + each.velocity.length() * stray, 0
    while index < len(seen.course):
        point = seen.course[index]
        distance = distance_to(each, point.position)
        if distance > width + drift:  # No point nearer than that along the course can touch it.
            clear = point.ahead + 0.7 * (distance - width - drift)
            index += 1
            while index < len(seen.course) and seen.course[index].ahead < clear:
                index += 1
            continue
        moved = each.shift + each.velocity.across(point.forward) * min(point.ahead / pace, stray)
        if point.ahead > body.stance.x:
            distance = min(distance, distance_to(each, point.position - moved))
        height = each.center.z - point.position.z
        is_level = height + each.half.z > kerb and height - each.half.z < 3.0 * body.stance.z
        if distance < width and is_level:
            each.gap = point.ahead + distance - body.stance.x
            each.speed = each.velocity.dot(point.forward)
            return
        index += 1
