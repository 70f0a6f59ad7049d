"""Drag and downforce."""

from jounce.components import Body, Chassis, Downforce, Mount, Wheel
from jounce.components.fluids import Fluids, air_of
from jounce.engine.ecs.system import Children, Lookup, Phase, system
from jounce.engine.math import Vec3
from jounce.engine.physics.assembly import NO_MOUNTS, rest_pose
from jounce.engine.physics.body import OnBody

FRONTAL_FILL = 0.83  # The share of width × height that a car fills, seen from ahead.


@system(Phase.SETUP)
def size_drag(chassis: Chassis, wheels: OnBody[tuple[Wheel, Mount]]) -> None:
    """Derive a vehicle's `drag_area`, and its `frontal_area` if only a coefficient is given.

    The area is coefficient × frontal area if either is given. Or else it is 0.35 × width × height,
    plus width × the cushion under a hovercraft, which meets the air as a flat plate would.
    """
    size, cushion = chassis.size, 0.0
    if chassis.given("drag_area"):
        area = chassis.drag_area
    elif chassis.given("drag_coefficient") or chassis.given("frontal_area"):
        half = size.z / 2
        height = half + max([half, *(wheel.radius - mount.offset.z for wheel, mount in wheels)])
        chassis.suggest(frontal_area=FRONTAL_FILL * size.y * height)
        area = chassis.drag_coefficient * chassis.frontal_area
    else:
        area, cushion = 0.35 * size.y * size.z, chassis.cushion
    chassis.body_drag_area = area
    chassis.suggest(drag_area=area + size.y * cushion)


@system(Phase.FORCES)
def drag_through_air(chassis: Chassis, body: Body, dt: float, fluids: Fluids | None = None) -> None:
    """Apply aerodynamic drag at the centre of mass, against the velocity through the air.

    F = ½ρ·A·v², where A is `drag_area`.
    """
    air = air_of(fluids)
    velocity = body.velocity - air.velocity
    # The divisor makes the step exact, so no drag can reverse the motion.
    rate = 0.5 * air.density * chassis.drag_area * velocity.length()
    body.force -= velocity * (rate / (1.0 + rate * dt / body.mass))


@system(Phase.SETUP)
def place_wings(
    wings: Downforce,
    chassis: Chassis,
    wheels: Children[tuple[Wheel, Mount]],
    mounts: Lookup[Mount] = NO_MOUNTS,
) -> None:
    """Put the centre of pressure `balance` of the way from the front axle to the rear one.

    With no wheels, the ends of the chassis stand for the axles.
    """
    places = [rest_pose(mount, mounts, chassis.entity).origin.x for _, mount in wheels]
    places = places or [chassis.size.x / 2, -chassis.size.x / 2]
    wings.center = Vec3(max(places) + (min(places) - max(places)) * wings.balance, 0.0, 0.0)


@system(Phase.FORCES)
def press_down(wings: Downforce, body: Body, fluids: Fluids | None = None) -> None:
    """Apply downforce at the centre of pressure, along the chassis's down axis.

    F = ½ρ·area·v², where v is the forward speed through the air.
    """
    air = air_of(fluids)
    speed = (body.velocity - air.velocity).dot(body.orientation.forward())
    force = 0.5 * air.density * wings.area * speed**2
    body.push(body.orientation.up() * -force, body.point(wings.center))
