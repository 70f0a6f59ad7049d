"""Turns keys into controls: a step's actions and gamepad axes become the player's `Controls`."""

import math

from jounce.apps.common.input.bindings import Action
from jounce.apps.common.input.buffer import GamepadAxes, StepInput
from jounce.apps.common.input.control_writer import ControlWriter
from jounce.apps.common.input.stick import StickMapper
from jounce.apps.common.player import Player
from jounce.components import (
    Body,
    Controls,
    Copter,
    Drift,
    Launcher,
    Pawn,
    Steering,
    Thruster,
    Tire,
    Wheel,
)
from jounce.engine.ecs.gravity import rated
from jounce.engine.math import Vec3, clamp, from_angles, toward, wrap
from jounce.world import World

# Seconds from nothing to full, as keys have nothing in between.
PEDAL_TIME = 0.2
STEER_TIME = 0.3
CENTRING_TIME = 0.12
LEVER_TIME = 1.2  # An aircraft's throttle, which stays where it is left.

CORNERING = 0.7  # The share of the tires' grip that full steering plans for.
SLIP_ANGLE = 0.055  # rad, at which the front tires work hard but still hold
DRIFT_SLOPE = 0.2  # The tangent of the sideslip beyond which a slide is meant.

AIM_RATE = 1.1  # rad/s, at which keys and sticks swing a gunner's view,
TILT_RATE = 0.5  # and at which they raise it.
TURRET_RATE, GUN_RATE = 0.7, 0.15  # rad/s, at which a driver swings a turret and raises its gun.
MAX_PITCH = 1.1  # rad, up or down.


