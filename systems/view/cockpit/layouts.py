"""Puts each kind of cockpit together: its fixed parts, its dials and what the driver steers by."""

import functools
import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from jounce import components as c
from jounce.components.foils import main_wing
from jounce.engine.math import FORWARD, LEFT, Quat, Vec3, turn
from jounce.engine.render.meshes.mesh import Mesh, merge
from jounce.engine.runtime.world import BaseWorld
from jounce.systems.view.cockpit import dials, interiors
from jounce.systems.view.cockpit.dials import Dial
from jounce.systems.view.cockpit.eye_point import RIDERS_EYE, CockpitKind, EyePoint

STEERING_RATIO = 5.0  # Of the steering wheel's angle to the road wheels'.
FULL_LOCK = math.radians(110)  # Where no road wheel steers.
WHEEL_TILT, PANEL_TILT = math.radians(22), math.radians(16)
DIALS_AHEAD = math.radians(12)  # Of the handlebars, as the rider sees them.
LEAST_ELBOW_ROOM = 0.42  # m from the eye to a door.

Pose = tuple[Vec3, Quat]

# The middle of the dials, and the wheel's hub or the stick's pivot.
_PLACES = {
    CockpitKind.CAR: (Vec3(0.74, 0.0, -0.285), Vec3(0.56, 0.0, -0.305)),
    CockpitKind.RACER: (Vec3(0.74, 0.0, -0.24), Vec3(0.5, 0.0, -0.285)),
    CockpitKind.MACHINE: (Vec3(0.7, -0.48, -0.5), Vec3(0.42, 0.0, -0.76)),
    CockpitKind.BOAT: (Vec3(0.74, 0.0, -0.235), Vec3(0.6, 0.0, -0.43)),
    CockpitKind.AIRPLANE: (Vec3(0.72, 0.0, -0.265), Vec3(0.52, 0.0, -0.345)),
    CockpitKind.COPTER: (Vec3(0.74, -0.26, -0.23), Vec3(0.5, 0.03, -0.72)),
}


class Cockpit(NamedTuple):
    """A cockpit, in metres from the eye."""

    shell: Mesh
    dials: list[tuple[Dial, Pose, float]]
    """Each with its place and its radius."""
    control: tuple[Mesh, Callable[[], Pose]] | None
    """The wheel, yoke or stick, and a function that gives its pose in each frame."""


def cockpit_of(world: BaseWorld, vehicle: int, eye: EyePoint, driver: EyePoint) -> Cockpit:
    """The cockpit that is seen from an eye point. The controls are in front of the `driver`'s."""
    kind, half = eye.kind, 0.44 * world.get(vehicle, c.Chassis).size.y / eye.scale
    own = eye.offset.y / eye.scale
    sides = max(half - own, LEAST_ELBOW_ROOM), min(-half - own, -LEAST_ELBOW_ROOM)
    aside = LEFT * (driver.offset.y / eye.scale - own)
    panel, hub = (aside + each for each in _PLACES.get(kind, _PLACES[CockpitKind.CAR]))
    facing = turn(LEFT * PANEL_TILT)
    if kind is CockpitKind.BIKE:  # The hub is then the middle of the handlebars.
        grip = world.parts(vehicle, c.Saddle)[0].grips / eye.scale - RIDERS_EYE
        hub = Vec3(grip.x, 0.0, grip.z).unit() * 0.85
        panel = turn(LEFT * -DIALS_AHEAD).rotate(hub) * 0.97
        facing = turn(LEFT * math.atan2(-panel.z, panel.x))
    placed = _dials(world, vehicle, kind)
    return Cockpit(
        _shell(kind, sides, (panel, facing), hub, tuple(place for _, place in placed)),
        [(dial, (panel + facing.rotate(Vec3(0.0, y, z)), facing), r) for dial, (y, z, r) in placed],
        _control(world, vehicle, kind, hub),
    )


