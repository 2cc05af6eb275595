import base64
import gzip
import json
import random
import time
import zlib
from dataclasses import replace

import pytest

from tavla.device import backup_file
from tavla.device.study import documents, judge
from tavla.device.study.limits import DeviceQuota
from tavla.device.tables.service import Tables
from tavla.rules.events import Resigned
from tavla.study.schedule import Day

from support.course import counts_lesson
from support.loop import run_async
from support.matches import CUBED_MATCH, SLOPPY_GAME
from support.phone import Phone
from support.phone_study import (
    DAILY,
    REVIEW,
    add_table,
    all_shown,
    collect,
    fail_puzzle,
    judged,
    random_table,
    refusal,
    restore,
    reviewed,
    save,
    star,
    upload,
)
from support.positions import START
from support.released import releases_with
from support.reviews import damaged, mat, opening, zipped
from support.same_match import played_on
from support.server import TWO_PEOPLE

pytestmark = pytest.mark.usefixtures("shallow")

HEADER = b'{"format": "tavla-device", "version": 1, "settings": null}\n'


def tables_of(phone):
    return {k: v for k, v in phone.entries.items() if k.startswith(("table", "view", "summary"))}


def sequences(phone):
    views = (json.loads(v) for k, v in phone.entries.items() if k.startswith("view/"))
    return sorted(view["sequence"] for view in views)


def changed(content, change):
    """A backup after `change` has had each of its items."""
    header, *items = map(json.loads, gzip.decompress(content).splitlines())
    for item in items:
        change(item)
    return gzip.compress("\n".join(map(json.dumps, [header, *items])).encode())


async def used_phone():
    tab = Phone().tab()
    await add_table(tab, random_table(1, length=2))
    unfinished = await add_table(tab, random_table(2, TWO_PEOPLE, most=30))
    await tab.ask("POST /api/tables/{table_id}/review", table_id=unfinished)
    await tab.ask("PUT /api/own-names", {"names": ["Ayşe"]})
    await reviewed(tab, CUBED_MATCH)
    await star(tab, await reviewed(tab, SLOPPY_GAME, rules="tavla"), 2, "Şeş\n<b>")
    nameless = await reviewed(tab, opening(3, names=("Player 1", "Computer, level 2")))
    await tab.ask(f"PATCH {REVIEW}", {"is_mine": True}, review_id=nameless)
    await fail_puzzle(tab)
    await fail_puzzle(tab, "openings")
    await collect(tab, "Kapı <b>", 3)
    return tab


def test_another_device_gets_everything_without_judging_it_again(monkeypatch):
    async def scenario():
        old, new = await used_phone(), Phone().tab()
        content = await save(old, settings='{"language":"tr"}')
        monkeypatch.delattr(judge, "judge_turn")
        added = {"matches": 2, "reviews": 5, "stars": 1, "collections": 1, "cards": 2}
        assert await restore(new, content) == added | {"settings": '{"language":"tr"}'}
        assert tables_of(new.phone) == tables_of(old.phone)
        shown = await all_shown(old)
        assert [review["mine"] for review in shown["reviews"]] == [0, 0, None, 0, 0]
        assert await all_shown(new) == shown == await all_shown(Phone(new.phone.entries).tab())
        file_id = (await judged(new))[1]["id"]
        assert (await new.ask(f"GET {REVIEW}/file", review_id=file_id))[0] == SLOPPY_GAME.encode()
        for tab in (old, new):
            before = dict(tab.phone.entries)
            assert (await restore(tab, content)).keys() == {"settings"}
            assert tab.phone.entries == before

    run_async(scenario())


@releases_with("device.tavla")
def test_what_a_release_stored_opens_and_its_backup_gives_the_same(release, monkeypatch):
    async def scenario():
        stored = json.loads((release / "device.json").read_bytes())
        blobs = {key: base64.b64decode(text) for key, text in stored["blobs"].items()}
        old, new = Phone(stored["texts"] | blobs).tab(), Phone().tab()
        content = (release / "device.tavla").read_bytes()
        added = {"matches": 2, "reviews": 2, "stars": 1, "cards": 2}
        assert await restore(new, content) == added | {"settings": '{"language":"tr"}'}
        assert (await restore(old, content)).keys() == {"settings"}
        assert (shown := await all_shown(old)) == await all_shown(new)
        assert [round(review["pr"]) for review in shown["reviews"]] == [201, 35]
        assert [found["note"] for found in shown["stars"]] == ["Şeş yek"]
        for key, text in stored["texts"].items():
            if key.startswith("view/"):
                view = await old.ask("GET /api/v1/tables/{table_id}", table_id=key[5:])
                assert view["turns"] == json.loads(text)["turns"]
        assert sequences(new.phone) == [10, 23]

    monkeypatch.delattr(judge, "judge_turn")
    run_async(scenario())


