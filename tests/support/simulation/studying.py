"""What a student does in both simulations, at a host that is asked as a `Tab` is."""

from support.course import counts_lesson
from support.matches import NAMES
from support.phone_study import COLLECTION, DAILY, collect, upload
from support.reviews import opening
from support.search import found, shown

QUERIES = [{}, {"least_loss": 0.03}, {"doubles": False, "order": "date"}, {"most_loss": 0.1}]


async def bring_a_file(host, seed):
    await host.ask("PUT /api/own-names", {"names": [NAMES[0]]})
    await upload(host, opening(seed, 4))


async def keep_a_search(host, name, query):
    """The ID of the collection of a search's first results, if there are any."""
    if not (items := (await found(host, **query))["items"][:3]):
        return None
    kept = await collect(host, name, 3, **query)
    view = await host.ask(f"GET {COLLECTION}", collection_id=kept, limit=9)
    if (await found(host, **query))["items"][:3] == items:  # or a review has just been finished
        assert [shown(one)[1:] for one in view["positions"]] == [shown(one)[1:] for one in items]
    return kept


async def collections_of(host):
    """The IDs of the named ones."""
    return {one["id"] for one in await host.ask("GET /api/collections")}


async def practise_a_deck(host, number, unnamed=None):
    """Ask for a solution in one deck, in a new round if need be. No other round may change."""
    reviews = (await host.ask("GET /api/reviews", limit=2))["reviews"]
    kept = [*sorted(await collections_of(host))[:2], *filter(None, [unnamed])]
    decks = ["daily", "openings", *(f"review-{one['id']}-0" for one in reviews if one["pr"])]
    decks += [f"collection-{one}" for one in kept]
    deck = decks.pop(-1 if unnamed else number % len(decks))
    rounds = {one: await _round(host, one) for one in (*decks, f"lesson-{counts_lesson().id}")}

    own = DAILY | {"deck": deck}
    if not (view := await host.ask("POST /api/practice/next", own))["puzzle"]:
        await host.ask("POST /api/practice/again", own)
        view = await host.ask("POST /api/practice/next", own)
        assert bool(view["puzzle"]) == view["more"]
    if puzzle := view["puzzle"]:
        await host.ask("POST /api/practice/answer", own | {"puzzle": puzzle["id"]})
        assert await _round(host, deck) == ([*view["results"], False], view["left"] - 1)

    for other, (results, left) in rounds.items():
        after = await _round(host, other)
        assert after == (results, left) if results else not after[0], (deck, other)


async def _round(host, deck):
    view = await host.ask("POST /api/practice/round", DAILY | {"deck": deck})
    return view["results"], view["left"]
