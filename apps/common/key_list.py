"""The list of keys that a window shows for its player."""

from collections.abc import Callable

from jounce.apps.common.input.bindings import STICK, Action
from jounce.apps.common.input.key_names import display_name, is_on_device
from jounce.apps.common.input.keymap import Keymap
from jounce.apps.common.key_uses import key_uses
from jounce.apps.common.session import Session

MOST_KEYS = 2  # For one action. More would not fit its row.
_ANYWHERE = {
    Action.NEXT_VEHICLE,
    Action.CAMERA,
    Action.PAUSE,
    Action.SLOW_MOTION,
    Action.MENU,
    Action.TUNE,
    Action.HELP,
    Action.QUIT,
}


def key_rows(
    session: Session, keymap: Keymap, is_offered: Callable[[Action], bool], has_mouse: bool = True
) -> list[tuple[str, str]]:
    """What each action on offer does, beside its keys; and if the view `has_mouse`, that too."""
    player = session.player if session.is_playing else None
    uses = {each: each.value for each in Action if each in _ANYWHERE or keymap.is_handled(each)}
    uses |= key_uses(player) if player else session.watching_uses
    has_stick, own = not STICK.isdisjoint(uses), keymap.bindings.layout.of_the_game()
    aims = player is not None and player.aims
    offered = (each for each in Action if each in uses and is_offered(each))
    rows = [(uses[each], keymap.keys(each, has_stick, aims)) for each in offered]
    rows += [(_words(str(each)), keymap.keys(each)) for each in own.actions]
    for axis, sources in own.axes.items():
        inputs = [each.input for each in sources]
        inputs = [each for each in inputs if not is_on_device(each)] or inputs
        rows.append((_words(axis), [display_name(each) for each in inputs]))
    if has_mouse and aims:
        rows.append(("Aim by mouse", ["Click"]))
    elif has_mouse:
        rows.append(("Look around, zoom", ["Drag, scroll"]))
    return [(use, " / ".join(names[:MOST_KEYS])) for use, names in rows if names]


def _words(name: str) -> str:
    return name.replace("_", " ").capitalize()
