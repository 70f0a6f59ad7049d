"""The lift of a planing hull, by the slender-body theory of Wagner and Zarnick.

A slice of still water sees each side of the bottom as a wedge that is driven down into it. The
wedge gives the slice momentum: the force for each metre of hull is D(m·w)/Dt, where w is the
wedge's speed into the water, and m the added mass of its wet span.
"""

import math

from jounce.components import Body, Collider, PlaningHull, Water
from jounce.components.fluids import Fluids
from jounce.engine.ecs.gravity import EARTH, rated
from jounce.engine.ecs.system import Parent, Phase, system
from jounce.engine.elementary import cos, exp, sin
from jounce.engine.geometry.vee_hull import KEEL, PARALLEL
from jounce.engine.math import Vec3, clamp
from jounce.engine.physics.solver.rows import Solver
from jounce.systems.water.buoyancy import SUCTION, skin_friction
from jounce.systems.water.loads import FluidLoad, add_rows

STRIPS = 24
PILE_UP = math.pi / 2  # The wet span of a wedge, over its span at the level of the still water.
CENTRE = 2 / math.pi  # Of pressure, along the wet span: the pressure goes with 1 / √(c² − y²).
SWAY = 1.0  # The added mass sideways, over ρ·draft². Theory has 2/π when quick and π/2 when slow.
# These four are fitted to Savitsky's equations of 1964, with the pressure on the hull's facets.
FLAT, STEEP = 0.89, 0.47  # The added mass, over theory's, is FLAT − STEEP × tan(deadrise).
HEEL = 1.9  # The share of its lift that a side gains, for each radian by which heel flattens it.
TRANSOM = 0.106  # The pressure falls to the air's at the transom, over this × speed × √(beam / g).


@system(Phase.SOLVE)
def apply_planing(
    hull: PlaningHull,
    collider: Collider,
    body: Parent[Body],
    fluids: Fluids,
    solver: Solver,
    dt: float,
    gravity: float = EARTH,
) -> None:
    """Write the solver rows of a planing hull: D(m·w)/Dt on each strip of each side.

    A side pushes along its own normal, so a hull that slides outward in a turn leans into it.
    """
    load, found = FluidLoad(), fluids.water_at(body.position)
    if found != 0 and not (body.asleep or body.kinematic):
        water = fluids.waters[found]
        if body.position.z - body.radius < water.center.z + water.waves:
            _plane(hull, collider, body, water, load, dt, gravity)
    hull.force = load.force
    if load.linear_z.z > 0.0:
        add_rows(load, body, solver, dt)


def _span(hull: PlaningHull, along: float) -> float:
    """Half of the beam, at a distance from the transom. It ends with the straight keel."""
    share = along / hull.length
    stem = clamp((KEEL - share) * STRIPS / KEEL, 0.0, 1.0)
    return hull.beam / 2.0 * min((1.0 - share) / (1.0 - PARALLEL), 1.0) * stem


def _added_mass(depth: float, slope: float, span: float) -> float:
    """Of one side of a wedge whose lower edge is at a depth, over ρ·length: ¼π·(wet span)²."""
    wet = clamp(PILE_UP * depth / slope, 0.0, span)
    return math.pi / 4.0 * wet * wet


def _plane(
    hull: PlaningHull,
    collider: Collider,
    body: Body,
    water: Water,
    load: FluidLoad,
    dt: float,
    gravity: float,
) -> None:
    """Add the load on one hull, strip by strip from the transom."""
    turned = body.orientation * collider.attitude
    ahead, up, cosine, sine = turned.forward(), turned.up(), cos(hull.deadrise), sin(hull.deadrise)
    transom = body.position + body.orientation.rotate(collider.center) + turned.rotate(hull.transom)
    step, friction, slope = KEEL * hull.length / STRIPS, skin_friction(body, water), sine / cosine
    forward = max((body.velocity - water.current).dot(ahead), 1e-6)
    relief = TRANSOM * forward * math.sqrt(hull.beam / rated(gravity)) / step  # In strips.
    fading, density = exp(-1.0 / relief), water.density * step
    lost = relief * (1.0 - fading)  # The first strip's mean of e^(−x / that length).
    for strip in range(STRIPS if up.z > 0.0 else 0):
        along = step * (strip + 0.5)
        keel = transom + ahead * along
        draft, flow = water.height_at(keel) - keel.z, water.velocity_at(keel)
        velocity = body.velocity_at(keel) - flow
        # In the time that the strip takes to pass through a slice, it sinks by twice `deepening`.
        speed, sinking = velocity.dot(ahead), -velocity.across(ahead).z
        time = step / max(abs(speed), 4.0 * abs(sinking), 1e-6)
        deepening = sinking * time / 2.0
        fore, aft = _span(hull, along + speed * time / 2.0), _span(hull, along - speed * time / 2.0)
        span = _span(hull, along)
        for side in (1.0, -1.0):
            out = turned.left() * side
            across, inward = (out + up * slope) * span, up * cosine - out * sine
            depth, rise = draft + max(-across.z, 0.0), max(abs(across.z), 0.01 * span)
            if depth <= -abs(deepening):
                continue
            still, wet = clamp(depth / rise, 0.0, 1.0), clamp(PILE_UP * depth / rise, 0.0, 1.0)
            point = keel + across * (CENTRE * wet if across.z > 0.0 else 1.0 - CENTRE * wet)
            share = (FLAT - STEEP * slope) * clamp(1.0 + HEEL * (slope - rise / span), 0.3, 1.6)
            entering = density * share * _added_mass(depth - deepening, rise / span, fore)
            leaving = density * share * _added_mass(depth + deepening, rise / span, aft)
            _accelerate(load, body, point, inward, flow, entering, leaving, time, dt)
            # The facets have borne the whole hydrostatic pressure, and friction up to the level of
            # the still water. This is the transom's relief of the one, and the rest of the other.
            head = min(gravity * (depth - still * rise / 2.0), SUCTION * forward * forward / 2.0)
            arm, area = point - body.position, density * span / cosine
            load.add_force(arm, inward * (-lost * head * still * area))
            rate = 0.5 * friction * (wet - still) * area * abs(speed)
            load.push(arm, ahead, -rate * speed, rate)
        # Sideways, the hull is a plate as deep as its draft.
        first = clamp(draft - deepening, 0.0, collider.half.z * 4.0 * fore / hull.beam)
        last = clamp(draft + deepening, 0.0, collider.half.z * 4.0 * aft / hull.beam)
        entering, leaving = SWAY * density * first * first, SWAY * density * last * last
        point = keel + up * ((first + last) / 4.0)
        _accelerate(load, body, point, turned.left(), flow, entering, leaving, time, dt)
        lost *= fading


def _accelerate(
    load: FluidLoad,
    body: Body,
    point: Vec3,
    normal: Vec3,
    flow: Vec3,
    entering: float,
    leaving: float,
    time: float,
    dt: float,
) -> None:
    """Add D(m·w)/Dt along a normal, where m goes from `entering` to `leaving` in a time.

    Water that the hull leaves keeps its momentum. Dw/Dt has the hull's acceleration, which the
    solver finds, and twice its turning: the normal turns, and the slice moves along it.
    """
    velocity, mass = body.velocity_at(point) - flow, (entering + leaving) / 2.0
    rate = max(leaving - entering, 0.0) / time
    turning = 2.0 * body.angular_velocity.cross(normal).dot(velocity)
    force = -rate * velocity.dot(normal) - mass * turning
    load.push(point - body.position, normal, force, rate + mass / dt)
