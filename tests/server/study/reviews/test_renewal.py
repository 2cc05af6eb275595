"""Western matches that an earlier release judged without their score, or gave a guessed winner."""

import contextlib
import shutil

from tavla.server.db.connect import open_database
from tavla.server.study.queue import renewal
from tavla.server.tables.store import TableStore
from tavla.study.store.schema import cards, outdated_reviews, reviews

from support.accounts import contents, stored
from support.released import releases_with
from support.reviews import finished, get, listed
from support.server import ServerProcess, eventually

FALSE_PUZZLE, TRUE_PUZZLE = "DwAAAPx/BQAAAA:5:4:0:0:1", "4HPwATDgc/ABMA:3:1:0:0:1"


def schedules(path):
    with stored(path) as connection:
        return {
            card.decision: (card.due, card.stability) for card in connection.execute(cards.select())
        }


@releases_with("western.sqlite3")
def test_false_marks_and_winners_go_and_stars_and_true_cards_stay(release, tmp_path, server):  # noqa: ARG001
    """She has starred and practised a false mark in dead.mat, and a true one in live.mat."""
    path = shutil.copy(release / "western.sqlite3", tmp_path)
    before = schedules(path)
    assert before.keys() == {FALSE_PUZZLE, TRUE_PUZZLE}
    with ServerProcess(path) as student:
        eventually(lambda: not any(map(contents(path).get, ("outdated_reviews", "review_jobs"))))
        games = {
            one["file_name"]: finished(student, one["id"])["games"][0] for one in listed(student)
        }
        stars = {star["note"]: star for star in get(student, "/api/stars", limit=9)}
        puzzles = get(student, "/api/mistakes", limit=9)
    dead, live = (games[name]["plays"][0] for name in ("dead.mat", "live.mat"))
    assert (dead["mark"], dead["away"], dead["cube_left_out"]) == (None, [1, 1], False)
    assert (live["mark"], live["cube_left_out"]) == ("very_bad", True)
    assert games["dance-left-blank.mat"]["result"] == {"winner": 1, "points": 1}
    assert (games["guessed.mat"]["result"], games["guessed.mat"]["winner_unknown"]) == (None, True)
    for name, play in (("dead.mat", dead), ("live.mat", live)):
        decision = stars[name]["decision"]
        assert (decision["away"], decision["is_cube_live"]) == (play["away"], play["cube_left_out"])
        assert stars[name]["place"]
    assert [puzzle["play"] for puzzle in puzzles] == [live["play"]]
    assert schedules(path)[f"{TRUE_PUZZLE}:5:3"] == before[TRUE_PUZZLE]

    renewed = contents(path)
    with contextlib.closing(TableStore(open_database(str(path)))) as tables:
        assert renewal.next_outdated(tables.database) is None
        with tables.database.begin() as connection:  # as a later migration would
            every = reviews.select().with_only_columns(reviews.c.id, reviews.c.played_at)
            connection.execute(outdated_reviews.insert().from_select(outdated_reviews.c, every))
        while review := renewal.next_outdated(tables.database):
            renewal.renew(tables, review, now=0)
    assert contents(path) == renewed
