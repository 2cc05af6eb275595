import asyncio

from tavla.server.common.clock import Clock
from tavla.server.common.tasks import in_background, repeat

from support.loop import run_async


def test_a_background_task_logs_a_fault_and_goes_on(caplog):
    async def run():
        news, again, tries = asyncio.Event(), asyncio.Event(), []

        async def work():
            tries.append(None)
            if len(tries) == 1:
                news.set()
                raise KeyError("a fault of its own")
            again.set()

        with in_background(repeat(work, Clock(), news)):
            await asyncio.wait_for(again.wait(), 60)

    run_async(run())
    assert "a fault of its own" in caplog.text
