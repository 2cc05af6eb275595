"""What gets a message, and when."""

import contextlib

import sqlalchemy as sa

from tavla.api.credentials import hashed
from tavla.server.push.calls import DAY
from tavla.server.push.deciding import QUIET_SECONDS, RELOAD_SECONDS, SEEN_SECONDS

import bot
from support.accounts import new_device
from support.news import page_of
from support.players import new_player, table_for
from support.push import challenge, play_turn, slow_table
from support.tournaments import create, do, enter, playable, start, started

OFFERS = "/api/v1/lobby/offers"


def titles(inbox):
    return [message["title"] for message in inbox.messages]


@contextlib.contextmanager
def looking(visitor):
    with page_of(visitor) as page:
        page.follow(1, "yours", hidden=False)
        yield page


def test_a_live_offer_that_is_accepted_calls_its_maker_to_the_table(club, service):
    """It comes before any skip of the time, since a table has the real one."""
    ayse, daan = new_player(club), new_player(club)
    inbox, offer = service.subscribe(ayse), challenge(ayse, daan)
    table = daan.request("POST", f"{OFFERS}/{offer['id']}/accept").json()["id"]
    message = inbox.next()
    assert message["title"] == f"{daan.name} has accepted your offer"
    assert (message["kind"], message["address"]) == ("challenge", f"#/table/{table}")


def test_each_turn_at_a_slow_table_gets_one_message_in_her_language(club, service):
    host, guest = new_player(club, "Daan <b>"), club.stranger()
    table = slow_table(host, guest)
    inbox = service.subscribe(guest, language="tr")
    for _ in range(2):
        play_turn(host, table)
        message = inbox.next()
        guest.act(table, "throw")  # still the same turn
        service.catch_up(club)
        assert inbox.messages[-1] == message
        guest.act(table, **bot.next_action(guest.view(table)))
    assert titles(inbox) == ["Daan <b> ile maçında sıra sende"] * 2
    assert (message["address"], message["count"]) == (f"#/table/{table}", 1)
    assert (message["body"], message["language"]) == ("1 sayılık maç · 0–0", "tr")


def test_a_slow_offer_that_is_accepted_is_a_turn(club, service):
    ayse, daan = new_player(club), new_player(club)
    inbox, offer = service.subscribe(ayse, kinds=["turn"]), challenge(ayse, daan, slow=True)
    daan.request("POST", f"{OFFERS}/{offer['id']}/accept").raise_for_status()
    assert inbox.next()["title"] == f"{daan.name} has accepted your offer"


def test_a_challenge_reaches_each_device_that_wants_it_and_expires_soon(club, service):
    ayse, robot = new_player(club), new_player(club)
    robot.request("PUT", "/api/v1/me", json={"bot": True}).raise_for_status()
    phone, laptop = service.subscribe(ayse), service.subscribe(new_device(ayse), language="nl")
    tablet = service.subscribe(device := new_device(ayse), kinds=["turn"])
    challenge(robot, ayse)
    assert phone.next()["title"] == f"{robot.name} (bot) challenges you"
    assert laptop.next()["title"] == f"{robot.name} (bot) daagt je uit"
    headers = phone.posts[0].headers
    assert (int(headers["ttl"]) <= 120, headers["urgency"]) == (True, "high")
    tablet.subscribe(device).raise_for_status()  # a kind that is turned on brings no backlog
    service.catch_up(club)
    assert tablet.posts == []


def test_a_live_challenge_is_kept_for_two_minutes_unless_it_ends_sooner(club, service):
    ayse, with_page, without = (new_player(club) for _ in range(3))
    inbox = service.subscribe(ayse)
    with looking(ayse):
        challenge(without, ayse)
        club.clock.skip(60)
        service.catch_up(club)
    service.catch_up(club)
    club.clock.skip(RELOAD_SECONDS)
    assert inbox.next()["until"] < club.clock.date() + 60
    with looking(with_page):
        challenge(with_page, ayse)
        assert 60 < inbox.next()["until"] - club.clock.date() <= 120


def test_nothing_is_sent_of_what_waited_before_nor_of_a_blocked_player(club, service):
    ayse, daan, pest = (new_player(club) for _ in range(3))
    challenge(daan, ayse)
    slow_table(ayse, daan)
    started(daan, [], [ayse, daan])
    ayse.request("PUT", f"/api/blocks/{pest.id}").raise_for_status()
    inbox = service.subscribe(ayse)
    pest.request("POST", OFFERS, json={"opponent": ayse.name})
    service.catch_up(club)
    assert inbox.posts == []


def test_a_repeated_challenge_waits_for_the_end_of_a_quiet_time(club, service):
    ayse, daan = new_player(club), new_player(club)
    inbox = service.subscribe(ayse)
    challenge(daan, ayse)
    inbox.next()
    for length in (3, 5, 7):
        challenge(daan, ayse, slow=True, length=length)
    service.catch_up(club)
    assert len(inbox.posts) == 1
    club.clock.skip(QUIET_SECONDS)
    assert inbox.next()["body"] == "Match to 7"


