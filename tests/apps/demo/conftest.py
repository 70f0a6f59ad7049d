import pytest


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """Where best times go, in place of the user's own folder."""
    monkeypatch.setenv("JOUNCE_DATA", str(tmp_path / "data"))
    return tmp_path / "data"
