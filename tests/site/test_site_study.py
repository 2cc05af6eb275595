"""The study in Pyodide and IndexedDB, against the same Python run natively."""

import pytest

from tavla.formats.record import write_record

from support.binary_files import OPENING, bgf_file, xg_file
from support.loop import run_async
from support.matches import CUBED_MATCH, SLOPPY_GAME, played_match
from support.phone import Phone
from support.phone_study import DAILY, REVIEW, judged, restore, upload
from support.positions import START
from support.released import RELEASED
from support.reviews import zipped
from support.worker_page import WorkerPage, bare_host

pytestmark = pytest.mark.thorough


def plays_in(games):
    """Each play with its verdict."""
    return [
        (play["play"], play["mark"], play["loss"], play["luck"])
        for game in games
        for play in game["plays"]
    ]


def test_each_format_gets_the_native_review_and_backups_pass_both_ways(browser, site):
    files = {
        "windows.mat": SLOPPY_GAME.encode("cp1254"),
        "cubed.txt": CUBED_MATCH.encode("utf-16"),
        "a.sgf": "(;GM[6]PW[A]PB[B];W[31qtst];B[42hdfd])",
        "a.json": write_record(played_match(1, most=12)),
        "a.bgf": bgf_file(OPENING),
        "a.xg": xg_file((START, (6, 5), START.parse_play("24/13", "65"))),
    }

    async def reviews_at(tab):
        found = await judged(tab)
        games = [await tab.ask(f"GET {REVIEW}/games", review_id=r["id"], first=0) for r in found]
        return {one["file_name"]: plays_in(own) for one, own in zip(found, games, strict=True)}

    async def natively(backup):
        own, copy = Phone().tab(), Phone().tab()
        await restore(own, sample)
        await upload(own, zipped(files), "a.zip")
        return await reviews_at(own), await restore(copy, backup), await reviews_at(copy)

    sample = (RELEASED / "0.3.0" / "device.tavla").read_bytes()
    with browser.new_context() as context, bare_host(site) as url:
        page = WorkerPage(tab := context.new_page(), url)
        assert page.ask("POST /device/backup", sample)["reviews"] == 2
        sent = page.ask("POST /api/reviews", zipped(files), name="a.zip")
        assert [one["outcome"] for one in sent] == ["known", *["added"] * 5]
        page = WorkerPage(tab, url)  # which ends the worker while it judges
        page.wait_until_judged()
        kept = page.ask("POST /api/collections", {"name": "Kapı", "query": {}, "limit": 5})
        deck = DAILY | {"deck": f"collection-{kept['id']}"}
        puzzle = page.ask("POST /api/practice/next", deck)["puzzle"]
        assert page.ask("POST /api/practice/answer", deck | {"puzzle": puzzle["id"]})["original"]
        assert page.ask("POST /api/practice/round", deck)["results"] == [False]
        expected, counts, found = run_async(natively(page.ask("GET /device/backup")))
    assert (counts["reviews"], counts["collections"], "damaged" in counts) == (7, 1, False)
    for name, plays in expected.items():
        assert found[name] == [pytest.approx(play, abs=1e-4) for play in plays]
