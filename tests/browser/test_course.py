import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tavla.analysis.course import lessons

from support.browser import PHONE, SCREENSHOTS, SETTINGS
from support.course import Pupil, answer_body, counts_lesson, plays_lesson, right, wrong
from support.layout import faults
from support.reviews import practise

DAY = 24 * 3600
SIZES = os.environ.get("TAVLA_COURSE_SIZES", "360x740").split()
LESSONS = os.environ.get("TAVLA_COURSE_LESSONS", "").split()
ERRING = int(os.environ.get("TAVLA_COURSE_ERRING", "1"))


def test_a_lesson_goes_on_where_she_was_and_its_failed_exercise_comes_back(visit, own_server):
    student, lesson = own_server.stranger(), plays_lesson()
    first, second, *others = lesson.exercises
    pupil = Pupil(player := visit(PHONE, token=student.token).go(f"course/{lesson.id}"))
    for step in pupil.do(lesson):
        assert faults(player) == [], step
        if step == "exercise-2":
            break
    player.reload()
    player.sees("Exercise 2 of")
    pupil.press("practice.idea")
    pupil.reads(lesson.slides[0].text)
    for exercise in others:
        practise(student, "answer", f"lesson-{lesson.id}", **answer_body(exercise, right(exercise)))
    pupil.press("practice.exercises")
    pupil.press("tutor.show")
    pupil.reads(second.explanation)
    assert len(player.drawn(".arrow", "class")) == len(right(second).steps)
    pupil.press("learn.next")
    player.sees("The 2 that you missed come back")
    assert f"course-{lesson.id}" in player.page.evaluate(f"localStorage['{SETTINGS}']")
    own_server.clock.skip(DAY)
    player.go("review").press(player.page.locator(".daily .primary"))
    pupil.give(first, wrong(first))
    player.press(player.page.locator(".lesson-link"))
    pupil.reads(lesson.slides[0].text)


def test_a_count_is_picked_with_the_keyboard_and_hides_the_pips(visit, server):
    lesson = counts_lesson()
    pupil = Pupil(player := visit(token=server.stranger().token).go(f"course/{lesson.id}"))
    keyboard, count = player.page.keyboard, lesson.exercises[0]
    for slide in lesson.slides:
        pupil.reads(slide.text)
        keyboard.press("Enter")
    expect(player.page.locator(".counts")).to_be_focused()
    for choice in count.choices[: count.choices.index(count.answer) + 1]:
        expect(player.page.locator(".pips")).to_have_count(0)
        keyboard.press("Tab")
        expect(player.button(str(choice))).to_be_enabled()
        keyboard.press("Enter")
        pupil.reads(count.notes.get(choice, count.explanation))
    player.sees(f"{count.position.mover.pips} pips", ".sides")
    expect(player.button("Next")).to_be_focused()


@pytest.mark.thorough
@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("language", ["tr", "nl"])
def test_the_whole_course_fits_a_phone(visit, server, language, size):
    """A missing message is an error in the console, which fails the test too."""
    width, height = map(int, size.split("x"))
    phone = PHONE | {"viewport": {"width": width, "height": height}}
    player = visit(phone, token=server.stranger().token, settings={"language": language})
    pupil, misfits = Pupil(player, language), {}
    for number, lesson in enumerate(lessons().values(), 1):
        if LESSONS and lesson.id not in LESSONS:
            continue
        if not player.page.url.endswith(f"course/{lesson.id}"):
            player.go(f"course/{lesson.id}")
        for index, step in enumerate(pupil.do(lesson, ERRING)):
            name = f"{language}-{size}-{number:02}-{lesson.id}-{index:02}-{step}"
            if found := faults(player):
                misfits[name] = found
            if SCREENSHOTS:
                player.page.screenshot(path=Path(SCREENSHOTS) / f"{name}.png")
        if number < len(lessons()):
            pupil.press("practice.next_lesson")
            player.page.wait_for_url(lambda url, done=lesson.id: not url.endswith(done))
    assert misfits == {}
