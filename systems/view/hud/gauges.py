"""Reads the values that a vehicle's instruments show. `instruments.py` draws them."""

import math
from typing import NamedTuple

from jounce.components import (
    Actuator,
    Battery,
    Body,
    Buoyancy,
    Chassis,
    Copter,
    Demand,
    Drivetrain,
    ElectricMotor,
    Engine,
    FlightController,
    Gearbox,
    Health,
    Hud,
    Input,
    Nitrous,
    Rider,
    Slider,
    Supercharger,
    Turbo,
    Wing,
)
from jounce.components.fluids import Fluids, sea_level
from jounce.components.foils import main_wing
from jounce.components.view import SpeedUnit
from jounce.engine.math import UP, clamp
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.rays import cast_ray

MAX_HEIGHT = 9999.0  # m: the most that the height can read.
SPEED_UNITS = {SpeedUnit.KMH: ("km/h", 3.6), SpeedUnit.MPH: ("mph", 3600 / 1609.344)}
SPEED_UNITS[SpeedUnit.KNOTS] = "kn", 3600 / 1852


class Gauges(NamedTuple):
    """A vehicle's instrument readings: text to show, and bars from 0 to 1."""

    speed: str
    unit: str
    gear: str
    speed_bar: float
    revs: float | None
    extras: dict[str, float]
    """Bars that only some vehicles have, by name."""
    height: str
    """The height above the ground in metres, while the vehicle flies."""
    course: str = ""
    """An aircraft's compass heading and rate of climb."""


def read_gauges(world: BaseWorld, vehicle: int, hud: Hud) -> Gauges:
    """Read a vehicle's gauges, in the `Hud`'s unit. Full scale is its top speed, unless given."""
    wing = main_wing(world.parts(vehicle, Wing)) if len(world.table(Wing)) else None
    speed = wing.airspeed if wing else abs(world.get(vehicle, Body).forward_speed())
    usual: float = Hud.fields["full_scale"].default or 1.0
    full_scale = hud.full_scale if hud.given("full_scale") else usual
    if not hud.given("full_scale") and world.has(vehicle, Chassis):
        full_scale = max(world.get(vehicle, Chassis).top_speed, 1.0)
    unit, factor = SPEED_UNITS[hud.unit]
    engine = world.get(vehicle, Engine) if world.has(vehicle, Engine) else None
    gearbox = world.get(vehicle, Gearbox) if world.has(vehicle, Gearbox) else None
    extras = _engine_bars(world, engine) if engine else {}
    extras |= _flight_bars(world, vehicle, wing) if wing else {}
    motors = _motors(world, vehicle)
    return Gauges(
        speed=f"{speed * factor:.0f}",
        unit=unit,
        gear=_selected_gear(world, vehicle, gearbox) if gearbox or motors else "",
        speed_bar=min(speed / full_scale, 1.0),
        revs=min(engine.rpm / engine.max_rpm, 1.0) if engine else None,
        extras=extras | _body_bars(world, vehicle) | _electric_bars(world, vehicle, motors),
        height=_height(world, vehicle) if wing or _hovers(world, vehicle) else "",
        course=_course(world, vehicle) if wing or world.has(vehicle, FlightController) else "",
    )


def _course(world: BaseWorld, vehicle: int) -> str:
    """The heading is clockwise from north, which is +Y."""
    body = world.get(vehicle, Body)
    bearing = round(90 - math.degrees(body.orientation.heading())) % 360
    return f"HEADING {bearing:03d}°     CLIMB {round(body.velocity.z, 1) + 0.0:+.1f} m/s"


def _motors(world: BaseWorld, vehicle: int) -> list[ElectricMotor]:
    has_any = world.has(vehicle, Drivetrain) and world.get(vehicle, Drivetrain).motors
    return world.parts(vehicle, ElectricMotor) if has_any else []


