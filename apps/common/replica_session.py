"""What replays and network play share: a replica, which is a world that is given its state."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence

import numpy as np

from jounce import Refused, World
from jounce.apps.common.clock import StepClock
from jounce.apps.common.input.buffer import InputBuffer
from jounce.apps.common.session import Session
from jounce.components import Wheel
from jounce.engine.ecs.names import qualified_name, short_name
from jounce.engine.ecs.system import System
from jounce.engine.errors import shown
from jounce.engine.runtime.world import snapshotter_of


def set_systems(world: World, names: Sequence[str], known: Iterable[System]) -> None:
    """Make a world run the systems that another ran, by finding their names among `known`."""
    present = snapshotter_of(world).schedule.systems
    offered, wanted = list(dict.fromkeys(known)), []
    for name in names:  # Two may have one name.
        found = next((each for each in offered if qualified_name(each) == name), None)
        if found is None:
            name = short_name(name, [*map(qualified_name, present)])
            raise Refused(f"it needs the system {shown(name)}; give its plugin with --plugin")
        offered.remove(found)
        wanted.append(found)
    if wanted != present:
        for system in present.copy():
            world.remove_system(system)
        for system in wanted:
            world.add_system(system)


class _UnblendedClock(StepClock):
    """The clock of a replica, which is put at the very moment that is drawn."""

    @property
    def blend(self) -> float:
        return 1.0


class ReplicaSession(Session):
    """A session on a world that is never stepped, since a replay or a server sets its state."""

    can_split = False

    def __init__(self, world: World, entity: int | None, buffer: InputBuffer | None) -> None:
        super().__init__(world, entity, buffer)
        self.clock = _UnblendedClock(world)
        self._angles, self._time = np.zeros(0), world.time

    def prepare(self) -> None:
        """Do nothing: a replica has nothing to compile or derive."""

    def _turn_wheels(self) -> None:
        """Integrate each wheel's spin, as it may turn more than once between two states."""
        wheels, time = self.world.table(Wheel), self.world.time
        if len(wheels) != len(self._angles):
            self._angles = wheels["angle"].copy()
        self._angles = (self._angles + wheels["spin"] * (time - self._time)) % math.tau
        wheels["angle"], self._time = self._angles, time
