"""Set-up of a collider's shape from its params. `models.box_node` takes one from a mesh instead."""

from jounce.components import Collider, CollisionNode, Model, Mount, Pavement, PlaningHull
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.storage.store import Hierarchy
from jounce.engine.ecs.system import Lookup, Parent, Phase, system
from jounce.engine.elementary import tan
from jounce.engine.errors import ContentError
from jounce.engine.geometry.vee_hull import vee_hull
from jounce.engine.math import UPRIGHT
from jounce.engine.physics.mass_properties import core_of


@system(Phase.SETUP)
def shape_collider(
    collider: Collider,
    mount: Mount,
    kin: Lookup[Hierarchy],
    node: CollisionNode | None = None,
    model: Parent[Model] | None = None,
    boat: PlaningHull | None = None,
    pavement: Pavement | None = None,
) -> None:
    """Derive a collider's shape, pose and colour, and find the body and the whole that it is in.

    Every shape is a box with rounded edges, or lies within one. With a `CollisionNode`, the shape
    and the pose are left to `box_node`. A `PlaningHull` carves a box into a hull, and a
    `Pavement` gives the mesh.
    """
    half, rounding = core_of(collider, mount)
    if pavement is not None:
        _take_paving(collider, pavement, mount)
    elif node is None or model is None:
        collider.half, collider.rounding, collider.is_mesh = half, rounding, collider.given("mesh")
        collider.is_cylinder = collider.given("cylinder")
        collider.is_hull = collider.given("hull") or (boat is not None and collider.shape == "box")
        if boat is not None and collider.shape == "box":
            collider.suggest(hull=vee_hull(collider.box, half.y * tan(boat.deadrise)))
        collider.offset, collider.attitude = mount.offset, mount.attitude
        if collider.is_hull:
            collider.offset += mount.attitude.rotate(collider.hull.center)
    plain = Collider.fields["color"].default
    collider.suggest(color=collider.surface.color if collider.given("surface") else plain)
    collider.body = mount.body
    root: Entity = collider.entity
    while kin[root].parent:
        root = kin[root].parent
    collider.whole = mount.body or (collider.entity if collider.trigger else root)


def _take_paving(collider: Collider, pavement: Pavement, mount: Mount) -> None:
    if mount.body:
        raise ContentError("a road with heights or walls cannot move with a `Body`", pavement)
    for name in ("box", "sphere", "capsule", "cylinder", "hull", "mesh", "trigger"):
        if collider.given(name):
            problem = "this `Collider` is the road's own surface; put another on a child"
            raise ContentError(problem, collider, name)
    paving = pavement.paving
    collider.suggest(mesh=paving.mesh, surface=pavement.surface)
    collider.half, collider.rounding = paving.mesh.half, 0.0
    collider.is_mesh, collider.is_cylinder, collider.is_hull = True, False, False
    collider.offset, collider.attitude = paving.center, UPRIGHT
