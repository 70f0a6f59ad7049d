"""OpenDRIVE files, against geometry that is known in closed form and against libOpenDRIVE."""

import codecs
import gzip
import json
import math
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from xodr import cubic, document, fork, lane, road, save, section, tag, world_of

import jounce
from jounce.apps.cli.commands import check
from jounce.components import Mount, RoadNetwork
from jounce.engine.geometry.lanes.network import SignalKind

REFERENCE = Path(__file__).parents[5] / "shared" / "reference" / "roads"
PARABOLA = (math.sqrt(2) + math.asinh(1)) * 25  # The length of y = x² / 100, up to x = 50.
CENTRED = [cubic("laneOffset", 1.75, s=0), section(right=[lane(-1)])]


def height(world, x, y):
    return world.cast((x, y, 100), (x, y, -100)).point.z


@pytest.mark.parametrize(
    "name", ["curves_elevation.xodr", "fabriksgatan.xodr", "velodrome.xodr", "carla_town01.xodr.gz"]
)
def test_points_are_where_libopendrive_puts_them(name):
    if not REFERENCE.exists():
        pytest.skip("the reference maps are not here")
    world = jounce.World(REFERENCE / name)
    expected = json.loads((REFERENCE / "expected.json").read_text(encoding="utf-8"))["xodr"]
    for road_id, lane_id, s, _, width, x, y, z in expected[name]["points"]:
        found = world.lane_at((x, y, z))
        assert found.center == approx((x, y, z), abs=0.005)
        assert (found.width, height(world, x, y)) == approx((width, z), abs=0.005)
        if not found.in_junction:  # There, lanes coincide.
            assert (found.road, found.lane, found.s) == (road_id, lane_id, approx(s, abs=0.005))


@pytest.mark.parametrize(
    ("shape", "length", "end", "turn"),
    [
        (tag("arc", curvature=0.02), 25 * math.pi, (50, 50), math.pi / 2),
        # The Fresnel integrals C(1) and S(1).
        (tag("spiral", curvStart=0, curvEnd=math.pi / 100), 100, (77.98934, 43.82591), math.pi / 2),
        (tag("spiral", curvStart=0, curvEnd=0), 100, (100, 0), 0),
        (cubic("poly3", 0, 0, 0.01), PARABOLA, (50, 25), math.pi / 4),
        (
            tag("paramPoly3", aU=0, bU=50, cU=0, dU=0, aV=0, bV=0, cV=25, dV=0),
            PARABOLA,
            (50, 25),
            math.pi / 4,
        ),
    ],
)
def test_each_geometry_ends_where_its_equation_does(tmp_path, shape, length, end, turn):
    one = road(1, shape=shape, length=length, at=(5e5, 5e6, math.pi / 2), lanes=CENTRED)
    found = world_of(tmp_path, one).lane_at((5e5 - end[1], 5e6 + end[0]))
    assert (found.s, found.offset) == approx((length, 0), abs=0.003)
    assert math.remainder(found.heading - math.pi / 2 - turn, math.tau) == approx(0, abs=0.003)


def test_superelevation_rolls_the_road_and_crossfall_and_shapes_raise_it(tmp_path):
    raised = tag("elevationProfile", cubic("elevation", 5, s=0))
    profiles = [
        [cubic("superelevation", 0.5, s=0)],
        [cubic("crossfall", 0.1, s=0, side="both")],
        [cubic("shape", 0, 0.1, s=0, t=-4), cubic("shape", 0, s=100, t=-4)],
    ]
    roads = [
        road(n, raised, tag("lateralProfile", *each), at=(0, 20 * n, 0))
        for n, each in enumerate(profiles)
    ]
    world = world_of(tmp_path, *roads)
    assert world.lane_at((50, 1)).center == approx(
        (50, 1.75 * math.cos(0.5), 5 + 1.75 * math.sin(0.5))
    )
    assert [height(world, 50, y) for y in (2, 18, 22, 42)] == approx(
        [5 + 2 * math.tan(0.5), 5 - 2 * math.tan(0.1), 5 - 2 * math.tan(0.1), 5.3], abs=1e-3
    )