def test_the_rounds_that_older_cards_held_go_on_after_a_start_or_a_restore():
    async def results(tab):
        asked = (DAILY | {"deck": deck} for deck in (lesson, "openings"))
        return [(await tab.ask("POST /api/practice/round", one))["results"] for one in asked]

    async def scenario():
        old, new = Phone(entries).tab(), Phone().tab()
        await restore(new, await save(old))
        for tab in (old, new):
            assert await results(tab) == [[True], [False]]
            await fail_puzzle(tab, "openings")
            await tab.ask("POST /api/practice/again", DAILY | {"deck": lesson})
            assert await results(Phone(tab.phone.entries).tab()) == [[], [False, False]]

    lesson, noon, entries = f"lesson-{counts_lesson().id}", Day.at(time.time(), 180).noon, {}
    for key, deck in (
        (counts_lesson().exercises[0].id, lesson),
        (f"{START.id}:1:1:0:0:0", "openings"),
    ):
        card = {"from_book": 1, "decision": key, "stability": 1, "difficulty": 5, "deck": deck}
        card |= dict.fromkeys(("scheduled_at", "due", "tried_at"), noon)
        card |= {"was_right": deck == lesson, "is_open": 0}
        entries[f"study/rows/card/{key}"] = json.dumps({"cards": [[*card], [*card.values()]]})
    run_async(scenario())


def test_a_match_with_chained_dice_goes_on_from_a_backup_and_is_reviewed(server):
    entries, actions, views = played_on(server, level=1)

    async def play(tab, todo):
        news = tab.stream("FOLLOW table", subject=views[0]["id"])
        for action in todo:
            while (await news.get())["table"]["sequence"] < action["sequence"]:
                pass
            await tab.ask("POST /api/v1/tables/{table_id}/actions", action, table_id=views[0]["id"])
        return news

    async def scenario():
        old, new, last = Phone(entries).tab(), Phone().tab(), Phone().tab()
        await play(old, actions[:9])
        await restore(new, await save(old))
        news = await play(new, actions[9:])
        while (view := (await news.get())["table"])["phase"] != "over":
            pass
        assert view == views[max(views)]
        assert await restore(last, await save(new)) == {"matches": 1}
        assert [review["state"] for review in await judged(last)] == ["done"]

    run_async(scenario())


def test_the_copy_that_is_further_along_wins_and_its_open_table_shows_that():
    async def scenario():
        behind, ahead = Phone().tab(), Phone().tab()
        later = random_table(1, TWO_PEOPLE, most=30)
        await add_table(ahead, later)
        await add_table(
            behind, replace(random_table(1, TWO_PEOPLE, most=9), id=later.id, revision=50)
        )
        assert await restore(ahead, await save(behind)) == {}
        news = behind.stream("FOLLOW table", subject=later.id)
        await news.get()
        assert await restore(behind, await save(ahead)) == {"matches": 1}
        view = (await news.get())["table"]
        assert (view["sequence"], view["revision"]) == (30, 51)
        assert sequences(ahead.phone) == sequences(behind.phone) == [30]

    run_async(scenario())


def test_both_forks_are_kept_once_however_often_they_go_to_and_fro():
    async def scenario():
        one, other = Phone().tab(), Phone().tab()
        whole = random_table(1, TWO_PEOPLE, most=40)
        start = replace(random_table(1, TWO_PEOPLE, most=20), id=whole.id)
        await add_table(one, start.after(*whole.events[20:30]))
        await add_table(other, start.after(Resigned(0, 2)))
        await judged(other)
        for _ in range(2):
            await restore(one, await save(other))
            await restore(other, await save(one))
        assert sequences(one.phone) == sequences(other.phone) == [21, 30]
        await one.device.part(Tables).change(whole.id, lambda s: s.after(*whole.events[30:]))
        assert await restore(other, await save(one)) == {"matches": 1}
        assert sequences(other.phone) == [21, 40]
        for tab in (one, other):
            (review,) = await judged(tab)
            assert json.loads(tab.phone.entries[f"view/{review['table_id']}"])["sequence"] == 21

    run_async(scenario())


