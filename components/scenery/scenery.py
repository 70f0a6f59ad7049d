"""Scenery in bulk, and the colours of a heightfield."""

from jounce.components.scenery.scenery_file import SceneryItems
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import param
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.physics.pavement import Pavement
from jounce.engine.physics.surface import Color
from jounce.engine.physics.terrain import Heightfield


class Scenery(Component):
    """Thousands of `Decor` shapes as one entity. Their trunks, posts and walls are solid."""

    requires = (Mount, Pavement)

    items: SceneryItems = param(doc="A CSV file with a row for each: its shape, x, y and so on.")


class Landscape(Component):
    """Colours its entity's `Heightfield` by height and slope. The grip stays its surface's."""

    requires = (Heightfield,)

    shore: float = param(2.0, unit="m", doc="The height in the world below which it is sand.")
    cliff: float = param(
        "35 deg", unit="rad", above=0, at_most=1.571, doc="The slope from which it is rock."
    )
    peak: float = param(1000.0, unit="m", doc="The height in the world from which it is bare.")
    sand: Color = param("#ecd9a0", doc="The colour of the shore.")
    rock: Color = param("#94918d", doc="The colour of cliffs.")
    bare: Color = param("#f4f6f8", doc="The colour of peaks.")
    meadow: Color = param("#a4bd55", doc="The colour of patches in its surface's own.")
