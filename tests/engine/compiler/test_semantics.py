"""A compiled system does what its unit test does: chosen cases, then generated ones."""

import functools
import logging
import math
import random
import textwrap
from enum import IntEnum

import numba
import numpy as np
import pytest

from jounce import Component, Emit, Event, Lookup, Phase, Quat, Vec3, param, state, system
from jounce.engine.compiler import driver
from jounce.engine.runtime import fallback
from jounce.engine.runtime.world import BaseWorld
from rigs import thing

pytestmark = pytest.mark.skipif(not driver.enabled(), reason="the compiler is switched off")


class Mode(IntEnum):
    OFF = 0
    ON = 1


class Gauge(Component):
    case: int = state()
    a: float = state(0.1)
    b: float = state(-2.5)
    i: int = state(2)
    j: int = state(-3)
    on: bool = state(False)
    mode: Mode = state()
    out: float = state()
    count: int = state()
    vector: Vec3 = state((1, 2, 2))
    turn: Quat = state()
    share: float = param(0.5, at_most=1)
    steps: tuple[float, ...] = param([1, 2])


class Alarm(Event):
    level: float
    count: int


BYTES = np.array([200, 100], np.uint8)
TABLE = np.array([3.0, 2.0, 1.0])


@numba.njit
def wraps(number):
    return number * 2**62 % 1000


@numba.vectorize(["float64(float64)"])
def doubled(number):
    return 2 * number


def halves(number):
    yield number / 2
    yield number / 4


def alarm_of(level):
    return Alarm(level=level)


def maybe(flag):
    if flag:
        return 1.5
    return None


def system_of(bodies):
    """One system with a branch for each body, as compiling is slow. `Gauge.case` chooses."""
    lines = ["def cases(g: Gauge, all: Lookup[Gauge], alarms: Emit[Alarm]) -> None:"]
    for number, body in enumerate(bodies):
        lines += [f"    if g.case == {number}:", textwrap.indent(body, " " * 8)]
    scope = globals() | {"Emit": Emit, "Lookup": Lookup, "math": math}
    exec("\n".join(lines), scope)
    return system(Phase.REACT)(scope["cases"])


def outcome(run, gauge, alarms):
    """The error, if any, and all that was written."""
    random.seed(1)
    np.random.seed(1)
    try:
        run()
        error = None
    except Exception as raised:
        error = type(raised), str(raised)
    fields = [getattr(gauge, name) for name in Gauge.fields if name not in ("entity", "authored")]
    numbers = [x for each in fields for x in (each if isinstance(each, tuple) else [each])]
    return error, numbers + [x for each in alarms for x in (each.level, each.count)]


class Bench:
    """Runs a system's branches both ways."""

    def __init__(self, bodies):
        self.function, self.world, self.alarms = system_of(bodies), BaseWorld(), []
        self.world.register(Gauge)
        self.world.add_system(self.function)
        self.world.on(Alarm, self.alarms.append)
        self.entity = self.world.spawn(thing(Gauge={}))
        self.world.step(0)

    def compare(self, **fields):
        """Asserts that both ways agree. Returns whether compiled code did it all by itself."""
        loose, emitted, taken = Gauge(**fields), [], []
        wanted = outcome(
            lambda: self.function(loose, {loose.entity: loose}, emitted), loose, emitted
        )
        self.world.attach(self.entity, Gauge(**fields))
        self.alarms.clear()
        real = fallback.redo_in_python
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(fallback, "redo_in_python", lambda *each: (taken.append(1), real(*each)))
            got = outcome(self.world.step, self.world.get(self.entity, Gauge), self.alarms)
        assert got[0] == wanted[0], fields
        assert got[1] == pytest.approx(wanted[1], rel=1e-13, abs=0), fields
        return not taken


