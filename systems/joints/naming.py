"""Finds the entity that a joint's `to` names."""

from __future__ import annotations

from collections.abc import Iterator

from jounce.components import Mount
from jounce.components.joints import JointPreset
from jounce.engine.ecs.storage.store import Hierarchy, subtree
from jounce.engine.ecs.system import Lookup
from jounce.engine.errors import ContentError, MissingPart, hint, shown

_SIDES = ".left", ".right"


def find(preset: JointPreset, mounts: Lookup[Mount], hierarchy: Lookup[Hierarchy]) -> int:
    """The entity of the joint's own tree that `to` names, or 0 for the world.

    The search widens from the joint's entity, a generation at a time, so that each copy of a
    repeated part finds its own. On one side of a mirrored pair, `arm` means that side's.
    """
    line = [*_ancestry(preset.entity, hierarchy)]
    names = (mounts[each].name for each in line if each in mounts)
    side = next((each for name in names for each in _SIDES if name.endswith(each)), "")
    wanted = preset.to, preset.to + side
    for top in line:
        below = (mounts[each] for each in subtree(hierarchy, top) if each != preset.entity)
        found = [each.entity for each in below if each.name in wanted]
        if len(found) > 1:
            problem = f"{len(found)} entities are named {shown(preset.to)}; rename the one meant"
            raise ContentError(problem, preset, "to")
        if found:
            return found[0]
    root = mounts[line[-1]]
    if preset.to in ("root", root.title):
        return root.entity
    if preset.to == "world":
        return 0
    others = {
        mounts[each].name for each in subtree(hierarchy, root.entity) if each != preset.entity
    }
    advice = hint(preset.to, {*others, "root", "world"} - {""})
    if pair := [f"`{preset.to}{each}`" for each in _SIDES if preset.to + each in others]:
        advice = f"it is a mirrored pair, so write {' or '.join(pair)}"
    if mounts[preset.entity].name in wanted:
        problem = f"`{preset.to}` cannot be joined to itself; name another entity in `to`"
        raise MissingPart(problem, preset, "to")
    raise MissingPart(f"there is no {shown(preset.to)} to join to; {advice}", preset, "to")


def _ancestry(entity: int, hierarchy: Lookup[Hierarchy]) -> Iterator[int]:
    while entity:
        yield entity
        entity = hierarchy[entity].parent
