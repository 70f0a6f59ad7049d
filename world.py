"""The engine's world, with the stock components and systems plugged in."""

from __future__ import annotations

import weakref
from collections.abc import Callable, Iterable

from jounce import boarding, components, towing
from jounce.components import Grenade, Health, Launcher
from jounce.components.combat import Blast, Fired, Respawned
from jounce.engine import world
from jounce.engine.loading.loader import Source
from jounce.engine.math import UP
from jounce.systems.pipeline import PIPELINE


class World(world.World):
    """A simulation of vehicles. `level` is a stock name, a path or a dict; without it, it is empty.

    It takes `rate` steps a second. With `sleep`, bodies at rest are skipped. Each plugin is called
    with the world before the level loads. `with world:` points esper's own calls at it.
    """

    def __init__(
        self,
        level: Source | None = None,
        *,
        rate: float = 120,
        seed: int = 0,
        sleep: bool = True,
        plugins: Iterable[Callable[[World], object]] = (),
    ) -> None:
        super().__init__(level, rate=rate, seed=seed, sleep=sleep, plugins=[_stock, *plugins])

    def board(self, pawn: int, vehicle: int, seat: str | None = None) -> int:
        """Seat a pawn, or move it: to the nearest free seat, or to one by its name or role.

        Returns the seat's entity. Raises `Refused` if the vehicle is full, far away or a wreck.
        """
        return boarding.board(self, pawn, vehicle, seat)

    def leave(self, pawn: int) -> None:
        """Get a pawn out: at its seat's exit or, if that is blocked, at a free spot nearby."""
        boarding.leave(self, pawn)

    def couple(self, truck: int, trailer: int) -> None:
        """Join the nearest free hitches of two vehicles. Raises `Refused` if they are far apart."""
        towing.couple(self, truck, trailer)

    def uncouple(self, trailer: int) -> None:
        """Release a trailer. It comes to rest on its stand, with its brakes on."""
        towing.uncouple(self, trailer)

    def _lob(self, shot: Fired) -> None:
        if not self.has(shot.launcher, Launcher):
            return
        launcher = self.get(shot.launcher, Launcher)
        grenade = self.get(self.spawn("grenade", shot.point, velocity=shot.velocity), Grenade)
        grenade.radius, grenade.impulse = launcher.radius, launcher.impulse
        grenade.damage, grenade.fuse, grenade.owner = launcher.damage, launcher.fuse, shot.vehicle

    def _respawn(self, event: Respawned) -> None:
        if self.has(event.vehicle, Health):
            health = self.get(event.vehicle, Health)
            roofed = self.cast(health.home, health.home + UP * 1000).entity
            self.place(
                event.vehicle, health.home if roofed else health.home[:2], health.home_heading
            )


def _stock(world: World) -> None:
    authored = (name for name in components.__all__ if name not in ("Demand", "Dice", "Mount"))
    world.register(*(getattr(components, name) for name in authored))
    for system in PIPELINE:
        world.add_system(system)
    # Compiled systems cannot make, move or delete entities; they ask for it by events.
    weak = weakref.proxy(world)
    world.on(Fired, lambda shot: weak._lob(shot))
    world.on(Blast, lambda blast: weak.despawn(blast.grenade))
    world.on(Respawned, lambda event: weak._respawn(event))
