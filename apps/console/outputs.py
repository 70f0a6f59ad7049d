"""Files that commands write. A result replaces only an earlier one of its kind, and no input."""

from __future__ import annotations

import contextlib
import csv
import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from jounce.apps.console import signals
from jounce.apps.console.terminal import UsageError
from jounce.engine import writing
from jounce.engine.assets import files
from jounce.engine.serialization.recorder import Recorder

PNG_TEXT = "Software", "jounce"
"""The PNG text chunk that tells our pictures from a user's heightmaps and textures."""

_HEAD = 2**16  # Bytes of a file by which its kind is told.
_FORMULA = re.compile(r"\s*[-+=@]")
_QUANTITY = re.compile(r"[-+][\d.]+(e[-+]?\d+)? ?[a-zA-Z°%/·²]*")


class OutputKind(NamedTuple):
    """A kind of result, and how to tell that an existing file is one."""

    title: str
    signature: bytes  # A regular expression that matches the start of such a file.
    suffixes: tuple[str, ...] = ()  # Those that its name may have, if that matters.


REPLAY = OutputKind("a replay", rb"jounce replay ")
PICTURE = OutputKind(
    "a PNG file that jounce drew", rb"(?s)\x89PNG.*tEXtSoftware\0jounce", (".png",)
)
REPORT = OutputKind(
    "a test drive's report", rb"(?s)<!doctype .*<title>Test drive: ", (".html", ".htm")
)
TELEMETRY = OutputKind("a table from `jounce run`", rb"time,x,y,z,heading,speed,")
KINEMATICS = OutputKind("a table from `jounce kinematics`", rb"wheel,bump_mm,camber_deg,")
SWEEP = OutputKind(
    "a table from `jounce sweep`", rb".*,vehicle,name,zero_to_50_s,.*,notes,error\r?\n"
)


class Output:
    """A path for a result. Make one before the work: it refuses what could not be saved."""

    def __init__(self, path: Path, kind: OutputKind) -> None:
        self.path, self.kind, self.is_stream = path, kind, writing.is_stream(path)
        if kind.suffixes and path.suffix.lower() not in kind.suffixes and not self.is_stream:
            raise UsageError(
                f"`{path}` is to be {kind.title}, so it should end in {kind.suffixes[0]}"
            )
        if os.path.islink(path) and os.path.isfile(path):  # Such as /dev/stdout, redirected.
            self.path = path.resolve()
        self._stamp = files.stamp(self.path)
        writing.check(self.path, self._refusal)

    def save(self, data: bytes, rescue: bool = True) -> None:
        """Write the whole file, as the function `save` does."""
        save({self: data}, rescue)

    def remove(self) -> None:
        """Delete what `save` has written, unless another program has changed or holds it."""
        with contextlib.suppress(OSError), writing.locked(self.path):
            if not self._refusal(self.path):
                self.path.unlink()

    def append(self, data: bytes) -> None:
        """Add to what `save` has written, unless another program has changed that since."""
        with writing.locked(self.path):
            if problem := self._refusal(self.path):
                raise writing.WriteError(f"cannot write `{self.path}`: {problem}")
            with _restamping([self]):
                writing.append(self.path, data)

    def _refusal(self, path: Path) -> str:
        """Why an existing file may not be replaced, or "" if it may."""
        if files.stamp(path) != self._stamp:
            return "another program has written it meanwhile"
        if any(each.samefile(path) for each in files.noted() if os.path.exists(each)):
            return "it is one of this command's inputs; choose another name"
        with path.open("rb") as file:
            head = file.read(_HEAD)
        if not head or re.match(self.kind.signature, head) or self._is_table_without_rows(head):
            return ""
        return f"it exists, and is not {self.kind.title}; choose another name, or delete it"

    def _is_table_without_rows(self, head: bytes) -> bool:
        is_table = (
            self.kind in (TELEMETRY, SWEEP, KINEMATICS) and self.path.suffix.lower() == ".csv"
        )
        return is_table and len(head) < _HEAD and len(head.splitlines()) == 1


def claim(*wanted: tuple[Path | None, OutputKind]) -> list[Output | None]:
    """An `Output` for each path that is given. Call it once the inputs have been loaded."""
    paths = [os.path.normcase(os.path.realpath(path)) for path, _ in wanted if path]
    if len(set(paths)) < len(paths):
        raise UsageError("two outputs name the same file; give each its own")
    return [Output(path, kind) if path else None for path, kind in wanted]


def save(contents: Mapping[Output, bytes], rescue: bool = True) -> None:
    """Write results. With `rescue`, one that can no longer take its place is kept beside it."""
    by_path = {output.path: output for output in contents}
    data = {output.path: each for output, each in contents.items()}
    with _restamping(contents):
        writing.write(data, lambda path: by_path[path]._refusal(path), rescue=rescue)


@contextlib.contextmanager
def _restamping(written: Iterable[Output]) -> Iterator[None]:
    """Note what a write has left, even if Ctrl-C comes just as it ends."""
    try:
        yield
    except writing.WriteError:
        written = ()
        raise
    finally:
        for output in written:
            output._stamp = files.stamp(output.path)


def saving_recording(
    output: Output | None, recorder: Callable[[], Recorder | None]
) -> contextlib.AbstractContextManager[None]:
    """Save a recording however a block ends: by itself, by an exception or by a signal."""

    def save_recording() -> None:
        if output and (last := recorder()):
            output.save(last.stop())

    return signals.saving_on_exit(save_recording) if output else contextlib.nullcontext()


def csv_lines(rows: Iterable[Iterable[object]]) -> bytes:
    """Rows as CSV, in which None is an empty cell.

    Text that a spreadsheet would run as a formula gets a ' before it.
    """

    def escaped(cell: object) -> object:
        runs = isinstance(cell, str) and _FORMULA.match(cell) and not _QUANTITY.fullmatch(cell)
        return f"'{cell}" if runs else cell

    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(escaped, row) for row in rows)
    return text.getvalue().encode(errors="replace")
