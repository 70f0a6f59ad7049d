import json
import math
import sys

import numpy as np
import pytest
import xodr
from assemblies import loader

from jounce import Component, Emit, Event, Phase, Vec3, param, state, system
from jounce.apps.common.input.bindings import Action
from jounce.apps.demo import multiplayer
from jounce.apps.network.client import Disconnected
from jounce.apps.replay.playback import Playback
from jounce.components import (
    Battery,
    Body,
    Chassis,
    Collider,
    Controls,
    DoubleWishbone,
    Gearbox,
    Grenade,
    Hinge,
    Hitch,
    Joint,
    Model,
    Motorist,
    Mount,
    Pawn,
    Racer,
    Rider,
    Road,
    Rope,
    Seat,
    Timer,
    Tire,
    Track,
    Traffic,
    TrafficLight,
    Water,
    Wheel,
)
from jounce.engine.net.messages import Message
from jounce.engine.net.replica import Replica
from jounce.engine.serialization.container import from_json, to_json
from jounce.events import Blast, TimerElapsed
from lan import BAD, keys
from rigs import WEDGE, level, thing


def car_of(client):
    return client.world.get(client.entity, Pawn).vehicle


def positions(world):
    return {each.entity: each.position for each in world.all(Body)}


@pytest.mark.slow
def test_all_players_see_one_world_once_it_is_at_rest(lan):
    net = lan(line=BAD)
    first, second = net.join(), net.join("hatchback")
    keys(first).throttle, keys(second).throttle, keys(second).steer = 1.0, 0.6, 0.4
    net.run(2)
    for client in first, second:
        keys(client).throttle, keys(client).brake = 0.0, 1.0
    net.run(4)
    truth = positions(net.world)
    assert truth[car_of(first)].x > 5
    for client in first, second:
        seen = positions(client.world)
        assert seen.keys() == truth.keys()
        assert max(math.dist(seen[each], truth[each]) for each in truth) < 0.005


def test_a_player_drives_a_boat_on_the_servers_waves(lan):
    net = lan("harbour", line=BAD)
    net.run(1)
    client = net.join("speedboat")
    keys(client).throttle = 0.3
    net.run(3)
    (seen,), (true,) = client.world.all(Water), net.world.all(Water)
    assert abs(seen.phase - true.phase) < 0.4 * true.frequency < true.phase
    boat = net.world.get(car_of(client), Body)
    assert boat.position.z < 0.8 and boat.velocity.length() > 2
    assert np.median(client.corrections) < 0.01


def test_a_player_leans_a_motorcycle_and_sees_its_rider_do_so(lan):
    net = lan(line=BAD)
    client = net.join("motorcycle")
    keys(client).throttle, keys(client).steer = 0.3, -0.5
    net.run(4)
    seen, true = (world.get(car_of(client), Rider) for world in (client.world, net.world))
    assert true.lean < -0.2 and seen.lean == pytest.approx(true.lean, abs=0.05)


def test_a_player_sees_the_charge_of_an_electric_car_fall(lan):
    net = lan()
    client = net.join("electric")
    keys(client).throttle = 1.0
    net.run(2)
    car = car_of(client)
    used = [60 * 3.6e6 - each.get(car, Battery).energy for each in (client.world, net.world)]
    assert used[0] == pytest.approx(used[1], rel=0.3) and used[1] > 5e4


def test_a_joined_game_has_its_map_without_the_file(lan, tmp_path):
    game = lan(str(path := xodr.save(tmp_path, *xodr.fork())))
    path.unlink()
    client = game.join("sedan")
    game.run(0.2)
    assert client.world.route((0, -2), (108, -60)) == game.world.route((0, -2), (108, -60))


def test_a_joined_game_has_its_levels_gravity(lan):
    net = lan({"extends": "flat", "gravity": 3.71})
    client = net.join()
    crate = net.world.spawn("crate", (0, 30, 100))
    net.run(2)
    assert client.world.gravity == 3.71
    assert client.world.get(crate, Body).velocity.z == pytest.approx(-2 * 3.71, rel=0.1)


def test_own_input_shows_on_the_next_frame_long_before_the_server_has_it(lan):
    net = lan(line=BAD)
    client = net.join()
    net.run(2)
    keys(client).steer = 1.0
    net.run(1 / 60)
    assert client.world.get(car_of(client), Controls).steer == 1
    assert net.world.get(car_of(client), Controls).steer == 0


