"""`jounce new`: starts a file from a commented template, or a folder with a whole game."""

import contextlib
import json
import os
import re
import unicodedata
from pathlib import Path

from jounce import World
from jounce.apps.authoring.yaml import emitter
from jounce.apps.authoring.yaml.representer import StringLiteral
from jounce.apps.console.plugins import Plugin
from jounce.apps.console.terminal import UsageError, quoted, say
from jounce.engine import writing
from jounce.engine.assets.files import STOCK, stock
from jounce.engine.errors import printable


def command(*, kind: str, file: Path | None, plugins: list[Plugin]) -> int:
    """Write a template to a file or a folder that does not exist yet."""
    World(plugins=plugins)  # So that a broken plugin is reported here as everywhere.
    if kind == "game":
        _new_game(file or Path("my_game"))
    else:
        _new_file(kind, file)
    return 0


def _new_file(kind: str, file: Path | None) -> None:
    path = file or Path(f"my_{kind}")
    if file and os.path.isdir(file):
        path /= f"my_{kind}"
    if path.suffix.lower() not in (".yaml", ".yml"):
        path = path.with_name(f"{path.name}.yaml")
    line = emitter.pair("name", StringLiteral(_title(path.stem)))
    template = stock("templates")[kind].read_text("utf-8")
    text = re.sub("(?m)^name: .*", lambda _: line, template, count=1)
    if os.path.lexists(path):
        raise UsageError(f"`{path}` exists already; choose another name")
    writing.write({path: text.encode()}, writing.never_overwrite)
    option = "--level " if kind == "level" else ""
    say(f"Wrote {path}. Try it with: jounce play {option}{quoted(str(path))}")


def _new_game(folder: Path) -> None:
    """Fill a new folder, or one with nothing but hidden files in it, such as a new repository."""
    name = Path(os.path.abspath(folder)).name
    if _project_name(name) == "jounce":
        raise UsageError("a game named `jounce` would hide the library; choose another name")
    try:
        is_new = not os.path.lexists(folder)
        if is_new:
            folder.mkdir()
        elif not folder.is_dir() or any(each[0] != "." for each in os.listdir(folder)):
            raise UsageError(f"`{folder}` exists already; choose another name")
    except OSError as error:
        raise UsageError(f"cannot make the folder `{folder}`: {error.strerror}") from None

    files = {folder / file: text.encode() for file, text in _game_files(name).items()}
    try:
        writing.write(files, writing.never_overwrite)
    except BaseException:
        with contextlib.suppress(OSError):
            if is_new:
                folder.rmdir()
        raise
    say(f"Wrote {folder}. Play it with: python {quoted(str(folder / 'main.py'))}")


def _game_files(name: str) -> dict[str, str]:
    """The text of each file of a game. Its name is only ever text in them, so any will do."""
    paths = sorted(each for each in (STOCK / "templates" / "game").iterdir() if each.is_file())
    files = {path.name: path.read_text("utf-8") for path in paths}
    title = _title(name.replace("-", " "))
    for file, placeholder, text in (
        ("README.md", "My game", title),
        ("main.py", '"My game"', json.dumps(title, ensure_ascii=False)),
        ("pyproject.toml", "my-game", _project_name(name)),
    ):
        files[file] = files[file].replace(placeholder, text, 1)
    return files


def _title(name: str) -> str:
    title = printable(name.replace("_", " "))
    return title[:1].upper() + title[1:]


def _project_name(name: str) -> str:
    """A name as Python's packaging allows it: ASCII letters and digits, joined by dashes."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "-".join(re.findall("[a-z0-9]+", plain.lower())) or "my-game"
