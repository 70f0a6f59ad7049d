"""Chooses a game's own camera or the stock one, blends from one to the next, and shakes it."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from jounce.engine.render.camera import Camera

CameraSource = Camera | Callable[[], Camera | None] | None
"""A camera, or a function that returns one in each frame. None stands for the stock camera."""

LONGEST_FRAME = 0.1  # s. A stall must not use up a blend.
SHAKE_ANGLE = 0.06  # At full strength, as a share of the field of view.
# Hz, for yaw, pitch and roll. No ratio is simple, so that the motion does not repeat.
_SHAKE_RATES = (7.3, 12.7), (8.9, 14.3), (6.1, 10.3)


@dataclass
class _Timed:
    seconds: float
    age: float = 0.0

    @property
    def share(self) -> float:
        return 1.0 if self.age >= self.seconds else self.age / self.seconds


class CameraDirector:
    """Makes a view's camera for each frame. Both ends of a blend go on moving while it lasts."""

    def __init__(self) -> None:
        self.camera: Camera | None = None
        """The camera of the last frame, unless there has been a cut since."""
        self.is_stock = True
        """Whether the source stands for the stock camera, as far as is known."""
        self._blends: list[tuple[CameraSource, _Timed]] = [(None, _Timed(0.0))]
        self._shakes: list[tuple[float, _Timed]] = []
        self._time = 0.0

    @property
    def source(self) -> CameraSource:
        """The source that was last chosen."""
        return self._blends[-1][0]

    def cut(self, source: CameraSource) -> None:
        """Change to a source at once."""
        check_source(source)
        if source != self.source:
            self.camera = None
        self._blends, self.is_stock = [(source, _Timed(0.0))], source is None

    def blend_to(self, source: CameraSource, seconds: float) -> None:
        """Ease over to a source, from whatever is shown, even if that is a blend."""
        check_source(source)
        if source != self.source:
            self._blends = [*self._blends, (source, _Timed(seconds))]

    def shake(self, strength: float, seconds: float) -> None:
        """Start a shake, of a strength from 0 to 1. Of those that overlap, the strongest counts."""
        self._shakes.append((strength, _Timed(seconds)))

    def update(self, stock: Camera, elapsed: float) -> Camera:
        """Move on by some seconds, and return the camera, given the stock one for this frame."""
        elapsed = min(elapsed, LONGEST_FRAME)
        self._time += elapsed
        for _, timed in (*self._blends, *self._shakes):
            timed.age += elapsed
        done = max(index for index, (_, timed) in enumerate(self._blends) if timed.share == 1)
        self._blends = self._blends[done:]
        self._shakes = [each for each in self._shakes if each[1].share < 1]

        camera = stock
        for source, timed in self._blends:
            eased = timed.share**2 * (3 - 2 * timed.share)  # Smoothstep.
            own = evaluate(source)
            camera, self.is_stock = camera.blend(own or stock, eased), own is None
        strength = max((each * (1 - timed.share) ** 2 for each, timed in self._shakes), default=0)
        self.camera = _shaken(camera, strength, self._time) if strength else camera
        return self.camera


def check_source(source: object) -> None:
    """Raise `TypeError` for what is no `CameraSource`."""
    if not (source is None or isinstance(source, Camera) or callable(source)):
        raise TypeError(
            f"expected a `Camera`, a function that returns one, or None, not {source!r}"
        )


def evaluate(source: CameraSource) -> Camera | None:
    """A source's camera for this frame. A function that returns no camera raises `TypeError`."""
    camera = source() if callable(source) else source
    if not (camera is None or isinstance(camera, Camera)):
        raise TypeError(f"a camera's function must return a `Camera` or None, not {camera!r}")
    return camera


def _shaken(camera: Camera, strength: float, time: float) -> Camera:
    """The camera, turned a little. It stays in its place, so cannot be shaken into a wall."""
    angle = SHAKE_ANGLE * camera.fov * strength
    yaw, pitch, roll = (
        angle * sum(math.cos(math.tau * rate * time + rate) for rate in rates) / len(rates)
        for rates in _SHAKE_RATES
    )
    right, up, _ = camera.basis
    target = camera.target + (right * yaw + up * pitch) * camera.gaze.length()
    return replace(camera, target=target, up=up + right * roll)
