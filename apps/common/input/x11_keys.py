"""Keeps a key's name from changing with Shift on X11, as it does not on Windows or macOS.

pyglet names each event there by the character that it would type. So while one player holds Shift
for a handbrake, another's "2" is "@"; and a key that comes up under another name stays down.
"""

import ctypes
from collections.abc import Callable
from typing import Any

import pyglet


def ignore_shift(native: Any, is_bound: Callable[[int], bool]) -> None:
    """Give a key its unshifted symbol, unless the shifted one `is_bound`, until it comes up."""
    if not hasattr(native, "_event_text_symbol"):  # pyglet's events carry no key code.
        return
    from pyglet.libs.x11 import xlib

    look_up, down = native._event_text_symbol, dict[int, int]()

    def unshifted(event: Any) -> int:
        plain, symbol = xlib.XKeyEvent.from_buffer_copy(event), xlib.KeySym()
        plain.state &= ~xlib.ShiftMask
        xlib.XLookupString(plain, None, 0, ctypes.byref(symbol), None)
        return int(symbol.value)

    def text_and_symbol(event: Any) -> tuple[str | None, int | None]:
        (text, symbol), code = look_up(event), event.xkey.keycode
        if event.type == xlib.KeyRelease:
            return text, down.pop(code, symbol)
        if symbol and event.xkey.state & xlib.ShiftMask and not is_bound(symbol):
            plain = unshifted(event)
            symbol = plain if plain in vars(pyglet.window.key).values() else symbol
        return text, symbol and down.setdefault(code, symbol)

    native._event_text_symbol = text_and_symbol
