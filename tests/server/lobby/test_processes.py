import functools

import pytest

from tavla.api.credentials import hashed
from tavla.server.db.transactions import transaction
from tavla.server.lobby.presence import LEASE_SECONDS
from tavla.server.lobby.store import visits
from tavla.server.lobby.store.quick import COMING_SECONDS

from support.clock import SkippingClock
from support.lobby import (
    accept,
    at_once,
    hear,
    in_lobby,
    in_tavla,
    offer,
    read,
    search,
)
from support.players import new_player
from support.server import Client, Server, code, eventually


@pytest.fixture(scope="module")
def processes(postgres):
    """Two servers on one database and one clock."""
    location, clock = postgres.migrated_database(), SkippingClock()
    with (
        Server(location, clock=clock) as first,
        Server(location, clock=clock) as second,
    ):
        yield first, second


def test_an_offer_outlives_a_reload_and_ends_when_its_maker_leaves(processes):
    (first, second), clock = processes, processes[0].clock
    maker, watcher = new_player(first), second.stranger()
    with in_lobby(watcher) as watching:
        with in_lobby(maker) as socket:
            made, slow = offer(maker), offer(maker, slow=True)
            hear(watching, "offers", slow["id"])
            socket.send('{"kind": "ping"}')
            hear(socket, "done")
        with in_lobby(Client(second, maker.token)):
            clock.skip(11)
            with in_lobby(first.stranger()):  # it is sent after that process has stored who left
                assert read(maker, made)["state"] == "open"
        eventually(lambda: clock.skip(1) or read(maker, made)["state"] == "ended")
        assert read(maker, slow)["state"] == "open"
        hear(watching, "people", '"count":0')


def test_a_race_for_an_offer_has_one_winner_across_processes(processes):
    maker, takers = new_player(processes[0]), [new_player(at) for at in processes * 2]
    for _ in range(3):
        made = offer(maker, length=1, rated=True)
        answers = at_once(*(lambda t=taker, o=made: accept(t, o) for taker in takers))
        assert [code(a) for a in answers if a.is_error] == [(409, "offer_taken")] * 3
    assert len(maker.listed()) == sum(len(taker.listed()) for taker in takers) == 3


def test_players_who_press_quick_game_at_once_are_paired_across_processes(processes):
    people = [new_player(at) for at in processes * 2]
    for matches in (1, 2, 3):
        at_once(*(lambda p=player: offer(p, quick=True, length=7) for player in people))
        assert [len(player.listed()) for player in people] == [matches] * 4
    assert offer(people[0], quick=True) == offer(people[0], quick=True)


@pytest.mark.parametrize("how", ["search", "accept"])
def test_a_table_to_which_one_does_not_come_is_called_off(processes, how):
    absent, came, third = (new_player(at) for at in (*processes, processes[0]))
    programs = [new_player(at) for at in processes]
    patient = [search(program, 6) for program in programs][1]["table"]
    with in_tavla(absent) as his, in_tavla(came) as hers:
        made = search(absent, 8)
        table = search(came, 8)["table"] if how == "search" else accept(came, made).json()["id"]
        came.act(table, "sit")
        hers.news.follow(1, "turns")
        came.server.clock.skip(COMING_SECONDS)
        for page in (his, hers):
            page.until_one(state="ended", quick=True, table=table, missed_by=[absent.id])
        while hers.news.next(1)["detail"] is not None:
            pass
        assert code(absent.post(table, kind="sit")) == (404, "unknown_table")
        assert absent.listed() == came.listed() == []
        again = search(came, 8)
        assert hers.until_one(state="open") == again
        assert search(third, 8)["id"] == again["id"]
    assert programs[0].listed() == [patient]


@pytest.mark.parametrize("in_time", [True, None])
def test_sitting_down_and_calling_off_exclude_each_other(processes, in_time):
    late, waiting, gone = (new_player(at) for at in (*processes, processes[0]))
    skip = functools.partial(late.server.clock.skip, COMING_SECONDS)
    with in_tavla(waiting):
        made = search(late, 9)
        waiting.act(table := search(waiting, 9)["table"], "sit")
        sit = functools.partial(late.post, table, kind="sit", seed="")
        sat = sit().raise_for_status() if in_time else at_once(sit, skip)[0]
        marker = search(gone, 10)  # its table is called off after theirs is due
        search(waiting, 10)
        skip()
        eventually(lambda: read(gone, marker)["missed_by"])
    assert waiting.listed() == late.listed() == [table] * sat.is_success
    assert read(late, made)["missed_by"] == ([] if sat.is_success else [late.id])


def test_the_players_of_a_killed_process_are_away_when_its_lease_ends(processes):
    lost, other = (new_player(at) for at in processes)
    now, visit = lost.server.clock.date(), visits.Visit(None, None)
    with transaction(lost.server.stored) as connection:
        visits.renew(connection, now, "killed", now + LEASE_SECONDS)
        visits.save(connection, now, "killed", {visits.Source(hashed(lost.token), True): visit}, 0)
    made = search(lost, 11)
    with in_tavla(other) as page:
        assert offer(other, opponent=lost.name, slow=True)["opponent_is"] == "here"
        lost.server.clock.skip(LEASE_SECONDS)
        page.until_one(opponent_is="away")
        assert code(accept(other, made)) == (409, "maker_away")
        lost.server.clock.skip(visits.AWAY_SECONDS + 1)
        assert read(lost, made)["state"] == "ended"
