"""The benchmark's scenes, in small. Nothing here is timed."""

import learning


def test_its_cars_really_drive():
    _, env, policy = next(learning.scenes(8))
    *_, speed = learning.measure(env, policy, 240)
    assert speed > 10
