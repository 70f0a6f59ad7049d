"""Blasts, crashes, wrecks and respawning."""

from jounce.components import Body, Demand, Health, Pawn
from jounce.components.combat import CRASH_TIME, Blast, Destroyed, Respawned
from jounce.engine.ecs.gravity import EARTH
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.system import Emit, Events, Phase, system
from jounce.engine.elementary import exp
from jounce.engine.math import UP, Vec3
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.queries.distance import signed_distance
from jounce.engine.physics.solver.rows import Solver

RUNNING_LOAD = 4.0  # g, which springs and tires bear over bumps and in bends without harm.
CAR_RADIUS = 2.4  # m: the radius of a body that catches a blast's whole impulse.
BLAST_SPEED = 25.0  # m/s. The blast's own wind, which nothing that it throws can outrun.


@system(Phase.REACT)
def take_blasts(body: Body, blasts: Events[Blast], health: Health | None, ground: Ground) -> None:
    """Damage a body and throw it, for each of this step's blasts that reaches it.

    Both fade as 1 − distance / radius, to the nearest point of its shapes. A body smaller than a
    car catches less of the impulse, by the square of its radius.
    """
    for blast in blasts:
        distance, point = _nearest(body, ground, blast.point)
        if blast.radius <= 0.0 or blast.grenade == body.entity or body.carried:
            continue
        if health is not None:
            least, entity = distance, body.next_body if body.joined_to == 0 else NOBODY
            while entity in ground.bodies:  # The bodies jointed to it are parts of what is hurt.
                least = min(least, _nearest(ground.bodies[entity], ground, blast.point)[0])
                entity = ground.bodies[entity].next_body
            health.damage += blast.damage * max(1.0 - least / blast.radius, 0.0)
        share = 1.0 - distance / blast.radius
        if share > 0.0 and not body.kinematic:
            # The ground throws the blast back up, so it lifts as much as it shoves.
            direction = ((body.position - blast.point).unit() + UP).unit()
            caught = min(
                blast.impulse * min(body.radius / CAR_RADIUS, 1.0) ** 2, BLAST_SPEED * body.mass
            )
            body.apply_impulse(direction * (caught * share), point)
            body.wake()


def _nearest(body: Body, ground: Ground, point: Vec3) -> tuple[float, Vec3]:
    """How far a point is from a body's shapes, and where on them that is."""
    least, nearest, entity = 1e30, point, body.first_collider
    while entity != 0:
        collider = ground.colliders[entity]
        center, attitude = ground.pose(collider)
        gap, outward = signed_distance(ground, collider, attitude.unrotate(point - center))
        core = point - attitude.rotate(outward) * max(gap + collider.rounding, 0.0)
        distance, entity = max(gap, 0.0), collider.next
        if distance < least and not collider.trigger:
            least, nearest = distance, core
    return least, nearest


@system(Phase.INTEGRATE)
def measure_jolt(
    health: Health,
    body: Body,
    pawn: Pawn | None,
    solver: Solver,
    dt: float,
    gravity: float = EARTH,
) -> None:
    """Find the change of velocity that the solver has made, beyond the 4 g of normal running.

    So a blow counts as a crash though no shape met it, as in a landing on the wheels.
    """
    health.jolt = 0.0
    if body.asleep or body.kinematic:
        return
    solved = body.orientation.rotate(solver.bodies[body.freedom].velocity) + body.late_velocity
    free = body.velocity + (body.force / body.mass - UP * gravity) * dt
    harmless = RUNNING_LOAD * max(gravity, EARTH) * dt
    if pawn is not None:  # Its legs take up a jump of its own.
        harmless += pawn.jump_speed
    health.jolt = max((solved - free).length() - harmless, 0.0)


@system(Phase.REACT)
def take_crashes(health: Health, body: Body, dt: float, gravity: float = EARTH) -> None:
    """Damage a body by `crash_damage` for each m/s of a crash beyond `harmless_speed`.

    Blows add up to a shock that decays as exp(−t / 0.05 s), so those in quick succession are one
    crash. They count even in the midst of a scrape.
    """
    blow = max(body.blow.length() / body.mass, health.jolt)
    health.shock = health.shock * exp(-dt / CRASH_TIME) + blow
    excess = max(health.shock - health.harmless_speed - gravity * (CRASH_TIME + dt), 0.0)
    health.damage += health.crash_damage * excess
    health.shock -= excess


@system(Phase.PLACE)
def note_home(health: Health, body: Body) -> None:
    """Record where a body with `Health` is first placed, which is where it respawns."""
    if health.wrecked and not health.has_home:  # Its file says so.
        health.damage = health.full
    adopt_home(health, body)
    health.shock = 0.0


@system(Phase.INPUT)
def adopt_home(health: Health, body: Body) -> None:
    """Give `Health` that code attached, and was never placed, a home where it is first stepped."""
    if not health.has_home:
        health.home, health.home_heading = body.origin(), body.orientation.heading()
        health.has_home = True


@system(Phase.REACT)
def check_health(
    health: Health, destroyed: Emit[Destroyed], respawned: Emit[Respawned], dt: float
) -> None:
    """Wreck a vehicle whose damage has reached `full`, and mend it after `respawn_time`.

    It emits `Destroyed` and `Respawned`.
    """
    was_wrecked, health.wrecked = health.wrecked, health.damage >= health.full
    health.damage = min(health.damage, health.full)
    health.wreck_time = health.wreck_time + dt if was_wrecked else 0.0
    if health.wrecked and not was_wrecked:
        destroyed.append(Destroyed(vehicle=health.entity))
    elif health.wrecked and 0.0 < health.respawn_time < health.wreck_time + dt / 2:
        health.damage, health.wrecked = 0.0, False
        respawned.append(Respawned(vehicle=health.entity))


@system(Phase.INPUT)
def stall_wreck(health: Health, demand: Demand, body: Body) -> None:
    """Cancel a wreck's `Demand`: no power, no input and full brakes."""
    if demand.powered == health.wrecked:
        body.wake()
    demand.powered = not health.wrecked
    if health.wrecked:
        demand.throttle = demand.drive = demand.steer = demand.strafe = demand.rise = 0.0
        demand.aux1 = demand.aux2 = demand.pitch = demand.roll = 0.0
        demand.brake, demand.handbrake = 1.0, False
