"""The commands that help to write files and to package a game."""

import argparse
from pathlib import Path

from jounce.apps.cli.arguments.values import Commands, add_gravity


def _check(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a file or a stock name")
    add_gravity(parser)


def _new(parser: argparse.ArgumentParser) -> None:
    kinds = (
        "car",
        "motorcycle",
        "hovercraft",
        "copter",
        "boat",
        "airplane",
        "forklift",
        "semi",
        "semi_trailer",
        "tank",
        "level",
        "game",
    )
    parser.add_argument("kind", nargs="?", default="car", choices=kinds, help="a car unless given")
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help="my_KIND.yaml unless given; for a game, its folder",
    )


def _show(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("vehicle", metavar="VEHICLE", help="a file or a stock name")
    parser.add_argument(
        "--derived", action="store_true", help="add, as comments, the values that it leaves out"
    )


def _compile(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--ship", action="store_true", help="keep the code inside the package, as a wheel does"
    )


COMMANDS: Commands = {
    "new": ("start a commented file of your own, or a whole game", _new),
    "check": ("report all errors in files, and what will drive badly", _check),
    "show": ("print a vehicle with all that it inherits written out", _show),
    "list": ("list the stock content", lambda parser: None),
    "schema": ("print the schema of the files, for an editor", lambda parser: None),
    "compile": ("fill the compile cache, so that no start has to wait", _compile),
}
