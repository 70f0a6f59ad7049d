"""A list of settings to choose among, by keys or a gamepad."""

from collections.abc import Callable, Mapping, Sequence

from jounce.systems.view.overlay import Page

_ROWS = {"UP": -1, "W": -1, "PAD_UP": -1, "DOWN": 1, "S": 1, "PAD_DOWN": 1}
_VALUES = {"LEFT": -1, "A": -1, "PAD_LEFT": -1, "RIGHT": 1, "D": 1, "PAD_RIGHT": 1}
_ACCEPT = {"ENTER", "RETURN", "NUM_ENTER", "SPACE", "PAD_A"}


class Menu:
    """Each row has a name and some choices. `accept` is called with those made."""

    def __init__(
        self,
        choices: Mapping[str, Sequence[str]],
        chosen: Mapping[str, str],
        accept: Callable[[dict[str, str]], object],
    ) -> None:
        if not choices or not all(choices.values()):
            raise ValueError("a menu needs a row, and each row needs a choice")
        self._choices, self._accept, self._row = choices, accept, 0
        self._chosen = {name: chosen.get(name, choices[name][0]) for name in choices}

    def move(self, key: str) -> None:
        self._row = (self._row + _ROWS.get(key, 0)) % len(self._choices)
        if key in _VALUES:
            name = list(self._choices)[self._row]
            values, now = self._choices[name], self._chosen[name]
            index = values.index(now) + _VALUES[key] if now in values else 0
            self._chosen[name] = values[index % len(values)]

    def accepts(self, key: str) -> bool:
        return key in _ACCEPT

    def accept(self) -> None:
        self._accept(dict(self._chosen))

    def page(self) -> Page:
        rows = [(name, f"‹  {_short(value)}  ›") for name, value in self._chosen.items()]
        return Page(rows, "Menu", "Arrows: choose     Enter: go     Esc: back", self._row)


def _short(text: str) -> str:
    return text if len(text) <= 18 else f"…{text[-17:]}"
