import asyncio
import json
import re

import pytest
import sqlalchemy as sa

from tavla.device.study import documents, judge
from tavla.device.study.routes import routes
from tavla.device.study.service import Study
from tavla.rules.errors import TavlaError
from tavla.study.store import schema

from support.course import answer_body, counts_lesson, plays_lesson, wrong
from support.loop import run_async
from support.matches import CUBED_MATCH, SLOPPY_GAME
from support.phone import Phone
from support.phone_study import (
    DAILY,
    REVIEW,
    add_table,
    all_shown,
    fail_puzzle,
    judged,
    random_table,
    refusal,
    renamed,
    reviewed,
    star,
    upload,
)
from support.reviews import damaged, mat, opening, zipped
from support.server import TWO_PEOPLE
from support.study_hosts import AtDevice, AtServer

pytestmark = pytest.mark.usefixtures("shallow")


async def a_students_day(host):
    """Each request's route and reply, with the IDs numbered."""
    log, ids = [], {}

    async def ask(route, body=None, **params):
        items = []
        try:
            reply = await host.ask(route, body, items.append, **params)
        except TavlaError as error:
            reply = {"refused": error.code}
        log.append([route, reply, items])
        for one in re.findall(r"'([0-9a-f]{20,24})'", str(log[-1])):
            ids.setdefault(one, f"id {len(ids)}")
        return items or reply

    async def look():
        await host.settle()
        for review in (await ask("GET /api/reviews", limit=20))["reviews"]:
            await ask(f"GET {REVIEW}", review_id=review["id"])
            await ask(f"GET {REVIEW}/games", review_id=review["id"], first=0)
            await ask(f"GET {REVIEW}/file", review_id=review["id"])
            await ask(f"GET {REVIEW}/mat", review_id=review["id"])
        await ask("GET /api/own-names")
        await ask("GET /api/progress")
        await ask("GET /api/search/opponents")
        await ask("POST /api/search", {"query": {"least_loss": 0.03}})
        return await ask("GET /api/stars", limit=9)

    def dated(text, day):
        return f'; [EventDate "2024.03.{day:02}"]\n{text}'.encode()

    whole = opening(1, 12)
    files = {"a.mat": dated(SLOPPY_GAME, 1), "b.mat": dated(damaged(whole, 9), 2), "c.txt": "no"}
    first, *_ = await ask("POST /api/reviews", zipped(files), name="club.zip")
    for content in (dated(CUBED_MATCH, 3), dated(SLOPPY_GAME, 1), b""):
        await ask("POST /api/reviews", content, name="d.mat")
    tables = [
        random_table(1, holder=host.holder),
        random_table(2, TWO_PEOPLE, host.holder, most=20),
        random_table(3, TWO_PEOPLE, host.holder, most=1),
    ]
    for table in tables:
        await host.add(table)
        await ask("POST /api/tables/{table_id}/review", table_id=table.id)
        log[-1][1].pop("state", None)  # the server may have been quicker
    await look()
    await ask("PUT /api/own-names", {"names": ["Ayşe"]})
    place = {"review_id": first["id"], "game": 0, "note": "<b>look</b>"}
    for turn in (0, 2, 99):
        await ask("PUT /api/stars", place | {"turn": turn})
    for _ in range(3):
        puzzle = (await ask("POST /api/practice/next", DAILY))["puzzle"]["id"]
        verdict = await ask("POST /api/practice/answer", DAILY | {"puzzle": puzzle})
        for play in (verdict["plays"][0]["play"], "24/1"):
            await ask("POST /api/practice/answer", DAILY | {"puzzle": puzzle, "play": play})
    for lesson in (plays_lesson(), counts_lesson()):
        await ask("GET /api/course/{lesson}", lesson=lesson.id)
        asked, exercise = DAILY | {"deck": f"lesson-{lesson.id}"}, lesson.exercises[0]
        for given in (wrong(exercise), None):
            await ask("POST /api/practice/answer", asked | answer_body(exercise, given))
            await ask("POST /api/practice/next", asked)
    for deck in ("daily", "openings", f"review-{first['id']}-1", "review-00-0", "nonsense"):
        for route in ("round", "again", "next"):
            await ask(f"POST /api/practice/{route}", DAILY | {"deck": deck})
    await ask("POST /api/reviews", dated(whole, 2), name="b.mat")
    await ask(f"PATCH {REVIEW}", {"read_as": "tavla"}, review_id=first["id"])
    starred = (await look())[0]
    roll = "{}{}".format(*starred["decision"]["roll"])
    await ask("DELETE /api/stars", position=starred["position"], roll=roll)
    for _ in range(2):
        await ask("DELETE /api/v1/reviews/{review_id}", review_id=first["id"])
    await ask("DELETE /api/v1/tables/{table_id}", table_id=tables[0].id)
    await ask("GET /api/reviews", limit=-1)
    await look()
    return renamed(log, ids)


