"""The motion of a track's belt: one degree of freedom, to which each of its wheels is geared."""

from jounce.components import Body, Track, Wheel
from jounce.components.wheels.track import InTrack
from jounce.engine.ecs.system import Parent, Phase, by_speed_alone, system
from jounce.engine.physics.solver.rows import Row, Solver, offset_handle


@by_speed_alone
@system(Phase.PLACE)
def start_belt(track: Track, body: Parent[Body]) -> None:
    """Start the belt of a track that has been placed, at its body's speed."""
    track.speed, track.load = body.forward_speed(), 0.0
    track.row_handle = track.contact_handle = track.contact_mask = 0


@system(Phase.SOLVE)
def link_wheels(track: Track, body: Parent[Body], wheels: InTrack[Wheel], solver: Solver) -> None:
    """Add a track's belt to the solver, with a row for each wheel: radius × spin = its speed.

    Both are measured on the body. So a wheel that is off the ground drives through the others.
    """
    handle, track.belt_dof, track.row_handle = track.row_handle, 0, 0
    if body.asleep or len(track.loop) == 0 or len(wheels) == 0:
        return
    track.belt_dof = solver.add_dof(track.speed, track.mass)
    for index, wheel in enumerate(wheels):
        row = Row(body=body.freedom, angular=wheel.axle * -wheel.radius)
        row.dof, row.gain = track.belt_dof, -1.0
        row.second_dof, row.second_gain = wheel.spin_dof, wheel.radius
        track.row_handle = solver.add(row, offset_handle(handle, index)) - index


@system(Phase.INTEGRATE)
def move_belt(track: Track, solver: Solver, dt: float) -> None:
    """Read a belt's speed and its load from the solver, and add up the distance that it has run."""
    if track.belt_dof == 0:
        track.speed = 0.0
        return
    track.speed, track.load = solver.dofs[track.belt_dof].speed, 0.0
    track.distance += track.speed * dt
    handle, mask = track.contact_handle, track.contact_mask
    while mask != 0:
        track.load += solver.impulse(handle) / dt
        handle, mask = handle + 3, mask & (mask - 1)
