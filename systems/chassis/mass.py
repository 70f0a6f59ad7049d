"""Mass properties: a vehicle's from its chassis and wheels, and another body's from its shapes."""

import math

from jounce.components import Body, Chassis, Collider, Drivetrain, Mount, Pawn, Wheel
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.system import Parent, Phase, system
from jounce.engine.errors import ContentError
from jounce.engine.geometry import tensors
from jounce.engine.geometry.tensors import Tensor
from jounce.engine.math import UP, ZERO, Vec3
from jounce.engine.physics.body import OnBody
from jounce.engine.physics.mass_properties import check_inertia, weigh_solids
from jounce.engine.physics.solver.mass_matrix import factor_mass

WHEEL_SHARE = 0.015  # Of the chassis's mass, in a wheel whose own is not given.


@system(Phase.SETUP)
def size_chassis(chassis: Chassis, collider: Collider, body: Body, wheels: OnBody[Wheel]) -> None:
    """Derive a chassis's collider, mass and inertia, and its wheels' mass, width and inertia.

    The chassis is a solid box at 160 kg/m³. A wheel has 1.5 % of that mass, and I = 0.6·m·r².
    """
    for name in ("mass", "inertia", "inertia_products", "center_of_mass"):
        if body.given(name):
            raise ContentError(f"a vehicle's `{name}` is the `Chassis`'s to give", body, name)
    size = chassis.size
    collider.suggest(box=size)
    chassis.suggest(mass=160 * size.x * size.y * size.z)
    box = tensors.inertia_of(Tensor(size.times(size) * (chassis.mass / 12)))
    chassis.suggest(inertia=box.diagonal)
    check_inertia(Tensor(chassis.inertia, chassis.inertia_products), chassis)
    for wheel in wheels:
        _size_wheel(wheel, WHEEL_SHARE * chassis.mass, len(wheels))


def _size_wheel(wheel: Wheel, mass: float, count: int) -> None:
    wheel.suggest(mass=mass, width=wheel.radius * 2 / 3, gyroscopic=count < 3)
    wheel.suggest(inertia=0.6 * wheel.mass * wheel.radius**2)


@system(Phase.SETUP)
def weigh_body(
    body: Body,
    colliders: OnBody[Collider],
    chassis: Chassis | None = None,
    wheels: OnBody[tuple[Wheel, Mount]] = (),
    vehicle: Parent[Chassis] | None = None,
) -> None:
    """Derive the mass, centre of mass and inertia of a body that has no `Chassis`.

    Whatever is not given comes from its shapes, as if they were solid, at 250 kg/m³, and from its
    wheels. Those are sized as a chassis's are, but take at most half of a `mass` that is given.
    """
    if chassis is not None:
        return
    weigh_solids(body, colliders)
    if not wheels:
        return
    usual = WHEEL_SHARE * max(vehicle.mass if vehicle else 0.0, body.mass)
    if body.given("mass"):
        spare = body.mass - math.fsum(wheel.mass for wheel, _ in wheels if wheel.given("mass"))
        if spare <= 0.0:
            raise ContentError(
                "a body's `mass` includes its wheels', so must be more", body, "mass"
            )
        usual = min(usual, spare / 2 / len(wheels))
    for wheel, _ in wheels:
        _size_wheel(wheel, usual, len(wheels))
    weigh_solids(body, colliders, [(wheel.mass, at.offset) for wheel, at in wheels])


@system(Phase.SETUP)
def weigh_vehicle(chassis: Chassis, body: Body, wheels: OnBody[tuple[Wheel, Mount]]) -> None:
    """Derive a vehicle's mass, centre of mass and inertia, from its chassis and its wheels.

    By the parallel axis theorem, I = I_chassis + Σ m·(|d|²·1 − d·dᵀ). A wheel counts as a point
    mass, since its spin is a degree of freedom of its own.
    """
    parts = [(chassis.mass, chassis.center_of_mass), *((w.mass, at.offset) for w, at in wheels)]
    mass = math.fsum(each for each, _ in parts)
    center = sum((place * each for each, place in parts), ZERO) / mass
    moments = tensors.weighted_sum((each, tensors.outer(place - center)) for each, place in parts)
    added = tensors.inertia_of(moments)
    body.suggest(mass=mass, center_of_mass=center, inertia=chassis.inertia + added.diagonal)
    body.suggest(inertia_products=chassis.inertia_products + added.products)


@system(Phase.SETUP)
def hang_wheels(
    body: Body,
    chassis: Chassis | None,
    wheels: OnBody[tuple[Wheel, Mount]],
    drivetrain: Parent[Drivetrain] | None = None,
) -> None:
    """Locate each wheel's hub and axle from the centre of mass, and stand the body on them.

    The ride height is the greatest of radius − hub height, unless a shape reaches lower.
    """
    (x, y, height), first = body.stance, NOBODY
    for wheel, mount in wheels:
        wheel.next, first = first, wheel.entity
        wheel.hub = mount.offset - body.center_of_mass
        wheel.rest_axle = wheel.axle = mount.attitude.left()
        height = max(wheel.radius - mount.offset.z, height)
        if drivetrain is None:  # Or else `share_torque` gives it one.
            wheel.drive_share = 0.0
    body.stance, body.first_wheel = Vec3(x, y, height), first


@system(Phase.SETUP)
def invert_mass(
    body: Body, chassis: Chassis | None, pawn: Pawn | None, wheels: OnBody[Wheel]
) -> None:
    """Derive the inverse of the 6 × 6 mass matrix with which the solver moves a body.

    It is that of a rigid body, but for two cases. It leaves out its wheels' motion along
    their struts, which is their own degree of freedom. Nothing can tip a pawn over.
    """
    body.fixed_rotation = pawn is not None
    try:
        factor_mass(body, [(wheel.mass, wheel.hub, UP) for wheel in wheels])
    except (ValueError, ZeroDivisionError):  # What the wheels leave is not positive definite.
        if chassis or not wheels:
            raise
        problem = "a body's `inertia` and `center_of_mass` include its wheels, and these cannot"
        field = "inertia" if body.given("inertia") else "center_of_mass"
        raise ContentError(
            f"{problem}; lighten the wheels, or leave both out", body, field
        ) from None
