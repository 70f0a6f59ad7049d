"""Draws vehicles' bodies, and lights their lamps."""

from jounce.components import Autopilot, Body, Controls, Demand, Drivetrain, Health
from jounce.engine.compiler.routines import routine
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.system import Lookup
from jounce.engine.math import clamp
from jounce.engine.render.instances import instances
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.instancing import BodyInstance, InstanceBuffers, InstanceSet
from jounce.systems.view.poses import Poses
from jounce.systems.view.vehicles.fleet import Fleet

TAIL_LIGHT = 0.25  # The brake lights' glow while only the headlights are on.
DENTED = 0.35  # The soot on a vehicle that is all but destroyed.


def body_instances(world: BaseWorld, fleet: Fleet) -> InstanceSet:
    """An instance of each vehicle's body, in its paint."""
    groups = [each.body for each in fleet.appearances]
    rows = instances(fleet.origins, colour=fleet.paints)
    links = {"body": fleet.entities, "part": fleet.entities}
    return InstanceSet(world, groups, fleet.appearance_index, rows, animate_lamps, **links)


@routine
def animate_lamps(
    buffers: InstanceBuffers,
    poses: Poses,
    bodies: Lookup[Body],
    controls: Lookup[Controls],
    demands: Lookup[Demand],
    drivetrains: Lookup[Drivetrain],
    healths: Lookup[Health],
    pilots: Lookup[Autopilot],
) -> None:
    """Light the lamps of each vehicle's body."""
    for instance in buffers.local:
        lit = has_lights_on(instance.part, poses, controls, healths, pilots)
        light_lamps(instance, lit, bodies, controls, demands, drivetrains, healths)


def has_lights_on(
    vehicle: Entity,
    poses: Poses,
    controls: Lookup[Controls],
    healths: Lookup[Health],
    pilots: Lookup[Autopilot],
) -> bool:
    """Whether headlights are on, as an autopilot's always are after dark. Not on a wreck."""
    if vehicle not in controls or (vehicle in healths and healths[vehicle].wrecked):
        return False
    return controls[vehicle].lights or (poses.is_dark and vehicle in pilots)


def tail_glow(body: Body, given: Controls, demand: Demand, lit: bool) -> float:
    """How brightly tail lamps glow. A brake that only holds a parked vehicle shows no light."""
    awake = demand.powered and not body.asleep
    return 1.0 if demand.brake > 0.05 and (awake or given.brake > 0) else TAIL_LIGHT * lit


def light_lamps(
    instance: BodyInstance,
    lit: bool,
    bodies: Lookup[Body],
    controls: Lookup[Controls],
    demands: Lookup[Demand],
    drivetrains: Lookup[Drivetrain],
    healths: Lookup[Health],
) -> None:
    """Set the glow of head, brake and reversing lamps, and the soot. `part` is the vehicle."""
    body, demand = bodies[instance.body], demands[instance.part]
    health, awake = healths.get(instance.part), demand.powered and not body.asleep
    if health is not None:
        instance.soot = DENTED * clamp(health.damage / health.full, 0.0, 1.0)
    instance.lamp, instance.signal = lit, tail_glow(body, controls[instance.part], demand, lit)
    instance.beacon = (
        awake and instance.part in drivetrains and drivetrains[instance.part].reversing
    )
