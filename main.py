"""The `jounce` command: parses arguments and calls an app. Also runs as `python main.py`."""

from __future__ import annotations

import argparse
import importlib.util
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

LONGEST_DRIVE = 86_400  # s


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        from jounce.apps.commands.terminal import complain

        complain(f"{message}; see `{self.prog} --help`")
        sys.exit(2)


def _number(low: float, high: float) -> Callable[[str], float]:
    def parse(text: str) -> float:
        try:
            if low <= float(text) <= high:  # NaN is not.
                return float(text)
        except ValueError:
            pass
        raise argparse.ArgumentTypeError(f"expected a number from {low} to {high}, not `{text}`")

    return parse


def _laps(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 4 and int(text) > 0):
        raise argparse.ArgumentTypeError(f"expected a whole number from 1 to 999, not `{text}`")
    return int(text)


def _play_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("vehicle", nargs="?", default="sedan", help="a stock name or a file (default: sedan)")
    add("--level", help="a stock name or a file (default: playground, or circuit for a race)")
    add("--mode", choices=["roam", "race"], default="roam", help="free roam, or race seven others")
    add("--laps", type=_laps, default=3, help="of a race (default: 3)")
    add("--autopilot", action="store_true", help="watch it drive itself")
    add("--seconds", type=_number(0, LONGEST_DRIVE), help="stop after so many")
    add("--headless", action="store_true", help="open no window; the autopilot drives")
    add("--screenshot", type=Path, metavar="F.png", help="save a picture at the end")
    add("--quality", choices=["auto", "low", "high"], default="auto", help="of the picture")
    add("--sky", choices=["day", "dusk"], default="day", help="the time of day")
    add("--bindings", type=Path, metavar="F.yaml", help="keys to change")


def _run_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("vehicle", help="a stock name or a file")
    add("--level", default="flat", help="a stock name or a file (default: flat)")
    add("--seconds", type=_number(0, LONGEST_DRIVE), default=10.0, help="how long (default: 10)")
    add("--throttle", type=_number(-1, 1), default=1.0, help="-1 to 1 (default: 1)")
    add("--steer", type=_number(-1, 1), default=0.0, help="-1 to 1; positive is left (default: 0)")
    add("--csv", type=Path, metavar="F", help="save a row for each step")
    add("--plot", type=Path, metavar="F.png", help="save graphs; needs the `plot` extra")
    add("--profile", action="store_true", help="print the time that each system takes")


def _check_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a file or a stock name")


# Each is the function `command` in the module of its name, under apps/commands.
_COMMANDS: dict[str, tuple[str, Callable[[argparse.ArgumentParser], None]]] = {
    "play": ("drive in a window (the default)", _play_arguments),
    "run": ("drive with fixed controls and no window", _run_arguments),
    "check": ("validate vehicles, props and levels", _check_arguments),
    "list": ("list the stock content", lambda parser: None),
}


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="jounce", description="Compose vehicles in YAML, and drive them.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, (summary, add_arguments) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary.capitalize() + ".")
        add_arguments(command)
        command.add_argument(
            "--plugin",
            action="append",
            default=[],
            dest="plugins",
            metavar="MODULE_OR_FILE",
            help="Python with a function plugin(world); may be repeated",
        )
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status: 0, or 2 for bad input."""
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help")):
        words.insert(0, "play")
    options = vars(_parser().parse_args(words))
    from jounce.apps.commands.launch import launch

    return launch(options.pop("command"), options.pop("plugins"), options)


def _import_checkout() -> None:
    """Make this folder the package `jounce`, whatever its name and whatever is installed."""
    folder = Path(__file__).resolve().parent
    sys.path[:] = [each for each in sys.path if Path(each).resolve() != folder]
    spec = importlib.util.spec_from_file_location("jounce", folder / "__init__.py")
    assert spec and spec.loader
    sys.modules["jounce"] = package = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(package)
    except ModuleNotFoundError as error:
        sys.exit(f"jounce needs `{error.name}`. In {folder}, use `make run` or `pip install .`")


if __name__ == "__main__":
    _import_checkout()
    sys.exit(main())
