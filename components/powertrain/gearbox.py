"""The clutch and the gearbox."""

import math
from collections.abc import Mapping
from typing import Any

from jounce.components.powertrain.drivetrain import Drivetrain
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import accepts, derived, param, state


class Clutch(Component):
    """An automatic clutch. It closes evenly as the revs rise."""

    _beside = "Engine"

    disengage_rpm: float = param(
        1150.0,
        unit="rpm",
        above=0,
        doc="The revs below which the clutch is open.",
        otherwise="5 % of the way from idle to the limit",
    )
    engage_rpm: float = param(
        2200.0,
        unit="rpm",
        above=0,
        doc="The revs above which the clutch is closed.",
        otherwise="25 % of the way from idle to the limit",
    )
    strength: float = param(1.25, above=0, doc="The torque that it holds, over the engine's peak.")

    locks_converter: bool = derived()  # A `TorqueConverter` works it, and writes its row.


class Gearbox(Component):
    """A gearbox, which changes gear by itself or by `Controls.shift`."""

    requires = (Clutch, Drivetrain)
    alternatives = (("ratios",), ("first_ratio", "ratio_rate", "gears"))
    _to_disable = "for a single gear, write `Gearbox: {gears: 1}`"

    ratios: tuple[float, ...] = param(
        (-3.5, 0, 3.5, 2.1, 1.45, 1.1, 0.85),
        doc="The ratios: reverse gears (negative), one 0, then first to top.",
        otherwise="first × e^(rate × index)",
    )
    first_ratio: float = param(
        3.5, at_least=0.01, doc="First gear's ratio, and reverse's, in place of `ratios`."
    )
    ratio_rate: float = param(
        -0.33,
        at_least=-3,
        at_most=-0.001,
        doc="Each gear's ratio is the last one's × e to this power.",
    )
    gears: int = param(5, at_least=1, at_most=32, doc="The number of forward gears.")
    final_drive: float = param(
        3.7,
        at_least=0.01,
        doc="Final drive ratio, which multiplies every ratio.",
        otherwise="what suits the power and drag",
    )
    shift_time: float = param(
        0.25, unit="s", at_least=0, doc="The time that a change takes, with no drive."
    )
    automatic: bool = param(True, doc="Whether it changes gear by itself.")
    upshift: float = param(
        0.92, above=0, at_most=1, doc="The share of the rev limit at which it changes up."
    )
    downshift: float = param(
        0.7,
        above=0,
        at_most=1,
        doc="The share of the rev limit at which a change down lands.",
        otherwise="¾ of `upshift`",
    )
    efficiency: float = param(
        1.0,
        at_least=0.1,
        at_most=1,
        doc="The share of power that passes between the clutch and the wheels, either way.",
    )

    neutral: int = derived(1, doc="The index of 0 in `ratios`.", instead="ratios")
    refused: bool = derived()  # Set-up has refused its `ratios`, so it passes on no torque.
    is_stepless: bool = derived()  # A `CVT` varies its first gear, which is then its only one.
    gear: int = state(1, doc="The gear: negative is reverse, 0 neutral.")
    shifting: float = state(
        0.0, unit="s", doc="Time left of the change under way.", instead="shift_time"
    )
    variator: float = state(1.0)  # What a `CVT` multiplies first gear's ratio by.
    withheld: float = state()  # The `Demand.drive` that the change under way has cut.
    was_reversing: bool = state()
    was_neutral: bool = state()
    upshift_speed: float = state(1e9)  # The road speed that its last change up left it with.

    @classmethod
    def _implied(cls, displaced: Mapping[str, Any], given: Mapping[str, Any]) -> dict[str, Any]:
        """What displaced `ratios` imply: the number of gears, the first, and their mean rate."""
        ratios = cls.fields["ratios"].parse(displaced.get("ratios", ()))
        if not (forward := [each for each in ratios if each > 0]):
            return {}
        implied = {"first_ratio": forward[0], "gears": len(forward)}
        if forward[-1] < forward[0]:
            rate = math.log(forward[-1] / forward[0]) / (len(forward) - 1)
            implied["ratio_rate"] = min(max(rate, -3.0), -0.001)
        return implied

    @accepts("gear", expected="a gear that is in `ratios`, counted from neutral")
    def has_gear(self, gear: int) -> bool:
        """Whether `ratios` has a gear, counted from neutral."""
        reverse = 0
        for ratio in self.ratios:
            reverse += ratio < 0.0
        return -reverse <= gear < len(self.ratios) - reverse

    def top_gear(self) -> int:
        """The number of the highest forward gear."""
        return len(self.ratios) - 1 - self.neutral

    def ratio(self, gear: int) -> float:
        """Engine turns for each turn of the wheels, in a gear."""
        return 0.0 if self.refused else self.ratios[self.neutral + gear] * self.final_drive

    def engaged_ratio(self) -> float:
        """Engine turns for each turn of the wheels, now."""
        return self.ratio(self.gear) * (self.variator if self.gear > 0 else 1.0)


def drive_direction(drivetrain: Drivetrain, gearbox: Gearbox | None) -> float:
    """Which way the throttle drives: 1 is forward, and −1 back."""
    backward = drivetrain.reversing if gearbox is None else gearbox.gear < 0
    return -1.0 if backward else 1.0
