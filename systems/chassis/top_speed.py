"""Works out the top speed that curves over speed refer to."""

import functools
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jounce.components import (
    Battery,
    Body,
    Chassis,
    DirectDrive,
    Drivetrain,
    ElectricMotor,
    Engine,
    Gearbox,
    Governor,
    PlaningHull,
    Propeller,
    Tire,
    Wheel,
)
from jounce.engine.ecs.records.curve import Curve
from jounce.engine.ecs.system import Children, Phase, system
from jounce.engine.elementary import pow
from jounce.engine.math import AIR_DENSITY, RPM

_STEPLESS_RATIOS = 40  # So many gears stand for a CVT.


class _Source(NamedTuple):
    """An engine or a motor: its torque over a range of speeds, and its way to the road."""

    curve: Curve
    low: float
    high: float
    unit: float  # rad/s for each unit of those speeds.
    ratios: tuple[float, ...]
    radius: float
    efficiency: float = 1.0
    max_power: float = math.inf


@system(Phase.SETUP)
def estimate_top_speed(
    chassis: Chassis,
    body: Body,
    drivetrain: Drivetrain | None,
    engine: Engine | None,
    gearbox: Gearbox | None,
    motor: DirectDrive | None,
    governor: Governor | None,
    tires: Children[tuple[Wheel, Tire]],
    motors: Children[ElectricMotor] = (),
    battery: Battery | None = None,
    screws: Children[Propeller] = (),
    hulls: Children[PlaningHull] = (),
) -> None:
    """Derive `Chassis.top_speed`, to which curves over speed refer.

    It is the governor's speed, or else the highest, in any gear, at which the pull of the engine
    and the motors together ≥ ½ρ·A·v² + rolling resistance. With no drive it is 25·√radius.
    """
    radius, geared = drivetrain.radius if drivetrain else 1.0, None
    if engine and gearbox and not gearbox.refused:
        ratios = tuple(map(gearbox.ratio, range(1, gearbox.top_gear() + 1)))
        if gearbox.is_stepless:
            step = (1 / ratios[-1] - 1 / ratios[0]) / _STEPLESS_RATIOS
            ratios = tuple(1 / (1 / ratios[0] + step * n) for n in range(_STEPLESS_RATIOS + 1))
        revs = engine.idle_rpm, engine.max_rpm
        geared = _Source(engine.full_curve, *revs, RPM, ratios, radius, gearbox.efficiency)
    electric = [_electric(m.curve, m.radius, m.efficiency, m.max_power) for m in motors]
    if motor:
        electric.append(_electric(motor.torque_curve, radius, 1.0, math.inf))
    speed, pull = _pull(geared, tuple(electric), battery.max_power if battery else math.inf)
    rolling = math.fsum(wheel.rest_load * tire.rolling_resistance for wheel, tire in tires)
    resistance = 0.5 * AIR_DENSITY * chassis.drag_area * speed**2 + rolling
    best = float(speed[pull >= resistance].max(initial=0.0))
    if not tires and any(each.marine and each.source for each in screws):
        power = math.fsum(each.max_power for each in motors) + (engine.max_power if engine else 0.0)
        best = _boat_speed(power / body.whole_mass(), chassis.size.x, planes=bool(hulls))
    chassis.top_speed = governor.speed if governor else best or 25 * math.sqrt(body.radius)


def _boat_speed(power: float, length: float, planes: bool) -> float:
    """A boat's speed at so many W/kg: by Crouch's formula if it planes, and otherwise by Gerr's."""
    return 2.1 * math.sqrt(power) if planes else 0.84 * pow(power, 1 / 3) * math.sqrt(length)


def _electric(curve: Curve, radius: float, efficiency: float, max_power: float) -> _Source:
    return _Source(curve, 0.0, curve.xs[-1], 1.0, (1.0,), radius, efficiency, max_power)


@functools.lru_cache(maxsize=256)  # Set-up runs again whenever any part is tuned.
def _pull(
    engine: _Source | None, motors: tuple[_Source, ...], supply: float
) -> NDArray[np.float64]:
    """Rows of road speed and of pull, over each source's range and in every gear.

    The motors together draw no more than the `supply` of power.
    """
    rows = [np.zeros((2, 0))]
    for each in filter(None, (engine, *motors)):
        revs = np.linspace(each.low, each.high, 400)
        torque = each.curve.along(revs) * each.efficiency if each is engine else 0.0 * revs
        rows += [
            np.array([revs * each.unit / ratio * each.radius, torque * ratio / each.radius])
            for ratio in each.ratios
        ]
    speed, pull = np.hstack(rows)
    moving, added, drawn = np.maximum(speed, 1e-9), 0.0 * speed, 0.0 * speed
    for each in motors:
        own = np.minimum(
            each.curve.along(speed / each.radius) / each.radius, each.max_power / moving
        )
        added, drawn = added + own, drawn + own * moving / each.efficiency
    return np.array([speed, pull + added * np.minimum(supply / np.maximum(drawn, 1e-9), 1.0)])
