"""Adds a loose component to a loose solver, as a step's earlier systems would have."""

from __future__ import annotations

import inspect
from typing import Any, TypeVar

from jounce.components import Body, Engine, Wheel
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.descriptors import Field
from jounce.engine.ecs.system import BY_CODE, Phase, phase_of
from jounce.engine.math import RPM
from jounce.engine.physics.solver.rows import Solver
from jounce.systems.wheels.wheel import free_wheel

T = TypeVar("T")


def service_index(part: Component, field: Field) -> Any:
    """The value of one of a component's `service_indices`, in the solver that is in use."""
    loose = part._loose_guard()
    assert loose is not None
    given = loose.given.copy()
    if (solver := _argument_on_stack(Solver)) is None:
        return field.default or 0  # It is in no solver.
    if solver is not loose.solver:
        # It enters at the speed that it has: with no time, gravity and forces add nothing.
        if isinstance(part, Body):
            solver.add_body(part, 0.0)
        elif isinstance(part, Wheel):
            free_wheel(part, _argument_on_stack(Body) or Body(), solver, 0.0)
        elif isinstance(part, Engine):
            free_crank(part, solver)
        loose.solver = solver
    loose.given = given  # The next call may bring another service.
    return field.peek(part)


def free_crank(engine: Engine, solver: Solver) -> None:
    """Give the solver a crank that coasts: `turn_crank` without its row."""
    engine.dof = solver.add_dof(engine.rpm * RPM, engine.inertia_now() * engine.transmitted)


def _argument_on_stack(kind: type[T]) -> T | None:
    """The innermost argument of a type, among the calls that are under way within a system."""
    frame = inspect.currentframe()
    while frame := frame and frame.f_back:
        code, system = frame.f_code, BY_CODE.get(frame.f_code)
        if system and kind is Solver and phase_of(system) < Phase.COLLIDE:
            break  # Bodies have yet to enter it.
        for value in map(frame.f_locals.get, code.co_varnames[: code.co_argcount]):
            if isinstance(value, kind):
                return value
        if system:
            break
    return None
