"""The pressure and friction of water on each wet facet of a body's colliders."""

import math

from jounce.components import Body, Buoyancy, Chassis, Collider, Pawn, Water
from jounce.components.boats import DAMPING, DRAG
from jounce.components.fluids import Fluids
from jounce.engine.ecs.gravity import rated
from jounce.engine.ecs.records.record import Record
from jounce.engine.ecs.system import Lookup, Phase, system
from jounce.engine.elementary import exp, log10
from jounce.engine.math import FORWARD, LEFT, UP, UPRIGHT, Vec3
from jounce.engine.physics.facets import (
    Facet,
    area_of,
    contains,
    facet_count,
    facet_of,
    tile_of,
    volume_of,
    wet_part,
)
from jounce.engine.physics.solver.rows import Solver
from jounce.systems.water.loads import FluidLoad, add_rows

FLOODED_DENSITY = 2500.0  # kg/m³, of what a vehicle is made of, with the air that stays in it.
SWIMMER_DENSITY = 820.0  # kg/m³, at which a pawn's head is out.
SUCTION = 0.2  # The share of a blunt body's drag that is on its back.
VISCOSITY = 1.19e-6  # m²/s
ROUGHNESS = 0.0008  # Added to the coefficient of friction.
CREEP = 0.06  # Below this Froude number, drag goes with the speed rather than with its square.
SEAM = 0.005  # Of a body's radius: a gap between its colliders that no water flows in.
TILES_PER_WAVE = 8.0
MOST_CUTS = 12


class Wetting(Record):
    """What is the same for all the facets of one body, and their sum of displaced volume."""

    weight: float  # N/m³ of the water that is kept out.
    gravity: float
    drag: float
    friction: float
    creep: float  # m/s
    volume: float


@system(Phase.SOLVE)
def apply_buoyancy(
    water: Water,
    fluids: Fluids,
    bodies: Lookup[Body],
    colliders: Lookup[Collider],
    buoyancies: Lookup[Buoyancy],
    vehicles: Lookup[Chassis],
    pawns: Lookup[Pawn],
    solver: Solver,
    dt: float,
    gravity: float,
) -> None:
    """Write the solver rows of a water's load on each body in it, which it keeps awake.

    A wet facet bears the pressure ρ·g·depth, Newton's ½ρ·C·v² for the flow across it, and skin
    friction. The waves that a body makes damp it, in proportion to its waterplane.
    """
    for body in bodies.values():
        is_near = body.position.z - body.radius < water.center.z + water.waves
        if not is_near or body.kinematic or body.carried:
            continue
        if fluids.water_at(body.position) != water.entity:
            continue
        owner = body.entity if body.entity in buoyancies else body.assembly()
        sealed, damping, drag = 1.0, DAMPING, DRAG
        if owner in buoyancies:
            given = buoyancies[owner]
            sealed, damping, drag = given.sealed, given.damping, given.drag
        elif owner in vehicles or owner in pawns:
            density = SWIMMER_DENSITY if owner in pawns else FLOODED_DENSITY
            sealed = min(body.mass / (density * max(_volume(body, colliders), 1e-12)), 1.0)
        wetting = Wetting(weight=sealed * water.density * gravity, gravity=gravity, drag=drag)
        wetting.friction = skin_friction(body, water)
        wetting.creep = CREEP * math.sqrt(rated(gravity) * body.radius)
        load, waterplane = FluidLoad(), FluidLoad()
        entity = body.first_collider
        while entity != 0:
            if not colliders[entity].trigger:
                _wet_collider(colliders[entity], body, colliders, water, wetting, load, waterplane)
            entity = colliders[entity].next
        if wetting.volume <= 0.0:
            continue
        area = waterplane.linear_z.z
        if area * body.radius > 1e-6 * wetting.volume:
            # Critical damping is 2·√(k·m), with k = ρ·g·area, for the mass that it displaces.
            rate = 2.0 * damping * sealed * water.density
            rate *= math.sqrt(gravity * wetting.volume / area)
            # The waterplane is a spring, which Newmark's rule steps without loss.
            load.add_vertical(waterplane, rate, rate + wetting.weight * dt / 4.0)
        if body.entity in buoyancies:
            buoyancies[body.entity].displacement = wetting.volume
            buoyancies[body.entity].force = load.force
        body.keep_awake()
        if not body.asleep:
            add_rows(load, body, solver, dt)


@system(Phase.FORCES)
def clear_buoyancy(buoyancy: Buoyancy) -> None:
    """Begin a step with a body's readings as they are out of water."""
    buoyancy.displacement, buoyancy.force = 0.0, Vec3(0.0, 0.0, 0.0)


def skin_friction(body: Body, water: Water) -> float:
    """The coefficient of friction, by the ITTC's line of 1957: 0.075 / (log₁₀ Re − 2)²."""
    reynolds = (body.velocity - water.current).length() * 2.0 * body.radius / VISCOSITY
    decades = log10(max(reynolds, 1e5)) - 2.0
    return 0.075 / (decades * decades) + ROUGHNESS


def _volume(body: Body, colliders: Lookup[Collider]) -> float:
    volume, entity = 0.0, body.first_collider
    while entity != 0:
        volume += 0.0 if colliders[entity].trigger else volume_of(colliders[entity])
        entity = colliders[entity].next
    return volume


