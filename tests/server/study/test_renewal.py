"""Western matches that an earlier release judged without their score, or gave a guessed winner."""

import shutil

from tavla.server.db.schema.study import review_jobs
from tavla.server.db.transactions import snapshot
from tavla.study.store.schema import cards, outdated_reviews, reviews

from support.accounts import contents, stored
from support.released import releases_with
from support.reviews import finished, get, listed, mistakes
from support.server import Server, eventually

FALSE_PUZZLE, TRUE_PUZZLE = "DwAAAPx/BQAAAA:5:4:0:0:1", "4HPwATDgc/ABMA:3:1:0:0:1"


def schedules(path):
    with stored(path) as connection:
        return {
            card.decision: (card.due, card.stability) for card in connection.execute(cards.select())
        }


def is_up_to_date(server):
    with snapshot(server.stored) as connection:
        return not any(connection.scalar(part.select()) for part in (outdated_reviews, review_jobs))


@releases_with("western.sqlite3")
def test_false_marks_and_winners_go_and_stars_and_true_cards_stay(release, tmp_path, loaded_engine):
    """She has starred and practised a false mark in dead.mat, and a true one in live.mat."""
    path = shutil.copy(release / "western.sqlite3", tmp_path)
    before = schedules(path)
    assert before.keys() == {FALSE_PUZZLE, TRUE_PUZZLE}
    with Server(path, engine=loaded_engine) as student:
        eventually(lambda: is_up_to_date(student))
        games = {
            one["file_name"]: finished(student, one["id"])["games"][0] for one in listed(student)
        }
        stars = {star["note"]: star for star in get(student, "/api/stars", limit=9)}
        puzzles = mistakes(student)["items"]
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
    with stored(path) as connection:  # as a later migration would
        every = reviews.select().with_only_columns(reviews.c.id, reviews.c.played_at)
        connection.execute(outdated_reviews.insert().from_select(outdated_reviews.c, every))
    with Server(path, engine=loaded_engine) as student:
        eventually(lambda: is_up_to_date(student))
    assert contents(path) == renewed
