"""Finds and reads the files that content names, and notes which were read."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from jounce.engine.errors import ContentError, Place, hint, place_of, shown

STOCK = Path(__file__).parents[2] / "content"
LARGEST_TEXT = 8 * 2**20
LARGEST_BINARY = 256 * 2**20

Stamps = dict[Path, tuple[int, ...] | None]
_dependencies: ContextVar[Stamps] = ContextVar("read")
_overlay: ContextVar[tuple[Mapping[str, bytes], bool]] = ContextVar("instead")


@contextmanager
def only(contents: Mapping[str, bytes], *, and_stock: bool = False) -> Iterator[None]:
    """A block in which the only files are these, by `Path.as_posix()`. The disk is left alone."""
    token = _overlay.set((contents, and_stock))
    try:
        yield
    finally:
        _overlay.reset(token)


def _in_memory(path: Path) -> Mapping[str, bytes] | None:
    contents, and_stock = _overlay.get((None, False))
    return None if and_stock and is_stock(path) else contents


def is_stock(path: Path) -> bool:
    """Whether a path is within jounce's own content."""
    return path.is_relative_to(STOCK)


def stamp(path: Path) -> tuple[int, ...] | None:
    """A file's times, size and inode, which change when it does; None if it is missing."""
    if (contents := _in_memory(path)) is not None:
        return (hash(contents[path.as_posix()]),) if path.as_posix() in contents else None
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    return found.st_mtime_ns, found.st_ctime_ns, found.st_size, found.st_ino


@contextmanager
def noting() -> Iterator[Stamps]:
    """A block that gathers a `stamp` for each file that is looked for in it."""
    stamps: Stamps = {}
    token = _dependencies.set(stamps)
    try:
        yield stamps
    finally:
        _dependencies.reset(token)
        _dependencies.get({}).update(stamps)


def noted() -> Stamps:
    """The stamps that the innermost `noting` has gathered so far."""
    return _dependencies.get({})


def unchanged(stamps: Stamps) -> bool:
    """Whether some files still have these stamps. They count as looked for."""
    _dependencies.get({}).update(stamps)
    return all(stamp(path) == found for path, found in stamps.items())


def exists(path: Path) -> bool:
    """Whether there is such a file. It counts as looked for, even if there is not."""
    found = _dependencies.get({})[path] = stamp(path)
    return found is not None


def read(path: Path, about: object = None, largest: int = LARGEST_TEXT) -> bytes:
    """A file's bytes. `about` is the text that named it, where an error will point."""
    place = place_of(about) or Place(path)
    if not exists(path):
        others = [each.name for each in _siblings(path) if each.suffix == path.suffix]
        advice = f"; {hint(path.name, others)}" if 0 < len(others) < 50 else ""
        raise ContentError(f"there is no file `{path}`{advice}", place)
    if (contents := _in_memory(path)) is not None:
        return contents[path.as_posix()]
    found = path.stat()
    if not stat.S_ISREG(found.st_mode):
        raise ContentError(f"`{path}` is not a plain file", place)
    if found.st_size > largest:
        raise ContentError(f"`{path}` is larger than the limit of {largest >> 20} MB", place)
    try:
        return path.read_bytes()
    except OSError as error:
        raise ContentError(f"cannot read `{path}`: {error.strerror}", place) from None


def lines(path: Path, about: object, most: int) -> list[str]:
    """The lines of a text file of keys and numbers. Odd bytes can only be in its comments."""
    found = read(path, about).decode("utf-8-sig", errors="replace").splitlines()
    if len(found) > most:
        raise ContentError(f"the file is longer than the limit of {most:,} lines", Place(path))
    if found and "\0" in found[0]:
        raise ContentError("this is not UTF-8 text; save it as UTF-8", Place(path))
    return found


def _siblings(path: Path) -> list[Path]:
    try:
        return list(path.parent.iterdir()) if _in_memory(path) is None else []
    except (OSError, ValueError):
        return []


def beside(name: object) -> Path:
    """The path that a name means: relative to the file that it was written in, if any."""
    if not isinstance(name, str | os.PathLike) or not str(name):
        raise ContentError(f"expected the name of a file, not {shown(name)}", name)
    place = place_of(name)
    if place is None or place.file is None:
        return Path(name)
    return place.file.parent / str(name).replace("\\", "/")


def stem(title: str, source: Path) -> str:
    """The path, less its suffix, of a file that is named after a title and lies beside its file."""
    return os.path.join(source.parent, Path(title).name.replace(" ", "_"))


def stock(*folders: str) -> dict[str, Path]:
    """The paths of the stock files in some folders, by name, as in `stock("vehicles")`."""
    return {path.stem: path for each in folders for path in sorted((STOCK / each).glob("*.yaml"))}


def part_folder(kind: str) -> str:
    """Where the stock parts of a component are: `AntiRollBar` has parts/anti_roll_bar."""
    return "parts/" + re.sub(r"(?<=[a-z])(?=[A-Z])", "_", kind).lower()


def is_path(name: str) -> bool:
    """Whether a name is a file's, rather than a stock name."""
    return bool(re.search(r"[./\\]", name))


def find(name: object, what: str, *folders: str) -> Path:
    """The file that a name stands for: a stock name, or else a path."""
    if not isinstance(name, str) or is_path(name):
        return beside(name)
    for folder in (STOCK / each for each in reversed(folders)):
        # A listing tells capitals apart, whatever the file system does.
        if folder.is_dir() and f"{name}.yaml" in os.listdir(folder):
            return folder / f"{name}.yaml"
    advice = hint(name, stock(*folders))
    own = f"name a file, as in `{name[:40]}.yaml`"
    advice = f"{advice} Or {own}" if advice.endswith("?") else f"{advice}; or {own}"
    raise ContentError(f"there is no stock {what} {shown(name)}; {advice}", name)
