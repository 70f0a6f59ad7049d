"""Set-up of a hub's path, from its alignment and its linkage."""

import math
from typing import cast

from jounce.components import (
    Alignment,
    Body,
    DoubleWishbone,
    HubPath,
    MacPherson,
    Mount,
    MultiLink,
    SolidAxle,
    Steering,
    Suspension,
    Wheel,
)
from jounce.components.wheels.hub_path import CarrierPose, PathTable
from jounce.components.wheels.linkages import FARTHEST_JOINT, TYPICAL_RADIUS, Linkage
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.curve import Curve
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.system import Lookup, Parent, Phase, system
from jounce.engine.elementary import atan2, tan
from jounce.engine.errors import ContentError, MissingPart
from jounce.engine.math import FORWARD, UP, Vec3
from jounce.systems.wheels.geometry.carriers import Stroke
from jounce.systems.wheels.geometry.motion import place_hub
from jounce.systems.wheels.geometry.tabulation import (
    STEER_STEP,
    PathCurves,
    PathDesign,
    aligned,
    tabulate,
)
from jounce.systems.wheels.hub import camber_and_toe, side_of
from jounce.systems.wheels.suspension import TRAVEL

SAFE_REACH = 0.8  # The share of the way to where a linkage locks, at which a default travel ends.
_CURVES = [f"{name}_curve" for name in PathCurves._fields]  # As `Alignment` names them.


@system(Phase.SETUP)
def fit_linkage(
    path: HubPath,
    wheel: Wheel,
    suspension: Suspension,
    wishbones: DoubleWishbone | None = None,
    strut: MacPherson | None = None,
    links: MultiLink | None = None,
    axle: SolidAxle | None = None,
) -> None:
    """Size a linkage's default hardpoints, and find the travel that suits it if none is given.

    That is 40 % of the radius, as for any wheel. If the linkage locks in the second half of that,
    it ends at 80 % of the way there. One that locks sooner is left to be refused.
    """
    fitted = [each for each in (wishbones, strut, links, axle) if each]
    if len(fitted) > 1:
        one, other = (type(each).__name__ for each in fitted[:2])
        problem = f"a wheel has one linkage, and this has a `{one}` and a `{other}`; `remove` one"
        raise ContentError(problem, fitted[1])
    usual = path.default_bump = path.default_droop = TRAVEL * wheel.radius
    if linkage := wishbones or strut or links:
        given = [
            getattr(suspension, n) for n in ("travel_up", "travel_down") if suspension.given(n)
        ]
        size = max([usual, *given]) / (TRAVEL * TYPICAL_RADIUS)
        linkage.suggest(**{each.name: cast(Vec3, each.default) * size for each in linkage.params()})
    design = _with_linkage(PathDesign(wheel.radius, usual, usual), linkage or axle)
    if fitted and isinstance(free := tabulate(design), Stroke):
        path.default_bump, path.default_droop = (
            SAFE_REACH * each if usual / 2 <= each < usual else usual
            for each in (free.high, -free.low)
        )


@system(Phase.SETUP)
def fit_solid_axle(
    path: HubPath,
    wheel: Wheel,
    axle: SolidAxle | None = None,
    wheels: Lookup[Wheel] | None = None,
    axles: Lookup[SolidAxle] | None = None,
) -> None:
    """Join the two wheels of a solid axle, and derive its track and roll centre.

    It refuses an axle that has no second wheel on the same body, or lengths far beyond its own.
    """
    path.partner, path.track, path.roll_height, path.roll_steer = NOBODY, 0.0, 0.0, 0.0
    path.suggest(outboard_drive=axle is not None)
    if axle is None:
        return
    other = wheels.get(wheel.partner) if wheels else None
    track = abs(wheel.hub.y - other.hub.y) if other else 0.0
    axle.suggest(roll_center=wheel.radius, spring_track=track or wheel.radius)
    if not (other and track and axles and other.entity in axles):
        problem = "a `SolidAxle` needs one on the outermost wheel of each side"
        raise MissingPart(f"{problem}; add `mirror: true`", axle)
    if other.nested_body != wheel.nested_body:
        raise MissingPart("a `SolidAxle` joins two wheels of one body, and these have two", axle)
    for name in ("roll_center", "spring_track"):
        if abs(length := getattr(axle, name)) > 2 * max(track, 2 * wheel.radius):
            problem = f"`{name}` is {length:g} m, on an axle whose track is {track:.3g} m"
            raise MissingPart(f"{problem}; give it in metres, or with its unit", axle)
    path.partner, path.track = other.entity, track
    path.roll_height, path.roll_steer = axle.roll_center - wheel.radius, axle.roll_steer


