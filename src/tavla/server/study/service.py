"""What a visitor does with her reviews."""

import asyncio
from collections.abc import AsyncIterator

import sqlalchemy as sa
from starlette.concurrency import run_in_threadpool

from tavla.api.errors import ForbiddenError, error_body
from tavla.formats.bundles import is_zip, members
from tavla.rules.errors import FileError
from tavla.rules.state import Phase
from tavla.server.core import Core
from tavla.server.db.transactions import read, write
from tavla.server.study.store import changes, queue
from tavla.server.tables.help_guard import HelpGuard, can_copy_another
from tavla.server.web.auth import Visitor
from tavla.study import sources
from tavla.study.review_views import asked_view, damage_view
from tavla.study.schemas.reviews import (
    AskedView,
    Outcome,
    Reading,
    RefusedUploadView,
    ReviewChange,
    UploadView,
)
from tavla.study.store import counting, reviews
from tavla.study.store.reviews import Review
from tavla.table.state import TableState

SMALL_FILE_BYTES = 2**18

_LEAST_CHARGED_BYTES = 20_000


class ReviewService:
    """A review is queued at once, and judged by the worker of whichever process comes first."""

    def __init__(self, core: Core, guard: HelpGuard) -> None:
        self._core, self._guard, self._uploads = core, guard, core.limits.uploads
        self._database, self._now = core.database, core.clock.date
        # Reading a match slows the event loop, so it is one small file and one large at a time.
        self._reading = asyncio.Lock(), asyncio.Lock()

    async def add_file(
        self, visitor: Visitor, name: str, content: bytes, reading: Reading | None
    ) -> AskedView:
        """A file's review. A `reading` also changes that of a match that she has already."""
        self._uploads.spend(visitor, _megabytes(len(content)))
        kept = (await self._add(visitor, name, content, reading))["id"]
        review = await read(self._database, reviews.visible, kept, visitor.identity)
        return asked_view(review)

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
            try:
                yield await self._add(visitor, member.name, member.read(), reading)
            except (FileError, ForbiddenError) as error:
                yield {"name": member.name, "refusal": error_body(error)["error"]}

    async def add_table(self, visitor: Visitor, state: TableState) -> AskedView:
        """The review of a match that is over, or that allows help."""
        visitor.identified()
        if state.match.phase is not Phase.OVER and not state.setup.allows_help:
            raise ForbiddenError.of("no_help")
        self._core.limits.engine_jobs.spend(visitor)
        async with self._reading[False]:
            source = await asyncio.to_thread(sources.table_source, state)
        if can_copy_another(state.setup):
            await self._guard.check_games(visitor, source.games)

        def keep(connection: sa.Connection) -> AskedView:
            student = changes.lock_sender(connection, visitor)
            kept = changes.keep_table(connection, student, source, self._core.settings, self._now())
            return asked_view(reviews.visible(connection, kept, student))

        return await write(self._database, keep)

    async def change(self, visitor: Visitor, review_id: str, change: ReviewChange) -> None:
        """Share a file's review or stop that, read it in another way, or say whether she played."""

        def find(connection: sa.Connection) -> tuple[Review, bytes | None]:
            review = reviews.owned(connection, review_id, visitor.identified())
            is_due = review.read_as and change.read_as not in (None, review.read_as)
            return review, reviews.file_of(connection, review_id) if is_due else None

        def note(connection: sa.Connection) -> None:
            review = reviews.owned(connection, review_id, changes.lock_sender(connection, visitor))
            if change.is_mine is not None and review.nameless:
                counting.claim(connection, review, is_mine=change.is_mine)
            if change.shared is not None:
                reviews.share(connection, review_id, shared=change.shared)

        review, content = await read(self._database, find)
        if content:
            self._uploads.spend(visitor, _megabytes(len(content)))
            source = await self._read(visitor, review.file_name, content, change.read_as)
            await self._replace(visitor, review_id, source)
        await write(self._database, note)

    async def _add(
        self, visitor: Visitor, name: str, content: bytes, reading: Reading | None
    ) -> UploadView:
        def keep(connection: sa.Connection) -> tuple[Review, Outcome]:
            student = changes.lock_sender(connection, visitor)
            review, outcome = reviews.keep_file(connection, student, source, self._core.settings)
            if outcome == "added":
                queue.enqueue(connection, review.id, self._now())
            return review, outcome

        source = await self._read(visitor, name, content, reading)
        review, outcome = await write(self._database, keep)
        if outcome == "replaced":
            read_as = source.columns["read_as"]
            if read_as and not reading and review.read_as not in (None, read_as):
                source = await self._read(visitor, name, content, review.read_as)
            await self._replace(visitor, review.id, source)
        elif reading and review.read_as not in (None, reading):
            await self.change(visitor, review.id, ReviewChange(read_as=reading))
        damage = damage_view(source.columns["problems"])
        return {"name": name, "id": review.id, "outcome": outcome, "damage": damage}

    async def _replace(self, visitor: Visitor, review_id: str, source: sources.Source) -> None:
        def replace(connection: sa.Connection) -> None:
            changes.lock_sender(connection, visitor)
            if review := reviews.by_id(connection, review_id):
                changes.replace_source(connection, review, source, self._now())

        await write(self._database, replace)

    async def _read(
        self, visitor: Visitor, name: str, content: bytes, reading: Reading | None
    ) -> sources.Source:
        """The caller has charged for the file's size, and this does so for what it holds."""
        costs: list[int] = []
        async with self._reading[len(content) > SMALL_FILE_BYTES]:
            self._uploads.refuse_in_debt(visitor)  # for the files that were ahead of this one
            try:
                # Unlike `to_thread`, this holds the lock and the charge for a sender who hangs up.
                source = await run_in_threadpool(
                    sources.file_source, name, content, reading, self._now(), costs
                )
            finally:
                self._uploads.charge(visitor, sum(costs) / 2**20)
        await self._guard.check_games(visitor, source.games)
        return source


def _megabytes(size: int) -> float:
    """What a file of so many bytes counts as."""
    return max(size, _LEAST_CHARGED_BYTES) / 2**20
