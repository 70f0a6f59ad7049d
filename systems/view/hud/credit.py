"""The credit that a map's licence asks for."""

from jounce.components import RoadNetwork
from jounce.engine.runtime.world import BaseWorld
from jounce.engine.ui.overlay import TextLabel


class MapCredit:
    """A line in the bottom right corner, with the credits of a world's maps."""

    def __init__(self) -> None:
        self.text = ""
        self._label = TextLabel(lambda: self.text, (0.992, 0.012), 0.019)
        self._queried: object = None

    def draw(self, world: BaseWorld, size: tuple[int, int]) -> None:
        """Draw the line in a window of this size, if any map has a credit."""
        if (query := (world, world.revision)) != self._queried:
            credits = dict.fromkeys(each.file.credit for each in world.all(RoadNetwork))
            self._queried, self.text = query, "; ".join(filter(None, credits))
        self._label.draw(size)
