"""Smoke, flames and marks come from events and state alone."""

import numpy as np
import pytest

import rigs
from jounce.components import Body, Health
from jounce.engine.render.camera import Camera
from jounce.engine.render.instances import INSTANCE
from jounce.engine.render.materials import Material
from jounce.events import Backfire, Blast
from jounce.systems.view.effects import particles, skid_marks
from jounce.systems.view.poses import Poses
from jounce.systems.view.world_view import WorldView


class Watcher:
    """Stands in for the renderer, and keeps the translucent things of the last frame."""

    def __init__(self, world):
        self.world, self.view = world, WorldView(world)

    def draw(self, camera, batches, *_):
        rows = np.concatenate([np.zeros(0, INSTANCE), *(each for _, each in batches)])
        self.rows = rows[(rows["opacity"] < 1) & rows["scale"].any(axis=1)]

    def watch(self, seconds):
        """Returns the smoke, the flames and the marks."""
        for _ in range(round(seconds * 30)):
            self.world.step(4)
            self.view.draw(self, Camera((0, 0, 9), (1, 0, 0)), Poses(self.world, 1.0))
        kinds = Material.SMOKE, Material.FLAME, Material.FIXED
        return [self.rows[self.rows["material"] == kind] for kind in kinds]


def test_a_rolling_car_leaves_nothing():
    world, _ = rigs.start(speed=25)
    assert not any(map(len, Watcher(world).watch(1)))


def test_locked_wheels_smoke_and_leave_unbroken_marks_on_the_road():
    world, car = rigs.start(
        rigs.variant(rear={"Brake": {"torque": 9000}}, front={"Brake": {"torque": 9000}}), speed=25
    )
    rigs.drive(world, car, 0, brake=1)
    smoke, _, marks = Watcher(world).watch(1)
    assert len(smoke) > 20 and smoke["colour"].min() > 0.8
    assert marks["position"][:, 2] == pytest.approx(0.015, abs=0.03)
    assert abs(marks["position"][:, 1]) == pytest.approx(0.78, abs=0.03)
    assert marks["scale"][:, 0].sum() == pytest.approx(
        4 * world.get(car, Body).position.x, rel=0.15
    )


@pytest.mark.parametrize(("surface", "dusty"), [("dirt", True), ("ice", False)])
def test_loose_ground_throws_up_dust_and_ice_nothing(surface, dusty):
    world, car = rigs.start(on=rigs.level(surface), speed=15)
    rigs.drive(world, car, 0, throttle=1)
    dust, _, _ = Watcher(world).watch(1)
    assert bool(len(dust)) == dusty
    assert (dust["colour"][:, 0] > dust["colour"][:, 2]).all()


def test_a_backfire_flashes_at_the_tail_and_nitrous_burns_blue():
    world, car = rigs.start(rigs.variant(Nitrous={}), speed=30)
    watcher = Watcher(world)
    world.emit(Backfire(vehicle=car))
    _, flames, _ = watcher.watch(1 / 15)
    assert flames["position"][:, 0] - world.get(car, Body).position.x == pytest.approx(
        [-2.3] * 2, abs=0.1
    )
    assert not len(watcher.watch(0.2)[1])
    rigs.drive(world, car, 0, throttle=1, nitrous=True)
    assert watcher.watch(0.2)[1]["colour"].argmax(axis=1).tolist() == [2, 2]


def test_a_rocket_burns_while_it_pushes():
    rocket = rigs.thing((-2, 0, 0), Thruster={"input": "nitrous"})
    world, craft = rigs.start(
        {"extends": "hovercraft", "remove": ["fan"], "children": {"rocket": rocket}}
    )
    watcher = Watcher(world)
    assert not len(watcher.watch(0.1)[1])
    rigs.drive(world, craft, 0, nitrous=True)
    assert len(watcher.watch(0.1)[1]) == 1


def test_a_blast_burns_then_smokes_then_clears():
    world, _ = rigs.start()
    watcher = Watcher(world)
    world.emit(Blast(point=(50, 0, 0), radius=7))
    assert watcher.watch(0.1)[1]["position"][:, 0].mean() == pytest.approx(50, abs=1)
    assert [bool(len(each)) for each in watcher.watch(0.8)] == [True, False, False]
    assert not any(map(len, watcher.watch(2)))


def test_a_wreck_goes_on_smoking():
    world, car = rigs.start(rigs.variant(Health={}))
    world.get(car, Health).damage = 1000
    smoke, fire, _ = Watcher(world).watch(4)
    assert len(fire) and smoke["colour"].max() < 0.3 and smoke["position"][:, 2].max() > 3


def test_a_closed_view_ignores_events():
    world, _ = rigs.start()
    watcher = Watcher(world)
    watcher.view.close()
    world.emit(Blast(point=(50, 0, 0), radius=7))
    assert not any(map(len, watcher.watch(0.1)))


def test_watching_does_not_change_the_simulation():
    ends = []
    for watched in True, False:
        world, car = rigs.start("drift_coupe", speed=20)
        rigs.drive(world, car, 0, throttle=1, steer=1, nitrous=True)
        Watcher(world).watch(1) if watched else world.step(120)
        ends.append(world.snapshot())
    assert ends[0] == ends[1]


def test_the_number_of_particles_is_bounded():
    world, _ = rigs.start()
    for _ in range(particles.MAX_PARTICLES):
        world.emit(Blast(point=(50, 0, 0), radius=7))
    assert sum(map(len, Watcher(world).watch(0.1))) == particles.MAX_PARTICLES


def test_a_restore_to_an_earlier_time_clears_the_smoke_and_the_marks():
    world, car = rigs.start(speed=25)
    watcher, saved = Watcher(world), world.snapshot()
    rigs.drive(world, car, 0, handbrake=True)
    assert [bool(len(each)) for each in watcher.watch(1)] == [True, False, True]
    world.restore(saved)
    assert not any(map(len, watcher.watch(0.2)))


def test_marks_fade_and_are_gone():
    world, car = rigs.start(speed=8)
    watcher = Watcher(world)
    rigs.drive(world, car, 0, handbrake=True, brake=1)
    fresh = watcher.watch(2)[2]["opacity"]
    rigs.drive(world, car, skid_marks.LIFE - skid_marks.FADE)
    assert 0 < watcher.watch(0.1)[2]["opacity"].sum() < 0.9 * fresh.sum()
    rigs.drive(world, car, skid_marks.FADE)
    assert not len(watcher.watch(0.1)[2])
