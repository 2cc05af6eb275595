from tavla import Position
from tavla.analysis.openings import openings
from tavla.study.schedule import Day
from tavla.study.store.decks import deck_named

from support.positions import START

DAY = 24 * 3600


def test_the_book_has_legal_plays_for_each_first_roll_and_each_reply():
    book = list(openings().values())
    assert (len(book), {opening.position for opening in book[:21]}) == (21 * 22, {START})
    for position, roll, after, plays in book:
        assert {entry.play for entry in plays} <= set(position.legal_plays(roll))
        assert plays == sorted(plays, key=lambda entry: -entry.equity)
        if after:
            assert position == Position.start().after(START.parse_play(after[1], after[0]))


def test_a_late_try_is_yesterdays_after_the_clocks_have_gone_forward(connection):
    days = Day.at(DAY - 90 * 60, 60), Day.at(DAY + 8 * 3600, 120)
    evening, morning = (deck_named(connection, b"student", "openings", day) for day in days)
    failed = evening.upcoming()[0]
    evening.note_try(failed, is_right=False, is_open=False)
    assert (len(evening.round_so_far()), morning.round_so_far()) == (1, [])
    assert morning.upcoming()[0] == failed
