"""The decks: which puzzles each has, which come next, and the cards that hold their schedules.

`daily` has all of a student's mistakes and the exercises that she has failed, `kind-…` and
`phase-…` some of those mistakes, `review-ID-PLAYER` those of one player in one review, `openings`
the book, and `lesson-ID` a lesson's exercises.
"""

import abc
import functools
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from tavla.analysis.course import EXERCISE_PREFIX
from tavla.rules.options import Rules
from tavla.study.course import CoursePuzzle, course_puzzles, lesson_named
from tavla.study.decisions import Decision
from tavla.study.schedule import Day, Schedule, after_try
from tavla.study.store.reviews import visible
from tavla.study.store.schema import cards, mistakes, reviews

_HALF_WEIGHT_SECONDS = 30 * 24 * 3600  # a month-old mistake must be twice as bad to come first


class DecisionPuzzle(NamedTuple):
    """A decision, and the row of the mistake that was made there, unless it is the book's."""

    decision: Decision
    mistake: sa.Row[Any] | None = None


Puzzle = DecisionPuzzle | CoursePuzzle


class Deck(abc.ABC):
    """A student's deck on one day, in one transaction.

    A round has at most `size` puzzles. If the deck `repeats`, the next round has the same ones.
    """

    from_book, size, repeats = False, 10, False

    def __init__(self, connection: sa.Connection, student: bytes, name: str, day: Day) -> None:
        self._execute, self._student, self._name, self._day = connection.execute, student, name, day
        self._is_own = (cards.c.identity == student) & (cards.c.from_book == self.from_book)
        self._is_due = (cards.c.due < day.end) & (cards.c.scheduled_at < day.start)
        self._is_in_round = (cards.c.deck == name) & (cards.c.scheduled_at >= day.start)

    @abc.abstractmethod
    def find(self, key: str) -> Puzzle | None:
        """The puzzle with a decision's key or an exercise's ID, if the deck has it."""

    @abc.abstractmethod
    def first_upcoming(self) -> Puzzle:
        """The next puzzle, if there is one to count."""

    @abc.abstractmethod
    def count_upcoming(self, most: int) -> int:
        """How many puzzles are still to come today, up to `most`."""

    def round_so_far(self) -> Sequence[sa.Row[Any]]:
        """The cards that have been tried in today's round, in that order."""
        query = cards.select().where(cards.c.identity == self._student, self._is_in_round)
        return self._execute(query.order_by("tried_at")).all()

    def end_round(self) -> None:
        """Let a new round begin. The schedules stay as they are."""
        ending = cards.update().filter_by(identity=self._student, deck=self._name)
        self._execute(ending.values(deck=None))

    def note_try(self, key: str, *, is_right: bool, is_open: bool) -> None:
        """Only a puzzle's first try in a round is its result, so a repeat changes nothing."""
        is_tried = self._is_own & (cards.c.decision == key) & self._is_in_round
        if card := self._execute(cards.select().where(is_tried)).first():
            self._execute(cards.update().where(is_tried), {"is_open": is_open and card.is_open})
        else:
            self._note_first_try(key, is_right=is_right, is_open=is_open)

    def _note_first_try(self, key: str, *, is_right: bool, is_open: bool) -> None:
        self._schedule(
            key, self._name, from_book=self.from_book, is_right=is_right, is_open=is_open
        )

    def _schedule(
        self, key: str, deck: str | None, *, from_book: bool, is_right: bool, is_open: bool
    ) -> None:
        which = {"identity": self._student, "from_book": from_book, "decision": key}
        card = self._execute(cards.select().filter_by(**which)).first()
        before = Schedule(*(card._mapping[name] for name in Schedule._fields)) if card else None
        row = which | after_try(before, self._day, is_right=is_right)._asdict()
        row |= {"tried_at": self._day.now, "deck": deck}
        self._execute(cards.delete().filter_by(**which))
        self._execute(cards.insert(), row | {"was_right": is_right, "is_open": is_open})


def deck_named(
    connection: sa.Connection, student: bytes, name: str, day: Day, without: Collection[str] = ()
) -> Deck:
    """A student's deck, `without` some decisions' mistakes. A hidden review's is refused."""
    match name.split("-"):
        case ["openings"]:
            return _Openings(connection, student, name, day)
        case "lesson", lesson:
            return _Lesson(connection, student, name, day, lesson)
        case "review", review_id, player:
            kind: type[_Mistakes] = _OneReview
            review = visible(connection, review_id, student)
            which = [mistakes.c.review_id == review.id, mistakes.c.player == int(player)]
        case sort, *details:
            kind = _Mistakes if details else _Daily
            which = [reviews.c.identity == student, reviews.c.counted]
            which += [mistakes.c.player == reviews.c.mine]
            which += [mistakes.c[sort] == detail for detail in details]
    return kind(
        connection, student, name, day, sa.and_(*which, mistakes.c.decision.not_in(without))
    )


def note_confirmed(connection: sa.Connection, mistake: sa.Row[Any], confirmed: bool) -> None:
    """Keep what the deeper search has made of a mistake."""
    which = {"review_id": mistake.review_id, "decision": mistake.decision, "play": mistake.play}
    connection.execute(mistakes.update().filter_by(**which), {"confirmed": confirmed})


