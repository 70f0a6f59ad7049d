"""The round section of a tire that leans."""

from jounce.components.wheels.wheel import Wheel
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import param, state
from jounce.engine.math import UP, Vec3


class RoundTire(Component):
    """Gives a tire a round section, as a motorcycle's has: its contact moves over as it leans."""

    requires = (Wheel,)

    crown_radius: float = param(
        0.08,
        unit="m",
        above=0,
        doc="The radius of the tread, seen from ahead.",
        otherwise="half the wheel's width",
    )
    twist: float = param(
        0.03,
        unit="m",
        at_least=0,
        doc="The torque that turns it toward its lean as it rolls, over load × sin(camber).",
        otherwise="a third of the crown radius",
    )
    normal: Vec3 = state(UP)  # The ground's in the last step, in the world's axes.
    true_offset: Vec3 = state(local=True)  # `Wheel.path_offset`, while the step has shifted that.
