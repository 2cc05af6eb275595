import codecs
import csv
from concurrent.futures import ThreadPoolExecutor

import pytest
import sqlalchemy as sa

from tavla.server.db.schema.tournaments import tournaments
from tavla.server.db.transactions import transaction

from support.players import new_player, resign, table_for, throw_for_the_start
from support.server import TABLES, Client, Server, code, eventually
from support.tournaments import (
    TOURNAMENTS,
    act,
    between,
    create,
    do,
    enter,
    finish,
    log_of,
    playable,
    rating,
    read,
    sit_at,
    start,
    started,
)

FOUR = ["Ali", "Berk", "Can", "Deniz"]


def test_each_format_runs_to_its_end_through_the_public_routes(either_server):
    organiser = new_player(either_server)
    for terms, count in (
        ({}, 4),
        ({"format": "league"}, 10),
        ({"format": "swiss", "rounds": 3}, 6),
    ):
        view, played = started(organiser, [*FOUR, "Ece"], length=5, **terms), 0
        while view["phase"] == "running":
            view = enter(organiser, view, playable(view)[0], [6, 2]).raise_for_status().json()
            played += 1
        assert (played, view["phase"], view["standings"][0]["place"]) == (count, "over", 1)
        assert read(Client(either_server, None), view) == view
    either_server.stop()
    either_server.start()
    assert read(organiser, view) == view
    unchanged = organiser.request("GET", f"{TOURNAMENTS}/{view['id']}?after={view['revision']}")
    assert (unchanged.status_code, unchanged.content) == (204, b"")
    past = organiser.request("GET", "/api/tournaments?over=true&mine=true&limit=9").json()
    assert (len(past), past[0]["winners"][0]) == (3, view["standings"][0]["name"])


def test_bad_entries_are_named_and_change_nothing(server):
    organiser = new_player(server)
    many = [f"Çağrı Öztürkoğlu {number}" for number in range(257)]
    for entrants, refusal in (
        (["Işık", "Can", "IŞIK"], "entrant_doubled"),
        (["Can", "\a"], "entrant_name"),
        (["x" * 51], "entrant_long"),
        (many, "too_many_entrants"),
    ):
        assert code(create(organiser, entrants)) == (400, refusal)
    assert code(create(server.stranger(), FOUR)) == (404, "no_player")
    assert code(start(organiser, create(organiser, ["Can"]).json())) == (400, "too_few_entrants")
    view = create(organiser, FOUR, format="swiss", rounds=4).json()
    assert code(start(organiser, view)) == (400, "too_many_rounds")
    assert code(act(organiser, view, "enter", names=["Ece", "can"])) == (400, "entrant_doubled")
    assert read(organiser, view) == view
    do(organiser, view, "terms", terms={"name": "Az", "format": "swiss", "rounds": 3})
    view = start(organiser, view).json()
    assert code(start(organiser, view)) == (409, "tournament_started")
    assert code(enter(organiser, view, playable(view)[0], [7, 2])) == (400, "impossible_score")
    assert len(playable(started(organiser, many[:256], format="swiss"))) == 128


def test_only_an_organiser_or_the_two_players_together_set_a_result(server):
    organiser, helper, first, second, third = (new_player(server) for _ in range(5))
    view = started(organiser, [], linked=[first, second, third], format="league")
    pairing = between(view, first.name, second.name)
    for other in (helper, third, server.stranger(), Client(server, None)):
        assert enter(other, view, pairing, [5, 0]).status_code in (401, 403)
    for kind, body in (
        ("walkover", {"pairing": pairing["id"], "winner": 0}),
        ("withdraw", {"entrant": 2}),
        ("add_organiser", {"name": first.name}),
        ("resume", {}),
    ):
        assert code(act(first, view, kind, **body)) == (403, "not_organiser")
    for _ in range(2):
        reported = between(enter(first, view, pairing, [5, 3]).json(), *pairing["names"])
        assert (reported["score"], reported["report"]["score"]) == (None, [5, 3])
    assert code(enter(second, view, pairing, [3, 5])) == (409, "result_disputed")
    assert enter(second, view, pairing, [3, 5], disputes=True).is_success
    assert between(enter(first, view, pairing, [3, 5]).json(), *pairing["names"])["score"] == [3, 5]
    assert code(enter(second, view, pairing, [0, 5])) == (403, "result_stands")
    assert code(act(second, view, "clear", pairing=pairing["id"])) == (403, "not_organiser")
    do(organiser, view, "add_organiser", name=helper.name.upper())
    assert enter(helper, view, pairing, [0, 5]).is_success
    lines = [(line["entry"]["kind"], line["by"]) for line in log_of(server, view)[5:]]
    by = first, second, first, organiser, helper
    kinds = "report", "report", "confirm", "add_organiser", "score"
    assert lines == [(kind, player.name) for kind, player in zip(kinds, by, strict=True)]
    assert log_of(server, view)[-1]["entry"]["was"]["score"] == [3, 5]


