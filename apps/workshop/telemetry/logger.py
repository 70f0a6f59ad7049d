"""The data logger, which samples some of a vehicle's channels at each step."""

import numpy as np
from numpy.typing import NDArray

from jounce import World
from jounce.apps.workshop.telemetry.channels import Channel, Series, series_of
from jounce.engine.runtime.world import snapshotter_of
from jounce.engine.serialization.snapshotter import StepObserver

Samples = NDArray[np.float64]


class DataLogger(StepObserver):
    """A ring buffer of the last so many seconds. Its `channels` may be changed at any time.

    It is a `StepObserver`, which samples after each step once it has been started.
    """

    def __init__(self, world: World, vehicle: int, channels: list[Channel], seconds: float) -> None:
        self.world, self._vehicle, self.channels = world, vehicle, channels
        self._times = np.zeros(round(seconds / world.dt) + 1)
        self._series: dict[Channel, dict[str, Series]] = {}
        self._traces: dict[str, Samples] = {}
        self._count, self._bound = 0, (-1, list[Channel]())

    def start(self) -> None:
        """Sample after each step from now on."""
        snapshotter_of(self.world).changes.observers.append(self)

    def stop(self) -> None:
        """Stop sampling, and keep what has been logged."""
        snapshotter_of(self.world).changes.observers.remove(self)

    def after_step(self) -> None:
        self.sample()

    def sample(self) -> None:
        """Log every series now. If the world's time has gone back, the log starts afresh."""
        now, size = self.world.time, len(self._times)
        if self._count and now <= self._times[(self._count - 1) % size]:
            self._count = 0  # The game has gone back to a snapshot.
        self._bind()
        row = self._count % size
        for series in self._series.values():
            for column, one in series.items():
                self._traces[column][row] = one.read()
        self._times[row], self._count = now, self._count + 1

    def series(self) -> dict[Channel, list[Series]]:
        """The series of each channel that the vehicle has, or has had since it was chosen."""
        self._bind()
        return {channel: list(own.values()) for channel, own in self._series.items() if own}

    def traces(self, seconds: float | None = None) -> tuple[Samples, dict[str, Samples]]:
        """Times, and SI values by column, oldest first. What was not there or not chosen is NaN."""
        self._bind()
        count = min(self._count, len(self._times))
        if seconds is not None:
            count = min(count, round(seconds / self.world.dt))
        rows = np.arange(self._count - count, self._count) % len(self._times)
        return self._times[rows], {column: each[rows] for column, each in self._traces.items()}

    def _bind(self) -> None:
        """Find the series anew if need be. A part that has gone keeps its history."""
        world = self.world
        if self._bound == (world.revision, self.channels):
            return
        self._bound = world.revision, list(self.channels)
        known, self._series = self._series, {}
        for channel in self.channels:
            series = [one._replace(read=lambda: np.nan) for one in known.get(channel, {}).values()]
            series += series_of(world, self._vehicle, channel)
            self._series[channel] = {one.column: one for one in series}
        old, size = self._traces, len(self._times)
        columns = (column for series in self._series.values() for column in series)
        self._traces = {c: old[c] if c in old else np.full(size, np.nan) for c in columns}
