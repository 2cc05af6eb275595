import os
import sys

import pytest

from tavla import Rules
from tavla.server.compute.engine_thread import EngineThread
from tavla.server.compute.priorities import Priorities, Priority


@pytest.mark.skipif(sys.platform != "linux", reason="only there has a thread its own priority")
@pytest.mark.parametrize("all_cores", [False, True])
def test_only_the_thread_that_takes_all_cores_has_a_lower_priority(all_cores):
    before = os.nice(0)
    thread = EngineThread("test", Priorities(), Priority.BACKGROUND, all_cores=all_cores)
    niceness = thread.submit(Rules(), lambda _: os.nice(0)).result()
    assert niceness == (min(before + 5, 19) if all_cores else before)
    assert os.nice(0) == before
