import json

import pytest

from machines import chain, link


def loop(**pin):
    pin = {"position": [0, 0, -0.5], "components": [{"Hinge": {"to": "other", **pin}}]}
    level = {"axis": [0, 1, 0]}
    return link(
        children={"one": link(children={"pin": pin}, Hinge=level), "other": link(Hinge=level)}
    )


@pytest.mark.parametrize(
    "source, words",
    [
        (loop(), "may lock its loop"),
        (loop(axis=[0, 1, 0]), ""),
        (chain(3, 0.2, 900, BallJoint={}), ""),
        (link(mass=5e4, children={"aerial": link(mass=0.01, Hinge={})}), ""),
        (link(children={"load": link(mass=5e4, Weld={})}, Body={"kinematic": True}), ""),
        (chain(3, 0.2, 4998, BallJoint={}), "carries 5,000 times its own mass"),
        (link(Hinge={}, Actuator={"torque": 1, "speed": 15}), "write `15 deg/s`"),
        (link(Hinge={}, Actuator={"torque": 1, "speed": "15 rad/s"}), ""),
        (link(Slider={}, Actuator={"force": 50, "speed": 15}), ""),
        (link(Slider={"limits": [0, 1]}, Actuator={"force": 50, "target": 3}), "outside `limits`"),
        (link(Slider={"limits": [0, 1]}, Actuator={"force": 50, "target": 1}), ""),
        (link(Rope={"anchor": [0, 0, 3], "length": 1}), "shorter than the 3 m"),
        (link(Rope={"anchor": [0, 0, 3]}), ""),
        (link(Slider={}, Actuator={"force": 30}, mass=5), "cannot hold up the 49 N"),
        (link(Slider={"limits": [1, 2]}), "`limits` leave out 0"),
        (link(Slider={}, Actuator={"force": 50, "input": "aux1"}), "no `Controls` above"),
        (link(Slider={}, Actuator={"force": 50, "input": "aux1"}, Controls={}), ""),
    ],
)
def test_check_warns_of_a_machine_that_will_not_work(write, command, source, words):
    status, _, lines = command("check", write(json.dumps(source, indent=1)))
    assert status == 0 and len(lines) == bool(words) and words in "".join(lines)
