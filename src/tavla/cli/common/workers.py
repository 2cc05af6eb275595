"""Choosing where a duel or a training run is computed."""

import contextlib
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from tavla.engine.workers import Workers


@contextlib.contextmanager
def workers_at(scheduler: str | None, threads: int | None) -> Iterator["Workers"]:
    """A Dask cluster, or else so many of this machine's cores."""
    from tavla.engine import workers

    if scheduler is None:
        from tavla.engine.search.evaluator import usable_cores

        yield workers.Threads(threads or usable_cores())
        return
    with contextlib.closing(workers.Cluster(scheduler)) as cluster:
        if not cluster.size:
            print(f"Waiting for a worker to join {scheduler}", file=sys.stderr, flush=True)
        yield cluster
