"""The stock names in version 1 of the format, which jounce 0.1.0 wrote, and what each has become.

A name that is not here was a user's. tests/released checks these tables against that release.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import NamedTuple

from jounce.engine.ecs.names import STOCK_PREFIX

_COMPONENTS = """
    AddOn AntiLag AntiLock AntiRollBar AutoHandbrake Autopilot Body Bodywork Brake Chassis Clutch
    Collider CollisionNode Controls Copter CorneringCurves CorneringResistance Decor Demand Dice
    Differential DirectDrive Downforce Drift DriftPush DriftStraightening Drivetrain Engine Gearbox
    Governor Grenade Handbrake Headlight Health Heightfield Hitch Hud Kin Launcher Model Mount Mover
    Nitrous Pawn Plane Road Seat SelfRighting Sensor SensorFan SpawnPoint SpinSlip StabilityControl
    Stabilizer Steering SteeringServo Supercharger Suspension Thruster Tire TractionControl Turbo
    Turning Wheel Wobble
"""
_SERVICES = "Clock Contacts Course Ground Meetings Solver"

# A user could give a class one of the following names, so a stock one is known by its fields too.
_EVENTS = {
    "Backfire": "vehicle",
    "Blast": "point radius impulse damage grenade owner",
    "Boarded": "pawn vehicle seat",
    "Collision": "a b point normal impulse",
    "Destroyed": "vehicle",
    "Fired": "launcher vehicle point velocity",
    "LapDone": "vehicle time",
    "Left": "pawn vehicle seat",
    "Passed": "time position orientation",
    "Respawned": "vehicle",
    "Stranded": "vehicle",
    "Strayed": "anywhere",
    "Touch": "trigger other",
}
_COMPONENTS_OF_APPS = {  # Two classes had the name `Racer`.
    "Ghost": "racer trail next due",
    "Racer": """name road laps clock progress laps_done lap_began best_lap cut detour stretch mark
        mark_time""",
    "Racer (learning)": """velocity angular_velocity up offset heading left right on_road ahead
        bends gain progress laps lap_time finished wrecked steps stretch along lap_began""",
    "Trip": "distance top_speed",
}
# The records within other records, whose class is not stored at all.
_NESTED = {
    "Cells": "left bottom per_metre columns rows starts pieces",
    "Contact": "body collider other feature point normal gap approach trigger ticket",
    "Meeting": "other trigger steps apart approach impulse moment push next",
    "Route": "stretches cells length closed",
    "Triangles": "all cells half",
}

CLASSES = {
    "Course": "TrainingCourse",
    "Kin": "Hierarchy",
    "Meetings": "TouchingPairs",
    "Passed": "TrailPoint",
    "Racer (learning)": "Agent",
    "Strayed": "PairsStale",
}
_TICKET = {"ticket": "row_handle"}
FIELDS = {
    **dict.fromkeys(("AntiRollBar", "Contact", "Differential", "Drivetrain", "Governor"), _TICKET),
    **dict.fromkeys(("Pawn", "SelfRighting", "Thruster"), _TICKET),
    "Autopilot": {"stretch": "segment"},
    "Body": {
        "calm": "sleep_time",
        "meeting": "first_touching",
        "rest_push": "sleep_load",
    },
    "Cells": {"pieces": "items"},
    "Contacts": {"now": "current"},
    "Demand": {"seen": "checksum"},
    "Engine": _TICKET | {"freedom": "dof"},
    "Gearbox": {"landed": "upshift_speed"},
    "Hitch": _TICKET | {"stand_ticket": "stand_handle"},
    "Meeting": {"apart": "time_apart"},
    "Meetings": {"now": "current"},
    "Mount": {"filed": "file_components"},
    "Racer": {
        "mark": "headway_progress",
        "mark_time": "headway_time",
        "road": "course",
        "stretch": "segment",
    },
    "Racer (learning)": {"stretch": "segment"},
    "Route": {"cells": "grid", "stretches": "segments"},
    "Solver": {"first_solved": "first_handle"},
    "Strayed": {"anywhere": "everywhere"},
    "Suspension": _TICKET | {"stop_ticket": "stop_handle"},
    "Tire": _TICKET | {"rim_ticket": "rim_handle"},
    "Triangles": {"cells": "grid"},
    "Wheel": _TICKET | {"spin_freedom": "spin_dof", "travel_freedom": "travel_dof"},
}
SYSTEMS = {
    "haunt": "move_ghost",
    "look_around": "observe_road",
    "pass_through": "ignore_other_cars",
}


class Renaming(NamedTuple):
    """A stored class's qualified name today, and the new names of its fields that have one."""

    name: str
    fields: Mapping[str, str] = {}


def component(name: str, fields: Collection[str]) -> Renaming:
    """What has become of the component that was stored under a name, with these fields."""
    if name in _COMPONENTS.split():
        return _stock(name)
    key = _with_fields(_COMPONENTS_OF_APPS, set(fields) - {"entity", "authored"})
    return _stock(key) if key.partition(" ")[0] == name else Renaming(name)


def event(name: str, fields: Collection[str]) -> Renaming:
    """What has become of the event that was stored under a name, with these fields."""
    is_stock = name in _EVENTS and set(fields) == {"sequence", *_EVENTS[name].split()}
    return _stock(name) if is_stock else Renaming(name)


def service(name: str) -> Renaming:
    """What has become of the service that was stored under a name."""
    return _stock(name) if name in _SERVICES.split() else Renaming(name)


def nested(fields: Collection[str]) -> Mapping[str, str]:
    """The new names of the fields of a record that was stored within another."""
    return FIELDS.get(_with_fields(_NESTED, set(fields)), {})


def _stock(key: str) -> Renaming:
    return Renaming(STOCK_PREFIX + CLASSES.get(key, key), FIELDS.get(key, {}))


def _with_fields(classes: Mapping[str, str], fields: set[str]) -> str:
    return next((key for key, own in classes.items() if set(own.split()) == fields), "")
