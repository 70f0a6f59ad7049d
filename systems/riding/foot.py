"""A rider's foot, which props a bike that is too slow to balance."""

from jounce.components import Body, Demand, Rider
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.system import Phase, system
from jounce.engine.elementary import cos
from jounce.engine.math import UP, Vec3
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.queries.rays import cast
from jounce.engine.physics.solver.rows import Row, Solver

MOST_LEAN = 0.6  # rad. Beyond this, a bike is on top of its rider's leg.


@system(Phase.SOLVE)
def put_foot_down(
    rider: Rider,
    demand: Demand,
    body: Body,
    ground: Ground,
    solver: Solver,
    dt: float,
    gravity: float = EARTH,
) -> None:
    """Below `foot_speed`, push up from the ground on the side to which a bike falls.

    The force is what stops the fall and brings back the wanted lean, up to `leg_force`. There must
    be ground within the leg's reach, and a body that is stood on is pushed down. A bike with no
    pilot is held likewise, as by a stand.
    """
    if body.asleep:
        return
    last, rider.foot = rider.foot, 0
    is_down = rider.fallen or abs(rider.lean) > MOST_LEAN or not demand.powered
    if abs(rider.speed) >= rider.foot_speed or is_down:
        return
    g = rated(gravity)
    beat, weight = rider.fall_time, body.whole_mass() * g
    tipping = rider.balance(rider.lean) - rider.speed * body.angular_velocity.z / g
    tipping += 3.0 * (rider.lean - rider.wanted_lean + beat * rider.lean_rate)
    side = 1 if tipping >= 0.0 else -1
    x, reach, z = rider.foothold
    under = body.point(Vec3(x, 0.0, z))
    beside = under + body.orientation.left().across(UP).unit() * (side * reach)
    hit = cast(ground, body, beside + UP * rider.height, -UP, 1.6 * rider.height)
    if hit.entity == 0 or hit.normal.z < 0.1:  # From inside something, the ray finds its side.
        return
    # Either leg pushes at once, or the bike would rock. `foot` changes only for a firm push.
    rider.foot = last if last != 0 and tipping * last > -0.1 else side
    force = weight * rider.height * cos(rider.lean) * tipping * side / reach
    impulse = min(force, rider.leg_force) * dt
    support = ground.bodies.get(ground.body_of(hit.entity))
    solver.add_at_point(Row(low=impulse, high=impulse), body, support, hit.point, UP, 0)
