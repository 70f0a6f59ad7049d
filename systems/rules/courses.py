"""Sets up courses: the order of their checkpoints, where each faces, and how far along it is."""

import itertools
from collections.abc import Sequence

from jounce.components import Checkpoint, CheckpointShape, Course, Mount, Road
from jounce.components.rules.course import lap_length
from jounce.engine.ecs.records.field_types import NOBODY
from jounce.engine.ecs.system import Children, Parent, Phase, system
from jounce.engine.errors import ContentError
from jounce.engine.geometry.centre_line import Route
from jounce.engine.math import UP, ZERO, Vec3, clamp


@system(Phase.SETUP)
def check_checkpoint(checkpoint: Checkpoint, course: Parent[Course] | None) -> None:
    """Refuse a checkpoint that is on no course."""
    if course is None:
        raise ContentError("a `Checkpoint` must be below an entity with a `Course`", checkpoint)


@system(Phase.SETUP)
def lay_course(
    course: Course, parts: Children[tuple[Checkpoint, Mount]], road: Road | None = None
) -> None:
    """Link a course's checkpoints in file order, and derive its length and its laps.

    An aligned checkpoint faces along the road, or else halfway between its two legs.
    """
    course.suggest(closed=road.closed if road else course.given("laps") and course.laps > 1)
    course.suggest(laps=3 if course.closed else 1)
    if road and course.closed != road.closed:
        raise ContentError("a course is closed if its road is; say so there", course, "closed")
    if course.laps > 1 and not course.closed:
        raise ContentError("only a closed course can have more than one lap", course, "laps")
    if not road and len(parts) < 1 + course.closed:
        wanted = "two children" if course.closed else "a child"
        raise ContentError(f"this course needs {wanted} with a `Checkpoint`, or a `Road`", course)

    checkpoints = [checkpoint for checkpoint, _ in parts]
    course.first = checkpoints[0].entity if checkpoints else NOBODY
    following = [*(each.entity for each in checkpoints[1:]), course.first * course.closed]
    for index, (checkpoint, mount) in enumerate(parts):
        checkpoint.course, checkpoint.index = course.entity, index
        checkpoint.center, checkpoint.next = mount.offset, following[index]  # type: ignore[assignment]
    if road:
        course.length, ways = lap_length(road.route), _along_road(checkpoints, road.route)
    else:
        course.length, ways = _along_legs(checkpoints, course.closed)
    for (checkpoint, mount), way in zip(parts, ways, strict=True):
        checkpoint.suggest(aligned=mount.rotation == ZERO)
        forward = way if checkpoint.aligned and way != ZERO else mount.attitude.forward()
        is_ring = checkpoint.shape == CheckpointShape.RING
        checkpoint.facing = (forward if is_ring else forward.across(UP)).unit()


def _along_road(checkpoints: Sequence[Checkpoint], route: Route) -> list[Vec3]:
    """Give each checkpoint its distance along a road. Returns the road's direction at each."""
    ways, before = [], -1.0
    for checkpoint in checkpoints:
        here = route.segments[route.nearest(checkpoint.center)]
        into = clamp((checkpoint.center - here.start).dot(here.direction), 0.0, here.length)
        along = here.distance + into
        is_on_line = before < 0.0 and route.closed and along > route.length - 1e-6
        checkpoint.distance = 0.0 if is_on_line else min(along, lap_length(route))
        if checkpoint.distance <= before:
            problem = "this checkpoint is no further along the road than the one before it"
            raise ContentError(problem, checkpoint)
        before = checkpoint.distance
        ways.append(here.direction)
    return ways


def _along_legs(checkpoints: Sequence[Checkpoint], closed: bool) -> tuple[float, list[Vec3]]:
    """Give each checkpoint its distance by straight legs. Returns their sum, and the directions."""
    length, legs = 0.0, []
    checkpoints[0].distance = 0.0
    for start, end in itertools.pairwise([*checkpoints, *checkpoints[:closed]]):
        leg = -end.offset(start.center)
        if leg.length() < 1e-6:
            raise ContentError("this checkpoint is in the same place as the one before it", end)
        length += leg.length()
        legs.append(leg.unit())
        if end.index:
            end.distance = length
    arriving, leaving = ([legs[-1], *legs[:-1]], legs) if closed else ([ZERO, *legs], [*legs, ZERO])
    # Where the course doubles back, the two legs cancel, and it faces the way that racers come.
    ways = [a + b if (a + b).length() > 0.5 else a for a, b in zip(arriving, leaving, strict=True)]
    return length, ways