def test_of_results_that_are_entered_at_once_none_is_lost_or_overwritten(either_server):
    organiser = new_player(either_server)
    view = started(organiser, [f"P{number}" for number in range(16)], format="swiss")
    entries = [(pairing, [5, conceded]) for pairing in playable(view) for conceded in (1, 2)]
    with ThreadPoolExecutor(len(entries)) as pool:
        sent = (pool.submit(enter, organiser, view, p, s, version=p["version"]) for p, s in entries)
        answers = [future.result() for future in list(sent)]
    stored = {pairing["id"]: pairing["score"] for pairing in read(organiser, view)["pairings"]}
    for (pairing, score), answer in zip(entries, answers, strict=True):
        assert answer.is_success == (stored[pairing["id"]] == score)
        assert answer.is_success or code(answer) == (409, "result_entered")
    assert len(stored) == 16


def test_a_correction_shows_what_it_undoes_and_counts_the_ratings_again(either_server):
    organiser, *players = (new_player(either_server) for _ in range(4))
    first, second, third = players
    view = started(organiser, ["Cihazsız"], linked=players, seeded=True, length=1)
    semi_final = between(view, first.name, second.name)
    enter(organiser, view, between(view, "Cihazsız", third.name), [0, 1])
    view = enter(organiser, view, semi_final, [1, 0]).json()
    assert [rating(player) for player in players] == [1510, 1490, 1500]
    enter(organiser, view, final := playable(view)[0], [0, 1])
    resign(third, table_for(second, third))
    refused = enter(organiser, view, semi_final, [0, 2], may_undo=[])
    assert code(refused) == (409, "would_undo")
    (undone,) = refused.json()["error"]["details"]["pairings"]
    assert (undone["names"], undone["score"], read(organiser, view)["phase"]) == (
        final["names"],
        [0, 1],
        "over",
    )
    view = enter(organiser, view, semi_final, [0, 2], may_undo=[final["id"]]).json()
    assert code(enter(organiser, view, final, [0, 1], version=final["version"])) == (
        409,
        "pairing_changed",
    )
    assert [round(rating(player)) for player in players] == [1490, 1520, 1490]
    profile = second.request("GET", f"/api/players/{second.id}/profile").json()
    assert (profile["won"], profile["history"][0]) == (2, 1510)
    assert log_of(organiser, view)[-1]["entry"]["undone"][0]["score"] == [0, 1]
    organiser.request("DELETE", f"/api/tournaments/{view['id']}").raise_for_status()
    assert [rating(player) for player in players] == [1500, 1510, 1490]


