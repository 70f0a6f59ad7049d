"""Which step a client should be at, and which it should show, by its own clock."""

from __future__ import annotations

from collections import deque

from jounce.apps.network.protocol import INPUT_INTERVAL

MEMORY = 2.0  # s for which the worst delay counts.
NUDGE = 0.05  # The share by which a clock may run fast or slow to get back in step.
LEAP = 0.2  # s. Further out than this, it jumps.


class Offset:
    """From our clock to a step of the server's. It eases toward the worst of recent samples."""

    def __init__(self, rate: float, sign: int) -> None:
        self._rate, self._sign = rate, sign
        self._samples: deque[tuple[float, float]] = deque()
        self.value: float | None = None

    def note(self, clock: float, sample: float) -> None:
        self._samples.append((clock, sample * self._sign))
        while self._samples[0][0] < clock - MEMORY * self._rate:
            self._samples.popleft()

    def follow(self, steps: float) -> None:
        """So many steps of our clock have passed."""
        if self._samples:
            aim = max(sample for _, sample in self._samples) * self._sign
            if self.value is None or abs(aim - self.value) > LEAP * self._rate:
                self.value = aim
            self.value += min(max(aim - self.value, -NUDGE * steps), NUDGE * steps)


class Timing:
    def __init__(self, rate: float, interval: int) -> None:
        self._ahead, self._behind = Offset(rate, 1), Offset(rate, -1)
        # Room for a change to wait for its datagram, and for one to be lost; and for one state too.
        self._margin, self._delay = 2 * INPUT_INTERVAL * rate + 1, 2 * interval
        self._clock, self._newest = 0.0, 0

    def note_state(self, clock: float, step: int) -> None:
        self._behind.note(clock, step - clock)
        self._newest = max(self._newest, step)

    def note_lag(self, clock: float, lag: int) -> None:
        """The server was at a step so far beyond our clock's, when our input reached it."""
        self._ahead.note(clock, lag)

    def advance(self, clock: float) -> None:
        for offset in self._ahead, self._behind:
            offset.follow(clock - self._clock)
        self._clock = clock

    @property
    def present(self) -> float:
        """Keys that are pressed at this step reach the server before it takes it."""
        ahead = self._ahead.value
        return self._newest if ahead is None else self._clock + ahead + self._margin

    @property
    def past(self) -> float:
        """There is a state on either side of this step."""
        return self._clock + (self._behind.value or 0.0) - self._delay
