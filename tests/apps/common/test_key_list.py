import pytest

from jounce.apps.common.input.bindings import Action, Bindings, InputMap, load_bindings
from jounce.apps.common.input.keymap import Keymap
from jounce.apps.common.key_list import key_rows
from jounce.apps.common.prompts import prompts
from jounce.components import Launcher
from key_presses import on_foot, tap

GLIDER = {"extends": "airplane", "remove": ["Engine", "Gearbox"], "children": {"propeller": None}}


def driving(vehicle):
    session, entity = on_foot(vehicle)
    session.player.board(entity)
    return session


def listed(session):
    layout = InputMap({action: [action.name] for action in Action})
    layout = layout.plus(InputMap({Action.FORWARD: ["UP"], Action.PITCH_DOWN: ["UP"]}))
    return dict(key_rows(session, Keymap(Bindings(layout)), lambda action: True))


@pytest.mark.parametrize(
    ("vehicle", "present", "absent"),
    [
        ("sedan", {"Handbrake", "Shift up", "Lights"}, {"Fire", "Nose up", "Tool 1 up"}),
        ("motorcycle", {"Lean left", "Lights"}, {"Turn left"}),
        ("raider", {"Change seat"}, {"Fire"}),
        ("speedboat", {"Go forward", "Rudder left"}, {"Nitrous", "Handbrake", "Shift up"}),
        ("forklift", {"Forks up", "Mast back", "Mast forward"}, {"Tool 1 up", "Handbrake"}),
        ("tank", {"Turret left", "Gun up", "Fire", "Turn left"}, {"Sidestep left"}),
        ("airplane", {"More throttle", "Rudder left", "Nose up"}, {"Go forward", "Shift up"}),
        (GLIDER, {"Brake", "Bank left"}, {"More throttle"}),
    ],
)
def test_only_the_keys_that_work_are_listed(vehicle, present, absent):
    names = listed(driving(vehicle)).keys()
    assert present <= names and not absent & names


def test_a_games_own_actions_and_axes_are_listed(opengl):
    keymap = Keymap(load_bindings(None, {"sound_horn": ["L", "PAD_X"]}, {"zoom": ["I", "-K"]}))
    rows = dict(key_rows(driving("sedan"), keymap, lambda action: True))
    assert (rows["Sound horn"], rows["Zoom"], rows.get("Lights")) == ("L", "I / K", None)


def test_a_key_that_the_stick_takes_is_listed_only_for_that():
    rows = listed(driving("airplane"))
    assert (rows["More throttle"], rows["Nose down"]) == ("Forward", "Pitch down / Up")


def test_prompts_go_by_a_vehicles_parts():
    assert (Action.AUX1_UP, "mast back") in prompts(driving("forklift").player)
    assert Action.FORWARD in dict(prompts(driving("airplane").player))
    assert Action.FORWARD not in dict(prompts(driving(GLIDER).player))


def test_a_tanks_lone_driver_is_prompted_to_aim_and_can_fire():
    session = driving("tank")
    assert {(Action.AUX2_UP, "turret left"), (Action.FIRE, "fire")} <= {*prompts(session.player)}
    tap(session, Action.FIRE)
    assert session.world.all(Launcher)[0].reloading > 0
