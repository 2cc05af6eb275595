"""Reviews and rankings as rows, and as a notebook shows them."""

import copy
import dataclasses
import pickle

import bs4
import pytest

from tavla import Match, read_match, read_situation
from tavla.analysis import review_match
from tavla.analysis.review_json import review_json
from tavla.analysis.rows import COLUMNS
from tavla.engine import Engine

from support.matches import CUBED_MATCH, HOSTILE_NAMES, SLOPPY_GAME
from support.positions import START

PLAIN = {str, int, float, bool, type(None)}


@pytest.fixture(scope="module")
def review():
    return review_match(read_match((SLOPPY_GAME + CUBED_MATCH).encode()), plies=0)


@pytest.fixture
def ranking():
    return Engine(threads=1).rank_plays(START, "31", plies=0)


def tables_of(thing):
    page = bs4.BeautifulSoup(thing._repr_html_(), "html.parser")
    assert {tag.name for tag in page(True)} <= {
        "div",
        "p",
        "table",
        "thead",
        "tbody",
        "tr",
        "th",
        "td",
    }
    return [[[cell.text for cell in row] for row in table("tr")] for table in page("table")]


def test_a_reviews_rows_are_flat_and_agree_with_its_json(review):
    rows, games = review.rows(), review_json("", review)["games"]
    plays = [(game, play) for game in games for play in game["plays"]]
    assert {type(value) for row in rows for value in row.values()} == PLAIN
    assert [row["turn"] for row in rows[7:10]] == [8, 1, 2]
    for row, (game, play) in zip(rows, plays, strict=True):
        assert tuple(row) == COLUMNS
        seat, away = play["seat"], play["away"] or (None, None)
        expected = play | play["chances"] | {key: game[key] for key in ("date", "rules", "length")}
        expected |= {"game": game["number"], "opponent": game["players"][1 - seat]}
        expected |= {"score": game["score"][seat], "opponent_score": game["score"][1 - seat]}
        expected |= {
            "away": away[0],
            "opponent_away": away[1],
            "roll": "{}{}".format(*play["roll"]),
        }
        same = set(row) - {"turn", "xgid", "reasons"}
        assert {key: row[key] for key in same} == {key: expected[key] for key in same}
        assert bool(row["reasons"]) == bool(play["reasons"])
        position, *facts = read_situation(row["xgid"])
        assert (position.id, *facts[:2]) == (play["position"], play["roll"], play["away"])
    assert rows[0]["reasons"].startswith("The best play makes your 5-point")


def test_a_ranking_is_still_a_list(ranking):
    plain = list(ranking)
    assert isinstance(ranking, list)
    assert ranking == plain == sorted(ranking, key=lambda entry: -entry.equity)
    assert (ranking[-1], ranking[::-2], ranking + ranking) == (plain[-1], plain[::-2], plain * 2)
    for again in (pickle.loads(pickle.dumps(ranking[2:])), copy.deepcopy(ranking[2:])):
        assert (again, again.rows()) == (plain[2:], ranking.rows()[2:])
    ranking[:] = ["anything"]
    assert (repr(ranking), ranking[:1], ranking._repr_html_()) == ("['anything']", ranking, None)


def test_a_rankings_rows_and_table(ranking):
    rows, (best, second, *_) = ranking.rows(), ranking
    assert (len(rows), rows[0]["loss"]) == (16, 0)
    assert rows[1] == dataclasses.asdict(second.chances) | {
        "play": str(second.play),
        "equity": second.equity,
        "loss": best.equity - second.equity,
        "plies": 0,
        "standard_error": None,
    }
    assert {type(value) for row in rows for value in row.values()} <= PLAIN
    ((head, first, *_, last),) = tables_of(ranking)
    assert (head[:3], last) == (["play", "equity", "loss"], ["and 6 more"])
    assert first[:3] == ["8/5 6/5", f"{best.equity:+.3f}", "0.000"]
    assert (tables_of(ranking[:0]), repr(ranking[:0])) == ([], "<Ranking of 0 plays>")


def test_a_reviews_tables_have_the_players_and_the_costliest_plays_first(review):
    players, (head, *plays) = tables_of(review)
    assert [row[:2] for row in players[1:]] == [
        [one.name, f"{one.pr:.1f}"] for one in review.players
    ]
    losses = sorted((row["loss"] for row in review.rows() if row["mark"]), reverse=True)
    assert [row[head.index("loss")] for row in plays] == [f"{loss:.3f}" for loss in losses] != []
    ((_, *ranked),) = tables_of(review.games[0].verdicts[0])
    assert [row[0] for row in ranked if row[-1] == "✓"] == ["24/20"]


def test_all_that_a_notebook_stores_is_short_and_names_stay_text(review):
    names, one = (HOSTILE_NAMES[0], "<b>" * 9999), review.games[0]
    one = one._replace(game=dataclasses.replace(one.game, names=names))
    damaged = read_match(SLOPPY_GAME.replace("24/20", "<img src=x>").encode())
    long = review._replace(games=[one] * 2000, problems=damaged.problems * 2000)
    transcript = damaged._replace(games=[one.game] * 2000, problems=long.problems)
    for thing in (long, transcript, one, one.game):
        assert any(names[0] in cell for row in tables_of(thing)[0] for cell in row)
    for thing in (long, transcript, one, one.game, one.verdicts[0]):
        assert len(thing._repr_html_()) < 12_000
        assert len(repr(thing)) < 200
    assert len(repr(Match(names=names))) < 200
    assert "2,000 games, 16,000 plays, 2,000 problems" in repr(long)
