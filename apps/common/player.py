"""Who the player is, and what they can do besides working the controls."""

from __future__ import annotations

import math

import numpy as np

from jounce import Lanes, Refused, Vec3, World
from jounce.apps.common import trailers
from jounce.components import (
    Actuator,
    Aiming,
    Body,
    Buoyancy,
    Chassis,
    Controls,
    Copter,
    Input,
    Launcher,
    Mount,
    Pawn,
    Seat,
    Turning,
    Water,
)
from jounce.components.crew import Role
from jounce.engine.runtime.world import Point
from jounce.systems.crew.boarding import gap_to_vehicle

SEARCH_RADIUS = 12.0  # m. Further off, a vehicle or a hitch is not what the player meant.
LAUNCH_ELEVATION = 0.1  # rad above the horizon, at which a launcher starts.


class Player:
    """The entity that a person plays: a pawn, on foot or seated, or a vehicle with nobody in it.

    Its commands, such as `board` and `restart`, return a line to show or raise `Refused`.
    """

    def __init__(self, world: World, entity: int) -> None:
        if not world.has(entity, Controls):
            raise ValueError(f"entity {entity} cannot be driven; it needs a `Chassis` or a `Pawn`")
        self.world, self.entity = world, entity
        self.take_control()
        body = world.get(self.vehicle, Body)
        self._start = body.entity, body.origin(), body.orientation.heading()

    def find_components(self) -> None:
        """Look up the entity's components, which are new ones if a restore has brought it back."""
        world, entity = self.world, self.entity
        self.controls = world.get(entity, Controls)
        self.pawn = world.get(entity, Pawn) if world.has(entity, Pawn) else None

    def take_control(self) -> None:
        """Find the entity's components, and mark a vehicle as having someone at its controls."""
        self.find_components()
        if self.world.has(self.entity, Chassis):
            self.world.get(self.entity, Chassis).piloted = True

    @property
    def seat(self) -> Seat | None:
        """The seat that the player's pawn is in, if any."""
        seat = self.pawn.seat if self.pawn else 0
        return self.world.get(seat, Seat) if seat and self.world.has(seat, Seat) else None

    @property
    def vehicle(self) -> int:
        """The entity that carries the player: on foot, the pawn itself."""
        return self.pawn.vehicle if self.pawn and self.seat else self.entity

    @property
    def on_foot(self) -> bool:
        return self.pawn is not None and self.seat is None

    @property
    def drives(self) -> bool:
        """Whether the player controls what carries it, and so is no passenger or gunner."""
        seat = self.seat
        return seat is None or seat.role == Role.DRIVER

    @property
    def aims(self) -> bool:
        """Whether it is the view that steers, or that points a launcher."""
        world, seat = self.world, self.seat
        if seat and seat.role != Role.DRIVER:
            return seat.role == Role.GUNNER
        if self.pawn and not seat:
            return True
        vehicle = self.vehicle
        if self.controls.fly and world.has(vehicle, Copter):
            return True
        return world.has(vehicle, Turning) and world.get(vehicle, Turning).by_view

    @property
    def lifts(self) -> bool:
        """Whether `rise` works an actuator of the vehicle. Its key then pulls no handbrake."""
        return any(each.input == Input.RISE for each in self.world.parts(self.vehicle, Actuator))

    @property
    def has_turret(self) -> bool:
        """Whether the player drives a vehicle whose `Aiming` no gunner works."""
        world, vehicle = self.world, self.vehicle
        if not (len(world.table(Aiming)) and self.drives and world.children(vehicle, Aiming)):
            return False
        gunner = world.get(vehicle, Chassis).gunner_seat
        return not (world.has(gunner, Seat) and world.get(gunner, Seat).occupant)

    @property
    def fires(self) -> bool:
        """Whether the player has the trigger of a launcher."""
        world, seat = self.world, self.seat
        has_trigger = seat is None or seat.fires(world.get(self.vehicle, Chassis))
        return (has_trigger or self.has_turret) and bool(world.parts(self.vehicle, Launcher))

    def face_ahead(self) -> None:
        """Turn the view to where the vehicle points."""
        self.controls.view_heading = self.world.get(self.vehicle, Body).orientation.heading()
        self.controls.view_pitch = (
            -LAUNCH_ELEVATION if self.controls.fire or not self.drives else 0.0
        )

    def nearest_vehicle(self) -> tuple[float, int] | None:
        """The nearest vehicle with seats, as (the distance beyond their reach, its entity)."""
        world, here = self.world, self.world.get(self.entity, Body).position
        bodies = world.table(Body)
        radii = np.maximum(bodies["radius"], bodies["nested_radius"])
        near = np.linalg.norm(bodies["position"] - here, axis=1) < radii + SEARCH_RADIUS
        found = []
        for entity in bodies["entity"][near].tolist():
            is_whole = world.has(entity, Chassis) and not world.get(entity, Chassis).is_section
            if is_whole and (seats := world.parts(entity, Seat)):
                gap = gap_to_vehicle(world, entity, here)[0]
                found.append((gap - max(seat.reach for seat in seats), entity))
        return min(found, default=None)

    def trailer_radius(self) -> float:
        """The radius of the largest thing that is coupled to the vehicle, or near its hitch."""
        world, vehicle = self.world, self.vehicle
        others = trailers.train(world, vehicle) - {vehicle}
        candidate = None if others else trailers.nearest_trailer(world, vehicle)
        if candidate and candidate.gap < SEARCH_RADIUS:
            others = {candidate.vehicle}
        return max((world.get(each, Body).whole_radius() for each in others), default=0.0)

    def board_or_leave(self) -> str:
        """Get out of a seat; or, on foot, board the nearest vehicle."""
        if self.pawn is None:
            return ""
        if self.seat:
            if not self.aims:
                self.face_ahead()
            self.world.leave(self.entity)
            self.controls.view_pitch = 0.0
            return ""
        nearest = self.nearest_vehicle()
        if nearest is None:
            raise Refused("there is no vehicle near")
        return self.board(nearest[1])

    def board(self, vehicle: int) -> str:
        """Take a vehicle's driver's seat if that is free, or else the nearest seat."""
        wheel = any(
            s.role == Role.DRIVER and not s.occupant for s in self.world.parts(vehicle, Seat)
        )
        self.world.board(self.entity, vehicle, "driver" if wheel else None)
        self.face_ahead()
        return title_of(self.world, vehicle)

    def next_seat(self) -> Seat | None:
        """The first free seat after the player's, in file order."""
        own = self.seat
        if own is None:
            return None
        free = [each for each in self.world.parts(self.vehicle, Seat) if not each.occupant]
        return min(free, key=lambda each: (each.entity < own.entity, each.entity), default=None)

    def change_seat(self) -> str:
        """Move to the vehicle's next free seat."""
        if self.seat is None:
            return ""
        seat = self.next_seat()
        if seat is None:
            raise Refused("there is no other free seat")
        name = self.world.get(seat.entity, Mount).name or seat.role.name.lower()
        self.world.board(self.entity, self.vehicle, name)
        self.face_ahead()
        return seat.role.name.capitalize()

    def couple_or_uncouple(self) -> str:
        """Couple a trailer that is in reach, or else let go of the one that is coupled."""
        world, vehicle = self.world, self.vehicle
        if self.on_foot or not self.drives:
            raise Refused("only a driver can work the hitch")
        candidate = trailers.nearest_trailer(world, vehicle)
        if trailers.is_coupled(world, vehicle) and not (
            candidate and candidate.gap <= candidate.reach
        ):
            world.uncouple(vehicle)
            return "Uncoupled"
        if candidate is None:
            raise Refused("there is nothing that this can tow")
        world.couple(vehicle, candidate.vehicle)
        return "Coupled"

    def stand_upright(self) -> str:
        """Set the vehicle level where it is; or if it has sunk, on the nearest dry lane."""
        body = self.world.get(self.vehicle, Body)
        x, y, _ = body.origin()
        if not self.has_sunk:
            self.move_to((x, y), body.orientation.heading())
            return ""
        points = self.world.service(Lanes).network.points.array
        for row in np.argsort(np.hypot(*(points["position"][:, :2] - (x, y)).T)):
            place, way = (Vec3(*points[name][row].tolist()) for name in ("position", "forward"))
            if not self._is_under_water(place):
                self.move_to(place[:2], math.atan2(way.y, way.x))
                return ""
        return self.restart()

    @property
    def has_sunk(self) -> bool:
        """Whether the vehicle is under water, and is not meant to float or swim."""
        floats = any(self.world.has(self.vehicle, kind) for kind in (Buoyancy, Pawn))
        return not floats and self._is_under_water(self.world.get(self.vehicle, Body).origin())

    def _is_under_water(self, point: Vec3) -> bool:
        waters = self.world.all(Water)
        return any(each.covers(point) and point.z < each.height_at(point) for each in waters)

    def restart(self) -> str:
        """Go back to where the player began, in the present vehicle."""
        first, origin, heading = self._start
        x, y, z = origin  # Another vehicle stands at another height.
        self.move_to((x, y, z) if self.vehicle == first else (x, y), heading)
        return ""

    def move_to(self, position: Point, heading: float) -> None:
        """Place the player's vehicle, with its trailers behind it, and look ahead."""
        trailers.place_train(self.world, self.vehicle, position, heading)
        self.face_ahead()


def title_of(world: World, vehicle: int) -> str:
    """The name to show for a vehicle."""
    title = world.get(vehicle, Mount).title if world.has(vehicle, Mount) else ""
    return title or "Vehicle"
