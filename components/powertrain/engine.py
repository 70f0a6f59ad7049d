"""The combustion engine, and the add-ons that change its torque curve."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from jounce.components.powertrain.gearbox import Gearbox
from jounce.components.powertrain.torque_file import TorqueFile
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.curve import Curve
from jounce.engine.ecs.records.fields import derived, output, param, scratch, state
from jounce.engine.math import RPM
from jounce.engine.units import UNITS

GAIN_PER_PASCAL = 0.07 / UNITS["Pa"]["psi"]  # Each psi of boost adds 7 %.
LOWEST_IDLE = 500.0  # rpm, where a curve's start is taken for idle.
_FIGURES = ("max_torque", "max_torque_rpm", "max_torque_end_rpm", "boost_included")
_FLAT = [[800, 200], [6500, 200]]


def revs_of(curve: Curve, rpm_limit: float) -> tuple[float, float]:
    """The idle and the limit that a curve gives, with its file's `rpm-limit` or 0."""
    return max(curve.xs[0], LOWEST_IDLE), max(rpm_limit or curve.xs[-1], 1.0)


class Engine(Component):
    """A combustion engine, from a curve, a file or peak figures. It never stalls or over-revs."""

    requires = (Gearbox,)
    alternatives = (("torque_curve",), ("torque_file",), ("max_power", "max_power_rpm", *_FIGURES))
    service_indices = ("dof",)
    _keeps_implied = ("max_power", *_FIGURES)

    torque_curve: Curve = param(
        _FLAT,
        unit=("rpm", "N·m"),
        at_least=0,
        doc="Torque over revs at full throttle, before boost.",
        otherwise="from the file or the figures",
    )
    torque_file: TorqueFile = param(
        TorqueFile(),
        doc="A file with lines of `torque-curve = rpm, N·m` under `[engine]`.",
        otherwise="Its_Name.ini, beside the vehicle's file",
    )
    max_power: float = param(
        1.1e5,
        unit="W",
        above=0,
        doc="Peak power, before boost.",
        otherwise="what suits `max_torque`, or else 90 W for each kg",
    )
    max_power_rpm: float = param(
        5900.0, unit="rpm", above=0, doc="The revs of peak power.", otherwise="90 % of the limit"
    )
    max_torque: float = param(
        210.0,
        unit="N·m",
        above=0,
        doc="Peak torque, before boost.",
        otherwise="18 % more than at peak power",
    )
    max_torque_rpm: float = param(
        3800.0,
        unit="rpm",
        above=0,
        doc="The revs at which torque reaches its peak.",
        otherwise="what suits the two figures",
    )
    max_torque_end_rpm: float = param(
        3800.0,
        unit="rpm",
        above=0,
        doc="The revs at which a plateau of peak torque ends.",
        otherwise="`max_torque_rpm`",
    )
    boost_included: bool = param(
        False, doc="`max_power` and `max_torque` are as published: at full boost."
    )
    idle_rpm: float = param(
        800.0,
        unit="rpm",
        above=0,
        doc="Idle speed, the lowest revs.",
        otherwise="a curve's start, or 500 at least",
    )
    max_rpm: float = param(
        6500.0, unit="rpm", above=0, doc="The rev limit.", otherwise="a curve's end"
    )
    inertia: float = param(
        0.18,
        unit="kg·m²",
        above=0,
        doc="The crank's moment of inertia at idle.",
        otherwise="what revs to the limit in 0.5 s",
    )
    inertia_at_limit: float = param(
        0.18,
        unit="kg·m²",
        above=0,
        doc="The crank's moment of inertia at the limit; it changes evenly from idle.",
        otherwise="`inertia`",
    )
    braking: float = param(
        45.0,
        unit="N·m",
        at_least=0,
        doc="Engine braking at the limit, off throttle; a third of it at rest.",
        otherwise="20 % of peak torque",
    )

    peak_torque: float = derived(
        200.0,
        unit="N·m",
        doc="Peak torque, with add-ons and full boost.",
        instead="max_torque, torque_curve",
    )
    peak_power: float = derived(
        1.1e5, unit="W", doc="Peak power, with add-ons and full boost.", instead="max_power"
    )
    full_curve: Curve = derived(
        _FLAT,
        unit=("rpm", "N·m"),
        doc="The torque curve, with add-ons and full boost.",
        instead="torque_curve",
    )

    rpm: float = state(
        800.0, unit="rpm", doc="The crank's speed.", instead="max_rpm, idle_rpm, max_power_rpm"
    )
    throttle: float = output(
        0.0,
        doc="Throttle opening, 0 to 1, after aids and gear changes.",
        instead="Controls.throttle",
    )
    torque: float = output(
        0.0,
        unit="N·m",
        doc="Torque at the crank, with boost and nitrous.",
        instead="max_torque, torque_curve",
    )
    power: float = output(
        0.0, unit="W", doc="Power at the crank: torque × speed.", instead="max_power"
    )
    full_torque: float = state()  # What full throttle would give now.
    dof: int = state(local=True)
    row_handle: int = state(local=True)

    added_torque: float = scratch(
        0.0, unit="N·m", doc="Torque added before boost multiplies it.", instead="AddOn.torque"
    )
    boost: float = scratch(
        0.0,
        unit="Pa",
        doc="Boost pressure. Each psi adds 7 % to the torque.",
        instead="Turbo.max_boost, Supercharger.max_boost",
    )
    injected_torque: float = scratch(
        0.0, unit="N·m", doc="Torque added after boost.", instead="Nitrous.torque"
    )
    # The share of the crank's torque that the gearbox passes on: over 1 when the wheels drive it.
    # The solver's crank has its inertia and its torques × this, so one plain row is a lossy gear.
    transmitted: float = scratch(1.0)
    floor_rpm: float = scratch(
        0.0, unit="rpm", doc="A higher idle, to match revs.", instead="idle_rpm"
    )
    ceiling_rpm: float = scratch(
        1e9, unit="rpm", doc="A lower rev limit, to stop wheelspin.", instead="max_rpm"
    )

    @classmethod
    def _implied(cls, displaced: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
        """What a displaced curve or file implies: the range of revs, and the peaks."""
        old = {name: cls.fields[name].parse(raw) for name, raw in displaced.items()}
        file = old.get("torque_file")
        curve = file.curve if file else old.get("torque_curve")
        if curve is None or "torque_file" in given:
            return {}
        idle, limit = revs_of(curve, file.rpm_limit if file else 0.0)
        if "torque_curve" in given:
            return {"max_rpm": limit} if file and file.rpm_limit else {}
        revs = {n: cls.fields[n].parse(raw) for n, raw in given.items() if n.endswith("_rpm")}
        low, high = revs.get("idle_rpm", idle), revs.get("max_rpm", limit)
        grid = np.union1d(np.clip(curve.xs, low, high), np.linspace(low, high, 100))
        torque = np.interp(grid, curve.xs, curve.ys)
        power = torque * grid * RPM
        implied = {"max_power": power.max()}
        # Given revs have the last word: each bound holds only while they lie within it.
        if max(revs.values(), default=0.0) <= limit:
            implied["max_rpm"] = limit
        if 0.9 * min([limit, *revs.values()]) > idle:
            implied["idle_rpm"] = idle
        if not given.keys().isdisjoint(_FIGURES):
            if "max_power" not in given:
                implied["max_torque"] = torque.max()
            if max(revs.values(), default=0.0) < (peak := grid[power.argmax()]):
                implied["max_power_rpm"] = peak
        return {name: float(value) for name, value in implied.items()}

    def inertia_now(self) -> float:
        """The crank's moment of inertia at the present revs."""
        share = min(max((self.rpm - self.idle_rpm) / (self.max_rpm - self.idle_rpm), 0.0), 1.0)
        return self.inertia + (self.inertia_at_limit - self.inertia) * share


class AddOn(Component):
    """An intake, an exhaust or a camshaft. Put each on a child of its own."""

    torque: float = param(15.0, unit="N·m", doc="Torque added to the engine's, before boost.")
    curve: Curve = param([[0, 1]], doc="The torque's multiplier, over revs / the rev limit.")
