"""A season's people: who may change them, and what becomes of them in its nights."""

import pytest

from support import tournaments
from support.accounts import ME, Owner, contents, rename
from support.players import new_player
from support.seasons import (
    PAGES,
    act,
    do,
    link,
    member_page,
    new_season,
    numbers,
    page,
    played_night,
    points,
    table,
)
from support.server import code


@pytest.fixture
def secretary(server):
    return new_player(server)


def shown(client, night, field="name"):
    return [row[field] for row in tournaments.read(client, night)["standings"]]


def test_only_an_organiser_changes_a_season_and_organises_its_nights(server, secretary):
    season, other = new_season(secretary, ["Ali", "Can"]), new_player(server)
    night = tournaments.create(secretary, ["Ali", "Can"], season=season["id"]).json()
    link(secretary, season, new_player(server), 1)
    do(other, season, "ask", member=2)
    for kind, body in {
        **{kind: {"member": 1} for kind in ("unlink", "anonymise", "remove", "unmerge")},
        "terms": {"listed": True},
        "add": {"names": ["Emre"]},
        "rename": {"member": 1, "name": "Emre"},
        "status": {"member": 1, "status": "guest"},
        "merge": {"member": 1, "into": 2},
        "approve": {"player_id": other.id, "member": 2},
        "add_organiser": {"name": other.name},
        "remove_organiser": {"player_id": secretary.id},
    }.items():
        assert code(act(other, season, kind, **body)) == (403, "not_organiser"), kind
    assert code(tournaments.start(other, night)) == (403, "not_organiser")
    do(secretary, season, "add_organiser", name=other.name)
    assert tournaments.start(other, night).status_code == 200
    do(other, season, "remove_organiser", player_id=secretary.id)
    assert code(tournaments.finish(secretary, night)) == (403, "not_organiser")
    assert code(act(other, season, "remove_organiser", player_id=other.id))[1] == "organisers"


def test_a_rename_a_link_and_a_merge_reach_every_night_and_a_repeat_changes_nothing(
    server, secretary
):
    season, ayse = new_season(secretary), new_player(server)
    first, second = (played_night(secretary, season, [name, "Can"]) for name in ("Ayse", "Aişe"))
    assert code(act(secretary, season, "merge", member=2, into=1)) == (409, "merge_met")
    do(ayse, season, "ask", member=3)
    stale = act(secretary, season, "approve", player_id=ayse.id, member=1)
    assert code(stale) == (409, "request_changed")
    for kind, body in {
        "rename": {"member": 1, "name": "Ayşe"},
        "approve": {"player_id": ayse.id, "member": 3},
        "merge": {"member": 3, "into": 1},
    }.items():
        assert do(secretary, season, kind, **body) == do(secretary, season, kind, **body)
    third = played_night(secretary, season, ["aişe", "Can"])
    assert points(secretary, season) == {"Ayşe": 33, "Can": 21}
    for night in (first, second, third):
        assert (shown(ayse, night)[0], shown(ayse, night, "player")[0]) == ("Ayşe", ayse.id)
    assert member_page(ayse, season, 3)["member"] == 1
    both = tournaments.create(secretary, ["Ayşe", "Aişe"], season=season["id"])
    assert code(both) == (400, "entrant_doubled")

    assert do(secretary, season, "unmerge", member=3) == do(secretary, season, "unmerge", member=3)
    assert points(secretary, season) == {"Aişe": 22, "Can": 21, "Ayşe": 11}
    assert [shown(ayse, night, "player")[0] for night in (first, second)] == [None, ayse.id]
    assert do(ayse, season, "unlink", member=3) == do(ayse, season, "unlink", member=3)
    assert shown(ayse, second, "player") == [None, None]


def test_a_guest_can_become_a_member_and_only_one_without_a_night_is_removed(secretary):
    season = new_season(secretary, ["Ali", "Emre"])
    for _ in range(2):
        played_night(secretary, season, ["Ali"], ["Gül"])
    assert code(act(secretary, season, "remove", member=1)) == (409, "member_played")
    assert do(secretary, season, "remove", member=2) == do(secretary, season, "remove", member=2)
    assert code(act(secretary, season, "rename", member=2, name="E")) == (404, "unknown_member")
    assert points(secretary, season) == {"Ali": 22}
    do(secretary, season, "add", names=["gül"])
    assert points(secretary, season) == {"Ali": 22, "Gül": 14}
    do(secretary, season, "anonymise", member=1)
    assert points(secretary, season) == {"": 22, "Gül": 14}


def test_a_member_who_is_merged_into_a_guest_stays_in_the_table(secretary):
    season = new_season(secretary, ["Gul"])
    tournaments.create(secretary, [], season=season["id"], guests=["Gül"]).raise_for_status()
    do(secretary, season, "merge", member=1, into=2)
    assert points(secretary, season) == {"Gül": 0}


