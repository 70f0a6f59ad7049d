"""Machine code on disk, and in this process. Loading it does not import numba."""

from __future__ import annotations

import contextlib
import functools
import hashlib
import json
import os
import re
import sys
import threading
import uuid
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs
from llvmlite import binding as llvm

from jounce.engine.compiler.access import Access
from jounce.engine.compiler.fingerprint import Survey, cpu_features
from jounce.engine.ecs.query import Query

MOST_FILES = 2000  # About 70 MB. The stock systems take a hundred.

_OURS = re.compile(r"[0-9a-f]{40}\.loop|[0-9a-f]{32}\.draft")
_lock = threading.Lock()


class Loop(NamedTuple):
    """A system's machine code."""

    address: int
    access: Access | None  # None if it calls on numba, which may do anything.


_loops: dict[str, Loop] = {}


def enabled() -> bool:
    return os.environ.get("NUMBA_DISABLE_JIT", "0") in ("0", "")


def folder() -> Path:
    return Path(os.environ.get("JOUNCE_CACHE") or platformdirs.user_cache_dir("jounce"))


def target_machine() -> Any:
    llvm.initialize_native_target()
    llvm.initialize_native_asmprinter()
    target = llvm.Target.from_triple(llvm.get_process_triple())
    return target.create_target_machine(
        llvm.get_host_cpu_name(), cpu_features(), opt=3, codemodel="jitdefault", jit=True
    )


@functools.cache
def _linker() -> Any:
    return llvm.create_mcjit_compiler(llvm.parse_assembly(""), target_machine())


def machine_code(queries: Sequence[Query]) -> list[Loop]:
    """Each query's compiled loop. What the cache lacks is compiled now."""
    survey = Survey()
    keys = [
        survey.fingerprint([query.whole_loop, *(need.type for need in query.needs)])
        for query in queries
    ]
    with _lock:
        missing = {}
        for key, query in zip(keys, queries, strict=True):
            if key not in _loops and not _load(key):
                missing[key] = query
        for key in _with_progress(list(missing)):
            if not _load(key):  # Another process may have made it meanwhile.
                _compile(key, missing[key], survey)
        if missing:
            with contextlib.suppress(OSError):
                _prune()
    return [_loops[key] for key in keys]


def _compile(key: str, query: Query, survey: Survey) -> None:
    from jounce.engine.compiler.build import build

    built = build(query, f"loop_{key}", survey)
    if isinstance(built, int):
        _loops[key] = Loop(built, None)
        return
    content = json.dumps(built[1]).encode() + b"\n" + built[0]
    _link(key, content)
    with contextlib.suppress(OSError):  # A cache that cannot be written only costs time.
        folder().mkdir(parents=True, exist_ok=True)
        draft = folder() / f"{uuid.uuid4().hex}.draft"
        draft.write_bytes(_seal(key, content) + content)
        draft.replace(folder() / f"{key}.loop")


def _load(key: str) -> bool:
    path = folder() / f"{key}.loop"
    try:
        stored = path.read_bytes()
    except OSError:
        return False
    seal, content = stored[:32], stored[32:]
    if seal != _seal(key, content):
        return False
    _link(key, content)
    with contextlib.suppress(OSError):
        os.utime(path)
    return True


def _prune() -> None:
    """Keep the files that were used last. A process that wanted another compiles it again."""
    ours = []
    for path in folder().iterdir():
        if _OURS.fullmatch(path.name):
            with contextlib.suppress(OSError):  # Another process may be pruning too.
                ours.append((path.stat().st_mtime, path))
    for _, path in sorted(ours)[:-MOST_FILES]:
        with contextlib.suppress(OSError):
            path.unlink()


def _seal(key: str, content: bytes) -> bytes:
    return hashlib.sha256(key.encode() + content).digest()


def _link(key: str, content: bytes) -> None:
    access, _, code = content.partition(b"\n")
    _linker().add_object_file(llvm.ObjectFileRef.from_data(code))
    _linker().finalize_object()
    _loops[key] = Loop(_linker().get_function_address(f"loop_{key}"), Access(*json.loads(access)))


def _with_progress(keys: list[str]) -> Iterable[str]:
    if not keys:
        return keys
    from rich.console import Console
    from rich.progress import track

    count = f"{len(keys)} system{'s' * (len(keys) > 1)}"
    print(f"Compiling {count}; later starts use the cache.", file=sys.stderr)
    console = Console(stderr=True)
    return track(
        keys, "Compiling", console=console, transient=True, disable=not console.is_terminal
    )
