"""A tire's law: the force of steady rolling, from its slip, its camber and its load.

`grip_road` takes any law in one form. In each direction, near the present slip,

    sliding speed = drift − resistance × force / load,   and   |force| ≤ friction × load

Drift and resistance go with the speed of rolling, so at a standstill only the tread gives way.
"""

import math

from jounce.components import Body, MagicFormula, Mount, Tire, TireLaw, Wheel
from jounce.engine.ecs.system import Lookup, Parent, Phase, system
from jounce.engine.elementary import asin, tan
from jounce.engine.math import clamp
from jounce.systems.wheels.magic_formula import TireState, evaluate
from jounce.systems.wheels.slip import contact_frame, measure_slip, slip_speed

FULL_SLIDE = 5.0  # The saturation at which only the sliding grip is left.
LEAST_LOAD = 0.1  # Of that at rest: the least for which a law is asked.
LEAST_GRIP = 0.1  # Of `grip`: what `grip_sensitivity` leaves under any load.


def saturate(tire: Tire, wheel: Wheel) -> None:
    """Store a tire's combined slip, as a share of that at which the simple law peaks."""
    per_speed, share = 1.0 / slip_speed(wheel), _grip_share(tire, wheel)
    compliance = _compliance(tire, wheel, True)
    along = tire.slip_ratio / (
        (_compliance(tire, wheel, False) + tire.added_slip * per_speed)
        * max(tire.grip * share, 1e-3)
    )
    by_camber = _camber_thrust(tire, wheel) * compliance * abs(wheel.ground_speed) * per_speed
    across = (tire.side_slip - by_camber) / (
        (compliance + tire.added_side_slip * per_speed) * max(tire.side_grip * share, 1e-3)
    )
    tire.saturation = 0.5 * math.sqrt(along * along + across * across)


def simple_law(tire: Tire, wheel: Wheel, sideways: bool) -> tuple[float, float, float]:
    """The drift, resistance and friction of a tire that has no `TireLaw`, in one direction.

    With s = stiffness × slip / grip, the force is grip × load × s / (1 + s²/4). That peaks at
    s = 2, and then friction falls to `sliding_grip` of it. Camber counts as so much side slip.
    """
    rolling = abs(wheel.ground_speed) * _compliance(tire, wheel, sideways)
    drift = rolling * _camber_thrust(tire, wheel) if sideways else 0.0
    rolling *= (1.0 + min(tire.saturation, 1.0) ** 2) / max(wheel.surface_grip, 1e-3)
    slide = clamp((tire.saturation - 1.0) / (FULL_SLIDE - 1.0), 0.0, 1.0)
    remaining = 1.0 - (1.0 - tire.sliding_grip) * slide * slide * (3.0 - 2.0 * slide)
    peak = tire.side_grip * tire.side_grip_scale if sideways else tire.grip
    return drift, rolling, peak * remaining * wheel.surface_grip * _grip_share(tire, wheel)


def simple_aligning_torque(tire: Tire, wheel: Wheel) -> float:
    """−trail × the side force that slip gives. The trail shrinks to 0 at the peak of grip."""
    if tire.pneumatic_trail == 0.0 or tire.saturation >= 1.0:
        return 0.0
    rolling = wheel.ground_speed / slip_speed(wheel)  # In reverse, the force acts ahead.
    thrust = _camber_thrust(tire, wheel) * wheel.load * wheel.surface_grip * abs(rolling)
    force = tire.side_force - thrust / (1.0 + tire.saturation**2)
    return -tire.pneumatic_trail * (1.0 - tire.saturation) * rolling * force


def _compliance(tire: Tire, wheel: Wheel, sideways: bool) -> float:
    """The slip for each unit of force over load, where slip is small."""
    if not sideways:
        return 1.0 / tire.slip_stiffness
    loading = max(wheel.load, 0.0) / wheel.rest_load
    fade = 1.0 + tire.load_sensitivity * (max(loading, LEAST_LOAD) - 1.0)
    return fade / (tire.cornering_stiffness * tire.cornering_scale)


def _camber_thrust(tire: Tire, wheel: Wheel) -> float:
    """The side force over load that camber gives, toward the lean: stiffness × sin(camber)."""
    return -tire.camber_stiffness * wheel.axle.dot(wheel.normal)


def _grip_share(tire: Tire, wheel: Wheel) -> float:
    """Friction at the present load, over that at the rated load."""
    if tire.grip_sensitivity == 0.0:
        return 1.0
    excess = max(wheel.load, 0.0) / tire.rated_load - 1.0
    return max(1.0 - tire.grip_sensitivity * excess, LEAST_GRIP)


@system(Phase.SENSE)
def sense_slip(
    law: TireLaw, tire: Tire, wheel: Wheel, body: Parent[Body], bodies: Lookup[Body]
) -> None:
    """Fill in what a tire's law reads: its load, speed, slip and camber.

    Camber is the angle between the axle and the ground's plane. In the air, slip and camber are 0.
    """
    law.load = max(wheel.load, LEAST_LOAD * wheel.rest_load)
    share = _grip_share(tire, wheel)
    law.grip, law.side_grip = tire.grip * share, tire.side_grip * share
    if body.asleep or wheel.ground == 0:
        law.speed = law.slip_ratio = law.side_slip = law.camber = 0.0
        return
    forward, left, patch = contact_frame(wheel)
    measure_slip(tire, wheel, body, bodies.get(wheel.support), forward, left, patch)
    law.speed, law.slip_ratio, law.side_slip = wheel.ground_speed, tire.slip_ratio, tire.side_slip
    law.camber = asin(clamp(wheel.axle.dot(wheel.normal), -1.0, 1.0))


