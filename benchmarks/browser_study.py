"""The study in Chromium with few reviews and with many. Run `make site` first.

Each is of a match between two levels of the computer, judged without a search to save time here.
`search` times each sort of search, over copies of ten matches, beside the review of one game.
"""

import argparse
import asyncio
import gzip
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import searches
from browser_site import SITE, Chromium
from playwright.sync_api import sync_playwright

from tavla.device.core import IDENTITY
from tavla.device.study import judge
from tavla.engine.engine import shared_engine
from tavla.formats.mat.writing import write_mat
from tavla.formats.record_games import computer_name, games_of
from tavla.rules.state import Phase
from tavla.table.engine_jobs import computer_event
from tavla.table.state import TableState

# isort: split
from support.matches import played_match
from support.phone import Phone, Tab
from support.phone_study import DAILY, REVIEW, add_table, judged, save
from support.server import against, setup_of
from support.worker_page import WorkerPage, bare_host

FEW = 5


_STORE_COPIES = """async ([matches, count]) => {
    const { write } = await import("./source/js/device/storage.js");
    const hex = (id) => id.replace(/./g, () => Math.floor(16 * Math.random()).toString(16));
    const changes = [];
    for (let number = 0; number < count; number++) {
        const { ids, entries } = matches[number % matches.length];
        const copies = ids.map(hex);
        const copy = (text) => ids.reduce((t, id, n) => t.replaceAll(id, copies[n]), text);
        const value = (one) => (typeof one === "string" ? copy(one) : new Uint8Array(one));
        changes.push(...entries.map(([key, one]) => [copy(key), value(one)]));
        if (number % 50 === 49) await write(changes.splice(0), []);
    }
    await write(changes, []);
}"""


def choose(match: Any) -> str:
    """Level 3's play."""
    event: Any = computer_event(shared_engine(match.rules), match=match, level=3)
    return str(event.play)


async def reviewed_alone(seed: int, length: int) -> Tab:
    """A device with one reviewed match, since a `Phone` is slow with many keys."""
    vars(judge)["PLIES"] = 0
    table = TableState.new(setup_of(against(3), length=length, typed_dice=True), IDENTITY)
    table = table.after(*played_match(seed, choose=choose, length=length).events)
    assert table.match.phase is Phase.OVER
    await add_table(tab := Phone().tab(), table)
    await judged(tab)
    return tab


async def backups(many: int, length: int) -> dict[int, bytes]:
    """The files of a device with few matches and with many, all of them reviewed."""
    lines, files = list[bytes](), {}
    for number in range(1, many + 1):
        tab = await reviewed_alone(number, length)
        header, *items = gzip.decompress(await save(tab)).splitlines(keepends=True)
        lines += items
        if number in (FEW, many):
            files[number] = gzip.compress(b"".join([header, *lines]))
    return files


def measured(browser: Chromium, url: str, backup: bytes) -> Iterator[tuple[str, float]]:
    """Each figure's name and value."""

    def median_ms(route: str, body: object = None, **params: object) -> float:
        times = [(page.ask(route, body, **params), page.seconds)[1] for _ in range(9)]
        return 1000 * float(statistics.median(times))

    yield "The backup, MB", len(backup) / 2**20
    page = WorkerPage(browser.page, url)
    page.ask("GET /api/progress")
    page.ask("POST /device/backup", backup)
    yield "Restoring it on an empty device, s", page.seconds
    page = WorkerPage(browser.page, url)
    page.ask("GET /api/results")
    review_id = page.ask("GET /api/reviews", limit=6)["reviews"][0]["id"]
    yield "The first list after a start, with the engine's and the study's packs, s", page.seconds
    yield "The list again, ms", median_ms("GET /api/reviews", limit=6)
    yield "Progress, ms", median_ms("GET /api/progress")
    yield "Today's round, ms", median_ms("POST /api/practice/round", DAILY)
    yield "A review's games, ms", median_ms(f"GET {REVIEW}/games", review_id=review_id, first=0)
    star = {"review_id": review_id, "game": 0, "turn": 0, "note": ""}
    yield "Storing a star, ms", median_ms("PUT /api/stars", star)
    page.ask("GET /device/backup")
    yield "Saving a backup, s", page.seconds
    page.ask("POST /device/backup", backup)
    yield "Restoring what is there already, s", page.seconds


async def to_copy(seed: int) -> dict[str, Any]:
    """The IDs in a reviewed match to 5, and its keys without its events, which no search reads."""
    (review,) = await judged(tab := await reviewed_alone(seed, 5))
    entries = [
        (key, value if isinstance(value, str) else list(value))
        for key, value in tab.phone.entries.items()
        if key.startswith(("study/", "summary/"))
    ]
    return {"ids": [review["id"], review["table_id"]], "entries": entries}


def review_seconds(page: WorkerPage) -> float:
    """The median time from adding a file of one game until it is reviewed."""
    seconds = []
    for seed in range(5):
        games = games_of(played_match(seed, choose=choose, length=5)).games
        page.ask("POST /api/reviews", write_mat(games[:1]).encode(), name="game.mat")
        began = time.perf_counter()
        page.wait_until_judged()
        seconds.append(time.perf_counter() - began)
    return statistics.median(seconds)


def search() -> None:
    """Print the times of searches, each size in a new worker after a look at the Study page."""

    def ask(body: dict[str, Any]) -> tuple[Any, float]:
        return page.ask("POST /api/search", body), page.seconds

    def megabytes() -> float:
        browser.rest()
        return sum(one.memory_full_info().uss for one in browser.processes()) / 2**20

    matches, seconds = [asyncio.run(to_copy(seed)) for seed in range(10)], {}
    similar = searches.searches(computer_name(3))["likeness"]
    with sync_playwright() as playwright, bare_host(SITE) as url:
        for size in searches.SIZES:
            with tempfile.TemporaryDirectory() as own, Chromium(playwright, Path(own)) as browser:
                browser.page.goto(url)
                browser.page.evaluate(_STORE_COPIES, [matches, size])
                (page := WorkerPage(browser.page, url)).ask("GET /api/stars", limit=1)
                start, before = page.seconds, megabytes()
                unprepared, more = ask(similar)[1], megabytes() - before
                print(f"{size} matches: the study loads in {start:.1f} s, with {before:.0f} MB")
                print(
                    f"Likeness, with no visit to Study: {1000 * unprepared:.0f} ms, {more:+.0f} MB"
                )
                (page := WorkerPage(browser.page, url)).ask("GET /api/progress")
                browser.rest()
                seconds[size] = searches.timed(ask, computer_name(3))
                if size == min(searches.SIZES):
                    game = review_seconds(page)
    searches.print_table(seconds, game)


def main() -> None:
    """Print a Markdown row for each figure."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=["search"])
    parser.add_argument("--matches", type=int, default=300)
    parser.add_argument("--length", type=int, default=3)
    options, figures = parser.parse_args(), defaultdict[str, list[float]](list)
    if options.part:
        search()
        return
    files = asyncio.run(backups(options.matches, options.length))
    with sync_playwright() as playwright, bare_host(SITE) as url:
        for backup in files.values():
            with tempfile.TemporaryDirectory() as own, Chromium(playwright, Path(own)) as browser:
                for name, value in measured(browser, url, backup):
                    figures[name].append(value)
    print(f"| | {FEW} matches | {options.matches} | Ratio |\n|---|---|---|---|")
    for name, (few, many) in figures.items():
        print(f"| {name} | {few:.1f} | {many:.1f} | {many / few:.1f} |")


if __name__ == "__main__":
    main()
