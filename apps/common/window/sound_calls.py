"""The calls of a `Window` that play sound."""

from __future__ import annotations

from jounce.apps.common.window.display import Display
from jounce.apps.common.window.overlays import Remover
from jounce.engine.ui.style import Live
from jounce.systems.view.anchors import Target
from jounce.systems.view.audio.game_sounds import SoundSource


class SoundCalls:
    """The part of `Window` that plays a game's effects and music."""

    _display: Display

    def play(
        self,
        file: SoundSource,
        at: Target | None = None,
        *,
        volume: Live[float] = 1.0,
        pitch: Live[float] = 1.0,
        loop: bool = False,
    ) -> Remover:
        """Play a WAV, OGG, MP3 or FLAC file, or a stock cue such as "chime", from the next frame.

        `at` is a point, or an entity that the sound follows. `volume` is from 0 to 1, and `pitch`
        is a factor; each may be a function, which is called in each frame. A file that is missing
        or broken raises `ContentError`, even with no sound device. Returns a function that stops
        the sound.
        """
        return self._display.picture.soundscape.play(file, at, volume, pitch, loop)

    def music(
        self, file: SoundSource | None, *, volume: Live[float] = 1.0, loop: bool = True
    ) -> Remover:
        """Fade from the present music to a file's, or with None to silence.

        It goes on through menus, pauses and `show`. Returns a function that fades it out.
        """
        return self._display.picture.soundscape.play_music(file, volume, loop)

    def set_volume(
        self,
        master: float | None = None,
        *,
        effects: float | None = None,
        music: float | None = None,
    ) -> None:
        """Change the volume of all sound, of all but the music, or of the music; from 0 to 1."""
        self._display.picture.soundscape.set_volumes(master=master, effects=effects, music=music)

    def preload(self, *files: SoundSource) -> None:
        """Read sound files now, so that a bad one is refused early and none delays a frame."""
        for file in files:
            self._display.picture.soundscape.preload(file)
