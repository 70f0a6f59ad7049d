"""The benchmarks' scenes, in small. Nothing here is timed."""

import bodies
import engines
import pytest
import scenes
import soak


@pytest.mark.parametrize("scene", scenes.SPACING)
def test_the_sedans_really_drive_in_each_scene(scene):
    result = scenes.measure(engines.Jounce(scene, 16), 16)
    assert result["drove"]
    assert result["upright_share"] == 1


@pytest.mark.parametrize(("scene", "count"), [("pile", 27), ("chains", 20)])
def test_the_pile_settles_and_the_chains_hold(scene, count):
    result = bodies.measure(bodies.Jounce, scene, count)
    assert result["sound"] and result.get("stretch", 0) < 0.02


@pytest.mark.slow
def test_a_short_soak_of_the_playground_stays_within_bounds():
    worst = soak.soak(minutes=0.5, seed=1)
    assert worst["speed_over_top_speed"] > 0.3
    assert {name: value for name, value in worst.items() if value > soak.BOUNDS[name]} == {}
