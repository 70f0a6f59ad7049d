"""The way of a track's belt: under its wheels from front to rear, and back over its idlers."""

import math
from collections.abc import Sequence

from jounce.components import Body, Idler, Mount, Tire, Track, Wheel
from jounce.components.wheels.track import InTrack
from jounce.engine.ecs.system import Parent, Phase, system
from jounce.engine.elementary import atan2
from jounce.engine.errors import ContentError, MissingPart
from jounce.engine.geometry.pulleys import Pulley, outward_normal
from jounce.engine.math import LEFT, UP, Vec3

MOST_PULLEYS = 30  # `Track.contact_mask` has two bits for each.


@system(Phase.SETUP)
def mount_idler(
    idler: Idler, mount: Mount, track: Parent[Track] | None, body: Parent[Body] | None
) -> None:
    """Locate an idler's hub from its body's centre of mass, and extend that body's bounds by it."""
    if track is None or body is None:
        raise MissingPart("an `Idler` guides a belt; give its parent a `Track`", idler)
    idler.hub = mount.offset - body.center_of_mass
    body.enclose(idler.hub, Vec3(1.2, 0.0, 1.2) * idler.radius)


@system(Phase.SETUP)
def fit_track(
    track: Track,
    mount: Mount,
    corners: InTrack[tuple[Wheel, Tire, Mount]],
    idlers: InTrack[tuple[Idler, Mount]] = (),
) -> None:
    """Lay a track's belt round its wheels and idlers, and derive its figures from their tires.

    It passes under each wheel. From the last back to the first, it is their convex hull.
    """
    track.loop = ()
    wheels, tires = [each[0] for each in corners], [each[1] for each in corners]
    if not wheels or len(wheels) + len(idlers) < 2:
        advice = "put it on an entity whose children are the wheels of one side"
        raise MissingPart(f"a `Track` needs two wheels, or one and an `Idler`; {advice}", track)
    mounts = [*(each[2] for each in corners), *(each[1] for each in idlers)]
    if any(each.body != mount.body for each in mounts):
        raise ContentError("a `Track` and all of its wheels must be on one body", track)
    pulleys = {index: Pulley(each.hub, each.radius) for index, each in enumerate(wheels)}
    pulleys |= {-1 - index: Pulley(each.hub, each.radius) for index, (each, _) in enumerate(idlers)}
    track.suggest(width=max(each.width for each in wheels))
    ys = [each.hub.y for each in pulleys.values()]
    if max(ys) - min(ys) > max(track.width, *(each.radius for each in wheels)):
        advice = "give each side its own, with `mirror: true` on its entity and not on its wheels"
        raise ContentError(f"the wheels of a `Track` must be in line; {advice}", track)
    if len(pulleys) > MOST_PULLEYS:
        raise ContentError(f"a `Track` has at most {MOST_PULLEYS} wheels and idlers", track)
    lower = sorted(range(len(wheels)), key=lambda index: -wheels[index].hub.x)
    track.loop = (*lower, *_upper_run(pulleys, lower))[:MOST_PULLEYS]

    count = len(tires)
    track.suggest(
        mass=math.fsum(each.mass for each in wheels),
        stiffness=2 * math.fsum(each.stiffness for each in tires) / count,
    )
    track.damping = track.stiffness * math.fsum(t.damping / t.stiffness for t in tires) / count
    track.grip = math.fsum(each.grip * each.sliding_grip for each in tires) / count
    track.side_grip = math.fsum(each.side_grip * each.sliding_grip for each in tires) / count


def _upper_run(pulleys: dict[int, Pulley], lower: Sequence[int]) -> list[int]:
    """The pulleys that the belt meets from the last wheel to the first, by gift wrapping."""
    run: list[int] = []
    at = lower[-1]
    normal = outward_normal(pulleys[lower[-2]], pulleys[at]) if len(lower) > 1 else -UP
    while True:
        here, spans = pulleys[at], []
        for index, other in pulleys.items():
            apart = (other.hub - here.hub).across(LEFT).length()
            if index not in run and apart > abs(other.radius - here.radius):
                new = outward_normal(here, other)
                bend = (atan2(normal.cross(new).y, normal.dot(new)) + 1e-6) % math.tau
                spans.append((round(bend, 5), -apart, index, new))  # Of those in line, the last.
        if not spans:
            return run
        _, _, at, normal = min(spans)
        if at == lower[0]:
            return run
        run.append(at)