def test_on_a_bad_line_corrections_are_small_and_everything_moves_smoothly(lan):
    net = lan(line=BAD)
    driver, watcher, dice = net.join(), net.join(), np.random.default_rng(0)
    keys(driver).throttle, paths = 1.0, ([], [])
    net.run(2)
    driver.corrections.clear()

    def frame():
        if dice.random() < 0.05:
            keys(driver).steer = dice.choice([-0.1, 0.0, 0.1])
        for path, client in zip(paths, (driver, watcher), strict=True):
            path.append(client.world.get(car_of(driver), Body).position)

    net.run(6, frame)
    assert len(driver.corrections) > 100 and np.percentile(driver.corrections, 95) < 0.02
    for path in paths:  # From frame to frame, its stride hardly changes.
        strides = np.linalg.norm(np.diff(path, axis=0), axis=1)
        assert (
            strides[-1] > 20 / 60 and np.percentile(abs(np.diff(strides)) / strides[1:], 98) < 0.1
        )
    ahead, server, behind = (
        w.get(car_of(driver), Body).position.x for w in (driver.world, net.world, watcher.world)
    )
    assert ahead > server > behind


def test_a_shove_that_the_client_could_not_foresee_is_eased_in(lan):
    net = lan()
    client = net.join()
    net.run(1)
    body, shown = (world.get(car_of(client), Body) for world in (net.world, client.world))
    body.position += (0, 1, 0)
    path = []
    net.run(1, lambda: path.append(shown.position.y))
    assert max(client.corrections) == pytest.approx(1, abs=0.01)
    assert np.diff(path).max() < 0.2 and path[-1] == pytest.approx(body.position.y, abs=0.005)


def test_a_tap_is_never_lost(lan):
    net = lan(line=BAD | {"loss": 0.25})
    client = net.join()
    gearbox = net.world.get(car_of(client), Gearbox)
    gearbox.automatic, gear = False, gearbox.gear
    for _ in range(3):
        keys(client).shift = 1
        net.run(0.7)
    net.run(1)
    assert gearbox.gear == gear + 3 == client.world.get(car_of(client), Gearbox).gear


def test_a_late_joiner_gets_the_servers_own_vehicles_and_then_spawns_and_tuning(lan):
    roamer = {"extends": "hatchback", "position": [0, 40], "components": ["Autopilot"]}
    net = lan(level(roamer=roamer, box=thing((9, 9), Body={}, Collider={})))
    net.run(3)
    client, roamer = net.join(), net.world.find("roamer")
    net.run(1)
    assert client.world.find("roamer") == roamer
    assert math.dist(*(w.get(roamer, Body).position for w in (net.world, client.world))) < 3
    assert client.world.get(roamer, Body).velocity.length() > 2

    truck = net.world.spawn("truck", (0, -30))
    net.world.despawn(net.world.find("box"))
    net.world.children(car_of(client), Tire)[2].grip = 0.25
    net.run(0.5)
    assert client.world.get(truck, Chassis).mass == net.world.get(truck, Chassis).mass
    assert positions(client.world).keys() == positions(net.world).keys()
    assert client.world.children(car_of(client), Tire)[2].grip == 0.25


@pytest.mark.slow
def test_a_driver_and_a_gunner_share_a_vehicle_and_each_works_only_its_own_seat(lan):
    net = lan(line=BAD)
    driver, gunner = net.join("raider"), net.join("pawn")
    raider, blasts, grenades = car_of(driver), [], []
    net.world.place(gunner.entity, (0, net.world.get(raider, Body).position.y + 2.5))
    driver.world.on(Blast, blasts.append)
    net.run(0.5)
    gunner.send_command(Action.BOARD)
    net.run(1)
    assert car_of(gunner) == raider and "Raider" in gunner.lines
    assert [each.occupant for each in driver.world.children(raider, Seat)] == [
        driver.entity,
        gunner.entity,
    ]

    keys(driver).throttle, keys(driver).fire = 0.5, True
    keys(gunner).steer, keys(gunner).view_heading, keys(gunner).view_pitch = 1.0, 1.5, -0.3
    net.run(1)
    assert not net.world.all(Grenade)
    keys(gunner).fire = True
    net.run(0.2)
    keys(gunner).fire = False
    net.run(5, lambda: grenades.extend(driver.world.all(Grenade)))

    body = net.world.get(raider, Body)
    assert body.position.x > 20 and abs(body.position.y) < 1
    assert grenades and not driver.world.all(Grenade)
    assert len(blasts) == 1 and blasts[0].point.y > 10