class ControlMapper:
    """Maps input to a player's `Controls`, with ramps for keys and less lock at speed.

    It writes a control only when the player changes it, so code and autopilots can drive too.
    """

    def __init__(self, player: Player) -> None:
        self.by_mouse = False
        """The mouse turns the view, which frees the steering keys to sidestep."""
        self.player, self._world = player, player.world
        self._throttle = self._steer = 0.0
        self._bearing = self._elevation = 0.0  # Of a driver's aim, on the vehicle.
        self._stick = StickMapper(self._world)
        self.writer = ControlWriter()

    def apply(self, step_input: StepInput) -> None:
        """Set the controls for the next step from its input."""
        self.writer.note_changes(self.player.controls)
        if self._stick.board(self.player.vehicle if self.player.drives else 0):
            # Or a lever would stay where the last pedal left it.
            self._write(throttle=0.0, brake=0.0)
        held = step_input.held - step_input.shared if self._stick.is_used else step_input.held
        self._ramp(held)
        pitch, roll = (0.0, 0.0) if self.player.aims else self._stick.move(step_input)
        self._write(pitch=pitch, roll=roll)
        if self.player.aims:
            self._move_by_view(step_input)
        elif self._stick.is_used:
            self._fly(step_input, held)
        else:
            self._drive(step_input)
        stick = GamepadAxes() if self.player.aims else step_input.axes  # Or it turns the view.
        self._write(
            aux1=clamp(_axis(held, Action.AUX1_UP, Action.AUX1_DOWN) + stick.tilt, -1.0, 1.0),
            aux2=clamp(_axis(held, Action.AUX2_UP, Action.AUX2_DOWN) + stick.turn, -1.0, 1.0),
            rise=_axis(held, Action.RISE, Action.SINK),
            handbrake=Action.HANDBRAKE in held and not (Action.RISE in held and self.player.lifts),
            nitrous=Action.NITROUS in held,
            flip=Action.FLIP in held,
            fire=Action.FIRE in held,
        )
        if step_input.pressed:
            self._apply_presses(step_input.pressed)

    def resume(self) -> None:
        """Take up the controls after a restore. An aircraft's lever stays where it was saved."""
        self.player.take_control()
        self._stick.board(self.player.vehicle if self.player.drives else 0)
        self.writer.resume(self.player.controls)

    def look(self, left: float, up: float) -> None:
        """Turn the player's view to the left and up, by angles in radians."""
        controls = self.player.controls
        controls.view_heading = wrap(controls.view_heading + left)
        controls.view_pitch = clamp(controls.view_pitch - up, -MAX_PITCH, MAX_PITCH)

    def release_all(self) -> None:
        """Return to zero each control that the player has moved."""
        self._write(**dict.fromkeys(self.writer.written, 0.0))

    def _drive(self, step_input: StepInput) -> None:
        """Steer a vehicle that goes where it points."""
        steer = clamp(self._steer + step_input.axes.steer, -1.0, 1.0)
        steer = steer and steer * usable_lock(self._world, self.player.vehicle, steer)
        self._write(
            throttle=clamp(self._throttle + step_input.axes.throttle, -1.0, 1.0),
            steer=clamp(steer + step_input.axes.wheel, -1.0, 1.0),
            strafe=_axis(step_input.held, Action.STRAFE_LEFT, Action.STRAFE_RIGHT),
        )
        # A launcher points along the view, so that turns with the vehicle while the player drives.
        driving = self.writer.written.get("throttle") or self.writer.written.get("steer")
        if self.player.has_turret:
            self._aim_turret(bool(driving))
        elif Action.FIRE in step_input.held or (driving and self._is_armed()):
            self.player.face_ahead()

    def _aim_turret(self, is_driving: bool) -> None:
        """Swing a driver's view by the spare axes, and keep it there as the vehicle turns."""
        up, left = (self.writer.written.get(name, 0.0) for name in ("aux1", "aux2"))
        if not (is_driving or up or left):
            return
        world, controls = self._world, self.player.controls
        self._bearing = wrap(self._bearing + left * TURRET_RATE * world.dt)
        self._elevation = clamp(self._elevation + up * GUN_RATE * world.dt, -0.2, 0.6)
        aim = from_angles(Vec3(0.0, -self._elevation, self._bearing)).forward()
        x, y, z = world.get(self.player.vehicle, Body).orientation.rotate(aim)
        controls.view_heading = math.atan2(y, x)
        controls.view_pitch = math.atan2(-z, math.hypot(x, y))

    def _fly(self, step_input: StepInput, held: frozenset[Action]) -> None:
        """Work a vehicle that has a stick. A gamepad's right stick then steers."""
        axes = step_input.axes
        if (wing := self._stick.wing) is None:
            self._drive(step_input._replace(axes=axes._replace(steer=axes.turn)))
            return
        push = clamp(_axis(held, Action.FORWARD, Action.BACK) + axes.throttle, -1.0, 1.0)
        lever = self.player.controls.throttle
        if push:
            lever = clamp(lever + push * self._world.dt / LEVER_TIME, 0.0, 1.0)
            self.player.controls.throttle = self.writer.written["throttle"] = lever
        taxiing = max(1.0 - wing.airspeed / wing.stall_speed, 0.0)
        steer = (
            self._steer + axes.turn + axes.wheel + taxiing * self.writer.written.get("roll", 0.0)
        )
        self._write(steer=clamp(steer, -1.0, 1.0), brake=0.0 if lever else max(-push, 0.0))
        if Action.FIRE in held:
            self.player.face_ahead()

    def _is_armed(self) -> bool:
        world, vehicle = self._world, self.player.vehicle
        return world.has(vehicle, Launcher) or bool(world.children(vehicle, Launcher))

    def _move_by_view(self, step_input: StepInput) -> None:
        """Walk, fly or aim: here the steering keys turn the view, unless the mouse does."""
        axes, dt = step_input.axes, self._world.dt
        throttle = clamp(self._throttle + axes.throttle + axes.walk, -1.0, 1.0)
        strafe = axes.steer + _axis(step_input.held, Action.STRAFE_LEFT, Action.STRAFE_RIGHT)
        turn, tilt = axes.turn + axes.wheel, axes.tilt
        if self.by_mouse:
            strafe += self._steer
        else:
            turn += self._steer
        if not self.player.drives:
            tilt += throttle
        self._write(throttle=throttle, steer=0.0, strafe=clamp(strafe, -1.0, 1.0))
        if turn or tilt:
            self.look(turn * self._turn_rate() * dt, tilt * TILT_RATE * dt)

    def _turn_rate(self) -> float:
        """The view's rate of turn: no more than the body can follow, or it would overrun a key."""
        world, vehicle = self._world, self.player.vehicle
        if world.has(vehicle, Pawn):
            return world.get(vehicle, Pawn).turn_rate
        if world.has(vehicle, Copter):
            return 0.8 * world.get(vehicle, Copter).max_yaw_rate
        return AIM_RATE

    def _apply_presses(self, pressed: frozenset[Action]) -> None:
        """Shift gear, and toggle the lights and the lift."""
        player, controls = self.player, self.player.controls
        if shift := _axis(pressed, Action.SHIFT_UP, Action.SHIFT_DOWN):
            controls.shift = shift
        if Action.LIGHTS in pressed:
            controls.lights = not controls.lights
        if Action.FLY in pressed and player.drives and _has_lift(self._world, player.vehicle):
            player.face_ahead()
            controls.fly = not controls.fly

    def _ramp(self, held: frozenset[Action]) -> None:
        """Move the pedal and the steering toward what the keys ask, at a limited rate."""
        dt = self._world.dt
        pedal = _axis(held, Action.FORWARD, Action.BACK)
        pushed = self._throttle if pedal * self._throttle > 0 else 0.0  # A foot lifts at once.
        self._throttle = toward(pushed, pedal, dt / PEDAL_TIME)
        wheel = _axis(held, Action.LEFT, Action.RIGHT)
        time = STEER_TIME if wheel and wheel * self._steer >= 0 else CENTRING_TIME
        self._steer = toward(self._steer, wheel, dt / time)

    def _write(self, **values: float) -> None:
        self.writer.write(self.player.controls, **values)


