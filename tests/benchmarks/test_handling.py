import json
import subprocess
import sys
from pathlib import Path
from statistics import mean

import pytest

ROOT = Path(__file__).parents[2]
REFERENCE = ROOT.parent / "shared" / "reference" / "handling"


def run(folder):
    command = [sys.executable, ROOT / "benchmarks" / "handling.py", folder]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.skipif(not REFERENCE.is_dir(), reason=f"the reference traces are not in {REFERENCE}")
def test_yaw_rate_and_roll_follow_the_reference_model():
    lines = [json.loads(line) for line in run(REFERENCE).stdout.splitlines()]

    assert len(lines) == len([*REFERENCE.rglob("*.csv")])
    for has_camber in True, False:
        own = [line for line in lines if line["trace"].startswith("no_camber/") != has_camber]
        assert mean(line["yaw_rate_error_percent"] for line in own) <= 2
        assert mean(line["roll_error_percent"] for line in own) <= 5


def test_a_folder_with_no_traces_is_refused(tmp_path):
    result = run(tmp_path)

    assert result.returncode == 2
    assert "no traces" in result.stderr
