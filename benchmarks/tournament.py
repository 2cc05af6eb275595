"""Times the moves at one table while tournaments are run on the same server. It stops by itself.

The server is a real process with a scratch SQLite database. The organiser and the phones are in
another process. A move is any action on the table's socket, until its answer.
"""

import argparse
import asyncio
import contextlib
import json
import random
import re
import secrets
import sqlite3
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import httpx
import psutil
from websockets.asyncio.client import connect as connect_async
from websockets.sync.client import connect

from tavla.club.rating import Standing, after_match

from stored import TABLES, bot, serving

PUBLIC, PAGE = "/api/v1/tournaments", "/api/tournaments"
PLAYERS = [f"Player {number}" for number in range(1000)]
ENTRANTS, PHONES, SCORES = 256, 50, 12


def moves(http: httpx.Client) -> Iterator[float]:
    """The seconds of each action in one match after another, with a short pause between two."""
    while True:
        table = http.post(TABLES, json={"seats": [{}, {}], "length": 25}).raise_for_status().json()
        path = f"{TABLES}/{table['id']}"
        table = http.post(f"{path}/actions", json={"kind": "sit"}).raise_for_status().json()
        url = f"ws://{http.base_url.netloc.decode()}{path}/live"
        token = {"Authorization": http.headers["authorization"]}
        with connect(url, proxy=None, additional_headers=token) as socket:
            while max(table["score"]) < 23:  # a finished match would be reviewed too
                action = json.dumps(bot.next_action(table) | {"sequence": table["sequence"]})
                began = time.perf_counter()
                socket.send(action)
                while (message := json.loads(socket.recv(60)))["type"] == "table":
                    table = message["table"]
                if message["type"] != "done":
                    raise SystemExit(f"a move was refused: {message}")
                yield time.perf_counter() - began
                time.sleep(random.uniform(0, 0.03))


class Club:
    """What the organiser and the phones do. Each step that is timed says what it did."""

    def __init__(self, url: str, database: Path, results: int) -> None:
        self.url, self.database, self.results = url, database, results
        self.token = {"Authorization": f"Bearer {secrets.token_hex()}"}
        self.loop = asyncio.new_event_loop()
        self.http = httpx.AsyncClient(base_url=url, timeout=120, trust_env=False)
        self.phones, self.seen = [], {}

    async def send(self, method: str, path: str, body: dict | None = None) -> httpx.Response:
        """A request of the organiser's."""
        answer = await self.http.request(method, path, json=body, headers=self.token)
        return answer.raise_for_status()

    @contextlib.contextmanager
    def sql(self) -> Iterator[sqlite3.Connection]:
        """A transaction in the server's database."""
        with contextlib.closing(sqlite3.connect(self.database)) as connection, connection:
            yield connection

    async def tournament(self, kind: str, entrants: int) -> str:
        """Set one up whose entrants are all linked and have agreed, so its results are rated."""
        new = {"name": "Open", "format": kind, "length": 1, "entrants": PLAYERS[:entrants]}
        made = (await self.send("POST", PUBLIC, new)).json()["id"]
        with self.sql() as sql:
            sql.execute("UPDATE entrants SET player_id = name WHERE tournament_id = ?", [made])
            agreed = "UPDATE tournaments SET consents = ?, revision = revision + 1 WHERE id = ?"
            sql.execute(agreed, [json.dumps(PLAYERS[:entrants]), made])
        return made

    async def prepare(self) -> None:
        """Store a tournament's result, and after it the others as copies of one table."""
        await self.send("PUT", "/api/v1/me", {"name": "Organiser"})
        with self.sql() as sql:
            player = "(?1, randomblob(32), 0, ?1, ?1, 0, 0, 1500, 0)"
            columns = "id, identity, created_at, name, name_key, avatar, barred, rating, experience"
            sql.executemany(f"INSERT INTO players ({columns}) VALUES {player}", zip(PLAYERS))
        first = await self.tournament("knockout", 2)
        await self.send("POST", f"{PUBLIC}/{first}/start")
        self.first_result = f"{PUBLIC}/{first}/pairings/main-1-0"
        await self.send("PUT", self.first_result, {"score": [1, 0]})
        rows = [
            (secrets.token_hex(10), number, *random.sample(PLAYERS, 2))
            for number in range(2, self.results + 1)
        ]
        with self.sql() as sql:
            names = [row[1] for row in sql.execute("PRAGMA table_info(tables)")]
            values = ", ".join("?" if name == "id" else name for name in names)
            sql.execute("CREATE TEMP TABLE one AS SELECT * FROM tables LIMIT 1")
            sql.executemany(f"INSERT INTO tables SELECT {values} FROM one", (r[:1] for r in rows))
            sql.executemany(
                "INSERT INTO results VALUES (?1, ?2, 0, 1, 0, 0, 0, ?3, ?4, 1, ?2)", rows
            )
            both = "(?1, ?3, 1500.5, 0.5), (?1, ?4, 1500.5, 0.5)"  # until the correction
            sql.executemany(f"INSERT INTO ratings VALUES {both}", rows)
        with self.sql() as sql:
            sql.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        self.league = await self.tournament("league", ENTRANTS)
        await self.http.get("/")  # a page loads before it follows

    async def idle(self) -> str:
        """Nothing."""
        await asyncio.sleep(10)
        return "nothing else"

    async def correct(self) -> str:
        """Correct the first result, and wait for the end of the recount."""
        await self.send("PUT", self.first_result, {"score": [0, 1]})
        with self.sql() as sql:
            while sql.execute("SELECT 1 FROM recounts").fetchall():  # noqa: ASYNC110
                await asyncio.sleep(0.2)
        return f"a correction of the first of {self.results} results"

    async def check_ratings(self) -> None:
        """Stop unless each rating is that of a plain count."""
        query = """
            SELECT number, length, winner, player_0, player_1 FROM tournament_results UNION ALL
            SELECT number, length, winner, player_0, player_1
            FROM results JOIN tables ON id = table_id ORDER BY number"""
        counted = dict.fromkeys(PLAYERS, Standing())
        with self.sql() as sql:
            for _, length, side, *ids in sql.execute(query):
                winner, loser = ids[side], ids[1 - side]
                counted[winner], counted[loser] = after_match(
                    counted[winner], counted[loser], length
                )
            stored = {
                r[0]: r[1:] for r in sql.execute("SELECT id, rating, experience FROM players")
            }
        if any(stored[player] != standing for player, standing in counted.items()):
            raise SystemExit("the ratings differ from a plain count")

    async def draw(self) -> str:
        """Start the league."""
        view = (await self.send("POST", f"{PUBLIC}/{self.league}/start")).json()
        self.revision = view["revision"]
        self.open = iter([pairing["id"] for pairing in view["pairings"][: 2 * SCORES]])
        return f"the draw of a league of {ENTRANTS}"

    async def phone(self, number: int) -> None:
        """Follow the league as the page does."""
        token = {"Authorization": f"Bearer {secrets.token_hex()}"}
        url = f"ws{self.url.removeprefix('http')}/api/news"
        follow = {"kind": "follow", "channel": 1, "topic": "tournament", "id": self.league}
        async with connect_async(url, proxy=None, additional_headers=token) as socket:
            await socket.send(json.dumps(follow))
            async for message in socket:
                if json.loads(message)["type"] == "news":
                    query = {"after": self.seen[number]} if number in self.seen else {}
                    path = f"{PAGE}/{self.league}"
                    answer = await self.http.get(path, params=query, headers=token)
                    if body := answer.raise_for_status().content:
                        self.seen[number] = revision_in(body)

    async def all_have_seen(self) -> None:
        """Wait until each phone has the latest revision."""
        async with asyncio.timeout(60):
            while list(self.seen.values()) != [self.revision] * len(self.phones):  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    async def open_pages(self) -> str:
        """Let one phone after another read the whole league."""
        for number in range(PHONES):
            self.phones.append(asyncio.create_task(self.phone(number)))
            await self.all_have_seen()
        return f"{PHONES} phones that open it"

    async def score_on_page(self) -> str:
        """Enter scores as the page does, each once all phones have the last."""
        for _ in range(SCORES):
            path = f"{PAGE}/{self.league}/actions?after={self.revision}"
            score = {"kind": "score", "pairing": next(self.open), "score": [1, 0]}
            self.revision = revision_in((await self.send("POST", path, score)).content)
            await self.all_have_seen()
        return f"{SCORES} scores in it, each read by all phones"

    async def score_by_program(self) -> str:
        """The same by the public route, whose answer is the whole league."""
        for _ in range(SCORES):
            path = f"{PUBLIC}/{self.league}/pairings/{next(self.open)}"
            self.revision = revision_in((await self.send("PUT", path, {"score": [1, 0]})).content)
            await self.all_have_seen()
        return f"{SCORES} more by /api/v1"

    async def swiss(self) -> str:
        """Draw a round, enter its scores, and so have the next drawn."""
        new = {"name": "Swiss", "format": "swiss", "length": 1, "entrants": PLAYERS[:ENTRANTS]}
        path = f"{PUBLIC}/{(await self.send('POST', PUBLIC, new)).json()['id']}"
        for pairing in (await self.send("POST", f"{path}/start")).json()["pairings"]:
            await self.send("PUT", f"{path}/pairings/{pairing['id']}", {"score": [1, 0]})
        return f"a Swiss round of {ENTRANTS}, with two draws"


