"""The `jounce` command: parses arguments and calls an app. Also runs as `python main.py`."""

from __future__ import annotations

import argparse
import runpy
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn


class _ArgumentParser(argparse.ArgumentParser):
    """An argument parser whose errors are one line, like every other command's."""

    def error(self, message: str) -> NoReturn:
        from jounce.apps.console.terminal import complain

        complain(f"{message}; see `{self.prog} --help`")
        sys.exit(2)


def _parser() -> argparse.ArgumentParser:
    from jounce.apps.cli.arguments import authoring, measuring, playing

    known = playing.COMMANDS | measuring.COMMANDS | authoring.COMMANDS
    parser = _ArgumentParser(prog="jounce", description="Compose vehicles in YAML, and drive them.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, (summary, add_arguments) in known.items():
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
    words = words or ["--menu"]
    if words[0].startswith("-") and words[0] not in ("-h", "--help"):
        words.insert(0, "play")
    options = vars(_parser().parse_args(words))
    from jounce.apps.cli.launch import launch

    return launch(options.pop("command"), options.pop("plugins"), options)


def _import_checkout() -> None:
    """Make this folder the package `jounce`, whatever its name and whatever is installed."""
    folder = Path(__file__).resolve().parent
    sys.path[:] = [each for each in sys.path if Path(each).resolve() != folder]
    try:
        runpy.run_path(str(folder / "engine" / "bootstrap.py"))
    except ModuleNotFoundError as error:
        advice = "use `python tools/tasks.py run` or `pip install .`"
        sys.exit(f"jounce needs `{error.name}`. In {folder}, {advice}")


if __name__ == "__main__":
    _import_checkout()
    sys.exit(main())
