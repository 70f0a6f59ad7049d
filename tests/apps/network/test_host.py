import itertools
import math

import pytest

from jounce.apps.common.input.bindings import Action
from jounce.apps.demo.multiplayer import COUNTDOWN, RESULTS_TIME, rules
from jounce.apps.network.host import Host
from jounce.components import Body, Chassis, Health, Racer, Role, Seat


def run(host, seconds):
    for _ in range(round(seconds * 2)):
        host.world.step(60)
        host.update()


def test_a_wreck_comes_back_where_its_player_began():
    host = Host("flat", rules())
    host.admit("", "sedan", False)
    raider = host.admit("", "raider", False).vehicle
    body = host.world.get(raider, Body)
    start, host.world.get(raider, Health).damage = body.position, 1e6
    run(host, 12)
    assert math.dist(body.position, start) < 0.1 and not host.world.get(raider, Health).wrecked


def test_others_may_ride_with_an_autopilot_and_its_car_stays_while_they_do():
    host = Host("flat", rules())
    owner, rider = host.admit("", "sedan", True), host.admit("", "pawn", False)
    assert host.run_command(rider, Action.NEXT_VEHICLE) == "There is no other vehicle"
    host.world.place(rider.vehicle, (0, 2))
    host.run_command(rider, Action.BOARD)
    host.dismiss(owner)
    run(host, 1)
    assert [seat.role for seat in host.world.all(Seat) if seat.occupant] == [Role.PASSENGER]
    host.dismiss(rider)
    run(host, 1)
    assert not host.world.all(Body)


def test_races_go_on_with_a_vehicle_whose_file_has_since_been_spoiled(tmp_path):
    file = tmp_path / "van.yaml"
    file.write_text("{extends: hatchback, components: [Chassis: {mass: 1234}]}")
    host = Host("circuit", rules(1), [str(file)])
    first = host.admit("", "van", False)
    file.write_text("extends: [")
    host.world.get(first.vehicle, Racer).laps_done = 1
    run(host, RESULTS_TIME + 1)
    host.admit("", "van", False)
    assert [each.mass for each in host.world.all(Chassis)] == [1234] * 8


def test_latecomers_start_from_free_places_on_the_races_clock():
    host = Host("circuit", rules(3))
    players = [host.admit("", "sedan", False)]
    run(host, COUNTDOWN + 5)
    players += [host.admit("", "sedan", False) for _ in range(2)]
    host.dismiss(players.pop(1))
    host.update()
    players.append(host.admit("", "sedan", False))
    heights = [host.world.get(each.vehicle, Body).position.z for each in players]
    assert max(heights) - min(heights) < 0.05
    assert host.world.get(players[-1].vehicle, Racer).clock == pytest.approx(5)


def test_vehicles_of_all_sizes_line_up_clear_of_each_other():
    host = Host("circuit", rules(3))
    for vehicle in "truck", "hatchback", "monster_truck", "supercar":
        host.admit("", vehicle, False)
    for one, other in itertools.combinations(host.world.all(Body), 2):
        assert math.dist(one.position[:2], other.position[:2]) > one.radius + other.radius
