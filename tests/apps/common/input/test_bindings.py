import pytest

from jounce import ContentError
from jounce.apps.common.input.bindings import Action, keys_for, load_bindings

pytestmark = pytest.mark.usefixtures("opengl")


def test_every_action_has_a_key():
    assert all(keys_for(load_bindings(), action) for action in Action)


def test_a_file_changes_only_the_actions_that_it_lists(tmp_path):
    (tmp_path / "keys.yaml").write_text("left: [j, 4]\nlights:\n")
    bindings = load_bindings(tmp_path / "keys.yaml")
    assert bindings["J"] == bindings["4"] == [Action.LEFT]
    assert bindings["D"] == [Action.RIGHT]
    assert not {"A", "L"} & bindings.keys()


def test_a_key_may_serve_two_actions_until_a_file_takes_it_for_a_third(tmp_path):
    assert load_bindings()["SPACE"] == [Action.HANDBRAKE, Action.RISE]
    (tmp_path / "keys.yaml").write_text("fire: [SPACE, MOUSE_RIGHT]")
    bindings = load_bindings(tmp_path / "keys.yaml")
    assert bindings["SPACE"] == bindings["MOUSE_RIGHT"] == [Action.FIRE]


@pytest.mark.parametrize(
    ("text", "message"),
    [("left: [SPCE]", "1:8: .*`SPACE`"), ("lfet: [A]", "1:1: .*`left`"), ("- A", "expected lines")],
)
def test_a_mistake_is_located(tmp_path, text, message):
    (tmp_path / "keys.yaml").write_text(text)
    with pytest.raises(ContentError, match=message):
        load_bindings(tmp_path / "keys.yaml")


def test_the_stick_keeps_an_arrow_unless_a_file_gives_that_a_new_action(tmp_path):
    (tmp_path / "keys.yaml").write_text("forward: [Z, UP]\nfire: [DOWN]")
    bindings = load_bindings(tmp_path / "keys.yaml")
    assert (bindings["UP"], bindings["DOWN"]) == (
        [Action.FORWARD, Action.PITCH_DOWN],
        [Action.FIRE],
    )
