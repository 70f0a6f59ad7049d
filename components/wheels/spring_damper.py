"""The leverage and the curves of a wheel's spring and damper."""

from jounce.components.wheels.wheel import Wheel
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.curve import Curve
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.records.fields import derived, param


class SpringDamper(Component):
    """Gives a wheel's spring and damper a motion ratio, and curves in place of their rates.

    The rates in `Suspension` are then the spring's and the damper's own. At the wheel, each counts
    by the square of its ratio.
    """

    requires = (Wheel,)

    motion_ratio: float = param(
        1.0, at_least=0.05, at_most=20, doc="The spring's compression over the wheel's travel."
    )
    damper_ratio: float = param(
        1.0,
        at_least=0.05,
        at_most=20,
        doc="The damper's compression over the wheel's travel.",
        otherwise="`motion_ratio`",
    )
    ratio_curve: Curve = param(
        ((0.0, 1.0),),
        unit=("m", ""),
        at_least=0.05,
        at_most=20,
        doc="Multiplies both ratios, over the wheel's travel.",
        otherwise="1 throughout",
    )
    spring_curve: Curve = param(
        ((0.0, 0.0), (0.1, 3500.0)),
        unit=("m", "N"),
        doc="The force that the spring gains, over its compression from rest. It goes on straight "
        "beyond its ends.",
        otherwise="a line of `Suspension.stiffness`",
    )
    damper_curve: Curve = param(
        ((0.0, 0.0), (1.0, 3000.0)),
        unit=("m/s", "N"),
        doc="The damper's force over its speed, both positive in bump. If one way is left out, it "
        "mirrors the other.",
        otherwise="lines of the damping rates in `Suspension`",
    )

    wheel_rate: float = derived(
        35000.0, unit="N/m", doc="The spring's rate at the wheel, at rest.", instead="motion_ratio"
    )
    wheel_damping: float = derived(
        3000.0,
        unit="N·s/m",
        doc="The damper's rate at the wheel, at rest: the mean of bump and rebound.",
        instead="damper_ratio",
    )
    spring_law: Curve = derived(unit=("m", "N"))  # Each curve, completed to pass through 0.
    damper_law: Curve = derived(unit=("m/s", "N"))
    partner: Entity = derived()  # On a solid axle, the other wheel,
    partner_share: float = derived()  # and the share of the spring's travel that is that wheel's.

    def ratios_at(self, travel: float) -> tuple[float, float]:
        """The spring's motion ratio and the damper's, at a travel of the wheel."""
        factor = self.ratio_curve.at(travel)
        return self.motion_ratio * factor, self.damper_ratio * factor
