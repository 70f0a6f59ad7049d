"""What works otherwise on water than on land: hover pads, gear changes and walking."""

from jounce.components import (
    Body,
    Buoyancy,
    Demand,
    Drivetrain,
    Mount,
    Pawn,
    Sensor,
    Thruster,
    Water,
)
from jounce.components.fluids import Fluids
from jounce.engine.ecs.gravity import EARTH
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.system import Lookup, Phase, system
from jounce.engine.math import UP, Vec3

STROKE = 0.5 * EARTH  # m/s², a swimmer's push. Drag holds that to about 1.5 m/s.


@system(Phase.CONTROL)
def free_reverse(buoyancy: Buoyancy, drivetrain: Drivetrain) -> None:
    """Let what floats with its wheels off the ground go astern at any speed: it has no brakes."""
    if buoyancy.displacement > 0.0 and not drivetrain.grounded:
        drivetrain.speed = 0.0


@system(Phase.SENSE)
def sense_water(
    water: Water,
    fluids: Fluids,
    pads: Lookup[Thruster],
    sensors: Lookup[Sensor],
    mounts: Lookup[Mount],
    bodies: Lookup[Body],
) -> None:
    """Let the sensors of hover pads meet a water's surface, if that is nearer than the ground."""
    for pad in pads.values():
        if pad.entity not in sensors or mounts[pad.entity].body not in bodies:
            continue
        sensor, mount = sensors[pad.entity], mounts[pad.entity]
        body = bodies[mount.body]
        start = body.point(mount.offset)
        ray = (body.orientation * mount.attitude).rotate(sensor.direction)
        if ray.z >= 0.0 or fluids.water_at(start) != water.entity:
            continue
        share = max((water.height_at(start) - start.z) / ray.z, 0.0)
        depth = (1.0 - share) * ray.length()
        if depth > sensor.depth:
            sensor.hit, sensor.depth, sensor.point = True, depth, start + ray * share
            sensor.normal, sensor.target, sensor.support = UP, water.entity, NOBODY
            body.wake()


@system(Phase.FORCES)
def swim(
    water: Water, fluids: Fluids, pawns: Lookup[Pawn], demands: Lookup[Demand], bodies: Lookup[Body]
) -> None:
    """Push each pawn that is out of its depth by its throttle and strafe."""
    for pawn in pawns.values():
        if pawn.grounded or pawn.entity not in bodies or pawn.entity not in demands:
            continue
        body, demand = bodies[pawn.entity], demands[pawn.entity]
        is_here = fluids.water_at(body.position) == water.entity and not body.carried
        if is_here and body.position.z < water.height_at(body.position):
            stroke = Vec3(demand.throttle, demand.strafe, 0.0)
            stroke *= body.mass * STROKE / max(stroke.length(), 1.0)
            body.force += body.orientation.rotate(stroke)
