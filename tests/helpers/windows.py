"""Input for a headless window, sent as pyglet's events."""

import pyglet


def send(window, event, *arguments):
    window._display.native.dispatch_event(event, *arguments)
    window._display.native.dispatch_events()


def press(window, *keys):
    for key in keys:
        send(window, "on_key_press", getattr(pyglet.window.key, key), 0)


def release(window, *keys):
    for key in keys:
        send(window, "on_key_release", getattr(pyglet.window.key, key), 0)


def tap(window, key):
    press(window, key)
    release(window, key)


def play(window, seconds=0.05):
    """Take input and steps for a time, without drawing."""
    for _ in range(round(seconds / 0.05)):
        window._input.poll()
        window._session.advance(0.05)
    window._roster.forget_taps()
