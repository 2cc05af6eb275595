"""The steps of making a CSV file or an Anki deck. Each host supplies its own way to take them."""

import abc
import asyncio
import contextlib
import datetime
import functools
import itertools
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import sqlalchemy as sa

from tavla.analysis.exporting.entry import Entry, Writer, entries_of
from tavla.analysis.exporting.sheet import Sheet
from tavla.analysis.phases import phase_of
from tavla.analysis.review import CANDIDATES
from tavla.analysis.verdict import Verdict
from tavla.api.errors import ConflictError, NotFoundError, TooLargeError
from tavla.formats.cube import Stakes
from tavla.rules.errors import TavlaError
from tavla.rules.state import PlayedTurn
from tavla.study.decisions import Decision
from tavla.study.packing import PLIES, unpack, unpack_turns
from tavla.study.review_views import ShownReview
from tavla.study.schemas.exporting import Exporting, OfCollection, OfReview, OfSearch, OfStars
from tavla.study.schemas.search import Query
from tavla.study.store import collections, schema, stars
from tavla.study.store.judged import Place
from tavla.study.student import Work

if TYPE_CHECKING:
    from tavla.engine import Engine

T = TypeVar("T")

MOST = {"apkg": 5000, "csv": 20_000}
"""The decisions in one file."""
MEDIA_TYPES = {"apkg": "application/apkg", "csv": "text/csv"}

_GAMES_AT_ONCE = 10
_ENTRIES_AT_ONCE = 20


class _Wanted(NamedTuple):
    """The decision with this key at a place. A collection has `kept` a row for when it is gone."""

    review_id: str | None
    game: int
    turn: int
    key: str | None = None
    kept: sa.Row[Any] | None = None


class _Game(NamedTuple):
    """A stored game, with its review's names and its file's as the reader may see them."""

    number: int
    packed: bytes
    names: Sequence[str]
    file: str | None


_Ranked = list[tuple[int, Entry]]
"""Entries with their places in the file. They are read review by review, and so out of order."""
_Pieces = AsyncIterator[tuple[int, _Ranked]]
"""Some entries at a time, after the number of decisions that were read to get them."""


class Exporter(abc.ABC):
    """Makes one file for one reader, a small piece at a time."""

    reader: bytes | None
    now: Callable[[], float]

    @abc.abstractmethod
    def student(self) -> bytes:
        """The reader, who is refused if she is nobody."""

    @abc.abstractmethod
    async def read(self, work: Work[T]) -> T:
        """The result of a transaction that changes nothing."""

    @abc.abstractmethod
    async def of_review(self, review_id: str, view: Callable[[ShownReview], T]) -> T:
        """The same for a review, unless the reader may not see it."""

    @abc.abstractmethod
    async def search(self, query: Query, limit: int) -> Sequence[Place]:
        """Where the first decisions that a query finds are."""

    @abc.abstractmethod
    async def judge(self, decision: Decision, job: "Callable[[Engine], T]") -> T:
        """The result of the engine's job on a decision."""

    @abc.abstractmethod
    async def compute(self, work: Callable[[], T]) -> T:
        """The result of a piece of work, which holds up nothing else for long."""

    @abc.abstractmethod
    async def advance(self, decisions: int, total: int) -> None:
        """Hear that so many more are done."""

    async def file(self, asked: Exporting) -> bytes:
        """The decisions, each with the reader's own note."""
        total, name, pieces = await self._source(asked)
        notes = await self.read(functools.partial(_notes, reader=self.reader))
        writer, count = await self.compute(lambda: _writer(asked, name, self.now())), 0
        async for size, ranked in pieces:
            if (count := count + len(ranked)) > MOST[asked.format]:
                raise TooLargeError.of("export_many", most=MOST[asked.format])
            for first in range(0, len(ranked), _ENTRIES_AT_ONCE):
                some = ranked[first : first + _ENTRIES_AT_ONCE]
                await self.compute(functools.partial(_add, writer, some, notes))
            await self.advance(size, total)
        if not count:
            is_of_marks = isinstance(asked.source, OfReview) and asked.format == "apkg"
            raise TavlaError.of("export_no_marks" if is_of_marks else "export_nothing")
        content = await self.compute(writer.finish)
        await asyncio.sleep(writer.seconds_to_hold(self.now()))
        return content

    async def _source(self, asked: Exporting) -> tuple[int, str, _Pieces]:
        """How many decisions are to be read, the deck's name, and the entries."""
        name, most = "", MOST[asked.format]
        match source := asked.source:
            case OfReview():
                review = await self.of_review(source.id, lambda shown: shown.review)
                if not review.network:
                    raise ConflictError.of("export_unfinished")
                return review.turns, name, self._plays(source, review.games, asked.format == "apkg")
            case OfSearch():
                wanted = [_Wanted(*place) for place in await self.search(source.query, most + 1)]
            case OfCollection():
                work = functools.partial(_collected, student=self.student(), source=source)
                name, wanted = await self.read(work)
            case OfStars():
                wanted = await self.read(functools.partial(_starred, student=self.student()))
        if len(wanted) > most:
            raise TooLargeError.of("export_many", most=most)
        return len(wanted), name, self._decisions(wanted)

    async def _plays(self, source: OfReview, games: int, only_marked: bool) -> _Pieces:
        ranks = itertools.count()
        async for game in self._games(source.id, range(games)):
            review, players = await self.compute(functools.partial(unpack, game.packed, game.names))
            chosen = [
                (next(ranks), entry)
                for entry in entries_of(review, game.file)
                if source.player in (None, players[entry.verdict.turn.player])
                and (entry.verdict.mark or not only_marked)
            ]
            yield len(review.verdicts), chosen

    async def _decisions(self, wanted: Sequence[_Wanted]) -> _Pieces:
        by_review = defaultdict[str, dict[int, dict[int, _Wanted]]](dict)
        for rank, one in enumerate(wanted):
            if one.review_id:
                by_review[one.review_id].setdefault(one.game, {})[rank] = one
        left = dict(enumerate(wanted))
        for review_id, by_game in by_review.items():
            with contextlib.suppress(NotFoundError):  # it is deleted, or no longer shared
                async for game in self._games(review_id, sorted(by_game)):
                    found = await self.compute(
                        functools.partial(_found, game, by_game[game.number])
                    )
                    for rank, _ in found:
                        del left[rank]
                    yield len(found), found
        kept = [(rank, one.kept) for rank, one in left.items() if one.kept]
        for first in range(0, len(kept), _ENTRIES_AT_ONCE):
            some = kept[first : first + _ENTRIES_AT_ONCE]
            yield len(some), await self.compute(functools.partial(_kept_entries, some))
        for rank, one in left.items():
            if one.key and not one.kept:
                decision = Decision.from_key(one.key)
                job = functools.partial(_judged, decision=decision, turn=one.turn)
                yield 1, [(rank, await self.judge(decision, job))]

    async def _games(self, review_id: str, numbers: Sequence[int]) -> AsyncIterator[_Game]:
        for first in range(0, len(numbers), _GAMES_AT_ONCE):
            stored = functools.partial(_stored, numbers=numbers[first : first + _GAMES_AT_ONCE])
            for game in await self.of_review(review_id, stored):
                yield game


