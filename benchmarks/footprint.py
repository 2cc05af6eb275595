"""What a player waits for and gives up: `tavla hint` cold and warm, and a server's memory.

Linux only. Importing Numba is the yardstick for a warm start.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

sys.path.append(str(Path(__file__).parents[1] / "examples"))
import bot

_HINT = ["-m", "tavla", "hint", "4HPwATDgc/ABMA", "3-1"]


def seconds(arguments: list[str], runs: int) -> float:
    """The median wall time of a Python command."""

    def once() -> float:
        started = time.perf_counter()
        subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(runs))


def peak_megabytes(database: Path) -> int:
    """A server's peak memory after a game against the strongest level."""
    command = [sys.executable, "-m", "tavla", "serve", "--port", "0", "--database", str(database)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http\S+", server.stdout.readline())[0]
            setup = {"seats": [{}, {"level": 5}], "length": 1}
            created = httpx.post(f"{address}/api/v1/tables", json=setup, headers=bot.HEADERS)
            bot.play(address, created.json()["id"])
            status = Path(f"/proc/{server.pid}/status").read_text()
            return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) // 1024
        finally:
            server.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["TAVLA_CACHE_DIR"] = f"{folder}/hint"
        print(f"tavla hint, cold cache: {seconds(_HINT, 1):.1f} s")
        warm, yardstick = seconds(_HINT, 7), seconds(["-c", "import numba"], 7)
        print(f"tavla hint, warm cache: {warm:.2f} s, {warm / yardstick:.1f} times importing Numba")
        os.environ["TAVLA_CACHE_DIR"] = f"{folder}/server"
        for cache in ("cold", "warm"):
            print(f"server, {cache} cache: {peak_megabytes(Path(folder, 'tavla.db'))} MB at most")