def test_sections_widths_borders_and_speeds(tmp_path):
    opening = lane(-2, cubic("width", 0, 0.1, sOffset=0), cubic("width", 3, sOffset=30), width=0)
    slow = lane(-1, tag("speed", sOffset=10, max=20, unit="mph"))
    bordered = lane(1, cubic("border", 5, sOffset=0), width=0)
    sections = [
        section([bordered], [lane(-1)]),
        section(right=[slow, opening], s=40, singleSide="true"),
    ]
    world = world_of(tmp_path, road("main", lanes=sections))
    assert world.lane_at((20, -4)) is None
    assert world.lane_at((60, -4))[:5] == (
        "main",
        -2,
        approx(60, abs=0.05),
        approx(0.5, abs=0.01),
        approx(2, abs=0.01),
    )
    assert world.lane_at((80, 4))[1:6] == approx((1, 80, -1.5, 5, math.pi))
    assert [world.lane_at((x, -1)).speed_limit for x in (49, 51)] == [math.inf, approx(8.9408)]
    assert world.route((5, -2), (95, -5))[-1] == approx((95, -5, 0))
    assert world.route((95, 2), (5, 2))[-1] == approx((5, 2.5, 0))


@pytest.mark.parametrize("gap", [0.001, 0.3])
def test_linked_roads_that_do_not_quite_meet_leave_no_crack(tmp_path, gap):
    raised = tag("elevationProfile", cubic("elevation", 5, s=0))
    link = tag("link", tag("successor", elementType="road", elementId=2, contactPoint="start"))
    lanes = [section(right=[lane(-1, tag("link", tag("successor", id=-1)))])]
    below = road(3, at=(0, 50, 0))
    world = world_of(
        tmp_path, road(1, raised, link, lanes=lanes), road(2, raised, at=(100 + gap, 0, 0)), below
    )
    assert height(world, 100 + gap / 2, -1) == approx(5)


def test_left_hand_traffic_runs_the_other_way(tmp_path):
    world = world_of(tmp_path, road(1, rule="LHT"))
    assert (world.lane_at((50, 2)).heading, abs(world.lane_at((50, -2)).heading)) == (0, math.pi)


def test_signals_priorities_and_limits_reach_the_junction(tmp_path):
    light = tag("signal", id=1, s=96, t=-5, dynamic="yes", orientation="+", type=1000001)
    sign = tag("signal", id=2, s=50, t=5, orientation="-", type=274, value=18)
    world = world_of(tmp_path, *fork(tag("signals", light, sign)))
    network = world.service(jounce.Lanes).network
    [signal] = network.signals
    assert (signal.kind, signal.distance, signal.junction) == (SignalKind.LIGHT, approx(96), 0)
    assert signal.lane == world.lane_at((50, -2)).number
    straight, turning = (world.lane_at(each) for each in ((118, -1.75), (108, -8)))
    assert (straight.road, turning.road, turning.speed_limit) == ("11", "12", approx(10))
    assert network.lanes[straight.number].priority > network.lanes[turning.number].priority
    assert [world.lane_at((x, 2)).speed_limit for x in (60, 40)] == approx([10, 5])


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: codecs.BOM_UTF8 + text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("<header/>", "<!-- Straße --><header/>").encode("latin-1"),
        lambda text: text.encode("utf-16"),
        lambda text: ("\n" + text.replace("<OpenDRIVE>", '<OpenDRIVE xmlns="urn:x">')).encode(),
    ],
)
def test_files_load_as_people_save_them(tmp_path, saved):
    (path := tmp_path / "My Town.XODR.gz").write_bytes(saved(document(road(1))))
    assert jounce.World(path).lane_at((30, -1.75))[:4] == ("1", -1, approx(30), 0)


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("<OpenDRIVE>", '<!DOCTYPE d [<!ENTITY a "aa">]><OpenDRIVE>', "entities"),
        ("<header/>", '<header name="&a;"/>', "undefined entity"),
        ("</planView>", "</plan>", "not valid XML"),
        ('hdg="0"', 'hdg="north"', "must be a number"),
        ('x="0"', 'x="nan"', "must be a number"),
        (' y="0"', "", "needs the attribute `y`"),
        ('length="100" j', 'length="1e9" j', "limit"),
        ("<line/>", '<spiral curvStart="0" curvEnd="1e9"/>', "limit"),
        ("<header/>", "<a>" * 100, "limit"),
        ('<lane id="-1"', '<lane id="1"', "two lanes"),
    ],
)
def test_a_broken_map_is_refused_with_its_line(tmp_path, old, new, problem):
    text = document(road(1))
    (path := tmp_path / "map.xodr").write_text(text.replace(old, new, 1), encoding="utf-8")
    with pytest.raises(jounce.ContentError, match=problem) as caught:
        jounce.World({"children": {"map": {"components": [{"RoadNetwork": {"file": path}}]}}})
    assert caught.value.place[:2] == (path, text.count("\n", 0, text.index(old)) + 1)


