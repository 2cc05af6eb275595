"""What each lesson shows, and of which kinds its exercises are."""

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeVar

from tavla import Play, Position
from tavla.analysis.course import Exercise, Lesson, Slide
from tavla.rules.dice import parse_roll
from tools.course import thumbs
from tools.course.counts import hitting_rolls, listed, pip_counts, shot_counts
from tools.course.features import Outcome
from tools.course.games import Games, Turn
from tools.course.plays import (
    Suits,
    clear_ranking,
    example_of,
    reading_exercises,
    thousandths,
    thumb_exercises,
)
from tools.course.texts import Value, text
from tools.course.thumbs import Case, Thumb

Drawn = TypeVar("Drawn", bound=Exercise)
_START = Position.start()
_OPENING = {24: 2, 13: 5, 8: 3, 6: 5}
_NOTATIONS = {
    "two": r"\d+/\d+ \d+/\d+",
    "one": r"\d+/\d+",
    "hit": r"bar/\d+ \d+/\d+\*",
    "doubles": r"\d+/\d+\(2\) \d+/\d+\(2\)",
    "off": r"\d/\d \d/off|\d/off \d/\d",
    "loss": r"\d+/\d+ \d+/\d+",
}


def _is_plain(case: Case, _: Outcome) -> bool:
    """Two dice, and nothing to enter first."""
    return len(set(case.turn.roll)) == 2 and not case.turn.position.mover.bar


def _builds(case: Case, one: Outcome) -> bool:
    """For a rule that only says what not to do: an earlier lesson then gives the play."""
    return _is_plain(case, one) and bool(one.gained & {3, 4, 5, 7, 20, 21}) and not one.lost


class Rule(NamedTuple):
    """A rule of thumb, and its exercises."""

    thumb: Thumb
    exercises: int
    suits: Suits = _is_plain


class Author:
    """Draws one lesson after another, and takes no two positions from one game."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self._used: set[int] = set()
        self._taken: set[str] = set()
        self._lesson = Lesson("", [], [])

    def lessons(self) -> Iterator[Lesson]:
        """The whole course, in order."""
        for write in _LESSONS:
            self._lesson = Lesson(write.__name__.lstrip("_"), [], [])
            write(self)
            yield self._lesson

    def turns(self) -> Iterator[Turn]:
        """The turns of the games that have given no position yet."""
        for turn in self._games:
            if turn.game not in self._used:
                self._game = turn.game
                yield turn

    def take(self, exercises: Iterator[Drawn]) -> Drawn:
        """The next of some exercises that are drawn from `turns`."""
        exercise = next(one for one in exercises if one.id not in self._taken)
        self._used.add(self._game)
        self._taken.add(exercise.id)
        return exercise

    def ask(self, exercises: Iterator[Exercise], count: int = 1) -> None:
        """Add some of these exercises."""
        self._lesson.exercises.extend(self.take(exercises) for _ in range(count))

    def show(
        self,
        position: Position,
        move: str = "",
        marked: tuple[int, ...] = (),
        **given: Value,
    ) -> None:
        """Add a slide with the lesson's next text. A `move` is such as `31: 8/5 6/5`."""
        dice, _, notation = move.partition(": ")
        roll = parse_roll(dice) if dice else None
        play = position.parse_play(notation, roll) if roll else None
        own = [slide for slide in self._lesson.slides if slide.text.key.startswith("course.")]
        key = f"course.{self._lesson.id}.{len(own) + 1}"
        said = text(key, Outcome(position, play or Play()), **given)
        self._lesson.slides.append(Slide(position, said, roll, play, marked))

    def teach(self, *rules: Rule) -> None:
        """Add a slide for each rule of thumb, and so many exercises for each, in turn."""
        task, drawn = f"course.{self._lesson.id}.task", []
        for thumb, count, suits in rules:
            exercises = thumb_exercises(self.turns(), thumb, task, suits)
            self._lesson.slides.append(example_of(thumb, self.take(exercises)))
            drawn += [(number, self.take(exercises)) for number in range(count)]
        self._lesson.exercises.extend(one for _, one in sorted(drawn, key=lambda pair: pair[0]))


def _reading(author: Author) -> None:
    author.show(_START, "62: 24/18 13/11")
    entering = Position.from_points(
        {25: 1, 24: 1, 13: 5, 8: 3, 6: 5}, {24: 1, 16: 1, 13: 5, 8: 3, 6: 5}
    )
    author.show(entering, "43: bar/22 13/9*")
    author.show(
        Position.from_points({6: 4, 5: 4, 4: 3, 3: 2, 2: 2}, {6: 5, 5: 4, 4: 3, 3: 3}),
        "55: 6/1(2) 5/off(2)",
    )
    ranked = clear_ranking(_START, (3, 1), None)
    assert ranked
    author.show(_START, f"31: {ranked[0].play}", rival=ranked[1].play, loss=thousandths(ranked))
    for name, pattern in _NOTATIONS.items():
        later = (turn for turn in author.turns() if turn.number > 1)
        author.ask(reading_exercises(later, name, re.compile(pattern).fullmatch))


def _race(author: Author) -> None:
    author.show(Position.from_points({6: 2, 4: 1, 2: 3}, {5: 3, 4: 2, 3: 1}), marked=(6, 4, 2))
    author.show(_START)
    author.ask(pip_counts(author.turns(), checkers=5, stacks=3))
    author.ask(pip_counts(author.turns(), checkers=15, stacks=5))
    author.teach(Rule(thumbs.race_ahead, 2), Rule(thumbs.race_behind, 2))


