"""What is drawn over a race."""

from collections.abc import Callable

from jounce.apps.demo.race import Race
from jounce.apps.demo.scores import Scores
from jounce.components import Body
from jounce.systems.view.minimap import Minimap
from jounce.systems.view.overlay import Board, Caption, Page

INTERVAL = 0.1  # s of the race, between two readings of the scores.


class RaceView:
    def __init__(self, race: Race, scores: Scores, key_for: Callable[[str], str]) -> None:
        self._key_for = key_for
        self._race, self._scores, self._map = race, scores, Minimap(race.road)
        self._boards = Board((0.015, 0.97), 8), Board((0.985, 0.97), 7.5)
        self._captions = (
            Caption(scores.headline, (0.5, 0.64), 0.12),
            Caption(scores.notice, (0.5, 0.92), 0.04),
            Caption(self._advice, (0.5, 0.56), 0.03),
        )
        self._pages: tuple[Page, ...] = ()
        self._due = 0.0

    def draw(self, size: tuple[int, int]) -> None:
        world, scores = self._race.world, self._scores
        if not world.has(self._race.own.entity, Body):
            return
        if world.time >= self._due:
            self._due = world.time + INTERVAL
            self._pages = Page(scores.times()), Page(scores.table(), marked=scores.place() - 1)
        for board, page in zip(self._boards, self._pages, strict=True):
            board.draw(page, size)
        racing = (each for each in self._race.names if world.has(each, Body))
        self._map.draw([world.get(each, Body).position for each in racing], size)
        for caption in self._captions:
            caption.draw(size)

    def _advice(self) -> str:
        if self._race.finished:
            key, deed = self._key_for("restart"), "race again"
        elif self._race.own.cut:
            key, deed = self._key_for("reset"), "back to where you left the track"
        else:
            return ""
        return key and f"{key}: {deed}"