# These need no help from Python.
COMPILED = [
    "for other in all.values():\n    g.count += other is not g",
    "g.count = (all.get(g.entity) is g) + 2 * (all.get(9) == g) + 4 * (g != all[g.entity])",
    "g.out = math.sqrt(g.a * g.a - g.a * g.a) + math.sin(g.a) + g.a**g.b + 2.0**-g.i",
    "g.count = g.j // g.i + g.j % g.i + 2**g.i + (g.j << g.i) + (g.j >> 1) + abs(g.j) + ~g.i",
    "g.count = (g.i * 1103515245 * 99999 + 12345) % 2**31",
    "g.count = round(g.b) + int(g.b) + math.floor(g.b) + math.ceil(g.b) + g.b * 2",
    "g.out = round(g.a * 3.14159, 2) + g.b % 2 + g.b // 2 + divmod(g.b, g.a)[0]",
    "g.out = max(g.a, g.i) + min(g.j, g.b, 0) + sum((g.a, g.b)) + TABLE[-g.i] + g.steps[-1]",
    "g.out = g.a > 0\ng.count = g.on + True\ng.on = g.i - 1",
    "g.turn = Quat(2.0, 0.0, 0.0, g.b)\ng.vector = g.turn.rotate(g.vector).unit() * g.i",
    "g.out = math.hypot(*g.vector[:2]) + np.tanh(g.a)\ng.vector = (1, 2, g.a)",
    "g.mode = Mode.ON\ng.count = g.mode + (g.mode is Mode.ON) + (g.on is False)",
    "if g.i:\n    extra = 5.0\ng.out = extra",
    "for half in halves(g.b):\n    g.out += half",
    "kept = alarm_of(0.0)\nfor n in range(3):\n    new = alarm_of(1.0 * n)\n"
    "    if n == 1:\n        kept = new\nalarms.append(kept)",
    "g.count = bool(g.steps) + bool(all) + bool(g.mode) + int(g.mode)\ng.out = float(g.on)",
    "g.out = 2.0 if maybe(g.i) is None else maybe(g.i)",
]
# In these numba alone would differ from Python.
LEFT_TO_PYTHON = [
    "g.out = 2**-g.i",
    "g.count += 0.6",
    "g.on = g.i",
    "g.count = int(g.a * 1e300 * 1e300)",
    "g.count = math.floor(math.nan * g.a)",
    "g.count = g.i // g.count",
    "g.count = g.i % g.count",
    "g.out = max(0.0, g.a % g.out)",
    "g.out = g.i**70 / 1e10",
    "g.count = g.i * 2**62 * 3 % 1000",
    "g.count = (g.i << 70) >> 68",
    "g.count = g.i >> g.j",
    "g.count = g.j & 0xFFFFFFFFFFFFFFFF & 255",
    "g.on = g.i * 2**59 + 1 == 2.0**60",
    "g.count = ~g.on",
    "g.out = round(g.a * 26.75, 2) + round(g.a * 1.25, 3) + round(g.i * 1.3375, 2)",
    "g.out = max(0.0, math.sqrt(g.b))",
    "g.out = max(0.0, math.log(g.out))",
    "g.out = min(1.0, math.exp(g.i * 1000))",
    "g.out = max(0.0, g.b**0.5)",
    "g.out = max(0.0, math.acos(g.b))",
    "if g.on:\n    unset = 5.0\ng.out = 1 + unset",
    "for last in range(g.count):\n    pass\ng.count = last",
    "g.out = random.random()",
    "g.out = np.random.rand()",
    "g.out = TABLE[g.i + 1]",
    "g.out = maybe(g.on) + 1",
    "g.on = maybe(g.on) == 1.5",
    "g.on = g.a + g.b is g.b + g.a",
    "g.count = BYTES[0] // BYTES[1]",
    "g.count = hash(g.a) % 1000",
    "g.share = g.i",
    "g.out = 1e16 * g.i",
    "g.turn = Quat(0.0, 0.0, 0.0, g.out)",
    "g.steps[0] = 5.0",
    "alarms.append(Alarm(count=g.a))",
    "alarms.append(Alarm(level=math.nan))",
    "g.count += 1\nfor _ in range(40):\n    alarms.append(Alarm(count=g.count))\n"
    "alarms[0].level += 1\nraise ValueError(f'{g.count} is above {g.a}')",
    "g.count += 1\ntry:\n    g.out = g.a / g.out\nexcept Exception:\n    g.out = -1.0",
    "g.count = wraps(g.i + 1)",
]
# These need numba's runtime, so after one bails out its system stays in Python.
ALLOCATING = [
    "for each in {g.i * 9, 3, g.j}:\n    g.count = g.count * 10 + each",
    "gears = {1: 2}\ngears[1] = g.i * 2**40\ng.out = gears[1]",
    "gears = [1, 2]\ngears[0] = g.a\ng.out = gears[0]",
    "g.count = len(str(g.a))",
    "g.count = np.argsort(np.zeros(40))[g.i]",
    "g.out = list(halves(g.b))[1]",
    "g.out = sorted([g.a, g.b], key=lambda each: -each)[0]",
]


@functools.cache
def bench_of(*bodies):
    return Bench(bodies)


@pytest.mark.parametrize("body", COMPILED)
def test_ordinary_code_stays_compiled(body):
    assert bench_of(*COMPILED).compare(case=COMPILED.index(body))


@pytest.mark.parametrize("body", LEFT_TO_PYTHON)
def test_python_makes_the_call_where_numba_would_differ(body):
    assert not bench_of(*LEFT_TO_PYTHON).compare(case=LEFT_TO_PYTHON.index(body))


@pytest.mark.slow
@pytest.mark.parametrize("body", ALLOCATING)
def test_so_it_does_with_containers_and_text(body):
    bench = bench_of(*ALLOCATING)
    bench.world.remove_system(bench.function)  # To be compiled again.
    bench.world.add_system(bench.function)
    assert not bench.compare(case=ALLOCATING.index(body))


