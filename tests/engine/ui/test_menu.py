import pytest

from jounce.engine.ui.menu import Menu


def test_rows_and_values_wrap_round_by_keys_or_gamepad():
    made = []
    choices = {"Mode": ["roam", "race"], "Level": ["flat", "hills", "circuit"]}
    menu = Menu(choices, {"Level": "flat"}, made.append)
    for key in ("RIGHT", "PAD_UP", "D", "W", "A", "F5"):
        menu.move(key)
    assert menu.selected == 1
    menu.button.action()
    assert made == [{"Mode": "race", "Level": "circuit"}]


def test_a_slider_starts_at_the_nearest_step_and_stops_at_its_end():
    changes = []
    menu = Menu({"Music": range(0, 101, 10), "Back": None}, {"Music": 77}, change=changes.append)
    for _ in range(4):
        menu.move("RIGHT")
    assert changes == [{"Music": 90}, {"Music": 100}]


def test_the_most_exact_description_wins():
    told = {"Sky": "The weather", "low": "Fast", ("Seat", "low"): "Reclined"}
    menu = Menu(
        {"Sky": ["day"], "Quality": ["low"], "Seat": ["low"], "Go": None}, descriptions=told
    )
    assert [(menu.description(), menu.move("DOWN"))[0] for _ in menu.rows] == [*told.values(), ""]


@pytest.mark.parametrize(
    ("choices", "options", "message"),
    [
        ({}, {}, "needs a row"),
        (["Play", "Quit"], {}, "a dict of rows"),
        ({"Mode": []}, {}, "`Mode` needs a list"),
        ({"Mode": "race"}, {}, "`Mode` needs a list"),
        ({"Play": None}, {"focus": "Paly"}, "did you mean `Play`"),
        ({"Play": None}, {"pictures": {"Play": "lost.png"}}, "no file `lost.png`"),
    ],
)
def test_a_bad_menu_is_refused(choices, options, message):
    with pytest.raises(ValueError, match=message):
        Menu(choices, **options)