class Odometer(Component):
    stretch: float = param(5.0, unit="m")
    distance: float = state(0.0, unit="m")
    code: int = state(0)


class Milestone(Event):
    distance: float


@system(Phase.REACT)
def count_distance(odometer: Odometer, body: Body, passed: Emit[Milestone], dt: float) -> None:
    before = odometer.distance // odometer.stretch
    odometer.distance += body.velocity.length() * dt
    if odometer.distance // odometer.stretch > before:
        passed.append(Milestone(distance=odometer.distance))


def odometers(world):
    world.register(Odometer)
    world.add_system(count_distance)


def test_a_plugins_components_and_events_need_no_network_code(lan):
    net = lan(plugins=[odometers], line=BAD)
    driver, watcher = (net.join(plugins=[odometers]) for _ in range(2))
    car, heard, told = car_of(driver), [], []
    net.world.attach(car, Odometer())
    net.world.on(Milestone, lambda event: told.append(event.distance))
    watcher.world.on(Milestone, lambda event: heard.append(event.distance))
    keys(driver).throttle = 1.0
    net.run(3)
    net.world.table(Odometer)["code"] = 2**60 + 1
    keys(driver).throttle, keys(driver).brake = 0.0, 1.0
    net.run(3)
    seen, truth = (world.get(car, Odometer) for world in (watcher.world, net.world))
    assert seen.distance == pytest.approx(truth.distance, abs=0.01) and seen.code == 2**60 + 1
    assert heard == told and len(told) > 2


def test_players_race_with_autopilots_making_up_the_numbers(lan, monkeypatch):
    monkeypatch.setattr(multiplayer, "COUNTDOWN", 1.0)
    monkeypatch.setattr(multiplayer, "RESULTS_TIME", 0.2)
    net = lan("circuit", laps=1)
    first, second = net.join("supercar", name="Ada"), net.join(autopilot=True)
    keys(first).throttle = 1.0
    net.run(3)
    racers = {each.name: each for each in first.world.all(Racer)}
    assert len(racers) == 8 and {"Ada", "Player 2", "Scarlet"} <= racers.keys()
    assert racers["Ada"].clock == pytest.approx(2, abs=0.3)
    assert all(first.world.get(each.entity, Body).velocity.length() > 3 for each in racers.values())

    for client in first, second:
        net.world.get(client.entity, Racer).laps_done = 1
    net.run(0.7)
    assert second.world.get(second.entity, Racer).clock < 0 and len(second.world.all(Racer)) == 8


def test_a_client_sees_a_servers_timer_run_and_elapse(lan):
    net = lan()
    client, heard = net.join(), []
    client.world.on(TimerElapsed, heard.append)
    timer = net.world.spawn({"components": [{"Timer": {"duration": 1, "repeat": True}}]})
    net.run(1.5)
    seen = client.world.get(timer, Timer)
    assert seen.count == 1 and seen.remaining() == pytest.approx(0.5, abs=0.2)
    assert [(each.timer, each.count) for each in heard] == [(timer, 1)]


def test_a_client_records_what_it_saw(lan):
    net = lan()
    client = net.join()
    recorder, keys(client).throttle = client.record(), 1.0
    net.run(0.5)
    net.clients.clear()
    for _ in range(10):  # At a few frames a second.
        net.run(0.2)
        client.advance()
    playback = Playback(recorder.stop())
    assert playback.length == pytest.approx(2.5, abs=0.2)
    playback.seek(playback.length)
    seen, played = (w.get(car_of(client), Body).position for w in (client.world, playback.world))
    assert seen.x > 3 and math.dist(seen, played) < 0.1 and not playback.replay.simulated


_opened = []
sys.addaudithook(
    lambda event, arguments: event == "open" and _opened and _opened.append(arguments[0])
)