def test_two_studies_merge_into_the_same_one_in_either_direction():
    async def scenario():
        one, other, text = Phone().tab(), Phone().tab(), opening(1, 12, date="2024.01.01")
        other.phone.seconds_ahead = 3 * 24 * 3600
        for day, (tab, name) in enumerate([(one, "Ayşe"), (other, "Ayşe Çağlı")], start=2):
            await tab.ask("PUT /api/own-names", {"names": [name]})
            await reviewed(tab, opening(day, date=f"2024.01.0{day}"))
            await star(tab, await reviewed(tab, damaged(text, 9) if tab is one else text), 1, name)
            await star(tab, await reviewed(tab, f'; [EventDate "2024.02.02"]\n{SLOPPY_GAME}'), day)
            await fail_puzzle(tab, "openings")
        first, second = await save(one), await save(other)
        assert await restore(one, second) == {"reviews": 2, "stars": 2, "cards": 1}
        assert await restore(other, first) == {"reviews": 1, "stars": 1}
        one.phone.seconds_ahead = other.phone.seconds_ahead
        merged = [await all_shown(tab) for tab in (one, other)]
        for shown in merged:
            shown["stars"].sort(key=str)
        assert merged[0] == merged[1]
        assert [review["damage"] for review in merged[0]["reviews"]] == [None] * 4
        book = await one.ask("POST /api/practice/round", DAILY | {"deck": "openings"})
        assert book["results"] == [False]

    run_async(scenario())


def test_two_notes_on_one_position_are_both_kept():
    async def scenario():
        one, other = Phone().tab(), Phone().tab()
        for tab, note in ((one, "hit"), (other, "run")):
            await star(tab, await reviewed(tab, SLOPPY_GAME), 0, note)
        for _ in range(2):
            await restore(one, await save(other))
        return [found["note"] for found in await one.ask("GET /api/stars", limit=9)]

    assert run_async(scenario()) == ["hit\nrun"]


def test_a_deleted_match_comes_back_with_its_review_and_nothing_of_a_club_travels():
    async def scenario():
        tab, other = Phone({"club": ""}).tab(), Phone().tab()
        table_id = await add_table(tab, random_table(1))
        shown, content = await all_shown(tab), await save(tab)
        await restore(other, content)
        assert not [key for key in other.phone.entries if key.startswith(("club", "unsent"))]
        await tab.ask("DELETE /api/v1/tables/{table_id}", table_id=table_id)
        assert await restore(tab, content) == {"matches": 1, "reviews": 1}
        assert (await all_shown(tab), "club" in tab.phone.entries) == (shown, True)

    run_async(scenario())


def test_damage_on_the_device_stops_neither_saving_the_rest_nor_restoring_over_it():
    async def scenario():
        tab, new = await used_phone(), Phone().tab()
        sound, entries, listed = await save(tab), tab.phone.entries, await judged(tab)
        entries[f"table/{listed[-1]['table_id']}/000005"] = "{"
        entries[f"{documents.ROWS}review/{listed[0]['id']}"] = b"\xff"
        entries[documents.blob_key(listed[1]["id"], 0)] = b""  # it is judged again
        entries[documents.HEAD] = "?"
        tab = Phone(entries).tab()
        added = {"matches": 1, "reviews": 3, "stars": 1, "collections": 1, "cards": 2, "damaged": 2}
        assert await restore(new, await save(tab)) == added
        assert [review["state"] for review in await judged(new)] == ["done"] * 3
        assert await restore(tab, sound) == {"matches": 1, "reviews": 2}
        assert await restore(tab, sound) == {}

    run_async(scenario())


