"""Launchers, blasts and damage."""

from jounce.components.joints import Actuator, Hinge
from jounce.engine.assets.blueprints.blueprint_file import BlueprintFile
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.records.fields import output, param, state
from jounce.engine.ecs.records.record import Event
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.math import FORWARD, Vec3
from jounce.engine.physics.body import Body

CRASH_TIME = 0.05  # s, over which a blow is forgotten. Its own weight, borne that long, is free.


class Grenade(Component):
    """A charge that explodes on impact or when its fuse ends. The blast fades evenly outward."""

    requires = (Body,)

    radius: float = param(7.0, unit="m", above=0, doc="The blast's radius.")
    impulse: float = param(
        9000.0,
        unit="N·s",
        at_least=0,
        doc="The impulse on a car at the blast's centre; smaller things catch less.",
    )
    damage: float = param(45.0, at_least=0, doc="The damage at the blast's centre.")
    fuse: float = state(4.0, unit="s", doc="Time left until it explodes.")
    owner: Entity = state(doc="The vehicle that fired it.")


class Launcher(Component):
    """Lobs grenades from its entity's position, along the gunner's view or else the vehicle's."""

    requires = (Mount,)
    makes = (Grenade,)

    speed: float = param(
        35.0, unit="m/s", above=0, at_most=1000, doc="Muzzle speed, on top of the vehicle's."
    )
    reload_time: float = param(1.0, unit="s", at_least=0.02, doc="Time between two shots.")
    fuse: float = param(
        4.0, unit="s", at_least=0, doc="Time until a grenade that has hit nothing explodes."
    )
    radius: float = param(7.0, unit="m", above=0, doc="The blast's radius.")
    impulse: float = param(
        9000.0, unit="N·s", at_least=0, doc="The impulse on a car at the blast's centre."
    )
    damage: float = param(45.0, at_least=0, doc="The damage at the blast's centre.")
    projectile: BlueprintFile = param(
        BlueprintFile("grenade"),
        doc="What it fires: a stock prop or a file. A `Grenade` there gets this fuse and blast.",
    )
    fixed: bool = param(
        False,
        doc="Whether it fires along its entity's X, rather than along the view.",
        otherwise="true below an `Aiming`",
    )
    recoil: bool = param(
        False,
        doc="Whether its body takes the momentum of each shot, which then has the vehicle's scale.",
        otherwise="`fixed`",
    )
    aim: Vec3 = output(
        FORWARD, doc="The direction of fire, in the world's axes.", instead="Controls.view_pitch"
    )
    reloading: float = state(0.0, unit="s", doc="Time left until it can fire.")


class Aiming(Component):
    """Works the actuator of a hinge, to point its entity's X along the gunner's view."""

    requires = (Hinge, Actuator)

    error: float = output(
        0.0, unit="rad", doc="The turn that is left to make.", instead="Actuator.speed"
    )


class Health(Component):
    """Hit points, lost to crashes and blasts. At 0 a vehicle is a wreck, and ejects its pawns."""

    requires = (Body,)
    keeps_state_on_respawn = True  # `check_health` mends it.

    full: float = param(100.0, above=0, doc="The damage that makes a wreck.")
    harmless_speed: float = param(
        4.0, unit="m/s", at_least=0, doc="The change of speed up to which a crash does no damage."
    )
    crash_damage: float = param(
        4.0,
        at_least=0,
        doc="Damage for each m/s beyond `harmless_speed`. The default suits a vehicle's scale.",
    )
    respawn_time: float = param(
        0.0,
        unit="s",
        at_least=0,
        doc="Time until a wreck is new again, where it started; 0 is never.",
    )
    damage: float = state(0.0, doc="Damage so far. Add to it to do harm, or set it to 0 to mend.")
    wrecked: bool = state(False, doc="The damage has reached `full`.")
    wreck_time: float = state()
    shock: float = state()  # m/s, of the crash under way.
    jolt: float = state()  # m/s in this step, through its wheels, pads, legs or hitch.
    home: Vec3 = state()
    home_heading: float = state()
    has_home: bool = state()


class Fired(Event):
    """A launcher has fired."""

    launcher: Entity = state(doc="The launcher's entity.")
    vehicle: Entity = state(doc="The vehicle that carries the launcher.")
    point: Vec3 = state(unit="m", doc="Where the projectile appears, in the world.")
    velocity: Vec3 = state(unit="m/s", doc="The projectile's velocity.")


class Blast(Event):
    """An explosion. Systems of your own may emit one too, in any phase before REACT."""

    point: Vec3 = state(unit="m", doc="The blast's centre, in the world.")
    radius: float = state(unit="m", doc="The distance at which it has faded to nothing.")
    impulse: float = state(unit="N·s", doc="The impulse on a car at the centre.")
    damage: float = state(doc="The damage at the centre.")
    grenade: Entity = state(doc="The grenade that exploded, if any. It is despawned.")
    owner: Entity = state(doc="The vehicle that fired the grenade, if any.")


class Destroyed(Event):
    """Something has lost the last of its health."""

    vehicle: Entity = state(doc="The new wreck.")


class Respawned(Event):
    """A wreck is new again."""

    vehicle: Entity = state(doc="The former wreck.")