@pytest.mark.parametrize("how", ["by herself", "by deleting herself"])
def test_an_anonymous_members_names_are_nowhere_and_her_results_stay(server, secretary, how):
    mark = secretary.name.split()[1]
    names, she = [f"Zümrüt {mark}", f"Zumrut {mark}"], new_player(server)
    old = new_season(secretary, names)
    nights = [played_night(secretary, old, [name, "Can"]) for name in names]
    do(secretary, old, "merge", member=2, into=1)
    new = new_season(secretary, earlier=old["id"])
    nights.append(played_night(secretary, new, [names[1], "Can"]))
    tournaments.do(she, nights[0], "join", entrant=1)
    tournaments.do(secretary, nights[0], "approve", player_id=she.id)
    [exported] = she.request("GET", f"{ME}/export").json()["seasons"]
    assert (exported["spellings"], exported["member"]["points"]) == (names, 22)
    if how == "by deleting herself":
        she.request("DELETE", ME).raise_for_status()
    else:
        assert do(she, old, "anonymise", member=1) == do(she, old, "anonymise", member=1)
    assert f"t {mark}" not in str(contents(server.database))
    assert (points(secretary, old), points(secretary, new)) == (
        {"": 22, "Can": 14},
        {"": 11, "Can": 7},
    )
    seen = [table(secretary, old), tournaments.log_of(secretary, nights[0])]
    seen += [tournaments.read(secretary, night) for night in nights]
    assert not [trace for trace in (she.name, she.id, *names) if trace in str(seen)]
    assert code(act(secretary, old, "rename", member=1, name="Z")) == (400, "member_anonymous")
    assert list(numbers(new_season(secretary, earlier=old["id"]))) == ["Can"]


@pytest.mark.parametrize("how", ["as its organiser", "by deleting himself"])
def test_a_former_organiser_erases_no_name_through_a_season_of_his_own(server, secretary, how):
    club, he = new_season(secretary, ["Ali", "Can"]), new_player(server)
    link(secretary, club, he, 2)
    do(secretary, club, "add_organiser", name=he.name)
    own = new_season(he, earlier=club["id"])
    do(secretary, club, "remove_organiser", player_id=he.id)
    if how == "as its organiser":
        do(he, own, "anonymise", member=1)
    else:
        do(he, own, "unlink", member=2)
        do(he, own, "ask", member=1)
        he.request("DELETE", ME).raise_for_status()
    assert ("Ali" in points(secretary, club), "Ali" in points(secretary, own)) == (True, False)


def test_neither_a_log_nor_a_profile_leads_from_a_player_to_her_anonymous_entry(server, secretary):
    season = new_season(secretary, ["Ali", "Can"], listed=True)
    players = she, he = new_player(server), new_player(server)
    for number, player in enumerate(players, 1):
        link(secretary, season, player, number)
    first = tournaments.create(secretary, ["Ali", "Can"], season=season["id"]).json()
    for player in players:
        tournaments.do(player, first, "agree", terms_version=first["terms_version"])
    night = tournaments.started(secretary, ["Ali", "Can"], season=season["id"])
    for player in players:
        tournaments.enter(player, night, night["pairings"][0], [5, 0]).raise_for_status()

    def leading_there():
        lists = (secretary.request("GET", f"/api/players/{one.id}/matches") for one in players)
        return [night["id"] in one.raise_for_status().text for one in lists]

    assert leading_there() == [True, True]
    do(she, season, "unlink", member=1)
    do(secretary, season, "anonymise", member=1)
    assert leading_there() == [False, False]
    assert [line["by"] for line in tournaments.log_of(he, night)[-2:]] == [None, he.name]
    sheet = he.request("GET", f"/api/tournaments/{night['id']}/standings.csv")
    assert "Anonymous 1" in sheet.raise_for_status().text


def test_a_member_who_has_joined_by_herself_has_her_players_name(server, secretary):
    season, she, he = new_season(secretary), new_player(server), new_player(server)
    night = tournaments.create(secretary, [typed := f"{he.name}!"], season=season["id"]).json()
    for player in (she, he):
        tournaments.do(player, night, "join")
    assert str(contents(server.database)).count(she.name) == 1
    do(she, season, "unlink", member=2)
    rename(she, f"{she.name}?").raise_for_status()
    rename(he, typed).raise_for_status()
    assert shown(secretary, night) == [typed, f"{she.name}?", typed]
    assert she.request("GET", f"{PAGES}?mine=true&limit=9").json() == []
    played_night(secretary, season, [typed], members=[3])
    she.request("DELETE", ME).raise_for_status()
    assert [(row["member"], row["name"]) for row in table(he, season)] == [
        *[(3, typed), (1, typed), (2, "")]
    ]
    assert shown(secretary, night)[1] == ""


def test_the_owner_gives_a_season_a_new_organiser_when_its_last_has_gone(own_server):
    owner = Owner(own_server)
    first, second, heir = (new_player(own_server) for _ in range(3))
    season = new_season(first, ["Ali"])
    do(first, season, "add_organiser", name=second.name)
    night = tournaments.create(first, ["Ali", "Can"], season=season["id"]).json()
    do(heir, season, "ask", member=1)
    first.request("DELETE", ME).raise_for_status()
    appointment = {"id": season["id"], "organiser": heir.name}
    [line] = owner.do("seasons", search=f"kis {second.name}")
    assert (line["organisers"], line["orphaned"]) == ([second.name], False)
    owner.do("member", player=second.id, barred=True)
    assert owner.do("seasons") == [line | {"orphaned": True}]
    assert code(heir.request("POST", "/api/owner/season", json=appointment)) == (403, "not_owner")
    barred = owner.post("season", id=season["id"], organiser=second.name)
    assert code(barred) == (409, "organiser_barred")
    owner.do("season", **appointment)
    assert len(page(heir, season)["requests"]) == 1
    assert tournaments.start(heir, night).status_code == 200
    assert heir.request("DELETE", f"{PAGES}/{season['id']}").status_code == 204
    assert "'Ali'" not in str(contents(own_server.database))
