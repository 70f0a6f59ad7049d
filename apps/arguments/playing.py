"""The commands that open the demo."""

import argparse
from pathlib import Path

from jounce.apps.arguments.values import LONGEST_DRIVE, Commands, number, whole


def _play(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("vehicle", nargs="?", default="sedan", help="a stock name or a file (default: sedan)")
    add("--level", help="a stock name or a file (default: playground, or circuit for a race)")
    add("--mode", choices=["roam", "race"], default="roam", help="free roam, or race seven others")
    add("--laps", type=whole(1, 999), default=3, help="of a race (default: 3)")
    add("--autopilot", action="store_true", help="watch it drive itself")
    add("--seconds", type=number(0, LONGEST_DRIVE), help="stop after so many")
    add("--headless", action="store_true", help="open no window; the autopilot drives")
    add("--screenshot", type=Path, metavar="F.png", help="save a picture at the end")
    add("--quality", choices=["auto", "low", "high"], default="auto", help="of the picture")
    add("--sky", choices=["day", "dusk"], default="day", help="the time of day")
    add("--bindings", type=Path, metavar="F.yaml", help="keys to change")


COMMANDS: Commands = {"play": ("drive in a window (the default)", _play)}
