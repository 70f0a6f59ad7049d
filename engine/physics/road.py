"""Roads: a strip of another surface, on the terrain or raised, and a line to follow."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import derived, param
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.ecs.system import Lookup, Phase, system
from jounce.engine.errors import ContentError
from jounce.engine.geometry import centre_line, laps, ribbons
from jounce.engine.geometry.centre_line import Route
from jounce.engine.geometry.road_points import COLUMNS, RoadPoints
from jounce.engine.physics.pavement import Pavement
from jounce.engine.physics.surface import Surface, Texture
from jounce.engine.physics.terrain import Heightfield, Plane, terrain_heights

_WIDTH, _LANE_WIDTH = 8.0, 3.5  # m
_MODEL = 2.0  # m. A road written narrower than this is a model of one 8 m wide.
_STEEPEST_JOIN = 0.3  # The gradient from a raised road's end to its start, if it is to be a lap.


class Road(Component):
    """A road that lies on the planes and heightfields under it, or is raised and carries itself."""

    requires = (Mount,)
    _structural = ("raised", "walls")

    points: RoadPoints = param(
        mirrors=True,
        doc="Its centre line: [x, y], [x, y, z] or [x, y, z, bank] points, where a positive bank "
        f"lifts the left edge; or a CSV file of {COLUMNS}.",
    )
    width: float = param(
        _WIDTH, unit="m", above=0, at_most=1000, doc="Overall.", otherwise="the CSV's"
    )
    closed: bool = param(False, doc="It is a loop.", otherwise="true if a CSV ends near its start")
    smooth: bool = param(False, doc="It curves through the points, rather than turning at them.")
    surface: Surface = param(Surface(), doc="What it is made of.")
    follow: bool = param(True, doc="Autopilots may follow it. Turn it off for a mere patch.")
    kerb_width: float = param(
        0.8,
        unit="m",
        at_least=0,
        at_most=10,
        doc="Flat kerbs in its bends, which grip as it does.",
        otherwise="0.8 m on asphalt that is followed, unless it is raised or has walls; else none",
    )
    raised: bool = param(
        False,
        doc="It carries itself, at the heights and banks of its points or of its CSV.",
        otherwise="true if its points are listed with heights",
    )
    walls: float = param(
        0.0, unit="m", at_least=0, at_most=100, doc="The height of a barrier along each edge."
    )
    lanes: int = param(
        2,
        at_least=1,
        at_most=16,
        doc="In both directions together. An odd one runs in the order of its points.",
        otherwise="2; 1 on a circuit; or one for each 3.5 m, up to 4, if it is one-way",
    )
    one_way: bool = param(False, doc="All its lanes run in the order of its points.")
    left_hand: bool = param(False, doc="Its traffic keeps to the left.")
    speed_limit: float = param(0.0, unit="m/s", at_least=0, doc="With 0, it has none.")
    priority: int = param(0, doc="At a junction, a road with a lower one gives way to it.")
    traffic_lights: bool = param(False, doc="Its junctions have lights.")
    turning_circles: bool = param(False, doc="Its dead ends have them, if it runs both ways.")
    circuit: bool = param(
        False,
        doc="It is a race track: one-way, with a finish line where it starts.",
        otherwise="true if it is closed, and gives no lanes, limit or the like. Where it meets "
        "another road, it is then a street all the same",
    )
    route: Route = derived()

    def is_raised(self) -> bool:
        """`raised`, which can be asked before set-up."""
        return self.raised if self.given("raised") else self.points.lists_heights()

    def is_street(self) -> bool:
        """Whether it gives any of the fields for traffic."""
        names = "lanes", "one_way", "left_hand", "speed_limit", "priority", "traffic_lights"
        return any(map(self.given, (*names, "turning_circles")))

    def _needs(self) -> tuple[type[Component], ...]:
        return (Pavement,) if self.walls or self.is_raised() else ()

    def edges(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The left and right edges as laid, without kerbs: each an array of (x, y) in the world.

        The two have a point for every 2 m or less. A closed road's end where they begin.
        """
        return self.route.edges()

    def nominal_route(self, mount: Mount) -> Route:
        """A route that identifies the road, given its own `Mount`. Race records are keyed by it.

        It runs through every point, in segments of full size, however `route` is trimmed or cut.
        """
        if self.is_raised():
            return self.route
        kerb = self.kerb_width if self.given("kerb_width") else _usual_kerb(self, mount.scale)
        return centre_line.through(_placed(self, mount), self.closed, self.smooth, kerb)