def test_an_oversized_or_cut_map_is_refused(tmp_path):
    with pytest.raises(jounce.ContentError, match="km of lanes"):
        world_of(tmp_path, *(road(n, length=4e5) for n in range(7)))
    for data, problem in (
        (gzip.compress(bytes(2**20)) * 65, "64 MB"),
        (gzip.compress(b"<a/>")[:-9], "damaged"),
    ):
        (tmp_path / "map.xodr.gz").write_bytes(data)
        with pytest.raises(jounce.ContentError, match=problem):
            jounce.World(tmp_path / "map.xodr.gz")


def test_a_level_may_extend_a_map_or_place_one(tmp_path):
    save(tmp_path, road(1))
    (level := tmp_path / "level.yaml").write_text(
        "extends: map.xodr\nchildren:\n  model: {position: [0, 50, 2], rotation: [0, 0, 90 deg],\n"
        "    scale: 0.5, components: [RoadNetwork: {file: map.xodr}]}",
        encoding="utf-8",
    )
    world = jounce.World(level)
    assert len(world.all(RoadNetwork)) == 2
    assert world.lane_at(world.get(world.find("start"), Mount).offset).offset == approx(0)
    assert world.lane_at((0.875, 60))[1:6] == approx((-1, 10, 0, 1.75, math.pi / 2))
    assert height(world, 1, 60) == approx(2)
    assert np.array(world.route((1, 55), (1, 95)))[[0, -1], 1] == approx([55, 95])


def test_check_names_what_is_left_out(tmp_path, capsys):
    path = save(tmp_path, road(1, tag("objects", tag("object", id=1), tag("object", id=2))))
    line = path.read_text(encoding="utf-8").partition("<object ")[0].count("\n") + 1
    assert check.command(files=[str(path)], gravity=None, plugins=[]) == 0
    out, err = capsys.readouterr()
    assert f"{path}:{line}:1: warning: left out: objects" in err
    assert "a valid level, with 1 warning" in out


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ('type="driving"', 'type="drivng"', "unknown type `drivng`"),
        (
            '<successor id="-1"/>',
            '<successor id="-5"/>',
            "links to lanes or roads that are missing",
        ),
        ('contactPoint="start"', 'contactPoint="end"', "not linked at both ends"),
        ('<road id="2" length="100"', '<road id="2" length="180"', "do not add up"),
    ],
)
def test_likely_mistakes_are_named(tmp_path, old, new, named):
    path = save(tmp_path, *fork())
    assert not RoadNetwork(file=path).file.left_out
    path.write_text(path.read_text().replace(old, new))
    assert named in RoadNetwork(file=path).file.left_out
