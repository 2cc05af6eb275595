import pytest

from support.push import PushService
from support.server import Server


@pytest.fixture(scope="module")
def service():
    with PushService() as running:
        yield running


@pytest.fixture(scope="module")
def club(tmp_path_factory, service, loaded_engine):
    """A server that may post to `service`, and to nothing else on this machine."""
    path = tmp_path_factory.mktemp("push") / "tavla.db"
    limits = {"new_player_burst": 1000}
    with Server(path, service.settings | limits, engine=loaded_engine) as running:
        yield running
