"""Each warning is held against what the simulation does on both sides of its threshold."""

import math

import pytest
import yaml

import jounce
from jounce import components as c
from jounce.apps.authoring.lint.handling import warnings
from jounce.engine.assets import files
from jounce.engine.runtime.world import loader_of
from rigs import COUPE, SKIMMER, drive, level, start, thing, trace, variant


def warned(vehicle):
    return warnings(loader_of(jounce.World()).load(vehicle).blueprint.entities, 9.81)


def threshold(make, words, fine, bad):
    """Where a warning sets in, between two values."""

    def warns(value):
        return any(words in line for line in warned(make(value)))

    assert warns(bad) and not warns(fine)
    for _ in range(7):
        middle = math.sqrt(fine * bad)
        fine, bad = (fine, middle) if warns(middle) else (middle, bad)
    return middle


def both(**parts):
    return variant(front=parts, rear=parts)


def ramp(vehicle, speed, seconds, control, most, read):
    """Winds a control on evenly, and gives what `read(world, car)` saw on the way."""
    world, car = start(vehicle, speed=speed)
    steps = round(seconds * 30)
    for step in range(steps + 60):
        drive(world, car, 1 / 30, **{control: most * min(step / steps, 1)})
        yield read(world, car)


def bottomed(world, car):
    corners = zip(world.children(car, c.Wheel), world.children(car, c.Suspension), strict=True)
    return any(wheel.travel > 0.99 * spring.travel_up for wheel, spring in corners)


def sideslip(world, car):
    body = world.get(car, c.Body)
    return abs(math.atan2(body.velocity.dot(body.orientation.left()), body.forward_speed()))


def bottoms_in_bend(vehicle):
    return any(ramp(vehicle, 25, 5, "steer", 0.4, bottomed))


def bottoms_in_braking(vehicle):
    return any(ramp(vehicle, 40, 1, "brake", 1, bottomed))


def bottoms_at_speed(vehicle):
    world, car = start(vehicle, speed=50)
    drive(world, car, 8, throttle=1)
    return bottomed(world, car)


def locks_rear_first(vehicle):
    def locked(world, car):
        return [n >= 2 for n, t in enumerate(world.children(car, c.Tire)) if t.slip_ratio < -0.5]

    return all(next(filter(None, ramp(vehicle, 45, 3, "brake", 1, locked))))


def rolls(vehicle):
    world, car = start(vehicle, speed=25)
    body = drive(world, car, 0.8, steer=0.4)
    drive(world, car, 0, steer=-0.4)
    return min(trace(world, 4, lambda: body.orientation.up().z)) < 0.5


def spins(vehicle):
    return max(ramp(vehicle, 25, 4, "steer", 0.4, sideslip)) > 0.5


def stalls_on_a_hill(vehicle):
    world, car = start(vehicle, on=level(slope=math.degrees(math.asin(0.1))))
    return drive(world, car, 5, throttle=1).forward_speed() < 0.2


def runs_out_of_revs(vehicle):
    world, car = start(vehicle)
    return drive(world, car, 20, throttle=1).forward_speed() < 0.25 * 242 / 3.6


def heave(vehicle, seconds):
    """Its height above rest after a small push down."""
    world, car = start(vehicle)
    body = drive(world, car, 3)
    rest, body.velocity = body.position.z, (0, 0, -0.3)
    return trace(world, seconds, lambda: body.position.z - rest)


def keeps_bouncing(vehicle):
    """At a tenth of critical, a swing keeps e^(−0.2π) = 53 % of the one before."""
    heights = heave(vehicle, 1.3)
    return min(heights[78:]) / min(heights[:78]) > 0.53


def scrapes(vehicle):
    world, car = start(vehicle)
    body, chassis = drive(world, car, 3), world.get(car, c.Chassis)
    return body.point(jounce.Vec3(0, 0, -chassis.size.z / 2)).z < 0.005


def skimmer(mass):
    return yaml.safe_load(SKIMMER.replace("400", str(mass)))


def barred(travel):
    parts = {"Suspension": {"travel_up": travel}, "AntiRollBar": {"stiffness": 2e5}}
    return both(**parts)


def winged(area):
    return variant(
        Downforce={"area": area}, Governor={"speed": 50}, Engine="v12", Gearbox="twin_clutch"
    )


def tall(height):
    return variant(Chassis={"center_of_mass": [0.1, 0, height - 0.86]})


def damped(rate):
    return both(Suspension={"bump_damping": rate, "rebound_damping": rate})


def motor(torque):
    return variant(
        remove=["Engine", "Gearbox"], DirectDrive={"torque_curve": [[0, torque], [99, torque]]}
    )


def changing(component, field, *axles):
    """Makes the sedan with one field changed: its own, or that of some axles."""

    def make(value):
        parts = {component: {field: value}}
        return variant(**dict.fromkeys(axles, parts) if axles else parts)

    return make


def deep(height):
    return variant(Chassis={"size": [4.4, 1.8, height]})


