"""Works a vehicle's controls from the player's input, one step at a time."""

import math

from jounce.apps.input.bindings import Action
from jounce.apps.input.latch import Input
from jounce.components import Body, Controls, Steering, Tire, Wheel
from jounce.engine.math import GRAVITY, clamp, toward
from jounce.engine.world import World

# Seconds from nothing to full, as keys have nothing in between.
PEDAL_TIME = 0.2
STEER_TIME = 0.3
CENTRING_TIME = 0.12

CORNERING = 0.7  # The share of the tires' grip that full steering plans for.
SLIP_ANGLE = 0.055  # rad, at which the front tires work hard but still hold


class Driver:
    """Writes a control only when the player changes it, so code and autopilots can drive too."""

    def __init__(self, world: World, vehicle: int) -> None:
        self.vehicle = vehicle
        self._world = world
        body = world.get(vehicle, Body)
        self._start = body.origin(), body.orientation.heading()
        self._throttle = self._steer = 0.0
        self._written: dict[str, float] = {}

    def apply(self, given: Input) -> None:
        """Set the controls for the next step."""
        world, held, pressed = self._world, given.held, given.pressed
        self._ramp(held)
        steer = clamp(self._steer + given.steer, -1.0, 1.0)
        self._write(
            throttle=clamp(self._throttle + given.throttle, -1.0, 1.0),
            steer=steer and steer * usable_lock(world, self.vehicle, steer),
            handbrake=Action.HANDBRAKE in held,
            nitrous=Action.NITROUS in held,
            flip=Action.FLIP in held,
        )
        controls = world.get(self.vehicle, Controls)
        if shift := (Action.SHIFT_UP in pressed) - (Action.SHIFT_DOWN in pressed):
            controls.shift = shift
        if Action.LIGHTS in pressed:
            controls.lights = not controls.lights
        if Action.RESET in pressed:
            body = world.get(self.vehicle, Body)
            world.place(self.vehicle, body.origin()[:2], body.orientation.heading())
        if Action.RESTART in pressed:
            world.place(self.vehicle, *self._start)

    def let_go(self) -> None:
        """Take hands and feet off."""
        self._write(**dict.fromkeys(self._written, 0.0))

    def _ramp(self, held: frozenset[Action]) -> None:
        dt = self._world.dt
        pedal = (Action.FORWARD in held) - (Action.BACK in held)
        pushed = self._throttle if pedal * self._throttle > 0 else 0.0  # A foot lifts at once.
        self._throttle = toward(pushed, pedal, dt / PEDAL_TIME)
        wheel = (Action.LEFT in held) - (Action.RIGHT in held)
        time = STEER_TIME if wheel and wheel * self._steer >= 0 else CENTRING_TIME
        self._steer = toward(self._steer, wheel, dt / time)

    def _write(self, **values: float) -> None:
        controls = self._world.get(self.vehicle, Controls)
        for name, value in values.items():
            if value != self._written.get(name, 0.0):
                self._written[name] = value
                setattr(controls, name, value)


def usable_lock(world: World, vehicle: int, side: float) -> float:
    """The share of full lock that the tires can use at this speed, steering to one side."""
    body, steerings = world.get(vehicle, Body), world.children(vehicle, Steering)
    ahead, aside, _ = body.orientation.unrotate(body.velocity)
    steering = max(steerings, key=lambda each: abs(each.max_angle), default=None)
    if steering is None or not steering.max_angle or ahead < 1.0:
        return 1.0
    hubs = [wheel.hub.x for wheel in world.children(vehicle, Wheel)]
    grip = CORNERING * GRAVITY * world.get(steering.entity, Tire).side_grip
    # A steady turn has a = v²·tan(angle) / wheelbase. The angle counts from the direction of
    # travel, so lock eases off as the tail comes round, and there is more to catch a slide with.
    slide = math.atan2(aside, ahead) * math.copysign(1.0, side)
    angle = math.atan((max(hubs) - min(hubs)) * grip / ahead**2) + SLIP_ANGLE + slide
    angle = max(angle, -SLIP_ANGLE)  # Enough to steady a fast car, and too little to stop a drift.
    if steering.half_lock_speed:  # The vehicle takes this much off by itself.
        angle *= 1 + (ahead / steering.half_lock_speed) ** 2
    return clamp(angle / abs(steering.max_angle), -1.0, 1.0)
