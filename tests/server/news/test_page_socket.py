import pytest
from websockets.exceptions import ConnectionClosed

from tavla.server.page_socket import MAX_CHANNELS

from support.accounts import link_match, rename, say
from support.news import page_of
from support.players import new_player
from support.positions import START
from support.server import BY_LINK, Client, Server


def test_one_socket_carries_a_table_its_talk_the_lobby_and_her_turns(server):
    host, guest = new_player(server), new_player(server)
    table = link_match(host, guest, start=START.id)
    with page_of(guest) as page:
        assert page.follow(1, "table", id=table)["table"]["you"] == [1]
        assert page.follow(2, "yours") == {"type": "yours", "offers": []}
        assert page.follow(3, "turns") == {"type": "changed", "detail": None}
        say(host, table, "Selam").raise_for_status()
        assert {"type": "said"} in page.waiting(1)
        host.request("POST", "/api/v1/lobby/offers", json={"opponent": guest.name, "slow": True})
        assert page.next(2)["offers"][0]["maker"]["name"] == host.name
        resigning = {"kind": "resign", "player": 1, "points": 2, "sequence": 0}
        assert page.ask("send", channel=1, message=resigning) is None
        assert page.waiting(1)[-1]["table"]["score"] == [2, 0]
        assert page.waiting(3) == [{"type": "changed", "detail": table}]


def test_a_channel_that_is_ended_or_replaced_leaves_its_table(server):
    table = server.table(BY_LINK)
    with page_of(server.guest) as page:
        for end in ({"kind": "unfollow"}, {"kind": "follow", "topic": "engine"}):
            page.follow(1, "table", id=table)
            assert server.view(table)["seats"][1]["present"]
            assert page.ask(channel=1, **end) is None
            assert not server.view(table)["seats"][1]["present"]


def test_a_refusal_leaves_the_other_channels(server):
    with page_of(Client(server, None)) as page:
        assert page.ask("follow", channel=0, topic="table", id="0" * 20) == "unknown_table"
        assert page.ask("send", channel=0, message={"kind": "rematch"}) == "unknown_table"
        assert page.ask("follow", channel=0, topic="presence") == "malformed"
        for channel in range(MAX_CHANNELS):
            page.follow(channel, "account")
        assert page.ask("follow", channel=-1, topic="account") == "limit_sockets"


def test_taking_a_name_closes_a_pages_socket_and_not_a_programs(server):
    visitor = server.stranger()
    with page_of(visitor) as page, visitor.live(server.table()) as program:
        page.ask("ping")
        rename(visitor, f"Yeni {visitor.token[:8]}").raise_for_status()
        with pytest.raises(ConnectionClosed):
            page.next(None)
        assert program.ask({"kind": "ping"}) is None


def test_the_servers_ping_comes_with_a_message_for_pages_alone(own_server):
    own_server._web.config.ws_ping_interval = 0.01
    with own_server.live(own_server.table()) as program, page_of(own_server) as page:
        assert page.next(-1) == {"type": "alive"}
        program.ask({"kind": "ping"})
        assert not any("alive" in text for text in program.heard)


def test_news_reaches_a_page_at_another_process(postgres):
    with Server(location := postgres.migrated_database()) as one, Server(location) as other:
        player = new_player(one)
        with page_of(Client(other, player.token)) as page:
            page.follow(1, "turns")
            table = player.create().json()["id"]
            while page.next(1)["detail"] != table:
                pass
