"""What becomes of a player who is away. All share one server, whose time they skip."""

import pytest

from tavla import Position

import bot
from support.players import new_player, resign, table_for
from support.positions import START
from support.server import BY_LINK, TABLES, code, eventually

CLOCK = {"delay": 0, "reserve": 60}
LAST_CHECKER = Position.from_points({1: 1}, {6: 15}).id
NO_CLAIM = (400, "no_claim")


@pytest.fixture(scope="module")
def host(clocked_server):
    return clocked_server


def summary(client, table):
    rows = client.request("GET", TABLES).json()
    row = next(row for row in rows if row["id"] == table)
    return row["your_turn"], row["awaits_link"], row["stake"]


def take_turn(player, table):
    return player.act(table, **bot.next_action(player.act(table, "throw")))


@pytest.mark.parametrize("setup", [{}, {"start": START.id}, {"clock": CLOCK}], ids=str)
def test_a_host_who_sent_the_link_and_left_loses_nothing(host, clock, setup):
    table, guest = host.create(**setup).json()["id"], host.guest
    host.act(table, "sit")
    with guest.live(table):
        guest.act(table, "sit")
        guest.act(table, "link")
        clock.skip(1000)
        assert code(guest.post(table, kind="claim")) == NO_CLAIM
        view = guest.view(table)
        assert (view["awaited"], view["claim_in"], view["results"]) == (0, None, [])
        host.request("DELETE", f"{TABLES}/{table}").raise_for_status()
        assert code(guest.post(table, kind="claim")) == NO_CLAIM


@pytest.mark.parametrize("gave_link", [True, False])
@pytest.mark.parametrize("setup", [{}, {"clock": CLOCK}], ids=str)
def test_a_friendly_match_waits_for_one_who_left_between_games(host, clock, setup, gave_link):
    table, guest = host.table(BY_LINK, start=START.id, **setup), host.guest
    take_turn(host, table)
    take_turn(guest, table)
    resign(guest, table)
    if gave_link:
        guest.act(table, "link")
    with host.live(table):
        host.act(table, "next_game")  # while the reply to her last request is still fresh
        if gave_link:
            take_turn(host, table)
        clock.skip(10_000)
        assert code(host.post(table, kind="claim")) == NO_CLAIM
        view = host.view(table)
        assert (view["awaited"], view["begun"], view["score"]) == (1, False, [2, 0])
        assert summary(guest, table) == (True, not gave_link, None)
        with guest.live(table) as back:
            clock_view = back.until(lambda view: view["begun"])["clock"]
            assert clock_view is None or clock_view["reserves"][1] > 50


def test_a_page_that_is_left_open_loses_one_game_on_time_and_no_more(host, clock):
    table = host.table(BY_LINK, start=START.id, clock=CLOCK)
    with host.live(table, "?hidden=true") as page, host.guest.live(table) as guest:
        page.ask({"kind": "look", "game": 1})
        guest.until(lambda view: view["clock"]["started"])
        clock.skip(60)
        guest.until(lambda view: view["results"])
        host.guest.act(table, "next_game")
        clock.skip(1000)
        view = host.guest.view(table)
        assert (view["score"], view["clock"]["running"]) == ([0, 2], None)
        page.ask({"kind": "look", "game": 2})
        guest.until(lambda view: view["game"] == 2 and view["clock"]["started"])


def test_a_game_is_claimed_only_from_one_who_is_away_and_holds_it_up(host, clock):
    table = host.table(BY_LINK, start=START.id)
    with host.live(table) as socket:
        with host.guest.live(table):
            take_turn(host, table)
            clock.skip(61)
            assert socket.ask({"kind": "claim", "sequence": 2}) == "no_claim"
        view = socket.until(lambda view: view["claim_in"] is not None)
        assert (view["claim_in"] > 0, view["claim"]) == (True, "game")
        assert summary(host.guest, table) == (True, False, "game")
        clock.skip(60)
        assert socket.ask({"kind": "claim", "sequence": 2}) is None
        assert (socket.table["score"], socket.table["results"][0]["forfeit"]) == ([2, 0], "absence")
        clock.skip(1000)
        assert socket.ask({"kind": "claim", "sequence": 3}) == "no_claim"


def test_the_wait_runs_only_while_the_claimant_sees_it(host, clock):
    table, guest = host.table(BY_LINK, start=START.id), host.guest
    take_turn(host, table)
    take_turn(guest, table)
    with guest.live(table):
        clock.skip(50)
    eventually(lambda: not host.stranger().view(table)["seats"][1]["present"])
    clock.skip(50)
    with guest.live(table) as socket:
        assert socket.table["claim_in"] > 50
        assert socket.ask({"kind": "claim", "sequence": 4}) == "no_claim"


@pytest.mark.parametrize("setup", [{}, {"clock": CLOCK}], ids=str)
@pytest.mark.parametrize("is_set_up", [False, True])
def test_a_rated_match_is_claimed_whole_after_ten_minutes(host, clock, setup, is_set_up):
    stayer, leaver = new_player(host), new_player(host)
    table = table_for(stayer, leaver, length=7, **setup)
    resign(stayer, table)
    with stayer.live(table), leaver.live(table, "?hidden=true"):  # a tab in the background
        clock.skip(300)
        if is_set_up:
            stayer.act(table, "next_game")
        clock.skip(280)
        view = stayer.view(table)
        assert (view["claim"], 0 < view["claim_in"] <= 20) == ("match", True)
        assert summary(leaver, table)[2] == "match"
        assert code(stayer.post(table, kind="claim")) == NO_CLAIM
        clock.skip(20)
        view = stayer.act(table, "claim")
    assert (view["phase"], view["score"]) == ("over", [8, 2])
    assert stayer.request("GET", "/api/v1/me").json()["rating"] > 1500


@pytest.mark.parametrize("options", [{"rated": False}, {"slow": True}], ids=str)
def test_other_listed_matches_wait(host, clock, options):
    stayer, leaver = new_player(host), new_player(host)
    resign(stayer, table := table_for(stayer, leaver, length=7, **options))
    with stayer.live(table):
        clock.skip(10_000)
        assert code(stayer.post(table, kind="claim")) == NO_CLAIM


def test_the_last_games_end_is_kept_for_one_who_missed_it_also_across_a_restart(host):
    table = host.table(BY_LINK, start=LAST_CHECKER)
    ended = take_turn(host, table)
    host.act(table, "next_game")
    host.stop()
    last = host.start().view(table)["last_game"]
    assert last == {
        "sides": ended["sides"],
        "turn": ended["turns"][0],
        "steps": ended["last_steps"],
    }
