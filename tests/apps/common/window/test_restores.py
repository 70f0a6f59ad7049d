"""What a window does when its world is restored."""

import pytest
from windows import play

from jounce.components import Chassis, Controls


def test_controls_follow_the_keys_as_they_are_now(open_window):
    window, world, cars = open_window()
    window.add_player(cars[1])
    idle, controls = world.snapshot(), [world.get(car, Controls) for car in cars[:2]]
    for key in "W", "UP", "SPACE":
        window.press(key)
    play(window, 0.3)
    driving = world.snapshot()
    controls[1].throttle = 0.0  # As a game may at its finish line.
    world.restore(idle)
    assert world.snapshot() == idle, "the restore itself is exact"
    play(window)
    assert [each.throttle for each in controls] == [1, 1] and controls[0].handbrake

    for key in "W", "UP", "SPACE":
        window.release(key)
    play(window)
    world.restore(driving)
    world.restore(driving)
    play(window)
    assert [each.throttle for each in controls] == [0, 0] and not controls[0].handbrake

    fresh, other, _ = open_window()
    other.restore(driving)
    play(fresh)
    assert other.get(cars[0], Controls).throttle == 0, "as when a game starts from a save"


def test_code_still_drives(open_window):
    window, world, cars = open_window()
    controls = world.get(cars[0], Controls)
    controls.throttle = 0.5
    saved = world.snapshot()
    play(window)
    controls.throttle = 0.0
    world.restore(saved)
    controls.steer = 0.25
    play(window)
    assert (controls.throttle, controls.steer) == (0.5, 0.25)


def test_an_aircrafts_throttle_stays_where_it_was_saved(open_window):
    window, world, _ = open_window()
    window.drive = airplane = world.spawn("airplane", (0, -50))
    window.press("W")
    play(window, 0.6)
    saved = world.snapshot()
    play(window, 0.3)
    window.release("W")
    world.restore(saved)
    play(window)
    assert world.get(airplane, Controls).throttle == pytest.approx(0.5, abs=0.02)


def test_lights_stay_on_at_night_unless_the_player_put_them_out(open_window):
    window, world, cars = open_window(sky="night")
    saved, controls = world.snapshot(), world.get(cars[0], Controls)
    for is_wanted in True, False:
        window._frame(0.02)
        controls.lights = is_wanted
        world.restore(saved)
        window._frame(0.02)
        assert controls.lights == is_wanted


def test_a_player_and_a_marker_come_back_with_their_entity(open_window):
    window, world, cars = open_window()
    saved, shown = world.snapshot(), set()
    second = window.add_player(cars[1])
    window.marker(cars[1], lambda: shown.add("marker"))
    window.marker(cars[1], lambda: shown.add("removed"))()
    world.despawn(cars[1])
    window._frame(0.02)
    assert not shown and second.drive is None
    world.restore(saved)
    window.press("UP")
    window._frame(0.1)
    assert shown == {"marker"} and world.get(cars[1], Controls).throttle > 0
    assert world.get(cars[1], Chassis).piloted


def test_a_marker_does_not_pass_to_a_new_entity_with_the_same_number(open_window):
    window, world, _ = open_window()
    saved, shown = world.snapshot(), []
    window.marker(crate := world.spawn("crate", (20, 0)), lambda: shown.append(1))
    world.restore(saved)
    assert world.spawn("crate", (20, 0)) == crate
    window.screenshot()
    assert not shown
    window.close()
    assert not world._snapshotter._restore_observers


def test_a_vehicle_that_a_player_has_left_since_does_not_drive_off(open_window):
    window, world, cars = open_window()
    second = window.add_player(cars[1])
    for key in "W", "UP":
        window.press(key)
    play(window, 0.3)
    saved = world.snapshot()
    second.remove()
    window.drive = cars[2]
    world.restore(saved)
    play(window, 0.3)
    assert [world.get(car, Controls).throttle for car in cars[:3]] == [0, 0, 1]

    window.release("W")
    world.restore(saved)
    window.drive = cars[0]
    play(window)
    assert [world.get(car, Controls).throttle for car in cars[:3]] == [0, 0, 0]
