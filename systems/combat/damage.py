"""Blasts, crashes, wrecks and respawning."""

from jounce.components import Body, Demand, Health
from jounce.components.combat import Blast, Destroyed, Respawned
from jounce.engine.ecs.system import Emit, Events, Phase, system
from jounce.engine.math import UP, Vec3
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.meetings import Collision
from jounce.engine.physics.shapes import closest_in_box

CAR = 2.4  # m: the radius of a body that catches a blast's whole impulse.
FASTEST = 25.0  # m/s. The blast's own wind, which nothing that it throws can outrun.


@system(Phase.REACT)
def take_blasts(body: Body, blasts: Events[Blast], health: Health | None, ground: Ground) -> None:
    if body.carried or body.first_collider == 0:
        return
    collider = ground.colliders[body.first_collider]
    center, attitude = ground.pose(collider)
    for blast in blasts:
        point = center + attitude.rotate(
            closest_in_box(attitude.unrotate(blast.point - center), collider.half)
        )
        share = 1.0 - max((point - blast.point).length() - collider.rounding, 0.0) / max(
            blast.radius, 1e-9
        )
        if share <= 0.0 or blast.grenade == body.entity:
            continue
        if health is not None:
            health.damage += blast.damage * share
        if not body.kinematic:
            # The ground throws the blast back up, so it lifts as much as it shoves.
            direction = ((body.position - blast.point).unit() + UP).unit()
            size = (
                min(blast.impulse * min(body.radius / CAR, 1.0) ** 2, FASTEST * body.mass) * share
            )
            twist = body.orientation.unrotate((point - body.position).cross(direction * size))
            body.velocity += direction * (size / body.mass)
            body.angular_velocity += body.orientation.rotate(twist.times(body.inverse_inertia))
            body.wake()


@system(Phase.REACT)
def take_crashes(health: Health, body: Body, collisions: Events[Collision]) -> None:
    for collision in collisions:
        if body.entity in (collision.a, collision.b):
            jolt = collision.impulse / body.mass
            health.damage += health.crash_damage * max(jolt - health.harmless_speed, 0.0)


@system(Phase.PLACE)
def note_home(health: Health, body: Body) -> None:
    if not health.has_home:
        health.home, health.has_home = (
            Vec3(body.origin().x, body.origin().y, body.orientation.heading()),
            True,
        )


@system(Phase.REACT)
def check_health(
    health: Health, destroyed: Emit[Destroyed], respawned: Emit[Respawned], dt: float
) -> None:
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
    if demand.powered == health.wrecked:
        body.wake()
    demand.powered = not health.wrecked
    if health.wrecked:
        demand.throttle = demand.drive = demand.steer = demand.strafe = demand.rise = 0.0
        demand.brake = 1.0
