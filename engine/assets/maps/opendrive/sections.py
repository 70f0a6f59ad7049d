"""A road's lane sections, sampled into lanes, pavement and paint."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator

import numpy as np

from jounce.engine.assets.maps.opendrive.reference_line import FURTHEST, Cubics, ReferenceLine
from jounce.engine.assets.maps.xml_tree import Element
from jounce.engine.errors import ContentError, shown
from jounce.engine.geometry.lanes import paint
from jounce.engine.geometry.lanes.drafts import LaneDraft
from jounce.engine.geometry.lanes.polylines import Floats, cos_sin, divided, interpolate, norm, unit
from jounce.engine.geometry.lanes.road_map import StripDraft, StripKind

MOST_LANES = 64  # Of one section.
WIDEST = 1000.0  # m from the reference line.
SPACING = 4.0  # m between samples, at most.
_TOLERANCE = 0.002  # m between a chord and its curve.
_CLOSEST = 0.05  # m between the samples that a file's records ask for.
_KERB = 0.15  # m, over which the pavement rises to a higher lane.

DRIVEN = {"driving", "bidirectional", "entry", "exit", "onramp", "offramp", "connectingramp"}
DRIVEN |= {"sliplane", "mwyentry", "mwyexit"}
_FINISHES = dict.fromkeys(("sidewalk", "walking", "curb", "median"), StripKind.SIDEWALK)
_SPEED_UNITS = {"m/s": 1.0, "km/h": 1 / 3.6, "mph": 0.44704}


def speed_of(element: Element, name: str = "max", usual: str = "m/s") -> float:
    """The speed limit that an element gives, in m/s; infinity for none."""
    if element.word(name) in ("no limit", "undefined", ""):
        return math.inf
    if (written := element.word("unit") or usual) not in _SPEED_UNITS:
        raise ContentError(f"a speed is in m/s, km/h or mph, not {shown(written)}", element)
    return speed * _SPEED_UNITS[written] if (speed := element.number(name)) > 0 else math.inf


class Profile:
    """What all the sections of a road share: its line, its lane offset and its shape across."""

    def __init__(self, road: Element) -> None:
        self.road, self.line = road, ReferenceLine(road)
        self.offset = Cubics(road.all("lanes", "laneOffset"))
        falls = road.all("lateralProfile", "crossfall")
        self._falls = [
            Cubics([each for each in falls if each.word("side") != other])
            for other in ("right", "left")
        ]
        shapes: dict[float, list[Element]] = {}
        for each in road.all("lateralProfile", "shape"):
            shapes.setdefault(each.number("s"), []).append(each)
        self._shapes = [(s, Cubics(shapes[s], "t")) for s in sorted(shapes)]
        self.is_plane = not any([*self._falls, *(shape for _, shape in self._shapes)])
        self.breaks = np.concatenate([self.line.breaks, self.offset.starts, sorted(shapes)])
        self.limits = sorted(
            (each.number("s", 0.0), min(map(speed_of, each.all("speed")), default=math.inf))
            for each in road.all("type")
        )

    def height(self, s: Floats, t: Floats) -> Floats:
        """The surface's height over the superelevated plane. Shapes are blended along the road."""
        height = np.zeros(len(s))
        if self.is_plane:
            return height
        cos, sin = cos_sin(np.where(t > 0, self._falls[0](s), self._falls[1](s)))
        height -= abs(t) * sin / cos
        starts = np.array([start for start, _ in self._shapes])
        which = starts.searchsorted(s, "right") - 1
        for index in np.unique(which[which >= 0]):
            own, (start, shape) = which == index, self._shapes[index]
            end, following = self._shapes[min(index + 1, len(starts) - 1)]
            share = (s[own] - start) / (end - start) if end > start else 0.0
            height[own] += shape(t[own]) * (1 - share) + following(t[own]) * share
        return height


