"""Camera controllers: chase, cockpit and orbit. Each makes a `Camera` for a frame."""

import math
from typing import NamedTuple

from jounce.components import Actuator, Body, Chassis, Input, Mount, Pavement, Saddle, Seat
from jounce.engine.math import UP, UPRIGHT, ZERO, Quat, Vec3, clamp, from_angles, turn, wrap
from jounce.engine.render.camera import Camera
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.cockpit.eye_point import CockpitKind, eye_point
from jounce.systems.view.cockpit.instances import NEAR_PLANE
from jounce.systems.view.poses import Poses
from jounce.systems.view.rays import cast_ray

# Distances, in radii of the subject.
CLEARANCE = 0.15  # Between the eye and a wall.
ARM_LENGTH = 3.0
AIMING_ARM_LENGTH = 4.0  # While the eye is raised, to aim past the subject.
TOWING_ARM_LENGTH = 5.0  # To take in a trailer.

LOOK_DOWN = 0.12  # rad below the aim, so that the ground ahead is in view.
# Cosines of slopes: the chase camera turns with the road from one to the other.
STEEP, LEVEL = 0.8, 0.9
MOST_SWING = 1.2  # rad by which its arm may rise, over a road that curves up behind.
SADDLE_DIP = 0.4  # The slope at which a rider looks down, so that the bars are in view.
SEAT_DIP = 0.11  # And a driver, so that the dials are.
MACHINE_DIP = 0.36  # And a machine's operator, so that a tool on the ground is.
QUARTER, ABOVE = 1.0, 0.3  # rad round and up, from which a load in front can be seen.


class CameraTarget(NamedTuple):
    """The body that a camera follows, with the pose at which it is drawn in this frame."""

    origin: Vec3
    rotation: Quat
    radius: float
    speed: float = 0.0
    entity: int = 0
    seat: int = 0
    aim: tuple[float, float] | None = None
    """The heading and the elevation in which the player aims, if the view does the steering."""
    trailer_radius: float = 0.0
    poses: Poses | None = None
    """Those of the frame, for a seat on another of its bodies."""


class SpringArm:
    """Holds the eye away from a pivot. It shortens at once for a wall, and grows back gently."""

    def __init__(self, world: BaseWorld) -> None:
        self._world, self._share = world, 1.0

    def eye(self, pivot: Vec3, reach: Vec3, margin: float, elapsed: float, up: Vec3 = UP) -> Vec3:
        """The eye's place: at `reach` from the pivot, or nearer, to stay `margin` from solids."""
        self._share += (1 - self._share) * _smoothing(elapsed, 0.4)
        length = reach.length()
        hit = cast_ray(self._world, pivot, pivot + reach * (1 + margin / length))
        if hit.entity:
            self._share = clamp((hit.distance - margin) / length, 0.02, self._share)
        eye = pivot + reach * self._share
        below = cast_ray(self._world, eye, eye - up * margin)
        return below.point + up * margin if below.entity else eye


