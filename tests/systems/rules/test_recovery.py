from jounce.components import Autopilot, Body, Racer
from jounce.systems import follow_course, spot_stranded


def test_an_autopilot_asks_once_for_the_waypoints_of_its_checkpoints():
    racer, requests = Racer(entity=4, course=9, checkpoint=10), []
    for _ in range(2):
        follow_course(racer, Autopilot(), Body(), {}, requests)
    assert [each.vehicle for each in requests] == [4]


def test_an_autopilot_is_stranded_after_ten_seconds_without_headway():
    racer, pilot, times = Racer(), Autopilot(), []
    for second in range(30):
        racer.clock, racer.progress = second, 11 * min(second, 5)
        spot_stranded(racer, pilot, stranded := [])
        times += [second] * len(stranded)
    assert times == [16, 27]
