"""What a player at the page waits for: the computer's first play, and a rollout.

The two versions take turns, and each start has an empty compile cache.
"""

import argparse
import contextlib
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import httpx

from tavla import Position

from versions import SOURCE, source_folder

_HEADERS = {"Authorization": "Bearer " + "benchmark" * 4}
_PATIENCE = 300
_ROLLOUTS = [
    (Position.start().id, [4, 3], ["24/21 13/9", "13/10 13/9", "24/20 13/10", "24/21 24/20"]),
    ("jGfwESDgc/AAVA", [5, 3], ["bar/20 23/20", "bar/20 24/21", "bar/20 13/10", "bar/20 8/5"]),
]


def wait_until(http: httpx.Client, path: str, text: str) -> None:
    """Ask again until the reply holds a text."""
    deadline = time.monotonic() + _PATIENCE
    while text not in http.get(path).text:
        if time.monotonic() > deadline:
            sys.exit(f"{path} never said {text}")
        time.sleep(0.2)


def roll_out(
    http: httpx.Client, position: str, roll: list[int], plays: list[str]
) -> tuple[float, float]:
    """A rollout's seconds, and its plays' mean square standard error."""
    started, asked = time.perf_counter(), {"position": position, "roll": roll, "plays": plays}
    last = (
        http.post("/api/analysis/rollout", json=asked).raise_for_status().text.split("data: ")[-1]
    )
    errors = [play["standard_error"] ** 2 for play in json.loads(last)["plays"]]
    return time.perf_counter() - started, statistics.fmean(errors)


@contextlib.contextmanager
def new_server(source: Path) -> Iterator[httpx.Client]:
    """A client of a server that has compiled nothing yet."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "tavla", "serve", "--port=0", f"--database={folder}/db"]
        settings = os.environ | {"PYTHONPATH": str(source), "TAVLA_CACHE_DIR": folder}
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=settings) as server:
            try:
                address = re.search(r"http\S+", server.stdout.readline())[0]
                with httpx.Client(base_url=address, headers=_HEADERS, timeout=_PATIENCE) as http:
                    yield http
            finally:
                server.kill()


def first_play_seconds(source: Path) -> float:
    """From starting a server to the computer's first play at level 2."""
    started = time.perf_counter()
    with new_server(source) as http:
        setup = {"seats": [{"level": 2}, {}], "start": Position.start().id}
        table = http.post("/api/v1/tables", json=setup).raise_for_status().json()["id"]
        sit = {"kind": "sit", "name": "Bench", "seed": "00" * 16}
        http.post(f"/api/v1/tables/{table}/actions", json=sit).raise_for_status()
        wait_until(http, f"/api/v1/tables/{table}", '"play":')
        seconds = time.perf_counter() - started
    print(f"{source}: first play after {seconds:.1f} s")
    return seconds


def rollout_seconds(source: Path) -> float:
    """What the page's rollouts need for a standard error of 0.004."""
    started = time.perf_counter()
    with new_server(source) as http:
        wait_until(http, "/health", "ready")
        print(f"{source}: engine ready after {time.perf_counter() - started:.1f} s")
        roll_out(http, "4P8PAAABAAAAAA", [6, 5], ["1/off"])  # loads its kernel
        rollouts = [roll_out(http, *case) for case in _ROLLOUTS]
    for seconds, square in rollouts:
        print(f"  a rollout of four plays: {seconds:.1f} s, standard error {square**0.5:.4f}")
    return sum(seconds * square / 0.004**2 for seconds, square in rollouts)


if __name__ == "__main__":
    measures = {"first-play": first_play_seconds, "rollout": rollout_seconds}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wait", choices=measures)
    parser.add_argument("baseline", type=source_folder, help="the src folder of another version")
    parser.add_argument("--rounds", type=int, default=5)
    arguments = parser.parse_args()
    measure = measures[arguments.wait]
    shares = [measure(SOURCE) / measure(arguments.baseline) for _ in range(arguments.rounds)]
    print(
        f"Share of its time: {statistics.median(shares):.2f} in the median round,"
        f" from {min(shares):.2f} to {max(shares):.2f}"
    )
