"""The stock events. Subscribe with `world.on(Collision, handler)`."""

from jounce.components.combat import Blast, Destroyed, Fired, Respawned
from jounce.components.engine import Backfire
from jounce.components.seat import Boarded, Left
from jounce.engine.physics.meetings import Collision, Touch

__all__ = [
    "Backfire",
    "Blast",
    "Boarded",
    "Collision",
    "Destroyed",
    "Fired",
    "Left",
    "Respawned",
    "Touch",
]
