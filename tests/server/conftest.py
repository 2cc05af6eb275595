import pytest

from support.clock import Clock
from support.server import ServerProcess


@pytest.fixture(scope="module")
def clock(tmp_path_factory):
    return Clock(tmp_path_factory.mktemp("clock"))


@pytest.fixture(scope="module")
def clocked_server(tmp_path_factory, clock, server):  # noqa: ARG001
    """One server for a module's tests, whose time they skip with `clock`."""
    with ServerProcess(tmp_path_factory.mktemp("clocked") / "tavla.db", clock=clock) as running:
        yield running
