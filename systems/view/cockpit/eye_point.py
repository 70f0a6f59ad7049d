"""Where the cockpit camera is, and which kind of cockpit it sees."""

from enum import Enum, auto
from typing import NamedTuple

from jounce import components as c
from jounce.engine.math import Vec3
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.meshes.body_styles import PROFILES, BodyShape
from jounce.systems.view.vehicles.appearance import built_in_style, is_bare


class CockpitKind(Enum):
    """The layouts of a cockpit."""

    NONE = auto()
    CAR = auto()
    LORRY = auto()
    OPEN = auto()
    RACER = auto()
    TRACKED = auto()
    MACHINE = auto()
    BOAT = auto()
    BIKE = auto()
    AIRPLANE = auto()
    COPTER = auto()


class EyePoint(NamedTuple):
    """An occupant's eye, from the origin of the body that carries the seat."""

    offset: Vec3
    scale: float
    """The occupant's size, as a share of a person's."""
    kind: CockpitKind = CockpitKind.NONE


RIDERS_EYE = Vec3(0.23, 0.0, 0.53)  # From the saddle.
_CLOSED = CockpitKind.CAR, CockpitKind.LORRY
_TOOL_INPUTS = c.Input.RISE, c.Input.AUX1, c.Input.AUX2
_OPEN_STYLES = {BodyShape.BUGGY: CockpitKind.OPEN, BodyShape.FORMULA: CockpitKind.RACER}


def eye_point(world: BaseWorld, entity: int, seat: int) -> EyePoint:
    """The eye of whoever is in a seat on a body; or with a seat of 0, of the body's own driver."""
    mount = world.get(seat or entity, c.Mount)
    place, scale = mount.offset if seat else Vec3(0.0, 0.0, 0.0), mount.scale
    is_vehicle = world.has(entity, c.Chassis)
    kind = _kind(world, entity, seat) if is_vehicle else CockpitKind.NONE
    if world.has(seat, c.Saddle):
        return EyePoint(place + RIDERS_EYE * scale, scale, kind)
    if not is_vehicle and not seat:
        return EyePoint(Vec3(0.25, 0.0, 0.4) * world.get(entity, c.Body).whole_radius(), scale)
    if seat and kind is CockpitKind.MACHINE:  # An operator leans forward, to see the tool.
        return EyePoint(place + Vec3(0.4, 0.0, 0.35) * scale, scale, kind)
    if not is_vehicle or (seat and is_bare(world, entity)):
        return EyePoint(place + Vec3(0.15, 0.0, 0.25) * scale, scale, kind)
    size = world.get(entity, c.Chassis).size
    scale, style = min(scale, size.z / 0.7), built_in_style(world, entity)
    if world.has(entity, c.Model):  # It may have no inside, so lean forward to the windscreen.
        offset = Vec3(max(place.x, 0.13 * size.x), place.y, max(0.42 * size.z, 1.5 * place.z))
    elif kind is CockpitKind.CAR and style:  # Under the roof, wherever the seat is.
        rear, front = ((along - 0.5) * size.x for along in PROFILES[style].cabin[1:3])
        offset = Vec3(min(max(place.x, rear), front), place.y, 0.39 * size.z)
    elif kind is CockpitKind.LORRY:
        offset = Vec3(max(place.x, size.x / 2 - 0.4 * size.y), place.y, 0.33 * size.z)
    elif style is BodyShape.BUGGY:  # Clear of the roll cage, which leans in.
        offset = Vec3(place.x, 0.45 * place.y, 0.24 * size.z)
    elif seat:
        offset = place + Vec3(0.05, 0.0, 0.33) * scale
    else:
        offset = Vec3(0.0, 0.0, 0.45 * size.z)
    return EyePoint(offset, scale, kind)


def _kind(world: BaseWorld, vehicle: int, seat: int) -> CockpitKind:
    is_wanted = not world.has(vehicle, c.Hud) or world.get(vehicle, c.Hud).dashboard
    if not is_wanted or world.has(vehicle, c.Model):
        return CockpitKind.NONE
    kind = _drivers_kind(world, vehicle, seat)
    drives = not seat or world.get(seat, c.Seat).role == c.Role.DRIVER
    return kind if drives or kind in _CLOSED else CockpitKind.NONE


def _drivers_kind(world: BaseWorld, vehicle: int, seat: int) -> CockpitKind:
    if world.has(seat, c.Saddle):
        return CockpitKind.BIKE
    if style := built_in_style(world, vehicle):
        if style is BodyShape.TRAILER:
            return CockpitKind.NONE
        closed = CockpitKind.LORRY if style is BodyShape.LORRY else CockpitKind.CAR
        return _OPEN_STYLES.get(style, closed)
    if world.has(vehicle, c.Copter) or world.has(vehicle, c.FlightController):
        return CockpitKind.COPTER
    if world.has(vehicle, c.PlaningHull) or not is_bare(world, vehicle):
        return CockpitKind.BOAT
    if len(world.parts(vehicle, c.Wing)) and len(world.parts(vehicle, c.Propeller)):
        return CockpitKind.AIRPLANE
    has_tool = any(each.input in _TOOL_INPUTS for each in world.parts(vehicle, c.Actuator))
    if has_tool and world.parts(vehicle, c.Wheel):
        return CockpitKind.MACHINE
    if world.has(vehicle, c.SkidSteer):
        return CockpitKind.TRACKED
    return CockpitKind.OPEN if world.parts(vehicle, c.Wheel) else CockpitKind.BOAT
