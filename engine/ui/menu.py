"""A menu's state: its rows of choices, sliders and buttons, and what keys do to them."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from jounce.engine.errors import hint, shown
from jounce.engine.ui.sprites import ImageSource, Sprite

_ROWS = {"UP": -1, "W": -1, "PAD_UP": -1, "DOWN": 1, "S": 1, "PAD_DOWN": 1, "TAB": 1}
_VALUES = {"LEFT": -1, "A": -1, "PAD_LEFT": -1, "RIGHT": 1, "D": 1, "PAD_RIGHT": 1}
ACCEPT_KEYS = {"ENTER", "RETURN", "NUM_ENTER", "SPACE", "PAD_A"}

Action = Callable[[], object]
Choices = Mapping[str, Sequence[Any] | Action | None]
OnValues = Callable[[dict[str, Any]], object]


@dataclass
class MenuRow:
    """A line of a menu. One with no `options` is a button, and one with a range is a slider."""

    name: str
    options: Sequence[Any] = ()
    value: Any = None
    action: Action | None = None

    @property
    def index(self) -> int:
        """The value's place among the options, or −1 if the row began with another."""
        return self.options.index(self.value) if self.value in self.options else -1


class Menu:
    """The rows of a menu, and which is selected. `Window.menu` describes the arguments."""

    def __init__(
        self,
        choices: Choices,
        chosen: Mapping[str, Any] | None = None,
        accept: OnValues | None = None,
        *,
        title: str = "",
        text: str = "",
        pictures: Mapping[Any, ImageSource] | None = None,
        descriptions: Mapping[Any, str] | None = None,
        go: str = "Go",
        focus: str = "",
        change: OnValues | None = None,
    ) -> None:
        if not isinstance(choices, Mapping):
            raise ValueError(f"a menu's choices are a dict of rows by name, not {shown(choices)}")
        self.title, self.text, self._change = str(title), str(text), change
        self.rows = [_row(name, choices[name], chosen or {}) for name in choices]
        self._go = MenuRow(go, action=lambda: accept(self.values)) if accept else None
        self.rows += [self._go] if self._go else []
        if not self.rows:
            raise ValueError("a menu needs a row")
        names = [row.name for row in self.rows]
        if focus and focus not in names:
            raise ValueError(f"the menu has no row {shown(focus)}; {hint(focus, map(str, names))}")
        self.selected = names.index(focus) if focus else 0
        self._sprites = {key: Sprite(each) for key, each in (pictures or {}).items()}
        self.descriptions = dict(descriptions or {})

    @property
    def row(self) -> MenuRow:
        """The selected row."""
        return self.rows[self.selected]

    @property
    def values(self) -> dict[str, Any]:
        """The value of each row that is no button, by name."""
        return {row.name: row.value for row in self.rows if row.options}

    @property
    def button(self) -> MenuRow | None:
        """The button that Enter presses: the selected row, or else the one that accepts."""
        return self._go if self.row.options else self.row

    def sprite(self, row: MenuRow, option: Hashable = None) -> Sprite | None:
        """The picture of an option of a row, or of the row itself."""
        keys = [row.name] if option is None else [(row.name, option), option]
        return next((self._sprites[key] for key in keys if key in self._sprites), None)

    def description(self) -> str:
        """The description of the selected row's value, or else of the row."""
        row, known = self.row, self.descriptions
        keys = (row.name, row.value), row.value, row.name
        return next((str(known[key]) for key in keys if key in known), "")

    def move(self, key: str) -> None:
        """Handle a key that selects another row, or another value in the row. Ignore any other."""
        self.selected = (self.selected + _ROWS.get(key, 0)) % len(self.rows)
        if key in _VALUES:
            self.step(_VALUES[key])

    def step(self, by: int) -> None:
        """Change the selected row to a later or an earlier value. Choices wrap round."""
        row = self.row
        if isinstance(row.options, range):
            self.choose(min(max(row.index + by, 0), len(row.options) - 1))
        elif row.options:
            self.choose((row.index + by) % len(row.options) if row.index >= 0 else 0)

    def choose(self, index: int) -> None:
        """Give the selected row one of its options."""
        if index != self.row.index:
            self.row.value = self.row.options[index]
            if self._change:
                self._change(self.values)


def _row(name: str, given: object, chosen: Mapping[str, Any]) -> MenuRow:
    if given is None or callable(given):
        return MenuRow(name, action=given)
    if not isinstance(given, Sequence) or isinstance(given, str) or not given:
        wanted = "a list of choices, a range or a function"
        raise ValueError(f"the menu's row {shown(name)} needs {wanted}, not {shown(given)}")
    value = chosen.get(name, given[0])
    if isinstance(given, range):  # It starts at the nearest step.
        index = min(max(round((value - given.start) / given.step), 0), len(given) - 1)
        return MenuRow(name, given, given[index])
    return MenuRow(name, tuple(given), value)
