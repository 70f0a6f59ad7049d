"""`Georeference`: where a map lies on the Earth."""

from __future__ import annotations

import math

import numpy as np

from jounce.engine.ecs.records.record import Value
from jounce.engine.geometry.lanes.polylines import Floats, cos_sin
from jounce.engine.math import Quat, Vec3

_RADIUS = 6_378_137.0  # m, of the WGS 84 ellipsoid at the equator.
_ECCENTRICITY_SQUARED = 6.69437999014e-3


class Georeference(Value):
    """The plane that touches the WGS 84 ellipsoid at a map's centre, and its place in the world.

    Points are projected straight onto it, so lengths at a distance d shrink by ½·(d / R)² at most.
    """

    latitude: float  # Both in degrees.
    longitude: float
    center: Vec3
    east: Vec3  # What a metre that way becomes; zero for a map that is nowhere on Earth.
    north: Vec3

    @classmethod
    def about(cls, places: Floats) -> Georeference:
        """The plane at the middle of rows of (latitude, longitude), with X east and Y north."""
        # Longitudes are taken from the first, as a map may span the 180th meridian.
        turned = (places - places[0] + 180) % 360 - 180
        latitude, longitude = (places[0] + (turned.min(axis=0) + turned.max(axis=0)) / 2).tolist()
        return cls(latitude=latitude, longitude=longitude, east=(1, 0, 0), north=(0, 1, 0))

    def tangent(self, places: Floats) -> Floats:
        """Rows of (latitude, longitude), as metres east of the centre, north of it and above it."""
        angles = np.vstack([(self.latitude, self.longitude), places]) - (0.0, self.longitude)
        (cos, along), (sin, aside) = (each.T for each in cos_sin(angles * (math.pi / 180)))
        normal = _RADIUS / np.sqrt(1 - _ECCENTRICITY_SQUARED * sin * sin)
        out, polar = normal * cos * along, normal * (1 - _ECCENTRICITY_SQUARED) * sin
        out, polar = out - out[0], polar - polar[0]
        north, up = polar * cos[0] - out * sin[0], polar * sin[0] + out * cos[0]
        return np.column_stack([normal * cos * aside, north, up])[1:]

    def moved(self, offset: Vec3, attitude: Quat, scale: float) -> Georeference:
        """That of a map which is scaled, turned and then shifted."""
        return Georeference(
            latitude=self.latitude,
            longitude=self.longitude,
            center=attitude.rotate(self.center * scale) + offset,
            east=attitude.rotate(self.east * scale),
            north=attitude.rotate(self.north * scale),
        )
