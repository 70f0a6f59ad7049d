"""Knock down 20 skittles before the time runs out."""

import argparse
import math

import jounce

from game import GOAL, TIME_LIMIT, VEHICLE, Game, play_by_computer
from skittles import Toppled

TITLE = "My game"


class App:
    """A window on one round after another."""

    def __init__(self) -> None:
        game = Game()
        self.window = window = jounce.Window(game.world, drive=game.buggy, title=TITLE)
        self._begin(game)
        window.label(lambda: f"{self.game.score()} of {GOAL} skittles", at=(0.02, 0.95))
        window.bar(lambda: self.game.timer.remaining() / TIME_LIMIT, text=self._time_left)
        window.marker(lambda: next(iter(self.game.standing()), None), color="gold")
        window.label(lambda: self.game.outcome(), at=(0.5, 0.72), size=0.1)
        window.label(self._advice, at=(0.5, 0.63))
        window.on_action("restart", self._restart)

    def _begin(self, game: Game) -> None:
        self.game = game
        self.window.tune(game.buggy, VEHICLE)
        game.world.on(Toppled, self._cheer)

    def _restart(self) -> None:
        game = Game()
        self.window.show(game.world, game.buggy)
        self._begin(game)

    def _cheer(self, toppled: Toppled) -> None:
        self.window.particles("confetti", at=toppled.skittle, count=15)
        self.window.play("fanfare" if self.game.timer.paused else "chime")

    def _time_left(self) -> str:
        return f"{self.game.timer.remaining():.1f} s"

    def _advice(self) -> str:
        return f"{self.window.key_for('restart')}: play again" if self.game.outcome() else ""


def main() -> None:
    """Play as the command line says, and print the score."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--headless", action="store_true", help="no window: the computer plays")
    parser.add_argument("--seconds", type=float, default=math.inf, help="stop after so long")
    options = parser.parse_args()
    if not options.seconds >= 0:
        parser.error("--seconds must be 0 or more")

    if options.headless:
        game = Game()
        play_by_computer(game, options.seconds)
    else:
        app = App()
        app.window.run(options.seconds)
        game = app.game
    print(f"{game.score()} skittles after {game.world.time:.1f} s. {game.outcome()}".strip())


if __name__ == "__main__":
    main()
