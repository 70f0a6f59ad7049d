"""The stock events. Subscribe with `world.on(Collision, handler)`."""

from jounce.components.engine import Backfire
from jounce.engine.physics.meetings import Collision, Touch

__all__ = ["Backfire", "Collision", "Touch"]
