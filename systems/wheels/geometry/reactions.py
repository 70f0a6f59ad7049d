"""The forces that a hub's path turns into travel, by virtual work.

Other systems write their rows as if the hub slid along Z. On a path, each metre of travel also
shifts the hub by `slope` and turns its carrier by `twist`. So a force F and a moment M on the
carrier push the wheel up its travel by F·slope + M·twist more, and the body down by as much.
"""

from jounce.components import Body, HubPath, Steering, Tire, Wheel
from jounce.engine.ecs.gravity import EARTH
from jounce.engine.ecs.system import Lookup, Parent, Phase, system
from jounce.engine.math import UP, clamp
from jounce.engine.physics.solver.rows import Row, Solver
from jounce.systems.wheels.brakes import known_braking
from jounce.systems.wheels.hub import add_travel, row_of
from jounce.systems.wheels.slip import contact_frame


@system(Phase.SOLVE)
def react_through_links(
    path: HubPath,
    wheel: Wheel,
    body: Parent[Body],
    wheels: Lookup[Wheel],
    solver: Solver,
    dt: float,
) -> None:
    """Add a hub's path to the solver rows of its tire and its brake.

    A force F and a moment M on the hub's carrier push along the travel by F·slope + M·twist. That
    gives jacking and the roll centre, anti-dive and anti-squat. Of the torque about the axle, the
    carrier takes that of an outboard brake, and that of an outboard drive.
    """
    if body.asleep:
        return
    other = wheels.get(path.partner)
    pitch, cross_pitch = path.twist.dot(wheel.axle), path.cross_twist.dot(wheel.axle)
    # With an outboard drive, spin is measured against the carrier, so the drive's rows hold as they
    # are, and the carrier takes all that turns the wheel.
    carried = 1.0 if path.outboard_drive else 0.0
    index = solver.bodies[body.freedom].first_row
    while index >= 0:
        row = solver.rows[index]
        index = row.next
        if row.dof == wheel.travel_dof and row.second_dof == wheel.spin_dof:
            force = row.linear + UP * row.gain
            moment = row.angular - wheel.center().cross(row.linear)
            moment += wheel.axle * (row.second_gain * carried)
            row.angular += wheel.path_offset.cross(UP) * row.gain
            add_travel(solver, row, wheel, force.dot(path.slope) + moment.dot(path.twist))
            if other is not None:
                gain = force.dot(path.cross_slope) + moment.dot(path.cross_twist)
                add_travel(solver, row, other, gain)

    share, brake = carried - (0.0 if path.inboard_brake else 1.0), row_of(solver, wheel.row_handle)
    if brake >= 0:
        add_travel(solver, solver.rows[brake], wheel, share * pitch)
        if other is not None:
            add_travel(solver, solver.rows[brake], other, share * cross_pitch)
    known = share * known_braking(wheel, dt) / dt
    _push_up(solver, body, wheel, (path.inertia_force + known * pitch) * dt)
    if other is not None:
        _push_up(solver, body, other, (path.cross_inertia_force + known * cross_pitch) * dt)


def _push_up(solver: Solver, body: Body, wheel: Wheel, impulse: float) -> None:
    """Push a wheel up its travel by a known impulse, which is both bounds of a row."""
    if impulse != 0.0:
        row = Row(body=body.freedom, dof=wheel.travel_dof, low=impulse, high=impulse)
        add_travel(solver, row, wheel, 1.0)
        solver.add(row, 0)
        solver.rows[len(solver.rows) - 1].impulse = impulse


@system(Phase.INTEGRATE)
def measure_hub_inertia(
    path: HubPath,
    wheel: Wheel,
    body: Parent[Body],
    solver: Solver,
    dt: float,
    gravity: float = EARTH,
) -> None:
    """Measure the push of a wheel's own inertia along its path, for the next step: m·(g − a)·slope.

    So the links jack the body by the force that they pass on to it, and not by the tire's.
    The wheel's gyroscopic torque acts on its carrier likewise.
    """
    if body.asleep:
        return
    solved, turn, hub = solver.bodies[body.freedom], body.orientation, wheel.center()
    spin = turn.unrotate(body.angular_velocity)
    change = solved.velocity - turn.unrotate(body.velocity)
    change += (solved.angular_velocity - spin).cross(hub)
    acceleration = change / dt + spin.cross(spin.cross(hub)) + turn.unrotate(UP) * gravity
    force = acceleration * -wheel.mass
    spun = solver.dofs[wheel.spin_dof].speed - wheel.spin if path.outboard_drive else 0.0
    moment = wheel.axle * (-wheel.inertia * spun / dt)
    moment -= spin.cross(wheel.axle) * wheel.gyroscopic_momentum()
    path.inertia_force = force.dot(path.slope) + moment.dot(path.twist)
    path.cross_inertia_force = force.dot(path.cross_slope) + moment.dot(path.cross_twist)


@system(Phase.INTEGRATE)
def feel_kingpin(path: HubPath, steering: Steering, wheel: Wheel, tire: Tire) -> None:
    """Report the torque about the steering axis of a wheel on a path: F·slope + M·twist.

    That takes in the trail, the scrub radius, and the weight that steering lifts.
    """
    forward, left, patch = contact_frame(wheel)
    force = forward * tire.force + left * tire.side_force + wheel.normal * wheel.load
    moment = patch.cross(force) + wheel.normal * tire.aligning_torque
    about_axle = moment.dot(wheel.axle)
    braked = clamp(about_axle, -wheel.braking, wheel.braking)
    carried = (0.0 if path.inboard_brake else braked) + (about_axle - braked) * path.outboard_drive
    moment += wheel.axle * (carried - about_axle)
    steering.aligning_torque = force.dot(path.steer_slope) + moment.dot(path.steer_twist)
