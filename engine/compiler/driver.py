"""The compiler's driver: it gives each system's machine code, from the cache or newly compiled."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Callable, Iterator, Sequence

from jounce.engine.compiler import cache, parallel
from jounce.engine.compiler.cache import CompiledLoop
from jounce.engine.compiler.fingerprint import Fingerprinter
from jounce.engine.compiler.stock_keys import StockKeys
from jounce.engine.ecs.query import Query
from jounce.engine.interrupts import cancellation_point
from jounce.engine.locks import fork_safe_lock

_lock = fork_safe_lock()
_loops: dict[str, CompiledLoop] = {}  # By fingerprint.
_stock_keys = StockKeys()


def enabled() -> bool:
    """Whether systems are compiled. With `NUMBA_DISABLE_JIT` set, they run in Python."""
    return os.environ.get("NUMBA_DISABLE_JIT", "0") in ("0", "")


def machine_code(queries: Sequence[Query]) -> list[CompiledLoop]:
    """Load each query's compiled loop, first compiling those that the cache lacks."""
    fingerprinter = Fingerprinter()
    with _lock:
        known = {query: key for query, key in _stock_keys.current().items() if key in _loops}
        new = {query: fingerprinter.key_of(query) for query in queries if query not in known}
        _stock_keys.remember(new)
        if missing := {key: query for query, key in new.items() if not _load(key)}:
            _compile_all(missing, fingerprinter)
    keys = known | new
    return [_loops[keys[query]] for query in queries]


def _compile_all(missing: dict[str, Query], fingerprinter: Fingerprinter) -> None:
    # The largest go first, so that no process is left with a long job at the end.
    jobs = dict(sorted(missing.items(), key=lambda job: -fingerprinter.sizes[job[0]]))
    with _progress(len(jobs)) as show, parallel.share_jobs(jobs) as share:
        for key in share:
            if not _load(key):  # Another process may have made it meanwhile.
                _compile(key, jobs[key], fingerprinter)
                show(sum(map(_load, jobs)))
    for key, query in jobs.items():
        if not _load(key):  # A worker took it, and failed.
            _compile(key, query, fingerprinter)
    with contextlib.suppress(OSError):
        cache.prune()


def _compile(key: str, query: Query, fingerprinter: Fingerprinter) -> None:
    from jounce.engine.compiler.build import build  # It imports numba, which is slow.

    cancellation_point()
    built = build(query, cache.symbol(key), fingerprinter)
    if isinstance(built, int):
        _loops[key] = CompiledLoop(built, None)
        return
    content = cache.pack(*built)
    _loops[key] = cache.link(key, content)
    with contextlib.suppress(OSError):  # A cache that cannot be written only costs time.
        cache.write(key, content)


def _load(key: str) -> bool:
    """Load a loop from the cache unless it is loaded already. Returns whether it is there."""
    if key not in _loops and (content := cache.read(key)):
        _loops[key] = cache.link(key, content)
    return key in _loops


@contextlib.contextmanager
def _progress(total: int) -> Iterator[Callable[[int], None]]:
    """A progress bar on standard error. It yields a function to call with the number done."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    console = Console(stderr=True)
    count = f"{total} system{'s' * (total > 1)}"
    if sys.stderr:  # A Windows program with no console has none.
        print(f"Compiling {count}; later starts use the cache.", file=sys.stderr)
    columns = (BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(
        *columns, console=console, transient=True, disable=not console.is_terminal
    ) as bar:
        task = bar.add_task("", total=total)
        yield lambda done: bar.update(task, completed=done)