@pytest.mark.parametrize(
    ("make", "fine", "bad", "words", "margin", "suffers"),
    [
        (changing("Suspension", "travel_up", "front"), 0.2, 0.04, "bend", 1.15, bottoms_in_bend),
        (barred, 0.2, 0.01, "hard braking", 1.2, bottoms_in_braking),
        (winged, 1.0, 30.0, "downforce", 1.2, bottoms_at_speed),
        (changing("Brake", "torque", "rear"), 500, 3000, "lock first", 1.15, locks_rear_first),
        (tall, 0.5, 1.2, "rolls it over", 1.1, rolls),
        (changing("Tire", "side_grip", "rear"), 1.2, 0.5, "let go", 1.15, spins),
        (changing("Gearbox", "final_drive"), 3, 0.3, "move off", 1.2, stalls_on_a_hill),
        (changing("Engine", "max_power"), 1e5, 1e3, "move off", 1.2, stalls_on_a_hill),
        (motor, 3000, 100, "move off", 1.15, stalls_on_a_hill),
        (changing("Gearbox", "final_drive"), 4, 40, "out of revs", 1.15, runs_out_of_revs),
        (damped, 2000, 100, "bouncing", 1.4, keeps_bouncing),
        (deep, 1.2, 2.4, "grounded", 1.03, scrapes),
        (skimmer, 400, 3000, "pads lift only", 1.05, scrapes),
    ],
)
def test_the_simulation_agrees_on_both_sides_of_a_threshold(
    make, fine, bad, words, margin, suffers
):
    edge, step = threshold(make, words, fine, bad), margin if bad > fine else 1 / margin
    assert (suffers(make(edge / step)), suffers(make(edge * step))) == (False, True)


def test_dampers_far_too_hard_halve_the_stroke_of_a_landing():
    def stroke(rate):
        world, car = start(damped(rate))
        drive(world, car, 1).velocity = (0, 0, -1)
        return max(trace(world, 1, lambda: world.children(car, c.Wheel)[0].travel))

    assert stroke(threshold(damped, "harsh", 3000, 1e5)) < 0.55 * stroke(2800)


def tips_over(vehicle):
    world, car = start(vehicle)
    return drive(world, car, 3).orientation.up().z < 0.995


@pytest.mark.parametrize(("ahead", "tips"), [(1.2, False), (1.6, True)])
def test_weight_beyond_the_wheels_tips_it(ahead, tips):
    vehicle = variant(Chassis={"center_of_mass": [ahead, 0, -0.33]})
    assert any("ahead of all its wheels" in line for line in warned(vehicle)) == tips
    assert tips_over(vehicle) == tips


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (", driven: true", "", ":4:5: warning: no wheel is driven"),
        ("- Steering", "# Steering", "no wheel steers"),
        ("- Brake", "# Brake", "will hardly stop"),
        ("mirror: true", "", "all in one line"),
        ("6 psi", "6", ":5:24: warning: 6 Pa of boost"),
        ("150 hp", "150", ":4:55: warning: it cannot move off even on the level; its engine has"),
        ("torque: 700", "torque: 2400", ":24:25: warning: the rear brakes lock first"),
        ("stiffness: 38000", "stiffness: 38", "raise `stiffness` to about 32000 N/m"),
    ],
)
def test_a_newcomer_s_slip_gets_one_warning(write, old, new, words):
    (line,) = set(warned(write(COUPE.replace(old, new)))) - set(warned(write(COUPE)))
    assert words in line


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("Sensor: {direction: [0, 0, -1]}", "Sensor: {direction: [1, 0, 0]}", "cannot hover"),
        ("- Turning", "# Turning", "nothing turns it"),
        ("input: throttle", "input: none", "nothing pushes it"),
    ],
)
def test_a_hovercraft_that_lacks_something(write, old, new, words):
    (line,) = warned(write(SKIMMER.replace(old, new)))
    assert words in line


@pytest.mark.parametrize("name", files.stock("vehicles"))
def test_stock_vehicles_deserve_none_at_any_scale(name):
    assert [warned({"extends": name, "scale": scale}) for scale in (0.1, 1, 3)] == [[]] * 3


def test_nor_does_a_car_of_defaults():
    def axle(x, **parts):
        return thing((x, 0.78, -0.5), Brake={}, **parts) | {"mirror": True}

    axles = {"front": axle(1.3, Steering={}, Wheel={}), "rear": axle(-1.3, Wheel={"driven": True})}
    assert warned(thing(Chassis={}, Engine={}) | {"children": axles}) == []


def test_an_engine_with_no_wheels_is_warned_of():
    (line,) = warned({"components": ["Chassis", "Engine"]})
    assert "no wheels to drive" in line


def test_a_great_mass_is_written_out():
    (line,) = warned({"extends": "hovercraft", "components": [{"Chassis": {"mass": "90 t"}}]})
    assert "of its 90000 kg" in line


def test_a_capacity_that_was_meant_as_watt_hours_is_noticed(write, command):
    file = write("extends: electric\ncomponents:\n  - Battery: {capacity: 75000}\n")
    (line,) = command("check", file)[2]
    assert ":3:" in line and "`500 Wh`" in line


def test_the_final_drive_that_is_suggested_gets_a_governed_machine_up_a_slope(write, command):
    text = """components:
  - Chassis: {mass: 4 t, size: [3, 1.6, 0.6]}
  - Engine: {max_power: 25 kW, max_rpm: 2600}
  - Governor: {speed: 11 km/h}
  - SkidSteer
  # gearbox
children:
  front: {position: [1, 1, -0.3], mirror: true, components: &w [Wheel: {driven: true}, Brake]}
  rear: {position: [-1, 1, -0.3], mirror: true, components: *w}
"""
    (line,) = command("check", write(text))[2]
    assert ":3:" in line and "cannot move off" in line
    assert not command("check", write(text.replace("# gearbox", "- " + line.split("`")[1])))[2]
