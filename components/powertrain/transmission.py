"""What may be added to a gearbox: a torque converter, and a continuously variable ratio."""

from jounce.components.powertrain.engine import Engine
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import derived, output, param, state


class TorqueConverter(Component):
    """A fluid coupling that multiplies torque as it slips. The `Clutch` then only locks it up."""

    requires = (Engine,)

    stall_rpm: float = param(
        2200.0,
        unit="rpm",
        above=0,
        doc="The revs at full throttle, with the wheels held.",
        otherwise="25 % of the way from idle to the limit",
    )
    torque_ratio: float = param(
        2.0, at_least=1, at_most=3, doc="Torque out over torque in, with the wheels held."
    )
    lock_up: bool = param(True, doc="Whether it locks once the turbine has passed `stall_rpm`.")

    stall_factor: float = derived(0.004)  # The pump's torque over its speed², at stall.
    speed_ratio: float = output(
        0.0, doc="The turbine's speed over the pump's: 0 at stall.", instead="torque_ratio"
    )
    lock: float = state(0.0, doc="How far the lock-up clutch has closed, 0 to 1.")


class CVT(Component):
    """Makes a `Gearbox` continuously variable, from its first gear's ratio to its top one's."""

    requires = (Engine,)

    cruise_rpm: float = param(
        2400.0,
        unit="rpm",
        above=0,
        doc="The revs that it holds with the throttle shut.",
        otherwise="10 % above where the clutch has closed",
    )
    power_rpm: float = param(
        5900.0,
        unit="rpm",
        above=0,
        doc="The revs that it holds at full throttle.",
        otherwise="those of peak power, up to `Gearbox.upshift`",
    )
    response_time: float = param(
        0.4, unit="s", above=0, doc="The time constant with which the revs follow the throttle."
    )

    ratio: float = output(
        0.0, doc="The present ratio, before the final drive.", instead="Gearbox.ratios"
    )
    wanted_rpm: float = state()
