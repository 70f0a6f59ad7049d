"""A tire's law, where it is not the simple one that `Tire` has."""

from jounce.components.wheels.tire_coefficients import TireCoefficients
from jounce.components.wheels.wheel import Wheel
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import derived, output, param, scratch


class TireLaw(Component):
    """Gives a tire another law: a system in `FORCES` reads its slip here, and writes its forces.

    The component of such a law `requires` this one. The forces are those of steady rolling on
    asphalt. The tread's lag, the standstill and the surface are added alike to every law. In a
    step in which nothing writes a force or a slope, the `Tire`'s own law holds.
    """

    requires = (Wheel,)

    load: float = output(
        3500.0, unit="N", doc="Read: the load, and at least a tenth of that at rest."
    )
    speed: float = output(0.0, unit="m/s", doc="Read: the hub's speed along the wheel.")
    slip_ratio: float = output(0.0, doc="Read: positive in wheelspin, and −1 when locked.")
    side_slip: float = output(
        0.0, doc="Read: the tangent of the slip angle; positive sliding to the left."
    )
    camber: float = output(
        0.0, unit="rad", doc="Read: the lean from the ground's normal; positive is to the right."
    )

    force: float = scratch(0.0, unit="N", doc="Write: the force along the wheel.")
    side_force: float = scratch(0.0, unit="N", doc="Write: the force to the left.")
    aligning_torque: float = scratch(
        0.0, unit="N·m", doc="Write: the torque about the ground's normal; positive turns left."
    )
    slope: float = scratch(
        0.0, unit="N", doc="Write: how fast `force` rises with `slip_ratio` here. Err high."
    )
    side_slope: float = scratch(
        0.0, unit="N", doc="Write: how fast `side_force` falls with `side_slip` here. Err high."
    )
    grip: float = output(
        1.0, doc="Peak friction along the wheel, which holds at rest: `Tire.grip`, unless written."
    )
    side_grip: float = output(
        1.0, doc="Peak friction across the wheel: `Tire.side_grip`, unless written."
    )

    is_written: bool = scratch()
    drift: float = scratch()  # The law as `grip_road` takes it; see systems/wheels/tire_law.py.
    resistance: float = scratch()
    friction: float = scratch()
    side_drift: float = scratch()
    side_resistance: float = scratch()
    side_friction: float = scratch()


class MagicFormula(Component):
    """Takes a tire's forces from Pacejka's Magic Formula, with the coefficients of a `.tir` file.

    On the other side of the vehicle than the file's `TYRESIDE`, the tire is mirrored.
    """

    requires = (TireLaw,)

    file: TireCoefficients = param(doc="A tire property file: MF 5.2, PAC2002, MF 6.1 or MF 6.2.")
    pressure: float = param(
        0.0,
        unit="Pa",
        at_least=0,
        doc="Inflation pressure. It has no effect unless the file gives a nominal one.",
        otherwise="the file's",
    )
    grip_scale: float = param(
        1.0, above=0, at_most=10, doc="Multiplies the file's friction factors, LMUX and LMUY."
    )
    is_mirrored: bool = derived(
        False, doc="Whether it is on the other side than the file's.", instead="position"
    )
    most_slip: float = derived(1.5)  # The bounds of what was measured.
    most_side_slip: float = derived(14.0)
    most_camber: float = derived(1.5)
    most_load: float = derived(1e4)
