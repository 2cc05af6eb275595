"""The decks, and which puzzles each has.

`daily` has all of a student's mistakes and the exercises that she has failed, `review-ID-PLAYER`
the mistakes of one player in one review, `openings` the book, `lesson-ID` a lesson's exercises,
and `collection-ID` a collection's decisions.
"""

import functools
from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from tavla.analysis.course import EXERCISE_PREFIX
from tavla.analysis.facts import kind_of
from tavla.rules.options import Rules
from tavla.study.course import CoursePuzzle, course_puzzles, lesson_named
from tavla.study.decisions import Decision
from tavla.study.packing import unpack_verdict
from tavla.study.schedule import Day
from tavla.study.store import collections
from tavla.study.store.reviews import visible
from tavla.study.store.rounds import DecisionPuzzle, Deck, Puzzle, ScheduledDeck, WholeDeck
from tavla.study.store.schema import cards, collected, mistakes, reviews

_HALF_WEIGHT_SECONDS = 30 * 24 * 3600  # a month-old mistake must be twice as bad to come first


def deck_named(
    connection: sa.Connection, student: bytes, name: str, day: Day, without: Collection[str] = ()
) -> Deck:
    """A student's deck, `without` some decisions' mistakes. Another's is refused."""
    standing = mistakes.select().where(
        mistakes.c.confirmed.is_not(False), mistakes.c.decision.not_in(without)
    )
    match name.split("-"):
        case ["openings"]:
            return _Openings(connection, student, name, day)
        case "lesson", lesson:
            return _Lesson(connection, student, name, day, lesson)
        case "collection", collection_id:
            collection = collections.owned(connection, student, collection_id)
            daily = _Daily(connection, student, "daily", day, standing)
            return _Collection(connection, student, day, collection, daily)
        case "review", review_id, player:
            review = visible(connection, review_id, student)
            own = standing.filter_by(review_id=review.id, player=int(player))
            return _OneReview(connection, student, name, day, own)
        case _:
            return _Daily(connection, student, name, day, standing)


def note_confirmed(connection: sa.Connection, mistake: sa.Row[Any], confirmed: bool) -> None:
    """Keep what the deeper search has made of a mistake."""
    which = {"review_id": mistake.review_id, "decision": mistake.decision, "play": mistake.play}
    connection.execute(mistakes.update().filter_by(**which), {"confirmed": confirmed})


def _puzzle_of(mistake: sa.Row[Any] | None) -> DecisionPuzzle | None:
    if mistake is None:
        return None
    return DecisionPuzzle(Decision.from_key(mistake.decision), mistake.play, mistake.kind, mistake)


class _Daily(ScheduledDeck):
    """Of the new mistakes, the worse and the more recent come sooner."""

    def __init__(
        self,
        connection: sa.Connection,
        student: bytes,
        name: str,
        day: Day,
        standing: sa.Select[Any],
    ) -> None:
        super().__init__(connection, student, name, day)
        is_hers = sa.and_(
            reviews.c.id == mistakes.c.review_id,
            reviews.c.identity == student,
            reviews.c.counted,
            reviews.c.mine == mistakes.c.player,
        )
        self._all = standing.join(reviews, is_hers)
        # This form makes SQLite begin with one decision's mistakes, and not with all her reviews.
        self._lookup = standing.where(sa.exists().where(is_hers))

    def find(self, key: str) -> Puzzle | None:
        if key.startswith(EXERCISE_PREFIX):
            return course_puzzles().get(key) if self._has_card(key) else None
        query = self._lookup.where(mistakes.c.decision == key)
        return _puzzle_of(self._execute(query.limit(1)).first())

    def _has(self) -> sa.ColumnElement[bool]:
        is_mistake = self._lookup.where(mistakes.c.decision == cards.c.decision).exists()
        return cards.c.decision.in_(course_puzzles()) | is_mistake

    def _new(self, most: int, *, in_order: bool) -> list[str]:
        has_card = sa.exists().where(self._is_own, cards.c.decision == mistakes.c.decision)
        query = self._all.with_only_columns(mistakes.c.decision).where(~has_card).limit(most)
        if not in_order:
            return list(self._execute(query.distinct()).scalars())
        age = sa.func.abs(self._day.now - reviews.c.played_at, type_=sa.Double)
        weight = sa.func.max(mistakes.c.loss / (_HALF_WEIGHT_SECONDS + age))
        query = query.group_by(mistakes.c.decision).order_by(weight.desc(), mistakes.c.decision)
        return list(self._execute(query).scalars())


