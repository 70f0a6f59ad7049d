"""The stock head-up display that a window draws for its player."""

import time
from collections.abc import Callable

from jounce.apps.common.input.bindings import Action
from jounce.apps.common.input.keymap import Keymap
from jounce.apps.common.key_list import key_rows
from jounce.apps.common.player import Player
from jounce.apps.common.prompts import prompts
from jounce.apps.common.session import Session
from jounce.components import Hud, Launcher
from jounce.engine.ecs.records.record import unguarded
from jounce.engine.render.camera import Camera
from jounce.engine.ui.overlay import TableContent, TablePanel, TextLabel
from jounce.systems.view.hud.crosshair import Crosshair
from jounce.systems.view.hud.gauges import read_gauges
from jounce.systems.view.hud.instruments import Instruments

PROMPT_INTERVAL = 0.15  # Real seconds. Looking for what is in reach is too slow for each frame.
PROMPT_ROWS, PROMPT_WIDTH = 3, 56  # In characters, a line that stays clear of the instruments.
_STOCK_HUD = unguarded(Hud())
_GAP = " " * 5


class Dashboard:
    """Draws instruments, a crosshair, prompts and messages; or in their place the list of keys."""

    def __init__(
        self, session: Session, keymap: Keymap, is_offered: Callable[[Action], bool]
    ) -> None:
        """`is_offered` tells whether an action does anything now, and so whether to list it."""
        self._session, self._keymap, self._is_offered = session, keymap, is_offered
        self._instruments, self._crosshair = Instruments(), Crosshair()
        self._columns = TablePanel((0.04, 0.5), 14, 0.042), TablePanel((0.96, 0.5), 14, 0.042)
        self._prompts: list[str] = []  # Lines, from the top.
        self._hint, self._due = "", 0.0
        self._labels = [
            TextLabel(self._clock_status, (0.5, 0.86), 0.05),
            TextLabel(lambda: session.message, (0.5, 0.76), 0.036),
            *(self._prompt_label(row) for row in range(PROMPT_ROWS)),
        ]
        self._hint_label = TextLabel(lambda: self._hint, (0.02, 0.025), 0.02, plate=True)

    def draw(self, camera: Camera, size: tuple[int, int], hints: bool = True) -> None:
        """Draw all but the list of keys. `hints` is the line of keys in the corner."""
        if (player := self._session.player) and not player.on_foot:
            self._draw_instruments(player, camera, size)
        if time.perf_counter() >= self._due:
            self._refresh_prompts()
        for label in self._labels:
            label.draw(size)
        if hints:
            self._hint_label.draw(size)

    def draw_keys(self, size: tuple[int, int]) -> None:
        """Draw every action that is on offer beside its keys, in two columns."""
        rows = key_rows(self._session, self._keymap, self._is_offered)
        rows += [("", "")] * (len(rows) % 2)
        half = len(rows) // 2
        for column, part in zip(self._columns, (rows[:half], rows[half:]), strict=True):
            column.draw(TableContent(part), size)

    def _draw_instruments(self, player: Player, camera: Camera, size: tuple[int, int]) -> None:
        world, vehicle = player.world, player.vehicle
        hud = world.get(vehicle, Hud) if world.has(vehicle, Hud) else _STOCK_HUD
        if hud.visible:
            self._instruments.draw(hud, read_gauges(world, vehicle, hud), size)
        if (player.aims or player.has_turret) and (launchers := world.children(vehicle, Launcher)):
            self._crosshair.draw(world, launchers[0], camera, size)

    def _prompt_label(self, row: int) -> TextLabel:
        """The label for a line of prompts, counted from the bottom."""

        def text() -> str:
            return self._prompts[-1 - row] if row < len(self._prompts) else ""

        return TextLabel(text, (0.5, 0.075 + 0.055 * row), 0.028, plate=True)

    def _clock_status(self) -> str:
        clock = self._session.clock
        return "Paused" if clock.paused else "Slow motion" if clock.speed < 1 else ""

    def _refresh_prompts(self) -> None:
        player, self._due = self._session.player, time.perf_counter() + PROMPT_INTERVAL
        lines = self._prompts = []
        for each in self._with_keys(prompts(player) if player and self._session.is_playing else []):
            if lines and len(lines[-1] + _GAP + each) <= PROMPT_WIDTH:
                lines[-1] += _GAP + each
            else:
                lines.append(each)
        self._hint = self._hints()

    def _hints(self) -> str:
        hints = [
            (Action.HELP, "keys"),
            (Action.TUNE, "tune"),
            (Action.MENU, "menu"),
            (Action.NEXT_VEHICLE, "next vehicle"),
        ]
        lines = self._with_keys([each for each in hints if self._is_offered(each[0])])
        player = self._session.player
        if player and player.aims:
            lines.append("Mouse: look" if self._session.has_mouse else "Click: use the mouse")
        return _GAP.join(lines)

    def _with_keys(self, lines: list[tuple[Action, str]]) -> list[str]:
        keyed = ((self._keymap.first_key(action), text) for action, text in lines)
        return [f"{key}: {text}" for key, text in keyed if key]
