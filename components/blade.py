"""A propeller's thrust and torque, by blade element momentum theory with one element."""

import math
from typing import NamedTuple

from jounce.components.foils import Propeller
from jounce.engine.math import clamp

ELEMENT = 0.7  # Of the radius: where the element is.
WORKING_AREA = 2 / 3  # Of the blades. With this share, the element gives what whole blades do.
LIFT_SLOPE = 5.7  # 1/rad
MAX_LIFT = 1.1
PROFILE_DRAG = 0.015
ITERATIONS = 6


class BladeLoad(NamedTuple):
    """What the fluid does to a propeller, and bounds on how steeply that changes."""

    thrust: float  # N
    torque: float  # N·m, against a positive spin.
    thrust_rate: float  # N for each m/s of advance.
    torque_rate: float  # N·m for each rad/s of spin.


def blade_load(
    propeller: Propeller, density: float, spin: float, advance: float, across: float = 0.0
) -> BladeLoad:
    """The load at a spin, and at speeds along and across the shaft, whatever their signs.

    The induced velocity w is that at which the blades' thrust is the momentum's, 2ρ·A·w·|v + w|.
    """
    radius, lead = ELEMENT * propeller.diameter / 2, propeller.pitch / math.tau
    helix, circling = math.sqrt(radius * radius + lead * lead), spin * radius
    sine, cosine, blades = lead / helix, radius / helix, 0.5 * WORKING_AREA * propeller.solidity
    # The Illinois method. Over ρ·A, thrust − momentum changes sign between w = 0 and this bound.
    low, at_low = 0.0, blades * _element(sine, cosine, circling, advance)[0]
    high = at_high = math.copysign(math.sqrt(abs(at_low)) + abs(advance), at_low)
    for index in range(ITERATIONS + 1):
        induced = high if index == 0 else high - at_high * (high - low) / (at_high - at_low)
        through = advance + induced
        # The last term keeps the momentum rising with w where the disc meets its own wake.
        flow = math.sqrt(through * through + across * across + max(-advance * induced, 0.0))
        excess = blades * _element(sine, cosine, circling, through)[0] - 2.0 * induced * flow
        if index > 0:
            low, at_low = (high, at_high) if excess * at_high < 0.0 else (low, at_low / 2)
        high, at_high = induced, excess
        if at_high == at_low:
            break
    through = advance + high
    thrust, drag = _element(sine, cosine, circling, through)
    scale = density * blades * math.pi / 4 * propeller.diameter * propeller.diameter
    speed = max(math.sqrt(circling * circling + through * through), 1e-9)
    steepest = scale * speed * LIFT_SLOPE
    turning = steepest * sine * sine + scale * 2.0 * abs(drag) / speed
    return BladeLoad(scale * thrust, scale * drag * radius, steepest, turning * radius * radius)


def _element(sine: float, cosine: float, circling: float, through: float) -> tuple[float, float]:
    """Speed² × the coefficients of force, along the shaft and against the turning.

    CL = slope × sin α·cos α up to the stall, and CD = CD₀ + sin² α × how far it has stalled.
    """
    squared = max(circling * circling + through * through, 1e-30)
    along, normal = circling * cosine + through * sine, circling * sine - through * cosine
    attached = LIFT_SLOPE * normal * along / squared
    lift, stalled = clamp(attached, -MAX_LIFT, MAX_LIFT), normal * normal / squared
    drag = PROFILE_DRAG + stalled * min(0.4 + 6.0 * stalled, 1.2)
    speed = math.sqrt(squared)
    return speed * (lift * circling - drag * through), speed * (lift * through + drag * circling)
