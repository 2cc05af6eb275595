"""The route of a lesson's slides, which does not wait for the study."""

from tavla.device.core import Device
from tavla.device.routing import Routes
from tavla.study.course import lesson_view
from tavla.study.schemas.course import LessonView

routes = Routes()


@routes("GET /api/course/{lesson}")
async def read_lesson(device: Device, lesson: str) -> LessonView:
    """A lesson's slides."""
    await device.engine.load()  # the course's rankings are made of the engine's values
    return lesson_view(lesson)
