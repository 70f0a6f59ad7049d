"""Actuators: a motor on a joint's main axis, worked by a control or sent to a target."""

from __future__ import annotations

import math

from jounce.components import Actuator, Body, Controls, Demand, Hinge, Input, Joint, Rope, Slider
from jounce.components.chassis.controls import level_of
from jounce.engine.ecs.system import Lookup, Parent, Phase, system
from jounce.engine.errors import ContentError, MissingPart
from jounce.engine.math import clamp, toward

LONGEST_STOP = 2.0  # s. After a stall, a motor is still trusted to stop from top speed in this.


@system(Phase.SETUP)
def check_actuator(
    actuator: Actuator, hinge: Hinge | None, slider: Slider | None, rope: Rope | None
) -> None:
    """Check that an actuator has a joint to drive, and the rating that suits it."""
    joint = hinge or slider or rope
    if joint is None:
        raise MissingPart(
            "an `Actuator` needs a `Hinge`, a `Slider` or a `Rope` beside it", actuator
        )
    rating, other = ("torque", "force") if hinge else ("force", "torque")
    if not actuator.given(rating):
        problem = f"beside a `{type(joint).__name__}`, an `Actuator` needs a `{rating}`"
        raise ContentError(problem, actuator, other if actuator.given(other) else "")


@system(Phase.PLACE)
def hold_as_placed(actuator: Actuator, joint: Joint) -> None:
    """Start an actuator from where its joint has been placed. One with an `input` holds there."""
    if (
        actuator.input != Input.NONE
        and actuator.target == actuator.setpoint
        and not actuator.is_sent
    ):
        actuator.target = joint.position
    actuator.setpoint = joint.position


@system(Phase.CONTROL)
def drive_actuator(
    actuator: Actuator,
    joint: Joint,
    controls: Parent[Controls] | None,
    demand: Parent[Demand] | None,
    bodies: Lookup[Body],
    dt: float,
) -> None:
    """Set a joint's motor: to run at `speed` × the input, or else to go to `target` and hold.

    The motor's force is up to the rating, and a winch only pulls. In a wreck, no input works.
    """
    if joint.parted or joint.body not in bodies:
        return
    is_winch, stride = joint.length > 0.0, actuator.speed * dt
    axis, at = joint.axis(joint.main_axis), joint.position
    low, high = axis.low, joint.length if is_winch else axis.high
    level = 0.0
    if controls is not None and (demand is None or demand.powered):
        level = level_of(actuator.input, controls, demand)
    if actuator.ramp_time > 0.0:
        is_slowing = (level - actuator.level) * actuator.level < 0.0
        level = toward(
            actuator.level, level, (3.0 if is_slowing else 1.0) * dt / actuator.ramp_time
        )
    is_sent = actuator.is_sent or actuator.target != actuator.setpoint
    actuator.is_sent = is_sent = actuator.input == Input.NONE or (is_sent and level == 0.0)
    # The setpoint keeps up with the joint, so that no stall or overload is made up for in a rush.
    # While it holds, it has a stride's play: otherwise the solver's errors would add up to creep.
    play = 0.0 if is_sent or level != 0.0 or actuator.level != 0.0 else stride
    setpoint = clamp(actuator.setpoint, low if is_winch else at - play, at + play)
    if is_sent:
        target = clamp(actuator.target, low, high)
        speed = _approach_speed(actuator, joint, abs(target - setpoint), dt)
        setpoint = toward(setpoint, target, speed * dt)
    else:
        actuator.target = setpoint = clamp(setpoint + level * stride, low, high)
    if level != 0.0 or abs(setpoint - actuator.setpoint) > 1e-9:
        bodies[joint.body].wake()
    rating = max(actuator.force, actuator.torque)
    joint.motor_low, joint.motor_high = 0.0 if is_winch else -rating, rating
    joint.motor_speed = actuator.asked = (setpoint - at) / dt
    actuator.setpoint, actuator.level, actuator.last_speed = setpoint, level, joint.speed


def _approach_speed(actuator: Actuator, joint: Joint, distance: float, dt: float) -> float:
    """The speed from which a motor can still stop at its target: v² < 2·a·distance.

    Its load is not known, so a is the acceleration that it managed when it last fell short.
    """
    is_slack = joint.length > 0.0 and actuator.asked < joint.speed
    if abs(actuator.asked - joint.speed) > 0.05 * actuator.speed and not is_slack:
        managed = abs(joint.speed - actuator.last_speed) / dt
        actuator.acceleration = max(managed, actuator.speed / LONGEST_STOP)
    elif distance < 1e-9:
        actuator.acceleration = 0.0
    if actuator.acceleration == 0.0:
        return actuator.speed
    return min(math.sqrt(1.5 * actuator.acceleration * distance), actuator.speed)
