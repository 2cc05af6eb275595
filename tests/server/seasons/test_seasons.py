"""A season's routes: its terms, its table, and the lists."""

import csv
import io

import pytest

from tavla.server.roster import draft

from support import tournaments
from support.news import page_of
from support.players import new_player
from support.seasons import (
    PAGES,
    SEASONS,
    act,
    do,
    link,
    member_page,
    new_season,
    numbers,
    page,
    played_night,
    points,
    table,
)
from support.server import code


@pytest.fixture
def secretary(server):
    return new_player(server)


def test_a_program_needs_only_the_public_routes(server, secretary):
    season = secretary.request("POST", SEASONS, json={"name": "Kış"}).raise_for_status().json()
    assert (season["name"], season["standings"]) == ("Kış", [])
    for names in (["Işıl", "Daan", "Can"], ["  DAAN ", "ışıl", "Emre"]):
        night = tournaments.started(secretary, names, format="league", season=season["id"])
        for pairing in night["pairings"]:
            score = [5, 0] if pairing["entrants"][0] < pairing["entrants"][1] else [0, 5]
            tournaments.enter(secretary, night, pairing, score).raise_for_status()
    rows = server.plain.get(f"{SEASONS}/{season['id']}").json()["standings"]
    assert [(row["place"], row["name"], row["points"]) for row in rows] == [
        *[(1, "Işıl", 18), (1, "Daan", 18), (3, "Can", 4), (3, "Emre", 4)]
    ]
    other = new_player(server)
    assert code(tournaments.create(other, [], season=season["id"])) == (403, "not_organiser")
    assert code(tournaments.create(other, [], season="0")) == (404, "unknown_season")
    assert code(other.request("GET", f"{SEASONS}/0")) == (404, "unknown_season")
    assert code(server.stranger().request("POST", SEASONS, json={"name": "A"}))[1] == "no_player"


def test_bad_points_are_refused_with_their_cause(secretary):
    season = new_season(secretary)
    for terms, refusal in (
        ({"points": [3, 6]}, "points_rising"),
        ({"points": [3, -1]}, "points_range"),
        ({"attendance": 10**30}, "points_range"),
        ({"points": [1] * 257}, "points_many"),
        ({"points": [2.555]}, "points_range"),
        ({"points": ["3"]}, "malformed"),
        ({"attendance": True}, "malformed"),
        ({"best": 0}, "best_range"),
        ({"name": " "}, "name_empty"),
    ):
        made = secretary.request("POST", SEASONS, json={"name": "Kış", **terms})
        assert code(made) == code(act(secretary, season, "terms", **terms)) == (400, refusal)
    assert page(secretary, season) == season


def test_points_may_have_decimals(secretary):
    season = new_season(secretary, points=[2.0, 0.2], attendance=0.1, best=3)
    for names in (["Ali", "Can"], ["Ali", "Can"]):
        played_night(secretary, season, names)
    assert points(secretary, season) == {"Ali": 4.2, "Can": 0.6}
    sheet = secretary.request("GET", f"{PAGES}/{season['id']}/standings.csv?separator=;").text
    assert sheet.splitlines()[2].endswith(';"0,3";"0,3";0')
    view = do(secretary, season, "terms", points=[], attendance=0.5)
    assert [repr(row["points"]) for row in view["standings"]] == ["1", "1"]


def test_new_points_reach_back_and_leave_the_other_terms(secretary):
    season = new_season(secretary, best=1)
    for names in (["Ali", "Can"], ["Can", "Ali"], ["Can", "Ali"]):
        played_night(secretary, season, names)
    assert do(secretary, season, "terms", points=[3], attendance=2)["best"] == 1
    assert points(secretary, season) == {"Can": 5, "Ali": 5}
    assert do(secretary, season, "terms", best=None)["name"] == season["name"]
    assert points(secretary, season) == {"Can": 12, "Ali": 9}


def test_a_members_page_and_the_spreadsheet_add_up_to_the_table(secretary):
    season = new_season(secretary, best=1)
    first = played_night(secretary, season, ["Ali", "=1+1"], ["Gül"], name="=Bir")
    second = played_night(secretary, season, ["=1+1", "Ali"], name="İki")
    view = page(secretary, season)
    own = member_page(secretary, season, numbers(view)["Ali"])
    nights = [(one["id"], one["place"], one["points"], one["counted"]) for one in own["played"]]
    assert nights == [(first["id"], 1, 11, True), (second["id"], 2, 7, False)]
    matches = [(one["night"], one["score"]) for one in own["matches"]]
    assert matches == [(0, [1, 0]), (0, [1, 0]), (1, [0, 1])]
    assert own["matches"][-1]["rating"] == own["rating"]
    assert 1500 + sum(one["change"] for one in own["matches"]) == pytest.approx(own["rating"])
    opponents = [(one["name"], one["won"], one["lost"]) for one in own["opponents"]]
    assert opponents == [("=1+1", 1, 1), ("Gül", 1, 0)]
    assert [one["winners"][0]["name"] for one in view["nights"]] == ["=1+1", "Ali"]

    answer = secretary.request("GET", f"{PAGES}/{season['id']}/standings.csv?separator=;")
    rows = list(csv.reader(io.StringIO(answer.content.decode("utf-8-sig")), delimiter=";"))
    assert [row[:4] + row[7:] for row in rows] == [
        ["Place", "Name", "Points", "Nights", "1. =Bir", "2. İki", "Points not counted"],
        ["1", "Ali", "11", "2", "11", "7", "7"],
        ["1", "'=1+1", "11", "2", "7", "11", "7"],
    ]


