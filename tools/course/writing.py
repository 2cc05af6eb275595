"""The course as the JSON that `tavla.analysis.course` reads, with a line for each position."""

import json
from collections.abc import Iterable

from tavla.analysis.course import CountExercise, Exercise, Lesson, Slide
from tavla.analysis.play_rows import play_row, ranked_row


def course_text(lessons: Iterable[Lesson], network: str) -> str:
    """The whole file."""
    parts = ",\n".join(
        f'"{lesson.id}": {{"slides": {_lines(map(_slide_row, lesson.slides))}, '
        f'"exercises": {_lines(map(_exercise_row, lesson.exercises))}}}'
        for lesson in lessons
    )
    return f'{{"network": "{network}", "lessons": {{\n{parts}\n}}}}\n'


def _lines(rows: Iterable[object]) -> str:
    lines = (json.dumps(row, separators=(",", ":"), ensure_ascii=False) for row in rows)
    return "[\n" + ",\n".join(lines) + "\n]"


def _slide_row(slide: Slide) -> dict[str, object]:
    play, avoided = (one and play_row(one) for one in (slide.play, slide.avoided))
    return slide._asdict() | {"position": slide.position.id, "play": play, "avoided": avoided}


def _exercise_row(exercise: Exercise) -> dict[str, object]:
    row = exercise._asdict() | {"position": exercise.position.id}
    if isinstance(exercise, CountExercise):
        return row | {"notes": list(exercise.notes.items())}
    notes = [(play_row(play), note) for play, note in exercise.notes.items()]
    return row | {"plays": [*map(ranked_row, exercise.plays)], "notes": notes}
