"""What each kind of component adds to the picture."""

import math

import numpy as np
import pytest
import yaml

import jounce
import rigs
from jounce.components import Body, Chassis, Controls, Decor, Health, Launcher, Road, Wheel
from jounce.engine.assets import files
from jounce.engine.render.arrays import rotate
from jounce.systems.view.poses import Poses
from jounce.systems.view.scene.scene import Scene
from jounce.systems.view.vehicles import fleet
from jounce.systems.view.vehicles.appearance import appearance_of


def drawn(world, scene=None):
    """The instances that show, by mesh."""
    world.step(0)
    batches = (scene or Scene(world)).batches(Poses(world, 1.0))
    shown = [(mesh, rows[rows["scale"].any(axis=1)]) for mesh, rows in batches if not mesh.endless]
    return [(mesh, rows) for mesh, rows in shown if len(rows)]


def points(batches):
    return np.concatenate(
        [
            row["position"] + rotate(row["rotation"], mesh.positions * row["scale"])
            for mesh, rows in batches
            for row in rows
        ]
    )


@pytest.mark.parametrize("name", files.stock("vehicles"))
def test_a_stock_vehicle_is_no_plain_box_and_reaches_down_to_the_ground(name):
    world, _ = rigs.start(name)
    everything = points(drawn(world))
    assert len(everything) > 300
    lowest = (
        -0.4 if world.all(jounce.components.PlaningHull) else -0.03
    )  # An outboard hangs below the keel.
    assert lowest < everything[:, 2].min() < 0.12


@pytest.mark.parametrize(
    ("vehicle", "lifting", "pushing"),
    [
        ("copter", 2, 0),
        ("flying_car", 4, 0),
        (yaml.safe_load(rigs.SKIMMER), 0, 1),
        (rigs.variant(Copter={}), 4, 0),
        ({"components": ["Chassis", "Copter"]}, 2, 0),
        ("sedan", 0, 0),
    ],
)
def test_components_decide_the_rotors(vehicle, lifting, pushing):
    rotors = appearance_of(*rigs.start(vehicle)).rotors
    assert [sum(each.lifts is lifts for each in rotors) for lifts in (True, False)] == [
        lifting,
        pushing,
    ]


@pytest.mark.parametrize("fly", [True, False])
def test_a_rotor_spins_only_in_flight(fly):
    world, copter = rigs.start("copter")
    rigs.drive(world, copter, 0.5, fly=fly)
    before = drawn(world)[0][1]["rotation"]
    world.step(6)
    assert (abs(drawn(world)[0][1]["rotation"] - before).max() > 0.1) == fly


def test_a_rotor_spools_up_and_runs_down_whatever_is_spawned_meanwhile():
    world, copter = rigs.start("copter")
    scene = Scene(world)

    def turn_after(seconds, fly):
        """The angle that a blade then sweeps in a step."""
        drawn(world, scene)
        rigs.drive(world, copter, seconds, fly=fly)
        world.despawn(world.spawn("ball", (50, 0)))
        before = drawn(world, scene)[0][1]["rotation"][0]
        world.step()
        return 2 * np.linalg.norm(drawn(world, scene)[0][1]["rotation"][0] - before)

    parked, starting, flying = turn_after(1, False), turn_after(0.2, True), turn_after(4, True)
    stopping, stopped = turn_after(1, False), turn_after(20, False)
    assert max(parked, stopped) < 0.02 * flying
    assert 0.1 * flying < starting < 0.5 * flying < stopping < 0.9 * flying


def test_a_launcher_points_along_its_aim():
    world, raider = rigs.start("raider", heading=1.0)
    rigs.drive(world, raider, 0.1, view_heading=-2.0, view_pitch=-0.5)
    (launcher,) = world.children(raider, Launcher)
    top = max((rows[0] for _, rows in drawn(world)), key=lambda row: row["position"][2])
    assert rotate(top["rotation"], (1, 0, 0)) == pytest.approx(launcher.aim, abs=1e-4)


def test_a_trailer_winds_its_stand_up_when_coupled():
    world, truck = rigs.start("truck")
    trailer = world.spawn("trailer", (-7.9, 0))
    assert points(drawn(world)[:1])[:, 2].min() == pytest.approx(0, abs=0.03)
    world.couple(truck, trailer)
    assert points(drawn(world)[:1])[:, 2].min() > 0.3