def test_each_route_gives_the_servers_json(own_server):
    expected, found = (run_async(a_students_day(h)) for h in (AtServer(own_server), AtDevice()))
    assert {route for route, *_ in found} >= {one for one in routes if "FOLLOW" not in one}
    for theirs, ours in zip(expected, found, strict=True):
        assert ours == theirs


def test_a_lessons_slides_do_not_wait_for_the_study():
    async def scenario():
        tab = Phone().tab()
        assert (await tab.ask("GET /api/course/{lesson}", lesson=plays_lesson().id))["slides"]
        assert "study" not in tab.packs

    run_async(scenario())


def test_every_table_of_the_study_is_stored():
    own = {table for tables in documents.KINDS.values() for table in tables}
    tables = [one for one in vars(schema).values() if isinstance(one, sa.Table)]
    assert own == {table.name for table in tables}


def test_a_finished_match_joins_her_progress_and_leaves_it_when_it_is_deleted():
    async def scenario():
        tab = (phone := Phone()).tab()
        table_id = await add_table(tab, random_table(1))
        await add_table(tab, random_table(2, most=30))
        assert "study" not in tab.packs
        (review,) = await judged(tab)
        assert (review["table_id"], review["mine"], review["counted"]) == (table_id, 0, True)
        assert (await tab.ask("GET /api/progress"))["current"]["pr"] == review["pr"]
        await fail_puzzle(tab)
        await tab.ask("DELETE /api/v1/tables/{table_id}", table_id=table_id)
        assert await refusal(tab.ask(f"GET {REVIEW}", review_id=review["id"])) == "unknown_review"
        left = [key for key in phone.entries if key.startswith(("study", "unreviewed", "deleted"))]
        assert left == [documents.HEAD]

    run_async(scenario())


def test_a_tab_that_is_killed_after_any_write_goes_on_and_judges_no_game_twice(monkeypatch):
    async def scenario():
        tab, kept, turns = (phone := Phone()).tab(), [], []
        with tab.device.listening("study", lambda _: kept.append(dict(phone.entries))):
            await add_table(tab, random_table(1))
            await upload(tab, CUBED_MATCH)
            whole = await all_shown(tab)
        real = judge.judge_turn
        monkeypatch.setattr(
            judge, "judge_turn", lambda e, **k: (real(e, **k), turns.append(k["number"]))[0]
        )
        for entries in kept[1:]:
            turns.clear()
            assert await all_shown(Phone(entries).tab()) == whole
            assert turns.count(0) == 4 - sum(bool(re.search(r"blobs/.*/\d$", k)) for k in entries)
        assert len(kept) == 8

    run_async(scenario())


def test_the_awaited_review_goes_first_and_shows_its_progress():
    async def scenario():
        tab, shares = Phone().tab(), []
        files = {f"{day}.mat": mat(day, date=f"2024.01.0{day}") for day in range(1, 5)}
        oldest = (await upload(tab, zipped(dict(reversed(files.items())))))[-1]["id"]
        news = tab.stream("FOLLOW review", subject=oldest)
        while await news.get() and 1 not in shares:
            shares.append((await tab.ask(f"GET {REVIEW}", review_id=oldest))["progress"])
        assert (shares, len(set(shares)) > 5) == (sorted(shares), True)
        assert (await tab.ask("GET /api/reviews", limit=0))["waiting"] >= 2

    run_async(scenario())


