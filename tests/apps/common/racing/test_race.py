import math

import pytest

import jounce
from jounce import Race, Refused, Scoreboard, Trail
from jounce.apps.replay.playback import Playback
from jounce.components import Autopilot, Body, Checkpoint, Controls, Course, Ghost, Racer
from jounce.events import CheckpointPassed, Finished, LapDone, Started, Stranded
from jounce.systems.view.poses import Poses
from jounce.systems.view.scene.scene import Scene
from rigs import level, sea, thing

TRIANGLE = [(0, 0), (80, 10), (30, 70)]
STRAIGHT = [(0, 0), (30, 0), (60, 0)]


def pilots(world, *darings, vehicle="hatchback"):
    parts = ([{"Autopilot": {"daring": each}}] for each in darings)
    return [world.spawn({"extends": vehicle, "components": each}) for each in parts]


def listen(world):
    heard = []
    for kind in Started, CheckpointPassed, LapDone, Finished, Stranded:
        world.on(kind, heard.append)
    return heard


def story(heard, vehicle):
    return "".join(type(each).__name__[0] for each in heard if each.vehicle == vehicle)


def test_autopilots_race_two_laps_of_gates_and_every_event_is_told():
    world = jounce.World("flat")
    race, (quick, slow), heard = Race(world, TRIANGLE, 2), pilots(world, 0.8, 0.4), listen(world)
    race.line_up({quick: "Quick", slow: "Slow"}, countdown=1)
    board = Scoreboard(world, slow)
    world.step(120)
    assert heard == [] and world.get(quick, Racer).clock == 0
    assert world.get(quick, Body).velocity.length() < 0.1
    world.step(120 * 25)
    assert board.table()[1] == ("2  Slow", f"+{board.racer.gap:.1f}") and board.racer.gap > 1
    world.step(120 * 60)

    assert story(heard, quick) == story(heard, slow) == "SC" + "CCCL" * 2 + "F"
    first, second = (each for each in heard if isinstance(each, Finished))
    assert (first.vehicle, first.place, second.place) == (quick, 1, 2)
    assert board.racer.gap == second.time - first.time and board.headline() == "2nd place"


def test_a_sprint_along_an_open_raised_road_has_split_times():
    road = thing(Road={"points": [[0, 0, 5], [150, 0, 5], [250, 40, 8]], "walls": 1}, Course={})
    splits = {"children": {"split": thing((120, 0, 5), Checkpoint={})}}
    world = jounce.World(level(sprint=road | splits))
    cars, heard = pilots(world, 0.7, 0.7, 0.7), listen(world)
    Race(world, "sprint").line_up(cars, countdown=0)
    assert all(world.get(each, Body).position.z > 5 for each in cars)
    world.step(120 * 25)
    assert [story(heard, each) for each in cars] == ["SCLF"] * 3


def test_a_boat_races_through_gates_from_the_courses_own_start():
    gates = {
        f"gate_{n}": thing((60 * n, 15 * n * n, 0), Checkpoint={"radius": 12}) for n in range(3)
    }
    gates["grid"] = thing((-30, 5, 0), SpawnPoint={})
    water = sea()
    water["children"]["regatta"] = thing(Course={}) | {"children": gates}
    world = jounce.World(water)
    (boat,), race = pilots(world, 0.7, vehicle="speedboat"), Race(world)
    race.line_up([boat])
    world.step(350)
    assert world.get(boat, Body).origin()[:2] == pytest.approx((-30, 5), abs=1)
    world.step(120 * 30)
    assert world.get(boat, Racer).finished()


def test_a_missed_gate_is_called_and_recovery_goes_back_before_it():
    world = jounce.World("flat")
    car, race = world.spawn("sedan", (-5, 0), 0.3), Race(world, STRAIGHT, radius=4)
    racer, board = race.enter(car, countdown=0), Scoreboard(world, car)
    world.get(car, Controls).throttle = 1
    world.step(120 * 6)
    assert (racer.passed, board.notice()) == (1, "Checkpoint missed")
    assert dict(board.times())["Checkpoint"] == "1 / 3"
    race.recover(car)
    assert world.get(car, Body).position[:2] == pytest.approx((23, 0), abs=2)
    assert not board.notice()
    world.step(120 * 8)
    assert racer.finished() and board.headline() == "Finished" and racer.checkpoint == 0


def test_an_aircraft_is_recovered_into_the_last_ring_at_its_speed():
    world = jounce.World("flat")
    plane = world.spawn("airplane", (-10, 0, 100), velocity=(45, 0, 0))
    race = Race(world, [(0, 0, 100), (400, 0, 200)], shape="ring")
    racer = race.enter(plane, countdown=0)
    world.step(240)
    race.recover(plane)
    body = world.get(plane, Body)
    assert racer.passed == 1 and math.dist(body.position, (0, 0, 100)) < 3
    assert body.velocity == pytest.approx((45, 0, 0), abs=1)