def test_springs_stretch_as_the_wheels_droop():
    world, truck = rigs.start("monster_truck")
    scene = Scene(world)
    standing = drawn(world, scene)[-3][1]["scale"][:, 2]
    world.get(truck, Body).position = (0, 0, 20)
    world.step(60)
    assert len(standing) == 4
    assert (drawn(world, scene)[-3][1]["scale"][:, 2] > standing + 0.1).all()


def test_a_pawn_is_as_tall_as_a_person_and_swings_its_legs_to_walk():
    world, pawn = rigs.start("pawn")
    world.step(30)
    assert points(drawn(world))[:, 2].max() == pytest.approx(1.8, abs=0.03)
    assert np.ptp(points(drawn(world))[:, 0]) < 0.45
    rigs.drive(world, pawn, 0.5, throttle=1)
    assert max(rigs.trace(world, 0.2, lambda: np.ptp(points(drawn(world))[:, 0]))) > 0.9


@pytest.mark.parametrize(("vehicle", "seat", "seen"), [("sedan", None, 0), ("raider", "gunner", 5)])
def test_a_seated_pawn_is_seen_only_in_an_open_vehicle(vehicle, seat, seen):
    world, car = rigs.start(vehicle)
    without = sum(len(rows) for _, rows in drawn(world))
    world.board(world.spawn("pawn", (0, 2)), car, seat)
    assert sum(len(rows) for _, rows in drawn(world)) == without + seen


def test_a_wreck_is_blackened():
    world, car = rigs.start(rigs.variant(Health={}))
    scene = Scene(world)
    assert not any(rows["soot"].any() for _, rows in drawn(world, scene))
    world.get(car, Health).damage = 1000
    world.step()
    assert all((rows["soot"] == 1).all() for _, rows in drawn(world, scene))


def test_a_cone_is_one_mesh_that_narrows_to_its_tip():
    world, _ = rigs.start("cone")
    x, y, z = points(drawn(world)).T
    assert len(drawn(world)) == 1
    assert z.min() == pytest.approx(0, abs=1e-3)
    assert np.hypot(x, y)[z > 0.6].max() < 0.04


@pytest.mark.parametrize("level", ["circuit", "hills"])
def test_trees_stand_on_the_ground_and_off_the_road(level):
    world = jounce.World(level)
    (route,) = (road.route for road in world.all(Road))
    trees = max((rows for _, rows in drawn(world)), key=len)["position"].tolist()
    assert 100 < len(trees) <= max(each.count for each in world.all(Decor))
    for x, y, z in trees[::10]:
        assert min(math.dist((x, y), each[:2]) for each in route.segments.array["start"]) > 12
        assert world.cast((x, y, 99), (x, y, -9)).point.z == pytest.approx(z, abs=0.05)


def test_only_a_new_shape_is_built_anew(monkeypatch):
    built = []
    monkeypatch.setattr(fleet, "appearance_of", lambda *a: built.append(a[1]) or appearance_of(*a))
    world = jounce.World("flat")
    cars = [world.spawn("sedan", (0, 4 * number)) for number in range(5)]
    scene = Scene(world)
    drawn(world, scene)
    world.spawn("grenade", (0, 0, 30))
    world.despawn(cars[0])
    world.get(cars[1], Chassis).mass = 900
    assert [len(rows) for _, rows in drawn(world, scene)] == [1, 4, 16]
    world.children(cars[3], Wheel)[0].radius = 0.4
    assert sorted(len(rows) for _, rows in drawn(world, scene)) == [1, 1, 3, 16]
    assert built == [cars[0], cars[3]]


def test_lamps_follow_the_right_vehicle_after_a_despawn():
    world = jounce.World("flat")
    first, _, last = (world.spawn("sedan", (0, 4 * number)) for number in range(3))
    scene = Scene(world)
    drawn(world, scene)
    world.despawn(first)
    world.get(last, Controls).lights = True
    bodies = drawn(world, scene)[0][1]
    assert bodies["position"][bodies["lamp"] > 0, 1] == pytest.approx([8])
