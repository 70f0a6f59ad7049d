import pytest

import jounce
from jounce.apps.cli import first_start
from jounce.engine.compiler import cache, driver, routines


@pytest.mark.skipif(not driver.enabled(), reason="nothing is compiled")
def test_a_start_is_cold_only_with_an_empty_cache_that_could_be_filled(tmp_path, monkeypatch):
    assert jounce.Window  # It declares the routines.
    routines.compile_routines()
    assert not first_start.is_cold()
    monkeypatch.setattr(cache, "SHIPPED", tmp_path)
    monkeypatch.setenv("JOUNCE_CACHE", str(tmp_path / "empty"))
    assert first_start.is_cold()
    (tmp_path / "file").touch()
    monkeypatch.setenv("JOUNCE_CACHE", str(tmp_path / "file" / "cache"))
    assert not first_start.is_cold()
