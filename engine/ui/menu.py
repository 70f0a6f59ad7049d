"""A list of settings to choose among, by keys, a mouse or a gamepad."""

from collections.abc import Callable, Mapping, Sequence

from jounce.engine.ui.overlay import TableContent

_ROWS = {"UP": -1, "W": -1, "PAD_UP": -1, "DOWN": 1, "S": 1, "PAD_DOWN": 1}
_VALUES = {"LEFT": -1, "A": -1, "PAD_LEFT": -1, "RIGHT": 1, "D": 1, "PAD_RIGHT": 1}
ACCEPT_KEYS = {"ENTER", "RETURN", "NUM_ENTER", "SPACE", "PAD_A"}


class Menu:
    """A menu of named rows, each with choices. A last row, Go, calls `accept` with those made."""

    def __init__(
        self,
        choices: Mapping[str, Sequence[str]],
        chosen: Mapping[str, str],
        accept: Callable[[dict[str, str]], object],
    ) -> None:
        if not choices or not all(choices.values()):
            raise ValueError("a menu needs a row, and each row needs a choice")
        self._choices, self._accept, self.row = choices, accept, 0
        self._chosen = {name: chosen.get(name, choices[name][0]) for name in choices}

    @property
    def is_on_go(self) -> bool:
        """Whether the last row, Go, is the selected one."""
        return self.row == len(self._choices)

    def move(self, key: str) -> None:
        """Handle a key that selects another row, or another choice in the row. Ignore any other."""
        self.row = (self.row + _ROWS.get(key, 0)) % (len(self._choices) + 1)
        if key in _VALUES and not self.is_on_go:
            self.cycle(_VALUES[key])

    def cycle(self, by: int) -> None:
        """Change to a later or an earlier choice in the selected row, wrapping round."""
        name = list(self._choices)[self.row]
        values, now = self._choices[name], self._chosen[name]
        self._chosen[name] = values[(values.index(now) + by) % len(values) if now in values else 0]

    def accept(self) -> None:
        """Confirm the menu: pass the choices to its callback."""
        self._accept(dict(self._chosen))

    def content(self) -> TableContent:
        """The menu's rows, for a `TablePanel` to draw."""
        rows = [(name, _short(value)) for name, value in self._chosen.items()]
        footer = "Arrows or click: choose     Esc: back"
        return TableContent([*rows, ("Go", "Enter")], "Menu", footer, self.row, len(rows))


def _short(text: str) -> str:
    return text if len(text) <= 18 else f"…{text[-17:]}"