@system(Phase.SOLVE)
def linearize_law(law: TireLaw, tire: Tire, wheel: Wheel) -> None:
    """Turn the forces and slopes that a tire's law has written into lines for `grip_road`.

    Each line goes through the law's force, so steady slip gives just that. It is no flatter than
    the chord from no slip, since a tangent near the peak would carry a light wheel past rolling.
    """
    law.is_written = (law.force, law.side_force, law.slope, law.side_slope) != (0.0, 0.0, 0.0, 0.0)
    reference, surface = slip_speed(wheel), max(wheel.surface_grip, 1e-3)
    rolling = abs(law.speed) / reference
    # A tire that slides where it stands follows the law too.
    speed = reference * min(rolling + abs(law.slip_ratio) + abs(law.side_slip), 1.0)
    along, across = law.force / law.load, law.side_force / law.load
    slope = _steepened(law.slope / law.load, along, law.slip_ratio, tire.slip_stiffness)
    law.drift = speed * (along / slope - law.slip_ratio)
    law.resistance = speed / (slope * surface)
    slope = _steepened(law.side_slope / law.load, -across, law.side_slip, tire.cornering_stiffness)
    law.side_drift = speed * (across / slope + law.side_slip)
    law.side_resistance = speed / (slope * surface * tire.cornering_scale)

    # Real tires reach a little beyond the ellipse of their two peaks.
    grip, side_grip = max(law.grip, 1e-3), max(law.side_grip, 1e-3)
    used = math.sqrt((along / grip) ** 2 + (across / side_grip) ** 2)
    reach = max(used, 1.0) * wheel.surface_grip
    law.friction, law.side_friction = grip * reach, side_grip * tire.side_grip_scale * reach
    touching = clamp(wheel.load / law.load, 0.0, 1.0)
    tire.aligning_torque = law.aligning_torque * wheel.surface_grip * rolling * touching


def _steepened(slope: float, force: float, slip: float, stiffness: float) -> float:
    """A slope, or else the chord. Near no slip an offset swells that, so `stiffness` bounds it."""
    chord = force / slip if abs(slip) > 1e-9 else 0.0
    return max(slope, min(chord, stiffness), 1e-4 * stiffness)


@system(Phase.SETUP)
def fit_magic_formula(formula: MagicFormula, wheel: Wheel, mount: Mount) -> None:
    """Derive a Magic Formula tire's pressure, and mirror it if it is not on its file's side."""
    file = formula.file
    formula.suggest(pressure=file.inflpres or file.nompres)
    side = wheel.on_vehicle().y if wheel.nested_body else mount.offset.y
    formula.is_mirrored = side != 0 and (side < 0) != file.is_right
    # The range that was measured. Some files cover braking alone, and so hold for as much drive.
    formula.most_slip = max(abs(file.kpumin), abs(file.kpumax)) or 1.5
    formula.most_side_slip = tan(min(max(abs(file.alpmin), abs(file.alpmax)) or 1.5, 1.5))
    formula.most_camber = max(abs(file.cammin), abs(file.cammax)) or math.pi / 2
    formula.most_load = file.fzmax or 3 * file.fnomin * file.lfzo


@system(Phase.FORCES)
def apply_magic_formula(formula: MagicFormula, law: TireLaw) -> None:
    """Write a tire's forces by the Magic Formula: y = D·sin(C·atan(B·x − E·(B·x − atan B·x))).

    Its polynomials hold only where the tire was measured. So slip and camber stop at the file's
    ranges, and beyond its greatest load the forces are in proportion to the load.
    """
    side = -1.0 if formula.is_mirrored else 1.0
    beyond = max(
        abs(law.slip_ratio) / formula.most_slip, abs(law.side_slip) / formula.most_side_slip, 1.0
    )
    # A file with a positive PKY1 counts the slip angle the other way than ISO does.
    way = side if formula.file.pky1 * formula.file.pky2 < 0.0 else -side
    at = TireState(
        load=min(law.load, formula.most_load),
        kappa=law.slip_ratio / beyond,
        alpha=way * law.side_slip / beyond,
        gamma=side * clamp(law.camber, -formula.most_camber, formula.most_camber),
        speed=law.speed,
        pressure=formula.pressure,
        grip_scale=formula.grip_scale,
    )
    evaluate(formula.file, at)
    overload = law.load / at.load
    law.force, law.slope = at.fx * overload, abs(at.chord_x) * overload / beyond
    law.side_force, law.side_slope = side * at.fy * overload, abs(at.chord_y) * overload / beyond
    law.aligning_torque = side * at.mz * overload
    law.grip, law.side_grip = abs(at.mu_x), abs(at.mu_y)