def test_a_file_that_is_read_in_another_way_while_it_is_judged_gets_only_the_new_verdicts():
    async def scenario():
        tab, other, text = Phone().tab(), Phone().tab(), mat(5, date="2024.01.01", hit_and_run=True)
        text = re.sub(r"(?m)^;.*Tavla.*\n", "", text)
        (added,) = await upload(tab, text)
        while not (await tab.ask(f"GET {REVIEW}", review_id=added["id"]))["progress"]:
            pass
        await tab.ask(f"PATCH {REVIEW}", {"read_as": "tavla"}, review_id=added["id"])
        await upload(other, text, rules="tavla")
        assert (shown := await all_shown(tab)) == await all_shown(other)
        assert shown["reviews"][0]["read_as"] == "tavla"

    run_async(scenario())


@pytest.mark.parametrize("files", [2, 30], ids=["by the log", "beyond the log"])
def test_two_tabs_that_write_at_once_lose_nothing(files):
    async def scenario():
        phone = Phone()
        one, other = phone.tab(), phone.tab()
        review_id, news = await reviewed(one, SLOPPY_GAME), other.stream("FOLLOW study")
        await add_table(one, random_table(1))
        await news.get()
        await asyncio.gather(
            *(star(tab, review_id, turn) for turn, tab in enumerate([one, other] * 3)),
            *(upload(tab, CUBED_MATCH) for tab in (one, other)),
            judged(one),
            judged(other),
        )
        assert not news.empty()
        await judged(one), await judged(other)
        await upload(one, zipped({f"{n}.mat": opening(n + 10, 3) for n in range(files)}))
        shown = await all_shown(one)
        assert (len(shown["reviews"]), len(shown["stars"])) == (3 + files, 6)
        assert await all_shown(other) == shown == await all_shown(Phone(phone.entries).tab())

    run_async(scenario())


def test_an_upload_that_is_cancelled_at_any_moment_leaves_memory_and_storage_alike():
    async def scenario():
        counts, both = set(), zipped({"a.mat": opening(1, 1), "b.mat": opening(2, 1)})
        for steps in range(200):
            tab = (phone := Phone()).tab()
            task = tab.stream("POST /api/reviews", both, name="a.zip").task
            for _ in range(steps):
                await asyncio.sleep(0)
            if not task.cancel():
                break
            counts.add(len(listed := await judged(tab)))
            assert await judged(Phone(phone.entries).tab()) == listed
        assert counts == {0, 1, 2}

    run_async(scenario())


def test_a_full_device_refuses_changes_shows_what_it_has_and_goes_on_when_there_is_room():
    async def scenario():
        tab = (phone := Phone()).tab()
        done = await reviewed(tab, SLOPPY_GAME)
        (waiting,) = await upload(tab, CUBED_MATCH)
        phone.is_full, before = True, dict(phone.entries)
        news = tab.stream("FOLLOW review", subject=waiting["id"])
        with pytest.raises(TavlaError, match="no room"):  # noqa: PT012
            while await news.get():
                await tab.ask(f"GET {REVIEW}", review_id=waiting["id"])
        assert await refusal(star(tab, done)) == "device_full"
        assert await refusal(upload(tab, opening(1))) == "device_full"
        assert phone.entries == before
        phone.is_full = False
        await add_table(tab, random_table(1))
        phone.is_full = True
        assert len((await tab.ask("GET /api/reviews", limit=9))["reviews"]) == 2
        assert await tab.ask("GET /api/stars", limit=9) == []
        assert await tab.ask(f"GET {REVIEW}/games", review_id=done, first=0)
        phone.is_full = False
        assert [review["state"] for review in await judged(tab)] == ["done"] * 3

    run_async(scenario())


