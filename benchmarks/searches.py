"""What the benchmarks of a search share: a query of each sort, and the table of their times."""

import statistics
from collections.abc import Callable, Mapping
from typing import Any

SIZES = (200, 2000)
REPEATS = 5

_ANCHOR = {"side": "own", "place": [20, 20], "count": "points", "least": 1}
_ON_BAR = {"side": "own", "place": "bar", "least": 1}
_WIDE = [
    {"side": side, "place": [first, 24], "count": "blots", "most": 9}
    for side in ("own", "other")
    for first in range(1, 7)
]
_HOLDING_GAME = "XGID=--BBbBBB----cB-b-bbbb-C---"

Seconds = dict[str, list[float]]


def searches(opponent: str) -> dict[str, dict[str, Any]]:
    """The body of each request. All matches are against `opponent`, which is the slowest case."""
    queries: dict[str, dict[str, Any]] = {
        "everything, by loss": {},
        "everything, by date": {"order": "date"},
        "a phase, marked plays": {"phases": ["middle_game"], "least_loss": 0.03},
        "rolls and a score": {"rolls": [[6, 5], [3, 3]], "standing": "behind"},
        "an opponent and a date": {"opponent": opponent, "since": {"day": "2000-01-01"}},
        "a pattern": {"pattern": [_ANCHOR, _ON_BAR]},
        "the widest pattern": {"pattern": _WIDE},
        "likeness": {"like": _HOLDING_GAME},
        "likeness, an opponent and the widest pattern": {
            "like": _HOLDING_GAME,
            "opponent": opponent,
            "pattern": _WIDE,
        },
    }
    bodies = {name: {"query": query} for name, query in queries.items()}
    return bodies | {"everything, from number 10,000 on": {"query": {}, "offset": 10_000}}


def timed(search: Callable[[dict[str, Any]], tuple[Any, float]], opponent: str) -> Seconds:
    """The times of each search, the first one first. `search` gives a reply and its seconds."""
    seconds = Seconds()
    for _ in range(1 + REPEATS):
        for name, body in searches(opponent).items():
            reply, taken = search(body)
            assert reply["items"], name
            assert not reply["unindexed"]
            seconds.setdefault(name, []).append(taken)
    print(f"{search({'query': {}})[0]['total']} decisions")
    return seconds


def print_table(seconds: Mapping[int, Seconds], game: float) -> None:
    """Print a Markdown row for each search, and the worst figures. `game` is a review's seconds."""
    few, many = SIZES
    print(
        f"| Search, ms: first, and median | {few} matches | {many} | Ratio | Of a game's review |"
    )
    print("|---|---|---|---|---|")
    ratios, shares = [], []
    for name in seconds[few]:
        small, large = (
            (own[name][0], statistics.median(own[name][1:])) for own in seconds.values()
        )
        ratios += (ratio := [big / little for big, little in zip(large, small, strict=True)])
        shares += (share := [taken / game for taken in large])
        cells = [", ".join(f"{1000 * one:.0f}" for one in pair) for pair in (small, large)]
        cells += [", ".join(f"{one:.2f}" for one in pair) for pair in (ratio, share)]
        print(f"| {name} | {' | '.join(cells)} |")
    print(f"The review of one game takes {1000 * game:.0f} ms.")
    print(f"At worst: {max(ratios):.1f} times as long, and {max(shares):.2f} of that review.")
