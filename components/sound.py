"""What the player hears. None of it affects the simulation."""

from enum import IntEnum

from jounce.engine.assets.sounds import SoundFile
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import param
from jounce.engine.ecs.storage.mount import Mount


class EngineLoad(IntEnum):
    """The throttle at which an `EngineSound` was recorded."""

    ANY = 0
    PULLING = 1
    COASTING = 2


class EngineSound(Component):
    """A recorded loop of a vehicle's engine or motor, in place of the synthesised one.

    Give each further loop a child of its own. The two nearest in rpm are cross-faded.
    """

    requires = (Mount,)

    file: SoundFile = param(doc="A WAV, OGG, MP3 or FLAC file, whose end leads into its start.")
    rpm: float = param(
        3000.0, unit="rpm", above=0, doc="The speed at which it plays at its own pitch."
    )
    load: EngineLoad = param(
        EngineLoad.ANY, doc="The throttle fades from the `coasting` loops to the `pulling` ones."
    )
    volume: float = param(1.0, at_least=0, at_most=4, doc="Its gain.")