def test_an_online_match_has_the_tournaments_terms_and_fills_in_its_result(either_server):
    organiser, *players = (new_player(either_server) for _ in range(3))
    clock = {"delay": 15, "reserve": 600}
    view = started(
        organiser, [], linked=players, seeded=True, length=1, clock=clock, hit_and_run=True
    )
    (pairing,) = playable(view)
    with ThreadPoolExecutor(2) as pool:
        views = list(
            pool.map(lambda player: do(player, view, "table", pairing=pairing["id"]), players)
        )
    (pairing,), (same,) = map(playable, views)
    assert (pairing, pairing["board"], players[0].listed()) == (same, None, [pairing["table"]])
    sit_at(pairing, *players)
    table = players[0].view(pairing["table"])
    assert (table["rated"], table["can_be_lost_whole"]) == (True, True)
    setup = table["setup"]
    assert (setup["clock"], setup["hit_and_run"], setup["length"]) == (clock, True, 1)
    throw_for_the_start(pairing["table"], *players)
    assert code(players[0].post(pairing["table"], "hint")) == (403, "no_help")
    resign(players[0], pairing["table"])
    either_server.stop()
    either_server.start()
    assert eventually(lambda: read(organiser, view)["pairings"][0]["score"]) == [0, 2]
    assert [one["scheme"] for one in (pairing, *read(organiser, view)["pairings"])] == [
        None,
        players[0].view(pairing["table"])["scheme"],
    ]
    assert ([rating(player) for player in players], log_of(organiser, view)[-1]["by"]) == (
        [1490, 1510],
        None,
    )
    (listed,) = organiser.request("GET", f"/api/players/{players[0].id}/matches").json()
    assert (listed["id"], listed["score"], listed["change"]) == (pairing["table"], [0, 2], -10)


def with_two_tables(server, **terms):
    """One player waits at the first, and both sit at the second. The deadline is in an hour."""
    organiser, *players = (new_player(server) for _ in range(5))
    view = started(organiser, [], linked=players, seeded=True, **terms)
    for pairing in playable(view):
        view = do(organiser, view, "table", pairing=pairing["id"])
    sit_at(playable(view)[0], players[3])
    sit_at(playable(view)[1], *players[1:3])
    deadline = server.clock.date() + 3600
    return do(organiser, view, "round", draw="main", round=1, length=5, deadline=deadline), players


@pytest.mark.parametrize("online", [True, False])
def test_a_deadline_outlasts_a_stop_and_decides_only_in_an_online_tournament(own_server, online):
    view, players = with_two_tables(own_server, online=online)
    own_server.stop()
    own_server.clock.skip(3601)
    own_server.start()
    players[1].request("DELETE", f"{TABLES}/{playable(view)[1]['table']}").raise_for_status()
    eventually(lambda: not read(own_server, view)["pairings"][1]["table"])
    eventually(lambda: read(own_server, view)["pairings"][0]["outcome"] or not online)
    decided, left, _ = read(own_server, view)["pairings"]
    assert (decided["outcome"], decided["winner"]) == (("walkover", 1) if online else (None, None))
    assert (left["outcome"], bool(left["board"])) == (None, not online)


def test_the_server_wakes_for_a_deadline(own_server):
    view, _ = with_two_tables(own_server, online=True)
    own_server.clock.skip(3601)
    assert eventually(lambda: read(own_server, view)["pairings"][0]["outcome"]) == "walkover"


def test_another_process_ends_a_match_on_time_after_its_own_has_stopped(postgres):
    location = postgres.new_database()
    with Server(location) as watching:
        with Server(location, clock=watching.clock) as first:
            organiser, *players = (new_player(first) for _ in range(3))
            view = started(organiser, [], players, length=1, clock={"delay": 5, "reserve": 60})
            (pairing,) = playable(do(organiser, view, "table", pairing=playable(view)[0]["id"]))
            sit_at(pairing, *players)
            throw_for_the_start(pairing["table"], *players)

        def score_after_a_while():
            watching.clock.skip(30)
            return read(watching, view)["pairings"][0]["score"]

        assert sorted(eventually(score_after_a_while, 20)) in ([0, 1], [0, 2])


@pytest.mark.parametrize("kind", ["swiss", "league"])
def test_finish_makes_the_standings_final_once(server, kind):
    organiser, player = new_player(server), new_player(server)
    view = started(organiser, FOUR, linked=[player], format=kind)
    for _ in range(3):
        view = enter(organiser, view, playable(view)[0], [5, 2]).json()
    assert code(finish(player, view)) == (403, "not_organiser")
    ended = finish(organiser, view).raise_for_status().json()
    assert (ended["phase"], ended["standings"]) == ("over", view["standings"])
    assert ended["winners"] == [row["entrant"] for row in view["standings"] if row["place"] == 1]
    assert finish(organiser, view).json() == ended == read(server, view)
    assert [line["entry"]["kind"] for line in log_of(server, view)[-2:]] == ["score", "finish"]


