"""Propellers in their fluid. `systems/powertrain/propeller_shaft.py` turns them."""

import math

from jounce.components import Body, Demand, Mount, Propeller
from jounce.components.blade import blade_load
from jounce.components.fluids import Fluids
from jounce.engine.ecs.system import Parent, Phase, system
from jounce.engine.math import wrap
from jounce.engine.physics.solver.rows import Row, Solver, spring

STEADY = 0.05  # m/s², of its tips. A propeller that changes speed faster keeps its body awake.


@system(Phase.CONTROL)
def swivel_propeller(propeller: Propeller, demand: Parent[Demand]) -> None:
    """Turn a propeller by `steer`. For a turn to the left, it pushes the stern to the right."""
    propeller.swivel = -propeller.max_swivel * demand.steer


@system(Phase.SOLVE)
def load_propeller(
    propeller: Propeller,
    mount: Mount,
    body: Parent[Body],
    fluids: Fluids,
    solver: Solver,
    dt: float,
) -> None:
    """Add a propeller's spin to the solver, slowed by the fluid, and a row for its thrust.

    Each load is as it is now, less its slope × the change of speed in the step, which for the spin
    is an inertia of slope × dt. So any propeller is stable. Its body carries its angular momentum.
    """
    handle, propeller.row_handle = propeller.row_handle, 0
    if body.asleep:
        return
    point, axis = body.point(mount.offset), body.orientation.rotate(propeller.thrust_axis())
    tilt = math.sqrt(max(1.0 - axis.z * axis.z, 0.01))
    fluid = fluids.at(point, propeller.diameter / 2 * tilt)
    velocity = body.velocity_at(point) - fluid.velocity
    spin, propeller.immersion = propeller.spin, fluid.immersion
    load = blade_load(
        propeller, fluid.density, spin, velocity.dot(axis), velocity.across(axis).length()
    )
    inertia = propeller.inertia + load.torque_rate * dt
    propeller.dof = solver.add_dof(spin - load.torque * dt / inertia, inertia)
    solver.add_rotor(body, propeller.spin_axis() * (propeller.inertia * spin))

    push, rate = Row(), max(load.thrust_rate, 1e-9 * body.mass)
    spring(push, 0.0, rate, load.thrust + rate * body.velocity_at(point).dot(axis), dt)
    propeller.row_handle = solver.add_at_point(push, body, None, point, axis, handle)


@system(Phase.INTEGRATE)
def read_propeller(propeller: Propeller, body: Parent[Body], solver: Solver, dt: float) -> None:
    """Read a propeller's spin, thrust and torque from the solver."""
    before = propeller.spin
    if propeller.row_handle != 0:
        propeller.spin = solver.dofs[propeller.dof].speed
        propeller.thrust = solver.impulse(propeller.row_handle) / dt
        propeller.torque = solver.impulse(propeller.shaft_handle) / dt
    elif propeller.torque == 0.0:  # Its body sleeps, and nothing was turning it.
        propeller.spin = before = propeller.thrust = 0.0
    propeller.angle = wrap(propeller.angle + propeller.spin * dt)
    if abs(propeller.spin - before) * propeller.diameter / 2 > STEADY * dt:
        body.keep_awake()
