"""All that a window plays: its world's sound, a game's effects and music, and their volumes."""

import time
from collections.abc import Callable, Hashable, Sequence

from jounce.components.combat import Blast, Destroyed, Fired
from jounce.components.powertrain.boost import Backfire
from jounce.engine.audio.mixer import Mixer
from jounce.engine.audio.output import AudioOutput
from jounce.engine.audio.voices import Listener, Sample, Voice
from jounce.engine.ecs.records.record import Event
from jounce.engine.math import ZERO, Vec3
from jounce.engine.physics.collision_events import Collision
from jounce.engine.render.arrays import to_vec3
from jounce.engine.render.camera import Camera
from jounce.engine.runtime.world import BaseWorld, snapshotter_of
from jounce.engine.serialization.snapshotter import RestoreObserver
from jounce.engine.ui.style import Live
from jounce.systems.view.anchors import Target, anchor_of, resolved
from jounce.systems.view.audio import sound
from jounce.systems.view.audio.game_sounds import (
    GameSounds,
    PlayingSound,
    SoundSource,
    checked,
    sample_of,
)
from jounce.systems.view.effects.tire_slip import TireSlips
from jounce.systems.view.poses import Poses
from jounce.systems.view.vehicles.fleet import Fleet

MAX_ONE_SHOTS = 4  # Of the world's, in a frame.
PAUSE_FRAMES = 3  # In which no time passes, before the world counts as paused.


class Soundscape(RestoreObserver):
    """Tells a mixer what to play in each frame. Unless `audible`, it only checks its input."""

    def __init__(self, world: BaseWorld, *, audible: bool) -> None:
        self.mixer, self._game = Mixer(), GameSounds()
        self._output = AudioOutput(self.mixer) if audible else None
        self._volumes = {"master": 1.0, "effects": 1.0, "music": 1.0}
        self._preloaded: set[Sample] = set()
        self._subscriptions: list[Callable[[], None]] = []
        self._last_frame = time.perf_counter()
        self.show(world)

    @property
    def is_audible(self) -> bool:
        """Whether a sound device is playing the mix."""
        return self._output is not None and self._output.is_working

    def show(self, world: BaseWorld) -> None:
        """Change to another world. The sounds that had a place in the last one stop."""
        self._unsubscribe()
        self._game.drop(lambda each: each.target is not None)
        self._world, self._time, self._still_frames = world, world.time, 0
        self._events: list[Event] = []
        kinds = (Backfire, Blast, Collision, Destroyed, Fired) if self.is_audible else ()
        self._subscriptions = [world.on(kind, self._on_event) for kind in kinds]
        self._subscriptions.append(snapshotter_of(world).observe_restores(self))

    def after_restore(self) -> None:
        self._game.after_restore(self._world)

    def play(
        self,
        source: SoundSource,
        at: Target | None,
        volume: Live[float],
        pitch: Live[float],
        loop: bool,
    ) -> Callable[[], None]:
        """Start an effect, as `Window.play` describes. Returns a function that stops it."""
        effect, world = PlayingSound(sample_of(source), volume, pitch, loop), self._world
        self._preloaded.add(effect.sample)
        if at is not None:  # Now, since a pickup may be gone by the next frame.
            effect.target = resolved(world, at)
            effect.anchor = anchor_of(world, effect.target, Poses(world, 1.0))
        return self._game.add_effect(effect) if self.is_audible else lambda: None

    def play_music(
        self, source: SoundSource | None, volume: Live[float], loop: bool
    ) -> Callable[[], None]:
        """Fade to a track, or to silence. Returns a function that fades that track out."""
        track = None if source is None else PlayingSound(sample_of(source), volume, loops=loop)
        return self._game.set_music(track)

    def preload(self, source: SoundSource) -> None:
        """Read a sound now, and keep it."""
        self._preloaded.add(sample_of(source))

    def set_volumes(self, **volumes: float | None) -> None:
        """Change those of "master", "effects" and "music" that are not None."""
        self._volumes |= {k: checked(k, each, 1) for k, each in volumes.items() if each is not None}

    def update(
        self, cameras: Sequence[Camera], poses: Poses, fleet: Fleet, slips: TireSlips
    ) -> None:
        """Set a frame's voices. Each is heard from the camera at which it is loudest."""
        if not self.is_audible:
            return
        self._still_frames = self._still_frames + 1 if poses.time == self._time else 0
        self._time, events, self._events = poses.time, self._events, []
        before, self._last_frame = self._last_frame, time.perf_counter()
        world, paused = self._world, self._still_frames >= PAUSE_FRAMES
        listeners = [_listener(each, fleet) for each in cameras]
        self._game.drop(self.mixer.has_ended)
        voices = self._game.effects(world, poses, listeners, paused)
        shots: dict[Hashable, Voice] = {}
        for listener in () if paused else listeners:
            _keep_louder(voices, sound.vehicle_loops(world, fleet, slips, listener))
            heard = (sound.event_voice(world, event, listener) for event in events)
            _keep_louder(shots, {number: voice for number, voice in enumerate(heard) if voice})
        loudest = sorted(shots.values(), key=lambda voice: -voice.gain)[:MAX_ONE_SHOTS]
        effects, music = (self._volumes["master"] * self._volumes[k] for k in ("effects", "music"))
        tracks = self._game.music(min(self._last_frame - before, 0.1))
        voices = {key: voice.scaled(effects) for key, voice in voices.items()}
        voices |= {key: voice.scaled(music) for key, voice in tracks.items()}
        self.mixer.play(voices, [voice.scaled(effects) for voice in loudest])

    def close(self) -> None:
        """Stop the sound, and unsubscribe from the world's events."""
        self._unsubscribe()
        if self._output:
            self._output.close()

    def _unsubscribe(self) -> None:
        while self._subscriptions:
            self._subscriptions.pop()()

    def _on_event(self, event: Event) -> None:
        if self.is_audible:
            self._events.append(event)


def _keep_louder(kept: dict[Hashable, Voice], more: dict[Hashable, Voice]) -> None:
    kept |= {key: new for key, new in more.items() if key not in kept or new.gain > kept[key].gain}


def _listener(camera: Camera, fleet: Fleet) -> Listener:
    """It moves with the vehicle that the camera follows, which then has no Doppler shift."""
    bodies = fleet.bodies
    squares = ((bodies["position"] - camera.target) ** 2).sum(axis=1)
    near = squares < (4 * bodies["radius"]) ** 2
    velocity = Vec3(*bodies["velocity"][squares.argmin()].tolist()) if near.any() else ZERO
    return Listener(to_vec3(camera.position), camera.basis[0], velocity)