def _head(water: Water, point: Vec3) -> float:
    """The pressure at a point, as a depth. A wave's share of it falls off as e^(−k·depth)."""
    depth = water.height_at(point) - point.z
    if water.waves == 0.0 or depth <= 0.0:
        return depth
    still = water.center.z - point.z
    return still + (depth - still) * exp(-math.tau / water.wavelength * depth)


def _wet_collider(
    collider: Collider,
    body: Body,
    colliders: Lookup[Collider],
    water: Water,
    wetting: Wetting,
    load: FluidLoad,
    waterplane: FluidLoad,
) -> None:
    """Add up the wet facets of one collider. In waves, a long facet is cut into tiles."""
    center = body.position + body.orientation.rotate(collider.center)
    is_sphere = collider.half.dot(collider.half) == 0.0  # Its facets must not make it turn.
    turned = UPRIGHT if is_sphere else body.orientation * collider.attitude
    # To a collider that is small beside the waves, the pressure is linear and the flow uniform.
    radius = collider.half.length() + collider.rounding
    is_small = water.waves == 0.0 or radius * TILES_PER_WAVE < water.wavelength / 2.0
    head, flow = _head(water, center), water.velocity_at(center)
    along_x = _head(water, center + FORWARD * radius) - _head(water, center - FORWARD * radius)
    along_y = _head(water, center + LEFT * radius) - _head(water, center - LEFT * radius)
    gradient = Vec3(along_x / (2.0 * radius), along_y / (2.0 * radius), -1.0)
    for index in range(facet_count(collider)):
        a, b, c = facet_of(collider, index)
        a, b, c = turned.rotate(a), turned.rotate(b), turned.rotate(c)
        heads = Vec3(head + gradient.dot(a), head + gradient.dot(b), head + gradient.dot(c))
        whole, cuts = Facet(center + a, center + b, center + c), 1
        if center.z + min(a.z, b.z, c.z) >= water.center.z + water.waves:
            continue
        if not is_small:
            longest = max((b - a).length(), (c - b).length(), (a - c).length())
            cuts += int(min(longest * TILES_PER_WAVE / water.wavelength, MOST_CUTS - 1.0))
        for each in range(cuts * cuts):
            tile = tile_of(whole, cuts, each)
            if not is_small:
                heads = Vec3(_head(water, tile.a), _head(water, tile.b), _head(water, tile.c))
            if max(heads.x, heads.y, heads.z) <= 0.0:
                continue
            if not is_small:
                flow = water.velocity_at((tile.a + tile.b + tile.c) / 3.0)
            for half in range(2):
                facet, depths = wet_part(tile, heads, half)
                _wet_facet(facet, depths, flow, body, colliders, water, wetting, load, waterplane)


def _wet_facet(
    facet: Facet,
    depths: Vec3,
    flow: Vec3,
    body: Body,
    colliders: Lookup[Collider],
    water: Water,
    wetting: Wetting,
    load: FluidLoad,
    waterplane: FluidLoad,
) -> None:
    """Add the load on one triangle, from the middles of its edges: that is exact for buoyancy."""
    (a, b, c), (p, q, r), whole = facet, depths, area_of(facet)
    area = whole.length() / 3.0
    if area == 0.0:
        return
    inward = -whole.unit()
    outside = (a + b + c) / 3.0 - body.position - inward * (SEAM * body.radius)
    is_covered = _is_covered(body, colliders, outside)
    for _ in range(3):
        point, depth = (a + b) * 0.5, (p + q) * 0.5
        a, b, c, p, q, r = b, c, a, q, r, p
        arm, velocity = point - body.position, body.velocity_at(point) - flow
        # By the divergence theorem, the facets' areas seen from below add up to the waterplane.
        waterplane.push(arm, UP, -velocity.z * area * inward.z, area * inward.z)
        wetting.volume += depth * area * inward.z
        load.add_force(arm, inward * (wetting.weight * depth * area))
        if is_covered:
            continue
        closing, sliding = -velocity.dot(inward), velocity.across(inward)
        slope = math.sqrt(closing * closing + wetting.creep * wetting.creep)
        slope *= 0.5 * water.density * wetting.drag
        pressure = slope * closing * (1.0 - SUCTION if closing > 0.0 else SUCTION)
        # Where suction would take the pressure below the air's, air gets in: a transom runs dry.
        pressure = max(pressure, -water.density * wetting.gravity * depth)
        slope = pressure / closing if closing < -wetting.creep else slope
        load.push(arm, inward, pressure * area, slope * area)
        speed = sliding.length()
        rate = 0.5 * water.density * wetting.friction * speed * area
        load.push(arm, sliding.unit(), -rate * speed, rate)


def _is_covered(body: Body, colliders: Lookup[Collider], arm: Vec3) -> bool:
    """Whether a point, from the centre of mass, is in one of a body's solids, out of the flow."""
    point, entity = body.orientation.unrotate(arm), body.first_collider
    if colliders[entity].next == 0:
        return False
    while entity != 0:
        collider = colliders[entity]
        if not collider.trigger and contains(collider, point):
            return True
        entity = collider.next
    return False
