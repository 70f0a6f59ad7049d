"""What the player sees. None of it affects the simulation."""

from enum import IntEnum
from typing import Annotated, Any

from jounce.engine.assets.image_file import ImageFile
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import field_type_of, vector
from jounce.engine.ecs.records.fields import Declaration, param, state
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.errors import ContentError
from jounce.engine.math import ZERO, Vec3
from jounce.engine.physics.collider import Collider
from jounce.engine.physics.surface import Color

USUAL_TEXTURE_SIZE = 2.0, 2.0  # m
NO_COLOR = Vec3(-1.0, -1.0, -1.0)
MOST_LINES, MOST_LETTERS = 20, 100  # On a sign, and in each of its lines.


def parse_rgb(raw: Any, field: Declaration) -> Vec3:
    """Parse a CSS colour, or its red, green and blue from 0 to 1; or none, as `NO_COLOR`."""
    if raw is None or (isinstance(raw, str) and raw.lower() == "none"):
        return NO_COLOR
    if isinstance(raw, list | tuple):
        return vector(raw, field)
    return Vec3(*Color.parse(raw, field).rgb())


class SpeedUnit(IntEnum):
    """The units in which a `Hud` can show speed."""

    KMH = 0
    MPH = 1
    KNOTS = 2


class Hud(Component):
    """The instruments. The speed bar is placed in shares of the screen; the rest stack above it."""

    _beside = "Body"

    unit: SpeedUnit = param(SpeedUnit.KMH, doc="The unit in which speed is shown.")
    full_scale: float = param(
        50.0, unit="m/s", above=0, doc="The speed that fills the bar.", otherwise="the top speed"
    )
    left: float = param(0.76, at_least=0, at_most=1, doc="The gap from the left edge to the bar.")
    bottom: float = param(
        0.055, at_least=0, at_most=1, doc="The gap from the bottom edge to the bar."
    )
    width: float = param(0.21, above=0, at_most=1, doc="The bar's width.")
    height: float = param(0.009, above=0, at_most=1, doc="The bar's height.")
    visible: bool = param(True, doc="Whether the instruments are drawn.")
    dashboard: bool = param(True, doc="Whether the cockpit view has a built-in dashboard.")


class Headlight(Component):
    """A beam along its entity's X axis while `Controls.lights` is on, in place of the nose's."""

    requires = (Mount,)

    reach: float = param(
        60.0, unit="m", above=0, doc="The distance at which the light has faded out."
    )
    spread: float = param(
        "65 deg", unit="rad", at_least=0.01, at_most=3.1, doc="The full angle of the beam's cone."
    )
    strength: float = param(
        9.0, at_least=0, at_most=1000, doc="Brightness close by; sunlight is 1."
    )
    color: Color = param("#fff3d6", doc="The light's colour.")
    radius: float = param(
        0.1, unit="m", at_least=0, doc="The lamp's radius as drawn; 0 draws none."
    )


class Lamp(Component):
    """A light with a glowing head: a point light, or a spotlight along its entity's X axis."""

    requires = (Mount,)

    reach: float = param(
        20.0, unit="m", above=0, at_most=1e4, doc="The distance at which the light has faded out."
    )
    spread: float = param(
        "360 deg",
        unit="rad",
        at_least=0.01,
        at_most=6.2832,
        doc="The full angle of the beam's cone; 360 deg shines all round.",
    )
    strength: float = param(
        2.5, at_least=0, at_most=1000, doc="Brightness close by; sunlight is 1."
    )
    color: Color = param("#ffe2b0", doc="The light's colour.")
    radius: float = param(
        0.15, unit="m", at_least=0, at_most=100, doc="The head's radius as drawn; 0 draws none."
    )
    after_dark: bool = param(False, doc="It shines only at dusk and at night.")
    lit: bool = state(True, doc="Whether it is switched on.")


class Arrow(IntEnum):
    """The ways that a `Sign` can point, as its reader sees them."""

    NONE = 0
    LEFT = 1
    RIGHT = 2
    AHEAD = 3


def parse_sign_text(raw: Any, field: Declaration) -> str:
    """Parse text, and refuse more than a sign can hold."""
    text: str = field_type_of(str).parse(raw, field)
    lines = text.splitlines()
    if len(lines) > MOST_LINES:
        raise ContentError(f"a sign holds {MOST_LINES} lines at most, not {len(lines):,}", raw)
    if (longest := max(map(len, lines), default=0)) > MOST_LETTERS:
        problem = f"a line of a sign holds {MOST_LETTERS} letters at most, not {longest:,}"
        raise ContentError(f"{problem}; break it with `\\n`, in double quotes", raw)
    return text


