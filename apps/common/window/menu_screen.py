"""A window's modal menu."""

import math
import time
from collections.abc import Callable

from jounce.apps.common.input.bindings import Action
from jounce.engine.ui.menu import ACCEPT_KEYS, Menu
from jounce.engine.ui.menu_view import MenuView

BACK_KEYS = {"ESCAPE", "PAD_B"}
STICK_THRESHOLD = 0.4
FIRST_REPEAT, REPEAT = 0.4, 0.09  # s for which a direction is held, before each further step.


class MenuScreen:
    """Holds the open menu, if there is one, and works it by keys, a gamepad and the mouse."""

    def __init__(self) -> None:
        self.view: MenuView | None = None
        self._back: Callable[[], object] | None = None
        self._holds = False
        self._dragged: int | None = None  # The row of a slider.
        self._held, self._due = "", math.inf
        self._stick = ""

    @property
    def is_open(self) -> bool:
        return self.view is not None

    @property
    def holds_game(self) -> bool:
        """Whether a menu is open, and the world waits for it."""
        return self.is_open and self._holds

    @property
    def buttons(self) -> list[str]:
        """The names of the open menu's buttons."""
        return [row.name for row in self.view.menu.rows if not row.options] if self.view else []

    def open(
        self, view: MenuView, back: Callable[[], object] | None, hold: bool
    ) -> Callable[[], None]:
        """Show a menu in place of any other. Returns a function that closes that one."""
        self.view, self._back, self._holds, self._dragged = view, back, hold, None
        self._held = ""

        def close() -> None:
            if self.view is view:
                self.view = None

        return close

    def press(self, key: str, actions: list[Action]) -> None:
        """Press a button, back out or move, for a key and the actions that it is bound to."""
        if not self.view:
            return
        if key in ACCEPT_KEYS:
            self._activate(self.view.menu)
        elif key in BACK_KEYS or Action.QUIT in actions or Action.MENU in actions:
            self.view = None  # First, since the game's function may open another.
            if self._back:
                self._back()
        else:
            self._held, self._due = key, time.perf_counter() + FIRST_REPEAT
            self.view.menu.move(key)

    def press_button(self, name: str) -> None:
        """Select one of the `buttons`, and press it."""
        if self.view:
            menu = self.view.menu
            menu.selected = [None if row.options else row.name for row in menu.rows].index(name)
            self._activate(menu)

    def update(self, left: float, up: float, is_down: Callable[[str], bool]) -> None:
        """Once a frame, take a gamepad's stick for arrow keys, and repeat one that is held."""
        ways = {"PAD_LEFT": left, "PAD_RIGHT": -left, "PAD_UP": up, "PAD_DOWN": -up}
        way = max(ways, key=ways.__getitem__)
        before, self._stick = self._stick, way if ways[way] > STICK_THRESHOLD else ""
        if self._stick and self._stick != before:
            self.press(self._stick, [])
        if self._held != self._stick and not is_down(self._held):
            self._held = ""
        if self.view and self._held and time.perf_counter() >= self._due:
            self._due = time.perf_counter() + REPEAT
            self.view.menu.move(self._held)

    def hover(self, x: float, y: float, *_: object) -> None:
        """Select the row under the pointer."""
        self._dragged = None
        if self.view and (target := self.view.target_at(x, y)):
            self.view.menu.selected = target.row

    def click(self, x: float, y: float, *_: object) -> None:
        """Press the button under the pointer, or change the value there."""
        self._dragged = None
        if not (self.view and (target := self.view.target_at(x, y))):
            return
        menu = self.view.menu
        menu.selected = target.row
        if not menu.row.options:
            self._activate(menu)
        elif target.option is not None:
            self._dragged = target.row
            menu.choose(target.option)
        elif target.step:
            menu.step(target.step)

    def drag(self, x: float, y: float, *_: object) -> None:
        """Move the slider on which the mouse's button went down."""
        view = self.view
        if view and self._dragged == view.menu.selected:
            option = view.slider_at(view.menu.selected, x)
            if option is not None:
                view.menu.choose(option)

    def scroll(self, x: float, y: float, sideways: float, notches: float) -> None:
        """Select an earlier or a later row, which scrolls a long menu."""
        if self.view and notches:
            menu = self.view.menu
            wanted = menu.selected + (-1 if notches > 0 else 1)
            menu.selected = min(max(wanted, 0), len(menu.rows) - 1)

    def _activate(self, menu: Menu) -> None:
        if button := menu.button:
            self.view = None
            if button.action:
                button.action()
        elif not isinstance(menu.row.options, range):
            menu.step(1)
