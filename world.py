"""`World`: the engine's `BaseWorld`, with the stock components, systems and handlers."""

from __future__ import annotations

import functools
import weakref
from collections.abc import Callable, Iterable
from typing import Any

from jounce import components
from jounce.components import Demand, Dice, Joint, Mount
from jounce.components.combat import Blast, Destroyed, Fired, Respawned
from jounce.components.joints import JointPreset
from jounce.components.lanes import LanePosition, Lanes
from jounce.components.rules.racer import LapDone, Stranded, WaypointRequest
from jounce.components.traffic import TrafficRequest
from jounce.engine.assets.blueprints.blueprint import coordinates
from jounce.engine.assets.blueprints.loader import Source
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.record import Event
from jounce.engine.errors import Refused
from jounce.engine.interrupts import atomic
from jounce.engine.math import ZERO, Vec3
from jounce.engine.physics.assembly import outermost_body
from jounce.engine.physics.road_layout import RoadJunctions, needs_junctions
from jounce.engine.runtime.world import BaseWorld, Point, mounts_of
from jounce.engine.units import quantity
from jounce.systems import free_space, launching
from jounce.systems.autopilot.traffic import populating
from jounce.systems.combat import handlers
from jounce.systems.crew import boarding
from jounce.systems.joints import joining
from jounce.systems.level import wayfinding
from jounce.systems.pipeline import GROUPS
from jounce.systems.rules import ghosts, recovery
from jounce.systems.towing import coupling

_NOT_IN_FILES = Demand, Dice, Joint, Mount  # Other components bring them.
_HANDLERS: list[tuple[type[Event], Callable[[BaseWorld, Any], None]]] = [
    (Fired, handlers.launch_projectile),
    (Blast, handlers.remove_grenade),
    (Destroyed, boarding.eject_crew),
    (Respawned, handlers.respawn_wreck),
    (TrafficRequest, populating.serve_request),
    (Respawned, recovery.recover_racer),
    (Stranded, recovery.recover_racer),
    (WaypointRequest, recovery.give_waypoints),
    (LapDone, ghosts.keep_best_lap),
]


