"""Fixed steps, apart from the frame rate."""

LONGEST_FRAME = 0.1
"""Seconds. The rest of a longer frame is dropped: catching up would make the next one longer."""


class Pacer:
    """Turns the time between frames into whole steps, and carries the remainder."""

    def __init__(self, dt: float) -> None:
        self.speed = 1.0
        """Simulated seconds for each real one."""
        self.paused = False
        self._dt, self._owed = dt, 0.0

    @property
    def blend(self) -> float:
        """How far to draw between the last two steps, from 0 to 1."""
        return max(self._owed, 0.0)

    def steps(self, elapsed: float) -> int:
        """How many steps are due, after so many more real seconds."""
        if not self.paused:
            self._owed += min(elapsed, LONGEST_FRAME) * self.speed / self._dt
        due = int(self._owed + 1e-9)  # Frames that add up to a step must not round to less.
        self._owed -= due
        return due