@system(Phase.SETUP)
def tabulate_path(
    path: HubPath,
    wheel: Wheel,
    suspension: Suspension,
    mount: Mount,
    body: Parent[Body],
    alignment: Alignment | None = None,
    wishbones: DoubleWishbone | None = None,
    strut: MacPherson | None = None,
    links: MultiLink | None = None,
    axle: SolidAxle | None = None,
    steering: Steering | None = None,
    wheels: Lookup[Wheel] | None = None,
) -> None:
    """Tabulate a hub's path over its travel and its steering, and refuse a linkage that locks.

    At each travel and position of the rack, Newton's method finds the pose of the hub's carrier
    that keeps the length of every link. The curves of `Alignment` are added to that.
    """
    linkage = wishbones or strut or links or axle
    side, partner = side_of(wheel, body), wheels.get(wheel.partner) if wheels else None
    lock = _full_lock(steering) if steering else 0.0
    design = PathDesign(
        wheel.radius,
        max(suspension.travel_down, 1e-3 * wheel.radius),  # A rigid wheel's path has slopes too.
        max(suspension.travel_up, 1e-3 * wheel.radius),
        math.ceil(lock / STEER_STEP),
        *camber_and_toe(wheel.rest_axle, side),
    )
    trail = steering.trail if steering else 0.0
    design = design._replace(kingpin=(FORWARD * trail, FORWARD * trail + UP))
    if alignment:
        trail = wheel.radius * tan(alignment.caster) if alignment.given("caster") else trail
        level = Curve((each, 0.0) for each in (-design.travel_down, 0.0, design.travel_up))
        alignment.suggest(trail=trail, roll_center=0.0, **dict.fromkeys(_CURVES, level))
        across = wheel.on_vehicle().y - partner.on_vehicle().y if partner else 2 * mount.offset.y
        design = _with_alignment(design, alignment, 0.0 if linkage else abs(across) / 2)
    if axle and 0.0 < path.track <= design.travel_up + design.travel_down:
        raise ContentError("the axle would stand on end; shorten the travel or widen it", axle)
    design = _with_linkage(design, linkage)
    if isinstance(table := tabulate(design), Stroke):
        raise _locked(design, table, linkage or path, mount.scale)
    path.table, path.side = table, side
    path.rest_axle = aligned(design.camber, design.toe).left().times(Vec3(side, 1.0, side))
    table.read(rest := CarrierPose(), 0.0, 0.0, 1.0)
    path.trail = -(rest.steer_slope + rest.steer_twist.cross(UP * -wheel.radius)).y
    path.steering_reach = _steering_reach(table, steering, side)
    _enclose(body, wheel, path, design, lock)
    place_hub(path, wheel, wheels.get(path.partner) if wheels else None)


def _full_lock(steering: Steering, way: float = 0.0) -> float:
    """The greatest angle of a wheel to the left, for a `way` of 1, or the right, or either."""
    tangent = abs(tan(steering.max_angle))
    offset = steering.offset * way if way else abs(steering.offset)
    return atan2(tangent, 1.0 - offset * tangent)


def _steering_reach(table: PathTable, steering: Steering | None, side: float) -> float:
    """The least angle within full lock at which a linkage locks; 0 if there is none."""
    locks = {side: table.left_lock, -side: table.right_lock}
    found = (at for way, at in locks.items() if steering and at <= _full_lock(steering, way))
    return min(found, default=0.0)


def _with_alignment(design: PathDesign, alignment: Alignment, half_track: float) -> PathDesign:
    """Add an alignment to a design. With no `half_track`, its roll centre has no say."""
    radius, caster = design.radius, tan(alignment.caster)
    track = alignment.half_track_curve if alignment.given("half_track_curve") else None
    if alignment.given("roll_center") and half_track:
        # The patch moves at right angles to the line from it to the roll centre.
        ends = -design.travel_down - radius, design.travel_up + radius
        track = Curve((each, each * alignment.roll_center / half_track) for each in ends)
    foot = Vec3(alignment.trail, -alignment.scrub_radius, -radius)
    return design._replace(
        camber=design.camber + alignment.camber + alignment.camber_curve.at(0.0),
        toe=design.toe + alignment.toe + alignment.toe_curve.at(0.0),
        kingpin=(foot, foot + Vec3(-caster, -tan(alignment.kingpin), 1.0) * radius),
        curves=PathCurves(
            alignment.camber_curve,
            alignment.toe_curve,
            alignment.caster_curve,
            alignment.wheelbase_curve,
            track,
        ),
    )


def _with_linkage(design: PathDesign, linkage: Linkage | SolidAxle | None) -> PathDesign:
    if linkage is None:
        return design
    if isinstance(linkage, SolidAxle):
        return design._replace(pivot=linkage.pivot)
    strut = (linkage.strut_top, linkage.strut_bottom) if isinstance(linkage, MacPherson) else None
    return design._replace(links=linkage.links(), strut=strut)


def _locked(design: PathDesign, free: Stroke, linkage: Component, scale: float) -> ContentError:
    """The error for a linkage that does not reach a stop, in the lengths of its file."""
    way, field, reach, travel = "bump", "travel_up", free.high, design.travel_up
    if reach >= travel:
        way, field, reach, travel = "droop", "travel_down", -free.low, design.travel_down
    problem = (
        f"locks after {1000 * reach / scale:z.0f} mm of {way}, short of {1000 * travel / scale:.0f}"
    )
    remedy = f"lengthen its links, or lower `Suspension.{field}`"
    if free.low == free.high:
        problem = "is locked or loose at rest"
        remedy = "look for points that coincide, or links that lie in one line"
    if (
        design.links
        and min(end.length() for _, end in design.links) > FARTHEST_JOINT * design.radius
    ):
        remedy = "measure each point from the left hub, in metres or with a unit"
    return ContentError(f"this `{type(linkage).__name__}` {problem}; {remedy}", linkage)


def _enclose(body: Body, wheel: Wheel, path: HubPath, design: PathDesign, lock: float) -> None:
    """Extend a body's bounds by the room that a wheel may take on its path."""
    poses, stroke = path.table.poses.array, design.travel_up + design.travel_down
    roll = stroke / path.track if path.track else 0.0
    lean = lock + roll + abs(design.camber) + abs(design.toe)
    lean += 2 * float(abs(poses["rotation"][:, 1]).max())
    offset = Vec3(*abs(poses["offset"]).max(axis=0).tolist())
    offset += Vec3(abs(path.roll_steer) * path.track / 2, abs(path.roll_height), 0.0) * roll
    reach, height = 1.2 * design.radius, max(design.travel_up, design.travel_down)
    room = Vec3(reach, reach * min(lean, 1.0) + wheel.width / 2, reach + height)
    body.enclose(wheel.hub, room + offset)
