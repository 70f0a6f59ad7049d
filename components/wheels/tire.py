"""The tire. Its force is computed in `systems/wheels/tire_law.py`."""

from jounce.engine.ecs.records.component import Component
from jounce.engine.ecs.records.fields import derived, output, param, scratch, state


class Tire(Component):
    """A wheel's grip and compliance: force rises with slip to a peak, and falls in a slide.

    The peaks along the wheel and across it lie on one friction ellipse. Beside a `TireLaw`,
    such as a `MagicFormula`, that gives the force, and these figures tell the aids what to expect.
    """

    _beside = "Wheel"
    _to_disable = "for a solid wheel, give `Tire` a high `stiffness`"

    grip: float = param(
        1.0,
        at_least=0,
        at_most=20,
        doc="Peak friction coefficient on asphalt, along the wheel.",
        otherwise="0.9 at the front, 1 at the rear",
    )
    side_grip: float = param(
        1.0,
        at_least=0,
        at_most=20,
        doc="Peak friction coefficient on asphalt, across the wheel.",
        otherwise="`grip`; with neither given, no more than a tall car can take",
    )
    sliding_grip: float = param(
        0.8, above=0, at_most=1, doc="The share of peak grip left in a full slide."
    )
    slip_stiffness: float = param(
        20.0, above=0, doc="Longitudinal force over load, per unit of slip ratio."
    )
    cornering_stiffness: float = param(
        16.0,
        unit="1/rad",
        above=0,
        doc="Side force over load, per unit of slip angle.",
        otherwise="14 at the front, 18 at the rear",
    )
    load_sensitivity: float = param(
        0.5,
        at_least=0,
        at_most=1,
        doc="Load sensitivity: at 0 cornering stiffness follows the load; at 1 it ignores it.",
    )
    rolling_resistance: float = param(
        0.012, at_least=0, at_most=1, doc="Rolling drag, as a share of the load."
    )
    stiffness: float = param(
        2.2e5,
        unit="N/m",
        above=0,
        doc="Spring rate along the ground's normal; less is softer.",
        otherwise="what sags 5 % of the radius",
    )
    restitution: float = param(
        0.7, at_least=0, at_most=1, doc="How much of a bounce the tire itself returns."
    )
    adhesion: float = param(
        0.0, unit="N", at_least=0, doc="The pull that it takes to lift it off the ground."
    )
    tread_stiffness: float = param(
        4e5,
        unit="N/m",
        above=0,
        doc="The tread's spring rate along the wheel.",
        otherwise="its load over 2.5 % of the radius",
    )
    side_tread_stiffness: float = param(
        2.5e5,
        unit="N/m",
        above=0,
        doc="The tread's spring rate across the wheel.",
        otherwise="its load over 4 % of the radius",
    )
    tread_damping: float = param(
        0.3, at_least=0, at_most=2, doc="Damping ratio of the car rocking on its treads."
    )
    grip_sensitivity: float = param(
        0.0,
        at_least=0,
        at_most=1,
        doc="Friction is `grip` × (1 − this × (load / `rated_load` − 1)). A car's is 0.1 to 0.2.",
    )
    rated_load: float = param(
        3500.0,
        unit="N",
        above=0,
        doc="The load at which friction is `grip`.",
        otherwise="the load at rest",
    )
    camber_stiffness: float = param(
        0.0,
        unit="1/rad",
        at_least=0,
        at_most=100,
        doc="Side force over load, toward the lean, per unit of camber. Most tires' is about 1.",
    )
    pneumatic_trail: float = param(
        0.0,
        unit="m",
        at_least=0,
        doc="How far behind the patch's centre a small side force acts. A car's is about 30 mm.",
    )

    sag: float = derived(
        0.0,
        unit="m",
        doc="Deflection at rest. The unloaded tire is this much larger than `Wheel.radius`.",
        instead="stiffness",
    )
    damping: float = derived(0.0, unit="N·s/m", instead="restitution, tread_damping")
    tread_lag: float = derived(
        0.02, unit="s", doc="The tread's damping over its stiffness.", instead="tread_damping"
    )

    force: float = output(
        0.0, unit="N", doc="Force from the ground, along the wheel.", instead="grip"
    )
    side_force: float = output(
        0.0, unit="N", doc="Force from the ground, to the left.", instead="side_grip"
    )
    aligning_torque: float = output(
        0.0,
        unit="N·m",
        doc="Torque from the ground, about its normal; positive turns left.",
        instead="pneumatic_trail",
    )
    slip_ratio: float = output(
        0.0,
        doc="Longitudinal slip: positive in wheelspin, −1 when locked.",
        instead="slip_stiffness",
    )
    side_slip: float = output(
        0.0,
        doc="The tangent of the slip angle; positive sliding to the left.",
        instead="cornering_stiffness",
    )
    saturation: float = output(
        0.0, doc="Combined slip, as a share of that at peak grip.", instead="sliding_grip"
    )
    tread: float = state()  # N held by the bent tread.
    side_tread: float = state()
    buried: bool = state()  # It was put under the ground, and has yet to reach its ride height.
    row_handle: int = state(local=True)  # Of its row along the normal; the two for grip follow.
    rim_handle: int = state(local=True)

    cornering_scale: float = scratch(
        1.0, doc="Multiplies `cornering_stiffness`.", instead="cornering_stiffness"
    )
    side_grip_scale: float = scratch(1.0, doc="Multiplies `side_grip`.", instead="side_grip")
    added_slip: float = scratch(
        0.0,
        unit="m/s",
        doc="More slip along the wheel, at a force equal to the load.",
        instead="SpinSlip.floor",
    )
    added_side_slip: float = scratch(
        0.0,
        unit="m/s",
        doc="More slip across the wheel, at a force equal to the load.",
        instead="SpinSlip.side_floor",
    )
