import math

import numpy as np
import pytest
from pytest import approx

import jounce
from cars import G, cart, sideslip, speed, tilted
from jounce import Phase, system, tire_forces
from jounce.components import Body, MagicFormula, Mount, Plane, Tire, TireLaw, Wheel
from jounce.systems import (
    apply_magic_formula,
    find_ground,
    fit_magic_formula,
    flex_tire,
    grip_road,
    linearize_law,
    sense_slip,
)
from jounce.testing import Rig
from rigs import drive, level, start, thing, trace, variant

TOURING = {"MagicFormula": "touring"}
ON_FILES = variant(front=TOURING, rear=TOURING)


def drum(*parts, slip_ratio=0.0, side_slip=0.0, lean=0.0, way=1, mass=350, law=(), **fields):
    """A wheel held at a slip and a lean, at 20 m/s. Returns it and its tire."""
    tire = Tire(**{"grip": 1, "cornering_stiffness": 16, "stiffness": 2e5} | fields)
    wheel = Wheel(radius=0.3, spin=20 * (way + slip_ratio) / 0.3)
    body = Body(
        mass=mass,
        position=(0, 0, 0.3 * math.cos(lean)),
        orientation=tilted(lean),
        velocity=(20 * way, 20 * side_slip, 0),
    )
    rig = Rig(body, [wheel, tire, *parts])
    rig.add(Plane())
    rig.hold()
    staged = (sense_slip, *law, linearize_law) if parts else ()
    rig.run(find_ground, *staged, grip_road, flex_tire, steps=30)
    return wheel, tire


@pytest.mark.parametrize("mass", [200, 600])
def test_friction_falls_with_load_by_the_grip_sensitivity(mass):
    fields = {"grip_sensitivity": 0.2, "rated_load": 3000, "sliding_grip": 1}
    wheel, tire = drum(slip_ratio=0.5, mass=mass, **fields)
    assert tire.force / wheel.load == approx(1 - 0.2 * (mass * G / 3000 - 1), rel=1e-3)


def test_the_rated_load_is_by_default_that_at_rest():
    wheel, tire = drum(side_slip=0.5, grip_sensitivity=0.3, sliding_grip=1, mass=500)
    assert (tire.rated_load, -tire.side_force) == approx((500 * G, wheel.load), rel=1e-3)


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("degrees", [-3, 45])
def test_camber_pushes_toward_the_lean(degrees, way):
    lean = math.radians(degrees)
    wheel, tire = drum(lean=lean, way=way, camber_stiffness=0.9, pneumatic_trail=0.03)
    s = 0.9 * math.sin(lean)
    assert tire.side_force / wheel.load == approx(-s / (1 + s * s / 4), rel=0.01)
    assert tire.aligning_torque == approx(0, abs=0.5)


def test_the_aligning_torque_is_trail_times_force_and_fades_at_the_limit():
    def trail(side_slip, way=1):
        _, tire = drum(side_slip=side_slip, way=way, pneumatic_trail=0.03)
        return -tire.aligning_torque / tire.side_force

    assert (trail(1e-3), trail(1e-3, way=-1), trail(0.2)) == approx((0.03, -0.03, 0), abs=3e-4)


def test_pneumatic_trail_moves_the_side_forces_back():
    def front_share(trail):
        world, car = start(cart(wheels={"Tire": {"pneumatic_trail": trail}}), speed=20)
        drive(world, car, 3, steer=0.005)
        forces = [tire.side_force for tire in world.children(car, Tire)]
        return sum(forces[:2]) / sum(forces)

    assert front_share(0.1) - front_share(0) == approx(0.1 / 2.6, rel=0.1)


