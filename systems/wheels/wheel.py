"""A wheel's own motion: finding the ground, and its two degrees of freedom, spin and travel."""

import math

from jounce.components import Body, Tire, Wheel
from jounce.engine.ecs.gravity import EARTH
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.system import Parent, Phase, by_speed_alone, system
from jounce.engine.math import LEFT, UP, ZERO, Vec3
from jounce.engine.physics.body import SLEEP_SPEED
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.queries.discs import Disc, disc_contacts
from jounce.engine.physics.solver.rows import Row, Solver
from jounce.systems.wheels.hub import camber_and_toe, side_of


@system(Phase.SETUP)
def align_wheel(wheel: Wheel, body: Parent[Body]) -> None:
    """Read the camber and toe that a wheel has by its `rotation`, and put it on an upright slide.

    A `HubPath` then takes over.
    """
    if wheel.rest_axle != LEFT or wheel.camber or wheel.toe or wheel.path_offset != ZERO:
        wheel.camber, wheel.toe = camber_and_toe(wheel.rest_axle, side_of(wheel, body))
        wheel.path_offset, wheel.scrub_x, wheel.scrub_y = ZERO, 0.0, 0.0


@by_speed_alone
@system(Phase.PLACE)
def set_rolling(wheel: Wheel, body: Parent[Body]) -> None:
    """Start a placed wheel at its rest position, rolling without slip: spin = speed / radius."""
    wheel.ground_speed = body.forward_speed()
    wheel.spin = wheel.ground_speed / wheel.radius
    wheel.travel = wheel.travel_speed = 0.0
    wheel.load, wheel.row_handle, wheel.last_axle = wheel.rest_load, 0, ZERO


@system(Phase.CONTROL)
def wake_by_spin(wheel: Wheel, body: Parent[Body]) -> None:
    """Keep a vehicle awake while one of its wheels turns."""
    if abs(wheel.spin) * wheel.radius > 4 * SLEEP_SPEED:
        body.wake()


@system(Phase.SENSE)
def find_ground(wheel: Wheel, tire: Tire, body: Parent[Body], ground: Ground, dt: float) -> None:
    """Find where a wheel touches the ground, or is about to: the gap, normal and surface.

    The world is sliced by the wheel's middle plane, and the nearest point of that slice is the
    contact. Where it meets a loose thing beside what it rolls on, it has a second.
    """
    if body.asleep:
        return
    turn = body.orientation
    center = body.position + turn.rotate(wheel.center())
    disc = Disc(center, turn.rotate(wheel.axle), wheel.radius + tire.sag)
    falling = max(-body.velocity.dot(turn.up()) - wheel.travel_speed, 0.0)
    margin = falling * dt + 0.1 * wheel.radius
    hit, second = disc_contacts(ground, body, disc, margin + tire.adhesion / tire.stiffness)
    wheel.ground, wheel.second_ground = Entity(hit.entity), Entity(second.entity)
    if second.entity != 0:
        wheel.second_gap, wheel.second_normal = second.distance, turn.unrotate(second.normal)
        wheel.second_support = ground.body_of(second.entity)
        wheel.second_grip = ground.surface(second.entity, second.point).grip
    if hit.entity != 0:
        surface = ground.surface(hit.entity, hit.point)
        wheel.gap, wheel.normal = hit.distance, turn.unrotate(hit.normal)
        wheel.support = ground.body_of(hit.entity)
        wheel.surface_grip, wheel.surface_resistance = surface.grip, surface.rolling_resistance


@system(Phase.SOLVE)
def free_wheel(
    wheel: Wheel, body: Parent[Body], solver: Solver, dt: float, gravity: float = EARTH
) -> None:
    """Add a wheel's two degrees of freedom to the solver: its travel and its spin.

    The solver takes the hub's whole speed along the strut, with this step's gravity, rather than
    its speed on the chassis. As steering turns the axle, the body takes up the change in the
    wheel's angular momentum.
    """
    if body.asleep:
        wheel.spin_dof = wheel.travel_dof = 0  # None, to a drivetrain whose own body is awake.
        return
    turn = body.orientation
    carried = _strut_speed(
        wheel, turn.unrotate(body.velocity), turn.unrotate(body.angular_velocity)
    )
    falling = gravity * turn.up().z * dt
    wheel.travel_dof = solver.add_dof(carried + wheel.travel_speed - falling, wheel.mass)
    wheel.spin_dof = solver.add_dof(wheel.spin, wheel.inertia)
    if wheel.last_axle != wheel.axle:
        if wheel.last_axle != ZERO:
            row = Row(body=body.freedom, angular=wheel.last_axle - wheel.axle)
            solver.apply_impulse(row, wheel.gyroscopic_momentum())
        wheel.last_axle = wheel.axle


@system(Phase.INTEGRATE)
def move_wheel(wheel: Wheel, body: Parent[Body], solver: Solver, dt: float) -> None:
    """Read a wheel's spin and travel speed from the solver, and integrate its angle and travel.

    This is semi-implicit Euler: x += v·dt, with the solved v. The body is given the wheel's
    angular momentum, inertia × spin along the axle, which makes it precess. On the ground, that
    takes `Wheel.gyroscopic`.
    """
    if body.asleep:
        return
    mass = solver.bodies[body.freedom]
    wheel.spin = solver.dofs[wheel.spin_dof].speed
    solver.add_rotor(body, wheel.axle * wheel.gyroscopic_momentum())
    angle = wheel.angle + (wheel.spin - mass.angular_velocity.dot(wheel.axle)) * dt
    wheel.angle = angle - math.tau * math.floor(angle / math.tau)
    speed = solver.dofs[wheel.travel_dof].speed
    wheel.travel_speed = speed - _strut_speed(wheel, mass.velocity, mass.angular_velocity)
    wheel.travel += wheel.travel_speed * dt


def _strut_speed(wheel: Wheel, velocity: Vec3, spin: Vec3) -> float:
    """The speed along the strut of the point of the chassis where the hub is."""
    return (velocity + spin.cross(wheel.hub)).dot(UP)
