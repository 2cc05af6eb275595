"""What all decks do: keep a round, and schedule the puzzles that are tried in it.

A round is stored by its deck's name, and a schedule by its puzzle. A round that has begun does not
read the schedules again, so no deck changes another deck's round.
"""

import abc
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from tavla.study.course import CoursePuzzle
from tavla.study.decisions import Decision
from tavla.study.schedule import Day, Schedule, after_try
from tavla.study.store.schema import cards, deals, mistakes, reviews, tries

ROUND_SIZE = 10
"""Of a deck that goes by the schedules."""

_DAILY = "daily"
_LASTING = ("lesson-", "collection-")
"""The rounds of these decks outlast the day."""


class DecisionPuzzle(NamedTuple):
    """A decision, with the play that was `made` in a match, unless it is the book's.

    With the row of a `mistake`, it is asked only if a deeper search confirms that.
    """

    decision: Decision
    made: str | None = None
    kind: str | None = None
    mistake: sa.Row[Any] | None = None


Puzzle = DecisionPuzzle | CoursePuzzle


def last_moments(tried: Iterable[Any], dealt: Iterable[Any]) -> dict[str, float]:
    """When each deck's round last changed, by its tries and its deal."""
    moments = [(one.tried_at, one.deck) for one in tried]
    moments += [(one.dealt_at, one.deck) for one in dealt]
    return {deck: moment for moment, deck in sorted(moments)}


def moments_of(connection: sa.Connection, student: bytes) -> dict[str, float]:
    """When each of a student's rounds last changed."""
    own = (part.select().filter_by(identity=student) for part in (tries, deals))
    return last_moments(*(connection.execute(query).all() for query in own))


def forget(connection: sa.Connection, student: bytes, decks: Collection[str]) -> None:
    """Delete a student's rounds of some decks."""
    for part in (tries, deals):
        connection.execute(part.delete().where(part.c.identity == student, part.c.deck.in_(decks)))


def forget_review(connection: sa.Connection, review: sa.Row[Any]) -> None:
    """Take the puzzles that came from one review alone out of its student's rounds."""
    other = mistakes.alias()
    student = sa.select(reviews.c.identity).filter_by(id=other.c.review_id).scalar_subquery()
    is_other = (other.c.decision == mistakes.c.decision) & (other.c.review_id != review.id)
    lost = sa.select(mistakes.c.decision).filter_by(review_id=review.id)
    lost = lost.where(~sa.exists().where(is_other, student == review.identity))
    is_lost = (tries.c.deck == _DAILY) & tries.c.decision.in_(lost)
    own = tries.delete().filter_by(identity=review.identity)
    connection.execute(own.where(is_lost | tries.c.deck.startswith(f"review-{review.id}-")))
    _change_deal(connection, review.identity, dict.fromkeys(connection.scalars(lost)))


def move_puzzle(connection: sa.Connection, student: bytes, key: str, successor: str) -> None:
    """Give a mistake's card, and its place in the rounds, to another decision."""
    card = cards.update().filter_by(identity=student, from_book=False, decision=key)
    connection.execute(card.values(decision=successor))
    is_of_reviews = (tries.c.deck == _DAILY) | tries.c.deck.startswith("review-")
    own = (tries.c.identity == student) & is_of_reviews
    connection.execute(tries.delete().where(own, tries.c.decision == successor))
    moving = tries.update().where(own, tries.c.decision == key)
    connection.execute(moving.values(decision=successor))
    _change_deal(connection, student, {key: successor})


def _change_deal(
    connection: sa.Connection, student: bytes, successors: Mapping[str, str | None]
) -> None:
    daily = {"identity": student, "deck": _DAILY}
    dealt = connection.scalar(sa.select(deals.c.puzzles).filter_by(**daily)) or []
    kept = [key for key in dict.fromkeys(successors.get(key, key) for key in dealt) if key]
    if kept != dealt:
        change = deals.update().values(puzzles=kept) if kept else deals.delete()
        connection.execute(change.filter_by(**daily))


