"""The ladder, from the same matches on both hosts."""

import pytest

from support.ladder import finish_on_device, finish_on_server
from support.loop import run_async
from support.phone import Phone
from support.positions import START

MATCHES = {
    "W": {},
    "L": {"won": False},
    "h": {"hinted": True},
    "b": {"taken_back": True},
    "s": {"seat": 1},
    "t": {"typed_dice": True},
    "T": {"typed_dice": True, "won": False},
    "p": {"start": START.id},
    "a": {"length": 3, "start_score": [2, 0]},
    "0": {"start_score": [0, 0]},
}


def ladder_after(server, matches):
    """The rungs after these levels and letters of `MATCHES`. The hosts must agree on them."""

    async def on_device():
        tab = Phone().tab()
        for level, letter in matches:
            await finish_on_device(tab, level, **MATCHES[letter])
        return await tab.ask("GET /api/ladder")

    visitor = server.stranger()
    for level, letter in matches:
        finish_on_server(visitor, level, **MATCHES[letter])
    ladder = visitor.request("GET", "/api/ladder").json()
    assert run_async(on_device()) == ladder
    return ladder["rungs"]


@pytest.mark.parametrize(
    ("letters", "record", "recent", "ready"),
    [
        ("WW", (2, 0), "WW", False),
        ("Ws0", (3, 0), "WWW", True),
        ("LLLWLWW", (3, 4), "WLWW", True),
        ("WWWWLL", (4, 2), "WWLL", False),
        ("hhh", (3, 0), "WWW", True),
        ("WWbbW", (5, 0), "WLLW", False),
        ("WWtpa", (5, 0), "WW", False),
        ("WWWTT", (3, 2), "WWW", True),
    ],
)
def test_three_fair_wins_of_the_last_four_make_her_ready(server, letters, record, recent, ready):
    rung = ladder_after(server, [(1, letter) for letter in letters])[0]
    assert (rung["won"], rung["lost"]) == record
    assert (rung["recent"], rung["ready"]) == ([letter == "W" for letter in recent], ready)


def test_levels_are_counted_apart_and_the_last_has_no_next(either_server):
    matches = [(1, "a"), (1, "b"), *[(5, "W"), (2, "W"), (3, "L")] * 3]
    rungs = ladder_after(either_server, matches)
    assert [(rung["level"], rung["won"], rung["lost"], rung["ready"]) for rung in rungs] == [
        (1, 2, 0, False),
        (2, 3, 0, True),
        (3, 0, 3, False),
        (4, 0, 0, False),
        (5, 3, 0, False),
    ]
