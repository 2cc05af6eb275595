"""The pairings that wait for a player, and the news of them."""

import contextlib
import random

import pytest

from support.accounts import ME, rename
from support.news import page_of
from support.players import new_player
from support.tournaments import between, do, enter, playable, read, started


def awaited(player):
    return player.request("GET", "/api/pairings").raise_for_status().json()


def test_a_pairing_waits_for_both_and_a_score_for_the_other(server):
    ayse, daan = new_player(server), new_player(server)
    view = started(ayse, [], linked=[ayse, daan])
    assert [(one["opponent"], one["board"], one["awaits"]) for one in awaited(daan)] == [
        (ayse.name, 1, "match")
    ]
    pairing = between(view, ayse.name, daan.name)
    score = [5 if name == daan.name else 2 for name in pairing["names"]]
    enter(daan, view, pairing, score).raise_for_status()
    assert awaited(daan) == []
    assert [(one["awaits"], one["report"]) for one in awaited(ayse)] == [("score", [2, 5])]
    enter(ayse, view, pairing, score).raise_for_status()
    assert awaited(ayse) == awaited(server.stranger()) == []


@pytest.mark.parametrize(("kind", "online"), [("league", True), ("swiss", False)])
def test_a_page_hears_of_each_change_of_its_pairings(server, kind, online):
    chance, organiser = random.Random(1), new_player(server)
    players = [new_player(server) for _ in range(5)]
    with contextlib.ExitStack() as stack:
        pages = [stack.enter_context(page_of(player)) for player in players]
        for page in pages:
            page.follow(1, "pairings")
        shown, spared = [[] for _ in players], []

        def check():
            for number, (player, page) in enumerate(zip(players, pages, strict=True)):
                if page.waiting(1):
                    shown[number] = awaited(player)
                else:
                    spared.append(number)
                    assert shown[number] == awaited(player)

        view = started(organiser, ["Can"], linked=players, format=kind, online=online)
        check()
        for _ in range(5):
            enter(organiser, view, chance.choice(playable(read(organiser, view))), [5, 1])
            check()
        assert spared
        rename(players[0], players[0].name + "x").raise_for_status()
        check()
        do(organiser, view, "withdraw", entrant=3)
        check()
        assert any(shown)
        players[4].request("DELETE", ME).raise_for_status()
        del players[4], pages[4], shown[4]
        check()
        organiser.request("DELETE", f"/api/tournaments/{view['id']}").raise_for_status()
        check()
        assert not any(shown)