class World(BaseWorld):
    """A simulation of vehicles: its entities, the systems that run on them, and a fixed step.

    `level` is a stock name, a dict, or the path of a level or a map; without one, the world is
    empty. It takes `rate` steps a second.
    `seed` seeds whatever is random. With `sleep`, bodies at rest are skipped.
    `gravity`, in m/s², wins over the level's; with neither, it is Earth's. Each of the `plugins`
    is called with the world before the level loads. The solver shares its islands among so many
    `threads`, with the same result for any number.

    Worlds are independent of each other. `with world:` points esper's own calls at one; or
    `esper_world` names an esper world of your own to live in, such as "default".
    """

    def __init__(
        self,
        level: Source | None = None,
        *,
        rate: float = 120,
        seed: int = 0,
        sleep: bool = True,
        gravity: float | str | None = None,
        plugins: Iterable[Callable[[World], object]] = (),
        esper_world: str | None = None,
        threads: int = 1,
    ) -> None:
        super().__init__(
            level,
            rate=rate,
            seed=seed,
            sleep=sleep,
            gravity=gravity,
            plugins=[_stock_plugin, *plugins],
            esper_world=esper_world,
            threads=threads,
        )
        if not self.all(RoadJunctions) and needs_junctions(self.all(components.Road)):
            self.spawn({"components": ["jounce:RoadJunctions"]}, ZERO)
        if self.all(RoadJunctions):
            self._changes.settle()
        populating.populate(self)

    @atomic
    def place_clear(self, entity: int, *places: tuple[Point, float]) -> None:
        """Stand a body, at rest, at the first (position, heading) that has room and solid ground.

        Given (x, y, z), it goes on the floor under that. If no place will do, it goes to a free
        place near the first. With none within 64 of its widths, it stays, and raises `Refused`.
        Its joints go back to rest.
        """
        if not places:
            raise TypeError("give one or more places, each as (position, heading)")
        checked = [(coordinates(position), quantity(way, "rad")) for position, way in places]
        entity = outermost_body(self._living(entity), mounts_of(self))
        pose = free_space.find_free_pose(self, entity, checked)
        if pose is None:
            raise Refused("there is no room on solid ground near there")
        self._commands.submit(entity, self._spawner.put, *pose)

    def lane_at(self, position: Point, heading: float | None = None) -> LanePosition | None:
        """The driving lane at a position, or None.

        Given (x, y), it is the highest there; given (x, y, z), one from 4 m below to 1 m above.
        Where lanes overlap, as in a junction, it is the one whose centre is nearest, or that best
        suits a `heading`.
        """
        return wayfinding.lane_at(self.service(Lanes), position, heading)

    def route(self, start: Point, end: Point, heading: float | None = None) -> list[Vec3]:
        """The shortest way along lanes, in their direction of travel, as points 2 m or so apart.

        It runs between the lanes nearest to `start` and `end`; with a `heading`, it starts in one
        that runs that way. Raises `Refused` if there is no way, or no lane within 30 m.
        """
        return wayfinding.route(self.service(Lanes), start, end, heading)

    def locate(self, latitude: float, longitude: float) -> tuple[float, float]:
        """The (x, y) of a place on Earth, given in degrees, by the world's OpenStreetMap map.

        Raises `Refused` if there is no such map within 1,000 km.
        """
        return wayfinding.locate(self.all(components.RoadNetwork), latitude, longitude)

    @atomic
    def board(self, pawn: int, vehicle: int, seat: str | None = None) -> int:
        """Seat a pawn, or move it: to the nearest free seat, or to one by its name or role.

        Returns the seat's entity. Raises `Refused` if the vehicle is full, out of reach or a wreck.
        """
        return boarding.board(self, pawn, vehicle, seat)

    @atomic
    def leave(self, pawn: int) -> None:
        """Get a pawn out of its seat: at the seat's exit or, if that is blocked, somewhere near.

        Raises `Refused` if it is not seated, or if there is no room.
        """
        boarding.leave(self, pawn)

    @atomic
    def join(
        self, a: int | None, b: int | None, joint: JointPreset, at: Point | None = None
    ) -> int:
        """Join `b` to `a`, as they stand now, by a loose joint such as `Hinge()` or `Weld()`.

        Returns the joint's entity; despawn that to part them. `at` is the joint's (x, y, z), and
        without it that is the origin of `b`. It and the joint's vectors are in the world's axes.
        None, or scenery, stands for the world. A `Rope` runs from `at` to its `anchor`, which is
        measured from `at`; with no `anchor`, to the origin of the body `a`.

        A joint that cannot be built raises `ContentError`.
        """
        return joining.join(self, a, b, joint, at)

    @atomic
    def couple(self, truck: int, trailer: int) -> None:
        """Join the nearest free hitches of two vehicles, so that `truck` tows `trailer`.

        In either order, a `FifthWheel` tows, and a `Kingpin` or a hitch with a `stand` is towed.
        Raises `Refused` if either has no free `Hitch`, or if the two are out of reach.
        """
        coupling.couple(self, truck, trailer)

    @atomic
    def uncouple(self, trailer: int) -> None:
        """Release a trailer, which comes to rest on its stand with its brakes on.

        Given a vehicle that only tows, it releases that one's trailer. Raises `Refused` if nothing
        is coupled.
        """
        coupling.uncouple(self, trailer)


def _stock_plugin(world: World) -> None:
    kinds = [getattr(components, name) for name in components.__all__]
    world.register(*(k for k in kinds if issubclass(k, Component) and k not in _NOT_IN_FILES))
    for system_set, *systems in GROUPS:
        world._schedule.add_set(system_set, systems)
    weak = weakref.proxy(world)  # So that a world is freed as soon as it is dropped.
    world._spawner.height_afloat = functools.partial(launching.height_afloat, weak)
    for kind, handler in _HANDLERS:
        world.on(kind, functools.partial(handler, weak))
