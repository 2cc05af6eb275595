"""Nobody's rating is at another's mercy."""

import pytest

from support.accounts import ME, Owner
from support.players import new_player, resign, table_for, throw_for_the_start
from support.server import TABLES, code, eventually
from support.tournaments import (
    act,
    answer,
    between,
    create,
    delete,
    do,
    enter,
    finish,
    notices,
    playable,
    rating,
    read,
    scores_of,
    sit_at,
    start,
    started,
)

TURNS = "/api/turns"


def duel(server, **terms):
    """An organiser who plays, and his opponent. He is the first side of the first match."""
    he, she = new_player(server), new_player(server)
    view = started(he, [], [he, she], **{"seeded": True, "length": 1, **terms})
    return he, she, view, view["pairings"][0]


def won_by(player, pairing, points=1):
    return [points * (name == player.name) for name in pairing["names"]]


def at_a_table(view, pairing, *players):
    view = do(players[0], view, "table", pairing=pairing["id"])
    pairing = next(one for one in view["pairings"] if one["id"] == pairing["id"])
    sit_at(pairing, *players)
    throw_for_the_start(pairing["table"], *players)
    return pairing["table"]


def test_new_terms_are_unrated_for_her_until_she_agrees_and_she_can_dispute_and_leave(server):
    he, she = new_player(server), new_player(server)
    terms = {"name": "Lig", "format": "league", "double": True}
    view = create(he, [], **terms, length=1, rated=False).json()
    for player in (he, she):
        do(player, view, "join", terms_version=view["terms_version"])
    assert notices(she) == []
    do(he, view, "terms", terms=terms | {"length": 25})
    first, second = playable(running := start(he, view).json())
    asked = [row["name"] for row in running["standings"] if row["must_agree"]]
    assert (asked, [one["awaits"] for one in notices(she)]) == ([she.name], ["consent"])
    enter(he, view, first, won_by(he, first, 25))
    assert (rating(he), rating(she)) == (1500, 1500)
    stale = act(she, view, "agree", terms_version=view["terms_version"])
    assert code(stale) == (409, "terms_changed")
    do(she, view, "agree", terms_version=running["terms_version"])
    enter(he, view, second, won_by(he, second, 25))
    assert round(rating(she)) == 1500 - 84
    (notice,) = notices(she)
    for _ in range(2):
        answer(she, "dispute", *notice["scores"]).raise_for_status()
    assert (rating(he), rating(she), notices(she)) == (1500, 1500, [])
    do(he, view, "clear", pairing=first["id"])
    shown = enter(he, view, first, won_by(he, first, 25)).json()["pairings"][0]
    assert (rating(she), max(shown["score"])) == (1500, 25)
    assert sorted(shown["rated_score"]["answers"]) == ["accept", "dispute"]
    do(she, view, "unlink", entrant=2)
    enter(he, view, first, won_by(she, first, 25)).raise_for_status()
    assert rating(she) == 1500


def test_only_a_longer_round_or_other_terms_ask_again(server):
    he, she = new_player(server), new_player(server)
    view = create(he, ["Ali"], length=5).json()
    do(she, view, "join", terms_version=view["terms_version"] - 1)  # she saw earlier terms
    do(she, view, "agree", terms_version=notices(she)[0]["version"])
    do(he, view, "terms", terms={"name": "Başka", "format": "knockout", "length": 5})
    start(he, view)
    for length, asks in ((5, 0), (3, 0), (7, 1)):
        do(he, view, "round", draw="main", round=1, length=length, deadline=2e9)
        assert len(notices(she)) == asks


def test_he_cannot_erase_a_loss_that_he_has_entered_but_she_can_give_it_up(server):
    he, she, view, pairing = duel(server)
    do(he, view, "add_organiser", name=(friend := new_player(server)).name)
    enter(he, view, pairing, [0, 1])
    assert code(answer(he, "dispute", *scores_of(he))) == (403, "score_accepted")
    for organiser in (he, friend):
        for kind, body in (
            ("walkover", {"winner": 0}),
            ("clear", {}),
            ("score", {"score": [1, 0]}),
        ):
            do(organiser, view, kind, pairing=pairing["id"], **body)
            assert (rating(he), rating(she)) == (1490, 1510)
    (notice,) = notices(she)
    assert notice["scores"][0]["overruled"]
    enter(she, view, pairing, [1, 0]).raise_for_status()
    assert (rating(he), rating(she), notices(she)) == (1510, 1490, [])
    assert code(enter(she, view, pairing, [0, 1], disputes=True)) == (403, "score_accepted")


