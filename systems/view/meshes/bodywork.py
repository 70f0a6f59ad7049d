"""Built-in vehicle bodies, generated from the chassis box and the places of the wheels."""

from collections.abc import Sequence

from jounce.engine.render.meshes.mesh import Mesh, merge
from jounce.systems.view.meshes import body_parts as parts
from jounce.systems.view.meshes.body_hull import BodyHull
from jounce.systems.view.meshes.body_styles import (
    PROFILES,
    BodyShape,
    Size,
    WheelPlacement,
    guess_style,
)
from jounce.systems.view.meshes.single_seater import single_seater


def body_mesh(
    size: Size, wheels: Sequence[WheelPlacement] = (), style: BodyShape | None = None
) -> Mesh:
    """A body that fills a box centred on the origin, nose toward +X, with arches for its wheels.

    Panels take the instance's colour, headlamps its `lamp`, tail lamps its `signal`, and
    reversing lamps its `beacon`.
    """
    if min(size) <= 0:
        raise ValueError(f"A body needs a positive length, width and height, not {size}.")
    style = style or guess_style(size, wheels)
    hull = BodyHull(size, PROFILES[style], wheels)
    match style:
        case BodyShape.BUGGY:
            return _buggy(hull)
        case BodyShape.FORMULA:
            return single_seater(hull)
        case BodyShape.LORRY:
            return _lorry(hull)
        case BodyShape.TRAILER:
            return _trailer(hull)
        case BodyShape.FASTBACK:
            ends = parts.closed_nose(hull), parts.tail(hull)
            return merge([hull.mesh(), parts.cabin(hull, glass_roof=True), *ends])
        case BodyShape.DESERT_TRUCK:
            return merge([_car(hull), parts.desert_kit(hull)])
        case BodyShape.SUPERCAR:
            return merge([_car(hull), parts.rear_wing(hull)])
    return _car(hull)


def _car(hull: BodyHull) -> Mesh:
    return merge([hull.mesh(), parts.cabin(hull), parts.nose(hull), parts.tail(hull)])


def _buggy(hull: BodyHull) -> Mesh:
    """A buggy, whose tub is narrow enough to leave the wheels in the open."""
    length, width, height = hull.size
    gaps = [2 * abs(wheel.hub[1]) - 1.3 * wheel.width for wheel in hull.wheels if wheel.hub[1]]
    tub = BodyHull((length, max(min([width, *gaps]), width / 2), height), hull.profile, hull.wheels)
    return merge([tub.mesh(), parts.roll_cage(tub), parts.nose(tub), parts.tail(tub)])


def _lorry(hull: BodyHull) -> Mesh:
    """A lorry, whose cab is a short hull of its own at the front of the box."""
    length, width, height = hull.size
    cab_length = min(0.95 * width, 0.45 * length)
    ahead = (length - cab_length) / 2
    wheels = [
        wheel._replace(hub=(wheel.hub[0] - ahead, wheel.hub[1], wheel.hub[2]))
        for wheel in hull.wheels
    ]
    cab = BodyHull((cab_length, width, height), hull.profile, wheels)
    front = merge([cab.mesh(tail_lamps=False), parts.cabin(cab), parts.nose(cab)])
    bed = parts.flat_bed(hull, front=1 - cab_length / length)
    return merge([front.moved((ahead, 0, 0)), bed, *parts.axles(hull)])


def _trailer(hull: BodyHull) -> Mesh:
    deck = parts.planks(hull, (0.025, 0.975), (0.98, 1.03))
    return merge([hull.mesh(headlamps=False), deck, parts.tail(hull)])
