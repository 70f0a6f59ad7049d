import sys

import pytest

from jounce.main import main


@pytest.fixture
def jounce_command(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder. Returns its status, its output and its complaints."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def run(*words):
        try:
            status = main(words)
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return status, out, [each for each in err.splitlines() if not each.startswith("Compiling")]

    return run
