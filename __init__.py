"""jounce: an entity-component-system vehicle game framework.

Components are in `jounce.components`, systems in `jounce.systems` and events in `jounce.events`.
`jounce.testing` is for unit tests of systems.
"""

from typing import TYPE_CHECKING, Any

from jounce import events as events
from jounce import testing as testing  # It derives what loose components are not given.
from jounce.apps.common.clock import StepClock
from jounce.apps.common.racing.race import Race
from jounce.apps.common.racing.scoreboard import Scoreboard, clock_text
from jounce.apps.common.racing.trail import Trail
from jounce.components.fluids import Fluids
from jounce.components.lanes import Lanes
from jounce.engine.assets.blueprints.parts import part
from jounce.engine.assets.files import stock
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.curve import Curve
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.records.fields import derived, output, param, scratch, state
from jounce.engine.ecs.records.record import Event, Service
from jounce.engine.ecs.system import Children, Emit, Events, Lookup, Parent, Phase, Root, system
from jounce.engine.errors import ContentError, Refused
from jounce.engine.math import Quat, Vec3
from jounce.engine.physics.body import OnBody
from jounce.engine.physics.ground import Ground
from jounce.engine.physics.solver.rows import Row, Solver
from jounce.engine.render.camera import Camera
from jounce.systems.pipeline import SystemSet
from jounce.systems.wheels.tire_bench import tire_forces
from jounce.world import World

if TYPE_CHECKING:
    from jounce.apps.common.picture import Picture
    from jounce.apps.common.players.local_player import LocalPlayer
    from jounce.apps.common.window.window import Window

__version__ = "0.1.0"

__all__ = [
    "Camera",
    "Children",
    "Component",
    "ContentError",
    "Curve",
    "Emit",
    "Entity",
    "Event",
    "Events",
    "Fluids",
    "Ground",
    "Lanes",
    "LocalPlayer",
    "Lookup",
    "OnBody",
    "Parent",
    "Phase",
    "Picture",
    "Quat",
    "Race",
    "Refused",
    "Root",
    "Row",
    "Scoreboard",
    "Service",
    "Solver",
    "StepClock",
    "SystemSet",
    "Trail",
    "Vec3",
    "Window",
    "World",
    "clock_text",
    "derived",
    "output",
    "param",
    "part",
    "scratch",
    "state",
    "stock",
    "system",
    "tire_forces",
]


def __getattr__(name: str) -> Any:
    """Import what needs a window on first use, so that a headless program needs no OpenGL."""
    if name == "Window":
        from jounce.apps.common.window.window import Window

        return Window
    if name == "LocalPlayer":
        from jounce.apps.common.players.local_player import LocalPlayer

        return LocalPlayer
    if name == "Picture":
        from jounce.apps.common.picture import Picture

        return Picture
    raise AttributeError(f"module 'jounce' has no attribute {name!r}")
