"""The page of the Python interface, from signatures and docstrings."""

import ast
import sys
from enum import Enum
from typing import Any

from jounce.engine.ecs.records.record import Record
from reference import public, source
from reference.markdown import code, document, index, link, prose, source_link, table

OPENING = """\
# The Python interface

[Components](components.md), [events](events.md) and [systems](systems.md) have pages of their own.
What is not on one of these four [is private](public-names.md).

An entity is an `int`. Signatures use these short names for other types:

| Name | Is |
|---|---|
| `Source` | A stock name, a path, or a dict in [the YAML format](yaml.md) |
| `Point` | (x, y) or (x, y, z) |
| `System`; `Anchor` | A function marked with `@system`; that, or a `SystemSet` |
| `Parts` | A loose component, or a list of the parts of one child |
| `Remover` | A function of no arguments that removes what was added |
| `CameraSource` | A `Camera`, a function that returns one, or None for the stock cameras |
| `Floats`, `Flags` | NumPy arrays of `float64` and of `bool` |
"""
MODULES = "jounce", "jounce.testing", "jounce.apps.learning", *public.OTHERS
OPERATORS = {
    "__add__": "a + b",
    "__sub__": "a - b",
    "__mul__": "a * b",
    "__rmul__": "b * a",
    "__truediv__": "a / b",
    "__neg__": "-a",
}


def page() -> str:
    """The text of python.md."""
    contents = [(f"`{module}`", _index(module)) for module in MODULES]
    contents.append(("Results of calls", index(public.RESULTS)))
    blocks = [OPENING, table(["Module", "Names"], contents)]
    for module in MODULES:
        blocks.append(f"## Module {module}")
        for name, thing in _sorted(module).items():
            blocks += [f"### {_heading(module, name)}", *_entry(source.find(module, name), thing)]
    blocks += [
        "## Results of calls",
        "Calls return these. Their members are public, but do not import them.",
    ]
    for name, module in public.RESULTS.items():
        thing = getattr(sys.modules[module], name)
        blocks += [f"### {name}", *_entry(source.of(thing), thing)]
    return document(*blocks)


def member_docs(kind: type) -> dict[str, str]:
    """The docstring of each public member of a class, but for operators and a tuple's items."""
    docs = {}
    for name in kind.__members__ if issubclass(kind, Enum) else public.members(kind.__name__):
        if not name.startswith("__") and name not in getattr(kind, "_fields", ()):
            field = kind.fields.get(name) if issubclass(kind, Record) else None
            found = source.member(kind, name)
            docs[name] = (field and field.declared.doc) or (
                found.doc if found else _inherited(kind, name)
            )
    return docs


def members(kind: type, heading: str) -> list[str]:
    """The blocks for a class's public members: a table of attributes, then a section a method."""
    attributes, methods = [], []
    for name, doc in member_docs(kind).items():
        found = source.member(kind, name)
        if found and not found.is_call:
            attributes.append((f"`{name}`", found.annotation and f"`{found.annotation}`", doc))
        else:
            signature = code(found.signature(name)) if found else ""
            methods += [f"{heading} {kind.__name__}.{name}", signature, prose(doc)]
    names = public.members(kind.__name__)
    operators = ", ".join(f"`{OPERATORS[name]}`" for name in names if name in OPERATORS)
    return [
        operators and f"Operators: {operators}.",
        table(["Attribute", "Type", "Meaning"], attributes),
        *methods,
    ]


def _inherited(kind: type, name: str) -> str:
    """For a method of another library, whose docstring would change with its version."""
    base = next(each for each in kind.__mro__ if name in vars(each))
    return f"Inherited from `{base.__module__.partition('.')[0]}`'s `{base.__name__}`."


def _sorted(module: str) -> dict[str, Any]:
    return dict(sorted(public.names(module).items(), key=lambda item: item[0].lower()))


def _heading(module: str, name: str) -> str:
    """A link ignores case, so `ground` is told from `Ground` by its module."""
    clashes = module != "jounce" and name.lower() in map(str.lower, public.names("jounce"))
    return f"{module}.{name}" if clashes else name


def _index(module: str) -> str:
    return " · ".join(link(_heading(module, name), name) for name in _sorted(module))


def _entry(found: source.Definition, thing: Any) -> list[str]:
    blocks = [_call(found, thing), prose(found.doc)]
    blocks.append(f"Defined in {source_link(found.module)}.")
    if not isinstance(found.node, ast.ClassDef):
        return blocks
    if issubclass(thing, Enum):
        rows = [(f"`{name}`", doc) for name, doc in member_docs(thing).items()]
        return [*blocks, table(["Member", "Meaning"], rows)]
    if thing.__name__ in public.RESULTS and issubclass(thing, tuple):
        items = (source.member(thing, name) for name in public.members(thing.__name__))
        listed = ", ".join(f"`{each.name}: {each.annotation}`" for each in items if each)
        return [*blocks, f"A named tuple of {listed}."]
    return blocks + members(thing, "####")


def _call(found: source.Definition, thing: Any) -> str:
    if found.is_call:
        return code(found.signature(found.name))
    if found.name in public.CONSTRUCTED:
        return code(source.constructor(thing).signature(found.name, result=False))
    return ""