def test_the_next_night_is_made_from_the_last(server, secretary):
    season = new_season(secretary, ["Can", "Emre", "Ali"])
    terms = {"format": "swiss", "hit_and_run": True}
    played = played_night(secretary, season, ["Ali", "Can", "Emre"], ["Gül"], **terms)
    last = do(secretary, season, "status", member=2, status="retired")["last_night"]
    body = {**last["terms"], "season": season["id"], "members": last["members"]}
    night = tournaments.create(secretary, [], **body).raise_for_status().json()
    assert [row["name"] for row in night["standings"]] == ["Ali", "Can", "Gül"]
    assert (played["terms"]["rounds"], night["terms"]) == (2, played["terms"] | {"rounds": None})
    assert list(points(secretary, season)) == ["Ali", "Can", "Emre"]
    assert page(server.stranger(), season)["last_night"] is None


def test_a_new_season_takes_over_members_with_spellings_links_and_ratings(server, secretary):
    old, ali = new_season(secretary, ["Ali", "Aly", "Can", "Emre"]), new_player(server)
    do(secretary, old, "merge", member=2, into=1)
    link(secretary, old, ali, 1)
    played_night(secretary, old, ["Ali", "Can"], ["Gül"])
    ratings = [row["rating"] for row in table(secretary, old)]
    do(secretary, old, "status", member=4, status="retired")
    assert code(ali.request("POST", PAGES, json={"name": "B", "earlier": old["id"]}))[0] == 403
    new = new_season(secretary, ["Daan"], earlier=old["id"], key="k" * 16)
    assert new_season(secretary, ["Daan"], earlier=old["id"], key="k" * 16) == new
    rows = [(row["name"], row["points"], row["rating"], row["player"]) for row in new["standings"]]
    assert rows == [
        ("Ali", 0, ratings[0], ali.id),
        ("Can", 0, ratings[1], None),
        ("Daan", 0, 1500, None),
    ]
    played_night(secretary, new, ["Aly", "Daan"])
    own = member_page(secretary, new, 1)
    assert own["rating"] > own["first_rating"] == ratings[0]


def test_a_season_is_listed_only_for_its_people_until_its_organiser_lists_it(server, secretary):
    def listed(client, **query):
        found = client.request("GET", PAGES, params={"limit": 200, **query}).json()
        return [(one["place"], one["requests"]) for one in found if one["id"] == season["id"]]

    season = new_season(secretary, ["Ali", "Can"])
    ali, asker, stranger = new_player(server), new_player(server), server.stranger()
    link(secretary, season, ali, 1)
    assert len(do(asker, season, "ask", member=2)["requests"]) == 1
    assert page(ali, season)["requests"] == []
    assert (listed(secretary, mine=True), listed(ali, mine=True)) == ([(None, 1)], [(1, 0)])
    assert listed(secretary) == listed(stranger) == listed(stranger, mine=True) == []
    do(secretary, season, "terms", listed=True)
    assert (listed(stranger), listed(stranger, mine=True)) == ([(None, 0)], [])


def test_its_page_hears_of_each_change_but_a_score_in_a_running_night(secretary):
    season = new_season(secretary)
    with page_of(secretary) as news:
        news.follow(1, "season", id=season["id"])
        night = tournaments.started(secretary, list("ABCD"), season=season["id"], length=1)
        assert len(news.waiting(1)) == 2
        heard = []
        while playable := tournaments.playable(night):
            night = tournaments.enter(secretary, night, playable[0], [1, 0]).json()
            heard.append(len(news.waiting(1)))
        assert heard == [0, 0, 1]
        do(secretary, season, "terms", name="Bahar")
        assert news.waiting(1)


def test_deleting_a_season_takes_its_nights(server, secretary, monkeypatch):
    season = new_season(secretary)
    nights = [played_night(secretary, season, ["Ali", "Can"])]
    nights.append(tournaments.started(secretary, ["Ali", "Can"], season=season["id"]))
    monkeypatch.setattr(draft, "MAX_NIGHTS", 2)
    assert code(tournaments.create(secretary, [], season=season["id"])) == (400, "too_many_nights")
    path = f"{PAGES}/{season['id']}"
    assert code(new_player(server).request("DELETE", path)) == (403, "not_organiser")
    assert secretary.request("DELETE", path).status_code == 204
    for gone in (path, *(f"{tournaments.TOURNAMENTS}/{night['id']}" for night in nights)):
        assert secretary.request("GET", gone).status_code == 404


def test_a_night_that_is_ended_before_any_result_gives_no_points(secretary):
    season = new_season(secretary)
    night = tournaments.started(secretary, ["Ali", "Can"], format="league", season=season["id"])
    tournaments.finish(secretary, night).raise_for_status()
    assert points(secretary, season) == {"Ali": 0, "Can": 0}
