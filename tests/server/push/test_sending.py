"""A message is sent once, whatever becomes of the server or of the push service."""

import pytest

from tavla.server.db.schema.push import subscriptions
from tavla.server.push import posting, sending
from tavla.server.push.sending import FIRST_PAUSE_SECONDS

from support.accounts import stored
from support.clock import ProcessClock
from support.news import page_of
from support.players import new_player
from support.push import HANG, PUSH, PushService, challenge, play_turn, slow_table
from support.server import Server, ServerProcess, eventually


@pytest.fixture
def ayse(club):
    return new_player(club)


def is_subscribed(device):
    return bool(device.request("POST", PUSH).json()["subscription"])


def await_pause(server, inbox):
    """Until the server has stored the service's failure."""

    def is_paused():
        with stored(server.database) as connection:
            row = connection.execute(
                subscriptions.select().filter_by(endpoint=inbox.endpoint)
            ).one()
        return row.paused_until > server.clock.date()

    eventually(is_paused)


@pytest.mark.parametrize("status", [404, 410])
def test_it_ends_when_the_service_says_that_it_is_gone(club, service, ayse, status):
    (inbox := service.subscribe(ayse)).answers = [status]
    challenge(new_player(club), ayse)
    eventually(lambda: not is_subscribed(ayse))
    assert len(inbox.posts) == 1


@pytest.mark.parametrize("status", [413, 307])
def test_a_refusal_or_a_redirect_costs_only_that_message(club, service, ayse, status, caplog):
    inbox, elsewhere, (first, second) = (
        service.subscribe(ayse),
        service.inbox(),
        map(new_player, [club] * 2),
    )
    inbox.answers = [(status, {"location": elsewhere.endpoint})]
    for maker in (first, second):
        challenge(maker, ayse)
        assert inbox.next()["title"] == f"{maker.name} challenges you"
    assert elsewhere.posts == []
    assert (f"did not take a message: {status}" in caplog.text, "token" in caplog.text) == (
        True,
        False,
    )


@pytest.mark.parametrize(
    ("answer", "pause"),
    [
        ((429, {"retry-after": "300"}), 300),
        ((429, {"retry-after": "soon"}), FIRST_PAUSE_SECONDS),
        (503, FIRST_PAUSE_SECONDS),
    ],
)
def test_a_busy_service_gets_the_message_again_after_a_pause(club, service, ayse, answer, pause):
    (inbox := service.subscribe(ayse)).answers = [answer]
    challenge(new_player(club), ayse, slow=True)
    refused = inbox.next()
    await_pause(club, inbox)
    club.clock.skip(pause * 0.1)
    service.catch_up(club)
    assert len(inbox.posts) == 1
    club.clock.skip(pause * 0.9)
    assert inbox.next()["title"] == refused["title"]


def test_a_service_that_cannot_be_reached_gets_the_message_once_it_can(tmp_path):
    late = PushService()
    with Server(tmp_path / "tavla.db", late.settings) as server:
        inbox = late.subscribe(ayse := new_player(server))
        challenge(new_player(server), ayse, slow=True)
        await_pause(server, inbox)
        with late:
            server.clock.skip(FIRST_PAUSE_SECONDS)
            assert inbox.next()["kind"] == "challenge"


def test_a_reply_without_end_is_not_read(club, service, ayse, caplog):
    (inbox := service.subscribe(ayse)).answers = [(201, {"content-length": 10**12})]
    for _ in range(2):
        challenge(new_player(club), ayse)
        inbox.next()
    assert "did not take" not in caplog.text


def test_a_message_that_goes_unanswered_is_not_repeated(club, service, ayse, monkeypatch):
    monkeypatch.setattr(posting, "ANSWER_SECONDS", 0.5)
    (inbox := service.subscribe(ayse)).answers = [HANG]
    challenge(new_player(club), ayse, slow=True)
    await_pause(club, inbox)
    monkeypatch.undo()
    challenge(later := new_player(club), ayse, slow=True)
    club.clock.skip(FIRST_PAUSE_SECONDS)
    eventually(lambda: any(later.name in one["title"] for one in inbox.messages))
    assert len({one["title"] for one in inbox.messages}) == len(inbox.posts)


def test_a_service_that_hangs_holds_up_no_move_and_no_other_service(tmp_path, service, monkeypatch):
    monkeypatch.setattr(posting, "ANSWER_SECONDS", 3600)
    monkeypatch.setattr(sending, "AT_ONCE", 1)
    with PushService() as hanging:
        settings = {"push_services": f"{service.origin} {hanging.origin}"}
        with Server(tmp_path / "tavla.db", settings) as server:
            ayse, daan = new_player(server), new_player(server)
            table, hers, his = (
                slow_table(daan, ayse),
                hanging.subscribe(ayse),
                hanging.subscribe(daan),
            )
            hers.answers = [HANG]
            play_turn(daan, table)
            hers.next()
            play_turn(ayse, table)
            service.catch_up(server)
            assert his.posts == []  # it waits for its own service
            hanging.stopping.set()
            assert his.next()["kind"] == "turn"


@pytest.mark.thorough
def test_it_is_sent_once_across_a_kill(tmp_path, service, loaded_engine):  # noqa: ARG001
    """One message has arrived, one is on its way, and one is still to be sent."""
    path, clock = tmp_path / "tavla.db", ProcessClock(tmp_path)
    with ServerProcess(path, settings=service.settings, clock=clock) as killed:
        ayse, *makers = (new_player(killed) for _ in range(4))
        (inbox := service.subscribe(ayse)).answers = [201, HANG]
        for maker in makers[:2]:
            challenge(maker, ayse, slow=True)
            inbox.next()
        challenge(makers[2], ayse, slow=True)
    assert len(inbox.posts) == 2
    with Server(path, service.settings) as restarted:
        eventually(lambda: restarted.clock.skip(1) or len(inbox.posts) > 2)
        service.catch_up(restarted)
    assert [one["tag"] for one in inbox.messages] == [f"challenge:{one.id}" for one in makers]


@pytest.mark.thorough
def test_two_servers_share_the_key_and_send_each_message_once(postgres, service):
    location = postgres.migrated_database()
    with Server(location, service.settings) as one, Server(location, service.settings) as other:
        ayse, daan = new_player(one), new_player(other)
        table = slow_table(daan, ayse)
        inboxes = {daan: service.subscribe(daan), ayse: service.subscribe(ayse)}
        assert inboxes[ayse].server_key == inboxes[daan].server_key
        for mover, waiting in [(daan, ayse), (ayse, daan)] * 3:
            play_turn(mover, table)
            inboxes[waiting].next()
        with page_of(ayse) as page:
            page.follow(1, "yours", hidden=False)
            play_turn(daan, table)
            service.catch_up(other)
            assert [len(inbox.posts) for inbox in inboxes.values()] == [3, 3]
