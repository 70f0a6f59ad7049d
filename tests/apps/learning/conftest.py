import gymnasium
import pytest

import jounce.apps.learning  # noqa: F401


@pytest.fixture
def single():
    return lambda **options: gymnasium.make("jounce/Race-v0", **options)


@pytest.fixture
def vector():
    return lambda count, **options: gymnasium.make_vec("jounce/Race-v0", count, **options)
