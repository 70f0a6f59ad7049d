"""The proving ground: an endless plane, on which copies of a vehicle run far apart."""

import contextlib
import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from jounce import Component, ContentError, Vec3, World
from jounce.apps.console.plugins import Plugin
from jounce.apps.proving import driver
from jounce.apps.proving.driver import ProvingDriver, SampleLog
from jounce.apps.proving.trace import Trace
from jounce.components import (
    Actuator,
    Autopilot,
    Body,
    Buoyancy,
    Chassis,
    Collider,
    Controls,
    Copter,
    Drivetrain,
    FifthWheel,
    FlightController,
    Input,
    Kingpin,
    Mount,
    Plane,
    Rider,
    Sensor,
    Thruster,
    Tire,
    Track,
    TractionControl,
    Water,
    Wheel,
    Wing,
)
from jounce.components.foils import main_wing
from jounce.engine.assets.blueprints.loader import Source
from jounce.engine.ecs.gravity import EARTH, MICROGRAVITY, rated
from jounce.engine.ecs.names import qualified_name
from jounce.engine.runtime.world import loader_of

C = TypeVar("C", bound=Component)

KMH = 1 / 3.6  # m/s
_RUN_SPACING = 5000.0  # m
_ALTITUDE = 5000.0  # m
_SEA_LEVEL = 1000.0  # m
_MIRRORED_FIELDS = "y", "course", "heading", "yaw_rate", "steer"


class ProvingRun:
    """One copy of the vehicle on the proving ground, with its driver, controls and body."""

    def __init__(self, world: World, entity: int) -> None:
        self._world, self.entity = world, entity
        self.driver, self.controls = world.get(entity, ProvingDriver), world.get(entity, Controls)
        self.body = world.get(entity, Body)

    def parts(self, kind: type[C]) -> list[C]:
        """The vehicle's components of a type."""
        return self._world.parts(self.entity, kind)

    def trace(self, seconds: float = 0.0) -> Trace:
        """The run's samples so far, or only the last so many seconds."""
        samples = self._world.service(SampleLog).samples.array
        count = round(seconds / self._world.dt) * len(self._world.table(ProvingDriver))
        samples = samples[-count:]
        own = samples[samples["vehicle"] == self.entity]
        for name in _MIRRORED_FIELDS if self.driver.mirrored else ():
            own[name] *= -1
        return Trace(own, self._world.dt)


