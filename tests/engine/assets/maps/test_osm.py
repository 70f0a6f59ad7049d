"""OpenStreetMap files, as a world meets them."""

import bz2
import codecs
import gzip
import itertools
import json
import math
import sys
from pathlib import Path

import pytest
from helpers.osm import Sketch, grid
from pytest import approx

from jounce import ContentError, Lanes, Refused, Vec3, World
from jounce.components import Body, Controls, RoadNetwork
from jounce.engine.assets.maps.osm import extract, tags
from jounce.engine.geometry.lanes.network import SignalKind

osmium = pytest.importorskip("osmium")
REFERENCE = Path(__file__).parents[5] / "shared" / "reference" / "roads"


class Map(Sketch):
    """A sketch, and the world that it makes, asked in the sketch's own coordinates."""

    def open(self, folder):
        self.world = World(self.save(folder / "map.osm"))
        self.network = self.world.service(Lanes).network
        self.left_out = self.world.all(RoadNetwork)[0].file.left_out
        return self.world

    def at(self, x, y, *z):
        return *self.world.locate(*self.place(x, y)), *z

    def lane(self, *point):
        return self.world.lane_at(self.at(*point))

    def trip(self, start, end):
        return length(self.world.route(self.at(*start), self.at(*end)))

    def height(self, x, y):
        return self.world.cast(self.at(x, y, 100), self.at(x, y, -1)).point.z

    def signals(self):
        return [(each.kind, each.junction, each.phase) for each in self.network.signals]


def length(points):
    return sum(itertools.starmap(math.dist, itertools.pairwise(points)))


def crossroads(**kinds):
    town = Map()
    town.street((-100, 0), (-20, 0), (0, 0), (100, 0), highway="primary")
    town.street((0, -100), (0, -15), (0, 0), (0, 100))
    for kind, point in kinds.items():
        town.node(point, highway=kind)
    return town


@pytest.mark.parametrize("origin", [(0, 0), (69.6, 18.9), (-34.6, -58.4), (-16.8, 179.999)])
def test_lengths_and_bearings_are_true_anywhere_on_earth(tmp_path, origin):
    town = Map(*origin)
    town.street((0, 0), (600, 800))
    town.open(tmp_path)
    assert town.at(0, 0) == approx((-300, -400), abs=0.3)
    assert town.trip((0, 0), (600, 800)) == approx(1000, rel=1e-3)


def test_tags_give_lanes_widths_and_limits(tmp_path):
    town = Map()
    limits = {"maxspeed": "30 mph", "maxspeed__backward": 70}
    way = town.street((0, 0), (200, 0), lanes=3, lanes__backward=2, width="10.5 m", **limits)
    town.open(tmp_path)
    lanes = [town.lane(50, y) for y in (-3.5, 0, 3.5)]
    assert [(each.road, each.lane) for each in lanes] == [(way, -1), (way, 1), (way, 2)]
    assert [math.cos(each.heading) for each in lanes] == approx([1, -1, -1])
    assert [each.speed_limit for each in lanes] == approx([13.4112, 70 / 3.6, 70 / 3.6])
    assert (lanes[0].s, lanes[0].width, lanes[0].offset) == approx((50, 3.5, 0), abs=0.02)
    assert town.lane(50, 5.5) is None


@pytest.mark.parametrize(
    ("text", "kmh"),
    [("DE:urban", 50), ("DE:zone30", 30), ("none", math.inf), ("80;60", 80), ("signals", 60)],
)
def test_limits_may_be_named(text, kmh):
    assert tags.speed_limit({"highway": "primary", "maxspeed": text}, "forward") == kmh * (1 / 3.6)


@pytest.mark.parametrize(("oneway", "ends"), [("yes", (10, 90)), ("-1", (90, 10))])
def test_a_one_way_street_is_driven_one_way(tmp_path, oneway, ends):
    town = Map()
    town.street((0, 0), (100, 0), oneway=oneway)
    town.open(tmp_path)
    start, end = ((x, 0) for x in ends)
    assert town.trip(start, end) == approx(80, abs=0.1)
    with pytest.raises(Refused):
        town.trip(end, start)


