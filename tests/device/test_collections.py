"""Collections and their rounds, at a server and on a device."""

import asyncio
import json

import pytest

from tavla.device.study.documents import HEAD, ROWS
from tavla.study.store import collections

from support.loop import run_async
from support.matches import NAMES, SLOPPY_GAME
from support.phone import Phone
from support.phone_study import (
    COLLECTION,
    DAILY,
    REVIEW,
    collect,
    fail_puzzle,
    refusal,
    restore,
    save,
    upload,
)
from support.reviews import opening
from support.search import found
from support.study_hosts import AtDevice, AtServer

pytestmark = pytest.mark.usefixtures("shallow")

DELETE_REVIEW = "DELETE /api/v1/reviews/{review_id}"
REMOVE = f"DELETE {COLLECTION}/positions/{{number}}"


@pytest.fixture(params=["server", "device"])
def on_host(request):
    """Runs a scenario with a new student."""

    async def run(scenario):
        await scenario(AtServer(server.stranger()) if server else AtDevice())

    server = request.param == "server" and request.getfixturevalue("server")
    return lambda scenario: run_async(run(scenario))


async def reviewed(host, content=None, rules="tavla"):
    await host.ask("PUT /api/own-names", {"names": [NAMES[0], "Ayşe"]})
    (outcome,) = await upload(host, content or opening(1, 6), rules=rules)
    await host.settle()
    return outcome["id"]


async def read(host, collection):
    return await host.ask(f"GET {COLLECTION}", collection_id=collection, limit=1000)


async def practise(host, route, collection, **more):
    body = DAILY | {"deck": f"collection-{collection}", **more}
    return await host.ask(f"POST /api/practice/{route}", body)


def test_a_collection_has_a_searchs_result_and_outlasts_its_review(on_host):
    async def scenario(host):
        review = await reviewed(host)
        kept, twin = await asyncio.gather(*(collect(host, " <b>\nKapı ", 4) for _ in range(2)))
        view, result = await read(host, kept), (await found(host))["items"]
        assert (kept, view["name"], view["count"], len(result)) == (twin, "<b> Kapı", 4, 5)
        for number, (one, other) in enumerate(zip(view["positions"], result, strict=False)):
            assert one.items() <= (other | {"number": number}).items()
        await host.ask(f"PATCH {COLLECTION}", {"name": "Şeş"}, collection_id=kept)
        for _ in range(2):
            await host.ask(REMOVE, collection_id=kept, number=0)
        await host.ask(DELETE_REVIEW, review_id=review)
        left = [one | {"place": None} for one in view["positions"][1:]]
        assert await read(host, kept) == view | {"name": "Şeş", "count": 3, "positions": left}
        page = await host.ask(f"GET {COLLECTION}", collection_id=kept, offset=1, limit=1)
        assert page["positions"] == left[1:2]
        asked = await practise(host, "next", kept)
        assert (asked["title"], asked["left"]) == ("Şeş", 3)
        shown = await practise(host, "answer", kept, puzzle=asked["puzzle"]["id"])
        assert shown["original"]["play"] == left[0]["play"]
        assert [one["id"] for one in await host.ask("GET /api/collections")] == [kept]
        await host.ask(f"DELETE {COLLECTION}", collection_id=kept)
        assert await host.ask("GET /api/collections") == []
        assert await refusal(practise(host, "next", kept)) == "unknown_collection"

    on_host(scenario)


def test_practise_these_asks_the_listed_positions_though_none_is_due(on_host):
    async def scenario(host):
        await reviewed(host)
        while (await host.ask("POST /api/practice/round", DAILY))["left"]:
            await fail_puzzle(host)
        daily = await host.ask("POST /api/practice/next", DAILY)
        these, asked = await collect(host), []
        while puzzle := (await practise(host, "next", these))["puzzle"]:
            asked.append(puzzle["decision"])
            await practise(host, "answer", these, puzzle=puzzle["id"])
        assert asked == [one["decision"] for one in (await found(host))["items"]]
        assert await host.ask("POST /api/practice/next", DAILY) == daily
        assert await host.ask("GET /api/collections") == []

    on_host(scenario)


def test_only_the_latest_unnamed_ones_stay_and_limits_are_refused(on_host, monkeypatch):
    async def scenario(host):
        await reviewed(host)
        first, second, _ = [await collect(host, limit=limit) for limit in (1, 2, 3)]
        assert await collect(host, limit=1) == first
        fourth = await collect(host, limit=4)
        assert await refusal(read(host, second)) == "unknown_collection"
        await host.ask(f"PATCH {COLLECTION}", {"name": "a"}, collection_id=first)
        assert await refusal(collect(host, "b", 5)) == "limit_collections"
        await collect(host, "b", 1)
        assert await refusal(collect(host, "c", 1)) == "limit_collections"
        naming = host.ask(f"PATCH {COLLECTION}", {"name": "c"}, collection_id=fourth)
        assert await refusal(naming) == "limit_collections"
        assert await refusal(collect(host, least_loss=50)) == "nothing_to_collect"
        for name in (" \u202e", "\u200b", "a" * 61):
            assert await refusal(collect(host, name)) == "malformed"

    monkeypatch.setattr(collections, "MOST_COLLECTIONS", 2)
    monkeypatch.setattr(collections, "MOST_IN_ALL", 5)
    on_host(scenario)