def test_a_file_that_is_no_whole_backup_is_refused_and_changes_nothing():
    async def scenario():
        content, tab = await save(await used_phone()), Phone().tab()
        middle = len(content) // 2
        refused = {
            "backup_foreign": [b"", SLOPPY_GAME.encode(), zipped({"a": "b"}), gzip.compress(b"{}")],
            "backup_damaged": [
                *(content[:end] for end in (500, middle, -1)),
                content[:middle] + b"?" + content[middle + 1 :],
                content + b"more",
                gzip.compress(HEADER + b"[1]\n"),
            ],
            "backup_newer": [gzip.compress(HEADER.replace(b"1", b"2") + b"anything")],
            "backup_too_large": [bytes(200 * 2**20 + 1)],
            "backup_too_full": [
                gzip.compress(HEADER + b" " * 10**7),
                gzip.compress(
                    HEADER + (b'{"key":"","texts":{},"blobs":{}}%b\n' % (b" " * 10**6)) * 20
                ),
            ],
        }
        for code, files in refused.items():
            assert [await refusal(restore(tab, one)) for one in files] == [code] * len(files)
        tab.phone.is_full = True
        assert await refusal(restore(tab, content)) == "device_full"
        assert (tab.phone.entries, await judged(tab)) == ({}, [])
        assert (await upload(tab, content))[0]["refusal"]["code"] == "device_backup_file"

    run_async(scenario())


def test_nothing_that_can_be_derived_is_taken_from_the_file():
    def forge(item):
        item["texts"] |= {"club": "", "format": "9", f"view/{item['key'][6:]}": "{}"}
        if item["key"].startswith(f"{documents.ROWS}review/"):
            document = json.loads(item["texts"][item["key"]])
            columns, row = document["reviews"]
            for name in ("totals", "names", "loss", "problems"):
                row[columns.index(name)] = "'); DROP TABLE reviews; --"
            item["texts"][item["key"]] = json.dumps(document | {"mistakes": [["?"], [1]]})

    async def scenario():
        old, new = await used_phone(), Phone().tab()
        await restore(new, changed(await save(old), forge))
        assert await all_shown(new) == await all_shown(old)
        assert tables_of(new.phone) == tables_of(old.phone)
        assert ("club" in new.phone.entries, new.phone.entries["format"]) == (False, "1")

    run_async(scenario())


def test_no_wrong_value_in_a_file_breaks_the_device():
    def spoiled(value):
        if isinstance(value, dict | list) and value and chance.random() < 0.95:
            key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
            value[key] = spoiled(value[key])
            return value
        return chance.choice([None, -1, 7, 10**30, 1e308, float("nan"), "", "x", [], {}, True])

    def spoil(item):
        key = chance.choice([one for one in item["texts"] if one.endswith("head")] or [item["key"]])
        if chance.random() < 0.5 and (
            games := [one for one in item["blobs"] if one.endswith("/0")]
        ):
            game = json.loads(zlib.decompress(base64.urlsafe_b64decode(item["blobs"][games[0]])))
            game["turns"] = spoiled(game["turns"])
            packed = zlib.compress(json.dumps(game).encode())
            item["blobs"][games[0]] = base64.urlsafe_b64encode(packed).decode()
        elif chance.random() < 0.7:
            item["texts"][key] = json.dumps(spoiled(json.loads(item["texts"][key])))

    async def scenario():
        content, left_out = await save(await used_phone()), 0
        for _ in range(10):
            tab = Phone().tab()
            left_out += (await restore(tab, changed(content, spoil))).get("damaged", 0)
            assert not any(review["error"] for review in (await all_shown(tab))["reviews"])
            await tab.ask("GET /api/results")
            await fail_puzzle(tab, "openings")
        assert left_out

    chance = random.Random(1)
    run_async(scenario())


def test_a_move_in_another_tab_during_a_restore_is_not_lost():
    async def scenario():
        phone, other = Phone(), Phone().tab()
        whole = random_table(1, TWO_PEOPLE, most=30)
        await add_table(other, whole)
        await add_table(
            tab := phone.tab(), replace(random_table(1, TWO_PEOPLE, most=20), id=whole.id)
        )
        content, write = await save(other), tab.write

        async def overtaken(changes, expected):
            tab.write = write
            await (
                phone.tab().device.part(Tables).change(whole.id, lambda s: s.after(Resigned(0, 2)))
            )
            await write(changes, expected)

        tab.write = overtaken
        await restore(tab, content)
        assert sequences(phone) == [21, 30]

    run_async(scenario())


def test_the_backup_of_a_device_that_is_full_of_reviews_is_not_too_large_to_restore():
    async def scenario():
        await reviewed(tab := Phone().tab(), mat(1, length=3))
        (document,) = (await tab.read(f"{documents.ROWS}review/")).values()
        (review,) = documents.rows_in(document, "reviews")
        copies = DeviceQuota().max_review_megabytes * 2**20 / review["size"]
        assert copies * len(await save(tab)) < backup_file.MOST_BYTES

    run_async(scenario())
