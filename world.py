"""The engine's world, with the stock components and systems plugged in."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from jounce import components
from jounce.engine import world
from jounce.engine.loading.loader import Source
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


def _stock(world: World) -> None:
    authored = (name for name in components.__all__ if name not in ("Demand", "Dice", "Mount"))
    world.register(*(getattr(components, name) for name in authored))
    for system in PIPELINE:
        world.add_system(system)
