"""The course: for each lesson, the slides that show its idea, and its exercises.

`python -m tools.course` draws them from the engine's games, and writes the file. All of it is
under the ban, and the student is the mover.
"""

import functools
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from tavla.analysis.play_rows import read_play, read_ranked
from tavla.rules.dice import Roll, parse_roll
from tavla.rules.play import Play
from tavla.rules.position import Position

if TYPE_CHECKING:
    from tavla.engine import RankedPlay

COURSE = Path(__file__).with_name("course.json")
EXERCISE_PREFIX = "course:"
"""An exercise's ID begins so, and no decision's key does."""
LEAD = 0.04
"""An exercise's answer is better than every other play by so much, at the deep level."""

Away = tuple[int, int] | None
Counted = Literal["pips", "shots"]


class Text(NamedTuple):
    """A key in the catalogue, and the values of its placeholders."""

    key: str
    details: dict[str, int | str]


class Slide(NamedTuple):
    """A position with a play's arrows, maybe those of one to avoid, and some `marked` points."""

    position: Position
    text: Text
    roll: Roll | None = None
    play: Play | None = None
    marked: tuple[int, ...] = ()
    away: Away = None
    avoided: Play | None = None


class PlayExercise(NamedTuple):
    """The first of `plays` is the answer. `notes` answers the likely plays that miss the lesson."""

    position: Position
    roll: Roll
    away: Away
    task: Text
    explanation: Text
    plays: list["RankedPlay"]
    notes: dict[Play, Text]

    @property
    def id(self) -> str:
        """It stays the same when the course is drawn again."""
        numbers = (*self.roll, *(self.away or ()))
        return f"{EXERCISE_PREFIX}{self.position.id}:{''.join(map(str, numbers))}"

    def note_on(self, play: Play) -> Text | None:
        """What to say of a wrong play. If the task names the right one, it was misread."""
        if self.task.key == "reading.make":
            return Text("reading.wrong", {"play": str(play)})
        return self.notes.get(play)


class CountExercise(NamedTuple):
    """Asks for the mover's pips, or for the opponent's rolls that hit her `marked` blot.

    `notes` answers each wrong choice.
    """

    position: Position
    counted: Counted
    marked: tuple[int, ...]
    task: Text
    explanation: Text
    answer: int
    notes: dict[int, Text]

    @property
    def id(self) -> str:
        """It stays the same when the course is drawn again."""
        return f"{EXERCISE_PREFIX}{self.position.id}:{self.counted}"

    @property
    def choices(self) -> list[int]:
        """The four numbers to pick from, in rising order."""
        return sorted([self.answer, *self.notes])


Exercise = PlayExercise | CountExercise


class Lesson(NamedTuple):
    """Its title is `course.<id>` in the catalogue."""

    id: str
    slides: list[Slide]
    exercises: list[Exercise]


@functools.cache
def lessons() -> dict[str, Lesson]:
    """The lessons by their IDs, in order."""
    return {
        name: Lesson(
            name, [*map(_read_slide, parts["slides"])], [*map(_read_exercise, parts["exercises"])]
        )
        for name, parts in json.loads(COURSE.read_bytes())["lessons"].items()
    }


def _read_slide(row: dict[str, Any]) -> Slide:
    return Slide(
        Position.from_id(row["position"]),
        Text(*row["text"]),
        row["roll"] and parse_roll(row["roll"]),
        row["play"] and read_play(row["play"]),
        tuple(row["marked"]),
        _read_away(row),
        row["avoided"] and read_play(row["avoided"]),
    )


def _read_exercise(row: dict[str, Any]) -> Exercise:
    position = Position.from_id(row["position"])
    texts = Text(*row["task"]), Text(*row["explanation"])
    if "counted" in row:
        counts = {count: Text(*note) for count, note in row["notes"]}
        marked = tuple(row["marked"])
        return CountExercise(position, row["counted"], marked, *texts, row["answer"], counts)
    plays = [*map(read_ranked, row["plays"])]
    notes = {read_play(play): Text(*note) for play, note in row["notes"]}
    return PlayExercise(position, parse_roll(row["roll"]), _read_away(row), *texts, plays, notes)


def _read_away(row: dict[str, Any]) -> Away:
    return (row["away"][0], row["away"][1]) if row["away"] else None