def _writer(asked: Exporting, name: str, now: float) -> Writer:
    if asked.format == "csv":
        return Sheet(asked.language, asked.separator)
    from tavla.analysis.exporting.deck import Deck  # a host starts without genanki

    return Deck(asked.language, now, name)


def _notes(connection: sa.Connection, reader: bytes | None) -> Mapping[tuple[str, str], str]:
    return stars.notes(connection, reader) if reader else {}


def _add(writer: Writer, ranked: _Ranked, notes: Mapping[tuple[str, str], str]) -> None:
    for rank, entry in ranked:
        turn = entry.verdict.turn
        note = notes.get((turn.position.id, "{}{}".format(*turn.roll)))
        writer.add(entry._replace(note=note), rank)


def _stored(shown: ShownReview, numbers: Sequence[int]) -> list[_Game]:
    names, file = shown.names(), shown.file_name()
    games = schema.review_games.select().filter_by(review_id=shown.review.id).order_by("number")
    found = shown.connection.execute(games.where(schema.review_games.c.number.in_(numbers)))
    return [_Game(game.number, game.packed, names, file) for game in found]


def _found(game: _Game, wanted: Mapping[int, _Wanted]) -> _Ranked:
    """The wanted decisions that a game still has."""
    turns, found = unpack_turns(game.packed, (one.turn for one in wanted.values()), game.names), []
    for rank, one in wanted.items():
        if (alone := turns.get(one.turn)) and one.key in (None, Decision.in_review(alone, 0).key):
            (entry,) = entries_of(alone, game.file)
            found.append((rank, entry._replace(number=one.turn)))
    return found


def _starred(connection: sa.Connection, student: bytes) -> list[_Wanted]:
    latest_first = schema.stars.select().order_by(schema.stars.c.created_at.desc())
    return [
        _Wanted(star.review_id, star.game or 0, star.turn or 0, star.decision)
        for star in connection.execute(latest_first.filter_by(identity=student))
    ]


def _collected(
    connection: sa.Connection, student: bytes, source: OfCollection
) -> tuple[str, list[_Wanted]]:
    """A collection's name, if it has one, and its positions."""
    collection = collections.owned(connection, student, source.id)
    return collection.name or "", [
        _Wanted(row.id, row.game, row.turn, row.decision, row)
        for row in collections.positions(connection, collection)
    ]


def _kept_entries(rows: Sequence[tuple[int, sa.Row[Any]]]) -> _Ranked:
    entries = []
    for rank, row in rows:
        decision, verdict, played_at, _ = collections.judged(row)
        date = datetime.datetime.fromtimestamp(played_at, datetime.UTC).date()
        entries.append((rank, Entry(verdict, _stakes(decision), decision.rules, date=date)))
    return entries


def _stakes(decision: Decision) -> Stakes:
    return Stakes(decision.away, decision.is_cube_live)


def _judged(engine: "Engine", decision: Decision, turn: int) -> Entry:
    """A star that has outlasted its review keeps no ranking, nor the play that was made."""
    from tavla.engine import Comparison

    position, roll, away = decision.position, decision.roll, decision.away
    ranked = engine.rank_plays(position, roll, plies=PLIES, away=away, shown=CANDIDATES)
    comparison = Comparison(list(ranked)[:CANDIDATES], ranked[0], len(ranked))
    best = PlayedTurn(0, position, roll, ranked[0].play)
    verdict = Verdict(best, comparison, 0.0, phase_of(position, turn), [])
    return Entry(verdict, _stakes(decision), decision.rules, is_played=False)