def revision_in(body: bytes) -> int:
    """A tournament's revision. Parsing 10 MB a phone would take the cores from the server."""
    return int(re.match(rb'"revision":(\d+)', body[body.rindex(b'"revision":') :])[1])


def open_club(*arguments: object) -> None:
    """Begin the other process."""
    Club.only = Club(*arguments)


def run(step: Callable) -> str | None:
    """Take a step in the other process."""
    return Club.only.loop.run_until_complete(step(Club.only))


def measure(http: httpx.Client, database: Path, results: int) -> None:
    """Print a line for each step."""
    (server,) = psutil.Process().children()
    next(waits := moves(http))
    arguments = str(http.base_url).rstrip("/"), database, results
    steps = Club.idle, Club.correct, Club.draw, Club.open_pages, Club.score_on_page
    with ProcessPoolExecutor(1, initializer=open_club, initargs=arguments) as club:
        club.submit(run, Club.prepare).result()
        idle = None
        print("seconds  server's CPU  moves  median ms  slowest ms  x idle median  during")
        for step in (*steps, Club.score_by_program, Club.swiss):
            began, used, found = time.perf_counter(), sum(server.cpu_times()[:2]), []
            taken = club.submit(run, step)
            while not taken.done():
                found.append(1000 * next(waits))
            seconds, used = time.perf_counter() - began, sum(server.cpu_times()[:2]) - used
            median = statistics.median(found)
            idle = idle or median
            print(f"{seconds:7.1f}  {used:12.1f}  {len(found):5}  {median:9.1f}", end="  ")
            print(f"{max(found):10.1f}  {max(found) / idle:13.1f}  {taken.result()}", flush=True)
        club.submit(run, Club.check_ratings).result()
        print("The ratings equal a plain count.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--results", type=int, default=100_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, serving(Path(scratch, "t.db")) as (client, _):
        measure(client, Path(scratch, "t.db"), options.results)
