"""Checks the shapes and the textures that are only drawn."""

from jounce.components import Collider, Heightfield, Mount, Plane, Road, TextureMap, Visual
from jounce.engine.assets.blueprints.scale import scaled
from jounce.engine.ecs.system import Phase, system
from jounce.engine.errors import ContentError

_SIZES = [Visual.fields[name] for name in ("box", "sphere", "cylinder", "rod", "radius")]


@system(Phase.SETUP)
def check_visual(visual: Visual, mount: Mount | None = None) -> None:
    """Scale a `Visual`'s default sizes, and refuse a cylinder, a rod or a hull with no size."""
    if mount is not None:
        visual.suggest(**{each.name: scaled(each.default, each, mount.scale) for each in _SIZES})
    sizes = tuple(visual.cylinder)
    if len(sizes) not in (2, 3) or not sizes[1] or not max(sizes[::2]):
        problem = "a cylinder is [radius, length], or [radius, length, radius at the top]"
        raise ContentError(f"{problem}, and cannot be flat", visual, "cylinder")
    if not visual.rod.length():
        raise ContentError("a `rod` cannot end where it starts", visual, "rod")
    if visual.given("hull") and not len(visual.hull.faces):
        raise ContentError("a hull needs at least four points", visual, "hull")


@system(Phase.SETUP)
def check_texture_map(
    texture: TextureMap,
    collider: Collider | None = None,
    road: Road | None = None,
    plane: Plane | None = None,
    field: Heightfield | None = None,
) -> None:
    """Refuse a `TextureMap` that has nothing to lie on, or whose size is not one or two lengths."""
    if collider is None and road is None and plane is None and field is None:
        problem = (
            "a `TextureMap` needs a `Collider`, a `Road`, a `Plane` or a `Heightfield` beside it"
        )
        raise ContentError(problem, texture)
    if texture.given("size") and len(texture.size) not in (1, 2):
        raise ContentError("the `size` of a `TextureMap` is [width, height]", texture, "size")
