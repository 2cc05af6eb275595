"""The steps of a search. Each host supplies its own way to take them."""

import abc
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
from tavla.study.schemas.search import OpponentNameView, Query, Searching
from tavla.study.search import opponents
from tavla.study.store import index
from tavla.study.store.index import Counted
from tavla.study.store.judged import JudgedDecision, judged_at
from tavla.study.student import Student

if TYPE_CHECKING:
    from tavla.study.search.ranking import Hit, Ranking

T = TypeVar("T")


class Place(NamedTuple):
    """Where one of her decisions is, and against whom she made it."""

    review_id: str
    game: int
    turn: int
    opponent: OpponentNameView


class _Found(NamedTuple):
    place: Place
    match: Counted
    hit: "Hit"


class _Result(NamedTuple):
    found: list[_Found]
    total: int
    loss: float
    unindexed: int


class Searcher(abc.ABC):
    """Searches the reviews that count for one student's PR."""

    student: Student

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
        result = await self._find(asked.query, asked.offset, asked.limit)
        found = {one.place[:3]: one for one in result.found}
        judged = await self.student.read(lambda c: judged_at(c, list(found)))
        return {
            "total": result.total,
            "loss": result.loss,
            "pr": pr_of(result.loss, result.total) if result.total else None,
            "items": [
                _found_view(found[one.place], one, asked.query) for one in judged if one.place
            ],
            "unindexed": result.unindexed,
        }

    async def places(self, query: Query, limit: int) -> list[Place]:
        """The first of a query's decisions, in its order."""
        return [one.place for one in (await self._find(query, 0, limit)).found]

    async def opponents(self) -> list[schemas.MetOpponentView]:
        """Those whom she has met, the most frequent first."""
        matches = await self._matches(Query())
        players = await self._players(matches)
        met = ([s for n, s in enumerate(players[one.id]) if n != one.mine] for one in matches)
        return opponents.met_views(met)

    async def _find(self, query: Query, offset: int, limit: int) -> _Result:
        await self.check(query)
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
        return _Result(await self._placed(hits, matches), total, loss, len(missing))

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
        return {
            review_id: hers for review_id, own in players.items() if (hers := among(tuple(own)))
        }

    async def _players(self, matches: Sequence[Counted]) -> dict[str, Sequence[Seat]]:
        """Each review's players. A table that has just been deleted has nameless ones."""

        @functools.cache
        def named(names: str) -> list[Seat]:
            return [opponents.seat_named(name) for name in json.loads(names)]

        tables = {match.table_id for match in matches if match.table_id}
        seats, nameless = await self.seats_at(tables) if tables else {}, [Seat(), Seat()]
        return {
            match.id: seats.get(match.table_id, nameless) if match.table_id else named(match.names)
            for match in matches
        }

    async def _placed(self, hits: "Sequence[Hit]", matches: Sequence[Counted]) -> list[_Found]:
        players = await self._players([matches[number] for number in {hit.match for hit in hits}])
        found = []
        for hit in hits:
            match = matches[hit.match]
            if hit.opponent < len(seats := players[match.id]):  # or it has been replaced meanwhile
                opponent = opponents.opponent_view(seats[hit.opponent])
                found.append(_Found(Place(match.id, hit.game, hit.turn, opponent), match, hit))
        return found


def _new_ranking(query: Query, wanted: int) -> "Ranking":
    from tavla.study.search.ranking import Ranking  # a server starts without NumPy

    return Ranking(query, wanted)


def _found_view(found: _Found, judged: JudgedDecision, query: Query) -> schemas.FoundView:
    (place, match, hit), verdict = found, judged.verdict
    return {
        "decision": judged.decision.view(),
        "place": {"review_id": place.review_id, "game": place.game, "turn": place.turn},
        "play": str(verdict.turn.play),
        "best": str(verdict.best.play),
        "loss": verdict.loss,
        "mark": verdict.mark,
        "kind": kind_of(verdict.facts) if verdict.mark else None,
        "phase": verdict.phase,
        "needs": (hit.own_needs, hit.other_needs) if hit.own_needs else None,
        "opponent": place.opponent,
        "played_at": match.played_at,
        "dated": match.dated,
        "table_id": match.table_id,
        "likeness": hit.likeness if query.like else None,
    }
