import contextlib

import pytest

from tavla.formats.record import write_record
from tavla.rules.errors import TavlaError
from tavla.server.common.settings import Settings
from tavla.server.db.connect import open_database
from tavla.server.db.transactions import transaction
from tavla.study import sources
from tavla.study.store import reviews as store
from tavla.study.store.schema import reviews

from support.matches import NAMES, SLOPPY_GAME, played_match
from support.reviews import (
    REVIEWS,
    damaged,
    finished,
    get,
    listed,
    mat,
    messages,
    name_as_own,
    practise,
    reviewed,
    send,
)

GAME, MATCH, RECORD = mat(1), mat(5, length=3), write_record(played_match(5))
FIRST_GAME = MATCH[: MATCH.index(" Game 2")]
DAMAGED_AND_REPAIRED = {
    "first row": (damaged(GAME, 1), GAME),
    "early": (damaged(GAME, 3), GAME),
    "late": (damaged(GAME, 20), GAME),
    "short game": (damaged(SLOPPY_GAME, 3), SLOPPY_GAME),
    "cut short too": (damaged(SLOPPY_GAME.partition("  5)")[0], 3), SLOPPY_GAME),
    "lost row": ("".join(row for row in GAME.splitlines(True) if row[:4] != "  2)"), GAME),
    "one game of several": (damaged(MATCH, 2), MATCH),
    "other format": (damaged(MATCH, 2), RECORD),
    "partly repaired": (damaged(GAME, 3), damaged(GAME, 20)),
}
DIFFERENT = {
    "same players": (damaged(GAME, 3), mat(2)),
    "two records": (RECORD.replace('"play": "', '"play": "x', 1), write_record(played_match(6))),
    "both damaged": (damaged(GAME, 3), damaged(mat(2), 4)),
    "sound but shorter": (damaged(GAME, 20), GAME[: GAME.index(" 15)")]),
    "longer but lacks a game": (damaged(MATCH, 20), FIRST_GAME + mat(6, length=7)),
}


@pytest.fixture
def connection(location):
    with contextlib.ExitStack() as stack:
        stack.callback((database := open_database(location)).dispose)
        yield stack.enter_context(transaction(database))


def outcomes(connection, owner, *texts, **settings):
    found = (sources.file_source(f"{n}", text.encode(), None, n) for n, text in enumerate(texts))
    return [store.keep_file(connection, owner, one, Settings(**settings), 0)[1] for one in found]


def test_a_repair_is_paired_with_its_original_and_with_no_other_file(connection):
    for case, (original, repair) in DAMAGED_AND_REPAIRED.items():
        owner = case.encode()
        assert outcomes(connection, owner, original, repair) == ["added", "replaced"], case
        assert outcomes(connection, owner + b"2", repair, original) == ["added", "known"], case
    for case, texts in DIFFERENT.items():
        assert outcomes(connection, case.encode(), *texts) == ["added", "added"], case


def test_the_limit_is_told_exactly_when_it_stops_the_reviews_of_tables(connection):
    outcomes(connection, b"owner", damaged(GAME, 3))
    assert outcomes(connection, b"owner", GAME, max_reviews=1) == ["replaced"]
    settings = Settings(max_review_megabytes=1)
    connection.execute(reviews.update().values(size=2**20 - 1))
    assert store.limit_reached(connection, b"owner", settings) is None
    with pytest.raises(TavlaError, match="1 MB"):
        outcomes(connection, b"owner", SLOPPY_GAME, max_review_megabytes=1)
    connection.execute(reviews.update().values(size=2**20))
    assert store.limit_reached(connection, b"owner", settings).code == "limit_reviews"


def test_a_repair_takes_its_originals_place_with_its_reading_stars_and_cards(either_server):
    student, whole = either_server, SLOPPY_GAME.replace("21: 6/4*/3", "21: 6/4* 5/4")
    whole = whole.replace("53: bar/22* 13/8", "53: bar/22 13/8")
    name_as_own(student, "Ayşe")
    upload = {"params": {"name": "a.mat", "rules": "tavla"}, "content": damaged(whole, 3)}
    (sent,) = messages(student.request("POST", "/api/reviews", **upload))
    review = sent["id"]
    assert (sent["damage"]["first"]["line"], listed(student)[0]["damage"]) == (7, sent["damage"])
    finished(student, review)
    star = {"review_id": review, "game": 0, "turn": 2, "note": "!"}
    student.request("PUT", "/api/stars", json=star).raise_for_status()
    puzzle = practise(student, "next")["puzzle"]["id"]
    practise(student, "answer", puzzle=puzzle)
    assert reviewed(student, whole.replace("5 point", "7 point"), name="b.mat") == review
    (row,) = listed(student)
    assert (row["file_name"], row["damage"], row["counted"]) == ("b.mat", None, True)
    (game,) = finished(student, review)["games"]
    assert (game["rules"], len(game["plays"])) == ("tavla", 8)
    assert get(student, "/api/progress")["current"]["decisions"] == 4
    assert get(student, "/api/stars", limit=9)[0]["place"] | {"note": "!"} == star
    at_its_score = practise(student, "answer", puzzle=puzzle.replace(":5:5:", ":7:7:"))
    assert (at_its_score["played"], practise(student, "round")["results"]) == (None, [False])


def test_matches_count_again_once_the_file_that_held_them_all_is_deleted(server):
    student, texts = server.stranger(), [mat(seed).partition("  9)")[0] for seed in (1, 2)]
    name_as_own(student, NAMES[0])
    *parts, both = (send(student, text).json()["id"] for text in (*texts, "\n".join(texts)))
    for review in (*parts, both):
        finished(student, review)
    assert [one["id"] for one in listed(student) if one["counted"]] == [both]
    student.request("DELETE", f"{REVIEWS}/{both}")
    assert {one["id"] for one in listed(student) if one["counted"]} == set(parts)
