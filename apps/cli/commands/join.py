"""`jounce join`: the demo, on a server."""

from __future__ import annotations

import math
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jounce.apps.cli import windows
from jounce.apps.common.player import Player, title_of
from jounce.apps.console import extras, outputs
from jounce.apps.console.plugins import Plugin
from jounce.apps.console.terminal import UsageError, complain, say
from jounce.apps.demo.game import SYSTEMS
from jounce.components import Body, Chassis
from jounce.engine.net.invite import Invite

if TYPE_CHECKING:
    from jounce.apps.network.client import Client
    from jounce.apps.network.connection import Connection

CUT_OFF = 1
HEADLESS_FRAME = 1 / 60  # s
POLLING = 0.002  # s
LONG_DOWNLOAD = 500_000  # Bytes, from which its progress is shown.


def command(
    *,
    invite: str,
    vehicle: str,
    name: str,
    level: str | None,
    mode: str | None,
    laps: int | None,
    plugins: list[Plugin],
    autopilot: bool,
    headless: bool,
    screenshot: Path | None,
    record: Path | None,
    **options: Any,
) -> int:
    """Download a server's world and play in it. Returns 1 if the connection is cut."""
    extras.require("net", "Network play")
    from jounce.apps.network.client import Client, Disconnected

    picture, replay = outputs.claim((screenshot, outputs.PICTURE), (record, outputs.REPLAY))
    where, offscreen = Invite.parse(invite), headless or not windows.has_display()
    if Path(vehicle).suffix.lower() in (".yaml", ".yml"):
        raise UsageError(
            "a player cannot bring a file; have the server offer it with --vehicle, "
            f"and then ask for `{Path(vehicle).stem}`"
        )
    if level or mode or laps:
        say("The server chooses the level, the mode and the laps.")
    if offscreen and not headless:
        say("There is no display, so the autopilot drives without a window.")
    try:
        client = Client(
            where,
            vehicle,
            name=name,
            autopilot=autopilot or offscreen,
            plugins=plugins,
            game_systems=SYSTEMS,
        )
    except (OSError, UnicodeError) as error:
        raise UsageError(
            f"cannot reach {where.host}: {getattr(error, 'strerror', error)}"
        ) from None
    try:
        client.connection.keep_alive()
        while not client.poll():
            time.sleep(POLLING)
            if client.connection.arrival[1] > LONG_DOWNLOAD:
                _download(client.connection)
        return _play(client, offscreen, picture, replay, **options)
    except Disconnected as reason:
        raise UsageError(f"cannot join {where.host}:{where.port}: {reason}") from None
    finally:
        client.connection.close()


def _download(connection: Connection) -> None:
    """Wait for the message that is on its way, with a progress bar."""
    from rich import progress
    from rich.console import Console

    console, total = Console(stderr=True), connection.arrival[1]
    complain(f"Downloading the level, of {total / 1e6:.1f} MB.")
    columns = progress.BarColumn(), progress.DownloadColumn(), progress.TimeRemainingColumn()
    with progress.Progress(*columns, console=console, transient=console.is_terminal) as bar:
        task = bar.add_task("", total=total)
        while (arrival := connection.arrival)[1] == total and not connection.ending:
            bar.update(task, completed=arrival[0])
            time.sleep(POLLING)
            connection.pump()
        bar.update(task, completed=None if connection.ending else total)


def _play(
    client: Client,
    offscreen: bool,
    screenshot: outputs.Output | None,
    record: outputs.Output | None,
    seconds: float | None,
    **window_options: Any,
) -> int:
    from jounce.apps.network.client import Disconnected
    from jounce.apps.network.protocol import CLOSED

    world, window, ending = client.world, None, CLOSED
    if screenshot or not offscreen:
        from jounce.apps.demo.screens.race_view import follow_race
        from jounce.apps.network.window import NetworkWindow

        window = windows.try_open(
            lambda: NetworkWindow(client, headless=offscreen, **window_options), needed=True
        )
        if window and follow_race(window, world):
            window.on_action("next_vehicle", None)
    # Not the world's clock: that has yet to catch up with the time it took to open a window.
    recorder, began = client.record() if record else None, time.perf_counter()
    try:
        with outputs.saving_recording(record, lambda: recorder):
            if window and not offscreen:
                window.run(math.inf if seconds is None else seconds, close=False)
            while offscreen and time.perf_counter() - began < (
                windows.HEADLESS_SECONDS if seconds is None else seconds
            ):
                time.sleep(HEADLESS_FRAME)
                client.advance()
    except Disconnected as reason:
        ending = str(reason)
        (say if ending == CLOSED else complain)(f"The game is over: {ending}.")
    played = time.perf_counter() - began
    windows.finish(window, screenshot)
    if world.has(client.entity, Body):
        vehicle = Player(world, client.entity).vehicle
        speed = 3.6 * world.get(vehicle, Body).velocity.length()
        others = len(world.table(Chassis)) - world.has(vehicle, Chassis)
        say(
            f"{title_of(world, vehicle)}: played for {played:.1f} s among "
            f"{others} other vehicles; it ended at {speed:.1f} km/h."
        )
    return 0 if ending == CLOSED else CUT_OFF