@functools.lru_cache(8)  # Each spawn rebuilds the scene, and with it the cockpit.
def _shell(
    kind: CockpitKind,
    sides: tuple[float, float],
    panel: Pose,
    hub: Vec3,
    places: tuple[tuple[float, float, float], ...],
) -> Mesh:
    """All that does not move."""
    cowl, column = interiors.cowl, interiors.column(hub, WHEEL_TILT)
    match kind:
        case CockpitKind.CAR | CockpitKind.LORRY:
            parts = [interiors.cabin(*sides, upright=kind is CockpitKind.LORRY), column]
        case CockpitKind.RACER:
            parts = [cowl(0.42, -0.25), column]
        case CockpitKind.BOAT:
            parts = [cowl(0.5, -0.24, (0.93, 0.93, 0.9)), column]
        case CockpitKind.AIRPLANE:
            parts = [cowl(0.85, -0.17, interiors.DASH).moved((0.02, -0.12, 0))]
            parts.append(interiors.radios().moved((0.78, -0.36, -0.28)))
        case CockpitKind.COPTER:
            parts = [cowl(0.24, -0.2, interiors.DASH).moved((0.02, -0.26, 0))]
            parts.append(interiors.canopy(*sides))
        case CockpitKind.MACHINE:  # With no cowl, which would hide the tools.
            foot = Vec3(panel[0].x + 0.1, panel[0].y, -1.0)
            parts = [column, interiors.bracket(foot, panel[0] * 1.08)]
        case CockpitKind.BIKE:
            parts = [interiors.bracket(hub, panel[0] * 1.05)]
        case _:
            parts = [cowl(0.45, -0.27, interiors.DASH), column]
    binnacle = interiors.binnacle(places, 0.012 if kind is CockpitKind.BIKE else 0.022)
    return replace(merge([*parts, binnacle.rotated(panel[1]).moved(panel[0])]), casts_shadow=False)


def _dials(
    world: BaseWorld, vehicle: int, kind: CockpitKind
) -> list[tuple[Dial, tuple[float, float, float]]]:
    """The dials, each with its (y, z) on the panel and its radius."""
    body, revs = world.get(vehicle, c.Body), dials.tachometer(world, vehicle)
    flies = kind in (CockpitKind.AIRPLANE, CockpitKind.COPTER)
    wing = main_wing(world.parts(vehicle, c.Wing)) if flies else None
    speed = dials.speedometer(world, vehicle, wing)
    rows, radius = [[revs, speed]], 0.068
    if flies:  # The standard arrangement, with the horizon above the compass.
        rows = [[speed, dials.artificial_horizon(body), dials.altimeter(body)]]
        rows, radius = [*rows, [revs, dials.compass(body), dials.climb_indicator(body)]], 0.05
    elif kind is CockpitKind.BOAT:
        rows, radius = [[revs, speed, dials.compass(body)]], 0.058
    elif kind is CockpitKind.BIKE and not world.has(vehicle, c.Engine):
        rows, radius = [[speed]], 0.055
    pitch = 2.24 * radius
    return [
        (dial, (((len(row) - 1) / 2 - i) * pitch, ((len(rows) - 1) / 2 - j) * pitch, radius))
        for j, row in enumerate(rows)
        for i, dial in enumerate(row)
    ]


def _control(
    world: BaseWorld, vehicle: int, kind: CockpitKind, hub: Vec3
) -> tuple[Mesh, Callable[[], Pose]] | None:
    """What the driver steers by. A bike has real handlebars."""
    demand, tilt = world.get(vehicle, c.Demand), turn(LEFT * WHEEL_TILT)
    steered = [world.get(each.entity, c.Wheel) for each in world.parts(vehicle, c.Steering)]

    def wheel(ratio: float) -> Pose:
        angle = FULL_LOCK * demand.steer
        if steered:  # Rear wheels steer the other way.
            road = steered[0]
            angle = (
                STEERING_RATIO
                * road.steer
                * math.copysign(1, world.get(road.entity, c.Mount).offset.x)
            )
        return hub, tilt * turn(FORWARD * (-ratio * angle))

    def yoke() -> Pose:
        return hub - FORWARD * (0.04 * demand.pitch), turn(FORWARD * (-0.8 * demand.roll))

    def stick() -> Pose:
        lean = FORWARD * (-0.15 * demand.steer) + LEFT * (0.15 * demand.throttle)
        return hub, turn(lean)

    controls = {
        CockpitKind.AIRPLANE: (interiors.yoke, yoke),
        CockpitKind.COPTER: (interiors.stick, stick),
        CockpitKind.TRACKED: (interiors.yoke, lambda: wheel(0.35)),
        CockpitKind.RACER: (interiors.racing_wheel, lambda: wheel(0.7)),
        CockpitKind.BOAT: (interiors.helm, lambda: wheel(1.0)),
    }
    if kind is CockpitKind.MACHINE and world.has(vehicle, c.SkidSteer):
        kind = CockpitKind.TRACKED
    build, pose = controls.get(kind, (interiors.road_wheel, lambda: wheel(1.0)))
    return None if kind is CockpitKind.BIKE else (_built(build), pose)


@functools.cache
def _built(build: Callable[[], Mesh]) -> Mesh:
    return replace(build(), casts_shadow=False)