@pytest.mark.parametrize("sense", [1, -1])
def test_a_roundabout_is_circled_has_priority_and_tells_the_side(tmp_path, sense):
    town, angles = Map(), [n * math.tau / 16 for n in range(17)]
    ring = [(round(20 * math.cos(a), 3), round(20 * sense * math.sin(a), 3)) for a in angles]
    town.street(*ring, junction="roundabout")
    for x, y in ring[:16:4]:
        town.street((5 * x, 5 * y), (x, y), highway="primary")
    town.open(tmp_path)
    short, long = (town.trip((90, 1.7 * sense), (1.7 * s, 90 * sense * s)) for s in (1, -1))
    assert long - short == approx(20 * math.pi, rel=0.05)
    assert math.cos(town.lane(60, 1.7 * sense).heading) == approx(-1)
    assert [kind for kind, *_ in town.signals()] == [SignalKind.GIVE_WAY] * 4


def test_traffic_keeps_left_in_britain(tmp_path):
    town = Map(52.2, 0.1)
    town.street((0, 0), (100, 0))
    town.open(tmp_path)
    assert town.lane(50, 1.5).heading == approx(0, abs=1e-3)


@pytest.mark.parametrize("node", [(0, 0), (-20, 0)])
def test_lights_at_or_before_a_junction_govern_all_of_it(tmp_path, node):
    town = crossroads(traffic_signals=node)
    town.open(tmp_path)
    middle = town.network.lanes[town.lane(0, 0).number].junction
    assert sorted(town.signals()) == [(SignalKind.LIGHT, middle, phase) for phase in (0, 0, 1, 1)]


def test_a_route_may_leave_a_junction_or_reach_it_by_any_street(tmp_path):
    town = crossroads()
    town.open(tmp_path)
    for end in (-100, 0), (100, 0), (0, -100), (0, 100):
        for node in (0, 0), (0.2, 0.1):
            assert (town.trip(node, end), town.trip(end, node)) == approx((100, 100), abs=2)


def test_a_stop_sign_is_for_its_own_street(tmp_path):
    town = crossroads(stop=(0, -15))
    town.open(tmp_path)
    assert [kind for kind, *_ in town.signals()] == [SignalKind.STOP, SignalKind.GIVE_WAY]


def test_a_light_far_from_junctions_stops_both_directions(tmp_path):
    town = Map()
    town.street((0, 0), (100, 0), (200, 0))
    town.node((100, 0), highway="traffic_signals")
    town.open(tmp_path)
    assert [kind for kind, *_ in town.signals()] == [SignalKind.LIGHT] * 2
    assert town.trip((10, -1), (190, -1)) == approx(180, abs=0.1)


def test_two_carriageways_share_their_lights(tmp_path):
    town = Map()
    town.street((0, -100), (0, -8), (0, 8), (0, 100))
    for y in -8, 8:
        town.street((12 * y, y), (0, y), (-12 * y, y), oneway="yes")
        town.node((0, y), highway="traffic_signals")
    town.open(tmp_path)
    middle = town.network.lanes[town.lane(0, 0).number].junction
    assert sorted(town.signals()) == [(SignalKind.LIGHT, middle, phase) for phase in (0, 0, 1, 1)]


def test_a_banned_turn_is_not_routed(tmp_path):
    town = Map()
    west, north, _ = (town.street((0, 0), end) for end in [(-100, 0), (0, 100), (100, 0)])
    members = [("way", west, "from"), ("node", town.node((0, 0)), "via"), ("way", north, "to")]
    town.relation(members, type="restriction", restriction="no_left_turn")
    town.open(tmp_path)
    assert town.trip((-90, -1.6), (90, -1.6)) == approx(180, abs=0.1)
    assert town.trip((-90, -1.6), (1.6, 90)) > 190 + 190  # By the far end's turning circle.


