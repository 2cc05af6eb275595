"""Blocking a player. The lobby's tests have what a block does to offers."""

from tavla.server.players.blocks import store

from support.accounts import ME, contents, new_device, rename, say
from support.news import page_of
from support.players import block, new_player, resign, table_for, unblock
from support.server import TABLES, Client, Server, code


def blocked(player):
    return [one["name"] for one in player.request("GET", "/api/blocks").raise_for_status().json()]


def heard(player, table):
    return [remark["phrase"] or remark["text"] for remark in player.get(table, "remarks").json()]


def was_told(page, channel):
    return {"type": "said"} in page.waiting(channel)


def test_a_block_is_hers_on_every_device_and_follows_the_accounts(own_server):
    ayse, daan, emre = (new_player(own_server, name) for name in ("Ayşe", "Daan", "Emre"))
    phone = new_device(ayse)
    with page_of(phone) as hers, page_of(daan) as his:
        for page in (hers, his):
            page.follow(1, "blocks", id=ayse.id)
        for other in (emre, daan, daan):
            block(ayse, other)
        assert (len(hers.waiting(1)), his.waiting(1)) == (2, [])
        assert (blocked(phone), blocked(daan)) == (["Daan", "Emre"], [])
        rename(daan, "Zeki").raise_for_status()
        assert hers.waiting(1)
        block(emre, ayse)
        exports = [one.request("GET", f"{ME}/export") for one in (phone, daan)]
        assert exports[0].json()["blocked"] == [
            {"id": emre.id, "name": "Emre"},
            {"id": daan.id, "name": "Zeki"},
        ]
        assert exports[1].json()["blocked"] == []
        assert ayse.id not in exports[1].text
        emre.request("DELETE", ME).raise_for_status()
        assert hers.waiting(1)
    assert contents(own_server.database)["blocks"] == [repr((ayse.id, daan.id))]
    for _ in range(2):
        unblock(phone, daan)
    assert blocked(ayse) == []


def test_a_block_needs_two_players_and_room(server, monkeypatch):
    ayse, daan, emre = (new_player(server) for _ in range(3))
    monkeypatch.setattr(store, "MAX_BLOCKS", 1)
    block(ayse, daan)
    for sender, other, refusal in [
        (ayse, emre.id, (409, "block_limit")),
        (ayse, ayse.id, (400, "block_self")),
        (ayse, "nobody", (404, "unknown_player")),
        (server.stranger(), daan.id, (404, "no_player")),
        (Client(server, None), daan.id, (401, "no_token")),
    ]:
        assert code(sender.request("PUT", f"/api/blocks/{other}")) == refusal
    block(ayse, daan)  # again, as after a lost reply
    assert blocked(ayse) == [daan.name]


def test_his_remarks_do_not_reach_her_and_the_match_goes_on(server):
    ayse, daan = new_player(server), new_player(server)
    table = table_for(ayse, daan)
    say(daan, table, "Önce")
    block(ayse, daan)
    with page_of(ayse) as hers, page_of(daan) as his:
        for page in (hers, his):
            page.follow(1, "table", id=table)
        answer = daan.request("POST", f"{TABLES}/{table}/remarks", json={"phrase": "tea"})
        assert (answer.status_code, was_told(hers, 1), was_told(his, 1)) == (201, False, True)
        say(ayse, table, "Yeter")
        assert (was_told(hers, 1), was_told(his, 1)) == (True, True)
    assert (heard(ayse, table), heard(daan, table)) == (["Yeter"], ["Önce", "tea", "Yeter"])
    assert ayse.listed() == [table]
    assert resign(daan, table)["phase"] == "over"
    daan.request("DELETE", f"{TABLES}/{table}").raise_for_status()
    assert heard(ayse, table) == ["Yeter"]
    unblock(ayse, daan)
    assert heard(ayse, table) == ["Önce", "tea", "Yeter"]


def check_rematch(server):
    ayse, daan = new_player(server), new_player(server)
    resign(daan, table := table_for(daan, ayse, slow=True))
    rematch = daan.act(table, "rematch")["rematch"]
    daan.act(rematch, "sit")

    def hers():
        turns = ayse.request("GET", "/api/turns").raise_for_status().json()
        return [one["id"] for one in turns["yours"]], rematch in ayse.listed()

    assert hers() == ([rematch], True)
    block(ayse, daan)
    assert hers() == ([], False)
    assert daan.act(table, "rematch")["rematch"] == rematch
    assert rematch in daan.listed()
    ayse.act(rematch, "sit")  # her own choice
    assert rematch in ayse.listed()


def test_his_rematch_waits_unseen(server):
    check_rematch(server)


def test_a_block_holds_at_another_process(postgres):
    location = postgres.migrated_database()
    with Server(location) as one, Server(location) as other:
        ayse, daan = new_player(one), new_player(one)
        table = table_for(daan, ayse)
        with page_of(elsewhere := Client(other, ayse.token)) as page:
            page.follow(1, "blocks")
            page.follow(2, "table", id=table)
            block(ayse, daan)
            page.next(1)
            say(daan, table, "Selam")
            assert heard(elsewhere, table) == []
            unblock(ayse, daan)
            page.next(1)  # news keeps its order, so that of the remark would have come
            assert not was_told(page, 2)
        check_rematch(one)
