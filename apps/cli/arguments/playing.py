"""The commands that open the demo, and the server for it."""

import argparse
from pathlib import Path

from jounce.apps.cli.arguments.values import LONGEST_DRIVE, Commands, Unset, number, whole

_SECONDS = number(0, LONGEST_DRIVE)


def _game(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--level", help="a stock name, a file or a map (default: playground; circuit for a race)")
    add("--mode", choices=["roam", "race"], default="roam", help="free roam, or race seven others")
    add("--laps", type=whole(1, 999), default=3, help="the laps of a race (default: 3)")


def _window(parser: argparse.ArgumentParser, note: str = "; the autopilot drives") -> None:
    add = parser.add_argument
    add("--seconds", type=_SECONDS, help="stop after so many simulated seconds")
    add("--headless", action="store_true", help=f"open no window{note}")
    add("--screenshot", type=Path, metavar="F.png", help="save a picture at the end")
    add(
        "--quality",
        choices=["auto", "low", "high"],
        default=Unset("auto"),
        help="the picture's quality",
    )
    add("--sky", choices=["day", "dusk", "night"], default=Unset("day"), help="the time of day")
    add("--bindings", type=Path, metavar="F.yaml", help="a file of keys to change")


def _player(parser: argparse.ArgumentParser, vehicle: str) -> None:
    add = parser.add_argument
    add("vehicle", nargs="?", default=Unset("sedan"), help=f"{vehicle} (default: sedan)")
    add("--autopilot", action="store_true", help="let the vehicle drive itself")
    add("--record", type=Path, metavar="F", help="save a replay")
    _window(parser)


def _play(parser: argparse.ArgumentParser) -> None:
    _game(parser)
    _player(parser, "a stock name or a file")
    summary = "open on the title menu and the island, as `jounce` does with no arguments"
    parser.add_argument("--menu", action="store_true", help=summary)


def _replay(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="a replay, as --record saves it")
    add("--verify", action="store_true", help="simulate it again, and compare each step")
    add("--start", type=_SECONDS, default=0.0, metavar="SECONDS", help="the time at which to begin")
    _window(parser, "")


def _serve(parser: argparse.ArgumentParser) -> None:
    _game(parser)
    add = parser.add_argument
    add(
        "--vehicle",
        action="append",
        default=[],
        dest="vehicles",
        metavar="FILE",
        help="a vehicle to offer beside the stock ones; may be repeated",
    )
    add(
        "--host",
        default="127.0.0.1",
        help="where to listen; 0.0.0.0 or :: is everywhere (default: only this machine)",
    )
    add("--port", type=whole(0, 65535), default=0, help="a UDP port (default: any that is free)")
    add("--address", help="the name by which others reach this machine, for the invite")
    add(
        "--interval",
        type=number(0.01, 1),
        default=0.05,
        help="seconds between states (default: 0.05)",
    )
    add("--seconds", type=_SECONDS, help="stop after so many simulated seconds")
    add("--record", type=Path, metavar="F", help="save a replay")


def _join(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("invite", metavar="INVITE", help="as `jounce serve` prints it")
    _player(parser, "a stock name, or one that the server offers")
    parser.add_argument("--name", default="", help="the name by which the others know you")
    for flag in ("--level", "--mode", "--laps"):  # They are `play`'s, but the server's to choose.
        parser.add_argument(flag, help=argparse.SUPPRESS)


COMMANDS: Commands = {
    "play": ("drive in a window (the default)", _play),
    "replay": ("play a recording", _replay),
    "serve": ("run a game for others to join", _serve),
    "join": ("drive on a server", _join),
}