def test_nothing_that_a_server_sends_makes_a_client_open_a_file(lan, tmp_path):
    secret = tmp_path / "secret.obj"
    secret.write_text("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3")
    net = lan()
    client = net.join("raider")
    keys(client).fire = True
    net.run(0.5)
    net.world.spawn(thing(Model={"file": str(secret)}), (9, 9, 1))
    _opened.append("watching")
    try:
        net.server._publisher.update()  # Withheld, and sent with a path but no contents.
        head, sections = net.server._publisher.baseline()
        held = from_json(sections["component jounce:Model held"])
        held["sets"][0]["file"] = to_json([str(secret), {}]).decode()
        (peer,) = net.server._peers.values()
        peer.send(Message(head, {**sections, "component jounce:Model held": to_json(held)}))
        net.server.update(net.now)
        net.listener.flush(peer.link, net.now)
        net.server.update = lambda now: (
            net.listener.receive(now),
            net.listener.flush(peer.link, now),
        )
        net.run(1)
        with pytest.raises(Exception, match="was not stored"):
            assert client.world.all(Model)[0].file.submeshes
    finally:
        opened, _opened[:] = _opened[1:], []
    assert [each for each in opened if not str(each).endswith((".py", ".pyc"))] == []


def test_nonsense_from_a_server_ends_the_game_with_a_message(lan):
    net = lan()
    dice = np.random.default_rng(0)
    for spoil in (
        lambda peer: peer.link.send(b"not a message"),
        lambda peer: peer.send(Message({"step": 1, "gone": "all"})),
        lambda peer: peer.send(Message({"keys": {"fly": [1]}})),
        lambda peer: peer.link.quic.send_datagram_frame(dice.bytes(3)),
    ):
        client = net.join()
        peer = next(
            p
            for p in net.server._peers.values()
            if p.remote and p.remote.player.entity == client.entity
        )
        spoil(peer)
        net.listener.flush(peer.link, net.now)
        net.run(0.2)
        assert net.endings[client].startswith("the server sent what cannot be used")


def test_a_client_hears_that_the_server_has_closed_or_gone_silent(lan):
    net = lan()
    first, second = net.join(), net.join()
    net.relays[second].loss = 1.0
    net.run(6)
    net.server.close(net.now)
    net.server.update = lambda now: None
    net.run(0.5)
    assert net.endings == {first: "the server has closed", second: "timed out"}
    with pytest.raises(Disconnected, match="no server answers"):
        net.join()


class Note(Component):
    text: str = state("")


class Secret(Component):
    number: int = state(0)


def busy_plugin(world):
    """It spawns at the start and from a system, whose name is also a stock one's."""

    @system(Phase.REACT, compiled=False)
    def blow(note: Note) -> None:
        if note.text == "drop":
            note.text = "dropped"
            world.spawn("crate", (20, 20))

    world.register(Note)
    world.add_system(blow)
    world.spawn(thing(Note={}, Body={}, Collider={}), (9, 9, 0.5))


def test_plugins_may_spawn_write_text_and_keep_components_to_themselves(lan):
    net = lan(plugins=[busy_plugin])
    client = net.join(plugins=[busy_plugin])
    net.world.attach(car_of(client), Secret(number=7))
    net.world.all(Note)[0].text = "drop"
    net.run(1)
    client._predicted.all(Note)[0].text = "drop"  # As if it had foreseen that.
    keys(client).throttle = 1.0
    net.run(1)
    assert not net.endings and max(client.corrections) < 0.01
    assert client.world.all(Note)[0].text == "dropped" and not client.world.all(Secret)
    assert positions(client.world).keys() == positions(net.world).keys()


def test_a_param_that_changes_in_every_step_reaches_the_client_as_a_number_alone(lan, monkeypatch):
    net = lan()
    client = net.join()
    net.run(1)
    chassis, sent = net.world.get(car_of(client), Chassis), []
    read = Replica.read
    monkeypatch.setattr(Replica, "read", lambda *each: sent.append(read(*each)) or sent[-1])

    def burn():
        chassis.mass -= 1

    keys(client).throttle = 1.0
    net.run(2, burn)
    net.run(0.5)

    assert sum(bool(update.roots) for update in sent) <= 1 and max(len(n.tuned) for n in sent) == 1
    ours, theirs = (each.get(chassis.entity, Body) for each in (client.world, net.world))
    assert ours.mass == theirs.mass and client.corrections[-1] < 0.01
    net.world.reload(chassis.entity, "sedan")  # Back to the mass that the last tree had.
    net.run(0.5)
    assert client.world.get(chassis.entity, Chassis).mass == chassis.mass


