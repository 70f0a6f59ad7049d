import pytest

from jounce.apps.demo import records


def test_only_a_better_time_is_kept(data):
    assert [records.offer("lap", time) for time in (60.0, 61.0, 59.5)] == [True, False, True]
    assert (records.best("lap"), records.best("other")) == (59.5, None)
    assert [path.name for path in data.iterdir()] == ["best_times.json"]


@pytest.mark.parametrize(
    "damage",
    [b'{"lap": 6', b"\xff\xfe\x00", b"[1]", b'{"lap": NaN}', b'{"lap": "1"}', b"[" * 10**5],
    ids=["cut short", "binary", "a list", "NaN", "text", "deep"],
)
def test_a_damaged_file_only_loses_the_times(data, damage):
    data.mkdir()
    (data / "best_times.json").write_bytes(damage)
    assert records.best("lap") is None
    assert records.offer("lap", 70.0) and records.best("lap") == 70.0


def test_a_folder_that_cannot_be_made_only_loses_the_times(data):
    data.write_text("a file in the way")
    assert records.offer("lap", 70.0) and records.best("lap") is None
