"""Many live tables on loopback: the time from a play to its opponent, and the server's memory.

Each table plays a turn every 5 seconds. The yardstick is a bare relay on the same web server,
which hands a message of the same size on with no rules and no disk. It stops by itself.

With --baseline, another version of Tavla is measured in the same run, in turns with this one. Only
this version has the people of --lobby beside its tables.

With --idle, this version is measured with and without so many open pages on which nothing happens.
A machine's speed can drift by more than such pages cost. --together therefore runs the servers that
are compared at the same time, which needs cores to spare.
"""

import argparse
import asyncio
import contextlib
import gc
import json
import multiprocessing
import os
import random
import re
import secrets
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx
import psutil
from websockets.asyncio.client import ClientConnection, connect

sys.path.append(str(Path(__file__).parents[1] / "examples"))
from idle_pages import IdlePages
from lobby_crowd import Crowd, headers_of

import bot
from versions import SOURCE, source_folder

TURN_SECONDS = 5
HEAD_START = 80  # events at most, so that the tables are at all stages of a game
AT_ONCE = 20
LINKS = 300


class Figures(NamedTuple):
    """The waits in milliseconds, and the server's milliseconds of CPU time a turn."""

    median: float
    p99: float
    cpu: float


class Run(NamedTuple):
    """A version of Tavla, and how many are in its lobby and on idle pages."""

    source: Path
    lobby: int = 0
    idle: int = 0
    start: threading.Barrier | None = None  # at which it waits for those that run beside it


class Player:
    """One socket. Each table has a loopback address of its own, as behind a proxy."""

    def __init__(self, number: int) -> None:
        self.headers = headers_of(number, network=1)
        self.socket: ClientConnection
        self.table: dict = {"sequence": -1}
        self.heard_at = 0.0
        self.chain = bot.Chain(LINKS)
        self._news = asyncio.Event()

    async def join(self, url: str) -> None:
        """Connect, and keep reading."""
        address = url.replace("http", "ws")
        self.socket = await connect(address, additional_headers=self.headers, proxy=None)
        self._reader = asyncio.create_task(self._read())

    async def send(self, action: dict) -> None:
        """Send an action, with the link that is due."""
        action = self.chain.added_to(action, self.table)
        await self.socket.send(json.dumps(action | {"sequence": self.table["sequence"]}))

    async def hear_of(self, sequence: int) -> None:
        """Wait until an event has arrived."""
        await self._until(lambda: self.table["sequence"] >= sequence)

    async def hear_of_link(self, seat: int) -> None:
        """Wait until a seat's link has arrived, which is no event."""
        await self._until(lambda: not self.table["chains"]["seats"][seat]["due"])

    async def _until(self, holds: Callable[[], bool]) -> None:
        while not holds():
            self._news.clear()
            await asyncio.wait_for(self._news.wait(), 60)

    async def _read(self) -> None:
        async for text in self.socket:
            heard_at, message = time.perf_counter(), json.loads(text)
            if "error" in message:
                sys.exit(f"refused: {text}")
            if "table" in message:
                self.table, self.heard_at = message["table"], heard_at
                self._news.set()


class Table:
    """Two people, or one and the strongest computer with a watcher in the opponent's place."""

    def __init__(self, number: int, *, computer: bool) -> None:
        self.players, self.computer = (Player(number), Player(number)), computer

    async def open(self, http: httpx.AsyncClient) -> None:
        """Sit down, and play a little."""
        setup = {"seats": [{}, {"level": 5} if self.computer else {"invite": True}], "length": 25}
        created = await http.post("/api/v1/tables", json=setup, headers=self.players[0].headers)
        path = f"/api/v1/tables/{created.raise_for_status().json()['id']}"
        for player in self.players[: 1 if self.computer else 2]:
            sit = {"kind": "sit", "seed": player.chain.head}
            sit |= (
                {"chained": True} if "chains" in created.json() else {}
            )  # a baseline may have none
            (
                await http.post(f"{path}/actions", json=sit, headers=player.headers)
            ).raise_for_status()
        for player in self.players:
            await player.join(f"{http.base_url}{path}/live")
            await player.hear_of(0)
        for _ in range(random.randrange(HEAD_START)):
            await self._act()

    async def turn(self) -> float:
        """Roll, think and play. Returns the seconds from the play to the other socket."""
        while await self._act() is not None or not any(p.table["choices"] for p in self.players):
            pass
        await asyncio.sleep(TURN_SECONDS / 2)
        return await self._act()

    async def _act(self) -> float | None:
        first, second = self.players
        await self._give_first_links()
        while self.computer and first.table["awaited"] == 1:
            await first.hear_of(first.table["sequence"] + 1)
        if not self.computer and first.table["awaited"] == 1:
            first, second = second, first
        sequence, action = first.table["sequence"], bot.next_action(first.table)
        sent = time.perf_counter()
        await first.send(action)
        await second.hear_of(sequence + 1)
        waited = second.heard_at - sent
        await first.hear_of(sequence + 1)
        return waited if action["kind"] == "play" else None

    async def _give_first_links(self) -> None:
        """Before a game's first throws, those who do not throw give their links."""
        for seat, player in enumerate(self.players[: 1 if self.computer else 2]):
            table = player.table
            is_due = table.get("chains") and table["chains"]["seats"][seat]["due"]
            if is_due and table["phase"] in ("opening", "roll") and table["player"] != seat:
                await player.send({"kind": "link"})
                for each in self.players:
                    await each.hear_of_link(seat)