def _has_lift(world: World, vehicle: int) -> bool:
    """Whether `fly` could work anything."""
    return world.has(vehicle, Copter) or bool(world.children(vehicle, Thruster))


def _axis(actions: frozenset[Action], positive: Action, negative: Action) -> int:
    return (positive in actions) - (negative in actions)


def usable_lock(world: World, vehicle: int, side: float) -> float:
    """The share of full lock that the tires can use at this speed, steering to one side."""
    body, steerings = world.get(vehicle, Body), world.children(vehicle, Steering)
    ahead, aside, _ = body.orientation.unrotate(body.velocity)
    steering = max(steerings, key=lambda each: abs(each.max_angle), default=None)
    if steering is None or not steering.max_angle or ahead < 1.0:
        return 1.0
    if world.has(vehicle, Drift):  # It is steered into a slide, which the handbrake starts.
        is_sliding = -aside * math.copysign(1.0, side) > DRIFT_SLOPE * ahead
        controls = world.get(vehicle, Controls)
        if controls.handbrake or (is_sliding and controls.throttle > 0):
            return 1.0
    hubs = [wheel.on_vehicle().x for wheel in world.children(vehicle, Wheel)]
    grip = CORNERING * rated(world.gravity) * world.get(steering.entity, Tire).side_grip
    # A steady turn has a = v²·tan(angle) / wheelbase. The angle counts from the direction of
    # travel, so lock eases off as the tail comes round, and there is more to catch a slide with.
    slide = math.atan2(aside, ahead) * math.copysign(1.0, side)
    angle = math.atan((max(hubs) - min(hubs)) * grip / ahead**2) + SLIP_ANGLE + slide
    angle = max(angle, -SLIP_ANGLE)  # Enough to steady a fast car, and too little to stop a drift.
    if steering.half_lock_speed:  # The vehicle takes this much off by itself.
        angle *= 1 + (ahead / steering.half_lock_speed) ** 2
    return clamp(angle / abs(steering.max_angle), -1.0, 1.0)
