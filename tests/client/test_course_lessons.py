"""The client's list of the course's lessons, and the way from a mistake to one of them."""

from typing import get_args

from tavla.analysis.course import lessons
from tavla.analysis.facts import Kind

MODULE = "model/course.js"


def test_the_client_has_the_courses_lessons_and_one_for_each_kind_of_mistake(script):
    assert script.run("async (module) => (await load(module)).COURSE", MODULE) == list(lessons())
    leads_to = {script.call(MODULE, "lessonFor", kind) for kind in get_args(Kind)}
    assert leads_to <= set(lessons())


def test_the_costliest_lesson_adds_up_its_kinds_and_is_never_for_other_mistakes(script):
    def costliest(**losses):
        rows = [{"kind": kind, "loss": loss, "mistakes": 2} for kind, loss in losses.items()]
        return script.run(
            "async (module, rows) => (await load(module)).costliestLesson(rows) ?? null",
            MODULE,
            rows,
        )

    assert costliest(other=9, needless_blot=1, missed_hit=0.75, needless_hit=0.5) == {
        "lesson": "hitting",
        "kinds": ["missed_hit", "needless_hit"],
        "loss": 1.25,
        "mistakes": 4,
    }
    assert costliest(other=9) is None
