import pytest
from evdev_devices import G29, XBOX_360
from windows import play, press, release, tap

from jounce.components import Controls


def throttles(window, world, cars):
    play(window, 0.25)
    return [world.get(car, Controls).throttle for car in cars]


def test_four_share_the_keyboard_and_a_leaver_gives_their_keys_back(open_window):
    window, world, cars = scene = open_window()
    second, *_ = [window.add_player(car) for car in cars[1:]]
    press(window, "UP", "K")
    assert throttles(*scene) == [0, 1, -1, 0]
    assert (window.held("UP"), second.held("forward"), second.held("K")) == (True, True, False)
    release(window, "UP", "K")
    press(window, "W", "NUM_8", "DOWN")
    assert throttles(*scene) == [1, -1, 0, 1]
    assert [each.key_for("left") for each in window.players] == ["A", "Left", "J", "Num 4"]
    with pytest.raises(ValueError, match="room for 4"):
        window.add_player(world.spawn("sedan", (0, -9)))

    second.remove()
    second.remove()
    release(window, "W", "DOWN")
    press(window, "DOWN")
    assert throttles(*scene) == [-1, 0, 0, 1]
    assert [each.drive for each in window.players] == [cars[0], *cars[2:]]


def test_a_gamepad_goes_to_the_added_player_who_has_the_arrows_without_it(open_window, devices):
    window, _, cars = scene = open_window()
    window._roster.watch()
    pad = devices.plug(XBOX_360)
    second = window.add_player(cars[1])
    pad.move(Z=255)
    press(window, "UP")
    assert throttles(*scene)[:2] == [1, -1]
    assert (second.key_for("forward"), second.key_for("handbrake")) == ("Right trigger", "A")

    spare = devices.plug(XBOX_360)
    devices.unplug(pad)
    assert throttles(*scene)[:2] == [0, 0], "the first player lets go of the arrow"
    press(window, "UP")
    spare.move(Z=255)
    assert throttles(*scene)[:2] == [-1, 1], "and keeps their own gamepad"


def test_devices_by_number_and_by_name_and_each_rumbles_alone(open_window, devices):
    window, _, cars = scene = open_window(axes={"brake": ["PAD_LEFTTRIGGER", "JOY_Z"]})
    window._roster.watch()
    pads, wheel = [devices.plug(XBOX_360) for _ in range(2)], devices.plug(G29)
    second = window.add_player(cars[1], device=0)
    window.add_player(cars[2], device="g29")
    pads[0].move(RZ=255)
    wheel.move(Z=255)
    assert throttles(*scene) == [0, 1, -1, 0]
    devices.effects.clear()
    second.rumble()
    assert {each[0] for each in devices.effects} == {pads[0].controller.device.fileno()}


def test_given_keys_and_handlers_of_ones_own(open_window):
    window, _, cars = scene = open_window(drive=None, actions={"horn": "H"})
    first = window.add_player(cars[0])
    second = window.add_player(cars[1], keys={"forward": "W", "horn": "V"})
    heard = []
    window.on_action("horn", lambda: heard.append("any"))
    second.on_action("horn", lambda: heard.append("second"))
    for key in "HV":
        tap(window, key)
    press(window, "W")
    assert (heard, throttles(*scene)[:2]) == (["any", "second"], [0, 1])
    assert window.players == [first, second]

    window.on_key("W", list)
    assert throttles(*scene)[:2] == [0, 0]


def test_two_can_fly_from_one_keyboard(open_window):
    window, world, _ = open_window(drive=None)
    planes = [world.spawn("airplane", (50, 20 * lane)) for lane in range(2)]
    for plane in planes:
        window.add_player(plane)
    press(window, "A", "_2", "RIGHT", "UP")
    play(window, 0.2)
    one, two = (world.get(plane, Controls) for plane in planes)
    assert one.roll > 0 > two.roll and one.throttle > 0 == two.throttle and two.pitch < 0


def test_a_refusal_leaves_the_players_as_they_were(open_window):
    window, world, cars = open_window()
    for entity, options, message in [
        (cars[0], {}, "has a player already"),
        (world.spawn("ball", (9, 9)), {}, "cannot be driven"),
        (cars[1], {"keys": {"lfet": "J"}}, "`left`"),
        (cars[1], {"keys": "arrows"}, "`keys` is a dict"),
        (cars[1], {"device": -1}, "`device`"),
    ]:
        with pytest.raises(ValueError, match=message):
            window.add_player(entity, **options)
    with pytest.raises(ValueError, match="first player"):
        window.players[0].remove()
    assert len(window.players) == 1


def test_a_pause_holds_all_a_lost_car_keeps_its_view_and_show_removes_the_added(open_window):
    window, world, cars = open_window()
    second = window.add_player(cars[1])
    for key in "P", "DELETE", "P":
        tap(window, key)
        play(window)
    assert world.time == pytest.approx(0.05)
    world.despawn(cars[1])
    window.run(0.02, close=False)
    assert (second.drive, len(window.players)) == (None, 2)
    window.show(world, cars[2])
    assert [each.drive for each in window.players] == [cars[2]]


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        ({"horn": "V", "keyboard2": {"horn": "W"}}, "`W`.*player 2 has.*`forward` for player 1"),
        ({"horn": "V", "keyboard2": {"horn": "V"}}, "`V`.*player 1 has.*`horn` for player 2"),
        ({"horn": "UP"}, "`UP`.*player 1 has.*`forward` for player 2"),
        ({"horn": "V", "keyboard2": {"horn": "B"}}, "`B`.*player 2 has.*`handbrake` for player 3"),
        ({"horn": "J"}, "`J`.*player 1 has.*`left` for player 3"),
    ],
)
def test_a_key_that_two_players_need_is_reported_once(open_window, actions, message):
    window, _, cars = open_window(actions=actions)
    with pytest.warns(UserWarning, match=message) as caught:
        for car in cars[1:]:
            window.add_player(car)
    assert len(caught) == 1


def test_two_players_have_a_games_action_on_keys_of_their_own(open_window, recwarn):
    window, _, cars = open_window(actions={"horn": "V", "keyboard2": {"horn": "COMMA"}})
    for car in cars[1:]:
        window.add_player(car)
    window.press("COMMA")
    assert [each.held("horn") for each in window.players] == [False, True, False, False]
    assert not [each for each in recwarn if "two players" in str(each.message)]
