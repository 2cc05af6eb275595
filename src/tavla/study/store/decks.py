"""The decks: which puzzles each has, and which of them come next.

`daily` has all of a student's mistakes, `kind-…` and `phase-…` some of them, `review-ID-PLAYER`
those of one player in one review, and `openings` the book.
"""

import functools
from typing import Any, NamedTuple, Protocol

import sqlalchemy as sa

from tavla.rules.options import Rules
from tavla.server.web.auth import Visitor
from tavla.study.decisions import Decision
from tavla.study.schedule import Day
from tavla.study.store import reviews as store
from tavla.study.store.schema import cards, mistakes, reviews

ROUND = 10

_HALF_WEIGHT_SECONDS = 30 * 24 * 3600  # a month-old mistake must be twice as bad to come first
_STANDS = mistakes.c.confirmed.is_not(False)


class Puzzle(NamedTuple):
    """A decision's key, and the row of the mistake that was made there, unless it is the book's."""

    key: str
    mistake: sa.Row[Any] | None = None


class Deck(Protocol):
    """A round has at most `size` puzzles. If the deck `repeats`, the next has the same ones."""

    name: str
    identity: bytes
    from_book: bool
    size: int
    repeats: bool

    def find(self, connection: sa.Connection, key: str) -> Puzzle | None:
        """The puzzle of a decision, if the deck has it."""

    def first_upcoming(self, connection: sa.Connection, day: Day) -> Puzzle:
        """The next puzzle, if there is one to count."""

    def count_upcoming(self, connection: sa.Connection, day: Day, most: int) -> int:
        """How many are still to come today, up to `most`."""


def deck_named(connection: sa.Connection, name: str, visitor: Visitor) -> Deck:
    """A visitor's deck. That of a review which she may not see is refused."""
    identity, (sort, *details) = visitor.identified(), name.split("-")
    if sort == "openings":
        return _Openings(name, identity)
    if sort == "review":
        review = store.visible(connection, details[0], visitor)
        own = (mistakes.c.review_id == review.id) & (mistakes.c.player == int(details[1]))
        return _OneReview(name, identity, own)
    own = (
        (reviews.c.identity == identity) & reviews.c.counted & (mistakes.c.player == reviews.c.mine)
    )
    return _Scheduled(name, identity, own & (mistakes.c[sort] == details[0]) if details else own)


class _Mistakes:
    from_book = False

    def __init__(self, name: str, identity: bytes, which: sa.ColumnElement[bool]) -> None:
        self.name, self.identity = name, identity
        self._all = sa.select(mistakes).join_from(mistakes, reviews).where(which, _STANDS)
        self._has_card = sa.and_(
            cards.c.identity == identity,
            cards.c.from_book.is_(False),
            cards.c.decision == mistakes.c.decision,
        )

    def find(self, connection: sa.Connection, key: str) -> Puzzle | None:
        row = connection.execute(self._all.where(mistakes.c.decision == key).limit(1)).first()
        return Puzzle(key, row) if row else None

    def first_upcoming(self, connection: sa.Connection, day: Day) -> Puzzle:
        row = connection.execute(self._upcoming(day).order_by(*self._order(day)).limit(1)).one()
        return Puzzle(row.decision, row)

    def count_upcoming(self, connection: sa.Connection, day: Day, most: int) -> int:
        keys = self._upcoming(day).with_only_columns(mistakes.c.decision).distinct()
        return len(connection.execute(keys.limit(most)).all())

    def _upcoming(self, day: Day) -> sa.Select[Any]:
        raise NotImplementedError

    def _order(self, day: Day) -> list[Any]:
        raise NotImplementedError


class _Scheduled(_Mistakes):
    """Those that are due, and then new ones: the worse and the more recent, the sooner."""

    size, repeats = ROUND, False

    def _upcoming(self, day: Day) -> sa.Select[Any]:
        is_due = (cards.c.due < day.end) & (cards.c.scheduled_at < day.start)
        return self._all.outerjoin(cards, self._has_card).where(cards.c.due.is_(None) | is_due)

    def _order(self, day: Day) -> list[Any]:
        age = sa.func.abs(day.now - reviews.c.played_at, type_=sa.Double)
        weight = mistakes.c.loss / (_HALF_WEIGHT_SECONDS + age)
        return [cards.c.due.asc().nulls_last(), weight.desc(), mistakes.c.decision]


class _OneReview(_Mistakes):
    """All of them, in the order of the match."""

    size, repeats = 1000, True

    def _upcoming(self, day: Day) -> sa.Select[Any]:
        tried = self._has_card, cards.c.deck == self.name, cards.c.scheduled_at >= day.start
        return self._all.where(~sa.exists().where(*tried))

    def _order(self, day: Day) -> list[Any]:  # noqa: ARG002
        return [mistakes.c.game, mistakes.c.turn]


class _Openings:
    """Those that are due, and then new ones in the book's order."""

    from_book, size, repeats = True, ROUND, False

    def __init__(self, name: str, identity: bytes) -> None:
        self.name, self.identity = name, identity

    def find(self, connection: sa.Connection, key: str) -> Puzzle | None:  # noqa: ARG002
        return Puzzle(key) if key in _book_keys() else None

    def first_upcoming(self, connection: sa.Connection, day: Day) -> Puzzle:
        return Puzzle(self._upcoming(connection, day)[0])

    def count_upcoming(self, connection: sa.Connection, day: Day, most: int) -> int:
        return min(len(self._upcoming(connection, day)), most)

    def _upcoming(self, connection: sa.Connection, day: Day) -> list[str]:
        query = cards.select().filter_by(identity=self.identity, from_book=True).order_by("due")
        tried = {card.decision: card for card in connection.execute(query)}
        due = [k for k, one in tried.items() if one.due < day.end and one.scheduled_at < day.start]
        keys = [key for key in due if key in _book_keys()]  # a later book may lack a reply
        return keys + [key for key in _book_keys() if key not in tried]


@functools.cache
def _book_keys() -> dict[str, None]:
    from tavla.analysis.openings import openings

    decisions = (Decision(one.position, one.roll, None, Rules()) for one in openings().values())
    return dict.fromkeys(decision.key for decision in decisions)
