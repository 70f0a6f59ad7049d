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

    traces = sorted(path.stem for path in REFERENCE.glob("no_camber/*.csv"))
    assert [line["trace"] for line in lines] == traces
    assert mean(line["yaw_rate_error_percent"] for line in lines) <= 5
    assert max(line["roll_error_percent"] for line in lines) <= 10


def test_a_folder_with_no_traces_is_refused(tmp_path):
    result = run(tmp_path)

    assert result.returncode == 2
    assert "no traces" in result.stderr
