"""The legs on which an uncoupled semitrailer stands."""

from jounce.components import Body, Hitch, Kingpin, Mount
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.system import Parent, Phase, system
from jounce.engine.math import Vec3
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.narrowphase.contacts import min_separating_speed
from jounce.engine.physics.queries.rays import cast
from jounce.engine.physics.solver.rows import Row, Solver, offset_handle


@system(Phase.SETUP)
def fit_legs(kingpin: Kingpin, hitch: Hitch, mount: Mount, body: Parent[Body]) -> None:
    """Put a semitrailer's legs ahead of its centre of mass, and extend its `reach` below them."""
    pin = mount.offset - body.center_of_mass
    kingpin.suggest(leg_setback=0.45 * pin.x, leg_track=1.2 * body.stance.y)
    furthest = max((pin + kingpin.leg(side)).length() for side in (1.0, -1.0))
    body.reach = max(body.reach, furthest + 2 * hitch.stand)


@system(Phase.SOLVE)
def stand_on_legs(
    kingpin: Kingpin,
    hitch: Hitch,
    mount: Mount,
    body: Parent[Body],
    ground: Ground,
    solver: Solver,
    dt: float,
) -> None:
    """Write the solver rows of an uncoupled semitrailer's two legs, each `Hitch.stand` long.

    A foot only pushes, and grips with up to `foot_friction` × its last load.
    """
    if body.asleep or hitch.partner != NOBODY or hitch.stand == 0.0:
        return
    left, right = mount.offset + kingpin.leg(1.0), mount.offset + kingpin.leg(-1.0)
    length, friction = hitch.stand, kingpin.foot_friction
    kingpin.left_handle = _leg(
        body, left, length, friction, kingpin.left_handle, ground, solver, dt
    )
    kingpin.right_handle = _leg(
        body, right, length, friction, kingpin.right_handle, ground, solver, dt
    )


def _leg(
    body: Body,
    top: Vec3,
    length: float,
    friction: float,
    handle: int,
    ground: Ground,
    solver: Solver,
    dt: float,
) -> int:
    """Add a foot's three rows, if it is near the ground. Returns the handle of the first."""
    hit = cast(ground, body, body.point(top), -body.orientation.up(), 2.0 * length)
    if hit.entity == 0:
        return 0
    support, grip = ground.bodies.get(ground.body_of(hit.entity)), friction * solver.impulse(handle)
    push = Row(low=0.0, yields=True, target=min_separating_speed(hit.distance - length, dt))
    first = solver.add_at_point(push, body, support, hit.point, hit.normal, handle)
    along = body.orientation.left().cross(hit.normal).unit()
    for index in (1, 2):
        way, row = along if index == 1 else hit.normal.cross(along), Row(low=-grip, high=grip)
        solver.add_at_point(row, body, support, hit.point, way, offset_handle(handle, index))
    return first