def _shots(author: Author) -> None:
    enemy = {20: 1, 6: 4, 5: 4, 4: 3, 3: 3}
    for blot in (9, 13):
        position = Position.from_points({blot: 1, 4: 4, 3: 4, 2: 3, 1: 3}, enemy)
        distance = blot - 5
        rolls = listed([roll for roll in hitting_rolls(position) if distance not in roll])
        author.show(position, marked=(blot,), distance=distance, rolls=rolls)
    author.ask(shot_counts(author.turns(), range(3, 7), blocked=False))
    author.ask(shot_counts(author.turns(), range(8, 10), blocked=False))
    author.ask(shot_counts(author.turns(), range(4, 7), blocked=True))

    def must_risk(case: Case, best: Outcome) -> bool:
        return _is_plain(case, best) and best.shots > 0

    author.teach(Rule(thumbs.fewest_shots, 3, must_risk))


def _points(author: Author) -> None:
    author.show(_START, marked=(7, 5, 4))
    author.show(_START, "43: 13/10 13/9")
    author.teach(Rule(thumbs.best_points, 4), Rule(thumbs.keep_points, 2))


def _openings(author: Author) -> None:
    author.show(_START, "65: 24/13")
    author.show(_START, "62: 24/18 13/11")

    def is_first(case: Case, one: Outcome) -> bool:
        return case.turn.number < 2 and 1 not in one.own.counts[1:] and not one.lost

    author.teach(Rule(thumbs.early_point, 3, is_first), Rule(thumbs.pairs, 2, is_first))


def _anchors(author: Author) -> None:
    author.show(
        Position.from_points({20: 2, 13: 4, 8: 4, 6: 5}, {24: 2, 13: 4, 8: 2, 6: 4, 4: 3}),
        marked=(20,),
    )
    author.teach(Rule(thumbs.split, 2), Rule(thumbs.high_anchor, 4))


def _hitting(author: Author) -> None:
    author.show(Position.from_points(_OPENING, {24: 2, 13: 3, 11: 1, 8: 4, 6: 5}), "64: 24/14*")
    author.teach(
        Rule(thumbs.hit_outside, 2), Rule(thumbs.hit_far, 2), Rule(thumbs.no_deep_hit, 2, _builds)
    )


def _ban(author: Author) -> None:
    position = Position.from_points({6: 3, 5: 3, 3: 3, 2: 3, 1: 3}, {21: 1, 6: 4, 5: 4, 4: 3, 3: 3})
    author.show(position, "21: 6/4* 3/2", marked=(4,))
    author.teach(Rule(thumbs.cover, 3), Rule(thumbs.no_loose_hit, 3))


def _attack(author: Author) -> None:
    position = Position.from_points(
        {24: 2, 13: 1, 6: 2, 5: 2, 4: 2, 3: 2, 2: 2, 1: 2}, {25: 2, 13: 5, 8: 3, 6: 5}
    )
    author.show(position, marked=(6, 5, 4, 3, 2, 1))
    author.teach(Rule(thumbs.attack, 3), Rule(thumbs.close_home, 3))


def _primes(author: Author) -> None:
    position = Position.from_points(
        {24: 1, 13: 2, 8: 2, 7: 2, 6: 2, 5: 2, 4: 2, 3: 2}, {24: 2, 13: 3, 8: 3, 6: 5, 5: 2}
    )
    author.show(position, marked=(8, 7, 6, 5, 4, 3))
    author.teach(
        Rule(thumbs.lengthen, 2), Rule(thumbs.keep_prime, 2), Rule(thumbs.stay_in_play, 2, _builds)
    )


def _holding(author: Author) -> None:
    position = Position.from_points(
        {20: 2, 13: 4, 8: 3, 6: 4, 5: 2}, {13: 2, 8: 3, 7: 2, 6: 4, 4: 2, 3: 2}
    )
    author.show(position, marked=(20,))
    author.teach(Rule(thumbs.hold_anchor, 3), Rule(thumbs.build_home, 3))


def _bearing(author: Author) -> None:
    position = Position.from_points(
        {6: 3, 5: 3, 4: 3, 3: 3, 2: 3}, {24: 2, 6: 3, 5: 3, 4: 3, 3: 2, 2: 2}
    )
    author.show(position, marked=(6,))
    author.teach(Rule(thumbs.no_shot, 2), Rule(thumbs.clear_rear, 2), Rule(thumbs.take_off, 2))


def _mars(author: Author) -> None:
    position = Position.from_points({11: 1, 8: 1, 6: 4, 5: 3, 4: 3, 3: 3}, {3: 1, 2: 2, 1: 2})
    author.show(position, "52: 11/6 8/6", marked=(6,))
    author.teach(Rule(thumbs.save_mars, 3), Rule(thumbs.second_checker, 3))


def _score(author: Author) -> None:
    author.show(_START)
    author.teach(Rule(thumbs.last_shot, 2), Rule(thumbs.go_for_mars, 2), Rule(thumbs.avoid_mars, 2))


_LESSONS = (
    *(_reading, _race, _shots, _points, _openings, _anchors, _hitting),
    *(_ban, _attack, _primes, _holding, _bearing, _mars, _score),
)
