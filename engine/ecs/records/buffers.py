"""Growable arrays that Python and compiled code share.

Compiled code reaches each through a header of six words, whose address never changes.
"""

from __future__ import annotations

import contextlib
import ctypes
import mmap
import sys
import threading
import weakref
from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")

# The words of a header. GROW is a function that doubles CAPACITY. A table's INDEX is the address
# of its row numbers by entity & MASK; an event list's is that of the count of all events.
ITEMS, COUNT, CAPACITY, GROW, INDEX, MASK = range(6)

_HUGE_PAGE = 2**21  # Bytes.

# By the address of its header, for `_grow`.
_buffers: weakref.WeakValueDictionary[int, Buffer[Any]] = weakref.WeakValueDictionary()


class _Outgrown(threading.local):
    """The old memory of buffers that have grown, kept while compiled code may still read it."""

    def __init__(self) -> None:
        self.blocks: list[tuple[Buffer[Any], memoryview]] = []


outgrown = _Outgrown()


def _grow(header: int) -> None:
    """Grow a full buffer. Compiled code calls this through the header."""
    if (buffer := _buffers.get(header)) is None:  # It is one from `copied`, which cannot grow.
        return
    outgrown.blocks.append((buffer, buffer.memory))
    buffer.reserve(len(buffer) + 1)


_GROW = ctypes.CFUNCTYPE(None, ctypes.c_int64)(_grow)


def zeros(size: int, in_use: int = 0) -> NDArray[np.uint8]:
    """Allocate zeroed bytes, of which the first so many are about to be used.

    A large block is mapped alone, so freeing it returns it to the system. On Linux, the part in use
    gets huge pages, which spare a pass over a large table most of its address translations.
    """
    if size <= 2**16:
        return np.frombuffer(bytearray(size), np.uint8)
    block = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    if sys.platform == "linux" and in_use >= _HUGE_PAGE:
        with contextlib.suppress(OSError):  # A kernel may be built without them.
            block.madvise(mmap.MADV_HUGEPAGE, 0, in_use)
    return np.frombuffer(block, np.uint8)


class Buffer(Generic[T]):
    """A growable array of numbers, or of records laid end to end, that compiled code can use."""

    guard: Any = None  # A `PlaceholderGuard`, while some row may hold a placeholder.
    trace: Any = None  # It is told of each field that Python reads or writes; see `MemoisedCall`.

    def __init__(self, item: Any, initial: Any = ()) -> None:
        self.item = item
        self.dtype = np.dtype(item)  # A record class has a `dtype` of its own.
        self.header = (ctypes.c_int64 * 6)()
        self.address = ctypes.addressof(self.header)
        self.header[GROW] = ctypes.cast(_GROW, ctypes.c_void_p).value or 0
        self.memory = memoryview(bytearray())
        self._all: NDArray[Any] = np.zeros(0, self.dtype)
        _buffers[self.address] = self
        if len(initial):
            self.assign(initial)

    @property
    def array(self) -> NDArray[Any]:
        """The items as an array, not copied. It is valid until the buffer next grows."""
        return self._all[: self.header[COUNT]]

    @property
    def words(self) -> NDArray[np.int64]:
        """The items as 64-bit words, indexed [item][word], and not copied."""
        width = self.dtype.itemsize // 8
        return np.frombuffer(self.memory, np.int64, len(self) * width).reshape(-1, width)

    def assign_words(self, words: NDArray[np.int64]) -> None:
        """Replace the items with rows of 64-bit words."""
        self.resize(len(words))
        self.words[:] = words

    def reserve(self, count: int) -> None:
        """Make the capacity at least `count`. Growing at least doubles it, and moves the items."""
        if count > self.header[CAPACITY]:
            capacity = max(count, 2 * self.header[CAPACITY], 4)
            block = zeros(capacity * self.dtype.itemsize, count * self.dtype.itemsize)
            block[: len(self.memory)] = self.memory
            self.memory, self._all = block.data, block.view(self.dtype)
            self.header[ITEMS], self.header[CAPACITY] = block.ctypes.data, capacity

    def resize(self, count: int) -> None:
        """Set the number of items. Those that this adds hold whatever was there before."""
        self.reserve(count)
        self.header[COUNT] = count

    def assign(self, array: Any) -> None:
        """Replace the items with those of an array."""
        self.resize(len(array))
        self.array[:] = array

    def append(self, item: Any) -> None:
        """Add a number, or a copy of a record's row."""
        count = self.header[COUNT]
        self.resize(count + 1)
        self[count] = item

    def clear(self) -> None:
        """Remove the items, and keep the memory."""
        self.header[COUNT] = 0

    def __reduce__(self) -> tuple[Any, ...]:
        return Buffer, (self.item, self.array)

    def __len__(self) -> int:
        return int(self.header[COUNT])

    def __getitem__(self, index: int) -> T:
        index = range(self.header[COUNT])[index]
        if self.dtype.names is None:
            return self._all.item(index)  # type: ignore[no-any-return]
        return self.item.view(self, index)  # type: ignore[no-any-return]

    def __setitem__(self, index: int, item: Any) -> None:
        index, size = range(len(self))[index], self.dtype.itemsize
        if self.dtype.names is None:
            self._all[index] = item
        else:
            self.memory[index * size : (index + 1) * size] = item.row()

    def __iter__(self) -> Iterator[T]:
        return (self[index] for index in range(len(self)))


def sort(items: Buffer[int]) -> None:
    """Sort whole numbers in place, by Shell's method, which compiles and suits short lists."""
    gap = 1
    while gap < len(items) // 16:
        gap = 3 * gap + 1
    while gap > 0:
        for index in range(gap, len(items)):
            at, item = index, items[index]
            while at >= gap and items[at - gap] > item:
                items[at] = items[at - gap]
                at -= gap
            items[at] = item
        gap //= 3


def copied(buffer: Buffer[int]) -> list[int]:
    """A copy of a buffer of whole numbers. In a user's compiled system, it lasts for that call."""
    return buffer.array.tolist()  # type: ignore[no-any-return]


class Numbers(tuple[float, ...]):
    """A tuple of numbers that compiled code can read."""

    def __init__(self, values: Iterable[float] = ()) -> None:
        self._buffer: Buffer[float] = Buffer(float, self)
        self.address = self._buffer.address

    def __reduce__(self) -> tuple[Any, ...]:
        return Numbers, (tuple(self),)