def test_unlinking_and_deleting_keep_an_accepted_loss_which_its_winner_can_still_dispute(server):
    he, she, view, pairing = duel(server)
    enter(he, view, pairing, [0, 1])
    for entrant in (1, 2):
        do(he, view, "unlink", entrant=entrant)
    asked = he.request("GET", f"/api/tournaments/{view['id']}/deletion").json()
    assert (asked["results"], asked["kept"], asked["removed"]) == (1, 1, 0)
    assert code(delete(she, view)) == (403, "not_organiser")
    delete(he, view).raise_for_status()
    assert code(act(he, view, "resume")) == (404, "unknown_tournament")
    he.request("DELETE", ME).raise_for_status()
    assert (rating(she), scores_of(she)[0]["tournament_name"]) == (1510, None)
    assert she.request("GET", "/api/pairings/scores?limit=9&tournament=0").json() == []
    answer(she, "dispute", *scores_of(she)).raise_for_status()
    assert rating(she) == 1500


def test_a_score_that_her_entrys_former_player_has_sent_is_not_hers(server):
    he, she, view, pairing = duel(server)
    enter(she, view, pairing, [1, 0])
    do(he, view, "unlink", entrant=2)
    do(other := new_player(server), view, "join", entrant=2)
    do(he, view, "approve", player_id=other.id)
    enter(he, view, pairing, [1, 0])
    assert rating(other) == 1490
    enter(other, view, pairing, [0, 1], disputes=True).raise_for_status()
    assert rating(other) == 1500


def test_an_online_result_stands(server):
    he, she, view, pairing = duel(server)
    resign(he, at_a_table(view, pairing, he, she))
    eventually(lambda: read(he, view)["pairings"][0]["stands"])
    for kind, body in (("walkover", {"winner": 0}), ("clear", {}), ("score", {"score": [1, 0]})):
        assert code(act(he, view, kind, pairing=pairing["id"], **body)) == (403, "result_stands")
    delete(he, view).raise_for_status()
    assert (rating(he), rating(she)) == (1490, 1510)


@pytest.mark.parametrize("way", ["walkover", "finish", "withdraw", "delete"])
def test_a_dropped_table_tells_its_players_and_saves_nobody_a_loss(server, way):
    he, she, view, pairing = duel(server, format="league")
    table = at_a_table(view, pairing, he, she)
    assert not she.view(table)["dropped"]
    {
        "walkover": lambda: act(he, view, "walkover", pairing=pairing["id"], winner=0),
        "finish": lambda: finish(he, view),
        "withdraw": lambda: act(he, view, "withdraw", entrant=1),
        "delete": lambda: delete(he, view),
    }[way]().raise_for_status()
    eventually(lambda: she.view(table)["dropped"])
    if way == "finish":
        do(he, view, "resume")
        eventually(lambda: not she.view(table)["dropped"])
    resign(he, table)
    assert (rating(he), rating(she)) == (1490, 1510)


def test_a_table_that_is_dropped_before_its_first_throw_calls_nobody(server):
    he, she, view, pairing = duel(server)
    sit_at(opened := do(he, view, "table", pairing=pairing["id"])["pairings"][0], he, she)

    def showing_it():
        texts = (she.request("GET", path).raise_for_status().text for path in (TURNS, TABLES))
        return [opened["table"] in text for text in texts]

    assert showing_it() == [True, True]
    do(he, view, "clear", pairing=pairing["id"])
    assert showing_it() == [False, False]


@pytest.mark.parametrize(
    "location",
    [
        "sqlite",
        pytest.param("postgresql", marks=[pytest.mark.thorough, pytest.mark.before_release]),
    ],
    indirect=True,
)
def test_voiding_takes_everything_out_and_undoing_it_gives_the_same_ratings(either_server):
    players = he, she, third = [new_player(either_server) for _ in range(3)]
    view, owner = started(he, [], players, format="league", length=1), Owner(either_server)
    enter(he, view, pairing := between(view, he.name, she.name), won_by(she, pairing))
    resign(third, at_a_table(view, between(view, she.name, third.name), she, third))
    running = at_a_table(view, between(view, he.name, third.name), he, third)
    resign(she, table_for(she, he))
    before = [rating(player) for player in players]
    assert code(either_server.plain.post("/api/owner/tournament", json={"id": view["id"]})) == (
        403,
        "not_owner",
    )
    owner.do("tournament", id=view["id"], void=True)
    assert [rating(player) for player in players] == [1510, 1490, 1500]
    assert code(enter(he, view, pairing, [0, 2])) == (409, "tournament_void")
    eventually(lambda: he.view(running)["dropped"] and not he.view(running)["rated"])
    owner.do("tournament", id=view["id"], void=False)
    assert [rating(player) for player in players] == before
    owner.do("tournament", id=view["id"], void=True)
    resign(he, running)
    delete(he, view).raise_for_status()
    assert rating(third) == 1500
    assert [row["deleted"] for row in owner.do("tournaments", search=he.name)] == [True]
    owner.do("tournament", id=view["id"], void=False)
    assert third.request("GET", ME).json()["experience"] == 2
