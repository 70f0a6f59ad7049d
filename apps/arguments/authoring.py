"""The commands that help to write files."""

import argparse

from jounce.apps.arguments.values import Commands


def _check(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a file or a stock name")


COMMANDS: Commands = {
    "check": ("validate vehicles, props and levels", _check),
    "list": ("list the stock content", lambda parser: None),
}
