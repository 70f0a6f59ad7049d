import numpy as np

from jounce.components import Hud
from jounce.systems.view.hud.gauges import read_gauges
from jounce.systems.view.mesh_cache import MeshCache
from jounce.systems.view.poses import Poses
from jounce.systems.view.scene.foils import propeller_instances, wing_instances
from jounce.systems.view.vehicles.fleet import Fleet
from rigs import drive, level, start, thing


def test_rolling_left_raises_the_left_ailerons_trailing_edge():
    world, plane = start("airplane")
    drive(world, plane, 0.1, roll=1)
    wings = wing_instances(world, meshes := MeshCache(), Fleet(world, meshes))
    wings.batches(Poses(world, 1.0))
    rows = wings.local[(wings.local["tag"] != 0) & (wings.local["position"][:, 0] > -2)]
    w, x, y, z = rows["rotation"].T
    assert len(rows) == 2 and (np.sign(w * y - x * z) == rows["tag"]).all()  # Nose down is tail up.


def test_a_propeller_is_drawn_at_its_size_with_a_disc_once_it_spins():
    world, plane = start("airplane")
    drive(world, plane, 1, throttle=1)
    batches = propeller_instances(world, MeshCache()).batches(Poses(world, 1.0))
    assert np.allclose([rows["scale"] for _, rows in batches], 0.95) and len(batches) == 2


def test_an_aeroplanes_gauges_show_airspeed_height_and_the_lever():
    windy = level(air=thing(Air={"wind": [-10, 0, 0]}))
    world, plane = start("airplane", windy, speed=40, position=(0, 0, 301.2))
    drive(world, plane, 1 / 120, throttle=0.5)
    gauges = read_gauges(world, plane, Hud())
    assert (gauges.speed, gauges.height, gauges.extras["throttle"]) == ("180", "300", 0.5)
    assert gauges.course.split() == ["HEADING", "090°", "CLIMB", "+0.0", "m/s"]
