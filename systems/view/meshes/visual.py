"""The meshes of `Visual`."""

import numpy as np

from jounce.components import Mount, Visual
from jounce.components.chassis.visual import Finish
from jounce.engine.geometry.hull import Hull
from jounce.engine.render.materials import Colour, Material
from jounce.engine.render.meshes import shapes
from jounce.engine.render.meshes.mesh import Mesh, mirrored_pair
from jounce.systems.view.meshes.palette import STEEL, TRIM

_FINISHES: dict[Finish, tuple[Material, Colour | None]] = {
    Finish.PAINT: (Material.PAINT, None),
    Finish.TRIM: (Material.FIXED, TRIM),
    Finish.STEEL: (Material.FIXED, STEEL),
    Finish.GLASS: (Material.GLASS, None),
    Finish.HEADLIGHT: (Material.LAMP, None),
    Finish.BRAKE_LIGHT: (Material.SIGNAL, None),
    Finish.REVERSE_LIGHT: (Material.BEACON, None),
}


def visual_mesh(visual: Visual, mount: Mount) -> Mesh:
    """A visual's mesh, from its body's origin. Paint with no `color` takes the instance's."""
    material, colour = _FINISHES[visual.finish]
    if visual.given("color"):
        colour = visual.color.rgb()
        material = Material.FIXED if material is Material.PAINT else material
    mesh = _shape(visual).with_material(material, colour).moved(visual.offset)
    mesh = mesh.rotated(mount.attitude).moved(mount.offset)
    return mirrored_pair(mesh) if visual.symmetric else mesh


def polyhedron(hull: Hull) -> Mesh:
    """A hull's mesh, about the middle of its bounds."""
    corners = hull.corners().reshape(-1, 3)
    return shapes.flat_shaded(corners, np.arange(len(corners)).reshape(-1, 3))


def _shape(visual: Visual) -> Mesh:
    if visual.given("hull"):
        return polyhedron(visual.hull).moved(visual.hull.center)
    if visual.given("sphere"):
        return shapes.sphere(visual.sphere)
    if visual.given("cylinder"):
        bottom, length, top = (*visual.cylinder, visual.cylinder[0])[:3]
        low, high = -length / 2, length / 2
        return shapes.lathe([(0, low), (bottom, low), (top, high), (0, high)])
    if visual.given("rod") or visual.given("radius"):
        return shapes.rod((0, 0, 0), visual.rod, visual.radius, 8)
    return shapes.bevelled_box(visual.box, visual.bevel) if visual.bevel else shapes.box(visual.box)
