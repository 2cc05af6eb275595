"""CSV files and Anki decks from a host. A server and a device must give the same."""

import asyncio
import functools

import httpx
import pytest

from tavla.study import exporting

from support.exports import Anki, rows_of, text_of
from support.loop import run_async
from support.phone import Phone
from support.phone_study import REVIEW, random_table, refusal, reviewed, star, upload
from support.reviews import get, mat, opening
from support.reviews import reviewed as reviewed_at
from support.search import found
from support.server import BY_LINK, Server
from support.study_hosts import AtDevice, AtServer

pytestmark = pytest.mark.usefixtures("shallow")

EXPORT, STARS = "POST /api/export", {"kind": "stars"}
NOTE = "=Çapa <b>\nikinci satır"


@pytest.fixture(params=["server", "device"])
def host(request):
    if request.param == "device":
        return AtDevice
    return functools.partial(AtServer, request.getfixturevalue("own_server"))


@pytest.fixture
def anki(tmp_path):
    with Anki(tmp_path) as opened:
        yield opened


async def exported(host, source, form="csv", send=lambda _: None):
    content = (await host.ask(EXPORT, {"source": source, "format": form}, send)).content
    return rows_of(content) if form == "csv" else content


async def added(host, content):
    (outcome,) = await upload(host, content)
    await host.settle()
    return outcome["id"]


def plays_in(rows):
    return [(row["player"], row["play"].strip(), float(row["loss"])) for row in rows]


def test_a_review_gives_each_play_as_a_row_and_each_mark_as_a_card(host, anki):
    async def scenario(host):
        review_id = await added(host, mat(1, length=3))
        await star(host, review_id, 3, NOTE)
        games = await host.ask(f"GET {REVIEW}/games", review_id=review_id, first=0)
        plays = [play for game in games for play in game["plays"]]
        expected = [(play["player"], play["play"], play["loss"]) for play in plays]
        source = {"kind": "review", "id": review_id}

        rows = await exported(host, source)
        assert (len(games) > 1, plays_in(rows)) == (True, expected)
        assert {row["file"] for row in rows} == {"a.mat"}
        assert {n: row["note"] for n, row in enumerate(rows) if row["note"]} == {3: f"'{NOTE}"}
        hers = await exported(host, source | {"player": 1})
        assert hers == [row for row in rows if row["player"] == "İbrahim Öz"] != []

        marks = sum(bool(row["mark"]) for row in hers)
        assert anki.load(await exported(host, source | {"player": 1}, "apkg")) == (marks, 0)
        assert await refusal(exported(host, source | {"player": 2}, "apkg")) == "export_no_marks"
        assert await refusal(exported(host, source | {"id": "00"})) == "unknown_review"

    run_async(scenario(host()))
    anki.check_pictures()


def test_a_search_keeps_its_order_across_files_and_tables(host, monkeypatch):
    async def scenario(host):
        await host.ask("PUT /api/own-names", {"names": ["Ayşe Çağlı"]})
        await host.add(table := random_table(2, holder=host.holder, most=60))
        await host.ask("POST /api/tables/{table_id}/review", table_id=table.id)
        await added(host, opening(1, 12))
        items = (await found(host, least_loss=0.01))["items"]
        source = {"kind": "search", "query": {"least_loss": 0.01}}
        rows = await exported(host, source)
        assert [(row["play"].strip(), float(row["loss"]), int(row["turn"])) for row in rows] == [
            (one["play"], one["loss"], one["place"]["turn"] + 1) for one in items
        ]
        assert {row["opponent"] for row in rows} == {"İbrahim Öz", "Computer, level 3"}

        nothing = {"kind": "search", "query": {"opponent": "Nobody"}}
        assert await refusal(exported(host, nothing)) == "export_nothing"
        monkeypatch.setitem(exporting.MOST, "csv", len(rows) - 1)
        assert await refusal(exported(host, source)) == "export_many"
        review = {"kind": "review", "id": items[0]["place"]["review_id"]}
        monkeypatch.setitem(exporting.MOST, "csv", 3)
        assert await refusal(exported(host, review)) == "export_many"

    run_async(scenario(host()))


def test_a_star_is_the_same_card_with_a_new_note_and_without_its_review(host, anki):
    async def scenario(host):
        review_id = await added(host, opening(1))
        await star(host, review_id, 2, "first")
        (before,) = await exported(host, STARS)
        assert anki.load(await exported(host, STARS, "apkg")) == (1, 0)

        await star(host, review_id, 2, NOTE)
        await host.ask("DELETE /api/v1/reviews/{review_id}", review_id=review_id)
        assert anki.load(await exported(host, STARS, "apkg")) == (0, 1)
        (after,) = await exported(host, STARS)
        same, lost = ("position", "roll", "away", "rules"), ("play", "loss", "player", "file")
        assert [after[name] for name in same] == [before[name] for name in same]
        assert [(bool(before[name]), after[name]) for name in lost] == [(True, "")] * 4
        return after["best"].strip()

    best = run_async(scenario(host()))
    back = text_of(anki.cards[0].answer())
    assert (NOTE in back, best in back, "played" in back) == (True, True, False)


