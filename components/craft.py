"""Hovering and flying. Any of these may be mixed with wheels."""

from jounce.components.chassis.chassis import Chassis
from jounce.components.chassis.controls import Input
from jounce.engine.ecs.dice import Dice
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import output, param, state
from jounce.engine.ecs.storage.mount import Mount
from jounce.engine.math import Vec3


class Thruster(Component):
    """A hover pad, if it is beside a `Sensor`; or a fan or a rocket, if it has an `input`."""

    requires = (Mount,)

    power: float = param(
        2500.0,
        unit="N/m",
        at_least=0,
        doc="A pad's spring rate: its push for the sensor's depth.",
        otherwise="what rides at 60 % of the length",
    )
    damping: float = param(
        500.0, unit="N·s/m", at_least=0, doc="A pad's damping rate.", otherwise="50 % of critical"
    )
    drag: float = param(
        0.0, unit="1/s", at_least=0, doc="The rate at which a pad's skirt slows forward motion."
    )
    side_drag: float = param(
        1.0, unit="1/s", at_least=0, doc="The rate at which a pad's skirt slows sideways motion."
    )
    brake_drag: float = param(
        1.5,
        unit="1/s",
        at_least=0,
        doc="Added to `drag` and `side_drag` at full brake, and when parked.",
    )
    grip: float = param(
        0.6, at_least=0, doc="The most that a skirt drags, as a share of what its pad carries."
    )
    input: Input = param(
        Input.THROTTLE,
        doc="The control that works a fan.",
        otherwise="none beside a `Sensor`, else throttle",
    )
    force: float = param(
        2000.0,
        unit="N",
        at_least=0,
        doc="A fan's force at full input.",
        otherwise="half the vehicle's weight",
    )
    direction: Vec3 = param(
        (1, 0, 0), doc="The direction in which a fan pushes the vehicle.", mirrors=True
    )
    rocket: bool = param(
        False,
        doc="Whether it is a rocket rather than a fan: it has a flame, and only ever pushes.",
        otherwise="if its `input` is `nitrous` or `fire`",
    )
    thrust: float = output(0.0, unit="N", doc="A fan's present force.", instead="force")
    row_handle: int = state(local=True)


class Turning(Component):
    """Turns a vehicle about its up axis: by `Controls.steer`, or toward the view."""

    requires = (Chassis,)

    torque: float = param(
        1500.0,
        unit="N·m",
        above=0,
        doc="The greatest yaw torque.",
        otherwise="from its inertia and size",
    )
    max_rate: float = param("110 deg/s", unit="rad/s", above=0, doc="Yaw rate at full steer.")
    by_view: bool = param(
        False, doc="Whether to turn toward `view_heading`, harder the further off that is."
    )


class Stabilizer(Component):
    """Springs that level a vehicle with what its pads or wheels are on, or else the horizon."""

    requires = (Chassis,)

    roll_stiffness: float = param(
        5000.0,
        unit="N·m/rad",
        at_least=0,
        doc="Spring rate against leaning.",
        otherwise="what rights it in about a second",
    )
    pitch_stiffness: float = param(
        10000.0,
        unit="N·m/rad",
        at_least=0,
        doc="Spring rate against pitching.",
        otherwise="what levels it in about a second",
    )
    max_torque: float = param(
        7000.0,
        unit="N·m",
        at_least=0,
        doc="The greatest torque about each axis.",
        otherwise="the stiffer spring's at 40°",
    )
    damping: float = param(0.5, at_least=0, doc="Damping ratio while the vehicle tips further.")
    return_damping: float = param(
        0.9, at_least=0, doc="Damping ratio while the vehicle comes back."
    )


