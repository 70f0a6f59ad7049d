"""A split-screen racer: two players, two rivals, and a slipstream that keeps them together.

It shows `Race`, `Scoreboard` and `Window.add_player`. One player has WASD, and the other
the arrows or a gamepad.
"""

import jounce
from jounce import Component, Lookup, Phase, output, param, system
from jounce.components import Autopilot, Body, Racer
from jounce.events import Collision, Finished, LapDone, Started

PLAYERS = {"Red": "#e5383b", "Blue": "#2f80ed"}
RIVALS = {"Ivory": "#e9e6dc", "Slate": "#3c434d"}


class Slipstream(Component):
    """Draws a racer along in the wake of the one ahead."""

    reach: float = param(35.0, unit="m", above=0, doc="The length of a wake.")
    width: float = param(2.5, unit="m", above=0, doc="How far it spreads to either side.")
    pull: float = param(2.5, unit="m/s²", at_least=0, doc="The gain, close behind another.")
    strength: float = output(0.0, doc="How deep in a wake it is, from 0 to 1.")


@system(Phase.FORCES)
def ride_slipstream(
    slipstream: Slipstream, body: Body, racers: Lookup[Racer], bodies: Lookup[Body]
) -> None:
    """Push a fast racer that is behind another, by a force that fades with the gap."""
    strength = 0.0
    for other in racers.values():
        gap = body.orientation.unrotate(bodies[other.entity].position - body.position)
        if gap.x > 0.0 and abs(gap.y) < slipstream.width and body.velocity.length() > 15.0:
            strength = max(strength, 1.0 - gap.x / slipstream.reach)
    slipstream.strength = strength
    force = body.orientation.forward() * (body.mass * slipstream.pull * strength)
    body.push(force, body.position)


def plugin(world):
    world.register(Slipstream)
    world.add_system(ride_slipstream)


class Duel:
    """The rules. They know no window, so a test can play them."""

    def __init__(self, laps=2):
        self.world = world = jounce.World("circuit", plugins=[plugin])
        self.race = jounce.Race(world, laps=laps)
        self.players = {self.spawn(color): name for name, color in PLAYERS.items()}
        self.rivals = {self.spawn(color): name for name, color in RIVALS.items()}
        self.wins = dict.fromkeys(PLAYERS, 0)
        for rival, daring in zip(self.rivals, (0.72, 0.62), strict=True):
            world.attach(rival, Autopilot(daring=daring))
        world.on(Finished, self.finish)
        self.start()

    def spawn(self, color):
        parts = ["Slipstream", {"Bodywork": {"color": color}}]
        return self.world.spawn({"extends": "hatchback", "components": parts})

    def start(self):
        """Line up a race. The rivals start at the front, and whoever has won most at the back."""
        order = sorted(self.players.items(), key=lambda player: self.wins[player[1]])
        self.race.line_up(self.rivals | dict(order))
        self.winner = None

    def finish(self, event):
        if event.vehicle in self.players and not self.winner:
            self.winner = self.players[event.vehicle]
            self.wins[self.winner] += 1

    def is_over(self):
        return all(self.world.get(car, Racer).finished() for car in self.players)

    def tally(self):
        return ",  ".join(f"{name} {wins}" for name, wins in self.wins.items())


def equip(window, duel, player):
    """Give one player's half of the screen its figures, and their device its feel."""
    world, car = duel.world, player.drive
    board, slipstream = jounce.Scoreboard(world, car), world.get(car, Slipstream)
    window.label(board.headline, at=(0.5, 0.62), size=0.2, player=car)
    window.label(board.notice, at=(0.5, 0.88), size=0.06, player=car)
    window.panel(board.times, size=0.07, player=car)
    window.panel(board.table, (0.985, 0.97), 0.07, marked=lambda: board.place() - 1, player=car)
    window.bar(
        lambda: slipstream.strength or None, (0.02, 0.3), (0.2, 0.04), text="Slipstream", player=car
    )
    for other, name in duel.players.items():
        if other != car:
            window.marker(other, name, color=PLAYERS[name], player=car)
    player.on_action("reset", lambda: duel.race.recover(car))

    def feel(hit):
        if car in (hit.a, hit.b):
            strength = min(hit.impulse / 8000, 1.0)
            player.rumble(strength, 0.25)
            player.shake(strength, 0.25)

    world.on(Collision, feel)


def open_window(duel, **options):
    """Open a window on a duel."""
    world, (first, second) = duel.world, duel.players
    window = jounce.Window(world, drive=first, title="Duel", **options)
    window.add_player(second)
    for player in window.players:
        equip(window, duel, player)

    def finish(event):
        if event.vehicle not in duel.players:
            return
        window.particles("confetti", at=event.vehicle)
        if duel.is_over():
            window.play("fanfare")
            choices = {"Rematch": duel.start, "Quit": window.stop}
            window.menu(choices, title=f"{duel.winner} wins", text=duel.tally(), back=duel.start)

    world.on(Started, lambda event: event.vehicle == first and window.play("go"))
    world.on(LapDone, lambda event: event.vehicle in duel.players and window.play("chime"))
    world.on(Finished, finish)
    return window


if __name__ == "__main__":
    open_window(Duel()).run()
