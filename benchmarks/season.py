"""Times the table of a season with few nights and with many, and what a change of the second costs.

The server is a real process with a scratch SQLite database, and both seasons are played through
its routes. Each night is a knockout. It stops by itself.
"""

import argparse
import itertools
import random
import secrets
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from stored import ENVIRONMENT, serving
from tournament import PUBLIC, moves

NAMES = [f"Member {number}" for number in range(1, 201)]
FEW, REPEATS, RESTARTS = 5, 20, 3


def milliseconds(work: Callable[[], object]) -> float:
    """How long it takes."""
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)


class Season:
    """A season that has been played. Its last member has come to one night, without the first."""

    def __init__(self, http: httpx.Client, nights: int, entrants: int) -> None:
        self.http, self.finals, chance = http, [], random.Random(nights)
        self.id = self.send("POST", "/api/seasons", name="League", members=NAMES).json()["id"]
        for number in range(nights):
            came = chance.sample(NAMES[1:-1], entrants - 1)
            came.append(NAMES[0] if number else NAMES[-1])
            new = {"name": "Night", "format": "knockout", "season": self.id, "entrants": came}
            path = f"{PUBLIC}/{self.send('POST', PUBLIC, **new).json()['id']}"
            for pairing in self.send("POST", f"{path}/start").json()["pairings"]:
                if not pairing["outcome"]:
                    score = chance.sample([5, chance.randrange(5)], 2)
                    self.send("PUT", f"{path}/pairings/{pairing['id']}", score=score)
            self.finals.append((path.removeprefix(PUBLIC), pairing["id"]))
        self.scores = itertools.cycle([[6, 0], [0, 6]])

    def send(self, method: str, path: str, **body: object) -> httpx.Response:
        """A request of the organiser's."""
        return self.http.request(method, path, json=body or None).raise_for_status()

    def table(self) -> httpx.Response:
        """Read the table, as a program does."""
        return self.send("GET", f"/api/v1/seasons/{self.id}")

    def page(self) -> None:
        """Read it with the nights, as the page does."""
        self.send("GET", f"/api/seasons/{self.id}")

    def member(self) -> None:
        """Read the page of the member who has the most nights."""
        self.send("GET", f"/api/seasons/{self.id}/members/1")

    def act(self, kind: str, **body: object) -> None:
        """Change the season."""
        self.send("POST", f"/api/seasons/{self.id}/actions", kind=kind, **body)

    def final(self, night: int, kind: str = "score") -> None:
        """Give a night's final another winner, or clear it."""
        path, pairing = self.finals[night]
        body = {"score": next(self.scores)} if kind == "score" else {}
        self.send("POST", f"/api/tournaments{path}/actions", kind=kind, pairing=pairing, **body)


def compare(name: str, found: list[list[float]]) -> None:
    """Print the medians of the two seasons."""
    few, many = (statistics.median(own) for own in zip(*found, strict=True))
    print(f"{few:10.1f}  {many:11.1f}  {many / few:5.2f}  {name}", flush=True)


def time_reads(seasons: list[Season]) -> None:
    """The two are read in turns."""

    def after_a_change(season: Season) -> float:
        season.final(0)
        return milliseconds(season.table)

    print("few nights  many nights  ratio  median ms of")
    for name, read in {
        "the table, warm": lambda season: milliseconds(season.table),
        "the table, right after a correction": after_a_change,
        "the season's page": lambda season: milliseconds(season.page),
        "a member's page": lambda season: milliseconds(season.member),
    }.items():
        compare(name, [[read(season) for season in seasons] for _ in range(REPEATS)])


def time_changes(season: Season) -> None:
    """Each is undone and made again, while somebody with a client of her own plays a match."""

    def repeat(change: Callable[[], object], undo: Callable[[], object]) -> float:
        found = []
        for _ in range(REPEATS):
            found.append(milliseconds(change))
            undo()
        return statistics.median(found)

    season.final(-1, "clear")
    steps = {
        "nothing (a pause)": (lambda: time.sleep(0.1), lambda: None),
        "a night's last score": (lambda: season.final(-1), lambda: season.final(-1, "clear")),
        "a correction in night 1": (lambda: season.final(0), lambda: None),
        "a merge": (
            lambda: season.act("merge", member=1, into=len(NAMES)),
            lambda: season.act("unmerge", member=1),
        ),
        "a link": (lambda: season.act("ask", member=1), lambda: season.act("unlink", member=1)),
    }
    headers = {"Authorization": f"Bearer {secrets.token_hex()}"}
    other = httpx.Client(base_url=season.http.base_url, headers=headers, trust_env=False)
    print("median ms  moves  median move  slowest move  during")
    with other, ThreadPoolExecutor(1) as organiser:
        next(waits := moves(other))
        for name, step in steps.items():
            taken, found = organiser.submit(repeat, *step), []
            while not taken.done():
                found.append(1000 * next(waits))
            print(
                f"{taken.result():9.1f}  {len(found):5}  {statistics.median(found):11.1f}", end=""
            )
            print(f"  {max(found):12.1f}  {name}", flush=True)
        waits.close()


def first_read(database: Path, season: Season) -> float:
    """The table's milliseconds at a server that has just started, after a kill."""
    with serving(database) as (season.http, _):
        return milliseconds(season.table)


def measure(database: Path, nights: int, entrants: int) -> None:
    """Print a line for each measurement."""
    with serving(database) as (http, _):
        http.put("/api/v1/me", json={"name": "Organiser"}).raise_for_status()
        seasons = [Season(http, count, entrants) for count in (FEW, nights)]
        for season in seasons:
            attended = sum(row["nights"] for row in season.table().json()["standings"])
            if attended != entrants * len(season.finals):
                raise SystemExit("a night does not count")
        print(f"{len(NAMES)} members; {FEW} and {nights} nights of {entrants} entrants")
        time_reads(seasons)
    found = [[first_read(database, season) for season in seasons] for _ in range(RESTARTS)]
    compare("the table, first after a restart", found)
    with serving(database) as (seasons[1].http, _):
        time_changes(seasons[1])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nights", type=int, default=50)
    parser.add_argument("--entrants", type=int, default=40, help=f"at most {len(NAMES) - 1}")
    options = parser.parse_args()
    ENVIRONMENT["TAVLA_NEW_TABLE_BURST"] = "10000"
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(scratch, "t.db"), options.nights, options.entrants)
