import pytest

from jounce.events import Touch
from rigs import drive, level, start, thing


def touched(vehicle, shape, sides, speed=5, rate=120):
    """Where across its path lay the triggers that it touched, once for each `Touch`."""
    coins = {f"{y}": thing((10, y, 0), Collider=shape | {"trigger": True}) for y in sides}
    world, entity = start(vehicle, level(**coins), speed=speed, rate=rate)
    places, heard = {world.find(f"{y}"): y for y in sides}, []
    world.on(Touch, heard.append)
    drive(world, entity, 5, throttle=0.6)
    assert all(each.other == entity for each in heard)
    return sorted(places[each.trigger] for each in heard)


@pytest.mark.parametrize(("speed", "rate"), [(2, 120), (90, 120), (90, 30)])
@pytest.mark.parametrize("shape", [{"box": [0.2, 0.2, 0.01]}, {"sphere": 0.08}])
def test_a_flat_coin_is_touched_once_by_a_car_that_drives_over_it(shape, speed, rate):
    assert touched("sedan", shape, [0, 0.8, 1.05], speed, rate) == [0, 0.8]


@pytest.mark.parametrize("vehicle", ["monster_truck", "truck", "hovercraft", "pawn"])
def test_a_line_on_the_ground_is_touched_once(vehicle):
    assert touched(vehicle, {"box": [0.1, 9, 0.01]}, [0]) == [0]
