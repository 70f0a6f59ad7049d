"""The compile cache cannot go stale, and whatever befalls it only costs time."""

import importlib.util
import os
import subprocess
import sys
from types import ModuleType

import pytest

from jounce.engine.compiler import cache, driver, target
from jounce.engine.compiler import fingerprint as fingerprinting
from jounce.engine.compiler.fingerprint import Fingerprinter
from jounce.engine.ecs.query import query_of

pytestmark = pytest.mark.skipif(not driver.enabled(), reason="the compiler is switched off")

GAME = """
from enum import IntEnum
from types import ModuleType
from typing import NamedTuple

import numpy as np
from jounce import Component, Emit, Event, Phase, state, system
from jounce.engine.runtime.world import BaseWorld

CONSTANT = 1.0
TABLE = np.array([2.0])
settings = ModuleType("settings")
settings.gain = 3.0

class Mode(IntEnum):
    ON = 4

class Pair(NamedTuple):
    low: float
    high: float

class Tick(Event):
    size: float = 6.0

class Meter(Component):
    other: float = state(100.0)
    total: float = state(0.0)

    def method(self):
        return 7.0

def helper(meter, default=8.0):
    return 9.0 + default + CONSTANT + meter.method()

def enclose(enclosed):
    @system(Phase.REACT)
    def add_up(meter: Meter, ticks: Emit[Tick]) -> None:
        meter.total = helper(meter) + TABLE[0] + settings.gain + enclosed + Mode.ON.value
        meter.total += Pair(0.0, 5.0).high + Tick().size
    return add_up

add_up = enclose(10.0)

def play():
    world, meter = BaseWorld(), Meter()
    world.add_system(add_up)
    world.attach(world.spawn({}), meter)
    world.step()
    return meter.total
"""


def load(source):
    game = ModuleType("game")
    exec(source, vars(game))
    return game


def fingerprint(source):
    query = query_of(load(source).add_up)
    return Fingerprinter().fingerprint([query.block_loop, *(term.type for term in query.terms)])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("CONSTANT = 1.0", "CONSTANT = 0.5"),
        ("[2.0]", "[0.5]"),
        ("gain = 3.0", "gain = 0.5"),
        ("ON = 4", "ON = 5"),
        ("low: float\n    high", "high: float\n    low"),
        ("size: float = 6.0", "size: float = 0.5"),
        ("return 7.0", "return 0.5"),
        ("default=8.0", "default=0.5"),
        ("9.0 + default", "9.0 - default"),
        ("enclose(10.0)", "enclose(0.5)"),
        ("total: float", "total: int"),
        ("    high: float", "    high: float = 1"),
        ("    other: float = state(100.0)\n    total", "    total: float = 100\n    other"),
    ],
)
def test_any_edit_that_matters_gives_another_key(old, new):
    assert old in GAME
    assert fingerprint(GAME.replace(old, new)) != fingerprint(GAME)


def test_a_module_with_the_name_of_a_standard_one_is_the_users(tmp_path, monkeypatch):
    def key(gain):
        (tmp_path / "wave.py").write_text(f"gain = {gain}")
        spec = importlib.util.spec_from_file_location("wave", tmp_path / "wave.py")
        monkeypatch.setitem(sys.modules, "wave", module := importlib.util.module_from_spec(spec))
        spec.loader.exec_module(module)
        return fingerprint(f"{GAME}\nimport wave as settings")

    assert key(3.0) == key(3.0) != key(0.25)


def test_what_cannot_be_hashed_never_has_an_old_key():
    source = f"{GAME}\nimport numba\nhelper = numba.vectorize(lambda x: x)"
    assert fingerprint(source) != fingerprint(source)


def test_libraries_and_globals_that_are_not_read_keep_the_key():
    source = GAME.replace("9.0 +", "np.clip(1, 0, 2) + random.gauss(0, 1) + sqrt(pi) + 9.0 +")
    source += "import random\nfrom math import pi, sqrt\nfrom numpy import clip\ntotal = object()"
    assert fingerprint(source) == fingerprint(source)


def test_code_made_with_other_numba_settings_is_kept_apart(monkeypatch):
    usual = cache._path("key")
    monkeypatch.setenv("NUMBA_BOUNDSCHECK", "0")
    monkeypatch.setattr(cache, "numba_settings", cache.numba_settings.__wrapped__)
    assert cache._path("key") != usual


