import threading

from tavla.server.compute.priorities import Priorities, Priority


def test_less_urgent_work_pauses_for_more_urgent_work(monkeypatch):
    monkeypatch.setattr("tavla.server.compute.priorities._LONGEST_PAUSE", 60)
    priorities = Priorities()
    with (
        priorities.pausing(Priority.BACKGROUND) as rollout,
        priorities.pausing(Priority.AWAITED) as review,
    ):
        with priorities.working(Priority.AWAITED):
            (paused := threading.Thread(target=rollout.is_set)).start()
            paused.join(0.1)
            assert (paused.is_alive(), review.is_set()) == (True, False)
        paused.join(30)
        assert not paused.is_alive()
    assert rollout.is_set()
