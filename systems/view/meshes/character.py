"""The parts of a person 1.8 m tall. The trunk stands on the hips; limbs hang from their joints."""

from jounce.engine.render.materials import Material
from jounce.engine.render.meshes.mesh import Mesh, merge
from jounce.engine.render.meshes.shapes import bevelled_box, box, sphere
from jounce.systems.view.meshes.palette import PLATE, TRIM

HEIGHT = 1.8
HIPS = 0.88
TROUSERS = (0.17, 0.22, 0.34)


def trunk() -> Mesh:
    """The torso in the instance's colour, with a helmeted head."""
    return merge(
        [
            bevelled_box((0.24, 0.4, 0.52), 0.06).moved((0, 0, 0.34)),
            box((0.21, 0.34, 0.16)).moved((0, 0, 0.02)).coloured(TROUSERS),
            box((0.25, 0.41, 0.06)).moved((0, 0, 0.42)).coloured(PLATE),
            sphere(0.165, 8).moved((0, 0, 0.755)).coloured(PLATE),
            bevelled_box((0.14, 0.23, 0.11), 0.03)
            .moved((0.1, 0, 0.76))
            .with_material(Material.GLASS),
        ]
    )


def leg() -> Mesh:
    """A leg and its boot, from the hip down to the ground."""
    shank = box((0.16, 0.15, 0.8)).moved((0, 0, -0.4)).coloured(TROUSERS)
    return merge([shank, box((0.27, 0.155, 0.1)).moved((0.05, 0, 0.05 - HIPS)).coloured(TRIM)])


def arm() -> Mesh:
    """A sleeve in the instance's colour and its glove, from the shoulder down."""
    sleeve = box((0.12, 0.105, 0.52)).moved((0, 0, -0.22))
    return merge([sleeve, box((0.1, 0.09, 0.12)).moved((0, 0, -0.54)).coloured(TRIM)])


def sleeve() -> Mesh:
    """Half of a bent limb, in the instance's colour: 1 thick, and 1 long up Z from its joint."""
    return bevelled_box((1, 1, 1.2), 0.2).moved((0, 0, 0.5))


def trouser_leg() -> Mesh:
    """A thigh or a shin, of the same shape as `sleeve`."""
    return sleeve().coloured(TROUSERS)


def extremity() -> Mesh:
    """A glove or a boot, of the same shape as `sleeve`."""
    return sleeve().coloured(TRIM)