def test_a_position_that_she_played_well_is_asked_and_gets_no_schedule():
    async def scenario():
        await reviewed(
            host := AtDevice(), "5 point match\nGame 1\nAyşe : 0  Ece : 0\n1) 31: 8/5 6/5"
        )
        puzzle = (await practise(host, "next", kept := await collect(host, "Good")))["puzzle"]
        for play, is_right in (("24/20", False), ("8/5 6/5", True)):
            verdict = await practise(host, "answer", kept, puzzle=puzzle["id"], play=play)
            assert (verdict["is_right"], verdict["original"]["is_right"]) == (is_right, True)
        assert await restore(Phone().tab(), await save(host)) == {"reviews": 1, "collections": 1}
        assert not (await host.ask("POST /api/practice/round", DAILY))["more"]

    run_async(scenario())


def test_a_position_that_another_reading_of_its_review_lacks_loses_only_its_place():
    async def scenario():
        review = await reviewed(host := AtDevice(), SLOPPY_GAME, "western")
        before = (await read(host, kept := await collect(host, "a")))["positions"]
        await host.ask(f"PATCH {REVIEW}", {"read_as": "tavla"}, review_id=review)
        await host.settle()  # the game now ends at a hit-and-run
        left = [one["place"] for one in (await found(host))["items"]]
        assert 0 < len(left) < len(before)
        after = [one if one["place"] in left else one | {"place": None} for one in before]
        assert (await read(host, kept))["positions"] == after

    run_async(scenario())


def test_her_opening_play_keeps_its_place_when_a_longer_file_has_it_after_her_opponents():
    session = """0 point match
        Game 1
        Ayşe : 0                          Ece : 0
        1)                                31: 8/5 6/5
        2) 42: 8/4 6/4                    61: 13/7 8/7
        3) 53: 8/3 6/3                    65: 24/13
        4) 65: 24/13                      42: 8/4 6/4
        5) Doubles => 2                   Takes
                                          Wins 2 points
        Game 2
        Ayşe : 0                          Ece : 2
        1) 31: 24/20"""

    async def scenario():
        review = await reviewed(host := AtDevice(), session, "western")
        kept, place = await collect(host, "a", rolls=[[3, 1]]), {"game": 1, "turn": 0}
        await host.ask("PUT /api/stars", place | {"review_id": review, "note": ""})
        assert await reviewed(host, f"{session}{'':22}42: 8/4 6/4", "western") == review
        found = (await read(host, kept))["positions"] + await host.ask("GET /api/stars", limit=1)
        assert [one["place"] for one in found] == [place | {"review_id": review}] * 2

    run_async(scenario())


def test_a_backup_brings_back_removed_positions_their_places_and_the_round():
    async def scenario():
        review = await reviewed(host := AtDevice())
        await fail_puzzle(host, f"collection-{(kept := await collect(host, 'a'))}")
        content, before = await save(host), await practise(host, "next", kept)
        await restore(other := Phone().tab(), content)
        assert await practise(other, "next", kept) == before
        await other.ask(f"DELETE {COLLECTION}", collection_id=kept)
        assert not [text for text in other.phone.entries.values() if "collection-" in str(text)]
        await host.ask(f"PATCH {COLLECTION}", {"name": "b"}, collection_id=kept)
        await host.ask(REMOVE, collection_id=kept, number=3)
        await host.ask(DELETE_REVIEW, review_id=review)
        assert await restore(host, content) == {"reviews": 1, "collections": 1, "cards": 1}
        assert await restore(host, content) == {}
        view, result = await read(host, kept), (await found(host))["items"]
        assert [one["place"] for one in view["positions"]] == [one["place"] for one in result]
        assert view["name"] == "b"

    run_async(scenario())


def test_a_collection_with_a_false_verdict_is_left_out_of_a_restore():
    changes = [
        lambda turn: turn[0].__setitem__(2, [6, 6]),  # another roll
        lambda turn: turn[0].__setitem__(0, "a"),  # no seat
        lambda turn: turn[1][0].__setitem__(0, [[2, 1, 0]]),  # an illegal play
        lambda turn: turn[1][0].__setitem__(1, float("nan")),
        lambda turn: turn.__setitem__(2, 99),  # her play is not among the ranked
        lambda turn: turn.__setitem__(5, "<b>"),  # no phase
    ]

    async def scenario():
        await reviewed(host := AtDevice())
        await collect(host, "a", 1)
        await restore(tab := Phone().tab(), await save(host))
        (key,) = (key for key in tab.phone.entries if key.startswith(f"{ROWS}collection/"))
        for change in changes:
            document = json.loads(tab.phone.entries[key])
            columns, row = document["collected"]
            change((judged := json.loads(row[columns.index("judged")]))["turn"])
            row[columns.index("judged")] = json.dumps(judged)
            content = await save(Phone({key: json.dumps(document)}).tab())
            assert await restore(new := Phone().tab(), content) == {"damaged": 1}
            assert new.phone.entries.keys() <= {HEAD, "format"}

    run_async(scenario())
