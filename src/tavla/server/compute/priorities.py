"""Lets the engine's less urgent work pause while more urgent work runs on another thread."""

import contextlib
import enum
import threading
from collections import Counter
from collections.abc import Iterator

_LONGEST_PAUSE = 0.25  # so that on a busy server all work still goes on, slowly


class Priority(enum.IntEnum):
    """The most urgent first."""

    MOVE = enum.auto()  # also a hint, and any other answer that takes milliseconds
    AWAITED = enum.auto()  # a review or a deep look that somebody is waiting for
    BACKGROUND = enum.auto()


class Priorities:
    """Counts the work that is under way in one process, by priority."""

    def __init__(self) -> None:
        self._working: Counter[Priority] = Counter()
        self._changed = threading.Condition()

    @contextlib.contextmanager
    def working(self, priority: Priority) -> Iterator[None]:
        """Have less urgent work pause during the block."""
        with self._changed:
            self._working[priority] += 1
        try:
            yield
        finally:
            with self._changed:
                self._working[priority] -= 1
                self._changed.notify_all()

    @contextlib.contextmanager
    def pausing(self, priority: Priority) -> Iterator[threading.Event]:
        """A search's `cancel`, which pauses it for more urgent work. It is set after the block."""
        cancel = _PausingCancel(self, priority)
        try:
            yield cancel
        finally:
            cancel.set()

    def give_way(self, priority: Priority) -> None:
        """Wait while more urgent work runs."""
        urgent = [other for other in Priority if other < priority]
        with self._changed:
            self._changed.wait_for(lambda: not any(map(self._working.get, urgent)), _LONGEST_PAUSE)


class _PausingCancel(threading.Event):
    """The engine asks `is_set` between its short tasks, which is where it can pause too."""

    def __init__(self, priorities: Priorities, priority: Priority) -> None:
        super().__init__()
        self._priorities, self._priority = priorities, priority

    def is_set(self) -> bool:
        if not super().is_set():
            self._priorities.give_way(self._priority)
        return super().is_set()
