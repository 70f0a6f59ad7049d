"""Says which reader in `assets` serves each field type of `physics` and `geometry`.

Those two packages know no files. Importing this module is what lets their fields take a name, as
in `Heightfield(heights="hill.png")`.
"""

from jounce.engine.assets import height_maps
from jounce.engine.assets.blueprints import parts
from jounce.engine.assets.maps.reading import road_map
from jounce.engine.assets.meshes import reading
from jounce.engine.assets.tracks import track_file
from jounce.engine.ecs.records.record import READERS
from jounce.engine.geometry.heights import Heights
from jounce.engine.geometry.hull import Hull
from jounce.engine.geometry.lanes.road_map import RoadMap
from jounce.engine.geometry.road_points import RoadPoints
from jounce.engine.geometry.triangles import Triangles
from jounce.engine.physics.surface import Surface

READERS[Heights] = height_maps.read
READERS[Hull] = reading.hull
READERS[RoadMap] = road_map
READERS[RoadPoints] = track_file.road_points
READERS[Triangles] = lambda raw: Triangles.of(reading.corners(raw))
READERS[Surface] = lambda raw: parts.make(Surface, parts.resolve(Surface, raw))
