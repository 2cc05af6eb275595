"""Two phones, on which a person plays, studies and restores while tabs die and disks fill."""

import asyncio
import contextlib
import json
import random

import pytest

from tavla.rules.errors import TavlaError
from tavla.study.course import course_puzzles

import bot
from support.course import answer_body, counts_lesson, right, wrong
from support.loop import run_async
from support.phone import Phone
from support.phone_study import COLLECTION, DAILY, judged, restore, save
from support.server import TWO_PEOPLE, against
from support.simulation import studying

TABLE = "/api/v1/tables/{table_id}"


class Owner:
    """One phone with two tabs. `shown` has each match's events, as far as she has seen them."""

    def __init__(self, chance):
        self.chance, self.shown, self.failed = chance, {}, set()
        self.collections = set()
        self.restart({})

    def restart(self, entries):
        """The tabs of before go on with a storage that nobody reads, as if they were killed."""
        self.phone = Phone(entries)
        self.tabs = [self.phone.tab(), self.phone.tab()]

    def tab(self):
        return self.chance.choice(self.tabs)

    def histories(self):
        found = {key.split("/")[1]: [] for key in self.phone.entries if key.startswith("summary/")}
        for key, text in sorted(self.phone.entries.items()):
            if key.startswith("table/") and not key.endswith("/head"):
                found[key.split("/")[1]].append(text)
        return found

    async def begin(self, _other):
        seats = self.chance.choice([TWO_PEOPLE, against(1)])
        view = await self.tab().ask("POST /api/v1/tables", {"seats": seats, "length": 1})
        self.shown[view["id"]] = []

    async def play(self, _other):
        """Both tabs act at once."""
        for table_id in self.chance.sample(sorted(self.shown), min(len(self.shown), 1)):
            for _ in range(8):
                await asyncio.gather(*(self._act(tab, table_id) for tab in self.tabs))

    async def delete(self, _other):
        for table_id in sorted(self.shown)[:1]:
            await self.tab().ask(f"DELETE {TABLE}", table_id=table_id)
            del self.shown[table_id]

    async def do_an_exercise(self, _other):
        tab, asked = self.tab(), DAILY | {"deck": f"lesson-{counts_lesson().id}"}
        while not (puzzle := (await tab.ask("POST /api/practice/next", asked))["puzzle"]):
            await tab.ask("POST /api/practice/again", asked)
        exercise = course_puzzles()[puzzle["id"]].exercise
        body = answer_body(exercise, self.chance.choice([right(exercise), wrong(exercise), None]))
        if not (await self.tab().ask("POST /api/practice/answer", asked | body))["is_right"]:
            self.failed.add(exercise.id)

    async def search_and_keep(self, _other):
        self.phone.is_full = False
        await studying.bring_a_file(self.tab(), self.chance.randrange(3))
        await judged(self.tab())
        name, query = self.chance.choice([None, "Kapı"]), self.chance.choice(studying.QUERIES)
        if (kept := await studying.keep_a_search(self.tab(), name, query)) and name:
            self.collections.add(kept)
        elif kept:
            await studying.practise_a_deck(self.tab(), 0, unnamed=kept)

    async def practise(self, _other):
        for number in (0, self.chance.randrange(6)):
            await studying.practise_a_deck(self.tab(), number)

    async def delete_a_collection(self, _other):
        for kept in sorted(self.collections)[:1]:
            await self.tab().ask(f"DELETE {COLLECTION}", collection_id=kept)
            self.collections.remove(kept)

    async def kill_in_mid_work(self, _other):
        work = asyncio.create_task(judged(self.tab()))
        for _ in range(self.chance.randrange(60)):
            await asyncio.sleep(0)
        self.restart(self.phone.entries)
        work.cancel()

    async def fill_or_free(self, _other):
        self.phone.is_full = not self.phone.is_full and self.chance.random() < 0.5

    async def take_over(self, other):
        theirs = other.histories()
        await restore(self.tab(), await save(other.tab()))
        own = self.histories()
        for table_id, events in theirs.items():
            copies = [found for one, found in own.items() if one[:12] == table_id[:12]]
            assert any(found[: len(events)] == events for found in copies)
        self.shown = own
        self.failed |= other.failed
        self.collections |= other.collections

    async def check(self):
        """Nothing that was shown is gone, and the page's own keys agree with the events."""
        stored, entries = self.histories(), dict(self.phone.entries)
        assert set(stored) == set(self.shown)
        assert await studying.collections_of(self.tab()) == self.collections
        for table_id, events in self.shown.items():
            assert stored[table_id][: len(events)] == events
            view = await Phone(entries).tab().ask(f"GET {TABLE}", table_id=table_id)
            assert json.loads(entries[f"view/{table_id}"]) == view
            assert json.loads(entries[f"summary/{table_id}"])["score"] == view["score"]

    async def check_exercises(self):
        """The next day's practice has each exercise that was failed, here or on the other phone."""
        (tomorrow := Phone(self.phone.entries)).seconds_ahead = 24 * 3600
        tab, seen = tomorrow.tab(), set()
        while (view := await tab.ask("POST /api/practice/next", DAILY))["more"]:
            if not (puzzle := view["puzzle"]):
                await tab.ask("POST /api/practice/again", DAILY)
            elif puzzle["id"] in seen:
                break
            else:
                await tab.ask("POST /api/practice/answer", DAILY | {"puzzle": puzzle["id"]})
                seen.add(puzzle["id"])
        asked = seen & course_puzzles().keys()
        assert asked == self.failed != set()

    async def check_reviews(self):
        """Each finished match with a play in it has one review, and no other has any."""
        self.phone.is_full = False
        views = [json.loads(text) for text in (await self.tab().read("view/")).values()]
        finished = [view["id"] for view in views if view["phase"] == "over" and view["turns"]]
        tables = filter(None, (review["table_id"] for review in await judged(self.tab())))
        assert sorted(tables) == finished
        return len(finished)

    async def _act(self, tab, table_id):
        view = await tab.ask(f"GET {TABLE}", table_id=table_id)
        if view["phase"] == "waiting":
            action = {"kind": "sit"}
        elif view["phase"] == "play" and view["turns"] and self.chance.random() < 0.25:
            action = {"kind": "resign", "player": 0, "points": 2, "sequence": view["sequence"]}
        elif action := bot.next_action(view):
            action["sequence"] = view["sequence"]
        else:
            return
        with expected_refusals("already_seated"):
            view = await tab.ask(f"POST {TABLE}/actions", action, table_id=table_id)
            self.shown[table_id] = self.histories()[table_id][: view["sequence"]]
            assert len(self.shown[table_id]) == view["sequence"]


@contextlib.contextmanager
def expected_refusals(*others):
    try:
        yield
    except TavlaError as error:
        if error.code not in ("stale", "device_full", *others):
            raise


STEPS = {
    Owner.begin: 2,
    Owner.play: 10,
    Owner.do_an_exercise: 3,
    Owner.search_and_keep: 2,
    Owner.practise: 2,
    Owner.delete_a_collection: 1,
    Owner.delete: 1,
    Owner.kill_in_mid_work: 2,
    Owner.fill_or_free: 2,
    Owner.take_over: 2,
}


@pytest.mark.usefixtures("shallow")
@pytest.mark.parametrize("seed", range(2))
def test_nothing_that_was_shown_is_lost(seed, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr("secrets.token_bytes", random.Random(seed).randbytes)

    async def scenario():
        owners = [Owner(chance), Owner(chance)]
        for step in chance.choices(list(STEPS), list(STEPS.values()), k=80):
            owner, other = chance.sample(owners, 2)
            with expected_refusals():
                await step(owner, other)
            await owner.check()
        for owner in owners:
            await owner.check_exercises()
            while not await owner.check_reviews():  # until there is one to check
                await owner.begin(None)
                await owner.play(None)

    run_async(scenario())
