import numpy as np
import pytest
from windows import play, press, release, send, tap

import jounce
from jounce.components import Body
from jounce.components.crew import View


def test_a_camera_of_ones_own_and_back(open_window):
    window, world, cars = open_window()
    stock = np.asarray(window.screenshot())
    window.camera = above = jounce.Camera(position=(0, 0, 30), target=(0, 0, 0), fov=0.5)
    assert window.camera is above
    assert world.cast(*window.mouse_ray()).point == pytest.approx((0, 0, 0), abs=1e-6)
    tap(window, "C")
    send(window, "on_mouse_drag", 9, 9, 5, 5, 1, 0)
    assert (np.asarray(window.screenshot()) != stock).mean() > 0.5
    window.camera = None
    assert (np.asarray(window.screenshot()) == stock).all()

    with pytest.raises(TypeError, match="expected a `Camera`"):
        window.camera = cars[0]
    window.camera = lambda: (0, 0, 9)
    with pytest.raises(TypeError, match="must return a `Camera`"):
        window.screenshot()


def test_a_camera_that_follows_a_pose_moves_evenly_between_steps(open_window):
    window, world, _ = open_window()
    ball, seen = world.spawn("ball", (0, -30, 50), velocity=(20, 0, 0)), []

    def follow():
        window.mouse_ray()  # Which needs the camera.
        seen.append(window.pose(ball)[0])
        return jounce.Camera(seen[-1] + jounce.Vec3(-5, 0, 1), seen[-1])

    window.camera = follow
    world.step()
    for _ in range(6):
        window._frame(0.4 * world.dt)
    assert np.diff(seen, axis=0)[:, 0] == pytest.approx(8 * world.dt, rel=0.01)


def test_a_tap_is_held_until_a_step_has_seen_it(open_window):
    window, world, _ = open_window()
    tap(window, "SPACE")
    window._frame(0.1 * world.dt)
    assert window.held("SPACE") and window.held("space") and window.held("handbrake")
    window._frame(world.dt)
    assert not window.held("SPACE")

    press(window, "A", "F7")
    assert (window.held("left"), window.held("LEFT"), window.held("F7")) == (True, False, True)
    send(window, "on_deactivate")
    play(window)
    assert not window.held("F7")
    for name, meant in ("SPCAE", "SPACE"), ("handbreak", "handbrake"):
        with pytest.raises(ValueError, match=f"did you mean `{meant}`"):
            window.held(name)


def test_a_games_own_axis_and_the_mouses_buttons_and_wheel(open_window):
    window, *_ = open_window(actions={"pick": "MOUSE_LEFT"}, axes={"zoom": ["I", "-K"]})
    press(window, "K")
    assert window.axis("zoom") == -1
    release(window, "K")
    play(window)
    assert window.axis("zoom") == 0
    with pytest.raises(ValueError, match="did you mean `zoom`"):
        window.axis("zom")

    notches = []
    window.on_key("MOUSE_WHEEL_DOWN", lambda: notches.append(1))
    for scrolled in -2, -0.6, -0.6, 3:
        send(window, "on_mouse_scroll", 0, 0, 0, scrolled)
    send(window, "on_mouse_press", 80, 45, 1, 0)
    send(window, "on_mouse_drag", 160, 45, 80, 0, 1, 0)
    assert (len(notches), window.held("pick"), window.mouse) == (3, True, (0.5, 0.25))
    assert window._session.view is View.CHASE


def test_the_first_prompt_says_how_to_drive_until_that_kind_has_been_driven(open_window):
    window, world, cars = open_window()
    second = window.add_player(world.spawn("motorcycle", (0, -9)))

    def shown():
        window.screenshot()
        for dashboard in window._interface._dashboards.values():
            dashboard._refresh_prompts()
        return [" ".join(each._prompts) for each in window._interface._dashboards.values()]

    car, bike = shown()
    assert "W: drive" in car and "A, D: steer" in car and "Space: handbrake" in car
    assert "Left, Right: lean" in bike
    world.get(cars[0], Body).velocity = (5, 0, 0)
    shown()
    window.drive, second.drive = cars[1], world.spawn("airplane", (50, 0))
    car, plane = shown()
    assert car == "" and "Page up: more throttle" in plane and "Left, Right: bank" in plane
