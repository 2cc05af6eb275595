import contextlib
import shutil

import pytest

from support.node import Script


@pytest.fixture(scope="session")
def node(require):
    return require(shutil.which("node"), "Node 20 or later")


@pytest.fixture
def script(node):
    with contextlib.closing(Script(node)) as running:
        yield running
