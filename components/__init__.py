"""The stock components. They are data only."""

from jounce.components.aids import (
    AntiLock,
    AutoHandbrake,
    CorneringResistance,
    Drift,
    DriftPush,
    DriftStraightening,
    Governor,
    StabilityControl,
    TractionControl,
)
from jounce.components.autopilot import Autopilot
from jounce.components.chassis import Bodywork, Chassis, Downforce, SelfRighting
from jounce.components.combat import Grenade, Health, Launcher
from jounce.components.controls import Controls, Demand
from jounce.components.craft import Copter, Stabilizer, Thruster, Turning, Wobble
from jounce.components.drivetrain import (
    Clutch,
    Differential,
    DirectDrive,
    Drivetrain,
    Gearbox,
    Handbrake,
)
from jounce.components.engine import AddOn, AntiLag, Engine, Nitrous, Supercharger, Turbo
from jounce.components.hitch import Hitch
from jounce.components.level import Mover, SpawnPoint
from jounce.components.model import CollisionNode, Model
from jounce.components.seat import Pawn, Seat
from jounce.components.sensor import Sensor, SensorFan
from jounce.components.view import Decor, Headlight, Hud
from jounce.components.wheel import (
    AntiRollBar,
    Brake,
    CorneringCurves,
    SpinSlip,
    Steering,
    SteeringServo,
    Suspension,
    Tire,
    Wheel,
)
from jounce.engine.ecs.dice import Dice
from jounce.engine.ecs.mount import Mount
from jounce.engine.physics.body import Body
from jounce.engine.physics.collider import Collider
from jounce.engine.physics.road import Road
from jounce.engine.physics.terrain import Heightfield, Plane

__all__ = [
    "AddOn",
    "AntiLag",
    "AntiLock",
    "AntiRollBar",
    "AutoHandbrake",
    "Autopilot",
    "Body",
    "Bodywork",
    "Brake",
    "Chassis",
    "Clutch",
    "Collider",
    "CollisionNode",
    "Controls",
    "Copter",
    "CorneringCurves",
    "CorneringResistance",
    "Decor",
    "Demand",
    "Dice",
    "Differential",
    "DirectDrive",
    "Downforce",
    "Drift",
    "DriftPush",
    "DriftStraightening",
    "Drivetrain",
    "Engine",
    "Gearbox",
    "Governor",
    "Grenade",
    "Handbrake",
    "Headlight",
    "Health",
    "Heightfield",
    "Hitch",
    "Hud",
    "Launcher",
    "Model",
    "Mount",
    "Mover",
    "Nitrous",
    "Pawn",
    "Plane",
    "Road",
    "Seat",
    "SelfRighting",
    "Sensor",
    "SensorFan",
    "SpawnPoint",
    "SpinSlip",
    "StabilityControl",
    "Stabilizer",
    "Steering",
    "SteeringServo",
    "Supercharger",
    "Suspension",
    "Thruster",
    "Tire",
    "TractionControl",
    "Turbo",
    "Turning",
    "Wheel",
    "Wobble",
]
