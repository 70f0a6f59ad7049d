"""Aims and fires launchers, and sets off grenades."""

from jounce.components import (
    Aiming,
    Body,
    Chassis,
    Controls,
    Demand,
    Grenade,
    Launcher,
    Mount,
    Seat,
)
from jounce.components.combat import Blast, Fired
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.system import Emit, Events, Lookup, Parent, Phase, Root, system
from jounce.engine.errors import MissingPart
from jounce.engine.geometry.primitives import clip_to_box
from jounce.engine.math import Vec3
from jounce.engine.physics.collision_events import Collision
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.queries.rays import cast
from jounce.systems.combat.aiming import gunner_of, line_of_sight

CLEARANCE = 0.25  # m from its own vehicle, at which a grenade appears.


@system(Phase.SETUP)
def mount_launcher(
    launcher: Launcher,
    mount: Mount,
    chassis: Parent[Chassis] | None,
    body: Parent[Body] | None,
    whole: Root[Body] | None = None,
    aiming: Parent[Aiming] | None = None,
) -> None:
    """Check that a launcher is on a vehicle, and extend that body's `reach` past the muzzle.

    Below an `Aiming` it is fixed, and one that is fixed recoils.
    """
    launcher.suggest(fixed=aiming is not None)
    launcher.suggest(recoil=launcher.fixed)
    if chassis is None or body is None:
        raise MissingPart("a `Launcher` needs a vehicle; give its parent a `Chassis`", launcher)
    radius = body.whole_radius() if whole is None or whole is body else 2 * whole.whole_radius()
    body.reach = max(body.reach, radius + mount.offset.length() + 3 * CLEARANCE)


@system(Phase.CONTROL)
def aim_launcher(
    launcher: Launcher,
    controls: Root[Controls],
    chassis: Root[Chassis],
    seats: Lookup[Seat],
    all_controls: Lookup[Controls],
    demand: Parent[Demand] | None = None,
) -> None:
    """Aim a launcher that is not fixed along its gunner's view, or else along the vehicle's own."""
    if launcher.fixed or (demand is not None and not demand.powered):
        return
    aim = line_of_sight(gunner_of(controls, chassis, seats, all_controls))
    launcher.aim = aim if aim.length() > 0.5 else launcher.aim  # Not NaN.


@system(Phase.REACT)
def fire_launcher(
    launcher: Launcher,
    mount: Mount,
    body: Parent[Body],
    controls: Root[Controls],
    demand: Parent[Demand],
    ground: Ground,
    fired: Emit[Fired],
    dt: float,
) -> None:
    """Reload a launcher, and emit `Fired` when it is loaded and the trigger is held.

    The grenade starts clear of the vehicle and short of any wall, at the vehicle's velocity there +
    aim × speed. A fixed launcher aims along its entity's X.
    """
    if launcher.fixed:
        launcher.aim = body.orientation.rotate(mount.attitude.forward())
    launcher.reloading = launcher.reloading - dt if launcher.reloading > 1.5 * dt else 0.0
    if not controls.fire or launcher.reloading > 0.0 or not demand.powered:
        return
    launcher.reloading = launcher.reload_time
    # The barrel is as long as it takes to clear the vehicle.
    barrel = _clearing(ground, body, mount.offset - body.center_of_mass, launcher.aim)
    entity = body.joined_to if body.joined_to != NOBODY else body.next_body
    while entity in ground.bodies:
        other = ground.bodies[entity]
        start = other.orientation.unrotate(body.point(mount.offset) - other.position)
        barrel, entity = max(barrel, _clearing(ground, other, start, launcher.aim)), other.next_body
    wall = cast(ground, body, body.point(mount.offset), launcher.aim, barrel + CLEARANCE)
    point = body.point(mount.offset) + launcher.aim * (wall.distance - CLEARANCE)
    velocity = body.velocity_at(point) + launcher.aim * launcher.speed
    fired.append(
        Fired(launcher=launcher.entity, vehicle=body.assembly(), point=point, velocity=velocity)
    )


def _clearing(ground: Ground, body: Body, start: Vec3, direction: Vec3) -> float:
    """How far a ray goes before it is clear of a body. `start` is in that body's axes."""
    aim, length, entity = body.orientation.unrotate(direction), 0.0, body.first_collider
    while entity != NOBODY:
        own = ground.colliders[entity]
        half = own.half + Vec3(1.0, 1.0, 1.0) * (own.rounding + CLEARANCE)
        turn, entity = own.attitude, own.next
        enter, leave = clip_to_box(
            0.0, 1e6, turn.unrotate(start - own.center), turn.unrotate(aim), half
        )
        length = max(length, leave) if enter <= leave else length
    return length


@system(Phase.REACT)
def strike_grenades(collisions: Events[Collision], grenades: Lookup[Grenade]) -> None:
    """End the fuse of each grenade that is in one of this step's collisions."""
    for collision in collisions:
        for entity in (collision.a, collision.b):
            if entity in grenades:
                grenades[entity].fuse = 0.0


@system(Phase.REACT)
def burn_fuse(grenade: Grenade, body: Body, blasts: Emit[Blast], dt: float) -> None:
    """Count a grenade's fuse down, and emit its `Blast` at 0."""
    grenade.fuse -= dt
    if grenade.fuse < dt / 2:
        blast = Blast(point=body.position, grenade=grenade.entity, owner=grenade.owner)
        blast.radius, blast.impulse, blast.damage = grenade.radius, grenade.impulse, grenade.damage
        blasts.append(blast)
