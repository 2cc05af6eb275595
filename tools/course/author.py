"""Puts lessons together from fixed slides, and from turns of the engine's games."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from tavla import Play, Position
from tavla.analysis.course import Away, Exercise, Lesson, PlayExercise, Slide
from tavla.rules.dice import parse_roll
from tools.course.choosing import plain
from tools.course.features import Outcome
from tools.course.games import Games, Turn
from tools.course.plays import Marks, Suits, example_of, thumb_exercises
from tools.course.texts import Value, text
from tools.course.thumbs import Thumb

Drawn = TypeVar("Drawn", bound=Exercise)
_MOST_GAMES = 30_000


class Rule(NamedTuple):
    """A rule of thumb and its exercises. Its example is like them, unless that is chosen apart.

    A rule about what not to do has `marks`, and its example shows the fault too.
    """

    thumb: Thumb
    exercises: int
    suits: Suits = plain
    example: Suits | None = None
    marks: Marks | None = None


class Author:
    """Writes into `lesson`, and takes no two positions from one game."""

    def __init__(self, games: Games) -> None:
        self.lesson = Lesson("", [], [])
        self._games = games
        self._game = 0
        self._used_games: set[int] = set()
        self._taken: set[str] = set()

    def turns(self) -> Iterator[Turn]:
        """The turns of the games that have given no position yet."""
        for turn in itertools.takewhile(lambda turn: turn.game < _MOST_GAMES, self._games):
            if turn.game not in self._used_games:
                self._game = turn.game
                yield turn
        raise SystemExit(f"{_MOST_GAMES} games have too few exercises for {self.lesson.id}")

    def show(
        self,
        position: Position,
        move: str = "",
        marked: tuple[int, ...] = (),
        away: Away = None,
        **given: Value,
    ) -> None:
        """Add a slide with the lesson's next text. A `move` is such as `31: 8/5 6/5`."""
        dice, _, notation = move.partition(": ")
        roll = parse_roll(dice) if dice else None
        play = position.parse_play(notation, roll) if roll else None
        key = f"course.{self.lesson.id}.{len(self.lesson.slides) + 1}"
        said = text(key, Outcome(position, play or Play()), **given)
        self.lesson.slides.append(Slide(position, said, roll, play, marked, away))

    def ask(self, exercises: Iterator[Exercise]) -> None:
        """Add the first of some exercises, which are drawn from `turns`."""
        self.lesson.exercises.append(self._take(exercises))

    def teach(self, *rules: Rule) -> None:
        """Add a slide for each rule of thumb, and then their exercises by turns."""
        drawn: list[tuple[int, PlayExercise]] = []
        for thumb, count, suits, example, marks in rules:
            (shown,) = self._with_different_rolls(thumb, example or suits, 1)
            self.lesson.slides.append(example_of(thumb, shown, marks))
            drawn += enumerate(self._with_different_rolls(thumb, suits, count))
        self.lesson.exercises.extend(one for _, one in sorted(drawn, key=lambda pair: pair[0]))

    def _with_different_rolls(self, thumb: Thumb, suits: Suits, count: int) -> list[PlayExercise]:
        found: list[PlayExercise] = []
        turns = (turn for turn in self.turns() if all(turn.roll != one.roll for one in found))
        exercises = thumb_exercises(turns, thumb, f"course.{self.lesson.id}.task", suits)
        while len(found) < count:
            found.append(self._take(exercises))
        return found

    def _take(self, exercises: Iterator[Drawn]) -> Drawn:
        exercise = next(one for one in exercises if one.id not in self._taken)
        self._used_games.add(self._game)
        self._taken.add(exercise.id)
        return exercise
