import math
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest

import jounce

EXAMPLE = Path(jounce.__file__).parent / "examples/learn_to_race.py"


@pytest.fixture
def example(monkeypatch):
    """Its globals, with short trials."""
    scope = runpy.run_path(str(EXAMPLE))["main"].__globals__
    scope.update(STARTS=2, STEPS=150)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", [str(EXAMPLE), "--headless", *map(str, arguments)])
        scope["main"]()

    return scope | {"run": run}


@pytest.mark.slow
def test_it_learns_to_drive_and_reports_each_track(example, tmp_path, capsys):
    angles = np.linspace(0, math.tau, 40, endpoint=False)
    np.savetxt(tmp_path / "Ring.csv", 30 * np.c_[np.cos(angles), np.sin(angles)], delimiter=",")
    example["run"](tmp_path / "Ring.csv", "--generations", 6)
    bar, *_, circuit, ring = capsys.readouterr().out.splitlines()
    assert int(bar.split()[1]) > 10 * 5  # Further than it could coast.
    assert circuit.startswith("circuit: learned") and ring.startswith("Ring: learned")
    # At 1 g, a lap of the ring would take 2π·√(r/g) = 11 s.
    assert 11 < float(ring.split()[-2]) < 20


def test_a_missing_track_is_refused_before_training(example, tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        example["run"](tmp_path / "nowhere.csv")
    assert "nowhere.csv" in capsys.readouterr().err
