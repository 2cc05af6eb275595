"""Entries, requests and organisers refer to players."""

import pytest

from tavla.server.tournaments import service

from support.accounts import ME, Owner, contents, rename
from support.players import new_player
from support.server import code
from support.tournaments import (
    act,
    create,
    do,
    enter,
    finish,
    log_of,
    playable,
    read,
    start,
    started,
)


def names_in(view):
    return [row["name"] for row in sorted(view["standings"], key=lambda row: row["entrant"])]


def all_about(server, view):
    """All that the routes say of a tournament."""
    paths = f"/{view['id']}/standings.csv", "?over=false&limit=9", "?over=true&limit=9"
    texts = [server.request("GET", f"/api/tournaments{path}").text for path in paths]
    return str([read(server, view), log_of(server, view), texts])


def test_an_entry_is_linked_with_approval(server):
    organiser, own, rival, late = (new_player(server) for _ in range(4))
    view = create(organiser, [own.name.upper(), "Berk", "Can"]).json()
    do(own, view, "join")
    asked = do(rival, view, "join", entrant=1)["requests"]
    assert [(one["id"], one["entrant"]) for one in asked] == [(own.id, 1), (rival.id, 1)]
    assert code(act(own, view, "approve", player_id=own.id)) == (403, "not_organiser")
    assert do(organiser, view, "approve", player_id=own.id)["standings"][0]["player"] == own.id
    assert code(act(organiser, view, "approve", player_id=rival.id)) == (409, "entry_linked")
    start(organiser, view).raise_for_status()
    assert len(do(late, view, "join")["standings"]) == 3
    assert len(playable(do(organiser, view, "approve", player_id=late.id))) == 2
    assert len(playable(do(late, view, "withdraw", entrant=4))) == 1
    assert len(own.request("GET", f"{ME}/export").json()["tournaments"]) == 1


def test_a_rename_shows_everywhere_and_a_deleted_name_stays_nowhere(either_server):
    roles = "organiser", "joined", "listed", "unlinked", "asking", "nicknamed"
    players = [new_player(either_server, f"old {role}") for role in roles]
    organiser, joined, listed, _, asking, nicknamed = players
    view = create(
        organiser, ["OLD LISTED", "Typed", "Nickname"], format="league", listed=True
    ).json()
    for player, entrant in zip(players[1:], (None, None, None, 2, 3), strict=True):
        do(player, view, "join", entrant=entrant)
    for player in (listed, nicknamed):
        do(organiser, view, "approve", player_id=player.id)
    do(organiser, view, "unlink", entrant=5)
    view = start(organiser, view).json()
    hers = next(p for p in view["pairings"] if set(p["entrants"]) == {1, 4})
    view = do(joined, view, "table", pairing=hers["id"])
    owner = Owner(either_server)
    for player, role in zip(players, roles, strict=True):
        if player in (joined, asking):
            owner.do("member", player=player.id, name=f"new {role}")
        else:
            rename(player, f"new {role}").raise_for_status()
        assert f"old {role}" not in all_about(either_server, view)
    view = read(either_server, view)
    assert names_in(view) == ["new listed", "Typed", "Nickname", "new joined", "new unlinked"]
    assert view["requests"][0]["name"] == "new asking"
    assert "old " not in (all_about(either_server, view) + str(contents(either_server.database)))
    for player, role in zip(players, roles, strict=True):
        player.request("DELETE", ME).raise_for_status()
        assert f"new {role}" not in all_about(either_server, view)
    view = read(either_server, view)
    assert (names_in(view), view["requests"]) == (["", "Typed", "", "", ""], [])
    stored = str(contents(either_server.database)).lower()
    assert not any(name in stored for name in ("new ", "old ", "nickname"))


def test_a_name_that_an_organiser_types_for_a_linked_entry_stays(server):
    organiser, player = new_player(server), new_player(server)
    do(player, view := create(organiser, []).json(), "join")
    do(organiser, view, "rename", entrant=1, name="Usta")
    rename(player, f"{player.name}!").raise_for_status()
    assert names_in(read(server, view)) == ["Usta"]


@pytest.mark.parametrize("is_deleted", [True, False])
def test_a_join_that_races_with_her_account_keeps_no_old_name(server, monkeypatch, is_deleted):
    organiser, player = new_player(server), new_player(server)
    view, apply = create(organiser, []).json(), service.actions.apply

    def overtaken(*arguments):
        entry = apply(*arguments)
        changed = player.request("DELETE", ME) if is_deleted else rename(player, player.id)
        return changed.raise_for_status() and entry

    monkeypatch.setattr(service.actions, "apply", overtaken)
    assert act(player, view, "join").status_code == (409 if is_deleted else 200)
    assert names_in(read(server, view)) == ([] if is_deleted else [player.id])


def test_a_tournament_without_an_organiser_can_be_taken_over_and_ended(own_server):
    organiser, entrant, other = (new_player(own_server) for _ in range(3))
    view = started(organiser, ["Ali", "Berk"], linked=[entrant], format="league")
    assert (view["heirs"], code(act(entrant, view, "take_over"))) == (None, (403, "not_organiser"))
    (owner := Owner(own_server)).do("member", player=organiser.id, barred=True)
    assert read(other, view)["heirs"] == "entrants"
    assert code(act(other, view, "take_over")) == (403, "not_organiser")
    assert do(entrant, view, "take_over")["heirs"] is None
    assert enter(entrant, view, playable(view)[0], [5, 0]).is_success
    entrant.request("DELETE", ME).raise_for_status()
    assert read(other, view)["heirs"] == "owner"
    assert code(act(other, view, "take_over")) == (403, "not_organiser")
    (row,) = owner.do("tournaments", search="GECESI")
    assert (row["id"], row["orphaned"], row["organisers"]) == (view["id"], True, [organiser.name])
    owner.do("tournament", id=view["id"], organiser=other.name)
    assert finish(other, view).json()["phase"] == "over"
    other.request("DELETE", ME).raise_for_status()
    assert read(own_server, view)["heirs"] is None


def test_a_barred_player_neither_asks_nor_organises(own_server):
    organiser, barred = new_player(own_server), new_player(own_server)
    view = do(barred, create(organiser, ["Ali"]).json(), "join", entrant=1)
    assert do(organiser, view, "add_organiser", name=barred.name)["requests"]
    Owner(own_server).do("member", player=barred.id, barred=True)
    assert read(organiser, view)["requests"] == []
    leaving = act(organiser, view, "remove_organiser", player_id=organiser.id)
    assert code(leaving) == (400, "organisers")
    do(organiser, view, "remove_organiser", player_id=barred.id)
    again = act(organiser, view, "add_organiser", name=barred.name)
    assert code(again) == (409, "organiser_barred")


def test_in_a_club_by_invitation_a_stranger_sees_only_the_tournament_of_her_link(own_server):
    member, stranger = new_player(own_server), own_server.stranger()
    view = started(member, ["Ali"], linked=[member])
    Owner(own_server).do("club", by_invitation=True)
    for path in (
        "/api/tournaments?over=false&limit=9",
        "/api/v1/players",
        f"/api/players/{member.id}/profile",
        f"/api/players/{member.id}/matches",
    ):
        assert member.request("GET", path).is_success
        assert code(stranger.request("GET", path)) == (403, "members_only")
    assert read(stranger, view) == view