def test_a_collection_is_a_deck_of_its_own_and_outlasts_its_review(host, anki):
    async def scenario(host):
        await host.ask("PUT /api/own-names", {"names": ["Ayşe Çağlı"]})
        review_id = await added(host, opening(1, 12, date="2026.03.01"))
        kept = await host.ask("POST /api/collections", {"name": "Çapa::1", "query": {}})
        source = {"kind": "collection", "id": kept["id"]}
        before = await exported(host, source)
        assert before == await exported(host, {"kind": "search", "query": {}})

        await host.ask("DELETE /api/v1/reviews/{review_id}", review_id=review_id)
        after = await exported(host, source)
        assert plays_in(after) == [("", play, loss) for _, play, loss in plays_in(before)]
        assert {row["date"] for row in before + after} == {"2026-03-01"}
        assert anki.load(await exported(host, source, "apkg")) == (kept["count"], 0)
        assert await refusal(exported(host, source | {"id": "00"})) == "unknown_collection"

    run_async(scenario(host()))
    (name,) = {anki.collection.decks.name(card.did) for card in anki.cards}
    assert name == "Tavla::Çapa:\u200b:1"
    anki.check_pictures()


def test_a_shared_review_gives_neither_its_students_notes_nor_its_files_name(either_server):
    def export(client, source):
        return client.request("POST", "/api/export", json={"source": source, "format": "csv"})

    owner, other = either_server.stranger(), either_server.stranger()
    review_id = reviewed_at(owner, opening(1), name="secret.mat")
    source = {"kind": "review", "id": review_id}
    place = {"review_id": review_id, "game": 0}
    owner.request("PUT", "/api/stars", json=place | {"turn": 0, "note": "secret"})
    assert export(owner, source).text.count("secret") > 2
    assert export(other, source).status_code == 404

    owner.request("PATCH", f"/api/reviews/{review_id}", json={"shared": True})
    other.request("PUT", "/api/stars", json=place | {"turn": 1, "note": "mine"})
    for shown in (export(other, source).text, export(other, STARS).text):
        assert ("secret" in shown, "mine" in shown, "Ayşe" in shown) == (False, True, True)

    nobody = httpx.post(f"{either_server.url}/api/export", json={"source": source, "format": "csv"})
    assert ("secret" in nobody.text, "Ayşe" in nobody.text) == (False, True)

    owner.request("PATCH", f"/api/reviews/{review_id}", json={"shared": False})
    assert get(other, "/api/stars", limit=1)
    assert "Ayşe" not in export(other, STARS).raise_for_status().text


def test_a_star_is_not_judged_anew_while_she_plays_its_position_without_help(own_server):
    async def scenario(host):
        review_id = await added(host, opening(1))
        await star(host, review_id, 3)
        (row,) = await exported(host, STARS)
        await host.ask("DELETE /api/v1/reviews/{review_id}", review_id=review_id)
        own_server.table(seats=BY_LINK, start=row["position"].lstrip("'"))
        assert await refusal(exported(host, STARS)) == "live_match"

    run_async(scenario(AtServer(own_server)))


def test_a_server_charges_for_the_decisions_of_a_file(tmp_path, loaded_engine):
    async def scenario(host):
        source = {"kind": "review", "id": await added(host, mat(1, length=3))}
        assert len(await exported(host, source)) > 100
        assert await refusal(exported(host, source)) == "limit_engine"

    limits = {"engine_job_burst": 3, "engine_jobs_per_second": 0}
    with Server(tmp_path / "tavla.db", limits, engine=loaded_engine) as server:
        run_async(scenario(AtServer(server)))


def test_a_device_says_how_far_it_is_and_answers_meanwhile():
    async def scenario():
        tab, heard = Phone().tab(), asyncio.Queue()
        source = {"kind": "review", "id": await reviewed(tab, mat(1, length=3))}
        work = asyncio.create_task(exported(tab, source, send=heard.put_nowait))
        first = await heard.get()
        assert await tab.ask("GET /api/stars", limit=1) == []
        assert not work.done()
        await work
        shares = [
            first["progress"],
            *(heard.get_nowait()["progress"] for _ in range(heard.qsize())),
        ]
        assert (shares == sorted(shares), shares[0] < 1, shares[-1]) == (True, True, 1)

    run_async(scenario())
