"""Start-up and a move with few stored matches and with many, and moves beside `tavla matches`.

Each stored match is a copy of one whole game, made by bulk SQL: 100,000 take about 2 GB in
--folder. The two sizes are measured in turns, and later starts follow a kill. It stops by itself.
"""

import argparse
import contextlib
import itertools
import os
import re
import secrets
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import httpx

sys.path.append(str(Path(__file__).parents[1] / "examples"))
import bot
from versions import SOURCE

TAVLA = (sys.executable, "-m", "tavla")
ENVIRONMENT = os.environ | {"PYTHONPATH": str(SOURCE), "TAVLA_REQUESTS_PER_SECOND": "10000"}
TABLES = "/api/v1/tables"
OWNER = secrets.token_hex()
OWNED = 2000  # of the stored matches, by the visitor whose first screen is timed
MOVES = 100


@contextlib.contextmanager
def serving(database: Path) -> Iterator[tuple[httpx.Client, float]]:
    """A client of a server whose engine is ready, and the seconds until it first answered."""
    command = [*TAVLA, "serve", "--port", "0", "--database", str(database)]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=ENVIRONMENT) as server:
        try:
            url = re.search(r"http\S+", server.stdout.readline())[0]
            headers = {"Authorization": f"Bearer {OWNER}"}
            with httpx.Client(base_url=url, headers=headers, timeout=120, trust_env=False) as http:
                http.get("/health").raise_for_status()
                seconds = time.perf_counter() - began
                while "loading" in http.get("/health").text:
                    time.sleep(0.5)
                yield http, seconds
        finally:
            server.kill()


def match_at(http: httpx.Client, length: int) -> Iterator[float]:
    """Play a match at one screen, and yield each action's seconds. A refusal ends the run."""
    table = http.post(TABLES, json={"seats": [{}, {}], "length": length}).raise_for_status().json()
    path = f"{TABLES}/{table['id']}/actions"
    table = http.post(path, json={"kind": "sit"}).raise_for_status().json()
    while table["phase"] != "over":
        answer = http.post(path, json=bot.next_action(table) | {"sequence": table["sequence"]})
        table = answer.raise_for_status().json()
        yield answer.elapsed.total_seconds()


def multiply(source: Path, database: Path, count: int) -> None:
    """Make a database of `count` copies of the one match in `source`."""
    with contextlib.closing(sqlite3.connect(database)) as connection:
        with contextlib.closing(sqlite3.connect(source)) as original:
            original.backup(connection)
        connection.execute("PRAGMA journal_mode = OFF")
        connection.execute("CREATE TEMP TABLE copies (copy TEXT PRIMARY KEY) WITHOUT ROWID")
        ids = [(secrets.token_hex(10),) for _ in range(count - 1)]
        connection.executemany("INSERT INTO copies VALUES (?)", ids)
        for name, key in (("tables", "id"), ("seats", "table_id"), ("events", "table_id")):
            columns = [row[1] for row in connection.execute(f"PRAGMA table_info({name})")]
            values = ", ".join("copy" if column == key else column for column in columns)
            connection.execute(f"CREATE TEMP TABLE one_{name} AS SELECT * FROM {name}")
            query = f"SELECT {values} FROM copies CROSS JOIN one_{name}"
            connection.execute(f"INSERT INTO {name} {query}")
        others = f"table_id IN (SELECT copy FROM copies LIMIT -1 OFFSET {OWNED - 1})"
        connection.execute(f"UPDATE seats SET identity = randomblob(32) WHERE {others}")
        connection.commit()


def first_screen(http: httpx.Client) -> float:
    """The seconds for a page of finished matches and the results by opponent."""
    paths = f"{TABLES}?finished=true&limit=20", "/api/results"
    return sum(http.get(path).raise_for_status().elapsed.total_seconds() for path in paths)


def beside_listing(database: Path) -> None:
    """Move for as long as `tavla matches` runs, and print how that went."""
    command, waits = [*TAVLA, "matches", "--database", str(database)], []
    with serving(database) as (http, _), tempfile.TemporaryFile() as output:
        began = time.perf_counter()
        with subprocess.Popen(command, stdout=output, env=ENVIRONMENT) as listing:
            moves = (wait for _ in range(1000) for wait in match_at(http, 25))
            while listing.poll() is None:
                waits.append(1000 * next(moves))
                time.sleep(0.1)
        seconds = time.perf_counter() - began
        output.seek(0)
        print(f"tavla matches: {sum(1 for _ in output)} lines in {seconds:.0f} s; beside it:")
    median = statistics.median(waits)
    print(f"{len(waits)} moves, none refused, median {median:.1f} ms, slowest {max(waits):.0f} ms")


def compare(folder: Path, sizes: list[int], rounds: int) -> None:
    """Print each size's medians, and the last size's over the first's."""
    with serving(folder / "one.db") as (http, _):
        print(f"a stored match has {sum(1 for _ in match_at(http, 1))} events")
    for size in sizes:
        multiply(folder / "one.db", folder / f"{size}.db", size)
        print(f"{size} matches: {(folder / f'{size}.db').stat().st_size // 2**20} MB", flush=True)
    found: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    for number in range(rounds):
        for size in sizes[:: (-1) ** number]:
            with serving(folder / f"{size}.db") as (http, seconds):
                found["start-up"][size].append(seconds)
                found["a move"][size] += itertools.islice(match_at(http, 25), MOVES)
                found["the first screen's lists"][size] += [first_screen(http) for _ in range(5)]
    for name, by_size in found.items():
        medians = [1000 * statistics.median(by_size[size]) for size in sizes]
        figures = ", ".join(f"{ms:.1f} ms with {n}" for n, ms in zip(sizes, medians, strict=True))
        print(f"{name}: {figures}; {medians[-1] / medians[0]:.2f} times", flush=True)
    beside_listing(folder / f"{sizes[-1]}.db")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, nargs=2, default=[1000, 100_000])
    parser.add_argument("--rounds", type=int, default=3, help="how often to measure each")
    parser.add_argument("--folder", help="for the databases, on the disk that is to be measured")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.folder) as scratch:
        compare(Path(scratch), options.matches, options.rounds)
