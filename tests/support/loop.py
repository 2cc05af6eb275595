"""Running a coroutine in a test."""

import asyncio
from concurrent.futures import ThreadPoolExecutor


def run_async(work, seconds=60):
    """Its result. It gets a thread, since Playwright may have a loop running on this one."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, asyncio.wait_for(work, seconds)).result()
