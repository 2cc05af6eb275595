"""The JSON of a lesson's slides."""

from typing_extensions import TypedDict

from tavla.table.positions.schemas import Dice, Sides, StepView


class TextView(TypedDict):
    """A key in the catalogue, and the values of its placeholders."""

    key: str
    details: dict[str, int | str]


class SlideView(TypedDict):
    """`sides` has the student first. The steps, the `avoided` ones and the points are hers."""

    sides: Sides
    text: TextView
    roll: Dice | None
    steps: list[StepView]
    avoided: list[StepView]
    marked: list[int]
    away: tuple[int, int] | None


class LessonView(TypedDict):
    """What a lesson shows before its exercises, which are the deck `lesson-ID`."""

    slides: list[SlideView]
