"""A player in a world: input goes in, steps are taken, and a camera follows. It needs no window."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from types import MappingProxyType

from jounce import Refused, World
from jounce.apps.common.clock import StepClock
from jounce.apps.common.input.bindings import Action
from jounce.apps.common.input.buffer import InputBuffer, StepInput
from jounce.apps.common.input.keys_to_controls import ControlMapper
from jounce.apps.common.input.restored_controls import RestoredControls
from jounce.apps.common.player import Player
from jounce.components import Body, Controls
from jounce.components.crew import View
from jounce.engine.render.camera import Camera
from jounce.systems.view.cameras import (
    CameraTarget,
    ChaseCamera,
    CockpitCamera,
    OrbitCamera,
    overview_target,
)
from jounce.systems.view.poses import Poses

SLOW_MOTION = 0.25
MESSAGE_TIME = 2.5  # Real seconds.
TRAILER_INTERVAL = 0.25  # s between searches for a trailer, for which the camera stands back.
ELEVATION_SHARE = 0.1  # The share of a launcher's elevation that its gunner's camera follows.

PLAYER_COMMANDS: dict[Action, Callable[[Player], str]] = {
    Action.BOARD: Player.board_or_leave,
    Action.SEAT: Player.change_seat,
    Action.HITCH: Player.couple_or_uncouple,
    Action.RESET: Player.stand_upright,
    Action.RESTART: Player.restart,
}
"""The actions that are one-off commands, and no control. Each returns a line to show."""


class Session:
    """A player's game in one world: it applies their input, takes the steps and aims a camera.

    In a split screen the other players' sessions are its guests, which share its clock and steps.
    Replays and network play override `_advance_time`, as their worlds are not stepped here.
    """

    can_split = True  # False in a session that cannot have guests.
    is_playing = True  # False in a session that only watches,
    watching_uses: Mapping[Action, str] = MappingProxyType({})  # and what its own keys then do.

    def __init__(
        self, world: World, entity: int | None = None, buffer: InputBuffer | None = None
    ) -> None:
        self.world, self.input, self.clock = world, buffer or InputBuffer(), StepClock(world)
        self.orbit, self.view = OrbitCamera(world), View.CHASE
        self.message = ""
        self.has_mouse = False
        """Whether the mouse is captured, so that moving it turns the view."""
        self._message_left = 0.0
        self._cameras: dict[View, ChaseCamera | CockpitCamera | OrbitCamera] = {
            View.CHASE: ChaseCamera(world),
            View.COCKPIT: CockpitCamera(world),
            View.ORBIT: self.orbit,
        }
        self._seat = self._lit_vehicle = 0
        self._trailer_cache = (0, 0), 0.0
        self._mapper: ControlMapper | None = None
        self._guests: list[Session] = []
        self._restores = RestoredControls(world)
        self.play_as(entity)

    @property
    def player(self) -> Player | None:
        """The player, or None if there is none or its entity has been despawned."""
        mapper = self._mapper
        return mapper.player if mapper and self.world.has(mapper.player.entity, Controls) else None

    @property
    def with_guests(self) -> tuple[Session, ...]:
        """This session, and then those of its guests."""
        return self, *self._guests

    @property
    def entity(self) -> int | None:
        """The entity that was last given to the player, even if it has been despawned."""
        return self._mapper.player.entity if self._mapper else None

    @property
    def vehicle(self) -> int:
        """The entity that carries the player, or 0 if there is no player."""
        player = self.player
        return player.vehicle if player else 0

    def play_as(self, entity: int | None) -> None:
        """Let go of the present pawn or vehicle, and take another."""
        player = None if entity is None else Player(self.world, entity)
        if self._mapper and self.player:
            self._mapper.release_all()
        self._mapper = self._restores.add(ControlMapper(player)) if player else None
        self._follow_seat()

    def join(self, entity: int) -> Session:
        """Add a guest who plays as an entity, and return their session."""
        guest = Session(self.world, entity)
        guest.clock = self.clock
        self._guests = [*self._guests, guest]
        return guest

    def leave(self, guest: Session) -> None:
        """Remove a guest, who lets go of their controls."""
        self._guests = [each for each in self._guests if each is not guest]
        guest.play_as(None)
        self._restores.take_over(guest._restores)

    def prepare(self) -> None:
        """Compile what the next step needs, and derive what tuning has changed."""
        self.world.step(0)

    def light_up(self) -> None:
        """Switch on the lights of each vehicle that a local player has just taken."""
        for each in self.with_guests if self.can_split else ():
            if (player := each.player) and player.vehicle != each._lit_vehicle:
                each._lit_vehicle = player.vehicle
                for entity in player.entity, player.vehicle:
                    self.world.get(entity, Controls).lights = True

    def before_restore(self) -> None:
        """Note which controls are code's, and whether `light_up` should put the lights back on."""
        self._restores.before()
        if (player := self.player) and player.controls.lights:
            self._lit_vehicle = 0

    def after_restore(self) -> None:
        """Note the restored controls. None is written before the next step's input."""
        self._restores.after()

    def say(self, message: str) -> None:
        """Set the message that is shown, for the next few real seconds."""
        self.message, self._message_left = message, MESSAGE_TIME

    def press(self, key: str, action: Action) -> None:
        """Act at once on what concerns the view or the clock, and keep the rest for a step."""
        if action is Action.CAMERA:
            self.view = View((self.view + 1) % len(View))
        elif action is Action.PAUSE:
            self.clock.paused = not self.clock.paused
        elif action is Action.SLOW_MOTION:
            self.clock.speed = SLOW_MOTION if self.clock.speed == 1 else 1.0
        else:
            self.input.press(key, action)

    def look(self, right: float, up: float) -> None:
        """Turn the view that the player aims with; or else the orbit camera, changing to it."""
        if self._mapper and (player := self.player) and player.aims:
            self._mapper.look(-right, up)
        else:
            self.view = View.ORBIT
            self.orbit.turn(right, up)

    def advance(self, elapsed: float, until: float = math.inf) -> None:
        """Take the steps that so many real seconds call for, up to a time in the world."""
        for each in self.with_guests:
            each._message_left -= elapsed
            if each._message_left < 0:
                each.message = ""
        self._advance_time(elapsed, until)
        for each in self.with_guests:
            each._follow_seat()

    def _advance_time(self, elapsed: float, until: float) -> None:
        for each in self.with_guests if self.clock.paused else ():
            each.input.discard_presses()
        for _ in range(self.clock.steps(elapsed)):
            if self.has_reached(until):
                break
            for each in self.with_guests:
                each._apply_input(each.input.take())
            self.world.step()

    def has_reached(self, time: float) -> bool:
        """Whether the world is at the step nearest to a time, or beyond it."""
        return self.world.time > time - self.world.dt / 2

    def camera(self, poses: Poses, elapsed: float) -> Camera:
        """Move the camera of the present view on by some real seconds, and return it."""
        player = self.player
        if player is None:
            return self.orbit.update(overview_target(self.world), elapsed)
        body, seat = self.world.get(player.vehicle, Body), player.seat
        target = CameraTarget(
            *poses.of(body),
            body.whole_radius(),
            body.velocity.length(),
            body.entity,
            seat.entity if seat else 0,
            _aim_angles(player),
            self._trailer_radius(player),
            poses,
        )
        return self._cameras[self.view].update(target, elapsed * self.clock.speed)

    def _trailer_radius(self, player: Player) -> float:
        """Cache the search for a trailer, which is too slow for each frame."""
        key = player.vehicle, int(self.world.time / TRAILER_INTERVAL)
        if key != self._trailer_cache[0]:
            self._trailer_cache = key, player.trailer_radius()
        return self._trailer_cache[1]

    def _apply_input(self, step_input: StepInput) -> None:
        self._restores.resume(self._mapper)
        if not (self._mapper and self.player):
            return
        mapper = self._mapper
        mapper.by_mouse = self.has_mouse
        mapper.apply(step_input)
        for action in PLAYER_COMMANDS if step_input.pressed else ():
            if action in step_input.pressed:
                self._run_command(mapper.player, action)

    def _run_command(self, player: Player, action: Action) -> None:
        self.say(result_message(lambda: PLAYER_COMMANDS[action](player)))

    def _follow_seat(self) -> None:
        """Change to a new seat's own view, whether the player or the game's code chose the seat."""
        seat = player.seat if (player := self.player) else None
        if (seat.entity if seat else 0) != self._seat:
            self._seat, self.view = (seat.entity, seat.camera) if seat else (0, View.CHASE)


def result_message(command: Callable[[], str]) -> str:
    """Run a command, and return the line to show: its own, or why it was refused."""
    try:
        return command()
    except Refused as refusal:
        return str(refusal)[:1].upper() + str(refusal)[1:]


def _aim_angles(player: Player) -> tuple[float, float] | None:
    """The heading and pitch of an aiming player's camera.

    A lobbed shot still lands below the horizon, so a gunner's camera follows little of its
    elevation.
    """
    if not player.aims:
        return None
    elevation = -player.controls.view_pitch
    share = 1.0 if player.drives or elevation < 0 else ELEVATION_SHARE
    return player.controls.view_heading, share * elevation
