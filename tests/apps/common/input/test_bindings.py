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


def test_a_file_rebinds_a_games_own_actions_and_axes(tmp_path):
    own = {"horn": ["H", "PAD_X"], "siren": "J"}, {"zoom": ["I", "-K"]}
    assert load_bindings(None, *own)["H"] == ["horn"], "it takes the key from `hitch`"
    assert "I" not in load_bindings(None, *own)
    (tmp_path / "keys.yaml").write_text("horn: B\nzoom: -PAD_RIGHTY\nkeyboard2: {horn: V}")
    bindings = load_bindings(tmp_path / "keys.yaml", *own)
    assert (bindings["B"], bindings["J"], bindings.get("H")) == (["horn"], ["siren"], None)
    assert [each.value(1) for each in bindings.layout.axes["zoom"]] == [-1]
    assert bindings.keyboards[1].keys_of("horn") == ["V"]
    assert bindings.keyboards[1].keys_of(Action.LEFT) == ["LEFT"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("wheel: [JOY_XX]", "1:9: .*`JOY_X`"),
        ("wheel: {input: JOY_X, deadzone: 0.1}", "1:23: .*`dead_zone`"),
        ("wheel: {input: JOY_X, dead_zone: 5}", "1:34: .*from 0 to 0.9"),
        ("wheel: {input: JOY_X, full: far}", "1:29: "),
        ("brake: {input: JOY_Y, rest: 1}", "must differ"),
        ("brake: {rest: 1}", "expected an input"),
        ("left: JOY_X", "1:7: .*bind it to an axis"),
        ("player2: {left: J}", "did you mean `keyboard2`"),
        ("keyboard2: [UP]", "1:12: expected lines"),
    ],
)
def test_a_mistake_in_an_axis_is_located(tmp_path, text, message):
    (tmp_path / "keys.yaml").write_text(text)
    with pytest.raises(ContentError, match=message):
        load_bindings(tmp_path / "keys.yaml")


@pytest.mark.parametrize(
    ("actions", "axes", "message"),
    [
        ({"steer": "H"}, {}, "both an action and an axis"),
        ({"zoom": "H"}, {"zoom": "I"}, "both an action and an axis"),
        ({"HORN": "H"}, {}, "lower-case"),
        (["horn"], {}, "expected a dict"),
    ],
)
def test_a_games_bad_names_are_refused(actions, axes, message):
    with pytest.raises(ContentError, match=message):
        load_bindings(None, actions, axes)


def test_no_two_parts_of_a_shared_keyboard_have_one_key():
    keys = [key for each in load_bindings().keyboards for key in each.inputs()]
    assert len(keys) == len({*keys})


@pytest.mark.parametrize("text", ["", "# left: [J]\n"])
def test_an_empty_file_changes_nothing(tmp_path, text):
    (tmp_path / "keys.yaml").write_text(text)
    assert load_bindings(tmp_path / "keys.yaml") == load_bindings()
