"""Hover pads, fans and rockets."""

import math

from jounce.components import Body, Chassis, Controls, Demand, Input, Mount, Sensor, Thruster
from jounce.components.chassis.controls import level_of
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.system import Children, Lookup, Parent, Phase, Root, system
from jounce.engine.errors import ContentError, MissingPart
from jounce.engine.math import FORWARD, UP
from jounce.engine.physics.assembly import NO_MOUNTS, rest_pose
from jounce.engine.physics.narrowphase.contacts import add_friction
from jounce.engine.physics.solver.rows import Row, Solver, lossless_spring


@system(Phase.SETUP)
def aim_sensor(sensor: Sensor, pad: Thruster | None, mount: Mount) -> None:
    """Derive a sensor's direction: 1 m down beside a `Thruster`, or else 1 m ahead, × its scale."""
    sensor.suggest(direction=(-UP if pad else FORWARD) * mount.scale)


@system(Phase.SETUP)
def fit_thruster(
    thruster: Thruster,
    sensor: Sensor | None,
    chassis: Parent[Chassis] | None,
    body: Root[Body] | None,
    gravity: float = EARTH,
) -> None:
    """Check a thruster, and derive whether it is a pad or a fan, and a fan's force.

    It is a fan if it has no `Sensor` or is given a `force`, which is otherwise half the vehicle's
    weight.
    """
    if chassis is None or body is None:
        raise MissingPart("a `Thruster` needs a vehicle; give its parent a `Chassis`", thruster)
    if sensor is None and thruster.given("power"):
        problem = "`power` is for a hover pad; add `Sensor: {direction: [0, 0, -1]}` beside it"
        raise MissingPart(problem, thruster, "power")
    if thruster.direction.length() == 0:
        raise ContentError("`direction` needs a length, as in [1, 0, 0]", thruster, "direction")
    if sensor is None:
        thruster.suggest(power=0.0, damping=0.0)
    fan = sensor is None or thruster.given("force")
    thruster.suggest(
        input=Input.THROTTLE if fan else Input.NONE, force=body.whole_mass() * rated(gravity) / 2
    )
    thruster.suggest(rocket=thruster.input in (Input.NITROUS, Input.FIRE))


@system(Phase.SETUP)
def trim_pads(
    chassis: Chassis,
    body: Body,
    pads: Children[tuple[Thruster, Sensor, Mount]],
    gravity: float = EARTH,
    mounts: Lookup[Mount] = NO_MOUNTS,
) -> None:
    """Derive the hover pads' springs and dampers, and raise the vehicle's stance to ride on them.

    A pad carries an even share m of the mass at 40 % of its sensor's length: k = m·g / (0.4 ×
    length). c = √(k·m), which is half of critical.
    """
    for pad, sensor, _ in () if chassis.is_section else pads:
        share = body.whole_mass() / len(pads)
        pad.suggest(power=share * rated(gravity) / (0.4 * sensor.direction.length()))
        pad.suggest(damping=math.sqrt(pad.power * share))
    power, cushion = math.fsum(pad.power for pad, _, _ in pads), 0.0
    if power > 0 and not chassis.is_section:
        # At the ride height h, Σ power × (the sensor's reach below the origin − h) = weight.
        tips = ((p, rest_pose(m, mounts, body.entity).point(s.direction)) for p, s, m in pads)
        reach = math.fsum(pad.power * -tip.z for pad, tip in tips)
        height = (reach - body.whole_mass() * gravity) / power
        cushion = max(height - body.stance.z, 0.0)
        body.stance += UP * cushion
    chassis.cushion = cushion


@system(Phase.SOLVE)
def hover(
    pad: Thruster,
    sensor: Sensor,
    mount: Mount,
    body: Parent[Body],
    demand: Parent[Demand],
    bodies: Lookup[Body],
    solver: Solver,
    dt: float,
    gravity: float = EARTH,
) -> None:
    """Write the solver rows of a hover pad: its air cushion, and the drag of its skirt.

    The cushion only pushes: F = power × depth − damping × v. The skirt drags with F = drag × the
    mass carried × v, up to grip × the lift.
    """
    if body.asleep or not sensor.hit or not demand.powered or pad.power == 0.0:
        return
    point, support = body.point(mount.offset), bodies.get(sensor.support)
    velocity = body.velocity_at(point)
    if support is not None:
        velocity -= support.velocity_at(sensor.point)
    lift, left = pad.power * sensor.depth, sensor.normal.cross(body.orientation.forward()).unit()
    cushion, handle = Row(low=0.0), pad.row_handle
    lossless_spring(cushion, pad.power, pad.damping, lift, velocity.dot(sensor.normal), dt)
    pad.row_handle = solver.add_at_point(cushion, body, support, point, sensor.normal, handle)
    # The skirt acts level with the centre of mass, so that it does not trip the craft.
    point += sensor.normal * (body.position - point).dot(sensor.normal)
    braking, carried = pad.brake_drag * demand.brake, lift / rated(gravity)
    skirt = (
        Row(softness=1.0 / max((pad.side_drag + braking) * carried * dt, 1e-9), high=pad.grip),
        Row(softness=1.0 / max((pad.drag + braking) * carried * dt, 1e-9), high=pad.grip),
    )
    add_friction(solver, skirt, body, support, point, (left, left.cross(sensor.normal)), handle)


@system(Phase.FORCES)
def blow(
    fan: Thruster,
    mount: Mount,
    body: Parent[Body],
    demand: Parent[Demand],
    controls: Parent[Controls],
) -> None:
    """Push a vehicle with a fan or a rocket, at the thruster's position and in its direction.

    F = force × the level of its `input`.
    """
    if fan.input == Input.NONE:
        return
    fan.thrust = fan.force * level_of(fan.input, controls, demand) if demand.powered else 0.0
    if fan.rocket:
        fan.thrust = max(fan.thrust, 0.0)
    direction = (body.orientation * mount.attitude).rotate(fan.direction.unit())
    body.push(direction * fan.thrust, body.point(mount.offset))
