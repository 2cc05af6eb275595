"""The decks: which puzzles each has, which come next, and the cards that hold their schedules.

`daily` has all of a student's mistakes, `kind-…` and `phase-…` some of them, `review-ID-PLAYER`
those of one player in one review, and `openings` the book.
"""

import abc
import functools
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from tavla.rules.options import Rules
from tavla.study.decisions import Decision
from tavla.study.schedule import Day, Schedule, after_try
from tavla.study.store.reviews import visible
from tavla.study.store.schema import cards, mistakes, reviews

_HALF_WEIGHT_SECONDS = 30 * 24 * 3600  # a month-old mistake must be twice as bad to come first


class Puzzle(NamedTuple):
    """A decision, and the row of the mistake that was made there, unless it is the book's."""

    decision: Decision
    mistake: sa.Row[Any] | None = None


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
        """The puzzle of a decision, if the deck has it."""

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
        which = {"identity": self._student, "from_book": self.from_book, "decision": key}
        card = self._execute(cards.select().filter_by(**which)).first()
        if card and card.deck == self._name and card.scheduled_at >= self._day.start:
            self._execute(cards.update().filter_by(**which), {"is_open": is_open and card.is_open})
            return
        before = Schedule(*(card._mapping[name] for name in Schedule._fields)) if card else None
        row = which | after_try(before, self._day, is_right=is_right)._asdict()
        row |= {"tried_at": self._day.now, "deck": self._name}
        self._execute(cards.delete().filter_by(**which))
        self._execute(cards.insert(), row | {"was_right": is_right, "is_open": is_open})


def deck_named(
    connection: sa.Connection, student: bytes, name: str, day: Day, without: Collection[str] = ()
) -> Deck:
    """A student's deck, `without` some decisions' mistakes. A hidden review's is refused."""
    match name.split("-"):
        case ["openings"]:
            return _Openings(connection, student, name, day)
        case "review", review_id, player:
            kind: type[_Mistakes] = _OneReview
            review = visible(connection, review_id, student)
            which = [mistakes.c.review_id == review.id, mistakes.c.player == int(player)]
        case sort, *details:
            kind, which = _Mistakes, [reviews.c.identity == student, reviews.c.counted]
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
        return Puzzle(Decision.from_key(key), row) if row else None

    def first_upcoming(self) -> Puzzle:
        row = self._execute(self._upcoming().limit(1)).one()
        return Puzzle(Decision.from_key(row.decision), row)

    def count_upcoming(self, most: int) -> int:
        keys = self._upcoming().order_by(None).with_only_columns(mistakes.c.decision).distinct()
        return len(self._execute(keys.limit(most)).all())

    def _upcoming(self) -> sa.Select[Any]:
        age = sa.func.abs(self._day.now - reviews.c.played_at, type_=sa.Double)
        weight = mistakes.c.loss / (_HALF_WEIGHT_SECONDS + age)
        query = self._all.outerjoin(cards, self._has_card)
        query = query.where(cards.c.due.is_(None) | self._is_due)
        return query.order_by(cards.c.due.asc().nulls_last(), weight.desc(), mistakes.c.decision)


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


@functools.cache
def _book() -> dict[str, Puzzle]:
    from tavla.analysis.openings import openings

    decisions = (Decision(one.position, one.roll, None, Rules()) for one in openings().values())
    return {decision.key: Puzzle(decision) for decision in decisions}
