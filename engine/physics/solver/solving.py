"""The solve: sorts the bodies into islands, and solves each by the method that suits it."""

from __future__ import annotations

from jounce.engine.ecs.gravity import EARTH
from jounce.engine.ecs.system import Phase, system
from jounce.engine.math import ZERO
from jounce.engine.physics.solver import cholesky, newton, sparsity
from jounce.engine.physics.solver.gauss_seidel import sweep
from jounce.engine.physics.solver.island import Island, load, store
from jounce.engine.physics.solver.rows import Solver

TOLERANCE = 0.02  # m/s². An island is done when a sweep changes its motion by less than this,
RELATIVE_TOLERANCE = 0.01  # plus this share of its speed a second. The next step takes up the rest.
LONG_STEP = 1 / 120  # s. A longer step may leave no more speed unsolved, or what is parked shivers.
FIRST_SWEEPS = 6
MOST_SWEEPS = 60
FREE_ROUNDS, MOST_ROUNDS = 3, 5  # See `_solve_directly`.
LEVERAGE = 4.0  # See `_is_ill_conditioned`.
MASS_RATIO = 20.0  # Sweeps are too slow for a body that is squeezed by one so much heavier.
GREAT_RATIO = 3e4  # Beyond this, what an unfinished solve leaves would shoot the light body out.
STEADY_SPEED = 0.1  # m/s. Contacts that close and slide more slowly than this stay as they are.
# Multiplications for each row that a factorisation may take. Joints must hold, so they get more.
BUDGET, JOINT_BUDGET = 100, 2000
# An iteration of Newton's method costs about 20 sweeps. An island may take so many over its count
# of rows; but always a few, which do where little changes, and a dozen for its joints.
ROW_ITERATIONS, FEW_ITERATIONS, JOINT_ITERATIONS = 8000, 4, 12
# m/s². With no more than this times its island's mass does a contact undo an overlap, or a
# kinematic body push. Above Earth's gravity, it grows in proportion.
CRUSH = 100.0


@system(Phase.INTEGRATE)
def build_islands(solver: Solver) -> None:
    """Close the solver to new rows, and list its islands: the sets of bodies that rows join.

    What nothing can move joins no two islands, so each can be solved alone, on any thread.
    """
    solver.is_solved = True
    solver.first_handle += len(solver.impulses)
    solver.impulses.clear()
    for _ in range(len(solver.rows)):
        solver.impulses.append(0.0)
    solver.islands.clear()
    for index in range(len(solver.bodies)):
        body, root = solver.bodies[index], solver.island_root(index)
        if root != index:
            body.next, solver.bodies[root].next = solver.bodies[root].next, index
    for index in range(len(solver.bodies)):
        body = solver.bodies[index]
        if body.parent == index and (body.mass > 0.0 or body.next >= 0):
            solver.islands.append(index)


@system(Phase.INTEGRATE)
def solve_rows(solver: Solver, island: Island, dt: float, gravity: float = EARTH) -> None:
    """Find the impulses that meet all of this step's rows, an island at a time.

    Each is warm-started, and swept by projected Gauss-Seidel until its motion stops changing. One
    that has joints, or light bodies under great loads, or a stack, is finished by Newton's method.
    """
    for index in island.share_of(len(solver.islands)):
        load(island, solver, solver.islands[index], CRUSH * max(gravity / EARTH, 1.0) * dt)
        enough = 0.0  # Each change of impulse Δλ adds Δλ²/m to this measure: twice an energy.
        for each in island.bodies:
            body = solver.bodies[each.index]
            tolerance = TOLERANCE + RELATIVE_TOLERANCE * body.velocity.length()
            enough += body.mass * (tolerance * min(dt, LONG_STEP)) ** 2
        _solve(island, enough, STEADY_SPEED + 2.0 * gravity * dt)
        store(island, solver)


def _solve(island: Island, enough: float, steady_speed: float) -> None:
    is_undecided = True
    for count in range(1, MOST_SWEEPS + 1):
        is_done = sweep(island) <= enough
        if is_undecided and (is_done or count == FIRST_SWEEPS or island.has_joint):
            is_undecided = False
            if is_done and len(island.bodies) == 1 and not island.has_joint:
                return
            allowance = _allowance(island, is_done, steady_speed)
            if allowance > 0 and _is_affordable(island):
                is_done = _solve_directly(island, enough, allowance)
        if is_done:
            return


def _allowance(island: Island, is_done: bool, steady_speed: float) -> int:
    """How many iterations of Newton's method an island may take; 0 if sweeps will do better.

    Where contacts come and go, as in a tumbling pile, it takes dozens, and accuracy matters little.
    """
    allowance = ROW_ITERATIONS // max(len(island.rows), 1)
    if island.has_joint:
        return max(allowance, JOINT_ITERATIONS)
    is_uneven = (
        island.most_mass > MASS_RATIO * island.least_mass and allowance > 2 * JOINT_ITERATIONS
    )
    if not ((is_uneven and not is_done) or _is_ill_conditioned(island)):
        return 0
    if is_uneven:
        return allowance * (4 if island.most_mass > GREAT_RATIO * island.least_mass else 1)
    for row in island.rows:
        is_contact = row.linear != ZERO and row.softness == 0.0 and row.dof + row.second_dof == 0
        if is_contact and row.impulse != 0.0 and abs(row.bias) > steady_speed:
            return 0
    return max(allowance // 4, FEW_ITERATIONS)


def _solve_directly(island: Island, enough: float, allowance: int) -> bool:
    """Take rounds of Newton's method, until a sweep finds that the friction agrees with the loads.

    In a wedge it may never agree. So the later rounds only raise its bounds, which can add no
    energy, and the last word is Newton's, which leaves no contact unmet. False if it ran out.
    """
    for count in range(1, MOST_ROUNDS + 1):
        allowance = newton.improve(island, enough / 100, count > FREE_ROUNDS, allowance)
        if allowance <= 0 or count == MOST_ROUNDS or sweep(island) <= enough:
            break
    return allowance >= 0


def _is_ill_conditioned(island: Island) -> bool:
    """Whether some rigid row alone would move its bodies far more than all the rows together do.

    Then impulses are cancelling, as at the foot of a stack. Gauss-Seidel builds those up so slowly
    that a sweep which changes little does not show that it is done.
    """
    for row in island.rows:
        if row.softness == 0.0:
            body = island.bodies[row.body]
            own = row.linear.dot(row.linear) + row.angular.dot(row.angular)
            net = body.linear.dot(body.linear) + body.angular.dot(body.angular)
            if row.second_body >= 0:
                other = island.body_jacobians[row.second_body]
                body = island.bodies[other.body]
                own += other.linear.dot(other.linear) + other.angular.dot(other.angular)
                net += body.linear.dot(body.linear) + body.angular.dot(body.angular)
            if own * row.impulse * row.impulse > LEVERAGE * net:
                return True
    return False


def _is_affordable(island: Island) -> bool:
    """Build an island's sparse system, and say whether factorising it is within the budget."""
    sparsity.build(island.sparse, island)
    budget = (JOINT_BUDGET if island.has_joint else BUDGET) * len(island.rows)
    return cholesky.cost(island.sparse.unknowns, budget) <= budget
