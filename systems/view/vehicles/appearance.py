"""Works out from its components what a vehicle looks like."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from jounce import components as c
from jounce.components.chassis.chassis import Style
from jounce.components.chassis.controls import Input
from jounce.engine.math import Vec3
from jounce.engine.render.materials import Material
from jounce.engine.render.meshes.mesh import Mesh, merge
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.columns import on_body
from jounce.systems.view.instancing import MeshGroup
from jounce.systems.view.meshes import boat, craft, fittings
from jounce.systems.view.meshes.body_styles import BodyShape, WheelPlacement, guess_style
from jounce.systems.view.meshes.bodywork import body_mesh
from jounce.systems.view.meshes.craft import Rotor
from jounce.systems.view.meshes.models import hub_on, vehicle_meshes


@dataclass
class Appearance:
    """A kind of vehicle's meshes, from the centre of its chassis box, and what else it shows."""

    body: MeshGroup = ()
    wheels: dict[Vec3, MeshGroup] = field(default_factory=dict)
    """The imported wheels, by their hubs."""
    rotors: list[Rotor] = field(default_factory=list)
    is_open: bool = False
    """Whether its occupants can be seen."""
    shows_springs: bool = False
    has_nose_light: bool = True
    """Whether its nose has a built-in spotlight, for want of a `Headlight`."""
    headlamps: list[Vec3] = field(default_factory=list)
    """The middle of the glass of its headlamps on each side; and likewise of its tail lamps."""
    tail_lamps: list[Vec3] = field(default_factory=list)


def appearance_of(world: BaseWorld, vehicle: int) -> Appearance:
    """Build a vehicle's appearance. All that this reads must be in `instance_keys.KEY_FIELDS`."""
    imported, wheel_groups = vehicle_meshes(world, vehicle)
    hubs = [hub_on(world, wheel.entity, vehicle) for wheel in world.children(vehicle, c.Wheel)]
    appearance = Appearance(
        wheels={hub: group for hub, group in zip(hubs, wheel_groups, strict=True) if group}
    )
    parts = _fittings(world, vehicle)
    if imported is None:
        parts += (_bare if is_bare(world, vehicle) else _body)(world, vehicle, appearance)
        parts += _thrusters(world, vehicle, appearance)
    appearance.body = (*(imported or ()), *([merge(parts)] if parts else ()))
    appearance.has_nose_light &= not world.children(vehicle, c.Headlight)
    appearance.headlamps = _lenses(appearance.body, Material.LAMP)
    appearance.tail_lamps = _lenses(appearance.body, Material.SIGNAL)
    return appearance


def _lenses(body: MeshGroup, material: Material) -> list[Vec3]:
    """The middle of the vertices of a material on each side. A flare is drawn there."""
    points = np.vstack([np.zeros((0, 3)), *(m.positions[m.materials == material] for m in body)])
    sides = points[points[:, 1] > 0], points[points[:, 1] < 0]
    return [Vec3(*np.median(each, axis=0).tolist()) for each in sides if len(each)]


def is_bare(world: BaseWorld, vehicle: int) -> bool:
    """Whether a vehicle has no built-in body, and so shows its colliders and its visuals."""
    return world.has(vehicle, c.Bodywork) and world.get(vehicle, c.Bodywork).style == Style.NONE


def _bare(world: BaseWorld, vehicle: int, appearance: Appearance) -> list[Mesh]:
    appearance.is_open = True
    appearance.has_nose_light = not any(each.stand for each in on_body(world, vehicle, c.Hitch))
    if not world.has(vehicle, c.Copter):
        return []
    ducts, appearance.rotors = craft.lift_fans(world.get(vehicle, c.Chassis).size)
    return [ducts]


