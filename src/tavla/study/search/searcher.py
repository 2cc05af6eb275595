"""The steps of a search. Each host supplies its own way to take them."""

import abc
import asyncio
import functools
import json
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from tavla.analysis.facts import kind_of
from tavla.analysis.progress import pr_of
from tavla.formats.setup import Seat
from tavla.study.records import Part
from tavla.study.schemas import search as schemas
from tavla.study.schemas.search import Query, Searching
from tavla.study.search import opponents
from tavla.study.store import index
from tavla.study.store.index import Counted
from tavla.study.store.judged import JudgedDecision, Place, judged_at
from tavla.study.student import Student

if TYPE_CHECKING:
    from tavla.study.search.ranking import Hit, Ranking

T = TypeVar("T")


class _Result(NamedTuple):
    """A hit's `match` is an index in `matches`."""

    matches: Sequence[Counted]
    hits: "list[Hit]"
    total: int
    loss: float
    unindexed: int

    def place_of(self, hit: "Hit") -> Place:
        return self.matches[hit.match].id, hit.game, hit.turn


class Searcher(abc.ABC):
    """Searches the reviews that count for one student's PR."""

    student: Student
    turn: asyncio.Lock
    """A host's searches take turns, so that many at once need no more memory or cores than one."""

    @abc.abstractmethod
    async def records_of(self, matches: Sequence[Counted]) -> Mapping[str, bytes]:
        """Her records in these reviews, by their IDs, as far as they have the right checksum."""

    @abc.abstractmethod
    async def seats_at(self, table_ids: Collection[str]) -> Mapping[str, Sequence[Seat]]:
        """Who sits at these tables, under their present names."""

    @abc.abstractmethod
    async def compute(self, work: Callable[[], T]) -> T:
        """The result of a piece of work, which holds up nothing else for long."""

    @abc.abstractmethod
    async def check(self, query: Query) -> None:
        """Refuse a query that she may not ask now."""

    @abc.abstractmethod
    def mend(self, ids: Collection[str]) -> None:
        """Have the index of these reviews made anew, in the background."""

    async def search(self, asked: Searching) -> schemas.SearchView:
        """The figures of a query's result, and one page of it."""
        await self.check(query := asked.query)
        async with self.turn:
            result = await self._find(query, asked.offset, asked.limit)
            hits = {result.place_of(hit): hit for hit in result.hits}
            players = await self._players([result.matches[hit.match] for hit in result.hits])
            judged = await self.student.read(lambda c: judged_at(c, list(hits)))
        items, changed = [], set[str]()
        for place, hit in hits.items():
            match = result.matches[hit.match]
            if place in judged and hit.opponent < len(seats := players[match.id]):
                items.append(_found_view(judged[place], match, hit, seats[hit.opponent], query))
            else:  # a game is damaged, or the review has been replaced meanwhile
                changed.add(match.id)
        if changed:
            self.mend(changed)
        return {
            "total": result.total,
            "loss": result.loss,
            "pr": pr_of(result.loss, result.total) if result.total else None,
            "items": items,
            "unindexed": result.unindexed + len(changed),
        }

    async def places(self, query: Query, limit: int) -> list[Place]:
        """The first of a query's decisions, in its order."""
        await self.check(query)
        async with self.turn:
            result = await self._find(query, 0, limit)
        return list(map(result.place_of, result.hits))

    async def opponents(self) -> list[schemas.MetOpponentView]:
        """Those whom she has met, the most frequent first."""
        await self.check(query := Query())
        async with self.turn:
            players = await self._players(matches := await self._matches(query))
            met = ([s for n, s in enumerate(players[one.id]) if n != one.mine] for one in matches)
            return await self.compute(lambda: opponents.met_views(met))

    async def _find(self, query: Query, offset: int, limit: int) -> _Result:
        matches = await self._matches(query)
        against = await self._against(matches, query.opponent)
        groups = defaultdict[str, dict[int, Counted]](dict)
        for number, match in enumerate(matches):
            if match.id in against:
                groups[match.id[0]][number] = match

        found, missing = await self.compute(lambda: _new_ranking(query, offset + limit)), []
        for group in groups.values():  # a sixteenth at a time, which bounds the memory
            indexed = [match for match in group.values() if match.checksum is not None]
            stored, parts = await self.records_of(indexed) if indexed else {}, []
            for number, match in group.items():
                if (records := stored.get(match.id)) is None:
                    missing.append(match.id)
                else:
                    parts.append(Part(number, records, against[match.id]))
            await self.compute(functools.partial(found.add, parts))
        if missing:
            self.mend(missing)
        hits, total, loss = await self.compute(lambda: found.result(offset))
        return _Result(matches, hits, total, loss, len(missing))

    async def _matches(self, query: Query) -> Sequence[Counted]:
        identity = self.student.identity
        return await self.student.read(lambda c: index.counted(c, identity, query))

    async def _against(
        self, matches: Sequence[Counted], name: str | None
    ) -> Mapping[str, Sequence[int]]:
        """The IDs of the matches against someone, each with her indices among its players."""
        if name is None:
            return dict.fromkeys((match.id for match in matches), ())

        @functools.cache
        def among(players: tuple[Seat, ...]) -> list[int]:
            return [n for n, seat in enumerate(players) if opponents.key_of(seat) == key]

        key, players = opponents.key_of(Seat(name)), await self._players(matches)
        return await self.compute(
            lambda: {one: hers for one, own in players.items() if (hers := among(tuple(own)))}
        )

    async def _players(self, matches: Sequence[Counted]) -> dict[str, Sequence[Seat]]:
        """Each review's players. A table that has just been deleted has nameless ones."""

        @functools.cache
        def named(names: str) -> list[Seat]:
            return [opponents.seat_named(name) for name in json.loads(names)]

        def players_in(match: Counted) -> Sequence[Seat]:
            return seats.get(match.table_id, nameless) if match.table_id else named(match.names)

        tables = {match.table_id for match in matches if match.table_id}
        seats, nameless = await self.seats_at(tables) if tables else {}, [Seat(), Seat()]
        return await self.compute(lambda: {match.id: players_in(match) for match in matches})


def _new_ranking(query: Query, wanted: int) -> "Ranking":
    from tavla.study.search.ranking import Ranking  # a server starts without NumPy

    return Ranking(query, wanted)


def _found_view(
    judged: JudgedDecision, match: Counted, hit: "Hit", opponent: Seat, query: Query
) -> schemas.FoundView:
    verdict = judged.verdict
    return {
        "decision": judged.decision.view(),
        "place": {"review_id": match.id, "game": hit.game, "turn": hit.turn},
        "play": str(verdict.turn.play),
        "best": str(verdict.best.play),
        "loss": verdict.loss,
        "mark": verdict.mark,
        "kind": kind_of(verdict.facts) if verdict.mark else None,
        "phase": verdict.phase,
        "needs": (hit.own_needs, hit.other_needs) if hit.own_needs else None,
        "opponent": opponents.opponent_view(opponent),
        "played_at": match.played_at,
        "dated": match.dated,
        "table_id": match.table_id,
        "likeness": hit.likeness if query.like else None,
    }
