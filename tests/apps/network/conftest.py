import pytest

from lan import Lan


@pytest.fixture
def lan():
    """Call it to start a server."""
    started = []

    def start(*arguments, **options):
        started.append(Lan(*arguments, **options))
        return started[-1]

    yield start
    for each in started:
        each.close()
