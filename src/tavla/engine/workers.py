"""Where long work runs: on this machine's threads, or on a Dask cluster.

A task's result depends on the task alone, so it does not matter where, or how often, it runs.
"""

import collections
import contextlib
import pickle
import uuid
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Any, Protocol, TypeVar

import tavla
from tavla.extras import require_extra
from tavla.rules.errors import TavlaError, quoted

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Result = TypeVar("Result")

_TASKS_AHEAD = 2000
_CONNECT_SECONDS = 10


class Workers(Protocol):
    """Something that does tasks."""

    def map(
        self, work: Callable[[Shared, Task], Result], shared: Shared, tasks: Iterable[Task]
    ) -> Iterator[Result]:
        """`work(shared, task)` for each task, in order."""


class Threads:
    """Some cores of this machine."""

    def __init__(self, count: int) -> None:
        self._count = count

    def map(
        self, work: Callable[[Shared, Task], Result], shared: Shared, tasks: Iterable[Task]
    ) -> Iterator[Result]:
        """`work(shared, task)` for each task, in order."""
        if self._count == 1:
            yield from (work(shared, task) for task in tasks)
            return
        with ThreadPoolExecutor(self._count) as pool:
            yield from _in_order(pool.submit(work, shared, task) for task in tasks)


class Cluster:
    """A Dask scheduler's workers. Dask does again what a lost worker had."""

    def __init__(self, address: str) -> None:
        require_extra("cluster")
        import distributed

        self._address = address
        try:
            self._client = distributed.Client(address, timeout=_CONNECT_SECONDS)
        except (OSError, ValueError) as error:
            raise TavlaError(f"no Dask scheduler answers at {quoted(address)}: {error}") from error

    @property
    def size(self) -> int:
        """The threads of the workers that are there now."""
        return sum(self._client.nthreads().values())

    def close(self) -> None:
        """Give up the tasks that are left."""
        self._client.close()

    def map(
        self, work: Callable[[Shared, Task], Result], shared: Shared, tasks: Iterable[Task]
    ) -> Iterator[Result]:
        """`work(shared, task)` for each task, in order."""
        import distributed

        # A task makes the shared value: scattered data would be lost with the worker that held it.
        packed, key = pickle.dumps(shared), f"tavla-shared-{uuid.uuid4().hex}"
        try:
            unpacked = self._client.submit(_unpack, packed, tavla.__version__, key=key)
            submitted = (self._client.submit(work, unpacked, task, pure=False) for task in tasks)
            yield from _in_order(submitted)
        except (CancelledError, distributed.KilledWorker, OSError) as error:
            raise TavlaError(f"the cluster at {self._address} failed: {error}") from error


def _unpack(packed: bytes, version: str) -> Any:
    if version != tavla.__version__:
        raise TavlaError(f"a worker has Tavla {tavla.__version__}, and this is {version}")
    return pickle.loads(packed)


def _in_order(futures: Iterable[Any]) -> Iterator[Any]:
    """Results, with only so many tasks under way; the others are dropped if the reader stops."""
    waiting: collections.deque[Any] = collections.deque()
    try:
        for future in futures:
            waiting.append(future)
            while waiting and (len(waiting) > _TASKS_AHEAD or waiting[0].done()):
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        with contextlib.suppress(OSError, RuntimeError):  # the scheduler may be gone
            for future in waiting:
                future.cancel()
