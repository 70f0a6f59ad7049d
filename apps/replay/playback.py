"""Plays a replay: forward, paused, or from anywhere in it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from types import MappingProxyType

from jounce import World
from jounce.apps.common.input.bindings import Action
from jounce.apps.common.input.buffer import InputBuffer
from jounce.apps.common.replica_session import ReplicaSession, set_systems
from jounce.components import Body, Chassis, Controls
from jounce.engine.ecs.system import System
from jounce.engine.runtime.world import snapshotter_of
from jounce.engine.serialization.replay import Divergence, Replay

SEEK_RATE = 8.0  # Times as fast, while a key is held.
SKIP = 10.0  # s


class Playback:
    """A replay, and a world that shows it at some time.

    `game_systems` are those that the recorded game added to its world, beyond its plugins'.
    """

    def __init__(
        self,
        data: bytes,
        plugins: Iterable[Callable[[World], object]] = (),
        game_systems: Iterable[System] = (),
    ) -> None:
        self.world = world = World(plugins=plugins)
        for system in game_systems:  # By them the world knows the game's components.
            world.add_system(system)
        self._systems = snapshotter_of(world).schedule.systems.copy()
        self.replay = Replay(data, snapshotter_of(world))
        self.length = self.replay.steps * self.replay.dt
        self.time = 0.0

    def seek(self, time: float) -> None:
        """Show the world at a time in the replay, with none of the events on the way."""
        self.time = min(max(time, 0.0), self.length)
        self.replay.show(self.time / self.replay.dt)

    def play(self, seconds: float) -> None:
        """Move on by some seconds, and emit the events on the way, to be seen and heard."""
        since = self.time / self.replay.dt
        self.seek(self.time + seconds)
        self.replay.announce(since, self.time / self.replay.dt)

    def verify(self) -> Divergence | None:
        """Simulate the replay again, and return where it first differs, if it does."""
        world = self.world
        return self.replay.verify(
            lambda names: set_systems(world, names, self._systems), world.step
        )

    def subject(self, after: int | None = None) -> int | None:
        """The entity to watch: the one that the recording follows, or else the next vehicle."""
        world, follow = self.world, self.replay.follow
        if after is None and world.has(follow, Controls) and world.has(follow, Body):
            return follow
        seen = (
            each.entity for each in world.all(Chassis) if not world.get(each.entity, Body).carried
        )
        return min(seen, key=lambda each: (each <= (after or 0), each), default=None)


class PlaybackSession(ReplicaSession):
    """A session on a replay, in which the keys that would drive wind, skip and pause."""

    is_playing = False
    watching_uses = MappingProxyType(
        {
            Action.FORWARD: "Skip ahead",
            Action.BACK: "Skip back",
            Action.LEFT: "Rewind",
            Action.RIGHT: "Fast forward",
            Action.HANDBRAKE: "Pause",
            Action.RESTART: "Back to the start",
        }
    )

    def __init__(
        self, playback: Playback, entity: int | None, buffer: InputBuffer | None = None
    ) -> None:
        super().__init__(playback.world, entity, buffer)
        self._playback = playback

    def has_reached(self, time: float) -> bool:
        """Whether a time has come, or the replay has ended before a time that is finite."""
        ended = time < float("inf") and self._playback.time >= self._playback.length
        return ended or super().has_reached(time)

    def _advance_time(self, elapsed: float, until: float) -> None:
        playback, step_input = self._playback, self.input.take()
        wind = (
            (Action.RIGHT in step_input.held)
            - (Action.LEFT in step_input.held)
            - step_input.axes.steer
        )
        skip = (Action.FORWARD in step_input.pressed) - (Action.BACK in step_input.pressed)
        self.clock.paused ^= Action.HANDBRAKE in step_input.pressed
        if Action.RESTART in step_input.pressed:
            playback.seek(0.0)
        elif wind or skip:
            playback.seek(
                playback.time + (wind * SEEK_RATE * elapsed + skip * SKIP) * self.clock.speed
            )
        elif not self.clock.paused:
            playback.play(elapsed * self.clock.speed)
        if not self.player:
            self.play_as(playback.subject())
        self._turn_wheels()

    def watch_next(self) -> None:
        """Turn the camera to the next vehicle."""
        self.play_as(self._playback.subject(self.player.vehicle if self.player else 0))