class ChaseCamera:
    """A camera behind its subject. It swings after the heading and the slope, and ignores roll.

    Where a vehicle drives on a steep road, as in a loop, the camera's own "up" turns with that.
    What lifts a load is seen from one quarter, or its own body would hide that.
    """

    def __init__(self, world: BaseWorld) -> None:
        self._world = world
        self._arm, self._last = SpringArm(world), Vec3(math.inf, 0.0, 0.0)
        self._heading = self._slope = self._height = self._fov_boost = self._swing = 0.0
        self._arm_length, self._frame, self._is_steep = ARM_LENGTH, UPRIGHT, False
        self._looked_over, self._lifts = (0, -1), False

    def update(self, subject: CameraTarget, elapsed: float) -> Camera:
        """Follow the subject for `elapsed` seconds, or cut to it if it has jumped."""
        origin, radius = subject.origin, subject.radius
        jumped = (origin - self._last).length() > radius + 2 * subject.speed * elapsed
        lag = math.inf if jumped else elapsed
        self._turn_frame(subject, lag)
        frame = self._frame
        self._follow(subject._replace(rotation=frame.inverse() * subject.rotation), lag)
        if subject.aim:
            self._heading, self._slope = subject.aim[0], subject.aim[1] - LOOK_DOWN
        over = 0.06 * max(self._arm_length - TOWING_ARM_LENGTH, 0.0)  # To see past a large trailer.
        side, above = (QUARTER, ABOVE) if self._has_lift(subject) else (0.0, 0.0)
        raised = 0.15 + over + above - self._slope
        behind = frame.rotate(_direction(self._heading + math.pi - side, raised))
        lift = (0.8 if subject.aim else 0.48) * radius  # One who aims must see past the subject.
        up, margin = frame.up(), CLEARANCE * radius
        lift += (self._height - origin.z) * max(up.z, 0.0)
        pivot = _below_roof(self._world, origin, lift, margin, up)
        reach = self._over_road(pivot, behind * (self._arm_length * radius), margin, lag)
        eye = self._arm.eye(pivot, reach, margin, elapsed, up)
        target = pivot + frame.rotate(_direction(self._heading, self._slope)) * (0.8 * radius)
        fov = math.radians(52 + 14 * self._fov_boost)
        return Camera(eye, target, up, fov=fov, near=0.05 * radius)

    def _turn_frame(self, subject: CameraTarget, elapsed: float) -> None:
        """Turn the camera's "up" to the vehicle's while that drives on a steep road, or back."""
        up, world = subject.rotation.up(), self._world
        was_steep, self._is_steep = self._is_steep, False
        if up.z < (LEVEL if was_steep else STEEP) and world.has(subject.entity, Chassis):
            under = cast_ray(world, subject.origin, subject.origin - up * subject.radius)
            self._is_steep = world.has(under.entity, Pavement) and under.normal.dot(up) > STEEP
        if elapsed == math.inf or subject.aim:
            self._frame, self._is_steep = UPRIGHT, self._is_steep and not subject.aim
        if self._is_steep or self._frame != UPRIGHT:
            own, wanted = self._frame.up(), up if self._is_steep else UP
            axis, share = own.cross(wanted), _smoothing(elapsed, 0.12 if self._is_steep else 0.25)
            angle = math.atan2(axis.length(), own.dot(wanted))
            way = axis.unit() if axis.length() > 1e-9 else self._frame.left()
            self._frame = turn(way * (angle * share)) * self._frame
            if not self._is_steep and angle < 1e-4:
                self._heading, self._frame = self._heading + self._frame.heading(), UPRIGHT

    def _over_road(self, pivot: Vec3, reach: Vec3, margin: float, elapsed: float) -> Vec3:
        """The arm, swung up until it clears a road that curves up behind the subject."""
        up, length, needed = self._frame.up(), reach.length(), 0.0
        axis = reach.cross(up).unit()
        if len(self._world.table(Pavement)):
            way, wanted = reach / length, length + 4 * margin
            hit = cast_ray(self._world, pivot, pivot + way * wanted)
            if self._world.has(hit.entity, Pavement) and hit.normal.dot(up) > 0.2:
                depth = (hit.distance - wanted) * way.dot(hit.normal)
                needed = min(1.5 * depth / length, MOST_SWING)  # The road curves on beyond that.
        rate = 0.08 if needed > self._swing else 0.4
        self._swing += (needed - self._swing) * _smoothing(elapsed, rate)
        return turn(axis * self._swing).rotate(reach)

    def _has_lift(self, subject: CameraTarget) -> bool:
        world, entity = self._world, subject.entity
        if (entity, world.revision) != self._looked_over:
            rams = world.parts(entity, Actuator) if world.has(entity, Chassis) else []
            self._looked_over = entity, world.revision
            self._lifts = any(each.input == Input.RISE for each in rams)
        return self._lifts and not subject.aim

    def _follow(self, subject: CameraTarget, elapsed: float) -> None:
        nose, level = subject.rotation.forward(), max(subject.rotation.up().z, 0.0)
        # A tumbling vehicle's nose points anywhere, so follow it less the further it is tipped.
        swing = _smoothing(elapsed * (0.1 + 0.9 * level), 0.25)
        self._heading += wrap(subject.rotation.heading() - self._heading) * swing
        self._slope += (0.7 * level * nose.z - self._slope) * _smoothing(elapsed, 0.5)
        self._fov_boost += (min(subject.speed / 60, 1.0) - self._fov_boost) * _smoothing(
            elapsed, 0.6
        )
        usual = AIMING_ARM_LENGTH if subject.aim else ARM_LENGTH
        towing = TOWING_ARM_LENGTH * clamp(0.8 * subject.trailer_radius / subject.radius, 1.0, 2.0)
        wanted = towing if subject.trailer_radius else usual
        self._arm_length += (wanted - self._arm_length) * _smoothing(elapsed, 0.7)
        height, slack = subject.origin.z, 0.25 * subject.radius
        self._height += (height - self._height) * _smoothing(elapsed, 0.1)
        self._height = clamp(self._height, height - slack, height + slack)
        self._last = subject.origin


