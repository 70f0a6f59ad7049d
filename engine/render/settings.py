"""The renderer's settings: the sky's light, and the quality levels."""

from dataclasses import dataclass, replace
from typing import Self

from jounce.engine.render.materials import Colour

THICKEST_FOG = 60.0  # m of visibility.
_CLOUD, _NIGHT_CLOUD = (0.96, 1.0, 1.05), (0.88, 1.02, 1.4)  # Factors on grey.


@dataclass(frozen=True)
class Sky:
    """The environment's lighting: the sun, the ambient light, the sky's colours and the fog."""

    sun: tuple[float, float, float] = (-0.35, 0.55, 0.72)
    """The direction toward the sun."""
    sunlight: Colour = (0.97, 0.91, 0.80)
    skylight: Colour = (0.60, 0.66, 0.77)
    """The ambient light on what faces up, in shadow too."""
    bounce: Colour = (0.46, 0.45, 0.42)
    """The ambient light on what faces down."""
    zenith: Colour = (0.24, 0.47, 0.84)
    horizon: Colour = (0.78, 0.86, 0.93)
    visibility: float = 900.0
    """The distance in metres at which fog hides everything. It is also the far plane."""
    lamp_gain: float = 0.2
    """A factor on every lamp. An eye that is used to daylight sees little of one."""
    is_dark: bool = False
    """Whether lamps have flares, and windows are lit."""
    is_starry: bool = False
    """Whether there are stars, and a moon in the place of the sun."""
    clearness: float = 1.0
    """The share of the sun, the moon and the stars that shows through cloud or fog."""
    wetness: float = 0.0
    """How wet the ground looks, from 0 to 1."""

    @property
    def has_weather(self) -> bool:
        """Whether `in_weather` has changed this sky. Such skies all share one set of shaders."""
        return self.clearness < 1 or self.wetness > 0

    def in_weather(self, rain: float, fog: float, wetness: float) -> Self:
        """This sky under cloud and in fog. Each amount is from 0 to 1."""
        cover = min(2.5 * max(rain, fog), 1.0)

        def clouded(colour: Colour, like: Colour, brightness: float) -> Colour:
            grey = sum(like) / 3 * brightness * (1 - 0.2 * rain)
            tints = zip(colour, _NIGHT_CLOUD if self.is_starry else _CLOUD, strict=True)
            red, green, blue = (own + (grey * tint - own) * cover for own, tint in tints)
            return red, green, blue

        return replace(
            self,
            sunlight=clouded(self.sunlight, self.sunlight, 0.45),
            skylight=clouded(self.skylight, self.skylight, 1.25),
            zenith=clouded(self.zenith, self.horizon, 0.74 + 0.14 * fog),
            horizon=clouded(self.horizon, self.horizon, 0.9),
            visibility=self.visibility * (THICKEST_FOG / self.visibility) ** max(fog, 0.25 * rain),
            clearness=(1 - cover) ** 3,
            wetness=wetness,
        )


DAY = Sky()
DUSK = Sky(
    sun=(0.75, 0.6, 0.2),
    sunlight=(1.05, 0.72, 0.45),
    skylight=(0.44, 0.45, 0.6),
    bounce=(0.36, 0.31, 0.34),
    zenith=(0.13, 0.18, 0.40),
    horizon=(0.80, 0.56, 0.50),
    visibility=700.0,
    lamp_gain=1.0,
    is_dark=True,
)
NIGHT = Sky(
    sun=(0.62, 0.62, 0.42),
    sunlight=(0.27, 0.31, 0.42),
    skylight=(0.21, 0.25, 0.38),
    bounce=(0.15, 0.16, 0.23),
    zenith=(0.02, 0.035, 0.11),
    horizon=(0.11, 0.15, 0.27),
    visibility=800.0,
    lamp_gain=1.0,
    is_dark=True,
    is_starry=True,
)


@dataclass(frozen=True)
class Quality:
    """The settings that trade a picture's quality against the time to draw it."""

    shadow_texels: int
    """The shadow map's width; 0 for no shadows."""
    shadow_radius: float
    """The radius, in metres, within which shadows are drawn."""
    samples: int
    """Samples a pixel, for multisample anti-aliasing; 0 for none."""
    detail: float
    """A factor on the distances at which LODs take over: for ground, 11 cells for each 1."""
    fine_filtering: bool
    """Whether shadows are soft, and the ground's texture stays sharp at a grazing angle."""
    exact_lights: int = 2
    """How many lights are shaded exactly: those nearest to what the camera looks at."""
    light_texels: int = 384
    """The width of the light map, which has all the other lights after dark."""
    light_width: float = 420.0
    """The metres that the light map covers."""
    moon_shadows: bool = False
    """Whether there are shadows at night too. They cost about as much as the light map."""
    resolution: float = 1.0
    """The render scale. Below 1, the scene is drawn smaller and upscaled; overlays stay sharp."""

    def shadow_texels_under(self, sky: Sky) -> int:
        """The shadow map's width under a sky; 0 if that has no shadows."""
        return self.shadow_texels if self.moon_shadows or not sky.is_starry else 0


LOW = Quality(
    shadow_texels=512,
    shadow_radius=16.0,
    samples=0,
    detail=3.0,
    fine_filtering=False,
    resolution=0.5,
)
HIGH = Quality(
    shadow_texels=4096,
    shadow_radius=70.0,
    samples=4,
    detail=16.0,
    fine_filtering=True,
    exact_lights=12,
    light_texels=2048,
    light_width=1200.0,
    moon_shadows=True,
)