class _Openings(ScheduledDeck):
    """New puzzles come in the book's order."""

    from_book = True

    def find(self, key: str) -> Puzzle | None:
        return _book().get(key)

    def _has(self) -> sa.ColumnElement[bool]:
        return cards.c.decision.in_(_book())  # a book can change

    def _new(self, most: int, *, in_order: bool) -> list[str]:  # noqa: ARG002
        known = set(self._execute(sa.select(cards.c.decision).where(self._is_own)).scalars())
        return [key for key in _book() if key not in known][:most]


class _OneReview(WholeDeck):
    """A player's mistakes, in the order of the match."""

    def __init__(
        self, connection: sa.Connection, student: bytes, name: str, day: Day, own: sa.Select[Any]
    ) -> None:
        super().__init__(connection, student, name, day)
        self._mistakes: dict[str, sa.Row[Any]] = {}
        for mistake in connection.execute(own.order_by("game", "turn")):
            self._mistakes.setdefault(mistake.decision, mistake)

    def find(self, key: str) -> Puzzle | None:
        return _puzzle_of(self._mistakes.get(key))

    def _keys(self) -> Collection[str]:
        return self._mistakes


class _Collection(WholeDeck):
    """Each decision is asked, also one that she played well, or whose mark a deeper search lifts.

    Only those that daily practice has are scheduled.
    """

    def __init__(
        self,
        connection: sa.Connection,
        student: bytes,
        day: Day,
        collection: collections.Collection,
        daily: _Daily,
    ) -> None:
        super().__init__(connection, student, collections.DECK_PREFIX + collection.id, day)
        self.title, self._daily = collection.name, daily
        self._all = collected.select().filter_by(collection_id=collection.id).order_by("number")
        keys = connection.scalars(self._all.with_only_columns(collected.c.decision))
        self._in_order = dict.fromkeys(keys)

    def find(self, key: str) -> Puzzle | None:
        if not (row := self._execute(self._all.where(collected.c.decision == key)).first()):
            return None
        verdict = unpack_verdict(row.judged)
        kind = kind_of(verdict.facts) if verdict.mark else None
        return DecisionPuzzle(Decision.from_key(key), row.play, kind)

    def _keys(self) -> Collection[str]:
        return self._in_order

    def _schedules(self, key: str, *, is_right: bool) -> bool:  # noqa: ARG002
        return self._daily.find(key) is not None


class _Lesson(WholeDeck):
    """A lesson's exercises. A failed one gets a card, and so joins daily practice."""

    def __init__(
        self, connection: sa.Connection, student: bytes, name: str, day: Day, lesson: str
    ) -> None:
        super().__init__(connection, student, name, day)
        exercises = lesson_named(lesson).exercises
        self._puzzles = {exercise.id: CoursePuzzle(exercise, lesson) for exercise in exercises}

    def find(self, key: str) -> Puzzle | None:
        return self._puzzles.get(key)

    def _keys(self) -> Collection[str]:
        return self._puzzles

    def _schedules(self, key: str, *, is_right: bool) -> bool:
        return not is_right or self._has_card(key)


@functools.cache
def _book() -> dict[str, Puzzle]:
    from tavla.analysis.openings import openings

    decisions = (Decision(one.position, one.roll, None, Rules()) for one in openings().values())
    return {decision.key: DecisionPuzzle(decision) for decision in decisions}
