"""The light of the scene, and how much work goes into drawing it."""

from dataclasses import dataclass

from jounce.engine.render.materials import Colour


@dataclass(frozen=True)
class Sky:
    """Sun, sky and haze."""

    sun: tuple[float, float, float] = (-0.35, 0.55, 0.72)
    """The direction toward the sun."""
    sunlight: Colour = (0.97, 0.91, 0.80)
    skylight: Colour = (0.60, 0.66, 0.77)
    """Falls on what faces up, in shadow too."""
    bounce: Colour = (0.46, 0.45, 0.42)
    """Falls on what faces down."""
    zenith: Colour = (0.24, 0.47, 0.84)
    horizon: Colour = (0.78, 0.86, 0.93)
    visibility: float = 900.0
    """Metres at which the haze hides everything."""
    lamplight: float = 0.2
    """The share of a beam that shows. An eye that is used to daylight sees little of one."""


DAY = Sky()
DUSK = Sky(
    sun=(0.75, 0.6, 0.2),
    sunlight=(1.05, 0.72, 0.45),
    skylight=(0.44, 0.45, 0.6),
    bounce=(0.36, 0.31, 0.34),
    zenith=(0.13, 0.18, 0.40),
    horizon=(0.80, 0.56, 0.50),
    visibility=700.0,
    lamplight=1.0,
)


@dataclass(frozen=True)
class Quality:
    """What to spend on a frame."""

    shadow_texels: int
    """Along a side of the shadow map; 0 for no shadows."""
    shadow_reach: float
    """The radius, in metres, within which shadows are drawn."""
    samples: int
    """For each pixel, against jagged edges; 0 for one."""
    detail: float
    """In proportion to the distance at which meshes are simplified: for ground, 11 cells each."""
    fine: bool
    """Soft shadows, and ground patterns that stay sharp at a glancing angle."""
    beams: int = 2
    """How many spotlights shine at once: those nearest to what the camera looks at."""
    resolution: float = 1.0
    """Below 1, the scene is drawn smaller and stretched to the window. Overlays stay sharp."""


LOW = Quality(
    shadow_texels=512, shadow_reach=16.0, samples=0, detail=4.0, fine=False, resolution=0.6
)
HIGH = Quality(shadow_texels=4096, shadow_reach=70.0, samples=4, detail=16.0, fine=True, beams=12)
