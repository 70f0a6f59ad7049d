import pytest

from jounce import ContentError, Trail

POSES = [0, 0, 0, 1, 1, 0, 0, 0, 2.5, 4, 0, 1, 1, 0, 0, 0]


def test_a_trail_is_saved_and_loaded_and_replaces_only_a_trail(tmp_path):
    path, notes = tmp_path / "lap é.json", tmp_path / "notes.txt"
    Trail().save(path)
    assert not Trail.load(path)
    Trail(POSES).save(path)
    assert Trail.load(str(path)).numbers == tuple(POSES) and Trail.load(path).time == 2.5
    notes.write_text("mine")
    with pytest.raises(OSError, match="is not a trail"):
        Trail(POSES).save(notes)
    assert notes.read_text() == "mine"


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (None, "No such file"),
        ("[0, 1", "not JSON"),
        ('{"a": 1}', "not a list"),
        ("[0, 1, 2]", "8 numbers"),
        ("[NaN, 0, 0, 0, 1, 0, 0, 0]", "only numbers"),
        ('["0", 0, 0, 0, 1, 0, 0, 0]', "only numbers"),
        ("[0, 0, 0, 0, 0, 0, 0, 0]", "quaternion"),
        (str(POSES[8:] + POSES[:8]), "must rise"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, text, problem):
    if text:
        (tmp_path / "lap.json").write_text(text)
    with pytest.raises(ContentError, match=f"lap.json.*{problem}"):
        Trail.load(tmp_path / "lap.json")
