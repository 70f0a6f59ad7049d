"""The rider of a bike, and its saddle."""

import math

from jounce.components.chassis.chassis import Chassis
from jounce.components.crew import Seat
from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.field_types import Entity
from jounce.engine.ecs.records.fields import derived, output, param, state
from jounce.engine.elementary import asin, atan, cos, sin
from jounce.engine.math import Vec3, clamp


class Rider(Component):
    """Balances a bike: it countersteers to the lean that `steer` asks for, or puts a foot down.

    It acts only on the fork's `Hinge`, on the throttle and the brakes, and against the ground with
    a foot. Its own mass is part of the `Chassis`.
    """

    requires = (Chassis,)

    max_lean: float = param(
        "45 deg",
        unit="rad",
        above=0,
        at_most=1.1,
        doc="The lean at full `steer`. It is less at low speed, and on a loose surface.",
        otherwise="what takes 70 % of the tires' side grip",
    )
    max_wheelie: float = param(
        "20 deg",
        unit="rad",
        at_least=0,
        at_most=math.pi,
        doc="The pitch at which it holds a wheelie. From 90°, it lets the bike loop.",
    )
    steering_torque: float = param(
        200.0,
        unit="N·m",
        at_least=0,
        doc="The greatest torque on the handlebars. With 0, the hands are off.",
        otherwise="5 % of the bike's weight × its wheelbase",
    )
    foot_speed: float = param(
        3.0,
        unit="m/s",
        at_least=0,
        doc="The speed below which a foot is down. With 0, none ever is.",
        otherwise="0.8·√(gravity × wheelbase)",
    )
    leg_force: float = param(
        1200.0,
        unit="N",
        at_least=0,
        doc="The greatest push of a foot on the ground.",
        otherwise="half the bike's weight",
    )

    hinge: Entity = derived()  # The fork's.
    front: Entity = derived()
    rear: Entity = derived()
    wheelbase: float = derived(1.4, unit="m")
    setback: float = derived(0.7, unit="m")  # Of the rear tire, from the centre of mass.
    height: float = derived(0.6, unit="m")  # Of the centre of mass.
    fall_time: float = derived(0.3, unit="s")  # In which a small lean grows by e: √(I / (m·g·h)).
    crown: float = derived(0.0, unit="m")  # The tires' mean crown radius.
    upright: float = derived(0.9)  # Z of the hinge's axis: the cosine of the rake, with its sign.
    lock: float = derived(0.5, unit="rad")  # The steering angle on the ground, at a hinge's limit.
    tightest: float = derived(0.3, unit="1/m")  # The curvature that leaves lock to balance with.
    brake_strength: float = derived(1.0)  # In g, of the front brake.
    foothold: Vec3 = derived(unit="m")  # Where the left foot stands, from the body's origin.

    lean: float = output(
        0.0, unit="rad", doc="From the vertical; positive is to the left.", instead="rotation"
    )
    wanted_lean: float = output(
        0.0, unit="rad", doc="The lean that it is steering to.", instead="Controls.steer"
    )
    foot: int = output(
        0, doc="The foot that is down: 1 is the left, −1 the right.", instead="foot_speed"
    )
    fallen: bool = output(False, doc="The bike lies on its side, or worse.", instead="rotation")
    speed: float = state()  # Over what it rides on.
    slowing: float = state()  # m/s², smoothed.
    lean_rate: float = state()
    lean_change: float = state()  # Of `lean_rate`, in the last step.
    pitch: float = state()  # From the ground, or in the air from level; positive is nose up.
    pitch_rate: float = state()
    wanted_rate: float = state()
    steer: float = state()  # `Demand.steer`, smoothed.
    trim: float = state()  # In g: the integral term, for what its model of the bike leaves out.
    grip: float = state(1.0)  # Of the surface, as it remembers it.

    def pitch_ahead(self) -> float:
        """The pitch from the ground that the bike will have in a moment; positive is nose up."""
        return self.pitch + self.fall_time * self.pitch_rate

    def balance(self, lean: float) -> float:
        """The sideways acceleration, in g, that balances a lean. A round tire takes some off."""
        arm = self.height - self.crown
        return arm * sin(lean) / (self.crown + arm * cos(lean))

    def lean_for(self, balance: float) -> float:
        """The inverse of `balance`: φ = φ₀ + asin(t·sin φ₀ / (h − t)), with tan φ₀ = a / g."""
        ideal = atan(balance)
        return ideal + asin(clamp(self.crown * sin(ideal) / (self.height - self.crown), -1.0, 1.0))

    def most_lean(self, speed: float, gravity: float) -> float:
        """The lean that full `steer` asks for at a speed."""
        by_grip = self.balance(self.max_lean) * self.grip
        by_lock = speed * speed * self.tightest / gravity
        # A smooth least of the two, since where they meet it has neither grip nor lock to spare.
        return self.lean_for(by_grip * by_lock / math.sqrt(by_grip**2 + by_lock**2))

    def steer_for(self, curvature: float, speed: float, gravity: float) -> float:
        """The `Controls.steer` that gives a steady bend of some curvature, in 1/m to the left."""
        speed = max(abs(speed), 1e-3)
        lean = self.lean_for(speed * speed * curvature / gravity)
        return clamp(lean / max(self.most_lean(speed, gravity), 1e-12), -1.0, 1.0)


class Saddle(Component):
    """Makes a seat one that is sat astride, with the hips at its position. It is only drawn."""

    requires = (Seat,)

    grips: Vec3 = param(
        (0.6, 0.32, 0.22), unit="m", doc="Where the left hand is. It turns with the front wheel."
    )
    pegs: Vec3 = param((0.05, 0.22, -0.52), unit="m", doc="Where the left foot rests.")

    bars: Entity = derived(doc="The body that the grips are on.", instead="grips")
    left_grip: Vec3 = derived()  # From that body's centre of mass, in its axes.
    right_grip: Vec3 = derived()
