import itertools

import pytest

from tavla import Position
from tavla.analysis.openings import openings
from tavla.server.db.connect import open_database
from tavla.server.db.transactions import transaction
from tavla.server.web.auth import Visitor
from tavla.study.decisions import Decision
from tavla.study.schedule import Day, after_try
from tavla.study.store.cards import note_try, round_so_far
from tavla.study.store.decks import deck_named
from tavla.study.store.schema import mistakes

from support.accounts import contents, stored
from support.clock import ProcessClock
from support.matches import NAMES, SLOPPY_GAME
from support.positions import START
from support.reviews import REVIEWS, mat, name_as_own, practise, reviewed
from support.server import Server, code

DAY = 24 * 3600
TWO_MISTAKES = SLOPPY_GAME[: SLOPPY_GAME.index("  3)")]


def roll_of(view):
    return view["puzzle"] and tuple(view["puzzle"]["decision"]["roll"])


def test_a_failed_puzzle_comes_back_before_a_solved_one(location, server, tmp_path):  # noqa: ARG001
    clock = ProcessClock(tmp_path)
    with Server(location, clock=clock) as student:
        name_as_own(student, "Ayşe")
        review = reviewed(student, TWO_MISTAKES)
        clock.skip(Day.at(clock.date(), 180).end + DAY / 2 - clock.date())  # to a noon
        best = {(3, 1): "8/5 6/5", (6, 1): "13/7 8/7"}
        solved = practise(student, "next")
        answer = {"puzzle": solved["puzzle"]["id"], "play": best[roll_of(solved)]}
        assert practise(student, "answer", **answer)["is_right"]
        failed = practise(student, "next")
        answer = {"puzzle": failed["puzzle"]["id"]}
        wrong = practise(
            student, "answer", **answer, play={(3, 1): "6/2", (6, 1): "13/6"}[roll_of(failed)]
        )
        assert (wrong["is_right"], bool(wrong["reasons"])) == (False, True)
        student.stop()
        student.start()
        assert practise(student, "next")["puzzle"] == failed["puzzle"] | {"is_open": True}
        assert practise(student, "answer", **answer, play=best[roll_of(failed)])["is_right"]
        done = {"results": [True, False], "left": 0, "puzzle": None, "more": False}
        assert practise(student, "next") == done
        clock.skip(DAY)
        assert practise(student, "next") == failed | {"results": [], "left": 1}
        clock.skip(3 * DAY)
        assert practise(student, "next") == failed | {"results": [], "left": 2}
        student.request("DELETE", f"{REVIEWS}/{review}")
        assert (practise(student, "next")["puzzle"], contents(location)["cards"]) == (None, [])


def test_a_round_has_ten_and_another_has_ten_others(server):
    student, seen = server.stranger(), set()
    name_as_own(student, NAMES[0])
    reviewed(student, mat(1))
    while puzzle := (view := practise(student, "next"))["puzzle"]:
        seen.add(puzzle["id"])
        assert practise(student, "answer", puzzle=puzzle["id"])["played"] is None
    assert (len(seen), view["results"], view["more"]) == (10, [False] * 10, True)
    practise(student, "again")
    assert practise(student, "next")["puzzle"]["id"] not in seen


def test_a_mistake_that_a_deeper_search_does_not_confirm_is_no_puzzle(server):
    student = server.stranger()
    deck = f"review-{(review := reviewed(student, TWO_MISTAKES))}-0"
    with stored(server.database) as connection:  # as if the review had misjudged the best play
        first = mistakes.update().filter_by(review_id=review, turn=0)
        assert connection.execute(first.values(play="8/5 6/5")).rowcount == 1
    assert practise(student, "round", deck)["left"] == 2
    view = practise(student, "next", deck)
    assert (roll_of(view), view["left"]) == ((6, 1), 1)
    shown = practise(student, "answer", deck, puzzle=view["puzzle"]["id"])
    assert (shown["plays"][0]["plies"], shown["original"]["play"]) == (3, "13/7 6/5")
    assert shown["original"]["reasons"]
    practise(student, "again", deck)
    assert roll_of(practise(student, "next", deck)) == (6, 1)
    foreign = {"deck": "daily", "utc_offset": 0, "puzzle": view["puzzle"]["id"]}
    assert code(student.request("POST", "/api/practice/answer", json=foreign)) == (
        404,
        "unknown_puzzle",
    )


