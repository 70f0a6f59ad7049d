"""Puts each kind of cockpit together: its fixed parts, its dials and what the driver steers by."""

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

Pose = tuple[Vec3, Quat]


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
    aside = LEFT * ((driver.offset.y - eye.offset.y) / eye.scale)
    sides = max(half - eye.offset.y / eye.scale, 0.42), min(-half - eye.offset.y / eye.scale, -0.42)
    panel, hub, fixed = Vec3(0.74, 0.0, -0.275), Vec3(0.56, 0.0, -0.325), []
    match kind:
        case CockpitKind.CAR | CockpitKind.LORRY:
            fixed = [interiors.cabin(*sides, upright=kind is CockpitKind.LORRY)]
        case CockpitKind.OPEN | CockpitKind.TRACKED:
            fixed = [interiors.cowl(0.45, -0.27, interiors.DASH)]
        case CockpitKind.RACER:
            fixed, panel = [interiors.cowl(0.42, -0.25)], Vec3(0.74, 0.0, -0.24)
            hub = Vec3(0.5, 0.0, -0.285)
        case CockpitKind.BOAT:
            fixed = [interiors.cowl(0.5, -0.24, (0.93, 0.93, 0.9))]
            panel, hub = Vec3(0.74, 0.0, -0.235), Vec3(0.6, 0.0, -0.43)
        case CockpitKind.AIRPLANE:
            fixed = [interiors.cowl(0.85, -0.17, interiors.DASH).moved((0.02, -0.12, 0))]
            fixed.append(interiors.radios().moved((0.78, -0.36, -0.28)))
            panel, hub = Vec3(0.72, 0.0, -0.265), Vec3(0.52, 0.0, -0.345)
        case CockpitKind.COPTER:
            fixed, panel = [interiors.canopy(*sides)], Vec3(0.74, -0.26, -0.23)
            fixed.append(interiors.cowl(0.24, -0.2, interiors.DASH).moved((0.02, -0.26, 0)))
        case CockpitKind.BIKE:
            grip = world.parts(vehicle, c.Saddle)[0].grips / eye.scale - RIDERS_EYE
            bars = Vec3(grip.x, 0.0, grip.z).unit() * 0.85
            panel = turn(LEFT * -DIALS_AHEAD).rotate(bars) * 0.97
            fixed = [interiors.bracket(bars, panel * 1.05)]
    placed = _dials(world, vehicle, kind)
    panel += aside
    facing = turn(
        LEFT * (math.atan2(-panel.z, panel.x) if kind is CockpitKind.BIKE else PANEL_TILT)
    )
    margin = 0.012 if kind is CockpitKind.BIKE else 0.022
    binnacle = interiors.binnacle([place for _, place in placed], margin)
    fixed.append(binnacle.rotated(facing).moved(panel))
    control = _control(world, vehicle, kind, hub + aside)
    if kind not in (CockpitKind.BIKE, CockpitKind.COPTER, CockpitKind.AIRPLANE):
        fixed.append(interiors.column(hub + aside, WHEEL_TILT))
    return Cockpit(
        _unshadowing(merge(fixed)),
        [(dial, (panel + facing.rotate(Vec3(0.0, y, z)), facing), r) for dial, (y, z, r) in placed],
        control and (_unshadowing(control[0]), control[1]),
    )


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
        return Vec3(0.5, 0.03, -0.72), turn(lean)

    match kind:
        case CockpitKind.BIKE:
            return None
        case CockpitKind.AIRPLANE:
            return interiors.yoke(), yoke
        case CockpitKind.COPTER:
            return interiors.stick(), stick
        case CockpitKind.TRACKED:
            return interiors.yoke(), lambda: wheel(0.35)
        case CockpitKind.RACER:
            return interiors.racing_wheel(), lambda: wheel(0.7)
    return interiors.helm() if kind is CockpitKind.BOAT else interiors.road_wheel(), lambda: wheel(
        1
    )


def _unshadowing(mesh: Mesh) -> Mesh:
    return replace(mesh, casts_shadow=False)
