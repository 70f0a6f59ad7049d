"""All that a window keeps for one player."""

from collections.abc import Sequence

from jounce.apps.common.input.axes import AxisInput
from jounce.apps.common.input.bindings import InputMap
from jounce.apps.common.input.buffer import GamepadAxes
from jounce.apps.common.input.device import InputDevice
from jounce.apps.common.input.devices import Devices
from jounce.apps.common.input.joystick import Joystick
from jounce.apps.common.input.key_names import ANALOG, JOY, key_name
from jounce.apps.common.input.keymap import Keymap
from jounce.apps.common.players.mirror import Mirror
from jounce.apps.common.session import Session
from jounce.engine.errors import ContentError, hint, shown
from jounce.engine.math import clamp
from jounce.engine.render.camera import Camera
from jounce.systems.view.camera_director import CameraDirector
from jounce.systems.view.poses import Poses


class PlayerSlot:
    """One player's session, bindings, devices, camera and part of the window."""

    def __init__(self, session: Session, shared: Keymap, plugged_in: Devices) -> None:
        self.session, self.keymap = session, Keymap(shared.bindings, shared)
        self._plugged_in = plugged_in
        self.is_first = False
        """Whether this is the first player, who has the mouse."""
        self.devices: Sequence[InputDevice] = ()
        self.wanted_device: int | str | None = None
        self.own_keys: InputMap | None = None
        """The keys that the game gave, in place of a part of the keyboard."""
        self.keyboard = 0
        """The index of the part of the keyboard that an added player uses, or 0 for none."""
        self.director = CameraDirector()
        self.mirrors: list[Mirror] = []
        self.rect = 0, 0, 1, 1
        """The player's part of the window: x, y, width and height, from its bottom left."""
        self.text_scale = 1.0
        """A factor on the share of that part which stock text takes, to stay legible."""

    @property
    def camera(self) -> Camera:
        """The camera of the last frame; or before the first, the stock one."""
        session = self.session
        return self.director.camera or session.camera(Poses(session.world, session.clock.blend), 0)

    @property
    def joysticks(self) -> list[Joystick]:
        """The player's wheels, pedals and joysticks."""
        return [each for each in self.devices if isinstance(each, Joystick)]

    def is_held(self, name: str) -> bool:
        """Whether a key is down, or any key of an action. Raises `ContentError` for neither."""
        bindings, is_down = self.keymap.bindings, self.session.input.is_down
        if name in bindings.names:
            return any(map(is_down, bindings.layout.keys_of(bindings.names[name])))
        try:
            return is_down(key_name(name))
        except ContentError:
            is_like_a_key = str(name).isupper() and str(name).lower() not in bindings.names
            if not is_like_a_key and (advice := hint(name, bindings.names)).endswith("?"):
                raise ContentError(f"unknown action or key {shown(name)}; {advice}") from None
            raise

    def axis(self, name: str) -> float:
        """The sum of an axis's inputs, from −1 to 1. Raises `ContentError` if there is none."""
        axes = self.keymap.bindings.layout.axes
        if name not in axes:
            raise ContentError(f"unknown axis {shown(name)}; {hint(name, axes)}")
        total = sum(each.value(reading) for each in axes[name] for reading in self._read(each))
        # Combined pedals are one input, of which each takes its own side.
        return clamp(total, 0.0 if name in ("throttle", "brake") else -1.0, 1.0) + 0.0

    def poll(self) -> None:
        """Put the stock axes in the input buffer, for the next steps."""
        others = (self.axis(name) for name in GamepadAxes._fields[1:])
        self.session.input.axes = GamepadAxes(self.axis("throttle") - self.axis("brake"), *others)

    def _read(self, source: AxisInput) -> list[float]:
        """An input's reading on each device that it counts on."""
        if source.input not in ANALOG:
            return [float(self.session.input.is_down(source.input))]
        devices = self.devices
        if source.device:
            devices = [
                each for each in self._plugged_in.joysticks if each.is_called(source.device)
            ][:1]
        elif source.input.startswith(JOY):  # What has no buttons may be an accelerometer.
            devices = [each for each in self.joysticks if each.has_buttons][:1]
        readings = (each.read(source.input) for each in devices)
        return [each for each in readings if each is not None]