class Deck(abc.ABC):
    """A student's deck on one day, in one transaction.

    A puzzle's key is that of its decision, or its exercise's ID.
    """

    from_book = False
    title: str | None = None  # if she has given it one

    def __init__(self, connection: sa.Connection, student: bytes, name: str, day: Day) -> None:
        self._execute, self._student, self._day = connection.execute, student, day
        self._round = {"identity": student, "deck": name}
        self._is_lasting = name.startswith(_LASTING)
        self._is_own = (cards.c.identity == student) & (cards.c.from_book == self.from_book)

    @abc.abstractmethod
    def find(self, key: str) -> Puzzle | None:
        """The puzzle with a key, if the deck has it."""

    @abc.abstractmethod
    def upcoming(self) -> list[str]:
        """The keys of the puzzles that are still to come in this round, in their order."""

    @abc.abstractmethod
    def has_puzzles(self) -> bool:
        """Whether another round would have any."""

    def count_upcoming(self) -> int:
        """How many puzzles are still to come in this round."""
        return len(self.upcoming())

    def round_so_far(self) -> Sequence[sa.Row[Any]]:
        """The first tries of this round, in their order."""
        query = tries.select().filter_by(**self._round).order_by("tried_at", "decision")
        if not self._is_lasting:
            query = query.where(tries.c.day >= self._day.start)
        return self._execute(query).all()

    def needs_dealing(self) -> bool:
        """Whether `deal` has anything to store."""
        return False

    def deal(self) -> None:  # noqa: B027
        """Fix the puzzles of this round, so that they no longer follow the schedules."""

    def begin_round(self) -> None:
        """Put a new round in the place of this one. The schedules stay as they are."""
        self._execute(tries.delete().filter_by(**self._round))

    def note_try(self, key: str, *, is_right: bool, is_open: bool) -> None:
        """Only a puzzle's first try in a round is its result, so a repeat changes nothing."""
        self._forget_earlier_days()
        self.deal()
        which = self._round | {"decision": key}
        if first := self._execute(tries.select().filter_by(**which)).first():
            self._execute(tries.update().filter_by(**which), {"is_open": is_open and first.is_open})
            return
        result = {"tried_at": self._day.now, "was_right": is_right, "is_open": is_open}
        self._execute(tries.insert(), which | result | {"day": self._day.noon})
        if self._schedules(key, is_right=is_right):
            self._schedule(key, is_right=is_right)

    def _has_card(self, key: str) -> bool:
        card = cards.select().where(self._is_own, cards.c.decision == key)
        return self._execute(card).first() is not None

    def _schedules(self, key: str, *, is_right: bool) -> bool:  # noqa: ARG002
        """Whether a first try counts for the puzzle's card."""
        return True

    def _schedule(self, key: str, *, is_right: bool) -> None:
        which = {"identity": self._student, "from_book": self.from_book, "decision": key}
        card = self._execute(cards.select().filter_by(**which)).first()
        before = Schedule(*(card._mapping[name] for name in Schedule._fields)) if card else None
        row = which | after_try(before, self._day, is_right=is_right)._asdict()
        self._execute(cards.delete().filter_by(**which))
        self._execute(cards.insert(), row | {"tried_at": self._day.now, "was_right": is_right})

    def _forget_earlier_days(self) -> None:
        """Another deck's round may be of a day that has not ended on her other device."""
        is_own = tries.c.deck == self._round["deck"]
        start = sa.case((is_own, self._day.start), else_=self._day.earliest_start)
        is_lasting = sa.or_(*(tries.c.deck.startswith(sort) for sort in _LASTING))
        old = tries.delete().where(tries.c.day < start, ~is_lasting)
        self._execute(old.filter_by(identity=self._student))


class WholeDeck(Deck):
    """Each round has all of its puzzles, due or not, in one order."""

    @abc.abstractmethod
    def _keys(self) -> Collection[str]:
        """In the deck's order, each once."""

    def upcoming(self) -> list[str]:
        """All that have not been tried."""
        tried = {one.decision for one in super().round_so_far()}
        return [key for key in self._keys() if key not in tried]

    def has_puzzles(self) -> bool:
        """Unless it is empty."""
        return bool(self._keys())

    def round_so_far(self) -> Sequence[sa.Row[Any]]:
        """Without the puzzles that the deck has lost since."""
        keys = set(self._keys())
        return [one for one in super().round_so_far() if one.decision in keys]


