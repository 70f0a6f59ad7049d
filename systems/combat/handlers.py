"""Event handlers for what compiled systems cannot do: spawn, despawn and teleport."""

from __future__ import annotations

from jounce.components import Body, Grenade, Health, Launcher, Mount
from jounce.components.combat import Blast, Fired, Respawned
from jounce.engine.math import UP, turn
from jounce.engine.runtime.world import BaseWorld, commands_of, spawner_of
from jounce.systems.free_space import FreePose, find_free_pose


def launch_projectile(world: BaseWorld, shot: Fired) -> None:
    """Spawn what a launcher has fired. A grenade gets the launcher's fuse and blast.

    With `recoil`, the launcher's body loses the momentum that the projectile has gained.
    """
    if not world.has(shot.launcher, Launcher):
        return
    launcher, mount = world.get(shot.launcher, Launcher), world.get(shot.launcher, Mount)
    with launcher.projectile.opened() as file:
        is_scaled = launcher.recoil and mount.scale != 1
        source = {"extends": file, "scale": mount.scale} if is_scaled else file
        projectile = world.spawn(source, shot.point, velocity=shot.velocity)
    if launcher.recoil and world.has(projectile, Body):
        gun, mass = world.get(mount.body, Body), world.get(projectile, Body).whole_mass()
        gun.apply_impulse(launcher.aim * (-mass * launcher.speed), shot.point)
    if world.has(projectile, Grenade):
        grenade = world.get(projectile, Grenade)
        grenade.radius, grenade.impulse = launcher.radius, launcher.impulse
        grenade.damage, grenade.fuse, grenade.owner = launcher.damage, launcher.fuse, shot.vehicle


def remove_grenade(world: BaseWorld, blast: Blast) -> None:
    """Despawn the grenade that has gone off, if a grenade made the blast."""
    world.despawn(blast.grenade)


def respawn_wreck(world: BaseWorld, event: Respawned) -> None:
    """Make a wreck new again, at its home or else at a free place near that."""

    def respawn(wreck: int) -> None:
        if not world.has(wreck, Health):
            return
        health, spawner = world.get(wreck, Health), spawner_of(world)
        if not (world.get(wreck, Body).carried or world.get(wreck, Mount).parent_body):
            home = FreePose(health.home, turn(UP * health.home_heading))
            free = find_free_pose(world, wreck, [(health.home, health.home_heading)])
            spawner.put(wreck, *(free or home))
        spawner.renew(wreck, keeps=lambda part: part.keeps_state_on_respawn)

    commands_of(world).submit(event.vehicle, respawn)
