"""A tournament as a night of a season."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from support import seasons
from support.players import new_player
from support.seasons import new_season, points
from support.server import code
from support.tournaments import (
    act,
    create,
    delete,
    do,
    enter,
    log_of,
    notices,
    playable,
    rating,
    read,
    start,
    started,
)


def entries(view, *fields):
    rows = sorted(view["standings"], key=lambda row: row["entrant"])
    return [row[fields[0]] if len(fields) == 1 else tuple(map(row.get, fields)) for row in rows]


def night(organiser, season, names, **terms):
    """The first of two wins it."""
    view = started(organiser, names, season=season["id"], seeded=True, length=1, **terms)
    return enter(organiser, view, playable(view)[0], [1, 0]).raise_for_status().json()


def test_entrants_are_matched_to_members_and_a_night_counts_while_it_is_final(server):
    organiser, other = new_player(server), new_player(server)
    season = new_season(organiser)
    assert code(create(other, [], season=season["id"])) == (403, "not_organiser")
    assert code(create(organiser, [], season="0")) == (404, "unknown_season")
    assert code(create(organiser, [], season=season["id"], listed=True)) == (400, "set_in_season")
    assert code(create(organiser, [], guests=["Can"])) == (400, "not_a_night")
    first = night(organiser, season, ["Işık", "Berk"])
    assert code(create(organiser, ["Yeni", "berk"], season=season["id"], members=[2])) == (
        400,
        "entrant_doubled",
    )
    second = night(organiser, season, ["IŞIK"], guests=["Can"], key=(key := "k" * 16))
    assert create(organiser, ["IŞIK"], season=season["id"], key=key).json() == second
    assert entries(second, "name", "member", "guest") == [("Işık", 1, False), ("Can", 3, True)]
    assert points(server, season) == {"Işık": 22, "Berk": 7}
    do(organiser, first, "clear", pairing=first["pairings"][0]["id"])
    assert points(server, season) == {"Işık": 11, "Berk": 0}
    enter(organiser, first, first["pairings"][0], [0, 1])
    delete(organiser, second).raise_for_status()
    assert points(server, season) == {"Berk": 11, "Işık": 7}


def test_a_member_is_renamed_and_linked_once_for_all_her_nights(server):
    organiser, she = new_player(server), new_player(server)
    season = new_season(organiser)
    first = night(organiser, season, ["Ayse", "Berk"])
    second = create(organiser, ["Berk", "Ayse", "Can"], season=season["id"]).json()
    do(organiser, second, "rename", entrant=2, name="Ayşe")
    assert code(act(organiser, first, "rename", entrant=2, name="ayşe")) == (400, "entrant_doubled")
    do(organiser, first, "rename", entrant=2, name="can")  # it was Can who came
    do(she, second, "join", entrant=2)
    assert [one["entrant"] for one in read(server, first)["requests"]] == [1]
    do(organiser, first, "approve", player_id=she.id)
    assert entries(read(server, first), "name", "player") == [("Ayşe", she.id), ("Can", None)]
    assert entries(read(server, second), "player") == [None, she.id, None]
    assert points(server, season) == {"Ayşe": 11, "Can": 7, "Berk": 0}
    do(she, first, "unlink", entrant=1)
    assert entries(read(server, second), "player") == [None] * 3


def test_who_joins_becomes_a_member_but_needs_approval_to_get_a_members_past(server):
    organiser, new, known = (new_player(server) for _ in range(3))
    season = new_season(organiser, members=[known.name])
    view = create(organiser, [], season=season["id"]).json()
    do(new, view, "join")
    assert entries(do(known, view, "join"), "player") == [new.id]
    view = do(organiser, view, "approve", player_id=known.id)
    assert entries(view, "member", "player") == [(2, new.id), (1, known.id)]


def test_her_consent_holds_for_later_nights_with_the_same_terms(server):
    he, she = new_player(server), new_player(server)
    season = new_season(he)
    view = create(he, ["O", "Öteki"], season=season["id"], seeded=True, length=1).json()
    do(he, view, "join", entrant=1)
    do(she, view, "join", entrant=2)
    do(he, view, "approve", player_id=she.id)
    night(he, season, ["O", "Öteki"])
    assert rating(she) == 1490
    night(he, season, ["O", "Öteki"], hit_and_run=True)
    assert rating(she) == 1490
    longer = create(he, ["O", "Öteki"], season=season["id"], length=25).json()
    assert [one["tournament"] for one in notices(she) if not one["scores"]] == [longer["id"]]


def test_her_consent_to_swiss_holds_though_the_draw_has_settled_its_rounds(server):
    he, she = new_player(server), new_player(server)
    terms = {"season": new_season(he)["id"], "format": "swiss"}
    started(he, ["Ali"], [she], **terms)
    asked = [create(he, [she.name], **terms, rounds=rounds).json() for rounds in (None, 1)]
    assert [entries(view, "must_agree") for view in asked] == [[False], [True]]


def test_nights_follow_their_seasons_organisers_merges_and_erasures(server):
    organiser, helper, she = (new_player(server) for _ in range(3))
    season = new_season(organiser)
    first, second = (night(organiser, season, [name, "Berk"]) for name in ("Zühre", "Zuhre"))
    assert code(act(organiser, first, "add_organiser", name=helper.name)) == (400, "set_in_season")
    seasons.do(organiser, season, "add_organiser", name=helper.name)
    do(she, first, "join", entrant=1)
    do(helper, first, "approve", player_id=she.id)
    seasons.do(helper, season, "merge", member=3, into=1)
    assert entries(read(she, second), "name", "member", "player")[0] == ("Zühre", 1, she.id)
    seasons.do(she, season, "anonymise", member=1)
    said = str([(read(she, view), log_of(she, view)) for view in (first, second)])
    assert not any(word in said for word in ("Zühre", "Zuhre", she.name, she.id))


@pytest.mark.thorough
@pytest.mark.before_release
def test_nights_that_change_at_once_are_all_counted_and_a_repeat_is_one(either_server):
    organiser = new_player(either_server)
    season = new_season(organiser)

    def run(number):
        terms = {"season": season["id"], "seeded": True, "key": f"{number // 2:16}"}
        view = create(organiser, ["Ali", f"Rakip {number // 2}"], **terms).raise_for_status().json()
        start(organiser, view)
        enter(organiser, view, read(organiser, view)["pairings"][0], [5, 0]).raise_for_status()

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(run, range(6)))
    assert points(organiser, season) == {"Ali": 33, "Rakip 0": 7, "Rakip 1": 7, "Rakip 2": 7}
