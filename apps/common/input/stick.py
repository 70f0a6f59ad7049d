"""Turns keys and a gamepad into `pitch` and `roll`."""

import math

from jounce.apps.common.input.bindings import Action
from jounce.apps.common.input.buffer import StepInput
from jounce.components import (
    Actuator,
    Body,
    Controls,
    FlightController,
    Input,
    Propeller,
    Thruster,
    Wing,
)
from jounce.components.foils import main_wing
from jounce.engine.math import clamp, toward
from jounce.world import World

STICK_TIME = 0.4  # s, from the centre to a stop, or back.
PULL = 0.9  # g, about, that a key adds in flight.
CLIMB_OUT = 1.7  # In stall speeds: the speed at which a take-off is over.


class StickMapper:
    """The stick of a player's vehicle. A key gives less of it, the faster a wing flies."""

    def __init__(self, world: World) -> None:
        self.is_used = False
        """Whether any part of the vehicle answers it."""
        self.wing: Wing | None = None
        """The vehicle's main wing, if it is an aircraft."""
        self._world, self._vehicle, self._revision = world, 0, -1
        self._pitch = self._roll = 0.0
        self._is_taking_off = False

    def board(self, vehicle: int) -> bool:
        """Look over the vehicle that is driven, or 0. Says whether an aircraft came or went."""
        world, before = self._world, self.wing and self._vehicle
        if (vehicle, world.revision) == (self._vehicle, self._revision):
            return False
        self._vehicle, self._revision = vehicle, world.revision
        self.is_used, self.wing = False, None
        if vehicle:
            wings = world.parts(vehicle, Wing)
            inputs = {each.input for each in wings}
            inputs |= {each.input for each in world.parts(vehicle, Propeller)}
            inputs |= {each.input for each in world.parts(vehicle, Thruster)}
            inputs |= {each.input for each in world.parts(vehicle, Actuator)}
            self.is_used = bool(inputs & {Input.PITCH, Input.ROLL})
            self.is_used |= world.has(vehicle, FlightController)
            self.wing = main_wing(wings)
        return before != (self.wing and vehicle)

    def move(self, step_input: StepInput) -> tuple[float, float]:
        """This step's pitch and roll."""
        held, axes, most = step_input.held, step_input.axes, self._world.dt / STICK_TIME
        pull = (Action.PITCH_UP in held) - (Action.PITCH_DOWN in held)
        lean = (Action.ROLL_LEFT in held) - (Action.ROLL_RIGHT in held)
        self._pitch, self._roll = toward(self._pitch, pull, most), toward(self._roll, lean, most)
        pitch = self._pitch
        if (wing := self.wing) and wing.airspeed > wing.stall_speed:
            # At a speed v, 1 g takes (stall speed / v)² of the wing's range of angles.
            angle = (wing.stall_angle + wing.camber) * (wing.stall_speed / wing.airspeed) ** 2
            pitch *= min(
                (PULL + (wing.stall_speed / wing.airspeed) ** 4) * angle / abs(wing.pitch_power),
                1.0,
            )
        if wing:
            pitch = min(pitch, self._most_pull(wing))
        return clamp(pitch - axes.walk, -1.0, 1.0), clamp(self._roll + axes.steer, -1.0, 1.0)

    def _most_pull(self, wing: Wing) -> float:
        """In a take-off, a key raises the nose no higher than the stall angle, so cannot stall."""
        world, speed = self._world, wing.airspeed / wing.stall_speed
        is_flat_out = world.get(self._vehicle, Controls).throttle > 0.5
        self._is_taking_off = is_flat_out and speed < (CLIMB_OUT if self._is_taking_off else 0.5)
        if not self._is_taking_off:
            return 1.0
        body = world.get(self._vehicle, Body)
        nose = math.asin(clamp(body.orientation.forward().z, -1.0, 1.0))
        nose -= STICK_TIME * body.angular_velocity.dot(body.orientation.left())
        return clamp(6.0 * (1.0 - nose / wing.stall_angle), 0.0, 1.0)
