import math

import pytest

import jounce
import rigs
from jounce.apps.common import trailers
from jounce.apps.common.input.bindings import Action
from jounce.apps.common.prompts import prompts
from jounce.apps.common.session import Session
from jounce.apps.demo.roam import with_parked_vehicles
from jounce.components import Body, Launcher
from jounce.events import Blast
from jounce.systems.view.hud.crosshair import impact_point
from key_presses import hold, on_foot, tap


def offers(session, action):
    return action in dict(prompts(session.player))


def test_a_pawn_walks_to_a_car_boards_drives_and_gets_out():
    session, car = on_foot("sedan", at=(-12, 0))
    player, body = session.player, session.world.get(car, Body)
    assert prompts(player) == []
    hold(session, 5, Action.FORWARD, until=lambda: offers(session, Action.BOARD))
    assert prompts(player) == [(Action.BOARD, "board Sedan")]
    tap(session, Action.BOARD)
    hold(session, 3, Action.FORWARD, Action.LEFT)
    hold(session, 5, Action.BACK, until=lambda: body.forward_speed() < 0.2)
    tap(session, Action.BOARD)
    assert player.on_foot and body.position.y > 3
    assert player.controls.view_heading == pytest.approx(body.orientation.heading(), abs=0.05)


def test_a_launcher_without_a_gunner_points_where_the_player_drives():
    session, car = on_foot("raider")
    tap(session, Action.BOARD)
    hold(session, 3, Action.FORWARD, Action.LEFT)
    nose = session.world.get(car, Body).orientation.forward()
    assert nose.x < 0.5 and session.world.parts(car, Launcher)[0].aim.dot(nose) > 0.99


@pytest.mark.parametrize("by_mouse", [True, False])
def test_a_pawn_flies_the_copter(by_mouse):
    session, copter = on_foot("copter")
    body = session.world.get(copter, Body)
    tap(session, Action.BOARD)
    hold(session, 2, Action.RISE)
    if by_mouse:
        session.look(-math.pi / 2, 0.0)
    else:
        hold(session, 1.2, Action.LEFT)
    hold(session, 2)
    hold(session, 3, Action.FORWARD)
    assert body.position.z > 8
    assert body.position.y > 20 and abs(body.position.x) < 8


def test_with_the_mouse_the_steering_keys_sidestep():
    world, pawn = rigs.start("pawn")
    session = Session(world, pawn)
    session.has_mouse = True
    hold(session, 2, Action.LEFT)
    assert world.get(pawn, Body).position.y > 7
    assert world.get(pawn, Body).orientation.heading() == 0


def test_the_flying_car_takes_off_the_way_that_it_points():
    session, car = on_foot("flying_car")
    body = session.world.get(car, Body)
    tap(session, Action.BOARD)
    hold(session, 2, Action.FORWARD, Action.LEFT)
    hold(session, 0.5)
    heading = body.orientation.heading()
    tap(session, Action.FLY)
    hold(session, 3, Action.RISE)
    assert body.position.z > 8
    assert body.orientation.heading() == pytest.approx(heading, abs=0.1) != 0


def test_the_truck_backs_up_couples_and_tows_over_the_hills_and_takes_its_trailer_home():
    world = jounce.World(with_parked_vehicles("hills"))
    truck, trailer = world.find("truck"), world.get(world.find("trailer"), Body)
    session = Session(world, truck)
    tap(session, Action.HITCH)
    assert session.message.startswith("The hitches are 5")
    hold(session, 10, Action.BACK, until=lambda: offers(session, Action.HITCH))
    tap(session, Action.HITCH)
    assert session.message == "Coupled"
    heights = []
    hold(session, 30, Action.FORWARD, until=lambda: heights.append(trailer.position.z))
    assert trailer.position.x > 100 and max(heights) - min(heights) > 2
    tap(session, Action.RESTART)
    hold(session, 1)
    assert trailer.origin()[:2] == pytest.approx((26 - 7.9, 9), abs=0.3)
    tap(session, Action.HITCH)
    assert not trailers.is_coupled(world, truck)


def test_a_grenade_lands_in_the_crosshair_and_rolls_a_car_over_and_its_driver_rights_it():
    session, raider = on_foot("raider")
    world, blasts = session.world, []
    world.on(Blast, blasts.append)
    tap(session, Action.BOARD)
    tap(session, Action.SEAT)
    hold(session, 0.5)
    mark = impact_point(world, world.children(raider, Launcher)[0])
    car = world.spawn("hatchback", (mark.x + 1.0, 0), math.pi / 2)
    body = world.get(car, Body)
    tap(session, Action.FIRE)
    hold(session, 7)
    assert math.dist(blasts[0].point, mark) < 1.5
    assert body.orientation.up().z < 0.5

    tap(session, Action.BOARD)
    world.place(session.player.entity, (body.position.x - 3, body.position.y))
    tap(session, Action.BOARD)
    assert offers(session, Action.FLIP)
    tap(session, Action.FLIP)
    hold(session, 4)
    assert body.orientation.up().z > 0.95


def test_reset_stands_the_car_up_where_it_is_and_restart_takes_it_back():
    session, car = on_foot("sedan", at=(3, 6), position=(3, 4))
    body = session.world.get(car, Body)
    tap(session, Action.BOARD)
    body.position, body.orientation = (50, 0, 1), (0, 1, 0, 0)
    tap(session, Action.RESET)
    assert body.orientation.up().z > 0.99
    assert body.position.x == pytest.approx(50, abs=0.01)
    tap(session, Action.RESTART)
    assert body.origin()[:2] == pytest.approx((3, 6), abs=0.01)


@pytest.mark.parametrize(("road", "landing"), [(True, (-30, 38)), (False, (-15, 0))])
def test_a_car_that_has_sunk_is_reset_to_the_nearest_lane_or_else_to_its_start(road, landing):
    street = {
        "position": [0, 0, 1.2],
        "components": [{"Road": {"points": [[-70, 40, 0], [-30, 40, 0]]}}],
    }
    world = jounce.World({"extends": "harbour", "children": {"street": street} if road else {}})
    car = world.spawn("sedan", (-15, 0))
    session = Session(world, car)
    assert not offers(session, Action.RESET)
    world.place(car, (60, 20, -7))
    assert offers(session, Action.RESET)
    tap(session, Action.RESET)
    assert world.get(car, Body).origin() == pytest.approx((*landing, 1.8), abs=0.4)