def circling(sensitivity, **bars):
    """The most side acceleration as the steering winds on at 25 m/s, and the most sideslip."""
    tires = {"Tire": {"grip_sensitivity": sensitivity, "load_sensitivity": 0, "sliding_grip": 1}}
    ends = {end: tires | {"AntiRollBar": {"stiffness": 1e3}} for end in ("front", "rear")}
    ends["rear"]["Tire"] = tires["Tire"] | {"grip": 1.03}
    for end, stiffness in bars.items():
        ends[end]["AntiRollBar"] = {"stiffness": stiffness}
    world, car = start(cart(**ends, Chassis={"center_of_mass": [0, 0, -0.25]}), speed=25)
    tires, grips, slips = world.children(car, Tire), [], []
    for steer in np.linspace(0, 0.15, 40):
        slips.append(abs(sideslip(drive(world, car, 0.1, steer=steer))))
        grips.append(sum(tire.side_force for tire in tires) / (1272 * G))
    return max(grips), max(slips)


def test_with_grip_sensitivity_a_front_bar_lowers_the_limit_and_a_rear_bar_spins_the_car():
    (plain, _), (barred, _) = circling(0), circling(0, front=6e4)
    (soft, calm), (stiff, _) = circling(0.2), circling(0.2, front=6e4)

    assert barred == approx(plain, rel=0.02)
    assert stiff < 0.95 * soft
    assert calm < 12 and circling(0.2, rear=6e4)[1] > 30


def test_a_law_reads_the_slip_and_the_camber():
    law = TireLaw()
    wheel, _ = drum(law, slip_ratio=0.1, side_slip=-0.05, lean=0.2, grip=1.3)
    read = law.load, law.speed, law.slip_ratio, law.side_slip, law.camber, law.grip
    assert read == approx((wheel.load, 20, 0.1, -0.05, 0.2, 1.3), rel=1e-3)


@pytest.mark.parametrize("slope", [-5e3, 0, 1e3, 1e5])
def test_steady_slip_gives_the_force_of_the_law_whatever_its_slopes(slope):
    @system(Phase.FORCES)
    def constant(law: TireLaw) -> None:
        law.force, law.side_force, law.aligning_torque = 3000, -2500, 40
        law.slope = law.side_slope = slope

    _, tire = drum(TireLaw(), slip_ratio=0.2, side_slip=0.1, law=[constant])
    assert (tire.force, tire.side_force, tire.aligning_torque) == approx(
        (3000, -2500, 40), rel=2e-3
    )


def test_a_law_that_writes_nothing_leaves_the_tire_its_own():
    assert drum(TireLaw(), slip_ratio=0.05)[1].force == drum(slip_ratio=0.05)[1].force


@pytest.mark.parametrize(
    ("slip_ratio", "side_slip", "lean"), [(0, 0, 0), (0.03, -0.02, 0.1), (-1, 0.3, 0), (0.2, 1, 0)]
)
def test_a_magic_formula_tire_gives_its_files_forces(slip_ratio, side_slip, lean):
    formula, slips = jounce.part(MagicFormula, "slick"), (slip_ratio, math.atan(side_slip), lean)
    wheel, tire = drum(
        formula, slip_ratio=slip_ratio, side_slip=side_slip, lean=lean, law=[apply_magic_formula]
    )
    forces = tire.force, tire.side_force, tire.aligning_torque
    assert forces == approx(tire_forces("slick", wheel.load, *slips), rel=2e-3, abs=0.5)


def test_on_the_other_side_it_is_mirrored():
    def forces(y, way):
        formula = jounce.part(MagicFormula, "slick")
        law = TireLaw(load=3000, speed=20, slip_ratio=0.02, side_slip=0.01 * way, camber=0.03 * way)
        fit_magic_formula(formula, Wheel(), Mount(offset=(0, y, 0)))
        apply_magic_formula(formula, law)
        assert (formula.is_mirrored, formula.pressure) == (y < 0, 180e3)
        return law.force, law.side_force * way, law.aligning_torque * way

    assert forces(-0.8, -1) == forces(0.8, 1) != forces(0.8, -1)


def test_beyond_its_files_range_a_tire_holds_its_friction():
    def friction(load, camber):
        formula, law = jounce.part(MagicFormula, "slick"), TireLaw(load=load, camber=camber)
        law.side_slip = -0.2
        fit_magic_formula(formula, Wheel(), Mount())
        apply_magic_formula(formula, law)
        return law.side_force / load

    assert friction(1e5, 1.2) == approx(friction(11_000, 0.25))


