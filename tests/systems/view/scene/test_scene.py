import numpy as np
import pytest

import jounce
import rigs
from jounce import Quat, Vec3
from jounce.apps.common.clock import StepClock
from jounce.components import Body, Collider, Heightfield, Wheel
from jounce.engine.render.arrays import rotate
from jounce.engine.render.materials import Material
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.poses import Poses
from jounce.systems.view.scene.pavements import pavement_batches
from jounce.systems.view.scene.roads import road_batches
from jounce.systems.view.scene.scene import Scene


def test_at_speed_a_wheel_is_drawn_in_its_place_on_a_body_that_moves_evenly():
    world, car = rigs.start(speed=50)
    scene, clock, places = Scene(world), StepClock(world), []
    world.step(60)
    for _ in range(72):
        world.step(clock.steps(1 / 144))
        (_, (body,)), (_, wheels) = scene.batches(Poses(world, clock.blend))[-2:]
        drawn = rotate(body["rotation"] * (1, -1, -1, -1), wheels["position"] - body["position"])
        center = world.get(car, Body).center_of_mass
        hubs = [wheel.center() + center for wheel in world.children(car, Wheel)]
        assert abs(drawn - hubs).max() < 0.001
        places.append(body["position"][0])
    assert abs(np.diff(places, 2)).max() < 0.001


def test_wheels_are_drawn_steered_and_rolling_forward():
    world, car = rigs.start()
    body = rigs.drive(world, car, 0.6, steer=1, throttle=0.5)
    front = world.children(car, Wheel)[0]
    drawn = body.orientation.inverse() * Quat(
        *Scene(world).batches(Poses(world, 1.0))[-1][1]["rotation"][0]
    )
    assert drawn.left() == pytest.approx(front.axle, abs=1e-5)
    assert 0.1 < front.angle < 3
    assert drawn.up().x > 0
    assert drawn.up().z == pytest.approx(np.cos(front.angle), abs=0.01)


def test_like_vehicles_share_one_batch_and_keep_their_colours():
    world = jounce.World()
    for y, colour in enumerate(["red", "blue"]):
        world.spawn(rigs.variant(Bodywork={"color": colour}), position=(0, 5 * y))
    (_, bodies), (_, wheels) = Scene(world).batches(Poses(world, 1.0))
    assert bodies["colour"].tolist() == [[1, 0, 0], [0, 0, 1]]
    assert len(wheels) == 8


def test_scenery_is_built_once_while_props_come_change_and_go():
    world = jounce.World("circuit")
    scene = Scene(world)

    def drawn():
        world.step(0)
        return scene.batches(Poses(world, 1.0))

    def translucent():
        return np.concatenate([rows[rows["opacity"] < 1] for _, rows in drawn()])

    meshes = {mesh for mesh, _ in drawn()}
    coin = world.spawn(rigs.thing(Collider={"sphere": 2, "trigger": True}))
    assert translucent()["scale"].tolist() == [[2, 2, 2]]
    world.get(coin, Collider).color = "lime"
    assert translucent()["colour"].tolist() == [[0, 1, 0]]
    world.despawn(coin)
    assert not len(translucent())
    assert {mesh for mesh, _ in drawn()} == meshes


def test_a_moving_collider_is_drawn_where_it_is():
    world = jounce.World()
    box = rigs.thing((0, 1, 0), Collider={"box": [1, 2, 3]})
    ball = rigs.thing((0, -1, 0), Collider={"sphere": 1})
    prop = world.spawn({"components": ["Body"], "children": {"a": box, "b": ball}}, (0, 0, 9))
    scene, body = Scene(world), world.get(prop, Body)
    body.angular_velocity = (1, 2, 3)
    world.step(30)
    (drawn,) = scene.batches(Poses(world, 1.0))[0][1]
    assert drawn["position"] == pytest.approx(body.point(Vec3(0, 1, 0)), abs=1e-5)
    assert drawn["scale"].tolist() == [1, 2, 3]