class Sign(Component):
    """A board with text, which faces its entity's +X and is lit after dark. It is not solid."""

    requires = (Mount,)

    text: Annotated[str, parse_sign_text] = param(
        doc=f"What it says, in up to {MOST_LINES} lines of {MOST_LETTERS} letters. "
        "The board fits round it."
    )
    letters: float = param(0.4, unit="m", above=0, at_most=100, doc="The height of a capital.")
    color: Color = param("#ffffff", doc="The colour of its text and border.")
    background: Color = param("#1d5c9e", doc="The colour of its board.")
    arrow: Arrow = param(Arrow.NONE, doc="An arrow beside the text.")
    posts: float = param(
        2.2,
        unit="m",
        at_least=0,
        at_most=1000,
        doc="The height of its lower edge. With 0 it has no posts, and is centred on its entity.",
    )
    two_sided: bool = param(False, doc="Its back says the same, and points the same way.")


class TextureMap(Component):
    """An image on its entity's `Collider`, `Road`, `Plane` or `Heightfield`."""

    requires = (Mount,)

    image: ImageFile = param(doc="A PNG, a JPEG or the like. Clear pixels make holes.")
    size: tuple[float, ...] = param(
        USUAL_TEXTURE_SIZE,
        unit="m",
        at_least=0.001,
        at_most=1e6,
        doc="[width, height] of each repeat of the image.",
        otherwise="[2, 2]; on a `Heightfield`, the whole of that",
    )


class Tint(Component):
    """Colours, fades or hides its entity and all below it. It may change in every frame."""

    keeps_state_on_respawn = True

    color: Annotated[Vec3, parse_rgb] = state(
        NO_COLOR,
        at_least=-1,
        at_most=1,
        doc="A colour, or `none`. It reads back as red, green and blue from 0 to 1.",
    )
    amount: float = state(
        0.8,
        at_least=0,
        at_most=1,
        doc="The share of their own colours that it replaces, from 0 to 1.",
    )
    opacity: float = state(
        1.0, at_least=0, at_most=1, doc="From 0 to 1. What is not opaque casts no shadow."
    )
    visible: bool = state(True, doc="Whether they are drawn, and their lamps shine.")


class Ornament(IntEnum):
    """The built-in shapes that `Decor.shape` can draw."""

    PINE = 0
    OAK = 1
    ROCK = 2
    MOUNTAIN = 3
    GANTRY = 4
    GRANDSTAND = 5
    CONE = 6
    CRATE = 7
    CYPRESS = 8
    PALM = 9
    BUSH = 10
    COTTAGE = 11
    HOUSE = 12
    TOWNHOUSE = 13
    SHOP = 14
    CHURCH = 15
    LIGHTHOUSE = 16
    WINDMILL = 17
    HANGAR = 18
    CONTROL_TOWER = 19
    GARAGE = 20
    FRAME = 21
    CRANE = 22
    CONTAINER = 23
    ARCH = 24
    LAMP_POST = 25
    FENCE = 26
    BARRIER = 27
    GUARD_RAIL = 28
    BENCH = 29
    STALL = 30
    FOUNTAIN = 31
    PARASOL = 32
    FLAG = 33
    WINDSOCK = 34
    YACHT = 35
    TRAWLER = 36
    CLOUD = 37
    BLOCK = 38
    MARKING = 39
    HELIPAD = 40
    BOLLARD = 41
    FLOWERS = 42
    BUOY = 43


class Decor(Component):
    """A built-in shape that nothing collides with. It stands in for its entity's colliders."""

    requires = (Mount,)

    shape: Ornament = param(Ornament.PINE, doc="The shape, which stands on its entity's origin.")
    size: Vec3 = param(
        (1, 1, 1),
        unit="m",
        above=0,
        at_most=1e4,
        doc="Overall length, width and height.",
        otherwise="the shape's usual",
    )
    color: Color = param("#ffffff", doc="The main colour.", otherwise="the shape's usual")
    offset: Vec3 = param(ZERO, unit="m", doc="Position from its entity's origin.", mirrors=True)
    count: int = param(1, at_least=1, at_most=20_000, doc="How many are scattered, at most.")
    radius: float = param(
        0.0,
        unit="m",
        at_least=0,
        at_most=1e5,
        doc="The radius within which copies are scattered, clear of roads and colliders, if not 0.",
    )
    clearing: float = param(0.0, unit="m", at_least=0, at_most=1e5, doc="The radius left bare.")


class Building(Component):
    """Draws its entity's box `Collider` as a building, with windows, in that collider's colour."""

    requires = (Collider,)

    roof: float = param(
        0.0, unit="m", at_least=0, doc="The rise of a pitched roof, which is not solid; 0 is flat."
    )
    roof_color: Color = param("#a8553f", doc="The colour of a pitched roof.")


class Piers(Component):
    """Spaces the piers that are drawn under its entity's raised `Road` or `RoadNetwork`."""

    spacing: float = param(
        20.0, unit="m", at_least=0, scales=0, doc="On a full-size road. With 0 there are none."
    )
