import json

import pytest
from tracked import rover, tank

from rigs import thing, variant


def belt(**children):
    return tank(children={"track": {"children": children}})


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (rover("Engine", {"Differential": {"axles": "locked"}}), "write `axles: open`"),
        (tank(components=[{"SkidSteer": {"max_power": 300}}]), "has only 300 W"),
        (tank(remove=["SkidSteer"]), "add `SkidSteer`"),
        (variant(SkidSteer={}) | {"children": {"front": {"remove": ["Steering"]}}}, "cannot drag"),
        (belt(roller=thing((3.6, 0, -0.2), Idler={})), "reaches below the wheels"),
        (belt(first=thing(Steering={})), "cannot steer"),
    ],
)
def test_check_warns_of_tracks_and_skid_steering_that_will_not_work(write, command, source, words):
    status, _, lines = command("check", write(json.dumps(source, indent=1)))
    assert status == 0 and words in "".join(lines)
