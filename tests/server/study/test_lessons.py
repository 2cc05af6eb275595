"""A lesson's exercises as a deck, and how the failed ones come back in daily practice."""

import pytest

from tavla.analysis.course import EXERCISE_PREFIX, PlayExercise, lessons
from tavla.study.course import course_puzzles
from tavla.study.schedule import Day
from tavla.study.store.schema import cards, tries

from support.accounts import stored
from support.course import answer_body, counts_lesson, plays_lesson, right, wrong
from support.matches import SLOPPY_GAME
from support.reviews import REVIEWS, get, name_as_own, practise, reviewed
from support.server import BY_LINK, code

DAY = 24 * 3600
NONE_DUE = {"results": [], "left": 0, "puzzle": None, "more": True}
ONE_MISTAKE = SLOPPY_GAME[: SLOPPY_GAME.index("  2)")]


def answer(student, deck, exercise, given=None):
    return practise(student, "answer", deck, **answer_body(exercise, given))


def asked(student, deck, body):
    body = {"deck": deck, "utc_offset": 180, **body}
    return student.request("POST", "/api/practice/answer", json=body)


def skip_to_noon(clock):
    clock.skip(Day.at(clock.date(), 180).end + DAY / 2 - clock.date())


def test_each_exercise_has_an_id_of_its_own():
    assert len(course_puzzles()) == sum(len(lesson.exercises) for lesson in lessons().values())
    assert all(one.startswith(EXERCISE_PREFIX) and len(one) <= 40 for one in course_puzzles())


def test_a_lesson_has_its_slides_and_an_unknown_one_is_refused(server):
    lesson = plays_lesson()
    slides = get(server, f"/api/course/{lesson.id}")["slides"]
    assert [slide["text"] for slide in slides] == [one.text._asdict() for one in lesson.slides]
    assert code(server.request("GET", "/api/course/cube")) == (404, "not_found")
    assert code(asked(server, "lesson-cube", {"puzzle": "x"})) == (404, "not_found")


@pytest.mark.parametrize("find", [plays_lesson, counts_lesson])
def test_only_failed_exercises_come_back_and_a_lesson_outlasts_the_day(either_server, find):
    student, clock, lesson = either_server, either_server.clock, find()
    deck, (failed, solved, shown, later, *_) = f"lesson-{lesson.id}", lesson.exercises
    skip_to_noon(clock)
    verdict = answer(student, deck, failed, wrong(failed))
    assert (verdict["is_right"], verdict["comment"]) == (
        False,
        failed.notes[wrong(failed)]._asdict(),
    )
    puzzle = practise(student, "next", deck)["puzzle"]
    assert (puzzle["id"], puzzle["is_open"]) == (failed.id, True)
    for exercise in (failed, solved):
        verdict = answer(student, deck, exercise, right(exercise))
        assert (verdict["is_right"], verdict["comment"]) == (True, exercise.explanation._asdict())
    assert answer(student, deck, shown)["comment"] == shown.explanation._asdict()
    assert practise(student, "next") == NONE_DUE
    clock.skip(DAY)
    on_its_way = practise(student, "next", deck)
    assert (on_its_way["results"], on_its_way["puzzle"]["id"]) == ([False, True, False], later.id)
    for exercise, given in ((failed, right(failed)), (shown, None)):
        puzzle = practise(student, "next")["puzzle"]
        assert (puzzle["id"], puzzle["lesson"]) == (exercise.id, lesson.id)
        answer(student, "daily", exercise, given)
    assert code(asked(student, "daily", answer_body(solved))) == (404, "unknown_puzzle")
    assert practise(student, "next", deck) == on_its_way
    practise(student, "again", deck)
    for exercise in (failed, solved):
        assert practise(student, "next", deck)["puzzle"]["id"] == exercise.id
        answer(student, deck, exercise)
    assert practise(student, "next") == NONE_DUE | {"results": [True, False]}
    clock.skip(DAY)
    assert practise(student, "round")["left"] == 2  # the one that she solved waits longer


