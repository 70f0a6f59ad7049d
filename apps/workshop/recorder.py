"""The last minute of any of a vehicle's state fields, step by step."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from jounce import Component, Quat, Vec3, World
from jounce.apps.workshop.scales import Unit, unit_for, units_of
from jounce.components import Body, Mount
from jounce.engine.ecs.fields import Role
from jounce.engine.ecs.kinds import READINGS, Entity, Readings
from jounce.engine.ecs.store import Kin
from jounce.engine.errors import printable
from jounce.engine.render.rotation import Floats

KEPT = 60.0  # s
_AXES: dict[Any, list[str]] = {
    Vec3: list("xyz"),
    Quat: list("wxyz"),
    Readings: [str(each) for each in range(READINGS)],
}


class Channel(NamedTuple):
    """One field. It gives a line for each entity that has it, and for each axis."""

    kind: type[Component]
    field: str

    @property
    def title(self) -> str:
        return f"{self.kind.__name__}.{self.field}"

    @property
    def unit(self) -> Unit:
        kept = "m/s" if self == SPEED else units_of(self.kind.fields[self.field].declared)[1]
        return Unit(kept, 1.0) if kept == "rad/s" else unit_for(kept)  # Spins are too fast for deg.

    @property
    def doc(self) -> str:
        return "Along its nose." if self == SPEED else self.kind.fields[self.field].declared.doc


SPEED = Channel(Body, "speed")


class Line(NamedTuple):
    label: str  # What tells it from the channel's others, as in `front.left`.
    column: str  # As in `Wheel.front.left.load`. Starting so, it is never taken for a formula.
    read: Callable[[], float]


class Recorder:
    """Samples after each step, from `start` until `stop`."""

    def __init__(self, world: World, vehicle: int, channels: list[Channel]) -> None:
        self._world, self._vehicle, self.channels = world, vehicle, channels
        self._times = np.zeros(round(KEPT / world.dt))
        self._columns: dict[str, Floats] = {}
        self._lines: dict[Channel, list[Line]] = {}
        self._count, self._bound = 0, (-1, list[Channel]())

    def start(self) -> None:
        self._world._keeper.watchers.append(self)

    def stop(self) -> None:
        self._world._keeper.watchers.remove(self)

    def before_step(self) -> None:
        pass

    def after_step(self) -> None:
        now, size = self._world.time, len(self._times)
        if self._count and now <= self._times[(self._count - 1) % size]:
            self._count = 0  # The game has gone back to a snapshot.
        row = self._count % size
        for lines in self.lines().values():
            for line in lines:
                self._columns[line.column][row] = line.read()
        self._times[row], self._count = now, self._count + 1

    def offered(self) -> list[Channel]:
        """All that changes from step to step, in any of the vehicle's components."""
        kinds = sorted(self._world._store.filled - {Kin}, key=lambda kind: kind.__name__)
        found = (
            Channel(kind, name)
            for kind in kinds
            if self._components(kind)
            for name, field in kind.fields.items()
            if field.role in (Role.STATE, Role.SCRATCH)
            and not (field.held or field.declared.local or field.kind.type is Entity)
        )
        return [SPEED, *found]

    def lines(self) -> dict[Channel, list[Line]]:
        """For each channel that the vehicle has now."""
        if self._bound != (self._world.revision, self.channels):
            self._bound = self._world.revision, list(self.channels)
            found = {channel: list(self._find(channel)) for channel in self.channels}
            self._lines = {channel: lines for channel, lines in found.items() if lines}
            names = [line.column for lines in found.values() for line in lines]
            old, size = self._columns, len(self._times)
            self._columns = {n: old[n] if n in old else np.full(size, np.nan) for n in names}
        return self._lines

    def recent(self, seconds: float = KEPT) -> tuple[Floats, dict[str, Floats]]:
        """Times and columns in SI units, oldest first. Before it was chosen, a column is NaN."""
        self.lines()
        count = min(self._count, len(self._times), round(seconds / self._world.dt))
        rows = np.arange(self._count - count, self._count) % len(self._times)
        return self._times[rows], {name: each[rows] for name, each in self._columns.items()}

    def csv(self) -> bytes:
        (times, columns), text = self.recent(), io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(["time", *columns])
        for row in np.column_stack([times, *columns.values()]).tolist():
            writer.writerow("" if each != each else f"{each:.9g}" for each in row)
        return text.getvalue().encode()

    def png(self, title: str) -> bytes:
        from matplotlib.figure import Figure

        (times, columns), lines = self.recent(), self.lines()
        figure = Figure(figsize=(11, 1 + 2 * len(lines)), layout="constrained")
        figure.suptitle(printable(title), parse_math=False)
        plots = figure.subplots(len(lines), sharex=True, squeeze=False)[:, 0]
        for plot, (channel, own) in zip(plots, lines.items(), strict=True):
            name, worth = channel.unit
            drawn = [plot.plot(times, columns[each.column] / worth, lw=1)[0] for each in own]
            plot.set_ylabel(channel.title + f" ({name})" * bool(name), parse_math=False)
            plot.grid(alpha=0.3)
            if len(own) > 1:
                legend = plot.legend(drawn, [each.label for each in own], fontsize=7, ncols=4)
                for entry in legend.texts:
                    entry.set_parse_math(False)
        plots[-1].set_xlabel("Time (s)")
        picture = io.BytesIO()
        figure.savefig(picture, format="png")
        return picture.getvalue()

    def _components(self, kind: type[Component]) -> list[Any]:
        is_alive = self._world.has(self._vehicle, Mount)
        return self._world.parts(self._vehicle, kind) if is_alive else []

    def _find(self, channel: Channel) -> Iterator[Line]:
        kind, name = channel
        for component in self._components(kind):
            where = self._names(component.entity)
            column = ".".join([kind.__name__, *where, name])
            if channel == SPEED:
                yield Line(".".join(where), column, component.forward_speed)
            elif axes := _AXES.get(kind.fields[name].kind.type):
                for index, axis in enumerate(axes):
                    read = partial(_axis, component, name, index)
                    yield Line(".".join([*where, axis]), f"{column}.{axis}", read)
            else:
                yield Line(".".join(where), column, partial(getattr, component, name))

    def _names(self, entity: int) -> list[str]:
        if entity == self._vehicle:
            return []
        name = printable(self._world.get(entity, Mount).name)
        return [*self._names(self._world.get(entity, Kin).parent), name]


def _axis(component: Component, name: str, index: int) -> float:
    return float(getattr(component, name)[index])
