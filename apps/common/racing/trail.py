"""`Trail`: a recorded lap, and its file."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Final

import numpy as np

from jounce.components.rules.ghost import POSE
from jounce.engine import writing
from jounce.engine.errors import ContentError


class Trail:
    """A recorded lap, for a ghost to drive. One with no poses is false.

    `numbers` are its poses, end to end: for each, the time into the lap, x, y, z, and the
    orientation's w, x, y and z. Any that cannot be that raise `ContentError`.
    `Trail.POSE_SIZE` is how many numbers a pose has.
    """

    POSE_SIZE: Final = POSE

    def __init__(self, numbers: Iterable[float] = ()) -> None:
        listed = list(numbers)
        if not all(isinstance(each, int | float) and abs(each) < 1e9 for each in listed):
            raise ContentError("a trail holds only numbers, each of them below 10⁹")
        if len(listed) % POSE:
            raise ContentError(
                f"a trail has {POSE} numbers for each pose, and so not {len(listed)}"
            )
        poses = np.reshape(listed, (-1, POSE))
        if (np.diff(poses[:, 0], prepend=0.0) < 0).any():
            raise ContentError("a trail's times must rise from 0")
        if (abs(np.linalg.norm(poses[:, 4:], axis=1) - 1) > 0.01).any():
            raise ContentError("each of a trail's orientations must be a unit quaternion")
        self._numbers = tuple(map(float, listed))

    def __bool__(self) -> bool:
        return bool(self._numbers)

    def __repr__(self) -> str:
        return f"<Trail of {self.time:.2f} s>"

    @property
    def numbers(self) -> tuple[float, ...]:
        """The poses, end to end."""
        return self._numbers

    @property
    def time(self) -> float:
        """The lap's time, in seconds; 0 if the trail has no poses."""
        return self._numbers[-POSE] if self else 0.0

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the trail as JSON. It replaces an earlier trail there, and no other file."""
        data = json.dumps([round(each, 5) for each in self._numbers]).encode()
        writing.write({Path(path): data}, _unless_trail)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Trail:
        """Read what `save` wrote. A file that is missing or damaged raises `ContentError`."""
        try:
            stored = json.loads(Path(path).read_bytes())
            if not isinstance(stored, list):
                raise ContentError("it is not a list of numbers")
            return cls(stored)
        except OSError as error:
            problem = error.strerror
        except ContentError as error:
            problem = error.problem
        except (ValueError, RecursionError):
            problem = "it is not JSON"
        raise ContentError(f"cannot read the trail `{os.fspath(path)}`: {problem}")


def _unless_trail(path: Path) -> str:
    try:
        Trail.load(path)
    except ContentError:
        return "it exists already, and is not a trail; choose another name"
    return ""
