"""The list of keys that a window shows for its player."""

from collections.abc import Callable

from jounce.apps.common.input.bindings import STICK, Action, keys_for
from jounce.apps.common.input.keymap import Keymap
from jounce.apps.common.key_uses import key_uses
from jounce.apps.common.session import Session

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
    session: Session, keymap: Keymap, is_offered: Callable[[Action], bool]
) -> list[tuple[str, str]]:
    """What each action on offer does, beside its keys."""
    player = session.player if session.is_playing else None
    uses = {each: each.value for each in Action if each in _ANYWHERE or keymap.is_handled(each)}
    uses |= key_uses(player) if player else session.watching_uses
    bindings = keymap.bindings
    if STICK & uses.keys():  # A stick's keys then do only that.
        bindings = {key: [a for a in on if a in STICK] or on for key, on in bindings.items()}
    keys = {each: keys_for(bindings, each) for each in Action if each in uses and is_offered(each)}
    rows = [(uses[action], " / ".join(names)) for action, names in keys.items() if names]
    if player and player.aims:
        return [*rows, ("Aim by mouse", "Click")]
    return [*rows, ("Look around, zoom", "Drag, scroll")]
