"""The stock head-up display that a window draws for its player."""

import time
from collections.abc import Iterable

from jounce.apps.common.input.bindings import STICK, Action
from jounce.apps.common.key_list import key_rows
from jounce.apps.common.key_uses import Uses, key_uses
from jounce.apps.common.player import Player
from jounce.apps.common.players.slot import PlayerSlot
from jounce.apps.common.prompts import driving_prompts, prompts
from jounce.apps.common.window.tuning import LazyWorkshop
from jounce.components import Body, Hud, Launcher
from jounce.components.crew import View
from jounce.engine.ecs.records.record import unguarded
from jounce.engine.render.camera import Camera
from jounce.engine.ui.overlay import TableContent, TablePanel, TextLabel
from jounce.systems.view.hud.crosshair import Crosshair
from jounce.systems.view.hud.gauges import read_gauges
from jounce.systems.view.hud.instruments import Instruments

PROMPT_INTERVAL = 0.15  # Real seconds. Looking for what is in reach is too slow for each frame.
PROMPT_ROWS = 4
PROMPT_WIDTH = 32  # Characters for each unit of aspect ratio: a line that clears the instruments.
UNDER_WAY = 2.0  # m/s, at which a player needs no more telling how to drive.
PROMPT_PITCH = 0.055  # Of the view's height, as are the next two.
PROMPT_BASE, COCKPIT_PROMPT_BASE = 0.075, 0.8  # A cockpit has its dials at the bottom.
_STOCK_HUD = unguarded(Hud())
_GAP = " " * 4


class Dashboard:
    """Draws instruments, a crosshair, prompts and messages; or in their place the list of keys."""

    def __init__(self, slot: PlayerSlot, tuning: LazyWorkshop) -> None:
        session = slot.session
        self._slot, self._session, self._keymap, self._tuning = slot, session, slot.keymap, tuning
        self._instruments, self._crosshair = Instruments(), Crosshair()
        self._prompts: list[str] = []  # Lines, from the top.
        self._hint, self._due = "", 0.0
        self._uses: tuple[object, Uses] = None, {}
        self._learned: list[object] = []  # The ways of driving that the player has used.
        self.floor = 0.0
        """The height in pixels that the prompts last took up at the bottom of the view."""

    def draw(self, hints: bool = True) -> None:
        """Draw all but the list of keys. `hints` is the line of keys in the corner."""
        camera, size = self._slot.camera, self._slot.rect[2:]
        if (player := self._session.player) and not player.on_foot:
            self._draw_instruments(player, camera, size)
        if time.perf_counter() >= self._due:
            self._refresh_prompts()
        scale = self._slot.text_scale
        TextLabel(self._clock_status(), (0.5, 0.62), 0.05 * scale).draw(size)
        TextLabel(self._session.message, (0.5, 0.74), 0.036 * scale).draw(size)
        self._draw_prompts(size, scale)
        if hints:
            TextLabel(self._hint, (0.02, 0.025), 0.02 * scale, plate=True).draw(size)

    def draw_keys(self) -> None:
        """Draw every action that is on offer beside its keys, and what each joystick reads."""
        slot, size = self._slot, self._slot.rect[2:]
        has_mouse = slot.is_first and slot.director.is_stock
        rows = key_rows(self._session, self._keymap, self._is_offered, has_mouse)
        rows += [("", "")] * (len(rows) % 2)
        half = len(rows) // 2
        for x, part in (0.04, rows[:half]), (0.96, rows[half:]):
            TablePanel((x, 0.5), 14, 0.042 * slot.text_scale).draw(TableContent(part), size)
        if readings := [(each.name[:24], each.summary()) for each in slot.joysticks]:
            TablePanel((0.5, 0.02), 40, 0.036).draw(TableContent(readings), size)

    def _draw_prompts(self, size: tuple[int, int], scale: float) -> None:
        in_cockpit = self._session.view is View.COCKPIT and self._slot.director.is_stock
        pitch, rows = PROMPT_PITCH * scale, len(self._prompts)
        base = min(COCKPIT_PROMPT_BASE, 1 - rows * pitch) if in_cockpit else PROMPT_BASE
        for row, line in enumerate(reversed(self._prompts)):
            TextLabel(line, (0.5, base + row * pitch), 0.028 * scale, plate=True).draw(size)
        self.floor = (base + rows * pitch) * size[1] if rows and not in_cockpit else 0.0

    def _is_offered(self, action: Action) -> bool:
        if action is Action.CAMERA:
            return self._slot.director.is_stock
        return self._tuning.is_offered if action is Action.TUNE else self._keymap.has_effect(action)

    def _draw_instruments(self, player: Player, camera: Camera, size: tuple[int, int]) -> None:
        world, vehicle = player.world, player.vehicle
        hud = world.get(vehicle, Hud) if world.has(vehicle, Hud) else _STOCK_HUD
        if hud.visible:
            self._instruments.draw(hud, read_gauges(world, vehicle, hud), size)
        if (player.aims or player.has_turret) and (launchers := world.children(vehicle, Launcher)):
            self._crosshair.draw(world, launchers[0], camera, size)

    def _clock_status(self) -> str:
        clock = self._session.clock
        return "Paused" if clock.paused else "Slow motion" if clock.speed < 1 else ""

    def _refresh_prompts(self) -> None:
        player, self._due = self._session.player, time.perf_counter() + PROMPT_INTERVAL
        lines = self._prompts = []
        _, _, across, up = self._slot.rect
        width = PROMPT_WIDTH * across / up / self._slot.text_scale
        for each in self._prompt_texts(player) if player and self._session.is_playing else []:
            if lines and len(lines[-1] + _GAP + each) <= width:
                lines[-1] += _GAP + each
            else:
                lines.append(each)
        del lines[PROMPT_ROWS:]
        self._hint = self._hints()

    def _prompt_texts(self, player: Player) -> list[str]:
        """How to drive, until this kind of vehicle is under way; and then what is of use now."""
        world, seat = player.world, player.seat
        if (key := (player.vehicle, seat and seat.entity, world.revision)) != self._uses[0]:
            self._uses = key, key_uses(player)
        uses, speed = self._uses[1], world.get(player.vehicle, Body).velocity.length()
        basics = driving_prompts(player, uses)
        if basics in self._learned:
            basics = []
        elif speed > UNDER_WAY or (not player.drives and player.controls.fire):
            self._learned.append(basics)
        told = {action for actions, _ in basics for action in actions}
        others = [((action,), text) for action, text in prompts(player) if action not in told]
        return self._with_keys([*basics, *others], not STICK.isdisjoint(uses), player.aims)

    def _hints(self) -> str:
        hints = [
            (Action.HELP, "keys"),
            (Action.TUNE, "tune"),
            (Action.MENU, "menu"),
            (Action.NEXT_VEHICLE, "next vehicle"),
        ]
        lines = self._with_keys(((each,), text) for each, text in hints if self._is_offered(each))
        player = self._session.player
        if player and player.aims and self._slot.director.is_stock:
            lines.append("Mouse: look" if self._session.has_mouse else "Click: use the mouse")
        return _GAP.join(lines)

    def _with_keys(
        self,
        lines: Iterable[tuple[tuple[Action, ...], str]],
        has_stick: bool = False,
        aims: bool = False,
    ) -> list[str]:
        texts = []
        for actions, text in lines:
            keys = dict.fromkeys(self._keymap.first_key(each, has_stick, aims) for each in actions)
            if named := ", ".join(filter(None, keys)):
                texts.append(f"{named}: {text}")
        return texts
