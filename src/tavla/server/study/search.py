"""Searches on a server, and the index of reviews from before an upgrade."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TypeVar

import sqlalchemy as sa

from tavla.formats.setup import Seat
from tavla.rules.position import Position
from tavla.server.common.tasks import repeat
from tavla.server.core import Core
from tavla.server.db.transactions import read, write
from tavla.server.study.store import changes, seating
from tavla.server.tables.help_guard import HelpGuard
from tavla.server.web.auth import Visitor
from tavla.study.schemas.search import Query
from tavla.study.search import indexing
from tavla.study.search.searcher import Searcher
from tavla.study.store import index
from tavla.study.store.reviews import Review
from tavla.study.student import Student

T = TypeVar("T")


class ServerSearcher(Searcher):
    """Its work is done on threads."""

    def __init__(
        self,
        core: Core,
        guard: HelpGuard,
        visitor: Visitor,
        student: Student,
        turn: asyncio.Lock,
        lacking: asyncio.Event,
    ) -> None:
        self.turn, self._lacking = turn, lacking
        self.student, self._core, self._guard, self._visitor = student, core, guard, visitor

    async def check(self, query: Query) -> None:
        """Positions like that of her live match would tell her how to play it."""
        if query.like:
            await self._guard.check_position(self._visitor, Position.from_id(query.like), None)

    async def records_of(self, matches: Sequence[index.Counted]) -> Mapping[str, bytes]:
        """Her records in these reviews."""
        return await read(self._core.database, index.own_records, matches)

    async def seats_at(self, table_ids: Collection[str]) -> Mapping[str, Sequence[Seat]]:
        """Who sits at these tables."""
        return await read(self._core.database, seating.seats_at, table_ids)

    async def compute(self, work: Callable[[], T]) -> T:
        """The result of work on a thread."""
        return await asyncio.to_thread(work)

    def mend(self, ids: Collection[str]) -> None:  # noqa: ARG002
        """Reviews without an index can also be copied into a server that is running."""
        self._lacking.set()


async def index_earlier_reviews(core: Core, lacking: asyncio.Event) -> None:
    """Index the finished reviews that lack it: after a start, and when a search has met one."""

    async def index_all() -> None:
        of_student = defaultdict[bytes, list[str]](list)
        for review in await read(core.database, index.unindexed):
            of_student[review.identity].append(review.id)
        for ids in of_student.values():  # a change locks one student, so no two can deadlock
            for start in range(0, len(ids), indexing.REVIEWS_PER_CHANGE):
                await _index(core.database, ids[start : start + indexing.REVIEWS_PER_CHANGE])

    await repeat(index_all, core.clock, lacking)


async def _index(database: sa.Engine, ids: Sequence[str]) -> None:
    def keep(connection: sa.Connection) -> None:
        for review, records in made:
            changes.lock_review(connection, review.id)
            indexing.keep(connection, review, records)

    made: list[tuple[Review, list[bytes]]] = []
    for review_id in ids:
        if found := await read(database, indexing.stored, review_id):
            made.append((found[0], await asyncio.to_thread(indexing.records_of, *found)))
    await write(database, keep)
