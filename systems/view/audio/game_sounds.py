"""The sounds and music that a game has asked for, and their voices in each frame."""

import math
import os
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from numbers import Real

from jounce.engine.assets import files, sounds
from jounce.engine.audio.voices import Listener, Sample, Voice
from jounce.engine.errors import ContentError, hint, shown
from jounce.engine.math import Vec3, clamp
from jounce.engine.runtime.world import BaseWorld
from jounce.engine.ui.style import Live, now
from jounce.systems.view.anchors import MOST_WAITING, Anchor, anchor_of, is_present
from jounce.systems.view.audio.cues import CUES
from jounce.systems.view.poses import Poses

SoundSource = str | os.PathLike[str]

MAX_SOUNDS = 32  # Of those that end, and again of those that loop.
HIGHEST_PITCH = 16  # Four octaves up. Anything more was meant as hertz or a percentage.
CROSS_FADE = 1.0  # s


def sample_of(source: SoundSource) -> Sample:
    """A stock cue by its name, or the sound in a file. Raises `ContentError`."""
    if isinstance(source, str) and source in CUES:
        return CUES[source]
    path = files.beside(source)
    if isinstance(source, str) and not files.is_path(source) and not files.exists(path):
        raise ContentError(f"there is no stock sound or file {shown(source)}; {hint(source, CUES)}")
    return sounds.read(path)


def checked(name: str, value: object, most: float) -> float:
    """A volume or a pitch. Raises `ValueError` unless it is a number from 0 to `most`."""
    if not isinstance(value, Real) or not math.isfinite(value) or not 0 <= float(value) <= most:
        raise ValueError(f"`{name}` must be a number from 0 to {most:g}, not {shown(value)}")
    return float(value)


@dataclass(eq=False)
class PlayingSound:
    """A sound that is under way. It is its own key in the mixer."""

    sample: Sample
    volume: Live[float]
    pitch: Live[float] = 1.0
    loops: bool = False
    target: int | Vec3 | None = None
    anchor: Anchor | None = None  # Where the target last was.
    fade: float = 1.0

    def __post_init__(self) -> None:
        for name, value, most in ("volume", self.volume, 1), ("pitch", self.pitch, HIGHEST_PITCH):
            if not callable(value):
                checked(name, value, most)

    def voice(self) -> Voice:
        """Its voice at this moment, before it is placed."""
        gain = clamp(float(now(self.volume)), 0.0, 1.0) * self.fade
        return Voice(self.sample, gain, float(now(self.pitch)), loops=self.loops)


class GameSounds:
    """Keeps a game's effects and music until they end or are stopped."""

    def __init__(self) -> None:
        self._effects: list[PlayingSound] = []
        self._waiting: list[PlayingSound] = []  # Loops whose entities have gone.
        self._tracks: list[PlayingSound] = []  # All but `_music` are fading out.
        self._music: PlayingSound | None = None

    def add_effect(self, sound: PlayingSound) -> Callable[[], None]:
        """Start an effect, in place of the oldest if there are too many. Returns what stops it."""
        self._effects.append(sound)
        if len(brief := [each for each in self._effects if not each.loops]) > MAX_SOUNDS:
            self._effects.remove(brief[0])
        return lambda: self.drop(lambda each: each is sound)

    def set_music(self, track: PlayingSound | None) -> Callable[[], None]:
        """Fade to a track or to silence. One that is playing already goes on. Returns its stop."""
        if track and (same := next((t for t in self._tracks if t.sample is track.sample), None)):
            same.volume, same.loops, track = track.volume, track.loops, same
        elif track:
            track.fade = 0.0 if self._tracks else 1.0
            self._tracks = [*self._tracks[-2:], track]
        self._music = track

        def stop() -> None:
            if self._music is track:
                self._music = None

        return stop

    def drop(self, is_over: Callable[[PlayingSound], bool]) -> None:
        """Stop at once each sound that a function picks."""
        self._effects = [each for each in self._effects if not is_over(each)]
        self._waiting = [each for each in self._waiting if not is_over(each)]
        self._tracks = [each for each in self._tracks if not is_over(each)]

    def after_restore(self, world: BaseWorld) -> None:
        """Play the loops whose entities a restored world has, and no others."""
        self._effects, self._waiting = self._waiting + self._effects, []
        for sound in [e for e in self._effects if e.loops and not is_present(world, e.target)]:
            self._set_aside(sound)

    def effects(
        self, world: BaseWorld, poses: Poses, listeners: Sequence[Listener], paused: bool
    ) -> dict[Hashable, Voice]:
        """The effects' voices. Those that loop or have a place wait while the world is paused."""
        voices: dict[PlayingSound, Voice] = {}
        for sound in tuple(self._effects):
            voice = sound.voice()
            if sound.target is not None:
                found = anchor_of(world, sound.target, poses)
                sound.anchor = found or (None if sound.loops else sound.anchor)
                if not sound.anchor:
                    self._set_aside(sound)
                    continue
                heard = (voice.spatialised(each, *sound.anchor[:2]) for each in listeners)
                voice = max(heard, key=lambda each: each.gain)
            waits = paused and (sound.loops or sound.target is not None)
            voices[sound] = voice._replace(paused=True) if waits else voice
        loops = sorted((each for each in voices if each.loops), key=lambda s: -voices[s].gain)
        unheard = set(loops[MAX_SOUNDS:])
        return {sound: voice for sound, voice in voices.items() if sound not in unheard}

    def music(self, elapsed: float) -> dict[Hashable, Voice]:
        """The voices of the music, once its fades have gone on by so many real seconds."""
        for track in self._tracks:
            way = 1 if track is self._music else -1
            track.fade = min(track.fade + way * elapsed / CROSS_FADE, 1.0)
        self._tracks = [each for each in self._tracks if each.fade >= 0]
        return {track: track.voice() for track in self._tracks}

    def _set_aside(self, sound: PlayingSound) -> None:
        if sound in self._effects:  # Its own function may have stopped it.
            self._effects.remove(sound)
            if sound.loops:
                self._waiting = [*self._waiting, sound][-MOST_WAITING:]
