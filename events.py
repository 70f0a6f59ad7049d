"""The stock events. Subscribe with `world.on(Collision, handler)`."""

from jounce.components.combat import Blast, Destroyed, Fired, Respawned
from jounce.components.crew import Boarded, Left
from jounce.components.powertrain.boost import Backfire
from jounce.components.rules.ghost import TrailPoint
from jounce.components.rules.racer import CheckpointPassed, Finished, LapDone, Started, Stranded
from jounce.components.rules.timer import TimerElapsed
from jounce.engine.physics.collision_events import Collision, Touch
from jounce.engine.physics.joints.joint import Broke

__all__ = [
    "Backfire",
    "Blast",
    "Boarded",
    "Broke",
    "CheckpointPassed",
    "Collision",
    "Destroyed",
    "Finished",
    "Fired",
    "LapDone",
    "Left",
    "Respawned",
    "Started",
    "Stranded",
    "TimerElapsed",
    "Touch",
    "TrailPoint",
]
