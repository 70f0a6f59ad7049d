"""A Magic Formula tire on its own, with no vehicle: its forces, for numbers or for arrays."""

import functools
import math
import os
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from jounce.components import MagicFormula
from jounce.components.wheels.tire_coefficients import TireCoefficients
from jounce.engine.assets import files
from jounce.engine.assets.blueprints.parts import part
from jounce.engine.compiler.routines import BoundRoutine, refill, routine
from jounce.engine.ecs.records.buffers import Buffer
from jounce.engine.ecs.records.record import Service
from jounce.engine.ecs.storage.store import Store
from jounce.engine.elementary import tan
from jounce.engine.units import LARGEST
from jounce.systems.wheels.magic_formula import TireState, evaluate

COMPILE_FROM = 5000  # Points. Python takes about a second for so many.
_BATCH = 2**16


class TireBench(Service):
    """A tire, and the operating points at which to evaluate it."""

    file: TireCoefficients
    points: Buffer[TireState]


def tire_forces(
    source: str | os.PathLike[str] | MagicFormula,
    load: ArrayLike,
    slip_ratio: ArrayLike,
    slip_angle: ArrayLike,
    camber: ArrayLike = 0,
) -> tuple[Any, Any, Any]:
    """A Magic Formula tire's steady Fx, Fy and Mz, in N and N·m, and in its file's own signs.

    `source` is a `.tir` file, a stock name, or a `MagicFormula`, which may set the pressure. The
    load is in N, and the angles in radians. Numbers give numbers; arrays are broadcast together,
    and give arrays. With no load there is no force. The file's ranges are not enforced.
    """
    formula = formula_of(source)
    inputs = np.broadcast_arrays(
        *(np.asarray(each, float) for each in (load, slip_ratio, slip_angle, camber))
    )
    _check(inputs)
    columns = dict(zip(("load", "kappa", "alpha", "gamma"), map(np.ravel, inputs), strict=True))
    count, results = inputs[0].size, np.zeros((3, inputs[0].size))
    bench, pressure = TireBench(file=formula.file), formula.pressure * formula.given("pressure")
    run = _compiled() if count >= COMPILE_FROM else _evaluate_all
    for first in range(0, count, _BATCH):
        points = np.zeros(min(count - first, _BATCH), TireState.dtype)
        for name, column in columns.items():
            points[name] = column[first : first + _BATCH]
        points["speed"], points["pressure"] = formula.file.longvl, pressure
        points["grip_scale"] = formula.grip_scale
        refill(bench.points, points.tobytes())
        run(bench)
        points = np.frombuffer(bench.points.memory[: points.nbytes], TireState.dtype)
        results[:, first : first + _BATCH] = points["fx"], points["fy"], points["mz"]
    shape = inputs[0].shape
    fx, fy, mz = (each.reshape(shape) if shape else float(each[0]) for each in results)
    return fx, fy, mz


def formula_of(source: str | os.PathLike[str] | MagicFormula) -> MagicFormula:
    """The tire that a `.tir` file, a part's file or a stock name stands for."""
    if isinstance(source, MagicFormula):
        return source
    is_stock = isinstance(source, str) and not (files.is_path(source) or os.path.isfile(source))
    if is_stock or str(source).lower().endswith((".yaml", ".yml")):
        return part(MagicFormula, str(source))
    return MagicFormula(file=source)


def _check(inputs: Any) -> None:
    quarter_turn = 1.5708, "in radians, within ±π/2"
    bounds = {"load": (LARGEST, "finite"), "slip_ratio": (LARGEST, "finite")}
    bounds |= {"slip_angle": quarter_turn, "camber": quarter_turn}
    for (name, (bound, wanted)), values in zip(bounds.items(), inputs, strict=True):
        if (wrong := values[~(abs(values) <= bound)]).size:
            raise ValueError(f"`{name}` must be {wanted}, not {wrong[0]:g}")


def _evaluate_all(bench: TireBench) -> None:
    """Evaluate each point that has a load. Until then, its `alpha` is the angle itself."""
    for index in range(len(bench.points)):
        at = bench.points[index]
        if at.load > 0.0:
            at.alpha = math.copysign(tan(min(abs(at.alpha), math.pi / 2)), at.alpha)
            evaluate(bench.file, at)


@functools.cache
def _compiled() -> BoundRoutine:
    """The routine is marked only now, or every window would compile it as it opens."""
    return BoundRoutine(routine(_evaluate_all), Store())
