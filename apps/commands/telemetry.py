"""A vehicle's state after each step, as a CSV file or as graphs."""

import csv
import io
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from jounce import World
from jounce.components import Body, Controls, Engine, Gearbox, Mount, Wheel
from jounce.engine.errors import printable

_FIELDS = {
    Controls: ("throttle", "steer"),
    Engine: ("rpm", "torque", "boost"),
    Gearbox: ("gear",),
}
_WHEEL_FIELDS = ("spin", "load", "travel")
_GRAPHS = {"speed": "Speed (m/s)", "rpm": "Engine (rpm)", "gear": "Gear", "load": "Wheel load (N)"}


class Telemetry:
    """Columns in SI units. A wheel's are named like `wheel.front.left.load`."""

    def __init__(self, world: World, vehicle: int) -> None:
        body = world.get(vehicle, Body)
        self._title = printable(world.get(vehicle, Mount).title)
        self._readers: dict[str, Callable[[], float]] = {
            "time": lambda: world.time,
            "x": lambda: body.position.x,
            "y": lambda: body.position.y,
            "z": lambda: body.position.z,
            "heading": lambda: body.orientation.heading(),
            "speed": body.forward_speed,
        }
        for kind, names in _FIELDS.items():
            if world.has(vehicle, kind):
                self._watch(world.get(vehicle, kind), names)
        for wheel in world.children(vehicle, Wheel):
            # The prefix also keeps a spreadsheet from reading a wheel's name as a formula.
            prefix = f"wheel.{printable(world.get(wheel.entity, Mount).name)}."
            taken = prefix + _WHEEL_FIELDS[0] in self._readers
            self._watch(wheel, _WHEEL_FIELDS, f"{prefix}{wheel.entity}." if taken else prefix)
        self._rows: list[Any] = []

    def sample(self) -> None:
        self._rows.append(np.array([read() for read in self._readers.values()]))

    def csv(self) -> bytes:
        text = io.StringIO()
        writer = csv.writer(text, lineterminator="\n")
        writer.writerow(self._readers)
        writer.writerows([f"{value:.9g}" for value in row] for row in self._rows)
        return text.getvalue().encode()

    def png(self) -> bytes:
        """The path from above, beside graphs over time."""
        from matplotlib.figure import Figure

        columns = dict(zip(self._readers, np.array(self._rows).T, strict=True))
        kinds = {name: name.rpartition(".")[2] for name in columns}
        graphs = [kind for kind in _GRAPHS if kind in kinds.values()]
        figure = Figure(figsize=(12, 7), layout="constrained")
        figure.suptitle(self._title, parse_math=False)
        axes = figure.subplot_mosaic([[kind, "path"] for kind in graphs], width_ratios=[3, 2])
        axes["path"].plot(columns["x"], columns["y"])
        axes["path"].set(xlabel="x (m)", ylabel="y (m)", aspect="equal", adjustable="datalim")
        for name, kind in kinds.items():
            if kind in graphs:
                axes[kind].plot(columns["time"], columns[name], label=name)
                axes[kind].set(ylabel=_GRAPHS[kind])
        axes[graphs[-1]].set(xlabel="Time (s)")
        for entry in axes["load"].legend(fontsize=7, ncols=2).texts if "load" in axes else ():
            entry.set_parse_math(False)
        picture = io.BytesIO()
        figure.savefig(picture, format="png")
        return picture.getvalue()

    def _watch(self, component: object, names: tuple[str, ...], prefix: str = "") -> None:
        self._readers |= {prefix + name: partial(getattr, component, name) for name in names}
