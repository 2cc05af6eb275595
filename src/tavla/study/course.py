"""A lesson's slides and exercises, as a host finds and shows them.

It needs no database, so a device shows the slides before it has loaded the study.
"""

import functools
from typing import NamedTuple

from tavla.analysis.course import Exercise, Lesson, Slide, Text, lessons
from tavla.api.errors import NotFoundError
from tavla.study.schemas.course import LessonView, SlideView, TextView
from tavla.table.positions.views import sides_view, steps_view


class CoursePuzzle(NamedTuple):
    """An exercise, and the ID of its lesson."""

    exercise: Exercise
    lesson: str


def lesson_named(name: str) -> Lesson:
    """An unknown one is refused."""
    if name not in lessons():
        raise NotFoundError.of("not_found")
    return lessons()[name]


@functools.cache
def course_puzzles() -> dict[str, CoursePuzzle]:
    """All exercises, by their IDs."""
    return {
        exercise.id: CoursePuzzle(exercise, lesson.id)
        for lesson in lessons().values()
        for exercise in lesson.exercises
    }


def lesson_view(name: str) -> LessonView:
    """A lesson's slides."""
    return {"slides": [_slide_view(slide) for slide in lesson_named(name).slides]}


def text_view(text: Text) -> TextView:
    """The page translates it."""
    return {"key": text.key, "details": text.details}


def _slide_view(slide: Slide) -> SlideView:
    return {
        "sides": sides_view(slide.position),
        "text": text_view(slide.text),
        "roll": slide.roll,
        "steps": steps_view(slide.play) if slide.play else [],
        "avoided": steps_view(slide.avoided) if slide.avoided else [],
        "marked": list(slide.marked),
        "away": slide.away,
    }
