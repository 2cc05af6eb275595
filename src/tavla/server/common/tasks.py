"""Tying background tasks to a `with` block."""

import asyncio
import contextlib
from collections.abc import Coroutine, Iterator


@contextlib.contextmanager
def in_background(*works: Coroutine[None, None, None]) -> Iterator[None]:
    """Run each as a task, and cancel them when the block ends."""
    tasks = [asyncio.create_task(work) for work in works]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
