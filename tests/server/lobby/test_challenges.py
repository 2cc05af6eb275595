import json

import pytest

from tavla.api.credentials import hashed
from tavla.server.db.schema.lobby import offers
from tavla.server.db.transactions import snapshot
from tavla.server.lobby import yours
from tavla.server.lobby.offer_views import own_offers
from tavla.server.lobby.store.whereabouts import looking

from support.accounts import ME, Owner, new_device, rename, stored
from support.lobby import (
    LOBBY,
    OFFERS,
    accept,
    hear,
    in_lobby,
    in_tavla,
    listed,
    offer,
    read,
    remove,
)
from support.players import new_player, resign, table_for
from support.server import code, eventually

DAY = 24 * 3600


def is_looking(visitor):
    with snapshot(visitor.server.stored) as connection:
        return hashed(visitor.token) in looking(connection, visitor.server.clock.date())


def test_a_visitor_is_looking_while_one_of_her_pages_is_visible(club):
    for visitor in (new_player(club), club.stranger()):
        with in_lobby(visitor), in_tavla(visitor, hidden=True) as page:
            assert not is_looking(visitor)
            with in_tavla(visitor):
                assert is_looking(visitor)
            eventually(lambda v=visitor: not is_looking(v))
            page.show()
            assert is_looking(visitor)


def test_the_maker_sees_where_the_challenged_player_is(club):
    maker, father, other = (new_player(club) for _ in range(3))
    with in_tavla(maker) as his:
        assert offer(maker, opponent=father.name)["opponent_is"] == "away"
        with in_tavla(father) as hers:
            his.until_one(opponent_is="here")
            hers.show(hidden=True)
            his.until_one(opponent_is="away")
            hers.show()
            table_for(father, other, rated=False, slow=True)
            assert read(maker, his.until_one(opponent_is="here"))["opponent_is"] == "here"
            table = accept(father, offer(other, length=1)).json()["id"]
            for player in (father, other):
                player.act(table, "sit")
            his.until_one(opponent_is="playing")
            people = other.request("GET", LOBBY).json()["people"]["players"]
            assert [one["id"] for one in people if one["playing"]] == [father.id]
            father.request("DELETE", f"/api/v1/tables/{table}")
            his.until_one(opponent_is="here")
            rename(father, name := f"Baba {father.id}")
            his.until(lambda own: own[0]["opponent"]["name"] == name)
        his.until_one(opponent_is="away")


def test_a_taken_offer_calls_its_maker_until_he_sits_down(club):
    maker, taker = new_player(club), new_player(club)
    table = accept(taker, offer(maker, opponent=taker.name, slow=True)).json()["id"]
    with in_tavla(maker) as page:
        page.until_one(state="taken", table=table)
        new_device(maker).act(table, "sit")
        page.until_none()


def test_a_block_ends_challenges_and_hides_open_offers(club):
    pest, blocker, other = (new_player(club) for _ in range(3))
    his, hers = offer(pest, slow=True), offer(blocker, slow=True)
    made = [offer(pest, opponent=blocker.name, slow=True), offer(blocker, opponent=pest.name)]
    block = f"/api/blocks/{pest.id}"
    with in_tavla(new_device(blocker)) as phone, in_lobby(blocker) as socket:
        hear(socket, "offers", his["id"])
        blocker.request("PUT", block).raise_for_status()
        phone.until(lambda own: own == [hers])
        assert his["id"] not in json.dumps(hear(socket, "offers"))
    assert (hers["id"] in listed(pest), hers["id"] in listed(other)) == (False, True)
    for taker, wanted in ((pest, hers), (blocker, his), (blocker, made[0])):
        assert code(accept(taker, wanted)) == (404, "offer_ended")
    for sender, to, refusal in (
        (pest, blocker, "no_challenge"),
        (blocker, pest, "opponent_blocked"),
    ):
        assert code(sender.request("POST", OFFERS, json={"opponent": to.name})) == (403, refusal)

    def state():
        with snapshot(club.stored) as connection:
            return connection.execute(offers.select().filter_by(id=made[0]["id"])).one().state

    eventually(lambda: state() == "ended")
    blocker.request("DELETE", block).raise_for_status()
    assert [read(pest, one)["state"] for one in made] == ["ended", "ended"]
    accept(pest, hers).raise_for_status()


@pytest.mark.parametrize("how", ["barred", "deleted"])
def test_a_challenge_goes_with_its_makers_account(club, how):
    maker, father = new_player(club), new_player(club)
    made = offer(maker, opponent=father.name, slow=True)
    exported = maker.request("GET", f"{ME}/export").raise_for_status().json()["offers"]
    assert [(one["opponent"], one["slow"]) for one in exported] == [(father.name, True)]
    with in_tavla(father) as page:
        page.until_one(id=made["id"])
        if how == "barred":
            for barred in (True, False):
                Owner(club).do("member", player=maker.id, barred=barred)
        else:
            maker.request("DELETE", ME).raise_for_status()
        page.until_none()
    with stored(club.database) as connection:
        rows = connection.execute(offers.select().filter_by(maker_id=maker.id))
        assert [row.state for row in rows] == ["ended"] * (how == "barred")


def test_others_matches_make_the_server_read_nothing_for_an_idle_page(club, monkeypatch):
    idle, winner, loser = (new_player(club) for _ in range(3))
    offer(idle, opponent=new_player(club).name, slow=True)
    read_for = set()

    def noting(connection, now, identities):
        read_for.update(identities)
        return own_offers(connection, now, identities)

    with in_tavla(idle), in_tavla(winner) as winners:
        table = table_for(winner, loser, rated=False)
        monkeypatch.setattr(yours, "own_offers", noting)
        resign(loser, table)
        winners.show()
        assert read_for == {hashed(winner.token)}


def test_offers_last_while_their_maker_has_a_page_and_outlive_a_locked_phone(own_server):
    maker, father, skip = new_player(own_server), new_player(own_server), own_server.clock.skip
    with in_tavla(father) as hers:
        with in_tavla(maker, hidden=True):
            challenge, to_anyone = offer(maker, opponent=father.name), offer(maker)
            skip(3600)
            assert to_anyone["id"] in listed(father)
        assert code(accept(maker, to_anyone)) == (400, "own_offer")  # his leaving is now stored
        assert to_anyone["id"] in listed(father)
        skip(170)
        assert to_anyone["id"] not in listed(father)
        assert code(accept(father, to_anyone)) == (409, "maker_away")
        assert read(father, challenge)["state"] == "open"
        with in_tavla(maker):
            skip(170)
            assert to_anyone["id"] in listed(father)
        hers.until_one(id=challenge["id"])
        offer(father, slow=True, opponent=maker.name)
        skip(181)
        hers.until_one(slow=True)
    assert read(maker, challenge)["state"] == read(maker, to_anyone)["state"] == "ended"


def test_a_refusal_waits_for_its_maker_and_is_seen_once(own_server):
    maker, father = new_player(own_server), new_player(own_server)
    made = offer(maker, opponent=father.name, slow=True)
    own_server.clock.skip(13 * DAY)
    remove(father, made).raise_for_status()
    own_server.clock.skip(5 * DAY)
    own_server.restart()
    with in_tavla(maker) as desk, in_tavla(father) as hers, in_tavla(new_device(maker)) as phone:
        assert hers.offers == []
        for page in (desk, phone):
            page.until_one(id=made["id"], state="declined")
        remove(maker, made).raise_for_status()
        desk.until_none()
        phone.until_none()
    assert read(maker, made)["state"] == "declined"
