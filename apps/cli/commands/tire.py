"""`jounce tire`: a Magic Formula tire's main figures, and its curves."""

import io
import math
from pathlib import Path

import numpy as np

from jounce import tire_forces
from jounce.apps.console import extras, outputs
from jounce.apps.console.plugins import Plugin
from jounce.apps.console.terminal import UsageError
from jounce.components import MagicFormula
from jounce.engine.errors import ContentError, printable
from jounce.systems.wheels.tire_bench import formula_of

_LOADS = (0.5, 1.0, 1.5)  # Of the nominal load.
_SLIPS = np.linspace(-0.3, 0.3, 121)  # Slip ratios, and slip angles in radians.
_NUDGE = 1e-3


def command(*, file: str, plot: Path | None, pressure: str | None, plugins: list[Plugin]) -> int:
    """Print a tire's friction and stiffnesses at three loads, and perhaps draw its curves."""
    formula = formula_of(file)
    if pressure is not None:
        if not formula.file.nompres:
            raise UsageError("the file gives no nominal pressure, so `--pressure` has no effect")
        try:
            formula.pressure = pressure  # type: ignore[assignment]
        except ContentError as error:
            raise UsageError(f"--pressure: {error.problem}") from None
        if formula.pressure < formula.file.nompres / 100:
            raise UsageError("--pressure: a bare number is in pascals; give its unit, as in 2.4bar")
    if plot:
        extras.require("plot", "--plot")
    (picture,) = outputs.claim((plot, outputs.PICTURE))
    loads = [share * formula.file.fnomin * formula.file.lfzo for share in _LOADS]
    title = f"{printable(Path(file).name)}: Magic Formula "
    title += "6.1" if formula.file.version == 6 else "5.2"
    if picture:
        picture.save(_png(formula, loads, title))
    print(title)
    columns = [_figures(formula, load) for load in loads]
    for label in columns[0]:
        print(f"{label:<36}" + "".join(f"{column[label]:>10}" for column in columns))
    return 0


def _figures(formula: MagicFormula, load: float) -> dict[str, str]:
    """A tire's figures at one load. Each stiffness is a central difference about no slip."""
    along, across = (
        tire_forces(formula, load, _SLIPS, 0)[0],
        tire_forces(formula, load, 0, _SLIPS)[1],
    )
    nudges = _NUDGE * np.vstack([np.eye(3), -np.eye(3)]).T
    fx, fy, mz = ((f[:3] - f[3:]) / (2 * _NUDGE) for f in tire_forces(formula, load, *nudges))
    return {
        "Load (N)": f"{load:.0f}",
        "Peak friction, along": f"{np.ptp(along) / 2 / load:.2f}",
        "Peak friction, across": f"{np.ptp(across) / 2 / load:.2f}",
        "Slip stiffness over load": f"{fx[0] / load:.1f}",
        "Cornering stiffness (N/deg)": f"{math.radians(abs(fy[1])):.0f}",
        "Camber stiffness (N/deg)": f"{math.radians(abs(fy[2])):.0f}",
        "Pneumatic trail (mm)": f"{-1000 * mz[1] / (fy[1] or math.inf):.0f}",
    }


def _png(formula: MagicFormula, loads: list[float], title: str) -> bytes:
    """Each force over its own slip at each load, and both forces together at the nominal one."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 7.5), layout="constrained")
    figure.suptitle(title, parse_math=False)
    (along, across), (aligning, combined) = figure.subplots(2, 2)
    for load in loads:
        _, fy, mz = tire_forces(formula, load, 0, _SLIPS)
        along.plot(_SLIPS, tire_forces(formula, load, _SLIPS, 0)[0], label=f"{load:.0f} N")
        across.plot(np.degrees(_SLIPS), fy, label=f"{load:.0f} N")
        aligning.plot(np.degrees(_SLIPS), mz, label=f"{load:.0f} N")
    _, fy, mz = tire_forces(formula, loads[1], 0, _SLIPS, math.radians(4))
    for axes, values in (across, fy), (aligning, mz):
        label = f"{loads[1]:.0f} N, 4° camber"
        axes.plot(np.degrees(_SLIPS), values, "C1--", linewidth=1, label=label)
    ratios = np.linspace(-1, 1, 121) ** 3
    for angle, color in zip((2, 5, 10), ("C4", "C5", "C6"), strict=True):
        for way, label in (1, f"±{angle}°"), (-1, ""):
            fx, fy, _ = tire_forces(formula, loads[1], ratios, math.radians(way * angle))
            combined.plot(fx, fy, color, label=label)
    along.set(title="Longitudinal force", xlabel="Slip ratio", ylabel="Fx (N)")
    across.set(title="Side force", xlabel="Slip angle (°)", ylabel="Fy (N)")
    aligning.set(title="Aligning torque", xlabel="Slip angle (°)", ylabel="Mz (N·m)")
    combined.set(title=f"Combined slip, at {loads[1]:.0f} N", xlabel="Fx (N)", ylabel="Fy (N)")
    combined.set_aspect("equal", adjustable="datalim")
    for axes in figure.axes:
        axes.grid(alpha=0.3)
        axes.legend(fontsize=8)
    picture = io.BytesIO()
    figure.savefig(picture, format="png", metadata=dict([outputs.PNG_TEXT]))
    return picture.getvalue()
