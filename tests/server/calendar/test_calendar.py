"""The private calendar feed."""

from datetime import UTC, datetime, timedelta

import icalendar

from support.accounts import ME, Owner, rename, use_key
from support.players import link_due, new_player, resign
from support.server import code
from support.tournaments import do, enter, playable, started

DEADLINE = datetime(2031, 5, 6, 19, 30, tzinfo=UTC)


def new_link(player, language="en"):
    answer = player.request("POST", "/api/calendar", params={"language": language})
    return answer.raise_for_status().json()["url"]


def events(server, link):
    """As a calendar app asks: with no token."""
    answer = server.plain.get(link).raise_for_status()
    assert answer.headers["content-type"] == "text/calendar; charset=utf-8"
    return icalendar.Calendar.from_ical(answer.content).events


def test_a_feed_has_deadlines_and_slow_matches_until_they_are_played(server):
    ayse, daan = new_player(server), new_player(server)
    link, turkish = new_link(ayse), new_link(daan, "tr")
    assert events(server, link) == []
    lines = server.plain.get(link).text.splitlines()
    for line in (
        "X-WR-CALNAME:Tavla",
        "REFRESH-INTERVAL;VALUE=DURATION:PT1H",
        "X-PUBLISHED-TTL:PT1H",
    ):
        assert lines.count(line) == 1
    night = started(ayse, [], linked=[ayse, daan], name="Cuma; akşamı, END:VEVENT")
    [undated] = events(server, link)
    assert (undated.end - undated.start, undated.location) == (timedelta(days=2), "Board 1")
    do(ayse, night, "round", draw="main", round=1, length=5, deadline=DEADLINE.timestamp())
    table = link_due(ayse, daan)
    rename(daan, name := f"Daan {daan.id}").raise_for_status()
    deadline, slow = events(server, link)
    assert deadline.summary == f"Deadline: tavla against {name} (Cuma; akşamı, END:VEVENT)"
    assert (deadline.uid, deadline.start) == (undated.uid, DEADLINE)
    assert deadline.alarms.times[0].trigger == DEADLINE - timedelta(days=1)
    assert slow.summary == f"Tavla against {name}"
    assert slow.url == f"http://127.0.0.1:{server.port}/#/table/{table}"
    assert events(server, turkish)[1].summary == f"Sıra sende: {ayse.name} ile tavla"
    enter(ayse, night, playable(night)[0], [5, 0]).raise_for_status()
    resign(daan, table)
    assert events(server, link) == []


def test_a_guest_without_a_name_is_not_called_deleted(server):
    link_due(ayse := new_player(server), server.stranger())
    assert [one.summary for one in events(server, new_link(ayse))] == ["Tavla against Your friend"]


def test_a_link_opens_only_its_feed_and_ends(server):
    ayse, owner = new_player(server), Owner(server)
    replaced, link = new_link(ayse), new_link(ayse)
    assert server.plain.get(replaced).status_code == 404
    assert code(use_key(server.stranger(), link.split("/")[-3])) == (403, "unknown_key")
    for barred, status in (True, 403), (False, 200):
        owner.do("member", player=ayse.id, barred=barred)
        assert server.plain.get(link).status_code == status
    assert ayse.request("GET", "/api/calendar").json()["made_at"]
    ayse.request("DELETE", "/api/calendar").raise_for_status()
    assert ayse.request("GET", "/api/calendar").json() == {"made_at": None}
    assert server.plain.get(link).status_code == 404
    link = new_link(ayse)
    ayse.request("DELETE", ME).raise_for_status()
    assert server.plain.get(link).status_code == 404
