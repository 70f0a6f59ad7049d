"""Round tires.

A torus of crown radius t touches the ground where a thin disc of the same outer radius would, if
that were shifted by t·(u − n). Here n is the ground's normal, and u the direction nearest to it in
the wheel's plane. So the hub is shifted while a step finds the ground and writes its rows, and the
tire's systems need not know.
"""

from jounce.components import Body, HubPath, RoundTire, Wheel
from jounce.engine.ecs.system import Lookup, Parent, Phase, by_speed_alone, system
from jounce.engine.errors import ContentError
from jounce.engine.math import UP
from jounce.engine.physics.solver.rows import Row, Solver
from jounce.systems.wheels.slip import slip_speed


@system(Phase.SETUP)
def size_crown(tire: RoundTire, wheel: Wheel) -> None:
    """Derive a round tire's crown radius, half its width, and its twist, a third of that."""
    tire.suggest(crown_radius=min(wheel.width / 2, wheel.radius))
    tire.suggest(twist=tire.crown_radius / 3)
    if tire.crown_radius > wheel.radius:
        problem = "`crown_radius` cannot be more than the wheel's `radius`, which makes it a ball"
        raise ContentError(problem, tire, "crown_radius")


@by_speed_alone
@system(Phase.PLACE)
def level_crown(tire: RoundTire) -> None:
    """Let a round tire that has been placed take the ground for level, until it touches."""
    tire.normal = UP


@system(Phase.SENSE)
def shift_contact(tire: RoundTire, wheel: Wheel, body: Parent[Body]) -> None:
    """Shift a leaning wheel's hub by t·(u − n), so that its disc touches where its crown does."""
    normal, tire.true_offset = body.orientation.unrotate(tire.normal), wheel.path_offset
    wheel.path_offset += (normal.across(wheel.axle).unit() - normal) * tire.crown_radius


@system(Phase.SOLVE)
def bear_on_crown(
    tire: RoundTire, wheel: Wheel, path: HubPath | None, body: Parent[Body], solver: Solver
) -> None:
    """Give a round tire's rows the moment of their push along the strut, which is off the hub.

    Beside a `HubPath`, `react_through_links` does that.
    """
    index = -1 if body.asleep or path is not None else solver.bodies[body.freedom].first_row
    while index >= 0:
        row = solver.rows[index]
        index = row.next
        if row.dof == wheel.travel_dof and row.second_dof == wheel.spin_dof:
            row.angular += wheel.path_offset.cross(UP) * row.gain


@system(Phase.SOLVE)
def twist_crown(
    tire: RoundTire,
    wheel: Wheel,
    body: Parent[Body],
    bodies: Lookup[Body],
    solver: Solver,
    dt: float,
) -> None:
    """Turn a rolling round tire toward its lean, by a torque of twist × load × sin(camber).

    The two sides of its patch roll on different radii, as a cone's do, and so one of them drags.
    """
    if body.asleep or wheel.ground == 0:
        return
    rolling = wheel.ground_speed / slip_speed(wheel) * min(wheel.surface_grip, 1.0)
    impulse = -tire.twist * max(wheel.load, 0.0) * wheel.axle.dot(wheel.normal) * rolling * dt
    row, normal = Row(low=impulse, high=impulse), body.orientation.rotate(wheel.normal)
    solver.add_about_axis(row, body, bodies.get(wheel.support), normal, 0)


@system(Phase.INTEGRATE)
def restore_hub(tire: RoundTire, wheel: Wheel, body: Parent[Body]) -> None:
    """Put back the hub that `shift_contact` moved, and note the ground's normal for the next."""
    wheel.path_offset = tire.true_offset
    if wheel.ground != 0 and not body.asleep:
        tire.normal = body.orientation.rotate(wheel.normal)
