import itertools

import pytest

from tavla.engine import Engine
from tavla.training.bench import own_decisions


@pytest.fixture(scope="session")
def engine():
    return Engine(threads=1)


@pytest.fixture(scope="session")
def decisions(engine):
    return list(itertools.islice(own_decisions(engine, seed=99), 0, 480, 3))