@pytest.mark.parametrize("under", [False, True])
def test_a_car_drives_over_a_street_by_a_bridge_and_its_ramps(tmp_path, under):
    town = Map()
    town.street((-160, 0), (-20, 0))
    upper = town.street((-20, 0), (20, 0), **{} if under else {"bridge": "yes"})
    town.street((20, 0), (300, 0))
    lower = town.street((0, -60), (0, 60), **{"tunnel": "yes"} if under else {})
    world = town.open(tmp_path)
    assert (town.lane(1, -1).road, town.lane(1, -1, 0).road) == (upper, lower)
    assert town.height(1, -1) == approx(5.5, abs=0.05)
    assert world.cast(town.at(1.6, -50, 4), town.at(1.6, 50, 4)).entity == 0
    assert world.cast(town.at(0, 0, 6), town.at(0, 50, 6)).distance == approx(3.8, abs=0.01)
    car = world.spawn("sedan", town.at(-150, -1.6), 0, (20, 0, 0))
    world.get(car, Controls).throttle, body, rises = 0.4, world.get(car, Body), []
    while body.position.x < town.at(150, 0)[0] and world.time < 20:
        world.step(6)
        rises.append(body.velocity.z / body.velocity.x)
    assert world.time < 20
    assert (min(rises), max(rises)) == approx((-0.06, 0.06), abs=0.02)  # It bounces a little.


def test_ramps_are_steeper_where_they_come_down_to_the_street_below(tmp_path):
    town = Map()
    town.street((-15, 0), (15, 0), bridge="yes")
    town.street((15, 0), (40, 0), (40, 40), (0, 40))
    town.street((0, -60), (0, 40), (0, 90))
    town.open(tmp_path)
    assert town.height(1, 0) - town.lane(1, 0, 0).center.z > 4.5
    assert "headroom" not in town.left_out


def test_buildings_are_solid_and_as_tall_as_their_tags(tmp_path):
    town = Map()
    town.street((0, 0), (200, 0))
    town.box(20, 20, 5, building="yes", height="40 ft")
    town.box(50, 20, 5, building="yes", building__levels=5)
    halves = [town.way((80, 10), corner, (110, 40)) for corner in [(110, 10), (80, 40)]]
    members = [*(("way", each, "outer") for each in halves), ("way", town.box(95, 25, 5), "inner")]
    town.relation(members, type="multipolygon", building="yes")
    town.box(150, 0, 5, building="yes")
    world = town.open(tmp_path)
    heights = [town.height(*each) for each in [(20, 20), (50, 20), (85, 25), (95, 25), (150, 0)]]
    assert heights == approx([12.192, 15, 6, 0, 0], abs=0.02)
    assert "buildings that stand in a lane (1)" in town.left_out
    car = world.spawn("sedan", town.at(20, 0), math.pi / 2, (0, 15, 0))
    world.step(240)
    assert world.get(car, Body).position.y < town.at(20, 15)[1] - 1.5


def test_ways_may_run_off_the_edge(tmp_path):
    town = Map()
    town.street(901, (0, 0), (50, 0), 902, (100, 0), (150, 0), 903)
    town.street(904, (0, 50), 905)
    town.way((0, 20), (9, 20), 906, (0, 20), building="yes")
    town.open(tmp_path)
    assert [town.lane(x, -1) is None for x in (25, 75, 125)] == [False, True, False]
    assert "10\tthe parts of streets that run off the extract's edge (2)" in town.left_out


def test_repeated_nodes_and_ways_do_no_harm(tmp_path):
    town = Map()
    for _ in range(2):
        town.street((0, 0), (0, 0), (50, 0), (50, 0.01), (100, 0))
    town.street((100, 0), (100.01, 0))
    town.street((100.01, 0), (200, 0))
    town.street((7, 7), (7, 7))
    town.street()
    town.open(tmp_path)
    assert town.trip((0, -1), (200, -1)) == approx(200, abs=0.1)


def test_a_wide_street_may_bend_sharply(tmp_path):
    town = Map()
    town.street((0, 0), (150, 0), (60, 90), lanes=6)
    town.open(tmp_path)
    for point in town.world.route(town.at(10, -8), town.at(70, 90))[::8]:
        assert town.world.cast(point + Vec3(0, 0, 1), point - Vec3(0, 0, 1)).point.z > -0.001


