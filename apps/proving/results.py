"""The figures that a test drive gives, and the curves behind them."""

import math
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from jounce.apps.proving.trace import Array

_MAX_POINTS = 300


class Figure(NamedTuple):
    """One measured quantity: its key in files, and how it is shown and ranked."""

    key: str
    label: str
    unit: str
    decimals: int
    better: int = 0  # +1 if more is, −1 if less is.

    def best(self, values: list[float | None]) -> float | None:
        """The best of some values; None if they are all the same, or if neither way is better."""
        known = {value for value in values if value is not None}
        return max(known, key=lambda v: v * self.better) if self.better and len(known) > 1 else None

    def text(self, value: float | None) -> str:
        """A value to this figure's decimals, or a dash for none."""
        return "–" if value is None else f"{value:z.{self.decimals}f}"


SECTIONS = {
    "Acceleration": [
        Figure("zero_to_50_s", "0–50 km/h", "s", 2, -1),
        Figure("zero_to_100_s", "0–100 km/h", "s", 2, -1),
        Figure("quarter_mile_s", "Quarter mile", "s", 2, -1),
        Figure("quarter_mile_kmh", "Speed at its end", "km/h", 0, 1),
        Figure("top_speed_kmh", "Top speed", "km/h", 1, 1),
        Figure("steepest_hill_deg", "Steepest hill", "°", 1, 1),
    ],
    "Braking": [
        Figure("braking_from_50_m", "50–0 km/h", "m", 1, -1),
        Figure("braking_from_100_m", "100–0 km/h", "m", 1, -1),
        Figure("panic_stop_from_100_m", "100–0 km/h, full pedal", "m", 1, -1),
    ],
    "Handling": [
        Figure("skid_pad_g", "Skid-pad grip", "g", 2, 1),
        Figure("skid_pad_radius_m", "Its radius", "m", 0),
        Figure("understeer_deg_per_g", "Understeer gradient", "°/g", 2),
        Figure("step_steer_kmh", "Step steer, at", "km/h", 0),
        Figure("yaw_response_s", "Yaw response time", "s", 3, -1),
        Figure("yaw_overshoot_pct", "Yaw overshoot", "%", 1, -1),
        Figure("lane_change_kmh", "Lane change", "km/h", 0, 1),
        Figure("turning_circle_m", "Turning circle", "m", 1, -1),
    ],
    "Leaning": [
        Figure("lean_deg", "Lean at full steer", "°", 1, 1),
        Figure("lean_g", "Its lateral acceleration", "g", 2, 1),
        Figure("lean_over_s", "From side to side", "s", 2, -1),
        Figure("weave_speed_kmh", "Balances by itself from", "km/h", 1, -1),
        Figure("capsize_speed_kmh", "Up to", "km/h", 1, 1),
    ],
    "Ride": [
        Figure("ride_frequency_hz", "Ride frequency", "Hz", 2),
        Figure("front_ride_frequency_hz", "At the front", "Hz", 2),
        Figure("rear_ride_frequency_hz", "At the rear", "Hz", 2),
        Figure("ride_damping_pct", "Damping, of critical", "%", 0),
    ],
    "Lifting and towing": [
        Figure("lift_height_m", "Lift height", "m", 2, 1),
        Figure("lift_speed_m_per_s", "Lift speed", "m/s", 2, 1),
        Figure("greatest_load_kg", "Greatest load", "kg", 0, 1),
        Figure("towing_zero_to_50_s", "0–50 km/h, with a trailer", "s", 2, -1),
        Figure("towing_braking_from_50_m", "50–0 km/h, with a trailer", "m", 1, -1),
        Figure("off_tracking_m", "Off-tracking", "m", 2, -1),
        Figure("off_tracking_radius_m", "Its radius", "m", 1),
    ],
    "Obstacles": [
        Figure("trench_m", "Widest trench", "m", 2, 1),
        Figure("step_m", "Highest step", "m", 2, 1),
    ],
    "Afloat": [
        Figure("draft_m", "Draft", "m", 2),
        Figure("water_speed_kmh", "Top speed on water", "km/h", 1, 1),
        Figure("running_trim_deg", "Trim at that speed", "°", 1),
        Figure("water_turning_circle_m", "Turning circle on water", "m", 0, -1),
        Figure("turning_lean_deg", "Lean into that turn", "°", 1),
    ],
    "Turning round": [
        Figure("turn_rate_deg_per_s", "Turn rate", "°/s", 0, 1),
        Figure("about_turn_s", "About-turn", "s", 2, -1),
        Figure("about_turn_from_50_m", "Room to turn back from 50 km/h", "m", 1, -1),
    ],
    "Hovering and flying": [
        Figure("hover_height_m", "Hover height", "m", 2),
        Figure("flight_speed_kmh", "Level flight", "km/h", 1, 1),
        Figure("strafe_speed_kmh", "Sideways flight", "km/h", 1, 1),
        Figure("climb_rate_m_per_s", "Climb rate", "m/s", 1, 1),
        Figure("hover_drift_m", "Drift in 30 s, hands off", "m", 2, -1),
        Figure("take_off_m", "Take-off roll", "m", 0, -1),
        Figure("stall_speed_kmh", "Stall speed", "km/h", 1, -1),
        Figure("glide_ratio", "Best glide", ": 1", 1, 1),
        Figure("glide_speed_kmh", "Its speed", "km/h", 0),
        Figure("trim_speed_kmh", "Speed, hands off", "km/h", 0),
        Figure("phugoid_s", "Phugoid period", "s", 1),
    ],
}
FIGURES = {figure.key: figure for figures in SECTIONS.values() for figure in figures}
KEYS = list(FIGURES)


@dataclass
class Results:
    """One vehicle's test drive. A figure stays None where its test does not apply."""

    name: str
    figures: dict[str, float | None] = field(default_factory=lambda: dict.fromkeys(KEYS))
    notes: list[str] = field(default_factory=list)
    curves: dict[str, tuple[Array, Array]] = field(default_factory=dict)
    width: float = 0.0  # m, from which the lane change's cones are set.
    outlines: list[Array] = field(default_factory=list)  # Its corners, on the way through them.

    def record(self, **figures: float | None) -> None:
        """Keep figures by key, to five digits. One that is not finite becomes None."""
        for key, value in figures.items():
            assert key in self.figures, key
            known = value is not None and math.isfinite(value)
            self.figures[key] = float(f"{value:z.5g}") if known else None

    def row(self, vehicle: str) -> dict[str, Any]:
        """The results as a JSON object or a CSV row. `vehicle` is the name that was asked for."""
        return {"vehicle": vehicle, "name": self.name, **self.figures, "notes": self.notes}

    def plot(self, name: str, xs: Array, ys: Array) -> None:
        """Keep a curve for the report, thinned to a few hundred points."""
        kept = np.unique(np.linspace(0, len(xs) - 1, _MAX_POINTS).round().astype(int))
        self.curves[name] = xs[kept], ys[kept]


def applicable(rows: list[dict[str, Any]]) -> dict[str, list[Figure]]:
    """The sections, with only those figures that some vehicle has."""
    sections = {
        title: [f for f in figures if any(row[f.key] is not None for row in rows)]
        for title, figures in SECTIONS.items()
    }
    return {title: figures for title, figures in sections.items() if figures}
