from types import SimpleNamespace

import pytest

from jounce.apps.demo.screens.menus import change_settings
from jounce.apps.demo.settings import Settings
from jounce.engine.ui.menu import Menu


@pytest.fixture
def file(data):
    data.mkdir()
    return data / "settings.yaml"


def test_a_change_is_there_at_the_next_start(data):
    Settings().change({"sky": "night", "volume": 35, "vehicle": "tank", "units": "mph"})
    again = Settings()
    assert [again[name] for name in ("sky", "volume", "vehicle", "units")] == [
        "night",
        35,
        "tank",
        "mph",
    ]
    assert again["quality"] == "auto"


def test_a_flag_wins_and_is_not_stored(file):
    file.write_text("sky: dusk\n")
    settings = Settings({"sky": "night"})
    settings.change({"sky": "night", "volume": 50})  # The menu reports every row.
    assert (settings["sky"], Settings()["sky"], Settings()["volume"]) == ("night", "dusk", 50)


def test_settings_that_are_not_kept_leave_the_file_alone(file):
    file.write_text("sky: dusk\n")
    settings = Settings(kept=False)
    assert settings["sky"] == "day"
    settings.change({"sky": "night"})
    assert file.read_text() == "sky: dusk\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_an_edited_file_keeps_all_but_the_changed_value(file, encoding):
    text = '# Zoë\r\nSky : "Night" # late\r\nvolume: 37\r\nquality: ultra\r\n{[\r\nfuture: 1'
    file.write_bytes(text.encode(encoding))
    settings = Settings()
    assert [settings[name] for name in ("sky", "volume", "quality")] == ["night", 37, "auto"]
    settings.change({"sky": "dusk", "units": "mph"})
    assert file.read_bytes() == (text.replace('"Night"', "dusk") + "\r\nunits: mph\r\n").encode(
        encoding
    )


@pytest.mark.parametrize("junk", [bytes(range(256)), b"\xff\xfes\x00k", b"volume: 1e999\nsky:#\n"])
def test_a_damaged_file_stops_nothing_and_loses_nothing(file, junk):
    file.write_bytes(junk)
    settings = Settings()
    assert (settings["volume"], settings["sky"]) == (100, "day")
    settings.change({"quality": "low"})
    assert settings["quality"] == "low"
    assert file.read_bytes().startswith(junk)


def test_a_folder_that_cannot_be_written_stops_nothing(data):
    data.write_text("a file, where the folder should be")
    settings = Settings()
    settings.change({"sky": "dusk"})
    assert settings["sky"] == "dusk"


def test_a_users_own_vehicle_is_not_stored(data):
    Settings().change({"vehicle": "my car.yaml", "mode": "race"})
    assert (Settings()["vehicle"], Settings()["mode"]) == ("sedan", "race")


def test_the_menu_stores_only_the_row_that_changed(file):
    file.write_text("volume: 2\nsignals: 33\n")
    menus = []

    def open_menu(choices, chosen, accept, change, **_):
        menus.append(Menu(choices, chosen, accept, change=change, focus="Signals"))

    change_settings(SimpleNamespace(menu=open_menu), Settings(), lambda: None, lambda: None)
    menus[0].step(1)
    assert file.read_text() == "volume: 2\nsignals: 40\n"
    menus[0].step(-1)
    assert file.read_text() == "volume: 2\nsignals: 35\n"