def test_a_change_writes_only_its_own_keys_and_a_list_reads_no_games():
    async def scenario():
        tab = (phone := Phone()).tab()
        added = await upload(tab, zipped({f"{n}.mat": opening(n, 3) for n in range(8)}))
        await judged(tab)
        before, fresh, read = dict(phone.entries), Phone(phone.entries).tab(), []
        await star(tab, added[0]["id"])
        changed = {key for key in phone.entries if phone.entries[key] != before.get(key)}
        assert {documents.split(key)[0] for key in changed} == {"head", "star"}
        real = fresh.read
        fresh.read = lambda prefix: read.append(prefix) or real(prefix)
        assert len(await judged(fresh)) == 8
        assert not [prefix for prefix in read if prefix.startswith(documents.BLOBS)]

    run_async(scenario())


def test_damage_to_one_review_or_match_spoils_no_other():
    async def scenario():
        tab = (phone := Phone()).tab()
        rows, games, sound = [await reviewed(tab, opening(n)) for n in range(3)]
        table_id = await add_table(tab, random_table(1))
        phone.entries[f"table/{table_id}/000003"] = "{}"
        phone.entries[f"{documents.ROWS}review/{rows}"] = '{"reviews": [["id"], ["a"]]}'
        phone.entries[documents.blob_key(games, 0)] = b"?"
        phone.entries[documents.HEAD] = "?"
        tab = Phone(phone.entries).tab()
        assert {review["id"] for review in await judged(tab)} == {games, sound}
        ask = tab.ask(f"GET {REVIEW}/games", review_id=games, first=0)
        assert await refusal(ask) == "device_review_damaged"
        await tab.ask("DELETE /api/v1/reviews/{review_id}", review_id=games)
        assert len((await all_shown(tab))["games"]) == 1

    run_async(scenario())


def test_a_review_that_fails_holds_up_no_other(monkeypatch, capsys):
    def judge_turn(engine, game, **options):
        return 1 / 0 if game.names[0] == "Deniz" else real(engine, game, **options)

    async def scenario():
        tab = Phone().tab()
        await upload(tab, zipped({"a.mat": CUBED_MATCH, "b.mat": SLOPPY_GAME}))
        return {one["file_name"][-5]: one["error"] for one in await judged(tab)}

    real = judge.judge_turn
    monkeypatch.setattr(judge, "judge_turn", judge_turn)
    errors = run_async(scenario())
    assert (errors["a"]["code"], errors["b"]) == ("device_internal", None)
    assert "ZeroDivisionError" in capsys.readouterr().err


def test_what_is_too_much_for_a_phone_is_refused():
    async def scenario():
        tab = Phone().tab()
        game = mat(1).partition("Game 1")[2]
        long = "0 point match\n" + "".join(f" Game {n}{game}" for n in range(1, 80))
        large = SLOPPY_GAME + " " * 2**21
        found = [*await upload(tab, large), *await upload(tab, zipped({"a": large, "b": long}))]
        codes = [one["refusal"]["code"] for one in found]
        assert codes == ["file_too_large", "file_too_large", "file_too_full"]
        review_id = await reviewed(tab, SLOPPY_GAME)
        sharing = tab.ask(f"PATCH {REVIEW}", {"shared": True}, review_id=review_id)
        assert await refusal(sharing) == "device_alone"
        tab.device.part(Study).quota.max_reviews = 1
        assert await refusal(upload(tab, CUBED_MATCH)) == "limit_reviews"
        await add_table(tab, random_table(1))
        assert (await tab.ask("GET /api/reviews", limit=9))["limit"]["code"] == "limit_reviews"

    run_async(scenario())


def test_a_tab_stops_once_a_newer_release_has_changed_the_study():
    async def scenario():
        tab = (phone := Phone()).tab()
        review_id = await reviewed(tab, SLOPPY_GAME)
        phone.entries |= {"format": "2", documents.HEAD: json.dumps([["new", []]])}
        before = dict(phone.entries)
        assert await refusal(star(tab, review_id)) == "device_newer"
        assert phone.entries == before

    run_async(scenario())
