"""Times moves at other tables while a tournament of 256 is drawn. It stops by itself.

A move counts as "meanwhile" if it overlaps a request that makes a draw: the start, and in Swiss the
last result of each round.
"""

import argparse
import itertools
import random
import statistics
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
from study import moves

from stored import serving

TOURNAMENTS = "/api/v1/tournaments"
ENTRANTS = [f"Player {number}" for number in range(256)]
MOVES_BEFORE = 300

Span = tuple[float, float]


def timed(http: httpx.Client, method: str, path: str, body: dict) -> Span:
    """When a request began and ended."""
    began = time.perf_counter()
    http.request(method, path, json=body).raise_for_status()
    return began, time.perf_counter()


def draws(http: httpx.Client, kind: str) -> Iterator[Span]:
    """Each draw of one tournament after another."""
    while True:
        new = {"name": "Open", "format": kind, "length": 1, "entrants": ENTRANTS}
        path = f"{TOURNAMENTS}/{http.post(TOURNAMENTS, json=new).raise_for_status().json()['id']}"
        yield timed(http, "POST", f"{path}/start", {})
        for _ in range(7 if kind == "swiss" else 0):
            for pairing in (one for one in http.get(path).json()["pairings"] if one["due"]):
                score = {"score": random.choice([[1, 0], [0, 1]])}
                last = timed(http, "PUT", f"{path}/pairings/{pairing['id']}", score)
            yield last


def describe(spans: list[Span]) -> str:
    """Their number, median and longest."""
    waits = [1000 * (ended - began) for began, ended in spans]
    return f"{len(waits)}, median {statistics.median(waits):.1f} ms, slowest {max(waits):.0f} ms"


def measure(http: httpx.Client, kind: str, count: int) -> None:
    """Print the draws' times, and those of moves before and meanwhile."""
    spans = ((time.perf_counter() - wait, time.perf_counter()) for wait in moves(http, {}))
    before, later = list(itertools.islice(spans, MOVES_BEFORE)), []
    http.put("/api/v1/me", json={"name": "Organiser"}).raise_for_status()
    with ThreadPoolExecutor() as pool:
        drawing = pool.submit(list, itertools.islice(draws(http, kind), count))
        while not drawing.done():
            later.append(next(spans))
    drawn = drawing.result()
    during = [move for move in later if any(move[0] < end and at < move[1] for at, end in drawn)]
    old, new = (statistics.median(end - at for at, end in run) for run in (before, during))
    print(f"draws: {describe(drawn)}\nmoves before: {describe(before)}")
    print(f"moves meanwhile: {describe(during)}; the median is {new / old:.2f} times that before")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--format", choices=["swiss", "league", "knockout"], default="swiss")
    parser.add_argument("--draws", type=int, default=32)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, serving(Path(scratch) / "t.db") as (client, _):
        measure(client, options.format, options.draws)
