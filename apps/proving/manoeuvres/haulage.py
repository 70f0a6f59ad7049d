"""Manoeuvres for what lifts a load, and for a tractor with its semitrailer."""

import math

import numpy as np

from jounce import Vec3, World
from jounce.apps.proving.ground import KMH, ProvingGround, ProvingRun
from jounce.apps.proving.manoeuvres.straight_line import CRAWL
from jounce.apps.proving.results import Results
from jounce.components import (
    Actuator,
    Body,
    Collider,
    FifthWheel,
    Hitch,
    Input,
    Kingpin,
    Mount,
    Slider,
    Wheel,
)
from jounce.engine.assets.blueprints.loader import Source
from jounce.engine.math import UP, ZERO

CIRCLE = 1.5  # The radius that the tractor drives, in wheelbases of its trailer.
LOADING_TIME = 40.0  # s, in which the load grows by the vehicle's own weight.
HEAVIEST = 5.0  # The greatest load that is tried, over the vehicle's own weight.


def measure_lift(ground: ProvingGround, results: Results) -> None:
    """Measure how high and how fast a slider on `rise` lifts, and the greatest load that it holds.

    The load presses on the middle of the slider's foremost shape, a quarter of the way up. It grows
    slowly, until an axle lifts or an actuator is forced back.
    """
    world = ground.world
    with ground.batch():
        run = ground.start(holds_speed=False, follows_path=False)
        lifts = (each for each in world.parts(run.entity, Actuator) if each.input == Input.RISE)
        ram = next((each for each in lifts if world.has(each.entity, Slider)), None)
        if ram is None or not world.has(ram.entity, Body):
            return
        slider, forks = world.get(ram.entity, Slider), world.get(ram.entity, Body)
        if not slider.limits or slider.limits[1] <= 0:
            return
        low, fastest, run.controls.rise = forks.position.z, 0.0, 1.0
        for _ in range(40):
            ground.advance(min(slider.limits[1] / ram.speed + ram.ramp_time, 100) / 25)
            fastest = max(fastest, slider.speed)
        if slider.travel < 0.01 * slider.limits[1]:
            results.notes.append("It cannot raise its own forks.")
            return
        results.record(lift_height_m=forks.position.z - low, lift_speed_m_per_s=fastest)
        run.controls.rise, ram.target = 0.0, slider.travel / 4
        ground.advance_until(lambda: abs(slider.travel - ram.target) < 1e-3 * ram.target, 200)
        ground.advance(2 * ground.time_scale)
        results.record(greatest_load_kg=_greatest_load(ground, results, run, forks))


def _greatest_load(
    ground: ProvingGround, results: Results, run: ProvingRun, forks: Body
) -> float | None:
    world, weight = ground.world, run.body.whole_mass() * ground.gravity
    shapes = (each for each in world.parts(run.entity, Collider) if each.body == forks.entity)
    middle = max((each.center for each in shapes), key=lambda each: each.x, default=ZERO)
    axles: dict[int, list[Wheel]] = {}
    for wheel in world.parts(run.entity, Wheel):
        axles.setdefault(wheel.axle_number, []).append(wheel)
    rams = [(each, each.target) for each in world.parts(run.entity, Actuator)]
    driver = run.driver
    driver.pressed_body, driver.press_point = forks.entity, Vec3(middle.x, 0.0, middle.z)
    driver.press_rate, driver.max_press_force = weight / LOADING_TIME, HEAVIEST * weight
    while driver.press_force < driver.max_press_force:
        ground.advance(0.05)
        if any(abs(ram.target - held) > 0.02 * ram.speed for ram, held in rams):
            results.notes.append("Its actuators give way before it tips.")
        elif all(any(wheel.load for wheel in axle) for axle in axles.values()):
            continue
        return driver.press_force / ground.gravity
    return None


def measure_towing(ground: ProvingGround, results: Results, trailer: Source) -> None:
    """Measure a tractor and its trailer: to 50 km/h, to a stop, and off-tracking in a slow circle.

    Off-tracking is how far the middle of the trailer's axles runs inside the front axle's path.
    """
    world = ground.world
    with ground.batch():
        run = ground.start(launch_control=True)
        _hitch_up(ground, run, trailer)
        ground.advance_until(lambda: run.body.velocity.x > 50 * KMH, 120)
        trace = run.trace()
        results.record(towing_zero_to_50_s=trace.time_reaching(trace.x_speed(), 50 * KMH))
    if trace.x_speed().max() < CRAWL or not ground.steers:
        return
    with ground.batch():
        run = ground.start(50 * KMH, holds_speed=False)
        _hitch_up(ground, run, trailer)
        run.controls.brake = 1.0
        ground.advance_until(lambda: run.body.velocity.x < CRAWL, 60)
        if run.body.velocity.x < CRAWL:
            results.record(towing_braking_from_50_m=run.trace().x.max())
    with ground.batch():
        walk = 0.6 * math.sqrt(ground.driver.wheelbase)
        run = ground.start(walk, speed=walk)
        wheels = world.parts(towed := _hitch_up(ground, run, trailer), Wheel)
        pin = _point(world, world.parts(towed, Kingpin)[0].entity)
        run.driver.radius = radius = CIRCLE * max((_middle(world, wheels) - pin).length(), walk)
        ground.advance(10 * radius / walk)
        front = [each for each in world.parts(run.entity, Wheel) if each.axle_number == 0]
        center = run.driver.origin + Vec3(0.0, radius, 0.0)
        outer, inner = ((_middle(world, each) - center).across(UP) for each in (front, wheels))
        trace = run.trace(1.0)
        if wheels and np.abs(np.hypot(trace.x, trace.y - radius) / radius - 1).max() < 0.02:
            gap = outer.length() - inner.length()
            results.record(off_tracking_m=gap, off_tracking_radius_m=outer.length())


def _hitch_up(ground: ProvingGround, run: ProvingRun, source: Source) -> int:
    """Couple a trailer in line behind a run's vehicle, and return it."""
    world = ground.world
    plate = _point(world, world.parts(run.entity, FifthWheel)[0].entity)
    trailer = ground.add(source)
    pin = _point(world, world.parts(trailer, Kingpin)[0].entity)
    origin = world.get(trailer, Body).origin()
    x, y, _ = origin + plate - pin
    world.place(trailer, (x, y, origin.z + max(plate.z - pin.z, 0.0)), 0.0, run.body.velocity)
    for hitch in world.parts(trailer, Hitch):
        hitch.reach = max(hitch.reach, 2 * abs(plate.z - pin.z))
    world.couple(run.entity, trailer)
    return trailer


def _middle(world: World, wheels: list[Wheel]) -> Vec3:
    return sum((_point(world, each.entity) for each in wheels), ZERO) / max(len(wheels), 1)


def _point(world: World, part: int) -> Vec3:
    mount = world.get(part, Mount)
    return world.get(mount.body, Body).point(mount.offset)