class Section:
    """One `<laneSection>`, sampled. `drafts` has its driven lanes by (id, runs along s)."""

    def __init__(self, profile: Profile, sides: list[Element], start: float, end: float) -> None:
        """`sides` are the sections that give its left, its centre and its right."""
        self.profile, self.start, self.end = profile, start, end
        self.elements: dict[int, Element] = {}
        self._origins: dict[int, float] = {}
        for section, side in zip(sides, ("left", "center", "right"), strict=True):
            for lane in section.all(side, "lane"):
                number = int(lane.number("id", most=1e6))
                if number in self.elements:
                    raise ContentError(f"the section has two lanes with the id {number}", lane)
                self.elements[number], self._origins[number] = lane, section.number("s", 0.0)
        if len(self.elements) > MOST_LANES:
            raise ContentError(f"a section has at most {MOST_LANES} lanes", sides[1])
        self.ids = sorted(self.elements.keys() - {0}, reverse=True)  # From left to right.
        self._widths = {n: self._cubics(n, "width") for n in self.ids}
        self._borders = {n: self._cubics(n, "border") for n in self.ids}
        self.s = self._samples()
        self._edges, self._across, self._up = self._surface(self.s)
        self.drafts: dict[tuple[int, bool], LaneDraft] = {}

    def _cubics(self, number: int, tag: str) -> Cubics:
        return Cubics(self.elements[number].all(tag), "sOffset", self._origins[number])

    def _records(self, number: int, tag: str) -> list[tuple[float, Element]]:
        """A lane's elements of one kind, each with the `s` at which it begins, in order."""
        found = self.elements[number].all(tag) if number in self.elements else []
        placed = [(self._origins[number] + each.number("sOffset", 0.0), each) for each in found]
        return sorted(placed, key=lambda pair: pair[0])

    def _surface(self, s: Floats) -> tuple[dict[int, Floats], Floats, Floats]:
        """Each lane's outer edge, with the centre line as 0; and the directions of t and h."""
        profile = self.profile
        # Records that begin at its very end belong to the next section.
        s = np.minimum(s, max(self.end - 1e-9, self.start))
        points, across, up = profile.line.frames(s)
        middle = profile.offset(s)
        edges = {0: points + across * middle[:, None] + up * profile.height(s, middle)[:, None]}
        for sign in (1, -1):
            t, inner = middle, edges[0]
            for number in sorted((n for n in self.ids if n * sign > 0), key=abs):
                width = self._widths[number](s)
                if self._borders[number] and not len(self._widths[number].starts):
                    width = (self._borders[number](s) + middle - t) * sign
                t = t + sign * np.maximum(width, 0.0)
                if not (abs(t) <= WIDEST).all():
                    problem = f"the lane lies more than the limit of {WIDEST:g} m from its road"
                    raise ContentError(problem, self.elements[number])
                edge = points + across * t[:, None] + up * profile.height(s, t)[:, None]
                if self.elements[number].word("level") in ("true", "1"):
                    edge[:, 2] = inner[:, 2]
                edges[number] = inner = edge
        if not all((abs(edge) <= FURTHEST).all() for edge in edges.values()):
            problem = f"the road goes further than the limit of {FURTHEST / 1000:,g} km"
            raise ContentError(problem, profile.road)
        return edges, across, up

    def _samples(self) -> Floats:
        """Values of `s` between which every edge is straight, to within the tolerance."""
        own = [
            start
            for number in self.elements
            for tag in ("width", "border", "speed", "height")
            for start, _ in self._records(number, tag)
        ]
        marks = np.concatenate([self.profile.breaks, own, [s for s, _ in self.profile.limits]])
        breaks = [self.start]
        for mark in np.unique(marks[(marks > self.start) & (marks < self.end - _CLOSEST)]).tolist():
            if mark - breaks[-1] > _CLOSEST:
                breaks.append(mark)
        s = np.array([*breaks, self.end])
        s = divided(s, np.ceil(np.diff(s) / SPACING))
        edges = np.array(list(self._surface(divided(s, np.full(len(s) - 1, 2)))[0].values()))
        sag = norm(edges[:, 1::2] - (edges[:, :-1:2] + edges[:, 2::2]) / 2).max(axis=0)
        # A chord's sag goes with the square of its length.
        counts = np.minimum(np.sqrt(sag / _TOLERANCE), np.diff(s) / (2 * _CLOSEST))
        return divided(s, np.ceil(counts))

    def _sides(self, number: int) -> tuple[Floats, Floats]:
        """A lane's left and right edges, as seen along `s`."""
        inner = self._edges[self._inner(number)]
        return (self._edges[number], inner) if number > 0 else (inner, self._edges[number])

    def _inner(self, number: int) -> int:
        return max((n for n in self.ids if 0 < n / number < 1), key=abs, default=0)

    def draft_lanes(self, signs: dict[bool, list[tuple[float, float]]]) -> None:
        """Fill `drafts`. `signs` are the road's `speed_signs`."""
        road = self.profile.road
        left_hand, junction = road.word("rule") == "lht", road.text("junction", "-1")
        for number in self.ids:
            element, (left, right) = self.elements[number], self._sides(number)
            width = norm(left - right)
            if element.word("type") not in DRIVEN or width.max() < 0.01:
                continue
            across = np.where(width[:, None] > 0.01, unit(left - right), self._across)
            usual = ((number < 0) != left_hand) != (element.word("direction") == "reversed")
            is_shared = (
                element.word("type") == "bidirectional" or element.word("direction") == "both"
            )
            for along in (usual, not usual) if is_shared else (usual,):
                way = 1 if along else -1
                self.drafts[number, along] = LaneDraft(
                    road.text("id"),
                    number,
                    ((left + right) / 2)[::way],
                    across[::way] * way,
                    width[::way],
                    self.s[::way],
                    self._limits(number, way, signs[along]),
                    junction=None if junction in ("-1", "") else junction,
                    left_hand=left_hand,
                )
        for upper, lower in itertools.pairwise(self.ids):
            self._pair(upper, lower)

    def _limits(self, number: int, way: int, signs: list[tuple[float, float]]) -> Floats:
        """The limit from each point on, as it is driven: a sign's, the lane's or the road's."""
        s = self.s[::way]
        middles = (s[:-1] + s[1:]) / 2
        limits = np.full(len(middles), math.inf)
        own = [(start, speed_of(each)) for start, each in self._records(number, "speed")]
        for records, sign in (self.profile.limits, 1), (own, 1), (sorted(signs)[::way], way):
            if records:
                starts, speeds = np.array(records).T
                index = (starts * sign).searchsorted(middles * sign, "right") - 1
                limits = np.where(index >= 0, speeds[index], limits)
        return np.append(limits, limits[-1])

    def _pair(self, upper: int, lower: int) -> None:
        """Make neighbours of two lanes side by side, of which the first has the higher id."""
        marks = self._records(0 if upper * lower < 0 else min(upper, lower, key=abs), "roadMark")
        allowed = {_crossing(mark) for _, mark in marks} or {"both"}
        may_rise, may_fall = (bool(allowed & {"both", each}) for each in ("increase", "decrease"))
        for along in (True, False):
            high, low = self.drafts.get((upper, along)), self.drafts.get((lower, along))
            if high and low and along:
                high.right, high.may_change_right = low, may_fall
                low.left, low.may_change_left = high, may_rise
            elif high and low:
                high.left, high.may_change_left = low, may_fall
                low.right, low.may_change_right = high, may_rise
            elif high and (oncoming := self.drafts.get((lower, not along))):
                high.opposite, oncoming.opposite = oncoming, high

    def pavement(self) -> Iterator[StripDraft]:
        """A strip for each run of lanes that have one finish and lie in one plane."""

        def kind(number: int) -> tuple[StripKind, int]:
            element = self.elements[number]
            is_apart = element.word("level") in ("true", "1") or self._heights(number).any()
            finish = _FINISHES.get(element.word("type"), StripKind.ASPHALT)
            if element.word("type") == "none" and self.profile.road.text("junction", "-1") == "-1":
                finish = StripKind.SIDEWALK
            return finish, number if is_apart or not self.profile.is_plane else 0

        for (finish, _), group in itertools.groupby(self.ids, kind):
            run = list(group)
            left, right = self._sides(run[0])[0], self._sides(run[-1])[1]
            width = norm(left - right)
            if width.max() < 0.01 or self.end - self.start < 1e-3:
                continue
            if (
                heights := self._heights(run[0])
            ).any():  # It stands on a sloping kerb at each side.
                kerb = self._across * np.minimum(_KERB, width / 4)[:, None]
                high = left - kerb + self._up * heights[:, [int(run[0] > 0)]]
                low = right + kerb + self._up * heights[:, [int(run[0] < 0)]]
                yield from (StripDraft(finish, left, high), StripDraft(finish, low, right))
                left, right = high, low
            yield StripDraft(finish, left, right)

    def _heights(self, number: int) -> Floats:
        """The heights of a lane's inner and outer edges. One that is driven on has none."""
        records = self._records(number, "height")
        if not records or self.elements[number].word("type") in DRIVEN:
            return np.zeros((len(self.s), 2))
        rows = [[s, *(h.number(n, 0.0, 100) for n in ("inner", "outer"))] for s, h in records]
        table = np.array([*rows, rows[-1]])
        return interpolate(self.s, table[:, 0], table[:, 1:])

    def markings(self) -> Iterator[StripDraft]:
        """The lines along the lanes' edges."""
        for number in self.elements:
            marks = self._records(number, "roadMark")
            ends = [start for start, _ in marks[1:]] + [self.end]
            for (start, mark), end in zip(marks, ends, strict=False):
                start, end = max(start, self.start), min(end, self.end)
                kinds = mark.word("type").replace("botts dots", "broken").split()
                if end - start < _CLOSEST or not {"solid", "broken"}.issuperset(kinds):
                    continue
                s = np.array([start, *self.s[(self.s > start) & (self.s < end)], end])
                line, across = (
                    interpolate(s, self.s, v) for v in (self._edges[number], self._across)
                )
                usual = paint.LINE_WIDTH * (2 if mark.word("weight") == "bold" else 1)
                width = max(mark.number("width", 0.0, 10), 0.0) or usual
                finish = (
                    StripKind.YELLOW
                    if mark.word("color") in ("yellow", "orange")
                    else StripKind.WHITE
                )
                for at, each in enumerate(kinds[:2]):  # From the inside out, or from left to right.
                    aside = (2 * at + 1 - len(kinds)) * width * (1 if number > 0 else -1)
                    dashes = _dashes(mark) if each == "broken" else None
                    yield from paint.line(line + across * aside, across, width, dashes, finish)


def _crossing(mark: Element) -> str:
    """The ways in which a line may be crossed, as `laneChange` names them."""
    is_solid = set(mark.word("type").split()) == {"solid"}
    return mark.word("laneChange") or ("none" if is_solid else "both")


def _dashes(mark: Element) -> tuple[float, float]:
    for line in mark.all("type", "line"):
        length, space = line.number("length", 0.0), line.number("space", 0.0)
        if length > 0 and space > 0 and length + space >= 1:
            return length, space
    return paint.DASHES
