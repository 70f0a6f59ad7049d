"""Getting into a vehicle, and out of it."""

from __future__ import annotations

import math
from collections.abc import Iterator

from jounce.components import Body, Chassis, Collider, Controls, Health, Mount, Pawn, Seat
from jounce.components.seat import Boarded, Left, Role
from jounce.engine.ecs.kinds import NOBODY, Entity
from jounce.engine.errors import Refused, hint
from jounce.engine.math import UP, ZERO, Vec3, turn
from jounce.engine.physics import placing, rays
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.shapes import out_of_box
from jounce.engine.world import World

STEP_DOWN = 3.0  # m. Higher above the ground than this, a pawn that gets out falls.


def board(world: World, entity: int, vehicle: int, name: str | None) -> int:
    pawn, body = world.get(entity, Pawn), world.get(entity, Body)
    seat = _choose_seat(world, pawn, vehicle, name)
    _stand_up(world, pawn)
    seat.occupant, pawn.seat, pawn.vehicle = pawn.entity, seat.entity, Entity(vehicle)
    body.carried = body.asleep = True
    body.position = world.get(vehicle, Body).point(world.get(seat.entity, Mount).offset)
    if seat.role == Role.DRIVER:  # It takes over the switches as it finds them.
        keys, controls = world.get(entity, Controls), world.get(vehicle, Controls)
        keys.fly, keys.lights = controls.fly, controls.lights
        keys.view_heading = world.get(vehicle, Body).orientation.heading()
        world.get(vehicle, Chassis).piloted = True
    world.emit(Boarded(pawn=entity, vehicle=vehicle, seat=seat.entity))
    return seat.entity


def leave(world: World, entity: int) -> None:
    pawn, body = world.get(entity, Pawn), world.get(entity, Body)
    if not world.has(pawn.seat, Seat):
        raise Refused("the pawn is not in a seat")
    vehicle = world.get(pawn.vehicle, Body)
    spot = _free_spot(
        world.service(Ground),
        body,
        vehicle,
        world.get(pawn.seat, Seat),
        world.get(pawn.seat, Mount),
    )
    _stand_up(world, pawn)
    body.position = body.last_position = spot
    body.orientation = body.last_orientation = turn(UP * world.get(entity, Controls).view_heading)
    body.velocity, body.angular_velocity, body.carried = vehicle.velocity, ZERO, False
    body.wake()


def _choose_seat(world: World, pawn: Pawn, vehicle: int, name: str | None) -> Seat:
    chassis, body = world.get(vehicle, Chassis), world.get(vehicle, Body)
    seats = world.children(vehicle, Seat) + (
        [world.get(vehicle, Seat)] if world.has(vehicle, Seat) else []
    )
    if not seats:
        raise Refused("the vehicle has no seats")
    if world.has(vehicle, Health) and world.get(vehicle, Health).wrecked:
        raise Refused("the vehicle is a wreck")
    if name is not None:
        names = {
            each.entity: {world.get(each.entity, Mount).name, each.role.name.lower()}
            for each in seats
        }
        seats = [each for each in seats if name in names[each.entity]]
        if not seats:
            raise Refused(
                f"the vehicle has no seat {name!r}; {hint(name, set().union(*names.values()))}"
            )
    seats = [each for each in seats if not _is_taken(world, each)]
    if not seats:
        raise Refused("every seat is taken" if name is None else f"the seat {name!r} is taken")
    local = body.orientation.unrotate(world.get(pawn.entity, Body).position - body.origin())
    seat = min(seats, key=lambda each: (world.get(each.entity, Mount).offset - local).length())
    distance = out_of_box(local, chassis.size / 2)[0]
    if distance > seat.reach and pawn.vehicle != vehicle:
        raise Refused(f"the vehicle is {distance:.1f} m away; come within {seat.reach:g} m")
    return seat


def _is_taken(world: World, seat: Seat) -> bool:
    return world.has(seat.occupant, Pawn) and world.get(seat.occupant, Pawn).seat == seat.entity


def _stand_up(world: World, pawn: Pawn) -> None:
    if world.has(pawn.seat, Seat):
        seat = world.get(pawn.seat, Seat)
        seat.vacate(world.get(pawn.vehicle, Controls), world.get(pawn.vehicle, Chassis))
    if pawn.seat:
        world.emit(Left(pawn=pawn.entity, vehicle=pawn.vehicle, seat=pawn.seat))
    pawn.seat = pawn.vehicle = NOBODY


def _free_spot(ground: Ground, pawn: Body, vehicle: Body, seat: Seat, mount: Mount) -> Vec3:
    """The first place with room for the pawn that it can get to without passing through a wall."""
    start = vehicle.point(mount.offset)
    height = pawn.stance.z + pawn.center_of_mass.z
    near = placing.colliders_near(
        ground, start.x, start.y, 2 * vehicle.radius + seat.exit.length() + 4, pawn
    )
    others = [each for each in near if each.body != vehicle.entity]
    for spot in _exits(vehicle, vehicle.point(mount.offset + seat.exit), pawn.stance.x, height):
        floor = rays.first_of(ground, others, spot + UP * height, -UP, height + STEP_DOWN)
        if floor.entity:
            spot = floor.point + UP * height
        way = spot - start
        if not rays.first_of(ground, others, start, way.unit(), way.length()).entity and not any(
            _crowds(ground, each, spot, pawn) for each in near
        ):
            return spot
    raise Refused("there is no room to get out")


def _exits(vehicle: Body, own: Vec3, radius: float, height: float) -> Iterator[Vec3]:
    """The seat's own exit; then ever wider rings round the vehicle; then its roof."""
    yield own
    away = own - vehicle.position
    for ring in (0.5 * vehicle.radius, vehicle.radius, vehicle.radius + 1.5):
        for step in sorted(range(-7, 9), key=abs):
            angle = math.atan2(away.y, away.x) + step * math.tau / 16
            yield vehicle.position + Vec3(math.cos(angle), math.sin(angle), 0.0) * (
                ring + 2 * radius
            )
    yield vehicle.position + UP * (vehicle.radius + height)


def _crowds(ground: Ground, collider: Collider, spot: Vec3, pawn: Body) -> bool:
    if collider.trigger:
        return False
    own = ground.colliders[pawn.first_collider]
    room = max(pawn.stance.x, pawn.stance.y)
    points = [spot + UP * (own.half.z * share) for share in (-1, 0, 1)]
    if collider.is_mesh:
        ways = [turn(UP * (step * math.tau / 8)).forward() for step in range(8)]
        return any(
            rays.first_of(ground, [collider], spot, way, room).entity == collider.entity
            for way in ways
        )
    center, attitude = ground.pose(collider)
    gaps = (out_of_box(attitude.unrotate(each - center), collider.half)[0] for each in points)
    return min(gaps) < room + collider.rounding
