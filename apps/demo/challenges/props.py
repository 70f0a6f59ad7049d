"""What challenges put in a world to be seen: bays, flags, and the pads and signs of free roam."""

import math
from collections.abc import Sequence
from typing import Any

from jounce import Vec3, World
from jounce.components import Water

AMBER = "#ffb020"
HIGHEST = 1000.0  # m

Prop = dict[str, Any]


def floor_at(world: World, point: Sequence[float]) -> Vec3:
    """The highest scenery or water at a point's x and y."""
    x, y = float(point[0]), float(point[1])
    ground = world.cast(Vec3(x, y, HIGHEST), Vec3(x, y, -HIGHEST)).point.z
    return Vec3(x, y, max([ground, *(each.center.z for each in world.all(Water))]))


def lay(world: World, prop: Prop, centre: Vec3, heading: float) -> int:
    """Spawn a prop at a point of the floor, tilted to the slope there. Returns its entity."""
    normal = world.cast(centre + Vec3(0.0, 0.0, 1.0), centre - Vec3(0.0, 0.0, 1.0)).normal
    cos, sin = math.cos(heading), math.sin(heading)
    ahead, left = normal.x * cos + normal.y * sin, normal.y * cos - normal.x * sin
    tilt = [-math.asin(left), math.atan2(ahead, normal.z), 0.0]
    return world.spawn(prop | {"rotation": tilt}, centre, heading)


def bay(length: float, width: float) -> Prop:
    """A painted rectangle, with a post at each corner if there is room to miss them."""
    line = min(0.3, width / 14)
    parts = [_shape((0, y, 0.04), box=[length, line, 0.05]) for y in (width / 2, -width / 2)]
    parts += [_shape((x, 0, 0.04), box=[line, width, 0.05]) for x in (length / 2, -length / 2)]
    corners = [(x * length / 2, y * width / 2, 2.5 * line) for x in (1, -1) for y in (1, -1)]
    parts += [_shape(corner, cylinder=[line / 2, 5 * line]) for corner in corners]
    return _group([*parts, _glow(1.5 * width)])


def flag(height: float) -> Prop:
    """A pennant on a pole, which its `Tint` can hide."""
    corners = [(0, 0, 1.2), (0, 0, 0.75), (0.65, 0, 0.97), (0, 0.02, 0.97), (0, -0.02, 0.97)]
    pennant = _shape((0, 0, 0), hull=[[height * each for each in at] for at in corners])
    pole = _shape((0, 0, -0.5), "white", rod=[0, 0, 1.2 * height + 0.5], radius=height / 45)
    return _group([pennant, pole, _glow(2 * height)], "Tint")


def pad(radius: float) -> Prop:
    """A ring of studs to stop in. Half of each is buried, so that it suits a gentle slope."""
    turns = (math.tau * (number + 0.5) / 12 for number in range(12))
    studs = [(radius * math.cos(turn), radius * math.sin(turn), 0.0) for turn in turns]
    return _group([*(_shape(at, cylinder=[0.35, 0.9, 0.2]) for at in studs), _glow(2 * radius)])


def sign(text: str) -> Prop:
    """A board in the colour of the pads."""
    board = {"text": text, "color": "#141a26", "background": AMBER, "two_sided": True}
    return {"components": [{"jounce:Sign": board}]}


def _shape(at: Sequence[float], color: str = AMBER, **shape: Any) -> Prop:
    return {"position": list(at), "components": [{"jounce:Visual": shape | {"color": color}}]}


def _glow(reach: float) -> Prop:
    lamp = {"color": AMBER, "reach": reach, "radius": 0, "strength": 3, "after_dark": True}
    return {"position": [0, 0, reach / 4], "components": [{"jounce:Lamp": lamp}]}


def _group(parts: list[Prop], *components: str) -> Prop:
    children = {f"part_{number}": part for number, part in enumerate(parts)}
    return {"components": [f"jounce:{name}" for name in components], "children": children}
