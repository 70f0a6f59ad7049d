"""Suits a full-size car's defaults to a vehicle that is scaled, or is written as a model."""

import math
from typing import cast

from jounce.components import (
    AntiLock,
    AutoHandbrake,
    Autopilot,
    Chassis,
    Differential,
    Drift,
    Drivetrain,
    Health,
    Hitch,
    Mount,
    StabilityControl,
    SteeringServo,
    TractionControl,
)
from jounce.components.combat import CRASH_TIME
from jounce.engine.assets.blueprints.scale import scaled
from jounce.engine.ecs.gravity import EARTH
from jounce.engine.ecs.records.record import unguarded
from jounce.engine.ecs.system import Children, Phase, system

# A vehicle written shorter than a kart is taken for a scale model of a car.
MODEL_LENGTH = 1.5  # m
CAR_LENGTH = 4.2  # m
_CRASH_PARAMS = "harmless_speed", "crash_damage"


@system(Phase.SETUP)
def scale_defaults(
    chassis: Chassis,
    mount: Mount,
    drivetrain: Drivetrain | None,
    differential: Differential | None,
    anti_lock: AntiLock | None,
    traction: TractionControl | None,
    stability: StabilityControl | None,
    handbrake: AutoHandbrake | None,
    drift: Drift | None,
    pilot: Autopilot | None,
    hitches: Children[tuple[Hitch, Mount]],
    servos: Children[tuple[SteeringServo, Mount]],
    health: Health | None = None,
) -> None:
    """Scale the defaults of a vehicle's aids and other parts to its size.

    By Froude's similarity, at a scale s lengths go with s, and speeds and times with √s. This
    reaches the parts that code attached too, which no file's `scale` has.
    """
    written = max(chassis.size) / mount.scale
    model = written / CAR_LENGTH if written < MODEL_LENGTH else 1.0
    before, chassis.proportion = unguarded(chassis).proportion, mount.scale * model
    if before == chassis.proportion == 1:
        return
    if health:
        _scale_health(health, math.sqrt(chassis.proportion))
    own = drivetrain, differential, anti_lock, traction, stability, handbrake, drift, pilot
    for part, at in (*((each, mount) for each in own if each), *hitches, *servos):
        for field in part.params():
            is_plain = isinstance(field.default, float) and not field.declared.otherwise
            if is_plain and scaled(field.default, field, 2.0) != field.default:
                part.suggest(**{field.name: scaled(field.default, field, at.scale * model)})


def _scale_health(health: Health, speeds: float) -> None:
    """Scale what a crash costs. Speeds go with √s, so damage for each m/s goes with 1/√s."""
    harmless, damage = (cast(float, Health.fields[n].default) for n in _CRASH_PARAMS)
    # A crash is spared the body's weight for a time that does not shrink, since the step does not.
    # It is the sum of the two allowances that must go with √s.
    weight = EARTH * CRASH_TIME
    spared = max((harmless + weight) * speeds - weight, harmless * speeds / 2)
    health.suggest(harmless_speed=spared, crash_damage=damage / speeds)