@pytest.mark.parametrize(
    ("roll", "play", "is_right"),
    [
        ("31", "8/5 6/5", True),
        ("31", "24/20", False),
        ("64", "8/2 6/2", True),
        ("66", "13/1", None),
    ],
)
def test_the_opening_drill_goes_by_the_book(server, roll, play, is_right):
    student, puzzle = server.stranger(), f"{START.id}:{roll[0]}:{roll[1]}:0:0:0"
    assert (
        Decision.from_key(practise(student, "next", "openings")["puzzle"]["id"]).position == START
    )
    body = {"deck": "openings", "utc_offset": 0, "puzzle": puzzle, "play": play}
    answer = student.request("POST", "/api/practice/answer", json=body)
    assert answer.json().get("is_right") == is_right
    assert len(practise(student, "round", "openings")["results"]) == (is_right is not None)


def test_the_book_has_legal_plays_for_each_first_roll_and_each_reply():
    book = list(openings().values())
    assert (len(book), {opening.position for opening in book[:21]}) == (21 * 22, {START})
    for position, roll, after, plays in book:
        assert {entry.play for entry in plays} <= set(position.legal_plays(roll))
        assert plays == sorted(plays, key=lambda entry: -entry.equity)
        if after:
            assert position == Position.start().after(START.parse_play(after[1], after[0]))


def test_a_day_ends_at_her_midnight_and_only_its_first_try_counts():
    istanbul = Day.at(10 * DAY + 22 * 3600, 180)
    assert (istanbul.start, istanbul.end) == (10 * DAY + 21 * 3600, 11 * DAY + 21 * 3600)
    failed = after_try(None, istanbul, is_right=False)
    assert after_try(failed, istanbul._replace(now=istanbul.now + 60), is_right=True) == failed
    gaps, schedule = [], failed
    for _ in range(4):
        schedule = after_try(schedule, Day.at(schedule.due, 180), is_right=True)
        gaps.append(schedule.due - schedule.scheduled_at)
    assert gaps == sorted(set(gaps))


@pytest.mark.parametrize("first_try", [30 * 60, 12 * 3600, DAY - 30 * 60])
@pytest.mark.parametrize("offsets", [(180, 180), (60, 120), (120, 60), (-300, -240), (780, 720)])
@pytest.mark.parametrize("change", [1, 2, 5])
def test_gaps_are_calendar_days_also_across_a_change_of_clocks(first_try, offsets, change):
    def day_at(date, tries):
        """Each try is a minute earlier by her clock."""
        offset = offsets[date >= change]
        return Day.at((20_000 + date) * DAY + first_try - 60 * tries - 60 * offset, offset)

    dates, schedule = [0], after_try(None, day_at(0, 0), is_right=False)
    for tries in range(1, 7):
        dates.append(next(d for d in range(999) if schedule.due < day_at(d, tries).end))
        schedule = after_try(schedule, day_at(dates[-1], tries), is_right=True)
    assert [b - a for a, b in itertools.pairwise(dates)] == [1, 2, 6, 17, 44, 102]


def test_a_card_with_the_times_of_its_try_goes_on():
    """Release 0.2.0 stored those."""
    first = Day.at(20_000 * DAY + 20.5 * 3600, 180)
    failed = after_try(None, first, is_right=False)
    stored_then = failed._replace(scheduled_at=first.now, due=first.now + DAY)
    soon_after = Day.at(first.now + 3600, 180)
    solved = after_try(stored_then, soon_after, is_right=True)
    assert solved == after_try(failed, soon_after, is_right=True)
    assert solved.due - solved.scheduled_at == 2 * DAY


def test_a_late_try_is_yesterdays_after_the_clocks_have_gone_forward(tmp_path):
    database, visitor = open_database(str(tmp_path / "tavla.db")), Visitor(b"key", "")
    evening, morning = Day.at(DAY - 90 * 60, 60), Day.at(DAY + 8 * 3600, 120)
    with transaction(database) as connection:
        deck = deck_named(connection, "openings", visitor)
        failed = deck.first_upcoming(connection, evening)
        note_try(connection, deck, failed.key, evening, is_right=False, is_open=False)
        assert len(round_so_far(connection, deck, evening)) == 1
        assert round_so_far(connection, deck, morning) == []
        assert deck.first_upcoming(connection, morning) == failed
    database.dispose()


@pytest.mark.parametrize(("length", "is_right"), [(5, True), (0, False)])
def test_with_a_live_cube_an_answer_is_wrong_only_if_it_is_so_both_ways(server, length, is_right):
    """13/11 13/7 is doubtful by points per game, but not for one who needs a mars."""
    student = server.stranger()
    name_as_own(student, "Deniz")
    reviewed(student, f"{length} point match\nGame 5\nDeniz : 3   Ece : 4\n1) 62: 8/2 6/4\n")
    puzzle = practise(student, "next")["puzzle"]
    assert (puzzle["decision"]["away"], puzzle["decision"]["is_cube_live"]) == (None, True)
    verdict = practise(student, "answer", puzzle=puzzle["id"], play="13/11 13/7")
    assert verdict["is_right"] == is_right
