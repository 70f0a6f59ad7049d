"""A world full of cars that race alone: it takes their actions, and restarts any of them."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any

import numpy as np

from jounce import Component, ContentError, World, systems
from jounce.apps.learning import agent, scenery
from jounce.apps.learning.batch import Ints, SavedState, VehicleBatch
from jounce.apps.learning.cars import Cars, Floats
from jounce.apps.learning.starts import spawn_at_starts
from jounce.apps.learning.streams import Words, mix
from jounce.components import Body, Chassis, Controls, Dice, Mount, Road, SensorFan
from jounce.engine.assets.blueprints.loader import Source
from jounce.engine.ecs.names import qualified_name
from jounce.engine.ecs.query import query_of
from jounce.engine.ecs.system import System
from jounce.engine.errors import hint
from jounce.engine.math import UP, ZERO
from jounce.engine.runtime.stepper import Stepper

SUBSTEPS = 4
FASTEST_START = 150.0  # m/s
# Not `fire`: a blast would reach the other cars.
CONTROLS = (
    "throttle",
    "steer",
    "strafe",
    "rise",
    "brake",
    "handbrake",
    "nitrous",
    "flip",
    "fly",
    "aux1",
    "aux2",
    "pitch",
    "roll",
)
_COPIED = "controls", "batch", "_starts", "_start_count", "_as_built"


class TrainingWorld(World):
    """A frozen level with many copies of one vehicle, none of which can touch or see another.

    `RaceVectorEnv` passes its arguments on to this, and documents them.
    """

    def __init__(
        self,
        count: int,
        vehicle: Source,
        level: Source,
        *,
        road: str | None = None,
        controls: Sequence[str] = ("throttle", "steer"),
        random_start: bool = True,
        start_speed: float = 0.0,
        plugins: Iterable[Callable[[World], object]] = (),
    ) -> None:
        self.controls = _checked(controls)
        if isinstance(start_speed, str) or not 0 <= start_speed <= FASTEST_START:
            raise ValueError(f"`start_speed` is 0 to {FASTEST_START:g} m/s, not {start_speed!r}")
        self._begin(level, [*plugins])
        course = self._road(road)
        self.service(agent.TrainingCourse).road = course.entity
        scenery.freeze(self)
        self._changes.run_set_up()

        vehicle = self._equip(vehicle)
        starters = spawn_at_starts(self, vehicle, course, start_speed, random_start)
        self._starts, self._start_count = SavedState(VehicleBatch(self, starters)), len(starters)
        model = self.get(starters[0], Body)
        self._as_built = model.center_of_mass, model.stance.z
        for starter in starters:
            self.despawn(starter)
        cars = [self.spawn(vehicle, ZERO) for _ in range(count)]  # The restart puts them right.
        self.batch = VehicleBatch(self, cars)
        self._prepare_systems()
        self.restart(np.arange(count), np.zeros(count, np.uint64))

    def __getstate__(self) -> dict[str, Any]:
        """The state for a copy, which runs the plugins on a new world and restores a snapshot.

        A plugin may make its systems anew for each world, so those are known by their order.
        """
        numbers = {each: number for number, each in enumerate(self._initial_systems)}
        return {name: getattr(self, name) for name in _COPIED} | {
            "plugins": self._plugins,
            "systems": [numbers.get(each, each) for each in self._schedule.systems],
            "kinds": [*self._loader.known.values(), *self._store.filled],
            "snapshot": self.snapshot(),
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        self._begin(None, state["plugins"])
        vars(self).update({name: state[name] for name in _COPIED})
        for each in [*self._schedule.systems]:
            self.remove_system(each)
        for each in state["systems"]:
            self.add_system(self._initial_systems[each] if isinstance(each, int) else each)
        for kind in state["kinds"]:
            self._store.table(kind)
        self.service(agent.TrainingCourse)
        self.restore(state["snapshot"])
        self._prepare_systems()

    def drive(self, actions: Floats) -> None:
        """Hold the controls for one action's time. `actions` is [car][control]."""
        table, rows = self.table(Controls), self.batch.rows(Controls)[:, 0]
        for name, values in zip(self.controls, actions.clip(-1.0, 1.0).T, strict=True):
            column = table[name]
            column[rows] = values > 0.0 if column.dtype == bool else values
        self.step(SUBSTEPS)
        self._count_progress()

    def restart(self, cars: Ints, random_words: Words) -> None:
        """Make some cars as new. Each one's random word chooses its start and seeds its dice."""
        self.step(0)  # Takes up what has been tuned.
        self._starts.restore(self.batch, cars, (random_words % self._start_count).astype(int))
        if Dice in self.batch.parts:
            rows = self.batch.rows(Dice)[cars]
            seeds = mix(np.add.outer(random_words, np.arange(rows.shape[1], dtype=np.uint64)))
            self.table(Dice)["seed"][rows] = seeds >> 32
        rows = self.batch.rows(agent.AgentTuning)[cars, 0]
        is_tuned = self.table(agent.AgentTuning)["tuned"][rows]
        for car in self.batch.entities[cars[is_tuned], 0].tolist():
            self._start_tuned(car)

    def cars(self) -> Cars:
        """Read the cars' present state. A step's own sensors would be late, and miss a restart."""
        self.step(0)  # Takes up what has been tuned or deleted.
        self._sense()
        return Cars(self.batch)

    def _begin(self, level: Source | None, plugins: list[Callable[[World], object]]) -> None:
        rate = agent.RATE * SUBSTEPS
        super().__init__(level, rate=rate, sleep=False, plugins=[*plugins, _plugin])
        self._plugins, self._initial_systems = plugins, [*self._schedule.systems]

    def _prepare_systems(self) -> None:
        self._count_progress = self._between_steps(agent.count_progress)
        self._sense = self._between_steps(systems.read_fan, agent.observe_road)

    def _start_tuned(self, car: int) -> None:
        """Adapt the start that a tuned car was given, which is an untuned car's, to its params."""
        body, (center, ride_height) = self.get(car, Body), self._as_built
        body.position += body.orientation.rotate(body.center_of_mass - center)
        body.position += UP * ((body.stance.z - ride_height) / body.orientation.up().z)
        body.last_position = body.position

        def is_restored(part: Component) -> bool:
            return part.keeps_state_on_respawn and type(part) in self.batch.parts

        self._spawner.renew(car, keeps=is_restored)

    def _between_steps(self, *functions: System) -> Callable[[], None]:
        """A function that runs some compiled systems once, with no time passing."""
        stepper = Stepper(lambda _: [*map(query_of, functions)], self._context)

        def run() -> None:
            clock = self._clock
            now = clock.steps, clock.time
            stepper.run(1, self._loop.run_in_python)
            clock.steps, clock.time = now

        return run

    def _road(self, name: str | None) -> Road:
        roads = self.all(Road)
        if not roads:
            raise ContentError("the level has no `Road` to race on; try `circuit` or `hills`")
        if name is None:
            return max(roads, key=lambda road: (road.follow, road.route.length))
        named = {self.get(road.entity, Mount).name: road for road in roads}
        if name not in named:
            raise ContentError(f"the level has no road {name!r}; {hint(name, named)}")
        return named[name]

    def _equip(self, vehicle: Source) -> dict[str, Any]:
        """The vehicle's source with an `Agent` and, unless it has one, a `SensorFan`."""
        plain = self.spawn(vehicle)
        if not self.has(plain, Chassis):
            raise ContentError("only a vehicle can race, and this has no `Chassis`")
        parts = [qualified_name(agent.Agent), qualified_name(agent.AgentTuning)]
        if SensorFan not in VehicleBatch(self, [plain]).parts:
            parts.append(qualified_name(SensorFan))
            # Only the observation reads it, so the steps need not, nor look as far.
            self.remove_system(systems.mount_fan)
            self.remove_system(systems.read_fan)
        self.despawn(plain)
        source: Mapping[str, Any]
        source = vehicle if isinstance(vehicle, Mapping) else {"extends": os.fspath(vehicle)}
        children = {**(source.get("children") or {}), "_agent": {"components": parts}}
        return {**source, "children": children}


def _plugin(world: World) -> None:
    world.register(agent.Agent, agent.AgentTuning)
    world.add_system(agent.ignore_other_cars)
    world.add_system(agent.size_verge)
    world.add_system(agent.mark_tuned)
    world.add_system(agent.mark_placed)
    world.replace_system(systems.check_footprints, scenery.skip_pairing)
    world.remove_system(systems.survey_footprints)
    world.add_system(agent.steer_view, after=scenery.skip_pairing)


def _checked(controls: Sequence[str]) -> tuple[str, ...]:
    # A set's order, and so the meaning of an action, would differ from one process to the next.
    if isinstance(controls, str | Set) or len(set(controls)) < len(controls):
        raise ValueError(f"`controls` is a list of different names, not {controls!r}")
    for name in controls:
        if name not in CONTROLS:
            raise ValueError(f"an action cannot work {name!r}; {hint(name, CONTROLS)}")
    return tuple(controls)
