"""The solid surface of roads that carry themselves.

To give an entity one, let its component require `Pavement`, and in a set-up system of the set
`SystemSet.LEVEL` write, in the world's coordinates:

    pavement.paving = ribbons.pave([Ribbon(centers, across, left, right), ...])
    pavement.surface = ...

The entity's `Collider` then takes that mesh, so bodies, wheels, queries, spawning and the view all
meet it. A step looks only at the triangles round each body, however many there are. Ribbons may
overlap: a wheel runs on the highest, and where that is level with the terrain, on the ribbon.
"""

from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import derived
from jounce.engine.geometry.ribbons import Paving
from jounce.engine.physics.collider import Collider
from jounce.engine.physics.surface import Surface


class Pavement(Component):
    """Shapes its entity's `Collider` as a smooth road and its walls. Roads bring it as needed."""

    requires = (Collider,)

    paving: Paving = derived()
    surface: Surface = derived(Surface())