def test_a_mesh_collider_is_drawn_from_both_sides():
    mesh = {"vertices": [[0, 0, 1], [1, 0, 1], [0, 1, 1]], "triangles": [[0, 1, 2]]}
    world = jounce.World({"children": {"deck": rigs.thing(Collider={"mesh": mesh})}})
    drawn, _ = Scene(world).batches(Poses(world, 1.0))[0]
    assert set(drawn.normals[:, 2]) == {-1, 1}


@pytest.mark.parametrize(
    ("surface", "materials"),
    [("asphalt", {Material.ROAD, Material.ASPHALT, Material.KERB}), ("dirt", {Material.DIRT})],
)
def test_a_road_lies_on_the_hills_with_kerbs_only_in_paved_bends(surface, materials):
    y, x = np.indices((81, 81))
    hills = rigs.thing(Heightfield={"heights": np.sin(x / 7) + y / 20, "cell_size": 3})
    points = [[-100, 0], [-50, 0], [-25, 0], [0, 0], [20, 20], [20, 45]]
    road = rigs.thing(Road={"points": points, "smooth": True, "surface": surface})
    world = jounce.World({"children": {"hills": hills, "road": road}})
    mesh, _ = Scene(world).batches(Poses(world, 1.0))[1]
    (field,) = world.all(Heightfield)
    lifts = np.array([z - field.sample(x, y).z for x, y, z in mesh.positions])
    kerb = mesh.materials == Material.KERB
    assert lifts.min() > 0 and lifts[~kerb].max() < 0.02
    assert not kerb.any() or 0.04 < lifts[kerb].max() < 0.1
    assert set(mesh.materials) == materials
    assert (mesh.positions[kerb, 0] > -30).all()


@pytest.mark.parametrize("small", [rigs.track(0.1), rigs.track(1, written=0.1)])
def test_a_model_road_has_the_markings_of_a_full_size_one_in_proportion(small):
    def extents(level):
        (mesh, _), _ = road_batches(jounce.World(level), MeshCache())  # And its finish line.
        kinds = Material.ROAD, Material.KERB
        return np.array([mesh.markings[mesh.materials == each].max(axis=0) for each in kinds])

    assert extents(small) == pytest.approx(extents(rigs.track(1)), rel=0.05)


def test_a_circuit_has_no_middle_line_and_a_junction_has_none_across_it():
    (top, _), (finish, _) = road_batches(jounce.World("circuit"), MeshCache())
    assert (top.markings[top.materials == Material.ROAD, 2] < 0).all()
    assert abs(finish.positions[:, :2]).max() < 6.5
    lines = {"a": [[-50, 0], [50, 0]], "b": [[0, -50], [0, 50]]}
    level = rigs.level(**{name: rigs.thing(Road={"points": each}) for name, each in lines.items()})
    *roads, (paint, _) = road_batches(jounce.World(level), MeshCache())
    assert not any((mesh.materials == Material.ROAD).any() for mesh, _ in roads)
    assert abs(paint.positions[:, :2]).max(axis=1).min() > 3.5


def test_a_road_is_a_layer_above_only_those_that_it_overlaps_and_differs_from():
    def patch(surface, *points):
        return {"components": [{"Road": {"points": points, "surface": surface, "follow": False}}]}

    roads = {
        "corner": patch("dirt", [0, 100], [0, 0], [100, 0]),
        "inside": patch("sand", [50, 50], [60, 50]),
        "alike": patch("dirt", [-20, 50], [20, 50]),
        "across": patch("sand", [50, -20], [50, 20]),
    }
    world = jounce.World({"extends": "flat", "children": roads})
    assert [mesh.decal for mesh, _ in road_batches(world, MeshCache())] == [1, 1, 1, 2]


def test_piers_are_as_far_apart_as_asked_or_left_out():
    def triangles(*parts):
        bridge = {"components": [{"Road": {"points": [[0, 0, 9], [200, 0, 9]]}}, *parts]}
        world = jounce.World({"extends": "flat", "children": {"bridge": bridge}})
        return sum(len(mesh.triangles) for mesh, _ in pavement_batches(world, MeshCache()))

    none = triangles({"Piers": {"spacing": 0}})
    assert triangles() - none == 2 * (triangles({"Piers": {"spacing": 40}}) - none) > 0
