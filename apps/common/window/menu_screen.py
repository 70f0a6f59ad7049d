"""A window's modal menu."""

from jounce.apps.common.input.bindings import Action
from jounce.engine.ui.menu import ACCEPT_KEYS, Menu
from jounce.engine.ui.overlay import TablePanel


class MenuScreen:
    """Draws the open `Menu`, if there is one, and works it by keys and the mouse."""

    def __init__(self) -> None:
        self.menu: Menu | None = None
        self.panel = TablePanel((0.5, 0.5), 14, 0.056)

    @property
    def is_open(self) -> bool:
        return self.menu is not None

    def press(self, key: str, actions: list[Action]) -> None:
        """Accept, back out or move, for a key and the actions that it is bound to."""
        if not self.menu:
            return
        if key in ACCEPT_KEYS:
            self._accept(self.menu)
        elif Action.QUIT in actions or Action.MENU in actions:
            self.menu = None
        else:
            self.menu.move(key)

    def hover(self, x: float, y: float, *_: object) -> None:
        """Select the row under the pointer."""
        if self.menu and (cell := self.panel.cell_at(x, y)):
            self.menu.row = cell.row

    def click(self, x: float, y: float, *_: object) -> None:
        """Change the choice under the pointer, or on the last row accept them all."""
        if (menu := self.menu) and (cell := self.panel.cell_at(x, y)):
            menu.row = cell.row
            if menu.is_on_go:
                self._accept(menu)
            else:
                menu.cycle(cell.arrow)

    def _accept(self, menu: Menu) -> None:
        self.menu = None  # First, since the game's function may open another.
        menu.accept()