def _body(world: BaseWorld, vehicle: int, appearance: Appearance) -> list[Mesh]:
    size, flies = world.get(vehicle, c.Chassis).size, world.has(vehicle, c.Copter)
    wheels, style = _wheels(world, vehicle), built_in_style(world, vehicle)
    if not style and flies and not wheels:
        cabin, appearance.rotors = craft.copter(size)
        return [cabin]
    if not style and world.has(vehicle, c.PlaningHull):
        hull = world.get(vehicle, c.PlaningHull)
        rise = min(size.y / 2 * math.tan(hull.deadrise), 0.8 * size.z)
        parts, appearance.is_open = [boat.runabout(size, rise)], True
    elif not style:
        parts = [craft.hovercraft(size, world.get(vehicle, c.Body).stance.z)]
        appearance.is_open = True
    else:
        parts = [body_mesh(size, wheels, style)]
        rides_high = any(each.hub[2] + 0.2 * each.radius < -size.z / 2 for each in wheels)
        appearance.is_open = style in (BodyShape.BUGGY, BodyShape.FORMULA)
        appearance.has_nose_light = style is not BodyShape.TRAILER
        appearance.shows_springs = appearance.is_open or rides_high
    if flies:
        ducts, appearance.rotors = craft.lift_fans(size)
        parts.append(ducts)
    if appearance.is_open:
        seats = (world.get(seat.entity, c.Mount) for seat in on_body(world, vehicle, c.Seat))
        parts += [fittings.seat_back(seat.offset, seat.scale) for seat in seats]
    return parts


def built_in_style(world: BaseWorld, vehicle: int) -> BodyShape | None:
    """The style of a vehicle's body, chosen or guessed. None for a bare one, a boat or a copter."""
    if world.has(vehicle, c.Bodywork) and world.get(vehicle, c.Bodywork).given("style"):
        chosen = world.get(vehicle, c.Bodywork).style
        return None if chosen == Style.NONE else BodyShape[chosen.name]
    wheels, flies = _wheels(world, vehicle), world.has(vehicle, c.Copter)
    hovers = any(world.has(each.entity, c.Sensor) for each in on_body(world, vehicle, c.Thruster))
    if world.has(vehicle, c.PlaningHull) or (not wheels and (flies or hovers)):
        return None
    powered = not wheels or flies or world.has(vehicle, c.Drivetrain)
    return guess_style(world.get(vehicle, c.Chassis).size, wheels, powered=powered)


def _wheels(world: BaseWorld, vehicle: int) -> list[WheelPlacement]:
    wheels = on_body(world, vehicle, c.Wheel)
    return [WheelPlacement(_place(world, each), each.radius, each.width) for each in wheels]


def _thrusters(world: BaseWorld, vehicle: int, appearance: Appearance) -> list[Mesh]:
    size, parts = world.get(vehicle, c.Chassis).size, []
    thrusters = [each for each in on_body(world, vehicle, c.Thruster) if each.input != Input.NONE]
    fans = sum(not each.rocket for each in thrusters)
    for thruster in thrusters:
        mount = world.get(thruster.entity, c.Mount)
        push = mount.attitude.rotate(thruster.direction).unit()
        if thruster.rocket:
            parts.append(craft.nozzle(mount.offset, push, 0.08 * size.y))
        else:
            duct, rotor = craft.fan(size, mount.offset, push, 0.27 * size.y / fans**0.5)
            parts.append(duct)
            appearance.rotors.append(rotor)
    return parts


def _fittings(world: BaseWorld, vehicle: int) -> list[Mesh]:
    size, parts = world.get(vehicle, c.Chassis).size, []
    for hitch in on_body(world, vehicle, c.Hitch):
        parts.append(hitch_builder(world, hitch)(size, _place(world, hitch)))
    for launcher in on_body(world, vehicle, c.Launcher):
        if not launcher.fixed:
            mount = world.get(launcher.entity, c.Mount)
            parts.append(fittings.pedestal(mount.offset, mount.scale))
    for light in on_body(world, vehicle, c.Headlight):
        if light.radius:
            mount = world.get(light.entity, c.Mount)
            lamp = fittings.headlamp(light.radius)
            parts.append(lamp.rotated(mount.attitude).moved(mount.offset))
    return parts


def hitch_builder(world: BaseWorld, hitch: c.Hitch) -> Callable[[Vec3, Vec3], Mesh]:
    """The function that builds a hitch's mesh, from its body's size and its place on that."""
    if world.has(hitch.entity, c.Kingpin):
        return fittings.kingpin
    if world.has(hitch.entity, c.FifthWheel):
        return fittings.fifth_wheel
    return fittings.drawbar if hitch.stand else fittings.tow_ball


def _place(world: BaseWorld, part: c.Wheel | c.Hitch) -> Vec3:
    return world.get(part.entity, c.Mount).offset
