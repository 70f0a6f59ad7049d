"""The commands that drive with no window, and give figures."""

import argparse
from pathlib import Path

from jounce.apps.cli.arguments.values import LONGEST_DRIVE, Commands, add_gravity, number, whole


def _run(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("vehicle", help="a stock name or a file")
    add("--level", default="flat", help="a stock name, a level's file or a map (default: flat)")
    add(
        "--seconds",
        type=number(0, LONGEST_DRIVE),
        default=10.0,
        help="the time to drive (default: 10)",
    )
    add("--throttle", type=number(-1, 1), default=1.0, help="-1 to 1 (default: 1)")
    add("--steer", type=number(-1, 1), default=0.0, help="-1 to 1; positive is left (default: 0)")
    add("--csv", type=Path, metavar="F", help="save a row for each step")
    add("--plot", type=Path, metavar="F.png", help="save graphs; needs the `plot` extra")
    add(
        "--field",
        action="append",
        default=[],
        dest="fields",
        metavar="COMPONENT.FIELD",
        help="log a state or scratch field too, as in Tire.slip_ratio; may be repeated",
    )
    add("--profile", action="store_true", help="print the time that each system takes")


def _test_drive(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("vehicles", nargs="+", metavar="VEHICLE", help="a stock name or a file")
    add("--json", action="store_true", help="print a list with an object for each vehicle")
    add("--report", type=Path, metavar="F.html", help="save a page with plots")
    add_gravity(parser)


def _sweep(parser: argparse.ArgumentParser) -> None:
    add, where = parser.add_argument, parser.add_mutually_exclusive_group().add_argument
    add("vehicle", help="a stock name or a file")
    add(
        "--vary",
        action="append",
        required=True,
        metavar="PATH=A,B,C",
        help="as in Chassis.mass=1200,1400 or front.Tire=sport,slick; may be repeated",
    )
    add("--csv", type=Path, metavar="F", help="save every figure, a row for each variant")
    add_gravity(parser)
    where("--jobs", type=whole(1, 1024), metavar="N", help="local processes (default: all cores)")
    where(
        "--scheduler", metavar="ADDRESS", help="a Dask cluster's address; needs the `cluster` extra"
    )


def _tire(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="a .tir file, or a stock name")
    add("--plot", type=Path, metavar="F.png", help="save its curves; needs the `plot` extra")
    add("--pressure", metavar="P", help="with its unit, as 2.4bar (default: the file's)")


def _kinematics(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("vehicle", help="a stock name or a file")
    add("--csv", type=Path, metavar="F", help="save a row for each wheel and each 10 mm of travel")
    add("--plot", type=Path, metavar="F.png", help="save graphs; needs the `plot` extra")


COMMANDS: Commands = {
    "run": ("drive with fixed controls and no window", _run),
    "test-drive": ("measure performance and handling", _test_drive),
    "sweep": ("test-drive each variant in a grid of changes", _sweep),
    "kinematics": ("measure camber, toe and roll centres over the wheels' travel", _kinematics),
    "tire": ("print and plot a tire file's forces", _tire),
}
