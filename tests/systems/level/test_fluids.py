import math
import statistics

import pytest
from pytest import approx

import jounce
from jounce import ContentError, Fluids, Phase, Vec3
from jounce.components import Air, Body, Dice, Mount, Water
from jounce.systems import blow_gusts, lay_water, move_waves


def test_waves_have_the_frequency_of_deep_water():
    water = Water(waves=0.5, wavelength=20)
    lay_water(water, Mount(position=(0, 0, 3)), gravity=9.81)
    assert water.center.z == 3
    assert water.frequency == approx(math.sqrt(9.81 * math.tau / 20))


@pytest.mark.parametrize("fields", [{"waves": 2, "wavelength": 5}, {"size": [1, 2, 3]}])
def test_impossible_water_is_refused(fields):
    with pytest.raises(ContentError):
        lay_water(Water(**fields), Mount(), gravity=9.81)


def test_the_significant_height_is_four_standard_deviations():
    water, heights = Water(waves=1.2), []
    for _ in range(1500):
        move_waves(water, dt=0.37)
        heights.append(water.height_at(Vec3(3, 4, 0)))
    assert 4 * statistics.pstdev(heights) == approx(1.2, rel=0.03)


def test_the_surface_rises_as_fast_as_the_water_in_it():
    water, point = Water(waves=0.4), Vec3(5, -2, 0)
    before, rise = water.height_at(point), water.velocity_at(point).z
    move_waves(water, dt=1e-5)
    assert (water.height_at(point) - before) / 1e-5 == approx(rise, rel=1e-3)


def test_gusts_have_their_standard_deviation():
    air, dice, gusts = Air(gusts=3), Dice(), []
    for _ in range(4000):
        blow_gusts(air, dice, dt=2.0)
        gusts.append(air.gust.x)
    assert statistics.pstdev(gusts) == approx(3, rel=0.08)


def test_the_fluid_at_a_point():
    assert Fluids().at(Vec3(0, 0, -1)) == (1.225, (0, 0, 0), 0)
    pond = Water(current=(1, 0, 0), size=(10, 4))
    fluids = Fluids(waters={1: pond}, airs={2: Air(wind=(0, 5, 0), density=1)})
    assert fluids.at(Vec3(4, 0, -1)) == (1025, (1, 0, 0), 1)
    assert fluids.at(Vec3(4, 0, 1)) == fluids.at(Vec3(0, 3, -1)) == (1, (0, 5, 0), 0)
    assert fluids.at(Vec3(0, 0, 0.25), 0.5).density == approx(1025 / 4 + 0.75)


def test_a_compiled_system_finds_the_highest_water():
    @jounce.system(Phase.REACT)
    def copy_flow(body: Body, fluids: Fluids) -> None:
        body.velocity = fluids.at(body.position).velocity

    lake = {
        "position": [0, 0, 5],
        "components": [{"Water": {"size": [9, 9], "current": [1, 0, 0]}}],
    }
    level = {"components": ["Water", {"Air": {"wind": [0, 2, 0]}}], "children": {"lake": lake}}
    world = jounce.World(level)
    world.add_system(copy_flow)
    crates = [world.spawn("crate", (x, 0, 3)) for x in (0, 20)]
    world.step()
    assert [world.get(each, Body).velocity for each in crates] == [(1, 0, 0), (0, 2, 0)]
