"""Quantities, as people write them."""

import math

import pytest

from jounce import ContentError
from jounce.engine.units import UNITS, quantity


@pytest.mark.parametrize(
    ("text", "unit", "value"),
    [
        ("38e3", "N/m", 38000),
        ("38 N/mm", "N/m", 38000),
        ("38_000", "N/m", 38000),
        ("010", "", 10),
        ("152PS", "W", 111_795.8),
        ("150 HP", "W", 111_855),
        ("35°", "rad", math.radians(35)),
        ("35º", "rad", math.radians(35)),
        ("−0.4\u00a0m", "m", -0.4),
        ("2400 Nm", "N·m", 2400),
        ("100 lb-ft", "N·m", 135.582),
        ("60 mph", "m/s", 26.8224),
        ("6 psi", "Pa", 41368.5),
        ("2 kg*m^2", "kg·m²", 2),
        ("50 %", "", 0.5),
        ("6500 1/min", "rpm", 6500),
    ],
)
def test_a_spelling_gives_its_value(text, unit, value):
    assert quantity(text, unit) == pytest.approx(value, rel=1e-5)


def test_every_listed_unit_can_be_written_and_none_hides_another():
    for unit, others in UNITS.items():
        for spelling, worth in {unit: 1, **others}.items():
            assert quantity(f"2 {spelling}", unit) == 2 * worth


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        ("1,5", "comma"),
        ("1 320", "gap"),
        ("1.320.5", "one decimal point"),
        ("3 m", "wrong kind of unit here; use kg"),
        ("3 kgs", "did you mean `kg`"),
        ("1:30", "unknown unit"),
        (".nan", "finite"),
        ("1e999", "finite"),
        (10**400, "finite"),
        (math.nan, "finite"),
        (True, "expected a number"),
        ([1], "not a list of 1"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_ambiguous_or_wrong_is_refused(raw, message):
    with pytest.raises(ContentError, match=message):
        quantity(raw, "kg")


@pytest.mark.parametrize(
    ("text", "unit", "value"),
    [("500 mW", "W", 0.5), ("2 MW", "W", 2e6), ("2 mw", "W", 2e6), ("4 mJ", "J", 0.004)],
)
def test_milli_is_told_from_mega_by_its_case(text, unit, value):
    assert quantity(text, unit) == pytest.approx(value)


def test_a_speed_may_be_in_knots():
    assert quantity("3600 knots", "m/s") == quantity("3600 kt", "m/s") == pytest.approx(1852)
