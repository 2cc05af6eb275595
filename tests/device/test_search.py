"""The search among her decisions, on a device and on a server."""

import asyncio
import itertools
import random
from collections import Counter

import pytest

from tavla.device.study import documents
from tavla.rules.position import Position
from tavla.study.search.likeness import MOST_ALIKE

from support.loop import run_async
from support.matches import CUBED_MATCH, NAMES, SLOPPY_GAME
from support.phone import Phone
from support.phone_study import (
    REVIEW,
    add_table,
    judged,
    random_table,
    refusal,
    restore,
    reviewed,
    save,
    upload,
)
from support.reviews import damaged, mat, opening
from support.search import (
    SEARCH,
    check_all_are_found,
    found,
    meets,
    own_decisions,
    random_query,
    shown,
)
from support.study_hosts import AtDevice, AtServer

pytestmark = pytest.mark.usefixtures("shallow")

SESSION = SLOPPY_GAME.replace("5 point", "0 point").replace("24/20", "8/5 6/5").partition("  2)")[0]


async def name_as_own(host, *names):
    await host.ask("PUT /api/own-names", {"names": names})


async def check_random_queries(host):
    await name_as_own(host, "Ayşe", "Ece")
    files = [
        mat(1, ("İpek", "Ayşe"), "2025.06.01", length=3),
        opening(2, 20, ("ayşe", "IPEK"), "2025.06.02"),
        opening(2, 9, ("ayşe", "IPEK"), "2025.06.02"),  # the same match, saved halfway
        opening(3, 9, ("Others", "İpek"), "2025.06.03"),
        *(CUBED_MATCH, SESSION),
    ]
    for text in files:
        await upload(host, text)
    await host.add(table := random_table(4, holder=host.holder))
    await host.ask("POST /api/tables/{table_id}/review", table_id=table.id)
    await host.settle()
    assert await host.ask("GET /api/search/opponents") == [
        {"value": "IPEK", "name": "IPEK", "level": None, "matches": 2},
        {"value": "Computer, level 3", "name": "", "level": 3, "matches": 1},
        {"value": "Daan", "name": "Daan", "level": None, "matches": 1},
        {"value": "Deniz", "name": "Deniz", "level": None, "matches": 1},
    ]
    assert await check_all_are_found(host) > 100
    decisions, chance, telling = await own_decisions(host), random.Random(1), Counter()
    for _ in range(120):
        query = random_query(chance, decisions, ["ıpek ", "Computer, level 3", "daan", "Ayşe"])
        expected = [one for one in decisions if meets(one, query)]
        if query["order"] == "loss":
            expected.sort(key=lambda one: -one["loss"])
        offset = chance.choice([0, 3])
        view = await host.ask(SEARCH, {"query": query, "offset": offset, "limit": 4})
        assert list(map(shown, view["items"])) == list(map(shown, expected[offset:][:4])), query
        loss = sum(one["loss"] for one in expected)
        figures = len(expected), loss, 500 * loss / len(expected) if expected else None
        assert (view["total"], view["loss"], view["pr"]) == pytest.approx(figures), query
        telling.update(query.keys() if 0 < len(expected) < len(decisions) else ())
    assert len(telling) == 14  # each field was part of a query that found some and left some out


def test_a_device_finds_what_a_plain_count_finds():
    run_async(check_random_queries(AtDevice()))


def test_a_server_finds_what_a_plain_count_finds(either_server):
    run_async(check_random_queries(AtServer(either_server)))


def test_the_index_follows_names_repairs_readings_deletion_and_another_tab():
    async def scenario():
        tab, other, whole = (phone := Phone()).tab(), phone.tab(), opening(1, 12)
        first = await reviewed(tab, damaged(whole, 7))
        second = await reviewed(tab, SLOPPY_GAME)
        totals = [await check_all_are_found(other)]
        for step in (
            lambda: name_as_own(tab, NAMES[0]),
            lambda: upload(tab, whole),
            lambda: name_as_own(tab, NAMES[1], "Ayşe"),
            lambda: tab.ask(f"PATCH {REVIEW}", {"read_as": "tavla"}, review_id=second),
            lambda: tab.ask("DELETE /api/v1/reviews/{review_id}", review_id=first),
            lambda: tab.ask("DELETE /api/v1/reviews/{review_id}", review_id=second),
        ):
            await step()
            await judged(tab)
            totals.append(await check_all_are_found(other))
        assert totals[0] == totals[-1] == 0
        assert all(one != before for before, one in itertools.pairwise(totals))
        assert not await tab.read(documents.RECORDS)

    run_async(scenario())


