import json

import pytest

from rigs import thing, variant


def trailer(kingpin=None, **chassis):
    return variant("semi_trailer", Chassis=chassis) | {"children": {"kingpin": kingpin or {}}}


LOOSE_PIN = {
    "extends": "semi_trailer",
    "remove": ["kingpin"],
    "children": {"pin": thing((5.4, 0, -1.4), Hitch={"stand": 1.2})},
}


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (trailer(center_of_mass=[-4, 0, -1]), "tips back"),
        (trailer(thing(Kingpin={"leg_setback": 6})), "falls on its nose"),
        (LOOSE_PIN, "add a `Kingpin`"),
        (variant("semi", rear={"Suspension": {"stiffness": "120 N/mm"}}), "under a trailer"),
        ({"extends": "forklift", "children": {"mast": thing(Actuator={"torque": 80})}}, "kN·m"),
    ],
)
def test_check_names_the_mistake(write, command, source, words):
    status, _, lines = command("check", write(json.dumps(source, indent=1)))
    assert status == 0 and sum(words in each for each in lines) == 1
