"""What `jounce run` logs: the usual channels, under short names, and any that are asked for."""

from collections.abc import Iterable

from jounce import World
from jounce.apps.console.terminal import UsageError
from jounce.apps.workshop.telemetry import export
from jounce.apps.workshop.telemetry.channels import HEADING, SPEED, Channel, available_channels
from jounce.apps.workshop.telemetry.logger import DataLogger, Samples
from jounce.components import Battery, Body, Controls, Engine, Gearbox, Mount, Wheel
from jounce.engine.errors import hint, shown

_POSITION = Channel(Body, "position")
_OF_VEHICLE = [
    HEADING,
    SPEED,
    *(Channel(Controls, name) for name in ("throttle", "steer")),
    *(Channel(Engine, name) for name in ("rpm", "torque", "boost")),
    Channel(Gearbox, "gear"),
    Channel(Battery, "energy"),
]
_OF_WHEELS = [Channel(Wheel, name) for name in ("spin", "load", "travel")]
_GRAPHED = [
    SPEED,
    Channel(Engine, "rpm"),
    Channel(Gearbox, "gear"),
    Channel(Battery, "energy"),
    Channel(Wheel, "load"),
]


class Telemetry:
    """The log of one vehicle's drive. `fields` are more to log, such as `Tire.slip_ratio`."""

    def __init__(self, world: World, vehicle: int, fields: Iterable[str], seconds: float) -> None:
        self._title = world.get(vehicle, Mount).title
        self._asked = [_channel(world, vehicle, field) for field in fields]
        channels = [_POSITION, *_OF_VEHICLE, *_OF_WHEELS, *self._asked]
        self.logger = DataLogger(world, vehicle, channels, seconds)

    def csv(self) -> bytes:
        """The log as a CSV file, with a row for each step."""
        return export.csv(*self._columns())

    def png(self) -> bytes:
        """The log as a PNG file of graphs, with the vehicle's path."""
        columns = self._columns()[1]
        path = columns["x"], columns["y"]
        return export.png(self.logger, [*_GRAPHED, *self._asked], self._title, path)

    def _columns(self) -> tuple[Samples, dict[str, Samples]]:
        """The times, and each trace by a name such as `x`, `rpm` or `Wheel.front.left.load`."""
        (times, traces), lines = self.logger.traces(), self.logger.series()
        names = {line.label: line for line in lines[_POSITION]}
        names |= {channel.field: lines[channel][0] for channel in _OF_VEHICLE if channel in lines}
        for wheel in zip(*(lines.get(channel, ()) for channel in _OF_WHEELS), strict=True):
            names |= {line.column: line for line in wheel}
        names |= {line.column: line for channel in self._asked for line in lines[channel]}
        return times, {name: traces[line.column] for name, line in names.items()}


def _channel(world: World, vehicle: int, field: str) -> Channel:
    known = {each.title(world): each for each in available_channels(world, vehicle)}
    if field not in known:
        raise UsageError(f"--field: this vehicle has no state {shown(field)}; {hint(field, known)}")
    return known[field]
