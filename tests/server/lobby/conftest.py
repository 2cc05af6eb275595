import pytest


@pytest.fixture(scope="module")
def club(clocked_server):
    return clocked_server
