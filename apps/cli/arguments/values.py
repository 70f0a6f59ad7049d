"""The argument types and flags that several commands share."""

import argparse
from collections.abc import Callable

Commands = dict[str, tuple[str, Callable[[argparse.ArgumentParser], None]]]
"""By name: a summary, and what adds the arguments. `command` in ../commands/NAME.py runs it."""

LONGEST_DRIVE = 86_400  # s


def number(low: float, high: float) -> Callable[[str], float]:
    """An argument type for a number from `low` to `high`."""

    def parse(text: str) -> float:
        try:
            if low <= float(text) <= high:  # NaN is not.
                return float(text)
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"expected a number from {low} to {high}, not `{text}`")

    return parse


def add_gravity(parser: argparse.ArgumentParser) -> None:
    """Add the flag `--gravity`."""
    parser.add_argument(
        "--gravity", type=number(0, 100), metavar="G", help="the gravity in m/s², as 3.71 for Mars"
    )


def whole(low: int, high: int) -> Callable[[str], int]:
    """An argument type for a whole number from `low` to `high`."""

    def parse(text: str) -> int:
        if text.isascii() and text.isdigit() and len(text) < 20 and low <= int(text) <= high:
            return int(text)
        problem = f"expected a whole number from {low} to {high}, not `{text}`"
        raise argparse.ArgumentTypeError(problem)

    return parse


class Unset(str):
    """The default of a flag that was not given, so that a stored setting may replace it."""
