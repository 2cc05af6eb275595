"""Seasons, through the routes, and a count of a table that shares no code with the server's."""

import math
from collections import defaultdict

import pytest

from support import tournaments

SEASONS, PAGES = "/api/v1/seasons", "/api/seasons"


def new_season(organiser, members=(), **terms):
    body = {"name": "Kış sezonu", "members": list(members), **terms}
    return organiser.request("POST", PAGES, json=body).raise_for_status().json()


def page(client, season):
    return client.request("GET", f"{PAGES}/{season['id']}").raise_for_status().json()


def table(client, season):
    answer = client.request("GET", f"{SEASONS}/{season['id']}")
    return answer.raise_for_status().json()["standings"]


def points(client, season):
    return {row["name"]: row["points"] for row in table(client, season)}


def act(client, season, kind, **body):
    return client.request("POST", f"{PAGES}/{season['id']}/actions", json={"kind": kind, **body})


def do(client, season, kind, **body):
    return act(client, season, kind, **body).raise_for_status().json()


def numbers(view):
    """By name, the number of each member, guest and merged spelling in a season's page."""
    rows = (*view["standings"], *view["guests"], *view["spellings"])
    return {row["name"]: row["member"] for row in rows}


def member_page(client, season, number):
    path = f"{PAGES}/{season['id']}/members/{number}"
    return client.request("GET", path).raise_for_status().json()


def link(organiser, season, player, number):
    do(player, season, "ask", member=number)
    return do(organiser, season, "approve", player_id=player.id, member=number)


def play_out(organiser, night, score_of):
    """Enter `score_of(pairing)` for each open match, until there is none."""
    while playable := tournaments.playable(night):
        answer = tournaments.enter(organiser, night, playable[0], score_of(playable[0]))
        night = answer.raise_for_status().json()
    return night


def played_night(organiser, season, names, guests=(), **terms):
    """A league to 1 point, which ends in the order of `names`, and then of `guests`."""
    terms = {"format": "league", "length": 1, "season": season["id"], **terms}
    night = tournaments.started(organiser, names, guests=list(guests), **terms)
    return play_out(
        organiser, night, lambda p: [1, 0] if sorted(p["entrants"]) == p["entrants"] else [0, 1]
    )


def is_final(night):
    main = [pairing for pairing in night["pairings"] if pairing["draw"] == "main"]
    has_final = main and night["terms"]["format"] == "knockout"
    has_result = any(one["outcome"] not in (None, "bye", "unplayed") for one in night["pairings"])
    is_decided = night["phase"] == "over" or (has_final and main[-1]["outcome"])
    return has_result and is_decided and not night["void"]


def is_absent(night, row):
    """Whether she has withdrawn or forfeited, and has neither played nor won a walkover."""
    own = [
        (p["outcome"], p["winner"] == p["entrants"].index(row["entrant"]))
        for p in night["pairings"]
        if row["entrant"] in p["entrants"] and all(p["entrants"])
    ]
    has_come = {("played", True), ("played", False), ("walkover", True)}.intersection(own)
    return not has_come and (
        row["withdrawn"] or ("walkover", False) in own or ("withdrawal", False) in own
    )


def plain_table(terms, nights, members, who):
    """By member, her place, points, nights, wins and club rating.

    `nights` are the tournaments' views, the earliest first, and `who(night, entrant)` is the member
    or guest who has that entry.
    """
    places, wins = defaultdict(list), defaultdict(int)
    rating, experience = defaultdict(lambda: 1500), defaultdict(int)
    for night in filter(is_final, nights):
        for row in night["standings"]:
            if not is_absent(night, row):
                places[who(night, row["entrant"])].append(row["place"])
        for match in (pairing for pairing in night["pairings"] if pairing["outcome"] == "played"):
            sides = [who(night, entrant) for entrant in match["entrants"]]
            winner, loser = sides if match["score"][0] > match["score"][1] else sides[::-1]
            root = math.sqrt(match["length"])
            stake = 4 * root / (1 + 10 ** ((rating[winner] - rating[loser]) * root / 2000))
            for one, sign in ((winner, 1), (loser, -1)):
                rating[one] += sign * stake * max(1, 5 - experience[one] / 100)
                experience[one] += match["length"]
            wins[winner] += 1

    def merit(one):
        for_place = dict(enumerate(terms["points"], 1))
        earned = [terms["attendance"] + for_place.get(place, 0) for place in places[one]]
        total = sum(sorted(earned, reverse=True)[: terms["best"]])
        return total, *(places[one].count(place) for place in range(1, 257))

    merits = {one: merit(one) for one in members}
    return {
        one: (
            1 + sum(other > own for other in merits.values()),
            own[0],
            len(places[one]),
            wins[one],
            pytest.approx(rating[one]),
        )
        for one, own in merits.items()
    }


def served_table(view, key="name"):
    """A season's standings in the form of `plain_table`."""
    fields = "place", "points", "nights", "wins", "rating"
    return {row[key]: tuple(map(row.get, fields)) for row in view["standings"]}


def checked_page(client, season):
    """A season's page, whose table must equal a plain count by the names that its nights show."""

    def who(night, entrant):
        return next(row["name"] for row in night["standings"] if row["entrant"] == entrant)

    view = page(client, season)
    nights = [tournaments.read(client, night) for night in reversed(view["nights"])]
    for night in nights:
        assert len({row["name"] for row in night["standings"]}) == len(night["standings"])
    served = served_table(view)
    assert served == plain_table(view, nights, served, who)
    return view
