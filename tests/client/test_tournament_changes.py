"""A page that follows a tournament by its changes has what a fresh server would give it."""

import random

import pytest

from support.accounts import rename
from support.news import page_of
from support.players import new_player
from support.server import code
from support.tournaments import act, enter, playable, read, started

NAMES = [f"P{number}" for number in range(6)]


def changes(client, view):
    return client.request("GET", f"/api/tournaments/{view['id']}?after={view['revision']}")


def disturb(organiser, player, view, chance):
    pairing = chance.choice([one for one in view["pairings"] if all(one["entrants"])])
    entrant, name = chance.choice(view["standings"])["entrant"], f"N{chance.random()}"
    if chance.random() < 0.1:
        return rename(player, name)
    kind, body = chance.choice(
        [("score", {"pairing": pairing["id"], "score": chance.sample([5, 0], 2)})] * 6
        + [("clear", {"pairing": pairing["id"]}), ("enter", {"names": [name]})]
        + [(kind, {"entrant": entrant}) for kind in ("withdraw", "reinstate")]
        + [("rename", {"entrant": entrant, "name": name}), ("finish", {}), ("resume", {})]
    )
    return act(organiser, view, kind, **body)


@pytest.mark.parametrize("kind", ["league", "swiss", "knockout"])
def test_changes_lead_to_the_whole_tournament(own_server, script, kind):
    organiser, player, chance = new_player(own_server), new_player(own_server), random.Random(1)
    view = started(organiser, NAMES, [player], format=kind, online=kind == "league")
    merges = 0
    for _ in range(15):
        for _ in range(chance.randint(1, 3)):
            disturb(organiser, player, view, chance)
        if (answer := changes(player, view)).status_code != 204:
            latest = answer.json()
            if "since" in latest:
                merges += 1
                latest = script.call("features/tournament/changes.js", "withChanges", view, latest)
            view = latest
        assert view == read(player, view)
    own_server.restart()
    assert (read(player, view), merges > 5) == (view, True)


def test_a_follower_hears_of_a_score_and_reads_only_its_pairings(server):
    organiser = new_player(server)
    view = started(organiser, [f"P{number}" for number in range(32)], format="league")
    with page_of(server.stranger()) as page:
        page.follow(1, "tournament", id=view["id"])
        enter(organiser, view, pairing := playable(view)[0], [5, 0]).raise_for_status()
        assert page.next(1)["type"] == "changed"
        (changed,) = changes(server, view).json()["pairings"]
        assert (changed["id"], changed["score"]) == (pairing["id"], [5, 0])
        assert "since" not in changes(server, view | {"revision": 99}).json()  # after a restore
        organiser.request("DELETE", f"/api/tournaments/{view['id']}").raise_for_status()
        assert page.next(1)["type"] == "changed"
        assert code(changes(server, view)) == (404, "unknown_tournament")