class RelayTable(Table):
    """The same traffic, through the yardstick."""

    async def open(self, http: httpx.AsyncClient) -> None:
        """Connect both."""
        for player in self.players:
            await player.join(f"{http.base_url}/{id(self)}")

    async def turn(self) -> float:
        """Two messages, as for a roll and a play."""
        await self._act()
        await asyncio.sleep(TURN_SECONDS / 2)
        return await self._act()

    async def _act(self) -> float:
        first, second = self.players
        sequence, sent = second.table["sequence"] + 1, time.perf_counter()
        await first.socket.send(json.dumps({"table": {"sequence": sequence, "size": "x" * 3000}}))
        await second.hear_of(sequence)
        return second.heard_at - sent


async def waits_at(
    url: str,
    tables: list[Table],
    crowds: list[Crowd | IdlePages],
    seconds: int,
    server: psutil.Process,
    start: threading.Barrier | None,
) -> tuple[list[float], float]:
    """Every play's wait in milliseconds, and the seconds of CPU time that the server took."""
    opening, waits = asyncio.Semaphore(AT_ONCE), []

    async def open_table(table: Table) -> None:
        async with opening:
            await table.open(http)

    async def play(table: Table) -> None:
        first = time.monotonic() + random.uniform(0, TURN_SECONDS)
        for turn in range(seconds // TURN_SECONDS):
            await asyncio.sleep(first + turn * TURN_SECONDS - time.monotonic())
            waits.append(1000 * await table.turn())

    async with httpx.AsyncClient(base_url=url, timeout=120, trust_env=False) as http:
        await asyncio.gather(*map(open_table, tables))
        for crowd in crowds:
            await crowd.arrive(http)
        if start:
            await asyncio.to_thread(start.wait, 300)
        gc.disable()  # this program's own pauses are not the server's
        before = sum(server.cpu_times()[:2])
        async with asyncio.TaskGroup() as tasks:
            staying = [tasks.create_task(crowd.stay(http)) for crowd in crowds]
            await asyncio.gather(*map(play, tables))
            cpu = sum(server.cpu_times()[:2]) - before
            for task in staying:
                task.cancel()
        gc.enable()
        return waits, cpu


@contextlib.contextmanager
def running(arguments: list[str], source: Path) -> Iterator[tuple[str, psutil.Process]]:
    """A server that imports Tavla from `source`, once its engine is ready."""
    command, environment = [sys.executable, *arguments], os.environ | {"PYTHONPATH": str(source)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as server:
        try:
            url = re.search(r"http\S+", server.stdout.readline())[0]
            while "loading" in httpx.get(f"{url}/health", timeout=60, trust_env=False).text:
                time.sleep(0.5)
            yield url, psutil.Process(server.pid)
        finally:
            server.kill()


def measure(
    name: str, arguments: list[str], run: Run, tables: list[Table], seconds: int
) -> Figures:
    """Run one server under load, and print its row."""
    random.seed(1)
    crowd, pages = Crowd(run.lobby), IdlePages(run.idle)
    with running(arguments, run.source) as (url, server):
        waits, cpu = asyncio.run(
            asyncio.wait_for(waits_at(url, tables, [pages, crowd], seconds, server, run.start), 900)
        )
        megabytes = server.memory_info().rss // 2**20
    median, slow = statistics.median(waits), statistics.quantiles(waits, n=100)[98]
    cpu *= 1000 / len(waits)
    figures = f"{median:.1f} ms, p99 {slow:.1f} ms, {megabytes} MB, {cpu:.2f} ms of CPU a turn"
    figures += f", {crowd.messages} messages in the lobby" if crowd.messages else ""
    figures += f", {pages.messages} messages to idle pages" if run.idle else ""
    print(f"{len(tables)} tables, {name}: {len(waits)} plays, median {figures}", flush=True)
    return Figures(median, slow, cpu)


@contextlib.contextmanager
def empty_database(options: argparse.Namespace) -> Iterator[str]:
    """A new SQLite file, or a new database beside that of --postgres. It is removed afterwards."""
    if not options.postgres:
        with tempfile.TemporaryDirectory(dir=options.folder) as folder:
            yield f"{folder}/load.db"
        return
    import psycopg

    name = f"tavla_load_{secrets.token_hex(4)}"
    with psycopg.connect(options.postgres, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
        try:
            yield urlsplit(options.postgres)._replace(path=name).geturl()
        finally:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


def measure_tavla(
    name: str, run: Run, count: int, computers: int, options: argparse.Namespace
) -> Figures:
    """Measure a version on an empty database."""
    tables = [Table(n, computer=n < computers) for n in range(count)]
    with empty_database(options) as database:
        serve = ["-m", "tavla", "serve", "--port", "0", "--database", database]
        return measure(f"{computers} against level 5, {name}", serve, run, tables, options.seconds)


def one_round(
    runs: dict[str, Run], count: int, computers: int, options: argparse.Namespace
) -> dict[str, Figures]:
    """Measure each, in turn or all at once."""
    load = count, computers, options
    if not options.together:
        return {name: measure_tavla(name, run, *load) for name, run in runs.items()}
    with multiprocessing.Manager() as manager, ProcessPoolExecutor(len(runs)) as pool:
        start = manager.Barrier(len(runs))
        jobs = {
            name: pool.submit(measure_tavla, name, run._replace(start=start), *load)
            for name, run in runs.items()
        }
        return {name: job.result() for name, job in jobs.items()}


def compare(count: int, computers: int, relay: Figures, options: argparse.Namespace) -> None:
    """Measure this version, any baseline and any idle pages. Each round reverses their order."""
    ours = Run(SOURCE, options.lobby)
    runs = {f"{options.lobby} in the lobby": ours}
    runs |= {"baseline": Run(options.baseline)} if options.baseline else {}
    runs |= {f"{options.idle} idle pages": ours._replace(idle=options.idle)} if options.idle else {}
    rounds: dict[str, list[Figures]] = {name: [] for name in runs}
    for _ in range(options.rounds):
        for name, figures in one_round(runs, count, computers, options).items():
            rounds[name].append(figures)
            p99, cpu = figures.p99 / relay.p99, figures.cpu / relay.cpu
            print(f"  {name}, times the relay's: p99 {p99:.0f}, cpu {cpu:.1f}")
        runs = dict(reversed(runs.items()))
    plain, *others = rounds.values()
    if options.baseline:
        print("  times the baseline's:", ratios(plain, rounds["baseline"]))
    if options.idle:
        print(f"  with {options.idle} idle pages, times without:", ratios(others[-1], plain))


def ratios(ours: list[Figures], theirs: list[Figures]) -> str:
    """Each figure's median over the rounds, divided by the other's."""
    medians = (map(statistics.median, zip(*own, strict=True)) for own in (ours, theirs))
    return ", ".join(
        f"{name} {a / b:.2f}" for name, a, b in zip(Figures._fields, *medians, strict=True)
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=[100, 1000])
    parser.add_argument("--computers", type=int, nargs="+", default=[0, 20], help="level-5 tables")
    parser.add_argument("--lobby", type=int, default=0, help="people in the lobby")
    parser.add_argument("--idle", type=int, default=0, help="pages on which nothing happens")
    parser.add_argument("--postgres", metavar="URL", help="a server in which to create databases")
    parser.add_argument("--seconds", type=int, default=40)
    parser.add_argument("--rounds", type=int, default=1, help="how often to measure each")
    parser.add_argument("--together", action="store_true", help="measure them at the same time")
    parser.add_argument("--baseline", type=source_folder, help="the src folder of another version")
    parser.add_argument("--folder", help="for the database, on the disk that is to be measured")
    options = parser.parse_args()
    if sys.platform != "win32":
        import resource

        resource.setrlimit(
            resource.RLIMIT_NOFILE,
            (4 * max(options.tables) + 2 * (options.lobby + options.idle) + 1000,) * 2,
        )
    for count in options.tables:
        relay = [str(Path(__file__).with_name("relay.py"))]
        relayed = [RelayTable(n, computer=False) for n in range(count)]
        yardstick = measure("bare relay", relay, Run(SOURCE), relayed, options.seconds)
        for computers in options.computers:
            compare(count, computers, yardstick, options)
