"""Searches, and a plain one over the pages of reviews to compare them with."""

import datetime
import random

from tavla.club.names import name_key

from support.phone_study import REVIEW

SEARCH = "POST /api/search"


async def found(host, **query):
    """A query's whole result, read a page at a time."""
    view = await host.ask(SEARCH, {"query": query, "limit": 50})
    for offset in range(50, view["total"], 50):
        page = await host.ask(SEARCH, {"query": query, "offset": offset, "limit": 50})
        view["items"] += page["items"]
    return view


async def own_decisions(host):
    """Her decisions as the pages of her reviews have them, the latest first."""
    decisions = []
    for review in (await host.ask("GET /api/reviews", limit=1000))["reviews"]:
        games = await host.ask(f"GET {REVIEW}/games", review_id=review["id"], first=0)
        own = [
            play | {"review": review, "game": game, "place": (review["id"], number, turn)}
            for number, game in enumerate(games if review["counted"] else [])
            for turn, play in enumerate(game["plays"])
            if game["tallies"][play["seat"]] == review["mine"]
            and not (play["forced"] or play["helped"])
        ]
        decisions += reversed(own)
    return decisions


async def check_all_are_found(host):
    """The search without a filter has just her decisions. This gives their number."""
    view, expected = await found(host, order="date"), await own_decisions(host)
    assert view["unindexed"] == 0
    assert sorted(map(shown, view["items"])) == sorted(map(shown, expected))
    return view["total"]


def shown(one):
    """What an item of a result and a turn of a review both say."""
    place = one["place"] if isinstance(one["place"], tuple) else tuple(one["place"].values())
    decision = one.get("decision", one)
    situation = (decision[name] for name in ("sides", "roll", "away"))
    return (
        place,
        *(one[name] for name in ("play", "best", "loss", "mark", "kind", "phase")),
        *situation,
    )


def meets(play, query):
    """Whether a decision is as a query without `like` or `recent` asks."""
    game, review, seat = play["game"], play["review"], play["seat"]
    opponent = review["players"][game["tallies"][1 - seat]]
    name = f"Computer, level {opponent['level']}" if opponent["level"] else opponent["name"]
    score = [0, 0] if game["length"] == 1 else game["length"] and game["score"]
    own, other = (game["length"] - score[one] if score else None for one in (seat, 1 - seat))
    standing = score and ("level" if own == other else "ahead" if own < other else "behind")
    tests = {
        "phases": lambda asked: play["phase"] in asked,
        "kinds": lambda asked: play["kind"] in asked,
        "least_loss": lambda asked: play["loss"] >= asked,
        "most_loss": lambda asked: play["loss"] <= asked,
        "rolls": lambda asked: sorted(play["roll"]) in map(sorted, asked),
        "doubles": lambda asked: (len(set(play["roll"])) == 1) == asked,
        "own_needs": lambda asked: own == asked,
        "other_needs": lambda asked: other == asked,
        "standing": lambda asked: standing == asked,
        "opponent": lambda asked: name_key(name) == name_key(asked),
        "since": lambda asked: _day(review, asked["utc_offset"]) >= asked["day"],
        "until": lambda asked: _day(review, asked["utc_offset"]) <= asked["day"],
        "pattern": lambda asked: all(_holds(play["sides"], **one) for one in asked),
        "order": lambda _: True,
    }
    return all(tests[name](asked) for name, asked in query.items())


def random_query(chance: random.Random, decisions, names):
    """A query with up to three fields, whose values are mostly taken from real decisions."""

    def some(name):
        return [one[name] for one in chance.sample(decisions, 2) if one[name]] or ["other"]

    def day():
        offset = chance.choice([-600, 0, 180, 780])
        return {"day": _day(chance.choice(decisions)["review"], offset), "utc_offset": offset}

    def condition():
        place = chance.choice(["bar", "off", *([chance.randint(1, 24), 0] for _ in range(5))])
        counts = ["checkers"] if isinstance(place, str) else ["checkers", "points", "blots"]
        if not isinstance(place, str):
            place[1] = max(place[0] - chance.choice([0, 0, 5, 11]), 1)
        bound = chance.choice([{"least": 1}, {"most": 0}, {"least": 2, "most": 3}])
        side = chance.choice(["own", "other"])
        return {"side": side, "place": place, "count": chance.choice(counts), **bound}

    fields = [
        lambda: {"phases": some("phase")},
        lambda: {"kinds": some("kind")},
        lambda: {chance.choice(["least_loss", "most_loss"]): chance.choice(decisions)["loss"]},
        lambda: {"rolls": [chance.sample(roll, 2) for roll in some("roll")]},
        lambda: {"doubles": chance.random() < 0.5},
        lambda: {"own_needs": chance.randint(1, 3)},
        lambda: {"other_needs": chance.randint(1, 3)},
        lambda: {"standing": chance.choice(["ahead", "level", "behind"])},
        lambda: {"opponent": chance.choice(names)},
        lambda: {chance.choice(["since", "until"]): day()},
        *[lambda: {"pattern": [condition() for _ in range(chance.randint(1, 2))]}] * 3,
    ]
    query = {"order": chance.choice(["loss", "date"])}
    for field in chance.sample(fields, chance.randint(1, 3)):
        query |= field()
    return query


def _day(review, offset):
    """The day that her list of reviews shows."""
    is_written = review["dated"] and not review["table_id"]
    zone = datetime.timezone(datetime.timedelta(minutes=0 if is_written else offset))
    return datetime.datetime.fromtimestamp(review["played_at"], zone).date().isoformat()


def _holds(sides, side, place, count, least=0, most=15):
    counts = sides[side == "other"]
    if isinstance(place, str):
        return least <= counts[25 if place == "bar" else 0] <= most
    points = range(min(place), max(place) + 1)
    stacks = [counts[point if side == "own" else 25 - point] for point in points]
    found = {
        "checkers": sum(stacks),
        "points": sum(n > 1 for n in stacks),
        "blots": stacks.count(1),
    }
    return least <= found[count] <= most
