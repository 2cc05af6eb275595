"""The study of a `Phone`."""

from dataclasses import replace

import pytest

from tavla.device.core import IDENTITY
from tavla.device.tables.service import Tables
from tavla.rules.errors import TavlaError
from tavla.table.state import TableState

from support.matches import played_match
from support.server import against, setup_of

REVIEW = "/api/reviews/{review_id}"
COLLECTION = "/api/collections/{collection_id}"
DAILY = {"deck": "daily", "utc_offset": 180}


def random_table(seed, seats=None, holder=IDENTITY, *, most=10**6, length=1, **setup):
    """A table with typed-in dice, after at most so many events of random play."""
    setup = setup_of(seats or against(3), length=length, typed_dice=True, **setup)
    events = played_match(seed, length=length, most=most).events
    state = TableState.new(setup, holder).after(*events)
    return replace(state, played_at=1.7e9 + seed, revision=len(events))


async def add_table(tab, state):
    await tab.device.part(Tables).create(state)
    return state.id


async def upload(tab, content, name="a.mat", **query):
    """What became of each file."""
    content, outcomes = content.encode() if isinstance(content, str) else content, []
    await tab.ask("POST /api/reviews", content, outcomes.append, name=name, **query)
    return outcomes


async def judged(tab):
    """The list of reviews, once none of them is waiting."""
    news = tab.stream("FOLLOW study")
    while await news.get():
        if not (found := await tab.ask("GET /api/reviews", limit=1000))["waiting"]:
            break
    news.task.cancel()
    return found["reviews"]


async def reviewed(tab, content, **query):
    """The ID of a file's review, once that is done."""
    (outcome,) = await upload(tab, content, **query)
    await judged(tab)
    return outcome["id"]


async def star(tab, review_id, turn=0, note=""):
    await tab.ask("PUT /api/stars", {"review_id": review_id, "game": 0, "turn": turn, "note": note})


async def fail_puzzle(tab, deck="daily"):
    asked = DAILY | {"deck": deck}
    puzzle = (await tab.ask("POST /api/practice/next", asked))["puzzle"]
    await tab.ask("POST /api/practice/answer", asked | {"puzzle": puzzle["id"]})


async def collect(tab, name=None, limit=1000, **query):
    """The ID of the collection of a search's result."""
    body = {"name": name, "query": query, "limit": limit}
    return (await tab.ask("POST /api/collections", body))["id"]


async def save(tab, **params):
    return (await tab.ask("GET /device/backup", send=lambda _: None, **params)).content


async def restore(tab, content):
    """The counts that are not zero."""
    reply = await tab.ask("POST /device/backup", content, lambda _: None)
    return {name: value for name, value in reply.items() if value}


async def worst_mistakes(tab):
    """The search for them, once every review can be searched."""
    news, body = tab.stream("FOLLOW study"), {"query": {"least_loss": 0.03}, "limit": 50}
    while await news.get():
        if not (found := await tab.ask("POST /api/search", body))["unindexed"]:
            break
    news.task.cancel()
    return found


async def all_shown(tab):
    """All that the study's screens show, with each review's place in the list for its ID."""
    ids = [review["id"] for review in await judged(tab)]
    shown = {
        "progress": await tab.ask("GET /api/progress"),
        "names": await tab.ask("GET /api/own-names"),
        "stars": await tab.ask("GET /api/stars", limit=1000),
        "mistakes": await worst_mistakes(tab),
        "round": await tab.ask("POST /api/practice/round", DAILY),
        "collections": [
            await tab.ask(f"GET {COLLECTION}", collection_id=one["id"], limit=1000)
            for one in await tab.ask("GET /api/collections")
        ],
        "reviews": [await tab.ask(f"GET {REVIEW}", review_id=one) for one in ids],
        "games": [await tab.ask(f"GET {REVIEW}/games", review_id=one, first=0) for one in ids],
    }
    return renamed(shown, {one: f"review {number}" for number, one in enumerate(ids)})


def renamed(value, names):
    """JSON in which some texts are replaced."""
    if isinstance(value, dict):
        return {key: renamed(one, names) for key, one in value.items()}
    if isinstance(value, list):
        return [renamed(one, names) for one in value]
    if isinstance(value, float):  # a sum's last digits depend on the order of random IDs
        return round(value, 9)
    return names.get(value, value) if isinstance(value, str) else value


async def refusal(request):
    with pytest.raises(TavlaError) as caught:
        await request
    return caught.value.code