def test_the_file_gives_the_tires_figures_unless_they_are_given():
    world, car = start(cart(wheels={"MagicFormula": "slick"}))
    tire = world.children(car, Tire)[0]
    assert (tire.stiffness, tire.slip_stiffness, tire.grip) == approx((260e3, 36.2, 1), rel=0.01)
    world.detach(tire.entity, MagicFormula)
    world.step()
    assert tire.slip_stiffness == 20


@pytest.mark.parametrize(("heading", "rate"), [(0, 120), (90, 120), (200, 30)])
def test_a_car_on_files_parks_on_a_slope(heading, rate):
    world, car = start(ON_FILES, level(slope=20), heading=math.radians(heading), rate=rate)
    parked = drive(world, car, 4, brake=1).position
    assert (drive(world, car, 30).position - parked).length() < 1e-3


def jitter(world, car, seconds):
    """The mean size, in N, of the reversals of a tire's force from one step to the next."""
    tires = world.children(car, Tire)
    forces = trace(world, seconds, lambda: [(each.force, each.side_force) for each in tires])
    change = np.diff(forces, axis=0)
    reversal = np.minimum(abs(change[1:]), abs(change[:-1])) * (change[1:] * change[:-1] < 0)
    return reversal.mean(axis=0).max()


@pytest.mark.parametrize("scale", [1, 0.1])
def test_a_car_on_files_pulls_away_straight_and_slides_to_rest_without_jitter(scale):
    world, car = start(ON_FILES | {"scale": scale})
    body = drive(world, car, 0.2, throttle=1)
    assert jitter(world, car, 4) < 5 * scale**3
    assert speed(body) > 15 * scale and abs(body.position.y) < 0.01 * scale

    drive(world, car, 0.5, throttle=0, steer=0.5, handbrake=True)
    drive(world, car, 0.2, brake=1)
    assert jitter(world, car, 5) < 10 * scale**3
    assert speed(body) < 0.01


@pytest.mark.parametrize(("surface", "grip"), [("asphalt", 1), ("ice", 0.1)])
def test_locked_wheels_slow_a_car_by_the_files_sliding_friction(surface, grip):
    wheels = {"MagicFormula": {"extends": "touring", "grip_scale": 0.5}, "Brake": {"torque": 9e3}}
    world, car = start(cart(wheels=wheels), level(surface), speed=30)
    before = speed(drive(world, car, 1.5, brake=1))
    loads = [wheel.load for wheel in world.children(car, Wheel)]
    force = tire_forces(world.children(car, MagicFormula)[0], loads, -1, 0)[0].sum()
    assert speed(drive(world, car, 1)) - before == approx(grip * force / 1272, rel=0.01)


def test_a_car_on_files_stands_on_a_moving_body_and_is_restored_to_the_same_bits():
    deck = thing(Body={"mass": 1e5}, Collider={"box": [200, 200, 1]})
    world = jounce.World("flat")
    world.spawn(deck, (0, 0, 0.5))
    car = world.spawn(ON_FILES | thing(SteeringColumn={}), (0, 0, 1.9))
    drive(world, car, 2, throttle=0.5, steer=0.2)
    saved, other = world.snapshot(), jounce.World()
    other.restore(saved)
    ends = [drive(each, car, 1).position for each in (world, other)]
    assert ends[0] == ends[1] and ends[0].y > 0.5


def test_files_on_a_nested_body_are_mirrored_by_the_vehicles_sides():
    vehicle = variant(front=TOURING) | {"remove": ["rear"]}
    for name, y in ("left", 0.78), ("right", -0.78):
        wheel = thing((0, 0, 0), Wheel={"driven": True}, Brake={}, **TOURING)
        carrier = thing((-1.32, y, -0.53), Body={"mass": 30}, Collider={"sphere": 0.1}, Weld={})
        vehicle["children"][name] = carrier | {"children": {"wheel": wheel}}
    world, car = start(vehicle)
    body = drive(world, car, 4, throttle=1)

    assert [each.is_mirrored for each in world.children(car, MagicFormula)] == [False, True] * 2
    assert speed(body) > 12 and abs(body.position.y) < 0.05
