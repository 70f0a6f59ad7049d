"""The systems of traffic, on loose components."""

import math

from pytest import approx

from jounce.components import (
    Aspect,
    Autopilot,
    Body,
    Chassis,
    Controls,
    Hitch,
    Motorist,
    Mount,
    Road,
    RoadJunctions,
    RoadNetwork,
    Traffic,
    TrafficLight,
)
from jounce.systems import (
    choose_way,
    cycle_light,
    forget_lane,
    give_way,
    keep_lane,
    place_light,
    request_lights,
    request_motorist,
    request_road_lights,
    request_traffic,
    retire_motorist,
    sense_trailer,
    take_run_up,
    turn_round,
    watch_road,
)
from jounce.testing import Rig

DRIVING = sense_trailer, choose_way, watch_road, give_way, keep_lane
ONE_LANE = """<OpenDRIVE><header/><road id="1" length="50" junction="-1">
<planView><geometry s="0" x="0" y="0" hdg="0" length="50"><line/></geometry></planView>
<lanes><laneSection s="0"><right><lane id="-1" type="driving">
<width sOffset="0" a="3" b="0" c="0" d="0"/></lane></right></laneSection></lanes>
<signals><signal id="1" s="40" t="-4" dynamic="yes" orientation="+" type="1000001"/></signals>
</road></OpenDRIVE>"""


def test_a_light_cycles_by_the_clock():
    light = TrafficLight(green=2, amber=1, red=3, delay=1)
    rig, seen = Rig(light, dt=1), []
    for _ in range(7):
        rig.run(cycle_light)
        seen.append(light.color)
    assert [each.name[0] for each in seen] == [*"RGGARRR"]


def test_a_light_that_is_only_red_stays_so():
    light = TrafficLight(green=0, amber=0, red=0)
    place_light(light, Mount())
    Rig(light).run(cycle_light)
    assert light.color == Aspect.RED


def test_lights_are_asked_for_only_where_there_are_signals(tmp_path):
    (tmp_path / "a.xodr").write_text(ONE_LANE)
    rig = Rig(RoadNetwork(file=str(tmp_path / "a.xodr")))
    rig.add(RoadJunctions())
    rig.run(request_lights, request_road_lights)
    assert len(rig.events) == 1


def test_vehicles_and_motorists_are_asked_for_where_they_are_lacking():
    requests = []
    request_traffic(Traffic(count=3), requests, 0.01)
    request_motorist(Autopilot(destination=[5, 5]), requests)
    request_motorist(Autopilot(), requests)
    request_motorist(Autopilot(target=7), requests, Motorist())
    assert len(requests) == 2


def test_waiting_is_forgotten_on_being_placed_or_retired():
    placed, retired = Motorist(waited=9), Motorist(waited=9)
    forget_lane(placed, Body())
    retire_motorist(retired)
    assert placed.waited == retired.waited == 0


def test_it_aims_along_its_lane_and_brakes_for_a_red_light():
    speeds = []
    for green in 100, 0:
        pilot = Autopilot(speed=30)
        rig = Rig(pilot, Motorist(), Chassis(), Body(position=(20, -2, 0.5), velocity=(10, 0, 0)))
        rig.add(Road(points=[[0, 0], [400, 0]], speed_limit=15, lanes=2))
        rig.add(TrafficLight(green=green, amber=0), Mount(position=(45, -2, 0)))
        rig.run(cycle_light, sense_trailer, choose_way, watch_road, give_way, keep_lane, steps=30)
        speeds.append(pilot.wanted_speed)
        assert pilot.aim.x > 23 and pilot.aim.y == approx(-2)
    assert speeds[1] < 8.5 and speeds[0] > 10


def test_with_no_lanes_it_slows_to_stop_at_its_destination():
    pilot = Autopilot(destination=[0, 20], daring=1, speed=50)
    rig = Rig(pilot, Motorist(), Chassis(), [Hitch(), Mount(position=(-2, 0, 0))])
    rig.run(*DRIVING)
    assert pilot.wanted_speed == approx(math.sqrt(pilot.braking * 20), rel=0.01)
    assert pilot.aim.y > 1


def test_it_begins_to_turn_round_toward_the_far_side_of_the_street():
    controls, body = Controls(), Body(position=(50, -2, 0.5))
    rig = Rig(Autopilot(destination=[10, 2], lock=0.6), Motorist(), Chassis(), controls, body)
    rig.add(Road(points=[[0, 0], [100, 0]], lanes=2))
    rig.run(*DRIVING, turn_round)
    assert controls.steer == 1 and controls.throttle > 0


def test_it_backs_up_only_if_it_stands_just_before_a_steep_bank():
    bend = [[50 * math.sin(a / 10), 50 - 50 * math.cos(a / 10), 5, -1.1] for a in range(3, 30)]
    throttles = []
    for x in -20, -200:
        controls, body = Controls(), Body(position=(x, 0, 5.5))
        rig = Rig(Autopilot(lock=0.6, cornering=8), Motorist(), Chassis(), controls, body)
        rig.add(Road(points=[[-300, 0, 5, 0], [-30, 0, 5, 0], [-15, 0, 5, 0], *bend], lanes=1))
        rig.run(*DRIVING, take_run_up)
        throttles.append(controls.throttle)
    assert throttles[0] < 0 == throttles[1]
