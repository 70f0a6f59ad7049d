"""Plugins as source code, to import in a process that cannot see their files."""

import contextlib
import importlib
import importlib.abc
import importlib.util
import sys
import sysconfig
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from pathlib import Path

import jounce
from jounce.apps.proving.track import Plugin

Sources = dict[str, tuple[str, bytes]]
"""By a module's name: its file's path, and its text."""


def gather(plugins: list[Plugin]) -> tuple[list[str], Sources]:
    """The modules that hold the plugins, and the source of all that was imported from beside them.

    Libraries are left out: a worker has its own.
    """
    modules = {name: getattr(each, "__dict__", {}) for name, each in list(sys.modules.items())}
    names = [next(n for n, held in modules.items() if held.get("plugin") is p) for p in plugins]
    paths = {name: Path(held.get("__file__") or "") for name, held in modules.items()}
    roots = [paths[n].parents[n.count(".") + (paths[n].stem == "__init__")] for n in names]
    libraries = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]

    def is_own(name: str, path: Path) -> bool:
        if path.suffix != ".py" or name.partition(".")[0] in (jounce.__name__, "__main__"):
            return False
        return any(map(path.is_relative_to, roots)) and not any(map(path.is_relative_to, libraries))

    return names, {n: (str(p), p.read_bytes()) for n, p in paths.items() if is_own(n, p)}


@contextlib.contextmanager
def imported(names: list[str], sources: Sources) -> Iterator[list[Plugin]]:
    """The plugins, imported afresh. Afterwards the process has forgotten them."""
    finder = _Finder(sources)
    hidden = {name: sys.modules.pop(name) for name in finder.names if name in sys.modules}
    sys.meta_path.insert(0, finder)
    try:
        yield [importlib.import_module(name).plugin for name in names]
    finally:
        sys.meta_path.remove(finder)
        for name in finder.names:
            sys.modules.pop(name, None)
        sys.modules.update(hidden)


class _Finder(importlib.abc.MetaPathFinder, importlib.abc.SourceLoader):  # type: ignore[misc]
    """Modules keep the paths that they had, so that errors and `__file__` read the same."""

    def __init__(self, sources: Sources) -> None:
        self._sources, self._texts = sources, dict(sources.values())
        self.names = {
            name.rsplit(".", n)[0] for name in sources for n in range(name.count(".") + 1)
        }

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name in self._sources:
            return importlib.util.spec_from_loader(name, self)
        # A folder with no __init__.py is a package with no source.
        return ModuleSpec(name, None, is_package=True) if name in self.names else None

    def get_filename(self, name: str) -> str:
        return self._sources[name][0]

    def get_data(self, path: str) -> bytes:
        return self._texts[path]
