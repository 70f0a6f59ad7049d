"""A window's players, and which keys and devices each of them has."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Mapping

from jounce.apps.common.input.bindings import Bindings, InputMap
from jounce.apps.common.input.device import InputDevice
from jounce.apps.common.input.devices import Devices
from jounce.apps.common.input.gamepad import Gamepad
from jounce.apps.common.input.key_names import JOY, PAD, is_on_device
from jounce.apps.common.input.keymap import Keymap
from jounce.apps.common.players.clashes import clashes
from jounce.apps.common.players.slot import PlayerSlot
from jounce.apps.common.session import Session
from jounce.engine.assets.yaml import document
from jounce.engine.errors import Refused, shown

MOST_PLAYERS = 4


class Roster:
    """The players' slots. The first has the mouse, and each key or device that no other has."""

    def __init__(self, session: Session, keymap: Keymap) -> None:
        self.keymap = keymap
        """The bindings before they are shared out, and the handlers that serve every player."""
        self.on_press: Callable[[str, PlayerSlot], None] = lambda key, slot: None
        """Takes a device's button that has gone down, and the player whose it is."""
        self.devices = Devices(self._on_button, self.share_out)
        self.slots = [PlayerSlot(session, keymap, self.devices)]
        self.first.is_first = True
        self._reported: set[str] = set()
        self.share_out()

    @property
    def first(self) -> PlayerSlot:
        return self.slots[0]

    def watch(self) -> None:
        """Open the gamepads; and the joysticks if any is bound, as finding those takes a while."""
        self.devices.watch()
        if any(name.startswith(JOY) for name in self.keymap.bindings.layout.inputs()):
            self.devices.find_joysticks()

    def add(
        self, entity: int, device: int | str | None, keys: Mapping[str, object] | None
    ) -> PlayerSlot:
        """Seat a player, in the first slot if nobody is playing. Raises `ValueError`."""
        if not (device is None or (type(device) is int and device >= 0) or _is_name(device)):
            raise ValueError(f"`device` is a gamepad's number or part of a name, not {device!r}")
        if not (keys is None or isinstance(keys, Mapping)):
            raise ValueError(f'`keys` is a dict such as {{"left": "J"}}, not {shown(keys)}')
        own_keys = None if keys is None else self.keymap.bindings.parse(document.from_python(keys))
        session = self.first.session
        if not session.can_split:
            raise Refused("this window has only one player")
        if any(each.session.entity == entity for each in self.slots):
            raise Refused(f"entity {entity} has a player already")
        if session.entity is None and len(self.slots) == 1:
            session.play_as(entity)
        elif len(self.slots) == MOST_PLAYERS:
            raise Refused(f"a window has room for {MOST_PLAYERS} players")
        else:
            self.slots.append(PlayerSlot(session.join(entity), self.keymap, self.devices))
        slot = self.slots[-1]
        slot.wanted_device, slot.own_keys = device, own_keys
        if isinstance(device, str) or (own_keys and any(map(is_on_device, own_keys.inputs()))):
            self.devices.find_joysticks()
        self.share_out(newcomer=slot)
        return slot

    def remove(self, slot: PlayerSlot) -> None:
        """Take an added player away, unless that has been done."""
        if slot is self.first:
            raise Refused("the first player cannot be removed; assign to its `drive`")
        if slot in self.slots:
            self.slots.remove(slot)
            self.first.session.leave(slot.session)
            slot.devices = ()
            self.share_out()

    def show(self, session: Session) -> None:
        """Give the first player a session on another world, and remove the others."""
        for slot in self.slots[1:]:
            self.remove(slot)
        self.first.session = session
        self.first.director.cut(self.first.director.source)

    def owner_of(self, key: str) -> PlayerSlot:
        """The player who has a key of the keyboard or the mouse."""
        others = (each for each in self.slots[1:] if key in each.keymap.bindings.layout.inputs())
        return next(others, self.first)

    def is_bound(self, key: str) -> bool:
        """Whether a key has a handler, or does anything for any player."""
        layouts = (each.keymap.bindings.layout for each in self.slots)
        return key in self.keymap.key_handlers or any(key in each.inputs() for each in layouts)

    def release(self, key: str) -> None:
        """Note that a key of the keyboard or the mouse is up."""
        for slot in self.slots:
            slot.session.input.release(key)

    def release_all(self) -> None:
        """Release every player's keys and buttons."""
        for slot in self.slots:
            slot.session.input.release_all()

    def poll(self) -> None:
        """Read every player's axes."""
        self.devices.poll()
        for slot in self.slots:
            slot.poll()

    def forget_taps(self) -> None:
        """Stop counting the keys that have been let go as held."""
        for slot in self.slots:
            slot.session.input.forget_taps()

    def share_out(self, newcomer: PlayerSlot | None = None) -> None:
        """Give each player devices and bindings, now that any of the three have changed."""
        for slot, devices in self._devices_by_slot(newcomer).items():
            for device in set(slot.devices) - set(devices):
                for button in device.down:
                    slot.session.input.release(button)
            slot.devices = devices
            slot.keymap.device_prefix = _prefix(devices[0]) if devices else ""
        for slot, layout in self._layouts().items():
            before, slot.keymap.bindings = slot.keymap.bindings, Bindings(layout)
            for key in before.layout.inputs() - layout.inputs():
                slot.session.input.release(key)

    def _devices_by_slot(self, newcomer: PlayerSlot | None) -> dict[PlayerSlot, list[InputDevice]]:
        """Those who name a device come first. Only a newcomer takes the first player's gamepad."""
        free, first = self.devices.all, self.first
        given: dict[PlayerSlot, list[InputDevice]] = {slot: [] for slot in self.slots}
        for slot in sorted(self.slots, key=lambda each: each.wanted_device is None):
            wanted, pads = slot.wanted_device, [e for e in free if isinstance(e, Gamepad)]
            choices = [] if slot is first else [*slot.devices]
            if isinstance(wanted, str):
                choices += [each for each in free if each.is_called(wanted)]
            elif wanted is not None:
                choices += self.devices.gamepads[wanted : wanted + 1]
            elif slot is not first and slot.own_keys is None:
                choices += [each for each in pads if each not in first.devices]
                choices += [*pads[1:], *pads[:1]] if slot is newcomer else []
            given[slot] = [each for each in choices if each in free][:1]
            free = [each for each in free if each not in given[slot]]
        given[first] += free
        return given

    def _layouts(self) -> dict[PlayerSlot, InputMap]:
        """An added player with no device, and no keys from the game, gets part of the keyboard."""
        (first, *others), bindings = self.slots, self.keymap.bindings
        whole, keyboards, handled = bindings.layout, bindings.keyboards, self.keymap.key_handlers
        on_devices = whole.without([name for name in whole.inputs() if not is_on_device(name)])
        on_devices.axes = {a: [e for e in on if not e.device] for a, on in on_devices.axes.items()}
        layouts, wanted, taken = {}, {}, set[str]()
        the_games = whole.of_the_game().inputs()  # The first player keeps these.
        for slot in others:
            if slot.devices or slot.own_keys is not None:
                slot.keyboard = 0
            elif not slot.keyboard:
                slot.keyboard = min({*range(1, len(keyboards))} - {e.keyboard for e in others})
        for slot in sorted(others, key=lambda each: each.own_keys is None):
            keys = keyboards[slot.keyboard] if slot.keyboard else slot.own_keys or InputMap()
            wanted[slot], keys = keys, keys.without(the_games if slot.keyboard else ())
            layouts[slot] = keys.without({*handled, *taken}).plus(on_devices)
            taken |= {name for name in keys.inputs() if not is_on_device(name)}
        wanted[first] = whole.changed_by(first.own_keys or InputMap())
        if any(each.keyboard for each in others):
            whole = whole.plus(keyboards[0].without(the_games))
        layouts[first] = whole.changed_by(first.own_keys or InputMap()).without({*handled, *taken})
        self._report(clashes(*([each[slot] for slot in self.slots] for each in (wanted, layouts))))
        return layouts

    def _report(self, messages: Iterable[str]) -> None:
        """Warn, and do not raise: a player falls back on keys in mid-game if a gamepad goes."""
        for message in messages:
            if message not in self._reported:
                self._reported.add(message)
                warnings.warn(message, stacklevel=1)

    def _on_button(self, device: InputDevice, button: str, is_down: bool) -> None:
        slot = next((each for each in self.slots if device in each.devices), self.first)
        if is_down:
            self.on_press(button, slot)
        else:
            slot.session.input.release(button)


def _is_name(device: object) -> bool:
    return isinstance(device, str) and device != ""


def _prefix(device: InputDevice) -> str:
    return PAD if isinstance(device, Gamepad) else JOY