@system(Phase.SETUP)
def lay_road(road: Road, mount: Mount) -> None:
    """Build a road's route in the world from its points.

    Where they are not given, it derives whether it is a loop, its width, its kerbs and its lanes.
    """
    road.suggest(raised=road.is_raised())
    table = _checked_heights(road) if road.raised else road.points.table()
    axes, has_widths = 3 if road.raised else 2, table[0, -2] > 0
    lap = laps.lap_of_line(table[:, :2]) if has_widths or road.points.from_file else 0
    if lap and road.raised:  # A spiral ramp ends over its start.
        rise = abs(table[lap - 1, 2] - table[0, 2])
        lap *= rise <= _STEEPEST_JOIN * math.dist(table[lap - 1, :2], table[0, :2]) + mount.scale
    road.suggest(closed=lap > 0)
    table = table[:lap] if road.closed and lap else table
    gap = math.dist(table[0, :axes], table[-1, :axes])
    if centre_line.length_of(table) + gap * road.closed > centre_line.LONGEST:
        problem = f"the road is longer than the limit of {centre_line.LONGEST / 1000:g} km"
        raise ContentError(problem, road, "points")
    if road.closed and len(table) - (gap < 1e-6) < 3:
        raise ContentError("a closed road needs 3 different points or more", road, "points")
    if road.given("width") or not has_widths:
        road.suggest(width=_WIDTH * mount.scale)
    table = (_placed_in_space if road.raised else _placed)(road, mount)[: len(table)]
    scale = proportion(table[:, -2:].sum(axis=1).max(), mount)
    road.suggest(kerb_width=_usual_kerb(road, scale))
    road.suggest(circuit=road.closed and not road.is_street())
    fitting = int(table[:, -2:].sum(axis=1).min() / (_LANE_WIDTH * scale))
    road.suggest(lanes=1 if road.circuit else min(max(fitting, 1), 4) if road.one_way else 2)
    through = centre_line.raised_through if road.raised else centre_line.through
    try:
        road.route = through(table, road.closed, road.smooth, road.kerb_width, scale)
    except ContentError as error:
        raise ContentError(error.problem, road, "points") from None


@system(Phase.SETUP)
def pave_road(
    pavement: Pavement, road: Road, planes: Lookup[Plane], fields: Lookup[Heightfield]
) -> None:
    """Build the solid parts of a road: its surface if it is raised, and its walls.

    Walls stand outside any kerbs: square to a raised road, or else upright on the terrain.
    """
    pavement.surface, kerb, height = road.surface, road.kerb_width, road.walls
    if road.raised:
        centers, across, left, right, _ = road.route.ribbon()
        ribbon = ribbons.Ribbon(centers, across, left + kerb, right + kerb, (height, height))
        pavement.paving = ribbons.pave([ribbon])
    elif height:
        walls = []
        for line in road.route.verges(kerb):
            feet = np.column_stack([line, terrain_heights(line, planes, fields)])
            walls.append(ribbons.wall(feet, np.tile((0, 0, height), (len(feet), 1))))
        pavement.paving = ribbons.pave([], walls=np.vstack(walls))
    else:
        pavement.paving = ribbons.Paving()


def proportion(widest: float, mount: Mount) -> float:
    """The size of a road against a full-size one, whether it is scaled or written as a model."""
    written = widest / mount.scale
    return mount.scale * (written / 8 if written < _MODEL else 1.0)


def _placed(road: Road, mount: Mount) -> NDArray[np.float64]:
    """A road's points in the world, each with its widths to the right and to the left."""
    table = road.points.table().copy()
    if road.given("width") or table[0, 2] == 0:
        table[:, 2:] = road.width / 2
    axes = np.array([mount.attitude.forward()[:2], mount.attitude.left()[:2]])
    table[:, :2] = table[:, :2] @ axes + mount.offset[:2]
    return table


def _placed_in_space(road: Road, mount: Mount) -> NDArray[np.float64]:
    """The same for a raised road, with z and the bank before the widths."""
    table, turn = road.points.raised_table(), mount.attitude
    if road.given("width") or table[0, 4] == 0:
        table[:, 4:] = road.width / 2
    x, y, z = table[:, :3].T[..., None]
    table[:, :3] = x * turn.forward() + y * turn.left() + z * turn.up() + mount.offset
    return table


def _checked_heights(road: Road) -> NDArray[np.float64]:
    if road.points.from_file and not len(road.points.in_space):
        problem = "the file has no heights; head a column `z`, `elevation` or `altitude`"
        raise ContentError(problem, road, "raised")
    table = road.points.raised_table()
    if (leaps := abs(np.diff(table[:, 3], prepend=0.0)) > math.pi + 1e-3).any():
        problem = f"a bank of {table[leaps.argmax(), 3]:g} rad rolls it by over half a turn at once"
        raise ContentError(f"{problem}; give degrees their unit, as in `20 deg`", road, "points")
    return table


def _usual_kerb(road: Road, scale: float) -> float:
    """The width of a road's kerbs where none is given."""
    is_open = not (road.walls or road.is_raised())
    return 0.8 * scale * (is_open and road.follow and road.surface.texture is Texture.ASPHALT)