def test_lists_arrays_and_a_vectorized_helper_stay_compiled():
    body = "sizes = [abs(x) for x in g.vector]\nsizes.append(np.ones(3).sum())\n"
    assert Bench([body + "g.out = doubled(max(sizes)) + sorted(sizes)[0]"]).compare()


def test_a_loop_goes_on_after_the_entities_that_python_took(bare, caplog):
    @system(Phase.REACT)
    def halve(gauge: Gauge) -> None:
        gauge.count += 1
        gauge.out = 2**gauge.i

    world, powers = bare(Gauge, halve), [1, -1, -2, 3, -3]
    gauges = [Gauge(i=power) for power in powers]
    for gauge in gauges:
        world.attach(world.spawn(thing()), gauge)
    with caplog.at_level(logging.WARNING):
        world.step(2)
        world.profile(1)
    assert [(each.count, each.out) for each in gauges] == [(3, 2**n) for n in powers]
    [said] = caplog.messages
    assert "`halve` runs in Python" in said and "2.0 ** n" in said


def test_an_error_names_the_system_and_the_entity(bare):
    @system(Phase.REACT)
    def share_out(gauge: Gauge) -> None:
        gauge.count = 12 // gauge.i

    world = bare(Gauge, share_out)
    world.spawn(thing(Gauge={}))
    world.get(culprit := world.spawn(thing(Gauge={})), Gauge).i = 0
    with pytest.raises(ZeroDivisionError) as caught:
        world.step()
    assert caught.value.__notes__ == [f"In the system `share_out`, at entity {culprit}."]


def test_dividing_a_float_by_zero_gives_infinity_as_the_manual_says():
    bench = Bench(["g.out = min(1 / g.out, 7.0)"])
    bench.world.step()
    assert bench.world.get(bench.entity, Gauge).out == 7


def test_a_system_follows_a_global_that_changes(bare, caplog):
    wind, gusts = 1.0, np.zeros(2)

    def total():
        return wind + gusts[1]

    @system(Phase.REACT)
    def blow(gauge: Gauge) -> None:
        gauge.out = total()

    def stepped():
        world.step()
        return gauge.out

    for change in ("wind", "gusts"):
        world = bare(Gauge, blow)
        gauge = world.get(world.spawn(thing(Gauge={})), Gauge)
        assert stepped() == total()
        if change == "wind":
            wind = 5.0
        else:
            gusts[1] = 2
        assert stepped() == total()
    assert "`wind` has changed" in caplog.text


# Generated systems

LEAVES = [
    "g.a",
    "g.b",
    "g.i",
    "g.j",
    "g.on",
    "int(g.mode)",
    "g.vector.y",
    "0",
    "1",
    "-2",
    "0.5",
    "63",
]
OPERATORS = ["+", "-", "*", "//", "%", "<", "==", ">=", "and", "or"]
FORMS = [f"({{}} {each} {{}})" for each in OPERATORS] + [
    *("(-{})", "(not {})", "abs({})", "int({})", "round({})", "round({} * 1.0, 1)", "float({})"),
    *("min({}, {})", "max({}, {})", "math.floor({})", "math.sqrt({})", "({} / ({} or 1))"),
    *("({} ** 2)", "(g.i ** (int({}) % 70 - 3))", "(int({}) << int({}) % 70)", "bool({})"),
    *("(int({}) & int({}))", "(~int({}))", "({} if {} else {})", "math.copysign({}, {} or 1)"),
]
WHOLE = [0, 1, -1, 2, 3, -7, 64, 2**31, -(10**15)]
REAL = [0.0, 0.5, -0.5, 2.5, 0.1, 0.25, -7.0, 1e-300, 1e15]


def expression(dice, depth):
    if depth == 0 or dice.random() < 0.15:
        return dice.choice(LEAVES)
    form = dice.choice(FORMS)
    return form.format(*(expression(dice, depth - 1) for _ in range(form.count("{}"))))


def statements(dice):
    def store():
        target = dice.choice(["g.out", "g.out", "g.a", "g.count", "g.i"])
        return f"{target} {dice.choice(['=', '+='])} {expression(dice, 3)}"

    branch = f"if {expression(dice, 2)}:\n    {store()}"
    return "\n".join([store(), dice.choice([branch, f"for _ in range(3):\n    {store()}"])])


@pytest.mark.parametrize("seed", range(2))
def test_generated_systems_do_the_same_both_ways(seed):
    dice = random.Random(seed)
    bodies = [statements(dice) for _ in range(12)]
    bench, compiled = Bench(bodies), []
    for case, body in enumerate(bodies):
        print(case, body)
        for _ in range(40):
            fields = {name: dice.choice(REAL) for name in "ab"} | {"on": dice.random() < 0.5}
            fields |= {name: dice.choice(WHOLE) for name in "ij"}
            compiled.append(bench.compare(case=case, **fields))
    assert sum(compiled) > len(compiled) / 4, "Python did so much that this shows little"