def test_a_rope_that_the_server_ties_tows_on_a_client_too(lan):
    net = lan(line=BAD)
    client = net.join("sedan")
    car = net.world.get(car_of(client), Body)
    behind = car.orientation.forward() * -6
    crate = net.world.spawn("crate", (car.position + behind)[:2])
    rope = net.world.join(car.entity, crate, Rope(anchor=-behind))
    keys(client).throttle, parted = 0.5, []
    net.run(0.5)
    net.run(4, lambda: parted.append(client.world.get(rope, Joint).parted))
    assert net.world.get(crate, Body).velocity.length() > 5 and not any(parted)
    assert np.median(client.corrections) < 0.01
    net.world.despawn(rope)
    net.run(0.5)
    assert not client.world.all(Joint)


def test_a_vehicle_of_two_bodies_is_predicted_and_shown_in_one_piece(lan, tmp_path):
    source = loader()
    source["children"]["front"]["components"][-1]["Actuator"]["input"] = "aux2"
    (path := tmp_path / "loader.yaml").write_text(json.dumps(source))
    net = lan(line=BAD, files=[str(path)])
    driver, watcher = net.join("loader"), net.join()
    keys(driver).throttle, keys(driver).aux2, gaps = 0.6, 0.3, []

    def measure():
        for client in driver, watcher:
            rear, front = client.world.parts(car_of(driver), Body)
            gaps.append(math.dist(front.origin(), rear.point(Vec3(1.3, 0, 0))))

    net.run(0.5)
    net.run(3, measure)
    assert net.world.parts(car_of(driver), Hinge)[0].angle > 0.3
    assert net.world.get(car_of(driver), Body).velocity.length() > 3
    assert max(gaps) < 0.03
    assert np.median(driver.corrections) < 0.01


def test_a_hull_that_the_server_spawns_has_its_shape_on_a_client(lan):
    net = lan()
    client = net.join()
    wedge = net.world.spawn(thing(Body={}, Collider={"hull": WEDGE}), (9, 9, 0.5))
    net.run(1)
    assert client.world.get(wedge, Collider).hull.volume == pytest.approx(0.216)


@pytest.mark.slow
def test_a_forklift_lifts_a_pallet_for_everyone_over_a_bad_line(lan):
    net = lan(line=BAD)
    driver, other = net.join("forklift"), net.join()
    truck = net.world.get(car_of(driver), Body)
    net.run(1)
    place, heading = truck.point(Vec3(2.05, 0, -0.4)), truck.orientation.heading()
    pallet = net.world.spawn("pallet", place, heading)
    net.run(0.5)
    keys(driver).rise = 1
    net.run(3)
    keys(driver).rise = 0
    net.run(1.5)
    heights = [each.world.get(pallet, Body).position.z for each in (net, driver, other)]
    assert heights == pytest.approx([1.1] * 3, abs=0.1) and np.ptp(heights) < 0.01


def test_an_aeroplane_is_flown_and_predicted(lan):
    net = lan(line=BAD)
    pilot = net.join("airplane")
    net.run(0.5)
    net.world.place(car_of(pilot), (0, 0, 500), 0, (50, 0, 0))
    net.run(1)
    keys(pilot).throttle, keys(pilot).pitch, keys(pilot).roll = 1, 0.2, 0.3
    net.run(1.5)
    turned = net.world.get(car_of(pilot), Body).orientation
    assert turned.forward().z > 0.1 and turned.left().z < -0.2
    assert np.median(pilot.corrections) < 0.01


def test_a_client_predicts_and_shows_wheels_on_their_paths(lan):
    net = lan()
    client = net.join("offroader")
    keys(client).throttle, keys(client).steer = 1.0, 0.5
    net.run(1.5)
    net.world.children(car_of(client), DoubleWishbone)[0].upper_outer = (-0.05, -0.15, 0.2)
    keys(client).throttle, keys(client).brake = 0.0, 1.0
    net.run(3)
    truth, seen = (
        [wheel.camber for wheel in world.children(car_of(client), Wheel)]
        for world in (net.world, client.world)
    )
    assert truth[0] - truth[1] > 0.03
    assert seen == pytest.approx(truth, abs=1e-3)


