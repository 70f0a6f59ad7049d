"""Checks the shapes that are only drawn."""

from jounce.components import Visual
from jounce.engine.ecs.system import Phase, system
from jounce.engine.errors import ContentError


@system(Phase.SETUP)
def check_visual(visual: Visual) -> None:
    """Refuse a `Visual` whose cylinder, rod or hull has no size."""
    sizes = tuple(visual.cylinder)
    if len(sizes) not in (2, 3) or not sizes[1] or not max(sizes[::2]):
        problem = "a cylinder is [radius, length], or [radius, length, radius at the top]"
        raise ContentError(f"{problem}, and cannot be flat", visual, "cylinder")
    if not visual.rod.length():
        raise ContentError("a `rod` cannot end where it starts", visual, "rod")
    if visual.given("hull") and not len(visual.hull.faces):
        raise ContentError("a hull needs at least four points", visual, "hull")
