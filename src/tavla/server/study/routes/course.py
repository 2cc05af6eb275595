"""The private route of a lesson's slides. Its exercises are a deck of practice."""

from fastapi import APIRouter

from tavla.study.course import lesson_view
from tavla.study.schemas.course import LessonView

router = APIRouter(prefix="/api/course")


@router.get("/{lesson}")
def read_lesson(lesson: str) -> LessonView:
    """A lesson's slides."""
    return lesson_view(lesson)
