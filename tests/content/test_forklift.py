"""The forklift, as its driver would find it."""

import math

import pytest
from pytest import approx

import jounce
from cars import until
from jounce.components import Autopilot, Body, Controls, Hinge, Mount, Slider, Wheel
from rigs import drive, level, start, thing, trace


def raise_to(world, truck, height):
    slider, controls = world.parts(truck, Slider)[0], world.get(truck, Controls)
    for _ in range(round(12 / world.dt) // 6):
        controls.rise = max(min(3 * (height - slider.travel), 1), -1)
        world.step(6)
    controls.rise = 0


def go_to(world, truck, x):
    body = world.get(truck, Body)
    way = math.copysign(1, x - body.origin().x)
    while (left := way * (x - body.origin().x)) > 0.01:
        assert world.time < 150
        drive(
            world, truck, 0.05, throttle=way * 0.4 * (way * body.velocity.x < min(left, 1) + 0.05)
        )
    drive(world, truck, 1, throttle=0)


@pytest.mark.parametrize("rate", [60, 120])
def test_it_lifts_a_loose_pallet_carries_it_and_stacks_it(rate):
    world, truck = start("forklift", rate=rate)
    pallet = world.get(world.spawn("pallet", (4, 0)), Body)
    load = world.spawn({"extends": "crate", **thing(Body={"mass": 1000})}, (4, 0))
    world.spawn("pallet", (12, 0))
    world.spawn("crate", (12, 0))

    go_to(world, truck, 1.95)
    assert pallet.origin().x == approx(4, abs=0.01)
    raise_to(world, truck, 1.4)
    go_to(world, truck, 9.95)
    raise_to(world, truck, 1.19)
    go_to(world, truck, 7)

    assert pallet.origin() == approx((12, 0, 0.18 + 1 + 0.165), abs=0.04)
    assert world.get(load, Body).position == approx((12, 0, 2 * 0.18 + 1.5), abs=0.04)


@pytest.mark.parametrize(("scale", "x"), [(1, 2.03), (1, 2.3), (0.5, 2.03)])
@pytest.mark.parametrize(("share", "tips"), [(0.95, False), (1.02, True)])
def test_it_tips_at_the_load_that_the_lever_rule_gives(share, tips, scale, x):
    world, truck = start({"extends": "forklift", "scale": scale})
    axle = max(world.get(each.entity, Mount).offset.x for each in world.parts(truck, Wheel))
    moment = sum(each.mass * (axle - each.position.x) for each in world.parts(truck, Body))
    mass = share * moment / (scale * x - axle) / scale**3
    pallet = {"extends": "pallet", "scale": scale, **thing(Body={"mass": mass})}
    world.spawn(pallet, (scale * x, 0, scale * 0.166))

    drive(world, truck, 7 * scale**0.5, rise=0.4)
    body = drive(world, truck, 2, rise=0)

    assert (body.orientation.forward().z < -0.1) == tips
    assert any(each.load for each in world.parts(truck, Wheel) if each.is_rear) != tips


def test_its_tail_swings_out_as_it_turns_and_its_mast_tilts():
    world, truck = start("forklift")
    body = drive(world, truck, 1.2, throttle=0.4, steer=1, aux1=1)
    assert body.orientation.heading() > 0.1 and body.point(jounce.Vec3(-1, 0, 0)).y < -0.1
    drive(world, truck, 2)
    assert world.parts(truck, Hinge)[0].angle == approx(math.radians(10), abs=0.01)


def test_flat_out_on_full_lock_it_stays_on_its_wheels():
    world, truck = start("forklift", speed=5)
    for steer in (1, -1):
        body = drive(world, truck, 0, throttle=1, steer=steer)
        assert min(trace(world, 3, lambda: body.orientation.up().z)) > 0.999  # noqa: B023


def test_the_autopilot_takes_it_round_a_yard():
    pilot = {"waypoints": [[0, 0], [20, 0], [20, 15], [0, 15]], "loop": False}
    world, truck = start({"extends": "forklift", **thing(Autopilot=pilot)}, level())
    until(world, lambda: world.get(truck, Autopilot).progress > 50, most=40)


def test_a_snapshot_goes_on_with_the_same_bits_in_the_midst_of_a_lift():
    world, truck = start("forklift")
    world.spawn("pallet", (2.03, 0, 0.166))
    drive(world, truck, 0.7, rise=1, throttle=0.2)
    saved, ends = world.snapshot(), []
    for _ in range(2):
        world.step(120)
        ends.append(world.table(Body)["position"].tobytes())
        world.restore(saved)
    assert ends[0] == ends[1]
