import pytest

from tavla.study.decisions import Decision
from tavla.study.schedule import Day
from tavla.study.store.schema import mistakes

from support.accounts import contents, stored
from support.matches import NAMES, SLOPPY_GAME
from support.positions import START
from support.reviews import REVIEWS, name_as_own, opening, practise, reviewed
from support.server import code

DAY = 24 * 3600
TWO_MISTAKES = SLOPPY_GAME[: SLOPPY_GAME.index("  3)")]


def roll_of(view):
    return view["puzzle"] and tuple(view["puzzle"]["decision"]["roll"])


@pytest.mark.usefixtures("shallow")
def test_a_failed_puzzle_comes_back_before_a_solved_one(either_server):
    student, clock, location = either_server, either_server.clock, either_server.database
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
    student.restart()
    assert practise(student, "next")["puzzle"] == failed["puzzle"] | {"is_open": True}
    assert practise(student, "answer", **answer, play=best[roll_of(failed)])["is_right"]
    done = {"results": [True, False], "left": 0, "puzzle": None, "more": True}
    assert practise(student, "next") == done
    clock.skip(DAY)
    assert practise(student, "next") == failed | {"results": [], "left": 1}
    clock.skip(3 * DAY)
    assert practise(student, "next") == failed | {"results": [], "left": 2}
    student.request("DELETE", f"{REVIEWS}/{review}")
    assert (practise(student, "next")["puzzle"], contents(location)["cards"]) == (None, [])


@pytest.mark.usefixtures("shallow")
def test_a_round_has_ten_and_another_has_ten_others(server):
    student, seen = server.stranger(), set()
    name_as_own(student, NAMES[0])
    reviewed(student, opening(1, 18))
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
    assert (shown["plays"][0]["plies"], shown["original"]["play"]) == (6, "13/7 6/5")
    assert shown["original"]["reasons"]
    practise(student, "again", deck)
    assert roll_of(practise(student, "next", deck)) == (6, 1)
    foreign = {"deck": "daily", "utc_offset": 0, "puzzle": view["puzzle"]["id"]}
    assert code(student.request("POST", "/api/practice/answer", json=foreign)) == (
        404,
        "unknown_puzzle",
    )


@pytest.mark.usefixtures("shallow")
def test_on_a_full_disk_the_next_puzzle_is_still_one_that_the_search_confirms(own_server):
    deck = f"review-{(review := reviewed(own_server, TWO_MISTAKES))}-0"
    with own_server.stored.begin() as connection:
        connection.execute(
            mistakes.update().filter_by(review_id=review, turn=0), {"play": "8/5 6/5"}
        )
        failure = "BEGIN SELECT RAISE(ABORT, 'the disk is full'); END"
        connection.exec_driver_sql(f"CREATE TRIGGER full BEFORE UPDATE ON mistakes {failure}")
    view = practise(own_server, "next", deck)
    assert (roll_of(view), view["left"]) == ((6, 1), 1)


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
