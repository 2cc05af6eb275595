import pytest

from support.clock import SkippingClock
from support.server import Server


@pytest.fixture(scope="module")
def clock():
    return SkippingClock()


@pytest.fixture(scope="module")
def clocked_server(tmp_path_factory, clock, loaded_engine):
    """One server for a module's tests, whose time they skip with `clock`."""
    path = tmp_path_factory.mktemp("clocked") / "tavla.db"
    with Server(path, clock=clock, engine=loaded_engine) as running:
        yield running
