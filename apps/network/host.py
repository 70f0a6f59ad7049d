"""A server's world and its players, under the rules of whichever game it is given."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from jounce import Refused, World, stock
from jounce.apps.common.input.bindings import Action
from jounce.apps.common.player import Player, title_of
from jounce.apps.common.session import PLAYER_COMMANDS, result_message
from jounce.apps.network.protocol import signature
from jounce.components import Body, Bodywork, Controls, Health, Pawn, Role, Seat
from jounce.engine.assets.blueprints.loader import Source
from jounce.engine.assets.bundle import Bundle
from jounce.engine.errors import ContentError, hint, shown
from jounce.engine.runtime.world import Point

PAINTS = "#2f6fd0", "#f2b01e", "#19a974", "#e8612c", "#9b59d0", "#e9e6dc", "#17b5c9", "#e0558f"
_FAR_BELOW = 0.0, 0.0, -2000.0


class Rules(Protocol):
    """What a game decides for a `Host`: where players start, and what happens as they play."""

    def warm_up(self, spare: int) -> None:
        """Give a spare vehicle each component that the game may add, so that all compiles now."""

    def check(self, vehicle: int, source: str) -> None:
        """Raise `Refused` if a new vehicle cannot take part."""

    def enter(self, vehicle: int, name: str, autopilot: bool, spawn: Callable[[], int]) -> int:
        """Place a newcomer's vehicle, and return the entity to play. `spawn` makes one like it."""

    def leave(self, vehicle: int) -> None:
        """Note that the player who entered with a vehicle has gone."""

    def recover(self, player: int) -> bool:
        """Answer a player's reset or restart; or return False, for the stock command to do so."""

    def next_vehicle(self, pawn: int) -> int:
        """Move a pawn to another vehicle, and return that. It may raise `Refused`."""

    def update(self) -> None:
        """Do what is due. It is called before each state is sent."""


class RemotePlayer(NamedTuple):
    """A client's player, with the vehicle that was spawned for it."""

    name: str
    player: Player
    vehicle: int


class Host:
    """Holds a server's world: admits and dismisses players, and runs their commands.

    A player may ask for a stock vehicle, or for one of `files` by its name.
    """

    def __init__(
        self,
        level: Source,
        rules: Callable[[World], Rules],
        files: Sequence[str] = (),
        plugins: Iterable[Callable[[World], object]] = (),
    ) -> None:
        plugins = tuple(plugins)
        self.signature = signature(World(plugins=plugins))
        self.world = World(level, plugins=plugins)
        self.players: list[RemotePlayer] = []
        self._rules = rules(self.world)
        self._sources = {name: name for name in stock("vehicles")}
        self._sources |= {Path(each).stem: each for each in files}
        self._abandoned: list[int] = []
        self._admitted = 0
        self._files = Bundle.of(self._warm_up)  # As they are now, whatever becomes of them.

    def admit(self, name: str, vehicle: str, autopilot: bool) -> RemotePlayer:
        """Spawn a newcomer's vehicle, and enter it in the game. Raises `Refused`."""
        world = self.world
        if vehicle not in self._sources:
            raise Refused(
                f"the server has no vehicle {shown(vehicle)}; {hint(vehicle, self._sources)}"
            )

        def spawn(position: Point | None = None) -> int:
            with self._files.in_use():
                return world.spawn(self._sources[vehicle], position)

        entity = spawn(_FAR_BELOW)
        try:
            self._rules.check(entity, vehicle)
        except Refused:
            world.despawn(entity)
            raise
        if world.has(entity, Bodywork):
            world.get(entity, Bodywork).color = PAINTS[self._admitted % len(PAINTS)]  # type: ignore[assignment]
        if world.has(entity, Health):
            world.get(entity, Health).has_home = False
        self._admitted += 1
        name = name or f"Player {self._admitted}"
        played = self._rules.enter(entity, name, autopilot, spawn)
        if autopilot:
            for seat in world.parts(entity, Seat):  # Others may ride, but not take the wheel.
                seat.role = Role.PASSENGER if seat.role == Role.DRIVER else seat.role
        self.players.append(RemotePlayer(name, Player(world, played), entity))
        return self.players[-1]

    def dismiss(self, remote: RemotePlayer) -> None:
        """Remove a player and free its seat. Its vehicle goes too, once nobody else is in that."""
        self.players.remove(remote)
        self._rules.leave(remote.vehicle)
        self._abandoned.append(remote.vehicle)
        played = remote.player.entity
        if played != remote.vehicle and self.world.has(played, Controls):
            self.world.despawn(played)

    def run_command(self, remote: RemotePlayer, action: Action) -> str:
        """Board, couple or the like for a player, and return the line to show them."""
        player = remote.player
        if action is Action.NEXT_VEHICLE:
            return result_message(lambda: self._next_vehicle(player)) if player.pawn else ""
        if action in (Action.RESET, Action.RESTART):
            if self._rules.recover(player.entity):
                return ""
            if not player.drives:
                return "Only the driver can do that"
        return result_message(lambda: PLAYER_COMMANDS[action](player))

    def update(self) -> None:
        """Despawn the abandoned vehicles that are empty, and let the rules do what is due."""
        world = self.world
        self._abandoned = [each for each in self._abandoned if world.has(each, Body)]
        for vehicle in self._abandoned:
            if not any(world.has(seat.occupant, Pawn) for seat in world.parts(vehicle, Seat)):
                world.despawn(vehicle)
        self._rules.update()

    def _warm_up(self) -> None:
        """Compile now for all that may come, or the first of each kind would halt the game."""
        world = self.world
        for source in dict.fromkeys(self._sources.values()):
            entity = world.spawn(source, _FAR_BELOW)
            if not (world.has(entity, Controls) and world.has(entity, Body)):
                raise ContentError(f"`{source}` cannot be driven: a vehicle needs a `Chassis`")
            world.despawn(entity)
        spare = world.spawn("sedan", _FAR_BELOW)
        self._rules.warm_up(spare)
        world.despawn(spare)
        world.step(0)

    def _next_vehicle(self, player: Player) -> str:
        return title_of(self.world, self._rules.next_vehicle(player.entity))