@pytest.mark.usefixtures("shallow")
def test_a_play_that_the_ranking_lacks_is_wrong_and_gets_its_own_figures(server):
    lesson, exercise, play = next(
        (lesson, exercise, play)
        for exercise, lesson in course_puzzles().values()
        if isinstance(exercise, PlayExercise) and lesson != "reading"
        for play in exercise.position.legal_plays(exercise.roll)
        if play not in [*exercise.notes, *(entry.play for entry in exercise.plays)]
    )
    verdict = answer(student := server.stranger(), deck := f"lesson-{lesson}", exercise, play)
    assert [one["play"] for one in verdict["plays"]] == [str(right(exercise)), str(play)]
    assert (verdict["is_right"], verdict["played"], verdict["comment"]) == (False, 1, None)
    assert code(asked(student, deck, answer_body(exercise, 3))) == (400, "malformed")


@pytest.mark.usefixtures("shallow")
def test_a_misread_play_is_told_how_it_is_written_even_if_it_was_not_foreseen(server):
    student, exercise = server.stranger(), lessons()["reading"].exercises[0]
    plays = exercise.position.legal_plays(exercise.roll)
    unlisted = next(play for play in plays if play not in [right(exercise), *exercise.notes])
    for play in (wrong(exercise), unlisted):
        verdict = answer(student, "lesson-reading", exercise, play)
        assert verdict["comment"] == {"key": "reading.wrong", "details": {"play": str(play)}}


@pytest.mark.usefixtures("shallow")
def test_exercises_and_mistakes_share_a_round_and_a_dropped_exercise_does_no_harm(own_server):
    student, lesson = own_server, counts_lesson()
    deck, (kept, dropped, *_) = f"lesson-{lesson.id}", lesson.exercises
    for exercise in (dropped, kept):
        answer(student, deck, exercise)
    with stored(student.database) as connection:
        for part in (cards, tries):
            gone = part.update().filter_by(decision=dropped.id)
            connection.execute(gone.values(decision="course:of/an/older/course"))
    assert practise(student, "round", deck)["results"] == [False]
    name_as_own(student, "Ayşe")
    review = reviewed(student, ONE_MISTAKE)
    student.clock.skip(DAY)
    view = practise(student, "next")
    assert (view["left"], view["puzzle"]["id"]) == (2, kept.id)
    practise(student, "again", deck)
    answer(student, deck, kept)
    assert practise(student, "next") == view
    student.request("DELETE", f"{REVIEWS}/{review}").raise_for_status()
    assert practise(student, "next") == view | {"left": 1}


def test_an_exercise_is_refused_only_while_it_is_her_very_turn_in_a_match(own_server):
    lesson = plays_lesson()
    exercise, deck = lesson.exercises[0], f"lesson-{lesson.id}"
    other_roll = (2, 1) if exercise.roll != (2, 1) else (3, 1)
    for roll, expected in ((other_roll, 200), (exercise.roll, 403)):
        table = own_server.table(BY_LINK, start=exercise.position.id, rolls=[roll])
        own_server.act(table, "throw")
        assert asked(own_server, deck, answer_body(exercise)).status_code == expected
    assert asked(own_server.guest, deck, answer_body(exercise)).is_success


def test_the_days_first_try_at_an_exercise_counts_also_if_it_is_in_its_lesson(own_server):
    student, lesson = own_server, counts_lesson()
    deck, exercise = f"lesson-{lesson.id}", lesson.exercises[0]
    skip_to_noon(student.clock)
    answer(student, deck, exercise)
    student.clock.skip(DAY)
    assert practise(student, "next")["left"] == 1
    practise(student, "again", deck)
    answer(student, deck, exercise, right(exercise))
    answer(student, "daily", exercise)
    student.clock.skip(DAY)
    assert practise(student, "round")["left"] == 0
