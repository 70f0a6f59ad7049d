"""Writes the system that resets a component's scratch fields."""

from __future__ import annotations

import functools
from typing import Any

from jounce.engine.ecs.fields import Role
from jounce.engine.ecs.record import Component, Own
from jounce.engine.ecs.system import Phase, System, system


@functools.cache
def resetter(kind: type[Component]) -> System | None:
    names = [name for name, field in kind.fields.items() if field.role is Role.SCRATCH]
    if not names:
        return None
    blank = kind.view(Own(kind._blank), 0)
    scope: dict[str, Any] = {f"blank_{name}": getattr(blank, name) for name in names}
    scope["__name__"] = __name__
    lines = [f"def reset_{kind.__name__}(row):", *(f"    row.{n} = blank_{n}" for n in names)]
    exec("\n".join(lines), scope)
    reset: System = scope[f"reset_{kind.__name__}"]
    reset.__annotations__ = {"row": kind}
    return system(Phase.INPUT)(reset)