def test_shipped_code_is_not_given_to_a_processor_that_is_too_old(tmp_path, monkeypatch):
    monkeypatch.setenv("JOUNCE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "SHIPPED", tmp_path / "shipped")
    monkeypatch.setattr(fingerprinting, "_toolchain", fingerprinting._toolchain.__wrapped__)
    monkeypatch.setattr(target, "processor", target.processor.__wrapped__)
    monkeypatch.setattr(target.llvm, "get_process_triple", lambda: "x86_64-unknown-linux-gnu")
    features = dict.fromkeys(target._V3, True)
    monkeypatch.setattr(target.llvm, "get_host_cpu_features", lambda: features)
    cache.write(fingerprint(GAME), b"code", shipped=True)
    assert cache.read(fingerprint(GAME)) == b"code"
    features["avx2"] = False
    assert target.processor() == "x86-64-v2"
    assert cache.read(fingerprint(GAME)) is None


def test_a_comment_keeps_the_key():
    assert fingerprint(f"# A comment.\n{GAME}") == fingerprint(GAME)


def test_changes_within_one_process_are_compiled_anew(tmp_path, monkeypatch):
    monkeypatch.setenv("JOUNCE_CACHE", str(tmp_path))
    game = load(GAME)
    assert game.play() == 55
    for more, change in enumerate(
        [
            "CONSTANT += 1",
            "TABLE[0] += 1",
            "settings.gain += 1",
            "Meter.method = lambda self: 8.0",
            "helper.__defaults__ = (9.0,)",
            "add_up.__closure__[0].cell_contents += 1",
            "import numba; helper = numba.njit(helper); CONSTANT += 1",
            "CONSTANT += 1",
        ],
        start=1,
    ):
        exec(change, vars(game))
        assert game.play() == 55 + more, change


def launch(folder, source=GAME, **environment):
    script = f"{source}\nimport sys; print(play(), 'numba' in sys.modules)"
    env = {**os.environ, "JOUNCE_CACHE": str(folder), **environment}
    return subprocess.Popen([sys.executable, "-c", script], env=env, stdout=subprocess.PIPE)


def result(process):
    """The game's total, and whether it had to compile."""
    total, compiled = process.communicate(timeout=300)[0].split()
    return float(total), compiled == b"True"


@pytest.mark.slow
def test_the_life_of_a_cache_across_processes(tmp_path):
    together = [launch(tmp_path), launch(tmp_path)]
    assert [result(each)[0] for each in together] == [55, 55]
    assert {path.suffix for path in tmp_path.iterdir()} == {".loop"}
    assert result(launch(tmp_path)) == (55, False)
    assert result(launch(tmp_path, GAME.replace("return 7.0", "return 8.0"))) == (56, True)

    for index, path in enumerate(sorted(tmp_path.iterdir())):
        good = path.read_bytes()
        path.write_bytes([good[:-9], b"", good[:99] + bytes(99) + good[198:], b"junk"][index])
    assert result(launch(tmp_path)) == (55, True)
    assert result(launch(tmp_path)) == (55, False)


def test_a_cache_that_cannot_be_written_only_costs_time(tmp_path, monkeypatch):
    (tmp_path / "file").touch()  # Unlike permissions, this stops root too.
    monkeypatch.setenv("JOUNCE_CACHE", str(tmp_path / "file" / "cache"))
    assert load(GAME.replace("CONSTANT = 1.0", "CONSTANT = 1001.0")).play() == 1055


def test_the_cache_keeps_the_files_that_were_used_last_and_any_that_are_not_its_own(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("JOUNCE_CACHE", str(tmp_path))
    monkeypatch.setattr(driver, "_loops", {})
    load(GAME).play()
    used = {*tmp_path.iterdir()}
    unused = {tmp_path / f"{number:040}.loop" for number in range(5)}
    for age, paths in enumerate([{tmp_path / "my.loop"}, used, unused]):
        for path in paths:
            path.touch()
            os.utime(path, (age, age))
    monkeypatch.setattr(cache, "MOST_FILES", len(used) + 1)
    driver._loops.clear()
    load(GAME).play()
    load(GAME.replace("return 7.0", "return 8.0")).play()
    left = {*tmp_path.iterdir()}
    assert left > {*used, tmp_path / "my.loop"}
    assert not left & unused


def test_numba_disable_jit_needs_neither_numba_nor_the_cache(tmp_path):
    assert result(launch(tmp_path, NUMBA_DISABLE_JIT="1")) == (55, False)
    assert not any(tmp_path.iterdir())
