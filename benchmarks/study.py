"""Kept reviews under load, and the Study page of a student with many matches. It stops by itself.

`queue` has 40 people at one address ask for a review at once, kills the server halfway, and times
moves at another table before and meanwhile. `rollout` times them beside a rollout.
`progress` times the Study page's requests, and `search` each sort of search beside a game's review.
"""

import argparse
import contextlib
import itertools
import json
import random
import secrets
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import httpx
from websockets.sync.client import connect

from tavla import Match, Position, Rules, read_match
from tavla.analysis.review import review_game
from tavla.engine import Engine
from tavla.formats.mat.writing import write_mat
from tavla.formats.transcript import TAVLA, Game, Result
from tavla.rules.dice import keyed_dice
from tavla.study.packing import PLIES

sys.path.append(str(Path(__file__).parents[1] / "examples"))
import searches

import bot
from stored import TABLES, match_at, serving

PEOPLE = 40
REVIEWS = "/api/v1/reviews"
BETWEEN_MOVES = 0.05
MOVES_BEFORE = 300
PARTS = "review_files", "review_keys", "review_games", "review_records", "mistakes"
KINDS = "a move between people", "a move and level 5's answer", "an action by HTTP"


def match_file(seed: int, engine: Engine) -> str:
    """A match to 5 between two level-2 players."""
    match, games = Match(length=5, dice=keyed_dice(b"%d" % seed)), []
    for number in itertools.count(1):
        score = match.score
        while match.phase not in ("next_game", "over"):
            roll = match.throw()
            if match.phase == "play":
                match.play(engine.best_play(match.position, roll, level=2))
        result = Result(match.results[-1].winner, match.results[-1].points)
        games.append(Game(number, ("A", "B"), TAVLA, 5, score, match.turns, None, result))
        if match.is_over:
            break
        match.next_game()
    return write_mat(games)


def moves(http: httpx.Client, opponent: dict) -> Iterator[float]:
    """The seconds from each play until it is the visitor's turn again, on a table's socket."""
    while True:
        table = http.post(TABLES, json={"seats": [{}, opponent], "length": 25}).json()
        path = f"{TABLES}/{table['id']}"
        table = http.post(f"{path}/actions", json={"kind": "sit"}).raise_for_status().json()
        url, token = (
            f"ws://{http.base_url.netloc.decode()}{path}/live",
            http.headers["authorization"],
        )
        with connect(url, proxy=None, additional_headers={"Authorization": token}) as socket:
            while max(table["score"]) < 23:  # a finished match would be reviewed too
                action = bot.next_action(table) | {"sequence": (seen := table["sequence"])}
                began = time.perf_counter()
                socket.send(json.dumps(action))
                while table["sequence"] <= seen or table["awaited"] not in (None, *table["you"]):
                    table = json.loads(socket.recv(60)).get("table", table)
                if action["kind"] == "play":
                    yield time.perf_counter() - began
                    time.sleep(random.uniform(0, 2 * BETWEEN_MOVES))


def timed_moves(http: httpx.Client) -> Iterator[tuple[float, ...]]:
    """The seconds for one of each of KINDS."""
    return zip(moves(http, {}), moves(http, {"level": 5}), match_at(http, 25), strict=False)


