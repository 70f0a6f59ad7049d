"""Joints, which are presets of one six-axis joint, and the actuator that drives one."""

from typing import Any

from jounce.components.chassis.controls import Input
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.descriptors import Field
from jounce.engine.ecs.records.fields import output, param, state
from jounce.engine.errors import ContentError, shown
from jounce.engine.math import UP, ZERO, Vec3
from jounce.engine.physics.joints.joint import Joint
from jounce.engine.units import quantity


class _Preset(Component):
    """What every kind of joint has."""

    requires = (Joint,)
    _joins_by = "to"

    to: str = param(
        "",
        doc="The name of the entity that it is joined to, or `root`, or `world`. Without it, that "
        "is the nearest body above, or else the world.",
    )
    collide: bool = param(False, doc="Whether the two bodies collide with each other.")
    break_force: float = param(
        0.0, unit="N", at_least=0, doc="The force at which it parts. With 0, it never does."
    )
    force: Vec3 = output(
        unit="N", doc="The force on its own body, in the world's axes.", instead="break_force"
    )
    torque: Vec3 = output(unit="N·m", doc="The torque on its own body, about the joint.")


class Hinge(_Preset):
    """A joint that lets a body turn about one axis through its entity's origin."""

    axis: Vec3 = param(UP, doc="The axis, in the entity's own axes.", mirrors="axial")
    limits: tuple[float, ...] = param(
        (), unit="rad", doc="[least, greatest] `angle`. Without them, it turns freely."
    )
    stiffness: float = param(
        0.0, unit="N·m/rad", at_least=0, doc="The rate of a spring toward an `angle` of 0."
    )
    damping: float = param(0.0, unit="N·m·s/rad", at_least=0, doc="The damping rate.")
    friction: float = param(0.0, unit="N·m", at_least=0, doc="The torque of dry friction.")
    angle: float = output(
        0.0,
        unit="rad",
        doc="From the pose as built, right-handed about `axis`. It counts whole turns.",
        instead="limits",
    )
    speed: float = output(0.0, unit="rad/s", doc="The rate of `angle`.", instead="Actuator.speed")


class Slider(_Preset):
    """A joint that lets a body slide along one axis, without turning."""

    axis: Vec3 = param(UP, doc="The axis, in the entity's own axes.", mirrors=True)
    limits: tuple[float, ...] = param(
        (), unit="m", doc="[least, greatest] `travel`. Without them, it slides without end."
    )
    stiffness: float = param(
        0.0, unit="N/m", at_least=0, doc="The rate of a spring toward a `travel` of 0."
    )
    damping: float = param(0.0, unit="N·s/m", at_least=0, doc="The damping rate.")
    friction: float = param(0.0, unit="N", at_least=0, doc="The force of dry friction.")
    travel: float = output(
        0.0, unit="m", doc="From the pose as built, along `axis`.", instead="limits"
    )
    speed: float = output(0.0, unit="m/s", doc="The rate of `travel`.", instead="Actuator.speed")


def swing_param(doc: str) -> Any:
    """Declare the greatest angle of a ball joint, to either side, about one axis."""
    return param("180 deg", unit="rad", at_least=0, doc=f"{doc}, either way. 180° is no limit.")


class BallJoint(_Preset):
    """A joint that lets a body turn every way about its entity's origin."""

    max_roll: float = swing_param("The greatest turn about its own X")
    max_pitch: float = swing_param("The greatest turn about its own Y")
    max_yaw: float = swing_param("The greatest turn about its own Z")


class Weld(_Preset):
    """A joint that holds a body rigidly."""


class Rope(_Preset):
    """A weightless rope from its entity's origin. It only pulls, and nothing collides with it."""

    length: float = param(
        1.0,
        unit="m",
        above=0,
        doc="The furthest apart that its two ends can be.",
        otherwise="the distance to `anchor`",
    )
    anchor: Vec3 = param(
        ZERO,
        unit="m",
        doc="Where its other end is tied, from the entity's origin as built. `world.join` "
        "measures it from `at`, and without it ties the rope to the first body's origin.",
        mirrors=True,
    )
    distance: float = output(0.0, unit="m", doc="Between its two ends.", instead="length")


JointPreset = Hinge | Slider | BallJoint | Weld | Rope
PRESETS = Hinge, Slider, BallJoint, Weld, Rope


class Actuator(Component):
    """A motor or a ram beside a `Hinge` or a `Slider`, or a winch beside a `Rope`.

    It goes to its `target`, and holds there. A load above its rating forces it back.
    """

    alternatives = (("force",), ("torque",))

    input: Input = param(Input.NONE, doc="The control that moves its `target`, as a lever would.")
    speed: float = param(
        1.0, unit="m/s or rad/s", above=0, doc="Its top speed, which full input asks for."
    )
    ramp_time: float = param(
        0.0,
        unit="s",
        at_least=0,
        scales=0.5,
        doc="The time in which its input brings it to `speed`. It stops in a third of that.",
    )
    force: float = param(0.0, unit="N", at_least=0, doc="Its rating, beside a slider or a rope.")
    torque: float = param(0.0, unit="N·m", at_least=0, doc="Its rating, beside a hinge.")
    target: float = state(
        0.0,
        unit="m or rad",
        doc="The `angle` or `travel` that it goes to; of a rope, the length to wind in.",
    )
    setpoint: float = state()  # Where this step is to end, on the way to `target`.
    is_sent: bool = state()  # Code has set `target`, and the input has not moved it since.
    level: float = state()  # The last step's input.
    asked: float = state(local=True)  # The speed that the last step asked of its joint,
    last_speed: float = state(local=True)  # and the speed with which that began.
    acceleration: float = state(local=True)  # What its rating gives with its load; 0 if not known.

    def __init__(self, **values: Any) -> None:
        super().__init__(**values)
        for name in ("speed", "target"):  # Refuse the units of the other kind of joint.
            if name in values and (self.given("force") or self.given("torque")):
                self._check_unit(values[name], self._unit_of(self.fields[name]))

    def _check_unit(self, value: object, unit: str) -> None:
        """Either the unit or the rating is wrong, and only the joint could say which."""
        try:
            quantity(value, unit)
        except ContentError:
            if str(value).strip()[-1].isdigit():  # An angle with no unit.
                raise
            rating, other, joint = "force", "torque", "a `Hinge`"
            if self.given("torque"):
                rating, other, joint = other, rating, "a `Slider` or a `Rope`"
            problem = f"{shown(value)} has the wrong kind of unit to go with `{rating}`"
            remedy = f"beside {joint}, give `{other}` in place of `{rating}`; or else use {unit}"
            raise ContentError(f"{problem}; {remedy}", value) from None

    def _unit_of(self, field: Field) -> str:
        return str(field.declared.unit).split(" or ")[-1 if self.given("torque") else 0]