class Copter(Component):
    """Flight like a helicopter's, with a pilot and `Controls.fly` on. The tilt is only for show."""

    requires = (Chassis,)
    keeps_state_on_respawn = True  # Or set-up would switch `fly` on.

    thrust: float = param(
        6000.0,
        unit="N",
        at_least=0,
        doc="Level force along the heading, at full throttle.",
        otherwise="80 % of its weight",
    )
    strafe_force: float = param(
        5000.0,
        unit="N",
        at_least=0,
        doc="Level force to the side, at full strafe.",
        otherwise="70 % of its weight",
    )
    rise_force: float = param(
        4000.0,
        unit="N",
        at_least=0,
        doc="Force straight up or down, at full rise.",
        otherwise="50 % of its weight",
    )
    damping: Vec3 = param(
        (0.5, 1.0, 1.5),
        unit="1/s",
        at_least=0,
        doc="Damping forward, sideways and up; each × (1 − its input).",
    )
    drag_area: Vec3 = param(
        (0, 0, 0),
        unit="m²",
        at_least=0,
        doc="The rotor's drag area in flight: forward, sideways and up. It adds to the chassis's.",
        otherwise="what holds a car-sized one to about 50, 20 and 12 m/s; 0 if the chassis's is",
    )

    turn_factor: float = param(
        1e4,
        unit="N·m/rad",
        at_least=0,
        doc="Yaw torque for the angle to the view.",
        otherwise="from its inertia",
    )
    turn_max: float = param(
        8000.0,
        unit="N·m",
        at_least=0,
        doc="The greatest yaw torque.",
        otherwise="what gives 5 rad/s²",
    )
    max_yaw_rate: float = param(
        "100 deg/s", unit="rad/s", above=0, doc="The fastest that it turns."
    )
    turn_damping: float = param(
        7000.0, unit="N·m·s/rad", at_least=0, doc="Damping of yaw.", otherwise="critical"
    )

    upright_stiffness: float = param(
        2e4,
        unit="N·m/rad",
        above=0,
        doc="Spring rate against any tilt.",
        otherwise="from its inertia",
    )
    pitch_factor: float = param(
        5000.0,
        unit="N·m",
        at_least=0,
        doc="Nose-down torque at full throttle.",
        otherwise="what tilts it 15°",
    )
    pitch_max: float = param(
        7000.0,
        unit="N·m",
        at_least=0,
        doc="The greatest torque that the throttle pitches it by.",
        otherwise="what tilts it 25°",
    )
    pitch_damping: float = param(
        9000.0, unit="N·m·s/rad", at_least=0, doc="Damping of pitch.", otherwise="80 % of critical"
    )
    roll_strafe_factor: float = param(
        5000.0,
        unit="N·m",
        at_least=0,
        doc="Roll torque at full strafe.",
        otherwise="what leans it 15°",
    )
    roll_turn_factor: float = param(
        5000.0,
        unit="N·m",
        at_least=0,
        doc="Roll torque at the full yaw rate.",
        otherwise="what leans it 15°",
    )
    roll_max: float = param(
        7000.0,
        unit="N·m",
        at_least=0,
        doc="The greatest roll torque from strafing and turning together.",
        otherwise="what leans it 25°",
    )
    roll_damping: float = param(
        5000.0, unit="N·m·s/rad", at_least=0, doc="Damping of roll.", otherwise="80 % of critical"
    )

    trimmed: bool = state()  # Set-up has run once, and has set how `fly` starts.
    flying: bool = output(False, doc="Whether the lift is on.", instead="Controls.fly")


class Wobble(Component):
    """Buffets a flying copter, so that it seems to hover on air."""

    requires = (Copter, Dice)

    force: float = param(
        150.0,
        unit="N",
        at_least=0,
        doc="The greatest force along each axis.",
        otherwise="2 % of its weight",
    )
    torque: float = param(
        300.0,
        unit="N·m",
        at_least=0,
        doc="The greatest torque about each axis.",
        otherwise="what tilts it 1°",
    )
    interval: float = param(
        0.6, unit="s", above=0, doc="Time between random draws of force and torque."
    )
    push: Vec3 = output(unit="N", doc="The present force.", instead="force")
    twist: Vec3 = output(unit="N·m", doc="The present torque.", instead="torque")
    time_left: float = state()