class ScheduledDeck(Deck):
    """A round has the puzzles that are due, and then new ones.

    An extra round, which she has asked for, is filled up with puzzles that are not due.
    """

    @abc.abstractmethod
    def _has(self) -> sa.ColumnElement[bool]:
        """Whether a card is of one of the deck's puzzles."""

    @abc.abstractmethod
    def _new(self, most: int, *, in_order: bool) -> list[str]:
        """The keys of the puzzles that have no card."""

    def upcoming(self) -> list[str]:
        """Those that were dealt, or else those that would be."""
        return self._upcoming(in_order=True)

    def count_upcoming(self) -> int:
        """Counting them needs no sorting of all her mistakes."""
        return len(self._upcoming(in_order=False))

    def has_puzzles(self) -> bool:
        """Whether it has any, due or not."""
        return bool(self._choose(1, (), is_extra=True, in_order=False))

    def needs_dealing(self) -> bool:
        """A round without puzzles has not begun, so it still gets those of her next match."""
        if not (dealt := self._dealt()):
            return bool(self.count_upcoming())
        tried = self._tried()
        return not all(key in tried or self.find(key) for key in dealt.puzzles)

    def deal(self) -> None:
        """Also anew, once the deck has lost one of the round's puzzles."""
        if self.needs_dealing():
            dealt = self._dealt()
            self._store(self._tried() + self.upcoming(), is_extra=bool(dealt and dealt.is_extra))

    def begin_round(self) -> None:
        """An extra one."""
        super().begin_round()
        self._store(self._choose(ROUND_SIZE, (), is_extra=True), is_extra=True)

    def _dealt(self) -> sa.Row[Any] | None:
        query = deals.select().filter_by(**self._round)
        return self._execute(query.where(deals.c.day >= self._day.start)).first()

    def _store(self, keys: list[str], *, is_extra: bool) -> None:
        self._execute(deals.delete().filter_by(**self._round))
        if keys:
            deal = {"dealt_at": self._day.now, "is_extra": is_extra, "puzzles": keys}
            self._execute(deals.insert(), self._round | deal | {"day": self._day.noon})

    def _tried(self) -> list[str]:
        return [one.decision for one in self.round_so_far()]

    def _upcoming(self, *, in_order: bool) -> list[str]:
        """A round that is dealt gets another puzzle for each that the deck has lost."""
        room = max(ROUND_SIZE - len(tried := self._tried()), 0)
        if not (dealt := self._dealt()):
            return self._choose(room, tried, is_extra=False, in_order=in_order)
        waiting = [key for key in dealt.puzzles if key not in tried]
        keys = list(filter(self.find, waiting))
        if lost := len(waiting) - len(keys):
            keys += self._choose(lost, tried + keys, is_extra=dealt.is_extra, in_order=in_order)
        return keys[:room]

    def _choose(
        self, count: int, taken: Collection[str], *, is_extra: bool, in_order: bool = True
    ) -> list[str]:
        """Of those that are not due, today's come last: the missed first, and then in turn."""
        most, day = count + len(taken), self._day
        own = sa.select(cards.c.decision).where(self._is_own, self._has()).limit(most)
        is_due = (cards.c.due < day.end) & (cards.c.scheduled_at < day.start)
        is_todays, by_date = cards.c.tried_at >= day.start, ("due", "tried_at", "decision")
        keys = list(self._execute(own.where(is_due).order_by(*by_date)).scalars())
        if len(keys) < most:
            keys += self._new(most, in_order=in_order)
        if len(keys) < most and is_extra:
            keys += self._execute(own.where(~is_due, ~is_todays).order_by(*by_date)).scalars()
            again = own.where(is_todays).order_by("was_right", "tried_at", "decision")
            keys += self._execute(again).scalars()
        return [key for key in dict.fromkeys(keys) if key not in taken][:count]