def test_a_call_while_she_looks_is_sent_only_if_she_leaves_soon_after(club, service):
    ayse, seen, missed = (new_player(club) for _ in range(3))
    inbox = service.subscribe(ayse)
    with looking(new_device(ayse)) as page:
        challenge(seen, ayse, slow=True)
        service.catch_up(club)
        club.clock.skip(SEEN_SECONDS)
        challenge(missed, ayse, slow=True)
        service.catch_up(club)
        assert inbox.posts == []
        page.follow(1, "yours", hidden=True)
        service.catch_up(club)
        club.clock.skip(RELOAD_SECONDS)
        inbox.next()
    service.catch_up(club)
    assert titles(inbox) == [f"{missed.name} challenges you at a slow table"]


def test_a_league_gives_one_pairing_at_a_time_and_a_score_to_confirm(club, service):
    organiser, *players = (new_player(club) for _ in range(5))
    ayse, inbox = players[0], service.subscribe(players[0])
    view = started(organiser, [], players, format="league", length=3)
    first = next(one for one in playable(view) if ayse.name in one["names"])
    (other,) = (one for one in players[1:] if one.name in first["names"])
    message = inbox.next()
    assert message["title"] == f"Your next opponent: {other.name}"
    assert message["address"] == f"#/tournament/{view['id']}"
    assert message["body"].startswith("Tavla gecesi · Match to 3")
    enter(other, view, first, [3, 1] if first["names"][0] == other.name else [1, 3])
    message = inbox.next()
    assert message["title"] == f"{other.name} has sent a score for you to confirm"
    assert "1–3" in message["body"]
    service.catch_up(club)
    assert len(inbox.posts) == 2


def test_new_terms_and_the_scores_against_her_each_bring_one_message(club, service):
    he, she = new_player(club), new_player(club)
    terms = {"name": "Lig", "format": "league", "double": True}
    view, inbox = create(he, [], **terms).json(), service.subscribe(she)
    for player in (he, she):
        do(player, view, "join")
    for length in (3, 1):
        view = do(he, view, "terms", terms=terms | {"length": length})
    assert "until you agree" in inbox.next()["title"]
    do(she, view, "agree", terms_version=view["terms_version"])
    for pairing in playable(start(he, view).json()):
        enter(he, view, pairing, [int(name == he.name) for name in pairing["names"]])
    service.catch_up(club)
    told = [title for title in titles(inbox) if "next opponent" not in title]
    assert (len(told), "score against you" in told[-1]) == (2, True)


def test_an_entrant_who_has_deleted_himself_is_called_a_former_player(club, service):
    organiser, ayse, *others = (new_player(club) for _ in range(5))
    view = started(organiser, [], [ayse, *others])
    (hers,) = (one for one in playable(view) if ayse.name in one["names"])
    (theirs,) = (one for one in playable(view) if one is not hers)
    inbox = service.subscribe(ayse)
    enter(organiser, view, theirs, [5, 0]).raise_for_status()
    winner = next(one for one in others if one.name == theirs["names"][0])
    winner.request("DELETE", "/api/v1/me").raise_for_status()
    enter(organiser, view, hers, [5 * (name == ayse.name) for name in hers["names"]])
    assert inbox.next()["title"] == "Your next opponent: A former player"


def test_she_is_told_when_her_opponent_sits_at_their_tournament_table(club, service):
    ayse, daan = new_player(club), new_player(club)
    view, inbox = started(daan, [], [ayse, daan], online=True), service.subscribe(ayse)
    table = do(daan, view, "table", pairing=playable(view)[0]["id"])["pairings"][0]["table"]
    daan.act(table, "sit")
    message = inbox.next()
    assert message["title"] == f"{daan.name} is waiting for you at the table"
    assert message["address"] == f"#/table/{table}"


def test_a_deadline_is_told_a_day_ahead_for_an_unplayed_match(club, service):
    organiser, *players = (new_player(club) for _ in range(5))
    view = started(organiser, [], players, length=3)
    named = {player.name: player for player in players}
    (ayse, daan), (done, _) = ([named[name] for name in one["names"]] for one in playable(view))
    inbox, other = service.subscribe(ayse), service.subscribe(done)
    enter(done, view, playable(view)[1], [3, 0]).raise_for_status()  # not yet confirmed
    deadline = club.clock.date() + 3 * DAY
    do(organiser, view, "round", draw="main", round=1, length=3, deadline=deadline)
    with looking(ayse):
        for seconds in (2 * DAY, SEEN_SECONDS):  # looking at Tavla does not show her a deadline
            club.clock.skip(seconds)
            service.catch_up(club)
        assert inbox.posts == []
    service.catch_up(club)
    club.clock.skip(RELOAD_SECONDS)
    message = inbox.next()
    assert message["title"] == f"Your match against {daan.name} is due within a day"
    assert (message["deadline"]["at"], other.posts) == (deadline, [])
    assert DAY - 600 < int(inbox.posts[0].headers["ttl"]) < DAY


def test_the_moves_of_a_live_match_cause_no_query_for_its_subscribers(club, service):
    players = new_player(club), new_player(club)
    table, queried = table_for(*players, length=5), set()
    for player in players:
        service.subscribe(player)
    service.catch_up(club)

    def note(_connection, _cursor, statement, values, *_):
        if "push_subscriptions" in statement:
            queried.update(bytes(one) for one in values if isinstance(one, memoryview))

    sa.event.listen(sa.Engine, "before_cursor_execute", note)
    try:
        for _ in range(4):
            play_turn(players[players[0].view(table)["player"]], table)
        service.catch_up(club)
    finally:
        sa.event.remove(sa.Engine, "before_cursor_execute", note)
    assert queried  # the devices with which it caught up
    assert queried.isdisjoint(hashed(player.token) for player in players)