def test_a_finished_match_is_found_until_it_is_deleted_and_again_once_it_is_restored():
    async def scenario():
        table_id = await add_table(tab := Phone().tab(), random_table(1))
        await judged(tab)
        total, saved = await check_all_are_found(tab), await save(tab)
        await tab.ask("DELETE /api/v1/tables/{table_id}", table_id=table_id)
        assert (await found(tab))["total"] == 0
        await restore(tab, saved)
        assert await check_all_are_found(tab) == total > 0

    run_async(scenario())


@pytest.mark.parametrize("damage", [None, b"short", "text"])
def test_a_damaged_index_is_made_anew_once_there_is_room(damage):
    async def scenario():
        await add_table(tab := (phone := Phone()).tab(), random_table(1))
        await judged(tab)
        await tab.write(dict.fromkeys(await tab.read(documents.RECORDS), damage), {})
        phone.is_full = True
        for _ in range(2):
            view = await found(tab)
            assert (view["total"], view["unindexed"]) == (0, 1)
        phone.is_full, news = False, tab.stream("FOLLOW study")
        while await news.get() and (await found(tab))["unindexed"]:
            pass
        news.task.cancel()
        assert await check_all_are_found(tab) > 0

    run_async(asyncio.wait_for(scenario(), 60))


def test_a_damaged_game_stops_no_search_and_soon_leaves_its_figures():
    async def scenario():
        await name_as_own(tab := Phone().tab(), NAMES[0])
        await reviewed(tab, opening(1))
        sound, other = await found(tab), await reviewed(tab, opening(2))
        await tab.write({documents.blob_key(other, 0): b"?"}, {})
        news, view = tab.stream("FOLLOW study"), await found(tab)
        assert (view["items"], view["unindexed"]) == (sound["items"], 1)
        while await news.get() and await found(tab) != sound:
            pass
        news.task.cancel()

    run_async(asyncio.wait_for(scenario(), 60))


def test_likeness_keeps_the_nearest_that_pass_the_other_filters():
    async def scenario():
        await name_as_own(tab := Phone().tab(), NAMES[0])
        for seed in range(30):
            await upload(tab, opening(seed, 3))
        await judged(tab)
        one = next(one for one in await own_decisions(tab) if one["place"][2] > 1)
        view = await found(tab, like=Position.from_id(one["position"]).xgid)
        likeness = [item["likeness"] for item in view["items"]]
        assert (shown(view["items"][0]), likeness[0]) == (shown(one), 1)
        assert likeness == sorted(likeness, reverse=True)
        assert view["total"] == len(likeness) == MOST_ALIKE
        assert view["loss"] == pytest.approx(sum(item["loss"] for item in view["items"]))
        by_loss = (await found(tab, like=one["position"], order="loss"))["items"]
        assert [item["loss"] for item in by_loss] == sorted(
            (item["loss"] for item in view["items"]), reverse=True
        )
        doubles = (await found(tab, like=one["position"], doubles=True))["items"]
        assert {len(set(item["decision"]["roll"])) for item in doubles} == {1}
        bear_off = Position.from_points({1: 2, 3: 2}, {2: 3})
        assert (await found(tab, like=bear_off.id))["total"] == 0

    run_async(scenario())


@pytest.mark.parametrize(
    "query",
    [
        {"like": "nonsense"},
        {"order": "likeness"},
        {"least_loss": 0.2, "most_loss": 0.1},
        {"rolls": [[0, 7]]},
        {"since": {"day": "2025-02-30"}},
        {"since": {"day": "2025-02-02"}, "until": {"day": "2025-02-01"}},
        {"pattern": [{"side": "own", "place": "bar", "count": "points"}]},
        {"pattern": [{"side": "own", "place": [1, 25]}]},
        {"pattern": [{"side": "own", "place": [1, 6], "least": 3, "most": 2}]},
        {"pattern": [{"side": "own", "place": "off"}] * 13},
    ],
    ids=str,
)
def test_an_impossible_query_is_refused(query, server):
    for host in (AtDevice(), AtServer(server)):
        assert run_async(refusal(found(host, **query))) == "malformed"
