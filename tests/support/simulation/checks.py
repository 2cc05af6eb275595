"""What must hold after each step of a simulated club."""

import collections
import functools
import itertools

import pytest
import sqlalchemy as sa

from tavla.analysis.course import EXERCISE_PREFIX
from tavla.club.rating import Standing, after_match
from tavla.server.db.schema import metadata
from tavla.server.db.schema.push import subscriptions
from tavla.server.db.schema.seasons import members
from tavla.server.db.transactions import snapshot
from tavla.study.store.schema import cards, tries
from tavla.study.store.schema import collections as kept_collections

from support import seasons, tournaments
from support.accounts import devices_of
from support.server import TABLES, eventually
from support.simulation.lobby_rules import challenged_by, offers_of
from support.simulation.season_rules import everyone_in

RATED = """
    SELECT number, player_0, player_1, winner, length FROM results
    JOIN tables ON id = table_id WHERE results.rated
    UNION ALL SELECT number, player_0, player_1, winner, length FROM tournament_results WHERE rated
    ORDER BY number
"""


def tables_keep_what_was_acknowledged_and_nobody_loses_a_game_unseen(club):
    for match in list(club.matches.values()):
        if not any(match.seats):
            del club.matches[match.id]
            continue
        view = club.watcher.view(match.id)
        _assert_has_no_former_name(club, view)
        assert view["sequence"] >= match.sequence
        assert view["results"][: len(match.results)] == match.results
        if said := {remark for person, remark in match.remarks if person in club.people}:
            with snapshot(club.server.stored) as connection:
                assert said <= set(connection.scalars(sa.text("SELECT id FROM remarks")))
        for person in filter(None, match.seats):
            if any(at is match and not is_hidden for _, _, at, is_hidden in person.sockets):
                match.note(view, [match.seats.index(person)])
        for game, result in enumerate(view["results"], start=1):
            seen = match.seen[loser := 1 - result["winner"]]
            is_whole_match = view["can_be_lost_whole"] and game > 1 and seen
            assert game in seen or is_whole_match or loser in match.given_up, result


def only_her_devices_act_as_a_player(club):
    for person in club.active():
        held = {match.id for match in club.matches.values() if person in match.seats}
        assert set(person.devices[-1].listed()) >= held
        if person.id:
            assert len(devices_of(person.devices[-1])) == len(person.devices)
    barred = [person.devices[-1] for person in club.people if person.barred]
    for device in club.former_devices[-3:] + barred:
        listed = device.request("GET", TABLES)
        assert listed.is_error or {row["id"] for row in listed.json()} <= club.set_aside


def a_name_is_stored_once_and_a_former_one_nowhere(club):
    with snapshot(club.server.stored) as connection:
        stored = {
            name: connection.exec_driver_sql(f"SELECT * FROM {name}").all()
            for name in metadata.tables
        }
    rows = {name: repr([tuple(row) for row in found]) for name, found in stored.items()}
    _assert_has_no_former_name(club, rows)
    for player in club.players():
        assert [name for name in rows if player.name in rows[name]] == ["players"]
    for season_id, name in club.anonymous:  # another organiser's season may still have her
        assert {table for table in rows if name in rows[table]} <= {members.name}
        assert not [row for row in stored[members.name] if season_id in row and name in row]


def _assert_has_no_former_name(club, anything):
    text = str(anything)
    assert [name for name in club.former_names if name.split()[1] in text] == []


def ratings_equal_a_recount(club):
    def is_recounted():
        standings = {}
        with snapshot(club.server.stored) as connection:
            for _, *ids, winner, length in connection.execute(sa.text(RATED)):
                ids = ids[winner], ids[1 - winner]
                before = (standings.get(one, Standing()) for one in ids)
                standings.update(zip(ids, after_match(*before, length), strict=True))
            stored = connection.execute(sa.text("SELECT id, rating, experience FROM players"))
            return all(own == pytest.approx(standings.get(i, Standing())) for i, *own in stored)

    eventually(is_recounted, seconds=20)  # a correction is counted after its reply


def a_player_whose_opponent_is_out_can_end_the_match(club):
    for match in club.matches.values():
        able = [person for person in match.seats if person and not person.barred]
        barred = any(person and person.barred for person in match.seats)
        if len(able) == 1 and barred:
            view = able[0].devices[0].view(match.id)
            has_begun = view["throws"] or view["results"]
            assert view["claim"] or view["phase"] == "over" or not has_begun


def tournaments_keep_what_was_acknowledged_and_have_somebody_to_end_them(club):
    able = club.members()
    for known in list(club.tournaments.values()):
        club.tournaments[known["id"]] = view = tournaments.read(club.watcher, known)
        _assert_has_no_former_name(club, view)
        assert view["revision"] > known["revision"] or view == known
        is_settled = view["phase"] == "over" or view["void"]
        if able and not (is_settled or view["season"] or club.organiser_of(view)):
            if view["heirs"] == "owner":
                club.owner.do("tournament", id=view["id"], organiser=able[0].name)
            else:
                for player in able:
                    tournaments.act(player.devices[0], view, "take_over")
            view = club.tournaments[view["id"]] = tournaments.read(club.watcher, view)
            assert club.organiser_of(view), "nobody can end the tournament"


