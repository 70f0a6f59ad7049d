"""Plays, tests and builds jounce from its checkout. It needs only Python.

Each task first installs what it needs in a virtual environment, at the lock file's versions.
"""

from __future__ import annotations

import argparse
import inspect
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import locking
import wheels
from checkout import LOCK, ROOT, Environment, copy_package

OLDEST_PYTHON = (3, 11)


def run(venv: Environment, *arguments: str) -> None:
    """play the demo; any arguments go to `jounce play`"""
    venv.install("all")
    # Ctrl-C is the demo's to handle. `subprocess.run` would kill it while it saves a recording.
    signal.signal(signal.SIGINT, lambda *_: None)
    venv.run("-P", "-m", "jounce", *(["play", *arguments] if arguments else []), cwd=Path.cwd())


def test(venv: Environment, *arguments: str) -> None:
    """lint, check the types and run all but the slow tests; arguments go to pytest"""
    venv.install("dev")
    _test(venv, *arguments)


def slow(venv: Environment, *arguments: str) -> None:
    """run the slow tests, such as games played to their end; arguments go to pytest"""
    venv.install("dev")
    _pytest(venv, "slow", *arguments)


def install(venv: Environment) -> None:
    """only install, with every extra and the tools for testing"""
    venv.install("dev")


def lint(venv: Environment) -> None:
    """check the style with ruff, and the imports with import-linter"""
    venv.install("dev")
    _lint(venv)


def types(venv: Environment, *arguments: str) -> None:
    """check the types; arguments go to mypy"""
    venv.install("dev")
    _types(venv, *arguments)


def docs(venv: Environment) -> None:
    """write the generated pages of docs/reference/, and the type stubs"""
    venv.install("learn")  # The reference covers the learning environment.
    venv.run("docs/generate.py")


def wheel(venv: Environment) -> None:
    """leave in dist/ a wheel with the stock systems compiled"""
    venv.install("learn")  # Its systems are compiled only where Gymnasium is installed.
    print(f"Built {wheels.build(venv)}")


def newest(venv: Environment, *arguments: str) -> None:
    """as `test`, with the newest versions, in an environment of their own"""
    other = Environment(venv.folder.with_name(f"{venv.folder.name}-newest"))
    print(f"Installing the newest versions in {other.folder}", flush=True)
    other.install_checkout("dev", "--upgrade", "--upgrade-strategy", "eager")
    _test(other, *arguments)


def lock(venv: Environment, *names: str) -> None:
    """lock the newest versions of all the libraries, or of those named"""
    venv.pip("install", "--constraint", LOCK, "uv")  # The rest of the old lock may no longer fit.
    locking.lock(venv, names)


def platforms(venv: Environment) -> None:
    """check that the locked versions have wheels for Windows, macOS and Linux"""
    venv.install("dev")
    locking.check_platforms(venv)


def bench(venv: Environment, python: str = sys.executable) -> None:
    """time jounce against Jolt and Bullet; the argument is a Python 3.12 or later for them"""
    if subprocess.run(
        [python, "-c", "import sys; sys.exit(sys.version_info < (3, 12))"]
    ).returncode:
        sys.exit("Jolt needs Python 3.12 or later: make bench PEERS_PYTHON=python3.12")
    venv.install("all")
    peers = Environment(ROOT / ".venv-peers", python)
    peers.pip("install", "culverin", "panda3d")
    venv.run("benchmarks/speed.py", "--peers", peers.python)


_TASKS = run, test, slow, install, lint, types, docs, wheel, newest, lock, platforms, bench
TASKS = {task.__name__: task for task in _TASKS}


def _test(venv: Environment, *arguments: str) -> None:
    _lint(venv)
    _types(venv)
    _pytest(venv, "not slow", *arguments)


def _pytest(venv: Environment, marks: str, *arguments: str) -> None:
    # -P keeps the checkout's folders, such as `engine`, from being top-level packages too.
    if not arguments:  # The whole suite needs every system, and each worker would compile them.
        venv.run("-P", "-m", "jounce", "compile")
        # Hundreds of processes import these, and `PYTHONDONTWRITEBYTECODE` may be set.
        venv.run("-m", "compileall", "-q", "apps", "components", "engine", "systems", "testing")
    venv.run("-P", "-m", "pytest", "-q", "-n", "2", "-m", marks, *arguments)


def _lint(venv: Environment) -> None:
    venv.run("-m", "ruff", "check", ".")
    venv.run("-m", "ruff", "format", "--check", ".")
    venv.run("-P", "-c", "from importlinter.cli import lint_imports_command as main; main()")


def _types(venv: Environment, *arguments: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        settings = copy_package(Path(folder)) / "pyproject.toml"
        options = ["--config-file", settings, "--cache-dir", ROOT / ".mypy_cache", *arguments]
        venv.run("-m", "mypy", *options, "-p", "jounce", cwd=Path(folder))


def main(words: list[str] | None = None) -> int:
    """Run one task, and return the exit status of whatever failed in it, or 0."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"jounce needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="tasks:\n" + "\n".join(f"  {name:11}{task.__doc__}" for name, task in TASKS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--venv", type=Path, default=ROOT / ".venv", help="instead of .venv")
    parser.add_argument("task", choices=TASKS, metavar="task")
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args(words)
    task, venv = TASKS[options.task], Environment(options.venv)
    try:
        inspect.signature(task).bind(venv, *options.arguments)
    except TypeError:
        parser.error(f"too many arguments for `{options.task}`")
    try:
        task(venv, *options.arguments)
    except subprocess.CalledProcessError as error:  # The program has said what is wrong.
        return error.returncode
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
