"""Finds the keys that one player needs, and that another player has."""

from collections.abc import Iterator, Sequence

from jounce.apps.common.input.bindings import Action, InputMap
from jounce.apps.common.input.key_names import is_on_device

# The first player's other stock keys, such as those of tools, are there for others to take.
_NEEDED = {Action.FORWARD, Action.BACK, Action.LEFT, Action.RIGHT, Action.HANDBRAKE}


def clashes(wanted: Sequence[InputMap], given: Sequence[InputMap]) -> Iterator[str]:
    """A message for each action that has lost its key, given each player's map before and after.

    The first player has spare keys, so only the loss of all of an action's counts.
    """
    for number, (asked, layout) in enumerate(zip(wanted, given, strict=True), 1):
        told = set()
        for action, names in asked.actions.items():
            keys = [name for name in names if not is_on_device(name)]
            if number > 1:
                keys = keys[:1]
            elif isinstance(action, Action) and action not in _NEEDED:
                continue
            if not keys or keys[0] in told or not {*keys}.isdisjoint(layout.keys_of(action)):
                continue
            told.add(key := keys[0])
            name = action.name.lower() if isinstance(action, Action) else action
            for other in (n for n, each in enumerate(given, 1) if key in each.inputs()):
                yield (
                    f"`{key}` is bound for two players: player {other} has it, so it does not work "
                    f"`{name}` for player {number}; give one of them another key"
                )
