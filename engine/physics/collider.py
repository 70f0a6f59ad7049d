"""Solid shapes."""

from typing import Literal

from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import NOBODY, Entity
from jounce.engine.ecs.records.fields import derived, param
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.geometry.hull import Hull
from jounce.engine.geometry.triangles import Triangles
from jounce.engine.math import UP, Quat, Vec3
from jounce.engine.physics.surface import Color, Surface

_LARGEST = 1e5


class Collider(Component):
    """A collision shape. It moves with the `Body` on its entity or an ancestor, or is static."""

    requires = (Mount,)
    alternatives = (("box",), ("sphere",), ("capsule",), ("cylinder",), ("hull",), ("mesh",))

    box: Vec3 = param((1, 1, 1), unit="m", above=0, at_most=_LARGEST, doc="Full extents.")
    sphere: float = param(0.5, unit="m", above=0, at_most=_LARGEST, doc="Radius.")
    capsule: tuple[float, ...] = param(
        (0.5, 2), unit="m", above=0, at_most=_LARGEST, doc="[radius, full length], along its Z."
    )
    cylinder: tuple[float, ...] = param(
        (0.5, 1), unit="m", above=0, at_most=_LARGEST, doc="[radius, length], along its Z."
    )
    hull: Hull = param(
        Hull(),
        unit="m",
        mirrors=True,
        doc="The convex hull of a list of [x, y, z], or of a glTF, GLB or OBJ file.",
    )
    mesh: Triangles = param(
        Triangles(), doc="Static only: a glTF, GLB or OBJ file, or {vertices, triangles}."
    )
    trigger: bool = param(False, doc="It stops nothing, and reports a `Touch`.")
    friction: float = param(
        0.5, at_least=0, at_most=10, doc="Against other shapes; the lower counts."
    )
    bounce: float = param(0.1, at_least=0, at_most=1, doc="Restitution; the higher counts.")
    surface: Surface = param(Surface(), doc="What wheels find on it.")
    color: Color = param("#b9b4a8", doc="How it is drawn.", otherwise="its surface's, if given")

    # A box, a sphere or a capsule is a box with rounded edges: a sphere is all rounding. Any other
    # shape lies within such a box.
    half: Vec3 = derived(
        (0.5, 0.5, 0.5), unit="m", doc="Half the extents of its core.", instead="box"
    )
    rounding: float = derived(0.0, unit="m")
    is_mesh: bool = derived()
    is_cylinder: bool = derived()
    is_hull: bool = derived()
    center: Vec3 = derived(
        unit="m", doc="From its body's centre of mass, or else in the world.", instead="position"
    )
    attitude: Quat = derived()
    body: Entity = derived()
    whole: Entity = derived(doc="What events name: its body, or else itself.")
    next: Entity = derived(doc="Its body's next collider.")
    offset: Vec3 = derived(unit="m")  # Of its centre: from its body's origin, or else in the world.

    @property
    def shape(self) -> Literal["box", "sphere", "capsule", "cylinder", "hull", "mesh"]:
        """The name of the param that gives its shape."""
        for name in ("sphere", "capsule", "cylinder", "hull", "mesh"):
            if self.given(name):
                return name
        return "mesh" if len(self.mesh.all) else "box"

    @property
    def size(self) -> Vec3:
        """The full extents, in its own axes, of a box about its centre that holds the shape."""
        return (self.half + Vec3(1.0, 1.0, 1.0) * self.rounding) * 2

    def reach_along(self, direction: Vec3) -> float:
        """How far the shape reaches from its body's centre of mass, along a unit direction."""
        own = self.attitude.unrotate(direction)
        if self.is_hull:
            core = self.hull.support(own).dot(own)
        elif self.is_cylinder:
            core = self.half.x * own.across(UP).length() + self.half.z * abs(own.z)
        else:
            core = abs(own).dot(self.half)
        return self.center.dot(direction) + core + self.rounding

    def is_on(self, body: Entity) -> bool:
        """Whether the collider moves with a body. A static one is on none."""
        return self.body == body != NOBODY
