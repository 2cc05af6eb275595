import time

from tavla.server.common.clock import Clock


def test_a_frozen_server_counts_two_seconds(monkeypatch):
    now = [100.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])
    clock = Clock()
    for seconds in (0.25, 3600, 0.25):
        now[0] += seconds
        clock.tick()
    assert clock.now() == 2.5
