"""Tying a background task to a `with` block."""

import asyncio
import contextlib
from collections.abc import Coroutine, Iterator


@contextlib.contextmanager
def in_background(work: Coroutine[None, None, None]) -> Iterator[None]:
    """Run `work` as a task, and cancel it when the block ends."""
    task = asyncio.create_task(work)
    try:
        yield
    finally:
        task.cancel()