def a_seasons_table_follows_from_its_nights(club):
    for known in club.seasons.values():
        if (able := club.members()) and not club.organiser_of(seasons.page(club.watcher, known)):
            club.owner.do("season", id=known["id"], organiser=able[0].name)
        club.seasons[known["id"]] = view = seasons.page(club.watcher, known)
        _assert_has_no_former_name(club, view)
        nights = [tournaments.read(club.watcher, night) for night in reversed(view["nights"])]
        people = {row["member"]: (row["name"], row["player"]) for row in everyone_in(view)}
        for night in nights:
            assert night["organisers"] == view["organisers"]
            entered = {row["member"]: (row["name"], row["player"]) for row in night["standings"]}
            assert len(entered) == len(night["standings"])
            assert entered.items() <= people.items()
        served = seasons.served_table(view, "member")
        counted = seasons.plain_table(view, nights, served, _member_of)
        fields = slice(-1 if known["id"] in club.successors else None)  # they came with a rating
        assert [row[fields] for row in served.values()] == [row[fields] for row in counted.values()]


def _member_of(night, entrant):
    return next(row["member"] for row in night["standings"] if row["entrant"] == entrant)


def strangers_find_nothing_that_is_not_listed(club):
    views = (*club.tournaments.values(), *club.seasons.values())
    paths = ["/api/tournaments?over=true&", "/api/tournaments?over=false&", "/api/seasons?"]
    found = "".join(club.watcher.request("GET", f"{path}limit=99").text for path in paths)
    assert [view["id"] in found for view in views] == [view["listed"] for view in views]


def failed_exercises_belong_to_whoever_failed_them(club):
    kept = collections.defaultdict(list)
    with snapshot(club.server.stored) as connection:
        for card in connection.execute(
            cards.select().where(cards.c.decision.startswith(EXERCISE_PREFIX))
        ):
            kept[card.identity].append(card.decision)
    failed = (person.failed for person in club.people if person.failed)
    assert sorted(map(sorted, kept.values())) == sorted(map(sorted, failed))


def collections_belong_to_whoever_kept_them_and_no_round_outlasts_its_collection(club):
    named, decks = collections.defaultdict(list), set()
    with snapshot(club.server.stored) as connection:
        for one in connection.execute(kept_collections.select()):
            decks.add((one.identity, f"collection-{one.id}"))
            if one.name:
                named[one.identity].append(one.id)
        tried = connection.execute(tries.select().where(tries.c.deck.startswith("collection-")))
        assert {(one.identity, one.deck) for one in tried} <= decks
    kept = (person.collections for person in club.people if person.collections)
    assert sorted(map(sorted, named.values())) == sorted(map(sorted, kept))


def her_pages_show_her_offers_and_none_of_a_blocked_player(club):
    for player in (one for one in club.members() if one.news or one.blocked):
        apart = {other.id for other in player.blocked}
        shown = [one for one in offers_of(player) if one["state"] == "open"]
        assert not [one for one in shown if one["maker"]["id"] in apart]
        for page, _ in player.news:
            eventually(functools.partial(_is_up_to_date, page, player), seconds=20)
        for match in (one for one in club.matches.values() if player in one.seats):
            if unheard := [said for person, said in match.remarks if person in player.blocked]:
                heard = player.devices[-1].get(match.id, "remarks").text
                assert not [said for said in unheard if said in heard]


def _is_up_to_date(page, player):
    for message in page.waiting(1):
        page.offers = message["offers"]
    shown, stored = (
        [(one["id"], one["maker"]["name"]) for one in offers if one["state"] == "open"]
        for offers in (page.offers, offers_of(player))
    )
    return shown == stored


def only_her_devices_are_notified_and_not_while_she_looks(club):
    with snapshot(club.server.stored) as connection:
        stored = set(connection.scalars(sa.select(subscriptions.c.endpoint)))
    assert stored == {inbox.endpoint for one in club.people for inbox in one.inboxes.values()}
    for person in club.people:
        for maker, inbox in itertools.product(person.seen_challengers, person.inboxes.values()):
            assert not challenged_by(maker, inbox)


def only_her_latest_calendar_link_works(club):
    for link, player in list(club.calendars.items())[-2:]:
        feed = club.server.plain.get(link)
        assert feed.is_success == (player in club.active() and player.calendar == link)
        _assert_has_no_former_name(club, feed.text.replace("\r\n ", ""))


def no_bot_is_in_the_ranking(club):
    if bots := {player.id for player in club.players() if player.is_bot}:
        ranking = club.watcher.request("GET", "/api/v1/players").json()
        assert not bots & {one["id"] for one in ranking}


ALL = (
    tables_keep_what_was_acknowledged_and_nobody_loses_a_game_unseen,
    only_her_devices_act_as_a_player,
    a_name_is_stored_once_and_a_former_one_nowhere,
    ratings_equal_a_recount,
    failed_exercises_belong_to_whoever_failed_them,
    collections_belong_to_whoever_kept_them_and_no_round_outlasts_its_collection,
    a_player_whose_opponent_is_out_can_end_the_match,
    tournaments_keep_what_was_acknowledged_and_have_somebody_to_end_them,
    a_seasons_table_follows_from_its_nights,
    strangers_find_nothing_that_is_not_listed,
    her_pages_show_her_offers_and_none_of_a_blocked_player,
    only_her_devices_are_notified_and_not_while_she_looks,
    only_her_latest_calendar_link_works,
    no_bot_is_in_the_ranking,
)
