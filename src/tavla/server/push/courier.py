"""Posts messages from a thread and an event loop of their own.

The server's loop looks names up on the threads that store moves, so a slow name server could
hold up the tables from there.
"""

import asyncio
import importlib
import threading
from collections.abc import Callable, Coroutine

from tavla.server.push.letters import Answer, Letter


class Courier:
    """It costs nothing until it is first prepared."""

    def __init__(self) -> None:
        self._starting = asyncio.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._post: Callable[[Letter], Coroutine[None, None, Answer]]

    async def prepare(self) -> None:
        """Load the libraries and start the thread, unless that is done."""
        async with self._starting:
            if self._loop is None:
                posting = await asyncio.to_thread(importlib.import_module, f"{__package__}.posting")
                self._post, self._loop = posting.post, asyncio.new_event_loop()
                threading.Thread(target=_run, args=[self._loop], name="push", daemon=True).start()

    async def post(self, letter: Letter) -> Answer:
        """Post a letter, once prepared."""
        assert self._loop
        posting = asyncio.run_coroutine_threadsafe(self._post(letter), self._loop)
        return await asyncio.wrap_future(posting)

    def close(self) -> None:
        """End the thread, with all that it is posting."""
        if self._loop:
            self._loop.call_soon_threadsafe(self._loop.stop)


def _run(loop: asyncio.AbstractEventLoop) -> None:
    with asyncio.Runner(loop_factory=lambda: loop) as runner:  # which cancels what is left
        runner.get_loop().run_forever()