def test_a_knockout_or_an_undrawn_tournament_cannot_be_finished(server):
    organiser = new_player(server)
    for view in (started(organiser, FOUR), create(organiser, FOUR, format="swiss").json()):
        assert code(finish(organiser, view)) == (400, "cannot_finish")
        assert read(server, view) == view


def test_a_table_in_play_counts_after_an_early_end_only_if_that_is_undone(server):
    organiser, *players = (new_player(server) for _ in range(3))
    view = started(organiser, [], linked=players, format="league", length=1)
    (pairing,) = playable(do(organiser, view, "table", pairing=playable(view)[0]["id"]))
    sit_at(pairing, *players)
    throw_for_the_start(pairing["table"], *players)
    ended = finish(organiser, view).json()
    resign(players[0], pairing["table"])
    assert code(enter(players[1], view, pairing, [0, 2])) == (409, "tournament_over")
    assert (read(server, view), ended["standings"]) == (ended, view["standings"])
    do(organiser, view, "resume")
    assert eventually(lambda: read(server, view)["winners"]) == [2]


def test_groups_name_their_matches_and_seats_and_the_csv_marks_who_withdrew(server):
    organiser = new_player(server)
    view = started(organiser, [*FOUR, "Ece", "Fuat"], format="groups", groups=2, seeded=True)
    assert sorted(one["group"] for one in playable(view)) == [0, 0, 0, 1, 1, 1]
    assert sorted(view["origins"].values()) == [[[0, 1], [1, 2]], [[1, 1], [0, 2]]]
    do(organiser, view, "withdraw", entrant=6)
    content = server.request("GET", f"/api/tournaments/{view['id']}/standings.csv").content
    rows = {row["Name"]: row for row in csv.DictReader(content.decode("utf-8-sig").splitlines())}
    assert [rows[name]["Group"] for name in FOUR] == ["A", "B", "B", "A"]
    assert [name for name, row in rows.items() if row["Withdrawn"]] == ["Fuat"]


def test_a_correction_can_keep_a_swiss_round_and_so_does_a_players_own_withdrawal(server):
    organiser, player = new_player(server), new_player(server)
    view = started(organiser, [*FOUR, "Ece", "Fuat", "Gül"], [player], format="swiss")
    for pairing in playable(view):
        view = enter(organiser, view, pairing, [5, 0]).json()
    drawn = [one["id"] for one in view["pairings"]]
    refused = enter(organiser, view, pairing, [0, 5], may_undo=[])
    assert refused.json()["error"]["details"]["can_keep"]
    enter(organiser, view, pairing, [0, 5], may_undo=[], keep_round=True).raise_for_status()
    assert [one["id"] for one in do(player, view, "withdraw", entrant=8)["pairings"]] == drawn


def test_standings_open_in_excel_with_names_as_text(server):
    names = ["Işıl Çağ", '=HYPERLINK("x";"y")', "+90 Ali", "\N{FULLWIDTH COMMERCIAL AT}Can", "-Ece"]
    view = started(new_player(server), names, format="league")
    path = f"/api/tournaments/{view['id']}/standings.csv?language=tr&separator=;"
    content = server.request("GET", path).content
    headings, *rows = csv.reader(content.decode("utf-8-sig").splitlines(), delimiter=";")
    assert (content[:3], headings[:2]) == (codecs.BOM_UTF8, ["Sıra", "Ad"])
    assert [row[1] for row in rows] == [names[0], *(f"'{name}" for name in names[1:])]


@pytest.mark.thorough
@pytest.mark.before_release
@pytest.mark.parametrize("location", ["postgresql"], indirect=True)
def test_after_a_lost_connection_a_known_revision_is_read_again(either_server):
    view = create(new_player(either_server), ["Ali"]).json()
    cut_off = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
        WHERE datname = current_database() AND query LIKE 'LISTEN%'"""
    with transaction(either_server.stored) as connection:  # as after a failover and a new change
        connection.execute(tournaments.update(), {"name": "Başka"})
    with transaction(either_server.stored) as connection:
        assert connection.scalar(sa.text(cut_off))
    eventually(lambda: read(either_server, view)["name"] == "Başka")
