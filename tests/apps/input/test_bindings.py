import pytest

from jounce import ContentError
from jounce.apps.input.bindings import Action, keys_for, load_bindings

pytestmark = pytest.mark.usefixtures("opengl")


def test_every_action_has_a_key():
    assert all(keys_for(load_bindings(), action) for action in Action)


def test_a_file_changes_only_the_actions_that_it_lists(tmp_path):
    (tmp_path / "keys.yaml").write_text("left: [j, 4]\nlights:\n")
    bindings = load_bindings(tmp_path / "keys.yaml")
    assert bindings["J"] is bindings["4"] is Action.LEFT
    assert bindings["D"] is Action.RIGHT
    assert not {"A", "L"} & bindings.keys()


@pytest.mark.parametrize(
    ("text", "message"),
    [("left: [SPCE]", "1:8: .*`SPACE`"), ("lfet: [A]", "1:1: .*`left`"), ("- A", "expected lines")],
)
def test_a_mistake_is_located(tmp_path, text, message):
    (tmp_path / "keys.yaml").write_text(text)
    with pytest.raises(ContentError, match=message):
        load_bindings(tmp_path / "keys.yaml")