def test_a_tank_turns_on_the_spot_and_aims_and_another_player_sees_it(lan):
    net = lan()
    driver, other = net.join("tank"), net.join()
    keys(driver).steer, keys(driver).view_heading = 1.0, -0.5
    net.run(1.5)
    keys(driver).steer = 0.0
    net.run(2)
    tank = car_of(driver)
    heading = other.world.get(tank, Body).orientation.heading()
    left, right = (each.distance for each in other.world.children(tank, Track))
    assert heading > 0.5 and left < -1 and right > 1
    assert heading + other.world.children(tank, Hinge)[0].angle == pytest.approx(-0.5, abs=0.02)


def test_a_player_sees_the_servers_traffic_and_lights(lan):
    ways = {"a": [[-150, 0], [150, 0]], "b": [[0, -150], [0, 150]]}
    children = {
        name: {
            "position": [0, 200, 0],
            "components": [{"Road": {"points": way, "traffic_lights": True}}],
        }
        for name, way in ways.items()
    }
    children["cars"] = {"components": [{"Traffic": {"count": 6}}]}
    net = lan({"extends": "flat", "children": children})
    client = net.join()
    net.run(4)
    cars = [each.entity for each in net.world.all(Motorist)]
    truth, seen = positions(net.world), positions(client.world)
    assert len(client.world.all(Motorist)) == len(cars) == 6
    assert max(math.dist(seen[car], truth[car]) for car in cars) < 2
    assert len(client.world.all(TrafficLight)) == len(net.world.all(TrafficLight)) == 4


def test_a_player_follows_changes_to_a_raised_road_and_its_traffic(lan):
    deck = {"points": [[-150, 60, 4], [150, 60, 4]], "walls": 1, "traffic_lights": True}
    side = {"points": [[0, 60, 4], [0, 200, 4]]}
    children = {name: {"components": [{"Road": way}]} for name, way in (("a", deck), ("b", side))}
    children["cars"] = {"components": [{"Traffic": {"count": 3}}]}
    net = lan({"extends": "flat", "children": children})
    client = net.join()
    net.run(0.3)
    net.world.get(net.world.find("b"), Road).points = [[40, 60, 4], [40, 200, 4]]
    net.world.get(net.world.find("a"), Road).speed_limit = 7
    net.world.all(Traffic)[0].count = 5
    net.run(1)
    for world in net.world, client.world:
        assert world.lane_at((-50, 58)).speed_limit == 7 and len(world.all(Motorist)) == 5
        assert world.cast((44.6, 64.6, 9), (44.6, 64.6, -9)).point.z == pytest.approx(4, abs=1e-3)
        assert [abs(each.line.x - 40) < 15 for each in world.all(TrafficLight)] == [True] * 3
    assert client.world.route((-50, 58), (42, 150)) == net.world.route((-50, 58), (42, 150))


@pytest.mark.parametrize(("tractor", "towed"), [("semi", "semi_trailer"), ("truck", "trailer")])
def test_a_player_couples_a_trailer_and_sees_it_follow(lan, tractor, towed):
    net = lan()
    client = net.join(tractor)
    truck = net.world.get(car_of(client), Body)
    trailer = net.world.spawn(towed, (500, 0))
    ball, tongue = (net.world.parts(each, Hitch)[0] for each in (truck.entity, trailer))
    ahead = [net.world.get(each.entity, Mount).offset.x for each in (ball, tongue)]
    x, y, _ = truck.origin() + truck.orientation.forward() * (ahead[0] - ahead[1])
    net.world.place(trailer, (x, y), truck.orientation.heading())
    net.run(0.1)
    client.send_command(Action.HITCH)
    keys(client).throttle = 1.0
    net.run(1)
    keys(client).throttle, keys(client).brake = 0.0, 1.0
    net.run(0.7)
    shown, true = (each.get(trailer, Body) for each in (client.world, net.world))
    assert client.world.get(tongue.entity, Hitch).towed
    assert shown.position == pytest.approx(true.position, abs=0.03)
    assert math.dist(true.origin()[:2], (x, y)) > 0.1
