"""What a server adds to an export: threads, and limits on a visitor's work."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

import sqlalchemy as sa
from starlette.concurrency import run_in_threadpool

from tavla.rules.errors import TavlaError
from tavla.server.core import Core
from tavla.server.db.transactions import read
from tavla.server.study.service import ReviewService
from tavla.server.study.store import seating
from tavla.server.tables.help_guard import HelpGuard
from tavla.server.web.auth import Visitor
from tavla.study.decisions import Decision
from tavla.study.exporting import Exporter
from tavla.study.review_views import ShownReview
from tavla.study.schemas.exporting import Exporting
from tavla.study.schemas.search import Query
from tavla.study.store import reviews
from tavla.study.store.judged import Place
from tavla.study.student import Work

if TYPE_CHECKING:
    from tavla.engine import Engine

T = TypeVar("T")
HasLeft = Callable[[], Awaitable[bool]]

_DECISIONS_PER_JOB = 50


class ExportService:
    """An export is made in memory, so only a few are under way at once."""

    def __init__(self, core: Core, guard: HelpGuard, reviews: ReviewService) -> None:
        self.core, self.guard, self.reviews = core, guard, reviews

    async def file(self, visitor: Visitor, asked: Exporting, has_left: HasLeft) -> bytes:
        """The file. The work on it stops if the visitor does not wait for it."""
        self.core.limits.engine_jobs.spend(visitor)
        with self.core.limits.exports.hold(visitor):
            return await _Exporter(self, visitor, has_left).file(asked)


class _Exporter(Exporter):
    def __init__(self, service: ExportService, visitor: Visitor, has_left: HasLeft) -> None:
        self.reader, self.now = visitor.identity, service.core.clock.date
        self._service, self._core, self._turn = service, service.core, service.reviews.turn
        self._visitor, self._has_left = visitor, has_left

    def student(self) -> bytes:
        return self._visitor.identified()

    async def read(self, work: Work[T]) -> T:
        async with self._turn:
            return await read(self._core.database, work)

    async def of_review(self, review_id: str, view: Callable[[ShownReview], T]) -> T:
        def work(connection: sa.Connection) -> T:
            review = reviews.visible(connection, review_id, self.reader)
            return view(seating.shown(connection, [review], self.reader)[0])

        return await self.read(work)

    async def search(self, query: Query, limit: int) -> Sequence[Place]:
        return await self._service.reviews.searcher(self._visitor).places(query, limit)

    async def judge(self, decision: Decision, job: "Callable[[Engine], T]") -> T:
        await self._service.guard.check_position(self._visitor, decision.position, decision.roll)
        self._core.limits.engine_jobs.charge(self._visitor, 1)
        return await self._core.engine.questions.run_if_free(decision.rules, job)

    async def compute(self, work: Callable[[], T]) -> T:
        async with self._turn:
            return await run_in_threadpool(work)

    async def advance(self, decisions: int, total: int) -> None:  # noqa: ARG002
        self._core.limits.engine_jobs.charge(self._visitor, decisions / _DECISIONS_PER_JOB)
        if await self._has_left():
            raise TavlaError("nobody waits for this file any more")
