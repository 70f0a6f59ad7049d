"""Skid steering."""

from jounce.components.powertrain.drivetrain import Drivetrain
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import derived, output, param, state
from jounce.engine.math import clamp


class SkidSteer(Component):
    """Steers by running the driven wheels or tracks of one side faster than the other's.

    Its power comes from the engine, or else from the electric motors' supply.
    """

    requires = (Drivetrain,)

    turn_rate: float = param(
        "45 deg/s",
        unit="rad/s",
        above=0,
        doc="The rate of turn that full steer asks for.",
        otherwise="0.3·√(g / half the gauge), which is 47°/s for a tank",
    )
    cornering: float = param(
        5.0,
        unit="m/s²",
        above=0,
        doc="The most sideways acceleration that it asks for, which lowers the rate at speed.",
        otherwise="50 % of what would slide or tip it",
    )
    min_radius: float = param(
        0.0,
        unit="m",
        at_least=0,
        doc="The tightest turn that it asks for. With 0, it turns on the spot.",
    )
    force: float = param(
        1e5,
        unit="N",
        above=0,
        doc="The greatest difference in pull between the two sides.",
        otherwise="1.5 times what slides all the driven wheels",
    )
    max_power: float = param(
        1e5,
        unit="W",
        above=0,
        doc="The most power that it takes.",
        otherwise="80 % of the engine's, or else of the motors'",
    )

    # For each wheel of the drivetrain: 1 on the right, −1 on the left, and 0 if it is not geared.
    sides: tuple[float, ...] = derived(())
    arm: float = derived(1.0, unit="m")  # Half the sides' difference in speed, for each rad/s.
    has_chains: bool = derived()  # No belts keep each side's wheels at one speed, so it does.

    wanted_rate: float = output(
        0.0, unit="rad/s", doc="The rate of turn that it asks for now.", instead="turn_rate"
    )
    power: float = output(0.0, unit="W", doc="The power that it takes.", instead="max_power")
    electric_power: float = state()  # `power`, if there is no engine to give it.
    is_revving: bool = state()  # It has raised the revs above those of the gearbox.
    row_handle: int = state(local=True)
    hold_handle: int = state(local=True)
    is_pivoting: bool = state()  # It is turning on the spot.

    def rate_for(self, steer: float, speed: float) -> float:
        """The rate of turn, in rad/s, that a steer asks for at a forward speed.

        With a `min_radius`, steer sets the curvature, as it does for steered wheels.
        """
        most = min(self.turn_rate, self.cornering / max(abs(speed), 1e-9))
        if self.min_radius == 0.0:
            return steer * most
        return clamp(steer * speed / self.min_radius, -most, most)
