"""The hitch, by which one vehicle tows another, and the two halves of a fifth wheel."""

from jounce.components.joints import swing_param
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.records.fields import output, param, state
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.math import Vec3
from jounce.engine.physics.joints.six_axis import FREE
from jounce.engine.physics.solver.joint_rows import BALL_ROWS


class Hitch(Component):
    """Half of a ball joint, at its entity's position. `world.couple` joins two of them.

    Of the two halves' limits and `break_force`, the smaller holds.
    """

    requires = (Mount,)
    keeps_state_on_respawn = True  # Being placed elsewhere uncouples it.

    reach: float = param(
        1.5,
        unit="m",
        above=0,
        doc="The distance from which it can be coupled; it then draws the other in.",
    )
    stand: float = param(
        0.0,
        unit="m",
        at_least=0,
        doc="The height of a leg that holds it up while it is uncoupled.",
    )
    max_roll: float = swing_param("The greatest roll of the trailer")
    max_pitch: float = swing_param("The greatest pitch of the trailer")
    max_yaw: float = swing_param("The greatest yaw of the trailer")
    break_force: float = param(
        0.0, unit="N", at_least=0, doc="The force at which it uncouples. With 0, it never does."
    )
    partner: Entity = state(doc="The hitch that it is coupled to.")
    towed: bool = output(
        False,
        doc="Whether this is the trailer's half. A trailer brakes with what tows it.",
        instead="stand",
    )
    force: Vec3 = output(unit="N", doc="The force on the trailer's half, in the world's axes.")
    max_angles: Vec3 = state((FREE, FREE, FREE), local=True)  # Of the two halves together.
    row_handle: int = state(local=True)
    row_mask: int = state(BALL_ROWS, local=True)
    stand_handle: int = state(local=True)


class FifthWheel(Component):
    """Makes a `Hitch` a tractor's coupling plate, on which a trailer yaws and pitches.

    Unless they are given, the hitch's `max_roll` is then 1°, and its `max_pitch` 15°.
    """

    requires = (Hitch,)


class Kingpin(Component):
    """Makes a `Hitch` a semitrailer's: it bears a share of the weight, or else two legs do.

    Unless they are given, the hitch's limits are then a `FifthWheel`'s, and its `stand` is its
    height above the road.
    """

    requires = (Hitch,)

    leg_setback: float = param(
        2.3,
        unit="m",
        doc="How far behind the kingpin its legs stand.",
        otherwise="45 % of the way to the centre of mass",
    )
    leg_track: float = param(
        1.4,
        unit="m",
        at_least=0,
        doc="The distance between its legs.",
        otherwise="60 % of its body's width",
    )
    foot_friction: float = param(
        0.6, at_least=0, at_most=10, doc="The friction of its legs' feet on the ground."
    )
    left_handle: int = state(local=True)
    right_handle: int = state(local=True)

    def leg(self, side: float) -> Vec3:
        """The top of a leg, from the kingpin. `side` is 1 for the left, and −1 for the right."""
        return Vec3(-self.leg_setback, side * self.leg_track / 2, 0.0)
