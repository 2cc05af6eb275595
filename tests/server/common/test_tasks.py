import asyncio
from concurrent.futures import ThreadPoolExecutor

from tavla.server.common.clock import Clock
from tavla.server.common.tasks import in_background, repeat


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

    with ThreadPoolExecutor() as pool:  # Playwright may have a loop running on this thread
        pool.submit(asyncio.run, run()).result()
    assert "a fault of its own" in caplog.text