class ProvingGround:
    """A flat world in which to run manoeuvres on one vehicle, and that vehicle's static data.

    The vehicle `is_supported` if it stands on wheels or hover pads, under gravity. Manoeuvres
    stretch their durations by `time_scale`.
    """

    def __init__(
        self, vehicle: Source, plugins: Iterable[Plugin] = (), gravity: float | None = None
    ) -> None:
        world = World("flat", sleep=False, gravity=gravity, plugins=[*plugins, driver.plugin])
        self._world, self.gravity, self.dt = world, world.gravity, world.dt
        self._plane = world.get(world.find("ground"), Plane)
        self._runs: list[ProvingRun] = []
        self._others: list[int] = []
        self.direction = 1.0
        """1 for left. At −1, commands and traces are mirrored, so a manoeuvre turns right."""
        spec = loader_of(world).spec(vehicle)
        self._source = _with_component(vehicle, ProvingDriver)
        entity = world.spawn(vehicle)
        if not world.has(entity, Chassis):
            raise ContentError("this cannot be driven: a vehicle needs a `Chassis`", spec.place)
        world.despawn(entity)

        entity = world.spawn(self._source)
        self.title = str(world.get(entity, Mount).title)
        self.chassis, self.body = world.get(entity, Chassis).copy(), world.get(entity, Body).copy()
        self.driver = world.get(entity, ProvingDriver).copy()
        self.wheels = [wheel.copy() for wheel in world.children(entity, Wheel)]
        tires = world.children(entity, Tire)
        self.has_tracks = bool(world.children(entity, Track))
        self.has_rider = world.has(entity, Rider)
        self.flies = world.has(entity, Copter)
        wing = main_wing(world.parts(entity, Wing))
        self.wing = wing.copy() if wing and self.gravity >= MICROGRAVITY else None
        self.is_multirotor = world.has(entity, FlightController)
        self.hovers = any(world.has(pad.entity, Sensor) for pad in world.children(entity, Thruster))
        self.is_supported = (bool(self.wheels) or self.hovers) and self.gravity >= MICROGRAVITY
        self.has_kingpin = bool(world.parts(entity, Kingpin))
        self.has_fifth_wheel = bool(world.parts(entity, FifthWheel))
        self.lifts = any(each.input == Input.RISE for each in world.parts(entity, Actuator))
        self.floats = world.has(entity, Buoyancy) and self.gravity >= MICROGRAVITY
        self.steers = self.driver.lock != 0
        self.side_grip = min((tire.side_grip for tire in tires), default=0.0)
        # Times go with √(length / gravity), so large things and light worlds take longer.
        size = self.chassis.size.x / 5 * (EARTH / rated(self.gravity))
        self.time_scale = math.sqrt(max(size, 1.0))

        self._peak_slip = 0.0  # For launch control to hold, where no aid does.
        if tires and world.has(entity, Drivetrain) and not world.has(entity, TractionControl):
            self._peak_slip = max(min(2 * tire.grip / tire.slip_stiffness for tire in tires), 0.01)
        world.despawn(entity)

    @property
    def world(self) -> World:
        """The world in which the runs are made."""
        return self._world

    def add(self, source: Source) -> int:
        """Spawn something that has no driver, clear of the runs. It goes when the batch ends."""
        self._others.append(self._world.spawn(source, (0, -_RUN_SPACING * len(self._others))))
        return self._others[-1]

    @contextlib.contextmanager
    def batch(self, slope: float = 0.0) -> Iterator[None]:
        """A context for runs that start together, on a slope in radians. They end with it."""
        world, plane = self._world, self._plane
        if plane.slope != slope:
            plane.slope = slope
            world.step(0)
        yield
        while self._runs:
            world.despawn(self._runs.pop().entity)
        while self._others:
            world.despawn(self._others.pop())
        world.service(SampleLog).samples.clear()

    def add_block(self, start: float, end: float, height: float) -> None:
        """Stand a block across the way of the batch's next run, from one x to another."""
        box = {"Collider": {"box": [end - start, _RUN_SPACING / 10, height]}}
        middle = (start + end) / 2, _RUN_SPACING * (len(self._runs) + 1), height / 2
        self._others.append(self._world.spawn({"components": [box]}, middle))

    @contextlib.contextmanager
    def flooded(self) -> Iterator[float]:
        """A context in which runs start on deep, calm water. It gives the surface's height."""
        sea = {"components": [qualified_name(Water)]}
        water = self._world.spawn(sea, (0, 0, _SEA_LEVEL))
        yield _SEA_LEVEL
        self._world.despawn(water)

    def lowest(self, run: ProvingRun) -> float:
        """The height of the lowest point of a run's hull."""
        down = run.body.orientation.unrotate(Vec3(0.0, 0.0, -1.0))
        hull = (each for each in self._world.parts(run.entity, Collider) if each.body == run.entity)
        return run.body.position.z - max(each.reach_along(down) for each in hull)

    def start(
        self, initial_speed: float = 0.0, *, x: float = 0.0, flying: bool = False, **commands: Any
    ) -> ProvingRun:
        """Add a run, heading along +X. `commands` are fields of `ProvingDriver`."""
        world, y = self._world, _RUN_SPACING * (len(self._runs) + 1)
        flying = flying or (self.flies and not self.is_supported)
        source = self._source
        if commands.get("launch_control") and self._peak_slip:
            # A practised foot does what traction control does, and is gentler yet on a hill.
            crawl = 0.3 if self._plane.slope else 1.5
            source = _with_component(source, TractionControl, slip=self._peak_slip, min_speed=crawl)
        position = (x, y, _ALTITUDE) if flying else (x, y)
        entity = world.spawn(source, position, 0.0, (initial_speed, 0, 0))
        if world.has(entity, Autopilot):
            world.detach(entity, Autopilot)
        run = ProvingRun(world, entity)
        run.controls.fly = flying
        start = run.body.position
        run.driver.origin = Vec3(start.x - x, start.y, start.z)
        for name, value in commands.items():
            setattr(run.driver, name, value)
        if self.direction < 0:
            _mirror(run.driver)
        self._runs.append(run)
        return run

    def compile(self) -> None:
        """Fill the compile cache with what the runs will need."""
        with self.batch():
            self.start()
            self.start(launch_control=True)
            self.advance(0)

    def advance(self, seconds: float) -> None:
        """Step all the runs for so many seconds."""
        self._world.step(round(seconds / self._world.dt))

    def advance_until(self, done: Callable[[], bool], timeout: float, every: float = 1.0) -> None:
        """Step until `done`, which is asked `every` so many seconds, or until the timeout."""
        for _ in range(math.ceil(timeout / every)):
            self.advance(every)
            if done():
                return


def _mirror(own: ProvingDriver) -> None:
    own.mirrored = True
    own.radius, own.steer, own.heading = -own.radius, -own.steer, -own.heading
    swerves = own.swerve_out, own.swerve_back
    own.swerve_out, own.swerve_back = (Vec3(x, y, -z) for x, y, z in swerves)


def _with_component(source: Source, kind: type[Component], **fields: Any) -> dict[str, Any]:
    entity: dict[str, Any] = dict(source) if isinstance(source, Mapping) else {"extends": source}
    return entity | {"components": [*entity.get("components", ()), {qualified_name(kind): fields}]}
