"""Refuses early what needs an optional library that is not installed."""

import importlib.util

from jounce.apps.commands.terminal import UsageError

_MODULES = {
    "cluster": ["distributed"],
    "learn": ["cma", "gymnasium"],
    "net": ["aioquic"],
    "plot": ["matplotlib"],
    "tune": ["imgui_bundle", "OpenGL"],
}


def require(extra: str, purpose: str) -> None:
    """Raise `UsageError` with the install command, unless an extra is there. Imports nothing."""
    if not all(map(importlib.util.find_spec, _MODULES[extra])):
        install = f'pip install ".[{extra}]"'
        raise UsageError(f"{purpose} needs the `{extra}` extra; in jounce's checkout: {install}")