def test_a_race_with_its_ghost_goes_on_in_another_world_and_replays():
    world, other = jounce.World("flat"), jounce.World()
    race, (car,) = Race(world, TRIANGLE, 2), pilots(world, 0.7)
    race.line_up([car])
    ghost = race.add_ghost(car, "hatchback")
    world.step(120 * 12)
    other.restore(world.snapshot())
    recorder = other.record()
    for each in world, other:
        each.step(120 * 20)
    trail = race.trail_of(ghost)
    assert trail.time == world.get(car, Racer).best_lap > 0 and trail.numbers[0] < 0.1
    assert other.snapshot() == world.snapshot()
    assert Playback(recorder.stop()).verify() is None


def test_a_saved_ghost_drives_the_same_run_and_a_slower_one_does_not_replace_it(tmp_path):
    world = jounce.World("flat")
    race, car = Race(world, STRAIGHT), world.spawn("sedan")

    def run(throttle, ghost):
        race.line_up([car], countdown=1)
        world.get(car, Controls).throttle = throttle
        world.step(120 * 5)
        apart = math.dist(*(world.get(each, Body).position for each in (car, ghost)))
        world.step(120 * 12)
        return apart, world.get(car, Racer).clock

    _, time = run(0.7, ghost := race.add_ghost(car, "sedan"))
    race.trail_of(ghost).save(tmp_path / "run.json")
    race.leave(car)
    ghost = race.add_ghost(car, "sedan", Trail.load(tmp_path / "run.json"))
    assert run(0.7, ghost)[0] < 0.3
    assert run(0.5, ghost)[1] > time == pytest.approx(race.trail_of(ghost).time, abs=0.05)
    assert run(1.0, ghost)[1] == race.trail_of(ghost).time < time


def test_ending_a_race_leaves_nothing_of_it():
    world = jounce.World("flat")
    race, (car,) = Race(world, STRAIGHT), pilots(world, 0.9)
    race.line_up([car])
    race.add_ghost(car, "sedan")
    world.step(2)
    assert world.get(car, Autopilot).given("waypoints")
    race.end()
    assert not any(world.all(kind) for kind in (Racer, Ghost, Course, Checkpoint))
    pilot = world.get(car, Autopilot)
    assert pilot.daring == 0.9 and not pilot.given("waypoints")


def test_checkpoints_are_drawn_only_while_they_are_raced_and_the_next_is_lit():
    world = jounce.World()
    car, scene = world.spawn("sedan", (-9, 0, 0)), Scene(world)

    def lamps():
        rows = [row for _, rows in scene.batches(Poses(world, 1.0)) for row in rows]
        return sorted(
            (round(r["position"][0]), r["lamp"]) for r in rows if abs(r["position"][1]) == 8
        )

    race = Race(world, STRAIGHT[:2])
    assert lamps() == []
    race.enter(car)
    assert lamps() == [(0, 1), (0, 1), (30, 0), (30, 0)]


def test_a_world_with_no_race_runs_none_of_its_systems():
    world = jounce.World("flat")
    world.spawn("sedan")
    Race(world, TRIANGLE)
    modules = {getattr(jounce.systems, name, math.sin).__module__ for name in world.profile(1)}
    assert not [each for each in modules if "rules" in each]


@pytest.mark.parametrize(
    ("arguments", "error", "problem"),
    [
        ({}, Refused, "needs a level with"),
        ({"course": "ground"}, Refused, "no `Course` or `Road`"),
        ({"course": "nowhere"}, KeyError, "nothing is named"),
        ({"course": STRAIGHT, "laps": 0}, ValueError, "from 1"),
        ({"course": STRAIGHT, "laps": 2, "closed": False}, Refused, "only a closed"),
        ({"course": []}, jounce.ContentError, "needs a child"),
        ({"course": [(1,)]}, jounce.ContentError, "expected"),
        ({"course": STRAIGHT, "shape": "hoop"}, jounce.ContentError, "unknown choice"),
    ],
)
def test_a_bad_race_is_refused_and_leaves_no_course(arguments, error, problem):
    world = jounce.World("flat")
    with pytest.raises(error, match=problem):
        Race(world, **arguments)
    assert world.all(Course) == []


def test_a_time_is_put_in_minutes_and_seconds():
    times = [(59.999, 2), (5.25, 2), (5.2, 0), (-1.5, 1)]
    assert [jounce.clock_text(*each) for each in times] == ["1:00.00", "0:05.25", "0:05", "-0:01.5"]


def test_ghosts_do_not_pile_up():
    world = jounce.World("flat")
    race, car = Race(world, STRAIGHT), world.spawn("sedan")
    others = race.add_ghost(world.spawn("sedan", (0, 50)), "sedan")
    trails = [Trail([0, 0, 0, 0, 1, 0, 0, 0, time, 9, 0, 0, 1, 0, 0, 0]) for time in (5, 6)]
    for _ in range(2):
        race.line_up([car])
        fixed = [race.add_ghost(car, "sedan", each, improves=False) for each in trails]
        own = race.add_ghost(car, "sedan")
    assert {each.entity for each in world.all(Ghost)} == {others, *fixed, own}


def test_a_scoreboard_is_blank_until_the_race_begins():
    world = jounce.World("flat")
    board = Scoreboard(world, car := world.spawn("sedan"))
    assert not any([board.headline(), board.notice(), board.times(), board.table(), board.place()])
    Race(world, STRAIGHT).line_up([car])
    assert board.headline() == "3" and board.times()
