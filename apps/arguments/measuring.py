"""The commands that drive with no window, and give figures."""

import argparse
from pathlib import Path

from jounce.apps.arguments.values import LONGEST_DRIVE, Commands, number


def _run(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("vehicle", help="a stock name or a file")
    add("--level", default="flat", help="a stock name or a file (default: flat)")
    add("--seconds", type=number(0, LONGEST_DRIVE), default=10.0, help="how long (default: 10)")
    add("--throttle", type=number(-1, 1), default=1.0, help="-1 to 1 (default: 1)")
    add("--steer", type=number(-1, 1), default=0.0, help="-1 to 1; positive is left (default: 0)")
    add("--csv", type=Path, metavar="F", help="save a row for each step")
    add("--plot", type=Path, metavar="F.png", help="save graphs; needs the `plot` extra")
    add("--profile", action="store_true", help="print the time that each system takes")


COMMANDS: Commands = {"run": ("drive with fixed controls and no window", _run)}
