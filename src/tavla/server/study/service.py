"""What a server adds to a student's steps: threads, locks, the queue, and limits on her work."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterator
from typing import TYPE_CHECKING, TypeVar

import sqlalchemy as sa
from starlette.concurrency import run_in_threadpool

from tavla.api.errors import ForbiddenError
from tavla.formats.bundles import is_zip, members
from tavla.formats.converting import checked_mat
from tavla.formats.meter import Meter
from tavla.rules.options import Rules
from tavla.rules.state import Phase
from tavla.server.core import Core
from tavla.server.db.transactions import read, write
from tavla.server.study.search import ServerSearcher, index_earlier_reviews
from tavla.server.study.store import changes, queue
from tavla.server.tables.help_guard import HelpGuard, can_copy_another
from tavla.server.web.auth import Visitor
from tavla.study import sources
from tavla.study.decisions import Decision
from tavla.study.review_views import asked_view
from tavla.study.schemas.reviews import AskedView, Reading, RefusedUploadView, UploadView
from tavla.study.search.searcher import Searcher
from tavla.study.store import reviews
from tavla.study.student import Student, Work
from tavla.table.state import TableState

if TYPE_CHECKING:
    from tavla.engine import Engine

SMALL_FILE_BYTES = 2**18

_LEAST_CHARGED_BYTES = 20_000
_SMALL_FILE_TURNS = 5000

T = TypeVar("T")


class ReviewService:
    """A review is queued at once, and judged by the worker of whichever process comes first."""

    def __init__(self, core: Core, guard: HelpGuard) -> None:
        self._core, self._guard, self._uploads = core, guard, core.limits.uploads
        # Reading a match slows the event loop, so it is one small file and one large at a time.
        self._reading = asyncio.Lock(), asyncio.Lock()
        self._lacking_index = asyncio.Event()
        self.turn = asyncio.Lock()
        """Searches, collections and exports slow the event loop too, so they take turns."""

    def student(self, visitor: Visitor) -> Student:
        """The sender of a request. One without a token is refused."""
        return _Sender(self._core, self._guard, self._reading, visitor)

    def searcher(self, visitor: Visitor) -> Searcher:
        """Searches the decisions of a request's sender."""
        student, lacking = self.student(visitor), self._lacking_index
        return ServerSearcher(self._core, self._guard, visitor, student, self.turn, lacking)

    @contextlib.contextmanager
    def searching(self, visitor: Visitor) -> Iterator[Searcher]:
        """The same, counted as a question to the engine. Only a few of hers can wait for a turn."""
        searcher = self.searcher(visitor)
        self._core.limits.engine_jobs.spend(visitor)
        with self._core.limits.searches.hold(visitor):
            yield searcher

    async def keep_indexed(self) -> None:
        """Until cancelled, make the reviews from before an upgrade searchable."""
        await index_earlier_reviews(self._core, self._lacking_index)

    async def add_file(
        self,
        visitor: Visitor,
        name: str,
        content: bytes,
        reading: Reading | None,
        *,
        is_own: bool = False,
    ) -> AskedView:
        """A file's review, as `Student.add_file` makes it."""
        self._uploads.spend(visitor, _megabytes(len(content)))
        student = self.student(visitor)
        kept = (await student.add_file(name, content, reading, is_own=is_own))["id"]
        return asked_view(await student.read(lambda c: reviews.visible(c, kept, student.identity)))

    async def add_files(
        self, visitor: Visitor, name: str, content: bytes, reading: Reading | None
    ) -> AsyncIterator[UploadView | RefusedUploadView]:
        """Add a file, or each file in a zip. One that is refused does not stop the others."""
        self._uploads.spend(visitor, _megabytes(len(content)))
        found = members(name, content, self._core.settings.max_upload_bytes)
        while member := await run_in_threadpool(next, found, None):
            if is_zip(content):
                self._uploads.charge(visitor, _megabytes(member.unpacked))
                self._uploads.refuse_in_debt(visitor)
            yield await self.student(visitor).add_member(member, reading)

    async def mat_of(self, visitor: Visitor, review_id: str) -> str:
        """The file of the visitor's own review as a .mat. It is charged for as an upload is."""
        transcript = await self.student(visitor).transcript_of(review_id)
        turns = sum(len(game.turns) for game in transcript.games)
        async with self._reading[turns > _SMALL_FILE_TURNS]:
            return await run_in_threadpool(checked_mat, transcript)

    async def add_table(self, visitor: Visitor, state: TableState) -> AskedView:
        """The review of a match that is over, or that allows help."""
        student = self.student(visitor)
        if state.match.phase is not Phase.OVER and not state.setup.allows_help:
            raise ForbiddenError.of("no_help")
        self._core.limits.engine_jobs.spend(visitor)
        async with self._reading[False]:
            source = await asyncio.to_thread(sources.table_source, state)
        if can_copy_another(state.setup):
            await self._guard.check_games(visitor, source.games)

        def keep(connection: sa.Connection) -> AskedView:
            identity = student.identity
            kept = changes.keep_table(connection, identity, source, student.quota, student.now())
            return asked_view(reviews.visible(connection, kept, identity))

        return await student.write(keep)


class _Sender(Student):
    def __init__(
        self,
        core: Core,
        guard: HelpGuard,
        reading: tuple[asyncio.Lock, asyncio.Lock],
        visitor: Visitor,
    ) -> None:
        self.identity, self.quota, self.now = visitor.identified(), core.settings, core.clock.date
        self._core, self._guard, self._reading, self._visitor = core, guard, reading, visitor

    async def read(self, work: Work[T]) -> T:
        return await read(self._core.database, work)

    async def write(self, work: Work[T]) -> T:
        def locked(connection: sa.Connection) -> T:
            changes.lock_sender(connection, self._visitor)
            return work(connection)

        return await write(self._core.database, locked)

    async def read_file(
        self, name: str, content: bytes, reading: Reading | None, *, is_kept: bool = False
    ) -> sources.Source:
        """A new file's size has been charged for, and this does so for what it holds."""

        def new_meter() -> Meter:
            meters.append(Meter())
            return meters[-1]

        uploads, visitor, meters = self._core.limits.uploads, self._visitor, list[Meter]()
        if is_kept:
            uploads.spend(visitor, _megabytes(len(content)))
        async with self._reading[len(content) > SMALL_FILE_BYTES]:
            uploads.refuse_in_debt(visitor)  # for the files that were ahead of this one
            try:
                # Unlike `to_thread`, this holds the lock and the charge for a sender who hangs up.
                source = await run_in_threadpool(
                    sources.file_source, name, content, reading, self.now(), new_meter
                )
            finally:
                uploads.charge(visitor, sum(meter.cost for meter in meters) / 2**20)
        await self._guard.check_games(visitor, source.games)
        return source

    async def ask_engine(self, rules: Rules, job: "Callable[[Engine], T]") -> T:
        self._core.limits.engine_jobs.spend(self._visitor)
        return await self._core.engine.questions.run_if_free(rules, job)

    def enqueue(self, connection: sa.Connection, review_id: str) -> None:
        queue.enqueue(connection, review_id, self.now())

    async def check_puzzle(self, decision: Decision, *, is_exercise: bool) -> None:
        check = self._guard.check_turn if is_exercise else self._guard.check_position
        await check(self._visitor, decision.position, decision.roll)


def _megabytes(size: int) -> float:
    """What a file of so many bytes counts as."""
    return max(size, _LEAST_CHARGED_BYTES) / 2**20
