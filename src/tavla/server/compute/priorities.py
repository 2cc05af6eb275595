"""Lets the engine's less urgent work pause while more urgent work runs on another thread."""

import contextlib
import enum
import threading
import time
from collections import Counter
from collections.abc import Iterator

# Work earns its pauses, so that on a busy server it still goes on at a fifth of its speed.
_PAUSE_PER_SECOND = 4
_LONGEST_PAUSE = 1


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

    def give_way(self, priority: Priority, seconds: float) -> None:
        """Wait while more urgent work runs, for at most so long."""
        urgent = [other for other in Priority if other < priority]
        with self._changed:
            self._changed.wait_for(lambda: not any(map(self._working.get, urgent)), seconds)


class _PausingCancel(threading.Event):
    """The engine asks `is_set` between its short tasks, which is where it can pause too."""

    def __init__(self, priorities: Priorities, priority: Priority) -> None:
        super().__init__()
        self._priorities, self._priority = priorities, priority
        self._earned: float = _LONGEST_PAUSE
        self._resumed = time.monotonic()

    def is_set(self) -> bool:
        if not super().is_set():
            paused = time.monotonic()
            earned = min(
                self._earned + _PAUSE_PER_SECOND * (paused - self._resumed), _LONGEST_PAUSE
            )
            self._priorities.give_way(self._priority, earned)
            self._resumed = time.monotonic()
            self._earned = max(earned - (self._resumed - paused), 0)
        return super().is_set()