def _reordered(text):
    lines = text.splitlines()
    return "\n".join([*lines[:2], *lines[-2:1:-1], lines[-1]])


def _as_edited(text):
    text = text.replace(' id="', ' id="-').replace(' ref="', ' ref="-')
    gone = "<nd ref='-1'/><nd ref='-5'/><tag k='highway' v='primary'/>"
    return text.replace("</osm>", f"<way id='-9' action='delete'>{gone}</way></osm>")


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("a.OSM", lambda text: codecs.BOM_UTF8 + b"\n" + text.replace("\n", "\r\n").encode()),
        ("a.osm", lambda text: text.replace("</osm>", "<!-- Straße --></osm>").encode("latin-1")),
        ("a.osm", lambda text: text.encode("utf-16")),
        ("a.osm", lambda text: _reordered(text).encode()),
        ("a.osm", lambda text: _as_edited(text).encode()),
        ("a.osm.gz", lambda text: gzip.compress(text.encode())),
        ("a.osm.bz2", lambda text: bz2.compress(text.encode())),
        ("a.osm.pbf", None),
    ],
)
def test_a_file_loads_however_it_was_saved(tmp_path, name, saved):
    town, path = crossroads(), tmp_path / name
    town.open(tmp_path)
    if saved:
        path.write_bytes(saved(town.text()))
    else:
        with osmium.SimpleWriter(path) as writer:
            osmium.apply(tmp_path / "map.osm", writer)
    lengths = sorted(World(path).service(Lanes).network.lanes.array["length"])
    assert lengths == approx(sorted(town.network.lanes.array["length"]))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('<node id="2"', '<node id="2', r"a.osm:4\b.*not valid XML"),
        ('id="2" lat="48.0000000"', 'id="2" lat="north"', r"a.osm:4\b.*north"),
        ('id="2" lat="48.0000000"', 'id="2" lat="48.0x"', r"a.osm:4\b"),
        ('id="2" lat="48.0000000"', 'id="2" lat="95"', r"a.osm:4\b.*within ±90"),
        ('id="2" lat="48.0000000"', 'id="2"', r"a.osm:4\b.*needs a `lat`"),
        ('id="2" lat="48.0000000"', 'id="2" lat="0"', r"a.osm:4\b.*limit of 200 km"),
        ('<nd ref="5"/>', '<nd ref="five"/>', r"a.osm:11\b.*five"),
        ("<osm ", '<!DOCTYPE osm [<!ENTITY a "b">]><osm ', r"a.osm:2\b.*entities"),
        ("<osm ", "<gpx ", "not a valid OpenStreetMap file"),
        ("highway", "waterway", "no street for cars"),
    ],
)
def test_a_broken_map_is_refused_at_its_line(tmp_path, old, new, message):
    (path := tmp_path / "a.osm").write_text(crossroads().text().replace(old, new))
    with pytest.raises(ContentError, match=message):
        World(path)


@pytest.mark.parametrize("name", ["a.osm", "a.osm.pbf", "a.osm.bz2"])
@pytest.mark.parametrize("data", [b"", b"BZh\0\0\0\x0d" * 9])
def test_what_is_no_map_is_refused(tmp_path, name, data):
    (path := tmp_path / name).write_bytes(data)
    with pytest.raises(ContentError, match=name):
        World(path)


def test_an_oversized_map_is_refused(tmp_path, monkeypatch):
    with pytest.raises(ContentError, match="limit of 1,000 km of streets"):
        World(grid(8, 10_000).save(tmp_path / "a.osm"))
    monkeypatch.setattr(extract, "MOST_NODES", 3)
    with pytest.raises(ContentError, match=r"b.osm:6\b.*limit of 3 nodes"):
        World(grid(2, 70).save(tmp_path / "b.osm"))


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "osmium", None)
    with pytest.raises(ContentError, match=r"pip install .*\[maps\]"):
        World(grid(2, 71).save(tmp_path / "a.osm"))


