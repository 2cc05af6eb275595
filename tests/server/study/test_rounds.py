"""A round is its deck's own, and another one can always be begun."""

import pytest

from support.matches import NAMES
from support.reviews import name_as_own, opening, practise, reviewed

DAY = 24 * 3600

pytestmark = pytest.mark.usefixtures("shallow")


def play_round(student, deck="daily"):
    """The puzzles that were left, whose solutions she has now asked for."""
    asked = []
    while puzzle := practise(student, "next", deck)["puzzle"]:
        asked.append(puzzle["id"])
        practise(student, "answer", deck, puzzle=puzzle["id"])
    return asked


def with_mistakes(student, rows):
    """The deck of her side in a review with about so many mistakes."""
    name_as_own(student, NAMES[0])
    return f"review-{reviewed(student, opening(1, rows))}-0"


def test_another_deck_leaves_the_finished_daily_round_as_it_is(server):
    other = with_mistakes(student := server.stranger(), 18)
    assert len(play_round(student)) == 10
    done = practise(student, "next")
    assert len(play_round(student, other)) > 10
    assert practise(student, "next") == done


def test_practise_more_gives_positions_that_are_not_due(server):
    with_mistakes(student := server.stranger(), 4)
    first = play_round(student)
    practise(student, "again")
    assert play_round(student) == first != []
