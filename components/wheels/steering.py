"""Steering geometry, the servo that follows it, and the column that a torque turns."""

from jounce.components.wheels.wheel import Wheel
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import derived, output, param, state


class Steering(Component):
    """Steers a wheel. All steered wheels aim at one centre, in line with the unsteered axles."""

    requires = (Wheel,)

    max_angle: float = param(
        "35 deg",
        unit="rad",
        at_least=-1.4,
        at_most=1.4,
        doc="Full lock of a wheel on the centre line; negative steers the other way.",
        otherwise="35° on the axle furthest from the turn's centre; negative behind that centre",
    )
    ackermann: float = param(
        1.0, at_least=-1, at_most=2, doc="Ackermann share: 1 aims at one centre; 0 is parallel."
    )
    half_lock_speed: float = param(
        0.0, unit="m/s", at_least=0, doc="The speed at which lock has halved; 0 keeps full lock."
    )
    trail: float = param(
        0.04,
        unit="m",
        doc="Mechanical trail, for `aligning_torque`. An `Alignment` or a linkage gives its own.",
        otherwise="12 % of the radius",
    )
    offset: float = derived(
        0.0,
        doc="The wheel's distance from the centre line, over that from the turn centre's line.",
        instead="ackermann",
    )
    lead: float = derived(0.0, unit="rad")  # The lock of the axle that it follows, if any.
    input: float = state(9.0)  # The share of lock that `aim` is for; 9 forces a new one.
    aim: float = output(0.0, unit="rad", doc="The steering angle wanted.", instead="max_angle")
    aligning_torque: float = output(
        0.0,
        unit="N·m",
        doc="The ground's torque about the steering axis; positive steers left.",
        instead="trail",
    )


class SteeringServo(Component):
    """Moves a steered wheel toward its aim at a limited rate, and with a limited torque."""

    requires = (Steering,)

    rate: float = param(
        "120 deg/s", unit="rad/s", above=0, doc="The fastest that the servo steers."
    )
    torque: float = param(
        600.0,
        unit="N·m",
        above=0,
        doc="The servo's greatest torque.",
        otherwise="four times what a sliding tire puts on it",
    )
    band: float = param(
        "0.5 deg", unit="rad", above=0, doc="The error at which the servo gives its full torque."
    )
    trail: float = param(
        0.04, unit="m", above=0, doc="The arm on which side force turns the wheel."
    )
    angle: float = state(0.0, unit="rad", doc="The angle that the servo has reached.")


class SteeringColumn(Component):
    """Steers a vehicle by torque: `Controls.steer` is a share of `max_torque`, and 0 lets go.

    The column joins all the steered wheels, and their aligning torques turn it back. Its angle and
    torques are those at the steering axis of the axle with the most lock.
    """

    _beside = "Chassis"

    max_torque: float = param(
        300.0,
        unit="N·m",
        at_least=0,
        doc="The driver's torque at full `steer`.",
        otherwise="what holds the tires at their grip",
    )
    inertia: float = param(
        2.5,
        unit="kg·m²",
        above=0,
        doc="Moment of inertia of the wheels, the rack and the hand wheel.",
        otherwise="the sum of the steered wheels' `inertia`",
    )
    damping: float = param(
        200.0,
        unit="N·m·s/rad",
        at_least=0,
        doc="Viscous friction. With too little, the wheels shimmy.",
        otherwise="70 % of critical",
    )
    lock: float = derived(0.6, unit="rad", doc="Its greatest angle.", instead="Steering.max_angle")
    angle: float = state(0.0, unit="rad", doc="The steering angle; positive is to the left.")
    rate: float = state(0.0, unit="rad/s", doc="How fast that grows.")
    aligning_torque: float = output(
        0.0,
        unit="N·m",
        doc="The wheels' torque on the column, as for force feedback; positive steers left.",
        instead="max_torque",
    )