class _Mistakes(Deck):
    """The puzzles that are due, and then new ones: the worse and the more recent, the sooner."""

    def __init__(
        self,
        connection: sa.Connection,
        student: bytes,
        name: str,
        day: Day,
        which: sa.ColumnElement[bool],
    ) -> None:
        super().__init__(connection, student, name, day)
        stands = mistakes.c.confirmed.is_not(False)
        self._all = sa.select(mistakes).join_from(mistakes, reviews).where(which, stands)
        self._has_card = self._is_own & (cards.c.decision == mistakes.c.decision)

    def find(self, key: str) -> Puzzle | None:
        row = self._execute(self._all.where(mistakes.c.decision == key).limit(1)).first()
        return DecisionPuzzle(Decision.from_key(key), row) if row else None

    def first_upcoming(self) -> Puzzle:
        row = self._execute(self._upcoming().limit(1)).one()
        return DecisionPuzzle(Decision.from_key(row.decision), row)

    def count_upcoming(self, most: int) -> int:
        keys = self._upcoming().order_by(None).with_only_columns(mistakes.c.decision).distinct()
        return len(self._execute(keys.limit(most)).all())

    def _upcoming(self) -> sa.Select[Any]:
        age = sa.func.abs(self._day.now - reviews.c.played_at, type_=sa.Double)
        weight = mistakes.c.loss / (_HALF_WEIGHT_SECONDS + age)
        query = self._all.outerjoin(cards, self._has_card)
        query = query.where(cards.c.due.is_(None) | self._is_due)
        return query.order_by(cards.c.due.asc().nulls_last(), weight.desc(), mistakes.c.decision)


class _Daily(_Mistakes):
    """Failed exercises take their turn among the mistakes that are due."""

    def find(self, key: str) -> Puzzle | None:
        if not key.startswith(EXERCISE_PREFIX):
            return super().find(key)
        return course_puzzles()[key] if self._exercises(cards.c.decision == key) else None

    def first_upcoming(self) -> Puzzle:
        exercise = next(iter(self._exercises(self._is_due)), None)
        mistake = self._execute(self._upcoming().add_columns(cards.c.due).limit(1)).first()
        if exercise and (mistake is None or mistake.due is None or exercise.due < mistake.due):
            return course_puzzles()[exercise.decision]
        return super().first_upcoming()

    def count_upcoming(self, most: int) -> int:
        return min(super().count_upcoming(most) + len(self._exercises(self._is_due)), most)

    def _exercises(self, which: sa.ColumnElement[bool]) -> list[sa.Row[Any]]:
        """Her cards of exercises that the course still has, the longest due first."""
        query = cards.select().where(self._is_own, cards.c.decision.startswith(EXERCISE_PREFIX))
        found = self._execute(query.where(which).order_by("due", "tried_at", "decision"))
        return [card for card in found if card.decision in course_puzzles()]


class _OneReview(_Mistakes):
    """All of a player's mistakes, in the order of the match."""

    size, repeats = 1000, True

    def _upcoming(self) -> sa.Select[Any]:
        is_tried = sa.exists().where(self._has_card, self._is_in_round)
        return self._all.where(~is_tried).order_by(mistakes.c.game, mistakes.c.turn)


class _Openings(Deck):
    """The puzzles that are due, and then new ones in the book's order."""

    from_book = True

    def find(self, key: str) -> Puzzle | None:
        return _book().get(key)

    def first_upcoming(self) -> Puzzle:
        return _book()[self._upcoming()[0]]

    def count_upcoming(self, most: int) -> int:
        return min(len(self._upcoming()), most)

    def _upcoming(self) -> list[str]:
        query = sa.select(cards.c.decision, self._is_due).where(self._is_own).order_by(cards.c.due)
        is_due = dict(self._execute(query).all())
        due = [key for key in is_due if is_due[key] and key in _book()]  # a book can change
        return due + [key for key in _book() if key not in is_due]


class _Lesson(Deck):
    """All of a lesson's exercises, in order. Its round does not end with the day."""

    from_book, size, repeats = True, 1000, True

    def __init__(
        self, connection: sa.Connection, student: bytes, name: str, day: Day, lesson: str
    ) -> None:
        super().__init__(connection, student, name, day)
        exercises = lesson_named(lesson).exercises
        self._puzzles = {exercise.id: CoursePuzzle(exercise, lesson) for exercise in exercises}
        self._is_in_round = (cards.c.deck == name) & cards.c.decision.in_(self._puzzles)

    def find(self, key: str) -> Puzzle | None:
        return self._puzzles.get(key)

    def first_upcoming(self) -> Puzzle:
        return self._upcoming()[0]

    def count_upcoming(self, most: int) -> int:
        return min(len(self._upcoming()), most)

    def _upcoming(self) -> list[CoursePuzzle]:
        tried = {card.decision for card in self.round_so_far()}
        return [puzzle for key, puzzle in self._puzzles.items() if key not in tried]

    def _note_first_try(self, key: str, *, is_right: bool, is_open: bool) -> None:
        """A failed one gets a card in daily practice, unless today's has it already."""
        super()._note_first_try(key, is_right=is_right, is_open=is_open)
        is_todays = self._is_due | (cards.c.scheduled_at >= self._day.start)
        daily = cards.select().filter_by(identity=self._student, from_book=False, decision=key)
        if not (is_right or self._execute(daily.where(is_todays)).first()):
            self._schedule(key, None, from_book=False, is_right=False, is_open=False)


@functools.cache
def _book() -> dict[str, Puzzle]:
    from tavla.analysis.openings import openings

    decisions = (Decision(one.position, one.roll, None, Rules()) for one in openings().values())
    return {decision.key: DecisionPuzzle(decision) for decision in decisions}