def queue(folder: Path) -> None:
    """Print whether all reviews finish, and the median moves."""
    engine = Engine(Rules())
    files = [match_file(seed, engine) for seed in range(PEOPLE)]
    people = [{"Authorization": f"Bearer {secrets.token_hex()}"} for _ in files]
    done: dict[int, int] = {}
    during: list[tuple[float, ...]] = []

    def ask(http: httpx.Client, person: int) -> str:
        answer = http.post(REVIEWS, content=files[person], headers=people[person])
        return answer.raise_for_status().json()["id"]

    def wait_for(http: httpx.Client, enough: int, person: int) -> None:
        while person not in done and len(done) < enough:
            time.sleep(random.uniform(0.5, 1.5))
            answer = http.get(f"{REVIEWS}/{ids[person]}", headers=people[person])
            if review := answer.raise_for_status().json()["review"]:
                done[person] = sum(len(game["plays"]) for game in review["games"])

    def move_until(http: httpx.Client, enough: int) -> None:
        waiting = [pool.submit(wait_for, http, enough, person) for person in range(PEOPLE)]
        for waits in timed_moves(http):
            if all(future.done() for future in waiting):
                break
            during.append(waits)
        for future in waiting:
            future.result()

    with ThreadPoolExecutor(PEOPLE) as pool:
        with serving(folder / "queue.db") as (http, _):
            before = list(itertools.islice(timed_moves(http), MOVES_BEFORE))
            began = time.perf_counter()
            ids = list(pool.map(ask, [http] * PEOPLE, range(PEOPLE)))
            move_until(http, PEOPLE // 2)
        print(f"killed with {len(done)} of {PEOPLE} reviews done")
        with serving(folder / "queue.db") as (http, _):
            move_until(http, PEOPLE)
    seconds = time.perf_counter() - began
    print(f"{len(done)} done, with {sum(done.values())} turns, {seconds:.0f} s after the asking")
    print_moves(before, during)


def rollout(folder: Path) -> None:
    """Print the median moves, before and during a rollout of four plays."""
    plays = ["24/21 13/9", "13/10 13/9", "24/20 13/10", "24/21 24/20"]
    asked = {"position": Position.start().id, "roll": [4, 3], "plays": plays}
    with serving(folder / "rollout.db") as (http, _), ThreadPoolExecutor(1) as pool:
        moving = timed_moves(http)
        before = list(itertools.islice(moving, MOVES_BEFORE))
        rolling = pool.submit(http.post, "/api/analysis/rollout", json=asked)
        during = list(itertools.takewhile(lambda _: not rolling.done(), moving))
        rolling.result().raise_for_status()
    print_moves(before, during)


def print_moves(before: list[tuple[float, ...]], during: list[tuple[float, ...]]) -> None:
    """Print the median of each of KINDS, without other work and with it."""
    for column, name in enumerate(KINDS):
        old, new = (1000 * statistics.median(p[column] for p in run) for run in (before, during))
        figures = f"{old:.1f} ms before, {new:.1f} ms over {len(during)} meanwhile"
        print(f"{name}: median {figures}; {new / old:.2f} times")


def multiply(source: Path, database: Path, count: int) -> None:
    """Make a database whose one student has `count` reviews, as copies of those in `source`."""
    with contextlib.closing(sqlite3.connect(database)) as connection:
        with contextlib.closing(sqlite3.connect(source)) as original:
            original.backup(connection)
        (kept,) = connection.execute("SELECT count(*) FROM reviews").fetchone()
        connection.execute("CREATE TEMP TABLE copies (n INTEGER)")
        connection.executemany("INSERT INTO copies VALUES (?)", zip(range(1, count // kept)))
        changed = dict.fromkeys(("key", "whole", "beginning"), "{} || n")
        changed["played_at"] = "played_at - n * 86400"
        changed |= dict.fromkeys(("id", "review_id"), "printf('%x', n % 16) || {} || n")
        for name in ("reviews", *PARTS):
            columns = [row[1] for row in connection.execute(f"PRAGMA table_info({name})")]
            values = ", ".join(changed.get(column, "{}").format(column) for column in columns)
            connection.execute(f"INSERT INTO {name} SELECT {values} FROM copies, {name}")
        connection.commit()


def study_page(http: httpx.Client) -> tuple[float, float]:
    """The seconds for the figures alone, and for all that the page asks."""
    rounds = ({"deck": deck, "utc_offset": 0} for deck in ("daily", "openings"))
    answers = [http.get("/api/progress"), http.get("/api/reviews?limit=11")]
    answers += [http.post("/api/practice/round", json=asked) for asked in rounds]
    seconds = [answer.raise_for_status().elapsed.total_seconds() for answer in answers]
    return seconds[0], sum(seconds)


def review_ten(database: Path, engine: Engine) -> None:
    """Make a database whose one student has ten reviewed matches."""
    with serving(database) as (http, _):
        http.put("/api/own-names", json={"names": ["A"]}).raise_for_status()
        for seed in range(10):
            http.post(REVIEWS, content=match_file(seed, engine)).raise_for_status()
        while http.get("/api/reviews?limit=0").json()["waiting"]:
            time.sleep(0.5)


def progress(folder: Path) -> None:
    """Print the medians for 200 matches and for 2,000, which are measured in turns."""
    review_ten(folder / "ten.db", Engine(Rules()))
    with contextlib.ExitStack() as stack:
        clients = []
        for size in searches.SIZES:
            multiply(folder / "ten.db", database := folder / f"{size}.db", size)
            clients.append(http := stack.enter_context(serving(database))[0])
            matches = sum(point["matches"] for point in http.get("/api/progress").json()["trend"])
            print(f"{matches} matches take {database.stat().st_size // 2**20} MB")
        found = [[study_page(http) for http in clients] for _ in range(100)]
    for column, name in enumerate(("the figures", "all of the page's requests")):
        few, many = (1000 * statistics.median(row[n][column] for row in found) for n in (0, 1))
        print(f"{name}: {few:.1f} ms and {many:.1f} ms; {many / few:.2f} times")


def search(folder: Path) -> None:
    """Print the times of searches, each size on a server that has just started."""

    def ask(body: dict[str, Any]) -> tuple[Any, float]:
        answer = http.post("/api/search", json=body).raise_for_status()
        return answer.json(), answer.elapsed.total_seconds()

    review_ten(folder / "ten.db", engine := Engine(Rules()))
    seconds, reviews = {}, []
    for size in searches.SIZES:
        multiply(folder / "ten.db", database := folder / f"{size}.db", size)
        with serving(database) as (http, _):
            seconds[size] = searches.timed(ask, "B")
    for seed in range(3):  # the engine's part alone, without the server's queue and storing
        for game in read_match(match_file(seed, engine).encode()).games:
            began = time.perf_counter()
            review_game(engine, game, PLIES)
            reviews.append(time.perf_counter() - began)
    searches.print_table(seconds, statistics.median(reviews))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parts = {part.__name__: part for part in (queue, rollout, progress, search)}
    parser.add_argument("part", choices=parts)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        parts[options.part](Path(scratch))
