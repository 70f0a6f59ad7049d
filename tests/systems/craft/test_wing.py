import math
from itertools import pairwise

import pytest
from pytest import approx

import jounce
from jounce import ContentError, Fluids, Vec3
from jounce.components import Air, Body, Chassis, Controls, Mount, Water, Wing
from jounce.systems import apply_lift, rate_airframe, shape_wing, solve_lift, weigh_wings
from jounce.testing import Rig, set_up
from rigs import drive, start, thing, trace

RHO = 1.225
HEAVY = {"mass": 1e6, "inertia": (1e7, 1e7, 1e7)}


def load(wing, degrees=0.0, speed=20.0, fluids=None, controls=None, at=None, **motion):
    """The force and torque on a heavy body, whose wing meets the flow at an angle."""
    angle, mount = math.radians(degrees), at or Mount()
    velocity = (speed * math.cos(angle), 0, -speed * math.sin(angle))
    body = Body(velocity=velocity, **HEAVY, **motion)
    set_up(body, [wing, mount])
    apply_lift(wing, mount, body, fluids or Fluids(), 1 / 120, controls)
    return body.force, body.torque


def test_lift_and_induced_drag_are_those_of_lifting_line_theory():
    wing = Wing(area=10, span=10, efficiency=1, drag_coefficient=0.01)
    load(wing, 5)
    lift, pressure = 2 * math.pi / (1 + 2 / 10) * math.radians(5), 0.5 * RHO * 20**2 * 10
    assert wing.lift == approx(pressure * lift, rel=0.02)
    assert wing.drag == approx(pressure * (0.01 + lift**2 / (math.pi * 10)), rel=0.03)
    assert (wing.airspeed, wing.angle_of_attack) == approx((20, math.radians(5)))


def test_lift_peaks_at_the_stall_angle_and_the_force_is_continuous_and_never_drives():
    wing, forces, lifts = Wing(stall_angle="15 deg", camber="3 deg"), [], {}
    for degrees in range(-180, 181, 3):
        forces.append(load(wing, degrees)[0])
        lifts[degrees] = wing.lift
        assert wing.drag > 0
    assert max(range(0, 91, 3), key=lifts.get) == 15 and lifts[30] < 0.7 * lifts[15]
    assert max(map(math.dist, forces, forces[1:])) < 0.25 * lifts[15]
    assert load(wing, 90)[0].z == approx(0.5 * RHO * 20**2 * 1.2, rel=0.03)  # A flat plate.


def test_a_rolling_wing_is_damped_and_dihedral_rolls_it_out_of_a_slip():
    wing = Wing(area=8, span=8)
    _, torque = load(wing, angular_velocity=(0.1, 0, 0))
    derivative = torque.x / (0.5 * RHO * 20**2 * 8 * 8) / (0.1 * 8 / (2 * 20))
    assert derivative == approx(-0.48, rel=0.1)  # Of an elliptic wing of that aspect ratio.
    wind = Fluids(airs={1: Air(wind=(0, -2, 0))})  # From the left.
    assert load(Wing(dihedral="5 deg"), fluids=wind)[1].x > 0


@pytest.mark.parametrize("x", [3, -3])
@pytest.mark.parametrize(
    ("name", "roll", "axis", "sign"),
    [("pitch", 0, 1, -1), ("roll", 0, 0, -1), ("steer", 90, 2, 1), ("steer", -90, 2, 1)],
)
def test_a_flap_does_what_its_input_asks_wherever_it_is(x, name, roll, axis, sign):
    at = Mount(position=(x, 0, 0), rotation=(math.radians(roll), 0, 0))
    _, torque = load(Wing(input=name), controls=Controls(**{name: 1}), at=at)
    assert torque[axis] * sign > 50


def test_it_feels_the_water_that_it_is_in():
    dry, wet = Wing(), Wing()
    load(dry, 5, 2)
    load(wet, 5, 2, Fluids(waters={1: Water(density=1000)}), position=(0, 0, -5))
    assert wet.lift / dry.lift == approx(1000 / RHO)