def _selected_gear(world: BaseWorld, vehicle: int, gearbox: Gearbox | None) -> str:
    """The gear's label. Where there is no choice of forward gears, it is D.

    A boat's is the way that its screws push.
    """
    if world.has(vehicle, Buoyancy) and not world.get(vehicle, Drivetrain).turns_wheels:
        gear = gearbox.gear if gearbox else 1 - 2 * world.get(vehicle, Drivetrain).reversing
        return "AHEAD" if gear > 0 else "ASTERN" if gear else "NEUTRAL"
    if gearbox is None:
        return "R" if world.get(vehicle, Drivetrain).reversing else "D"
    return "D" if gearbox.is_stepless and gearbox.gear > 0 else gear_name(gearbox, gearbox.gear)


def _electric_bars(world: BaseWorld, vehicle: int, motors: list[ElectricMotor]) -> dict[str, float]:
    bars = {}
    if motors:
        share = sum(each.power for each in motors) / sum(each.max_power for each in motors)
        bars["power"], bars["regen"] = clamp(share, 0.0, 1.0), clamp(-share, 0.0, 1.0)
    if world.has(vehicle, Battery):
        battery = world.get(vehicle, Battery)
        bars["charge"] = clamp(battery.energy / battery.capacity, 0.0, 1.0)
    return bars


def _flight_bars(world: BaseWorld, vehicle: int, wing: Wing) -> dict[str, float]:
    """The throttle lever, and the angle of attack as a share of the stall's."""
    attack = wing.angle_of_attack / wing.stall_angle * (wing.airspeed > wing.stall_speed / 2)
    lever = world.get(vehicle, Demand).throttle
    return {"throttle": clamp(lever, 0.0, 1.0), "stall": clamp(attack, 0.0, 1.0)}


def _hovers(world: BaseWorld, vehicle: int) -> bool:
    is_copter = world.has(vehicle, Copter) and world.get(vehicle, Copter).flying
    return is_copter or world.has(vehicle, FlightController)


def _height(world: BaseWorld, vehicle: int) -> str:
    body = world.get(vehicle, Body)
    underside = body.origin() - UP * body.stance.z
    over_water = max(underside.z - sea_level(world.service(Fluids), underside), 0.0)
    return (
        f"{min(cast_ray(world, underside, underside - UP * MAX_HEIGHT).distance, over_water):.0f}"
    )


def _body_bars(world: BaseWorld, vehicle: int) -> dict[str, float]:
    bars = {}
    if world.has(vehicle, Demand) and not world.has(vehicle, Engine):
        bars["power"] = abs(world.get(vehicle, Demand).throttle)
    for ram in world.parts(vehicle, Actuator) if len(world.table(Actuator)) else ():
        slider = world.get(ram.entity, Slider) if world.has(ram.entity, Slider) else None
        if ram.input == Input.RISE and slider and slider.limits:
            low, high = slider.limits
            bars["lift"] = clamp((slider.travel - low) / (high - low or 1.0), 0.0, 1.0)
    if world.has(vehicle, Rider):
        rider = world.get(vehicle, Rider)
        bars["lean"] = min(abs(rider.lean) / rider.max_lean, 1.0)
    if world.has(vehicle, Health):
        health = world.get(vehicle, Health)
        bars["health"] = clamp(1 - health.damage / health.full, 0.0, 1.0)
    return bars


def gear_name(gearbox: Gearbox, gear: int) -> str:
    """A gear's label: its number, N, or R; with several reverse gears, R1, R2 and so on."""
    if gear >= 0:
        return str(gear or "N")
    return "R" if gearbox.neutral == 1 else f"R{-gear}"


def _engine_bars(world: BaseWorld, engine: Engine) -> dict[str, float]:
    vehicle, bars = engine.entity, {}
    full_boost = world.get(vehicle, Turbo).max_boost if world.has(vehicle, Turbo) else 0.0
    if world.has(vehicle, Supercharger):
        full_boost += world.get(vehicle, Supercharger).max_boost
    if full_boost:
        bars["boost"] = min(engine.boost / full_boost, 1.0)
    if world.has(vehicle, Nitrous):
        bars["nitrous"] = world.get(vehicle, Nitrous).fill
    return bars
