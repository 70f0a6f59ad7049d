"""Traffic lights, signs and priorities, by their numbers in the German catalogue or the MUTCD."""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from jounce.engine.assets.maps.opendrive.sections import Section, speed_of
from jounce.engine.assets.maps.xml_tree import Element
from jounce.engine.geometry.lanes import paint
from jounce.engine.geometry.lanes.drafts import LaneDraft, SignalDraft
from jounce.engine.geometry.lanes.network import SignalKind
from jounce.engine.geometry.lanes.polylines import distances, interpolate
from jounce.engine.geometry.lanes.road_map import StripDraft

_SIGNS = {"206": SignalKind.STOP, "r1-1": SignalKind.STOP}
_SIGNS |= {"205": SignalKind.GIVE_WAY, "r1-2": SignalKind.GIVE_WAY}
_LIMITS = {"274": "km/h", "r2-1": "mph"}  # With their usual units.
_LIMIT_ENDS = {"278", "282"}
_PRIORITY = {"301", "306"}
_NOT_FOR_VEHICLES = {"1000002", "1000007", "1000013"}  # Lights for walkers and cyclists.


def kind_of(signal: Element) -> SignalKind | None:
    """What a `<signal>` is, if it makes vehicles stop or give way."""
    code = signal.word("type").replace(".", "")
    is_light = signal.word("dynamic") in ("yes", "true") or code == "1000001"
    if is_light and code not in _NOT_FOR_VEHICLES and code not in _LIMITS:
        return SignalKind.LIGHT
    return _SIGNS.get(code)


def is_used(signal: Element) -> bool:
    """Whether a `<signal>` has any effect."""
    return kind_of(signal) is not None or signal.word("type") in {
        *_LIMITS,
        *_LIMIT_ENDS,
        *_PRIORITY,
    }


def speed_signs(road: Element) -> dict[bool, list[tuple[float, float]]]:
    """The (s, limit) of a road's speed signs, by whether they are for traffic that runs along s."""
    signs: dict[bool, list[tuple[float, float]]] = {True: [], False: []}
    for signal in road.all("signals", "signal"):
        code = signal.word("type")
        if code in _LIMIT_ENDS or (code in _LIMITS and signal.number("value", 0.0) > 0):
            limit = speed_of(signal, "value", _LIMITS[code]) if code in _LIMITS else math.inf
            for along in _directions(signal):
                signs[along].append((signal.number("s"), limit))
    return signs


def place(root: Element, roads: Mapping[str, list[Section]], lanes: Sequence[LaneDraft]) -> None:
    """Give lanes their stop lines and priorities, once they are linked."""
    known = {each.text("id", ""): each for each in root.all("road", "signals", "signal")}
    groups = {
        control.text("signalId", ""): controller.text("id", "")
        for controller in root.all("controller")
        for control in controller.all("control")
    }
    before: dict[LaneDraft, list[LaneDraft]] = {}
    for lane in lanes:
        for each in lane.successors:
            before.setdefault(each, []).append(lane)
    for sections in roads.values():
        road = sections[0].profile.road
        for use in road.all("signals", "signal") + road.all("signals", "signalReference"):
            signal = use if use.tag == "signal" else known.get(use.text("id"))
            if signal is None or not is_used(signal):
                continue
            for lane, left in _governed(use, sections):
                kind, group = kind_of(signal), groups.get(signal.text("id", ""))
                for each in [lane] if lane.junction is None else before.get(lane, []):
                    draft = (
                        None if kind is None else SignalDraft(kind, left * (each is lane), group)
                    )
                    _govern(each, draft, signal.word("type") in _PRIORITY)
    for lane in lanes:
        if lane.junction is not None:
            lane.priority = max((each.priority for each in before.get(lane, [])), default=0)
    for rule in root.all("junction", "priority"):
        for name, change in ("high", 1), ("low", -1):
            for section in roads.get(rule.text(name, ""), []):
                for lane in section.drafts.values():
                    lane.priority += change


def stop_lines(lanes: Sequence[LaneDraft]) -> Iterator[StripDraft]:
    """The paint at each signal."""
    for lane in lanes:
        if signal := lane.signal:
            width, dashed = float(np.max(lane.width)), signal.kind is SignalKind.GIVE_WAY
            yield from paint.stop_line(lane.line, lane.across, width, signal.before, dashed)


def _govern(lane: LaneDraft, signal: SignalDraft | None, has_priority: bool) -> None:
    """Give a lane a signal. A light wins over a sign, and then the one that is further on."""
    old = lane.signal
    if signal and (old is None or (signal.kind, signal.before) < (old.kind, old.before)):
        lane.signal = signal
    if has_priority or (signal and signal.kind is not SignalKind.LIGHT):
        lane.priority = 1 if has_priority else -1


def _directions(signal: Element) -> tuple[bool, ...]:
    return {"+": (True,), "-": (False,)}.get(signal.word("orientation"), (True, False))


def _governed(signal: Element, sections: list[Section]) -> Iterator[tuple[LaneDraft, float]]:
    """The lanes that a signal is for, each with the distance that is left of it there."""
    s = signal.number("s")
    ranges = [sorted(v.number(n) for n in ("fromLane", "toLane")) for v in signal.all("validity")]
    ranges = [each for each in ranges if any(each)]  # Some tools write 0 to 0 for all lanes.
    for along in _directions(signal):
        passed = [each for each in sections if each.start < s or (each.start == s and not along)]
        for (number, way), lane in (passed or sections[:1])[-1].drafts.items():
            if way == along and (not ranges or any(a <= number <= b for a, b in ranges)):
                sign, gone = 1 if along else -1, distances(lane.line)
                yield lane, float(gone[-1] - interpolate(s * sign, lane.s * sign, gone))
