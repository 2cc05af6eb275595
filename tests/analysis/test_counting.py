import pytest

from tavla.analysis.review import GameReview, Review
from tavla.analysis.totals import Totals
from tavla.formats.reading import read_match
from tavla.formats.setup import Seat, Setup
from tavla.rules.events import (
    GameStarted,
    Helped,
    Played,
    Resigned,
    TakenBack,
    Thrown,
    ThrowWithdrawn,
)

from support.positions import START
from support.reviews import damaged, mat

THROW, PLAY, OTHER_PLAY = Thrown((2, 1)), Played("13/10"), Played("24/21")
TURN, OTHER_ROLL = [THROW, PLAY], [ThrowWithdrawn(), Thrown((4, 1)), Played("13/8")]


@pytest.mark.parametrize(
    ("events", "helped"),
    [
        ([THROW, Helped(), PLAY, *TURN, *TURN], [True, False, False]),
        ([THROW, Helped(), *OTHER_ROLL], [False]),
        ([THROW, Helped(), ThrowWithdrawn(), *TURN], [True]),
        ([*TURN, TakenBack(0), *OTHER_ROLL], [False]),
        ([*TURN, TakenBack(0), ThrowWithdrawn(), *TURN], [True]),
        ([*TURN, *TURN, THROW, TakenBack(0), OTHER_PLAY, *TURN, *TURN], [True, True, False]),
        ([THROW, Helped(), PLAY, Resigned(1, 2), GameStarted(), *TURN], [False]),
    ],
)
def test_a_turn_is_helped_if_that_roll_had_a_hint_or_was_played_before(events, helped):
    state = Setup((Seat(), Seat()), start=START.id).first_state()
    for event in events:
        state = state.after(event)
    assert [turn.helped for turn in state.turns] == helped


def test_totals_count_a_damaged_file_and_its_repair_once():
    totals = Totals()
    for text in (damaged(mat(5, length=3), 2), mat(5, length=3), mat(1)):
        games, problems = read_match(text.encode())
        totals.add(Review([GameReview(game, []) for game in games], problems, 0, ""))
    assert (totals.files, totals.matches) == (3, 2)
