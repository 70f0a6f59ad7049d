"""The stock components, which are data only, and the enums that their fields hold.

Each one that a module in this package defines is exported, and so are the engine's own. Type
checkers read `__init__.pyi` instead, which `python docs/generate.py` writes.
"""

import importlib
import pkgutil
from collections.abc import Iterator
from enum import IntEnum

from jounce.engine.ecs.dice import Dice
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.physics.body import Body
from jounce.engine.physics.collider import Collider
from jounce.engine.physics.joints.joint import Joint
from jounce.engine.physics.pavement import Pavement
from jounce.engine.physics.road import Road
from jounce.engine.physics.road_layout import RoadJunctions
from jounce.engine.physics.terrain import Heightfield, Plane
from jounce.engine.runtime import field_readers as _field_readers  # noqa: F401


def _defined_here() -> Iterator[type]:
    for module in pkgutil.walk_packages(__path__, f"{__name__}."):
        for name, each in vars(importlib.import_module(module.name)).items():
            is_own = isinstance(each, type) and each.__module__ == module.name
            if is_own and issubclass(each, Component | IntEnum) and not name.startswith("_"):
                yield each


_KINDS = [Body, Collider, Dice, Heightfield, Joint, Mount, Pavement, Plane, Road]
_KINDS += [RoadJunctions, *_defined_here()]
globals().update({kind.__name__: kind for kind in _KINDS})
__all__ = sorted(kind.__name__ for kind in _KINDS)
