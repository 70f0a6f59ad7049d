"""What the driver asks for."""

from enum import IntEnum

from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.records.fields import output, state
from jounce.engine.math import clamp


class Input(IntEnum):
    """The controls that a part's `input` can name, as that of a `Thruster` or an `Actuator`."""

    NONE = 0
    THROTTLE = 1
    STEER = 2
    STRAFE = 3
    RISE = 4
    BRAKE = 5
    HANDBRAKE = 6
    NITROUS = 7
    FIRE = 8
    FLY = 9
    AUX1 = 10
    AUX2 = 11
    PITCH = 12
    ROLL = 13


class Controls(Component):
    """The driver's input. A value stays until it is changed, and is clamped to its range."""

    keeps_state_on_respawn = True  # They are the driver's.

    throttle: float = state(0.0, doc="Throttle, −1 to 1. Negative brakes, and then reverses.")
    steer: float = state(0.0, doc="Steering, −1 to 1; positive is left.")
    strafe: float = state(0.0, doc="Sideways thrust, −1 to 1; positive is left.")
    rise: float = state(0.0, doc="Climb or jump, −1 to 1; positive is up.")
    brake: float = state(0.0, doc="Brake pedal, 0 to 1.")
    handbrake: bool = state(False, doc="The handbrake is pulled.")
    nitrous: bool = state(False, doc="The nitrous button is held.")
    flip: bool = state(False, doc="Asks to be turned upright.")
    lights: bool = state(False, doc="The headlights are on.")
    fire: bool = state(False, doc="The trigger is held.")
    fly: bool = state(False, doc="A copter's lift is on.")
    shift: int = state(0, doc="+1 or −1 changes gear, and is then set back to 0.")
    aux1: float = state(0.0, doc="A spare axis, −1 to 1, such as a crane's boom.")
    aux2: float = state(0.0, doc="A second spare axis, −1 to 1.")
    pitch: float = state(0.0, doc="The stick, fore and aft, −1 to 1; positive is nose up.")
    roll: float = state(0.0, doc="The stick, sideways, −1 to 1; positive is left wing down.")
    view_heading: float = state(
        0.0, unit="rad", doc="Where the driver looks, from world X.", instead="rotation"
    )
    view_pitch: float = state(
        0.0, unit="rad", doc="The pitch of the driver's view; negative is up."
    )

    def take_from(self, other: "Controls") -> None:
        """Copy all that a driver works from other controls. The trigger may be a gunner's."""
        self.throttle, self.steer, self.brake = other.throttle, other.steer, other.brake
        self.strafe, self.rise, self.fly = other.strafe, other.rise, other.fly
        self.aux1, self.aux2 = other.aux1, other.aux2
        self.pitch, self.roll = other.pitch, other.roll
        self.handbrake, self.nitrous, self.flip = other.handbrake, other.nitrous, other.flip
        self.view_heading, self.view_pitch = other.view_heading, other.view_pitch
        self.lights, self.shift = other.lights, other.shift


class Demand(Component):
    """This step's copy of `Controls`, kept in range. Driving aids edit this one."""

    throttle: float = output(0.0, doc="Throttle, −1 to 1.", instead="Controls.throttle")
    drive: float = output(
        0.0,
        doc="The share of power wanted, 0 to 1, whichever the direction.",
        instead="Controls.throttle",
    )
    steer: float = output(0.0, doc="Steering, −1 to 1; positive is left.", instead="Controls.steer")
    strafe: float = output(0.0, doc="Sideways thrust, −1 to 1.", instead="Controls.strafe")
    rise: float = output(0.0, doc="Climb or jump, −1 to 1.", instead="Controls.rise")
    brake: float = output(0.0, doc="Brake pedal, 0 to 1.", instead="Controls.brake")
    handbrake: bool = output(False, doc="The handbrake is pulled.", instead="Controls.handbrake")
    aux1: float = output(0.0, doc="A spare axis, −1 to 1.", instead="Controls.aux1")
    aux2: float = output(0.0, doc="A second spare axis, −1 to 1.", instead="Controls.aux2")
    pitch: float = output(0.0, doc="Nose up, −1 to 1.", instead="Controls.pitch")
    roll: float = output(0.0, doc="Left wing down, −1 to 1.", instead="Controls.roll")
    powered: bool = output(
        True, doc="Whether anything works: false in a wreck.", instead="Health.wrecked"
    )
    towed: bool = state()
    hitch: Entity = state()  # Its own, by which it was last towed.
    checksum: float = state()  # A sum over the last step's input, to tell when it changes.


def level_of(input: Input, controls: Controls, demand: Demand | None) -> float:
    """The level of a control: −1 to 1 for an axis, and 0 or 1 for a switch.

    It is as the aids have left it, where the `Controls` have a `Demand` beside them.
    """
    if demand is not None and demand.entity == controls.entity:
        level, brake = _shared_level(input, demand), demand.brake
    else:
        level, brake = _shared_level(input, controls), 1.0
    if input == Input.BRAKE:
        level = clamp(controls.brake, 0.0, brake)  # Not what holds a parked car.
    pressed = (
        (input == Input.NITROUS and controls.nitrous)
        or (input == Input.FIRE and controls.fire)
        or (input == Input.FLY and controls.fly)
    )
    return 1.0 if pressed else clamp(level, -1.0, 1.0) if level == level else 0.0


def _shared_level(input: Input, source: Controls | Demand) -> float:
    """The level of a control that both components have; 0 for any other."""
    if input == Input.THROTTLE:
        return source.throttle
    if input == Input.STEER:
        return source.steer
    if input == Input.STRAFE:
        return source.strafe
    if input == Input.RISE:
        return source.rise
    if input == Input.AUX1:
        return source.aux1
    if input == Input.AUX2:
        return source.aux2
    if input == Input.PITCH:
        return source.pitch
    if input == Input.ROLL:
        return source.roll
    return 1.0 if input == Input.HANDBRAKE and source.handbrake else 0.0
