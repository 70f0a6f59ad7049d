"""The base of the fields that name a file and keep its bytes."""

from collections.abc import Mapping


class EmbeddedFile(str):
    """A file's absolute path, with forward slashes, and the bytes that were read from it.

    Snapshots hold those bytes, so nothing opens the file again, on this machine or another.
    """

    contents: Mapping[str, bytes] = {}
    """The file's bytes, and those of any that it names, by names relative to its folder."""