class CockpitCamera:
    """A first-person camera, fixed to the body above the player's seat or else the first seat."""

    def __init__(self, world: BaseWorld) -> None:
        self._world = world

    def update(self, subject: CameraTarget, elapsed: float) -> Camera:
        """The view ahead from the seat, or along the player's aim. It has no smoothing."""
        world, rotation = self._world, subject.rotation
        seats = world.children(subject.entity, Seat) if world.has(subject.entity, Chassis) else []
        seat = subject.seat or next((each.entity for each in seats), 0)
        carrier = world.get(seat, Mount).body if seat and subject.poses else subject.entity
        origin = subject.origin
        if subject.poses and carrier != subject.entity:
            origin, rotation = subject.poses.of(world.get(carrier, Body))
        head = eye_point(world, carrier, seat)
        eye = origin + rotation.rotate(head.offset)
        if subject.aim:
            rotation = from_angles(Vec3(0.0, -subject.aim[1], subject.aim[0]))
        dip, fov = (SADDLE_DIP, 72) if seat and world.has(seat, Saddle) else (SEAT_DIP, 62)
        if head.kind is CockpitKind.MACHINE:
            dip, fov = MACHINE_DIP, 80
        target = eye + rotation.rotate(Vec3(3.0, 0.0, -3.0 * dip)) * subject.radius
        near = 0.04 * subject.radius if head.kind is CockpitKind.NONE else NEAR_PLANE * head.scale
        return Camera(eye, target, rotation.up(), math.radians(fov), near=near)


class OrbitCamera:
    """A camera that the mouse turns about its subject, and zooms."""

    def __init__(self, world: BaseWorld) -> None:
        self._world, self._arm = world, SpringArm(world)
        self._bearing, self._elevation, self._distance = 0.7, 0.28, ARM_LENGTH

    def turn(self, right: float, up: float) -> None:
        """Drag the view by angles, in radians."""
        self._bearing -= right
        self._elevation = clamp(self._elevation - up, 0.0, 1.5)

    def zoom(self, notches: float) -> None:
        """Move in by so many notches of the mouse wheel, or out if that is negative."""
        self._distance = clamp(self._distance * 0.88**notches, 0.2, 100.0)

    def update(self, subject: CameraTarget, elapsed: float) -> Camera:
        """The view of the subject from the chosen angles, or along the player's aim."""
        radius = subject.radius
        lift = (0.8 if subject.aim else 0.1) * radius
        pivot = _below_roof(self._world, subject.origin, lift, CLEARANCE * radius)
        if subject.aim:
            self._bearing, self._elevation = subject.aim[0] + math.pi, LOOK_DOWN - subject.aim[1]
        distance = self._distance * (AIMING_ARM_LENGTH / ARM_LENGTH if subject.aim else 1.0)
        reach = _direction(self._bearing, self._elevation) * (distance * radius)
        eye = self._arm.eye(pivot, reach, CLEARANCE * radius, elapsed)
        return Camera(eye, pivot, fov=math.radians(45), near=min(0.05 * radius, 1.0))


def overview_target(world: BaseWorld) -> CameraTarget:
    """A target that takes in all the bodies, for a window in which nothing is driven."""
    positions = world.table(Body)["position"]
    if not len(positions):
        middle, spread = ZERO, 10.0
    else:
        middle, spread = Vec3(*positions.mean(axis=0)), float(positions.std(axis=0).max())
    sky = 1e4
    top = cast_ray(world, middle + UP * sky, middle)
    return CameraTarget(top.point if top.entity else middle, UPRIGHT, clamp(1.5 * spread, 4, 30))


def _below_roof(world: BaseWorld, origin: Vec3, lift: float, margin: float, up: Vec3 = UP) -> Vec3:
    """The point `lift` above another, or lower if a bridge or a tunnel is in the way."""
    roof = cast_ray(world, origin, origin + up * (lift + margin))
    return origin + up * (max(roof.distance - margin, 0.0) if roof.entity else lift)


def _direction(heading: float, elevation: float) -> Vec3:
    level = math.cos(elevation)
    return Vec3(level * math.cos(heading), level * math.sin(heading), math.sin(elevation))


def _smoothing(elapsed: float, time_constant: float) -> float:
    """The share of a gap that exponential smoothing closes in a time: 1 − exp(−t/τ)."""
    return 1 - math.exp(-elapsed / time_constant)