def test_the_slope_follows_the_aspect_ratio():
    slender, stub, body = Wing(area=1, span=30), Wing(area=1, span=0.3), Body()
    for wing in slender, stub:
        shape_wing(wing, Mount(), body)
    assert slender.lift_slope == approx(2 * math.pi, rel=0.01)
    assert stub.lift_slope == approx(math.pi / 2 * 0.09, rel=0.01)  # Slender-wing theory.


def test_the_solver_takes_what_a_step_could_not_follow():
    wing, mount = Wing(area=2), Mount()
    body = Body(mass=0.01, inertia=(0.01, 0.01, 0.01), velocity=(20, 0, -2))
    rig = Rig(body, [wing, mount], gravity=0)
    weigh_wings(body, [(wing, mount)])
    rig.run(apply_lift, solve_lift)
    assert 0 < rig.force(body).z / 120 <= 0.01 * 2 < wing.lift / 120


def test_the_neutral_point_and_the_stall_speed():
    main, tail = Wing(area=10, span=10, lift_slope=5), Wing(area=2, lift_slope=5, input="pitch")
    chassis, mounts = Chassis(mass=500), (Mount(), Mount(position=(-6, 0, 0)))
    set_up(chassis, body := Body(), [main, mounts[0]], [tail, mounts[1]])
    rate_airframe(chassis, body, [*zip((main, tail), mounts, strict=True)])
    assert main.static_margin == approx(2 * 6 / 12)
    assert main.stall_speed == approx(math.sqrt(2 * 500 * 9.81 / (RHO * 10 * 1.2)))
    assert tail.stall_speed == 0


@pytest.mark.parametrize("rate", [30, 240])
@pytest.mark.parametrize("mass", [1e-4, 0.3, 50])
@pytest.mark.parametrize("depth", [-100, 100])
def test_wings_never_add_energy_at_any_mass_or_rate(rate, mass, depth):
    world = jounce.World({"children": {"sea": thing(Water={})}}, rate=rate, gravity=0)
    wings = {
        "main": thing((0.1, 0, 0), Wing={"area": 2, "span": 5, "camber": 0.1}),
        "tail": thing((-1, 0, 0), (0.4, 0.1, 0), Wing={"area": 0.5}),
        "fin": thing((-1, 0, 0.3), (1.57, 0, 0), Wing={"area": 0.5}),
    }
    source = thing(Body={"mass": mass, "inertia": [mass] * 3}) | {"children": wings}
    body = world.get(world.spawn(source, (0, 0, depth), 0, (30, 10, -15)), Body)
    body.angular_velocity = (3, -5, 2)

    def energy():
        return body.velocity.dot(body.velocity) + body.angular_velocity.dot(body.angular_velocity)

    energies = [energy(), *trace(world, 1, energy)]
    assert all(after <= 1.001 * before + 1e-6 * energies[0] for before, after in pairwise(energies))


def test_a_hinged_vane_turns_into_the_wind_and_wakes_for_it():
    vane = thing(Body={"mass": 0.5, "inertia": [0.1] * 3}, Hinge={"damping": 0.2})
    vane["children"] = {"fin": thing((-0.5, 0, 0), (math.pi / 2, 0, 0), Wing={"area": 0.3})}
    world = jounce.World(thing(Air={}))
    body = world.get(world.spawn(vane, (0, 0, 2)), Body)
    world.step(240)
    assert body.asleep
    world.all(Air)[0].wind = (0, -6, 0)
    world.step(900)
    assert math.dist(body.orientation.forward(), Vec3(0, 1, 0)) < 0.02


def test_a_spoiler_loads_a_car_and_bad_places_are_refused():
    spoiler = thing((-1.3, 0, 0.8), (0, 0.1, 0), Wing={"area": 1.5})
    world, car = start({"extends": "sedan", "children": {"spoiler": spoiler}}, speed=40)
    plain = world.spawn("sedan", (0, 9), 0, (40, 0, 0))
    assert drive(world, car, 1).position.z < world.get(plain, Body).position.z - 0.002
    with pytest.raises(ContentError, match="needs a body"):
        world.spawn(thing(Wing={}))