def test_a_map_moves_with_its_entity_and_is_in_snapshots(tmp_path):
    sketch = grid(2)
    path = sketch.save(tmp_path / "a.osm")
    pose = {"position": [1000, 0, 2], "rotation": [0, 0, "90 deg"], "scale": 2}
    child = pose | {"components": [{"RoadNetwork": {"file": str(path)}}]}
    snapshot, world = World({"children": {"map": child}}).snapshot(), World()
    path.unlink()
    world.restore(snapshot)
    house = world.locate(*sketch.place(70, 30))
    assert house == approx((1040, 40), abs=0.05)
    assert world.cast((*house, 50), (*house, 0)).point.z == approx(2 + 12)


def test_locate_refuses_what_it_cannot_place(tmp_path):
    with pytest.raises(Refused, match="no OpenStreetMap map"):
        World("flat").locate(48, 11)
    world = crossroads().open(tmp_path)
    with pytest.raises(Refused, match=r"from the map, which is at \(48.0000, 11.0000\)"):
        world.locate(11, 48)
    for bad in 91, math.nan, "48":
        with pytest.raises(ValueError, match="latitude"):
            world.locate(bad, 11)


@pytest.mark.skipif(not REFERENCE.exists(), reason="the reference maps are absent")
@pytest.mark.parametrize("name", ["west_oakland.osm", "spreewaldring.osm"])
def test_real_streets_have_their_lengths_and_are_paved(name):
    world, total = World(REFERENCE / name), 0.0
    for way in osmium.FileProcessor(REFERENCE / name).with_locations():
        if way.is_way() and tags.is_street(dict(way.tags)):
            total += length([world.locate(each.lat, each.lon) for each in way.nodes])
    expected = json.loads((REFERENCE / "expected.json").read_text())["osm"][name]
    assert total == approx(expected["length"], rel=1e-4)
    points = world.service(Lanes).network.points.array["position"]
    for x, y, _ in ((points[1:] + points[:-1]) / 2)[1::31].tolist():
        if world.lane_at((x, y)):
            assert world.cast((x, y, 50), (x, y, -1)).point.z == approx(0, abs=1e-3)


def test_a_public_dead_end_has_a_turning_circle_where_there_is_room(tmp_path):
    sketch = Sketch()
    sketch.street((0, 0), (200, 0))
    sketch.street((0, 100), (200, 100), highway="service")
    sketch.street((0, 200), (200, 200))
    sketch.box(215, 200, 5, building="yes")
    world = World(sketch.save(tmp_path / "a.osm"))

    def u_turn(y):
        return world.route(*(world.locate(*sketch.place(150, y + side)) for side in (-1.5, 1.5)))

    assert all(world.lane_at(point).road == "1" for point in u_turn(0))
    for y in 100, 200:
        with pytest.raises(Refused):
            u_turn(y)


@pytest.mark.parametrize("oneway", ["no", "yes"])
def test_a_junctions_node_leads_to_every_street_and_keeps_the_through_limit(tmp_path, oneway):
    sketch = Sketch()
    sketch.street((-100, 0), (0, 0), (100, 0), maxspeed=54, oneway=oneway)
    sketch.street((0, 0), (0, 100), highway="service")
    world = World(sketch.save(tmp_path / "a.osm"))

    def at(x, y):
        return world.locate(*sketch.place(x, y))

    for start, end in ((0, 0), (0, 90)), ((0, 90), (0, 0)), ((0, 0), (90, 0)), ((-90, 0), (0, 0)):
        assert 80 < length(world.route(at(*start), at(*end))) < 96
    lanes = [world.lane_at(at(x, -1.4 * (oneway == "no")), 0.0) for x in range(-20, 20)]
    assert {each.road for each in lanes} == {"1"} and {each.speed_limit for each in lanes} == {15}


def test_likely_mistakes_are_named(tmp_path):
    sketch = Sketch()
    sketch.street((-100, 0), (100, 0), maxspeed="thirty")
    sketch.street((0, 0), (0, 100))
    sketch.street((0, 200), (0, 300), highway="residental")
    left_out = RoadNetwork(file=sketch.save(tmp_path / "a.osm")).file.left_out
    assert all(each in left_out for each in ("`maxspeed`", "shares no node", "of `residential`"))
