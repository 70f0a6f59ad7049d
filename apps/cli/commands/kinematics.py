"""`jounce kinematics`: each wheel's camber, toe, roll centre and track, over its travel."""

import io
from pathlib import Path

import numpy as np

from jounce import World
from jounce.apps.authoring import inspection
from jounce.apps.console import extras, outputs
from jounce.apps.console.plugins import Plugin
from jounce.apps.console.terminal import UsageError, table
from jounce.apps.proving.kinematics import KinematicsRow, RiggedWheel
from jounce.components import Wheel
from jounce.engine.errors import printable

_STEP = 10  # mm
_MOST_ROWS = 200_000
_MOST_LABELS = 12  # Any more would cover the graph.
_TITLES = {
    "camber_deg": "Camber (°); negative is top in",
    "toe_deg": "Toe (°); positive is in",
    "roll_center_mm": "Roll centre above the road (mm)",
    "half_track_change_mm": "Change of half track (mm)",
}


def command(*, vehicle: str, csv: Path | None, plot: Path | None, plugins: list[Plugin]) -> int:
    """Print each wheel's figures at rest, and save any table or graphs of them over its travel."""
    if plot:
        extras.require("plot", "--plot")
    subject = inspection.load(World(plugins=plugins), vehicle)
    if subject.is_level:
        raise UsageError(f"`{vehicle}` is a level; name a vehicle")
    nodes = subject.trees[0].nodes
    wheels = [RiggedWheel(node, nodes) for node in nodes if inspection.find(node, Wheel)]
    if not wheels:
        raise UsageError(f"`{vehicle}` has no wheels to measure")
    if csv and sum(each.high_mm - each.low_mm for each in wheels) > _STEP * _MOST_ROWS:
        raise UsageError(f"its travel would fill more than {_MOST_ROWS:,} rows; is it in metres?")
    rows, graphs = outputs.claim((csv, outputs.KINEMATICS), (plot, outputs.PICTURE))
    results = {rows: _csv(wheels)} if rows else {}
    outputs.save(results | ({graphs: _png(wheels, Path(vehicle).name)} if graphs else {}))
    heads = ["Wheel", "Travel (mm)", "Camber (°)", "Toe (°)", "Roll centre (mm)"]
    table(heads, [_at_rest(wheel) for wheel in wheels], numbers=4)
    return 0


def _at_rest(wheel: RiggedWheel) -> tuple[str, ...]:
    (row,), travel = wheel.measure([0.0]), f"{wheel.low_mm:z.0f} to {wheel.high_mm:.0f}"
    angles = f"{row.camber_deg:z.2f}", f"{row.toe_deg:z.2f}"
    return wheel.name, travel, *angles, f"{row.roll_center_mm:z.0f}"


def _csv(wheels: list[RiggedWheel]) -> bytes:
    lines = (
        (wheel.name, row.bump_mm, *(f"{each:z.4f}" for each in row[1:]))
        for wheel in wheels
        for row in wheel.measure(wheel.bumps(_STEP))
    )
    return outputs.csv_lines([("wheel", *KinematicsRow._fields), *lines])


def _png(wheels: list[RiggedWheel], title: str) -> bytes:
    """A graph of each figure. Wheels that are alike, as mirror images are, share a line."""
    from matplotlib.figure import Figure

    lines: dict[bytes, tuple[list[str], np.ndarray]] = {}
    for wheel in wheels:
        values = np.round(wheel.measure(np.linspace(wheel.low_mm, wheel.high_mm, 61).tolist()), 6)
        lines.setdefault((values + 0.0).tobytes(), ([], values))[0].append(wheel.name)
    figure = Figure(figsize=(11, 7.5), layout="constrained")
    figure.suptitle(f"{printable(title)}: kinematics in parallel travel", parse_math=False)
    for axes, (name, heading) in zip(figure.subplots(2, 2).flat, _TITLES.items(), strict=True):
        column = KinematicsRow._fields.index(name)
        drawn = [axes.plot(values[:, 0], values[:, column])[0] for _, values in lines.values()]
        axes.set(title=heading, xlabel="Bump (mm)")
        axes.axvline(0, color="0.6", linewidth=0.8)
        axes.grid(alpha=0.3)
    if len(lines) <= _MOST_LABELS:
        labels = [printable(", ".join(names))[:60] for names, _ in lines.values()]
        for entry in figure.legend(drawn, labels, loc="outside lower center", ncols=3).texts:
            entry.set_parse_math(False)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", metadata=dict([outputs.PNG_TEXT]))
    return picture.getvalue()
