"""Shares one set of `Controls` between a player's input and a game's code."""

import operator

from jounce.components import Controls

# The controls that follow what is held, unlike the switches and the view.
HELD = (
    *("throttle", "brake", "steer", "strafe", "rise", "pitch", "roll", "aux1", "aux2"),
    *("handbrake", "nitrous", "flip", "fire"),
)
_read = operator.attrgetter(*HELD)


class ControlWriter:
    """Writes a control only when the player changes it, so code and autopilots can drive too.

    A control belongs to whichever changed it last. After a restore, those that are the player's
    follow the input again, and those that are code's stay as the snapshot has them.
    """

    def __init__(self) -> None:
        self.written: dict[str, float] = {}
        """What the player's input last gave each control."""
        self._by_code: set[str] = set()
        self._restored: dict[str, float] = {}

    def write(self, controls: Controls, **values: float) -> None:
        """Set each control for which the player's input has changed."""
        for name, value in values.items():
            if value != self.written.get(name, 0.0):
                self.written[name] = value
                self._by_code.discard(name)
                setattr(controls, name, value)

    def note_changes(self, controls: Controls) -> None:
        """Find the controls that code has changed. What a restore has changed does not count."""
        for name, value in zip(HELD, _read(controls), strict=True):
            if value != self._restored.get(name, self.written.get(name, 0.0)):
                self._by_code.add(name)

    def note_restore(self, controls: Controls) -> None:
        """Keep the values that a snapshot has just given the controls. A held key takes its own."""
        self._by_code -= {name for name, value in self.written.items() if value}
        self._restored = dict(zip(HELD, _read(controls), strict=True))

    def resume(self, controls: Controls) -> None:
        """Take the player's restored controls as written, so that `write` corrects them."""
        self.note_changes(controls)
        self.written |= {k: v for k, v in self._restored.items() if k not in self._by_code}
        self._restored = {}
