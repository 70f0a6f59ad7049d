"""How a field is declared: `param`, `derived`, `state`, `output` or `scratch`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any, Literal, TypeVar

F = TypeVar("F", bound=Callable[..., bool])


class FieldRole(Enum):
    """Who writes a field, and how long its value lasts."""

    PARAM = "param"
    DERIVED = "derived"
    STATE = "state"
    SCRATCH = "scratch"


REQUIRED: Any = type("Required", (), {"__repr__": lambda _: "REQUIRED"})()


@dataclass(frozen=True)
class Declaration:
    """What the author of a component says about one of its fields."""

    role: FieldRole
    default: Any = REQUIRED
    unit: str | tuple[str, str] = ""  # A curve has two: of x, then of y.
    doc: str = ""
    above: float | None = None
    at_least: float | None = None
    at_most: float | None = None
    otherwise: str = ""
    mirrors: bool | Literal["axial"] = False
    scales: float | None = None
    local: bool = False
    output: bool = False
    instead: str = ""

    @property
    def units(self) -> tuple[str, str]:
        """The stored units, as (x, y). Only a curve has one for x."""
        return ("", self.unit) if isinstance(self.unit, str) else self.unit

    @property
    def is_for_files(self) -> bool:
        """Whether a file may give the field: a param, or documented state to start from."""
        starts = (
            self.role is FieldRole.STATE and bool(self.doc) and not (self.output or self.instead)
        )
        return starts or self.role is FieldRole.PARAM


def param(
    default: Any = REQUIRED,
    *,
    unit: str | tuple[str, str] = "",
    doc: str = "",
    above: float | None = None,
    at_least: float | None = None,
    at_most: float | None = None,
    otherwise: str = "",
    mirrors: bool | Literal["axial"] = False,
    scales: float | None = None,
) -> Any:
    """Declare a component's field that people author, in YAML or by keyword.

    With no `default`, it must be given. `unit` is the unit in which it is stored, or a pair of
    units for a curve. `doc` is its help, and `above`, `at_least` and `at_most` bound it.

    `otherwise` says in words what set-up derives where the value is not given, which a set-up
    system does with `Component.suggest`; `default` then serves only a loose component. `mirrors`
    marks a vector whose Y flips on the right side; if it is "axial", as an axis of rotation is, its
    X and Z flip instead. `scales` is the power of a vehicle's scale by which the value grows, where
    its unit does not say so.
    """
    return Declaration(
        FieldRole.PARAM, default, unit, doc, above, at_least, at_most, otherwise, mirrors, scales
    )


def derived(
    default: Any = None, *, unit: str | tuple[str, str] = "", doc: str = "", instead: str = ""
) -> Any:
    """Declare a field that set-up works out from params, and again whenever one of them changes.

    `unit` and `doc` are as for `param`, and `instead` as for `output`.
    """
    return Declaration(FieldRole.DERIVED, default, unit, doc, instead=instead)


def state(
    default: Any = None,
    *,
    unit: str = "",
    doc: str = "",
    local: bool = False,
    instead: str = "",
    scales: float | None = None,
    at_least: float | None = None,
    at_most: float | None = None,
) -> Any:
    """Declare a field that is carried from step to step. With a `doc`, a file may initialise it.

    `unit` and `doc` are as for `param`. A `local` field, such as a solver's warm-start handle,
    means nothing in another world: a snapshot keeps it, but it is not sent over the network.

    `instead` is for state that set-up starts from params, and names them, with commas. A file that
    gives the field is then refused, and told to give those. With `scales`, the value that a file
    gives grows by that power of the vehicle's scale. `at_least` and `at_most` bound what a file or
    Python gives it; a compiled system's writes are not checked.
    """
    return Declaration(
        FieldRole.STATE,
        default,
        unit,
        doc,
        None,
        at_least,
        at_most,
        scales=scales,
        local=local,
        instead=instead,
    )


def output(default: Any = None, *, unit: str = "", doc: str = "", instead: str = "") -> Any:
    """Declare a result that a system writes afresh in each step. It is saved and sent as state is.

    A file that gives it is refused. `instead` names, with commas, the params that were likely
    meant: `"max_power"`, or `"Turbo.max_boost"` for another component's.
    """
    return Declaration(FieldRole.STATE, default, unit, doc, output=True, instead=instead)


def scratch(default: Any = None, *, unit: str = "", doc: str = "", instead: str = "") -> Any:
    """Declare a field that returns to its default as each step begins, for systems to add to.

    `unit` and `doc` are as for `param`, and `instead` as for `output`.
    """
    return Declaration(FieldRole.SCRATCH, default, unit, doc, instead=instead)


def accepts(*names: str, expected: str) -> Callable[[F], F]:
    """Mark a component's method as the validator of these fields.

    It is given a new value, and says whether that suits the other fields. `expected` describes the
    values that do, and ends the error's message: "it takes ...".
    """

    def mark(method: F) -> F:
        method.accepts, method.expected = names, expected  # type: ignore[attr-defined]
        return method

    return mark


class Opaque:
    """The base of a class whose objects a service's field holds, and that no file can describe."""

    __slots__ = ()

    @classmethod
    def parse(cls, raw: Any, field: Declaration) -> Any:
        """Take an object as it is."""
        return raw
