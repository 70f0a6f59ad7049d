"""Draws vehicles' bodies, and lights their lamps."""

from jounce.components import Body, Controls, Demand, Drivetrain, Health
from jounce.engine.compiler.routines import routine
from jounce.engine.ecs.system import Lookup
from jounce.engine.math import clamp
from jounce.engine.render.instances import instances
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.instancing import BodyInstance, InstanceBuffers, InstanceSet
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
    bodies: Lookup[Body],
    controls: Lookup[Controls],
    demands: Lookup[Demand],
    drivetrains: Lookup[Drivetrain],
    healths: Lookup[Health],
) -> None:
    """Light the lamps of each vehicle's body."""
    for instance in buffers.local:
        light_lamps(instance, bodies, controls, demands, drivetrains, healths)


def light_lamps(
    instance: BodyInstance,
    bodies: Lookup[Body],
    controls: Lookup[Controls],
    demands: Lookup[Demand],
    drivetrains: Lookup[Drivetrain],
    healths: Lookup[Health],
) -> None:
    """Set the glow of head, brake and reversing lamps, and the soot. `part` is the vehicle."""
    given = controls[instance.part]
    demand = demands[instance.part]
    health = healths.get(instance.part)
    awake, lit = demand.powered and not bodies[instance.body].asleep, given.lights
    if health is not None:
        instance.soot = DENTED * clamp(health.damage / health.full, 0.0, 1.0)
        lit = lit and not health.wrecked
    # A brake that only holds a parked vehicle shows no light.
    braking = demand.brake > 0.05 and (awake or given.brake > 0)
    instance.lamp, instance.signal = lit, 1.0 if braking else TAIL_LIGHT * lit
    instance.beacon = (
        awake and instance.part in drivetrains and drivetrains[instance.part].reversing
    )
